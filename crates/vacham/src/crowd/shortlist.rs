//! Up to a few dozen search results on the stack, added and sorted without branching on their values.

use std::ops::Range;

use fearless_simd::{dispatch, f32x8, i32x16, mask32x8, prelude::*, u32x8, u32x16};

use super::columns::{LANES, integers};
use super::lanes::first_lanes;
use super::near::Neighbor;

pub(super) const CAPACITY: usize = 64;

/// The list is full when it has no room for another set of lanes.
pub(super) const FULL: usize = CAPACITY - LANES;

/// What the `index` of a [`Neighbor`] holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum IndexKind {
    Index,
    Slot,
}

pub(super) struct Shortlist {
    /// As bits, which order as the distances do.
    distances: [u32; CAPACITY],
    indexes: [u32; CAPACITY],
    slots: [u32; CAPACITY],
    len: usize,
}

impl Shortlist {
    #[inline]
    pub(super) fn new() -> Self {
        Self { distances: [0; _], indexes: [0; _], slots: [0; _], len: 0 }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// The finds, each with its slot as its `index`.
    #[inline]
    pub(super) fn finds(&self) -> impl Iterator<Item = Neighbor> {
        let find = |(&slot, &bits): (&u32, &u32)| Neighbor { index: slot as usize, distance: f32::from_bits(bits) };
        self.slots[..self.len].iter().zip(&self.distances).map(find)
    }

    #[inline]
    pub(super) fn distance_and_index(&self, place: usize) -> (f32, u32) {
        (f32::from_bits(self.distances[place]), self.indexes[place])
    }

    /// Adds the `wanted` lanes. The list holds at most [`FULL`].
    #[inline(always)]
    pub(super) fn add<S: Simd>(&mut self, wanted: mask32x8<S>, distance: f32x8<S>, index: u32x8<S>, slot: u32x8<S>) {
        let free = self.len..self.len + LANES;
        distance.to_bits().compress(wanted).store_slice(&mut self.distances[free.clone()]);
        index.compress(wanted).store_slice(&mut self.indexes[free.clone()]);
        slot.compress(wanted).store_slice(&mut self.slots[free.clone()]);
        self.len = free.start + wanted.to_bitmask().count_ones() as usize;
    }

    /// How many finds are no farther than `distance`.
    #[inline(always)]
    pub(super) fn count_within<S: Simd>(&self, simd: S, distance: f32) -> usize {
        let mut count = 0;
        for first in (0..self.len).step_by(LANES) {
            count += self.within(simd, first..self.len, distance).to_bitmask().count_ones() as usize;
        }
        count
    }

    /// Drops the finds that are farther than `distance`.
    #[inline(always)]
    pub(super) fn keep_within<S: Simd>(&mut self, simd: S, distance: f32) {
        let len = std::mem::take(&mut self.len);
        for first in (0..len).step_by(LANES) {
            let (wanted, own) = (self.within(simd, first..len, distance), integers(simd, &self.distances, first));
            self.add(wanted, own.bitcast(), integers(simd, &self.indexes, first), integers(simd, &self.slots, first));
        }
    }

    /// Which of the first lanes of `places` are no farther than `distance`.
    #[inline(always)]
    fn within<S: Simd>(&self, simd: S, places: Range<usize>, distance: f32) -> mask32x8<S> {
        let own: f32x8<S> = integers(simd, &self.distances, places.start).bitcast();
        own.simd_le(distance) & first_lanes(simd, places.len())
    }

    /// Drops the finds from `first` on that `accept` refuses.
    pub(super) fn retain_from(&mut self, first: usize, accept: &mut dyn FnMut(usize) -> bool) {
        for place in first..std::mem::replace(&mut self.len, first) {
            if accept(self.indexes[place] as usize) {
                for column in [&mut self.distances, &mut self.indexes, &mut self.slots] {
                    column[self.len] = column[place];
                }
                self.len += 1;
            }
        }
    }

    /// Puts the finds in order.
    pub(super) fn sort(&mut self) {
        let Self { distances, indexes, slots, len } = *self;
        let places = self.places();
        for (from, &to) in places[..len].iter().enumerate() {
            let to = usize::from(to) % CAPACITY;
            (self.distances[to], self.indexes[to], self.slots[to]) = (distances[from], indexes[from], slots[from]);
        }
    }

    /// Fills the empty `found` with the finds, in order.
    #[inline]
    pub(super) fn sort_into(&self, found: &mut Vec<Neighbor>, index_kind: IndexKind) {
        let names = if index_kind == IndexKind::Slot { &self.slots } else { &self.indexes };
        found.resize(self.len, Neighbor { index: 0, distance: 0.0 });
        let found = found.as_mut_slice();
        for ((&place, &name), &bits) in self.places()[..self.len].iter().zip(names).zip(&self.distances) {
            found[usize::from(place)] = Neighbor { index: name as usize, distance: f32::from_bits(bits) };
        }
    }

    /// Each find's place by distance, then index, which is the number of finds that come before it.
    #[inline(never)]
    fn places(&self) -> [u8; CAPACITY] {
        dispatch!(crate::simd::level(), simd => self.count_places(simd))
    }

    #[inline(always)]
    fn count_places<S: Simd>(&self, simd: S) -> [u8; CAPACITY] {
        let mut places = [0; CAPACITY];
        let (distances, indexes) = (self.distances.as_chunks::<16>().0, self.indexes.as_chunks::<16>().0);
        for block in 0..self.len.min(CAPACITY).div_ceil(16) {
            let distance = u32x16::load_array_ref(simd, &distances[block]).cast_signed();
            let index = u32x16::load_array_ref(simd, &indexes[block]).cast_signed();
            let mut before = i32x16::splat(simd, 0);
            for (&other_distance, &other_index) in self.distances[..self.len].iter().zip(&self.indexes) {
                // A true lane is -1. So a higher index adds one to the distance, which breaks a tie.
                let tie_broken = distance - index.simd_gt(other_index as i32).to_vector();
                before -= tie_broken.simd_gt(other_distance as i32).to_vector();
            }
            places.as_chunks_mut().0[block] = before.to_array().map(|place| place as u8);
        }
        places
    }
}
