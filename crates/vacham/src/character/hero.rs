//! The steps of a platformer's tick.

use glam::Vec2;

use super::ladder::Ladder;
use super::stopwatch::Stopwatch;
use super::tick::Tick;
use super::{Frame, Input};
use crate::{Error, Layers};

/// A surface whose normal points further down than this is a ceiling, not a wall.
const OVERHANG: f32 = -0.5;

/// What the controller remembers of earlier ticks, apart from the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Memory {
    since_support: Stopwatch,
    since_press: Stopwatch,
    since_wall_jump: Stopwatch,
    pub(super) air_jumps_used: u32,
    /// Letting go of the button would still cut the jump short.
    can_cut: bool,
    pub(super) climbing: bool,
    /// The least corner of the body's box as the last tick ended.
    rested_at: Vec2,
    /// The velocity of the last ground.
    platform_velocity: Vec2,
    /// The part of the horizontal velocity that came from a platform. Steering leaves it alone until the body lands.
    drift: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Jump {
    Ground,
    Wall,
    Air,
}

/// A platformer in the middle of a tick.
pub(super) struct Hero<'a> {
    pub(super) tick: Tick<'a>,
    pub(super) input: Input,
    pub(super) memory: Memory,
}

impl Hero<'_> {
    /// Ground or a ladder renews the coyote time, and ground tells its speed.
    #[inline]
    pub(super) fn feel_support(&mut self) {
        let Self { tick, memory, .. } = self;
        if tick.footing.ground.is_none() && !memory.climbing {
            return;
        }
        memory.since_support.start();
        memory.platform_velocity = match tick.footing.ground {
            Some(ground) if tick.start.min != memory.rested_at && tick.dt > 0.0 => {
                // The platform may have been removed since it carried the body.
                tick.world.last_platform_move(ground.collider).unwrap_or_default() / tick.dt
            }
            _ => Vec2::ZERO,
        };
    }

    #[inline]
    pub(super) fn read_buttons(&mut self) {
        if self.input.jump_pressed {
            self.memory.since_press.start();
        }
        if self.input.drop_through && self.tick.start_drop(self.input.run * self.tick.tuning.run_speed) {
            self.input.jump_pressed = false;
            self.memory.since_press.stop();
            self.memory.since_support.stop();
        }
    }

    /// Takes the best jump that a fresh or buffered press allows: from the ground, else a wall, else the air.
    #[inline]
    pub(super) fn jump(&mut self) -> Result<Option<Jump>, Error> {
        let tuning = self.tick.tuning;
        if !self.memory.since_press.within(tuning.jump_buffer) || tuning.jump_speed == 0.0 {
            return Ok(None);
        }
        let (jump, speed) = if self.memory.since_support.within(tuning.coyote_time) {
            let kept = self.memory.platform_velocity * tuning.platform_momentum;
            self.memory.drift = kept.x;
            self.tick.run.speed += kept.x;
            (Jump::Ground, tuning.jump_speed + (kept.y * self.tick.up).max(0.0))
        } else if let Some(side) = self.wall_to_jump_from()? {
            self.memory.since_wall_jump.start();
            self.memory.drift = 0.0;
            self.tick.run.speed = -side * tuning.wall_jump_push;
            (Jump::Wall, tuning.wall_jump_speed)
        } else if self.input.jump_pressed && self.memory.air_jumps_used < tuning.air_jumps {
            self.memory.air_jumps_used += 1;
            (Jump::Air, tuning.jump_speed)
        } else {
            return Ok(None);
        };
        // A jump never slows a body that a spring has thrown faster.
        self.tick.rise.speed = self.tick.rise.speed.max(speed);
        self.memory.since_press.stop();
        self.memory.since_support.stop();
        self.memory.can_cut = true;
        Ok(Some(jump))
    }

    fn wall_to_jump_from(&self) -> Result<Option<f32>, Error> {
        if self.tick.tuning.wall_jump_speed > 0.0 {
            // Between two walls, the player means to jump the way that they steer.
            let behind = if self.input.run > 0.0 { -1.0 } else { 1.0 };
            for side in [behind, -behind] {
                if self.has_wall_at(side)? {
                    return Ok(Some(side));
                }
            }
        }
        Ok(None)
    }

    fn has_wall_at(&self, side: f32) -> Result<bool, Error> {
        let tick = &self.tick;
        let movement = tick.probe(Vec2::new(side * tick.tuning.wall_reach, 0.0), tick.options())?;
        Ok(movement.hit_x.is_some_and(|wall| wall.normal.y * tick.up > OVERHANG))
    }

    #[inline]
    pub(super) fn cut_jump(&mut self) {
        if self.memory.can_cut && !self.input.jump_held && self.tick.rise.speed > 0.0 {
            self.tick.rise.speed *= self.tick.tuning.jump_cut;
            self.memory.can_cut = false;
        }
    }

    #[inline]
    pub(super) fn ladder(&self, ladders: Layers, jump: Option<Jump>) -> Option<Ladder> {
        if jump.is_some() { None } else { self.tick.hold_ladder(ladders, self.input, self.memory.climbing) }
    }

    #[inline]
    pub(super) fn steer(&mut self, jump: Option<Jump>) {
        let Self { tick, memory, input } = self;
        let tuning = tick.tuning;
        let (own_speed, wanted) = (tick.run.speed - memory.drift, input.run * tuning.run_speed);
        let rate = if own_speed * wanted < 0.0 {
            tuning.acceleration.max(tuning.deceleration)
        } else if own_speed.abs() > wanted.abs() {
            tuning.deceleration
        } else {
            tuning.acceleration
        };
        let on_ground = tick.footing.ground.is_some();
        let control = if on_ground {
            1.0
        } else if memory.since_wall_jump.left_of(tuning.wall_jump_lock).is_some() {
            0.0
        } else {
            tuning.air_control
        };
        tick.run = tuning.approach(tick.run.speed, wanted + memory.drift, rate * control, tick.dt);
        if on_ground && jump.is_some() {
            // The platform has carried the body for this tick already.
            tick.run.distance -= memory.drift * tick.dt;
        }
    }

    /// Gravity and the fall cap. Tells whether a wall lowered the cap.
    #[inline]
    pub(super) fn fall(&mut self) -> Result<bool, Error> {
        let tuning = self.tick.tuning;
        let may_slide = tuning.wall_slide_speed > 0.0
            && self.tick.footing.ground.is_none()
            && self.tick.rise.speed <= 0.0
            && self.input.run != 0.0;
        let sliding = may_slide && self.has_wall_at(self.input.run.signum())?;
        let max_fall = if sliding { tuning.wall_slide_speed.min(tuning.max_fall) } else { tuning.max_fall };
        self.tick.apply_gravity(self.input.jump_held, max_fall);
        Ok(sliding)
    }

    #[inline]
    pub(super) fn remember(&mut self, frame: &Frame) {
        let Self { tick, memory, .. } = self;
        if frame.blocked || frame.climbing {
            memory.drift = 0.0;
        }
        if frame.blocked {
            tick.run.speed = 0.0;
        }
        if frame.grounded || frame.climbing {
            tick.run.speed -= std::mem::take(&mut memory.drift);
            memory.air_jumps_used = 0;
            memory.since_wall_jump.stop();
        } else if tick.is_rising() {
            // Coyote time is for walking off an edge, not for being thrown.
            memory.since_support.stop();
        }
        memory.can_cut &= tick.rise.speed > 0.0 && !frame.climbing;
        memory.climbing = frame.climbing;
        memory.rested_at = frame.bounds.min;
        for stopwatch in [&mut memory.since_support, &mut memory.since_press, &mut memory.since_wall_jump] {
            stopwatch.advance(tick.dt);
        }
    }
}
