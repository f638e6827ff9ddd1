//! The broad phase: which boxes may meet an area, a beam or each other.
//!
//! Each [`Class`] of colliders is filed in a bucket of its own, so a search never sees layers that it does not want, and
//! buckets that cannot meet are never paired. The index holds no state of its own: it is told of every change of bounds.
//!
//! Nothing here decides a result: callers test each candidate exactly, and break ties by id.

mod bucket;
mod class;
mod columns;
mod grid;
mod pack;
mod pairs;
mod plan;
mod raster;
mod scan;
mod search;
mod sort;

use bucket::{Bucket, NOWHERE, Proxy};
pub(crate) use class::{Class, Groups, Rule, groups};
use columns::each_lane;
use pack::Packer;
pub(crate) use pairs::Part;
pub(crate) use search::{Batch, Shortlist, SlotsAlong};
pub(crate) use sort::{pair_key, pair_slots, retain_pairs, sort_pairs};

use crate::geometry::Aabb;
use crate::growth;
use crate::sparse::SlotCopier;

/// Further classes share buckets, which costs speed and changes no result.
const MAX_BUCKETS: usize = 64;
/// Moves are counted in lots of this many.
const MOVES_IN_A_LOT: usize = 1024;
/// Packing a box costs less than this many moves lose by searching a bucket that has drifted.
const MOVES_FOR_A_PACKING: usize = 3;

/// Finds the slots that are listed. Each method that changes it takes every slot's present bounds.
#[derive(Debug, Default)]
pub(crate) struct Index {
    /// By slot.
    proxies: Vec<Proxy>,
    buckets: Vec<Bucket>,
    cell_size: Option<f32>,
    /// How many more refilings until the fixed buckets are packed into one tier each, or 0 for never.
    ///
    /// Insertions leave many tiers. A step would merge them, but a game that only moves and asks need never step.
    until_settled: usize,
    /// How many moves have searched it since the last whole lot or step.
    moves: usize,
    /// During a step: the changed boxes of many buckets that meet each other, packed together once more.
    joint: Bucket,
    /// Scratch for packing.
    slots: Vec<u32>,
    keys: Vec<u32>,
}

impl Index {
    pub(crate) fn new(cell_size: Option<f32>) -> Self {
        Self { cell_size, ..Self::default() }
    }

    /// Copies all but the scratch, into the memory that it has.
    pub(crate) fn copy_from(&mut self, source: &Self, copier: &SlotCopier) {
        copier.copy(&mut self.proxies, &source.proxies);
        // Spare buckets are emptied, not dropped, since the next copy may need their memory.
        self.buckets.resize_with(self.buckets.len().max(source.buckets.len()), Bucket::default);
        let (used, spare) = self.buckets.split_at_mut(source.buckets.len());
        used.iter_mut().zip(&source.buckets).for_each(|(bucket, source)| bucket.copy_from(source));
        spare.iter_mut().for_each(|bucket| bucket.copy_from(&Bucket::default()));
        (self.cell_size, self.until_settled) = (source.cell_size, source.until_settled);
    }

    /// Adds a slot, which is not listed.
    pub(crate) fn push_slot(&mut self) {
        growth::push(&mut self.proxies, Proxy::UNLISTED);
    }

    /// Makes searches find the slot as one of this class.
    pub(crate) fn list(&mut self, slot: u32, mut class: Class, bounds: &[Aabb]) {
        let old = usize::from(self.proxies[slot as usize].bucket);
        class.is_fixed &= self.buckets.get(old).is_none_or(|bucket| bucket.class.is_fixed);
        let number = self.bucket_for(class);
        if number != old {
            self.unlist(slot, bounds);
            self.packer(number, bounds).file_loose(slot);
            self.buckets[number].list_few();
            if class.is_fixed {
                self.until_settled = self.buckets[number].live / 2;
            }
        }
    }

    pub(crate) fn unlist(&mut self, slot: u32, bounds: &[Aabb]) {
        let proxy = std::mem::replace(&mut self.proxies[slot as usize], Proxy::UNLISTED);
        let Some(bucket) = self.buckets.get_mut(usize::from(proxy.bucket)) else { return };
        bucket.erase(proxy);
        if bucket.is_mostly_erased() {
            self.packer(proxy.bucket.into(), bounds).repack_from(0);
            self.buckets[usize::from(proxy.bucket)].give_back_memory();
        }
        self.buckets[usize::from(proxy.bucket)].list_few();
    }

    /// Takes note that no side of the slot's bounds has moved farther than `shift`.
    #[inline(always)]
    pub(crate) fn moved(&mut self, slot: u32, shift: f32, bounds: &[Aabb]) {
        let proxy = &mut self.proxies[slot as usize];
        let Some(bucket) = self.buckets.get(usize::from(proxy.bucket)) else { return };
        // The factor makes up for what the sum loses to rounding.
        proxy.drift = (proxy.drift + shift) * (1.0 + 2.0 * f32::EPSILON);
        if proxy.drift > bucket.grids[usize::from(proxy.grid)].drift {
            self.outran_grid(slot, bounds);
        }
    }

