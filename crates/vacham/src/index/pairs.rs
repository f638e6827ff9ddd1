//! Finds the overlapping pairs of which at least one side has changed.

use std::ops::Range;

use super::grid::Grid;
use super::{Index, pair_key};
use crate::geometry::Aabb;
use crate::growth;

impl Index {
    /// Repacks what changed, and lists at least every overlapping pair with a changed side, in no order.
    ///
    /// A pair may come twice, and a slot may be paired with itself, where cells wrap onto each other.
    pub(crate) fn changed_pairs(&mut self, pairs: &mut Vec<u64>) {
        let first_fresh = self.pack_changed();
        pairs.clear();
        let mut found = Found { index: self, pairs, blocks: [(0, 0, 0); _], len: 0 };
        for (number, fresh) in self.grids.iter().enumerate().skip(first_fresh) {
            found.within(fresh, fresh.run.clone());
            for other in self.grids[..number].iter().filter(|other| other.bounds.meets(fresh.bounds)) {
                let (few, many) = if fresh.run.len() <= other.run.len() { (fresh, other) } else { (other, fresh) };
                found.between(few.run.clone(), many);
            }
        }
        found.flush();
    }

    /// Exchanges a changed slot's bounds without refiling it. Searches are wrong until the next packing.
    pub(crate) fn swap_bounds(&mut self, slot: u32, bounds: &mut Aabb) {
        std::mem::swap(&mut self.records[slot as usize].bounds, bounds);
    }

    pub(crate) fn forget_changes(&mut self) {
        for slot in self.changed.drain(..) {
            self.records[slot as usize].has_changed = false;
        }
    }
}

/// Gathers blocks that have hits, and unpacks them in bulk. Neither half has a branch that depends on a hit.
struct Found<'a> {
    index: &'a Index,
    pairs: &'a mut Vec<u64>,
    /// A slot, the start of a block, and the lanes that it overlaps there.
    blocks: [(u32, u32, u32); 256],
    len: usize,
}

impl Found<'_> {
    /// Each box looks forward in its own row, and into the rows that it reaches down to.
    fn within(&mut self, grid: &Grid, boxes: Range<usize>) {
        let (columns, cells) = (&self.index.columns, grid.cells);
        let table = &self.index.starts[grid.table.clone()];
        for at in boxes {
            let (slot, bounds) = (columns.slots[at], columns.get(at));
            let (first, last) = (cells.of(bounds.min), cells.of(bounds.max));
            let (own_row, wrapped) = grid.run_of(table, cells.number(first), last[0] - first[0]);
            self.scan(slot, bounds, at + 1..own_row.end);
            if let Some(run) = wrapped {
                self.scan(slot, bounds, run);
            }
            for row in first[1]..last[1] {
                let column = cells.of(bounds.min - grid.largest)[0];
                let (run, wrapped) =
                    grid.run_of(table, cells.number([column, row + 1]), (last[0] - column).min(cells.mask));
                self.scan(slot, bounds, run);
                if let Some(run) = wrapped {
                    self.scan(slot, bounds, run);
                }
            }
        }
    }

    fn between(&mut self, boxes: Range<usize>, grid: &Grid) {
        let Index { columns, starts, .. } = self.index;
        for at in boxes {
            let (slot, bounds) = (columns.slots[at], columns.get(at));
            if grid.bounds.meets(bounds) {
                grid.runs(starts, bounds, |run| self.scan(slot, bounds, run));
            }
        }
    }

    #[inline(always)]
    fn scan(&mut self, slot: u32, bounds: Aabb, run: Range<usize>) {
        self.index.columns.scan(
            run,
            |block| block.overlapping(bounds),
            |at, lanes| {
                self.blocks[self.len % 256] = (slot, at as u32, lanes);
                self.len += usize::from(lanes != 0);
                if self.len == self.blocks.len() {
                    self.flush();
                }
            },
        );
    }

    /// Takes the lowest lane of every block, keeps the blocks that have more, and goes round again.
    #[inline(never)]
    fn flush(&mut self) {
        while self.len > 0 {
            let (blocks, slots) = (&mut self.blocks[..self.len], &self.index.columns.slots);
            growth::reserve(self.pairs, self.pairs.len() + blocks.len());
            let pair =
                |&(slot, at, lanes): &(u32, u32, u32)| pair_key(slot, slots[(at + lanes.trailing_zeros()) as usize]);
            self.pairs.extend(blocks.iter().map(pair));
            self.len = 0;
            for number in 0..blocks.len() {
                let (slot, at, lanes) = blocks[number];
                blocks[self.len] = (slot, at, lanes & (lanes - 1));
                self.len += usize::from(lanes & (lanes - 1) != 0);
            }
        }
    }
}
