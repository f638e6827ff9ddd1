//! Whether two colliders overlap, as events see it.

use super::{Body, Flags, Kind, Obstacle, World};
use crate::error::Error;
use crate::geometry::{Hull, Shape};
use crate::id::ColliderId;

impl World {
    /// Lists in `found`, in id order, what a collider overlaps now, by the same rules as events. It needs no step.
    pub fn overlapping(&self, id: ColliderId, found: &mut Vec<ColliderId>) -> Result<(), Error> {
        let slot = self.slot(id)?;
        found.clear();
        if self.body(slot).is(Flags::ENABLED) {
            let groups = crate::index::groups(self.body(slot).mask.bits(), true, true);
            self.index.near(self.index.bounds(slot), groups, |other| {
                if other != slot && can_pair(self.body(slot), self.body(other)) && self.overlap_each_other(slot, other)
                {
                    found.push(self.id(other));
                }
            });
            found.sort_unstable();
        }
        Ok(())
    }

    pub(super) fn overlap_each_other(&self, a: u32, b: u32) -> bool {
        // Always the same way round, and with a tilemap second.
        let (a, b) = (a.min(b), a.max(b));
        let (a, b) = if self.body(a).kind == Kind::Tiles { (b, a) } else { (a, b) };
        let (body_a, body_b) = (self.body(a), self.body(b));
        if !self.index.bounds(a).overlaps(self.index.bounds(b)) {
            return false;
        }
        let is_deep = |body: &Body, shape: &Shape, other_body: &Body, other: &Shape| {
            !may_rest_in(body, other_body) || Hull::of(shape).is_stuck_in(other)
        };
        !self.shapes_in(a, self.index.bounds(b), |own| {
            let counts = |other: &Obstacle| {
                raises_overlaps(body_b, other)
                    && is_deep(body_a, &own.shape, body_b, &other.shape)
                    && is_deep(body_b, &other.shape, body_a, &own.shape)
            };
            !(raises_overlaps(body_a, &own) && self.overlaps_shape(b, &own.shape, counts))
        })
    }
}

/// Whether they raise events if they overlap. A solid tilemap does so only with a swept collider.
#[inline]
pub(super) fn can_pair(a: &Body, b: &Body) -> bool {
    a.meets(b) & (!a.is_solid_tilemap() | b.is(Flags::SWEPT)) & (!b.is_solid_tilemap() | a.is(Flags::SWEPT))
}

/// Whether overlapping bounds are all that there is to know.
#[inline]
pub(super) fn are_plain_boxes(a: &Body, b: &Body) -> bool {
    let is_plain = |body: &Body, other| (body.kind == Kind::Rect) & !body.is(Flags::SWEPT) & !may_rest_in(body, other);
    is_plain(a, b) & is_plain(b, a)
}

#[inline]
fn may_rest_in(body: &Body, other: &Body) -> bool {
    body.is(Flags::SLID) & !other.is(Flags::TRIGGER)
}

/// A bullet inside a solid map's one-way tile has hit nothing.
#[inline]
pub(super) fn raises_overlaps(body: &Body, obstacle: &Obstacle) -> bool {
    !body.is_solid_tilemap() || obstacle.source.one_way.is_none()
}
