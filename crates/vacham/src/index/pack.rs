//! Packs a bucket's boxes into tiers of grids, and merges tiers.

use glam::{Vec2, Vec2Swizzles, Vec4, Vec4Swizzles};

use super::bucket::{Bucket, Proxy};
use super::grid::{Grid, Role};
use super::plan::Sample;
use crate::geometry::Aabb;
use crate::growth;

/// So few boxes are quicker to read through than to sort.
const FLAT: usize = 32;

pub(super) struct Packer<'a> {
    pub(super) bucket: &'a mut Bucket,
    pub(super) number: u16,
    /// None for the joint bucket, whose boxes are copies.
    pub(super) proxies: Option<&'a mut [Proxy]>,
    pub(super) bounds: &'a [Aabb],
    pub(super) cell_size: Option<f32>,
    pub(super) slots: &'a mut Vec<u32>,
    pub(super) keys: &'a mut Vec<u32>,
}

impl Packer<'_> {
    /// Files a slot in the loose list, first packing that if it is full.
    pub(super) fn file_loose(&mut self, slot: u32) {
        if self.bucket.grids.last().is_some_and(|top| top.role == Role::Loose && top.run.len() == FLAT) {
            self.repack_from(self.first_to_merge(false).min(self.bucket.grids.len() - 1));
        }
        if self.bucket.grids.last().is_none_or(|top| top.role != Role::Loose) {
            self.bucket.grids.push(self.next_grid(Role::Loose));
        }
        self.file_on_top(slot);
        self.bucket.live += 1;
    }

    /// Merges tiers, then packs the bucket's changed slots into a tier of their own.
    pub(super) fn pack_changed(&mut self) {
        let mut changed = std::mem::take(&mut self.bucket.changed);
        let (live, has_drifted) = (self.bucket.live, std::mem::take(&mut self.bucket.is_deferred));
        match &self.proxies {
            Some(proxies) if changed.len() < live => {
                changed.iter().for_each(|&slot| self.bucket.erase(proxies[slot as usize]));
            }
            _ => self.bucket.grids.clear(),
        }
        self.bucket.grids.iter_mut().for_each(|grid| (grid.drift, grid.last_drift) = (0.0, 0.0));
        let first = if has_drifted { 0 } else { self.first_to_merge(true) };
        if first < self.bucket.grids.len() {
            self.repack_from(first);
        }
        self.bucket.first_fresh = self.bucket.grids.len();
        self.pack_tier(&mut changed);
        (self.bucket.changed, self.bucket.live) = (changed, live);
        self.bucket.draw_raster();
    }

    /// The first grid of the lowest tier that is half erased, or not twice as large as all above it.
    ///
    /// Between steps the top tiers hold what moves, and the next step empties them anyway. So unless `thorough`, the
    /// search for small tiers ends at the first that is large enough.
    fn first_to_merge(&self, thorough: bool) -> usize {
        let (mut first, mut above, mut live, mut len) = (self.bucket.grids.len(), 0, 0, 0);
        let mut wants_small = true;
        for (number, grid) in self.bucket.grids.iter().enumerate().rev() {
            (live, len) = (live + grid.live, len + grid.run.len());
            if grid.role != Role::Larger {
                if grid.role == Role::Loose || 2 * live < len || (wants_small && live <= 2 * above) {
                    first = number;
                } else {
                    wants_small = thorough;
                }
                (above, live, len) = (above + live, 0, 0);
            }
        }
        first
    }

    pub(super) fn repack_from(&mut self, first: usize) {
        let mut slots = std::mem::take(self.slots);
        slots.clear();
        growth::reserve(&mut slots, self.bucket.grids[first..].iter().map(|grid| grid.live).sum());
        let Bucket { grids, columns, .. } = self.bucket;
        for grid in grids.drain(first..).filter(|grid| grid.live > 0) {
            slots.extend(grid.run.filter(|&at| !columns.is_erased(at)).map(|at| columns.slots[at]));
        }
        self.pack_tier(&mut slots);
        *self.slots = slots;
    }

    /// Each grid takes about half of the boxes or more, and leaves the large ones to the next.
    fn pack_tier(&mut self, mut slots: &mut [u32]) {
        let (mut role, is_lowest) = (Role::Base, self.bucket.grids.is_empty());
        while slots.len() > FLAT {
            let taken = self.pack_grid(slots, role);
            (slots, role) = (&mut slots[taken..], Role::Larger);
        }
        if !slots.is_empty() {
            self.bucket.grids.push(self.next_grid(role));
            slots.iter().for_each(|&slot| self.file_on_top(slot));
        }
        if is_lowest {
            self.bucket.raster.clear();
        }
    }

    fn next_grid(&self, role: Role) -> Grid {
        let (at, table_at) = self.bucket.ends();
        Grid::flat(at, table_at, role)
    }

    /// Appends to the top grid, which is flat.
    fn file_on_top(&mut self, slot: u32) {
        let number = self.bucket.grids.len() - 1;
        let (grid, bounds) = (&mut self.bucket.grids[number], self.bounds[slot as usize]);
        if let Some(proxies) = &mut self.proxies {
            proxies[slot as usize] =
                Proxy { at: grid.run.end as u32, drift: 0.0, bucket: self.number, grid: number as u16 };
        }
        self.bucket.columns.set_len(grid.run.end + 1);
        self.bucket.columns.set(grid.run.end, slot, bounds);
        (grid.run.end, grid.live) = (grid.run.end + 1, grid.live + 1);
        grid.bounds = grid.bounds.union(bounds);
    }

    /// Moves the boxes that suit one grid to the front of `slots`, packs them, and returns how many they are.
    fn pack_grid(&mut self, slots: &mut [u32], role: Role) -> usize {
        let sample = Sample::of(slots, self.bounds, self.cell_size);
        let mut grid = self.next_grid(role);
        let limit = sample.lay_out(&mut grid);
        self.choose_boxes(slots, limit, &mut grid);
        self.sort_into_cells(&slots[..grid.live], &grid);
        let bounds = self.bounds;
        self.bucket.columns.fill(grid.run.clone(), move |slot| bounds[slot as usize]);
        self.bucket.grids.push(grid.clone());
        grid.live
    }

    /// Gives the grid the boxes that are no larger than `limit`, and notes the cell of each.
    #[inline(never)]
    fn choose_boxes(&mut self, slots: &mut [u32], limit: Vec2, grid: &mut Grid) {
        growth::resize(self.keys, slots.len(), 0);
        let (bounds, keys, cells) = (self.bounds, &mut self.keys[..slots.len()], grid.cells);
        let (mut least, mut most, mut largest) = (Vec4::INFINITY, Vec4::NEG_INFINITY, Vec4::ZERO);
        let mut count = 0;
        for at in 0..slots.len() {
            let sides = bounds[slots[at] as usize].sides();
            let size = sides.zwzw() - sides.xyxy();
            if size.cmple(limit.xyxy()).all() {
                (least, most, largest) = (least.min(sides), most.max(sides), largest.max(size));
                keys[count] = cells.number(cells.of_corners(Aabb::from_sides(sides))[0]);
                slots.swap(count, at);
                count += 1;
            }
        }
        grid.bounds = Aabb { min: least.xy(), max: most.zw() };
        // A size is a rounded difference.
        grid.largest = largest.xy() * (1.0 + 2.0 * f32::EPSILON);
        (grid.live, grid.run.end) = (count, grid.run.start + count);
    }

    /// A counting sort, which leaves the slots in the columns and each cell's start in the table.
    #[inline(never)]
    fn sort_into_cells(&mut self, slots: &[u32], grid: &Grid) {
        self.bucket.columns.set_len(grid.run.end);
        self.bucket.starts.truncate(grid.table.start);
        growth::resize(&mut self.bucket.starts, grid.table.end, 0);
        let (table, keys) = (&mut self.bucket.starts[grid.table.clone()], &mut self.keys[..slots.len()]);
        keys.iter().for_each(|&cell| table[cell as usize] += 1);
        let mut end = grid.run.start as u32;
        for count in table.iter_mut() {
            end += *count;
            *count = end;
        }
        let (number, sorted) = (self.bucket.grids.len() as u16, &mut self.bucket.columns.slots[..]);
        // In a large grid each of these misses the cache, and a short loop has more of them under way at once.
        for key in keys.iter_mut() {
            table[*key as usize] -= 1;
            *key = table[*key as usize];
        }
        slots.iter().zip(&*keys).for_each(|(&slot, &at)| sorted[at as usize] = slot);
        if let Some(proxies) = &mut self.proxies {
            for (&slot, &at) in slots.iter().zip(&*keys) {
                proxies[slot as usize] = Proxy { at, drift: 0.0, bucket: self.number, grid: number };
            }
        }
    }
}
