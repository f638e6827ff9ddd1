//! Riders that something takes along one axis: those on it, those in its way, and theirs in turn.
//!
//! It goes in three steps. Find the passengers, and how far each should go. Move whatever drives them. Move the
//! passengers by swept moves, the foremost first, so that a row or a stack of them does not block itself.

use glam::{Vec2, Vec4Swizzles};

use super::Gait;
use super::motion::{Moves, is_rider};
use super::mover::{DOWN, Mover, UP};
use super::passengers::{Convoy, Passenger};
use super::rider::each_rider_near;
use crate::colliders::NONE;
use crate::error::Error;
use crate::geometry::{Basis, Side};
use crate::id::ColliderId;

/// One axis of a move of a platform, or of a passenger that has passengers of its own.
#[derive(Clone, Copy)]
pub(super) struct Drive {
    /// It stops no passenger, and is none itself. It may be [`NONE`].
    pub(super) platform: u32,
    pub(super) driver: u32,
    pub(super) side: Side,
    pub(super) distance: f64,
    /// The platform's whole move. Another that makes the same move may have lifted a rider by that much already.
    pub(super) whole: Vec2,
    /// Whether riders that are beside the driver are pushed. Otherwise they stop it.
    pub(super) pushes: bool,
    /// A rider that is not carried, since it has a move of its own to make. It may be [`NONE`].
    pub(super) exempt: u32,
}

impl Moves<'_> {
    /// Runs the three steps. `board` adds the first passengers, and `drive_on` moves whatever drives them.
    pub(super) fn run_convoy(
        &mut self,
        drive: Drive,
        crushed: &mut dyn FnMut(ColliderId),
        board: impl FnOnce(&mut Self, &mut Convoy),
        drive_on: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut convoy = std::mem::take(&mut self.motion.scratch.convoy);
        convoy.passengers.clear();
        board(self, &mut convoy);
        while let Some(next) = convoy.settle_next() {
            self.board_riders_of(drive, next, &mut convoy);
        }
        let driven = drive_on(self);
        if driven.is_ok() {
            self.move_passengers(drive, &mut convoy.passengers, crushed);
        }
        self.motion.scratch.convoy = convoy;
        driven
    }

    fn board_riders_of(&mut self, drive: Drive, driver: Passenger, convoy: &mut Convoy) {
        let (colliders, slot, mut has_riders) = (&*self.colliders, driver.slot, false);
        each_rider_near(colliders, slot, (drive.side.unit() * driver.wanted).as_vec2(), 0.0, &mut |_| {
            has_riders = true
        });
        if !has_riders {
            return;
        }
        let gives_way = drive.pushes || drive.side.axis() == self.motion.up(colliders, slot).axis();
        let stops = |other| !(colliders.is_part(other, drive.platform) || (gives_way && is_rider(colliders, other)));
        let distance = self.probe(slot, &stops, drive.side.unit() * driver.wanted, |probe| {
            let side = probe.nearby.basis.local_side(drive.side);
            let from = probe.reach(side.opposite());
            probe.ride(side, &Passenger { needed: f64::NEG_INFINITY, ..driver });
            from - probe.reach(side.opposite())
        });
        if distance > 0.0 {
            self.board_riders(Drive { driver: slot, distance, whole: Vec2::ZERO, ..drive }, convoy);
        }
    }

    /// Adds the riders that the driver carries or pushes.
    pub(super) fn board_riders(&mut self, drive: Drive, convoy: &mut Convoy) {
        let mut riders = std::mem::take(&mut self.motion.scratch.slots);
        riders.clear();
        let delta = (drive.side.unit() * drive.distance).as_vec2();
        each_rider_near(self.colliders, drive.driver, delta, drive.whole.y.abs(), &mut |rider| riders.push(rider));
        riders.sort_unstable();
        riders.dedup();
        for &rider in riders.iter().filter(|&&rider| rider != drive.exempt) {
            let is_platform =
                self.colliders.is_part(rider, drive.platform) || self.colliders.is_part(drive.platform, rider);
            (!is_platform).then(|| self.passenger(drive, rider)).flatten().into_iter().for_each(|own| convoy.add(own));
        }
        self.motion.scratch.slots = riders;
    }

    /// What the drive asks of a rider, if anything.
    fn passenger(&mut self, drive: Drive, rider: u32) -> Option<Passenger> {
        let side = Basis::new(self.motion.up(self.colliders, rider)).local_side(drive.side);
        let is_across = side.axis() == 0;
        let is_own = |moves: &Self| moves.is_carried_by(rider, drive.driver);
        if drive.driver != drive.platform && self.motion.clings(self.colliders, rider) && is_own(self) {
            return Some(Passenger::carried(rider, drive.distance));
        }
        let needs_carrier = is_across || self.motion.carrier(self.colliders, rider) == NONE;
        let is_carried = needs_carrier && self.claim(drive.driver, drive.whole, rider) && is_across;
        let may_follow = side == DOWN && self.may_stand_on(rider, drive.driver);
        let (distance, is_driver) = (drive.distance, |other| self.colliders.is_part(other, drive.driver));
        if is_across && !drive.pushes {
            return is_carried.then(|| Passenger::carried(rider, distance));
        }
        self.probe(rider, &is_driver, drive.side.unit() * -distance, |probe| {
            let slack = probe.tolerance()[side.axis()];
            let pusher = probe.look_along(side.opposite(), distance + if is_across { 0.0 } else { slack });
            // A rider that has sunk in by a rounding error is pushed that much farther.
            let needed = pusher.map(|pusher| distance - pusher.impact.gap.max(-slack));
            let seat = may_follow.then(|| if is_own(self) { probe.seat() } else { probe.ground() }).flatten();
            let followed = seat.map(|seat| distance + seat.blocker.impact.gap.max(-slack));
            let wanted = is_carried.then_some(distance).or(followed).or(needed)?;
            let ramp = pusher.filter(|pusher| is_across && probe.can_stand_on(pusher));
            let ramp = ramp.map(|ramp| (ramp.impact.normal.x / ramp.impact.normal.y).abs());
            let needed = needed.map_or(f64::NEG_INFINITY, |needed| needed.min(wanted));
            Some(Passenger { needed, ramp, ..Passenger::carried(rider, wanted) })
        })
    }

    pub(super) fn sort_foremost_first(&self, side: Side, passengers: &mut [Passenger]) {
        let lead = |passenger: &Passenger| self.colliders.bounds(passenger.slot).face(side) * side.sign() + 0.0;
        crate::sort::by(passengers, |a, b| lead(b).total_cmp(&lead(a)).then(a.slot.cmp(&b.slot)));
    }

    fn move_passengers(&mut self, drive: Drive, passengers: &mut [Passenger], crushed: &mut dyn FnMut(ColliderId)) {
        self.sort_foremost_first(drive.side, passengers);
        for passenger in passengers {
            let way = drive.side.unit() * passenger.wanted;
            let has_room = self.steer((passenger.slot, Gait::Slide), drive.platform, way, |mover| {
                mover.ride(mover.nearby.basis.local_side(drive.side), passenger)
            });
            // The edge of the range of coordinates is a wall like any other.
            if has_room != Ok(true) {
                crushed(self.colliders.id(passenger.slot));
            }
        }
    }
}

