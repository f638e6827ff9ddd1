//! Keeps the best k of the agents that an index offers, and tells the index how far it still has to look.

use std::ops::Range;

use fearless_simd::{dispatch, f32x8, mask32x8, prelude::*, u32x8};
use glam::Vec2;

use super::columns::{Columns, ColumnsRef, INDEX_BITS, INDEX_MASK, LANES, floats, integers};
use super::lanes::{gap, length, lengths, lesser, slots_from};
use super::near::{Near, Neighbor};
use super::shortlist::{CAPACITY, FULL, IndexKind, Shortlist};
use crate::geometry::Aabb;

/// A search for up to this many never leaves its shortlist. One for more empties that into the caller's buffer.
const FEW: usize = FULL - 2 * LANES;

pub(super) type Accept<'a> = &'a mut dyn FnMut(usize) -> bool;

/// Sorts by distance, then by index. It leaves the top bits clear.
#[inline(always)]
pub(super) fn order(distance: f32, index: u32) -> u64 {
    u64::from(distance.to_bits()) << INDEX_BITS | u64::from(index)
}

/// The most finds that a search for `k` of `agents` holds at once.
pub(super) fn room_for(k: usize, agents: usize) -> usize {
    k.saturating_mul(2).saturating_add(CAPACITY).min(agents)
}

/// The agents before slot `end` that are from `inner` to `outer` away from a point, both included.
#[derive(Clone, Copy)]
struct Ring {
    point: Vec2,
    inner: f32,
    outer: f32,
    end: usize,
}

impl Ring {
    /// Which of the agents from slot `first` on are in it, with their distances and indexes.
    #[inline(always)]
    fn look<S: Simd>(self, simd: S, all: &ColumnsRef, first: usize) -> (mask32x8<S>, f32x8<S>, u32x8<S>) {
        let Self { point, inner, outer, end } = self;
        let distance = lengths(floats(simd, all.x, first) - point.x, floats(simd, all.y, first) - point.y);
        let is_in_run = slots_from(simd, first).cast_signed().simd_lt(end as i32);
        let index = integers(simd, all.tag, first) & INDEX_MASK;
        (distance.simd_ge(inner) & distance.simd_le(outer) & is_in_run, distance, index)
    }
}

pub(super) struct Search<'a, 'f> {
    columns: &'a Columns,
    near: Near,
    k: usize,
    accept: Option<Accept<'f>>,
    /// Whether anything but distance matters.
    has_filter: bool,
    shortlist: Shortlist,
    /// Each `index` is a slot.
    found: &'a mut Vec<Neighbor>,
    /// How many finds were left, all in order, when they were last sorted.
    sorted: usize,
    /// Only an agent that comes before this in the [`order`] can be among the best.
    cutoff: u64,
}

impl<'a, 'f> Search<'a, 'f> {
    /// `k` is not 0, and `found` is empty.
    #[inline]
    pub(super) fn new(
        columns: &'a Columns,
        near: Near,
        k: usize,
        accept: Option<Accept<'f>>,
        found: &'a mut Vec<Neighbor>,
    ) -> Self {
        let cutoff = order(near.within.unwrap_or(f32::INFINITY), 0);
        let has_filter =
            accept.is_some() || near.overlapping.is_some() || near.ignored.is_some() || near.ignored_group != 0;
        Self { columns, near, k, accept, has_filter, shortlist: Shortlist::new(), found, sorted: 0, cutoff }
    }

    #[inline]
    pub(super) fn point(&self) -> Vec2 {
        self.near.point
    }

    #[inline]
    pub(super) fn wanted(&self) -> usize {
        self.k
    }

    /// No agent with its centre in `bounds` is nearer.
    #[inline]
    pub(super) fn distance_to(&self, bounds: Aabb) -> f32 {
        length(gap(bounds, self.point()))
    }

    /// No agent of at most `radius` that is farther than this can be among the best.
    #[inline]
    pub(super) fn max_distance(&self, radius: f32) -> f32 {
        self.near.overlapping.map_or(self.farthest(), |own| lesser(self.farthest(), own + radius))
    }

    #[inline]
    fn farthest(&self) -> f32 {
        f32::from_bits((self.cutoff.saturating_sub(1) >> INDEX_BITS) as u32)
    }

    /// Whether an agent like this passes the tests of contact and group.
    #[inline]
    pub(super) fn allows(&self, distance: f32, radius: f32, group: u32) -> bool {
        self.near.overlapping.is_none_or(|own| distance < own + radius)
            & (group == 0 || group != self.near.ignored_group)
    }

    #[inline]
    pub(super) fn would_take(&self, order: u64) -> bool {
        order < self.cutoff
    }

