//! The step: this moment's pairs against the last step's.
//!
//! For each living collider, every enter must be followed by exactly one exit. So a pair is open from the step that
//! raises its enter to the step that raises its exit, and a removed collider's slot is not reused while a pair names it.
//! Only pairs with a side that changed are tested again.

use std::hint::select_unpredictable as pick;

use super::events::Chapter;
use super::pairing::{are_plain_boxes, can_pair};
use super::paths::Paths;
use super::{Event, Events, Flags, World};
use crate::index::{pair_slots, sort_pairs};
use crate::{growth, threads};

const OUTGROWS_CACHE: usize = 16_384;
const FETCHED: usize = 256;
/// Marks a candidate that was open at the last step. No slot needs this bit.
const WAS_OPEN: u64 = 1 << 63;

#[derive(Default)]
pub(super) struct Scratch {
    /// What each thread found.
    found: Vec<Vec<u64>>,
    shares: Vec<Share>,
    paths: Paths,
}

/// One thread's part of the comparison: the pairs whose lower slot is in one range.
#[derive(Default)]
struct Share {
    candidates: Vec<u64>,
    /// For sorting, and then for the pairs that are open now.
    open: Vec<u64>,
    /// The pairs that were open and are no candidates.
    missing: Vec<u64>,
    passes: Vec<Pass>,
    events: Chapter,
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
        let count = if threads::shares_step(self.index.changes()) { threads::count().min(8) } else { 1 };
        scratch.found.resize_with(count, Vec::new);
        scratch.shares.resize_with(count, Share::default);
        self.find_candidates(&mut scratch);

        // The shares write straight into the caller's buffers.
        events.trade_chapters(scratch.shares.iter_mut().map(|share| &mut share.events));
        self.compare_all(&mut scratch);
        self.report_passes(&mut scratch.shares);
        events.trade_chapters(scratch.shares.iter_mut().map(|share| &mut share.events));

