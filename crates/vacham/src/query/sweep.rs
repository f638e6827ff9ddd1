//! Sweeping a body through a view: what it starts in, what it meets, and which corners are only seams.

use glam::DVec2;

use super::{Blocker, First, FlatPiece, Obstacle, View};
use crate::geometry::{Aabb, Basis, Impact, Piece, ShapeView, Sweep, SweptAabb, SweptShape};

/// Whether `body` is stuck in one of the pieces of `shape`. A move then passes through all of them.
pub(crate) fn is_stuck_in(body: &SweptShape, shape: &ShapeView, basis: Basis) -> bool {
    let area = body.bounds().world(basis);
    shape.bounds.meets(area) && !shape.pieces_in(area, |piece| !body.is_stuck_in(&piece.local(basis)))
}

/// Visits at least each impact with the edges of an obstacle within `limit`, and returns the last limit.
#[inline(never)]
fn edge_impacts(
    Obstacle { shape, source }: &Obstacle,
    (basis, sweep, beam): (Basis, &Sweep, &SweptAabb),
    (mut limit, may_be_stuck): (f64, bool),
    visit: &mut dyn FnMut(Impact, &FlatPiece) -> f64,
) -> f64 {
    let mut is_free = (source.one_way.is_some() || !may_be_stuck).then_some(true);
    shape.pieces_along(beam, limit, |piece| {
        let flat = FlatPiece::new(piece, *source, basis);
        if let Some(impact) = sweep.impact(&flat.piece, flat.source.one_way, limit)
            && *is_free.get_or_insert_with(|| !is_stuck_in(&sweep.shape, shape, basis))
        {
            limit = visit(impact, &flat);
        }
        limit
    });
    limit
}

impl<'a> View<'a> {
    /// Visits at least each impact within `limit`. The sweep and the pieces are in `basis`. `visit` returns a new limit.
    ///
    /// `admits` is given the limit so far. Unless `may_be_stuck`, it keeps out all that the body starts in.
    #[inline(always)]
    pub(super) fn impacts<const IS_CIRCLE: bool>(
        &self,
        basis: Basis,
        sweep: &Sweep,
        (mut limit, may_be_stuck): (f64, bool),
        mut admits: impl FnMut(&Obstacle, f64) -> bool,
        mut visit: impl FnMut(Impact, &FlatPiece) -> f64,
    ) {
        let (min, max) = sweep.shape.corners();
        let (min, max) = (basis.world_exact(min), basis.world_exact(max));
        let beam = SweptAabb::new((min.min(max), min.max(max)), basis.world_exact(sweep.direction), limit);
        self.along(
            (&beam, beam.rough(limit)),
            limit,
            #[inline(always)]
            |obstacle| {
                let Obstacle { shape, source } = obstacle;
                if !admits(&obstacle, limit) {
                    return limit;
                }
                limit = match shape.as_one_piece() {
                    Some(piece) => {
                        let flat = FlatPiece::new(piece, source, basis);
                        let impact = match IS_CIRCLE {
                            true => sweep.impact_of_circle(&flat.piece, flat.source.one_way, limit),
                            false => sweep.impact(&flat.piece, flat.source.one_way, limit),
                        };
                        if let Some(impact) = impact { visit(impact, &flat) } else { limit }
                    }
                    None => edge_impacts(&{ obstacle }, (basis, sweep, &beam), (limit, may_be_stuck), &mut visit),
                };
                limit
            },
        );
    }

    /// Visits at least each impact within `limit`, some more than once. `visit` returns a new limit.
    #[inline(never)]
    pub(crate) fn each_impact(
        &self,
        basis: Basis,
        sweep: &Sweep,
        limit: f64,
        visit: &mut dyn FnMut(Impact, &FlatPiece) -> f64,
    ) {
        self.impacts::<false>(basis, sweep, (limit, true), |_, _| true, visit);
    }

