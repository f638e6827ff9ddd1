//! Changing where a collider is, and bringing its descendants along.

use glam::{BVec4A, Vec2, Vec2Swizzles, Vec4};

use super::hierarchy::MAX_DEPTH;
use super::{Change, Colliders, Flags, Kind, Local, NONE, Transform};
use crate::error::{self, Error};
use crate::geometry::{Aabb, OUTWARDS, Side};
use crate::simd::rarely;

/// What a teleport clears.
const RESTING: Flags = Flags::PLACED_BY_SOLVER.or(Flags::HAS_CARRIER);

impl Colliders {
    /// The position that it would have after a displacement in world space.
    #[inline]
    pub(crate) fn position_after(&self, slot: u32, mut delta: Vec2) -> Result<Vec2, Error> {
        if let Some(extra) = self.extra(slot).filter(|extra| extra.family.parent != NONE && delta != Vec2::ZERO) {
            delta = self.within(extra.family.parent, delta)?;
        }
        error::point("the new position", self.body(slot).position + delta)
    }

    /// A displacement in world space, as a child of `parent` has it.
    #[inline(never)]
    fn within(&self, parent: u32, delta: Vec2) -> Result<Vec2, Error> {
        let Transform { matrix, scale, .. } = self.transform(parent);
        let expected = "other than 0 for its child to be moved";
        let singular = Error::InvalidVector { name: "the parent's scale", value: scale, expected };
        Ok((matrix.try_inverse().ok_or(singular)? * delta.as_dvec2()).as_vec2())
    }

    /// How far one of its faces would really go towards `side` if it travelled to `position`.
    pub(crate) fn advance_of(&self, slot: u32, side: Side, position: Vec2) -> f64 {
        if position == self.body(slot).position {
            return 0.0;
        }
        let center = self.transform_at(slot, position).point(self.local(slot).offset);
        let (from, to) = (self.bounds(slot).face(side), self.extent(slot).translated(center).face(side));
        (f64::from(to) - f64::from(from)) * f64::from(side.sign())
    }

    /// Refuses a displacement if any of it, along x and then along y, would be refused.
    pub(crate) fn check_travel(&self, slot: u32, delta: Vec2) -> Result<(), Error> {
        [delta.with_y(0.0), delta].into_iter().try_for_each(|delta| {
            let transform = self.transform_at(slot, self.position_after(slot, delta)?);
            self.check_shift(slot, &transform)
        })
    }

    /// Refuses an offset, a rotation or a scale that [`set_local`](Self::set_local) would.
    pub(crate) fn check_local(&self, slot: u32, local: Local) -> Result<(), Error> {
        self.check_posed(slot, local.checked()?, &self.transform(self.family(slot).parent))
    }

    fn check_posed(&self, slot: u32, local: Local, parent: &Transform) -> Result<(), Error> {
        let transform = parent.child(self.body(slot).position, local);
        self.extra(slot).map_or(Ok(()), |extra| extra.check(self.body(slot), &transform))?;
        self.child_slots(slot).try_for_each(|child| self.check_posed(child, self.local(child), &transform))
    }

    /// Its transform if it had this position.
    #[inline]
    fn transform_at(&self, slot: u32, position: Vec2) -> Transform {
        let parent = self.family(slot).parent;
        let origin = if parent == NONE { position } else { self.transform(parent).point(position) };
        Transform { origin, ..self.transform(slot) }
    }

    /// Refuses a new origin that takes it or a descendant out of range.
    #[inline]
    fn check_shift(&self, slot: u32, transform: &Transform) -> Result<(), Error> {
        error::point("the world position", transform.origin)?;
        error::point("the centre", transform.point(self.local(slot).offset))?;
        self.check_children(slot, transform)
    }

    #[inline]
    pub(super) fn check_children(&self, slot: u32, transform: &Transform) -> Result<(), Error> {
        let is_far_from_the_limit =
            transform.origin.abs().max_element() + self.tree_reach < 0.5 * error::MAX_COORDINATE;
        if is_far_from_the_limit { Ok(()) } else { self.check_each_child(slot, transform) }
    }

    #[cold]
    fn check_each_child(&self, slot: u32, parent: &Transform) -> Result<(), Error> {
        self.child_slots(slot).try_for_each(|child| {
            self.check_shift(
                child,
                &Transform { origin: parent.point(self.body(child).position), ..self.transform(child) },
            )
        })
    }

    /// Keeps `tree_reach` true of a child that has been given a new place within its parent.
    pub(crate) fn note_reach(&mut self, slot: u32, parent: &Transform) {
        let arms = [
            parent.matrix * self.body(slot).position.as_dvec2(),
            self.transform(slot).matrix * self.local(slot).offset.as_dvec2(),
        ];
        let longest = arms[0].abs().max(arms[1].abs()).max_element() as f32;
        self.tree_reach = self.tree_reach.max(longest * (MAX_DEPTH + 1) as f32);
    }

    /// A teleport.
    #[inline(always)]
    pub(crate) fn put(&mut self, slot: u32, position: Vec2) -> Result<(), Error> {
        let body = &mut self.bodies[slot as usize];
        let (center, half) = (position.xyxy(), body.size.xyxy() * (OUTWARDS * 0.5));
        let moves = center.cmpne(body.position.xyxy());
        if !moves.any() {
            return Ok(());
        }
        if body.extra != NONE {
            return self.put_with_extra(slot, position);
        }
        body.position = position;
        body.set(RESTING, false);
        let change = if body.kind == Kind::Rect && !body.is(Flags::SWEPT) { Change::BoxMoved } else { Change::Other };
        self.set_bounds(slot, keeping_flush(self.bounds(slot), Aabb::from_sides(center + half), moves), change);
        Ok(())
    }

