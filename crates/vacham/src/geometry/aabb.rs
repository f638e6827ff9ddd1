//! The upright box, and how much rounding is forgiven a body with such bounds.

use glam::{BVec4A, DVec2, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles};

use super::side::{Basis, Side};
use crate::error::{self, Error};

/// The way that each of a box's [sides](Aabb::sides) faces.
pub(crate) const OUTWARDS: Vec4 = Vec4::new(-1.0, -1.0, 1.0, 1.0);

/// An axis-aligned box, from its minimum corner to its maximum.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Aabb {
    /// The corner with the least x and y: top left when y points down.
    pub min: Vec2,
    /// The corner with the greatest x and y.
    pub max: Vec2,
}

impl Aabb {
    /// Overlaps nothing, and is neutral in a union.
    pub(crate) const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    /// The box from `min` to `max`.
    #[inline]
    pub fn new(min: impl Into<[f32; 2]>, max: impl Into<[f32; 2]>) -> Self {
        Self { min: vec2(min), max: vec2(max) }
    }

    /// The box whose minimum corner is (`x`, `y`): its top left when y points down.
    #[inline]
    pub const fn from_xywh(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: Vec2::new(x, y), max: Vec2::new(x + width, y + height) }
    }

    /// The box of the given full `size` around `center`.
    #[inline]
    pub fn from_center(center: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>) -> Self {
        Self::around(vec2(center), vec2(size) * 0.5)
    }

    /// The middle of the box.
    #[inline]
    pub fn center(&self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// Width and height.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    /// Whether the boxes overlap. Touching is not overlapping.
    #[inline]
    pub fn overlaps(&self, other: Self) -> bool {
        (self.sides() * -OUTWARDS).cmplt(other.sides().zwxy() * -OUTWARDS).all()
    }

    /// Whether `point` is inside the box. A point on an edge is not.
    #[inline]
    pub fn contains_point(&self, point: impl Into<[f32; 2]>) -> bool {
        let point = vec2(point);
        self.overlaps(Self { min: point, max: point })
    }

    /// The smallest box that holds both.
    #[inline]
    #[must_use]
    pub fn union(&self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The same box, moved by `delta`.
    #[inline]
    #[must_use]
    pub fn translated(&self, delta: impl Into<[f32; 2]>) -> Self {
        Self::from_sides(self.sides() + vec2(delta).xyxy())
    }

    /// The box with each side moved outwards by `margin` on its axis. A negative margin shrinks it.
    #[inline]
    #[must_use]
    pub fn grown(&self, margin: impl Into<[f32; 2]>) -> Self {
        Self::from_sides(self.sides() + vec2(margin).xyxy() * OUTWARDS)
    }

    #[inline]
    pub(crate) fn around(center: Vec2, half: Vec2) -> Self {
        Self { min: center - half, max: center + half }
    }

    /// The smallest box that holds both points.
    #[inline]
    pub(crate) fn spanning(a: Vec2, b: Vec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// Whether the boxes overlap or touch.
    #[inline]
    pub(crate) fn meets(&self, other: Self) -> bool {
        (self.sides() * -OUTWARDS).cmple(other.sides().zwxy() * -OUTWARDS).all()
    }

    #[inline]
    pub(crate) fn encloses(&self, other: Self) -> bool {
        (other.sides() * OUTWARDS).cmple(self.sides() * OUTWARDS).all()
    }

    /// All that the box covers on its way along `delta`.
    #[inline]
    pub(crate) fn swept(&self, delta: Vec2) -> Self {
        Self::from_sides(self.sides() + (delta.xyxy() * OUTWARDS).max(Vec4::ZERO) * OUTWARDS)
    }

    /// Least x, least y, greatest x, greatest y.
    #[inline(always)]
    pub(crate) fn sides(&self) -> Vec4 {
        Vec4::from((self.min, self.max))
    }

    #[inline(always)]
    pub(crate) fn from_sides(sides: Vec4) -> Self {
        Self { min: sides.xy(), max: sides.zw() }
    }

    /// From the world into a frame.
    #[inline(always)]
    pub(crate) fn local(&self, basis: Basis) -> Self {
        let sides = if basis.is_swapped() { self.sides().yxwz() } else { self.sides() };
        Self::from_sides(upside_down_unless(basis.up().is_positive(), sides))
    }

    /// From a frame into the world.
    #[inline(always)]
    pub(crate) fn world(&self, basis: Basis) -> Self {
        // Adding zero turns -0 into 0.
        let sides = upside_down_unless(basis.up().is_positive(), self.sides()) + 0.0;
        Self::from_sides(if basis.is_swapped() { sides.yxwz() } else { sides })
    }

    /// The coordinate of one face.
    #[inline]
    pub(crate) fn face(&self, side: Side) -> f32 {
        if side.is_positive() { self.max[side.axis()] } else { self.min[side.axis()] }
    }

    /// The smallest box that holds both corners, though `f32` may not.
    #[inline]
    pub(crate) fn holding(min: DVec2, max: DVec2) -> Self {
        Self { min: min.as_vec2(), max: max.as_vec2() }.padded()
    }

    /// With each side moved outwards by a unit in the last place.
    #[inline(always)]
    pub(crate) fn padded(&self) -> Self {
        Self::from_sides(self.sides() + self.sides().abs() * (OUTWARDS * f32::EPSILON))
    }

    /// Finite, and not inside out.
    #[inline]
    pub(crate) fn is_proper(&self) -> bool {
        let sides = self.sides();
        (sides.abs().cmplt(Vec4::INFINITY) & sides.xyxy().cmple(sides.zwzw())).all()
    }

    /// Refuses a box that is out of range or inside out.
    pub(crate) fn checked(self, name: &'static str) -> Result<Self, Error> {
        error::point(name, self.min)?;
        error::point(name, self.max)?;
        error::size("size", self.size())?;
        Ok(self)
    }
}

#[inline(always)]
fn upside_down_unless(is_upright: bool, sides: Vec4) -> Vec4 {
    let flipped = sides.xwzy() * Vec4::new(1.0, -1.0, 1.0, -1.0);
    match is_upright {
        // In wasm a branch takes the vector apart, and it is then slow to load.
        _ if cfg!(target_family = "wasm") => Vec4::select(BVec4A::splat(is_upright), sides, flipped),
        true => sides,
        false => flipped,
    }
}

/// Any engine's vector as ours.
#[inline]
pub(crate) fn vec2(v: impl Into<[f32; 2]>) -> Vec2 {
    Vec2::from_array(v.into())
}

/// On each axis, the deepest penetration or highest ledge that still counts as touching for a body with these bounds.
///
/// It is the longer side over 4096, or 2 to 4 units in the last place where `f32` is coarser than that. It never passes
/// a quarter of the side, so that even a needle keeps a core.
#[inline(always)]
pub(crate) fn tolerance(bounds: Aabb) -> Vec2 {
    tolerance_of_sides(bounds).xy()
}

#[inline(always)]
pub(crate) fn tolerance_of_sides(bounds: Aabb) -> Vec4 {
    // Nothing here is -0, on which the processors' `min` and `max` disagree.
    let (sides, opposite) = (bounds.sides(), bounds.sides().zwxy());
    let (size, spacing) = ((opposite - sides).abs(), sides.abs().max(opposite.abs()) * (2.0 * f32::EPSILON));
    spacing.max(size.max(size.yxwz()) / 4096.0).min(size * 0.25)
}

/// The body less its tolerance: the part that must never enter a solid.
#[inline(always)]
pub(crate) fn core_of(bounds: Aabb) -> Aabb {
    Aabb::from_sides(bounds.sides() - tolerance_of_sides(bounds) * OUTWARDS)
}
