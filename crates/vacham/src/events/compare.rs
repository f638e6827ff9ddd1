//! This step's candidates against the last step's open pairs.

use std::hint::select_unpredictable as pick;

use super::meeting::first_meeting;
use super::paths::Paths;
use super::report::{Event, EventChunk, Tag};
use crate::colliders::{Body, Change, Changes, Colliders, Flags, Kind};
use crate::growth;
use crate::index::{pair_slots, retain_pairs, sort_pairs};
use crate::query::pair::{may_rest_in, overlap_each_other};
use crate::simd::with_best_instructions;

const OUTGROWS_CACHE: usize = 16_384;
const BLOCK: usize = 512;
/// No slot needs these bits of a pair.
const WAS_OPEN: u64 = 1 << 63;
const MAY_BE_OPEN: u64 = 1 << 62;
const PAIR: u64 = !(WAS_OPEN | MAY_BE_OPEN);

/// One thread's part of the comparison: the pairs whose lower slot is in one range.
#[derive(Default)]
pub(super) struct PairJob {
    pub(super) candidates: Vec<u64>,
    /// For sorting, and then for the pairs that are open now.
    pub(super) open: Vec<u64>,
    pub(super) events: EventChunk,
    passes: Vec<Pass>,
    /// Scratch. Clearing a new one would be a tenth of a small world's step.
    block: Option<Box<Block>>,
}

impl PairJob {
    /// The pairs that swept colliders began on their paths.
    pub(super) fn passing_pairs(&self) -> impl Iterator<Item = u64> {
        self.passes.iter().map(|pass| pass.pair)
    }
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

/// Raises the events of the job's candidates against the pairs that were open, and lists those that are now.
#[inline(never)]
pub(super) fn compare(colliders: &Colliders, job: &mut PairJob, mut before: &[u64], paths: &Paths) {
    let PairJob { candidates, open, passes, events, block } = job;
    sort_pairs(candidates, open, colliders.slot_count());
    candidates.dedup();
    open.clear();
    events.clear();
    let new_block = || Box::new(Block { pairs: [0; _], len: 0, doubtful: [0; _], doubts: 0 });
    let (mut candidates, block) = (&candidates[..], &mut **block.get_or_insert_with(new_block));
    loop {
        let resting = take_resting(&mut before, candidates, &colliders.changes);
        for list in [&mut *open, &mut events.stayed] {
            growth::reserve(list, list.len() + resting.len());
            list.extend_from_slice(resting);
        }
        if !block.fill(&mut candidates, &mut before, colliders.changes.by_slot()) {
            return;
        }
        fetch(colliders, block);
        for &at in &block.doubtful[..block.doubts] {
            let marked = &mut block.pairs[usize::from(at)];
            let (pair, was_open) = (*marked & PAIR, *marked & WAS_OPEN != 0);
            let (is_open, is_reported) = if *marked & MAY_BE_OPEN != 0 {
                judge(colliders, pair, was_open, paths, passes)
            } else {
                (false, false)
            };
            *marked &= !(MAY_BE_OPEN * u64::from(!is_open));
            if was_open && !is_open {
                exit(colliders, pair, events);
            } else if is_open && !was_open && !is_reported {
                events.entered.push(event(colliders, pair));
            }
        }
        block.keep(MAY_BE_OPEN, open);
        block.keep(WAS_OPEN, &mut events.stayed);
    }
}

/// Takes the open pairs that come before every candidate and have no changed side. They stay, and need no merging.
#[inline(always)]
fn take_resting<'a>(before: &mut &'a [u64], candidates: &[u64], changes: &Changes) -> &'a [u64] {
    if candidates.is_empty() && changes.slots().is_empty() {
        return std::mem::take(before);
    }
    let (next, rests) = (*candidates.first().unwrap_or(&PAIR), |slot| changes.by_slot()[slot as usize] == Change::None);
    let stays = |&&pair: &&u64| pair < next && rests(pair_slots(pair).0) && rests(pair_slots(pair).1);
    let resting;
    (resting, *before) = before.split_at(before.iter().take_while(stays).count());
    resting
}

/// Reads both sides of the doubtful pairs, which in a large world are rarely in the cache.
///
/// A loop that does nothing else has all those reads under way at once, where the caller's would wait for each.
#[inline(always)]
fn fetch(colliders: &Colliders, block: &Block) {
    if colliders.slot_count() >= OUTGROWS_CACHE {
        let read = |slot| colliders.body(slot).user_data ^ u64::from(colliders.body(slot).flags.0);
        let sides = block.doubtful[..block.doubts].iter().map(|&at| pair_slots(block.pairs[usize::from(at)] & PAIR));
        std::hint::black_box(sides.fold(0, |all, (a, b)| all ^ read(a) ^ read(b)));
    }
}

