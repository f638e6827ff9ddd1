//! Takes the agents through separation in the index's order, eight neighbours at a time.

use std::cell::Cell;
use std::ops::Range;

use fearless_simd::{dispatch, prelude::*};
use glam::Vec2;

use super::Crowd;
use super::agent::INDEX_MASK;
use super::batch::{Batches, MOST_SLOTS};
use super::columns;
use super::near::Neighbor;
use super::push::push_on;
use super::search::room_for;

/// Pushes go out this many at a time. Their places are far apart, and a tight loop overlaps the cache misses.
const PARCEL: usize = 256;

/// Takes some agents' indexes, and their pushes.
pub(super) type Deliver<'a> = &'a mut dyn FnMut(&[u32], &[Vec2]);

thread_local! {
    /// Scratch for searches, kept so that a shared crowd separates without allocating.
    static FOUND: Cell<Vec<Neighbor>> = const { Cell::new(Vec::new()) };
}

pub(super) fn separate(crowd: &Crowd, k: usize, pushes: &mut Vec<Vec2>) {
    columns::resize(pushes, crowd.len());
    if k == 0 {
        return pushes.fill(Vec2::ZERO);
    }
    #[cfg(feature = "parallel")]
    if super::threads::shares(crowd.len()) {
        return crowd.mailboxes.gather(pushes, |part, parts, deliver| separate_part(crowd, k, part, parts, deliver));
    }
    separate_part(crowd, k, 0, 1, &mut |indexes, batch| {
        indexes.iter().zip(batch).for_each(|(&index, &push)| pushes[index as usize] = push);
    });
}

/// Delivers the pushes of one `part` of the grid's rows and of the quadtree's leaves.
fn separate_part(crowd: &Crowd, k: usize, part: usize, parts: usize, deliver: Deliver) {
    let share = |count: usize| -> Range<usize> {
        let [start, end] = [part, part + 1].map(|part| (count as u64 * part as u64 / parts as u64) as usize);
        start..end
    };
    let rows = share(crowd.grid.row_count()).map(|row| crowd.grid.row_slots(row));
    let leaves = share(crowd.quadtree.node_count()).map(|node| crowd.quadtree.leaf_slots(node));

    let mut worker = Worker { crowd, k, batches: Batches::EMPTY, found: FOUND.take(), parcel: Parcel::EMPTY, deliver };
    columns::reserve(&mut worker.found, room_for(k, crowd.len()));
    for run in rows.chain(leaves).filter(|run| !run.is_empty()) {
        dispatch!(crate::simd::level(), simd => worker.separate(simd, run));
    }
    worker.parcel.send(worker.deliver);
    FOUND.set(worker.found);
}

struct Worker<'a> {
    crowd: &'a Crowd,
    k: usize,
    batches: Batches,
    found: Vec<Neighbor>,
    parcel: Parcel,
    deliver: Deliver<'a>,
}

impl Worker<'_> {
    #[inline(always)]
    fn separate<S: Simd>(&mut self, simd: S, mut run: Range<usize>) {
        let Self { crowd, k, batches, found, parcel, deliver } = self;
        let lane_k = i32::try_from(*k).unwrap_or(i32::MAX);
        while !run.is_empty() {
            let slots = run.start..run.end.min(run.start + MOST_SLOTS);
            run.start = slots.end;
            let pushes = &mut parcel.pushes[parcel.len..][..MOST_SLOTS];
            let mut left_over = batches.push(simd, crowd, slots.clone(), lane_k, pushes);
            while left_over != 0 {
                let place = left_over.trailing_zeros() as usize;
                left_over &= left_over - 1;
                pushes[place] = push_on(crowd, slots.start + place, *k, found);
            }
            let tags = &crowd.columns.tag[slots];
            parcel.indexes[parcel.len..].iter_mut().zip(tags).for_each(|(index, tag)| *index = tag & INDEX_MASK);
            parcel.len += tags.len();
            if parcel.len >= PARCEL {
                parcel.send(deliver);
            }
        }
    }
}

struct Parcel {
    indexes: [u32; PARCEL + MOST_SLOTS],
    pushes: [Vec2; PARCEL + MOST_SLOTS],
    len: usize,
}

impl Parcel {
    const EMPTY: Self = Self { indexes: [0; _], pushes: [Vec2::ZERO; _], len: 0 };

    fn send(&mut self, deliver: Deliver) {
        deliver(&self.indexes[..std::mem::take(&mut self.len)], &self.pushes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Agent;

    #[test]
    fn a_batch_pushes_to_the_bit_as_a_search_for_each_member_does() {
        let (mut crowd, mut pushes, mut found) = (Crowd::new(), Vec::new(), Vec::new());
        for seed in 0..120 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let (side, k) = (40.0 + 400.0 * rng.f32(), rng.usize(1..14));
            let (boss_radius, is_plain) = (10_f32.powi(rng.i32(1..9)), rng.bool());
            let agent = |index: usize| {
                let radius = if index < 3 { boss_radius } else { 2.0 + 4.0 * rng.f32() };
                let agent = Agent::new([rng.f32() * side, rng.f32() * side], radius);
                if is_plain { agent } else { agent.fixed(rng.u8(..8) == 0).group(rng.u32(..3)) }
            };
            crowd.rebuild((0..400).map(agent)).unwrap();
            crowd.separate(k, &mut pushes);
            for slot in 0..crowd.len() {
                let both = [pushes[crowd.columns.index(slot) as usize], push_on(&crowd, slot, k, &mut found)];
                let [batched, searched] = both.map(|push| push.to_array().map(f32::to_bits));
                assert_eq!(batched, searched, "seed {seed}, slot {slot}");
            }
        }
    }
}
