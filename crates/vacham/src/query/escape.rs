//! Depenetration: the shortest displacement that frees a body from all the solids that a view sees.
//!
//! The displacements at which the body overlaps one piece are bounded by a few lines, and the way out ends on one of
//! them. So each line is walked from its nearest point, skipping what the body would overlap there, until the body is
//! free. The search starts close by and doubles its reach, which keeps its cost in proportion to what lies within the answer.

use glam::{DVec2, Vec2};

use super::{Obstacle, View};
use crate::geometry::{Aabb, Form, Piece, Skeleton, Sweep, SweptShape};

#[derive(Clone, Copy)]
pub(crate) struct Escape<'a> {
    pub(crate) view: &'a View<'a>,
    pub(crate) body: SweptShape<'a>,
    /// Of two equal ways, it takes the one that is more along this.
    pub(crate) up: DVec2,
    pub(crate) one_way: OneWay,
    /// Whether a displacement that frees the body will do.
    pub(crate) accepts: &'a dyn Fn(DVec2) -> bool,
}

/// What one-way surfaces are to an escape.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum OneWay {
    Ignored,
    /// Those that the body is in front of may not be entered.
    Hold,
    Solid,
}

impl<'a> Escape<'a> {
    pub(crate) fn new(view: &'a View<'a>, body: SweptShape<'a>, up: DVec2) -> Self {
        Self { view, body, up, one_way: OneWay::Ignored, accepts: &|_| true }
    }

    /// Zero if the body is free, and nothing if there is no room within `reach`.
    pub(crate) fn shortest(&self, reach: f64) -> Option<DVec2> {
        if self.is_free_at(DVec2::ZERO) {
            return Some(DVec2::ZERO);
        }
        let (min, max) = self.body.corners();
        let mut ring = ((max - min).max_element() / 8.0).max(reach / 4096.0).min(reach);
        loop {
            let best = self.shortest_within(ring);
            if best.is_some() || ring >= reach {
                return best;
            }
            ring = (2.0 * ring).min(reach);
        }
    }

    /// The shortest way along an axis. It may be accepted where each of the [`shortest`](Self::shortest) ways clips a corner.
    pub(crate) fn along_an_axis(&self, reach: f64) -> Option<DVec2> {
        let ways = [self.up, self.up.perp(), -self.up.perp(), -self.up].into_iter();
        let free = ways.filter_map(|way| self.first_free(-way.perp(), 0.0, (0.0, reach), 1.0, reach * reach));
        free.filter(|&free| (self.accepts)(free)).min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    }

    pub(crate) fn is_free_at(&self, offset: DVec2) -> bool {
        self.obstruction(&self.body.translated(offset), DVec2::ZERO).is_none()
    }

    fn shortest_within(&self, ring: f64) -> Option<DVec2> {
        let key = |offset: DVec2| [offset.length_squared(), -offset.dot(self.up), offset.x, offset.y];
        let (area, mut best, mut bound) = (self.body.bounds().grown([ring as f32; 2]).padded(), None, ring * ring);
        self.view.all_near(area, &mut |obstacle| {
            let mut offer = |piece: Piece| {
                self.body.each_escape_line(&piece, bound.sqrt(), &mut |normal, distance, range| {
                    let is_inside = piece.skeleton == Skeleton::Edge && normal.dot(piece.outward()) < 0.0;
                    for heading in [1.0, -1.0].into_iter().filter(|_| distance > 0.0 && !is_inside) {
                        if let Some(free) = self.first_free(normal, distance, range, heading, bound)
                            && best.is_none_or(|best| key(free) < key(best))
                            && (self.accepts)(free)
                        {
                            (best, bound) = (Some(free), free.length_squared());
                        }
                    }
                });
            };
            self.view.is_buried(&obstacle.source)
                || obstacle.shape.pieces_in(area, |piece| {
                    if piece.bounds().meets(area) && self.is_solid(&obstacle, &piece) {
                        offer(piece);
                    }
                    true
                })
        });
        best
    }

