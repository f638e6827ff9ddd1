//! A generous outline of what a moving box covers, for finding what it may meet.

use glam::DVec2;

use super::{Aabb, Piece};

/// A box that moves by multiples of `direction`. Every answer errs on the side of covering more.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Beam {
    pub(crate) min: DVec2,
    pub(crate) max: DVec2,
    pub(crate) direction: DVec2,
    per_unit: DVec2,
}

impl Beam {
    /// A beam that will be followed no farther than `limit` multiples of `direction`.
    #[inline]
    pub(crate) fn new(start: &Piece, direction: DVec2, limit: f64) -> Self {
        let (min, max) = start.corners();
        // A shape may stick out of its bounds by half a unit in the last place, which the caller's `Aabb` allows for.
        let margin = (max.max(-min) + direction.abs() * limit) * 1e-12 + f64::from(f32::MIN_POSITIVE);
        // A huge finite number in place of infinity keeps NaN out.
        let per_unit = direction.recip().clamp(DVec2::splat(-1e200), DVec2::splat(1e200));
        Self { min: min - margin, max: max + margin, direction, per_unit }
    }

    /// All that it covers between two multiples.
    #[inline]
    pub(crate) fn cover(&self, from: f64, to: f64) -> Aabb {
        let (from, to) = (self.direction * from, self.direction * to);
        Aabb::holding(self.min + from.min(to), self.max + from.max(to))
    }

    /// The multiples from 0 to `limit` at which it meets `bounds`.
    #[inline]
    pub(crate) fn clip(&self, bounds: Aabb, limit: f64) -> Option<(f64, f64)> {
        let bounds = bounds.grown(bounds.max.max(-bounds.min) * f32::EPSILON);
        let low = (bounds.min.as_dvec2() - self.max) * self.per_unit;
        let high = (bounds.max.as_dvec2() - self.min) * self.per_unit;
        let (enter, exit) = (low.min(high).max_element(), low.max(high).min_element());
        let (enter, exit) = (if enter > 0.0 { enter } else { 0.0 }, if exit < limit { exit } else { limit });
        (enter <= exit).then_some((enter, exit))
    }

    #[inline]
    pub(crate) fn meets(&self, bounds: Aabb, limit: f64) -> bool {
        self.clip(bounds, limit).is_some()
    }
}
