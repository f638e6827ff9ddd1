//! Overlaps, rays, casts, distances and outlines.

use std::fmt;

use glam::Vec2;

use super::World;
use crate::colliders::Kind;
use crate::debug::{self, Outline};
use crate::error::Error;
use crate::geometry::{Aabb, Pose, Shape, ShapeView, SweptShape, vec2};
use crate::id::ColliderId;
use crate::query::{self, Candidate, Cell, Contact, Filter, Hit, Source, View};
use crate::simd::with_best_instructions;
use crate::threads;

impl World {
    /// Lists in `found`, in id order, the colliders that overlap a box. Touching is not overlapping.
    pub fn overlap_rect(&self, area: Aabb, filter: Filter, found: &mut Vec<ColliderId>) {
        found.clear();
        let sides = area.sides();
        with_best_instructions(
            #[inline(always)]
            || self.view(&filter).overlap(&ShapeView::rect(Aabb::from_sides(sides)), found),
        );
    }

    /// Lists in `found`, in id order, the colliders that overlap a circle.
    pub fn overlap_circle(
        &self,
        center: impl Into<[f32; 2]>,
        radius: f32,
        filter: Filter,
        found: &mut Vec<ColliderId>,
    ) {
        found.clear();
        match radius {
            0.0 => self.overlap_point(center, filter, found),
            0.0.. => self.view(&filter).overlap(&ShapeView::circle(vec2(center), radius), found),
            _ => {}
        }
    }

    /// Lists in `found`, in id order, the colliders that a point is inside. A point on an outline is not.
    pub fn overlap_point(&self, point: impl Into<[f32; 2]>, filter: Filter, found: &mut Vec<ColliderId>) {
        let point = vec2(point);
        self.overlap_rect(Aabb::new(point, point), filter, found);
    }

    /// Lists in `found`, in id order, the colliders that overlap `shape` at `pose`.
    #[doc(alias = "intersect_shape")]
    pub fn overlap_shape(&self, shape: &Shape, pose: Pose, filter: Filter, found: &mut Vec<ColliderId>) {
        overlap_shape(&self.view(&filter), shape, pose, found);
    }

    /// Whether [`overlap_shape`](Self::overlap_shape) would find anything. It stops at the first, and needs no buffer.
    pub fn overlaps_any(&self, shape: &Shape, pose: Pose, filter: Filter) -> bool {
        overlaps_any(&self.view(&filter), shape, pose)
    }

    /// Lists in `found` the cells under a box that hold anything but [`Tile::EMPTY`](crate::Tile::EMPTY),
    /// whatever the tile's shape.
    ///
    /// They come by collider, then row, then column.
    pub fn overlap_cells(&self, area: Aabb, filter: Filter, found: &mut Vec<Cell>) {
        found.clear();
        self.view(&filter).overlap_cells(area, found);
    }

    /// The nearest hit on the way from `from` to `to`.
    ///
    /// A ray that starts inside a shape hits it at distance 0. One that runs along an outer edge, or only just reaches a
    /// surface, misses. It cannot slip between solids that touch, and a one-way surface stops it only from the front.
    #[doc(alias = "cast_ray", alias = "intersect_ray", alias = "hitscan")]
    #[inline]
    pub fn raycast(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, filter: Filter) -> Option<Hit> {
        self.view(&filter).raycast(vec2(from), vec2(to))
    }

    /// Whether [`raycast`](Self::raycast) would hit nothing.
    pub fn line_of_sight(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, filter: Filter) -> bool {
        self.raycast(from, to, filter).is_none()
    }

    /// Lists in `hits`, nearest first, where the ray first meets each collider.
    #[doc(alias = "pierce")]
    pub fn raycast_all(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, filter: Filter, hits: &mut Vec<Hit>) {
        hits.clear();
        self.view(&filter).raycast_all(vec2(from), vec2(to), hits);
    }

    /// [`raycast`](Self::raycast) for each pair of ends, in order. With the `parallel` feature, many rays share threads.
    pub fn raycast_batch<P>(&self, rays: &[(P, P)], filter: Filter, hits: &mut Vec<Option<Hit>>)
    where
        P: Into<[f32; 2]> + Copy + Sync,
    {
        threads::map_into(rays, hits, |&(from, to)| self.raycast(from, to, filter));
    }

    /// The first hit of a box that moves by `delta`. A box that starts inside a solid hits it at distance 0.
    ///
    /// As in a move, seams cannot be felt, and what it only slides along is no hit.
    pub fn cast_rect(&self, from: Aabb, delta: impl Into<[f32; 2]>, filter: Filter) -> Option<Hit> {
        let delta = vec2(delta);
        (from.is_proper() && delta.is_finite()).then(|| cast_rect(&self.view(&filter), from, delta))?
    }

