//! Queries for what is in a region.

use std::hint::select_unpredictable as pick;

use glam::Vec2;

use super::{Obstacle, Source, View, shapes_in};
use crate::colliders::{Colliders, Flags, Kind, NONE};
use crate::geometry::{Aabb, Form, ShapeView};
use crate::id::ColliderId;
use crate::index::{Batch, Shortlist};
use crate::simd::rarely;
use crate::tiles::Tile;

/// A query that finds about this many is not one for [`View::overlap_plain`].
const MOST_FOUND: usize = 32;

/// One cell of a tilemap collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cell {
    /// The tilemap.
    pub collider: ColliderId,
    /// The column and row.
    pub cell: [u32; 2],
    /// What it holds.
    pub tile: Tile,
    /// The whole cell, in world space.
    pub bounds: Aabb,
}

impl View<'_> {
    /// Lists in `found`, which is empty, the colliders that overlap `shape`, in id order.
    #[inline(always)]
    pub(crate) fn overlap(&self, shape: &ShapeView, found: &mut Vec<ColliderId>) {
        if shape.bounds.is_proper() && self.overlap_plain(shape, found).is_none() {
            self.each_overlap(shape, &mut |id| {
                found.push(id);
                true
            });
            found.sort_unstable();
        }
    }

    /// Visits the colliders that overlap `shape`, in no order, for as long as `visit` returns true. Tells if it always did.
    #[inline(never)]
    pub(crate) fn each_overlap(&self, shape: &ShapeView, visit: &mut dyn FnMut(ColliderId) -> bool) -> bool {
        let (colliders, mut slots) = (self.colliders, Shortlist::new());
        let mut offer = |slot: u32| {
            let is_found = self.sees(slot) && overlaps_shape(colliders, slot, shape, |own| self.accepts(&own.source));
            !is_found || visit(colliders.id(slot))
        };
        if colliders.index.list_near(shape.bounds, self.groups, &mut slots) {
            return slots.iter().all(|&slot| !colliders.bounds(slot).meets(shape.bounds) || offer(slot));
        }
        let mut wants_more = true;
        colliders.index.near(shape.bounds, self.groups, |slot| wants_more = wants_more && offer(slot));
        wants_more
    }

    /// [`overlap`](Self::overlap), to the bit, if a box or a circle finds only a few boxes and circles with no extra.
    ///
    /// Such a query spends most of its time on branches that the processor cannot predict: box or circle, hit or miss.
    /// This takes none of those.
    #[inline(always)]
    fn overlap_plain(&self, shape: &ShapeView, found: &mut Vec<ColliderId>) -> Option<()> {
        let circle = match shape.form {
            Form::Rect => None,
            Form::Circle { center, radius } => Some((center, f64::from(radius))),
            Form::Shape(..) | Form::Cell { .. } => return None,
        };
        (self.mover == NONE && self.keep.is_none()).then_some(())?;
        let (colliders, mut batch) = (self.colliders, Batch::new());
        colliders.index.gather_near(shape.bounds, self.groups, &mut batch).then_some(())?;
        let (mut ids, mut used, mut len) = ([u64::MAX; MOST_FOUND], 0, 0);
        let unwanted = Flags(0).with(Flags::ONE_WAY, !self.filter.one_way);
        for slot in batch.slots() {
            let (body, bounds) = (colliders.body(slot), colliders.bounds(slot));
            // So many are mostly boxes that have drifted away.
            if used >= 8 && !bounds.meets(shape.bounds) {
                continue;
            }
            (body.extra == NONE).then_some(())?;
            let (id, center, radius) = (ColliderId::new(slot, body.generation), body.position, body.size.x * 0.5);
            let is_deep = match circle {
                Some((own_center, own_radius)) => {
                    let reaches_circle = is_within(own_center, center, own_radius + f64::from(radius));
                    pick(body.kind == Kind::Circle, reaches_circle, reaches(own_center, own_radius, bounds))
                }
                None => (body.kind != Kind::Circle) | (radius <= 0.0) | reaches(center, radius.into(), shape.bounds),
            };
            // These are all but always so, and a branch that is predicted costs less than arithmetic.
            if !self.has_layer_of(body) || body.is(unwanted) || self.filter.ignores(id) {
                rarely();
                continue;
            }
            let is_found = bounds.overlaps(shape.bounds) & is_deep;
            // One that misses takes a place too, since a store that waits for its address holds up the reads after it.
            *ids.get_mut(used)? = pick(is_found, id.to_bits(), u64::MAX);
            (used, len) = (used + 1, len + usize::from(is_found));
        }
        if used <= 8 {
            found.extend(sorted_eight(std::array::from_fn(|place| ids[place])).map(ColliderId::from_bits));
        } else {
            found.extend(ids[..used].iter().copied().map(ColliderId::from_bits));
            found.sort_unstable();
        }
        found.truncate(len);
        Some(())
    }

    /// Lists in `found`, which is empty, the cells under a box that hold anything, by collider, row and column.
    pub(crate) fn overlap_cells(&self, area: Aabb, found: &mut Vec<Cell>) {
        if !area.is_proper() {
            return;
        }
        // A point or a line that lies between cells is in the one after it.
        let (colliders, area) = (self.colliders, Aabb { max: area.max.max(area.min.map(f32::next_up)), ..area });
        colliders.index.near(area, self.groups, |slot| {
            let Some(layout) = colliders.layout(slot).filter(|_| self.sees(slot)) else { return };
            layout.tiles_in(area, |cell, tile| {
                let (collider, bounds) = (colliders.id(slot), layout.cell_bounds(cell));
                let one_way = (tile.one_way || colliders.body(slot).is(Flags::ONE_WAY)).then(|| colliders.up_side());
                if bounds.overlaps(area)
                    && self.accepts(&Source { collider, cell: Some(cell), kind: tile.kind, one_way })
                {
                    found.push(Cell { collider, cell, tile, bounds });
                }
            });
        });
        crate::sort::by_key(found, |&Cell { collider, cell: [column, row], .. }| (collider, row, column));
    }
}

