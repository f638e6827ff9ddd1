//! The hero of a game seen from above.

use glam::Vec2;

use super::TopDownInput;
use super::fit::Fit;
use super::stopwatch::Stopwatch;
use super::table::{NOT_NEGATIVE, POSITIVE, fixed, length, tuning_table};
use crate::error::{self, Error};
use crate::geometry::vec2;
use crate::version::Version;
use crate::{Aabb, ColliderId, Hit, MoveOptions, World};

tuning_table! {
    /// How a [`TopDown`] moves. The default is in pixels, for a body about 24 across.
    pub struct TopDownTuning {
        /// Top walking speed in any direction, in units/s. Raise it if rooms take too long to cross.
        speed: f32 = 220.0, NOT_NEGATIVE, length;
        /// How fast the body gains speed and turns, in units/s². Raise it if starts feel sluggish.
        acceleration: f32 = 2200.0, POSITIVE, length;
        /// How fast the body stops, in units/s². Raise it if the floor feels like ice.
        deceleration: f32 = 2800.0, POSITIVE, length;
        /// Speed during a dash, in units/s. Raise it if a dash does not outrun danger. 0 is off.
        dash_speed: f32 = 660.0, NOT_NEGATIVE, length;
        /// Seconds that a dash lasts. Lower it if dashes overshoot.
        dash_time: f32 = 0.15, NOT_NEGATIVE, fixed;
        /// Seconds from the end of a dash until the next may begin. Raise it if players dash everywhere.
        dash_cooldown: f32 = 0.35, NOT_NEGATIVE, fixed;
        /// Seconds in which a knock-back fades, with no steering. Raise it if hits have no weight.
        knock_back_time: f32 = 0.2, NOT_NEGATIVE, fixed;
        /// How far the body is nudged round a corner, in units. Raise it if it catches on door frames.
        doorway_correction: f32 = 6.0, NOT_NEGATIVE, length;
    }
}

/// A hero who walks in any direction, slides along walls, dashes and is knocked back.
///
/// ```
/// use vacham::{Collider, TopDown, TopDownInput, TopDownTuning, World};
///
/// let mut world = World::new();
/// let hero = world.insert(Collider::circle(12.0))?;
/// let mut player = TopDown::new(hero, TopDownTuning::default());
///
/// let input = TopDownInput::new().direction([1.0, 1.0]).dash_pressed(true);
/// assert!(player.update(&mut world, input, 1.0 / 60.0)?.dashed);
/// # Ok::<(), vacham::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TopDown {
    version: Version,
    /// The collider that it moves.
    pub body: ColliderId,
    /// In units/s. The game may write it between ticks.
    pub velocity: Vec2,
    /// The game may change it between ticks.
    pub tuning: TopDownTuning,
    facing: Vec2,
    fit: Fit,
    /// The cooldown runs on even if a knock-back ends the dash.
    since_dash: Stopwatch,
    dashing: bool,
    since_knock_back: Stopwatch,
}

/// What happened to a [`TopDown`] in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct TopDownFrame {
    version: Version,
    /// How far the body got.
    pub moved: Vec2,
    /// Its box now.
    pub bounds: Aabb,
    /// A wall that it ran into.
    pub wall: Option<Hit>,
    /// A dash began.
    pub dashed: bool,
    /// It moved in a dash.
    pub dashing: bool,
    /// It moved in a knock-back, and could not steer.
    pub knocked_back: bool,
}

impl TopDown {
    /// A controller at rest for the collider `body`, facing +x.
    pub fn new(body: ColliderId, tuning: TopDownTuning) -> Self {
        let (since_dash, since_knock_back) = Default::default();
        Self {
            version: Version,
            velocity: Vec2::ZERO,
            tuning,
            body,
            facing: Vec2::X,
            fit: Fit::default(),
            since_dash,
            dashing: false,
            since_knock_back,
        }
    }

    /// The unit direction in which it last steered. A dash with no direction goes this way.
    pub fn facing(&self) -> Vec2 {
        self.facing
    }

    /// Whether a press of the dash button would start a dash now.
    pub fn can_dash(&self) -> bool {
        let TopDownTuning { dash_speed, dash_time, dash_cooldown, knock_back_time, .. } = self.tuning;
        dash_speed > 0.0
            && dash_time > 0.0
            && self.since_dash.left_of(dash_time + dash_cooldown).is_none()
            && self.since_knock_back.left_of(knock_back_time).is_none()
    }

