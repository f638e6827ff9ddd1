//! The agents around a batch.

use std::ops::{ControlFlow, Range};

use fearless_simd::{f32x8, prelude::*, u32x8};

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
    pub(super) largest_radius: f32,
}

/// What a gather has seen so far, lane by lane.
#[derive(Clone, Copy)]
struct Seen<S: Simd> {
    tags: u32x8<S>,
    largest_radius: f32x8<S>,
}

impl Candidates {
    pub(super) const NONE: Self = Self { slots: [0; _], len: 0, may_be_fixed: false, largest_radius: 0.0 };

    /// Nothing if they were too many.
    #[inline(always)]
    pub(super) fn slots(&self) -> Option<&[u32]> {
        self.slots[..MOST_CANDIDATES].get(..self.len)
    }

    /// Lists the agents whose circles reach `area`.
    #[inline(always)]
    pub(super) fn gather<S: Simd>(&mut self, simd: S, crowd: &Crowd, area: Aabb) {
        let mut seen = Seen { tags: u32x8::splat(simd, 0), largest_radius: f32x8::splat(simd, 0.0) };
        self.len = 0;
        let flow = crowd.grid.cover(
            area,
            #[inline(always)]
            |slots| self.sift(simd, &crowd.columns, slots, area, &mut seen),
        );
        if flow.is_continue() && crowd.quadtree.reaches(area) {
            // A copy, so that the loop above can keep its own in a register.
            let mut more = seen;
            let _ = crowd.quadtree.cover(area, &mut |slots| {
                simd.vectorize(
                    #[inline(always)]
                    || self.sift(simd, &crowd.columns, slots, area, &mut more),
                )
            });
            seen = more;
        }
        self.may_be_fixed = !(seen.tags & FIXED).simd_eq(0).all_true();
        self.largest_radius = seen.largest_radius.reduce_max();
    }

    /// Adds those in `slots` that reach `area`. Breaks off if they are too many.
    #[inline(always)]
    fn sift<S: Simd>(
        &mut self,
        simd: S,
        columns: &Columns,
        slots: Range<usize>,
        area: Aabb,
        seen: &mut Seen<S>,
    ) -> ControlFlow<()> {
        let all = columns.view();
        let (mut first, mut slot, mut len) = (slots.start, slots_from(simd, slots.start), self.len);
        while first < slots.end && len <= MOST_CANDIDATES {
            let (x, y, radius) =
                (floats(simd, all.x, first), floats(simd, all.y, first), floats(simd, all.radius, first));
            let gap = (x - area.max.x).max(-x + area.min.x).max((y - area.max.y).max(-y + area.min.y));
            let reaches = gap.simd_le(radius * padded(1.0));
            let wanted = reaches & slot.cast_signed().simd_lt(slots.end as i32);
            seen.tags |= integers(simd, all.tag, first);
            seen.largest_radius = seen.largest_radius.max(wanted.select(radius, f32x8::splat(simd, 0.0)));
            slot.compress(wanted).store_slice(&mut self.slots[len..len + LANES]);
            len += wanted.to_bitmask().count_ones() as usize;
            (first, slot) = (first + LANES, slot + LANES as u32);
        }
        self.len = len;
        if len <= MOST_CANDIDATES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
