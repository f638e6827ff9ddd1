//! The rule of [`push`](super::push) for eight agents at once, one to a lane, against all the agents around them.

mod candidates;
mod members;
mod ranking;

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*};
use glam::Vec2;

use super::Crowd;
use super::columns::{Columns, LANES};
use crate::geometry::Aabb;
use candidates::Candidates;
use members::{Members, Sum};
use ranking::Ranking;

/// Each stage is done for this many batches before the next begins, so that no batch waits on its own last result.
const BATCHES: usize = 8;

/// How many agents [`Batches::push`] takes.
pub(super) const MOST_SLOTS: usize = BATCHES * LANES;

/// Scratch for one run of agents after another.
pub(super) struct Batches {
    candidates: [Candidates; BATCHES],
    ranking: Ranking,
}

impl Batches {
    pub(super) const EMPTY: Self = Self { candidates: [Candidates::NONE; _], ranking: Ranking::EMPTY };

    /// Writes the `pushes` for `slots`, and may write over the rest of the [`MOST_SLOTS`] that it is given.
    /// Returns a bit for each agent that it had to leave to a search.
    #[inline(always)]
    pub(super) fn push<S: Simd>(
        &mut self,
        simd: S,
        crowd: &Crowd,
        slots: Range<usize>,
        k: i32,
        pushes: &mut [Vec2],
    ) -> u64 {
        let count = slots.len().div_ceil(LANES).min(BATCHES);
        let slots_of = |batch: usize| slots.start + batch * LANES..slots.end;

        let mut areas = [Aabb::EMPTY; BATCHES];
        for (batch, area) in areas[..count].iter_mut().enumerate() {
            *area = Members::load(simd, &crowd.columns, slots_of(batch)).area(simd);
        }
        for (candidates, &area) in self.candidates.iter_mut().zip(&areas[..count]) {
            candidates.gather(simd, crowd, area);
        }
        let mut left_over = 0;
        for (batch, pushes) in pushes.as_chunks_mut().0[..count].iter_mut().enumerate() {
            let lanes = self.push_batch(simd, &crowd.columns, batch, slots_of(batch), k, pushes);
            left_over |= u64::from(lanes) << (batch * LANES);
        }
        left_over
    }

    #[inline(always)]
    fn push_batch<S: Simd>(
        &mut self,
        simd: S,
        columns: &Columns,
        batch: usize,
        slots: Range<usize>,
        k: i32,
        pushes: &mut [Vec2; LANES],
    ) -> u8 {
        let (members, candidates) = (Members::load(simd, columns, slots.clone()), &self.candidates[batch]);
        let Some(others) = candidates.slots() else {
            pushes.fill(Vec2::ZERO);
            return members.free.to_bitmask() as u8;
        };
        if !candidates.may_be_fixed & !self.ranking.was_packed & members.group.simd_eq(0).all_true() {
            let sum = add_up_all(simd, columns, &members, others);
            if !(sum.count.simd_gt(k) & members.free).any_true() {
                return sum.finish(simd, &members, pushes);
            }
        }
        push_by_rank(&mut self.ranking, columns, slots, others, k, pushes)
    }
}

/// Adds up every overlap, by halves. That is the whole rule if nobody is fixed, grouped or overlapped too often.
#[inline(always)]
fn add_up_all<S: Simd>(simd: S, columns: &Columns, members: &Members<S>, others: &[u32]) -> Sum<S> {
    let (all, mut sum, half) = (columns.view(), Sum::new(simd), members.grains * 0.5);
    for &slot in others {
        let slot = slot as usize;
        let contact = members.contact(all.x[slot], all.y[slot], all.radius[slot]);
        sum.add(simd, &contact, contact.overlaps(), half);
    }
    sum
}

#[inline(never)]
fn push_by_rank(
    ranking: &mut Ranking,
    columns: &Columns,
    slots: Range<usize>,
    others: &[u32],
    k: i32,
    pushes: &mut [Vec2; LANES],
) -> u8 {
    dispatch!(crate::simd::level(), simd => {
        let members = Members::load(simd, columns, slots);
        ranking.add_up(simd, columns, &members, others, k).finish(simd, &members, pushes)
    })
}
