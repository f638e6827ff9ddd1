//! The kernels that pair the boxes of one grid with each other, or with those of another.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::bucket::Bucket;
use super::columns::{LANES, Reader, each_lane};
use super::grid::Grid;
use super::raster::Raster;
use super::{pair_key, pair_slots, retain_pairs};
use crate::geometry::Aabb;
use crate::growth;

const CHUNK: usize = 256;

/// What a box has to look at: the cell that it starts in, and how many more it covers.
struct Reach {
    cell: [u32; CHUNK],
    more_columns: [u32; CHUNK],
    /// The number of the cell in the next row from which another box could reach it.
    cell_below: [u32; CHUNK],
    more_below: [u32; CHUNK],
    more_rows: [u32; CHUNK],
}

impl Reach {
    /// Of up to a chunk of boxes, eight at a time.
    #[inline(always)]
    fn measure<S: Simd>(&mut self, simd: S, columns: Reader, grid: &Grid, boxes: Range<usize>) {
        let cells = &grid.cells;
        for (at, place) in boxes.step_by(LANES).zip((0..CHUNK).step_by(LANES)) {
            let [x0, y0, x1, y1] = columns.block(at).load(simd);
            let (first, last, row) = (cells.of_eight(0, x0), cells.of_eight(0, x1), cells.of_eight(1, y0));
            let (back, row_start) = (cells.of_eight(0, x0 - grid.largest.x), row * cells.stride);
            let lanes = place..place + LANES;
            ((row_start + first) & cells.mask).store_slice(&mut self.cell[lanes.clone()]);
            (last - first).store_slice(&mut self.more_columns[lanes.clone()]);
            ((row_start + cells.stride + back) & cells.mask).store_slice(&mut self.cell_below[lanes.clone()]);
            (last - back).min(cells.mask).store_slice(&mut self.more_below[lanes.clone()]);
            (cells.of_eight(1, y1) - row).store_slice(&mut self.more_rows[lanes]);
        }
    }
}

/// Gathers blocks that have hits, and unpacks them in bulk. Neither half has a branch that depends on a hit.
pub(super) struct Found<'a> {
    /// From this many pairs on there is a pile, and what cannot pair is dropped before it fills the memory.
    pile: usize,
    may_pair: &'a dyn Fn(u32, u32) -> bool,
    pairs: &'a mut Vec<u64>,
    /// A slot, the start of a block, and the lanes that it overlaps there.
    blocks: [(u32, u32, u32); CHUNK],
}

/// What the scans keep in registers.
pub(super) struct Scanner<'a, 'b, S> {
    simd: S,
    /// The one that is searched.
    bucket: &'a Bucket,
    columns: Reader<'a>,
    found: &'a mut Found<'b>,
    len: usize,
}

