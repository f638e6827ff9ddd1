//! Colliders by slot: their shapes, bounds, transforms and parents. It keeps the index up to date with every edit.

mod body;
mod changes;
mod collider;
mod edit;
mod extra;
mod free;
mod hierarchy;
mod lifecycle;
mod meeting;
mod place;
mod pose;
mod state;
mod travel;

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, DefaultHasher};

use glam::Vec2;

pub(crate) use body::{Body, Flags, Kind, NONE};
pub(crate) use changes::{Change, Changes};
pub use collider::Collider;
use extra::half_size;
pub(crate) use extra::{ColliderExtra, Local, ShapeData, Transform};
use free::FreeIds;
pub(crate) use place::ExactPlace;
#[cfg(feature = "serde")]
pub(crate) use {collider::Detail, hierarchy::MAX_DEPTH, lifecycle::MAX_COLLIDERS};

use crate::error::Error;
use crate::geometry::{Aabb, Facing, Form, Shape, ShapeView, Side};
use crate::id::ColliderId;
use crate::index::Index;
use crate::settings::Settings;
use crate::sparse::{SlotCopier, SlotSet};
use crate::tiles::Layout;

#[derive(Default)]
pub(crate) struct Colliders {
    pub(crate) settings: Settings,
    /// By slot.
    pub(crate) bodies: Vec<Body>,
    /// By slot. They are stored, not derived from the centre, so that a stopped face stays exactly flush.
    bounds: Vec<Aabb>,
    extras: Vec<ColliderExtra>,
    pub(crate) living: usize,
    /// The slots of the living, and those in `pending_free`.
    pub(crate) in_use: SlotSet,
    pub(crate) free: FreeIds,
    /// Removed colliders that open pairs may still name, with the roots that they had. The next step frees their slots.
    pub(crate) pending_free: Vec<(u32, ColliderId)>,
    ignored: IgnoredPairs,
    /// Until it has, a step need not look for events that only one side hears.
    pub(crate) has_had_sensors: bool,
    /// No descendant's origin or centre has ever been farther from an ancestor's origin. It only spares checks.
    tree_reach: f32,
    pub(crate) changes: Changes,
    pub(crate) index: Index,
    /// Scratch.
    slots: Vec<u32>,
    undo: Vec<Undo>,
    pub(crate) copier: SlotCopier,
}

#[derive(Debug, Default)]
struct IgnoredPairs {
    /// The lower id first. A pair with a removed side is harmless, as no id is used twice, and is dropped in time.
    pairs: HashSet<(ColliderId, ColliderId), BuildHasherDefault<DefaultHasher>>,
    /// How many pairs were added and colliders removed since the last tidying.
    churn: usize,
}

impl IgnoredPairs {
    fn copy_from(&mut self, source: &Self) {
        self.pairs.clone_from(&source.pairs);
        self.churn = source.churn;
    }
}

/// How a collider was before a pass over its tree posed it.
#[derive(Clone, Copy)]
struct Undo {
    slot: u32,
    flags: Flags,
    transform: Transform,
    center: Vec2,
    bounds: Aabb,
}

impl Colliders {
    pub(crate) fn new(settings: Settings) -> Result<Self, Error> {
        Ok(Self { index: Index::new(settings.checked_cell_size()?), settings, ..Self::default() })
    }

    #[inline]
    pub(crate) fn y_up(&self) -> bool {
        self.settings.y_up
    }

    #[inline]
    pub(crate) fn up(&self) -> Vec2 {
        Vec2::new(0.0, self.up_side().sign())
    }

    /// How many slots there are, vacant ones included.
    #[inline]
    pub(crate) fn slot_count(&self) -> usize {
        self.bodies.len()
    }

    #[inline]
    pub(crate) fn contains(&self, id: ColliderId) -> bool {
        let is_named = |body: &Body| body.generation == id.generation() && body.is(Flags::ALIVE);
        self.bodies.get(id.slot() as usize).is_some_and(is_named)
    }

    #[inline]
    pub(crate) fn up_side(&self) -> Side {
        Facing::Up.side(self.y_up())
    }

    #[inline]
    pub(crate) fn slot(&self, id: ColliderId) -> Result<u32, Error> {
        self.slot_of("id", id)
    }

