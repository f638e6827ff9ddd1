//! A moving shape against one piece: the time of impact that every move and cast rests on.
//!
//! The body's core, which is the body less its tolerance, decides whether a piece is in the way. The whole body decides
//! where it stops. So it ends flush, yet rounding can neither catch it on a seam nor let it into a wall.

use glam::{DVec2, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles};

use super::convex::{Convex, Piece, Skeleton, Upright, greater};
use super::pair::{Entry, Pair};
use super::polygon_core::PolygonCore;
use super::{Aabb, Proxy, Side, SweptAabb, SweptShape};

/// A shape that moves by multiples of a non-zero `direction`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep<'a> {
    pub(crate) shape: SweptShape<'a>,
    pub(crate) direction: DVec2,
}

/// Where a sweep meets a piece that is in its way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Impact {
    /// The multiple of the direction at which the body touches. It is negative if it is in, within the tolerance.
    pub(crate) gap: f64,
    /// Out of the piece, not made a unit.
    pub(crate) normal: DVec2,
    /// When the core would enter. Of two pieces touched at once, that puts the outer face first.
    pub(crate) core_time: f64,
    /// The core would enter two faces at once.
    pub(crate) by_corner: bool,
    /// One of the two is round where they touch.
    pub(crate) by_arc: bool,
}

impl Impact {
    /// How far the body can go.
    #[inline(always)]
    pub(crate) fn travel(&self) -> f64 {
        greater(self.gap, 0.0)
    }

    /// The lesser of two comes first.
    #[inline(always)]
    pub(crate) fn order(&self) -> (f64, f64, bool) {
        (self.travel(), self.core_time, self.by_corner)
    }

    /// Exact along an axis.
    #[inline(always)]
    pub(crate) fn unit_normal(&self) -> DVec2 {
        self.normal / self.normal.length() + 0.0
    }

    /// Whether a one-way surface that faces `side` holds. It has no flanks, and a polygon's underside is not part of it.
    #[inline(always)]
    pub(crate) fn is_from_front(&self, piece: &Piece, side: Side) -> bool {
        let (front, is_round) = (side.unit(), piece.radius > 0.0);
        let faces_front = match piece.skeleton {
            Skeleton::Edge => piece.outward().dot(front) > 0.0,
            Skeleton::Segment => is_round || piece.outward().dot(front) != 0.0,
            Skeleton::Box => true,
        };
        faces_front && self.normal.dot(front) > 0.0
    }
}

impl<'a> Sweep<'a> {
    #[inline(always)]
    pub(crate) fn new(shape: SweptShape<'a>, direction: DVec2) -> Self {
        Self { shape, direction }
    }

    /// What it covers within `limit` multiples of its direction.
    #[inline(always)]
    pub(crate) fn beam(&self, limit: f64) -> SweptAabb {
        SweptAabb::new(self.shape.corners(), self.direction, limit)
    }

    /// For a body of no width, which would fit into any seam: the same sweep a hair to each side.
    #[inline(always)]
    pub(crate) fn on_each_side(&self) -> Option<[Self; 2]> {
        self.shape.is_thin(self.direction).then(|| {
            let (min, max) = self.shape.corners();
            let hair = self.direction.perp().normalize() * (max.max(-min).max_element() * 1e-13 + 1e-40);
            [hair, -hair].map(|hair| Self::new(self.shape.translated(hair), self.direction))
        })
    }

    /// Where it meets `piece`, if that is within `limit`. A piece that it is stuck in is not in its way.
    #[inline(always)]
    pub(crate) fn impact(&self, piece: &Piece, one_way: Option<Side>, limit: f64) -> Option<Impact> {
        // A one-way polygon has no flanks to answer for the ends of its front.
        if piece.faces_away(self.direction) && one_way.is_none() {
            return None;
        }
        match &self.shape.proxy {
            Proxy::Piece(own) if own.skeleton != Skeleton::Box => {
                self.piece_impact::<Piece, Piece>(own, piece, one_way, limit)
            }
            Proxy::Piece(own) if piece.is_upright() => {
                self.piece_impact::<Upright, Upright>(own, piece, one_way, limit)
            }
            Proxy::Piece(own) => self.piece_impact::<Upright, Piece>(own, piece, one_way, limit),
            Proxy::Polygon(_) | Proxy::Contour(..) => self.outline_impact(piece, one_way, limit),
        }
    }

