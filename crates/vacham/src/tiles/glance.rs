//! A rough look at a few cells, which is all that it takes to tell that a body is in the open.

use glam::{UVec2, UVec4, Vec2, Vec2Swizzles, Vec4};

use super::Layout;
use crate::geometry::{Aabb, OUTWARDS};

/// From 2^23 to 2^24 floats are whole numbers, so adding this rounds, and the low bits are the result.
const WHOLE: f32 = 8_388_608.0;

/// A layout's numbers in `f32`, twice over for two corners at once.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Glance {
    origin: Vec4,
    cells_per_unit: Vec4,
    last_cell: Vec4,
}

impl Glance {
    pub(super) fn new(origin: Vec2, cells_per_unit: Vec2, counts: UVec2) -> Self {
        Self { origin: origin.xyxy(), cells_per_unit: cells_per_unit.xyxy(), last_cell: counts.as_vec2().xyxy() - 1.0 }
    }

    /// The first column and row that could meet `area`, then the last, unless they are too large for `f32`.
    #[inline(always)]
    fn cells(&self, area: Aabb) -> Option<UVec4> {
        let cells = (area.sides() - self.origin) * self.cells_per_unit;
        // For the rounding of these sums, and of the cells' own sides.
        let margin = (area.sides().abs() * self.cells_per_unit + cells.abs() + 1.0) * (4.0 * f32::EPSILON);
        let cells = cells + margin * OUTWARDS - 0.5;
        let whole = UVec4::from_array((cells.max(Vec4::ZERO).min(self.last_cell) + WHOLE).to_array().map(f32::to_bits));
        cells.abs().cmplt(Vec4::splat(WHOLE)).all().then_some(whole.wrapping_sub(UVec4::splat(WHOLE.to_bits())))
    }
}

impl Layout {
    /// Whether a glance can tell that no tile meets `area`, which is in world space.
    #[inline(always)]
    pub(crate) fn is_plainly_empty(&self, area: Aabb) -> bool {
        let Some(UVec4 { x, y, z: last_x, w: last_y }) = self.glance.cells(area) else { return false };
        let (more_columns, more_rows) = (last_x.wrapping_sub(x), last_y.wrapping_sub(y));
        if (more_columns | more_rows) >= 4 {
            return false;
        }
        self.map.any_in_four_columns(x, y, last_y).is_some_and(|any| any << (24 - 8 * more_columns) == 0)
    }
}

#[cfg(test)]
#[test]
fn a_glance_never_misses_a_tile_and_sees_most_open_space() {
    use super::{Tile, Tilemap};

    let mut rng = fastrand::Rng::with_seed(1);
    for (origin, size) in [(0.0, 16.0), (-333.3, 0.7), (1e6, 1.3), (-1e6, 48.0), (1e-9, 1e-8)] {
        let map =
            Tilemap::from_fn(37, 200, [size; 2], |_, _| if rng.u8(..20) == 0 { Tile::SOLID } else { Tile::EMPTY });
        let (mut layout, mut open) = (Layout::new(map.unwrap(), true), 0);
        layout.set(Vec2::splat(origin), Vec2::ONE);
        for _ in 0..5000 {
            // On the cells' own sides, where rounding decides.
            let first = [rng.u32(..40), rng.u32(..203)];
            let corner = |cell| layout.cell_bounds(cell).min;
            let area = Aabb::new(corner(first), corner(first.map(|line| line + rng.u32(..2))));
            if layout.is_plainly_empty(area) {
                layout.tiles_in(area.grown([size; 2]), |cell, _| assert!(!layout.cell_bounds(cell).meets(area)));
                open += 1;
            }
        }
        assert!(open > 2500, "{open} of 5000 at {origin}");
    }
}