    /// The first impact that `counts` and that stops the sweep short of `limit`.
    pub(crate) fn first_blocker(
        &self,
        basis: Basis,
        sweep: &Sweep,
        limit: f64,
        counts: &dyn Fn(&Impact, &FlatPiece) -> bool,
    ) -> Option<Blocker> {
        let first_of = |sweep: &Sweep, limit: f64| {
            let mut first = First::new(limit);
            self.each_impact(basis, sweep, limit, &mut |impact, flat| first.offer(sweep, impact, flat, counts));
            first.finish()
        };
        let first = first_of(sweep, limit);
        // A body of no width is stopped by a seam where both sides of it are.
        let at_seam = sweep.on_each_side().and_then(|sides| {
            let limit = first.map_or(limit, |first| first.impact.travel());
            if let Some(corner) = (limit > 0.0).then(|| self.entered_at_once(basis, sweep, &sides)).flatten() {
                return Some(corner);
            }
            let (left, right) = (first_of(&sides[0], limit)?, first_of(&sides[1], limit)?);
            let arrival = || sweep.shape.center() + sweep.direction * left.impact.travel();
            Some(if Blocker::precedes((&left.impact, &left.flat), (&right.impact, &right.flat), arrival) {
                right
            } else {
                left
            })
        });
        at_seam.or(first)
    }

    /// A body of no width that starts on a polygon's corner can head inside without crossing either edge.
    #[cold]
    fn entered_at_once(&self, basis: Basis, sweep: &Sweep, sides: &[Sweep; 2]) -> Option<Blocker> {
        let (heading, center) = (sweep.direction.normalize(), sweep.shape.center());
        let hair = heading * (center.abs().max_element() * 1e-10 + 1e-37);
        let is_in = |body: &SweptShape, shape: &ShapeView| {
            is_stuck_in(body, shape, basis) || shape.surrounds(basis.world_exact(body.center()))
        };
        let Obstacle { source, .. } =
            self.lowest_solid(sweep.shape.bounds().world(basis), &|Obstacle { shape, .. }| {
                let is_entered = sides.iter().all(|side| is_in(&side.shape.translated(hair), shape));
                !shape.is_one_piece() && is_entered && !is_in(&sweep.shape, shape)
            })?;
        let impact = Impact { gap: 0.0, normal: -heading, core_time: 0.0, by_corner: false, by_arc: false };
        Some(Blocker::new(impact, FlatPiece { piece: Piece::circle(center.as_vec2(), 0.0), source }))
    }

    /// A corner that lies level with a face which the body rests on is part of that face, and takes its normal.
    #[cold]
    pub(crate) fn without_seam(&self, basis: Basis, sweep: &Sweep, mut blocker: Blocker) -> Blocker {
        let body = sweep.shape.translated(sweep.direction * blocker.impact.travel());
        let (corner, slack) = (blocker.point(&body), f64::from(body.tolerance.max_element()));
        let area = body.bounds().grown([slack as f32; 2]).world(basis);
        let mut nearest =
            (body.separation(&blocker.flat.piece, slack, DVec2::Y).distance, blocker.impact.normal.to_array());
        self.all_near(area, &mut |Obstacle { shape, source }| {
            shape.pieces_in(area, |piece| {
                let FlatPiece { piece, source } = FlatPiece::new(piece, source, basis);
                let (face, front) = (body.separation(&piece, slack, DVec2::Y), source.one_way.map(|side| side.unit()));
                let is_rested_on =
                    face.distance >= -2.0 * slack && front.is_none_or(|front| face.normal.dot(front) > 0.0);
                let hides_corner = (corner - piece.farthest(face.normal)).dot(face.normal) <= slack;
                let own = (face.distance, face.normal.to_array());
                if is_rested_on && hides_corner && face.normal.dot(sweep.direction.normalize()) < -1e-7 && own < nearest
                {
                    nearest = own;
                }
                true
            })
        });
        blocker.impact.normal = nearest.1.into();
        blocker
    }

    /// Of the solids near `area` that pass `test`, the one with the lowest id and cell.
    pub(crate) fn lowest_solid(&self, area: Aabb, test: &dyn Fn(&Obstacle) -> bool) -> Option<Obstacle<'a>> {
        let mut lowest: Option<Obstacle> = None;
        self.all_near(area, &mut |obstacle| {
            let is_lower = lowest.is_none_or(|lowest| obstacle.source.rank() < lowest.source.rank());
            if obstacle.source.one_way.is_none() && is_lower && obstacle.shape.bounds.meets(area) && test(&obstacle) {
                lowest = Some(obstacle);
            }
            true
        });
        lowest
    }

    /// The solid that the core of `body` overlaps; of several, the lowest.
    pub(crate) fn penetrating_obstacle(&self, body: &SweptShape) -> Option<Obstacle<'a>> {
        self.lowest_solid(body.bounds(), &|obstacle| obstacle.shape.is_penetrated_by(body))
    }
}