    /// [`cast_rect`](Self::cast_rect) for a circle.
    #[inline]
    pub fn cast_circle(
        &self,
        center: impl Into<[f32; 2]>,
        radius: f32,
        delta: impl Into<[f32; 2]>,
        filter: Filter,
    ) -> Option<Hit> {
        cast_circle(&self.view(&filter), vec2(center), radius, vec2(delta))
    }

    /// A shape cast: [`cast_rect`](Self::cast_rect) for any shape, which starts at `pose` and does not turn on the way.
    ///
    /// The time of impact, from 0 to 1, is the hit's `distance` over the length of `delta`.
    #[doc(alias = "shapecast", alias = "sweep", alias = "time_of_impact")]
    pub fn cast_shape(&self, shape: &Shape, pose: Pose, delta: impl Into<[f32; 2]>, filter: Filter) -> Option<Hit> {
        cast_shape(&self.view(&filter), shape, pose, vec2(delta))
    }

    /// Lists in `hits`, nearest first, where a [cast](Self::cast_shape) first meets each collider.
    pub fn cast_shape_all(
        &self,
        shape: &Shape,
        pose: Pose,
        delta: impl Into<[f32; 2]>,
        filter: Filter,
        hits: &mut Vec<Hit>,
    ) {
        cast_shape_all(&self.view(&filter), shape, pose, vec2(delta), hits);
    }

    /// The nearest surface within `max_distance` of `point`, which may be infinity. A point inside a solid hits it at distance 0.
    #[doc(alias = "project_point")]
    pub fn closest_point(&self, point: impl Into<[f32; 2]>, max_distance: f32, filter: Filter) -> Option<Hit> {
        self.view(&filter).closest_point(vec2(point), max_distance)
    }

    /// The shortest way between two colliders, whatever their masks and flags. It is 0 if they touch or overlap.
    ///
    /// A tilemap counts as its tiles, so an empty one is infinitely far away.
    pub fn distance(&self, a: ColliderId, b: ColliderId) -> Result<f32, Error> {
        Ok(query::distance(&self.colliders, self.colliders.slot_of("a", a)?, self.colliders.slot_of("b", b)?))
    }

    /// How two colliders overlap, whatever their masks and flags. Moving `a` by `normal * depth` parts them.
    ///
    /// One of them may be a tilemap. Where a concave shape meets a curved one, the depth may be up to 2% more than the
    /// least.
    pub fn contact(&self, a: ColliderId, b: ColliderId) -> Result<Option<Contact>, Error> {
        let (a, b) = (self.colliders.slot_of("a", a)?, self.colliders.slot_of("b", b)?);
        if [a, b].into_iter().all(|slot| self.colliders.body(slot).kind == Kind::Tiles) {
            return Err(self.wrong_shape(b, "any other shape to have a contact with a tilemap"));
        }
        Ok(query::contact(&self.colliders, a, b))
    }

    /// The same queries, finding only what `accept` says yes to. It may be asked about a candidate more than once, or not at all.
    ///
    /// ```
    /// use vacham::{Collider, Filter, World};
    ///
    /// let mut world = World::new();
    /// for number in 1..=10 {
    ///     world.insert(Collider::circle(4.0).at([20.0 * number as f32, 0.0]))?;
    /// }
    /// let mut pierced = Vec::new();
    /// loop {
    ///     let fresh = world.matching(|candidate| !pierced.contains(&candidate.collider));
    ///     let Some(hit) = fresh.raycast([0.0, 0.0], [500.0, 0.0], Filter::solids()) else { break };
    ///     pierced.push(hit.collider);
    /// }
    /// assert_eq!(pierced.len(), 10);
    /// # Ok::<(), vacham::Error>(())
    /// ```
    #[doc(alias = "predicate")]
    pub fn matching<F: Fn(Candidate) -> bool>(&self, accept: F) -> Matching<'_, F> {
        Matching { world: self, accept }
    }

    /// Lists in `outlines`, in id order, the shapes of every collider and tile in `view`, disabled ones too.
    ///
    /// A polygon's edges come all together and in order, each starting where the last ended, so they can be filled.
    #[doc(alias = "debug_draw")]
    pub fn outlines(&self, view: Aabb, outlines: &mut Vec<Outline>) {
        debug::outlines(&self.colliders, view, outlines);
    }

    #[inline(always)]
    fn view<'a>(&'a self, filter: &'a Filter) -> View<'a> {
        View::new(&self.colliders, filter)
    }
}

/// A world's queries, narrowed by a closure. See [`World::matching`].
pub struct Matching<'a, F> {
    world: &'a World,
    accept: F,
}

