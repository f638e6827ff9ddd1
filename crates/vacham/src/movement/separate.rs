//! Parting two bodies that overlap, by shares. Each makes a swept move, so neither ends in a wall.

use glam::{DVec2, Vec2};

use super::Gait;
use super::motion::Moves;
use super::passengers::Passenger;
use crate::error::Error;
use crate::geometry::{Side, Sweep, SweptShape};
use crate::query::{self, View};

impl Moves<'_> {
    /// Parts two colliders that overlap, along `axis` or else by the shortest way. Returns how far each went.
    pub(crate) fn separate(&mut self, [a, b]: [u32; 2], axis: Option<DVec2>, share: f32) -> Result<[Vec2; 2], Error> {
        let Some(contact) = query::contact(self.colliders, a, b) else { return Ok([Vec2::ZERO; 2]) };
        let (normal, depth) =
            axis.map_or((contact.normal.as_dvec2(), contact.depth.into()), |axis| self.depth_along([a, b], axis));
        let way = (normal * depth).as_vec2();
        self.colliders.check_travel(a, way)?;
        self.colliders.check_travel(b, -way)?;
        let starts = [a, b].map(|slot| self.colliders.center(slot));
        let moved = |moves: &Self| [0, 1].map(|n| moves.colliders.center([a, b][n]) - starts[n]);
        // Whatever a wall keeps one from going is left for the other.
        for (slot, other, sign, part) in [(a, b, 1.0, f64::from(share)), (b, a, -1.0, 1.0), (a, b, 1.0, 1.0)] {
            let [by_a, by_b] = moved(self).map(|moved| moved.as_dvec2().dot(normal));
            let (left, is_last) = ((depth - by_a + by_b) * part, part == 1.0);
            if left > 0.0 && query::contact(self.colliders, a, b).is_some() {
                // Along an axis it walks over slopes, as its own moves do.
                let gait = if Side::along(normal.as_vec2()).is_some() { Gait::Slide } else { Gait::Glide };
                let passenger = if is_last { Passenger::pushed(slot, left) } else { Passenger::carried(slot, left) };
                self.steer((slot, gait), other, normal * (sign * left), |mover| {
                    let heading = mover.nearby.basis.local_exact(normal * sign);
                    match Side::along(heading.as_vec2()) {
                        Some(side) => _ = mover.ride(side, &passenger),
                        None => _ = mover.advance_along(heading, left, heading),
                    }
                })?;
            }
        }
        Ok(moved(self))
    }

    /// The way along the unit `axis` on which `a` is already ahead of `b`, and how far it has to go to be clear.
    fn depth_along(&self, [a, b]: [u32; 2], axis: DVec2) -> (DVec2, f64) {
        let (own, other) = (self.colliders.bounds(a), self.colliders.bounds(b));
        let normal = if (own.center() - other.center()).as_dvec2().dot(axis) > 0.0 { axis } else { -axis + 0.0 };
        let (far, mut depth) = (own.union(other).size().as_dvec2().element_sum(), 0.0_f64);
        self.colliders.shape(a).with_swept(|body| {
            let sweep = Sweep::new(SweptShape { tolerance: Vec2::ZERO, ..body.translated(normal * far) }, -normal);
            View::of_slot(self.colliders, b).all_along(&sweep.beam(far), far, &mut |obstacle| {
                obstacle.shape.pieces_along(&sweep.beam(far), far, |piece| {
                    depth = sweep.span(&piece, true, far).map_or(depth, |(enter, _)| depth.max(far - enter));
                    far
                });
                far
            });
        });
        (normal, depth)
    }
}
