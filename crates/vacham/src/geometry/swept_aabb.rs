//! A generous outline of what a moving box covers, for finding what it may meet.

use glam::{DVec2, Vec2Swizzles, Vec4, Vec4Swizzles};

use super::Aabb;
use super::convex::{greater, lesser};

/// A box that moves by multiples of `direction`: a beam, for short. Every answer errs on the side of covering more.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SweptAabb {
    pub(crate) min: DVec2,
    pub(crate) max: DVec2,
    pub(crate) direction: DVec2,
}

/// A stretch of a beam in `f32`, which is all that the index needs.
#[derive(Clone, Copy)]
pub(crate) struct RoughBeam {
    /// Rounded to the nearest.
    pub(crate) start: Aabb,
    /// Twice over, and rounded to the nearest.
    pub(crate) way: Vec4,
    /// At least all that it covers.
    pub(crate) area: Aabb,
}

impl RoughBeam {
    /// Of the ray from the first point to the second. The search need not wait for the ray to be set up in `f64`.
    #[inline(always)]
    pub(crate) fn of_ray(ends: Vec4) -> Self {
        let (from, to) = (ends.xyxy(), ends.zwzw());
        let area = Aabb { min: from.min(to).xy(), max: from.max(to).xy() };
        let margin = (from.abs() + to.abs()) * f32::EPSILON + f32::MIN_POSITIVE;
        Self { start: Aabb::from_sides(from), way: to - from, area: area.grown(margin.xy()) }
    }
}

impl SweptAabb {
    /// A beam that starts with these corners, and will be followed no farther than `limit` multiples of `direction`.
    #[inline(always)]
    pub(crate) fn new((min, max): (DVec2, DVec2), direction: DVec2, limit: f64) -> Self {
        // A shape may stick out of its bounds by half a unit in the last place, which the caller's `Aabb` allows for.
        let margin = (max.abs().max(min.abs()) + direction.abs() * limit) * 1e-12 + f64::from(f32::MIN_POSITIVE);
        Self { min: min - margin, max: max + margin, direction }
    }

    /// All that it covers between two multiples.
    #[inline(always)]
    pub(crate) fn cover(&self, from: f64, to: f64) -> Aabb {
        let (from, to) = (self.direction * from, self.direction * to);
        Aabb::holding(self.min + from.min(to), self.max + from.max(to))
    }

    /// From its start up to a multiple.
    #[inline(always)]
    pub(crate) fn rough(&self, limit: f64) -> RoughBeam {
        let (way, start) = (self.direction * limit, Aabb { min: self.min.as_vec2(), max: self.max.as_vec2() });
        let area = Aabb::holding(self.min + way.min(DVec2::ZERO), self.max + way.max(DVec2::ZERO));
        RoughBeam { start, way: way.as_vec2().xyxy(), area }
    }

    /// From one multiple to another.
    #[inline(always)]
    pub(crate) fn rough_between(&self, from: f64, to: f64) -> RoughBeam {
        let way = (self.direction * (to - from)).as_vec2().xyxy();
        RoughBeam { start: self.cover(from, from), way, area: self.cover(from, to) }
    }

    /// The multiples from 0 to `limit` at which it meets `bounds`.
    #[inline]
    pub(crate) fn clip(&self, bounds: Aabb, limit: f64) -> Option<(f64, f64)> {
        // A huge finite number in place of infinity keeps NaN out.
        let per_unit = self.direction.recip().clamp(DVec2::splat(-1e200), DVec2::splat(1e200));
        let bounds = bounds.padded();
        let low = (bounds.min.as_dvec2() - self.max) * per_unit;
        let high = (bounds.max.as_dvec2() - self.min) * per_unit;
        let (enter, exit) = (greater(low.min(high).max_element(), 0.0), lesser(low.max(high).min_element(), limit));
        (enter <= exit).then_some((enter, exit))
    }
}
