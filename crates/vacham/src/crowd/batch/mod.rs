//! The rule of [`push`](super::push) for eight agents at once, one to a lane, against all the agents around them.

mod members;

use std::ops::{ControlFlow, Range};

use fearless_simd::{dispatch, i32x8, prelude::*, u32x8};
use glam::Vec2;

use super::Crowd;
use super::agent::FIXED;
use super::columns::{Columns, LANES, floats, integers};
use super::lanes::{padded, slots_from};
use crate::geometry::Aabb;
use members::{Members, Sum};

/// With more agents than this around a batch, a search for each member is quicker.
const MOST_CANDIDATES: usize = 192;

/// Stands for the distance to a candidate that does not push.
const NOBODY: u32 = u32::MAX;

type Lanes = [u32; LANES];

/// Scratch for one batch after another.
pub(super) struct Batch {
    /// The slots of the agents that may overlap a member.
    candidates: [u32; MOST_CANDIDATES + LANES],
    len: usize,
    /// For each candidate, the bits of its distance from each member, or [`NOBODY`].
    distances: [Lanes; MOST_CANDIDATES],
    ties: [Lanes; MOST_CANDIDATES],
    /// Whether a member of the last batch had more than k overlaps. The next batch, beside it, is likely the same.
    was_packed: bool,
}

impl Batch {
    pub(super) fn new() -> Self {
        let lanes = [[0; LANES]; MOST_CANDIDATES];
        Self { candidates: [0; _], len: 0, distances: lanes, ties: lanes, was_packed: false }
    }

    /// Writes eight `pushes`, for up to eight `slots`. Returns a bit for each agent that it had to leave to a search.
    #[inline(always)]
    pub(super) fn push<S: Simd>(
        &mut self,
        simd: S,
        crowd: &Crowd,
        slots: Range<usize>,
        k: i32,
        pushes: &mut [Vec2],
    ) -> u8 {
        let members = Members::load(simd, &crowd.columns, slots.clone());
        let mut tags = u32x8::splat(simd, 0);
        if !members.free.any_true() || self.gather(simd, crowd, members.area(simd), &mut tags).is_break() {
            pushes.fill(Vec2::ZERO);
            return members.free.to_bitmask() as u8;
        }
        let has_no_exceptions = ((tags & FIXED) | members.group).simd_eq(0).all_true();
        if has_no_exceptions && !self.was_packed {
            let sum = self.add_up_all(simd, &crowd.columns, &members);
            if !(sum.count.simd_gt(k) & members.free).any_true() {
                return sum.finish(simd, &members, pushes);
            }
        }
        self.push_by_the_full_rule(&crowd.columns, slots, k, pushes)
    }

