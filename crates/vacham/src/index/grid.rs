//! One packed grid: boxes of like size, each filed once under the cell of its least corner.
//!
//! Rows are tall and cells narrow, so a search reads one short run of boxes in each of a row or two. Cells are numbered
//! row after row, and the numbers wrap round the table. So the table's size follows the number of boxes, not the space
//! between them, and far clusters merely share cells.

use std::ops::Range;

use fearless_simd::{f32x8, prelude::*, u32x8};
use glam::{Vec2, Vec4};

use crate::geometry::Aabb;
use crate::simd::rarely;

/// From 2^23 to 2^24 floats are whole numbers, so adding this rounds, and the bits count up by one.
pub(super) const MIDDLE: f32 = 12_582_912.0;
const HALF_RANGE: f32 = 4_194_000.0;

#[derive(Clone, Debug)]
pub(super) struct Grid {
    /// Its part of the columns.
    pub(super) run: Range<usize>,
    /// How many of those have not been erased.
    pub(super) live: usize,
    /// Its part of the starts: one for each cell, and then the end of the last.
    pub(super) table: Range<usize>,
    pub(super) role: Role,
    pub(super) bounds: Aabb,
    /// No box was wider or taller when it was filed.
    pub(super) largest: Vec2,
    /// No box has moved farther since it was filed.
    pub(super) drift: f32,
    /// Its drift at the last step.
    pub(super) last_drift: f32,
    /// How much drift is worth bearing. A flat grid bears none, since its boxes can be rewritten in place.
    pub(super) leeway: f32,
    pub(super) cells: Cells,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// The first grid of a tier, with its smallest boxes.
    Base,
    /// Holds what was too large for the grid before it.
    Larger,
    /// A tier of its own that is still taking boxes.
    Loose,
}

/// How points map to cells.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cells {
    /// Twice over, for two points at once.
    pub(super) origin: Vec4,
    pub(super) per_unit: Vec4,
    /// What a row adds to a cell's number.
    pub(super) stride: u32,
    /// The number of cells, a power of two, less one.
    pub(super) mask: u32,
}

impl Cells {
    /// The column and row of both corners. They never fall as a point grows, which is all that searches rely on.
    #[inline(always)]
    pub(super) fn of_corners(&self, bounds: Aabb) -> [[u32; 2]; 2] {
        let (cells, most) = ((bounds.sides() - self.origin) * self.per_unit, Vec4::splat(HALF_RANGE));
        let [x0, y0, x1, y1] = (cells.max(-most).min(most) + MIDDLE).to_array().map(f32::to_bits);
        [[x0, y0], [x1, y1]]
    }

    /// The columns, or the rows, of eight finite coordinates.
    #[inline(always)]
    pub(super) fn of_eight<S: Simd>(&self, axis: usize, coordinates: f32x8<S>) -> u32x8<S> {
        let cells = (coordinates - self.origin[axis]) * self.per_unit[axis];
        (cells.max(-HALF_RANGE).min(HALF_RANGE) + MIDDLE).bitcast()
    }

    #[inline(always)]
    pub(super) fn number(&self, [column, row]: [u32; 2]) -> u32 {
        row.wrapping_mul(self.stride).wrapping_add(column) & self.mask
    }
}

impl Grid {
    /// With no boxes and no cells.
    pub(super) fn flat(at: usize, table_at: usize, role: Role) -> Self {
        Self {
            run: at..at,
            live: 0,
            table: table_at..table_at,
            role,
            bounds: Aabb::EMPTY,
            largest: Vec2::ZERO,
            drift: 0.0,
            last_drift: 0.0,
            leeway: -1.0,
            cells: Cells::default(),
        }
    }

    #[inline]
    pub(super) fn is_flat(&self) -> bool {
        self.cells.mask == 0
    }

    /// Visits runs that do not overlap, and that hold at least every box filed as meeting `area`.
    #[inline(always)]
    pub(super) fn runs(&self, starts: &[u32], area: Aabb, mut visit: impl FnMut(Range<usize>)) {
        let corners = area.sides() - Vec4::from((self.largest, Vec2::ZERO));
        let [first, last] = self.cells.of_corners(Aabb::from_sides(corners));
        let Cells { stride, mut mask, .. } = self.cells;
        // An endless area in a flat grid gives NaN, and then all is searched.
        let (mut more_columns, mut more_rows) = (last[0].wrapping_sub(first[0]), last[1].wrapping_sub(first[1]));
        let span = u64::from(more_rows) * u64::from(stride) + u64::from(more_columns);
        let (mut cell, mut table, one_cell) = (self.cells.number(first), &starts[self.table.start..], &mut [0; 2]);
        if span >= u64::from(mask) {
            rarely();
            *one_cell = [self.run.start as u32, self.run.end as u32];
            (table, mask, cell, more_columns, more_rows) = (one_cell, 0, 0, 0, 0);
        } else if more_columns >= stride {
            rarely();
            (more_columns, more_rows) = (span as u32, 0);
        }
        // One call of `visit`, so that it is inlined.
        let (mut from, mut to) = (cell, cell + more_columns);
        loop {
            visit(table[from as usize] as usize..table[to.min(mask) as usize + 1] as usize);
            if to > mask {
                (from, to) = (0, to & mask);
            } else if more_rows > 0 {
                (cell, more_rows) = ((cell + stride) & mask, more_rows - 1);
                (from, to) = (cell, cell + more_columns);
            } else {
                break;
            }
        }
    }

    /// The boxes in a cell and in `more` after it, and the rest of them if that passes the end of the table.
    #[inline(always)]
    pub(super) fn run_of(&self, table: &[u32], cell: u32, more: u32) -> (Range<usize>, Option<Range<usize>>) {
        let (start, last) = (|cell: u32| table[cell as usize] as usize, cell + more);
        if self.is_flat() {
            (self.run.clone(), None)
        } else if last <= self.cells.mask {
            (start(cell)..start(last + 1), None)
        } else {
            (start(cell)..self.run.end, Some(self.run.start..start((last & self.cells.mask) + 1)))
        }
    }
}