    /// The first free displacement on a line, going one way from its nearest point, whose square is within `bound`.
    fn first_free(&self, normal: DVec2, distance: f64, range: (f64, f64), heading: f64, bound: f64) -> Option<DVec2> {
        let (tangent, (from, to)) = (normal.perp() * heading, if heading > 0.0 { range } else { (-range.1, -range.0) });
        // A body with no tolerance has to clear a slanted line by more than the rounding of `f64`.
        let mut hair = (self.body.center().abs().max_element() + distance) * 1e-14;
        let is_exact =
            self.body.tolerance.min_element() > 0.0 || (normal.abs().max_element() == 1.0 && self.body.radius() == 0.0);
        let (foot, mut along) = (normal * if is_exact { distance } else { distance + hair }, from.max(0.0));
        loop {
            let offset = foot + tangent * along + 0.0;
            if along > to || offset.length_squared() > bound {
                return None;
            }
            let sweep = Sweep::new(self.body.translated(offset), tangent);
            let Some((obstacle, piece)) = self.obstruction(&sweep.shape, tangent) else { return Some(offset) };
            let left = to.min(bound.sqrt()) - along;
            let piece = piece.or_else(|| next_edge(&sweep, &obstacle, left))?;
            let (_, exit) = sweep.span(&piece, true, left)?;
            // Where rounding leaves it on the way out of a piece, the least step grows until it is clear.
            let least = hair.max(along * 1e-14);
            (along, hair) = (along + exit.max(least), if exit > least { hair } else { 2.0 * least });
        }
    }

    /// The lowest obstacle that `body` is in, and a piece that it overlaps unless it is wholly inside.
    ///
    /// Of a finely drawn outline it prefers one near the body's front, which a walk along `heading` leaves late.
    fn obstruction(&self, body: &SweptShape, heading: DVec2) -> Option<(Obstacle<'a>, Option<Piece>)> {
        let (area, mut lowest) = (body.bounds(), None::<(Obstacle, Option<Piece>)>);
        let shift = area.size() * heading.as_vec2() * 0.875;
        let front = Aabb { min: area.min + shift.max(Vec2::ZERO), max: area.max + shift.min(Vec2::ZERO) };
        self.view.all_near(area, &mut |obstacle| {
            if lowest.is_none_or(|(lowest, _)| obstacle.source.rank() < lowest.source.rank()) {
                let first_in = |area: Aabb| {
                    let mut overlapped = None;
                    obstacle.shape.pieces_in(area, |piece| {
                        overlapped = (body.penetrates(&piece) && self.is_solid(&obstacle, &piece)).then_some(piece);
                        overlapped.is_none()
                    });
                    overlapped
                };
                let is_outline = heading != DVec2::ZERO && matches!(obstacle.shape.form, Form::Shape(..));
                let overlapped = is_outline.then(|| first_in(front)).flatten().or_else(|| first_in(area));
                let has_inside = obstacle.source.one_way.is_none() || self.one_way == OneWay::Solid;
                if overlapped.is_some() || (has_inside && body.lies_within(&obstacle.shape)) {
                    lowest = Some((obstacle, overlapped));
                }
            }
            true
        });
        lowest
    }

    fn is_solid(&self, obstacle: &Obstacle, piece: &Piece) -> bool {
        obstacle.source.one_way.is_none_or(|side| match self.one_way {
            OneWay::Ignored => false,
            OneWay::Hold => Sweep::new(self.body, -side.unit()).impact(piece, Some(side), f64::MAX).is_some(),
            OneWay::Solid => true,
        })
    }
}

/// The edge that a body inside a polygon comes to first.
fn next_edge(sweep: &Sweep, polygon: &Obstacle, mut limit: f64) -> Option<Piece> {
    let (mut first, reach) = (None::<Piece>, limit);
    polygon.shape.pieces_along(&sweep.beam(reach), reach, |edge| {
        let key = |time: f64, edge: Piece| (time, edge.ends().to_array());
        if let Some((time, _)) = sweep.span(&edge, false, reach).filter(|span| span.1 > 0.0 && span.0 <= limit)
            && first.is_none_or(|first| key(time.max(0.0), edge) < key(limit, first))
        {
            (first, limit) = (Some(edge), time.max(0.0));
        }
        limit
    });
    first
}
