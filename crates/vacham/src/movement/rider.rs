//! One rider at a time: finding those near a platform, deciding what carries each, and probing or steering it as a mover.

use arrayvec::ArrayVec;
use glam::{DVec2, Vec2};

use super::floor::raft_under;
use super::ground::Ground;
use super::motion::{Memory, Motion, Moves, is_rider};
use super::mover::{DOWN, Log, Mover};
use super::nearby::Nearby;
use super::spot::Spot;
use super::subject::Subject;
use super::{Gait, MoveOptions};
use crate::colliders::{Colliders, Flags, NONE};
use crate::error::Error;
use crate::geometry::{Aabb, Basis, tolerance};
use crate::index;
use crate::query::{Source, View};

/// A carrier holds its rider on slopes up to this, in radians.
const STEEPEST_SEAT: f32 = 1.4;

/// Parts whose areas are much the same share one search, up to this many.
const MOST_IN_A_SEARCH: usize = 16;

/// Visits the riders within `reach` of the solid parts of `driver` on their way along `delta`, some more than once.
pub(super) fn each_rider_near(colliders: &Colliders, driver: u32, delta: Vec2, reach: f32, visit: &mut dyn FnMut(u32)) {
    let mut search = |areas: &[Aabb], whole: Aabb, mask: u32| {
        colliders.index.near(whole, index::groups(mask, true, true), |rider| {
            let is_near = || areas.iter().any(|&area| colliders.bounds(rider).meets(area));
            let is_kin = || colliders.is_part(rider, driver) || colliders.is_part(driver, rider);
            if is_rider(colliders, rider) && is_near() && !is_kin() {
                visit(rider);
            }
        });
    };
    // With a long reach, each car of a wheel would otherwise find the riders of all its neighbours.
    let (mut areas, mut whole, mut mask) = (ArrayVec::<Aabb, MOST_IN_A_SEARCH>::new(), Aabb::EMPTY, 0);
    colliders.each_in_tree(driver, &mut |part| {
        let (body, bounds) = (colliders.body(part), colliders.bounds(part));
        if body.is(Flags::ENABLED) && !body.is(Flags::TRIGGER) {
            // With room for a rider's own tolerance, which is not known until it is found.
            let margin = bounds.max.max(-bounds.min) * (8.0 * f32::EPSILON) + bounds.size().max_element() / 256.0;
            let area = bounds.swept(delta).grown(margin + reach);
            let is_alike = || body.mask.bits() == mask && whole.union(area).size().cmple(area.size() * 2.0).all();
            if areas.is_full() || !(areas.is_empty() || is_alike()) {
                search(&areas.take(), std::mem::replace(&mut whole, Aabb::EMPTY), mask);
            }
            areas.push(area);
            (whole, mask) = (whole.union(area), body.mask.bits());
        }
    });
    if !areas.is_empty() {
        search(&areas, whole, mask);
    }
}

fn is_crate_of_many_parts(colliders: &Colliders, slot: u32) -> bool {
    let mut has_solid_part = false;
    if colliders.body(slot).is(Flags::PUSHABLE) {
        colliders
            .each_in_tree(slot, &mut |part| has_solid_part |= part != slot && !colliders.body(part).is(Flags::TRIGGER));
    }
    has_solid_part
}

/// Calls `with` on a rider as a mover with its own up, which sees what `keep` accepts and will mostly keep to `way`.
pub(super) fn with_mover<T>(
    (colliders, motion): (&Colliders, &Motion),
    (slot, gait): (u32, Gait),
    (keep, way): (&dyn Fn(u32) -> bool, DVec2),
    log: &mut Log,
    with: impl FnOnce(&mut Mover) -> T,
) -> T {
    let (keep, options) = (|source: &Source| keep(source.collider.slot()), MoveOptions::new());
    let (view, basis) = (View::of_mover(colliders, slot).keeping(&keep), Basis::new(motion.up(colliders, slot)));
    let (subject, mut nearby) = (Subject::of(colliders, motion, slot, &options), Nearby::new(&view, basis));
    let spot = subject.spot.local(basis);
    let (way, bounds) = (basis.local(way.as_vec2()), spot.bounds);
    let around = bounds.grown(Vec2::splat(way.abs().max_element().min(bounds.size().max_element())));
    nearby.gather(around.union(bounds.swept(way)).grown(tolerance(bounds) * 8.0), bounds, false);
    subject.with_shape(colliders, basis, |own| {
        let mut mover = Mover::new(&nearby, spot, subject.extent.local(basis), &options, log);
        mover.has_feet = gait == Gait::Slide;
        mover.prepare(&subject, own);
        with(&mut mover)
    })
}

