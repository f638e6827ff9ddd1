//! A tilemap where it stands in the world: which cells are where, and what shapes they hold.

use std::hint::select_unpredictable as pick;

use glam::{DVec2, DVec4, UVec2, Vec2, Vec2Swizzles, Vec4Swizzles};

use super::cells::Cells;
use super::palette::Entry;
use super::tile::TileFill;
use super::{Tile, Tilemap};
use crate::geometry::{Aabb, Form, ShapeView, SweptAabb};

/// Adding this leaves the nearest whole number in the low bits, more quickly than a cast.
const WHOLE: f64 = 6_755_399_441_055_744.0;
/// An area is searched in blocks of this many columns and rows, a bit for each cell.
const BLOCK: u32 = 8;

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(crate) map: Tilemap,
    origin: DVec2,
    cell_size: DVec2,
    cells_per_unit: DVec2,
    counts: DVec2,
    /// Takes an area's sides, once in cells, to what rounds to its first column and row and to those past its last.
    bias: DVec4,
    y_up: bool,
}

/// One polygon of a tile, or the whole of a full one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileShape<'a> {
    pub(crate) shape: ShapeView<'a>,
    pub(crate) cell: [u32; 2],
    pub(crate) tile: &'a Tile,
}

impl Layout {
    pub(crate) fn new(map: Tilemap, y_up: bool) -> Self {
        let (unset, counts) = (DVec2::ZERO, UVec2::new(map.columns(), map.rows()).as_dvec2());
        let mut layout =
            Self { map, origin: unset, cell_size: unset, cells_per_unit: unset, counts, bias: DVec4::ZERO, y_up };
        layout.set(Vec2::ZERO, Vec2::ONE);
        layout
    }

    /// The scale must be positive.
    pub(crate) fn set(&mut self, origin: Vec2, scale: Vec2) {
        self.origin = origin.as_dvec2();
        self.cell_size = self.map.tile_size().as_dvec2() * scale.as_dvec2();
        self.cells_per_unit = self.cell_size.recip();
        // In cells: how far rounding may have moved a cell's side.
        let room = (self.origin.abs() * self.cells_per_unit + self.counts) * f64::from(f32::EPSILON) + 1e-6;
        let (origin, reach) = (self.origin * self.cells_per_unit, room + 0.5);
        self.bias = DVec4::from((-origin - reach, reach - origin));
    }

    /// The bounds that it would have.
    pub(crate) fn bounds_at(&self, origin: Vec2, scale: Vec2) -> Aabb {
        let cell_size = self.map.tile_size().as_dvec2() * scale.as_dvec2();
        Aabb { min: origin, max: (origin.as_dvec2() + self.counts * cell_size).as_vec2() }
    }

    /// Neighbours get their shared side from the same sum, so there is no crack between them.
    #[inline(always)]
    pub(crate) fn cell_bounds(&self, [column, row]: [u32; 2]) -> Aabb {
        let corner = |cell: DVec2| (self.origin + cell * self.cell_size).as_vec2();
        let cell = UVec2::new(column, row).as_ivec2().as_dvec2();
        Aabb { min: corner(cell), max: corner(cell + 1.0) }
    }

    /// The corners of a box in cells, with room for rounding.
    #[inline(always)]
    fn in_cells(&self, min: DVec2, max: DVec2) -> (DVec2, DVec2) {
        (min * self.cells_per_unit + (self.bias.xy() + 0.5), max * self.cells_per_unit + (self.bias.zw() - 0.5))
    }

    /// The first column and row of the cells that may meet `area`, and those past the last.
    #[inline(always)]
    fn cells_meeting(&self, area: Aabb) -> ([u32; 2], [u32; 2]) {
        let (scale, most) = (self.cells_per_unit.xyxy(), self.counts.xyxy());
        let cells = (area.sides().as_dvec4() * scale + self.bias).max(DVec4::ZERO).min(most) + WHOLE;
        let [x0, y0, x1, y1] = cells.to_array().map(|cell| cell.to_bits() as u32);
        ([x0, y0], [x1, y1])
    }

