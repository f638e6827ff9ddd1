//! A body that falls and lands, and leaves the rest to its owner.

use glam::Vec2;

use super::{Frame, Motor, MotorTick, Tuning};
use crate::{ColliderId, Error, World};

/// Gravity, landing and moving platforms for an enemy or an item.
///
/// Each tick is `vy = min(max_fall, vy + gravity * dt)`, then a move with the new velocity. The game sets the
/// horizontal velocity: only a bouncy wall changes it, and a conveyor's speed is added to the move.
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
pub struct FallingBody {
    /// The collider that it moves.
    pub body: ColliderId,
    /// In units/s, along the world's axes. The game may write it between ticks.
    pub velocity: Vec2,
    /// The gravity, fall cap, integrator, ground rules and `push_speed`. The fields for running and jumping are not used.
    pub tuning: Tuning,
    /// The x that the body's left side never passes.
    pub left: Option<f32>,
    /// The x that the body's right side never passes.
    pub right: Option<f32>,
    pub(super) motor: Motor,
}

impl FallingBody {
    /// A controller at rest for the collider `body`.
    pub fn new(body: ColliderId, tuning: Tuning) -> Self {
        Self { velocity: Vec2::ZERO, tuning, left: None, right: None, body, motor: Motor::new() }
    }

    /// Sets both [`left`](Self::left) and [`right`](Self::right).
    #[must_use]
    pub fn between(self, left: f32, right: f32) -> Self {
        Self { left: Some(left), right: Some(right), ..self }
    }

    /// Gives the body an up of its own, along x or y, from the next tick. Its velocity stays as it is in the world.
    #[doc(alias = "gravity")]
    pub fn set_up(&mut self, up: impl Into<[f32; 2]>) -> Result<(), Error> {
        self.motor.set_up(up)
    }

    /// Its up, as a unit vector: the world's, until [`set_up`](Self::set_up) is called.
    pub fn up(&self, world: &World) -> Vec2 {
        self.motor.axes(world).up()
    }

    /// Whether the last tick ended on the ground.
    pub fn is_grounded(&self) -> bool {
        self.motor.is_grounded()
    }

    /// Whether it stands with a drop just ahead, the way that its velocity points. Turn it round on this to patrol.
    ///
    /// A slope within the tuning's `slope_limit` is no drop, and nor is a step within its `step_height`.
    pub fn is_at_ledge(&self, world: &World) -> Result<bool, Error> {
        self.motor.is_at_ledge(world, self.body, &self.tuning, self.velocity)
    }

    /// Stops, and forgets the ground. Call it after a teleport, such as a respawn.
    pub fn reset(&mut self) {
        self.velocity = Vec2::ZERO;
        self.motor.reset();
    }

    /// Runs one tick of `dt` seconds, and marks the body a rider of moving platforms.
    ///
    /// A body that overlaps a solid by up to half its shorter side is first freed. A deeper one is reported as `stuck`.
    pub fn update(&mut self, world: &mut World, dt: f32) -> Result<Frame, Error> {
        if self.motor.may_settle()
            && let Some(frame) = self.settle(world, dt)
        {
            return Ok(frame);
        }
        self.play(world, dt, false)
    }

    #[inline(never)]
    fn play(&mut self, world: &mut World, dt: f32, is_rehearsal: bool) -> Result<Frame, Error> {
        self.run_tick(world, dt, |tick| {
            tick.is_rehearsal = is_rehearsal;
            tick.apply_gravity(false);
            tick.push(tick.tuning().push_speed).map(drop)
        })
    }

    /// Runs a tick in which the body stays put, if it would only jitter.
    #[cold]
    fn settle(&mut self, world: &mut World, dt: f32) -> Option<Frame> {
        let (mut copy, steering) = (self.clone(), self.motor.axes(world).to_local(self.velocity).x);
        let met = self
            .motor
            .rehearse(world, (self.body, &self.tuning, steering), dt, &mut |world| copy.play(world, dt, true))?;
        let frame = self.run_tick(world, dt, |tick| tick.stay_put(steering));
        Some(met.add_to(frame.ok()?))
    }

    #[inline(always)]
    fn run_tick(
        &mut self,
        world: &mut World,
        dt: f32,
        steps: impl FnOnce(&mut MotorTick) -> Result<(), Error>,
    ) -> Result<Frame, Error> {
        let (left, right) = (self.left, self.right);
        let outcome = self.motor.update(world, self.body, &self.tuning, self.velocity, dt, |tick| {
            tick.keep_between(left, right);
            steps(tick)
        });
        if let Ok(frame) = &outcome {
            self.velocity = frame.velocity;
        }
        outcome
    }
}