    /// Considers the agents in `slots` that are from `inner` to `outer` away, both included.
    #[inline(always)]
    pub(super) fn scan<S: Simd>(&mut self, simd: S, slots: Range<usize>, inner: f32, outer: f32) {
        let (all, point) = (self.columns.view(), self.near.point);
        let mut first = slots.start;
        while first < slots.end {
            let ring = Ring { point, inner, outer: lesser(outer, self.farthest()), end: slots.end };
            if self.has_filter {
                let (wanted, distance, index) = ring.look(simd, &all, first);
                self.add_filtered(simd, first, wanted, distance, index);
                first += LANES;
            } else {
                // A loop with no call in it keeps all that it needs in registers.
                while first < slots.end && self.shortlist.len() <= FULL {
                    let (wanted, distance, index) = ring.look(simd, &all, first);
                    self.shortlist.add(wanted, distance, index, slots_from(simd, first));
                    first += LANES;
                }
            }
            if self.shortlist.len() > FULL {
                self.make_room();
            }
        }
    }

    /// Adds those of the `wanted` agents, in the slots from `first`, that pass every test besides distance.
    #[inline(always)]
    fn add_filtered<S: Simd>(
        &mut self,
        simd: S,
        first: usize,
        mut wanted: mask32x8<S>,
        distance: f32x8<S>,
        index: u32x8<S>,
    ) {
        if let Some(ignored) = self.near.ignored {
            wanted &= !index.simd_eq(u32::try_from(ignored).unwrap_or(u32::MAX));
        }
        if let Some(own) = self.near.overlapping {
            wanted &= distance.simd_lt(floats(simd, &self.columns.radius, first) + own);
        }
        if self.near.ignored_group != 0 {
            wanted &= !integers(simd, &self.columns.group, first).simd_eq(self.near.ignored_group);
        }
        let first_new = self.shortlist.len();
        self.shortlist.add(wanted, distance, index, slots_from(simd, first));
        if let Some(accept) = &mut self.accept {
            self.shortlist.retain_from(first_new, accept);
        }
    }

    /// Considers the agents in `slots` that are at least `inner` away, and tightens if enough were new to pay for it.
    pub(super) fn scan_beyond(&mut self, slots: Range<usize>, inner: f32) {
        if slots.is_empty() {
            return;
        }
        dispatch!(crate::simd::level(), simd => self.scan(simd, slots, inner, f32::INFINITY));
        if self.len() - self.sorted > self.k / 8 {
            self.tighten();
        }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.shortlist.len() + self.found.len()
    }

    fn make_room(&mut self) {
        if self.k > FEW && self.len() / 2 < self.k {
            self.empty_shortlist();
        } else {
            self.keep_best();
        }
    }

    /// Once there are k finds, drops the others and draws the cutoff in.
    #[inline]
    pub(super) fn tighten(&mut self) {
        if self.len() >= self.k && self.len() > self.sorted {
            self.keep_best();
        }
    }

    /// Tightens without sorting, given that no find is beyond `distance`.
    #[inline(always)]
    pub(super) fn tighten_to<S: Simd>(&mut self, simd: S, mut distance: f32) {
        let (len, enough) = (self.shortlist.len(), self.k.saturating_add(self.k / 4 + 3));
        if len > enough.max(2 * LANES) && self.found.is_empty() {
            // Sorting costs the square of their number, and a smaller disc most likely still holds k.
            let nearer = distance * (enough as f32 / len as f32).sqrt();
            if self.shortlist.count_within(simd, nearer) >= self.k {
                self.shortlist.keep_within(simd, nearer);
                distance = nearer;
            }
        }
        if self.len() >= self.k {
            self.cutoff = self.cutoff.min(order(distance, INDEX_MASK) + 1);
        }
    }

    /// Leaves the best k in the buffer, in order.
    #[inline]
    pub(super) fn finish(&mut self, index_kind: IndexKind) {
        if self.found.is_empty() {
            // How many pass through the buffer varies from search to search, and must not cause an allocation.
            self.found.reserve(CAPACITY);
            self.shortlist.sort_into(self.found, index_kind);
            self.found.truncate(self.k);
        } else {
            self.keep_best_of_many();
            if index_kind == IndexKind::Index {
                self.found.iter_mut().for_each(|find| find.index = self.columns.index(find.index) as usize);
            }
        }
    }

    #[inline]
    fn empty_shortlist(&mut self) {
        self.found.extend(self.shortlist.finds());
        self.shortlist.truncate(0);
    }

    fn keep_best(&mut self) {
        let k = self.k;
        if self.found.is_empty() && self.shortlist.len().min(k) <= FEW {
            self.shortlist.sort();
            self.shortlist.truncate(k);
            if self.shortlist.len() == k {
                let (distance, index) = self.shortlist.distance_and_index(k - 1);
                self.cutoff = order(distance, index);
            }
        } else {
            self.keep_best_of_many();
        }
        self.sorted = self.len();
    }

    #[inline(never)]
    fn keep_best_of_many(&mut self) {
        self.empty_shortlist();
        let order = |find: &Neighbor| order(find.distance, self.columns.index(find.index));
        if self.found.len() >= self.k {
            self.cutoff = order(self.found.select_nth_unstable_by_key(self.k - 1, order).1);
            self.found.truncate(self.k);
        }
        crate::sort::by_key(self.found, order);
    }
}