    /// The filled cells of the block that starts at `first`, as far as `end`: a row in each byte.
    #[inline(always)]
    fn block(&self, [column, row]: [u32; 2], end: [u32; 2]) -> u64 {
        let (columns, rows) = ((end[0] - column).min(BLOCK), (end[1] - row).min(BLOCK));
        let (mut block, mut shift) = (0, 0);
        self.each_two_rows([column, row], rows, |lower, upper| {
            block |= (lower & 0xFF | (upper & 0xFF) << BLOCK) << shift;
            shift += 2 * BLOCK;
        });
        block & (((u64::MAX / 255) >> (BLOCK * (BLOCK - rows))) * ((1 << columns) - 1))
    }

    /// Visits the bits of one or more rows from a cell on, and those of an odd last row twice.
    ///
    /// Whether a body is on three rows or on four cannot be predicted, but that it is on two pairs of them can.
    #[inline(always)]
    fn each_two_rows(&self, [column, row]: [u32; 2], rows: u32, mut visit: impl FnMut(u64, u64)) {
        let (mut index, stride, cells) = (self.map.place(column, row), self.map.columns() as usize, &self.map.cells);
        let last = index + (rows - 1) as usize * stride;
        loop {
            visit(cells.filled_bits(index), cells.filled_bits((index + stride).min(last)));
            index += 2 * stride;
            if index > last {
                return;
            }
        }
    }

    /// Whether one look can tell that no tile meets `area`.
    #[inline(always)]
    pub(crate) fn is_plainly_empty(&self, area: Aabb) -> bool {
        let (first, end) = self.cells_meeting(area);
        let (columns, rows) = (end[0].wrapping_sub(first[0]), end[1].wrapping_sub(first[1]));
        if !((1..=Cells::RUN).contains(&columns) & (1..=BLOCK).contains(&rows)) {
            return (columns == 0) | (rows == 0);
        }
        let mut filled = 0;
        self.each_two_rows(first, rows, |lower, upper| filled |= lower | upper);
        filled.trailing_zeros() >= columns
    }

    /// The first cell that may meet `area` and the [block](Self::block) there, if that covers the area.
    #[inline(always)]
    fn only_block(&self, area: Aabb) -> Option<([u32; 2], u64)> {
        let (first, end) = self.cells_meeting(area);
        // An area that is off the map has no columns or no rows.
        match (end[0].wrapping_sub(first[0]), end[1].wrapping_sub(first[1])) {
            (1..=BLOCK, 1..=BLOCK) => Some((first, self.block(first, end))),
            (0, _) | (_, 0) => Some((first, 0)),
            _ => None,
        }
    }

    /// Whether full, solid tiles lie all round a cell, so that no free body can touch it.
    pub(crate) fn is_buried(&self, [column, row]: [u32; 2]) -> bool {
        let is_wall = |column: u32, row: u32| {
            let entry = (column < self.map.columns() && row < self.map.rows()).then(|| self.map.entry(column, row));
            entry.is_some_and(|entry| entry.is_full && !entry.tile.one_way)
        };
        (0..9).all(|place| is_wall((column + place % 3).wrapping_sub(1), (row + place / 3).wrapping_sub(1)))
    }

    /// Visits at least every cell that meets `area` and is not [`Tile::EMPTY`].
    pub(crate) fn tiles_in(&self, area: Aabb, mut visit: impl FnMut([u32; 2], Tile)) {
        self.each_filled(area, |cell| {
            visit(cell, self.map.entry(cell[0], cell[1]).tile);
            true
        });
    }

    /// Visits at least every shape that meets `area`, for as long as `visit` returns true. Tells if it always did.
    #[inline(always)]
    pub(crate) fn shapes_in<'a>(&'a self, area: Aabb, mut visit: impl FnMut(TileShape<'a>) -> bool) -> bool {
        self.each_filled(
            area,
            #[inline(always)]
            |cell| self.each_shape(cell, &mut visit),
        )
    }

