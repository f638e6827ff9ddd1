//! The step: this moment's pairs against the last step's.
//!
//! For each living collider, every enter must be followed by exactly one exit. So a pair is open from the step that
//! raises its enter to the step that raises its exit, and a removed collider's slot is not reused while a pair names it.
//! Only pairs with a side that changed are tested again.

mod compare;
mod details;
mod leg;
mod meeting;
mod paths;
mod report;
mod sensors;

use compare::{PairJob, can_pair, drop_clear_of_maps};
pub use details::{EventDetails, Impact};
#[cfg(feature = "serde")]
pub(crate) use leg::{Leg, Turn};
pub(crate) use paths::{PathMark, Paths};
pub use report::{Event, Events};
use report::{EventChunk, Tag};

use crate::colliders::{Body, BroadPhase, Colliders, Flags};
use crate::digest::Digest;
use crate::id::ColliderId;
use crate::index::{self, Part, pair_slots};
use crate::query::pair::overlap_each_other;
use crate::{growth, threads};

#[derive(Default)]
pub(crate) struct Pairs {
    /// The pairs that overlapped at the last step, in order.
    pub(crate) open: Vec<u64>,
    /// What each thread found.
    found: Vec<Vec<u64>>,
    jobs: Vec<PairJob>,
    /// Scratch for a world with sensors.
    heard: EventChunk,
}

impl Pairs {
    /// Copies all but the scratch, into the memory that it has.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.open.clone_from(&source.open);
    }

    pub(crate) fn hash(&self, digest: &mut Digest) {
        self.open.iter().fold(digest.word(self.open.len() as u64), |digest, &pair| digest.word(pair));
    }

    /// Panics unless the open pairs are in order, and name only slots that will outlast them.
    pub(crate) fn validate(&self, colliders: &Colliders) {
        assert!(self.open.is_sorted_by(|a, b| a < b), "the open pairs are out of order");
        for (a, b) in self.open.iter().map(|&pair| pair_slots(pair)) {
            let is_kept = |slot| colliders.body(slot).is(Flags::PAIRED);
            assert!(a < b && is_kept(a) && is_kept(b), "the open pair ({a}, {b}) is not sound");
        }
    }

    pub(crate) fn step(&mut self, colliders: &mut Colliders, paths: &mut Paths, events: &mut Events) {
        let count = if threads::shares_step(colliders.changes.slots().len()) { threads::count().min(8) } else { 1 };
        self.found.resize_with(count, Vec::new);
        self.jobs.resize_with(count, PairJob::default);
        self.find_candidates(colliders, paths, &mut events.tags);

        // The jobs write straight into the caller's buffers.
        events.swap_chunks(self.jobs.iter_mut().map(|job| &mut job.events));
        self.compare_all(colliders, paths);
        if let Some(details) = &mut events.details {
            details.note_impacts(meeting::impacts(colliders, paths, self.jobs.iter().flat_map(PairJob::passing_pairs)));
        }
        let passing_exits = compare::report_passes(colliders, &mut self.jobs);
        events.swap_chunks(self.jobs.iter_mut().map(|job| &mut job.events));

        std::mem::swap(&mut self.open, &mut self.jobs[0].open);
        for job in &self.jobs[1..] {
            self.open.extend_from_slice(&job.open);
        }
        for event in events.entered_pairs() {
            colliders.set_flag(event.this.slot(), Flags::PAIRED, true);
            colliders.set_flag(event.other.slot(), Flags::PAIRED, true);
        }
        events.is_by_side = false;
        if colliders.has_had_sensors {
            sensors::keep_what_is_heard(colliders, events, passing_exits, &mut self.heard);
        }
        if let Some(mut details) = events.details.take() {
            let all = events.entered().chain(events.stayed()).chain(events.exited());
            details.note_sides(colliders, all.flat_map(|event| [event.this.slot(), event.other.slot()]));
            events.details = Some(details);
        }
        colliders.end_step();
        paths.clear();
    }

    /// Finds the pairs with a changed side whose bounds overlap, taking a swept collider's as its whole path.
    fn find_candidates(&mut self, colliders: &mut Colliders, paths: &mut Paths, tags: &mut Vec<Tag>) {
        let Self { open, found, .. } = self;
        paths.gather(colliders);
        let BroadPhase { bodies, bounds, changed, index } = colliders.broad_phase();
        paths.swap_bounds(bounds);
        threads::beside(found.len() > 1, || index.pack_changed(changed, bounds), || tag_open(bodies, open, tags));
        let (count, has_paths, may_pair) = (found.len(), !paths.is_empty(), |a, b| can_pair(colliders, a, b));
        threads::each(found, |number, pairs| {
            colliders.index.fresh_pairs(Part { number, count }, colliders.all_bounds(), &may_pair, pairs);
            if has_paths {
                // Most bullets are in the open, and a glance at the map says so before their pairs are sorted.
                drop_clear_of_maps(colliders, pairs);
            }
        });
        paths.swap_bounds(colliders.broad_phase().bounds);
    }

    fn compare_all(&mut self, colliders: &Colliders, paths: &Paths) {
        let Self { open, found, jobs, .. } = self;
        if let ([found], [job]) = (&mut found[..], &mut jobs[..]) {
            std::mem::swap(found, &mut job.candidates);
            compare::compare(colliders, job, open, paths);
            // One buffer serves both turns.
            return std::mem::swap(found, &mut job.candidates);
        }
        // The last step's pairs show how this step's are spread.
        let (count, known) = (jobs.len(), &*open);
        let even = |number: usize| ((colliders.slot_count() * number / count) as u64) << 32;
        let start = |number: usize| match number {
            0 => 0,
            _ if number == count => u64::MAX,
            _ => known.get(known.len() * number / count).copied().unwrap_or(even(number)),
        };
        threads::each(jobs, |number, job| {
            let range = start(number)..start(number + 1);
            growth::resize(&mut job.candidates, found.iter().map(Vec::len).sum::<usize>() + 1, 0);
            let mut len = 0;
            for &pair in found.iter().flatten() {
                job.candidates[len] = pair;
                len += usize::from((range.start <= pair) & (pair < range.end));
            }
            job.candidates.truncate(len);
            let [first, end] = [range.start, range.end].map(|bound| known.partition_point(|&pair| pair < bound));
            compare::compare(colliders, job, &known[first..end], paths);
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

/// Lists in `found`, in id order, what `slot` would be paired with by a step.
pub(crate) fn overlapping(colliders: &Colliders, slot: u32, found: &mut Vec<ColliderId>) {
    found.clear();
    if colliders.body(slot).is(Flags::ENABLED) {
        let groups = index::groups(colliders.body(slot).mask.bits(), true, true);
        colliders.index.near(colliders.bounds(slot), groups, |other| {
            let is_heard = other != slot && !colliders.body(other).is(Flags::SENSOR);
            if is_heard && can_pair(colliders, slot, other) && overlap_each_other(colliders, slot, other) {
                found.push(colliders.id(other));
            }
        });
        found.sort_unstable();
    }
}
