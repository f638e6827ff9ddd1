//! Rays.

use glam::{DVec2, Vec2, Vec4, Vec4Swizzles};

use super::hit::keep_first_of_each;
use super::overlap::{beside, hair_from};
use super::{Hit, Obstacle, Source, View};
use crate::geometry::{Aabb, Crossing, Graze, Meetings, Piece, Ray, RoughBeam};
use crate::simd::with_best_instructions;

/// Two grazes this close, as a fraction of the ray, are at one place.
const SAME_PLACE: f64 = 1e-13;

/// Takes the crossings of a ray, in no order.
trait Crossings {
    /// Returns how much of the ray still matters. There is no piece for a ray that starts inside or stops at a seam.
    fn add(&mut self, crossing: Crossing, piece: Option<&Piece>, source: &Source) -> f64;
}

/// A crossing, with all that a [`Hit`] is made from.
struct Found {
    crossing: Crossing,
    piece: Option<Piece>,
    source: Source,
}

impl Found {
    const NOTHING: Self = Self { crossing: Crossing::by_face(1.0, DVec2::ZERO), piece: None, source: Source::NOBODY };
}

/// Keeps the nearest. Until there is one, its time is 1.
impl Crossings for Found {
    #[inline(always)]
    fn add(&mut self, crossing: Crossing, piece: Option<&Piece>, source: &Source) -> f64 {
        // Field by field, since a whole copy would have to wait for the parts to be stored.
        let (Crossing { time, normal, by_corner }, Source { collider, cell, kind, one_way }) = (crossing, *source);
        let (best, owner) = (&mut self.crossing, &mut self.source);
        if time < best.time
            || (time == best.time
                && time < 1.0
                && (source.rank(), normal.to_array()) < (owner.rank(), best.normal.to_array()))
        {
            (best.time, best.normal, best.by_corner, self.piece) = (time, normal, by_corner, piece.copied());
            (owner.collider, owner.cell, owner.kind, owner.one_way) = (collider, cell, kind, one_way);
        }
        self.crossing.time
    }
}

/// Takes them all.
impl Crossings for &mut dyn FnMut(Found) {
    fn add(&mut self, crossing: Crossing, piece: Option<&Piece>, source: &Source) -> f64 {
        self(Found { crossing, piece: piece.copied(), source: *source });
        1.0
    }
}

/// A ray on its way through one obstacle after another.
struct Trace<C> {
    /// The normal for a start inside.
    back: DVec2,
    crossings: C,
    limit: f64,
    initial_overlaps: bool,
    /// On its right, and on its left.
    has_grazed: [bool; 2],
}

/// A trace at one obstacle.
struct Visit<'a, C> {
    trace: &'a mut Trace<C>,
    source: &'a Source,
    is_skipped: bool,
}

impl<C: Crossings> Meetings for Visit<'_, C> {
    #[inline(always)]
    fn limit(&self) -> f64 {
        self.trace.limit
    }

    #[inline(always)]
    fn cross(&mut self, crossing: Crossing, piece: &Piece) {
        if (crossing.time < 1.0) & (crossing.time <= self.trace.limit) & !self.is_skipped {
            self.trace.limit = self.trace.crossings.add(crossing, Some(piece), self.source);
        }
    }

    fn graze(&mut self, graze: Graze) {
        self.trace.has_grazed[usize::from(graze.on_left)] = true;
    }

    #[cold]
    fn start_inside(&mut self) {
        self.is_skipped = !self.trace.initial_overlaps;
        if self.trace.initial_overlaps {
            self.trace.limit = self.trace.crossings.add(Crossing::by_face(0.0, self.trace.back), None, self.source);
        }
    }
}

/// Hears only of grazes.
impl Meetings for &mut dyn FnMut(Graze) {
    fn limit(&self) -> f64 {
        1.0
    }

    fn cross(&mut self, _: Crossing, _: &Piece) {}

    fn graze(&mut self, graze: Graze) {
        self(graze);
    }

    fn start_inside(&mut self) {}
}

