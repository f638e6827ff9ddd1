//! Finds the boxes in an area or along a beam.

use std::hint::select_unpredictable as pick;
use std::num::NonZero;

use arrayvec::ArrayVec;
use glam::{Vec4, Vec4Swizzles};

use super::bucket::Bucket;
use super::columns::{LANES, Slabs, each_lane};
use super::grid::Grid;
use super::{Groups, Index};
use crate::geometry::{Aabb, RoughBeam, SweptAabb};

/// A segment longer than this many rows are tall is better searched in stages, which can stop at a hit.
const SHORT_SEGMENT: f32 = 4.0;

/// What a small search finds. Listing first keeps the search's loops apart from the caller's, and both in registers.
pub(crate) type Shortlist<T> = ArrayVec<T, 32>;

/// Blocks gathered with no branch that depends on a hit, for a caller that tests their slots the same way.
pub(crate) struct Batch<'a> {
    blocks: ArrayVec<&'a [u32; LANES], 16>,
    /// A byte for each block, the last lowest, with the lanes that were chosen.
    lanes: u128,
}

impl<'a> Batch<'a> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self { blocks: ArrayVec::new(), lanes: 0 }
    }

    #[inline(always)]
    pub(crate) fn slots(&self) -> impl Iterator<Item = u32> {
        let mut lanes = self.lanes;
        std::iter::from_fn(move || {
            let lane = NonZero::new(lanes)?.trailing_zeros() as usize;
            lanes &= lanes - 1;
            Some(self.blocks[self.blocks.len() - 1 - lane / LANES][lane % LANES])
        })
    }

    #[inline(always)]
    fn add(&mut self, slots: &'a [u32; LANES], lanes: u32) {
        _ = self.blocks.try_push(slots);
        self.lanes = self.lanes << LANES | u128::from(lanes);
    }

    /// Slower, but it leaves room for the many grids of a world with many layers.
    #[inline(always)]
    fn add_if_chosen(&mut self, slots: &'a [u32; LANES], lanes: u32) {
        let (len, before) = (self.blocks.len() + usize::from(lanes != 0), self.lanes);
        self.add(slots, lanes);
        self.blocks.truncate(len);
        self.lanes = pick(lanes != 0, self.lanes, before);
    }
}

/// The slots along a beam, each under the fraction of the way at which the beam may first meet it.
#[derive(Default)]
pub(crate) struct SlotsAlong(Shortlist<u64>);

impl SlotsAlong {
    #[inline(always)]
    fn add(&mut self, slot: u32, fraction: f32) {
        // With a shift of 32 it would be stored in halves, and be slow to load.
        _ = self.0.try_push(u64::from(fraction.abs().to_bits()) << 31 | u64::from(slot));
    }

    /// Takes the nearest slot, unless that lies beyond `limit` on a way that was listed as far as `whole`.
    #[inline(always)]
    pub(crate) fn take_nearest(&mut self, limit: f64, whole: f64) -> Option<u32> {
        let mut nearest = self.0.pop()?;
        // Most have one or two, and a loop alone would be unrolled for many.
        if let [rest @ .., last] = &mut self.0[..] {
            (nearest, *last) = (nearest.min(*last), nearest.max(*last));
            for other in rest {
                (nearest, *other) = (nearest.min(*other), nearest.max(*other));
            }
        }
        let fraction = f64::from(f32::from_bits((nearest >> 31) as u32));
        (fraction * whole <= limit * f64::from(Slabs::SLACK)).then_some(nearest as u32 & (u32::MAX >> 1))
    }
}

impl Index {
    /// Visits, once each, at least every slot in `groups` whose bounds overlap or touch `area`.
    #[inline(always)]
    pub(crate) fn near(&self, area: Aabb, groups: Groups, mut visit: impl FnMut(u32)) {
        for bucket in self.buckets_in(groups) {
            bucket.near(area, &mut visit);
        }
    }

    /// [`near`](Self::near), with those on no layer too, which are in no group.
    pub(crate) fn near_on_any_layer(&self, area: Aabb, mut visit: impl FnMut(u32)) {
        self.buckets.iter().for_each(|bucket| bucket.near(area, &mut visit));
    }

