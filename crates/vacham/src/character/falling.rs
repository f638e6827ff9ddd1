//! A body that falls and lands, and leaves the rest to its owner.

use glam::Vec2;

use super::tick::{Footing, Tick};
use super::{Frame, Tuning};
use crate::{ColliderId, Error, World};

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
    footing: Footing,
}

impl FallingBody {
    /// A controller at rest for the collider `body`.
    pub fn new(body: ColliderId, tuning: Tuning) -> Self {
        Self { velocity: Vec2::ZERO, tuning, left: None, right: None, body, footing: Footing::default() }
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

    /// Runs one tick of `dt` seconds, and marks the body a rider of moving platforms.
    pub fn update(&mut self, world: &mut World, dt: f32) -> Result<Frame, Error> {
        let mut tick = Tick::begin(world, self.body, &self.tuning, self.velocity, self.footing, dt)?;
        tick.apply_gravity(false, self.tuning.max_fall);
        let frame = tick.travel(self.left, self.right)?;
        (self.velocity, self.footing) = (tick.velocity(), tick.footing);
        Ok(frame)
    }
}
