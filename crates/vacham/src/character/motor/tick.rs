//! A tick in progress: what a controller may ask and decide before the body moves.

use glam::Vec2;

use super::{Crouch, Dropping, Ground, Motor, gradient_above};
use crate::character::load::{goes_with, load_of};
use crate::character::{AxisMotion, BodyAxes, MoveState, Tuning};
use crate::error::{self, Error};
use crate::geometry::vec2;
use crate::{Aabb, ColliderId, Hit, MoveOptions, Movement, World};

/// A tick in progress, which [`Motor::update`] passes to the game's closure. The body moves once that returns.
#[derive(Debug)]
pub struct MotorTick<'a> {
    /// The tick's sideways motion, not counting a platform or a conveyor that carries the body.
    pub run: AxisMotion,
    /// The tick's motion upwards.
    pub rise: AxisMotion,
    pub(super) motor: &'a mut Motor,
    pub(super) world: &'a mut World,
    pub(super) body: ColliderId,
    pub(super) tuning: &'a Tuning,
    pub(super) dt: f32,
    pub(super) axes: BodyAxes,
    pub(super) start: Aabb,
    /// The local velocity as the tick began.
    pub(super) start_velocity: Vec2,
    pub(super) ground: Option<Ground>,
    pub(super) dropping: Dropping,
    pub(super) platform_velocity: Vec2,
    pub(super) turned: bool,
    pub(super) limits: [Option<f32>; 2],
    pub(super) state: Option<MoveState>,
    pub(super) options: Option<MoveOptions>,
    pub(super) hold: Option<ColliderId>,
    pub(super) resize: Option<Resize>,
    pub(super) pushed: Option<Hit>,
    /// It will be taken back, which a shove cannot be. So it only leans on what it would shove.
    pub(in crate::character) is_rehearsal: bool,
}

/// A change of size that waits for the end of the tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Resize {
    pub(super) size: Vec2,
    /// The move of the centre that keeps one side in place.
    pub(super) shift: Vec2,
    pub(super) crouch: Option<Crouch>,
}

impl<'a> MotorTick<'a> {
    #[inline(always)]
    pub(super) fn new(
        motor: &'a mut Motor,
        world: &'a mut World,
        body: ColliderId,
        tuning: &'a Tuning,
        start: Aabb,
        velocity: Vec2,
        dt: f32,
    ) -> Self {
        let axes = motor.axes(world);
        let start_velocity = axes.to_local(velocity);
        Self {
            run: AxisMotion::steady(start_velocity.x, dt),
            rise: AxisMotion::steady(start_velocity.y, dt),
            ground: motor.ground,
            dropping: motor.dropping,
            platform_velocity: motor.platform_velocity,
            turned: motor.axes.is_some() && axes != motor.last_axes.unwrap_or_else(|| BodyAxes::of(world)),
            motor,
            world,
            body,
            tuning,
            dt,
            axes,
            start,
            start_velocity,
            limits: [None; 2],
            state: None,
            options: None,
            hold: None,
            resize: None,
            pushed: None,
            is_rehearsal: false,
        }
    }

    /// Brings up to date what the last tick left of the ground.
    #[inline(always)]
    pub(super) fn update_ground(&mut self) -> Result<(), Error> {
        if !self.motor.knows_ground {
            self.ground = first_ground(self.world, self.body, self.tuning, self.axes)?;
        } else if self.turned {
            (self.ground, self.dropping, self.platform_velocity) = (None, Dropping::No, Vec2::ZERO);
        } else if let Some(support) = self.ground.map(|ground| ground.collider).or(self.motor.hold) {
            let is_paused = self.dt == 0.0 || self.motor.last_dt == Some(0.0);
            if self.start.min != self.motor.rested_at {
                // Of two grounds, the one under its middle is what has carried it.
                self.platform_velocity = self.velocity_of(self.world.carrier(self.body)?.unwrap_or(support));
            } else if !is_paused {
                self.platform_velocity = Vec2::ZERO;
            }
        }
        Ok(())
    }

    /// The velocity with which `support` has carried the body since the last tick.
    fn velocity_of(&self, support: ColliderId) -> Vec2 {
        let local = self.axes.box_to_local(self.start);
        let spot = if self.is_grounded() { local.center().with_y(local.min.y) } else { local.center() };
        // The platform may have been removed since it carried the body.
        let moved = self.world.last_platform_move_at(support, self.axes.to_world(spot)).unwrap_or_default();
        // The platform moved after the last tick or before this one. If the two differ in length, its move belongs to
        // the one that changes its speed least.
        let lengths = [self.dt, self.motor.last_dt.unwrap_or(self.dt)];
        let candidates = lengths.into_iter().filter(|&dt| dt > 0.0).map(|dt| moved / dt);
        let change = |velocity: &Vec2| velocity.distance_squared(self.platform_velocity);
        candidates.min_by(|a, b| change(a).total_cmp(&change(b))).unwrap_or(self.platform_velocity)
    }

