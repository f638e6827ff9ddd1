//! Boxes that have never moved, filed once more in every cell that they cover.
//!
//! A cell is one cache line: eight slots, and a byte for each side of their boxes. Cells overlap, so a small search reads
//! just one, whatever the sizes of the boxes. Sides are rounded to whole units, about a hundred to a cell, so a search also
//! finds boxes that it only comes near.

use glam::{UVec2, Vec2Swizzles, Vec4, Vec4Swizzles};

use super::columns::{LANES, Reader};
use super::grid::{Grid, MIDDLE};
use crate::geometry::Aabb;

/// Units from one cell to the next.
const PITCH: u32 = 104;
/// A cell's last unit. It leaves each byte a spare bit, so that eight are compared in one subtraction.
const LAST: u32 = 127;
/// How many units a cell shares with the next.
const OVERLAP: u32 = LAST + 1 - PITCH;
/// Empty units round all the boxes, where a search that is outside them ends up.
const BORDER: f32 = OVERLAP as f32 + 2.0;
/// The most units across that [`MIDDLE`] can round.
const RANGE: f32 = 4_000_000.0;
/// With more boxes than this in the average cell, too many overflow.
const MOST_PER_CELL: f32 = 5.5;

const EACH_BYTE: u64 = u64::MAX / 255;
const SPARE_BITS: u64 = EACH_BYTE << 7;
/// Marks the last slot of a cell as the number of the cell that it overflows into.
const LINK: u32 = 1 << 31;

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Cell {
    /// Least x, least y, greatest x, greatest y, cut off at the cell's own.
    sides: [[u8; LANES]; 4],
    slots: [u32; LANES],
}

/// It stands for the first of a bucket's grids, or for none if their boxes do not suit it.
#[derive(Debug, Default)]
pub(super) struct Raster {
    pub(super) grids: usize,
    /// It is up to date with the tier, even if that did not suit it.
    pub(super) is_drawn: bool,
    frame: Frame,
    /// Row after row, and then those that others overflow into.
    cells: Vec<Cell>,
}

/// How the world maps to units and cells.
#[derive(Clone, Copy, Debug, Default)]
struct Frame {
    /// Twice over, for two points at once.
    origin: Vec4,
    /// The last unit of the border.
    top: Vec4,
    scale: f32,
    columns: u32,
    rows: u32,
}

impl Cell {
    const EMPTY: Self = Self { sides: [[128; _], [128; _], [0; _], [0; _]], slots: [0; _] };

    #[inline(always)]
    fn word(&self, side: usize) -> u64 {
        u64::from_le_bytes(self.sides[side])
    }

    #[inline(always)]
    fn next(&self) -> Option<usize> {
        self.slots[LANES - 1].checked_sub(LINK).map(|next| next as usize)
    }

    fn set(&mut self, lane: usize, slot: u32, sides: [u8; 4]) {
        self.slots[lane] = slot;
        self.sides.iter_mut().zip(sides).for_each(|(lanes, side)| lanes[lane] = side);
    }
}

impl Frame {
    /// The finest that covers `bounds` with at most `cells`.
    fn new(bounds: Aabb, cells: usize) -> Option<Self> {
        // The border and the last part of a cell come to under two cells on each axis.
        let (size, inner) = (bounds.size().as_dvec2(), cells as f64 - 4.0);
        let cells_per_length =
            inner / (size.element_sum() + (size.element_sum().powi(2) + size.x * size.y * inner).sqrt());
        let scale = (cells_per_length as f32 * PITCH as f32).min(RANGE / bounds.size().max_element());
        let (origin, top) = (bounds.min.xyxy(), (bounds.size().xyxy() * scale + BORDER + 2.0).ceil());
        let UVec2 { x: columns, y: rows } = top.xy().as_uvec2() / PITCH + 1;
        (1e-20..1e20).contains(&scale).then_some(Self { origin, top, scale, columns, rows })
    }

    fn cell_count(&self) -> usize {
        self.columns as usize * self.rows as usize
    }