    /// Throws the body at `velocity`, which fades over the tuning's `knock_back_time`. It ends a dash.
    pub fn knock_back(&mut self, velocity: impl Into<[f32; 2]>) -> Result<(), Error> {
        self.velocity = error::point("velocity", vec2(velocity))?;
        self.since_knock_back.start();
        self.dashing = false;
        Ok(())
    }

    /// Stops, and ends any dash, cooldown or knock-back. Call it after a teleport, such as a respawn.
    pub fn reset(&mut self) {
        *self = Self { facing: self.facing, ..Self::new(self.body, self.tuning) };
    }

    /// Runs one tick of `dt` seconds.
    ///
    /// A body that was put, or has grown, into a solid is first freed, if that takes no more than half its shorter side.
    pub fn update(&mut self, world: &mut World, input: TopDownInput, dt: f32) -> Result<TopDownFrame, Error> {
        let mut fit = self.fit;
        fit.then(world, self.body, |world| self.tick(world, input, dt)).inspect(|_| self.fit = fit)
    }

    fn tick(&mut self, world: &mut World, input: TopDownInput, dt: f32) -> Result<TopDownFrame, Error> {
        error::not_negative("dt", dt)?;
        error::point("velocity", self.velocity)?;
        self.tuning.validate()?;
        let direction = error::point("direction", input.direction)?.clamp_length_max(1.0);
        // A refused move must leave the controller as it was.
        let mut next = self.clone();

        let dashed = input.dash_pressed && next.can_dash();
        let knock_back_left = next.since_knock_back.left_of(next.tuning.knock_back_time);
        if knock_back_left.is_none() && !next.dashing {
            next.facing = direction.normalize_or(next.facing);
        }
        if dashed {
            next.since_dash.start();
            next.dashing = true;
        }
        let dashing = next.dashing;
        let delta = match knock_back_left {
            Some(left) => next.fade(left, dt),
            None if dashing => next.dash(dt),
            None => next.walk(direction, dt),
        };
        let options = MoveOptions::new().doorway_correction(next.tuning.doorway_correction);
        let movement = world.glide_with(next.body, delta, options)?;
        for wall in [movement.hit_x, movement.hit_y].into_iter().flatten() {
            next.velocity -= wall.normal * next.velocity.dot(wall.normal).min(0.0);
        }
        next.since_dash.advance(dt);
        next.since_knock_back.advance(dt);

        *self = next;
        let (wall, knocked_back) = (movement.hit_x.or(movement.hit_y), knock_back_left.is_some());
        Ok(TopDownFrame {
            version: Version,
            moved: movement.moved,
            bounds: movement.bounds,
            wall,
            dashed,
            dashing,
            knocked_back,
        })
    }

    fn walk(&mut self, direction: Vec2, dt: f32) -> Vec2 {
        let rate = if direction == Vec2::ZERO { self.tuning.deceleration } else { self.tuning.acceleration };
        let wanted = direction * self.tuning.speed;
        let gap = wanted - self.velocity;
        let arrives = gap.length() <= rate * dt;
        self.velocity = if arrives { wanted } else { self.velocity + gap * (rate * dt / gap.length()) };
        self.velocity * dt
    }

    /// A dash that ends within the tick walks the rest of it, so its length does not depend on the tick rate.
    fn dash(&mut self, dt: f32) -> Vec2 {
        let TopDownTuning { dash_speed, dash_time, speed, .. } = self.tuning;
        let time = self.since_dash.left_of(dash_time).unwrap_or(0.0).min(dt);
        let mut after = self.since_dash;
        after.advance(dt);
        self.dashing = after.left_of(dash_time).is_some();
        self.velocity = self.facing * if self.dashing { dash_speed } else { speed.min(dash_speed) };
        self.facing * dash_speed * time + self.velocity * (dt - time)
    }

    /// Slows evenly, to stop when the `left` seconds are over.
    fn fade(&mut self, left: f32, dt: f32) -> Vec2 {
        let (start, time) = (self.velocity, left.min(dt));
        self.velocity *= 1.0 - time / left;
        (start + self.velocity) * 0.5 * time
    }
}
