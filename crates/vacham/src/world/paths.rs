//! What swept colliders travel between steps, and when two paths first meet.
//!
//! A path takes the whole step at an even speed. So two swept colliders meet only if they are in one place at one time.

use std::ops::Range;

use glam::{DVec2, Vec2};

use super::pairing::raises_overlaps;
use super::{Flags, Kind, World};
use crate::geometry::{Aabb, Beam, Hull, Piece, Sweep, span};
use crate::growth;
use crate::id::ColliderId;
use crate::index::Index;

/// A straight stretch that a collider's centre travelled.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub(super) collider: ColliderId,
    /// Its place among all legs since the last step.
    pub(super) order: u32,
    pub(super) from: Vec2,
    pub(super) to: Vec2,
}

impl Leg {
    fn length(&self) -> f64 {
        self.from.as_dvec2().distance(self.to.as_dvec2())
    }
}

/// Where each swept collider's legs are, during a step.
#[derive(Default)]
pub(super) struct Paths {
    /// A slot, its legs, and all that it covered.
    paths: Vec<(u32, Range<usize>, Aabb)>,
    /// Its place in `paths`, if what is there names it.
    by_slot: Vec<u32>,
}

pub(super) struct Path<'a> {
    pub(super) legs: &'a [Leg],
    pub(super) bounds: Aabb,
}

impl Paths {
    /// Tells whether each collider's legs were together.
    fn fill(&mut self, world: &World, legs: &[Leg]) -> bool {
        self.paths.clear();
        let mut end = 0;
        legs.chunk_by(|a, b| a.collider == b.collider).all(|path| {
            let slot = path[0].collider.slot();
            let (center, bounds, is_new) = (world.center(slot), world.index.bounds(slot), self.find(slot).is_none());
            let passed =
                path.iter().fold(Aabb::new(center, center), |all, leg| all.union(Aabb::spanning(leg.from, leg.to)));
            let side = |own: Vec2, passed: Vec2| own.as_dvec2() + (passed.as_dvec2() - center.as_dvec2());
            let covered = Aabb::holding(side(bounds.min, passed.min), side(bounds.max, passed.max));
            self.by_slot[slot as usize] = self.paths.len() as u32;
            self.paths.push((slot, end..end + path.len(), covered));
            end += path.len();
            is_new
        })
    }

    #[inline]
    fn find(&self, slot: u32) -> Option<&(u32, Range<usize>, Aabb)> {
        self.paths.get(*self.by_slot.get(slot as usize)? as usize).filter(|path| path.0 == slot)
    }

    /// A collider that did not travel has no legs, and its own bounds.
    #[inline]
    pub(super) fn of<'a>(&self, world: &'a World, slot: u32) -> Path<'a> {
        match self.find(slot) {
            Some((_, legs, bounds)) => Path { legs: &world.legs[legs.clone()], bounds: *bounds },
            None => Path { legs: &[], bounds: world.index.bounds(slot) },
        }
    }

    /// Gives the index the paths' bounds in place of the colliders' own, or gives them back.
    pub(super) fn trade_bounds(&mut self, index: &mut Index) {
        self.paths.iter_mut().for_each(|(slot, _, bounds)| index.swap_bounds(*slot, bounds));
    }
}

/// A leg in time, as displacements from where the collider is now.
#[derive(Clone, Copy)]
struct Stretch {
    times: (f64, f64),
    from: DVec2,
    to: DVec2,
}

impl Stretch {
    fn at(&self, time: f64) -> DVec2 {
        let fraction = (time - self.times.0) / (self.times.1 - self.times.0);
        if time >= self.times.1 { self.to } else { self.from + (self.to - self.from) * fraction }
    }
}

impl World {
    /// Whether a move of this slot may have to be recorded.
    #[inline]
    pub(crate) fn leaves_path(&self, slot: u32) -> bool {
        self.body(slot).is(Flags::SWEPT) || self.has_children(slot)
    }

    /// Records that the slot's centre went through `points` to where it is, and its descendants alongside.
    #[inline]
    pub(crate) fn record_path(&mut self, slot: u32, points: &[Vec2]) {
        if let (&[from, to], false) = (points, self.has_children(slot)) {
            if from != to && self.is_sweeping(slot) {
                self.legs.push(Leg { collider: self.id(slot), order: self.legs.len() as u32, from, to });
            }
        } else if self.leaves_path(slot) {
            let parts = self.take_tree(slot);
            for &part in &parts {
                let (collider, apart) = (self.id(part), self.center(part) - self.center(slot));
                for (from, to) in points.windows(2).map(|ends| (ends[0] + apart, ends[1] + apart)) {
                    if from != to && self.is_sweeping(part) {
                        self.legs.push(Leg { collider, order: self.legs.len() as u32, from, to });
                    }
                }
            }
            self.slots = parts;
        }
    }

    fn is_sweeping(&self, slot: u32) -> bool {
        self.body(slot).is(Flags::SWEPT) && self.body(slot).is(Flags::ENABLED)
    }

