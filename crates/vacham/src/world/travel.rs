//! Changing a collider's position, with or without a path.

use glam::{Vec2, Vec2Swizzles, Vec4};

use super::rig::Pose;
use super::{Flags, Kind, NONE, World};
use crate::error::{self, Error};
use crate::geometry::{Aabb, Side, vec2};
use crate::id::ColliderId;
use crate::index::Change;

impl World {
    /// Teleports it: nothing blocks it, and a swept collider meets nothing on the way.
    ///
    /// The position is relative to its parent. Setting the one that it has changes nothing.
    #[inline]
    pub fn set_position(&mut self, id: ColliderId, position: impl Into<[f32; 2]>) -> Result<(), Error> {
        self.put(self.slot(id)?, error::point("position", vec2(position))?)
    }

    /// Moves it by `delta`, in world space. Nothing blocks it, but a swept collider meets what is on the way.
    #[inline]
    pub fn translate(&mut self, id: ColliderId, delta: impl Into<[f32; 2]>) -> Result<(), Error> {
        let (slot, delta) = (self.slot(id)?, error::point("delta", vec2(delta))?);
        self.travel(slot, self.position_after(slot, delta)?)
    }

    /// [`translate`](Self::translate), to exactly this position, which is relative to its parent.
    pub fn translate_to(&mut self, id: ColliderId, position: impl Into<[f32; 2]>) -> Result<(), Error> {
        self.travel(self.slot(id)?, error::point("position", vec2(position))?)
    }

    /// The position that it would have after a displacement in world space.
    #[inline]
    pub(crate) fn position_after(&self, slot: u32, mut delta: Vec2) -> Result<Vec2, Error> {
        let parent = self.family(slot).parent;
        if parent != NONE && delta != Vec2::ZERO {
            let Pose { matrix, scale, .. } = self.pose(parent);
            let expected = "other than 0 for its child to be moved";
            let singular = Error::InvalidVector { name: "the parent's scale", value: scale, expected };
            delta = (matrix.try_inverse().ok_or(singular)? * delta.as_dvec2()).as_vec2();
        }
        error::point("the new position", self.body(slot).position + delta)
    }

    /// Refuses a displacement if any of it, along x and then along y, would be refused.
    pub(crate) fn check_travel(&self, slot: u32, delta: Vec2) -> Result<(), Error> {
        [delta.with_y(0.0), delta].into_iter().try_for_each(|delta| {
            let pose = self.pose_at(slot, self.position_after(slot, delta)?);
            self.rig(slot).map_or(Ok(()), |rig| rig.check(self.body(slot), &pose))?;
            self.check_children(slot, &pose)
        })
    }

    /// How far one of its faces would really go towards `side` if it travelled to `position`.
    pub(crate) fn advance_of(&self, slot: u32, side: Side, position: Vec2) -> f64 {
        if position == self.body(slot).position {
            return 0.0;
        }
        let center = self.pose_at(slot, position).point(self.local(slot).offset);
        let (from, to) = (self.index.bounds(slot).face(side), self.extent(slot).translated(center).face(side));
        (f64::from(to) - f64::from(from)) * f64::from(side.sign())
    }

    fn pose_at(&self, slot: u32, position: Vec2) -> Pose {
        self.pose(self.family(slot).parent).child(position, self.local(slot))
    }

    #[inline]
    pub(crate) fn travel(&mut self, slot: u32, position: Vec2) -> Result<(), Error> {
        let from = self.center(slot);
        self.put(slot, position)?;
        self.record_path(slot, &[from, self.center(slot)]);
        Ok(())
    }

    #[inline]
    fn put(&mut self, slot: u32, position: Vec2) -> Result<(), Error> {
        let body = &mut self.bodies[slot as usize];
        let old = body.position;
        if old == position {
            return Ok(());
        }
        if body.rig != NONE {
            return self.put_rigged(slot, position);
        }
        (body.position, body.carrier) = (position, NONE);
        body.set(Flags::SLID, false);
        let change = if (body.kind == Kind::Rect) & !body.is(Flags::SWEPT) { Change::BoxMoved } else { Change::Other };
        let bounds = keeping_flush(self.index.bounds(slot), Aabb::around(position, body.size * 0.5), position, old);
        self.index.change_bounds(slot, bounds, change);
        Ok(())
    }

