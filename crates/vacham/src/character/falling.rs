//! A body that falls and lands, and leaves the rest to its owner.

use glam::Vec2;

use super::fit::Fit;
use super::tick::{Footing, Tick, gradient_above};
use super::{Frame, Tuning};
use crate::version::Version;
use crate::{ColliderId, Error, Filter, World};

/// Gravity, landing and riding for an enemy or an item.
///
/// Each tick is `vy = min(max_fall, vy + gravity * dt)`, then a move with the new velocity. The horizontal velocity is
/// the owner's: no wall changes it.
///
/// ```
/// use vacham::{Aabb, Collider, FallingBody, Tuning, World};
///
/// let mut world = World::new();
/// world.insert(Collider::from_aabb(Aabb::from_xywh(0.0, 480.0, 800.0, 40.0)))?;
/// let id = world.insert(Collider::rect([32.0, 32.0]).at([100.0, 300.0]))?;
/// let mut walker = FallingBody::new(id, Tuning::challenge()).between(0.0, 200.0);
/// walker.velocity.x = 60.0;
/// for _ in 0..120 {
///     if walker.update(&mut world, 1.0 / 60.0)?.blocked {
///         walker.velocity.x *= -1.0;
///     }
/// }
/// assert!(walker.is_grounded() && walker.velocity.x < 0.0);
/// # Ok::<(), vacham::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FallingBody {
    version: Version,
    /// The collider that it moves.
    pub body: ColliderId,
    /// In units/s, along the world's axes. The game may write it between ticks.
    pub velocity: Vec2,
    /// The gravity, fall cap, integrator and ground rules. The fields for running and jumping are not used.
    pub tuning: Tuning,
    /// The x that the body's left side never passes.
    pub left: Option<f32>,
    /// The x that the body's right side never passes.
    pub right: Option<f32>,
    fit: Fit,
    footing: Footing,
}

impl FallingBody {
    /// A controller at rest for the collider `body`.
    pub fn new(body: ColliderId, tuning: Tuning) -> Self {
        Self {
            version: Version,
            velocity: Vec2::ZERO,
            tuning,
            left: None,
            right: None,
            body,
            fit: Fit::default(),
            footing: Footing::default(),
        }
    }

    /// Sets both [`left`](Self::left) and [`right`](Self::right).
    #[must_use]
    pub fn between(self, left: f32, right: f32) -> Self {
        Self { left: Some(left), right: Some(right), ..self }
    }

    /// Whether the last tick ended on the ground.
    pub fn is_grounded(&self) -> bool {
        self.footing.ground.is_some()
    }

    /// Whether it stands with a drop just ahead, the way that its velocity points. Turn it round on this to patrol.
    ///
    /// A slope within the tuning's `slope_limit` is no drop, and nor is a step within its `step_height`.
    pub fn is_at_ledge(&self, world: &World) -> Result<bool, Error> {
        let (bounds, slack) = (world.bounds(self.body)?, world.tolerance(self.body)?);
        let Some(ground) = self.footing.ground.filter(|_| self.velocity.x != 0.0) else { return Ok(false) };
        let (size, down) = (bounds.size(), -world.up());
        let nose = bounds.center().with_x(if self.velocity.x > 0.0 { bounds.max.x } else { bounds.min.x });
        // On a slope a box rests on its uphill corner, and the other is in the air.
        let steepest = gradient_above(self.tuning.slope_limit);
        let reach =
            |gradient: f32| size.y / 2.0 + size.x * gradient + self.tuning.step_height + 4.0 * slack.element_sum();
        let filter = Filter::solids().mask(world.mask(self.body)?).ignore(self.body);
        Ok(world.raycast(nose, nose + down * reach(steepest), filter).is_none_or(|ahead| {
            let gradient = |normal: Vec2| (normal.x / normal.y).abs();
            let is_too_steep = ahead.normal.dot(-down) < libm::cosf(self.tuning.slope_limit) - 1e-4;
            let walkable = gradient(ground.normal).max(if is_too_steep { 0.0 } else { gradient(ahead.normal) });
            ahead.distance > reach(walkable)
        }))
    }

    /// Stops, and forgets the ground. Call it after a teleport, such as a respawn.
    pub fn reset(&mut self) {
        (self.velocity, self.footing) = Default::default();
    }

    /// Runs one tick of `dt` seconds, and marks the body a rider of moving platforms.
    ///
    /// A body that was put, or has grown, into a solid is first freed, if that takes no more than half its shorter side.
    pub fn update(&mut self, world: &mut World, dt: f32) -> Result<Frame, Error> {
        self.fit.then(world, self.body, |world| {
            let mut tick = Tick::begin(world, self.body, &self.tuning, self.velocity, self.footing, dt)?;
            tick.apply_gravity(false, self.tuning.max_fall);
            let frame = tick.travel(self.left, self.right)?;
            (self.velocity, self.footing) = (tick.velocity(), tick.footing);
            Ok(frame)
        })
    }
}
