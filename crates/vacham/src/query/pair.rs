//! The narrow phase of events: whether two colliders overlap, and when one that travelled first did.

use glam::DVec2;

use super::overlap::overlaps_shape;
use super::{Hit, Obstacle, Source, View, shapes_in};
use crate::colliders::{Body, Colliders, Flags, Kind};
use crate::geometry::{Form, ShapeView, Sweep, SweptShape};

/// Whether two colliders overlap now. One that a move left resting in a solid by a rounding error does not.
#[inline]
pub(crate) fn overlap_each_other(colliders: &Colliders, a: u32, b: u32) -> bool {
    // Always the same way round, and with a tilemap second.
    let (a, b) = (a.min(b), a.max(b));
    let (a, b) = if colliders.body(a).kind == Kind::Tiles { (b, a) } else { (a, b) };
    let (body_a, body_b) = (colliders.body(a), colliders.body(b));
    if body_b.kind != Kind::Tiles && !may_rest_in(body_a, body_b) && !may_rest_in(body_b, body_a) {
        return colliders.shape(a).overlaps(&colliders.shape(b));
    }
    colliders.bounds(a).overlaps(colliders.bounds(b)) && overlap_shape_by_shape(colliders, a, b)
}

#[inline(never)]
fn overlap_shape_by_shape(colliders: &Colliders, a: u32, b: u32) -> bool {
    let (body_a, body_b) = (colliders.body(a), colliders.body(b));
    let is_deep = |body: &Body, shape: &ShapeView, other_body: &Body, other: &ShapeView| {
        !may_rest_in(body, other_body) || shape.with_swept(|own| other.is_penetrated_by(&own))
    };
    !shapes_in(colliders, a, colliders.bounds(b), |own| {
        let counts = |other: &Obstacle| {
            raises_overlaps(body_b, &other.source)
                && is_deep(body_a, &own.shape, body_b, &other.shape)
                && is_deep(body_b, &other.shape, body_a, &own.shape)
        };
        !(raises_overlaps(body_a, &own.source) && overlaps_shape(colliders, b, &own.shape, counts))
    })
}

/// When `mover`, displaced by `start` and then along `delta`, first overlaps `other` as that stands now.
pub(crate) fn meeting_on_leg(colliders: &Colliders, mover: u32, start: DVec2, delta: DVec2, other: u32) -> Option<f64> {
    let first = sweep_of_leg(colliders, mover, start, delta, |sweep| {
        let first_of = |sweep: &Sweep| first_overlap(colliders, sweep, other);
        // A body of no width is stopped by a seam where both sides of it are.
        sweep.on_each_side().map_or(1.0, |[left, right]| first_of(&left).max(first_of(&right))).min(first_of(sweep))
    });
    first.filter(|&first| first < 1.0)
}

/// When on that leg the two touched, and where on `other`, given the fraction at which they first `overlap`.
pub(crate) fn impact_on_leg(
    colliders: &Colliders,
    mover: u32,
    (start, delta): (DVec2, DVec2),
    overlap: f64,
    other: u32,
) -> Option<(f64, Hit)> {
    let view = View::of_slot(colliders, other);
    sweep_of_leg(colliders, mover, start, delta, |sweep| {
        // A cast finds neither what it starts in, nor the back of a one-way shape, which events do.
        let hit = (overlap > 0.0).then(|| view.cast(&sweep.shape, sweep.direction)).flatten();
        let timed = hit.map(|hit| ((f64::from(hit.distance) / sweep.direction.length()).min(1.0), hit));
        let touching = || Some((overlap, view.touching_hit(&sweep.shape.translated(sweep.direction * overlap), 0.0)?));
        timed.filter(|&(fraction, _)| fraction <= overlap * (1.0 + 1e-6)).or_else(touching)
    })?
}

fn sweep_of_leg<T>(
    colliders: &Colliders,
    mover: u32,
    start: DVec2,
    delta: DVec2,
    with: impl FnOnce(&Sweep) -> T,
) -> Option<T> {
    // Two that keep pace meet if they overlap, which the smallest of sweeps can tell.
    let delta = if delta == DVec2::ZERO { DVec2::new(1e-60, 0.0) } else { delta };
    let is_swept = colliders.body(mover).kind != Kind::Tiles;
    is_swept.then(|| colliders.shape(mover).with_swept(|body| with(&Sweep::new(body.translated(start), delta))))
}

/// When the sweep's core first overlaps `slot`, or 1 if that is no sooner.
fn first_overlap(colliders: &Colliders, sweep: &Sweep, slot: u32) -> f64 {
    let (beam, start, mut first) = (sweep.beam(1.0), sweep.shape.bounds(), 1.0_f64);
    View::of_slot(colliders, slot).all_along(&beam, 1.0, &mut |Obstacle { shape, source }| {
        let has_sides = raises_overlaps(colliders.body(slot), &source);
        if has_sides && shape.bounds.meets(start) && starts_in(&sweep.shape, &shape) {
            first = 0.0;
        }
        shape.pieces_along(&beam, first, |piece| {
            let time = match has_sides {
                true => sweep.span(&piece, false, first).filter(|span| span.1 > 0.0).map(|span| span.0.max(0.0)),
                false => sweep.impact(&piece, source.one_way, first).map(|impact| impact.core_time),
            };
            first = time.map_or(first, |time| first.min(time));
            first
        });
        first
    });
    first
}

/// A box or a circle has a span that says so itself.
fn starts_in(body: &SweptShape, shape: &ShapeView) -> bool {
    let is_told_by_span = matches!(shape.form, Form::Rect | Form::Circle { .. }) && body.is_convex();
    !is_told_by_span && shape.is_penetrated_by(body)
}

#[inline]
pub(crate) fn may_rest_in(body: &Body, other: &Body) -> bool {
    body.is(Flags::PLACED_BY_SOLVER) & !other.is(Flags::TRIGGER)
}

/// A bullet inside a solid map's one-way tile has hit nothing.
#[inline]
pub(super) fn raises_overlaps(body: &Body, source: &Source) -> bool {
    !body.is_solid_tilemap() || source.one_way.is_none()
}
