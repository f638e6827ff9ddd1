//! Whether two whole shapes overlap, whether a body is in a shape, and where two convex shapes touch.

use glam::{DVec2, Vec2};

use super::contour::Contour;
use super::convex::{Convex, Piece, Polygon, Skeleton};
use super::pair::Pair;
use super::quad::plainly_overlap;
use super::view::Parts;
use super::{Aabb, Form, Proxy, Separation, ShapeView, SweptShape};

impl ShapeView<'_> {
    /// Whether the core of `body` overlaps it.
    pub(crate) fn is_penetrated_by(&self, body: &SweptShape) -> bool {
        match self.parts() {
            Parts::One(piece) => body.penetrates(&piece),
            // Whatever it was made as, it is a level or upright line, and can get in by a corner without crossing an edge.
            Parts::Edges(_) if body.tolerance.min_element() == 0.0 && body.offset == DVec2::ZERO => {
                let (min, max) = body.corners();
                self.overlaps(&ShapeView::rect(Aabb::new(min.as_vec2(), max.as_vec2()).grown(-body.tolerance)))
            }
            Parts::Edges(contour) => {
                !contour.edges_in(body.bounds(), |edge| !body.penetrates(&edge))
                    || contour.contains(body.inner_point(), self.bounds)
                    || body.enters_by_corner(&contour, self.bounds)
            }
        }
    }

    /// Touching is not overlapping.
    #[inline]
    pub(crate) fn overlaps(&self, other: &ShapeView) -> bool {
        let has_points = matches!(self.form, Form::Shape(..)) | matches!(other.form, Form::Shape(..));
        self.bounds.overlaps(other.bounds)
            && has_points
                .then(|| plainly_overlap(self, other))
                .flatten()
                .unwrap_or_else(|| self.overlaps_exactly(other))
    }

    /// Their bounds overlap.
    #[inline(never)]
    pub(super) fn overlaps_exactly(&self, other: &ShapeView) -> bool {
        match (self.parts(), other.parts()) {
            (Parts::One(own), Parts::One(others)) => Pair::new(&own, DVec2::ZERO, &others).overlaps(),
            (Parts::One(piece), Parts::Edges(contour)) => contour_overlaps_piece(&contour, other.bounds, &piece),
            (Parts::Edges(contour), Parts::One(piece)) => contour_overlaps_piece(&contour, self.bounds, &piece),
            (Parts::Edges(own), Parts::Edges(others)) => contours_overlap((&own, self.bounds), (&others, other.bounds)),
        }
    }

    /// If both are convex: how it lies to `other`, and the point of `other` that is nearest to it or deepest in it.
    #[inline]
    pub(crate) fn convex_contact(&self, other: &ShapeView, up: DVec2) -> Option<(Separation, DVec2)> {
        fn contact(own: &impl Convex, other: &impl Convex, middle: DVec2, up: DVec2) -> (Separation, DVec2) {
            let (pair, separation) =
                (Pair::new(own, DVec2::ZERO, other), Pair::new(own, DVec2::ZERO, other).separation(up));
            (separation, pair.contact_point(separation.normal, middle))
        }
        let middle = self.bounds.center().as_dvec2();
        self.with_swept(|own| {
            other.with_swept(|other| match (own.proxy, other.proxy) {
                (Proxy::Piece(own), Proxy::Piece(other)) => Some(contact(&own, &other, middle, up)),
                (Proxy::Piece(own), Proxy::Polygon(other)) => Some(contact(&own, other, middle, up)),
                (Proxy::Polygon(own), Proxy::Piece(other)) => Some(contact(own, &other, middle, up)),
                (Proxy::Polygon(own), Proxy::Polygon(other)) => Some(contact(own, other, middle, up)),
                (Proxy::Contour(..), _) | (_, Proxy::Contour(..)) => None,
            })
        })
    }
}

impl SweptShape<'_> {
    /// Whether `shape` is a polygon that has some of it inside, given that no edges of theirs cross.
    pub(crate) fn lies_within(&self, shape: &ShapeView) -> bool {
        match self.proxy {
            // With no tolerance it can get in by a vertex that is exactly on the outline, so any edge may be the one.
            Proxy::Contour(contour, _) if self.tolerance == Vec2::ZERO && !shape.is_one_piece() => {
                let is_outside =
                    |edge: Piece| !shape.surrounds(self.offset + edge.anchor().lerp(edge.b.as_dvec2(), 0.5));
                !contour.edges_in(self.own_area(&Piece::rect(shape.bounds), 0.0), is_outside)
            }
            Proxy::Piece(_) | Proxy::Polygon(_) | Proxy::Contour(..) => shape.surrounds(self.inner_point()),
        }
    }
}

#[inline(never)]
fn contour_overlaps_piece(contour: &Contour, bounds: Aabb, piece: &Piece) -> bool {
    match contour.as_polygon(&mut Polygon::new()) {
        Some(polygon) => Pair::new(piece, DVec2::ZERO, polygon).overlaps(),
        None => {
            let crosses = |edge: Piece| {
                Pair::new(piece, DVec2::ZERO, &edge).overlaps() || enters_at(piece, edge.anchor(), contour, bounds)
            };
            !contour.edges_in(piece.bounds(), |edge| !crosses(edge))
                || contour.contains((piece.a.as_dvec2() + piece.b.as_dvec2()) * 0.5, bounds)
        }
    }
}

/// A line, or a box with no width, can get into a polygon through a corner without crossing an edge.
fn enters_at(piece: &Piece, corner: DVec2, contour: &Contour, bounds: Aabb) -> bool {
    let is_line = piece.skeleton != Skeleton::Box || piece.a.cmpeq(piece.b).any();
    let (from, to) = (piece.a.as_dvec2() - corner, piece.b.as_dvec2() - corner);
    let is_on = is_line && from.perp_dot(to) == 0.0 && from.dot(to) <= 0.0;
    is_on && (contour.leads_inside(corner, from, bounds) || contour.leads_inside(corner, to, bounds))
}

#[inline(never)]
fn contours_overlap(a: (&Contour, Aabb), b: (&Contour, Aabb)) -> bool {
    // Whether an edge of one crosses the other or lies inside it.
    let reaches = |(own, _): (&Contour, Aabb), (other, bounds): (&Contour, Aabb)| {
        !own.edges_in(bounds, |edge| {
            // Equal polygons overlap, though no edges cross and no edge is inside. Other outlines tend to pass through
            // an edge's middle, so the point that is tried is elsewhere.
            let just_inside = edge.anchor().lerp(edge.b.as_dvec2(), 0.381_966) - edge.outward() * 1e-8;
            if edge.a == edge.b {
                // A scale or rounding may have left nothing of the whole shape but this point.
                return !other.contains(edge.anchor(), bounds);
            }
            let is_near = edge.bounds().meets(bounds);
            !(is_near
                && (contour_overlaps_piece(other, bounds, &edge)
                    || (own.is_closed && other.contains(just_inside, bounds))))
        })
    };
    match a.0.as_polygon(&mut Polygon::new()).zip(b.0.as_polygon(&mut Polygon::new())) {
        Some((own, other)) => Pair::new(own, DVec2::ZERO, other).overlaps(),
        None => reaches(a, b) || reaches(b, a),
    }
}
