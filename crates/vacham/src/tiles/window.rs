//! Four by four cells as bit masks, so that a short move can test them all at once.

use glam::{DVec2, DVec4, UVec2, Vec2, Vec4, Vec4Swizzles};

use super::palette::{Entry, Palette};
use super::{Layout, Tile};
use crate::geometry::Aabb;

/// A bit for each cell, row after row.
pub(crate) type CellSet = u32;

/// Whichever way the world has it, y is up in a window, and row 0 is its lowest.
pub(crate) struct Window<'a> {
    layout: &'a Layout,
    first: UVec2,
    codes: [u8; 16],
    pub(crate) columns: Lines,
    pub(crate) rows: Lines,
    /// The cells that meet the area that it was made for, and hold [`Tile::SOLID`].
    pub(crate) solid: CellSet,
    /// Those that hold any other tile but [`Tile::EMPTY`].
    pub(crate) other: CellSet,
}

/// Four columns or four rows.
#[derive(Clone, Copy)]
pub(crate) struct Lines {
    pub(crate) min: Vec4,
    pub(crate) max: Vec4,
}

impl Lines {
    /// A bit for each that overlaps the interval.
    #[inline(always)]
    pub(crate) fn overlapping(&self, min: f32, max: f32) -> u32 {
        (self.min.cmplt(Vec4::splat(max)) & self.max.cmpgt(Vec4::splat(min))).bitmask()
    }

    /// A bit for each that overlaps or touches the interval.
    #[inline(always)]
    pub(crate) fn meeting(&self, min: f32, max: f32) -> u32 {
        (self.min.cmple(Vec4::splat(max)) & self.max.cmpge(Vec4::splat(min))).bitmask()
    }

    /// Twice the way from `point` to the middle of each.
    #[inline(always)]
    pub(crate) fn offsets(&self, point: f32) -> Vec4 {
        (self.min - point) + (self.max - point)
    }
}

/// The cells in these columns and these rows.
#[inline(always)]
pub(crate) fn cells(columns: u32, rows: u32) -> CellSet {
    let pairs = (rows | rows << 6) & 0x0303;
    ((pairs | pairs << 3) & 0x1111) * columns
}

/// The columns that have any of `cells`.
#[inline(always)]
pub(crate) fn columns_of(cells: CellSet) -> u32 {
    (cells | cells >> 4 | cells >> 8 | cells >> 12) & 0xF
}

impl Layout {
    /// The window that holds every cell that meets `area`, in which y is up, if there is one.
    #[inline(always)]
    pub(crate) fn window(&self, area: Aabb) -> Option<Window<'_>> {
        let corner = Vec2::new(area.min.x, if self.y_up { area.min.y } else { -area.max.y });
        let last = UVec2::new(self.map.columns().checked_sub(4)?, self.map.rows().checked_sub(4)?);
        let cell = ((corner.as_dvec2() - self.origin) * self.cells_per_unit).max(DVec2::ZERO).min(last.as_dvec2());
        // Adding 2^52 leaves the nearest whole number in the low bits, more quickly than a cast.
        let whole = |cell: f64| (cell - 0.5 + 4_503_599_627_370_496.0 * 1.5).to_bits() as u32;
        let first = UVec2::new(whole(cell.x), whole(cell.y));
        let (columns, rows) = (self.lines(0, first.x), self.lines(1, first.y));
        let far = Vec2::new(area.max.x, if self.y_up { area.max.y } else { -area.min.y });
        let holds = (Vec2::new(columns.min.x, rows.min.x).cmplt(corner) | first.cmpeq(UVec2::ZERO))
            & (Vec2::new(columns.max.w, rows.max.w).cmpgt(far) | first.cmpeq(last));
        let [a, b, c, d] = self.map.four_by_four(first.x, first.y).filter(|_| holds.all())?;
        let (halves, rows) = match self.y_up {
            true => ([a | b << 32, c | d << 32], rows),
            false => ([d | c << 32, b | a << 32], Lines { min: -rows.max.wzyx(), max: -rows.min.wzyx() }),
        };
        let near = cells(columns.meeting(area.min.x, area.max.x), rows.meeting(area.min.y, area.max.y));
        let unlike = |code: u16| bytes_unlike(halves[0], code as u8) | bytes_unlike(halves[1], code as u8) << 8;
        let (filled, not_solid) = (unlike(Palette::EMPTY) & near, unlike(Palette::SOLID));
        let codes = (u128::from(halves[0]) | u128::from(halves[1]) << 64).to_le_bytes();
        Some(Window {
            layout: self,
            first,
            codes,
            columns,
            rows,
            solid: filled & !not_solid,
            other: filled & not_solid,
        })
    }

    /// The sides of four cells from `first` on, just as [`cell_bounds`](Self::cell_bounds) has them.
    #[inline(always)]
    fn lines(&self, axis: usize, first: u32) -> Lines {
        let (origin, size, first) = (self.origin[axis], self.cell_size[axis], f64::from(first));
        let min = (origin + (first + DVec4::new(0.0, 1.0, 2.0, 3.0)) * size).as_vec4();
        Lines { min, max: min.yzww().with_w((origin + (first + 4.0) * size) as f32) }
    }
}

/// A bit for each byte of `bytes` that is not `code`.
#[inline(always)]
fn bytes_unlike(bytes: u64, code: u8) -> u32 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    let difference = bytes ^ (ONES * u64::from(code));
    let high_bits = (((difference & (ONES * 0x7F)) + ONES * 0x7F) | difference) & (ONES * 0x80);
    (high_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32
}

impl Window<'_> {
    #[inline(always)]
    fn entry(&self, place: u32) -> &Entry {
        self.layout.map.entry_of(self.codes[place as usize % 16].into())
    }

    #[inline(always)]
    pub(crate) fn tile(&self, place: u32) -> &Tile {
        &self.entry(place).tile
    }

    #[inline(always)]
    pub(crate) fn is_full(&self, place: u32) -> bool {
        self.entry(place).is_full
    }

    /// The heights of a full tile or a slope at its left and its right, as fractions.
    #[inline(always)]
    pub(crate) fn heights(&self, place: u32) -> Option<[f32; 2]> {
        self.entry(place).heights
    }

    /// The column and row in the map.
    #[inline(always)]
    pub(crate) fn cell(&self, place: u32) -> [u32; 2] {
        [self.first.x + place % 4, self.first.y + if self.layout.y_up { place / 4 } else { 3 - place / 4 }]
    }
}
