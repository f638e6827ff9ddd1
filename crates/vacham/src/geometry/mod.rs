//! Shapes and their overlap, ray and sweep tests. Knows nothing of worlds.

mod aabb;

pub use aabb::Aabb;
pub(crate) use aabb::vec2;
