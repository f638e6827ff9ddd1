//! What only some colliders need: an offset, a turn, a scale, a family, points or tiles.

use glam::{DMat2, DVec2, Vec2};

use super::{Body, Kind, NONE, World};
use crate::error::{self, Error};
use crate::geometry::{Aabb, Posed};
use crate::tiles::Layout;

#[derive(Clone, Debug)]
pub(super) struct Rig {
    pub(super) owner: u32,
    pub(super) local: Local,
    pub(super) family: Family,
    pub(super) figure: Figure,
    pub(super) pose: Pose,
    /// In world space.
    pub(super) center: Vec2,
    /// Its last move as a platform, and the count of steps at that time.
    pub(super) platform_move: (Vec2, u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Local {
    pub(super) offset: Vec2,
    pub(super) rotation: f32,
    pub(super) scale: Vec2,
}

/// Slots. Children are a linked list in no order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Family {
    pub(super) parent: u32,
    pub(super) first_child: u32,
    pub(super) previous: u32,
    pub(super) next: u32,
}

#[derive(Clone, Debug)]
pub(super) enum Figure {
    /// A box or a circle.
    Plain,
    Chain(Posed),
    Tiles(Layout),
}

/// A collider's frame in world space, which its children live in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pose {
    pub(super) origin: Vec2,
    /// Its own and its ancestors' turns and scales.
    pub(super) matrix: DMat2,
    /// The scales alone, for what stays upright.
    pub(super) scale: Vec2,
}

impl Local {
    pub(super) const PLAIN: Self = Self { offset: Vec2::ZERO, rotation: 0.0, scale: Vec2::ONE };

    pub(super) fn checked(self) -> Result<Self, Error> {
        error::point("offset", self.offset)?;
        error::number("rotation", self.rotation)?;
        error::point("scale", self.scale)?;
        Ok(self)
    }
}

impl Family {
    pub(super) const ALONE: Self = Self { parent: NONE, first_child: NONE, previous: NONE, next: NONE };
}

impl Pose {
    pub(super) const WORLD: Self = Self { origin: Vec2::ZERO, matrix: DMat2::IDENTITY, scale: Vec2::ONE };

    pub(super) fn point(&self, local: Vec2) -> Vec2 {
        (self.origin.as_dvec2() + self.matrix * local.as_dvec2()).as_vec2()
    }

    pub(super) fn child(&self, position: Vec2, local: Local) -> Self {
        // The standard library's sine differs between platforms.
        let (sin, cos) = if local.rotation == 0.0 { (0.0, 1.0) } else { libm::sincos(local.rotation.into()) };
        let (turn, scale) = (DVec2::new(cos, sin), local.scale.as_dvec2());
        let matrix = self.matrix * DMat2::from_cols(turn * scale.x, turn.perp() * scale.y);
        Self { origin: self.point(position), matrix, scale: self.scale * local.scale }
    }
}

impl Rig {
    pub(super) fn new(owner: u32, position: Vec2, local: Local, figure: Figure) -> Self {
        let pose = Pose { origin: position, ..Pose::WORLD };
        Self { owner, local, family: Family::ALONE, figure, pose, center: position, platform_move: (Vec2::ZERO, 0) }
    }

    /// The bounds that it would have with this pose and centre.
    pub(super) fn bounds_at(&self, body: &Body, pose: &Pose, center: Vec2) -> Aabb {
        match &self.figure {
            Figure::Plain => Aabb::around(center, half_size(body, pose.scale)),
            Figure::Chain(posed) => posed.bounds_at(center, pose.matrix),
            Figure::Tiles(layout) => layout.bounds_at(center, pose.scale),
        }
    }

    /// Refuses a pose that takes it out of range, or that a tilemap cannot have.
    pub(super) fn check(&self, body: &Body, pose: &Pose) -> Result<(), Error> {
        error::point("the world position", pose.origin)?;
        error::point("the world scale", pose.scale)?;
        error::point("the world scale", (pose.matrix.x_axis.abs().max(pose.matrix.y_axis.abs())).as_vec2())?;
        if body.kind == Kind::Tiles {
            let turn = libm::atan2(pose.matrix.x_axis.y, pose.matrix.x_axis.x) as f32;
            if pose.scale.min_element() <= 0.0 {
                return Err(Error::InvalidVector {
                    name: "scale",
                    value: pose.scale,
                    expected: "above 0 for a tilemap",
                });
            }
            error::require("rotation", turn, turn.abs() < 1e-6, "0 for a tilemap, its parents' included")?;
        }
        error::point("the centre", pose.point(self.local.offset))?;
        let extent = self.bounds_at(body, pose, Vec2::ZERO);
        error::point("the scaled size", extent.min.abs().max(extent.max.abs())).map(drop)
    }

    pub(super) fn set_pose(&mut self, pose: Pose, center: Vec2) {
        (self.pose, self.center) = (pose, center);
        match &mut self.figure {
            Figure::Plain => {}
            Figure::Chain(posed) => posed.set(center, pose.matrix),
            Figure::Tiles(layout) => layout.set(center, pose.scale),
        }
    }
}

/// Of a box or a circle.
#[inline]
fn half_size(body: &Body, scale: Vec2) -> Vec2 {
    let scale = if body.kind == Kind::Circle { Vec2::splat(scale.abs().max_element()) } else { scale.abs() };
    body.size * 0.5 * scale
}

impl World {
    #[inline]
    pub(super) fn rig(&self, slot: u32) -> Option<&Rig> {
        self.rigs.get(self.body(slot).rig as usize)
    }

    /// Gives it one if it has none.
    pub(super) fn rig_mut(&mut self, slot: u32) -> &mut Rig {
        let body = &mut self.bodies[slot as usize];
        if body.rig == NONE {
            body.rig = self.rigs.len() as u32;
            self.rigs.push(Rig::new(slot, body.position, Local::PLAIN, Figure::Plain));
        }
        &mut self.rigs[body.rig as usize]
    }

    pub(super) fn drop_rig(&mut self, slot: u32) {
        let place = std::mem::replace(&mut self.body_mut(slot).rig, NONE);
        if place != NONE {
            self.rigs.swap_remove(place as usize);
            if let Some(moved) = self.rigs.get(place as usize) {
                self.bodies[moved.owner as usize].rig = place;
            }
        }
    }

    pub(super) fn local(&self, slot: u32) -> Local {
        self.rig(slot).map_or(Local::PLAIN, |rig| rig.local)
    }

    #[inline]
    pub(crate) fn center(&self, slot: u32) -> Vec2 {
        self.rig(slot).map_or(self.body(slot).position, |rig| rig.center)
    }

    /// The bounds that it would have with its centre at the origin.
    #[inline]
    pub(crate) fn extent(&self, slot: u32) -> Aabb {
        let body = self.body(slot);
        match self.rig(slot) {
            None => Aabb { min: body.size * -0.5, max: body.size * 0.5 },
            Some(rig) => rig.bounds_at(body, &rig.pose, Vec2::ZERO),
        }
    }

    /// Of a circle, in world space.
    #[inline]
    pub(super) fn radius_of(&self, slot: u32) -> f32 {
        half_size(self.body(slot), self.rig(slot).map_or(Vec2::ONE, |rig| rig.pose.scale)).x
    }

    #[inline]
    pub(crate) fn layout(&self, slot: u32) -> Option<&Layout> {
        match &self.rig(slot)?.figure {
            Figure::Tiles(layout) => Some(layout),
            _ => None,
        }
    }
}
