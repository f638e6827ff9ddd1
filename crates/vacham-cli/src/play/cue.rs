//! What the rules tell the drawing about a tick.

use vacham::{Hit, Vec2};

/// Something worth a puff, a spark or a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cue {
    Dust { at: Vec2, strength: f32 },
    Sparks { at: Vec2, normal: Vec2 },
    Pickup { at: Vec2, points: u32 },
    Shield { at: Vec2 },
    Defeat { at: Vec2, points: u32, chain: u32 },
    Hurt { at: Vec2 },
    Blast { at: Vec2, radius: f32 },
    Zap { from: Vec2, to: Vec2 },
    Goal { at: Vec2 },
}

/// The hero's state, as the overlay shows it.
#[derive(Clone, Debug, Default)]
pub(super) struct Contacts {
    pub(super) grounded: bool,
    pub(super) hits: Vec<Hit>,
}
