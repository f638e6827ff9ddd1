//! Bodies that begin a move inside solids: freeing them, or else keeping them from going deeper.

use glam::{DVec2, Vec2, Vec4};

use super::MoveOptions;
use super::bars::{Bars, SIDES};
use super::look::with_own_shape;
use super::motion::Moves;
use super::mover::{Log, Mover};
use super::nearby::Nearby;
use super::spot::Spot;
use super::subject::Subject;
use crate::error::Error;
use crate::geometry::{Aabb, Basis, Convex, OUTWARDS, Piece, ShapeView, Side, Sweep, SweptShape, tolerance};
use crate::query::{Escape, Filter, FlatPiece, Obstacle, OneWay, Source, View, is_stuck_in};

/// Each cut takes the nearest piece off one side, so a few are enough for any tiles, and a finely drawn curve takes dozens.
const MOST_CUTS: u32 = 4096;

/// Each try at freeing a body after the first only undoes the rounding of the last. One more is then made, with room to spare.
const MOST_ESCAPES: u32 = 4;

/// A stuck body does not move towards a side that has lost more than this share of its size.
const DEEP_CUT: f32 = 1.0 / 6.0;

/// A body that could not be freed.
#[derive(Clone, Copy)]
pub(super) struct Stuck {
    pub(super) source: Source,
    /// Its centre is in that solid.
    pub(super) is_embedded: bool,
    /// How much was cut off each side of its box, to leave one that is free.
    cuts: Vec4,
    whole: Spot,
}

impl Moves<'_> {
    /// Frees a collider by the shortest way within `reach`, and returns how far it went.
    pub(crate) fn push_out(&mut self, slot: u32, reach: f32) -> Result<Option<Vec2>, Error> {
        let (colliders, from) = (&*self.colliders, Spot::of(self.colliders, slot));
        let (view, options, mut log) = (View::of_mover(colliders, slot), MoveOptions::new(), Log::default());
        let nearby = Nearby::new(&view, Basis::WORLD);
        let free = with_own_shape(colliders, slot, Basis::WORLD, |shape| {
            let mut mover = Mover { shape, ..Mover::new(&nearby, from, colliders.extent(slot), &options, &mut log) };
            let offset = Escape::new(&view, mover.body(), colliders.up().as_dvec2()).shortest(reach.into())?;
            mover.shift_out(offset);
            Some(mover.spot)
        });
        free.map(|spot| self.put(slot, &spot).map(|()| spot.center - from.center)).transpose()
    }
}

