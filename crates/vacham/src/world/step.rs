//! The step: this moment's pairs against the last step's.
//!
//! For each living collider, every enter must be followed by exactly one exit. So a pair is open from the step that
//! raises its enter to the step that raises its exit, and a removed collider's slot is not reused while a pair names it.
//! Only pairs with a side that changed are tested again.

use super::touch::{are_plain_boxes, can_pair};
use super::{Event, Events, Flags, World};
use crate::geometry::Aabb;
use crate::growth;
use crate::index::{pair_slots, sort_pairs};

#[derive(Default)]
pub(super) struct Scratch {
    candidates: Vec<u64>,
    /// For sorting, and then for the pairs that are open now.
    spare: Vec<u64>,
    /// The bounds that swept colliders do not have at the moment: their paths' or their own.
    other_bounds: Vec<(u32, Aabb)>,
    passes: Vec<Pass>,
}

/// A pair that a swept collider began on its path.
#[derive(Clone, Copy)]
struct Pass {
    time: f64,
    pair: u64,
    is_over: bool,
}

impl World {
    /// Fills `events` with the overlaps that began, went on and ended since the last step. Call it once a tick.
    ///
    /// It costs what has changed plus the open pairs, not what stands still.
    pub fn step(&mut self, events: &mut Events) {
        let mut scratch = std::mem::take(&mut self.step_scratch);
        events.clear();
        self.sort_legs();
        self.find_candidates(&mut scratch);
        self.compare(&mut scratch, events);
        self.report_passes(&mut scratch.passes, events);
        std::mem::swap(&mut self.open, &mut scratch.spare);
        self.step_scratch = scratch;

        for event in &events.entered {
            self.body_mut(event.this.slot()).set(Flags::PAIRED, true);
            self.body_mut(event.other.slot()).set(Flags::PAIRED, true);
        }
        while let Some(slot) = self.graves.pop() {
            self.release(slot);
        }
        self.index.forget_changes();
        self.legs.clear();
        self.steps = self.steps.wrapping_add(1);
    }

    /// Lists, in order, the pairs with a changed side whose bounds overlap, taking a swept collider's as its whole path.
    fn find_candidates(&mut self, Scratch { candidates, spare, other_bounds, .. }: &mut Scratch) {
        other_bounds.clear();
        other_bounds.extend(self.path_bounds());
        other_bounds.iter_mut().for_each(|(slot, bounds)| self.index.swap_bounds(*slot, bounds));
        self.index.changed_pairs(candidates);
        other_bounds.iter_mut().for_each(|(slot, bounds)| self.index.swap_bounds(*slot, bounds));
        sort_pairs(candidates, spare, self.bodies.len());
        candidates.dedup();
    }

    /// Walks the candidates and the open pairs together, and leaves the pairs that are open now in `spare`.
    fn compare(&self, Scratch { candidates, spare: open, passes, .. }: &mut Scratch, events: &mut Events) {
        open.clear();
        growth::reserve(open, candidates.len());
        let mut before = self.open.iter().copied().peekable();
        for &pair in candidates.iter() {
            while let Some(earlier) = before.next_if(|&earlier| earlier < pair) {
                self.carry_over(earlier, open, events);
            }
            let was_open = before.next_if_eq(&pair).is_some();
            let (a, b) = pair_slots(pair);
            let (body_a, body_b) = (self.body(a), self.body(b));
            let can_pair = a != b && can_pair(body_a, body_b);
            let is_plain = are_plain_boxes(body_a, body_b);
            let is_open = can_pair && (is_plain || self.overlap_each_other(a, b));
            if is_open {
                open.push(pair);
            }
            if was_open {
                if is_open { events.stayed.push(self.event(pair)) } else { self.exit(pair, events) }
            } else if can_pair && !is_plain && self.note_pass(pair, is_open, passes) {
                // Reported later, in the order of the path.
            } else if is_open {
                events.entered.push(self.event(pair));
            }
        }
        before.for_each(|later| self.carry_over(later, open, events));
    }

    /// An open pair that is no candidate has parted, unless neither side has changed.
    #[inline]
    fn carry_over(&self, pair: u64, open: &mut Vec<u64>, events: &mut Events) {
        let (a, b) = pair_slots(pair);
        if self.index.has_changed(a) || self.index.has_changed(b) {
            self.exit(pair, events);
        } else {
            growth::push(open, pair);
            events.stayed.push(self.event(pair));
        }
    }

    /// Notes when a pair that was not open met, and tells whether either side has a path at all.
    fn note_pass(&self, pair: u64, is_open: bool, passes: &mut Vec<Pass>) -> bool {
        let (a, b) = pair_slots(pair);
        let (path_a, path_b) = (self.path(a), self.path(b));
        let has_path = !path_a.is_empty() || !path_b.is_empty();
        if has_path && let Some(time) = self.first_meeting((a, path_a), (b, path_b)).or(is_open.then_some(1.0)) {
            passes.push(Pass { time, pair, is_over: !is_open });
        }
        has_path
    }

    fn report_passes(&self, passes: &mut Vec<Pass>, events: &mut Events) {
        passes.sort_unstable_by_key(|pass| ((pass.time + 0.0).to_bits(), pass.pair));
        for Pass { pair, is_over, .. } in passes.drain(..) {
            events.entered.push(self.event(pair));
            if is_over {
                self.exit(pair, events);
            }
        }
    }

    #[inline]
    fn exit(&self, pair: u64, events: &mut Events) {
        let event = self.event(pair);
        for side in [event, event.reversed()] {
            if self.body(side.this.slot()).is(Flags::ALIVE) {
                events.exited.push(side);
            }
        }
    }

    #[inline]
    fn event(&self, pair: u64) -> Event {
        let (a, b) = pair_slots(pair);
        let (this, other) = (self.body(a), self.body(b));
        let trigger = this.is(Flags::TRIGGER) | other.is(Flags::TRIGGER);
        Event { this: self.id(a), other: self.id(b), trigger, this_data: this.user_data, other_data: other.user_data }
    }
}
