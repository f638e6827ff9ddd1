//! The end of a tick: the move, and what it means for the ground, the velocity and the frame.

use glam::Vec2;

use super::tick::plain_options;
use super::{Dropping, Ground, MotorTick};
use crate::character::frame::HitRules;
use crate::character::integrator::is_leaning;
use crate::character::{Frame, Integrator, MoveState};
use crate::error::{self, Error};
use crate::{Aabb, Hit, Movement, Surface};

impl MotorTick<'_> {
    #[inline(always)]
    pub(super) fn finish(&mut self) -> Result<Frame, Error> {
        let attempted_velocity = error::point("velocity", self.velocity())?;
        let (own_run, belt) = (self.run.distance, self.belt());
        let at_limit = self.limits != [None; 2] && self.stop_at_limits()?;
        if self.dropping != Dropping::No {
            self.follow_drop()?;
        }
        let (rising, was_grounded) = (self.is_rising(), self.is_grounded());
        let delta = Vec2::new(self.run.distance + belt * self.dt, self.rise.distance);
        let outcome = self.move_as_rider(self.axes.to_world(delta));
        // By reference, since a copy costs as much as the rest of this.
        let movement = outcome.as_ref().map_err(Error::clone)?;

        let [wall, vertical_hit] = self.axes.swapped([&movement.hit_x, &movement.hit_y]);
        let (ground, head_bump) = if rising { (&None, vertical_hit) } else { (&movement.ground, &None) };
        let grounded = ground.is_some();
        let landed = grounded && !was_grounded;
        // A conveyor that presses the body on a wall does not keep it from walking away.
        let is_own_way = belt == 0.0 || own_run * (own_run + belt * self.dt) > 0.0;
        let blocked = (at_limit || wall.is_some()) && is_own_way;
        let state = self.state_after(grounded, blocked, head_bump.is_some());
        let is_supported = self.state.is_some_and(|state| state.is_holding_on() || state == MoveState::Swimming);
        let surface = ground.as_ref().map_or(Surface::new(), |ground| self.world.surface_at(ground));
        let rise = if grounded || head_bump.is_some() { 0.0 } else { self.rise.speed };
        let mut rebound = [None; 2];
        if (landed || blocked || head_bump.is_some()) && !is_supported {
            let floor = if landed { surface.bounce } else { 0.0 };
            rebound = self.rebound(wall.as_ref().filter(|_| blocked), head_bump.as_ref(), floor, movement.bounds);
        }
        let velocity = Vec2::new(rebound[0].unwrap_or(self.run.speed), rebound[1].unwrap_or(rise));

        let obstacle = match vertical_hit {
            _ if wall.is_some() => wall,
            // A fall that ends short with no ground was stopped by a face too steep to stand on.
            Some(_) if !rising && !grounded => vertical_hit,
            _ => &self.pushed.take(),
        };

        let (last_state, rebounding) = (self.motor.state, self.motor.rebounding && !self.turned);
        self.remember(ground.as_ref().map(|hit| Ground::new(hit, &surface, self.axes)), rising);
        self.motor.rebounding = rebounding && velocity.y > 0.0;
        (self.motor.rested_at, self.motor.state) = (movement.bounds.min, state);
        self.motor.jitter.note(self.start, movement.bounds, self.dt);
        let feet = if self.axes.sign > 0.0 { self.start.min } else { self.start.max };
        Ok(Frame {
            state,
            started: (state != last_state).then_some(state),
            grounded,
            landed,
            impact_speed: if landed { self.rise.speed.abs() } else { 0.0 },
            jumped: false,
            air_jumped: false,
            wall_jumped: false,
            dashed: false,
            bounced: rebound != [None; 2],
            falling: self.rise.speed < 0.0 && !(grounded && was_grounded) && !is_supported,
            wall_sliding: state == MoveState::WallSliding,
            climbing: state == MoveState::Climbing,
            // An owner that turns round at walls must not turn a bounced body back into one.
            blocked: blocked && rebound[0].is_none(),
            ground: *ground,
            surface,
            wall: *obstacle,
            head_bump: *head_bump,
            stuck: movement.stuck,
            previous_bottom: self.axes.swapped(feet.into())[1],
            previous_bounds: self.start,
            bounds: movement.bounds,
            attempted_velocity,
            velocity: self.axes.to_world(velocity),
            rules: HitRules::new(self.tuning, self.axes, rebounding),
        })
    }

    /// Shortens the move so that the body ends between its limits, and tells whether one stopped its run.
    fn stop_at_limits(&mut self) -> Result<bool, Error> {
        let [left, right] = self.limits;
        let conveyed = self.belt() * self.dt;
        let wanted = self.axes.to_world([self.run.distance + conveyed, self.rise.distance]).x;
        let mut allowed = wanted;
        if let Some(right) = right {
            error::number("right", right)?;
            error::require("right", right, left.is_none_or(|left| left <= right), "no less than `left`")?;
            allowed = allowed.min(right - self.start.max.x);
        }
        if let Some(left) = left {
            allowed = allowed.max(error::number("left", left)? - self.start.min.x);
        }
        // `min` and `max` drop a NaN, which the move must see to refuse it.
        if allowed == wanted || wanted.is_nan() {
            return Ok(false);
        }
        if self.axes.sideways {
            (self.rise.speed, self.rise.distance) = (0.0, allowed * self.axes.sign);
            return Ok(false);
        }
        self.run.distance = allowed - conveyed;
        Ok((wanted - allowed) * wanted > 0.0)
    }

    /// Moves a drop on to its next stage, by what this tick's run would meet.
    #[cold]
    fn follow_drop(&mut self) -> Result<(), Error> {
        let is_level = self.dropping == Dropping::Through && self.probe(Vec2::ZERO)?.ground.is_some();
        let landing = plain_options(self.tuning, self.axes).land_tolerance(self.tuning.land_tolerance);
        let run = self.axes.to_world([self.run.distance, 0.0]);
        let lift = self.axes.to_local(self.world.dry_run(self.body, run, landing)?.moved).y;
        self.dropping = if is_level {
            Dropping::Through
        } else if lift > self.world.tolerance(self.body)?[self.axes.vertical()] {
            Dropping::Clearing
        } else {
            Dropping::No
        };
        Ok(())
    }

    #[inline(always)]
    fn move_as_rider(&mut self, delta: Vec2) -> Result<Movement, Error> {
        let options = self.options();
        if self.resize.is_some() || !self.world.is_rider(self.body)? {
            // A move that is refused must leave no change behind.
            self.world.dry_run(self.body, delta, options)?;
            self.apply_resize()?;
            self.world.set_rider(self.body, true)?;
        }
        self.world.move_with(self.body, delta, options)
    }

    #[inline]
    fn state_after(&self, grounded: bool, blocked: bool, bumped: bool) -> MoveState {
        match self.state {
            Some(MoveState::Crawling) if grounded && blocked => MoveState::Crouching,
            Some(state) if state.lasts(grounded) => state,
            _ if grounded && self.run.speed != 0.0 && !blocked => MoveState::Running,
            _ if grounded => MoveState::Idle,
            _ if self.rise.speed > 0.0 && !bumped => MoveState::Rising,
            _ => MoveState::Falling,
        }
    }

    #[inline(always)]
    fn remember(&mut self, ground: Option<Ground>, rose: bool) {
        let grounded = ground.is_some();
        // A jump in coyote time still takes the speed of the conveyor that was left.
        let has_left_ground = self.is_grounded() && !grounded;
        self.motor.platform_velocity = if has_left_ground { self.platform_velocity() } else { self.platform_velocity };
        let Self { motor, world, body, .. } = self;
        motor.ground = ground;
        // What it would cling to may have been removed.
        motor.hold = self.hold.filter(|&hold| !grounded && world.cling_to(*body, hold).is_ok());
        motor.dropping = match self.dropping {
            _ if rose => Dropping::No,
            Dropping::Through if grounded => Dropping::Clearing,
            stage => stage,
        };
        (motor.knows_ground, motor.last_axes, motor.last_dt) = (true, motor.axes, Some(self.dt));
    }

    /// The speeds across and up with which bouncy surfaces throw the body back from `end`, where any do.
    /// `floor` is the bounce of the ground that it landed on.
    fn rebound(&self, wall: Option<&Hit>, ceiling: Option<&Hit>, floor: f32, end: Aabb) -> [Option<f32>; 2] {
        let bounce_of = |hit: &Hit| self.world.surface_at(hit).bounce;
        let (run, rise) = (self.run.speed, self.rise.speed);
        let (rise_at_impact, bounce) = match ceiling {
            Some(ceiling) => (rise, bounce_of(ceiling)),
            None => (self.speed_at_touchdown(end), floor),
        };
        [
            wall.and_then(|wall| speed_back(run, run - self.start_velocity.x, bounce_of(wall))),
            speed_back(rise_at_impact, rise - self.start_velocity.y, bounce),
        ]
    }

    /// On the true curve, the speed gained after the feet touched would make every bounce a little too high.
    fn speed_at_touchdown(&self, end: Aabb) -> f32 {
        let (first, last) = (self.start_velocity.y, self.rise.speed);
        if self.tuning.integrator != Integrator::Exact || self.rise.distance >= 0.0 {
            return last;
        }
        let fallen = self.axes.to_local(end.center() - self.start.center()).y;
        let share = (fallen / self.rise.distance).clamp(0.0, 1.0);
        -(first * first + (last * last - first * first) * share).max(0.0).sqrt()
    }
}

/// The speed back from a surface, unless the body only leans on it.
fn speed_back(speed: f32, gained: f32, bounce: f32) -> Option<f32> {
    (!is_leaning(speed.abs(), bounce, gained.abs())).then_some(-speed * bounce)
}