impl<'a> Mover<'a, '_> {
    /// Readies a body that may overlap something, or that is no box. `own` is its true shape.
    ///
    /// A body whose bounding box alone overlaps a solid moves as itself, so it is neither stuck nor let through.
    #[inline(never)]
    pub(super) fn prepare(&mut self, subject: &Subject, own: Option<SweptShape<'a>>) -> Option<Stuck> {
        let was_resized = self.options.depenetrate && self.has_feet && subject.is_grounded && self.keep_feet(subject);
        self.choose_shape(own);
        let may_be_inside = self.options.depenetrate && (self.nearby.is_enclosed || was_resized);
        let body = self.body();
        let is_touched = self.any_solid(|flat| body.penetrates(&flat.piece));
        let is_stuck = (is_touched && self.any_solid(|flat| body.is_stuck_in(&flat.piece)))
            || (may_be_inside && self.embedding().is_some());
        if is_touched && !is_stuck && self.options.depenetrate {
            // A round body may be in a little way without being stuck, but the rounding of this move could make it so.
            let (spot, shape) = (self.spot, self.shape);
            if !self.free(subject, own) {
                (self.spot, self.shape) = (spot, shape);
            }
        }
        let is_freed = is_stuck && self.options.depenetrate && self.free(subject, own);
        if is_stuck && !is_freed {
            self.listed = Aabb::EMPTY;
        }
        if !self.options.depenetrate {
            return None;
        }
        // What it is stuck in would not stop it from being lifted deeper.
        if self.has_feet && subject.is_grounded && !self.options.drop_through && (!is_stuck || is_freed) {
            self.reseat(subject, was_resized);
        }
        self.restart_path();
        (is_stuck && !is_freed).then(|| self.trim()).flatten()
    }

    /// Makes some legs. If it is stuck, they take it no deeper into any solid that its middle is outside, and into no other.
    #[inline]
    pub(super) fn going_no_deeper<T>(&mut self, legs: impl FnOnce(&mut Self) -> T) -> T {
        let body = self.body();
        let stuck = self.any_solid(|flat| body.is_stuck_in(&flat.piece)).then(|| self.trim()).flatten();
        if let Some(stuck) = &stuck {
            // Only its own moves have to get it out, along the seams of what it is in.
            self.bars(stuck.source).whole = Some(body);
        }
        let outcome = legs(self);
        stuck.inspect(|stuck| self.restore_trimmed(stuck));
        outcome
    }

    #[inline(always)]
    fn choose_shape(&mut self, own: Option<SweptShape<'a>>) {
        let boxed = SweptShape::rect(self.spot.bounds);
        self.shape = own.filter(|_| !self.has_feet || self.any_solid(|flat| boxed.penetrates(&flat.piece)));
    }

    /// Puts the feet of a body that has changed size back where they were. Tells whether it has.
    #[inline(never)]
    fn keep_feet(&mut self, subject: &Subject) -> bool {
        let Some(last) = subject.last_bounds.filter(|_| subject.was_resized()) else { return false };
        let (basis, before, filter) =
            (self.nearby.basis, self.spot, Filter::solids().one_way(false).initial_overlaps(false));
        self.shift(1, f64::from(last.local(basis).min.y) - self.feet(), 1.0);
        // Growing to about twice its headroom would take its middle through the ceiling, or so near that a nudge would.
        let has_risen = self.spot.center.y > before.center.y;
        let margin = if has_risen { self.spot.bounds.size().y / 8.0 } else { 0.0 };
        let end = basis.world(self.spot.bounds.center() + Vec2::Y * margin);
        if self.nearby.view.filtered(&filter).raycast(last.center(), end).is_some() {
            self.spot = before;
        }
        true
    }

    /// Puts a body that was grounded, and is no longer, back on a one-way surface that rose or a slope that it is now over.
    #[inline(never)]
    fn reseat(&mut self, subject: &Subject, was_resized: bool) {
        if self.was_grounded() {
            return;
        }
        let (size, before) = (self.spot.bounds.size(), self.spot);
        let widening = subject.last_bounds.map_or(0.0, |last| size.x - last.local(self.nearby.basis).size().x);
        self.catch_ledge((size.min_element() * 0.5).max(if was_resized { widening } else { 0.0 }), 0.0);
        if was_resized && self.spot == before {
            self.snap_to_ground(f64::from(widening.abs()) + self.tolerance().y);
        }
    }

    /// Takes the body out of every solid, and tells whether it could.
    ///
    /// A way out of one may end just short of being stuck in another, and rounding may then make it so.
    #[cold]
    fn free(&mut self, subject: &Subject, own: Option<SweptShape<'a>>) -> bool {
        for tries in 0..=MOST_ESCAPES {
            if !self.escape(subject, own, tries == MOST_ESCAPES) {
                break;
            }
            let body = self.body();
            if !self.any_solid(|flat| body.is_stuck_in(&flat.piece)) {
                return true;
            }
        }
        false
    }

    /// Takes the shortest way out that keeps the body on its own side of every surface. Tells whether there is one.
    ///
    /// One that `is_pinched` has been rounded from one solid into another and back, so it needs a way with room to spare.
    fn escape(&mut self, subject: &Subject, own: Option<SweptShape<'a>>, is_pinched: bool) -> bool {
        let (basis, view, bounds) = (self.nearby.basis, self.nearby.view, self.spot.bounds.world(self.nearby.basis));
        // If the body itself was edited or nudged, where it last stood says which side of a thin wall is its own.
        let middle = bounds.center();
        let anchor = subject.last_bounds.filter(|last| last.overlaps(bounds)).map_or(middle, |last| last.center());
        let reach =
            f64::from(bounds.size().min_element() * 0.5 + (anchor - middle).abs().max_element()) + self.tolerance().x;
        let filter = Filter::solids().one_way(false).initial_overlaps(false);
        let keeps_side =
            |offset: DVec2| view.filtered(&filter).raycast(anchor, (middle.as_dvec2() + offset).as_vec2()).is_none();
        let up = basis.up().unit();
        let offset = subject.with_shape(view.colliders, Basis::WORLD, |shape| {
            let offset = basis.world_exact(self.spot.center.as_dvec2());
            let body = shape.map_or(SweptShape::rect(bounds), |shape| SweptShape {
                offset,
                tolerance: tolerance(bounds),
                ..shape
            });
            let body = if is_pinched { SweptShape { tolerance: body.tolerance * 0.25, ..body } } else { body };
            let escape = Escape { one_way: OneWay::Hold, accepts: &keeps_side, ..Escape::new(view, body, up) };
            let shortest = escape.shortest(reach).or_else(|| escape.along_an_axis(reach))?;
            // Out of ground it goes straight up, or a floor that keeps tilting would walk it downhill.
            let is_ground =
                self.has_feet && shortest.dot(up) > f64::from(self.options.least_rise).max(0.1) * shortest.length();
            let lift = is_ground.then(|| up * (shortest.length_squared() / shortest.dot(up)));
            Some(lift.filter(|&lift| escape.is_free_at(lift) && keeps_side(lift)).unwrap_or(shortest))
        });
        if let Some(offset) = offset {
            self.shape = own;
            self.shift_out(basis.local_exact(offset));
            self.choose_shape(own);
        }
        offset.is_some()
    }

    fn shift_out(&mut self, offset: DVec2) {
        (0..2)
            .filter(|&axis| offset[axis] != 0.0)
            .for_each(|axis| self.shift(axis, offset[axis], offset[axis].signum() as f32));
    }

    /// The lowest solid that the middle of its box is in or on.
    #[inline(never)]
    fn embedding(&self) -> Option<Obstacle<'a>> {
        let (basis, body) = (self.nearby.basis, self.body());
        let speck = Aabb::around(self.spot.bounds.center(), body.tolerance).world(basis);
        self.nearby.view.lowest_solid(speck, &|Obstacle { shape, .. }| {
            let is_stuck =
                || is_stuck_in(&body, shape, basis) || shape.surrounds(basis.world_exact(body.inner_point()));
            shape.overlaps(&ShapeView::rect(speck)) && is_stuck()
        })
    }

    /// Cuts its box down to one that is free, round its middle. Moving that, it goes no deeper and can walk out.
    ///
    /// No cut can free it from the collider that its middle is in. It passes through that as a raw move would.
    #[cold]
    fn trim(&mut self) -> Option<Stuck> {
        let (basis, whole) = (self.nearby.basis, self.spot);
        let embedding = self.embedding().map(|obstacle| obstacle.source);
        let (middle, mut culprit) = (whole.bounds.center().as_dvec2(), embedding);
        self.shape = None;
        for cuts in 0..=MOST_CUTS {
            debug_assert!(cuts < MOST_CUTS, "a stuck body was cut without end");
            let (body, area, mut nearest) =
                (self.body(), self.spot.bounds.world(basis), None::<(FlatPiece, Side, f64)>);
            self.nearby.view.all_near(area, &mut |Obstacle { shape, source }| {
                let is_passed =
                    source.one_way.is_some() || embedding.is_some_and(|own| own.collider == source.collider);
                is_passed
                    || shape.pieces_in(area, |piece| {
                        let flat = FlatPiece::new(piece, source, basis);
                        let key = |flat: &FlatPiece| flat.piece.nearest(middle).distance(middle) - flat.piece.radius();
                        let is_nearer = |(best, ..): (FlatPiece, _, _)| {
                            (key(&flat), !flat.outranks(&best, middle)) < (key(&best), true)
                        };
                        if body.penetrates(&flat.piece) && nearest.is_none_or(is_nearer) {
                            nearest = least_cut(&body, &flat.piece, middle)
                                .map(|(side, depth)| (flat, side, depth))
                                .or(nearest);
                        }
                        true
                    })
            });
            let Some((flat, side, depth)) = nearest else { break };
            let face = (f64::from(self.spot.bounds.face(side)) - depth * f64::from(side.sign())) as f32;
            *if side.is_positive() {
                &mut self.spot.bounds.max[side.axis()]
            } else {
                &mut self.spot.bounds.min[side.axis()]
            } = face;
            culprit = culprit.or(Some(flat.source));
        }
        let cuts = (whole.bounds.sides() - self.spot.bounds.sides()) * OUTWARDS;
        self.extent = Aabb::from_sides(self.extent.sides() - cuts * OUTWARDS);
        let source = culprit.or_else(|| {
            self.nearby.view.penetrating_obstacle(&SweptShape::rect(whole.bounds.world(basis))).map(|own| own.source)
        })?;
        // What is cut off can enter other solids, so it must not lead the body's middle up to them.
        for side in SIDES {
            let (lost, size) = ((whole.bounds.face(side) - self.spot.bounds.face(side)).abs(), whole.bounds.size());
            if lost > DEEP_CUT * size[side.axis()] {
                self.bars(source).sides[side as usize] = true;
            }
        }
        Some(Stuck { source, is_embedded: embedding.is_some(), cuts, whole })
    }

    /// Bars each side of an embedded body towards which `delta` would take it deeper, and any fall.
    #[cold]
    pub(super) fn hold_back(&mut self, stuck: &Stuck, delta: Vec2) {
        let (basis, bounds) = (self.nearby.basis, self.spot.bounds.world(self.nearby.basis));
        let is_same = |source: &Source| source.collider == stuck.source.collider;
        let (view, reach) = (self.nearby.view.keeping(&is_same), 4.0 * f64::from(bounds.size().max_element()));
        let depth = |offset: DVec2| {
            let body = SweptShape::rect(bounds).translated(basis.world_exact(offset));
            Escape::new(&view, body, basis.up().unit()).shortest(reach).map_or(reach, DVec2::length)
        };
        let (now, probe) = (depth(DVec2::ZERO), f64::from(bounds.size().min_element()) / 16.0);
        for axis in 0..2 {
            let side = Side::of(axis, delta[axis] > 0.0);
            let is_falling = axis == 1 && self.has_feet && delta.y <= 0.0;
            if is_falling || (delta[axis] != 0.0 && depth(side.unit() * probe) > now + probe * 0.5) {
                self.bars(stuck.source).sides[side as usize] = true;
            }
        }
    }

    fn bars(&mut self, source: Source) -> &mut Bars<'a> {
        self.bars.get_or_insert(Bars { bounds: self.spot.bounds, sides: [false; 4], source, whole: None })
    }

    /// Gives the body back what was cut off. On an axis that it has not moved along, its sides are exactly as they were.
    #[cold]
    pub(super) fn restore_trimmed(&mut self, stuck: &Stuck) {
        self.bars = None;
        let (has_moved, grown) =
            (self.spot.center.cmpne(stuck.whole.center), self.spot.bounds.sides() + stuck.cuts * OUTWARDS);
        let (grown, whole) = (Aabb::from_sides(grown), stuck.whole.bounds);
        self.spot.bounds = Aabb {
            min: Vec2::select(has_moved, grown.min, whole.min),
            max: Vec2::select(has_moved, grown.max, whole.max),
        };
    }
}

