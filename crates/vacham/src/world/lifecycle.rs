//! Inserting, replacing and removing colliders.

use super::collider::Detail;
use super::rig::{Figure, Local, Rig};
use super::{Body, Collider, Flags, NONE, World};
use crate::error::{self, Error};
use crate::geometry::{Aabb, Posed};
use crate::growth;
use crate::id::ColliderId;
use crate::tiles::Layout;

pub(super) const MAX_COLLIDERS: u64 = 1 << 24;

/// A collider that has passed every check.
struct Admitted {
    body: Body,
    bounds: Aabb,
    rig: Option<Rig>,
    parent: u32,
}

impl World {
    /// Adds a collider. Queries and moves see it at once, and it raises events from the next step.
    pub fn insert(&mut self, collider: Collider) -> Result<ColliderId, Error> {
        error::at_most("colliders", self.living as u64 + 1, MAX_COLLIDERS)?;
        let admitted = self.admit(collider, None)?;
        let slot = self.free.pop().unwrap_or_else(|| {
            growth::push(&mut self.bodies, Body::DEFAULT);
            self.index.push_slot();
            self.bodies.len() as u32 - 1
        });
        self.living += 1;
        self.install(slot, admitted);
        Ok(self.id(slot))
    }

    /// Changes everything about a collider at once, its shape too. It keeps its id, its children and its open pairs.
    pub fn replace(&mut self, id: ColliderId, collider: Collider) -> Result<(), Error> {
        let slot = self.slot(id)?;
        let admitted = self.admit(collider, Some(slot))?;
        self.install(slot, admitted);
        Ok(())
    }

    /// Removes a collider and its descendants. At the next step, whatever they overlapped gets its exit.
    pub fn remove(&mut self, id: ColliderId) -> Result<(), Error> {
        let root = self.slot(id)?;
        self.relink(root, NONE);
        let doomed = self.take_tree(root);
        for &slot in &doomed {
            self.index.unlist(slot);
            self.drop_rig(slot);
            self.body_mut(slot).set(Flags::ALIVE, false);
            if self.body(slot).is(Flags::PAIRED) { self.graves.push(slot) } else { self.release(slot) }
        }
        self.living -= doomed.len();
        self.slots = doomed;
        Ok(())
    }

    /// Lets a removed collider's slot be used again, unless it has run out of generations.
    pub(super) fn release(&mut self, slot: u32) {
        let generation = self.body(slot).generation.checked_add(1);
        *self.body_mut(slot) = Body { generation: generation.unwrap_or(u32::MAX), flags: Flags(0), ..Body::DEFAULT };
        if generation.is_some() {
            self.free.push(slot);
        }
    }

    /// Tells the index whether, and under which layers, to find it.
    pub(super) fn relist(&mut self, slot: u32) {
        let body = *self.body(slot);
        if body.is(Flags::ENABLED) {
            self.index.list(slot, body.layer.bits(), body.is(Flags::TRIGGER));
        } else {
            self.index.unlist(slot);
        }
    }

    fn admit(&self, collider: Collider, replacing: Option<u32>) -> Result<Admitted, Error> {
        let Collider { body, local, parent, detail } = collider;
        let (detail, local) = (detail?, local.checked()?);
        error::point("position", body.position)?;
        let parent = self.checked_parent(replacing, parent)?;
        let is_plain = local == Local::PLAIN && parent == NONE;
        let mut corners = None;
        let figure = match detail {
            Detail::None => Figure::Plain,
            Detail::Corners(aabb) => {
                corners = (is_plain && body.position == aabb.center()).then_some(aabb);
                Figure::Plain
            }
            Detail::Chain(chain) => Figure::Chain(Posed::new(chain)),
            Detail::Tiles(map) => Figure::Tiles(Layout::new(map, self.settings.y_up)),
        };
        if is_plain && matches!(figure, Figure::Plain) && replacing.is_none_or(|slot| self.rig(slot).is_none()) {
            let bounds = corners.unwrap_or(Aabb::around(body.position, body.size * 0.5));
            return Ok(Admitted { body, bounds, rig: None, parent });
        }
        let (mut rig, pose) =
            (Rig::new(NONE, body.position, local, figure), self.pose(parent).child(body.position, local));
        rig.check(&body, &pose)?;
        replacing.map_or(Ok(()), |slot| self.check_children(slot, &pose))?;
        rig.set_pose(pose, pose.point(local.offset));
        let bounds = corners.unwrap_or_else(|| rig.bounds_at(&body, &pose, rig.center));
        Ok(Admitted { body, bounds, rig: Some(rig), parent })
    }

    fn install(&mut self, slot: u32, Admitted { body, bounds, rig, parent }: Admitted) {
        let old = *self.body(slot);
        let is_in_place = old.position == body.position;
        let flags =
            body.flags.with(Flags::PAIRED, old.is(Flags::PAIRED)).with(Flags::SLID, is_in_place && old.is(Flags::SLID));
        *self.body_mut(slot) = Body { generation: old.generation, rig: old.rig, carrier: old.carrier, flags, ..body };
        if let Some(rig) = rig {
            let place = self.rig_mut(slot);
            *place = Rig { owner: slot, family: place.family, ..rig };
            self.relink(slot, parent);
            self.place_children(slot);
        }
        self.index.set_bounds(slot, bounds);
        self.relist(slot);
    }
}