impl<'a, 'b, S: Simd> Scanner<'a, 'b, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, bucket: &'a Bucket, found: &'a mut Found<'b>) -> Self {
        Self { simd, bucket, columns: bucket.columns.read(), found, len: 0 }
    }

    /// Hands over the last of what it found.
    #[inline(always)]
    pub(super) fn finish(self) {
        self.found.unpack(self.len, &self.bucket.columns.slots);
    }

    /// Each box looks forward in its own row. The few that reach into the next are listed, and look there afterwards.
    #[inline(always)]
    pub(super) fn within(&mut self, grid: &Grid, boxes: Range<usize>) {
        let (grid, table) = (&grid.clone(), &self.bucket.starts[grid.table.clone()]);
        let mut reach =
            Reach { cell: [0; _], more_columns: [0; _], cell_below: [0; _], more_below: [0; _], more_rows: [0; _] };
        for start in boxes.clone().step_by(CHUNK) {
            let count = CHUNK.min(boxes.end - start);
            reach.measure(self.simd, self.columns, grid, start..start + count);
            let (mut tall, mut len) = ([0_u8; CHUNK], 0);
            for place in 0..count {
                let (own_row, wrapped) = grid.run_of(table, reach.cell[place], reach.more_columns[place]);
                self.scan(self.columns.get(start + place), start + place + 1..own_row.end);
                if let Some(run) = wrapped {
                    self.scan(self.columns.get(start + place), run);
                }
                tall[len % CHUNK] = place as u8;
                len += usize::from(reach.more_rows[place] > 0);
            }
            for place in tall[..len].iter().map(|&place| usize::from(place)) {
                let mut cell = reach.cell_below[place];
                for _ in 0..reach.more_rows[place] {
                    let (run, wrapped) = grid.run_of(table, cell, reach.more_below[place]);
                    self.scan(self.columns.get(start + place), run);
                    if let Some(run) = wrapped {
                        self.scan(self.columns.get(start + place), run);
                    }
                    cell = (cell + grid.cells.stride) & grid.cells.mask;
                }
            }
        }
    }

    /// Looks in `grid` for each of some boxes of any bucket.
    #[inline(always)]
    pub(super) fn between(&mut self, source: Reader, boxes: Range<usize>, grid: &Grid) {
        for at in boxes {
            let (slot, bounds) = source.get(at);
            if grid.bounds.meets(bounds) {
                grid.runs(
                    &self.bucket.starts,
                    bounds,
                    #[inline(always)]
                    |run| self.scan((slot, bounds), run),
                );
            }
        }
    }

    /// Tests a slot's box against those in `run`.
    #[inline(always)]
    fn scan(&mut self, (slot, bounds): (u32, Aabb), run: Range<usize>) {
        let (simd, columns) = (self.simd, self.columns);
        columns.scan(
            run,
            #[inline(always)]
            |block| block.overlapping(simd, bounds),
            #[inline(always)]
            |at, lanes| {
                self.found.blocks[self.len % CHUNK] = (slot, at as u32, lanes);
                self.len += usize::from(lanes != 0);
                if self.len == CHUNK {
                    self.found.unpack(std::mem::take(&mut self.len), &self.bucket.columns.slots);
                }
            },
        );
    }
}

impl<'a> Found<'a> {
    #[inline(always)]
    pub(super) fn new(pairs: &'a mut Vec<u64>, pile: usize, may_pair: &'a dyn Fn(u32, u32) -> bool) -> Self {
        Self { pile, may_pair, pairs, blocks: [(0, 0, 0); _] }
    }

    /// Looks in `raster` for each of some boxes of any bucket.
    #[inline(never)]
    pub(super) fn search_raster(&mut self, source: Reader, boxes: Range<usize>, raster: &Raster, bounds: &[Aabb]) {
        for start in boxes.clone().step_by(CHUNK) {
            let (first, is_pile) = (self.pairs.len(), self.pairs.len() >= self.pile);
            for (slot, area) in (start..boxes.end.min(start + CHUNK)).map(|at| source.get(at)) {
                raster.scan(area, |slots, lanes| {
                    each_lane(slots, lanes, |other| growth::push(self.pairs, pair_key(slot, other)));
                });
            }
            retain_pairs(self.pairs, first, |a, b| {
                bounds[a as usize].overlaps(bounds[b as usize]) & (!is_pile || (self.may_pair)(a, b))
            });
        }
    }

    /// Takes the lowest lane of the first `len` blocks, keeps those that have more, and goes round again.
    #[cold]
    #[inline(never)]
    fn unpack(&mut self, mut len: usize, slots: &[u32]) {
        while len > 0 {
            let blocks = &mut self.blocks[..len];
            growth::reserve(self.pairs, self.pairs.len() + blocks.len());
            let pair =
                |&(slot, at, lanes): &(u32, u32, u32)| pair_key(slot, slots[(at + lanes.trailing_zeros()) as usize]);
            if self.pairs.len() < self.pile {
                self.pairs.extend(blocks.iter().map(pair));
            } else {
                self.pairs.extend(
                    blocks.iter().map(pair).filter(|&pair| matches!(pair_slots(pair), (a, b) if (self.may_pair)(a, b))),
                );
            }
            len = 0;
            for number in 0..blocks.len() {
                let (slot, at, lanes) = blocks[number];
                blocks[len] = (slot, at, lanes & (lanes - 1));
                len += usize::from(lanes & (lanes - 1) != 0);
            }
        }
    }
}