    /// [`near`](Self::near), into a list. Tells whether there was room.
    #[inline(always)]
    pub(crate) fn list_near(&self, area: Aabb, groups: Groups, found: &mut Shortlist<u32>) -> bool {
        for bucket in self.buckets_in(groups) {
            if let Some(few) = bucket.few() {
                few.iter().for_each(|&slot| _ = found.try_push(slot));
                continue;
            }
            if bucket.raster.grids > 0 {
                if !bucket.raster.is_short(area) {
                    return false;
                }
                bucket.raster.scan(
                    area,
                    #[inline(always)]
                    |slots, lanes| each_lane(slots, lanes, |slot| _ = found.try_push(slot)),
                );
            }
            for grid in bucket.upper_grids() {
                let area = area.grown([grid.drift; 2]);
                if grid.bounds.meets(area) && !bucket.visit_few(grid, |slot| _ = found.try_push(slot)) {
                    if !grid.is_short(area) {
                        return false;
                    }
                    bucket.scan(
                        grid,
                        area,
                        #[inline(always)]
                        |slots, lanes| each_lane(slots, lanes, |slot| _ = found.try_push(slot)),
                    );
                }
            }
        }
        !found.is_full()
    }

    /// Whether each bucket in `groups` has only a few slots, and all of those pass `test`.
    #[inline(always)]
    pub(crate) fn are_few_and(&self, groups: Groups, test: impl Fn(u32) -> bool) -> bool {
        for bucket in self.buckets_in(groups) {
            let Some(few) = bucket.few() else { return false };
            for &slot in few {
                if !test(slot) {
                    return false;
                }
            }
        }
        true
    }

    /// [`near`](Self::near), into a batch. Tells whether there was room.
    #[inline(always)]
    pub(crate) fn gather_near<'a>(&'a self, area: Aabb, groups: Groups, batch: &mut Batch<'a>) -> bool {
        for bucket in self.buckets_in(groups) {
            if bucket.raster.grids > 0 {
                if !bucket.raster.is_short(area) {
                    return false;
                }
                bucket.raster.scan(area, |slots, lanes| batch.add(slots, lanes));
            }
            for grid in bucket.upper_grids() {
                let area = area.grown([grid.drift; 2]);
                if !grid.is_short(area) {
                    return false;
                }
                bucket.scan(grid, area, |slots, lanes| batch.add_if_chosen(slots, lanes));
            }
        }
        !batch.blocks.is_full()
    }

    /// Visits at least every slot in `groups` whose bounds `beam` meets within `limit`, some more than once.
    ///
    /// Nearer ones tend to come first, and `visit` returns a new limit.
    #[inline(never)]
    pub(crate) fn along(&self, beam: &SweptAabb, mut limit: f64, groups: Groups, visit: &mut dyn FnMut(u32) -> f64) {
        for bucket in self.buckets_in(groups) {
            // Large boxes first: a tilemap or a long wall often ends the search early.
            for grid in bucket.grids.iter().rev() {
                limit = bucket.along_in_stages(grid, beam, limit, visit);
            }
        }
    }

    /// [`along`](Self::along), into a list. Tells whether the beam was short enough for that.
    #[inline(always)]
    pub(crate) fn list_along(&self, beam: &RoughBeam, groups: Groups, found: &mut SlotsAlong) -> bool {
        for bucket in self.buckets_in(groups) {
            if let Some(few) = bucket.few() {
                few.iter().for_each(|&slot| found.add(slot, 0.0));
                continue;
            }
            let mut grids = &bucket.grids[..];
            if bucket.raster.grids > 0 && bucket.raster.is_within_cell(beam.area) {
                bucket.raster.scan(
                    beam.area,
                    #[inline(always)]
                    |slots, lanes| each_lane(slots, lanes, |slot| found.add(slot, 0.0)),
                );
                grids = bucket.upper_grids();
            }
            for grid in grids {
                let area = beam.area.grown([grid.drift; 2]);
                let is_done = !grid.bounds.meets(area) || bucket.visit_few(grid, |slot| found.add(slot, 0.0));
                if !is_done && !bucket.list_along(grid, area, beam, found) {
                    return false;
                }
            }
        }
        !found.0.is_full()
    }

    #[inline(always)]
    fn buckets_in(&self, groups: Groups) -> impl Iterator<Item = &Bucket> {
        self.buckets.iter().filter(move |bucket| bucket.class.groups & groups != 0)
    }
}

impl Grid {
    /// Whether an area is small enough for all that it holds to be listed.
    #[inline(always)]
    fn is_short(&self, area: Aabb) -> bool {
        let longest = if self.is_flat() { 1e30 } else { SHORT_SEGMENT * self.leeway };
        (area.sides().zwzw() - area.sides().xyxy()).cmple(Vec4::splat(longest)).all()
    }
}

impl Bucket {
    #[inline(always)]
    pub(super) fn near(&self, area: Aabb, mut visit: impl FnMut(u32)) {
        for grid in &self.grids {
            let area = area.grown([grid.drift; 2]);
            if grid.bounds.meets(area) {
                self.scan(
                    grid,
                    area,
                    #[inline(always)]
                    |slots, lanes| each_lane(slots, lanes, &mut visit),
                );
            }
        }
    }