    #[inline(never)]
    fn piece_impact<A: Convex + From<Piece>, B: Convex + From<Piece>>(
        &self,
        own: &Piece,
        piece: &Piece,
        one_way: Option<Side>,
        limit: f64,
    ) -> Option<Impact> {
        self.piece_impact_inlined::<A, B>(own, piece, one_way, limit)
    }

    /// [`impact`](Self::impact) for a circle, compiled into its caller where it meets a solid box or circle.
    #[inline(always)]
    pub(crate) fn impact_of_circle(&self, piece: &Piece, one_way: Option<Side>, limit: f64) -> Option<Impact> {
        match self.shape.proxy {
            Proxy::Piece(Piece { a, radius, .. })
                if piece.skeleton == Skeleton::Box && one_way.is_none() && radius > 0.0 =>
            {
                self.piece_impact_inlined::<Upright, Upright>(&Piece::circle(a, radius), piece, None, limit)
            }
            Proxy::Piece(_) | Proxy::Polygon(_) | Proxy::Contour(..) => {
                // Field by field, so that the other arm's can stay in registers.
                let Impact { gap, normal, core_time, by_corner, by_arc } = self.impact(&{ *piece }, one_way, limit)?;
                Some(Impact { gap, normal, core_time, by_corner, by_arc })
            }
        }
    }

    #[inline(always)]
    fn piece_impact_inlined<A: Convex + From<Piece>, B: Convex + From<Piece>>(
        &self,
        own: &Piece,
        piece: &Piece,
        one_way: Option<Side>,
        limit: f64,
    ) -> Option<Impact> {
        let (body, core, other) = (A::from(*own), A::from(self.shape.core_of(*own, 1.0)), B::from(*piece));
        let (body, core) = (Pair::new(&body, self.shape.offset, &other), Pair::new(&core, self.shape.offset, &other));
        self.impact_of(body, core, piece, one_way, limit)
    }

    #[inline(never)]
    fn outline_impact(&self, piece: &Piece, one_way: Option<Side>, limit: f64) -> Option<Impact> {
        let shape = &self.shape;
        match shape.proxy {
            Proxy::Polygon(own) => {
                let body = Some(Pair::new(own, shape.offset, piece)).filter(|body| body.is_in_line(self.direction))?;
                if piece.radius > 0.0 {
                    // The edges of a `PolygonCore` are a little off its normals, which a round piece would take for corners.
                    let core = Pair::new(own, shape.offset, piece).inset(shape.inset(Skeleton::Segment, 1.0));
                    return self.impact_of(body, core, piece, one_way, limit);
                }
                let core = PolygonCore::new(own, shape.tolerance.as_dvec2());
                self.impact_of(body, Pair::new(&core, shape.offset, piece), piece, one_way, limit)
            }
            Proxy::Contour(own, _) => {
                let mut first: Option<Impact> = None;
                own.edges_along(&shape.passing_beam(piece, self.direction, limit), limit, |edge| {
                    let pair = || Pair::new(&edge, shape.offset, piece);
                    let core = pair().inset(shape.inset(edge.skeleton, 1.0));
                    if !edge.faces_away(-self.direction)
                        && let Some(impact) = self.any_impact_of(pair(), core, piece, one_way.is_none(), limit)
                        && first.is_none_or(|first| impact.order() < first.order())
                    {
                        first = Some(impact);
                    }
                    first.map_or(limit, |first| first.travel())
                });
                first.filter(|impact| one_way.is_none_or(|side| impact.is_from_front(piece, side)))
            }
            Proxy::Piece(_) => unreachable!("a piece has no outline"),
        }
    }

    #[inline(always)]
    fn impact_of<A: Convex, B: Convex>(
        &self,
        body: Pair<A, B>,
        core: Pair<impl Convex, B>,
        piece: &Piece,
        one_way: Option<Side>,
        limit: f64,
    ) -> Option<Impact> {
        let impact = self.any_impact_of(body, core, piece, one_way.is_none(), limit)?;
        one_way.is_none_or(|side| impact.is_from_front(piece, side)).then_some(impact)
    }

