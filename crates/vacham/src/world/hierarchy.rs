//! Parents and children.

use super::rig::{Family, Pose};
use super::{Flags, NONE, World};
use crate::error::{self, Error};
use crate::id::ColliderId;

/// How many ancestors a collider may have.
pub(super) const MAX_DEPTH: u64 = 64;

impl World {
    /// Its parent, if it has one.
    pub fn parent(&self, id: ColliderId) -> Result<Option<ColliderId>, Error> {
        Ok(self.lineage(self.slot(id)?).nth(1).map(|parent| self.id(parent)))
    }

    /// Lists its children in `found`, in id order.
    pub fn children(&self, id: ColliderId, found: &mut Vec<ColliderId>) -> Result<(), Error> {
        let slot = self.slot(id)?;
        found.clear();
        found.extend(self.child_slots(slot).map(|child| self.id(child)));
        found.sort_unstable();
        Ok(())
    }

    /// Gives it another parent, or none. It keeps its position, which is then relative to the new parent, so it teleports.
    pub fn set_parent(&mut self, id: ColliderId, parent: Option<ColliderId>) -> Result<(), Error> {
        let slot = self.slot(id)?;
        let parent = self.checked_parent(Some(slot), parent)?;
        if parent != self.family(slot).parent {
            self.rig_mut(slot);
            self.check_tree(slot, &self.pose(parent))?;
            self.relink(slot, parent);
            self.teleported(slot);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn family(&self, slot: u32) -> Family {
        self.rig(slot).map_or(Family::ALONE, |rig| rig.family)
    }

    /// The slot, then its parent, and so on up.
    #[inline]
    pub(crate) fn lineage(&self, slot: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(slot), |&slot| some(self.family(slot).parent))
    }

    #[inline]
    pub(crate) fn has_children(&self, slot: u32) -> bool {
        self.family(slot).first_child != NONE
    }

    fn child_slots(&self, slot: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(some(self.family(slot).first_child), |&child| some(self.family(child).next))
    }

    /// Visits the slot and its descendants, in no order.
    pub(crate) fn each_in_tree(&self, slot: u32, visit: &mut impl FnMut(u32)) {
        visit(slot);
        self.child_slots(slot).for_each(|child| self.each_in_tree(child, visit));
    }

    /// The slot and its descendants in order, in the scratch list, which the caller puts back.
    pub(super) fn take_tree(&mut self, root: u32) -> Vec<u32> {
        let mut slots = std::mem::take(&mut self.slots);
        slots.clear();
        self.each_in_tree(root, &mut |slot| slots.push(slot));
        slots.sort_unstable();
        slots
    }

    /// The frame that the children of `parent` live in: the world's for [`NONE`].
    pub(super) fn pose(&self, parent: u32) -> Pose {
        let plain = |slot| Pose { origin: self.body(slot).position, ..Pose::WORLD };
        some(parent).map_or(Pose::WORLD, |slot| self.rig(slot).map_or_else(|| plain(slot), |rig| rig.pose))
    }

    /// The slot of a parent that `child`, or a new collider, may have.
    pub(super) fn checked_parent(&self, child: Option<u32>, parent: Option<ColliderId>) -> Result<u32, Error> {
        let Some(parent) = parent else { return Ok(NONE) };
        let slot = self.slot_of("parent", parent)?;
        if let Some(child) = child.filter(|&child| self.lineage(slot).any(|ancestor| ancestor == child)) {
            return Err(Error::ParentCycle { id: self.id(child), parent });
        }
        let depth = self.lineage(slot).count() as u64 + child.map_or(0, |child| self.height(child));
        error::at_most("parents above a collider", depth, MAX_DEPTH)?;
        Ok(slot)
    }

    fn height(&self, slot: u32) -> u64 {
        self.child_slots(slot).map(|child| self.height(child) + 1).max().unwrap_or(0)
    }

    /// Takes it from its parent's children and puts it among those of `parent`.
    pub(super) fn relink(&mut self, slot: u32, parent: u32) {
        let old = self.family(slot);
        if old.parent == parent {
            return;
        }
        if old.previous != NONE {
            self.rig_mut(old.previous).family.next = old.next;
        } else if old.parent != NONE {
            self.rig_mut(old.parent).family.first_child = old.next;
        }
        if old.next != NONE {
            self.rig_mut(old.next).family.previous = old.previous;
        }
        let next =
            some(parent).map_or(NONE, |parent| std::mem::replace(&mut self.rig_mut(parent).family.first_child, slot));
        if next != NONE {
            self.rig_mut(next).family.previous = slot;
        }
        self.rig_mut(slot).family = Family { parent, previous: NONE, next, ..old };
    }

    /// Refuses the tree from a rigged `slot` down if any of it would be out of range under `parent`.
    pub(super) fn check_tree(&self, slot: u32, parent: &Pose) -> Result<(), Error> {
        let Some(rig) = self.rig(slot) else { return Ok(()) };
        let pose = parent.child(self.body(slot).position, rig.local);
        rig.check(self.body(slot), &pose)?;
        self.check_children(slot, &pose)
    }

    pub(super) fn check_children(&self, slot: u32, pose: &Pose) -> Result<(), Error> {
        self.child_slots(slot).try_for_each(|child| self.check_tree(child, pose))
    }

    /// Works out afresh where it and its descendants are.
    pub(super) fn place_tree(&mut self, slot: u32) {
        let (body, parent) = (*self.body(slot), self.pose(self.family(slot).parent));
        let rig = self.rig_mut(slot);
        let pose = parent.child(body.position, rig.local);
        let center = pose.point(rig.local.offset);
        rig.set_pose(pose, center);
        let bounds = rig.bounds_at(&body, &pose, center);
        self.body_mut(slot).set(Flags::SLID, false);
        self.index.set_bounds(slot, bounds);
        self.place_children(slot);
    }

    pub(super) fn place_children(&mut self, slot: u32) {
        let mut child = self.family(slot).first_child;
        while child != NONE {
            self.place_tree(child);
            child = self.family(child).next;
        }
    }

    pub(super) fn teleported(&mut self, slot: u32) {
        self.body_mut(slot).carrier = NONE;
        self.place_tree(slot);
    }
}

#[inline]
fn some(slot: u32) -> Option<u32> {
    (slot != NONE).then_some(slot)
}
