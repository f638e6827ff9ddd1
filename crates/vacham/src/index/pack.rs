//! Packs boxes into tiers of grids, and merges tiers.

use glam::{Vec2, Vec2Swizzles, Vec4, Vec4Swizzles};

use super::Index;
use super::grid::{Grid, Role};
use super::plan::Survey;
use crate::geometry::Aabb;
use crate::growth;

/// So few boxes are quicker to read through than to sort.
const FLAT: usize = 32;

impl Index {
    /// Files a slot in the loose list, first packing that if it is full.
    pub(super) fn file_loose(&mut self, slot: u32) {
        if self.grids.last().is_some_and(|top| top.role == Role::Loose && top.run.len() == FLAT) {
            self.repack_from(self.first_to_merge(false).min(self.grids.len() - 1));
        }
        if self.grids.last().is_none_or(|top| top.role != Role::Loose) {
            self.grids.push(self.next_grid(Role::Loose));
        }
        self.file_on_top(slot);
    }

    /// Merges tiers, then packs what changed into a tier of its own. Returns that tier's first grid.
    pub(crate) fn pack_changed(&mut self) -> usize {
        let mut changed = std::mem::take(&mut self.changed);
        let mut listed = 0;
        for at in 0..changed.len() {
            if self.unfile(changed[at]) {
                changed.swap(listed, at);
                listed += 1;
            }
        }
        self.grids.iter_mut().for_each(|grid| grid.drift = 0.0);
        self.repack_from(self.first_to_merge(true));
        let first = self.grids.len();
        self.pack_tier(&mut changed[..listed]);
        self.changed = changed;
        first
    }

    /// The first grid of the lowest tier that is half erased, or not twice as large as all above it.
    ///
    /// Between steps the top tiers hold what moves, and the next step empties them anyway. So unless `thorough`, the
    /// search for small tiers ends at the first that is large enough.
    fn first_to_merge(&self, thorough: bool) -> usize {
        let (mut first, mut above, mut live, mut len) = (self.grids.len(), 0, 0, 0);
        let mut wants_small = true;
        for (number, grid) in self.grids.iter().enumerate().rev() {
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

    fn repack_from(&mut self, first: usize) {
        let mut slots = std::mem::take(&mut self.slots);
        slots.clear();
        growth::reserve(&mut slots, self.grids[first..].iter().map(|grid| grid.live).sum());
        for grid in self.grids.drain(first..).filter(|grid| grid.live > 0) {
            slots.extend(grid.run.filter(|&at| !self.columns.is_erased(at)).map(|at| self.columns.slots[at]));
        }
        self.pack_tier(&mut slots);
        self.slots = slots;
    }

    /// Each grid takes about half of the boxes or more, and leaves the large ones to the next.
    fn pack_tier(&mut self, mut slots: &mut [u32]) {
        let mut role = Role::Base;
        while slots.len() > FLAT {
            let taken = self.pack_grid(slots, role);
            (slots, role) = (&mut slots[taken..], Role::Larger);
        }
        if !slots.is_empty() {
            self.grids.push(self.next_grid(role));
            slots.iter().for_each(|&slot| self.file_on_top(slot));
        }
    }

    fn next_grid(&self, role: Role) -> Grid {
        let (at, table_at) = self.grids.last().map_or((0, 0), |top| (top.run.end, top.table.end));
        Grid::flat(at, table_at, role)
    }

    /// Appends to the top grid, which is flat.
    fn file_on_top(&mut self, slot: u32) {
        let number = self.grids.len() - 1;
        let (grid, record) = (&mut self.grids[number], &mut self.records[slot as usize]);
        (record.grid, record.at, record.drift) = (number as u16, grid.run.end as u32, 0.0);
        self.columns.set_len(grid.run.end + 1);
        self.columns.set(grid.run.end, slot, record.bounds);
        (grid.run.end, grid.live) = (grid.run.end + 1, grid.live + 1);
        (grid.groups, grid.bounds) = (grid.groups | record.groups(), grid.bounds.union(record.bounds));
    }

    /// Moves the boxes that suit one grid to the front of `slots`, packs them, and returns how many they are.
    fn pack_grid(&mut self, slots: &mut [u32], role: Role) -> usize {
        let survey = Survey::of(slots, &self.records, self.cell_size);
        let mut grid = self.next_grid(role);
        let limit = survey.lay_out(&mut grid);
        self.choose_boxes(slots, limit, &mut grid);
        self.sort_into_cells(&slots[..grid.live], &grid);
        let records = &self.records[..];
        self.columns.fill(grid.run.clone(), move |slot| records[slot as usize].bounds);
        self.grids.push(grid.clone());
        grid.live
    }

    /// Gives the grid the boxes that are no larger than `limit`, and notes the cell of each.
    #[inline(never)]
    fn choose_boxes(&mut self, slots: &mut [u32], limit: Vec2, grid: &mut Grid) {
        growth::resize(&mut self.keys, slots.len(), 0);
        let (records, keys, cells) = (&self.records[..], &mut self.keys[..slots.len()], grid.cells);
        let (mut least, mut most, mut largest) = (Vec4::INFINITY, Vec4::NEG_INFINITY, Vec4::ZERO);
        let (mut groups, mut count) = (0, 0);
        for at in 0..slots.len() {
            let record = &records[slots[at] as usize];
            let sides = record.bounds.sides();
            let size = sides.zwzw() - sides.xyxy();
            if size.cmple(limit.xyxy()).all() {
                (least, most, largest) = (least.min(sides), most.max(sides), largest.max(size));
                groups |= record.groups();
                keys[count] = cells.number(cells.of_corners(record.bounds)[0]);
                slots.swap(count, at);
                count += 1;
            }
        }
        (grid.bounds, grid.groups) = (Aabb { min: least.xy(), max: most.zw() }, groups);
        // A size is a rounded difference.
        grid.largest = largest.xy() * (1.0 + 2.0 * f32::EPSILON);
        (grid.live, grid.run.end) = (count, grid.run.start + count);
    }

    /// A counting sort, which leaves the slots in the columns and each cell's start in the table.
    #[inline(never)]
    fn sort_into_cells(&mut self, slots: &[u32], grid: &Grid) {
        self.columns.set_len(grid.run.end);
        self.starts.truncate(grid.table.start);
        growth::resize(&mut self.starts, grid.table.end, 0);
        let (table, keys) = (&mut self.starts[grid.table.clone()], &mut self.keys[..slots.len()]);
        keys.iter().for_each(|&cell| table[cell as usize] += 1);
        let mut end = grid.run.start as u32;
        for count in table.iter_mut() {
            end += *count;
            *count = end;
        }
        let (number, records, sorted) = (self.grids.len() as u16, &mut self.records[..], &mut self.columns.slots[..]);
        // In a large grid each of these misses the cache, and a short loop has more of them under way at once.
        for key in keys.iter_mut() {
            table[*key as usize] -= 1;
            *key = table[*key as usize];
        }
        for (&slot, &at) in slots.iter().zip(&*keys) {
            let record = &mut records[slot as usize];
            (record.grid, record.at, record.drift) = (number, at, 0.0);
            sorted[at as usize] = slot;
        }
    }
}
