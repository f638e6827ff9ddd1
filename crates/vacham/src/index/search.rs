//! Finds the boxes in an area or along a beam.

use super::columns::{Band, Block};
use super::grid::Grid;
use super::{Groups, Index};
use crate::geometry::{Aabb, Beam};

impl Index {
    /// Visits, once each, at least every slot in `groups` whose bounds overlap or touch `area`.
    #[inline(always)]
    pub(crate) fn near(&self, area: Aabb, groups: Groups, mut visit: impl FnMut(u32)) {
        for grid in self.grids.iter().filter(|grid| grid.groups & groups != 0) {
            let area = area.grown([grid.drift; 2]);
            if grid.bounds.meets(area) {
                self.scan(grid, area, |block| block.meeting(area), &mut visit);
            }
        }
    }

    /// Visits at least every slot in `groups` whose bounds `beam` meets within `limit`, some more than once.
    ///
    /// Nearer ones tend to come first, and `visit` returns a new limit.
    #[inline(always)]
    pub(crate) fn along(&self, beam: &Beam, mut limit: f64, groups: Groups, mut visit: impl FnMut(u32) -> f64) {
        let speed = beam.direction.abs().max_element();
        let normal = (beam.direction.perp() / speed).as_vec2();
        // Large boxes first: a tilemap or a long wall often ends the search early.
        for grid in self.grids.iter().rev().filter(|grid| grid.groups & groups != 0) {
            let Some((mut from, exit)) = beam.clip(grid.bounds.grown([grid.drift; 2]), limit) else { continue };
            let stage = f64::from(grid.leeway).max((beam.max - beam.min).max_element()) / speed;
            // Past this many stages it is quicker to test all that is left at once.
            let mut stages = if grid.is_flat() { 0 } else { grid.run.len() / 16 };
            loop {
                let end = if exit < limit { exit } else { limit };
                let to = if stages > 0 && from + stage * 1.25 < end { from + stage } else { end };
                let start = beam.cover(from, from).grown([grid.drift; 2]);
                let area = beam.cover(from, to).grown([grid.drift; 2]);
                let rounding = area.max.max(-area.min).element_sum() * (8.0 * f32::EPSILON);
                let (a, b) = (start.min * normal, start.max * normal);
                let (low, high) = (a.min(b).element_sum() - rounding, a.max(b).element_sum() + rounding);
                let test = |block: Block| block.meeting(area) & block.reaching(Band { normal, low, high });
                self.scan(grid, area, test, &mut |slot| limit = visit(slot));
                if to >= exit || to >= limit {
                    break;
                }
                (from, stages) = (to, stages - 1);
            }
        }
    }

    #[inline(always)]
    fn scan(&self, grid: &Grid, area: Aabb, test: impl Fn(Block) -> u32, visit: &mut impl FnMut(u32)) {
        grid.runs(&self.starts, area, |run| {
            self.columns.scan(run, &test, |at, mut lanes| {
                while lanes != 0 {
                    visit(self.columns.slots[at + lanes.trailing_zeros() as usize]);
                    lanes &= lanes - 1;
                }
            });
        });
    }
}
