//! Tall rows of narrow cells. Each row spreads its own cells over its own agents, so empty land costs nothing.
//!
//! What would slow a grid is left to the quadtree: agents far larger than most, and the contents of overfull cells.

mod build;

use std::ops::{ControlFlow, Range};

use fearless_simd::{Simd, dispatch};
use glam::Vec2;

use super::lanes::{gap, greater, length, lesser, padded};
use super::search::Search;
use crate::geometry::Aabb;

/// A first search aims to catch this many times the agents wanted, and two more, so that it seldom needs a second.
const OVERSHOOT: f32 = 1.5;

#[derive(Clone, Default)]
pub(super) struct Grid {
    /// The last is for the agents that are too large, and is empty once built.
    rows: Vec<Row>,
    /// For each row, where each of its cells starts and the last one ends, counted from the row's first slot.
    cells: Vec<u32>,
    down: Ruler,
    row_height: f32,
    /// Around the centres.
    bounds: Aabb,
    largest_radius: f32,
    len: usize,
    /// For each chunk of the input, where each row starts in it. Only a build reads it.
    chunk_rows: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Row {
    /// Around the centres.
    bounds: Aabb,
    largest_radius: f32,
    across: Ruler,
    first_cell: u32,
    first_slot: u32,
    len: u32,
    /// How many agents were sorted into the row, before any were handed to the quadtree.
    arrivals: u32,
}

/// Numbers the equal steps along an axis. The first and last steps reach out without end.
#[derive(Clone, Copy, Default)]
struct Ruler {
    origin: f32,
    steps_per_unit: f32,
    last: f32,
}

impl Ruler {
    /// Never falls as `at` grows, which is all that a search relies on.
    #[inline(always)]
    fn step(&self, at: f32) -> usize {
        /// Adding this leaves a float's nearest integer in its low bits, for less than a checked cast costs.
        const ROUNDER: f32 = (1 << 23) as f32;
        let step = lesser(greater((at - self.origin) * self.steps_per_unit, 0.0), self.last);
        ((step + ROUNDER).to_bits() - ROUNDER.to_bits()) as usize
    }
}

impl Grid {
    /// How many slots, from the first, the grid covers.
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn clear(&mut self) {
        self.rows.clear();
        self.len = 0;
    }

    pub(super) fn row_count(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn row_slots(&self, row: usize) -> Range<usize> {
        let Row { first_slot, len, .. } = self.rows[row];
        first_slot as usize..(first_slot + len) as usize
    }

    /// Slots that include all of the row's agents from `left` to `right`.
    #[inline(always)]
    fn slots(&self, row: &Row, left: f32, right: f32) -> Range<usize> {
        let start = |cell: usize| (row.first_slot + self.cells[row.first_cell as usize + cell]) as usize;
        start(row.across.step(left))..start(row.across.step(right) + 1)
    }

    /// Visits runs of slots that include every agent whose circle reaches `area`.
    #[inline(always)]
    pub(super) fn cover(&self, area: Aabb, mut visit: impl FnMut(Range<usize>) -> ControlFlow<()>) -> ControlFlow<()> {
        if self.len > 0 && area.min.y <= area.max.y {
            let reach = padded(self.largest_radius);
            let (min, max) = (area.min - reach, area.max + reach);
            for row in &self.rows[self.down.step(min.y)..=self.down.step(max.y)] {
                visit(self.slots(row, min.x, max.x))?;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline]
    pub(super) fn search(&self, search: &mut Search) {
        if self.len > 0 {
            dispatch!(crate::simd::level(), simd => self.search_rings(simd, search));
        }
    }

    /// Searches ever wider rings, until one settles the answer.
    #[inline(always)]
    fn search_rings<S: Simd>(&self, simd: S, search: &mut Search) {
        let (point, is_first) = (search.point(), search.len() == 0);
        let nearest = search.distance_to(self.bounds);
        let farthest = length((point - self.bounds.min).max(self.bounds.max - point));
        let home = self.down.step(point.y);
        let (mut inner, mut width) = (nearest, self.guess_radius(&self.rows[home], point.x, search.wanted()));
        loop {
            let needed = lesser(search.horizon(self.largest_radius), farthest);
            if inner > needed {
                return;
            }
            let outer = greater(lesser(nearest + width, needed), inner);
            self.search_ring(simd, search, home, inner, outer);
            if is_first {
                search.tighten_to(outer)
            } else {
                search.tighten()
            }
            // The next float up. After the greatest comes infinity, which is never needed.
            (inner, width) = (f32::from_bits(outer.to_bits() + 1), greater(2.0 * width, outer * f32::EPSILON));
        }
    }

    /// Offers the agents from `inner` to `outer` away, both included. It works outwards from the `home` row, so that
    /// early finds narrow the later rows.
    #[inline(always)]
    fn search_ring<S: Simd>(&self, simd: S, search: &mut Search, home: usize, inner: f32, outer: f32) {
        let point = search.point();
        let (first, last) = (self.down.step(point.y - padded(outer)), self.down.step(point.y + padded(outer)));
        let mut visited = 0;
        while first + visited <= last {
            // Looking up a few rows before reading any lets their cache misses overlap.
            let mut runs = [const { 0..0 }; 4];
            let count = runs.len().min(last + 1 - first - visited);
            for run in &mut runs[..count] {
                let row = &self.rows[if home + visited <= last { home + visited } else { last - visited }];
                *run = self.chord(row, point, lesser(search.horizon(row.largest_radius), outer));
                visited += 1;
            }
            for run in &runs[..count] {
                search.scan(simd, run.clone(), inner, outer);
            }
        }
    }

    /// Slots that include all of the row's agents within `radius` of `point`.
    #[inline(always)]
    fn chord(&self, row: &Row, point: Vec2, radius: f32) -> Range<usize> {
        let gap = gap(row.bounds, point);
        let square = padded(radius) * padded(radius);
        let half_chord = greater(square - gap.y * gap.y, 0.0).sqrt();
        let slots = self.slots(row, point.x - half_chord, point.x + half_chord);
        slots.start..if gap.length_squared() <= square { slots.end } else { slots.start }
    }

    /// The radius that should hold a few more than `wanted` agents, from how densely `row` is filled around `x`.
    #[inline(always)]
    fn guess_radius(&self, row: &Row, x: f32, wanted: usize) -> f32 {
        let half_width = self.row_height;
        let agents = self.slots(row, x - half_width, x + half_width).len() as f32 + 1.0;
        let cell_width = if row.across.last > 0.0 { row.across.steps_per_unit.recip() } else { 0.0 };
        let area_each = (2.0 * half_width + cell_width) * self.row_height / agents;
        padded(((OVERSHOOT * wanted as f32 + 2.0) * area_each * std::f32::consts::FRAC_1_PI).sqrt())
    }
}
