//! The broad phase: which boxes may meet an area, a beam or each other.
//!
//! Boxes are packed into grids that never change shape, and the grids are stacked in tiers, the newest on top. A step
//! takes what changed out of the old tiers and packs it into a new one, so what rests sinks to the bottom and costs
//! nothing. Between steps, a box that moves a little stays where it is filed, and searches of its grid widen by that
//! drift. One that moves far, or is new, joins a short loose list on top. Tiers of like size merge, so there are few.
//!
//! Nothing here decides a result: callers test each candidate exactly, and break ties by id.

mod columns;
mod grid;
mod pack;
mod pairs;
mod plan;
mod search;
mod sort;

use columns::Columns;
use grid::Grid;
pub(crate) use search::Batch;
pub(crate) use sort::{pair_key, pair_slots, sort_pairs};

use crate::geometry::Aabb;

/// A set of layers, for solids in the low half and for triggers in the high half.
pub(crate) type Groups = u64;

#[inline]
pub(crate) fn groups(layers: u32, solids: bool, triggers: bool) -> Groups {
    (u64::from(layers) * u64::from(solids)) | (u64::from(layers) * u64::from(triggers)) << 32
}

/// What has happened to a slot since the last step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    None,
    /// It is a box that pairs by its bounds alone, and only they have changed.
    BoxMoved,
    Other,
}

const NOWHERE: u16 = u16::MAX;

#[derive(Clone, Copy, Debug)]
struct Record {
    bounds: Aabb,
    /// Its place in the columns.
    at: u32,
    /// How far any side may be from where it is filed.
    drift: f32,
    layers: u32,
    grid: u16,
    is_trigger: bool,
}

impl Record {
    const VACANT: Self = Self { bounds: Aabb::EMPTY, at: 0, drift: 0.0, layers: 0, grid: NOWHERE, is_trigger: false };

    #[inline]
    fn groups(&self) -> Groups {
        u64::from(self.layers) << (32 * u32::from(self.is_trigger))
    }
}

/// Keeps each slot's bounds, and finds those that are listed.
#[derive(Debug, Default)]
pub(crate) struct Index {
    records: Vec<Record>,
    /// By slot, and apart from the records so that all of them fit the cache.
    changes: Vec<Change>,
    grids: Vec<Grid>,
    columns: Columns,
    /// For each grid, where each cell's boxes start in the columns.
    starts: Vec<u32>,
    /// The slots that have changed since the last step.
    changed: Vec<u32>,
    cell_size: Option<f32>,
    /// Scratch for packing.
    slots: Vec<u32>,
    keys: Vec<u32>,
}

impl Index {
    pub(crate) fn new(cell_size: Option<f32>) -> Self {
        Self { cell_size, ..Self::default() }
    }

    /// Copies all but the scratch, into the memory that it has.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.records.clone_from(&source.records);
        self.changes.clone_from(&source.changes);
        self.grids.clone_from(&source.grids);
        self.columns.copy_from(&source.columns);
        self.starts.clone_from(&source.starts);
        self.changed.clone_from(&source.changed);
        self.cell_size = source.cell_size;
    }

    /// Adds a slot, which is not listed.
    pub(crate) fn push_slot(&mut self) {
        crate::growth::push(&mut self.records, Record::VACANT);
        crate::growth::push(&mut self.changes, Change::None);
    }

    #[inline]
    pub(crate) fn bounds(&self, slot: u32) -> Aabb {
        self.records[slot as usize].bounds
    }

    #[inline]
    pub(crate) fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// How many slots have changed since the last step.
    pub(crate) fn changed_count(&self) -> usize {
        self.changed.len()
    }

    /// Has the next step look at this slot's pairs again.
    #[inline(always)]
    pub(crate) fn mark_changed(&mut self, slot: u32) {
        self.note(slot, Change::Other);
    }

    #[inline(always)]
    fn note(&mut self, slot: u32, change: Change) {
        let known = &mut self.changes[slot as usize];
        if *known == Change::None {
            *known = change;
            crate::growth::push(&mut self.changed, slot);
        } else if change == Change::Other {
            *known = change;
        }
    }

    /// Makes searches find the slot under these layers.
    pub(crate) fn list(&mut self, slot: u32, layers: u32, is_trigger: bool) {
        self.mark_changed(slot);
        let record = &mut self.records[slot as usize];
        (record.layers, record.is_trigger) = (layers, is_trigger);
        match self.grids.get_mut(usize::from(record.grid)) {
            Some(grid) => grid.groups |= record.groups(),
            None => self.file_loose(slot),
        }
    }

    pub(crate) fn unlist(&mut self, slot: u32) {
        self.mark_changed(slot);
        self.unfile(slot);
    }

    #[inline(always)]
    pub(crate) fn set_bounds(&mut self, slot: u32, bounds: Aabb) {
        self.change_bounds(slot, bounds, Change::Other);
    }

    #[inline(always)]
    pub(crate) fn change_bounds(&mut self, slot: u32, bounds: Aabb, change: Change) {
        self.note(slot, change);
        let record = &mut self.records[slot as usize];
        let old = std::mem::replace(&mut record.bounds, bounds);
        let Some(grid) = self.grids.get_mut(usize::from(record.grid)) else { return };
        let shift = (bounds.sides() - old.sides()).abs().max_element();
        // The factor makes up for what the sum loses to rounding.
        record.drift = (record.drift + shift) * (1.0 + 2.0 * f32::EPSILON);
        if record.drift <= grid.leeway {
            // A branch, which is rarely taken, so that one move need not wait for the last.
            if record.drift > grid.drift {
                grid.drift = record.drift;
            }
        } else {
            self.refile(slot);
        }
    }

    #[inline(never)]
    fn refile(&mut self, slot: u32) {
        let record = &mut self.records[slot as usize];
        let grid = &mut self.grids[usize::from(record.grid)];
        if grid.is_flat() {
            self.columns.set(record.at as usize, slot, record.bounds);
            grid.bounds = grid.bounds.union(record.bounds);
        } else {
            self.unfile(slot);
            self.file_loose(slot);
        }
    }

    /// Takes the slot out of its grid, and tells whether it was in one.
    #[inline]
    fn unfile(&mut self, slot: u32) -> bool {
        let record = &mut self.records[slot as usize];
        let Some(grid) = self.grids.get_mut(usize::from(record.grid)) else { return false };
        grid.live -= 1;
        record.grid = NOWHERE;
        self.columns.erase(record.at as usize);
        true
    }
}