    /// The least and the greatest corner. They never fall as a point grows, which is all that a search relies on.
    #[inline(always)]
    fn units(&self, bounds: Aabb) -> (UVec2, UVec2) {
        let units =
            ((bounds.sides() - self.origin) * self.scale + BORDER).max(Vec4::splat(OVERLAP as f32)).min(self.top);
        let [x0, y0, x1, y1] = (units + MIDDLE).to_array().map(|unit| unit.to_bits() - MIDDLE.to_bits());
        (UVec2::new(x0, y0), UVec2::new(x1, y1))
    }

    /// Visits the number of each cell that a box is filed in, with its sides there.
    #[inline(always)]
    fn each_cell(&self, bounds: Aabb, mut visit: impl FnMut(usize, [u8; 4])) {
        let (min, max) = self.units(bounds);
        for row in (min.y - OVERLAP) / PITCH..max.y / PITCH + 1 {
            for column in (min.x - OVERLAP) / PITCH..max.x / PITCH + 1 {
                let corner = UVec2::new(column, row) * PITCH;
                let (min, max) = (min.saturating_sub(corner), (max - corner).min(UVec2::splat(LAST)));
                visit((row * self.columns + column) as usize, [min.x, min.y, max.x, max.y].map(|side| side as u8));
            }
        }
    }
}

impl Raster {
    pub(super) fn copy_from(&mut self, source: &Self) {
        (self.grids, self.is_drawn, self.frame) = (source.grids, source.is_drawn, source.frame);
        self.cells.clone_from(&source.cells);
    }

    pub(super) fn clear(&mut self) {
        (self.grids, self.is_drawn) = (0, false);
        self.cells.clear();
    }

    pub(super) fn give_back_memory(&mut self) {
        self.cells.shrink_to_fit();
    }

    /// Takes as many as it can of a tier's grids, from the first.
    pub(super) fn draw(&mut self, tier: &[Grid], columns: Reader) {
        let mut counts = (1..=tier.len()).rev().filter(|_| !tier[0].is_flat());
        match counts.find(|&count| self.try_drawing(&tier[..count], columns).is_some()) {
            Some(count) => self.grids = count,
            None => self.clear(),
        }
        self.is_drawn = true;
    }

    /// It gives up rather than take more than 36 bytes a box, beyond the first few hundred boxes.
    fn try_drawing(&mut self, grids: &[Grid], columns: Reader) -> Option<()> {
        let (len, all) = (grids.last()?.run.end, grids.iter().fold(Aabb::EMPTY, |all, grid| all.union(grid.bounds)));
        let boxes = (0..len).map(|at| columns.get(at)).filter(|(_, bounds)| bounds.min.x.is_finite());
        let bonus = len.min(256);
        let frame = Frame::new(all, len / 2 + bonus)?;
        let cells_under = |(_, bounds): (u32, Aabb)| {
            f64::from(((bounds.size() * frame.scale + (LAST + 1) as f32) / PITCH as f32).element_product())
        };
        (boxes.clone().map(cells_under).sum::<f64>() as f32 <= MOST_PER_CELL * frame.cell_count() as f32)
            .then_some(())?;

        let most = len / 2 + len / 16 + 2 * bonus;
        self.cells.clear();
        self.cells.reserve_exact(most);
        self.cells.resize(frame.cell_count(), Cell::EMPTY);
        self.frame = frame;
        let mut has_room = true;
        for (slot, bounds) in boxes {
            frame.each_cell(bounds, |number, sides| has_room = has_room && self.add(number, slot, sides, most));
            has_room.then_some(())?;
        }
        Some(())
    }

    /// Tells whether that was possible with at `most` so many cells.
    #[inline(always)]
    fn add(&mut self, number: usize, slot: u32, sides: [u8; 4], most: usize) -> bool {
        let (len, cell) = (self.cells.len(), &mut self.cells[number]);
        let lane = (cell.word(0) & SPARE_BITS).trailing_zeros() as usize / 8;
        if lane < LANES - usize::from(cell.next().is_some()) {
            cell.set(lane, slot, sides);
            return true;
        }
        if len < most {
            let full = std::mem::replace(cell, Cell::EMPTY);
            cell.set(0, slot, sides);
            cell.slots[LANES - 1] = LINK + len as u32;
            self.cells.push(full);
        }
        len < most
    }

