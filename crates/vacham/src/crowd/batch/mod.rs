//! The rule of [`push`](super::push) for eight agents at once, one to a lane, against all the agents around them.

mod candidates;
mod members;
mod ranking;
mod sum;

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*};
use glam::Vec2;

use super::Crowd;
use super::columns::{Columns, LANES};
use crate::geometry::Aabb;
use candidates::Candidates;
use members::Members;
use ranking::Ranking;
use sum::{NARROW_GRAINS, Sum, WIDE_GRAINS};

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
        for (number, pushes) in pushes.as_chunks_mut().0[..count].iter_mut().enumerate() {
            let batch = Batch { columns: &crowd.columns, slots: slots_of(number), around: &self.candidates[number], k };
            left_over |= u64::from(batch.push(simd, &mut self.ranking, pushes)) << (number * LANES);
        }
        left_over
    }
}

struct Batch<'a> {
    columns: &'a Columns,
    slots: Range<usize>,
    around: &'a Candidates,
    k: i32,
}

impl Batch<'_> {
    /// Returns a bit for each member that it had to leave to a search.
    #[inline(always)]
    fn push<S: Simd>(&self, simd: S, ranking: &mut Ranking, pushes: &mut [Vec2; LANES]) -> u8 {
        let members = Members::load(simd, self.columns, self.slots.clone());
        let Some(others) = self.around.slots() else {
            pushes.fill(Vec2::ZERO);
            return members.free.to_bitmask() as u8;
        };
        let (count, radius) = (others.len().min(self.k as usize), self.around.largest_radius);
        if !members.may_exceed(NARROW_GRAINS, count, radius).any_true() {
            return self.push_from::<S, false>(simd, &members, others, ranking, pushes);
        }
        let too_deep = members.may_exceed(WIDE_GRAINS, count, radius).to_bitmask() as u8;
        too_deep | self.push_from::<S, true>(simd, &members, others, ranking, pushes)
    }

    #[inline(always)]
    fn push_from<S: Simd, const WIDE: bool>(
        &self,
        simd: S,
        members: &Members<S>,
        others: &[u32],
        ranking: &mut Ranking,
        pushes: &mut [Vec2; LANES],
    ) -> u8 {
        // Half of every overlap is the whole rule, if nobody is fixed, grouped or overlapped too often.
        if !self.around.may_be_fixed & !ranking.was_packed & members.group.simd_eq(0).all_true() {
            let (all, mut sum, half) = (self.columns.view(), Sum::<S, WIDE>::new(simd), members.grains * 0.5);
            for &slot in others {
                let slot = slot as usize;
                let contact = members.contact(all.x[slot], all.y[slot], all.radius[slot]);
                sum.add(simd, &contact, contact.overlaps(), half);
            }
            if !(sum.count.simd_gt(self.k) & members.free).any_true() {
                return sum.finish(simd, members, pushes);
            }
        }
        self.push_by_rank::<WIDE>(others, ranking, pushes)
    }

    /// Kept out of line, to leave the registers to the usual case.
    #[inline(never)]
    fn push_by_rank<const WIDE: bool>(&self, others: &[u32], ranking: &mut Ranking, pushes: &mut [Vec2; LANES]) -> u8 {
        dispatch!(crate::simd::level(), simd => {
            let members = Members::load(simd, self.columns, self.slots.clone());
            ranking.add_up::<_, WIDE>(simd, self.columns, &members, others, self.k).finish(simd, &members, pushes)
        })
    }
}
