//! The part of a tick that every falling body shares: the move, and what it means for the ground and the velocity.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;

use super::hits::HitRules;
use super::integrator::Motion;
use super::{Frame, Tuning};
use crate::error::{self, Error};
use crate::version::Version;
use crate::{Aabb, ColliderId, Hit, MoveOptions, Movement, World};

/// What a body remembers of the ground from tick to tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Footing {
    /// False until the first tick has looked for ground.
    known: bool,
    pub(super) ground: Option<Ground>,
    dropping: Dropping,
    pub(super) rebounding: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Ground {
    pub(super) collider: ColliderId,
    one_way: bool,
    pub(super) normal: Vec2,
}

impl From<Hit> for Ground {
    fn from(hit: Hit) -> Self {
        Self { collider: hit.collider, one_way: hit.one_way, normal: hit.normal }
    }
}

/// How far a drop through a one-way platform has got.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Dropping {
    #[default]
    No,
    /// The feet are still level with the platform.
    Through,
    /// The feet are below it, but so near that the land tolerance would lift them back.
    Clearing,
}

/// One tick of one body. It works on copies, so a refused tick leaves its controller as it was.
pub(super) struct Tick<'a> {
    pub(super) world: &'a mut World,
    pub(super) body: ColliderId,
    pub(super) tuning: &'a Tuning,
    pub(super) dt: f32,
    /// The sign of y that points up.
    pub(super) up: f32,
    pub(super) start: Aabb,
    pub(super) footing: Footing,
    /// Along x.
    pub(super) run: Motion,
    /// Upwards.
    pub(super) rise: Motion,
    pub(super) on_ladder: bool,
}

impl<'a> Tick<'a> {
    /// Checks the arguments. The body goes on at `velocity` unless later steps change that.
    #[inline(always)]
    pub(super) fn begin(
        world: &'a mut World,
        body: ColliderId,
        tuning: &'a Tuning,
        velocity: Vec2,
        footing: Footing,
        dt: f32,
    ) -> Result<Self, Error> {
        error::not_negative("dt", dt)?;
        error::point("velocity", velocity)?;
        tuning.validate()?;
        let (start, up) = (world.bounds(body)?, world.up().y);
        let (run, rise) = (Motion::steady(velocity.x, dt), Motion::steady(velocity.y * up, dt));
        let mut tick = Self { world, body, tuning, dt, up, start, footing, run, rise, on_ladder: false };
        if !footing.known {
            tick.footing.ground = tick.probe(Vec2::ZERO, tick.options())?.ground.map(Ground::from);
            tick.footing.known = true;
        }
        Ok(tick)
    }

    #[inline]
    pub(super) fn options(&self) -> MoveOptions {
        MoveOptions::new().slope_limit(self.tuning.slope_limit)
    }

    #[inline]
    pub(super) fn probe(&self, delta: Vec2, options: MoveOptions) -> Result<Movement, Error> {
        self.world.dry_run(self.body, delta, options)
    }

    #[inline]
    pub(super) fn velocity(&self) -> Vec2 {
        // Adding zero turns -0 into 0.
        Vec2::new(self.run.speed, self.rise.speed * self.up + 0.0)
    }

    #[inline]
    pub(super) fn is_rising(&self) -> bool {
        self.rise.distance > 0.0 || self.rise.speed > 0.0
    }

    #[inline]
    pub(super) fn apply_gravity(&mut self, jump_held: bool, max_fall: f32) {
        self.rise = self.tuning.fall(self.rise.speed, jump_held, max_fall, self.dt);
    }

    /// Starts a drop if the body stands on a one-way platform, and tells whether it did.
    pub(super) fn start_drop(&mut self, wanted_run: f32) -> bool {
        let Some(Ground { one_way: true, normal, .. }) = self.footing.ground else { return false };
        self.footing.dropping = Dropping::Through;
        // Running downhill, it must get a tick's descent below the slope, or its next move along x would lift it clear.
        let descent = (normal.x * self.run.speed).max(normal.x * wanted_run) / normal.y.abs();
        if descent > 0.0 {
            self.rise = Motion::steady(self.rise.speed.min(-2.0 * descent), self.dt);
        }
        true
    }

