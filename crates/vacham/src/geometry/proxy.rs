//! The shape of whatever moves or asks, as every sweep sees it: a body, and a core that is the body less its tolerance.

use glam::{DVec2, Vec2};

use super::contour::Contour;
use super::convex::{Convex, Piece, Polygon, Skeleton, Upright};
use super::pair::{Inset, Pair, Separation};
use super::{Aabb, SweptAabb, tolerance};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Proxy<'a> {
    /// A box, a circle or a capsule.
    Piece(Piece),
    Polygon(&'a Polygon),
    /// Anything else, which is tested edge by edge, and its bounds.
    Contour(&'a Contour<'a>, Aabb),
}

/// A proxy where it stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SweptShape<'a> {
    pub(crate) proxy: Proxy<'a>,
    pub(crate) offset: DVec2,
    pub(crate) tolerance: Vec2,
}

/// Runs `$test` with `$pair` bound to each convex part of a swept shape beside `$piece`. Only edges in `$area` count.
macro_rules! each_part {
    ($shape:expr, $piece:expr, $area:expr, |$pair:ident| $test:expr) => {
        match $shape.proxy {
            Proxy::Piece(own) => {
                let $pair = Pair::new(&own, $shape.offset, $piece);
                $test;
            }
            Proxy::Polygon(own) => {
                let $pair = Pair::new(own, $shape.offset, $piece);
                $test;
            }
            Proxy::Contour(own, _) => {
                own.edges_in($area, |edge| {
                    let $pair = Pair::new(&edge, $shape.offset, $piece);
                    $test;
                    true
                });
            }
        }
    };
}

impl<'a> SweptShape<'a> {
    #[inline(always)]
    pub(crate) fn new(proxy: Proxy<'a>, bounds: Aabb) -> Self {
        Self { proxy, offset: DVec2::ZERO, tolerance: tolerance(bounds) }
    }

    #[inline(always)]
    pub(crate) fn rect(bounds: Aabb) -> Self {
        Self::new(Proxy::Piece(Piece::rect(bounds)), bounds)
    }

    #[inline(always)]
    pub(crate) fn translated(&self, delta: DVec2) -> Self {
        Self { offset: self.offset + delta, ..*self }
    }

    /// The upright box that it is, if it is one, before its offset.
    #[inline(always)]
    pub(crate) fn as_box(&self) -> Option<Aabb> {
        match self.proxy {
            Proxy::Piece(piece) if piece.skeleton == Skeleton::Box && piece.radius == 0.0 => Some(piece.bounds()),
            Proxy::Piece(_) | Proxy::Polygon(_) | Proxy::Contour(..) => None,
        }
    }

    #[inline(always)]
    pub(crate) fn is_convex(&self) -> bool {
        !matches!(self.proxy, Proxy::Contour(..))
    }

    #[inline(always)]
    pub(crate) fn radius(&self) -> f64 {
        match self.proxy {
            Proxy::Piece(piece) => piece.radius(),
            Proxy::Polygon(_) | Proxy::Contour(..) => 0.0,
        }
    }

    /// The least and the greatest corner of its bounds.
    #[inline(always)]
    pub(crate) fn corners(&self) -> (DVec2, DVec2) {
        let (min, max) = match self.proxy {
            Proxy::Piece(piece) => piece.corners(),
            Proxy::Polygon(polygon) => polygon.corners(),
            Proxy::Contour(_, bounds) => Piece::rect(bounds).corners(),
        };
        (min + self.offset - self.radius(), max + self.offset + self.radius())
    }

    #[inline(always)]
    pub(crate) fn bounds(&self) -> Aabb {
        let (min, max) = self.corners();
        Aabb::holding(min, max)
    }

    #[inline(always)]
    pub(crate) fn center(&self) -> DVec2 {
        let (min, max) = self.corners();
        (min + max) * 0.5
    }

    /// A point that is farthest along the unit vector `direction`.
    pub(crate) fn farthest(&self, direction: DVec2) -> DVec2 {
        self.offset
            + match self.proxy {
                Proxy::Piece(piece) => piece.farthest(direction),
                Proxy::Polygon(polygon) => polygon.support(direction),
                Proxy::Contour(contour, _) => contour.support(direction),
            }
    }

    /// A point of its core, which is in a polygon if the whole core is.
    pub(crate) fn inner_point(&self) -> DVec2 {
        match self.proxy {
            Proxy::Piece(_) => self.center(),
            Proxy::Polygon(polygon) => {
                self.offset + polygon.vertices().sum::<DVec2>() / polygon.vertices().count() as f64
            }
            Proxy::Contour(contour, _) => self.offset + contour.inner_point(self.tolerance.max_element().into()),
        }
    }