/// Whether a candidate overlaps now, and whether it is left to be reported in the order of a path.
#[inline(always)]
fn judge(colliders: &Colliders, pair: u64, was_open: bool, paths: &Paths, passes: &mut Vec<Pass>) -> (bool, bool) {
    let (a, b) = pair_slots(pair);
    if (a == b) | !can_pair(colliders, a, b) {
        (false, false)
    } else if are_plain_boxes(colliders.body(a), colliders.body(b)) {
        (true, false)
    } else {
        judge_shapes(colliders, pair, was_open, paths, passes)
    }
}

#[inline(never)]
fn judge_shapes(
    colliders: &Colliders,
    pair: u64,
    was_open: bool,
    paths: &Paths,
    passes: &mut Vec<Pass>,
) -> (bool, bool) {
    let (a, b) = pair_slots(pair);
    let (path_a, path_b) = (paths.of(a), paths.of(b));
    let is_open = overlap_each_other(colliders, a, b);
    let has_path = !was_open && (!path_a.legs.is_empty() || !path_b.legs.is_empty());
    // Far out, a turn is swept so roughly that it may find what only some indexes offer as a candidate.
    let is_near = || !(path_a.has_turns || path_b.has_turns) || paths.come_near(colliders, a, b);
    let meeting = || is_near().then(|| first_meeting(colliders, &path_a, &path_b))?;
    if has_path && let Some(time) = meeting().or(is_open.then_some(1.0)) {
        passes.push(Pass { time, pair, is_over: !is_open });
    }
    (is_open, has_path)
}

/// Ends the last job's events with every job's passes. Returns how many exits that adds.
pub(super) fn report_passes(colliders: &Colliders, jobs: &mut [PairJob]) -> usize {
    let Some((PairJob { passes, events, .. }, others)) = jobs.split_last_mut() else { return 0 };
    let exits = events.exited.len();
    others.iter_mut().for_each(|other| passes.append(&mut other.passes));
    crate::sort::by_key(passes, |pass| ((pass.time + 0.0).to_bits(), pass.pair));
    for Pass { pair, is_over, .. } in passes.drain(..) {
        events.entered.push(event(colliders, pair));
        if is_over {
            exit(colliders, pair, events);
        }
    }
    events.exited.len() - exits
}

#[inline(always)]
fn exit(colliders: &Colliders, pair: u64, events: &mut EventChunk) {
    let event = event(colliders, pair);
    for side in [event, event.reversed()] {
        if colliders.body(side.this.slot()).is(Flags::ALIVE) {
            events.exited.push(side);
        }
    }
}

#[inline(always)]
fn event(colliders: &Colliders, pair: u64) -> Event {
    let (a, b) = pair_slots(pair);
    Event::between((a, Tag::of(colliders.body(a))), (b, Tag::of(colliders.body(b))))
}

/// Whether they raise events if they overlap. A solid tilemap does so only with a swept collider.
#[inline]
pub(super) fn can_pair(colliders: &Colliders, a: u32, b: u32) -> bool {
    let (meet, a, b) = (colliders.meet(a, b), colliders.body(a), colliders.body(b));
    meet & (!a.is_solid_tilemap() | b.is(Flags::SWEPT)) & (!b.is_solid_tilemap() | a.is(Flags::SWEPT))
}

/// Drops the pairs in which a map that is not swept plainly raises no event with the other, which has its path's bounds.
pub(super) fn drop_clear_of_maps(colliders: &Colliders, pairs: &mut Vec<u64>) {
    let still_map = |slot: u32| {
        let layout = colliders.layout(slot).filter(|_| !colliders.body(slot).is(Flags::SWEPT))?;
        Some((slot, layout, colliders.body(slot).is_solid_tilemap()))
    };
    with_best_instructions(
        #[inline(always)]
        || {
            // A map's pairs come in long runs.
            let mut last = None;
            retain_pairs(
                pairs,
                0,
                #[inline(always)]
                |a, b| {
                    if !matches!(last, Some((map, _, _)) if (map == a) | (map == b)) {
                        last = still_map(a).or_else(|| still_map(b));
                    }
                    let Some((map, layout, is_solid)) = last else { return true };
                    let other = a ^ b ^ map;
                    let is_seen = !is_solid || colliders.body(other).is(Flags::SWEPT);
                    is_seen && !layout.is_plainly_empty(colliders.bounds(other))
                },
            );
        },
    );
}

/// Whether overlapping bounds are all that there is to know.
#[inline]
fn are_plain_boxes(a: &Body, b: &Body) -> bool {
    let is_plain = |body: &Body, other| (body.kind == Kind::Rect) & !body.is(Flags::SWEPT) & !may_rest_in(body, other);
    is_plain(a, b) & is_plain(b, a)
}