    /// [`shapes_in`](Self::shapes_in), but it gives up at once, and returns false, if the area is more than one block.
    #[inline(always)]
    pub(crate) fn shapes_in_small<'a>(&'a self, area: Aabb, mut visit: impl FnMut(TileShape<'a>) -> bool) -> bool {
        let Some((first, filled)) = self.only_block(area) else { return false };
        each_in_block(
            first,
            filled,
            #[inline(always)]
            |cell| self.each_shape(cell, &mut visit),
        )
    }

    #[inline(always)]
    fn each_filled(&self, area: Aabb, mut visit: impl FnMut([u32; 2]) -> bool) -> bool {
        let (first, end) = self.cells_meeting(area);
        for row in (first[1]..end[1]).step_by(BLOCK as usize) {
            for column in (first[0]..end[0]).step_by(BLOCK as usize) {
                if !each_in_block([column, row], self.block([column, row], end), &mut visit) {
                    return false;
                }
            }
        }
        true
    }

    /// Visits at least every shape that `beam` meets within `limit`, nearest cells first. `visit` returns a new limit.
    ///
    /// It walks rows, not cells: what the beam covers of a row is one mask over the row's bits.
    #[inline(always)]
    pub(crate) fn shapes_along<'a>(
        &'a self,
        beam: &SweptAabb,
        mut limit: f64,
        mut visit: impl FnMut(TileShape<'a>) -> f64,
    ) -> f64 {
        let ((min, max), pace) = (self.in_cells(beam.min, beam.max), beam.direction * self.cells_per_unit);
        // The corners of what it covers of the map, before rounding.
        let covered = |limit: f64| {
            let ends = [min - 0.5 + (pace * limit).min(DVec2::ZERO), max + 0.5 + (pace * limit).max(DVec2::ZERO)];
            ends.map(|end| end.max(DVec2::ZERO).min(self.counts))
        };
        let [mut low, mut high] = covered(limit);
        // A huge finite number in place of infinity keeps NaN out.
        let per_row = pace.recip().max(DVec2::splat(-1e200)).min(DVec2::splat(1e200)).y;
        // It overlaps a row while the rise that it has made is within `half` of the row's number plus `middle`.
        let (middle, half, slope) = (0.5 * (1.0 - min.y - max.y), 0.5 * (1.0 + max.y - min.y), per_row * pace.x);
        let sides = DVec2::new(min.x - 0.5 - half * slope.abs(), max.x + 0.5 + half * slope.abs());
        let rows = nearest_whole(DVec2::new(low.y, high.y));
        let (mut row, step) = pick(per_row > 0.0, (rows.x, 1), (rows.y.wrapping_sub(1), u32::MAX));
        for _ in rows.x..rows.y {
            let rise = f64::from(row as i32) + middle;
            let span = nearest_whole((sides + rise * slope).max(low.xx()).min(high.xx()));
            if span.x < span.y && !self.is_run_empty(row, span) {
                let is_too_late = |rise: f64, limit: f64| rise * per_row - half * per_row.abs() > limit;
                if is_too_late(rise, limit) {
                    break;
                }
                self.each_filled_in_row(
                    row,
                    span,
                    pace.x > 0.0,
                    #[inline(always)]
                    |column| {
                        self.each_shape([column, row], &mut |shape| {
                            limit = visit(shape);
                            true
                        });
                        [low, high] = covered(limit);
                        nearest_whole(DVec2::new(low.x, high.x))
                    },
                );
                if is_too_late(rise + f64::from(step as i32), limit) {
                    break;
                }
            }
            row = row.wrapping_add(step);
        }
        limit
    }

    /// Whether one look can tell that a row has no tile from one column up to another.
    #[inline(always)]
    fn is_run_empty(&self, row: u32, UVec2 { x: left, y: right }: UVec2) -> bool {
        self.map.filled_bits(left, row).trailing_zeros().min(Cells::RUN) >= right - left
    }

