//! The model's only geometry: how far apart two convex pieces are, by trying every axis that could part them.

use glam::DVec2;
use vacham::{Aabb, Vec2};

use super::Answer;

/// Rounding that is forgiven, as a fraction of the greatest coordinate.
pub(super) const ROUNDING: f64 = 16.0 * f32::EPSILON as f64;

/// All that is within `radius` of the hull of `points`.
#[derive(Clone, Debug, Default)]
pub(super) struct Convex {
    pub(super) points: Vec<DVec2>,
    pub(super) radius: f64,
    /// If it is an upright box with an area, about which nothing is forgiven.
    pub(super) exact: Option<Aabb>,
    /// The greatest number that went into its points.
    pub(super) magnitude: f64,
    /// Rounding may have left nothing of it.
    pub(super) is_faint: bool,
    pub(super) is_one_way: bool,
}

impl Convex {
    pub(super) fn hull(points: impl IntoIterator<Item = DVec2>, radius: f64) -> Self {
        let points: Vec<DVec2> = points.into_iter().collect();
        let magnitude = points.iter().map(|point| point.abs().max_element() + radius).fold(1e-30, f64::max);
        Self { points, radius, magnitude, ..Self::default() }
    }

    pub(super) fn rect(area: Aabb) -> Self {
        let Aabb { min, max } = area;
        let corners = [min, min.with_x(max.x), max, min.with_y(max.y)].map(|corner| corner.as_dvec2());
        Self { exact: min.cmplt(max).all().then_some(area), ..Self::hull(corners, 0.0) }
    }

    pub(super) fn circle(center: Vec2, radius: f32) -> Self {
        Self::hull([center.as_dvec2()], radius.into())
    }

    /// All that it covers on its way along `delta`.
    pub(super) fn swept(&self, delta: DVec2) -> Self {
        let swept = Self::hull(self.points.iter().flat_map(|&point| [point, point + delta]), self.radius);
        Self { is_faint: self.is_faint, magnitude: swept.magnitude.max(self.magnitude), ..swept }
    }

    pub(super) fn corners(&self) -> (DVec2, DVec2) {
        let ((left, right), (top, bottom)) = (self.shadow(DVec2::X), self.shadow(DVec2::Y));
        (DVec2::new(left, top), DVec2::new(right, bottom))
    }

    /// An overlap that is no deeper than `tolerance` may count as touching.
    pub(super) fn overlaps(&self, other: &Self, tolerance: f64) -> Answer {
        if let (Some(a), Some(b)) = (self.exact, other.exact) {
            let overlaps = a.min.cmplt(b.max).all() && b.min.cmplt(a.max).all();
            if !overlaps || tolerance == 0.0 {
                return Answer::of(overlaps);
            }
        }
        let rounding = ROUNDING * self.magnitude.max(other.magnitude);
        match self.gap(other, rounding) {
            gap if gap > rounding => Answer::No,
            gap if gap < -rounding - tolerance && !self.is_faint && !other.is_faint => Answer::Yes,
            _ => Answer::Unsure,
        }
    }

    /// Negative where they overlap. It stops at any gap above `enough`.
    fn gap(&self, other: &Self, enough: f64) -> f64 {
        let sides = between(self, self).chain(between(other, other)).map(DVec2::perp);
        let mut widest = f64::NEG_INFINITY;
        for axis in DVec2::AXES.into_iter().chain(sides).chain(between(self, other)).filter_map(DVec2::try_normalize) {
            let (own, others) = (self.shadow(axis), other.shadow(axis));
            widest = widest.max(others.0 - own.1).max(own.0 - others.1);
            if widest > enough {
                break;
            }
        }
        widest
    }

    fn shadow(&self, axis: DVec2) -> (f64, f64) {
        let along = self.points.iter().map(|point| point.dot(axis));
        (along.clone().fold(f64::MAX, f64::min) - self.radius, along.fold(f64::MIN, f64::max) + self.radius)
    }
}

fn between(a: &Convex, b: &Convex) -> impl Iterator<Item = DVec2> {
    a.points.iter().flat_map(|&from| b.points.iter().map(move |&to| to - from))
}

/// Whether any piece of one list overlaps any of the other.
pub(super) fn any_overlap(own: &[Convex], others: &[Convex], tolerance: f64) -> Answer {
    let answers = own.iter().flat_map(|own| others.iter().map(move |other| own.overlaps(other, tolerance)));
    answers.max().unwrap_or(Answer::No)
}
