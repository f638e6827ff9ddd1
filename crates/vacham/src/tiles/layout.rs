//! A tilemap where it stands in the world: which cells are where, and what shapes they hold.

use std::ops::Range;

use glam::{DVec2, UVec2, Vec2};

use super::glance::Glance;
use super::palette::Entry;
use super::tile::Fill;
use super::{Tile, Tilemap};
use crate::geometry::{Aabb, Beam, Form, Shape};

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(crate) map: Tilemap,
    pub(super) origin: DVec2,
    pub(super) cell_size: DVec2,
    pub(super) cells_per_unit: DVec2,
    pub(super) y_up: bool,
    pub(super) glance: Glance,
}

/// One polygon of a tile, or the whole of a full one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileShape<'a> {
    pub(crate) shape: Shape<'a>,
    pub(crate) cell: [u32; 2],
    pub(crate) tile: &'a Tile,
}

impl Layout {
    pub(crate) fn new(map: Tilemap, y_up: bool) -> Self {
        let (unset, glance) = (DVec2::ZERO, Glance::default());
        let mut layout = Self { map, origin: unset, cell_size: unset, cells_per_unit: unset, y_up, glance };
        layout.set(Vec2::ZERO, Vec2::ONE);
        layout
    }

    /// The scale must be positive.
    pub(crate) fn set(&mut self, origin: Vec2, scale: Vec2) {
        self.origin = origin.as_dvec2();
        self.cell_size = self.map.tile_size().as_dvec2() * scale.as_dvec2();
        self.cells_per_unit = self.cell_size.recip();
        self.glance = Glance::new(origin, self.cells_per_unit.as_vec2(), self.counts());
    }

    /// The bounds that it would have.
    pub(crate) fn bounds_at(&self, origin: Vec2, scale: Vec2) -> Aabb {
        let cell_size = self.map.tile_size().as_dvec2() * scale.as_dvec2();
        Aabb { min: origin, max: (origin.as_dvec2() + self.counts().as_dvec2() * cell_size).as_vec2() }
    }

    #[inline]
    fn counts(&self) -> UVec2 {
        UVec2::new(self.map.columns(), self.map.rows())
    }

    /// Neighbours get their shared side from the same sum, so there is no crack between them.
    #[inline]
    pub(crate) fn cell_bounds(&self, cell: [u32; 2]) -> Aabb {
        let corner = |cell: DVec2| (self.origin + cell * self.cell_size).as_vec2();
        let cell = UVec2::from(cell).as_dvec2();
        Aabb { min: corner(cell), max: corner(cell + 1.0) }
    }

    /// The columns and the rows of at least every cell that meets `area`.
    #[inline]
    fn cells_meeting(&self, area: Aabb) -> [Range<u32>; 2] {
        let (min, max, counts) = (area.min.as_dvec2(), area.max.as_dvec2(), self.counts().as_dvec2());
        let rounding = max.max(-min) * f64::from(f32::EPSILON) + self.cell_size * 1e-6;
        let first = ((min - rounding - self.origin) * self.cells_per_unit).max(DVec2::ZERO).min(counts);
        let end = ((max + rounding - self.origin) * self.cells_per_unit + 1.0).max(DVec2::ZERO).min(counts);
        [first.x as u32..end.x as u32, first.y as u32..end.y as u32]
    }

    /// Visits, row by row, at least every cell that meets `area` and is not [`Tile::EMPTY`].
    pub(crate) fn tiles_in(&self, area: Aabb, mut visit: impl FnMut([u32; 2], Tile)) {
        self.each_entry(self.cells_meeting(area), |cell, entry| {
            visit(cell, entry.tile);
            true
        });
    }

    /// Visits, row by row, at least every shape that meets `area`, for as long as `visit` returns true.
    #[inline]
    pub(crate) fn shapes_in<'a>(&'a self, area: Aabb, mut visit: impl FnMut(TileShape<'a>) -> bool) -> bool {
        self.each_entry(self.cells_meeting(area), |cell, entry| self.each_shape(cell, entry, &mut visit))
    }

    /// Visits at least every shape that `beam` meets within `limit`, nearest cells first. `visit` returns a new limit.
    pub(crate) fn shapes_along<'a>(
        &'a self,
        beam: &Beam,
        mut limit: f64,
        mut visit: impl FnMut(TileShape<'a>) -> f64,
    ) -> f64 {
        // In cells, with room for the rounding of their sides.
        let counts = self.counts().as_dvec2();
        let farthest = self.origin.abs() * self.cells_per_unit + counts;
        let room = farthest * f64::from(2.0 * f32::EPSILON) + 1e-6;
        let min = (beam.min - self.origin) * self.cells_per_unit - room;
        let max = (beam.max - self.origin) * self.cells_per_unit + room;
        let pace = beam.direction * self.cells_per_unit;
        let (along, across) = if pace.x.abs() >= pace.y.abs() { (0, 1) } else { (1, 0) };
        let covered = |axis: usize, from: f64, to: f64| {
            let (from, to) = (pace[axis] * from, pace[axis] * to);
            let (least, most) = if from < to { (from, to) } else { (to, from) };
            let within = |cell: f64| if cell < counts[axis] { cell } else { counts[axis] } as u32;
            within(min[axis] + least)..within(max[axis] + most + 1.0)
        };
        let (lines, per_line, is_forward) = (covered(along, 0.0, limit), pace[along].recip(), pace[along] > 0.0);
        let (lead, trail) = if is_forward { (max[along], min[along] - 1.0) } else { (min[along] - 1.0, max[along]) };
        for step in 0..lines.len() as u32 {
            let line = if is_forward { lines.start + step } else { lines.end - 1 - step };
            let (from, to) = ((f64::from(line) - lead) * per_line, (f64::from(line) - trail) * per_line);
            if from > limit {
                break;
            }
            let others = covered(across, if from > 0.0 { from } else { 0.0 }, if to < limit { to } else { limit });
            let cells = if along == 0 { [line..line + 1, others] } else { [others, line..line + 1] };
            self.each_entry(cells, |cell, entry| {
                self.each_shape(cell, entry, &mut |shape| {
                    limit = visit(shape);
                    true
                })
            });
        }
        limit
    }

    #[inline(always)]
    fn each_entry<'a>(
        &'a self,
        [columns, rows]: [Range<u32>; 2],
        mut visit: impl FnMut([u32; 2], &'a Entry) -> bool,
    ) -> bool {
        for row in rows {
            for column in columns.clone() {
                if self.map.entry(column, row).is_some_and(|entry| !visit([column, row], entry)) {
                    return false;
                }
            }
        }
        true
    }

    #[inline]
    fn each_shape<'a>(&self, cell: [u32; 2], entry: &'a Entry, visit: &mut impl FnMut(TileShape<'a>) -> bool) -> bool {
        let bounds = self.cell_bounds(cell);
        let mut visit = |form| visit(TileShape { shape: Shape { bounds, form }, cell, tile: &entry.tile });
        if entry.is_full {
            return visit(Form::Rect);
        }
        let flipped = !self.y_up && !matches!(entry.tile.fill, Fill::Shape(_));
        entry.polygons.iter().all(|chain| visit(Form::Cell { chain, flipped }))
    }
}