    /// The world, for queries.
    #[inline]
    pub fn world(&self) -> &World {
        self.world
    }

    /// The collider that it moves.
    #[inline]
    pub fn body(&self) -> ColliderId {
        self.body
    }

    /// The tuning that it began with.
    #[inline]
    pub fn tuning(&self) -> &'a Tuning {
        self.tuning
    }

    /// Its length, in seconds.
    #[inline]
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// The body's directions.
    #[inline]
    pub fn axes(&self) -> BodyAxes {
        self.axes
    }

    /// Whether the body's up has changed since the last tick.
    #[inline]
    pub fn has_new_up(&self) -> bool {
        self.turned
    }

    /// The body's box as the tick began.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.start
    }

    /// Whether the body begins the tick on the ground.
    #[inline]
    pub fn is_grounded(&self) -> bool {
        self.ground.is_some()
    }

    /// Whether the body is set to move upwards. Then it will not end the tick grounded.
    #[inline]
    pub fn is_rising(&self) -> bool {
        self.rise.distance > 0.0 || self.rise.speed > 0.0
    }

    /// The velocity of what the body stands on or clings to, a conveyor's included, or of the last such platform.
    /// Add it to a jump.
    #[inline]
    pub fn platform_velocity(&self) -> Vec2 {
        self.platform_velocity + self.axes.to_world([self.belt(), 0.0])
    }

    #[inline]
    pub(in crate::character) fn belt(&self) -> f32 {
        self.ground.map_or(0.0, |ground| ground.belt)
    }

    /// The speeds of [`run`](Self::run) and [`rise`](Self::rise), as a world vector.
    #[inline]
    pub fn velocity(&self) -> Vec2 {
        self.axes.to_world([self.run.speed, self.rise.speed])
    }

    /// Makes the body go at this world velocity for the whole tick.
    #[inline]
    pub fn set_velocity(&mut self, velocity: impl Into<[f32; 2]>) {
        let local = self.axes.to_local(vec2(velocity));
        (self.run, self.rise) = (AxisMotion::steady(local.x, self.dt), AxisMotion::steady(local.y, self.dt));
    }

    /// Changes the running speed towards `speed`, at `rate` units/s² times the grip of any ground.
    #[inline(always)]
    pub fn accelerate(&mut self, speed: f32, rate: f32) {
        let grip = self.ground.map_or(1.0, |ground| ground.grip);
        self.run = self.tuning.approach(self.run.speed, speed, rate * grip, self.dt);
    }

    /// Applies the tuning's gravity and fall cap. With `jump_held`, its `held_gravity` and apex hang apply too.
    #[inline(always)]
    pub fn apply_gravity(&mut self, jump_held: bool) {
        self.apply_gravity_with(jump_held, self.tuning.gravity, self.tuning.max_fall);
    }

    /// [`apply_gravity`](Self::apply_gravity), with another `gravity` and `max_fall` than the tuning's.
    #[inline(always)]
    pub fn apply_gravity_with(&mut self, jump_held: bool, gravity: f32, max_fall: f32) {
        self.rise = self.tuning.fall(self.rise.speed, jump_held, gravity, max_fall, self.dt);
    }

    /// Starts a drop if the body stands on a one-way platform, and tells whether it did. `wanted_run` is the running
    /// speed that the body is steered towards.
    pub fn drop_through(&mut self, wanted_run: f32) -> bool {
        let Some(Ground { one_way: true, normal, belt, .. }) = self.ground else { return false };
        let normal = self.axes.to_local(normal);
        self.dropping = Dropping::Through;
        // Running downhill, it must get a tick's descent below the slope, or its next move across would lift it clear.
        let descent = (normal.x * (self.run.speed + belt)).max(normal.x * (wanted_run + belt)) / normal.y.abs();
        if descent > 0.0 {
            self.rise = AxisMotion::steady(self.rise.speed.min(-2.0 * descent), self.dt);
        }
        true
    }

    /// Keeps the body's left side from passing the x of `left`, and its right side that of `right`.
    #[inline]
    pub fn keep_between(&mut self, left: Option<f32>, right: Option<f32>) {
        self.limits = [left, right];
    }

    /// Until the next tick, the platform moves of `collider` carry the body, unless it ends this one on the ground.
    #[inline]
    pub fn cling_to(&mut self, collider: ColliderId) {
        self.hold = Some(collider);
    }

    /// Sets the frame's state. A state for the air is dropped if the body lands, and one for the ground if it takes
    /// off. By default the state is idle, running, rising or falling.
    #[inline]
    pub fn set_state(&mut self, state: MoveState) {
        self.state = Some(state);
    }

    /// Shoves anything [pushable](crate::Collider::pushable) that the run meets, at no more than `speed`, and tells
    /// whether it meets one. Only a body on the ground can. Call it last, once the motion is decided.
    #[inline(always)]
    pub fn push(&mut self, speed: f32) -> Result<bool, Error> {
        if speed == 0.0 { Ok(false) } else { self.try_pushing(speed) }
    }

    fn try_pushing(&mut self, speed: f32) -> Result<bool, Error> {
        let most = error::not_negative("speed", speed)? * self.dt;
        if !self.is_grounded() || self.is_rising() || self.run.speed == 0.0 {
            return Ok(false);
        }
        let (side, conveyed, options) = (self.run.speed.signum(), self.belt() * self.dt, self.options());
        // A paused tick, which goes nowhere, still feels the crate.
        let reach = ((self.run.distance + conveyed) * side).max(self.world.tolerance(self.body)?.max_element());
        let ahead = self.world.dry_run(self.body, self.axes.to_world([reach * side, 0.0]), options)?;
        let [wall, _] = self.axes.swapped([ahead.hit_x, ahead.hit_y]);
        // A shove would take its own footing along, and lift it off again and again.
        let is_underfoot = |load| self.ground.is_some_and(|ground| goes_with(self.world, ground.collider, load));
        let Some(wall) = wall.filter(|wall| load_of(self.world, wall).is_some_and(|load| !is_underfoot(load))) else {
            return Ok(false);
        };
        self.run.distance = side * (self.run.distance * side).min(wall.distance + most);
        // Its weight must not shove a crate that it stands on. The snap keeps it on the ground, except beside a slope.
        if self.axes.to_local(wall.normal).y <= 0.0 {
            self.rise.distance = 0.0;
        } else {
            // There it sinks as the load gives way. Falling only on the next tick, it would go in zigzags.
            self.rise.distance = self.rise.distance.min(-2.0 * self.run.distance.abs());
        }
        self.set_options(options.push(!self.is_rehearsal));
        self.pushed = Some(wall);
        self.set_state(MoveState::Pushing);
        Ok(true)
    }

    /// Where a move by `delta`, in the body's local terms, would end. It moves nothing.
    pub fn probe(&self, delta: impl Into<[f32; 2]>) -> Result<Movement, Error> {
        self.world.dry_run(self.body, self.axes.to_world(delta), plain_options(self.tuning, self.axes))
    }

    /// The options that the move will have, given the motion and the state that are set so far.
    #[inline(always)]
    pub fn options(&self) -> MoveOptions {
        if let Some(options) = self.options {
            return options;
        }
        let tuning = self.tuning;
        let options = plain_options(tuning, self.axes).drop_through(self.dropping == Dropping::Through);
        if self.state.is_some_and(MoveState::is_holding_on) {
            return options;
        }
        if self.is_rising() {
            return options.corner_correction(tuning.corner_correction);
        }
        let options = options.land_tolerance(if self.dropping == Dropping::No { tuning.land_tolerance } else { 0.0 });
        let distance = self.run.distance + self.belt() * self.dt;
        if self.ground.is_none() || self.dropping == Dropping::Through || distance == 0.0 {
            return options;
        }
        // The steepest ground falls away by this much in a tick, so no speed makes the body bounce downhill.
        let descent = distance.abs() * gradient_above(tuning.slope_limit);
        options.step_height(tuning.step_height).snap((descent + tuning.step_height).min(error::MAX_COORDINATE))
    }

    /// Replaces the move's options, all but its up. Start from [`options`](Self::options).
    #[inline]
    pub fn set_options(&mut self, options: MoveOptions) {
        self.options = Some(options.up(self.axes.up()));
    }
}

#[inline(always)]
pub(super) fn plain_options(tuning: &Tuning, axes: BodyAxes) -> MoveOptions {
    MoveOptions::new().slope_limit(tuning.slope_limit).up(axes.up()).depenetrate(true)
}

#[cold]
fn first_ground(world: &World, body: ColliderId, tuning: &Tuning, axes: BodyAxes) -> Result<Option<Ground>, Error> {
    let hit = world.dry_run(body, Vec2::ZERO, plain_options(tuning, axes))?.ground;
    Ok(hit.map(|hit| Ground::new(&hit, &world.surface_at(&hit), axes)))
}
