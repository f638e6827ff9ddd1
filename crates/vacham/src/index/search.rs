//! Finds the boxes in an area or along a beam.

use glam::Vec2;

use super::columns::{Band, Block, LANES};
use super::grid::Grid;
use super::{Groups, Index};
use crate::geometry::{Aabb, Beam};

/// A segment longer than this many rows are tall is better searched in stages, which can stop at a hit.
const SHORT_SEGMENT: f32 = 4.0;

/// Slots gathered with no branch that depends on a hit, for a caller that tests them the same way.
pub(crate) struct Batch {
    slots: [u32; Self::CAPACITY],
    len: usize,
}

impl Batch {
    pub(crate) const CAPACITY: usize = 32;

    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self { slots: [0; _], len: 0 }
    }

    /// All that was found, unless that was too much.
    #[inline(always)]
    pub(crate) fn slots(&self) -> Option<&[u32]> {
        self.slots.get(..self.len).filter(|slots| slots.len() < Self::CAPACITY)
    }

    #[inline(always)]
    fn add(&mut self, slots: &[u32], lanes: u32) {
        for (lane, &slot) in slots[..LANES].iter().enumerate() {
            self.slots[self.len % Self::CAPACITY] = slot;
            self.len += (lanes >> lane & 1) as usize;
        }
    }
}

impl Index {
    /// Visits, once each, at least every slot in `groups` whose bounds overlap or touch `area`.
    #[inline(always)]
    pub(crate) fn near(&self, area: Aabb, groups: Groups, mut visit: impl FnMut(u32)) {
        for grid in self.grids.iter().filter(|grid| grid.groups & groups != 0) {
            let area = area.grown([grid.drift; 2]);
            if !grid.bounds.meets(area) {
            } else if grid.live == 1 && grid.run.len() == 1 {
                // A tilemap is often alone in its class of size.
                visit(self.columns.slots[grid.run.start]);
            } else {
                self.scan(grid, area, |block| block.meeting(area), |slots, lanes| each_lane(slots, lanes, &mut visit));
            }
        }
    }

    /// [`near`](Self::near), into a batch.
    #[inline(always)]
    pub(crate) fn gather_near(&self, area: Aabb, groups: Groups, batch: &mut Batch) {
        for grid in self.grids.iter().filter(|grid| grid.groups & groups != 0) {
            let area = area.grown([grid.drift; 2]);
            if area.size().max_element() > SHORT_SEGMENT * grid.leeway && !grid.is_flat() {
                return batch.len = Batch::CAPACITY;
            }
            self.scan(grid, area, |block| block.meeting(area), |slots, lanes| batch.add(slots, lanes));
        }
    }

    /// Gathers at least every slot in `groups` whose bounds a short segment meets. A long one counts as too much.
    #[inline(always)]
    pub(crate) fn gather_across(&self, from: Vec2, to: Vec2, groups: Groups, batch: &mut Batch) {
        for grid in self.grids.iter().filter(|grid| grid.groups & groups != 0) {
            let area = Aabb::spanning(from, to).grown([grid.drift; 2]);
            if area.size().max_element() > SHORT_SEGMENT * grid.leeway && !grid.is_flat() {
                return batch.len = Batch::CAPACITY;
            }
            let band = Band::around(Aabb::new(from, from).grown([grid.drift; 2]), (to - from).perp(), area);
            let test = |block: Block| block.meeting(area) & block.reaching(band);
            self.scan(grid, area, test, |slots, lanes| batch.add(slots, lanes));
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
                let area = beam.cover(from, to).grown([grid.drift; 2]);
                let band = Band::around(beam.cover(from, from).grown([grid.drift; 2]), normal, area);
                let test = |block: Block| block.meeting(area) & block.reaching(band);
                self.scan(grid, area, test, |slots, lanes| each_lane(slots, lanes, |slot| limit = visit(slot)));
                if to >= exit || to >= limit {
                    break;
                }
                (from, stages) = (to, stages - 1);
            }
        }
    }

    /// Calls `found` with the slots from the start of each block on, and the lanes that `test` chose.
    #[inline(always)]
    fn scan(&self, grid: &Grid, area: Aabb, test: impl Fn(Block) -> u32, mut found: impl FnMut(&[u32], u32)) {
        grid.runs(&self.starts, area, |run| {
            self.columns.scan(run, &test, |at, lanes| found(&self.columns.slots[at..], lanes))
        });
    }
}

#[inline(always)]
fn each_lane(slots: &[u32], mut lanes: u32, mut visit: impl FnMut(u32)) {
    while lanes != 0 {
        visit(slots[lanes.trailing_zeros() as usize]);
        lanes &= lanes - 1;
    }
}