    #[inline(never)]
    fn put_with_extra(&mut self, slot: u32, position: Vec2) -> Result<(), Error> {
        let body = &mut self.bodies[slot as usize];
        let extra = &mut self.extras[body.extra as usize];
        // With no family and no offset there is nothing to work out or to check.
        if (extra.family.parent == NONE) & (extra.family.first_child == NONE) & (extra.local.offset == Vec2::ZERO) {
            let moves = position.xyxy().cmpne(extra.center.xyxy());
            let bounds = extra.shift(body, position, position);
            body.position = position;
            body.set(RESTING, false);
            self.set_bounds(slot, keeping_flush(self.bounds(slot), bounds, moves), Change::Other);
            return Ok(());
        }
        let (old_center, transform) = (self.center(slot), self.transform_at(slot, position));
        self.check_shift(slot, &transform)?;
        self.set_flag(slot, RESTING, false);
        let center = transform.point(self.local(slot).offset);
        // Whether a plain box has an extra is an accident of its history, and must not show.
        let flush = |old, new| keeping_flush(old, new, center.xyxy().cmpne(old_center.xyxy()));
        self.shift(slot, position, transform.origin, center, flush);
        Ok(())
    }

    /// Ends a move that solids could stop, with exactly this centre and these bounds.
    #[inline(always)]
    pub(crate) fn slide_to(&mut self, slot: u32, center: Vec2, bounds: Aabb) -> Result<(), Error> {
        let (body, old, sides) = (&mut self.bodies[slot as usize], self.bounds[slot as usize], bounds.sides());
        if body.extra != NONE {
            // A copy, so that the original can stay in a register.
            return self.slide_with_extra_to(slot, center, Aabb::from_sides(sides));
        }
        if sides != old.sides() || center != body.position {
            body.position = error::point("the new position", center)?;
            // It seldom changes, and a read of the flags would have to wait for the write.
            if !body.is(Flags::PLACED_BY_SOLVER) {
                rarely();
                body.set(Flags::PLACED_BY_SOLVER, true);
            }
            self.set_bounds(slot, Aabb::from_sides(sides), Change::Other);
        }
        Ok(())
    }

    /// Takes note that the slot has searched for what can stop it.
    #[inline(always)]
    pub(crate) fn count_move(&mut self, slot: u32) {
        if self.index.count_move() {
            rarely();
            self.index.pack_drifted(self.bodies[slot as usize].mask.bits(), &self.bounds);
        }
    }

    #[inline(never)]
    fn slide_with_extra_to(&mut self, slot: u32, center: Vec2, bounds: Aabb) -> Result<(), Error> {
        if bounds.sides() == self.bounds(slot).sides() && center == self.center(slot) {
            return Ok(());
        }
        error::point("the new position", center)?;
        let body = self.body(slot);
        let extra = &self.extras[body.extra as usize];
        let (old, parent, is_exact) =
            (&extra.transform, extra.family.parent, matches!(body.kind, Kind::Rect | Kind::Circle));
        // From the centre, not by adding up moves, so that the two never drift apart.
        let origin = (center.as_dvec2() - old.matrix * extra.local.offset.as_dvec2()).as_vec2();
        let origin = error::point("the new position", Vec2::select(center.cmpeq(extra.center), old.origin, origin))?;
        let position = match parent {
            NONE => origin,
            _ => self.position_after(slot, origin - self.transform(parent).point(body.position))?,
        };
        self.check_children(slot, &Transform { origin, ..*old })?;
        self.shift(slot, position, origin, center, |_, derived| if is_exact { bounds } else { derived });
        self.set_flag(slot, Flags::PLACED_BY_SOLVER, true);
        Ok(())
    }

    /// Moves a collider that has an extra, and its descendants, without turning or scaling any.
    ///
    /// `choose` is given its old bounds and those that follow from the new centre.
    #[inline(always)]
    pub(super) fn shift(
        &mut self,
        slot: u32,
        position: Vec2,
        origin: Vec2,
        center: Vec2,
        choose: impl Fn(Aabb, Aabb) -> Aabb,
    ) {
        let body = &mut self.bodies[slot as usize];
        let extra = &mut self.extras[body.extra as usize];
        let (transform, family) = (Transform { origin, ..extra.transform }, extra.family);
        body.position = position;
        let bounds = choose(self.bounds[slot as usize], extra.shift(body, origin, center));
        self.set_bounds(slot, bounds, Change::Other);
        if family.parent != NONE {
            self.note_reach(slot, &self.transform(family.parent));
        }
        if family.first_child != NONE {
            self.shift_children(family.first_child, &transform);
        }
    }

    /// Gives the very results that [`pose_tree`](Self::pose_tree) would, since no matrix has changed.
    fn shift_children(&mut self, mut child: u32, parent: &Transform) {
        while child != NONE {
            let body = &mut self.bodies[child as usize];
            let extra = &mut self.extras[body.extra as usize];
            let transform = Transform { origin: parent.point(body.position), ..extra.transform };
            let (bounds, family) =
                (extra.shift(body, transform.origin, transform.point(extra.local.offset)), extra.family);
            body.set(Flags::PLACED_BY_SOLVER, false);
            self.set_bounds(child, bounds, Change::Other);
            if family.first_child != NONE {
                self.shift_children(family.first_child, &transform);
            }
            child = family.next;
        }
    }
}

/// A side that is exactly flush with something stays so while the body moves along it.
#[inline]
fn keeping_flush(old: Aabb, new: Aabb, moves: BVec4A) -> Aabb {
    Aabb::from_sides(Vec4::select(moves, new.sides(), old.sides()))
}