/// Whether `shape` overlaps one of a collider's shapes that `counts`.
#[inline]
pub(super) fn overlaps_shape(
    colliders: &Colliders,
    slot: u32,
    shape: &ShapeView,
    counts: impl Fn(&Obstacle) -> bool,
) -> bool {
    let overlaps = |shape: &ShapeView| {
        !shapes_in(colliders, slot, shape.bounds, |own| !(shape.overlaps(&own.shape) && counts(&own)))
    };
    let is_on_seam = || {
        let is_thin = shape.bounds.min.cmpeq(shape.bounds.max).any();
        is_thin && beside(shape.bounds).into_iter().all(|bounds| overlaps(&ShapeView::rect(bounds)))
    };
    overlaps(shape) || (colliders.body(slot).kind == Kind::Tiles && is_on_seam())
}

/// A point or a line, moved by the least amount to each side. If all are in solids, it lies on a seam.
pub(super) fn beside(thin: Aabb) -> [Aabb; 4] {
    let is_thin = thin.min.cmpeq(thin.max);
    [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]].map(|signs| {
        let moved = hair_from(thin.min, Vec2::from(signs));
        Aabb { min: Vec2::select(is_thin, moved, thin.min), max: Vec2::select(is_thin, moved, thin.max) }
    })
}

/// The next point that `f32` has, towards the signs of `direction`.
pub(super) fn hair_from(point: Vec2, direction: Vec2) -> Vec2 {
    Vec2::select(direction.cmpgt(Vec2::ZERO), point.map(f32::next_up), point.map(f32::next_down))
}

#[inline(always)]
fn reaches(center: Vec2, radius: f64, bounds: Aabb) -> bool {
    is_within(center.max(bounds.min).min(bounds.max), center, radius)
}

#[inline(always)]
fn is_within(a: Vec2, b: Vec2, distance: f64) -> bool {
    a.as_dvec2().distance_squared(b.as_dvec2()) < distance * distance
}

/// A sorting network: the same comparisons whatever the values.
#[inline(always)]
fn sorted_eight(mut values: [u64; 8]) -> [u64; 8] {
    macro_rules! order {
        ($($a:literal $b:literal),*) => {$(
            let (a, b) = (values[$a], values[$b]);
            (values[$a], values[$b]) = (pick(a < b, a, b), pick(a < b, b, a));
        )*};
    }
    order!(0 1, 2 3, 4 5, 6 7, 0 2, 1 3, 4 6, 5 7, 1 2, 5 6, 0 4, 1 5, 2 6, 3 7, 2 4, 3 5, 1 2, 3 4, 5 6);
    values
}

#[cfg(test)]
mod tests {
    use crate::*;

    /// A child gives a collider an extra, and so sends its queries the full way.
    #[test]
    fn plain_queries_give_the_same_bits_as_full_ones() {
        let mut rng = fastrand::Rng::with_seed(1);
        for grain in [1.0, 4.0, 0.0371] {
            let mut point = |reach: f32| Vec2::from([0; 2].map(|_| (rng.f32() * reach / grain).floor() * grain));
            let mut plain = World::new();
            for number in 0..400 {
                let shape = if number % 2 == 0 { Collider::rect(point(24.0)) } else { Collider::circle(point(12.0).x) };
                plain.insert(shape.at(point(400.0)).trigger(number % 7 == 0)).unwrap();
            }
            let mut rigged = plain.clone();
            plain.ids().for_each(|id| _ = rigged.insert(Collider::circle(0.0).enabled(false).parent(id)).unwrap());
            let filter = Filter::solids().ignore(plain.ids().nth(3).unwrap());
            for _ in 0..5000 {
                let (from, reach) = (point(400.0), point(96.0));
                let ask = |world: &World| {
                    let (mut in_rect, mut in_circle) = (Vec::new(), Vec::new());
                    world.overlap_rect(Aabb::new(from, from + reach), filter, &mut in_rect);
                    world.overlap_circle(from, reach.x / 2.0, filter, &mut in_circle);
                    (in_rect, in_circle)
                };
                assert_eq!(ask(&plain), ask(&rigged));
            }
        }
    }
}