    /// From whichever side.
    #[inline(always)]
    fn any_impact_of<A: Convex, B: Convex>(
        &self,
        body: Pair<A, B>,
        core: Pair<impl Convex, B>,
        piece: &Piece,
        is_solid: bool,
        limit: f64,
    ) -> Option<Impact> {
        if core.are_parting(self.direction) {
            return None;
        }
        let touch = body.entry(self.direction).filter(|touch| (touch.time <= limit) & (touch.exit > 0.0))?;
        let Entry { time: core_time, normal, by_corner, by_arc, .. } =
            core.entry(self.direction).filter(|core| core.exit > 0.0)?;
        if core_time < 0.0 {
            let (normal, by_arc) = self.pressing_from_inside(&{ *piece }, is_solid)?;
            return Some(Impact { gap: 0.0, normal, core_time: 0.0, by_corner: false, by_arc });
        }
        // A face's normal is the core's, which no seam reaches. An arc's depends on where the body is.
        let normal = match by_arc {
            true if touch.time >= 0.0 => touch.normal,
            // A circle that is smaller than the tolerance can have its centre inside the body.
            true => Some(body.apart(DVec2::ZERO)).filter(|&apart| apart != DVec2::ZERO).unwrap_or(normal),
            false => normal,
        };
        Some(Impact { gap: touch.time, normal, core_time, by_corner, by_arc })
    }

    /// The core's line enters the piece behind it. Unless the body is stuck there, it may not go deeper.
    ///
    /// Returns the normal that it presses on, and whether that is an arc's.
    #[cold]
    fn pressing_from_inside(&self, piece: &Piece, is_solid: bool) -> Option<(DVec2, bool)> {
        let (shape, is_flat_box) = (&self.shape, self.shape.as_box().is_some() && piece.radius == 0.0);
        if is_flat_box || if is_solid { shape.is_stuck_in(piece) } else { shape.penetrates(piece) } {
            return None;
        }
        let separation = shape.separation(piece, shape.tolerance.max_element().into(), -self.direction);
        let is_pressing = separation.distance < 0.0 && separation.normal.dot(self.direction.normalize()) < -1e-7;
        let by_arc = shape.radius() + piece.radius() > 0.0;
        is_pressing.then_some((separation.normal, by_arc))
    }

    /// When its core enters `piece` and when it leaves, on the whole line. With `whole`, the same for the body.
    pub(crate) fn span(&self, piece: &Piece, whole: bool, limit: f64) -> Option<(f64, f64)> {
        let (shape, tolerances) = (&self.shape, if whole { 0.0 } else { 1.0 });
        match shape.proxy {
            Proxy::Piece(own) => Pair::new(&shape.core_of(own, tolerances), shape.offset, piece).span(self.direction),
            Proxy::Polygon(own) => {
                Pair::new(own, shape.offset, piece).inset(shape.inset(Skeleton::Box, tolerances)).span(self.direction)
            }
            // Of the edges that it has not left behind, the first.
            Proxy::Contour(own, _) => {
                let mut first: Option<(f64, f64)> = None;
                own.edges_along(&shape.passing_beam(piece, self.direction, limit), limit, |edge| {
                    let pair = Pair::new(&edge, shape.offset, piece).inset(shape.inset(edge.skeleton, tolerances));
                    let span = pair.span(self.direction).filter(|span| span.1 > 0.0);
                    first = span.filter(|span| first.is_none_or(|first| *span < first)).or(first);
                    limit
                });
                first
            }
        }
    }
}

/// [`Sweep::impact`], to the bit, for a box that moves along an axis by `sign` against a piece with no radius.
///
/// The caller has seen that the piece's bounds overlap the core, which has an area, on the other axis.
#[inline(always)]
pub(crate) fn axis_impact<const AXIS: usize>(body: Aabb, core: Aabb, sign: f32, piece: &Piece) -> Option<Impact> {
    let Piece { a, b, .. } = *piece;
    if piece.faces_away_along(Side::of(AXIS, sign > 0.0)) {
        return None;
    }
    let face = f64::from((a * sign).min(b * sign)[AXIS]);
    let front = |of: Aabb| f64::from((of.min * sign).max(of.max * sign)[AXIS]);
    let (gap, core_time, normal) = (face - front(body), face - front(core), DVec2::AXES[AXIS] * f64::from(-sign));
    let mut impact = Impact { gap, normal, core_time, by_corner: false, by_arc: false };
    if !piece.is_upright() {
        let (a, outward) = (piece.anchor(), piece.outward());
        let speed = outward[AXIS] * f64::from(sign);
        let normal = if speed > 0.0 { -outward } else { outward };
        let time = |of: Aabb| Piece::rect(of).project(normal, a).0 / speed.abs();
        let (body_time, slant_time) = (time(body), time(core));
        impact.gap = greater(gap, body_time);
        if slant_time >= core_time {
            impact = Impact { normal, core_time: slant_time, by_corner: slant_time == core_time, ..impact };
        }
    }
    (impact.core_time >= 0.0).then_some(impact)
}

