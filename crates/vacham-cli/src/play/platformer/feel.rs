//! The tunings that the player can switch between, each with the changes made to it.

use vacham::{TopDownTuning, Tuning};

use super::origin::Site;
use crate::play::settings::Mode;

/// For a level whose unit is 1, in units/s.
const CLIMB_SPEED: f32 = 180.0;

pub(super) struct Feel {
    mode: Mode,
    kid: Tuning,
    challenge: Tuning,
    /// From a file, and already in the level's units. It is in use until the mode is switched.
    given: Option<Tuning>,
    pub(super) top_down: TopDownTuning,
    unit: f32,
    has_ladders: bool,
}

impl Feel {
    pub(super) fn new(mode: Mode, given: Option<Tuning>) -> Self {
        let (kid, challenge) = (Tuning::kid(), Tuning::challenge());
        Self { mode, kid, challenge, given, top_down: TopDownTuning::default(), unit: 1.0, has_ladders: false }
    }

    /// Scales the presets to the site's hero, and lets them climb if it has ladders.
    pub(super) fn fit(&mut self, site: &Site) {
        let factor = site.unit() / std::mem::replace(&mut self.unit, site.unit());
        let ladders_are_new = site.has_ladders() && !self.has_ladders;
        self.has_ladders |= ladders_are_new;
        self.top_down = self.top_down.scaled(factor);
        for preset in [&mut self.kid, &mut self.challenge] {
            *preset = preset.scaled(factor);
            if ladders_are_new {
                preset.climb_speed = CLIMB_SPEED * self.unit;
            }
        }
    }

    /// None while a tuning from a file is in use.
    pub(super) fn mode(&self) -> Option<Mode> {
        self.given.is_none().then_some(self.mode)
    }

    pub(super) fn choose(&mut self, mode: Mode) {
        (self.mode, self.given) = (mode, None);
    }

    pub(super) fn tuning(&mut self) -> &mut Tuning {
        match (&mut self.given, self.mode) {
            (Some(given), _) => given,
            (None, Mode::Kid) => &mut self.kid,
            (None, Mode::Challenge) => &mut self.challenge,
        }
    }
}
