//! What swept colliders travel between steps.

use std::ops::Range;

use glam::{Vec2, Vec2Swizzles, Vec4, Vec4Swizzles};

use super::leg::{Leg, Turn, swings};
use crate::colliders::{Colliders, Flags, Kind, Local, NONE};
use crate::digest::Digest;
use crate::error::Error;
use crate::geometry::Aabb;
use crate::growth;
use crate::id::ColliderId;

#[derive(Default)]
pub(crate) struct Paths {
    /// What swept colliders have travelled since the last step.
    legs: Vec<Leg>,
    /// Those that the legs name, and any that were taken back.
    turns: Vec<Turn>,
    /// During a step: a slot, its legs, and all that it covered.
    paths: Vec<(u32, Range<usize>, Aabb)>,
    /// Its place in `paths`, if what is there names it.
    by_slot: Vec<u32>,
    /// Scratch for lists of slots.
    slots: Vec<u32>,
}

/// How far the paths of a tree of colliders had got: the number of their legs, and a hash of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PathMark(usize, u64);

#[derive(Clone, Copy)]
pub(super) struct Path<'a> {
    pub(super) slot: u32,
    pub(super) legs: &'a [Leg],
    /// Those of all paths.
    pub(super) turns: &'a [Turn],
    pub(super) has_turns: bool,
}