    /// Visits the grid's slots if it has only one or two, and tells whether it did. They are often tilemaps.
    #[inline(always)]
    fn visit_few(&self, grid: &Grid, mut visit: impl FnMut(u32)) -> bool {
        let is_few = grid.live <= 2 && grid.run.end - grid.run.start == grid.live;
        if is_few && grid.live > 0 {
            visit(self.columns.slots[grid.run.start]);
            if grid.live > 1 {
                visit(self.columns.slots[grid.run.start + 1]);
            }
        }
        is_few
    }

    /// Tells whether the beam, which covers `area`, was short enough.
    #[inline(always)]
    fn list_along(&self, grid: &Grid, area: Aabb, beam: &RoughBeam, found: &mut SlotsAlong) -> bool {
        if !grid.is_short(area) {
            return false;
        }
        // Which blocks have a hit cannot be predicted, so all are kept, with a byte of `hits` for each.
        let (mut blocks, mut hits) = (ArrayVec::<_, 16>::new(), 0_u128);
        self.cross(
            grid,
            area,
            &Slabs::new(beam, grid.drift),
            #[inline(always)]
            |at, mut lanes, fractions| {
                if !cfg!(target_family = "wasm") {
                    _ = blocks.try_push((fractions, at));
                    return hits = hits << LANES | u128::from(lanes);
                }
                // In wasm a `u128` costs more than the branch.
                while lanes != 0 {
                    let lane = lanes.trailing_zeros() as usize % LANES;
                    found.add(self.columns.slots[at + lane], fractions[lane / 4].as_ref()[lane % 4]);
                    lanes &= lanes - 1;
                }
            },
        );
        while hits != 0 && !blocks.is_full() {
            let bit = hits.trailing_zeros() as usize;
            let ((fractions, at), lane) = (&blocks[blocks.len() - 1 - bit / LANES], bit % LANES);
            found.add(self.columns.slots[at + lane], fractions[lane / 4].as_ref()[lane % 4]);
            hits &= hits - 1;
        }
        !blocks.is_full()
    }

    #[inline(always)]
    fn cross(&self, grid: &Grid, area: Aabb, slabs: &Slabs, mut found: impl FnMut(usize, u32, [Vec4; 2])) {
        let columns = self.columns.read().facing(slabs);
        grid.runs(
            &self.starts,
            area,
            #[inline(always)]
            |run| columns.cross(run, slabs, &mut found),
        );
    }

    /// Follows a long beam a stretch at a time, so that it can stop at a hit. Returns the last limit.
    #[inline(never)]
    fn along_in_stages(&self, grid: &Grid, beam: &SweptAabb, mut limit: f64, visit: &mut dyn FnMut(u32) -> f64) -> f64 {
        let speed = beam.direction.abs().max_element();
        let Some((mut from, exit)) = beam.clip(grid.bounds.grown([grid.drift; 2]), limit) else { return limit };
        let stage = f64::from(grid.leeway).max((beam.max - beam.min).max_element()) / speed;
        // Past this many stages it is quicker to test all that is left at once.
        let mut stages = if grid.is_flat() { 0 } else { grid.run.len() / 16 };
        loop {
            let end = if exit < limit { exit } else { limit };
            let to = if stages > 0 && from + stage * 1.25 < end { from + stage } else { end };
            let stretch = beam.rough_between(from, to);
            self.cross(
                grid,
                stretch.area.grown([grid.drift; 2]),
                &Slabs::new(&stretch, grid.drift),
                |start, lanes, _| {
                    each_lane(&std::array::from_fn(|lane| (start + lane) as u32), lanes, |at| {
                        // An endless beam meets even what is erased.
                        if !self.columns.is_erased(at as usize) {
                            limit = visit(self.columns.slots[at as usize]);
                        }
                    });
                },
            );
            if to >= exit || to >= limit {
                return limit;
            }
            (from, stages) = (to, stages - 1);
        }
    }

    /// Calls `found` with the slots of each block, and the lanes that meet `area`.
    #[inline(always)]
    fn scan<'a>(&'a self, grid: &Grid, area: Aabb, mut found: impl FnMut(&'a [u32; LANES], u32)) {
        let columns = self.columns.read();
        grid.runs(
            &self.starts,
            area,
            #[inline(always)]
            |run| {
                columns.scan(
                    run,
                    #[inline(always)]
                    |block| block.meeting(area),
                    #[inline(always)]
                    |at, lanes| found(columns.slots(at), lanes),
                );
            },
        );
    }
}
