//! Rays, casts and overlaps, in terms of entities.

use std::ops::Deref;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec2;
use vacham::{Aabb, ColliderId, Filter, Layers, Tile};

use crate::CollisionWorld;
#[cfg(feature = "reflect")]
use crate::reflect::*;

/// A system parameter for rays, casts and overlaps: it has all the methods of [`CollisionWorld`].
///
/// A system that also moves bodies takes only a [`Mover`](crate::Mover), which has them too.
#[derive(SystemParam, Debug)]
pub struct SpatialQuery<'w> {
    world: Res<'w, CollisionWorld>,
}

impl Deref for SpatialQuery<'_> {
    type Target = CollisionWorld;

    fn deref(&self) -> &CollisionWorld {
        &self.world
    }
}

/// Which colliders a query sees. It never sees disabled ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpatialFilter {
    filter: Filter,
    /// The latest first.
    ignored: [Option<Entity>; 4],
}

impl SpatialFilter {
    /// Everything but triggers.
    pub fn solids() -> Self {
        Self { filter: Filter::solids(), ignored: [None; 4] }
    }

    /// Only triggers.
    pub fn triggers() -> Self {
        Self { filter: Filter::triggers(), ignored: [None; 4] }
    }

    /// Solids and triggers.
    pub fn all() -> Self {
        Self { filter: Filter::all(), ignored: [None; 4] }
    }

    /// Only colliders on one of these layers.
    #[must_use]
    pub fn mask(self, mask: Layers) -> Self {
        Self { filter: self.filter.mask(mask), ..self }
    }

    /// Skips this entity and its descendants. Use it if a ray hits its own shooter. A filter holds the last four that it
    /// was given; for more, use a layer.
    #[must_use]
    pub fn ignore(self, entity: Entity) -> Self {
        let [first, second, third, _] = self.ignored;
        Self { ignored: [Some(entity), first, second, third], ..self }
    }
}

impl Default for SpatialFilter {
    fn default() -> Self {
        Self::solids()
    }
}

/// Where a ray, a cast or a move met a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Clone, Debug, PartialEq))]
#[non_exhaustive]
pub struct Hit {
    /// What was hit.
    pub entity: Entity,
    /// The column and row, if that is a tilemap.
    pub cell: Option<[u32; 2]>,
    /// The tile's kind, or 0.
    pub kind: u16,
    /// Whether the surface is one-way.
    pub one_way: bool,
    /// The place of contact, in world space.
    pub point: Vec2,
    /// A unit vector out of what was hit.
    pub normal: Vec2,
    /// How far the ray or the shape had come, in world units.
    pub distance: f32,
}

/// One cell of a tilemap.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cell {
    /// The tilemap's entity.
    pub entity: Entity,
    /// The column and row.
    pub cell: [u32; 2],
    /// What the cell holds.
    pub tile: Tile,
    /// The cell's box, in world space.
    pub bounds: Aabb,
}

/// Queries. All of them work in world space, and find nothing if an argument is not finite.
impl CollisionWorld {
    /// The first thing on the way from `from` to `to`. A ray that starts inside a shape hits it at distance 0.
    pub fn raycast(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, filter: SpatialFilter) -> Option<Hit> {
        self.hit(self.core.raycast(from, to, self.filter(filter))?)
    }

    /// Everything on the way from `from` to `to`, nearest first.
    pub fn raycast_all(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, filter: SpatialFilter) -> Vec<Hit> {
        let mut hits = Vec::new();
        self.core.raycast_all(from, to, self.filter(filter), &mut hits);
        hits.into_iter().filter_map(|hit| self.hit(hit)).collect()
    }

    /// Whether nothing lies between the two points.
    pub fn line_of_sight(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, filter: SpatialFilter) -> bool {
        self.core.line_of_sight(from, to, self.filter(filter))
    }

    /// The first thing that a box would meet if it moved by `delta`.
    pub fn cast_rect(&self, rect: Aabb, delta: impl Into<[f32; 2]>, filter: SpatialFilter) -> Option<Hit> {
        self.hit(self.core.cast_rect(rect, delta, self.filter(filter))?)
    }

    /// The first thing that a circle would meet if it moved by `delta`.
    pub fn cast_circle(
        &self,
        center: impl Into<[f32; 2]>,
        radius: f32,
        delta: impl Into<[f32; 2]>,
        filter: SpatialFilter,
    ) -> Option<Hit> {
        self.hit(self.core.cast_circle(center, radius, delta, self.filter(filter))?)
    }

    /// Everything that overlaps a box.
    pub fn overlap_rect(&self, rect: Aabb, filter: SpatialFilter) -> Vec<Entity> {
        self.entities(|found| self.core.overlap_rect(rect, self.filter(filter), found))
    }

    /// Everything that overlaps a circle.
    pub fn overlap_circle(&self, center: impl Into<[f32; 2]>, radius: f32, filter: SpatialFilter) -> Vec<Entity> {
        self.entities(|found| self.core.overlap_circle(center, radius, self.filter(filter), found))
    }

    /// Everything that holds a point.
    pub fn overlap_point(&self, point: impl Into<[f32; 2]>, filter: SpatialFilter) -> Vec<Entity> {
        self.entities(|found| self.core.overlap_point(point, self.filter(filter), found))
    }

    /// The tiles under a box, with those that have only a kind, such as water.
    pub fn overlap_cells(&self, rect: Aabb, filter: SpatialFilter) -> Vec<Cell> {
        let mut cells = Vec::new();
        self.core.overlap_cells(rect, self.filter(filter), &mut cells);
        let convert = |vacham::Cell { collider, cell, tile, bounds, .. }| {
            Some(Cell { entity: self.entity(collider)?, cell, tile, bounds })
        };
        cells.into_iter().filter_map(convert).collect()
    }

    /// The origin of the entity's collider in world space. Unlike a `GlobalTransform`, it is fresh after every move.
    pub fn world_position(&self, entity: Entity) -> Option<Vec2> {
        self.core.world_position(self.id(entity)?).ok()
    }

    /// The box round the entity's collider, in world space.
    pub fn bounds(&self, entity: Entity) -> Option<Aabb> {
        self.core.bounds(self.id(entity)?).ok()
    }

    pub(crate) fn hit(&self, hit: vacham::Hit) -> Option<Hit> {
        let vacham::Hit { collider, cell, kind, one_way, point, normal, distance, .. } = hit;
        Some(Hit { entity: self.entity(collider)?, cell, kind, one_way, point, normal, distance })
    }

    fn filter(&self, SpatialFilter { filter, ignored }: SpatialFilter) -> Filter {
        ignored.into_iter().filter_map(|entity| self.node(entity?)).fold(filter, |filter, node| filter.ignore(node.id))
    }

    fn entities(&self, find: impl FnOnce(&mut Vec<ColliderId>)) -> Vec<Entity> {
        let mut found = Vec::new();
        find(&mut found);
        found.into_iter().filter_map(|id| self.entity(id)).collect()
    }
}
