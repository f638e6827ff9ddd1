//! Searches the grid: first a disc that should hold enough agents, and then, if it did not, what lies beyond.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};
use glam::Vec2;

use super::Grid;
use super::row::Row;
use super::row_tree::ROOT;
use crate::crowd::columns::LANES;
use crate::crowd::lanes::{gap, greater, lesser, padded};
use crate::crowd::search::Search;

/// The disc aims to catch this many times the agents wanted, and two more, so that it is seldom too small.
const OVERSHOOT: f32 = 1.5;

/// A search that reaches past more rows than this uses the row tree, instead of reading every row.
const FEW_ROWS: f32 = 8.0;

impl Grid {
    #[inline]
    pub(in crate::crowd) fn search(&self, search: &mut Search) {
        if self.len > 0 {
            dispatch!(crate::simd::level(), simd => self.search_outwards(simd, search));
        }
    }

    #[inline(always)]
    fn search_outwards<S: Simd>(&self, simd: S, search: &mut Search) {
        let (point, is_first) = (search.point(), search.len() == 0);
        let home = self.down.bin(point.y);
        let (mut inner, mut outer) = (0.0, self.guess_radius(&self.rows[home], point.x, search.wanted()));
        loop {
            outer = lesser(outer, search.max_distance(self.largest_radius));
            if inner > outer {
                return;
            }
            if outer > FEW_ROWS * self.row_height {
                return self.search_band(ROOT, search, inner);
            }
            self.search_ring(simd, search, home, inner, outer);
            if is_first {
                search.tighten_to(simd, outer)
            } else {
                search.tighten()
            }
            (inner, outer) = (f32::from_bits(outer.to_bits() + 1), f32::INFINITY);
        }
    }

    /// Offers the agents from `inner` to `outer` away, both included. It works outwards from the `home` row, so that
    /// early finds narrow the later rows.
    #[inline(always)]
    fn search_ring<S: Simd>(&self, simd: S, search: &mut Search, home: usize, inner: f32, outer: f32) {
        let point = search.point();
        let (first, last) = (self.down.bin(point.y - padded(outer)), self.down.bin(point.y + padded(outer)));
        let mut visited = 0;
        while first + visited <= last {
            // Looking up a few rows before reading any lets their cache misses overlap.
            let mut runs = [const { 0..0 }; 4];
            let count = runs.len().min(last + 1 - first - visited);
            for run in &mut runs[..count] {
                let row = &self.rows[if home + visited <= last { home + visited } else { last - visited }];
                *run = self.chord(row, point, lesser(search.max_distance(row.largest_radius), outer));
                visited += 1;
            }
            for run in &runs[..count] {
                search.scan(simd, run.clone(), inner, outer);
            }
        }
    }

    /// Offers the band's agents that are at least `inner` away, its nearer half first.
    fn search_band(&self, band: usize, search: &mut Search, inner: f32) {
        if let Some(row) = self.tree.row(band) {
            return self.search_row(&self.rows[row], search, inner);
        }
        let [a, b] = [2 * band, 2 * band + 1].map(|half| (half, self.tree.distance(half, search.point())));
        for (half, distance) in if a.1 <= b.1 { [a, b] } else { [b, a] } {
            if distance <= search.max_distance(self.largest_radius) {
                self.search_band(half, search, inner);
            }
        }
    }

    fn search_row(&self, row: &Row, search: &mut Search, inner: f32) {
        let point = search.point();
        let chord = |search: &Search| self.chord(row, point, search.max_distance(row.largest_radius));
        let whole = chord(search);
        let few = search.wanted().min(whole.len()).max(LANES);
        if whole.len() <= 4 * few {
            return search.scan_beyond(whole, inner);
        }
        // Those nearest along the row go first, since they shorten the chord for the rest.
        let cell = self.slots(row, point.x, point.x);
        let middle = cell.start.saturating_sub(few).max(whole.start)..(cell.end + few).min(whole.end);
        search.scan_beyond(middle.clone(), inner);
        let rest = chord(search);
        search.scan_beyond(rest.start..rest.end.min(middle.start), inner);
        search.scan_beyond(rest.start.max(middle.end)..rest.end, inner);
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
        let cell_width = if row.across.last > 0.0 { row.across.bins_per_unit.recip() } else { 0.0 };
        let area_each = (2.0 * half_width + cell_width) * self.row_height / agents;
        padded(((OVERSHOOT * wanted as f32 + 2.0) * area_each * std::f32::consts::FRAC_1_PI).sqrt())
    }
}