impl Moves<'_> {
    /// Asks about a rider, which sees only what `keep` accepts.
    pub(super) fn probe<T>(
        &self,
        slot: u32,
        keep: &dyn Fn(u32) -> bool,
        way: DVec2,
        with: impl FnOnce(&mut Mover) -> T,
    ) -> T {
        with_mover((self.colliders, self.motion), (slot, Gait::Slide), (keep, way), &mut Log::default(), with)
    }

    /// Makes the move that `legs` works out for a rider, which `platform` does not stop.
    ///
    /// A rider whose own moves depenetrate is not taken through a solid that it has yet to be freed from.
    pub(super) fn steer<T>(
        &mut self,
        (slot, gait): (u32, Gait),
        platform: u32,
        way: DVec2,
        legs: impl FnOnce(&mut Mover) -> T,
    ) -> Result<T, Error> {
        self.tracing(slot, |moves, corners| {
            let (colliders, mut log) = (&*moves.colliders, Log { corners, hits: None });
            let stops = |other| !colliders.is_part(other, platform);
            let goes_no_deeper = moves.motion.memory(colliders.id(slot)).last_bounds.is_some();
            // The other parts of a crate that is pushed must not end in its pusher, or in a wall.
            let is_whole = platform == NONE && is_crate_of_many_parts(colliders, slot);
            let (outcome, spot): (T, Spot) =
                with_mover((colliders, moves.motion), (slot, gait), (&stops, way), &mut log, |mover| {
                    mover.family = if is_whole { slot } else { NONE };
                    (
                        if goes_no_deeper { mover.going_no_deeper(legs) } else { legs(mover) },
                        mover.spot.world(mover.nearby.basis),
                    )
                });
            log.rewind_to(&spot);
            moves.put(slot, &spot).map(|()| outcome)
        })
    }

    /// Whether its carrier, as last found, is part of `driver`.
    pub(super) fn is_carried_by(&self, rider: u32, driver: u32) -> bool {
        self.colliders.is_part(self.motion.carrier(self.colliders, rider), driver)
    }

    /// One that clings goes with its holder alone. Rafts are seen from above, so nothing on one stands or is stood on.
    pub(super) fn may_stand_on(&self, rider: u32, driver: u32) -> bool {
        let is_afloat = |slot| is_rider(self.colliders, slot) && raft_under(self.colliders, slot).is_some();
        !(self.motion.clings(self.colliders, rider) || is_afloat(rider) || is_afloat(driver))
    }

    /// Whether the driver is the rider's one carrier. It becomes so if the rider has left the one that it had.
    pub(super) fn claim(&mut self, driver: u32, whole: Vec2, rider: u32) -> bool {
        let (colliders, up) = (&*self.colliders, self.motion.up(self.colliders, rider).unit());
        if !self.may_stand_on(rider, driver) {
            return false;
        }
        let carrier = self.motion.carrier(colliders, rider);
        let is_over = |platform: u32, headroom: f64| {
            self.probe(rider, &|other| colliders.is_part(other, platform), -up * headroom, |probe| {
                let below = || probe.look_along(DOWN, headroom + probe.tolerance().y);
                let is_above = headroom > 0.0 && below().is_some_and(|seat| probe.can_stand_on(&seat));
                is_above || if colliders.is_part(carrier, platform) { probe.seat() } else { probe.ground() }.is_some()
            })
        };
        if colliders.is_part(carrier, driver) {
            return is_over(driver, whole.as_dvec2().dot(up).max(0.0));
        }
        // A carrier that has just gone down may have left the rider on this one for the moment.
        let sunk = |carrier| (-self.motion.platform_move(colliders, carrier).as_dvec2().dot(up)).max(0.0);
        if !is_over(driver, 0.0) || (carrier != NONE && is_over(carrier, sunk(carrier))) {
            return false;
        }
        let ground =
            self.probe(rider, &|_| true, DVec2::ZERO, |probe| probe.ground().map_or(NONE, |ground| ground.carrier));
        self.motion.set_carrier(self.colliders, rider, ground);
        let id = self.colliders.id(rider);
        self.motion.set_memory(id, Memory { is_clinging: false, ..self.motion.memory(id) });
        self.colliders.is_part(ground, driver)
    }

    /// Whether one of the solid parts of `platform` is in the rider.
    pub(super) fn is_crushed_by(&self, rider: u32, platform: u32) -> bool {
        let is_platform = |source: &Source| self.colliders.is_part(source.collider.slot(), platform);
        let view = View::of_mover(self.colliders, rider).keeping(&is_platform);
        self.colliders.shape(rider).with_swept(|mut body| {
            body.tolerance *= if body.as_box().is_some() { 1.0 } else { 2.0 };
            view.penetrating_obstacle(&body).is_some()
        })
    }
}

impl Mover<'_, '_> {
    /// What it rests on, however steep. Its own last move found ground on its carrier, by a limit that is not known here.
    pub(super) fn seat(&mut self) -> Option<Ground> {
        let options = std::mem::replace(&mut self.options, &const { MoveOptions::new().slope_limit(STEEPEST_SEAT) });
        let seat = self.ground();
        self.options = options;
        seat
    }
}