    /// Lists the agents whose circles reach `area` and ors their `tags`. Breaks off if they are too many.
    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S, crowd: &Crowd, area: Aabb, tags: &mut u32x8<S>) -> ControlFlow<()> {
        self.len = 0;
        crowd.grid.cover(
            area,
            #[inline(always)]
            |slots| self.sift(simd, &crowd.columns, slots, area, tags),
        )?;
        if crowd.quadtree.reaches(area) {
            // A copy, so that the loop above can keep its own in a register.
            let mut more_tags = *tags;
            crowd.quadtree.cover(area, &mut |slots| {
                simd.vectorize(
                    #[inline(always)]
                    || self.sift(simd, &crowd.columns, slots, area, &mut more_tags),
                )
            })?;
            *tags = more_tags;
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn sift<S: Simd>(
        &mut self,
        simd: S,
        columns: &Columns,
        slots: Range<usize>,
        area: Aabb,
        tags: &mut u32x8<S>,
    ) -> ControlFlow<()> {
        let all = columns.view();
        let (mut first, mut slot, mut len) = (slots.start, slots_from(simd, slots.start), self.len);
        while first < slots.end {
            let (x, y) = (floats(simd, all.x, first), floats(simd, all.y, first));
            let gap = (x - area.max.x).max(-x + area.min.x).max((y - area.max.y).max(-y + area.min.y));
            let reaches = gap.simd_le(floats(simd, all.radius, first) * padded(1.0));
            let wanted = reaches & slot.cast_signed().simd_lt(slots.end as i32);
            *tags |= integers(simd, all.tag, first);
            slot.compress(wanted).store_slice(&mut self.candidates[len..len + LANES]);
            len += wanted.to_bitmask().count_ones() as usize;
            if len > MOST_CANDIDATES {
                return ControlFlow::Break(());
            }
            (first, slot) = (first + LANES, slot + LANES as u32);
        }
        self.len = len;
        ControlFlow::Continue(())
    }

    /// Adds up every overlap, by halves. That is the whole rule if nobody is fixed, grouped or overlapped too often.
    #[inline(always)]
    fn add_up_all<S: Simd>(&self, simd: S, columns: &Columns, members: &Members<S>) -> Sum<S> {
        let (all, mut sum, half) = (columns.view(), Sum::new(simd), members.grains * 0.5);
        for &slot in &self.candidates[..self.len] {
            let slot = slot as usize;
            let contact = members.contact(all.x[slot], all.y[slot], all.radius[slot]);
            sum.add(simd, &contact, contact.overlaps(), half);
        }
        sum
    }

    #[inline(never)]
    fn push_by_the_full_rule(&mut self, columns: &Columns, slots: Range<usize>, k: i32, pushes: &mut [Vec2]) -> u8 {
        dispatch!(crate::simd::level(), simd => {
            let members = Members::load(simd, columns, slots);
            self.was_packed = self.measure(simd, columns, &members).simd_gt(k).any_true();
            if self.was_packed {
                self.keep_nearest(simd, columns, k);
            }
            self.add_up_kept(simd, columns, &members).finish(simd, &members, pushes)
        })
    }

    /// Fills in the distances, and returns how many agents could push each member.
    #[inline(always)]
    fn measure<S: Simd>(&mut self, simd: S, columns: &Columns, members: &Members<S>) -> i32x8<S> {
        let (all, mut count, ungrouped) = (columns.view(), i32x8::splat(simd, 0), members.group.simd_eq(0));
        for (&slot, noted) in self.candidates[..self.len].iter().zip(&mut self.distances) {
            let slot = slot as usize;
            let contact = members.contact(all.x[slot], all.y[slot], all.radius[slot]);
            let pushes = contact.overlaps() & members.free & (ungrouped | !members.group.simd_eq(all.group[slot]));
            count -= pushes.to_vector();
            (contact.distance.to_bits() | (!pushes).to_vector().cast_unsigned()).store_array(noted);
        }
        count
    }

    /// Adds up the overlaps that have not been struck out.
    #[inline(always)]
    fn add_up_kept<S: Simd>(&self, simd: S, columns: &Columns, members: &Members<S>) -> Sum<S> {
        let (all, mut sum, shares) = (columns.view(), Sum::new(simd), [members.grains * 0.5, members.grains]);
        for (&slot, noted) in self.candidates[..self.len].iter().zip(&self.distances) {
            let slot = slot as usize;
            let contact = members.contact(all.x[slot], all.y[slot], all.radius[slot]);
            let pushes = !u32x8::load_array_ref(simd, noted).simd_eq(NOBODY);
            sum.add(simd, &contact, pushes, shares[usize::from(all.tag[slot] & FIXED != 0)]);
        }
        sum
    }

    /// Strikes out all but each member's `k` nearest, ties to the lower index. There are more than `k` candidates.
    #[inline(always)]
    fn keep_nearest<S: Simd>(&mut self, simd: S, columns: &Columns, k: i32) {
        let (distances, ties) = (&mut self.distances[..self.len], &mut self.ties[..self.len]);
        let (farthest, taken) = nth_least(simd, distances, i32x8::splat(simd, k));
        let nobody = u32x8::splat(simd, NOBODY);
        let is_tied = taken.simd_gt(k) & !farthest.simd_eq(nobody);
        if is_tied.any_true() {
            let mut room = -taken + k;
            for ((distance, tie), &slot) in distances.iter().zip(&mut *ties).zip(&self.candidates) {
                let tied = u32x8::load_array_ref(simd, distance).simd_eq(farthest) & is_tied;
                room -= tied.to_vector();
                tied.select(u32x8::splat(simd, columns.index(slot as usize)), nobody).store_array(tie);
            }
            let (last_index, _) = nth_least(simd, ties, room);
            for (distance, tie) in distances.iter_mut().zip(&*ties) {
                let tie = u32x8::load_array_ref(simd, tie);
                let loses = tie.simd_gt(last_index) & !tie.simd_eq(nobody);
                loses.select(nobody, u32x8::load_array_ref(simd, distance)).store_array(distance);
            }
        }
        for stored in distances {
            let distance = u32x8::load_array_ref(simd, stored);
            distance.simd_gt(farthest).select(nobody, distance).store_array(stored);
        }
    }
}

/// In each lane, the `n`th least of `values`, and how many of them are no greater. No `n` exceeds their number.
#[inline(always)]
fn nth_least<S: Simd>(simd: S, values: &[Lanes], n: i32x8<S>) -> (u32x8<S>, i32x8<S>) {
    let mut floor = u32x8::splat(simd, 0);
    loop {
        // Whatever is below the floor wraps round to the top.
        let mut least = u32x8::splat(simd, u32::MAX);
        for value in values {
            least = least.min(u32x8::load_array_ref(simd, value) - floor);
        }
        least += floor;
        let mut taken = i32x8::splat(simd, 0);
        for value in values {
            taken -= u32x8::load_array_ref(simd, value).simd_le(least).to_vector();
        }
        let wants_more = taken.simd_lt(n);
        if !wants_more.any_true() {
            return (least, taken);
        }
        floor = wants_more.select(least + 1, floor);
    }
}
