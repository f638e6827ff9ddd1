//! The hero of a game seen from above.

use glam::Vec2;

use super::integrator::is_leaning;
use super::load::load_of;
use super::stopwatch::Stopwatch;
use super::table::{NOT_NEGATIVE, POSITIVE, fixed, length, tuning_table};
use super::{MoveState, TopDownInput};
use crate::error::{self, Error};
use crate::geometry::vec2;
use crate::{Aabb, ColliderId, Hit, MoveOptions, Movement, Placement, Surface, World};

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

    /// Glides by `delta`, but lets no wall turn the body back against the way that its `steering` and the `belt` take it.
    ///
    /// In a wide corner, the speed along one wall would carry it out along the other, to and fro for ever.
    fn glide(&mut self, world: &mut World, delta: Vec2, steering: Vec2, belt: Vec2) -> Result<Movement, Error> {
        let options = MoveOptions::new().doorway_correction(self.tuning.doorway_correction).depenetrate(true);
        let wish = steering * self.tuning.speed + belt;
        let may_turn_back = steering != Vec2::ZERO && delta.dot(wish) > 0.0 && delta.perp_dot(wish) != 0.0;
        let start = if may_turn_back { Some(Placement::of(world, self.body)?) } else { None };
        let movement = world.glide_with(self.body, delta, options)?;
        let turns_back = |wall: &Hit| along_wall(delta, wall).dot(wish) < 0.0;
        match start {
            Some(start) if [movement.hit_x, movement.hit_y].iter().flatten().any(turns_back) => {
                start.restore(world)?;
                let way = wish.normalize_or_zero();
                self.velocity = way * (self.velocity + belt).dot(way) - belt;
                world.glide_with(self.body, way * delta.dot(way), options)
            }
            _ => Ok(movement),
        }
    }

    /// Shoves each crate that stopped `movement` and that it steers into. Tells whether there is one.
    fn push(
        &mut self,
        world: &mut World,
        movement: &mut Movement,
        (velocity, belt): (Vec2, Vec2),
        steering: Vec2,
        dt: f32,
    ) -> Result<bool, Error> {
        let (free, mut velocity) = (velocity + belt, velocity + belt);
        // In a sharp hollow, a shove on one side would bring the other into the body.
        let sides = movement.hit_x.zip(movement.hit_y);
        let is_in_hollow =
            sides.is_some_and(|(a, b)| load_of(world, &a) == load_of(world, &b) && a.normal.dot(b.normal) < -0.01);
        let (wanted, mut is_pushing, mut has_given_way) = (velocity * dt, false, false);
        for wall in [movement.hit_x, movement.hit_y].into_iter().flatten() {
            let (way, mut most) = (-wall.normal, 0.0);
            if let Some(load) = load_of(world, &wall).filter(|_| way.dot(steering) > 0.0) {
                let left = (wanted - movement.moved).dot(way).clamp(0.0, self.tuning.push_speed * dt);
                is_pushing = true;
                if !is_in_hollow && self.shove(world, movement, load, way * left, steering)? {
                    (most, has_given_way) = (self.tuning.push_speed, true);
                }
            }
            velocity -= way * (velocity.dot(way) - most).max(0.0);
        }
        if has_given_way && movement.deflected == Vec2::ZERO && sides.is_some() {
            // It follows the corner that the load makes with a wall, or it would go from one to the other.
            let rest = (wanted - movement.moved).clamp_length_max(self.tuning.push_speed * dt);
            let follow = self.glide(world, rest, steering, belt)?;
            add_leg(movement, &follow);
            self.velocity = free.clamp_length_max(self.tuning.push_speed) - belt;
        } else if has_given_way {
            self.velocity = velocity - belt;
        }
        Ok(is_pushing)
    }

    /// Goes on from `movement` by `delta`, pushing, and tells whether `load` gave way.
    fn shove(
        &self,
        world: &mut World,
        movement: &mut Movement,
        load: ColliderId,
        delta: Vec2,
        steering: Vec2,
    ) -> Result<bool, Error> {
        let (start, load_start) = (Placement::of(world, self.body)?, world.bounds(load)?);
        let options = MoveOptions::new().depenetrate(true);
        let mut shove = world.glide_with(self.body, delta, options.push(true))?;
        let has_given_way = world.bounds(load)? != load_start;
        if !has_given_way || shove.moved.dot(steering) < 0.0 {
            // The shove has only slid the body along it, where it does not steer.
            start.restore(world)?;
            // What it has pushed may have come to where the body was.
            shove = world.glide_with(self.body, Vec2::ZERO, options)?;
        }
        add_leg(movement, &shove);
        Ok(has_given_way)
    }

    /// Takes from the velocity what went into walls, and tells whether one threw it back.
    fn collide_with_walls(&mut self, world: &World, movement: &Movement, start_velocity: Vec2, belt: Vec2) -> bool {
        // In a corner it may still close a gap that rounding left.
        let is_in_corner = movement.hit_x.is_some() && movement.hit_y.is_some();
        let slack = if is_in_corner { world.tolerance(self.body).unwrap_or_default() } else { Vec2::ZERO };
        let is_wedged = is_in_corner && movement.deflected == Vec2::ZERO;
        let (is_still, mut bounced) = (is_wedged || movement.moved.abs().cmple(slack).all(), false);
        for wall in [&movement.hit_x, &movement.hit_y].into_iter().flatten() {
            let (impact, bounce) = (-self.velocity.dot(wall.normal), world.surface_at(wall).bounce);
            let gained = (impact + start_velocity.dot(wall.normal)).max(0.0);
            // It keeps what cancels a conveyor, or that would drag it from the wall again and again.
            let off_wall = wall.normal * belt.dot(wall.normal).max(0.0);
            self.velocity = along_wall(self.velocity + off_wall, wall) - off_wall;
            if !is_leaning(impact, bounce, gained) {
                self.velocity += wall.normal * (impact * bounce);
                (self.dashing, bounced) = (false, true);
            } else if is_still && belt == Vec2::ZERO && !bounced {
                self.velocity = Vec2::ZERO;
            }
        }
        bounced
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

fn add_leg(movement: &mut Movement, leg: &Movement) {
    (movement.moved, movement.bounds) = (movement.moved + leg.moved, leg.bounds);
    movement.stuck = movement.stuck.or(leg.stuck);
}

/// `vector` less any part of it that points into `wall`.
fn along_wall(vector: Vec2, wall: &Hit) -> Vec2 {
    vector - wall.normal * vector.dot(wall.normal).min(0.0)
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