/// The side of `body` that loses the least of its reach from `middle` by being cut clear of `piece`, and by how much.
fn least_cut(body: &SweptShape, piece: &Piece, middle: DVec2) -> Option<(Side, f64)> {
    let cut = |side: Side| {
        let (_, depth) = Sweep::new(*body, -side.unit()).span(piece, true, f64::MAX)?;
        let share = depth / (body.farthest(side.unit()) - middle).dot(side.unit());
        (0.0 < share && share < 1.0).then_some((share, side, depth))
    };
    // No one cut clears a piece that slants near the middle. The side that reaches farthest into it is halved first.
    let halve = || {
        let (towards, reach) =
            (piece.nearest(middle) - middle, |side: Side| (body.farthest(side.unit()) - middle).dot(side.unit()));
        let into = |side: &Side| reach(*side) * towards.dot(side.unit());
        let side = SIDES.into_iter().max_by(|a, b| into(a).total_cmp(&into(b)))?;
        let least =
            4.0 * middle.abs().max_element() * f64::from(f32::EPSILON) + f64::from(body.tolerance.max_element());
        (towards.length() > piece.radius() + least && reach(side) > least).then(|| (side, reach(side) / 2.0))
    };
    let cuts = SIDES.into_iter().filter_map(cut);
    cuts.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, side, depth)| (side, depth)).or_else(halve)
}