    /// Visits the filled cells among some columns, from one end. `visit` returns the columns that still matter.
    #[inline(always)]
    fn each_filled_in_row(&self, row: u32, mut span: UVec2, from_left: bool, mut visit: impl FnMut(u32) -> UVec2) {
        while span.x < span.y {
            let width = (span.y - span.x).min(Cells::RUN);
            let first = pick(from_left, span.x, span.y - width);
            let bits = self.map.filled_bits(first, row) & ((1 << width) - 1);
            let mut passed = UVec2::new(first + width, first);
            if bits != 0 {
                let column = first + pick(from_left, bits.trailing_zeros(), bits.ilog2());
                let wanted = visit(column);
                (span, passed) =
                    (UVec2::new(span.x.max(wanted.x), span.y.min(wanted.y)), UVec2::new(column + 1, column));
            }
            span = pick(from_left, span.with_x(passed.x), span.with_y(passed.y));
        }
    }

    #[inline(always)]
    fn each_shape<'a>(&'a self, cell: [u32; 2], visit: &mut impl FnMut(TileShape<'a>) -> bool) -> bool {
        let (Entry { tile, polygons, is_full }, bounds) = (self.map.entry(cell[0], cell[1]), self.cell_bounds(cell));
        if *is_full {
            return visit(TileShape { shape: ShapeView::rect(bounds), cell, tile });
        }
        let flipped = !self.y_up && !matches!(tile.fill, TileFill::Shape(_));
        for chain in polygons.iter() {
            if !visit(TileShape { shape: ShapeView { bounds, form: Form::Cell { chain, flipped } }, cell, tile }) {
                return false;
            }
        }
        true
    }
}

#[inline(always)]
fn each_in_block([column, row]: [u32; 2], mut filled: u64, mut visit: impl FnMut([u32; 2]) -> bool) -> bool {
    while filled != 0 {
        if !visit([column + filled.trailing_zeros() % BLOCK, row + filled.trailing_zeros() / BLOCK]) {
            return false;
        }
        filled &= filled - 1;
    }
    true
}

#[inline(always)]
fn nearest_whole(cells: DVec2) -> UVec2 {
    UVec2::from((cells + WHOLE).to_array().map(|cell| cell.to_bits() as u32))
}

#[cfg(test)]
#[test]
fn a_search_never_misses_a_tile_and_one_look_sees_most_open_space() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (origin, size) in [(0.0, 16.0), (-333.3, 0.7), (1e6, 1.3), (-1e6, 48.0), (1e-9, 1e-8)] {
        let tile = |_, _| if rng.u8(..20) == 0 { Tile::SOLID } else { Tile::EMPTY };
        let (mut layout, mut open) = (Layout::new(Tilemap::from_fn(137, 70, [size; 2], tile).unwrap(), true), 0);
        layout.set(Vec2::splat(origin), Vec2::ONE);
        let cells = (0..137 * 70).map(|index| [index % 137, index / 137]);
        let filled = Vec::from_iter(cells.filter(|cell| layout.map.get(cell[0], cell[1]) == Some(Tile::SOLID)));
        for number in 0..1000 {
            // On the cells' own sides, where rounding decides.
            let (first, most) = ([rng.u32(..140), rng.u32(..73)], if number % 10 == 0 { 40 } else { 2 });
            let corner = |cell| layout.cell_bounds(cell).min;
            let (area, mut found) =
                (Aabb::new(corner(first), corner(first.map(|line| line + rng.u32(..most)))), vec![]);
            layout.tiles_in(area, |cell, _| found.push(cell));
            assert!(filled.iter().all(|&cell| found.contains(&cell) || !layout.cell_bounds(cell).meets(area)));
            assert!(
                found.iter().all(|cell| filled.contains(cell)) && (found.is_empty() || !layout.is_plainly_empty(area))
            );
            open += usize::from(layout.is_plainly_empty(area));
        }
        assert!(open > 500, "{open} of 1000 at {origin}");
    }
}
