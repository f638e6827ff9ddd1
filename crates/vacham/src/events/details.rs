//! What an event can tell beyond its two sides, for those who ask.

use glam::Vec2;

use crate::colliders::{Colliders, Flags};
use crate::growth;
use crate::id::ColliderId;
use crate::index::pair_key;
use crate::layers::Layers;

/// More about an [`Event`](crate::Event), from [`Events::details`](crate::Events::details). It is valid even if one of
/// the colliders has been removed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EventDetails {
    /// The layers that `this` is on.
    pub this_layer: Layers,
    /// The layers that `other` is on, or was when it was removed.
    pub other_layer: Layers,
    /// The topmost ancestor of `this`, or `this` itself if it has no parent: the body that a hitbox belongs to.
    pub this_root: ColliderId,
    /// The same for `other`.
    pub other_root: ColliderId,
    /// Where they struck, if the overlap began in this step and one of them is swept and has moved.
    pub impact: Option<Impact>,
}

/// Where and when a swept collider struck something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "time_of_impact")]
pub struct Impact {
    /// The point of contact, in world space.
    pub point: Vec2,
    /// A unit vector out of the event's `other`, towards `this`.
    pub normal: Vec2,
    /// The time of impact: the fraction of the step that had passed, from 0 to 1.
    pub time: f32,
    /// The column and row, if either side is a tilemap.
    pub cell: Option<[u32; 2]>,
    /// That tile's [kind](field@crate::Tile::kind), or 0.
    pub kind: u16,
}

#[derive(Clone, Default)]
pub(super) struct Details {
    /// By slot, and up to date for the slots that the step's events name.
    sides: Vec<Side>,
    /// By pair, in order. Each is as the lower slot sees it.
    impacts: Vec<(u64, Impact)>,
}

#[derive(Clone, Copy)]
struct Side {
    id: ColliderId,
    root: ColliderId,
    layer: Layers,
}

impl Details {
    pub(super) fn note_impacts(&mut self, impacts: impl Iterator<Item = (u64, Impact)>) {
        self.impacts.clear();
        self.impacts.extend(impacts);
        crate::sort::by_key(&mut self.impacts, |&(pair, _)| pair);
    }

    /// Notes what it needs of the slots that events name, while the removed ones can still be read.
    pub(super) fn note_sides(&mut self, colliders: &Colliders, named: impl Iterator<Item = u32>) {
        let unknown = Side { id: ColliderId::PLACEHOLDER, root: ColliderId::PLACEHOLDER, layer: Layers::NONE };
        let len = self.sides.len().max(colliders.slot_count());
        growth::resize(&mut self.sides, len, unknown);
        let mut note = |slot: u32, root| {
            self.sides[slot as usize] = Side { id: colliders.id(slot), root, layer: colliders.body(slot).layer };
        };
        colliders.pending_free.iter().for_each(|&(slot, root)| note(slot, root));
        for slot in named {
            if colliders.body(slot).is(Flags::ALIVE) {
                note(slot, colliders.id(colliders.root(slot)));
            }
        }
    }

    pub(super) fn of(&self, this: ColliderId, other: ColliderId) -> Option<EventDetails> {
        let side = |id: ColliderId| self.sides.get(id.slot() as usize).filter(|side| side.id == id);
        let (this, other, pair) = (side(this)?, side(other)?, pair_key(this.slot(), other.slot()));
        let impact = self.impacts.binary_search_by_key(&pair, |&(pair, _)| pair).ok().map(|at| self.impacts[at].1);
        let impact = if this.id < other.id { impact } else { impact.map(Impact::reversed) };
        Some(EventDetails {
            this_layer: this.layer,
            other_layer: other.layer,
            this_root: this.root,
            other_root: other.root,
            impact,
        })
    }
}

impl Impact {
    /// As the other side sees it.
    pub(super) fn reversed(self) -> Self {
        Self { normal: -self.normal + 0.0, ..self }
    }
}
