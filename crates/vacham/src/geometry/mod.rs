//! Shapes and their overlap, ray and sweep tests. Knows nothing of worlds.
//!
//! Shapes are stored in `f32` and tested in `f64`, where the difference of two coordinates is exact. So a body can be
//! put exactly flush against a face, and two shapes that share a corner agree on where it is.

mod aabb;
mod chain;
mod contour;
mod convex;
mod crossing;
mod overlap;
mod pair;
mod polygon_core;
mod proxy;
mod quad;
mod ray;
mod shape;
mod side;
mod sweep;
mod swept_aabb;
mod swing;
mod tree;
mod view;

pub use aabb::Aabb;
pub(crate) use aabb::{OUTWARDS, core_of, tolerance, tolerance_of_sides, vec2};
pub(crate) use chain::Chain;
pub(crate) use convex::{Convex, Piece, Skeleton, greater, lesser};
pub(crate) use pair::Separation;
pub(crate) use proxy::{Proxy, SweptShape};
pub(crate) use quad::plainly_passes;
pub(crate) use ray::{Crossing, Graze, Meetings, Ray};
pub(crate) use shape::{Affine, turn};
pub use shape::{Pose, Shape, ShapeKind};
pub use side::Facing;
pub(crate) use side::{Basis, Side};
pub(crate) use sweep::{Impact, Sweep, axis_impact, box_contact_point, core_overlaps};
pub(crate) use swept_aabb::{RoughBeam, SweptAabb};
pub(crate) use swing::{Swing, Touch};
pub(crate) use view::{Form, Posed, ShapeView};
