//! 2D collision and movement for action games.

mod character;
mod crowd;
mod error;
mod geometry;
mod simd;

pub use character::*;
pub use crowd::*;
pub use error::Error;
pub use geometry::Aabb;
pub use glam::Vec2;
