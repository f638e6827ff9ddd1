//! The index's part of a step: the overlapping pairs of which at least one side has changed.
//!
//! Most buckets pack their changed boxes afresh, and those are paired with every grid of every bucket that they meet.
//! There are two exceptions. A swarm that meets only a few others, such as bullets, is left to drift while those few
//! search it. And the changed boxes of many buckets that all meet are paired in one joint grid, not two by two.

use std::ops::Range;

use fearless_simd::dispatch;
use glam::Vec2;

use super::bucket::Bucket;
use super::grid::Grid;
use super::pack::Packer;
use super::scan::{Found, Scanner};
use super::{Index, pair_key, retain_pairs};
use crate::geometry::Aabb;
use crate::growth;

/// More pairs than this for each slot make a pile.
const PILE: usize = 8;
/// Fewer changed boxes than this are too quickly packed to be worth deferring.
const SWARM: usize = 256;
/// So few changed boxes are paired one by one in less time than the scans take to set up.
const HANDFUL: usize = 4;
/// About how many boxes can be packed in the time of one search of a drifting bucket.
const SEARCH_COST: usize = 16;
/// About how many searches of a fresh grid can be made in the time that packing one box takes.
const PACK_COST: usize = 2;

/// One of several equal parts of the work.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub(crate) number: usize,
    pub(crate) count: usize,
}

impl Part {
    fn of(self, Grid { run, .. }: &Grid) -> Range<usize> {
        run.start + run.len() * self.number / self.count..run.start + run.len() * (self.number + 1) / self.count
    }
}

impl Index {
    /// Tells it that the bounds which the coming step has for this slot are up to `reach` larger than those that it knows.
    #[inline]
    pub(crate) fn note_path(&mut self, slot: u32, reach: f32) {
        let bucket = &mut self.buckets[usize::from(self.proxies[slot as usize].bucket)];
        if reach > bucket.path_reach {
            bucket.path_reach = reach;
        }
    }

    /// Gets ready for [`fresh_pairs`](Self::fresh_pairs).
    pub(crate) fn pack_changed(&mut self, changed: &[u32], bounds: &[Aabb]) {
        self.sort_into_buckets(changed);
        for number in 0..self.buckets.len() {
            if self.is_worth_deferring(&self.buckets[number]) {
                let bucket = &mut self.buckets[number];
                bucket.grids.iter_mut().for_each(|grid| grid.last_drift = grid.drift);
                bucket.is_deferred = true;
            } else {
                self.packer(number, bounds).pack_changed();
            }
        }
        self.pack_joint(bounds);
    }

    #[inline(never)]
    fn sort_into_buckets(&mut self, changed: &[u32]) {
        let (proxies, buckets) = (&self.proxies[..], &mut self.buckets[..]);
        let number = |slot: u32| usize::from(proxies[slot as usize].bucket);
        // Games move one kind of thing after another, so most runs of slots go to one bucket.
        for run in changed.chunks(32) {
            let first = number(run[0]);
            if let Some(bucket) = buckets.get_mut(first).filter(|_| run.iter().all(|&slot| number(slot) == first)) {
                let len = bucket.changed.len() + run.len();
                growth::reserve(&mut bucket.changed, len);
                bucket.changed.extend_from_slice(run);
                continue;
            }
            for &slot in run {
                if let Some(bucket) = buckets.get_mut(number(slot)) {
                    growth::push(&mut bucket.changed, slot);
                }
            }
        }
    }

    /// Forgets what it was told for the step.
    pub(crate) fn end_step(&mut self) {
        for bucket in &mut self.buckets {
            bucket.changed.clear();
            (bucket.path_reach, bucket.is_joined, bucket.searches) = (0.0, false, 0);
        }
        (self.until_settled, self.moves) = (0, 0);
    }

    /// Its partners are too few for it to meet itself, or for any of them to be deferred too.
    fn is_worth_deferring(&self, bucket: &Bucket) -> bool {
        let is_swarm = bucket.changed.len() >= SWARM.max(bucket.live / 4);
        let partners =
            || self.buckets.iter().filter(|other| other.meets(bucket)).map(|other| other.live).sum::<usize>();
        // Boxes that pass the leeway are refiled one by one, which costs far more than packing them together.
        let lasts_a_step = |grid: &Grid| (2.0 * grid.drift - grid.last_drift).max(bucket.path_reach) <= grid.leeway;
        let main_grid = || bucket.grids.iter().max_by_key(|grid| grid.live);
        is_swarm
            && partners() * SEARCH_COST <= bucket.changed.len()
            && main_grid().is_some_and(|grid| grid.drift > 0.0 && lasts_a_step(grid))
    }

    fn pack_joint(&mut self, bounds: &[Aabb]) {
        let Self { buckets, joint, cell_size, slots, keys, .. } = self;
        // A bucket that does not meet itself may be heaped on one point at no cost, so it must stay apart.
        let may_join = |bucket: &Bucket| !bucket.changed.is_empty() && bucket.meets(bucket);
        let (mut searches, mut boxes) = (0, 0);
        for (number, bucket) in buckets.iter().enumerate().filter(|(_, bucket)| may_join(bucket)) {
            let partners = buckets[..number].iter().filter(|other| may_join(other) && other.meets(bucket));
            searches += partners.map(|other| other.changed.len().min(bucket.changed.len())).sum::<usize>();
            boxes += bucket.changed.len();
        }
        joint.changed.clear();
        for bucket in buckets.iter_mut().filter(|bucket| searches > PACK_COST * boxes && may_join(bucket)) {
            joint.changed.extend_from_slice(&bucket.changed);
            bucket.is_joined = true;
        }
        Packer { bucket: joint, number: 0, proxies: None, bounds, cell_size: *cell_size, slots, keys }.pack_changed();
    }

