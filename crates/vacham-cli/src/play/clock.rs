//! Pause, slow motion and single ticks.

use vacham::FixedStep;

use super::controls::{Action, Controls};

/// The length of a tick, in seconds.
pub(super) const DT: f32 = 1.0 / 60.0;
const SLOW_MOTION: f32 = 0.2;

#[derive(Default)]
pub(super) struct Clock {
    step: FixedStep,
    pub(super) paused: bool,
    /// The pause came from a single tick, so the player wants to see the scene and not a pause screen.
    pub(super) stepping: bool,
    pub(super) slow: bool,
}

impl Clock {
    /// How many ticks a drawn frame of `seconds` should run.
    pub(super) fn advance(&mut self, controls: &Controls, seconds: f32) -> u32 {
        self.slow ^= controls.pressed(Action::Slow);
        if controls.pressed(Action::Pause) {
            (self.paused, self.stepping) = (!self.paused, false);
        }
        if controls.pressed(Action::Tick) {
            (self.paused, self.stepping) = (true, true);
            return 1;
        }
        if self.paused {
            return 0;
        }
        // The system's clock can be set back, which is refused: no time has passed.
        self.step.advance(if self.slow { seconds * SLOW_MOTION } else { seconds }).unwrap_or(0)
    }

    /// How far between the last two ticks to draw. A paused scene shows exactly where the last one ended.
    pub(super) fn fraction(&self) -> f32 {
        if self.paused { 1.0 } else { self.step.fraction() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks_in_a_second(clock: &mut Clock, first: Controls) -> u32 {
        clock.advance(&first, 0.01) + (0..99).map(|_| clock.advance(&Controls::default(), 0.01)).sum::<u32>()
    }

    #[test]
    fn slow_motion_pause_and_single_ticks_set_the_pace() {
        let mut clock = Clock::default();
        assert_eq!(ticks_in_a_second(&mut clock, Controls::default()), 60);
        assert_eq!(ticks_in_a_second(&mut clock, Controls::pressing(Action::Slow)), 12);
        assert_eq!(ticks_in_a_second(&mut clock, Controls::pressing(Action::Tick)), 1);
        assert_eq!(ticks_in_a_second(&mut clock, Controls::pressing(Action::Pause)), 12);
        assert_eq!(ticks_in_a_second(&mut clock, Controls::pressing(Action::Pause)), 0);
    }
}
