//! The upright box.

use glam::{DVec2, Vec2, Vec4, Vec4Swizzles};

use super::Side;
use crate::error::{self, Error};

/// The way that each of a box's [sides](Aabb::sides) faces.
pub(crate) const OUTWARDS: Vec4 = Vec4::new(-1.0, -1.0, 1.0, 1.0);

/// An upright box, from its least corner to its greatest.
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

    /// The box whose least corner is (`x`, `y`).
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
        (self.min.x < other.max.x)
            & (other.min.x < self.max.x)
            & (self.min.y < other.max.y)
            & (other.min.y < self.max.y)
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
        let delta = vec2(delta);
        Self { min: self.min + delta, max: self.max + delta }
    }

    /// The box with each side moved outwards by `margin` on its axis. A negative margin shrinks it.
    #[inline]
    #[must_use]
    pub fn grown(&self, margin: impl Into<[f32; 2]>) -> Self {
        let margin = vec2(margin);
        Self { min: self.min - margin, max: self.max + margin }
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
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    #[inline]
    pub(crate) fn encloses(&self, other: Self) -> bool {
        (self.min.x <= other.min.x)
            & (other.max.x <= self.max.x)
            & (self.min.y <= other.min.y)
            & (other.max.y <= self.max.y)
    }

    /// All that the box covers on its way along `delta`.
    #[inline]
    pub(crate) fn swept(&self, delta: Vec2) -> Self {
        Self { min: self.min + delta.min(Vec2::ZERO), max: self.max + delta.max(Vec2::ZERO) }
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

    /// With y negated.
    #[inline]
    pub(crate) fn upside_down(&self) -> Self {
        Self { min: self.min.with_y(-self.max.y), max: self.max.with_y(-self.min.y) }
    }

    /// The coordinate of one face.
    #[inline]
    pub(crate) fn face(&self, side: Side) -> f32 {
        if side.is_positive() { self.max[side.axis()] } else { self.min[side.axis()] }
    }

    /// The smallest box that holds both corners, though `f32` may not.
    #[inline]
    pub(crate) fn holding(min: DVec2, max: DVec2) -> Self {
        let (min, max) = (min.as_vec2(), max.as_vec2());
        Self { min: min - min.abs() * f32::EPSILON, max: max + max.abs() * f32::EPSILON }
    }

    /// Finite, and not inside out.
    #[inline]
    pub(crate) fn is_proper(&self) -> bool {
        self.min.is_finite() & self.max.is_finite() & self.min.cmple(self.max).all()
    }

    /// Refuses a box that is out of range or inside out.
    pub(crate) fn checked(self, name: &'static str) -> Result<Self, Error> {
        error::point(name, self.min)?;
        error::point(name, self.max)?;
        error::size("size", self.size())?;
        Ok(self)
    }
}

/// Any engine's vector as ours.
#[inline]
pub(crate) fn vec2(v: impl Into<[f32; 2]>) -> Vec2 {
    Vec2::from_array(v.into())
}