    /// Drops the legs that no longer matter, and puts each collider's together.
    pub(super) fn gather_paths(&mut self, paths: &mut Paths) {
        let mut legs = std::mem::take(&mut self.legs);
        legs.retain(|leg| self.contains(leg.collider) && self.is_sweeping(leg.collider.slot()));
        paths.paths.clear();
        if !legs.is_empty() {
            growth::resize(&mut paths.by_slot, self.bodies.len(), 0);
            // Most bullets fly one leg, and then each path is together already.
            if !paths.fill(self, &legs) {
                legs.sort_unstable_by_key(|leg| (leg.collider, leg.order));
                paths.fill(self, &legs);
            }
        }
        self.legs = legs;
    }

    /// The fraction of the step at which two colliders with these paths first overlapped beyond the tolerance.
    pub(super) fn first_meeting(&self, a: (u32, &[Leg]), b: (u32, &[Leg])) -> Option<f64> {
        // The simpler one is swept against the other; of two alike, the one that travelled.
        let rank = |(slot, path): (u32, &[Leg])| {
            let kind = self.body(slot).kind;
            (kind == Kind::Tiles, kind == Kind::Chain, path.is_empty())
        };
        let (a, b) = if rank(b) < rank(a) { (b, a) } else { (a, b) };
        let (mut stretches_a, mut stretches_b) = (self.stretches(a), self.stretches(b));
        let (mut on_a, mut on_b, mut from) = (stretches_a.next()?, stretches_b.next()?, 0.0);
        loop {
            let to = on_a.times.1.min(on_b.times.1);
            let (start, end) = (on_a.at(from) - on_b.at(from), on_a.at(to) - on_b.at(to));
            if let Some(fraction) = self.meeting_on_leg(a.0, start, end - start, b.0) {
                return Some(from + (to - from) * fraction);
            }
            from = to;
            if on_a.times.1 <= to {
                on_a = stretches_a.next()?;
            }
            if on_b.times.1 <= to {
                on_b = stretches_b.next()?;
            }
        }
    }

    fn stretches(&self, (slot, path): (u32, &[Leg])) -> impl Iterator<Item = Stretch> {
        let (center, total) = (self.center(slot).as_dvec2(), path.iter().map(Leg::length).sum::<f64>());
        let standing = path.is_empty().then_some(Stretch { times: (0.0, 1.0), from: DVec2::ZERO, to: DVec2::ZERO });
        let travelling = path.iter().scan(0.0, move |done, leg| {
            let start = *done / total;
            *done += leg.length();
            Some(Stretch {
                times: (start, *done / total),
                from: leg.from.as_dvec2() - center,
                to: leg.to.as_dvec2() - center,
            })
        });
        travelling.chain(standing)
    }

    /// When `mover`, displaced by `start` and then along `delta`, first overlaps `other` as that stands now.
    fn meeting_on_leg(&self, mover: u32, start: DVec2, delta: DVec2, other: u32) -> Option<f64> {
        // Two that keep pace meet if they overlap, which the smallest of sweeps can tell.
        let delta = if delta == DVec2::ZERO { DVec2::new(1e-60, 0.0) } else { delta };
        let (shape, other_bounds, mut first) = (self.shape(mover), self.index.bounds(other), 1.0);
        let mut sweep_piece = |body: Piece, core: Piece| {
            let hull = Hull { body: body.translated(start), core: core.translated(start), true_core: None };
            first = self.first_overlap(&Sweep::new(hull, delta, 1.0), other, first);
        };
        if self.body(mover).kind == Kind::Chain {
            let back = Beam::new(&Piece::from(other_bounds).translated(-start), -delta, 1.0);
            shape.pieces_where(|node| back.meets(node, 1.0), |edge| sweep_piece(edge, edge));
        } else if self.body(mover).kind != Kind::Tiles {
            let Hull { body, core, .. } = Hull::of(&shape);
            sweep_piece(body, core);
        }
        (first < 1.0).then_some(first)
    }

    /// When the sweep's core first overlaps `slot`, or `limit` if that is no sooner.
    fn first_overlap(&self, sweep: &Sweep, slot: u32, limit: f64) -> f64 {
        let first_of = |sweep: &Sweep| {
            let (core, mut first) = (&sweep.hull.core, limit);
            self.shapes_along(slot, &sweep.beam, limit, |obstacle| {
                let (shape, reach) = (&obstacle.shape, first);
                if !raises_overlaps(self.body(slot), &obstacle) {
                    let mut stop = |time: f64| first = if time >= 0.0 { first.min(time) } else { first };
                    sweep.meet(shape, obstacle.source.one_way, reach, |contact| stop(contact.core_entry.0));
                } else if !shape.is_one_piece() && shape.bounds.meets(core.bounds()) && shape.overlaps_piece(core) {
                    first = 0.0;
                } else {
                    shape.pieces_where(
                        |node| sweep.beam.meets(node, reach),
                        |piece| {
                            let ahead = span(core, sweep.direction, &piece).filter(|span| span.exit > 0.0);
                            first = ahead.map_or(first, |span| first.min(span.enter.max(0.0)));
                        },
                    );
                }
                first
            })
        };
        let at_seam = sweep.on_each_side().filter(|_| !matches!(sweep.hull.core, Piece::Edge { .. }));
        at_seam.map_or(limit, |[left, right]| first_of(&left).max(first_of(&right))).min(first_of(sweep))
    }
}