/// [`SweptShape::penetrates`], to the bit, for a box whose `core` is known to overlap the bounds of `piece`.
#[inline(always)]
pub(crate) fn core_overlaps(core: Aabb, piece: &Piece) -> bool {
    if piece.radius > 0.0 {
        return SweptShape { tolerance: Vec2::ZERO, ..SweptShape::rect(core) }.penetrates(piece);
    }
    let (low, high) = Piece::rect(core).project(piece.outward(), piece.anchor());
    piece.is_upright() | ((low < 0.0) & (0.0 < high))
}

/// The point of `piece` that a box touches across the unit `normal`. Along a face it is the one nearest the box's middle.
#[inline(always)]
pub(crate) fn box_contact_point(body: Aabb, piece: &Piece, normal: DVec2) -> Vec2 {
    let is_along_axis = (normal.x == 0.0) | (normal.y == 0.0);
    if (piece.radius > 0.0) | (is_along_axis & !piece.is_upright()) {
        return arc_or_vertex_point(body, piece, normal);
    }
    let (normal, body, ends) = (normal.as_vec2().xyxy(), body.sides(), piece.ends());
    let (min, max, is_ahead) = (ends.min(ends.zwxy()), ends.max(ends.zwxy()), normal.cmpgt(Vec4::ZERO));
    let on_body = Vec4::select(normal.cmplt(Vec4::ZERO), body.zwxy(), (body + body.zwxy()) * 0.5);
    let on_piece = Vec4::select(is_ahead, body, on_body).max(min).min(max);
    let face = Vec4::select(is_ahead, max, min);
    (Vec4::select(normal.yxyx().cmpeq(Vec4::ZERO), face, on_piece) + 0.0).xy()
}

#[inline(never)]
fn arc_or_vertex_point(body: Aabb, piece: &Piece, normal: DVec2) -> Vec2 {
    let is_round = piece.radius > 0.0;
    if is_round { SweptShape::rect(body).contact_point(piece, normal) } else { piece.support(normal) }.as_vec2()
}

#[cfg(test)]
#[test]
fn the_tests_for_a_box_give_the_same_bits_as_the_general_ones() {
    let (mut rng, mut met) = (fastrand::Rng::with_seed(1), 0);
    for (grain, origin) in [(1.0, 0.0), (4.0, 1e6), (0.0371, -300.0)] {
        for _ in 0..100_000 {
            let skeleton = [Skeleton::Box, Skeleton::Segment, Skeleton::Edge][rng.usize(..3)];
            let side = Side::of(rng.usize(..2), rng.bool());
            let mut point = |reach: f32| Vec2::from([0; 2].map(|_| (rng.f32() * reach / grain).floor() * grain));
            let (corner, size) = (point(40.0) + origin, point(20.0) + grain);
            let piece = Piece { a: point(60.0) + origin, b: point(60.0) + origin, radius: 0.0, skeleton };
            let body = Aabb::new(corner, corner + size);
            let (core, bounds, across) = (super::core_of(body), piece.bounds(), 1 - side.axis());
            let is_beside = bounds.min[across] < core.max[across] && core.min[across] < bounds.max[across];
            let along_axis = [axis_impact::<0>, axis_impact::<1>][side.axis()];
            let quick = is_beside.then(|| along_axis(body, core, side.sign(), &piece)).flatten();
            assert_eq!(quick, Sweep::new(SweptShape::rect(body), side.unit()).impact(&piece, None, 1e9), "{piece:?}");
            assert_eq!(core.overlaps(bounds) && core_overlaps(core, &piece), SweptShape::rect(body).penetrates(&piece));
            met += usize::from(quick.is_some());
        }
    }
    assert!(met > 20_000, "only {met} met");
}