impl View<'_> {
    /// The nearest hit on the way from `from` to `to`.
    pub(crate) fn raycast(&self, from: Vec2, to: Vec2) -> Option<Hit> {
        if from == to {
            return self.lowest_at_point(from);
        }
        let ends = Vec4::from((from, to));
        with_best_instructions(
            #[inline(always)]
            move || {
                let ray = ray_between(ends.xy(), ends.zw())?;
                let mut trace = self.start_trace(&ray, Found::NOTHING);
                self.trace(&ray, RoughBeam::of_ray(ends), &mut trace);
                (trace.crossings.crossing.time < 1.0).then(
                    #[inline(always)]
                    || self.hit_of_ray(&ray, &trace.crossings),
                )
            },
        )
    }

    /// Lists, nearest first, where the ray first meets each collider.
    pub(crate) fn raycast_all(&self, from: Vec2, to: Vec2, hits: &mut Vec<Hit>) {
        if from == to {
            self.hits_at_point(from, &mut |source| hits.push(source.hit(from, self.colliders.up(), 0.0)));
        } else if let Some(ray) = ray_between(from, to) {
            let report: &mut dyn FnMut(Found) = &mut |found| hits.push(self.hit_of_ray(&ray, &found));
            self.trace(&ray, ray.beam.rough(1.0), &mut self.start_trace(&ray, report));
        }
        keep_first_of_each(hits);
    }

    #[inline(always)]
    fn start_trace<C>(&self, ray: &Ray, crossings: C) -> Trace<C> {
        let initial_overlaps = self.filter.initial_overlaps;
        Trace { back: -ray.delta, crossings, limit: 1.0, initial_overlaps, has_grazed: [false; 2] }
    }

    /// Reports crossings, seams included.
    #[inline(always)]
    fn trace(&self, ray: &Ray, rough: RoughBeam, trace: &mut Trace<impl Crossings>) {
        self.along(
            (&ray.beam, rough),
            1.0,
            #[inline(always)]
            |Obstacle { shape, source }| {
                ray.meet(&shape, source.one_way, &mut Visit { trace, source: &source, is_skipped: false });
                trace.limit
            },
        );
        if trace.has_grazed == [true; 2] {
            self.trace_seams(ray, trace.limit, &mut trace.crossings);
        }
    }

    /// Finds where the ray is grazed from both sides at once, and reports each side that begins there.
    #[cold]
    fn trace_seams(&self, ray: &Ray, mut limit: f64, crossings: &mut dyn Crossings) {
        let grazes = |obstacle: &Obstacle, on_left: bool, each: &mut dyn FnMut(Graze)| {
            let mut on_that_side: &mut dyn FnMut(Graze) = &mut |graze| {
                if graze.on_left == on_left && graze.from < 1.0 {
                    each(graze);
                }
            };
            ray.meet(&obstacle.shape, obstacle.source.one_way, &mut on_that_side);
        };
        self.all_along(&ray.beam, limit, &mut |left_obstacle| {
            grazes(&left_obstacle, true, &mut |left| {
                self.all_near(ray.beam.cover(left.from, left.to.min(1.0)), &mut |right_obstacle| {
                    grazes(&right_obstacle, false, &mut |right| {
                        let time = left.from.max(right.from);
                        let is_wanted = time <= limit && (time > 0.0 || self.filter.initial_overlaps);
                        if time <= left.to.min(right.to) + SAME_PLACE && is_wanted {
                            for (graze, source) in [(left, left_obstacle.source), (right, right_obstacle.source)] {
                                let begins_here = graze.from + SAME_PLACE >= time;
                                let normal = if begins_here { graze.normal } else { -ray.delta };
                                if graze.to > time || begins_here {
                                    limit = crossings.add(Crossing::by_face(time, normal), None, &source);
                                }
                            }
                        }
                    });
                    true
                });
            });
            limit
        });
    }

    #[inline(always)]
    fn hit_of_ray(&self, ray: &Ray, Found { crossing, piece, source }: &Found) -> Hit {
        let (exact, mut normal) = (ray.at(crossing.time), crossing.normal);
        // At a corner between two tiles of a wall, the top of the lower one is hidden.
        if crossing.by_corner && self.is_solid_at(hair_from(exact.as_vec2(), ray.delta.with_y(-ray.delta.y).as_vec2()))
        {
            normal = DVec2::new(-ray.delta.x, 0.0);
        }
        let normal = match normal.abs().min_element() == 0.0 {
            true => DVec2::select(normal.cmpeq(DVec2::ZERO), normal, DVec2::ONE.copysign(normal)),
            false => normal / normal.length(),
        };
        let point = if let Some(piece) = piece { piece.surface_point(exact, normal) } else { exact.as_vec2() };
        // As one vector, which is how a caller copies them. Adding -0 changes nothing, and adding 0 turns -0 into 0.
        let both = Vec4::from((point, normal.as_vec2())) + Vec4::new(-0.0, -0.0, 0.0, 0.0);
        source.hit(both.xy(), both.zw(), (crossing.time * ray.delta.length()) as f32 + 0.0)
    }

    fn solids_at(&self, point: Vec2, each: &mut dyn FnMut(Source)) {
        self.all_near(Aabb::new(point, point), &mut |Obstacle { shape, source }| {
            if source.one_way.is_none() && shape.contains(point.as_dvec2()) {
                each(source);
            }
            true
        });
    }

    #[cold]
    fn is_solid_at(&self, point: Vec2) -> bool {
        let mut is_solid = false;
        self.solids_at(point, &mut |_| is_solid = true);
        is_solid
    }

    /// What a ray of no length hits. On a seam, that is both sides.
    fn hits_at_point(&self, point: Vec2, each: &mut dyn FnMut(Source)) {
        if point.is_finite() && self.filter.initial_overlaps {
            let around = beside(Aabb::new(point, point)).map(|corner| corner.min);
            self.solids_at(point, each);
            if around.iter().all(|&point| self.is_solid_at(point)) {
                around.iter().for_each(|&point| self.solids_at(point, each));
            }
        }
    }

    #[inline(never)]
    pub(super) fn lowest_at_point(&self, point: Vec2) -> Option<Hit> {
        let mut lowest: Option<Source> = None;
        self.hits_at_point(point, &mut |source| {
            lowest = lowest.filter(|own| own.rank() <= source.rank()).or(Some(source))
        });
        lowest.map(|source| source.hit(point, self.colliders.up(), 0.0))
    }
}

#[inline(always)]
fn ray_between(from: Vec2, to: Vec2) -> Option<Ray> {
    let delta = to.as_dvec2() - from.as_dvec2();
    delta.is_finite().then(|| Ray::new(from.as_dvec2(), delta))
}
