//! A view of one collider.

use std::fmt;

use glam::Vec2;

use crate::colliders::{Body, Colliders, Flags, Kind};
use crate::geometry::{self, Aabb, Facing, Shape};
use crate::id::ColliderId;
use crate::layers::Layers;
use crate::surface::Surface;
use crate::tiles::Tilemap;

/// One collider of a [`World`](crate::World), to be read. Its id has been checked, so no getter can fail.
///
/// ```
/// use vacham::{Collider, World};
///
/// let mut world = World::new();
/// let id = world.insert(Collider::circle(8.0).at([30.0, 0.0]).trigger(true).user_data(50))?;
///
/// let coin = world.collider(id)?;
/// assert!(coin.is_trigger() && coin.user_data() == 50 && coin.bounds().max.x == 38.0);
/// # Ok::<(), vacham::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct ColliderRef<'a> {
    colliders: &'a Colliders,
    slot: u32,
}

impl<'a> ColliderRef<'a> {
    #[inline]
    pub(super) fn new(colliders: &'a Colliders, slot: u32) -> Self {
        Self { colliders, slot }
    }

    /// Its id.
    #[inline]
    pub fn id(&self) -> ColliderId {
        self.colliders.id(self.slot)
    }

    /// Its position, relative to its parent if it has one.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.body().position
    }

    /// Its position in world space, without its offset.
    #[inline]
    pub fn world_position(&self) -> Vec2 {
        self.colliders.transform(self.slot).origin
    }

    /// The smallest upright box that holds it, in world space.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.colliders.bounds(self.slot)
    }

    /// Its full width and height before any scale or rotation. For a circle, both are its diameter.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.body().size
    }

    /// How far its centre is from its position, before any scale or rotation.
    #[inline]
    pub fn offset(&self) -> Vec2 {
        self.colliders.local(self.slot).offset
    }

    /// Its own rotation in radians, without its parents'.
    #[inline]
    pub fn rotation(&self) -> f32 {
        self.colliders.local(self.slot).rotation
    }

    /// Its own scale, without its parents'.
    #[inline]
    pub fn scale(&self) -> Vec2 {
        self.colliders.local(self.slot).scale
    }

    /// The layers that it is on.
    #[inline]
    pub fn layer(&self) -> Layers {
        self.body().layer
    }

    /// The layers that it collides with.
    #[inline]
    pub fn mask(&self) -> Layers {
        self.body().mask
    }

    /// The number that the game gave it.
    #[inline]
    pub fn user_data(&self) -> u64 {
        self.body().user_data
    }

    /// The side from which it stops things while it is one-way.
    #[inline]
    pub fn facing(&self) -> Facing {
        self.body().facing
    }

    /// Whether it is [enabled](crate::Collider::enabled).
    #[inline]
    pub fn is_enabled(&self) -> bool {
        self.body().is(Flags::ENABLED)
    }

    /// Whether it is a [trigger](crate::Collider::trigger).
    #[inline]
    pub fn is_trigger(&self) -> bool {
        self.body().is(Flags::TRIGGER)
    }

    /// Whether it is a [sensor](crate::Collider::sensor).
    #[inline]
    pub fn is_sensor(&self) -> bool {
        self.body().is(Flags::SENSOR)
    }

    /// Whether it is [one-way](crate::Collider::one_way).
    #[inline]
    pub fn is_one_way(&self) -> bool {
        self.body().is(Flags::ONE_WAY)
    }

    /// Whether it is [swept](crate::Collider::swept).
    #[inline]
    pub fn is_swept(&self) -> bool {
        self.body().is(Flags::SWEPT)
    }

    /// Whether it is a [rider](crate::Collider::rider).
    #[inline]
    pub fn is_rider(&self) -> bool {
        self.body().is(Flags::RIDER)
    }

    /// Whether it is a [raft](crate::Collider::raft).
    #[inline]
    pub fn is_raft(&self) -> bool {
        self.body().is(Flags::RAFT)
    }

    /// Whether it is [pushable](crate::Collider::pushable).
    #[inline]
    pub fn is_pushable(&self) -> bool {
        self.body().is(Flags::PUSHABLE)
    }

    /// Whether it was itself told to [ignore its family](crate::Collider::ignore_family).
    #[inline]
    pub fn ignores_family(&self) -> bool {
        self.body().is(Flags::IGNORES_FAMILY)
    }

    /// Its grip, bounce and conveyor velocity.
    #[inline]
    pub fn surface(&self) -> Surface {
        self.colliders.surface(self.slot)
    }

    /// Its parent, if it has one.
    #[inline]
    pub fn parent(&self) -> Option<ColliderId> {
        self.colliders.lineage(self.slot).nth(1).map(|parent| self.colliders.id(parent))
    }

    /// Its topmost ancestor, or itself if it has no parent.
    #[inline]
    pub fn root(&self) -> ColliderId {
        self.colliders.id(self.colliders.root(self.slot))
    }

    /// On each axis, the deepest overlap or the highest ledge that its moves treat as mere touching.
    #[inline]
    pub fn tolerance(&self) -> Vec2 {
        // The core's sides are rounded, which may put them half a unit in the last place farther in.
        let (bounds, core) = (self.bounds(), geometry::core_of(self.bounds()));
        geometry::tolerance(bounds).max(core.min - bounds.min).max(bounds.max - core.max)
    }

    /// Its shape before any scale or rotation, unless it is a tilemap. An upright box gives [`Shape::rect`].
    pub fn shape(&self) -> Option<Shape> {
        match self.body().kind {
            Kind::Rect => Some(Shape::rect_of(self.size())),
            Kind::Circle => Shape::circle(self.size().x * 0.5).ok(),
            Kind::Shape => self.colliders.turning_shape(self.slot).cloned(),
            Kind::Tiles => None,
        }
    }

    /// Whether it is a [`rect`](crate::Collider::rect) or a tilemap, which no rotation turns.
    #[inline]
    pub fn is_upright(&self) -> bool {
        matches!(self.body().kind, Kind::Rect | Kind::Tiles)
    }

    /// Its radius before any scale, if it is a circle.
    pub fn radius(&self) -> Option<f32> {
        (self.body().kind == Kind::Circle).then(|| self.body().size.x * 0.5)
    }

    /// Its tiles, if it is a tilemap.
    pub fn tilemap(&self) -> Option<&'a Tilemap> {
        self.colliders.layout(self.slot).map(|layout| &layout.map)
    }

    #[inline]
    fn body(&self) -> &Body {
        self.colliders.body(self.slot)
    }
}

impl fmt::Debug for ColliderRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ColliderRef").field("id", &self.id()).field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}
