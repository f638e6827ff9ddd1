//! What a step reports.

use crate::id::ColliderId;

/// One side's view of an overlap that began, went on or ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Event {
    /// The collider that the event is for.
    pub this: ColliderId,
    /// What it overlaps, or did. In an exit, that may have been removed.
    pub other: ColliderId,
    /// Whether either is a trigger.
    pub trigger: bool,
    /// The user data of `this`.
    pub this_data: u64,
    /// The user data of `other`, even if it has been removed.
    pub other_data: u64,
}

/// The events of one [`step`](crate::World::step): two for each pair, one for each side.
///
/// It does not borrow the world, so the game may move or remove colliders while it reads. An earlier event may then
/// have removed either side of a later one, which [`World::contains`](crate::World::contains) tells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Events {
    pub(super) entered: Vec<Event>,
    pub(super) stayed: Vec<Event>,
    /// Each side by itself, since a removed side gets none.
    pub(super) exited: Vec<Event>,
}

impl Event {
    #[inline]
    pub(super) fn reversed(self) -> Self {
        Self { this: self.other, other: self.this, this_data: self.other_data, other_data: self.this_data, ..self }
    }
}

impl Events {
    /// An empty buffer. Keep it, and pass it to every step.
    pub fn new() -> Self {
        Self::default()
    }

    /// Overlaps that began. Pairs come in id order, and then those of swept colliders in the order of their paths.
    #[inline]
    pub fn entered(&self) -> impl ExactSizeIterator<Item = Event> + Clone {
        both_sides(&self.entered)
    }

    /// Overlaps that went on since the last step, in id order.
    #[inline]
    pub fn stayed(&self) -> impl ExactSizeIterator<Item = Event> + Clone {
        both_sides(&self.stayed)
    }

    /// Overlaps that ended, for whatever reason, in id order; then those that a swept collider both began and ended.
    #[inline]
    pub fn exited(&self) -> impl ExactSizeIterator<Item = Event> + Clone {
        self.exited.iter().copied()
    }

    pub(super) fn clear(&mut self) {
        self.entered.clear();
        self.stayed.clear();
        self.exited.clear();
    }
}

#[inline]
fn both_sides(pairs: &[Event]) -> impl ExactSizeIterator<Item = Event> + Clone {
    (0..2 * pairs.len()).map(|side| if side % 2 == 0 { pairs[side / 2] } else { pairs[side / 2].reversed() })
}