    /// Forgets a slot that was filed with these bounds.
    #[inline(never)]
    pub(super) fn erase(&mut self, slot: u32, bounds: Aabb) {
        self.frame.each_cell(bounds, |number, _| {
            let mut next = Some(number);
            while let Some(cell) = next.map(|number| &mut self.cells[number]) {
                let slots = cell.slots;
                for lane in (0..LANES).filter(|&lane| slots[lane] == slot) {
                    cell.set(lane, 0, Cell::EMPTY.sides.map(|lanes| lanes[0]));
                }
                next = cell.next();
            }
        });
    }

    /// Whether an area is small enough for all that it holds to be listed.
    #[inline(always)]
    pub(super) fn is_short(&self, area: Aabb) -> bool {
        self.is_at_most(area, 4 * PITCH)
    }

    /// Whether an area is so small that one cell has all of it.
    #[inline(always)]
    pub(super) fn is_within_cell(&self, area: Aabb) -> bool {
        self.is_at_most(area, OVERLAP)
    }

    #[inline(always)]
    fn is_at_most(&self, area: Aabb, units: u32) -> bool {
        ((area.sides().zwzw() - area.sides().xyxy()) * self.frame.scale).cmple(Vec4::splat(units as f32)).all()
    }

    /// Calls `found` with slots and a bit for each that it chose: once each, at least all that overlap or touch `area`.
    #[inline(always)]
    pub(super) fn scan<'a>(&'a self, area: Aabb, mut found: impl FnMut(&'a [u32; LANES], u32)) {
        let (min, max) = self.frame.units(area);
        let first = min / PITCH;
        let (near, far) = (min - first * PITCH, max.max(min) - first * PITCH);
        let (mut row_start, mut rows) = (first.y * self.frame.columns + first.x, Span::new(1, near.y, far.y));
        let first_columns = Span::new(0, near.x, far.x);
        loop {
            let (mut number, mut columns) = (row_start, first_columns);
            loop {
                let mut next = Some(number as usize);
                while let Some(cell) = next.map(|number| &self.cells[number]) {
                    let bytes = columns.test(cell) & rows.test(cell) & SPARE_BITS;
                    found(&cell.slots, (bytes.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32);
                    next = cell.next();
                }
                let Some(rest) = columns.next() else { break };
                (number, columns) = (number + 1, rest);
            }
            let Some(rest) = rows.next() else { break };
            (row_start, rows) = (row_start + self.frame.columns, rest);
        }
    }
}

/// What an area asks of the boxes in one column of cells, or in one row.
#[derive(Clone, Copy)]
struct Span {
    axis: usize,
    /// The area's greatest unit.
    far: u32,
    /// A side, and in each byte the least that it may be.
    at_least: (usize, u64),
    /// In each byte, with its spare bit set: the most that the least side may be.
    at_most: u64,
}

impl Span {
    /// The first cell has all that reaches the area.
    #[inline(always)]
    fn new(axis: usize, near: u32, far: u32) -> Self {
        let at_most = EACH_BYTE * u64::from(far.min(LAST) + 128);
        Self { axis, far, at_least: (axis + 2, EACH_BYTE * u64::from(near)), at_most }
    }

    /// A later one has only what is in no cell before it.
    #[inline(always)]
    fn next(self) -> Option<Self> {
        let at_least = (self.axis, EACH_BYTE * u64::from(OVERLAP));
        (self.far > LAST).then(|| Self { at_least, ..Self::new(self.axis, 0, self.far - PITCH) })
    }

    /// Sets the spare bit of each box that passes.
    #[inline(always)]
    fn test(&self, cell: &Cell) -> u64 {
        ((cell.word(self.at_least.0 % 4) | SPARE_BITS) - self.at_least.1) & (self.at_most - cell.word(self.axis))
    }
}

#[cfg(test)]
mod tests;
