//! The agents around a batch.

use std::ops::{ControlFlow, Range};

use fearless_simd::{prelude::*, u32x8};

use crate::crowd::Crowd;
use crate::crowd::agent::FIXED;
use crate::crowd::columns::{Columns, LANES, floats, integers};
use crate::crowd::lanes::{padded, slots_from};
use crate::geometry::Aabb;

/// With more agents than this around a batch, a search for each member is quicker.
pub(super) const MOST_CANDIDATES: usize = 192;

/// The agents that may overlap a member of a batch.
pub(super) struct Candidates {
    slots: [u32; MOST_CANDIDATES + LANES],
    /// Above [`MOST_CANDIDATES`] if the list was broken off.
    len: usize,
    pub(super) may_be_fixed: bool,
}

impl Candidates {
    pub(super) const NONE: Self = Self { slots: [0; _], len: 0, may_be_fixed: false };

    /// Nothing if they were too many.
    #[inline(always)]
    pub(super) fn slots(&self) -> Option<&[u32]> {
        self.slots[..MOST_CANDIDATES].get(..self.len)
    }

    /// Lists the agents whose circles reach `area`.
    #[inline(always)]
    pub(super) fn gather<S: Simd>(&mut self, simd: S, crowd: &Crowd, area: Aabb) {
        let mut tags = u32x8::splat(simd, 0);
        self.len = 0;
        let flow = crowd.grid.cover(
            area,
            #[inline(always)]
            |slots| self.sift(simd, &crowd.columns, slots, area, &mut tags),
        );
        if flow.is_continue() && crowd.quadtree.reaches(area) {
            // A copy, so that the loop above can keep its own in a register.
            let mut more_tags = tags;
            let _ = crowd.quadtree.cover(area, &mut |slots| {
                simd.vectorize(
                    #[inline(always)]
                    || self.sift(simd, &crowd.columns, slots, area, &mut more_tags),
                )
            });
            tags = more_tags;
        }
        self.may_be_fixed = !(tags & FIXED).simd_eq(0).all_true();
    }

    /// Adds those in `slots` that reach `area`, and ors their `tags`. Breaks off if they are too many.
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
        while first < slots.end && len <= MOST_CANDIDATES {
            let (x, y) = (floats(simd, all.x, first), floats(simd, all.y, first));
            let gap = (x - area.max.x).max(-x + area.min.x).max((y - area.max.y).max(-y + area.min.y));
            let reaches = gap.simd_le(floats(simd, all.radius, first) * padded(1.0));
            let wanted = reaches & slot.cast_signed().simd_lt(slots.end as i32);
            *tags |= integers(simd, all.tag, first);
            slot.compress(wanted).store_slice(&mut self.slots[len..len + LANES]);
            len += wanted.to_bitmask().count_ones() as usize;
            (first, slot) = (first + LANES, slot + LANES as u32);
        }
        self.len = len;
        if len <= MOST_CANDIDATES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
