//! How much rounding is forgiven.

use glam::{Vec2, Vec4Swizzles};

use super::Aabb;

/// On each axis, the deepest penetration or highest ledge that still counts as touching for a body with these bounds.
///
/// It is the longer side over 4096, or 2 to 4 units in the last place where `f32` is coarser than that. It never passes
/// a quarter of the side, so that even a needle keeps a core.
#[inline]
pub(crate) fn tolerance(bounds: Aabb) -> Vec2 {
    // Nothing here is -0, on which the processors' `min` and `max` disagree.
    let (sides, opposite) = (bounds.sides(), bounds.sides().zwxy());
    let (size, spacing) = ((opposite - sides).abs(), sides.abs().max(opposite.abs()) * (2.0 * f32::EPSILON));
    spacing.max(size.max(size.yxwz()) / 4096.0).min(size * 0.25).xy()
}

/// The body less its tolerance: the part that must never enter a solid.
#[inline]
pub(crate) fn core_of(bounds: Aabb) -> Aabb {
    bounds.grown(-tolerance(bounds))
}