    /// Whether it has no width across `direction`, and so would fit into any seam.
    #[inline(always)]
    pub(crate) fn is_thin(&self, direction: DVec2) -> bool {
        match self.proxy {
            Proxy::Piece(piece) => (piece.radius == 0.0) & piece.a.cmpeq(piece.b).any(),
            Proxy::Polygon(_) => false,
            Proxy::Contour(contour, _) => contour.lies_along(direction),
        }
    }

    /// The core of a box, a circle or a capsule, for a multiple of the tolerance.
    #[inline(always)]
    pub(super) fn core_of(&self, piece: Piece, tolerances: f32) -> Piece {
        let slack = self.tolerance * tolerances;
        if piece.radius > 0.0 {
            let (less, least) = (piece.radius - slack.max_element(), piece.radius * 0.25);
            Piece { radius: if less > least { less } else { least }, ..piece }
        } else {
            Piece { a: piece.a + slack, b: piece.b - slack, ..piece }
        }
    }

    #[inline(always)]
    pub(super) fn inset(&self, part: Skeleton, tolerances: f32) -> Inset {
        Inset { by: (self.tolerance * tolerances).as_dvec2(), is_edge: part == Skeleton::Edge }
    }

    /// Whether its core overlaps `piece`.
    #[inline(always)]
    pub(crate) fn penetrates(&self, piece: &Piece) -> bool {
        self.overlaps_beyond(piece, 1.0)
    }

    /// Whether it is so far into `piece` that a move takes no notice of that.
    ///
    /// Any shape but a box may have last moved as its bounds, whose core rounds differently, so it is allowed more.
    #[inline(always)]
    pub(crate) fn is_stuck_in(&self, piece: &Piece) -> bool {
        self.overlaps_beyond(piece, if self.as_box().is_some() { 1.0 } else { 2.0 })
    }

    #[inline(never)]
    fn overlaps_beyond(&self, piece: &Piece, tolerances: f32) -> bool {
        match self.proxy {
            Proxy::Piece(own) if own.skeleton == Skeleton::Box && piece.is_upright() => {
                Pair::new(&Upright::from(self.core_of(own, tolerances)), self.offset, &Upright::from(*piece)).overlaps()
            }
            Proxy::Piece(own) => Pair::new(&self.core_of(own, tolerances), self.offset, piece).overlaps(),
            Proxy::Polygon(_) | Proxy::Contour(..) => self.outline_overlaps(piece, tolerances),
        }
    }

    #[inline(never)]
    fn outline_overlaps(&self, piece: &Piece, tolerances: f32) -> bool {
        let is_closed_contour = matches!(self.proxy, Proxy::Contour(contour, _) if contour.is_closed);
        let inset = self.inset(if is_closed_contour { Skeleton::Edge } else { Skeleton::Segment }, tolerances);
        let mut overlaps = false;
        each_part!(self, piece, self.own_area(piece, 0.0), |pair| overlaps = overlaps || pair.inset(inset).overlaps());
        overlaps || self.surrounds(piece, inset.by.max_element())
    }

    /// Whether it is a contour with some of `piece` inside it by more than `depth`, given that no edge crosses that.
    fn surrounds(&self, piece: &Piece, depth: f64) -> bool {
        let Proxy::Contour(contour, bounds) = self.proxy else { return false };
        let ends = [piece.a, piece.b].map(|end| end.as_dvec2() - self.offset);
        contour.has_part_of(ends, depth, bounds)
    }

    /// Whether it is a line or a polyline that is in `contour` by way of a corner, its own or the contour's.
    pub(super) fn enters_by_corner(&self, contour: &Contour, bounds: Aabb) -> bool {
        let enters = |line: Piece| {
            let ends = [line.a, line.b].map(|end| end.as_dvec2() + self.offset);
            contour.has_part_of(ends, self.tolerance.max_element().into(), bounds)
        };
        match self.proxy {
            Proxy::Piece(own) if own.skeleton == Skeleton::Segment && own.radius == 0.0 => enters(own),
            Proxy::Contour(own, _) if !own.is_closed => {
                !own.edges_in(self.own_area(&Piece::rect(bounds), 0.0), |edge| !enters(edge))
            }
            Proxy::Piece(_) | Proxy::Polygon(_) | Proxy::Contour(..) => false,
        }
    }