    /// Lists, in no order, one part of the overlapping pairs that have a changed side and whose classes meet.
    ///
    /// It may list other overlapping pairs, or one twice, or a slot with itself. It may leave out what `may_pair` rejects.
    pub(crate) fn fresh_pairs(
        &self,
        part: Part,
        bounds: &[Aabb],
        may_pair: &dyn Fn(u32, u32) -> bool,
        pairs: &mut Vec<u64>,
    ) {
        pairs.clear();
        if self.buckets.iter().map(|bucket| bucket.changed.len()).sum::<usize>() <= HANDFUL && part.count == 1 {
            return self.search_for_each_changed(bounds, pairs);
        }
        let packed = || self.buckets.iter().filter(|bucket| !bucket.is_deferred).enumerate();
        let pile = PILE * self.proxies.len();
        let mut found = Found::new(pairs, pile, may_pair);
        pair_buckets(&self.joint, &self.joint, false, part, bounds, &mut found);
        for (number, bucket) in packed().filter(|(_, bucket)| !bucket.changed.is_empty()) {
            for (other_number, other) in packed().filter(|(_, other)| other.meets(bucket)) {
                let is_fresh_done = other_number > number || (bucket.is_joined && other.is_joined);
                pair_buckets(bucket, other, is_fresh_done, part, bounds, &mut found);
            }
        }
        for swarm in self.buckets.iter().filter(|bucket| bucket.is_deferred) {
            for partner in self.buckets.iter().filter(|partner| partner.meets(swarm)) {
                for at in
                    partner.grids.iter().flat_map(|grid| part.of(grid)).filter(|&at| !partner.columns.is_erased(at))
                {
                    let first = pairs.len();
                    search_bucket(swarm, partner.columns.slots[at], swarm.path_reach, bounds, pairs);
                    if first >= pile {
                        retain_pairs(pairs, first, may_pair);
                    }
                }
            }
        }
    }

    fn search_for_each_changed(&self, bounds: &[Aabb], pairs: &mut Vec<u64>) {
        for bucket in &self.buckets {
            for &slot in &bucket.changed {
                for other in self.buckets.iter().filter(|other| other.live > 0 && other.meets(bucket)) {
                    search_bucket(other, slot, 0.0, bounds, pairs);
                }
            }
        }
    }
}

/// Adds the pairs of `slot` with a bucket, whose boxes may be up to `reach` larger than it knows.
#[inline(never)]
fn search_bucket(bucket: &Bucket, slot: u32, reach: f32, bounds: &[Aabb], pairs: &mut Vec<u64>) {
    let (area, first) = (bounds[slot as usize], pairs.len());
    bucket.near(area.grown([reach; 2]), |other| growth::push(pairs, pair_key(slot, other)));
    retain_pairs(pairs, first, |a, b| bounds[(a ^ b ^ slot) as usize].overlaps(area));
}

/// Pairs the fresh grids of `bucket` with the grids of `other`, which may be the same. It skips the fresh ones if told to.
fn pair_buckets(bucket: &Bucket, other: &Bucket, is_fresh_done: bool, part: Part, bounds: &[Aabb], found: &mut Found) {
    let is_same = std::ptr::eq(bucket, other);
    for (number, fresh) in bucket.grids.iter().enumerate().skip(bucket.first_fresh) {
        let end = match (is_fresh_done, is_same) {
            (true, _) => other.first_fresh,
            (false, true) => number,
            (false, false) => other.grids.len(),
        };
        if is_same && !is_fresh_done {
            dispatch!(crate::simd::level(), simd => {
                let mut scanner = Scanner::new(simd, bucket, found);
                scanner.within(fresh, part.of(fresh));
                scanner.finish();
            });
        }
        // A raster has its boxes of every size in one place, which pays if they are many and the fresh ones few and small.
        let Bucket { raster, grids, .. } = other;
        let is_by_raster = (1..=end).contains(&raster.grids)
            && fresh.run.len() <= grids[0].run.len()
            && raster.is_short(Aabb::new(Vec2::ZERO, fresh.largest))
            && !fresh.is_flat();
        if is_by_raster {
            found.search_raster(bucket.columns.read(), part.of(fresh), raster, bounds);
        }
        for grid in grids[if is_by_raster { raster.grids } else { 0 }..end]
            .iter()
            .filter(|grid| grid.bounds.meets(fresh.bounds))
        {
            let (own, others) = ((bucket, fresh), (other, grid));
            let (few, many) = if fresh.run.len() <= grid.run.len() { (own, others) } else { (others, own) };
            dispatch!(crate::simd::level(), simd => {
                let mut scanner = Scanner::new(simd, many.0, found);
                scanner.between(few.0.columns.read(), part.of(few.1), many.1);
                scanner.finish();
            });
        }
    }
}
