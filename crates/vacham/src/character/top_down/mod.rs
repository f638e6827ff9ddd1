//! The hero of a game seen from above.

mod push;
mod walls;

use glam::Vec2;

use super::stopwatch::Stopwatch;
use super::table::{NOT_NEGATIVE, POSITIVE, fixed, length, tuning_table};
use super::{MoveState, TopDownInput};
use crate::error::{self, Error};
use crate::geometry::vec2;
use crate::{Aabb, ColliderId, Hit, Movement, Surface, World};

/// A kinematic character controller for a hero seen from above, who walks in any direction, slides along walls, dashes
/// and is knocked back.
///
/// It uses the [`Surface`] of the [floor](World::floor_under) that it is on. A tick that begins on a
/// [raft](crate::Collider::raft) makes its body a [rider](crate::Collider::rider).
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
#[doc(alias = "character controller", alias = "kinematic")]
#[derive(Clone, Debug, PartialEq)]
pub struct TopDown {
    /// The collider that it moves.
    pub body: ColliderId,
    /// In units/s. The game may write it between ticks.
    pub velocity: Vec2,
    /// The game may change it between ticks.
    pub tuning: TopDownTuning,
    pub(super) facing: Vec2,
    /// The cooldown runs on even if a knock-back ends the dash.
    pub(super) since_dash: Stopwatch,
    pub(super) dashing: bool,
    pub(super) since_knock_back: Stopwatch,
    pub(super) state: MoveState,
}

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
        /// The greatest speed at which a walking body shoves what is [pushable](crate::Collider::pushable), in units/s.
        /// Lower it if crates have no weight. 0 is off.
        push_speed: f32 = 0.0, NOT_NEGATIVE, length;
    }
}

/// What happened to a [`TopDown`] in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TopDownFrame {
    /// What it is doing: idle, running, pushing, dashing or knocked back.
    pub state: MoveState,
    /// That state, on the tick when it begins.
    pub started: Option<MoveState>,
    /// How far the body moved in this tick.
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
    /// A wall with a `bounce` threw it back.
    pub bounced: bool,
    /// The surface of the floor on which it began the tick.
    pub surface: Surface,
    /// A solid that it is too deep in to be freed from. It goes no deeper, and can walk out.
    pub stuck: Option<ColliderId>,
}

impl TopDown {
    /// A controller at rest for the collider `body`, facing +x.
    pub fn new(body: ColliderId, tuning: TopDownTuning) -> Self {
        let (since_dash, since_knock_back) = Default::default();
        Self {
            velocity: Vec2::ZERO,
            tuning,
            body,
            facing: Vec2::X,
            state: MoveState::Idle,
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
    /// A body that overlaps a solid by up to half its shorter side is first freed. A deeper one is reported as `stuck`.
    pub fn update(&mut self, world: &mut World, input: TopDownInput, dt: f32) -> Result<TopDownFrame, Error> {
        error::not_negative("dt", dt)?;
        error::point("velocity", self.velocity)?;
        self.tuning.validate()?;
        let direction = error::point("direction", input.direction)?.clamp_length_max(1.0);
        let floor = world.floor_under(self.body)?;
        let surface = floor.map_or(Surface::new(), |floor| world.surface_at(&floor));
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
        let (dashing, knocked_back) = (next.dashing, knock_back_left.is_some());
        let delta = match knock_back_left {
            Some(left) => next.fade(left, dt),
            None if dashing => next.dash(dt),
            None => next.walk(direction, surface.grip, dt),
        };
        let steering = if dashing || knocked_back { Vec2::ZERO } else { direction };
        let (delta, free_velocity) = (delta + surface.velocity * dt, next.velocity);
        let mut movement = next.glide(world, delta, steering, surface.velocity)?;
        if floor.is_some_and(|floor| world.is_raft(floor.collider) == Ok(true)) {
            world.set_rider(self.body, true)?;
        }
        let bounced = next.collide_with_walls(world, &movement, self.velocity, surface.velocity);
        let is_pushing = next.tuning.push_speed > 0.0
            && !bounced
            && next.push(world, &mut movement, (free_velocity, surface.velocity), steering, dt)?;
        next.state = if is_pushing { MoveState::Pushing } else { state_of(next.velocity, dashing, knocked_back) };
        let is_new_knock_back = knocked_back && next.since_knock_back.within(0.0);
        let started = (next.state != self.state || dashed || is_new_knock_back).then_some(next.state);
        next.since_dash.advance(dt);
        next.since_knock_back.advance(dt);

        *self = next;
        let (Movement { moved, bounds, stuck, .. }, wall) = (movement, movement.hit_x.or(movement.hit_y));
        let state = self.state;
        Ok(TopDownFrame { state, started, moved, bounds, wall, dashed, dashing, knocked_back, bounced, surface, stuck })
    }

    fn walk(&mut self, direction: Vec2, grip: f32, dt: f32) -> Vec2 {
        let rate = grip * if direction == Vec2::ZERO { self.tuning.deceleration } else { self.tuning.acceleration };
        let wanted = direction * self.tuning.speed;
        let gap = wanted - self.velocity;
        let arrives = gap.length() <= rate * dt;
        self.velocity = if arrives { wanted } else { self.velocity + gap * (rate * dt / gap.length()) };
        self.velocity * dt
    }

    /// A dash that ends within the tick walks the rest of it, so its length does not depend on the tick rate.
    fn dash(&mut self, dt: f32) -> Vec2 {
        let TopDownTuning { dash_speed, dash_time, speed, .. } = self.tuning;
        let (time, is_over) = self.since_dash.split_tick(dash_time, dt);
        self.dashing = !is_over;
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

pub(super) fn state_of(velocity: Vec2, dashing: bool, knocked_back: bool) -> MoveState {
    if knocked_back {
        MoveState::KnockedBack
    } else if dashing {
        MoveState::Dashing
    } else if velocity != Vec2::ZERO {
        MoveState::Running
    } else {
        MoveState::Idle
    }
}
