//! The three convex pieces that every shape is made of.

use glam::DVec2;

use super::Aabb;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Piece {
    Rect {
        min: DVec2,
        max: DVec2,
    },
    Circle {
        center: DVec2,
        radius: f64,
    },
    /// On a polygon, the inside is on the side of `(b - a).perp()`.
    Edge {
        a: DVec2,
        b: DVec2,
    },
}

impl From<Aabb> for Piece {
    #[inline]
    fn from(bounds: Aabb) -> Self {
        Self::Rect { min: bounds.min.as_dvec2(), max: bounds.max.as_dvec2() }
    }
}

impl Piece {
    /// The least and the greatest corner.
    #[inline]
    pub(crate) fn corners(&self) -> (DVec2, DVec2) {
        match *self {
            Self::Rect { min, max } => (min, max),
            Self::Circle { center, radius } => (center - radius, center + radius),
            Self::Edge { a, b } => (a.min(b), a.max(b)),
        }
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Aabb {
        let (min, max) = self.corners();
        Aabb::holding(min, max)
    }

    #[inline]
    pub(crate) fn center(&self) -> DVec2 {
        let (min, max) = self.corners();
        (min + max) * 0.5
    }

    #[inline]
    pub(crate) fn translated(&self, delta: DVec2) -> Self {
        match *self {
            Self::Rect { min, max } => Self::Rect { min: min + delta, max: max + delta },
            Self::Circle { center, radius } => Self::Circle { center: center + delta, radius },
            Self::Edge { a, b } => Self::Edge { a: a + delta, b: b + delta },
        }
    }

    /// A circle shrunk until it lies within the corners of `other`. Any other piece is kept.
    #[inline]
    pub(crate) fn fitted_into(&self, other: &Self) -> Self {
        let (Self::Circle { center, radius }, (min, max)) = (*self, other.corners()) else { return *self };
        Self::Circle { center, radius: radius.min((center - min).min(max - center).min_element().max(0.0)) }
    }

    /// A point that is farthest along the unit vector `direction`.
    #[inline]
    pub(crate) fn farthest(&self, direction: DVec2) -> DVec2 {
        match *self {
            Self::Rect { min, max } => DVec2::select(direction.cmpgt(DVec2::ZERO), max, min),
            Self::Circle { center, radius } => center + direction * radius,
            Self::Edge { a, b } if (b - a).dot(direction) > 0.0 => b,
            Self::Edge { a, .. } => a,
        }
    }

    /// The point nearest to `point`, taking a circle as its centre; and the radius that was left out.
    #[inline]
    pub(crate) fn nearest(&self, point: DVec2) -> (DVec2, f64) {
        match *self {
            Self::Rect { min, max } => (point.max(min).min(max), 0.0),
            Self::Circle { center, radius } => (center, radius),
            Self::Edge { a, b } => {
                let (along, length) = ((point - a).dot(b - a), (b - a).length_squared());
                let nearest = match along {
                    ..=0.0 => a,
                    _ if along >= length => b,
                    // The clamp keeps the point exactly level with `point` on an upright edge.
                    _ if a.x == b.x || a.y == b.y => point.max(a.min(b)).min(a.max(b)),
                    _ => a + (b - a) * (along / length),
                };
                (nearest, 0.0)
            }
        }
    }

    /// The normal of an edge that is neither level nor upright, not made a unit.
    #[inline]
    pub(super) fn slant(&self) -> Option<DVec2> {
        match *self {
            Self::Edge { a, b } if a.x != b.x && a.y != b.y => Some((a - b).perp()),
            _ => None,
        }
    }

    /// The open range of displacements along `axis`, times its length, over which a flat piece overlaps `other` there.
    #[inline]
    pub(super) fn overlap_range(&self, other: &Self, axis: DVec2) -> (f64, f64) {
        // An edge has no thickness along its own normal, whatever rounding would say.
        let ends = |piece: &Self| match *piece {
            Self::Edge { a, .. } if piece.slant() == Some(axis) => (a, a),
            _ => (piece.farthest(-axis), piece.farthest(axis)),
        };
        let ((low, high), (other_low, other_high)) = (ends(self), ends(other));
        ((other_low - high).dot(axis), (other_high - low).dot(axis))
    }

    /// Touching is not overlapping.
    #[inline]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        match (self, other) {
            (&Self::Circle { center, radius }, rest) | (rest, &Self::Circle { center, radius }) => {
                if radius == 0.0 && matches!(rest, Self::Rect { .. }) {
                    return rest.overlaps_flat(&Self::Rect { min: center, max: center });
                }
                let (nearest, rest_radius) = rest.nearest(center);
                nearest.distance_squared(center) < (radius + rest_radius) * (radius + rest_radius)
            }
            _ => self.overlaps_flat(other),
        }
    }

    #[inline]
    fn overlaps_flat(&self, other: &Self) -> bool {
        let ((min, max), (other_min, other_max)) = (self.corners(), other.corners());
        let overlaps_along = |axis| {
            let (low, high) = self.overlap_range(other, axis);
            low < 0.0 && 0.0 < high
        };
        (min.cmplt(other_max) & other_min.cmplt(max)).all()
            && self.slant().is_none_or(overlaps_along)
            && other.slant().is_none_or(overlaps_along)
    }
}
