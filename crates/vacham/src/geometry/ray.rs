//! A ray against one shape.
//!
//! A ray that only runs along a shape, or through a corner of it, misses. But it is reported as a graze, because two
//! grazes from opposite sides at one place are a seam, and that stops it.

use glam::{DVec2, Vec2};

use super::convex::{Convex, Piece, Skeleton, greater, lesser};
use super::pair::{Pair, disc_span};
use super::view::Parts;
use super::{Form, ShapeView, Side, SweptAabb};

/// From `origin` to `origin + delta`. Times are fractions of that.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    pub(crate) origin: DVec2,
    pub(crate) delta: DVec2,
    pub(crate) beam: SweptAabb,
}

/// Hears how a ray meets one shape.
pub(crate) trait Meetings {
    /// How much of the ray still matters.
    fn limit(&self) -> f64;

    fn cross(&mut self, crossing: Crossing, piece: &Piece);

    fn graze(&mut self, graze: Graze);

    fn start_inside(&mut self);
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    pub(crate) time: f64,
    /// Not made a unit.
    pub(crate) normal: DVec2,
    /// It enters a box exactly by a corner, so the other face's normal is as good.
    pub(crate) by_corner: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Graze {
    pub(crate) from: f64,
    pub(crate) to: f64,
    /// Whether the shape is on the side of `delta.perp()`.
    pub(crate) on_left: bool,
    /// Of the face that leads to the graze, not made a unit.
    pub(crate) normal: DVec2,
}

impl Ray {
    #[inline(always)]
    pub(crate) fn new(origin: DVec2, delta: DVec2) -> Self {
        // Adding zero turns -0 into 0, so that a division by it gives the right infinity.
        Self { origin, delta: delta + 0.0, beam: SweptAabb::new((origin, origin), delta, 1.0) }
    }

    #[inline(always)]
    pub(crate) fn at(&self, time: f64) -> DVec2 {
        self.origin + self.delta * time
    }

    /// Reports at least every meeting with `shape` up to the limit. The ray must have a length.
    #[inline(always)]
    pub(crate) fn meet(&self, shape: &ShapeView, one_way: Option<Side>, meetings: &mut impl Meetings) {
        match (shape.form, one_way) {
            (Form::Rect, None) => self.meet_box(&Piece::rect(shape.bounds), meetings),
            (Form::Circle { center, radius }, _) if radius > 0.0 => {
                self.meet_round(&Piece::circle(center, radius), one_way, meetings);
            }
            (Form::Rect | Form::Circle { .. } | Form::Shape(..) | Form::Cell { .. }, _) => {
                // A copy, so that a box can stay in registers.
                self.meet_parts(&{ *shape }, one_way, meetings);
            }
        }
    }

    #[inline(never)]
    fn meet_parts(&self, shape: &ShapeView, one_way: Option<Side>, meetings: &mut impl Meetings) {
        let contour = match (shape.parts(), one_way) {
            (Parts::Edges(contour), _) => contour,
            (Parts::One(piece), _) if piece.radius > 0.0 => return self.meet_round(&piece, one_way, meetings),
            (Parts::One(piece), None) => return self.meet_box(&piece, meetings),
            (Parts::One(piece), Some(side)) => return self.meet_edge(&face_of(&piece, side), one_way, meetings),
        };
        let (min, max) = (shape.bounds.min.as_dvec2(), shape.bounds.max.as_dvec2());
        let may_start_in = (min.cmple(self.origin) & self.origin.cmple(max)).all() && one_way.is_none();
        if may_start_in && contour.contains(self.origin, shape.bounds) {
            meetings.start_inside();
        }
        contour.edges_along(
            &self.beam,
            meetings.limit(),
            #[inline(always)]
            |edge| {
                // From a concave corner, it can get in by a way that only one of the two edges faces.
                let is_on_corner = may_start_in && edge.anchor() == self.origin;
                if is_on_corner && contour.leads_inside(self.origin, self.delta, shape.bounds) {
                    meetings.start_inside();
                } else {
                    self.meet_edge(&edge, one_way, meetings);
                }
                meetings.limit()
            },
        );
    }

    #[inline(always)]
    fn meet_round(&self, piece: &Piece, one_way: Option<Side>, meetings: &mut impl Meetings) {
        let away = self.origin - piece.nearest(self.origin);
        if away.length_squared() < piece.radius() * piece.radius() {
            if one_way.is_none() {
                meetings.start_inside();
            }
            return;
        }
        let entry = match piece.a == piece.b {
            true => disc_span(-away, piece.radius(), self.delta).map(|(time, _)| (time, away + self.delta * time)),
            false => self.enter_capsule(piece),
        };
        let Some((time, normal)) = entry else { return };
        // A radius that is lost in the rounding of the way to it leaves no direction.
        let normal = if normal == DVec2::ZERO { -self.delta } else { normal };
        if away.dot(self.delta) < 0.0 && one_way.is_none_or(|side| normal.dot(side.unit()) > 0.0) {
            meetings.cross(Crossing::by_face(greater(time, 0.0), normal), piece);
        }
    }

    #[inline(never)]
    fn enter_capsule(&self, piece: &Piece) -> Option<(f64, DVec2)> {
        let entry = Pair::new(&Piece::circle(Vec2::ZERO, 0.0), self.origin, piece).entry(self.delta)?;
        Some((entry.time, entry.normal))
    }