impl Paths {
    /// Copies all but the scratch, into the memory that it has.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.legs.clone_from(&source.legs);
        self.turns.clone_from(&source.turns);
    }

    pub(crate) fn hash(&self, colliders: &Colliders, digest: &mut Digest) {
        self.living_legs(colliders).fold(digest, |digest, (leg, _)| leg.hash(&self.turns, digest));
    }

    /// Panics if a leg has no length, or no end.
    pub(crate) fn validate(&self) {
        let mut lengths = self.legs.iter().map(|leg| leg.length(&self.turns));
        assert!(lengths.all(|length| length > 0.0 && length.is_finite()), "a leg is not sound");
        assert!(self.turns.iter().all(Turn::is_sound), "a turn is not sound");
    }

    /// Whether it or a descendant is swept, so that its moves have to be recorded.
    #[inline]
    pub(crate) fn leaves_path(colliders: &Colliders, slot: u32) -> bool {
        colliders.body(slot).is(Flags::SWEPT.or(Flags::HAS_SWEPT_DESCENDANT))
    }

    /// Records that the slot's centre went through `points` to where it is, and its descendants alongside.
    #[inline]
    pub(crate) fn record(&mut self, colliders: &Colliders, slot: u32, points: &[Vec2]) {
        if colliders.body(slot).is(Flags::HAS_SWEPT_DESCENDANT) {
            self.record_tree(colliders, slot, points);
        } else if is_sweeping(colliders, slot) {
            for ends in points.windows(2).filter(|ends| ends[0] != ends[1]) {
                self.legs.push(Leg::new(colliders.id(slot), ends[0], ends[1]));
            }
        }
    }

    #[inline(never)]
    fn record_tree(&mut self, colliders: &Colliders, root: u32, points: &[Vec2]) {
        self.list_sweeping(colliders, root);
        for &part in &self.slots {
            let apart = colliders.center(part) - colliders.center(root);
            let legs = points.windows(2).map(|ends| Leg::new(colliders.id(part), ends[0] + apart, ends[1] + apart));
            self.legs.extend(legs.filter(|leg| leg.from != leg.to));
        }
    }

    /// Fills `slots` with those of the tree that leave paths, in order.
    fn list_sweeping(&mut self, colliders: &Colliders, root: u32) {
        self.slots.clear();
        colliders.each_in_tree(root, &mut |part| self.slots.extend(is_sweeping(colliders, part).then_some(part)));
        self.slots.sort_unstable();
    }

    #[inline]
    pub(crate) fn mark(&self, colliders: &Colliders, root: u32) -> PathMark {
        if Self::leaves_path(colliders, root) {
            self.mark_up_to(colliders, root, usize::MAX)
        } else {
            PathMark::default()
        }
    }

    fn mark_up_to(&self, colliders: &Colliders, root: u32, most: usize) -> PathMark {
        let (legs, mut digest) = (self.legs.iter().filter(|leg| is_in_tree(colliders, leg, root)), Digest::default());
        let count = legs.take(most).map(|leg| _ = leg.hash(&self.turns, &mut digest)).count();
        PathMark(count, digest.finish())
    }

    /// Forgets what the tree has travelled since the mark. If a step has come between, that is all that it still has.
    #[inline]
    pub(crate) fn rewind(&mut self, colliders: &Colliders, root: u32, mark: PathMark) {
        if Self::leaves_path(colliders, root) {
            let kept = if self.mark_up_to(colliders, root, mark.0) == mark { mark.0 } else { 0 };
            let mut older = 0..kept;
            self.legs.retain(|leg| !is_in_tree(colliders, leg, root) || older.next().is_some());
        }
    }

    /// Puts it at `position` as [`Colliders::put`] does, and records the straight way there.
    #[inline(always)]
    pub(crate) fn travel(&mut self, colliders: &mut Colliders, slot: u32, position: Vec2) -> Result<(), Error> {
        if !Self::leaves_path(colliders, slot) {
            return colliders.put(slot, position);
        }
        let body = *colliders.body(slot);
        if body.extra != NONE {
            return self.travel_with_extra(colliders, slot, position);
        }
        colliders.put(slot, position)?;
        if body.is(Flags::ENABLED) && body.position.xyxy() != position.xyxy() {
            self.legs.push(Leg::new(ColliderId::new(slot, body.generation), body.position, position));
        }
        Ok(())
    }

    #[inline(never)]
    fn travel_with_extra(&mut self, colliders: &mut Colliders, slot: u32, position: Vec2) -> Result<(), Error> {
        let from = colliders.center(slot);
        colliders.put(slot, position)?;
        self.record(colliders, slot, &[from, colliders.center(slot)]);
        Ok(())
    }

    /// Turns it by `angle`, so that it ends with exactly this `rotation`, and records the arcs of its tree.
    pub(crate) fn turn(
        &mut self,
        colliders: &mut Colliders,
        slot: u32,
        angle: f32,
        rotation: f32,
    ) -> Result<(), Error> {
        let (local, legs, turns) = (colliders.local(slot), self.legs.len(), self.turns.len());
        if Self::leaves_path(colliders, slot) && rotation != local.rotation {
            self.begin_turn(colliders, slot, angle);
        }
        colliders.set_local(slot, Local { rotation, ..local }).inspect_err(|_| {
            self.legs.truncate(legs);
            self.turns.truncate(turns);
        })?;
        self.legs[legs..].iter_mut().for_each(|leg| leg.to = colliders.center(leg.collider.slot()));
        Ok(())
    }

    /// Adds a leg, as yet with no end, for each part that leaves a path.
    fn begin_turn(&mut self, colliders: &Colliders, root: u32, angle: f32) {
        self.list_sweeping(colliders, root);
        self.slots.retain(|&part| colliders.body(part).kind != Kind::Tiles);
        let Some(turn) = Turn::of_tree(colliders, root, &self.slots, angle) else { return };
        for at in 0..self.slots.len() {
            let (part, center) = (self.slots[at], colliders.center(self.slots[at]));
            let matrix = colliders.transform(part).matrix.as_mat2();
            self.push(Leg::new(colliders.id(part), center, center), Some(Turn { matrix, ..turn }));
        }
    }

    pub(crate) fn push(&mut self, leg: Leg, turn: Option<Turn>) {
        self.legs.push(turn.map_or(leg, |_| Leg { turn: self.turns.len() as u32, ..leg }));
        self.turns.extend(turn);
    }

    /// The legs of the colliders that are still there, in order.
    pub(crate) fn living_legs(&self, colliders: &Colliders) -> impl Iterator<Item = (&Leg, Option<&Turn>)> {
        self.legs.iter().filter(|leg| colliders.contains(leg.collider)).map(|leg| (leg, leg.turn(&self.turns)))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.legs.is_empty()
    }

    pub(super) fn clear(&mut self) {
        self.legs.clear();
        self.turns.clear();
    }

    /// Drops the legs that no longer matter, puts each collider's together, and tells the index how far they reach.
    pub(super) fn gather(&mut self, colliders: &mut Colliders) {
        let mut legs = std::mem::take(&mut self.legs);
        legs.retain(|leg| colliders.contains(leg.collider) && is_sweeping(colliders, leg.collider.slot()));
        self.paths.clear();
        if !legs.is_empty() {
            growth::resize(&mut self.by_slot, colliders.slot_count(), 0);
            // Most bullets fly one leg, and then each path is together already.
            if !self.fill(colliders, &legs) {
                (0..).zip(&mut legs).for_each(|(order, leg)| leg.order = order);
                crate::sort::by_key(&mut legs, |leg| (leg.collider, leg.order));
                self.fill(colliders, &legs);
            }
        }
        self.legs = legs;
    }

    /// Tells whether each collider's legs were together.
    fn fill(&mut self, colliders: &mut Colliders, legs: &[Leg]) -> bool {
        self.paths.clear();
        let mut end = 0;
        legs.chunk_by(|a, b| a.collider == b.collider).all(|path| {
            let slot = path[0].collider.slot();
            let (center, bounds, is_new) = (colliders.center(slot), colliders.bounds(slot), self.find(slot).is_none());
            let first = Vec4::from((path[0].from, path[0].to));
            let (mut least, mut most) = (center.xyxy().min(first), center.xyxy().max(first));
            for ends in path[1..].iter().map(|leg| Vec4::from((leg.from, leg.to))) {
                (least, most) = (least.min(ends), most.max(ends));
            }
            let passed = Vec4::from((least.min(least.zwxy()).xy(), most.max(most.zwxy()).xy()));
            let sides = bounds.sides().as_dvec4() + (passed.as_dvec4() - center.xyxy().as_dvec4());
            let mut covered = Aabb::from_sides(sides.as_vec4()).padded();
            if has_turns(path, &self.turns) {
                let swept =
                    swings(colliders, slot, path, &self.turns).map(|swing| swing.bounds(&colliders.shape(slot)));
                covered = swept.fold(covered, |all, swept| all.union(swept));
            }
            colliders
                .index
                .note_path(slot, (covered.sides() - bounds.sides()).abs().max_element() * (1.0 + f32::EPSILON));
            self.by_slot[slot as usize] = self.paths.len() as u32;
            self.paths.push((slot, end..end + path.len(), covered));
            end += path.len();
            is_new
        })
    }

    /// Puts the paths' bounds in place of the colliders' own, or puts those back.
    pub(super) fn swap_bounds(&mut self, all: &mut [Aabb]) {
        self.paths.iter_mut().for_each(|(slot, _, bounds)| std::mem::swap(&mut all[*slot as usize], bounds));
    }

    #[inline]
    fn find(&self, slot: u32) -> Option<&(u32, Range<usize>, Aabb)> {
        self.paths.get(*self.by_slot.get(slot as usize)? as usize).filter(|path| path.0 == slot)
    }

    /// Whether the boxes round the paths of two colliders overlap.
    pub(super) fn come_near(&self, colliders: &Colliders, a: u32, b: u32) -> bool {
        let covered = |slot| self.find(slot).map_or(colliders.bounds(slot), |path| path.2);
        covered(a).overlaps(covered(b))
    }

    /// A collider that did not travel has no legs.
    #[inline]
    pub(super) fn of(&self, slot: u32) -> Path<'_> {
        let legs = self.find(slot).map_or(&[][..], |(_, legs, _)| &self.legs[legs.clone()]);
        Path { slot, legs, turns: &self.turns, has_turns: has_turns(legs, &self.turns) }
    }
}

#[inline]
fn has_turns(legs: &[Leg], turns: &[Turn]) -> bool {
    !turns.is_empty() && legs.iter().any(|leg| leg.turn(turns).is_some())
}

#[inline]
fn is_sweeping(colliders: &Colliders, slot: u32) -> bool {
    colliders.body(slot).is(Flags::SWEPT) && colliders.body(slot).is(Flags::ENABLED)
}

fn is_in_tree(colliders: &Colliders, leg: &Leg, root: u32) -> bool {
    colliders.contains(leg.collider) && colliders.lineage(leg.collider.slot()).any(|ancestor| ancestor == root)
}
