//! Colliders by id, parents and children, queries and events.

mod body;
mod cast;
mod checksum;
mod collider;
mod compare;
mod edit;
mod events;
mod filter;
mod hierarchy;
mod hit;
mod layers;
mod lifecycle;
mod obstacle;
mod overlap;
mod pairing;
mod paths;
mod plain;
mod raycast;
mod read;
mod rig;
mod settings;
#[cfg(feature = "serde")]
mod snapshot;
mod step;
mod travel;

use std::fmt;

use glam::Vec2;

pub(crate) use body::{Body, Flags, Kind, NONE};
pub(crate) use cast::{Blocker, Scene, first_blocker, holder};
pub use collider::Collider;
pub use events::{Event, Events};
pub use filter::Filter;
pub(crate) use filter::View;
pub use hit::Hit;
pub use layers::Layers;
pub(crate) use obstacle::{Obstacle, Source};
pub use overlap::Cell;
use paths::Leg;
use rig::Rig;
pub use settings::Settings;

use crate::error::Error;
use crate::geometry::{Facing, Side};
use crate::id::ColliderId;
use crate::index::Index;

/// Holds colliders, moves them, answers queries about them and raises their events.
///
/// A query sees every change made before it; only events wait for [`step`](Self::step). A clone is the whole state and
/// continues exactly as the original does, and [`clone_from`](Clone::clone_from) reuses the memory that it has.
///
/// ```
/// use vacham::{Aabb, Collider, Filter, World};
///
/// let mut world = World::new();
/// let floor = world.insert(Collider::from_aabb(Aabb::from_xywh(0.0, 100.0, 400.0, 20.0)))?;
/// let hero = world.insert(Collider::rect([20.0, 40.0]).at([50.0, 0.0]))?;
///
/// let movement = world.move_and_slide(hero, [5.0, 1000.0])?;
/// assert_eq!(movement.ground.map(|ground| ground.collider), Some(floor));
/// assert_eq!(world.bounds(hero)?.max.y, 100.0);
///
/// let seen = world.raycast([300.0, 80.0], [0.0, 80.0], Filter::solids());
/// assert_eq!(seen.map(|hit| hit.collider), Some(hero));
/// # Ok::<(), vacham::Error>(())
/// ```
#[derive(Default)]
pub struct World {
    settings: Settings,
    /// By slot. The index keeps each slot's bounds.
    bodies: Vec<Body>,
    rigs: Vec<Rig>,
    living: usize,
    /// The slots to hand out, last first.
    free: Vec<u32>,
    /// Removed colliders that open pairs may still name. The next step frees their slots.
    graves: Vec<u32>,
    /// The pairs that overlapped at the last step, in order.
    open: Vec<u64>,
    /// What swept colliders have travelled since the last step.
    legs: Vec<Leg>,
    /// Only differences matter, so it may wrap.
    steps: u32,
    pub(crate) index: Index,
    step_scratch: step::Scratch,
    /// Scratch for lists of slots.
    slots: Vec<u32>,
    pub(crate) move_scratch: crate::scratch::MoveScratch,
}

impl World {
    /// An empty world in which y points down.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty world with these settings.
    pub fn with_settings(settings: Settings) -> Result<Self, Error> {
        Ok(Self { index: Index::new(settings.checked_cell_size()?), settings, ..Self::default() })
    }

    /// The settings that it was made with.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The unit vector that points up: (0, -1), or (0, 1) in a y-up world.
    #[inline]
    pub fn up(&self) -> Vec2 {
        Vec2::new(0.0, self.up_side().sign())
    }

    /// How many colliders it holds, disabled ones included.
    pub fn len(&self) -> usize {
        self.living
    }

    /// Whether it holds no collider.
    pub fn is_empty(&self) -> bool {
        self.living == 0
    }

    /// Whether `id` names a collider that is still here.
    #[inline]
    pub fn contains(&self, id: ColliderId) -> bool {
        let is_named = |body: &Body| body.generation == id.generation() && body.is(Flags::ALIVE);
        self.bodies.get(id.slot() as usize).is_some_and(is_named)
    }

    /// Every collider, in id order.
    pub fn ids(&self) -> impl Iterator<Item = ColliderId> {
        (0..self.bodies.len() as u32).filter(|&slot| self.body(slot).is(Flags::ALIVE)).map(|slot| self.id(slot))
    }

    #[inline]
    pub(crate) fn up_side(&self) -> Side {
        Facing::Up.side(self.settings.y_up)
    }

    #[inline]
    pub(crate) fn slot(&self, id: ColliderId) -> Result<u32, Error> {
        self.slot_of("id", id)
    }

    #[inline]
    fn slot_of(&self, name: &'static str, id: ColliderId) -> Result<u32, Error> {
        if self.contains(id) { Ok(id.slot()) } else { Err(Error::StaleId { name, id }) }
    }

    #[inline]
    pub(crate) fn id(&self, slot: u32) -> ColliderId {
        ColliderId::new(slot, self.body(slot).generation)
    }

    #[inline]
    pub(crate) fn body(&self, slot: u32) -> &Body {
        &self.bodies[slot as usize]
    }

    #[inline]
    pub(crate) fn body_mut(&mut self, slot: u32) -> &mut Body {
        &mut self.bodies[slot as usize]
    }
}

impl Clone for World {
    fn clone(&self) -> Self {
        let mut clone = Self::default();
        clone.clone_from(self);
        clone
    }

    fn clone_from(&mut self, source: &Self) {
        let Self { settings, bodies, rigs, living, free, graves, open, legs, steps, index, .. } = source;
        (self.settings, self.living, self.steps) = (*settings, *living, *steps);
        self.bodies.clone_from(bodies);
        self.rigs.clone_from(rigs);
        self.free.clone_from(free);
        self.graves.clone_from(graves);
        self.open.clone_from(open);
        self.legs.clone_from(legs);
        self.index.copy_from(index);
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("settings", &self.settings).field("len", &self.living).finish_non_exhaustive()
    }
}
