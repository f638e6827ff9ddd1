//! Quick forms of the overlap and ray queries, for a few boxes and circles with no rig.
//!
//! Such a query spends most of its time on branches that the processor cannot predict: box or circle, hit or miss. These
//! take none of those, and give up if they meet anything else. Tests hold them equal to the full forms.

use std::hint::select_unpredictable as pick;

use glam::{DVec2, Vec2};

use super::{Body, Flags, Kind, NONE, View};
use crate::geometry::{Aabb, Form, Shape};
use crate::id::ColliderId;
use crate::index::Batch;

/// A box grown by a radius: either the box is a point, or the radius is 0.
struct Rounded {
    min: DVec2,
    max: DVec2,
    radius: f64,
}

impl Rounded {
    #[inline(always)]
    fn new(bounds: Aabb, center: Vec2, radius: f32, is_circle: bool) -> Self {
        let (min, max) = (pick_each(is_circle, center, bounds.min), pick_each(is_circle, center, bounds.max));
        Self { min: min.as_dvec2(), max: max.as_dvec2(), radius: f64::from(radius * f32::from(is_circle)) }
    }
}

/// Through the bits, since a choice between floats tends to become a branch.
#[inline(always)]
fn pick_each(condition: bool, yes: Vec2, no: Vec2) -> Vec2 {
    let bits = |vector: Vec2| u64::from(vector.x.to_bits()) | u64::from(vector.y.to_bits()) << 32;
    let chosen = pick(condition, bits(yes), bits(no));
    Vec2::new(f32::from_bits(chosen as u32), f32::from_bits((chosen >> 32) as u32))
}

impl View<'_> {
    /// Fills `found`, which is empty, as the full query would, unless it returns nothing. `shape` is a box or a circle.
    #[inline(always)]
    pub(super) fn plain_overlaps(&self, shape: &Shape, found: &mut Vec<ColliderId>) -> Option<()> {
        let mut batch = Batch::new();
        self.world.index.gather_near(shape.bounds, self.groups(), &mut batch);
        let own = match shape.form {
            Form::Circle { center, radius } => Rounded::new(shape.bounds, center, radius, true),
            _ => Rounded::new(shape.bounds, Vec2::ZERO, 0.0, false),
        };
        let (mut ids, mut len) = ([u64::MAX; Batch::CAPACITY], 0);
        for &slot in batch.slots()? {
            let (body, bounds) = (self.world.body(slot), self.world.index.bounds(slot));
            (body.rig == NONE).then_some(())?;
            let other = Rounded::new(bounds, body.position, body.size.x * 0.5, body.kind == Kind::Circle);
            let (gap, reach) =
                ((own.min - other.max).max(other.min - own.max).max(DVec2::ZERO), own.radius + other.radius);
            let overlaps = bounds.overlaps(shape.bounds) & ((reach == 0.0) | (gap.length_squared() < reach * reach));
            let is_found = overlaps & self.sees_plain(slot, body);
            ids[len % Batch::CAPACITY] = pick(is_found, ColliderId::new(slot, body.generation).to_bits(), u64::MAX);
            len += usize::from(is_found);
        }
        let sorted = if len <= 8 { sort_eight(&mut ids) } else { sort_all(&mut ids[..len]) };
        found.extend(sorted.iter().copied().map(ColliderId::from_bits));
        found.truncate(len);
        Some(())
    }

    /// The slot that a ray which is neither level nor upright crosses first, or [`NONE`], unless it returns nothing.
    #[inline(always)]
    pub(super) fn plain_first_crossed(&self, from: Vec2, to: Vec2) -> Option<u32> {
        let mut batch = Batch::new();
        self.world.index.gather_across(from, to, self.groups(), &mut batch);
        let (origin, delta) = (from.as_dvec2(), to.as_dvec2() - from.as_dvec2());
        let (mut first, mut is_grazed) = ((1.0_f64.to_bits(), 0), false);
        for &slot in batch.slots()? {
            let (body, bounds) = (self.world.body(slot), self.world.index.bounds(slot));
            ((body.rig == NONE) & !body.is(Flags::ONE_WAY)).then_some(())?;
            // The very sums of `Ray::meet`, so that ties fall the same way.
            let (low, high) = ((bounds.min.as_dvec2() - origin) / delta, (bounds.max.as_dvec2() - origin) / delta);
            let in_box = (low.min(high).max_element(), low.max(high).min_element());
            let (center, radius) = (body.position.as_dvec2() - origin, f64::from(body.size.x * 0.5));
            let (speed_squared, miss) = (delta.length_squared(), center.perp_dot(delta));
            let half = DVec2::splat(speed_squared * radius * radius - miss * miss).max(DVec2::ZERO).x.sqrt();
            let in_circle = (DVec2::new(-half, half) + center.dot(delta)) / speed_squared;

            let is_circle = body.kind == Kind::Circle;
            let pick_time = |circle: f64, rect: f64| f64::from_bits(pick(is_circle, circle.to_bits(), rect.to_bits()));
            let (enter, exit) = (pick_time(in_circle.x, in_box.0), pick_time(in_circle.y, in_box.1));
            let is_crossed = (enter < exit) & (exit > 0.0) & self.sees_plain(slot, body);
            let time = pick(is_crossed, pick(enter > 0.0, enter.to_bits(), 0), u64::MAX);
            let is_first = (time < first.0) | ((time == first.0) & (slot < first.1));
            first = (pick(is_first, time, first.0), pick(is_first, slot, first.1));
            is_grazed |= !is_circle & (enter == exit);
        }
        (!is_grazed).then_some(pick(first.0 < 1.0_f64.to_bits(), first.1, NONE))
    }

    /// [`sees`](Self::sees), for a query and a collider with no family.
    #[inline(always)]
    fn sees_plain(&self, slot: u32, body: &Body) -> bool {
        let layers = u64::from(body.layer.bits()) << (32 * u32::from(body.is(Flags::TRIGGER)));
        (layers & self.groups() != 0) & !self.filter.ignores(ColliderId::new(slot, body.generation))
    }
}

/// A sorting network: the same comparisons whatever the values.
#[inline(always)]
fn sort_eight(values: &mut [u64]) -> &[u64] {
    macro_rules! order {
        ($($a:literal $b:literal),*) => {$(
            (values[$a], values[$b]) = (values[$a].min(values[$b]), values[$a].max(values[$b]));
        )*};
    }
    order!(0 1, 2 3, 4 5, 6 7, 0 2, 1 3, 4 6, 5 7, 1 2, 5 6, 0 4, 1 5, 2 6, 3 7, 2 4, 3 5, 1 2, 3 4, 5 6);
    &values[..8]
}

fn sort_all(values: &mut [u64]) -> &[u64] {
    values.sort_unstable();
    values
}

#[cfg(test)]
mod tests {
    use crate::*;

    /// A child gives a collider a rig, and so sends its queries the full way.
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
                    (in_rect, in_circle, world.raycast(from, from + reach - 48.0, filter))
                };
                assert_eq!(ask(&plain), ask(&rigged));
            }
        }
    }
}
