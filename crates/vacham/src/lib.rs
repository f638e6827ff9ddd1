//! 2D collision and movement for action games.

mod character;
mod crowd;
mod debug;
mod digest;
mod error;
mod geometry;
mod growth;
mod id;
mod index;
mod movement;
mod scratch;
mod simd;
#[cfg(feature = "serde")]
mod stored;
mod threads;
mod tiles;
mod world;

pub use character::*;
pub use crowd::*;
pub use debug::{Outline, OutlineShape, OutlineStyle};
pub use error::Error;
pub use geometry::{Aabb, Facing};
pub use glam::Vec2;
pub use id::ColliderId;
pub use movement::{Carried, MoveOptions, Movement, Path, PathFollower};
pub use tiles::{Tile, Tilemap};
pub use world::{Cell, Collider, Event, Events, Filter, Hit, Layers, Settings, World};
