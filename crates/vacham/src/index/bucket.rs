//! The boxes of one class.
//!
//! They are packed into grids that never change shape, and the grids are stacked in tiers, the newest on top. A step
//! takes what changed out of the old tiers and packs it into a new one, so what rests sinks to the bottom and costs
//! nothing. Between steps, a box that moves a little stays where it is filed, and searches of its grid widen by that
//! drift. One that moves far, or is new, joins a short loose list on top. Tiers of like size merge, so there are few.

use super::Class;
use super::columns::Columns;
use super::grid::{Grid, Role};
use super::raster::Raster;

/// Room for fewer boxes than this is kept, so that waves of enemies allocate nothing.
const WORTH_GIVING_BACK: usize = 16_384;
pub(super) const NOWHERE: u16 = u16::MAX;

/// Where a slot is filed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Proxy {
    /// Its place in the bucket's columns.
    pub(super) at: u32,
    /// How far any side may be from where it is filed.
    pub(super) drift: f32,
    pub(super) bucket: u16,
    pub(super) grid: u16,
}

impl Proxy {
    pub(super) const UNLISTED: Self = Self { at: 0, drift: 0.0, bucket: NOWHERE, grid: NOWHERE };
}

#[derive(Debug, Default)]
pub(super) struct Bucket {
    pub(super) class: Class,
    /// How many boxes it holds.
    pub(super) live: usize,
    /// Their slots, if they are no more than this holds.
    few: [u32; 2],
    pub(super) grids: Vec<Grid>,
    pub(super) columns: Columns,
    /// For each grid, where each cell's boxes start in the columns.
    pub(super) starts: Vec<u32>,
    /// Of the lowest tier, if the class is fixed.
    pub(super) raster: Raster,
    /// The last step left its changed boxes where they were filed.
    pub(super) is_deferred: bool,
    /// About how many moves have searched it while it drifted, since the last step.
    pub(super) searches: usize,
    /// During a step: its slots that changed, the first grid that holds them, and whether they are in the joint bucket.
    pub(super) changed: Vec<u32>,
    pub(super) first_fresh: usize,
    pub(super) is_joined: bool,
    /// During a step: how far beyond its bounds any swept box's path reaches.
    pub(super) path_reach: f32,
}

impl Bucket {
    /// Copies all that outlasts a step, into the memory that it has.
    pub(super) fn copy_from(&mut self, source: &Self) {
        (self.class, self.live, self.is_deferred) = (source.class, source.live, source.is_deferred);
        let (boxes, cells) = source.ends();
        self.few = source.few;
        self.grids.clone_from(&source.grids);
        self.columns.copy_from(&source.columns, boxes);
        self.raster.copy_from(&source.raster);
        self.starts.clear();
        self.starts.extend_from_slice(&source.starts[..cells]);
    }

    /// How much of the columns and of the starts its grids use.
    pub(super) fn ends(&self) -> (usize, usize) {
        self.grids.last().map_or((0, 0), |top| (top.run.end, top.table.end))
    }

    #[inline]
    pub(super) fn erase(&mut self, proxy: Proxy) {
        self.live -= 1;
        self.grids[usize::from(proxy.grid)].live -= 1;
        if usize::from(proxy.grid) < self.raster.grids {
            let (slot, filed) = self.columns.read().get(proxy.at as usize);
            self.raster.erase(slot, filed);
        }
        self.columns.erase(proxy.at as usize);
    }

    pub(super) fn is_mostly_erased(&self) -> bool {
        4 * self.live < self.ends().0
    }

    /// Every solid starts in a fixed bucket. If a great many have left it for good, so should their memory.
    pub(super) fn give_back_memory(&mut self) {
        let (boxes, cells) = self.ends();
        if self.class.is_fixed && self.columns.slots.capacity() > WORTH_GIVING_BACK.max(2 * boxes) {
            let (columns, mut starts) = (std::mem::take(&mut self.columns), std::mem::take(&mut self.starts));
            self.columns.copy_from(&columns, boxes);
            starts.truncate(cells);
            starts.shrink_to_fit();
            self.raster.give_back_memory();
            (self.starts, self.changed) = (starts, Vec::new());
        }
    }

    /// All its slots, if they are too few to be worth a search. A level's tilemaps often are.
    #[inline(always)]
    pub(super) fn few(&self) -> Option<&[u32]> {
        self.few.get(..self.live)
    }

    /// Brings [`few`](Self::few) up to date after a slot has come or gone.
    #[inline]
    pub(super) fn list_few(&mut self) {
        if self.live <= self.few.len() {
            let places = (0..self.ends().0).filter(|&at| !self.columns.is_erased(at));
            self.few.iter_mut().zip(places).for_each(|(slot, at)| *slot = self.columns.slots[at]);
        }
    }

    /// Gives the lowest tier a raster, if it is fixed and new. Loading a level packs it many times, so this is left for later.
    pub(super) fn draw_raster(&mut self) {
        if self.class.is_fixed && !self.raster.is_drawn {
            let larger = self.grids.iter().skip(1).take_while(|grid| grid.role == Role::Larger).count();
            self.raster.draw(&self.grids[..self.grids.len().min(1 + larger)], self.columns.read());
        }
    }

    /// The grids that the raster does not stand for.
    #[inline(always)]
    pub(super) fn upper_grids(&self) -> &[Grid] {
        &self.grids[self.raster.grids..]
    }

    pub(super) fn tier_count(&self) -> usize {
        self.grids.iter().filter(|grid| grid.role != Role::Larger).count()
    }

    #[inline]
    pub(super) fn meets(&self, other: &Self) -> bool {
        self.class.rule.meets(other.class.rule)
    }

    pub(super) fn validate(&self) {
        let mut end = 0;
        for grid in &self.grids {
            assert_eq!(std::mem::replace(&mut end, grid.run.end), grid.run.start, "a grid follows the last");
            assert_eq!(grid.run.clone().filter(|&at| !self.columns.is_erased(at)).count(), grid.live, "a grid's boxes");
        }
        assert_eq!(self.grids.iter().map(|grid| grid.live).sum::<usize>(), self.live, "a bucket's boxes");
    }
}