    #[inline(never)]
    fn put_rigged(&mut self, slot: u32, position: Vec2) -> Result<(), Error> {
        let (old_center, old_bounds) = (self.center(slot), self.index.bounds(slot));
        let old = std::mem::replace(&mut self.body_mut(slot).position, position);
        let checked = self.check_tree(slot, &self.pose(self.family(slot).parent));
        match checked {
            Ok(()) => self.teleported(slot),
            Err(_) => self.body_mut(slot).position = old,
        }
        // Whether a plain box has a rig is an accident of its history, and must not show.
        self.index.set_bounds(slot, keeping_flush(old_bounds, self.index.bounds(slot), self.center(slot), old_center));
        checked
    }

    /// Ends a move that solids could stop, with exactly this centre and these bounds.
    #[inline(always)]
    pub(crate) fn slide_to(&mut self, slot: u32, center: Vec2, bounds: Aabb) -> Result<(), Error> {
        if center == self.center(slot) && bounds == self.index.bounds(slot) {
            return Ok(());
        }
        error::point("the new position", center)?;
        if self.body(slot).rig == NONE {
            self.body_mut(slot).position = center;
            self.index.set_bounds(slot, bounds);
        } else {
            self.slide_rigged_to(slot, center, bounds)?;
        }
        self.body_mut(slot).set(Flags::SLID, true);
        Ok(())
    }

    #[inline(never)]
    fn slide_rigged_to(&mut self, slot: u32, center: Vec2, bounds: Aabb) -> Result<(), Error> {
        let (old, body, parent) = (self.pose(slot), *self.body(slot), self.family(slot).parent);
        // From the centre, not by adding up moves, so that the two never drift apart.
        let origin = (center.as_dvec2() - old.matrix * self.local(slot).offset.as_dvec2()).as_vec2();
        let origin = Vec2::select(center.cmpeq(self.center(slot)), old.origin, origin);
        let pose = Pose { origin: error::point("the new position", origin)?, ..old };
        let position = match parent {
            NONE => origin,
            _ => self.position_after(slot, origin - self.pose(parent).point(body.position))?,
        };
        self.check_children(slot, &pose)?;
        self.body_mut(slot).position = position;
        let rig = self.rig_mut(slot);
        rig.set_pose(pose, center);
        let is_exact = matches!(body.kind, Kind::Rect | Kind::Circle);
        let bounds = if is_exact { bounds } else { rig.bounds_at(&body, &pose, center) };
        self.index.set_bounds(slot, bounds);
        self.place_children(slot);
        Ok(())
    }

    /// How far it, or the platform that it is part of, went in its last [`move_platform`](Self::move_platform).
    ///
    /// That is forgotten once a whole step passes without another. Divide it by the tick to give a jump the platform's speed.
    pub fn last_platform_move(&self, id: ColliderId) -> Result<Vec2, Error> {
        Ok(self.platform_move(self.slot(id)?))
    }

    pub(crate) fn platform_move(&self, slot: u32) -> Vec2 {
        self.lineage(slot).filter_map(|part| self.own_platform_move(part)).map(|(moved, _)| moved).sum()
    }

    /// With its age in steps.
    pub(super) fn own_platform_move(&self, slot: u32) -> Option<(Vec2, u32)> {
        let (moved, step) = self.rig(slot)?.platform_move;
        Some((moved, self.steps.wrapping_sub(step))).filter(|&(moved, age)| moved != Vec2::ZERO && age <= 1)
    }

    pub(crate) fn note_platform_move(&mut self, slot: u32, moved: Vec2) {
        self.rig_mut(slot).platform_move = (moved, self.steps);
    }
}

/// A side that is exactly flush with something stays so while the body moves along it.
#[inline]
fn keeping_flush(old: Aabb, new: Aabb, center: Vec2, old_center: Vec2) -> Aabb {
    Aabb::from_sides(Vec4::select(center.xyxy().cmpne(old_center.xyxy()), new.sides(), old.sides()))
}
