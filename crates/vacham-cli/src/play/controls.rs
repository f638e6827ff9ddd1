//! What the player asks for, whichever keys they ask with.

use vacham::Vec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Action {
    Left,
    Right,
    Up,
    Down,
    Jump,
    Dash,
    Shoot,
    Sword,
    Blast,
    Mode,
    Gravity,
    NextLevel,
    Check,
    Replay,
    Index,
    More,
    Fewer,
    Pause,
    Tick,
    Slow,
    Restart,
    Overlay,
    Panel,
}

impl Action {
    fn bit(self) -> u32 {
        1 << self as u32
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Controls {
    held: u32,
    pressed: u32,
    /// The mouse, in the scene's units.
    pub(super) pointer: Vec2,
}

impl Controls {
    pub(super) fn set(&mut self, action: Action, held: bool, pressed: bool) {
        self.held |= if held { action.bit() } else { 0 };
        self.pressed |= if pressed { action.bit() } else { 0 };
    }

    /// A tap that began and ended between two ticks counts as held for one.
    pub(super) fn held(&self, action: Action) -> bool {
        (self.held | self.pressed) & action.bit() != 0
    }

    pub(super) fn pressed(&self, action: Action) -> bool {
        self.pressed & action.bit() != 0
    }

    /// Each axis is -1, 0 or 1, with y down.
    pub(super) fn direction(&self) -> Vec2 {
        let axis = |less, more| f32::from(i8::from(self.held(more)) - i8::from(self.held(less)));
        Vec2::new(axis(Action::Left, Action::Right), axis(Action::Up, Action::Down))
    }

    /// Takes in a drawn frame's controls, and keeps the presses that no tick has taken yet.
    pub(super) fn latch(&mut self, newer: Self) {
        *self = Self { pressed: self.pressed | newer.pressed, ..newer };
    }

    /// The controls for one tick. Each press is handed out once.
    pub(super) fn take(&mut self) -> Self {
        std::mem::replace(self, Self { pressed: 0, ..*self })
    }
}

#[cfg(test)]
impl Controls {
    pub(super) fn holding(actions: &[Action]) -> Self {
        Self { held: actions.iter().fold(0, |bits, action| bits | action.bit()), ..Self::default() }
    }

    pub(super) fn pressing(action: Action) -> Self {
        Self { held: action.bit(), pressed: action.bit(), ..Self::default() }
    }

    pub(super) fn pointing(self, pointer: Vec2) -> Self {
        Self { pointer, ..self }
    }
}