impl<F: Fn(Candidate) -> bool> Matching<'_, F> {
    /// [`World::overlap_shape`].
    pub fn overlap_shape(&self, shape: &Shape, pose: Pose, filter: Filter, found: &mut Vec<ColliderId>) {
        self.ask(filter, |view| overlap_shape(view, shape, pose, found));
    }

    /// [`World::overlaps_any`].
    pub fn overlaps_any(&self, shape: &Shape, pose: Pose, filter: Filter) -> bool {
        self.ask(filter, |view| overlaps_any(view, shape, pose))
    }

    /// [`World::raycast`].
    pub fn raycast(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, filter: Filter) -> Option<Hit> {
        self.ask(filter, |view| view.raycast(vec2(from), vec2(to)))
    }

    /// [`World::raycast_all`].
    pub fn raycast_all(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, filter: Filter, hits: &mut Vec<Hit>) {
        hits.clear();
        self.ask(filter, |view| view.raycast_all(vec2(from), vec2(to), hits));
    }

    /// [`World::cast_shape`].
    pub fn cast_shape(&self, shape: &Shape, pose: Pose, delta: impl Into<[f32; 2]>, filter: Filter) -> Option<Hit> {
        self.ask(filter, |view| cast_shape(view, shape, pose, vec2(delta)))
    }

    /// [`World::cast_shape_all`].
    pub fn cast_shape_all(
        &self,
        shape: &Shape,
        pose: Pose,
        delta: impl Into<[f32; 2]>,
        filter: Filter,
        hits: &mut Vec<Hit>,
    ) {
        self.ask(filter, |view| cast_shape_all(view, shape, pose, vec2(delta), hits));
    }

    /// [`World::closest_point`].
    pub fn closest_point(&self, point: impl Into<[f32; 2]>, max_distance: f32, filter: Filter) -> Option<Hit> {
        self.ask(filter, |view| view.closest_point(vec2(point), max_distance))
    }

    fn ask<T>(&self, filter: Filter, query: impl FnOnce(&View) -> T) -> T {
        let keep = |&Source { collider, cell, kind, .. }: &Source| {
            let user_data = self.world.colliders.body(collider.slot()).user_data;
            (self.accept)(Candidate { collider, user_data, cell, kind })
        };
        query(&self.world.view(&filter).keeping(&keep))
    }
}

impl<F> fmt::Debug for Matching<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Matching").field("world", self.world).finish_non_exhaustive()
    }
}

// These have no generic arguments, so that each is compiled once and here, however a game calls it.

#[inline(never)]
fn cast_rect(view: &View, from: Aabb, delta: Vec2) -> Option<Hit> {
    view.cast(&SweptShape::rect(from), delta.as_dvec2())
}

#[inline(never)]
fn cast_circle(view: &View, center: Vec2, radius: f32, delta: Vec2) -> Option<Hit> {
    let bounds = Aabb::around(center, Vec2::splat(radius));
    match radius {
        _ if !(bounds.is_proper() & delta.is_finite()) => None,
        0.0 => cast_rect(view, bounds, delta),
        0.0.. => view.cast_circle(center, radius, delta),
        _ => None,
    }
}

/// Calls `query` on the shape where it stands, unless a number is not finite.
#[inline(always)]
fn placed<T>(shape: &Shape, pose: Pose, query: impl FnOnce(&ShapeView) -> T) -> Option<T> {
    let affine = pose.place(shape);
    let placed = ShapeView::of(shape, &affine);
    (placed.bounds.is_proper() && pose.rotation.is_finite()).then(|| query(&placed))
}

fn overlap_shape(view: &View, shape: &Shape, pose: Pose, found: &mut Vec<ColliderId>) {
    found.clear();
    placed(shape, pose, |shape| view.overlap(shape, found));
}

fn overlaps_any(view: &View, shape: &Shape, pose: Pose) -> bool {
    placed(shape, pose, |shape| view.each_overlap(shape, &mut |_| false)) == Some(false)
}

fn cast_shape(view: &View, shape: &Shape, pose: Pose, delta: Vec2) -> Option<Hit> {
    let cast = |shape: &ShapeView| view.cast_shape(shape, delta.as_dvec2());
    delta.is_finite().then(|| placed(shape, pose, cast))??
}

fn cast_shape_all(view: &View, shape: &Shape, pose: Pose, delta: Vec2, hits: &mut Vec<Hit>) {
    hits.clear();
    if delta.is_finite() {
        placed(shape, pose, |shape| shape.with_swept(|body| view.cast_all(&body, delta.as_dvec2(), hits)));
    }
}
