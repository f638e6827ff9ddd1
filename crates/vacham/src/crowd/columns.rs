//! The sorted agents, one array to a field, so that eight neighbours load at once. A place in them is a *slot*.

use fearless_simd::{f32x8, prelude::*, u32x8};
use glam::Vec2;

pub(super) const LANES: usize = 8;

/// An agent's index fits in this many bits.
pub(super) const INDEX_BITS: u32 = 24;
pub(super) const INDEX_MASK: u32 = (1 << INDEX_BITS) - 1;

/// Set in a tag, above the index, if the agent is fixed.
pub(super) const FIXED: u32 = 1 << 31;
/// Set in a tag if the agent's mass is not the default.
pub(super) const HAS_MASS: u32 = 1 << 30;

/// An agent as a crowd stores it.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) position: Vec2,
    pub(super) radius: f32,
    pub(super) group: u32,
    /// The agent's index in the input, with [`FIXED`] and [`HAS_MASS`].
    pub(super) tag: u32,
}

impl Entry {
    #[inline]
    pub(super) fn index(&self) -> u32 {
        self.tag & INDEX_MASK
    }

    #[inline]
    pub(super) fn is_fixed(&self) -> bool {
        self.tag & FIXED != 0
    }
}

/// Each array runs [`LANES`] past the last agent, so that a load may start at any slot.
#[derive(Clone, Default)]
pub(super) struct Columns {
    pub(super) x: Vec<f32>,
    pub(super) y: Vec<f32>,
    pub(super) radius: Vec<f32>,
    pub(super) group: Vec<u32>,
    pub(super) tag: Vec<u32>,
    /// Empty if every agent has the default mass.
    pub(super) mass: Vec<f32>,
}

impl Columns {
    pub(super) fn len(&self) -> usize {
        self.x.len().saturating_sub(LANES)
    }

    pub(super) fn resize(&mut self, len: usize) {
        [&mut self.x, &mut self.y, &mut self.radius].into_iter().for_each(|column| resize(column, len + LANES));
        [&mut self.group, &mut self.tag].into_iter().for_each(|column| resize(column, len + LANES));
    }

    /// Puts `masses`, which are by index, in the order of the slots.
    pub(super) fn gather_masses(&mut self, masses: &[f32]) {
        if masses.is_empty() {
            return self.mass.clear();
        }
        resize(&mut self.mass, masses.len() + LANES);
        for (mass, tag) in self.mass.iter_mut().zip(&self.tag[..masses.len()]) {
            *mass = masses[(tag & INDEX_MASK) as usize];
        }
    }

    #[inline]
    pub(super) fn index(&self, slot: usize) -> u32 {
        self.tag[slot] & INDEX_MASK
    }

    #[inline]
    pub(super) fn entry(&self, slot: usize) -> Entry {
        let position = Vec2::new(self.x[slot], self.y[slot]);
        Entry { position, radius: self.radius[slot], group: self.group[slot], tag: self.tag[slot] }
    }

    /// Moves the agents in `slots` so that they start at `to`.
    pub(super) fn shift(&mut self, slots: std::ops::Range<usize>, to: usize) {
        [&mut self.x, &mut self.y, &mut self.radius].into_iter().for_each(|c| c.copy_within(slots.clone(), to));
        [&mut self.group, &mut self.tag].into_iter().for_each(|c| c.copy_within(slots.clone(), to));
    }

    #[inline(always)]
    pub(super) fn view(&self) -> ColumnsRef<'_> {
        let len = self.x.len();
        ColumnsRef {
            x: &self.x,
            y: &self.y[..len],
            radius: &self.radius[..len],
            group: &self.group[..len],
            tag: &self.tag[..len],
        }
    }

    pub(super) fn view_mut(&mut self) -> ColumnsMut<'_> {
        let Self { x, y, radius, group, tag, .. } = self;
        ColumnsMut { x, y, radius, group, tag }
    }
}

/// The columns as slices that the compiler knows to be of one length, so that one bounds check serves them all.
pub(super) struct ColumnsRef<'a> {
    pub(super) x: &'a [f32],
    pub(super) y: &'a [f32],
    pub(super) radius: &'a [f32],
    pub(super) group: &'a [u32],
    pub(super) tag: &'a [u32],
}

/// Consecutive slots of each column, to be written.
#[derive(Default)]
pub(super) struct ColumnsMut<'a> {
    pub(super) x: &'a mut [f32],
    y: &'a mut [f32],
    radius: &'a mut [f32],
    group: &'a mut [u32],
    tag: &'a mut [u32],
}

impl ColumnsMut<'_> {
    /// Takes the first `len` slots away.
    #[inline]
    pub(super) fn split_off(&mut self, len: usize) -> Self {
        Self {
            x: split_off(&mut self.x, len),
            y: split_off(&mut self.y, len),
            radius: split_off(&mut self.radius, len),
            group: split_off(&mut self.group, len),
            tag: split_off(&mut self.tag, len),
        }
    }

    #[inline]
    pub(super) fn set(&mut self, slot: usize, entry: &Entry) {
        // Cut to one length, the columns need one check of a slot between them.
        let len = self.x.len();
        let (y, radius) = (&mut self.y[..len], &mut self.radius[..len]);
        let (group, tag) = (&mut self.group[..len], &mut self.tag[..len]);
        (self.x[slot], y[slot], radius[slot]) = (entry.position.x, entry.position.y, entry.radius);
        (group[slot], tag[slot]) = (entry.group, entry.tag);
    }
}

/// Takes the first `len` items away from `slice`.
#[inline]
pub(super) fn split_off<'a, T>(slice: &mut &'a mut [T], len: usize) -> &'a mut [T] {
    let (head, tail) = std::mem::take(slice).split_at_mut(len);
    *slice = tail;
    head
}

/// Room for a crowd to grow a little. Doubling, as `Vec` does, would cost too many bytes an agent.
pub(super) fn with_headroom(len: usize) -> usize {
    len + len / 8
}

/// Makes room for `len` items in all.
pub(super) fn reserve<T>(items: &mut Vec<T>, len: usize) {
    if items.capacity() < len {
        items.reserve_exact(with_headroom(len) - items.len());
    }
}

/// Sets the length of a buffer that is about to be overwritten.
pub(super) fn resize<T: Clone + Default>(items: &mut Vec<T>, len: usize) {
    reserve(items, len);
    items.resize(len, T::default());
}

#[inline(always)]
pub(super) fn floats<S: Simd>(simd: S, column: &[f32], slot: usize) -> f32x8<S> {
    f32x8::from_slice(simd, &column[slot..slot + LANES])
}

#[inline(always)]
pub(super) fn integers<S: Simd>(simd: S, column: &[u32], slot: usize) -> u32x8<S> {
    u32x8::from_slice(simd, &column[slot..slot + LANES])
}