    #[inline(always)]
    fn meet_box(&self, piece: &Piece, meetings: &mut impl Meetings) {
        let (low, high) = (piece.a.as_dvec2() - self.origin, piece.b.as_dvec2() - self.origin);
        let (low_times, high_times) = (low / self.delta, high / self.delta);
        let (enter, exit) = (low_times.min(high_times), low_times.max(high_times));
        let (from, to) = (greater(enter.x, enter.y), lesser(exit.x, exit.y));
        // Along an edge, a time is 0 over 0.
        if (from == to) | low_times.is_nan() | high_times.is_nan() {
            self.graze_box(*piece, meetings);
        } else if (from < to) & (from >= 0.0) {
            let normal = -self.delta * DVec2::new(f64::from(enter.x > enter.y), f64::from(enter.x <= enter.y));
            meetings.cross(Crossing { time: from, normal, by_corner: enter.x == enter.y }, piece);
        } else if (from < to) & (to > 0.0) {
            meetings.start_inside();
        }
    }

    /// The ray runs along an edge, passes through a corner, or meets a box of no thickness.
    #[cold]
    fn graze_box(&self, piece: Piece, meetings: &mut dyn Meetings) {
        let (low, high) = (piece.a.as_dvec2() - self.origin, piece.b.as_dvec2() - self.origin);
        let (mut enter, mut exit) =
            ((low / self.delta).min(high / self.delta), (low / self.delta).max(high / self.delta));
        let mut along_edge = false;
        for axis in (0..2).filter(|&axis| self.delta[axis] == 0.0) {
            if low[axis] > 0.0 || high[axis] < 0.0 {
                return;
            }
            along_edge = low[axis] == 0.0 || high[axis] == 0.0;
            (enter[axis], exit[axis]) = (f64::NEG_INFINITY, f64::INFINITY);
        }
        let (from, to) = (enter.max_element(), exit.min_element());
        if from > to || to < 0.0 {
            return;
        }
        let normal = -self.delta * if enter.x > enter.y { DVec2::X } else { DVec2::Y };
        let is_sheet = |axis: usize| enter[axis] == exit[axis] && enter[1 - axis] < from && to < exit[1 - axis];
        if !along_edge && (0..2).any(is_sheet) {
            return meetings.cross(Crossing::by_face(from, normal), &Piece { skeleton: Skeleton::Segment, ..piece });
        }
        // A ray that leaves a corner behind it at its very start has passed through nothing.
        let side = self.delta.perp_dot(low + high);
        if side != 0.0 && to > 0.0 {
            meetings.graze(Graze { from: from.max(0.0), to, on_left: side > 0.0, normal });
        }
    }

    #[inline(always)]
    fn meet_edge(&self, edge: &Piece, one_way: Option<Side>, meetings: &mut impl Meetings) {
        let (a, b) = (edge.a.as_dvec2() - self.origin, edge.b.as_dvec2() - self.origin);
        // Both ends' sides come from the same sum for either edge that shares them, so no ray falls between two edges.
        let (side_a, side_b) = (self.delta.perp_dot(a), self.delta.perp_dot(b));
        let is_missed = (side_a * side_b > 0.0) | ((edge.skeleton == Skeleton::Edge) & (side_a < side_b));
        if !is_missed {
            self.cross_edge(*edge, (side_a, side_b), one_way, meetings);
        }
    }

    /// The ray's line passes between the edge's ends, or through one. The sides say where each end is.
    #[inline(never)]
    fn cross_edge(
        &self,
        edge: Piece,
        (side_a, side_b): (f64, f64),
        one_way: Option<Side>,
        meetings: &mut impl Meetings,
    ) {
        let (a, b) = (edge.a.as_dvec2() - self.origin, edge.b.as_dvec2() - self.origin);
        let is_closed = edge.skeleton == Skeleton::Edge;
        let time_of = |point: DVec2| point.dot(self.delta) / self.delta.length_squared();
        if side_a == side_b {
            let (from, to) = (time_of(a).min(time_of(b)).max(0.0), time_of(a).max(time_of(b)));
            if is_closed && one_way.is_none() && to > 0.0 && a != b {
                meetings.graze(Graze { from, to, on_left: (b - a).dot(self.delta) > 0.0, normal: -self.delta });
            }
            return;
        }
        let normal = if side_a > side_b { edge.outward() } else { -edge.outward() };
        let is_at_end = (side_a == 0.0) | (side_b == 0.0);
        let time = match is_at_end {
            true => time_of(if side_a == 0.0 { a } else { b }),
            false => a.dot(normal) / self.delta.dot(normal),
        };
        if time >= 0.0 && one_way.is_none_or(|side| normal.dot(side.unit()) > 0.0) {
            match is_at_end {
                true => meetings.graze(Graze { from: time, to: time, on_left: side_a + side_b > 0.0, normal }),
                false => meetings.cross(Crossing::by_face(time, normal), &edge),
            }
        }
    }
}

impl Crossing {
    #[inline(always)]
    pub(crate) const fn by_face(time: f64, normal: DVec2) -> Self {
        Self { time, normal, by_corner: false }
    }
}

/// The edge of a box that faces `side`.
fn face_of(piece: &Piece, side: Side) -> Piece {
    let (mut min, mut max, face) = (piece.a, piece.b, piece.bounds().face(side));
    (min[side.axis()], max[side.axis()]) = (face, face);
    let (a, b) = if side.unit().perp_dot((max - min).as_dvec2()) > 0.0 { (min, max) } else { (max, min) };
    Piece { a, b, radius: 0.0, skeleton: Skeleton::Edge }
}
