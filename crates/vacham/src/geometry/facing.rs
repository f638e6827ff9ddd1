//! The four sides of a box.

use glam::DVec2;

/// The side from which a one-way surface stops things. `Up` follows the world's up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Facing {
    /// Stops what falls onto it: a platform.
    #[default]
    Up,
    /// Stops what rises into it.
    Down,
    /// Stops what comes from the left, moving along +x.
    Left,
    /// Stops what comes from the right, moving along -x.
    Right,
}

impl Facing {
    #[inline]
    pub(crate) fn side(self, y_up: bool) -> Side {
        match self {
            Self::Up => Side::of(1, y_up),
            Self::Down => Side::of(1, !y_up),
            Self::Left => Side::NegX,
            Self::Right => Side::PosX,
        }
    }
}

/// A direction along an axis, whichever way is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    NegX,
    PosX,
    NegY,
    PosY,
}

impl Side {
    #[inline]
    pub(crate) fn of(axis: usize, positive: bool) -> Self {
        [[Self::NegX, Self::PosX], [Self::NegY, Self::PosY]][axis][usize::from(positive)]
    }

    #[inline]
    pub(crate) fn axis(self) -> usize {
        self as usize / 2
    }

    #[inline]
    pub(crate) fn is_positive(self) -> bool {
        self as usize % 2 == 1
    }

    #[inline]
    pub(crate) fn sign(self) -> f32 {
        if self.is_positive() { 1.0 } else { -1.0 }
    }

    #[inline]
    pub(crate) fn opposite(self) -> Self {
        Self::of(self.axis(), !self.is_positive())
    }

    #[inline]
    pub(crate) fn unit(self) -> DVec2 {
        [DVec2::NEG_X, DVec2::X, DVec2::NEG_Y, DVec2::Y][self as usize]
    }
}