    /// The slot has drifted farther than any other of its grid.
    #[inline(never)]
    fn outran_grid(&mut self, slot: u32, bounds: &[Aabb]) {
        let proxy = &mut self.proxies[slot as usize];
        let bucket = &mut self.buckets[usize::from(proxy.bucket)];
        let (class, grid) = (bucket.class, &mut bucket.grids[usize::from(proxy.grid)]);
        if class.is_fixed {
            self.unlist(slot, bounds);
            self.list(slot, Class { is_fixed: false, ..class }, bounds);
        } else if proxy.drift <= grid.leeway {
            return grid.drift = proxy.drift;
        } else if grid.is_flat() {
            bucket.columns.set(proxy.at as usize, slot, bounds[slot as usize]);
            (grid.bounds, proxy.drift) = (grid.bounds.union(bounds[slot as usize]), 0.0);
        } else {
            let number = proxy.bucket.into();
            bucket.erase(*proxy);
            self.packer(number, bounds).file_loose(slot);
        }
        if self.until_settled > 0 {
            self.count_down_to_settling(bounds);
        }
    }

    fn count_down_to_settling(&mut self, bounds: &[Aabb]) {
        self.until_settled -= 1;
        for number in 0..if self.until_settled == 0 { self.buckets.len() } else { 0 } {
            let bucket = &self.buckets[number];
            if bucket.class.is_fixed && bucket.tier_count() > 1 {
                self.packer(number, bounds).repack_from(0);
            }
            self.buckets[number].draw_raster();
        }
    }

    /// Tells whether this move completes a lot.
    #[inline(always)]
    pub(crate) fn count_move(&mut self) -> bool {
        self.moves += 1;
        self.moves == MOVES_IN_A_LOT
    }

    /// Takes a lot of moves to have searched the solids on these layers, and packs those that have been searched enough.
    ///
    /// With no step to do that, bodies that stop each other would drift until each search found a crowd.
    #[inline(never)]
    pub(crate) fn pack_drifted(&mut self, layers: u32, bounds: &[Aabb]) {
        let searched = groups(layers, true, false);
        self.moves = 0;
        for number in 0..self.buckets.len() {
            let bucket = &mut self.buckets[number];
            if bucket.class.groups & searched != 0 && bucket.grids.iter().any(|grid| grid.drift > 0.0) {
                bucket.searches += MOVES_IN_A_LOT;
                if bucket.searches >= MOVES_FOR_A_PACKING * bucket.live {
                    bucket.searches = 0;
                    self.packer(number, bounds).repack_from(0);
                }
            }
        }
    }

    /// The number of the class's bucket, which it is given if it has none.
    fn bucket_for(&mut self, class: Class) -> usize {
        if let Some(own) = self.buckets.iter().position(|bucket| bucket.class == class) {
            return own;
        }
        let is_full = self.buckets.len() == MAX_BUCKETS;
        let is_spare = |bucket: &Bucket| bucket.class == Class::default() || (is_full && bucket.live == 0);
        let spare = self.buckets.iter().position(is_spare).or_else(|| {
            (!is_full).then(|| self.buckets.push(Bucket::default()))?;
            Some(self.buckets.len() - 1)
        });
        if let Some(spare) = spare {
            self.buckets[spare].class = class;
            self.buckets[spare].raster.clear();
            return spare;
        }
        let cost = |&number: &usize| self.buckets[number].class.cost_of_sharing(class);
        let shared = (0..MAX_BUCKETS).min_by_key(cost).unwrap_or(0);
        let bucket = &mut self.buckets[shared];
        bucket.class = bucket.class.union(class);
        if !bucket.class.is_fixed {
            bucket.raster.clear();
        }
        shared
    }

    fn packer<'a>(&'a mut self, number: usize, bounds: &'a [Aabb]) -> Packer<'a> {
        let Self { proxies, buckets, cell_size, slots, keys, .. } = self;
        let (bucket, number) = (&mut buckets[number], number as u16);
        Packer { bucket, number, proxies: Some(proxies), bounds, cell_size: *cell_size, slots, keys }
    }

    /// Panics unless the slot is filed under `class`, if it has one, and where a search for `bounds` finds it.
    pub(crate) fn validate_slot(&self, slot: u32, class: Option<Class>, bounds: Aabb) {
        let proxy = self.proxies[slot as usize];
        let Some(class) = class else { return assert_eq!(proxy.bucket, NOWHERE, "slot {slot} is listed") };
        let bucket = &self.buckets[usize::from(proxy.bucket)];
        let grid = &bucket.grids[usize::from(proxy.grid)];
        let (filed_slot, filed) = bucket.columns.read().get(proxy.at as usize);
        assert!(filed_slot == slot && grid.run.contains(&(proxy.at as usize)), "slot {slot} is misfiled");
        assert!(bucket.class.covers(class), "slot {slot} is in the bucket of another class");
        let is_within_drift = proxy.drift <= grid.drift && filed.grown([proxy.drift; 2]).encloses(bounds);
        assert!(is_within_drift && grid.bounds.encloses(filed), "slot {slot} has left its grid unnoticed");
        assert!(bucket.few().is_none_or(|few| few.contains(&slot)), "slot {slot} is not among its bucket's few");
        if usize::from(proxy.grid) < bucket.raster.grids {
            let mut times = 0;
            bucket.raster.scan(bounds, |slots, lanes| each_lane(slots, lanes, |own| times += u32::from(own == slot)));
            assert!(times == 1 && bucket.class.is_fixed, "slot {slot} is not in its raster");
        }
    }

    /// Panics unless its counts are right, and it holds exactly `listed` slots.
    pub(crate) fn validate(&self, listed: usize) {
        self.buckets.iter().for_each(Bucket::validate);
        assert_eq!(self.buckets.iter().map(|bucket| bucket.live).sum::<usize>(), listed, "slots in the index");
    }
}