impl Mover<'_, '_> {
    /// Goes along as a passenger, and tells whether it got as far as it needed to.
    pub(super) fn ride(&mut self, side: Side, passenger: &Passenger) -> bool {
        let (axis, wanted, from) = (side.axis(), passenger.wanted, self.reach(side.opposite()));
        let is_pushed = passenger.needed >= wanted;
        let walk = |mover: &mut Self, distance: f64| {
            mover.walk(side, (f64::from(mover.spot.center.x) + distance * side.unit().x) as f32, &mut None)
        };
        let blocker = if wanted <= 0.0 {
            // It hovered by a rounding error, and settles back.
            _ = (wanted < 0.0).then(|| self.advance_by(side.opposite(), -wanted, false));
            None
        } else if axis == 0 && !is_pushed {
            walk(self, wanted)
        } else {
            let blocker = self.advance_by(side, wanted, is_pushed);
            let left = wanted - (from - self.reach(side.opposite()));
            // A walk rounds to the nearest, and whatever pushes it must not be stopped a hair short.
            let hair = f64::from(self.spot.bounds.sides().xz().abs().max_element() * 2.0 * f32::EPSILON);
            let is_short = |mover: &Self| from - mover.reach(side.opposite()) < wanted;
            match blocker {
                Some(_) if axis == 0 => walk(self, left).or_else(|| is_short(self).then(|| walk(self, hair))?),
                _ => blocker,
            }
        };
        let shortfall = passenger.needed - (from - self.reach(side.opposite()));
        let mut is_lifted = |ramp: f64| self.advance_by(UP, shortfall * ramp, true).is_none();
        let fits = blocker.is_none() || shortfall <= 0.0 || passenger.ramp.is_some_and(&mut is_lifted);
        fits || shortfall < self.tolerance()[axis]
    }
}
