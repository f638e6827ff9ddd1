//! The step: this moment's pairs against the last step's.
//!
//! For each living collider, every enter must be followed by exactly one exit. So a pair is open from the step that
//! raises its enter to the step that raises its exit, and a removed collider's slot is not reused while a pair names it.
//! Only pairs with a side that changed are tested again.

use super::compare::Share;
use super::events::Tag;
use super::pairing::can_pair;
use super::paths::Paths;
use super::{Body, Events, Flags, World};
use crate::index::pair_slots;
use crate::{growth, threads};

#[derive(Default)]
pub(super) struct Scratch {
    /// What each thread found.
    found: Vec<Vec<u64>>,
    shares: Vec<Share>,
    paths: Paths,
}

impl World {
    /// Fills `events` with the overlaps that began, went on and ended since the last step. Call it once a tick.
    ///
    /// It costs what has changed plus the open pairs, not what stands still.
    pub fn step(&mut self, events: &mut Events) {
        let mut scratch = std::mem::take(&mut self.step_scratch);
        let count = if threads::shares_step(self.index.changed_count()) { threads::count().min(8) } else { 1 };
        scratch.found.resize_with(count, Vec::new);
        scratch.shares.resize_with(count, Share::default);
        self.find_candidates(&mut scratch, &mut events.tags);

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
    fn find_candidates(&mut self, Scratch { found, paths, .. }: &mut Scratch, tags: &mut Vec<Tag>) {
        self.gather_paths(paths);
        paths.trade_bounds(&mut self.index);
        let Self { index, bodies, open, .. } = self;
        let first_fresh = threads::beside(found.len() > 1, || index.pack_changed(), || tag_open(bodies, open, tags));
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
            _ if number == count => u64::MAX,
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
}

/// Updates the tags of both sides of every pair that may stay.
fn tag_open(bodies: &[Body], open: &[u64], tags: &mut Vec<Tag>) {
    // Reading every body in order costs about as much as reading one in four at random.
    if 8 * open.len() >= bodies.len() {
        tags.clear();
        growth::reserve(tags, bodies.len());
        return tags.extend(bodies.iter().map(Tag::of));
    }
    if tags.len() < bodies.len() {
        growth::resize(tags, bodies.len(), Tag::default());
    }
    for slot in open.iter().flat_map(|&pair| <[u32; 2]>::from(pair_slots(pair))) {
        tags[slot as usize] = Tag::of(&bodies[slot as usize]);
    }
}
