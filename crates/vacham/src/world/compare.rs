//! This step's candidates against the last step's open pairs.

use std::hint::select_unpredictable as pick;

use super::events::{Chapter, Tag};
use super::pairing::{are_plain_boxes, can_pair};
use super::paths::Paths;
use super::{Event, Flags, World};
use crate::growth;
use crate::index::{Change, pair_slots, sort_pairs};

const OUTGROWS_CACHE: usize = 16_384;
const BLOCK: usize = 512;
/// No slot needs these bits of a pair.
const WAS_OPEN: u64 = 1 << 63;
const MAY_BE_OPEN: u64 = 1 << 62;
const PAIR: u64 = !(WAS_OPEN | MAY_BE_OPEN);

/// One thread's part of the comparison: the pairs whose lower slot is in one range.
#[derive(Default)]
pub(super) struct Share {
    pub(super) candidates: Vec<u64>,
    /// For sorting, and then for the pairs that are open now.
    pub(super) open: Vec<u64>,
    pub(super) events: Chapter,
    passes: Vec<Pass>,
}

/// A pair that a swept collider began on its path.
#[derive(Clone, Copy)]
struct Pass {
    time: f64,
    pair: u64,
    is_over: bool,
}

/// The next pairs of both lists, in order. What befalls a pair cannot be predicted, so this counts where it might branch.
struct Block {
    pairs: [u64; BLOCK],
    len: usize,
    /// The places of the pairs whose colliders have to be looked at. The rest stay open.
    doubtful: [u16; BLOCK],
    doubts: usize,
}

impl Block {
    /// Takes pairs from the front of both lists, and tells whether there were any.
    #[inline(never)]
    fn fill(&mut self, candidates: &mut &[u64], before: &mut &[u64], changes: &[Change]) -> bool {
        let (mut new, mut old, mut len, mut doubts) = (0, 0, 0, 0);
        while len < BLOCK && (new < candidates.len() || old < before.len()) {
            let (candidate, earlier) = (*candidates.get(new).unwrap_or(&PAIR), *before.get(old).unwrap_or(&PAIR));
            let (pair, is_candidate, was_open) = (candidate.min(earlier), candidate <= earlier, earlier <= candidate);
            // Two boxes that only moved stay paired while their bounds overlap. Two that rest are no candidates.
            let (harmless, (a, b)) = (pick(is_candidate, Change::BoxMoved, Change::None), pair_slots(pair));
            let stays = was_open & (changes[a as usize] == harmless) & (changes[b as usize] == harmless);
            self.pairs[len] = pair | (WAS_OPEN * u64::from(was_open)) | (MAY_BE_OPEN * u64::from(is_candidate | stays));
            self.doubtful[doubts % BLOCK] = len as u16;
            (len, doubts) = (len + 1, doubts + usize::from(!stays));
            (new, old) = (new + usize::from(is_candidate), old + usize::from(was_open));
        }
        (*candidates, *before, self.len, self.doubts) = (&candidates[new..], &before[old..], len, doubts);
        len > 0
    }

    /// Drops the pairs that lack any of these bits, and appends the rest to `list`.
    fn keep(&mut self, bits: u64, list: &mut Vec<u64>) {
        let mut len = 0;
        for at in 0..self.len.min(BLOCK) {
            let pair = self.pairs[at];
            self.pairs[len % BLOCK] = pair;
            len += usize::from(pair & bits == bits);
        }
        self.len = len;
        growth::reserve(list, list.len() + len);
        list.extend(self.pairs[..len].iter().map(|pair| pair & PAIR));
    }
}

impl World {
    /// Raises the events of the share's candidates against the pairs that were open, and lists those that are now.
    #[inline(never)]
    pub(super) fn compare(&self, share: &mut Share, mut before: &[u64], paths: &Paths) {
        let Share { candidates, open, passes, events } = share;
        sort_pairs(candidates, open, self.bodies.len());
        candidates.dedup();
        open.clear();
        events.clear();
        let (mut candidates, mut block) =
            (&candidates[..], Block { pairs: [0; _], len: 0, doubtful: [0; _], doubts: 0 });
        while block.fill(&mut candidates, &mut before, self.index.changes()) {
            self.fetch(&block);
            for &at in &block.doubtful[..block.doubts] {
                let marked = &mut block.pairs[usize::from(at)];
                let (pair, was_open) = (*marked & PAIR, *marked & WAS_OPEN != 0);
                let (is_open, is_reported) =
                    if *marked & MAY_BE_OPEN != 0 { self.judge(pair, was_open, paths, passes) } else { (false, false) };
                *marked &= !(MAY_BE_OPEN * u64::from(!is_open));
                if was_open && !is_open {
                    self.exit(pair, events);
                } else if is_open && !was_open && !is_reported {
                    events.entered.push(self.event(pair));
                }
            }
            block.keep(MAY_BE_OPEN, open);
            block.keep(WAS_OPEN, &mut events.stayed);
        }
    }

    /// Reads both sides of the doubtful pairs, which in a large world are rarely in the cache.
    ///
    /// A loop that does nothing else has all those reads under way at once, where the caller's would wait for each.
    #[inline(always)]
    fn fetch(&self, block: &Block) {
        if self.bodies.len() >= OUTGROWS_CACHE {
            let read = |slot| self.body(slot).user_data ^ u64::from(self.body(slot).flags.0);
            let sides =
                block.doubtful[..block.doubts].iter().map(|&at| pair_slots(block.pairs[usize::from(at)] & PAIR));
            std::hint::black_box(sides.fold(0, |all, (a, b)| all ^ read(a) ^ read(b)));
        }
    }

    /// Whether a candidate overlaps now, and whether it is left to be reported in the order of a path.
    #[inline(always)]
    fn judge(&self, pair: u64, was_open: bool, paths: &Paths, passes: &mut Vec<Pass>) -> (bool, bool) {
        let (a, b) = pair_slots(pair);
        if (a == b) | !can_pair(self.body(a), self.body(b)) {
            (false, false)
        } else if are_plain_boxes(self.body(a), self.body(b)) {
            (true, false)
        } else {
            self.judge_shapes(pair, was_open, paths, passes)
        }
    }

    #[inline(never)]
    fn judge_shapes(&self, pair: u64, was_open: bool, paths: &Paths, passes: &mut Vec<Pass>) -> (bool, bool) {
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
    pub(super) fn report_passes(&self, shares: &mut [Share]) {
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
        Event::between((a, Tag::of(self.body(a))), (b, Tag::of(self.body(b))))
    }
}
