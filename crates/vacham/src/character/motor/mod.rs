//! The steps that every controller with gravity shares, for ours and for a game's own.

mod calls;
mod crouch;
mod finish;
mod settle;
mod tick;

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;

pub(super) use settle::Jitter;
pub use tick::MotorTick;

use super::{BodyAxes, MoveState};
use crate::{ColliderId, Hit, Surface};

/// The working parts of a character controller: depenetration, ground, slopes, platforms, surfaces, gravity, the move
/// and the [`Frame`](crate::Frame). The game supplies the velocity.
///
/// [`Platformer`](crate::Platformer) and [`FallingBody`](crate::FallingBody) are written on it. To take
/// over a platformer for a few ticks, use [`Platformer::drive`](crate::Platformer::drive).
///
/// ```
/// use vacham::{Aabb, Collider, Motor, Tuning, Vec2, World};
///
/// let mut world = World::new();
/// world.insert(Collider::from_aabb(Aabb::from_xywh(0.0, 480.0, 800.0, 40.0)))?;
/// let frog = world.insert(Collider::rect([20.0, 20.0]).at([100.0, 470.0]))?;
/// let (mut motor, mut velocity, tuning) = (Motor::new(), Vec2::ZERO, Tuning::challenge());
///
/// let mut hops = 0;
/// for _ in 0..120 {
///     let frame = motor.update(&mut world, frog, &tuning, velocity, 1.0 / 60.0, |tick| {
///         if tick.is_grounded() {
///             tick.set_velocity([80.0, -300.0]);
///         }
///         tick.apply_gravity(false);
///         Ok(())
///     })?;
///     velocity = frame.velocity;
///     hops += u32::from(frame.landed);
/// }
/// assert_eq!(hops, 5);
/// # Ok::<(), vacham::Error>(())
/// ```
#[doc(alias = "kinematic", alias = "character controller")]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Motor {
    /// `None` follows the world's up.
    pub(super) axes: Option<BodyAxes>,
    /// The `axes` of the last tick, to which all that follows refers.
    pub(super) last_axes: Option<BodyAxes>,
    /// False until the first tick has looked for ground.
    pub(super) knows_ground: bool,
    pub(super) ground: Option<Ground>,
    /// What the body clings to in place of ground.
    pub(super) hold: Option<ColliderId>,
    pub(super) dropping: Dropping,
    pub(super) rebounding: bool,
    /// The least corner of the body's box as the last tick ended.
    pub(super) rested_at: Vec2,
    /// The velocity of the last ground or hold.
    pub(super) platform_velocity: Vec2,
    pub(super) last_dt: Option<f32>,
    pub(super) crouch: Option<Crouch>,
    pub(super) state: MoveState,
    pub(super) jitter: Jitter,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ground {
    pub(super) collider: ColliderId,
    pub(super) one_way: bool,
    pub(super) normal: Vec2,
    /// A conveyor's speed across up.
    pub(super) belt: f32,
    pub(super) grip: f32,
}

impl Ground {
    #[inline]
    fn new(hit: &Hit, surface: &Surface, axes: BodyAxes) -> Self {
        let (belt, grip) = (axes.to_local(surface.velocity).x, surface.grip);
        Self { collider: hit.collider, one_way: hit.one_way, normal: hit.normal, belt, grip }
    }
}

/// How far a drop through a one-way platform has got.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Dropping {
    #[default]
    No,
    /// The feet are still level with the platform.
    Through,
    /// The feet are below it, but so near that the land tolerance would lift them back.
    Clearing,
}

/// A shrunken body. The sizes are the collider's own, before any scale, along the up that it had then.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Crouch {
    pub(super) axes: BodyAxes,
    pub(super) standing: f32,
    pub(super) crouched: f32,
}

/// At least the tangent of `angle` and less than a quarter more, at a fraction of the cost (the Becker-Stark bound).
#[inline]
fn gradient_above(angle: f32) -> f32 {
    let share = angle / FRAC_PI_2;
    angle / (1.0 - share * share).max(f32::EPSILON)
}
