//! Finds the overlapping pairs of which at least one side has changed.

use std::ops::Range;

use super::grid::Grid;
use super::{Index, pair_key, pair_slots};
use crate::geometry::Aabb;
use crate::growth;

const CHUNK: usize = 256;
/// With more pairs than this for each slot, there is a pile, and what cannot pair is dropped before it fills the memory.
const PILE: usize = 8;

impl Index {
    /// Lists, in no order, one of several shares of the overlapping pairs with a side in a grid from `first_fresh` on.
    ///
    /// A pair may come twice, and a slot may be paired with itself, where cells wrap onto each other. It may leave out
    /// pairs that `may_pair` rejects.
    pub(crate) fn fresh_pairs(
        &self,
        first_fresh: usize,
        (share, shares): (usize, usize),
        may_pair: &dyn Fn(u32, u32) -> bool,
        pairs: &mut Vec<u64>,
    ) {
        pairs.clear();
        let mut found = Found { index: self, may_pair, pairs, blocks: [(0, 0, 0); _], len: 0 };
        let own = |Grid { run, .. }: &Grid| {
            run.start + run.len() * share / shares..run.start + run.len() * (share + 1) / shares
        };
        for (number, fresh) in self.grids.iter().enumerate().skip(first_fresh) {
            found.within(fresh, own(fresh));
            for other in self.grids[..number].iter().filter(|other| other.bounds.meets(fresh.bounds)) {
                let (few, many) = if fresh.run.len() <= other.run.len() { (fresh, other) } else { (other, fresh) };
                found.between(own(few), many);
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
    may_pair: &'a dyn Fn(u32, u32) -> bool,
    pairs: &'a mut Vec<u64>,
    /// A slot, the start of a block, and the lanes that it overlaps there.
    blocks: [(u32, u32, u32); CHUNK],
    len: usize,
}

impl Found<'_> {
    /// Each box looks forward in its own row. The few that reach into the next are listed, and look there afterwards.
    #[inline(never)]
    fn within(&mut self, grid: &Grid, boxes: Range<usize>) {
        let (columns, cells) = (&self.index.columns, grid.cells);
        let table = &self.index.starts[grid.table.clone()];
        for start in boxes.clone().step_by(CHUNK) {
            let (mut tall, mut len) = ([0; CHUNK], 0);
            for at in start..boxes.end.min(start + CHUNK) {
                let (slot, bounds) = (columns.slots[at], columns.get(at));
                let [first, last] = cells.of_corners(bounds);
                let (own_row, wrapped) = grid.run_of(table, cells.number(first), last[0] - first[0]);
                self.scan(slot, bounds, at + 1..own_row.end);
                if let Some(run) = wrapped {
                    self.scan(slot, bounds, run);
                }
                tall[len % CHUNK] = at as u32;
                len += usize::from(last[1] > first[1]);
            }
            for &at in &tall[..len] {
                let (slot, bounds) = (columns.slots[at as usize], columns.get(at as usize));
                let [first, last] = cells.of_corners(Aabb { min: bounds.min - grid.largest.with_y(0.0), ..bounds });
                for row in first[1]..last[1] {
                    let more = (last[0] - first[0]).min(cells.mask);
                    let (run, wrapped) = grid.run_of(table, cells.number([first[0], row + 1]), more);
                    self.scan(slot, bounds, run);
                    if let Some(run) = wrapped {
                        self.scan(slot, bounds, run);
                    }
                }
            }
        }
    }

    #[inline(never)]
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
                self.blocks[self.len % CHUNK] = (slot, at as u32, lanes);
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
            if self.pairs.len() < PILE * self.index.records.len() {
                self.pairs.extend(blocks.iter().map(pair));
            } else {
                self.pairs.extend(
                    blocks.iter().map(pair).filter(|&pair| matches!(pair_slots(pair), (a, b) if (self.may_pair)(a, b))),
                );
            }
            self.len = 0;
            for number in 0..blocks.len() {
                let (slot, at, lanes) = blocks[number];
                blocks[self.len] = (slot, at, lanes & (lanes - 1));
                self.len += usize::from(lanes & (lanes - 1) != 0);
            }
        }
    }
}