    /// Where its own edges have to be, before its offset, to come within `reach` of `piece`.
    pub(super) fn own_area(&self, piece: &Piece, reach: f64) -> Aabb {
        let ((min, max), reach) = (piece.corners(), reach + piece.radius());
        Aabb::holding(min - self.offset - reach, max - self.offset + reach)
    }

    /// The beam along which `piece` passes its own edges while it moves along `direction`.
    pub(super) fn passing_beam(&self, piece: &Piece, direction: DVec2, limit: f64) -> SweptAabb {
        let bounds = self.own_area(piece, self.tolerance.max_element().into());
        SweptAabb::new(Piece::rect(bounds).corners(), -direction, limit)
    }

    /// How it lies to `piece`. A contour gives that of its nearest or deepest edge, which must be within `reach`.
    pub(crate) fn separation(&self, piece: &Piece, reach: f64, up: DVec2) -> Separation {
        let mut best = Separation { distance: f64::INFINITY, normal: up };
        each_part!(self, piece, self.own_area(piece, reach), |pair| {
            let own = pair.separation(up);
            best = if own.distance < best.distance { own } else { best };
        });
        best
    }

    /// The point of `piece` that it touches across the unit `normal`. Along two faces, the one nearest its middle.
    #[inline(always)]
    pub(crate) fn contact_point(&self, piece: &Piece, normal: DVec2) -> DVec2 {
        match self.proxy {
            Proxy::Piece(own) if own.a == own.b => piece.nearest(own.anchor() + self.offset) + normal * piece.radius(),
            Proxy::Piece(_) | Proxy::Polygon(_) | Proxy::Contour(..) => self.contact_point_of_faces(piece, normal),
        }
    }

    #[inline(never)]
    fn contact_point_of_faces(&self, piece: &Piece, normal: DVec2) -> DVec2 {
        let middle = self.center();
        match self.proxy {
            Proxy::Piece(own) => Pair::new(&own, self.offset, piece).contact_point(normal, middle),
            Proxy::Polygon(own) => Pair::new(own, self.offset, piece).contact_point(normal, middle),
            Proxy::Contour(..) => {
                let reach = self.separation(piece, self.reach_to(piece), normal).distance.max(0.0);
                let mut nearest = (f64::INFINITY, piece.nearest(middle));
                each_part!(
                    self,
                    piece,
                    self.own_area(piece, reach + f64::from(self.tolerance.max_element())),
                    |pair| {
                        let distance = pair.separation(normal).distance;
                        if distance < nearest.0 {
                            nearest = (distance, pair.contact_point(normal, middle));
                        }
                    }
                );
                nearest.1
            }
        }
    }

    /// A distance within which some part of it is of `piece`.
    fn reach_to(&self, piece: &Piece) -> f64 {
        let point = self.farthest(piece.anchor() - self.center());
        point.distance(piece.nearest(point))
    }

    /// Visits, for each convex part within `reach` of `piece`, the lines in the plane of displacements that bound their
    /// overlap: a unit normal, how far along it the line is, and its range along the normal's `perp`.
    pub(crate) fn each_escape_line(&self, piece: &Piece, reach: f64, visit: &mut dyn FnMut(DVec2, f64, (f64, f64))) {
        let radius = self.radius() + piece.radius();
        each_part!(self, piece, self.own_area(piece, reach), |pair| {
            let mut line = |normal: DVec2| {
                let (from, to) = pair.face_range(normal);
                // The tangents to an arc meet this far beyond its ends.
                visit(normal, pair.range(normal).1 + radius, (from - 0.2 * radius, to + 0.2 * radius));
            };
            DVec2::AXES.into_iter().flat_map(|axis| [axis, -axis]).for_each(&mut line);
            pair.all_slants(|axis| {
                [axis, -axis].map(DVec2::normalize).into_iter().for_each(&mut line);
                true
            });
            if radius > 0.0 {
                line(pair.separation(DVec2::Y).normal);
                ARC_NORMALS
                    .into_iter()
                    .flat_map(|normal| [normal, normal.perp(), -normal, -normal.perp()])
                    .for_each(line);
            }
        });
    }
}

/// With their quarter turns and the axes, every sixteenth of a turn.
const ARC_NORMALS: [DVec2; 3] = [
    DVec2::new(0.923_879_532_511_286_7, 0.382_683_432_365_089_8),
    DVec2::splat(std::f64::consts::FRAC_1_SQRT_2),
    DVec2::new(0.382_683_432_365_089_8, 0.923_879_532_511_286_7),
];