        std::mem::swap(&mut self.open, &mut scratch.shares[0].open);
        for share in &scratch.shares[1..] {
            self.open.extend_from_slice(&share.open);
        }
        self.step_scratch = scratch;
        for event in events.entered_pairs() {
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

    /// Finds the pairs with a changed side whose bounds overlap, taking a swept collider's as its whole path.
    fn find_candidates(&mut self, Scratch { found, paths, .. }: &mut Scratch) {
        self.gather_paths(paths);
        paths.trade_bounds(&mut self.index);
        let first_fresh = self.index.pack_changed();
        paths.trade_bounds(&mut self.index);
        let (count, may_pair) = (found.len(), |a, b| can_pair(self.body(a), self.body(b)));
        threads::each(found, |number, pairs| self.index.fresh_pairs(first_fresh, (number, count), &may_pair, pairs));
    }

    fn compare_all(&self, Scratch { found, shares, paths }: &mut Scratch) {
        if let ([found], [share]) = (&mut found[..], &mut shares[..]) {
            std::mem::swap(found, &mut share.candidates);
            self.compare(share, &self.open, paths);
            // One buffer serves both turns.
            return std::mem::swap(found, &mut share.candidates);
        }
        // The last step's pairs show how this step's are spread.
        let (count, known) = (shares.len(), &self.open);
        let even = |number: usize| ((self.bodies.len() * number / count) as u64) << 32;
        let start = |number: usize| match number {
            0 => 0,
            _ if number == count => WAS_OPEN,
            _ => known.get(known.len() * number / count).copied().unwrap_or(even(number)),
        };
        threads::each(shares, |number, share| {
            let range = start(number)..start(number + 1);
            growth::resize(&mut share.candidates, found.iter().map(Vec::len).sum::<usize>() + 1, 0);
            let mut len = 0;
            for &pair in found.iter().flatten() {
                share.candidates[len] = pair;
                len += usize::from((range.start <= pair) & (pair < range.end));
            }
            share.candidates.truncate(len);
            let [first, end] = [range.start, range.end].map(|bound| known.partition_point(|&pair| pair < bound));
            self.compare(share, &known[first..end], paths);
        });
    }

    /// Raises the events of the share's candidates against the pairs that were open, and lists those that are now.
    #[inline(never)]
    fn compare(&self, share: &mut Share, before: &[u64], paths: &Paths) {
        let Share { candidates, open, missing, passes, events } = share;
        sort_pairs(candidates, open, self.bodies.len());
        candidates.dedup();
        mark_open(candidates, before, missing);
        open.clear();
        events.clear();
        growth::reserve(open, candidates.len());
        // A missing pair has parted, unless neither side has changed.
        let has_parted =
            |pair| matches!(pair_slots(pair), (a, b) if self.index.has_changed(a) | self.index.has_changed(b));
        let mut resting = missing.iter().copied().filter(|&pair| !has_parted(pair)).peekable();
        let rest = |pair, open: &mut Vec<u64>, events: &mut Chapter| {
            growth::push(open, pair);
            events.stayed.push(self.event(pair));
        };
        let mut ended = 0;
        for at in 0..candidates.len() {
            self.fetch_ahead(candidates, at);
            let (pair, was_open) = (candidates[at] & !WAS_OPEN, candidates[at] & WAS_OPEN != 0);
            while let Some(earlier) = resting.next_if(|&earlier| earlier < pair) {
                rest(earlier, open, events);
            }
            let (a, b) = pair_slots(pair);
            let (body_a, body_b) = (self.body(a), self.body(b));
            let (is_open, is_reported) = if (a == b) | !can_pair(body_a, body_b) {
                (false, false)
            } else if are_plain_boxes(body_a, body_b) {
                (true, false)
            } else {
                self.judge(pair, was_open, paths, passes)
            };
            if is_open {
                open.push(pair);
                if !is_reported {
                    pick(was_open, &mut events.stayed, &mut events.entered).push(self.event(pair));
                }
            } else if was_open {
                candidates[ended] = pair;
                ended += 1;
            }
        }
        resting.for_each(|later| rest(later, open, events));
        missing.retain(|&pair| has_parted(pair));
        if ended > 0 {
            missing.extend_from_slice(&candidates[..ended]);
            missing.sort_unstable();
        }
        for (at, &pair) in missing.iter().enumerate() {
            self.fetch_ahead(missing, at);
            self.exit(pair, events);
        }
    }

    /// Now and then, reads the higher side of the next many pairs, which in a large world is rarely in the cache.
    ///
    /// A loop that does nothing else has all those reads under way at once, where the caller's would wait for each.
    #[inline(always)]
    fn fetch_ahead(&self, pairs: &[u64], at: usize) {
        if at.is_multiple_of(FETCHED) && self.bodies.len() >= OUTGROWS_CACHE {
            let bodies = pairs[at..].iter().take(FETCHED).map(|&pair| self.body(pair_slots(pair).1));
            std::hint::black_box(bodies.fold(0, |all, body| all ^ body.user_data ^ u64::from(body.flags.0)));
        }
    }

    /// Whether a pair overlaps now, and whether it is left to be reported in the order of a path.
    #[inline(never)]
    fn judge(&self, pair: u64, was_open: bool, paths: &Paths, passes: &mut Vec<Pass>) -> (bool, bool) {
        let (a, b) = pair_slots(pair);
        let (path_a, path_b) = (paths.of(self, a), paths.of(self, b));
        // Most bullets are in the open, and a glance at the map says so.
        let is_clear = |map: u32, bounds| self.layout(map).is_some_and(|layout| layout.is_plainly_empty(bounds));
        if (path_a.legs.is_empty() && is_clear(a, path_b.bounds))
            || (path_b.legs.is_empty() && is_clear(b, path_a.bounds))
        {
            return (false, false);
        }
        let is_open = self.overlap_each_other(a, b);
        let has_path = !was_open && (!path_a.legs.is_empty() || !path_b.legs.is_empty());
        if has_path
            && let Some(time) = self.first_meeting((a, path_a.legs), (b, path_b.legs)).or(is_open.then_some(1.0))
        {
            passes.push(Pass { time, pair, is_over: !is_open });
        }
        (is_open, has_path)
    }

    /// Ends the last share's events with every share's passes.
    fn report_passes(&self, shares: &mut [Share]) {
        let Some((Share { passes, events, .. }, others)) = shares.split_last_mut() else { return };
        others.iter_mut().for_each(|other| passes.append(&mut other.passes));
        passes.sort_unstable_by_key(|pass| ((pass.time + 0.0).to_bits(), pass.pair));
        for Pass { pair, is_over, .. } in passes.drain(..) {
            events.entered.push(self.event(pair));
            if is_over {
                self.exit(pair, events);
            }
        }
    }

    #[inline(always)]
    fn exit(&self, pair: u64, events: &mut Chapter) {
        let event = self.event(pair);
        for side in [event, event.reversed()] {
            if self.body(side.this.slot()).is(Flags::ALIVE) {
                events.exited.push(side);
            }
        }
    }

    #[inline(always)]
    fn event(&self, pair: u64) -> Event {
        let (a, b) = pair_slots(pair);
        let (this, other) = (self.body(a), self.body(b));
        let trigger = this.is(Flags::TRIGGER) | other.is(Flags::TRIGGER);
        Event { this: self.id(a), other: self.id(b), trigger, this_data: this.user_data, other_data: other.user_data }
    }
}

/// Marks the candidates that are in `before`, and lists what else is in it. Both are in order.
///
/// Which list is ahead cannot be predicted, so this counts where it might branch.
#[inline(never)]
fn mark_open(candidates: &mut [u64], before: &[u64], missing: &mut Vec<u64>) {
    growth::resize(missing, before.len(), 0);
    let (mut new, mut old, mut len) = (0, 0, 0);
    while new < candidates.len() && old < before.len() {
        let (candidate, earlier) = (candidates[new], before[old]);
        candidates[new] = candidate | u64::from(candidate == earlier) << 63;
        missing[len] = earlier;
        len += usize::from(earlier < candidate);
        (new, old) = (new + usize::from(candidate <= earlier), old + usize::from(earlier <= candidate));
    }
    missing.truncate(len);
    missing.extend_from_slice(&before[old..]);
}