    /// Moves the body between the bounds `left` and `right`, and settles its footing and its vertical speed.
    #[inline(always)]
    pub(super) fn travel(&mut self, left: Option<f32>, right: Option<f32>) -> Result<Frame, Error> {
        let at_bound = self.keep_between(left, right)?;
        if self.footing.dropping != Dropping::No {
            self.follow_drop()?;
        }
        let (velocity, rising, was_grounded) = (self.velocity(), self.is_rising(), self.footing.ground.is_some());
        let movement = self.move_as_rider()?;

        let ground = if rising { None } else { movement.ground };
        let head_bump = if rising { movement.hit_y } else { None };
        let grounded = ground.is_some();
        let landed = grounded && !was_grounded;
        let walked = grounded && was_grounded;
        let frame = Frame {
            version: Version,
            grounded,
            landed,
            impact_speed: if landed { self.rise.speed.abs() } else { 0.0 },
            jumped: false,
            air_jumped: false,
            wall_jumped: false,
            falling: self.rise.speed < 0.0 && !walked && !self.on_ladder,
            wall_sliding: false,
            climbing: self.on_ladder && !grounded,
            blocked: at_bound || movement.hit_x.is_some(),
            ground,
            wall: movement.hit_x,
            head_bump,
            previous_bottom: if self.up > 0.0 { self.start.min.y } else { self.start.max.y },
            previous_bounds: self.start,
            bounds: movement.bounds,
            attempted_velocity: velocity,
            rules: HitRules::new(self.tuning, self.up > 0.0, self.footing.rebounding),
        };
        if grounded || head_bump.is_some() {
            self.rise.speed = 0.0;
        }
        self.footing.ground = ground.map(Ground::from);
        self.footing.rebounding &= self.rise.speed > 0.0;
        if rising {
            self.footing.dropping = Dropping::No;
        } else if grounded && self.footing.dropping == Dropping::Through {
            self.footing.dropping = Dropping::Clearing;
        }
        Ok(frame)
    }

    /// Shortens the run so that the body ends between the bounds, and tells whether one stopped it.
    #[inline]
    fn keep_between(&mut self, left: Option<f32>, right: Option<f32>) -> Result<bool, Error> {
        let wanted = self.run.distance;
        if let Some(right) = right {
            error::number("right", right)?;
            error::require("right", right, left.is_none_or(|left| left <= right), "no less than `left`")?;
            self.run.distance = self.run.distance.min(right - self.start.max.x);
        }
        if let Some(left) = left {
            self.run.distance = self.run.distance.max(error::number("left", left)? - self.start.min.x);
        }
        Ok((wanted - self.run.distance) * wanted > 0.0)
    }

    #[inline(always)]
    fn move_as_rider(&mut self) -> Result<Movement, Error> {
        let (delta, options) = (Vec2::new(self.run.distance, self.rise.distance * self.up), self.move_options());
        if !self.world.is_rider(self.body)? {
            // A move that is refused must not leave the mark behind.
            self.probe(delta, options)?;
            self.world.set_rider(self.body, true)?;
        }
        self.world.move_with(self.body, delta, options)
    }

    #[inline]
    fn move_options(&self) -> MoveOptions {
        let tuning = self.tuning;
        let options = self.options().drop_through(self.footing.dropping == Dropping::Through);
        if self.on_ladder {
            // Ladders run through holes in floors, and nobody lines up with one exactly.
            return options.doorway_correction(self.start.size().x * 0.5);
        }
        if self.is_rising() {
            return options.corner_correction(tuning.corner_correction);
        }
        let land_tolerance = if self.footing.dropping == Dropping::No { tuning.land_tolerance } else { 0.0 };
        let options = options.land_tolerance(land_tolerance);
        if self.footing.ground.is_none() || self.footing.dropping == Dropping::Through || self.run.distance == 0.0 {
            return options;
        }
        // The steepest ground falls away by this much in a tick, so no speed makes the body bounce downhill.
        let descent = self.run.distance.abs() * gradient_above(tuning.slope_limit);
        options.step_height(tuning.step_height).snap((descent + tuning.step_height).min(error::MAX_COORDINATE))
    }

    /// Moves a drop on to its next stage, by what this tick's run would meet.
    #[cold]
    fn follow_drop(&mut self) -> Result<(), Error> {
        let is_level =
            self.footing.dropping == Dropping::Through && self.probe(Vec2::ZERO, self.options())?.ground.is_some();
        let landing = self.options().land_tolerance(self.tuning.land_tolerance);
        let lift = self.probe(Vec2::new(self.run.distance, 0.0), landing)?.moved.y * self.up;
        self.footing.dropping = if is_level {
            Dropping::Through
        } else if lift > self.world.tolerance(self.body)?.y {
            Dropping::Clearing
        } else {
            Dropping::No
        };
        Ok(())
    }
}

/// At least the tangent of `angle` and less than a quarter more, at a fraction of the cost (the Becker-Stark bound).
#[inline]
pub(super) fn gradient_above(angle: f32) -> f32 {
    let share = angle / FRAC_PI_2;
    angle / (1.0 - share * share).max(f32::EPSILON)
}
