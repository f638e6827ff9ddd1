//! A platformer's tick: its order, and the steps for running and falling.

use super::memory::{Action, Memory, TickEvents};
use crate::character::{Input, MotorTick, MoveState, Tuning};
use crate::{Error, Layers};

/// A platformer in the middle of a tick.
pub(super) struct PlatformerTick<'a, 'b> {
    pub(super) tick: &'b mut MotorTick<'a>,
    pub(super) tuning: &'a Tuning,
    pub(super) input: Input,
    pub(super) memory: &'b mut Memory,
    pub(super) events: TickEvents,
}

impl PlatformerTick<'_, '_> {
    /// Decides the tick's motion. If two moves apply, the earlier one wins.
    #[inline(always)]
    pub(super) fn decide_motion(&mut self, ladders: Layers, water: Layers) -> Result<(), Error> {
        self.update_support();
        self.read_buttons();
        let water = self.find_water(water);
        self.start_dash();
        self.jump(water)?;
        self.cut_jump();
        if self.dash() {
            return self.crouch(self.input.crouch);
        }
        let is_climbing = self.climb_ladder(ladders, water) || self.pull_up()? || self.climb_wall(water.is_some())?;
        if is_climbing || self.swim(water) || self.hang()? {
            return self.crouch(false);
        }
        self.crouch(self.input.crouch)?;
        self.steer();
        self.fall()?;
        self.push()
    }

    /// Decides a tick with no motion, in which it keeps its ground or its hold.
    pub(super) fn stay_put(&mut self) -> Result<(), Error> {
        self.update_support();
        (self.tick.run.speed, self.memory.drift) = (0.0, 0.0);
        if self.memory.action == Action::WallClimb {
            self.spend_stamina();
        }
        self.tick.stay_put(self.input.run)
    }

    /// Only an upright body that has the controls shoves crates.
    #[inline(always)]
    fn push(&mut self) -> Result<(), Error> {
        let (push_speed, Self { tick, memory, .. }) = (self.tuning.push_speed, self);
        if push_speed > 0.0 && memory.action == Action::Free && !tick.is_crouched() && tick.push(push_speed)? {
            tick.run.speed = tick.run.speed.clamp(-push_speed, push_speed);
        }
        Ok(())
    }

    /// Ground, a ladder or a ledge renews the coyote time.
    #[inline(always)]
    pub(super) fn update_support(&mut self) {
        let Self { tick, memory, .. } = self;
        if tick.has_new_up() {
            let lasts = matches!(memory.action, Action::Dash | Action::KnockBack) || memory.is_unannounced;
            memory.interrupt(if lasts { memory.action } else { Action::Free });
            memory.since_support.stop();
        }
        if memory.is_unannounced && tick.is_rising() {
            // Thrown off the ground, so a press must not turn the throw into a jump.
            memory.since_support.stop();
        } else if tick.is_grounded() || memory.action.is_support() {
            memory.since_support.start();
        }
    }

    #[inline(always)]
    fn read_buttons(&mut self) {
        if self.memory.action == Action::KnockBack {
            if self.memory.since_action.left_of(self.tuning.knock_back_time).is_some() {
                self.input = Input::new();
                return;
            }
            self.memory.action = Action::Free;
            self.memory.since_action.stop();
        }
        if self.input.run != 0.0 && matches!(self.memory.action, Action::Free | Action::Ladder | Action::Launch) {
            self.memory.faces_left = self.input.run < 0.0;
        }
        if self.input.jump_pressed {
            self.memory.since_press.start();
        }
        if self.input.drop_through && self.tick.drop_through(self.input.run * self.tuning.run_speed) {
            self.input.jump_pressed = false;
            self.memory.since_press.stop();
            self.memory.since_support.stop();
        }
    }

    /// A swim or a climb across at `speed`, raised to hold its own against a conveyor that a run would beat.
    ///
    /// The body would be carried out of the water or off the ladder, and run back, again and again.
    pub(super) fn against_conveyor(&self, speed: f32) -> f32 {
        let (belt, run) = (self.tick.belt(), self.input.run * self.tuning.run_speed);
        if (run + belt) * (speed + belt) < 0.0 { -belt } else { speed }
    }

    /// Whether the body is free to take hold of something, or to swim.
    #[inline]
    pub(super) fn is_free(&self) -> bool {
        self.events.jump.is_none() && !matches!(self.memory.action, Action::Launch | Action::KnockBack)
    }

    #[inline(always)]
    fn steer(&mut self) {
        if self.memory.action == Action::KnockBack || (self.memory.action == Action::Slide && self.slide()) {
            return;
        }
        let Self { tick, tuning, memory, input, .. } = self;
        let is_low = tick.is_crouched() && tick.is_grounded();
        let top_speed = if is_low { tuning.run_speed * tuning.crawl_pace } else { tuning.run_speed };
        let (own_speed, wanted) = (tick.run.speed - memory.drift, input.run * top_speed);
        let rate = if own_speed * wanted < 0.0 {
            tuning.acceleration.max(tuning.deceleration)
        } else if own_speed.abs() > wanted.abs() {
            tuning.deceleration
        } else {
            tuning.acceleration
        };
        let control = if tick.is_grounded() {
            1.0
        } else if memory.since_wall_jump.left_of(tuning.wall_jump_lock).is_some() {
            0.0
        } else {
            tuning.air_control
        };
        tick.accelerate(wanted + memory.drift, rate * control);
        if self.events.jump.is_some_and(|jump| jump.was_carried) {
            // The platform has carried the body for this tick already.
            tick.run.distance -= memory.drift * tick.dt();
        }
        if tick.is_crouched() {
            tick.set_state(if tick.run.speed == 0.0 { MoveState::Crouching } else { MoveState::Crawling });
        }
    }

    /// Gravity, up to the fall cap: the tuning's own, or that of a wall slide, a glide or a fast fall.
    #[inline(always)]
    fn fall(&mut self) -> Result<(), Error> {
        let (tuning, input) = (self.tuning, self.input);
        if self.memory.action == Action::Launch && self.tick.rise.speed <= 0.0 {
            self.memory.action = Action::Free;
        }
        let (mut jump_held, mut gravity, mut max_fall) = (input.jump_held, tuning.gravity, tuning.max_fall);
        if self.memory.action == Action::Launch {
            self.tick.set_state(MoveState::Launched);
            jump_held = false;
        } else if self.memory.action == Action::KnockBack {
            self.tick.set_state(MoveState::KnockedBack);
        } else if !self.tick.is_grounded() && self.tick.rise.speed <= 0.0 {
            if tuning.fast_fall_speed > 0.0 && input.climb < 0.0 {
                self.tick.set_state(MoveState::FastFalling);
                (jump_held, gravity) = (false, gravity * tuning.fast_fall_gravity);
                max_fall = max_fall.max(tuning.fast_fall_speed);
            } else if tuning.wall_slide_speed > 0.0 && input.run != 0.0 && self.wall_at(input.run.signum())?.is_some() {
                self.tick.set_state(MoveState::WallSliding);
                max_fall = max_fall.min(tuning.wall_slide_speed);
            } else if tuning.glide_speed > 0.0 && input.glide {
                self.tick.set_state(MoveState::Gliding);
                max_fall = max_fall.min(tuning.glide_speed);
            }
        }
        self.tick.apply_gravity_with(jump_held, gravity, max_fall);
        Ok(())
    }
}
