//! Moves that solids stop: along x and then y, or along any vector. Platforms, and pushing.

mod bars;
mod batch;
mod convoy;
mod depenetrate;
mod drift;
mod floor;
mod glide;
mod ground;
mod look;
mod make;
mod motion;
mod mover;
mod nearby;
mod options;
mod passengers;
mod platform;
mod push;
mod rider;
mod round;
mod scratch;
mod separate;
mod slide;
mod solve;
mod spot;
mod step;
mod stride;
mod subject;
mod swivel;
#[cfg(test)]
mod tests;
mod turn;

use glam::Vec2;

pub(crate) use floor::floor_under;
pub(crate) use make::dry_run;
#[cfg(feature = "serde")]
pub(crate) use motion::PlatformMove;
pub(crate) use motion::{Memory, Motion, Moves};
pub use options::MoveOptions;
pub use platform::Carried;
pub(crate) use platform::carrier_of;
pub(crate) use solve::Gait;

use crate::geometry::Aabb;
use crate::id::ColliderId;
use crate::query::Hit;

/// The result of a move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Movement {
    /// How far the body really went, in world space.
    pub moved: Vec2,
    /// Where it ended.
    pub bounds: Aabb,
    /// What stopped it along x. A slope that it walked up, or slid all the way along, does not count.
    pub hit_x: Option<Hit>,
    /// What stopped it along y. A steep face that it slid all the way along does not count.
    pub hit_y: Option<Hit>,
    /// The ground under it where it ended, even if the move did not go downwards.
    #[doc(alias = "is_on_floor", alias = "grounded")]
    pub ground: Option<Hit>,
    /// The displacement that was asked for, less what went into the surfaces that stopped it, and with any
    /// [bounce](MoveOptions::bounce). Divided by the tick, it is the velocity to go on with.
    pub deflected: Vec2,
    /// The solid that [`depenetrate`](MoveOptions::depenetrate) could not free it from.
    pub stuck: Option<ColliderId>,
}

impl Movement {
    /// Readies it for another move, which writes its other fields in any case.
    #[inline(always)]
    pub(crate) fn clear_hits(&mut self) {
        (self.hit_x, self.hit_y, self.ground, self.stuck) = (None, None, None, None);
    }
}