    #[inline]
    pub(crate) fn slot_of(&self, name: &'static str, id: ColliderId) -> Result<u32, Error> {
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
    fn body_mut(&mut self, slot: u32) -> &mut Body {
        &mut self.bodies[slot as usize]
    }

    /// For the flags that other parts keep. Those that decide who meets whom go through [`edit`](Self::edit).
    #[inline]
    pub(crate) fn set_flag(&mut self, slot: u32, flag: Flags, on: bool) {
        self.body_mut(slot).set(flag, on);
    }

    #[inline]
    pub(crate) fn bounds(&self, slot: u32) -> Aabb {
        self.bounds[slot as usize]
    }

    #[inline(always)]
    pub(crate) fn set_bounds(&mut self, slot: u32, bounds: Aabb, change: Change) {
        let old = std::mem::replace(&mut self.bounds[slot as usize], bounds);
        self.changes.note(slot, change);
        self.index.moved(slot, (bounds.sides() - old.sides()).abs().max_element(), &self.bounds);
    }

    /// Lends the step all bounds, to swap in those of paths, with the index and what else it reads meanwhile.
    pub(crate) fn broad_phase(&mut self) -> BroadPhase<'_> {
        let Self { bodies, bounds, changes, index, .. } = self;
        BroadPhase { bodies, bounds, changed: changes.slots(), index }
    }

    /// By slot.
    pub(crate) fn all_bounds(&self) -> &[Aabb] {
        &self.bounds
    }

    /// The slots that hold a collider, in order.
    pub(crate) fn living_slots(&self) -> impl Iterator<Item = u32> {
        self.in_use.iter().filter(|&slot| self.body(slot).is(Flags::ALIVE))
    }

    #[inline]
    pub(crate) fn extra(&self, slot: u32) -> Option<&ColliderExtra> {
        self.extras.get(self.body(slot).extra as usize)
    }

    /// Gives it one if it has none.
    pub(crate) fn extra_mut(&mut self, slot: u32) -> &mut ColliderExtra {
        let body = &mut self.bodies[slot as usize];
        if body.extra == NONE {
            body.extra = self.extras.len() as u32;
            self.extras.push(ColliderExtra::new(slot, body.position, Local::PLAIN, ShapeData::Plain));
        }
        &mut self.extras[body.extra as usize]
    }

    pub(crate) fn drop_extra(&mut self, slot: u32) {
        let place = std::mem::replace(&mut self.body_mut(slot).extra, NONE);
        if place != NONE {
            self.extras.swap_remove(place as usize);
            if let Some(moved) = self.extras.get(place as usize) {
                self.bodies[moved.owner as usize].extra = place;
            }
        }
    }

    #[inline]
    pub(crate) fn local(&self, slot: u32) -> Local {
        self.extra(slot).map_or(Local::PLAIN, |extra| extra.local)
    }

    #[inline]
    pub(crate) fn center(&self, slot: u32) -> Vec2 {
        self.extra(slot).map_or(self.body(slot).position, |extra| extra.center)
    }

    /// The bounds that it would have with its centre at the origin.
    #[inline]
    pub(crate) fn extent(&self, slot: u32) -> Aabb {
        let body = self.body(slot);
        match self.extra(slot) {
            None => body.plain_extent(),
            Some(extra) => extra.extent(body),
        }
    }

    /// A tilemap is its bounds.
    #[inline]
    pub(crate) fn shape(&self, slot: u32) -> ShapeView<'_> {
        let form = match (self.body(slot).kind, self.extra(slot).map(|extra| &extra.shape_data)) {
            (Kind::Circle, _) => Form::Circle { center: self.center(slot), radius: self.radius_of(slot) },
            (_, Some(ShapeData::Shape(posed))) => Form::posed(posed),
            (_, None | Some(ShapeData::Plain | ShapeData::Tiles(_))) => Form::Rect,
        };
        ShapeView { bounds: self.bounds(slot), form }
    }

    /// The shape of a [`Kind::Shape`].
    #[inline]
    pub(crate) fn turning_shape(&self, slot: u32) -> Option<&Shape> {
        match &self.extra(slot)?.shape_data {
            ShapeData::Shape(posed) => Some(&posed.shape),
            ShapeData::Plain | ShapeData::Tiles(_) => None,
        }
    }

    /// Of a circle, in world space.
    #[inline]
    pub(crate) fn radius_of(&self, slot: u32) -> f32 {
        half_size(self.body(slot), self.extra(slot).map_or(Vec2::ONE, |extra| extra.transform.scale)).x
    }

    #[inline]
    pub(crate) fn layout(&self, slot: u32) -> Option<&Layout> {
        match &self.extra(slot)?.shape_data {
            ShapeData::Tiles(layout) => Some(layout),
            ShapeData::Plain | ShapeData::Shape(_) => None,
        }
    }
}

pub(crate) struct BroadPhase<'a> {
    pub(crate) bodies: &'a [Body],
    pub(crate) bounds: &'a mut [Aabb],
    pub(crate) changed: &'a [u32],
    pub(crate) index: &'a mut Index,
}
