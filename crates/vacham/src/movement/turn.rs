//! Platforms that turn. A turn is made in small stages, after each of which riders are seated again or pushed clear.

use glam::{DVec2, Vec2};

use super::motion::{Moves, PlatformMove, is_rider, turning_point};
use super::mover::DOWN;
use super::push::Shove;
use super::rider::each_rider_near;
use super::scratch::{Role, Seat};
use super::{Carried, carrier_of};
use crate::colliders::{Colliders, Local, NONE};
use crate::error::{self, Error};
use crate::geometry::{Aabb, Impact, Side, Sweep};
use crate::id::ColliderId;
use crate::query::{Escape, Source, View};

/// A platform turns at most this far, in radians, before its riders are seated again.
const LONGEST_STAGE: f64 = 0.125;
/// A turn is cut into no more stages than this, however far it goes. The manual states this limit.
const MOST_STAGES: f64 = 256.0;
/// A rider is put back on a surface whose unit normal points up by more than this. Any other is a wall, and pushes it.
const LEAST_RISE: f64 = 0.3;
/// Taking a rider round searches the index at least this often.
const SEARCHES_FOR_A_SEAT: u32 = 5;

/// One of the equal parts of a turn.
#[derive(Clone, Copy)]
struct Stage {
    platform: u32,
    /// In radians, with its sign.
    angle: f64,
    /// No point of the platform goes farther.
    sweep: f64,
}

impl Moves<'_> {
    /// Turns a platform by `angle`, so that it ends with exactly this `rotation`.
    pub(crate) fn turn_platform(&mut self, platform: u32, angle: f32, rotation: f32) -> Result<Carried, Error> {
        let (start, from, mut carried) =
            (self.colliders.center(platform), self.colliders.local(platform), Carried::default());
        self.colliders.check_local(platform, Local { rotation, ..from })?;
        let (attached, radius) = (self.ready_riders(platform), self.radius_of_tree(platform));
        let sweep = radius * f64::from(angle.abs());
        // Only the last stage has been checked, and near the limit of coordinates an earlier one could be refused.
        let reach = f64::from(self.colliders.transform(platform).origin.abs().max_element()) + 2.0 * radius;
        let is_near_limit = reach >= f64::from(error::MAX_COORDINATE);
        let stages = if is_near_limit { 1 } else { self.stages_of_turn(platform, angle, sweep, &attached) };
        let stage = Stage { platform, angle: f64::from(angle) / f64::from(stages), sweep: sweep / f64::from(stages) };
        let turned = (1..=stages).try_for_each(|number| {
            let on_the_way = f64::from(from.rotation) + stage.angle * f64::from(number);
            let next = if number == stages { rotation } else { on_the_way as f32 };
            self.turn_stage(stage, next, &attached, &mut carried.crushed)
        });
        self.motion.scratch.attached = attached;
        turned?;
        carried.moved = self.colliders.center(platform) - start;
        self.report_crushed(platform, &mut carried.crushed);
        let (id, parent) = (self.colliders.id(platform), self.colliders.lineage(platform).nth(1).unwrap_or(NONE));
        let turned = if self.colliders.transform(parent).matrix.determinant() < 0.0 { -angle } else { angle };
        let last = self.motion.own_platform_move(id).unwrap_or_default();
        self.motion.set_platform_move(id, PlatformMove { turned, turned_before_last_step: false, ..last });
        Ok(carried)
    }

    /// No point of the collider or its descendants is farther from its position.
    pub(super) fn radius_of_tree(&self, root: u32) -> f64 {
        let (pivot, mut bounds) = (self.colliders.transform(root).origin, Aabb::EMPTY);
        self.colliders.each_in_tree(root, &mut |part| bounds = bounds.union(self.colliders.bounds(part)));
        (bounds.max - pivot).max(pivot - bounds.min).as_dvec2().length()
    }

    /// Enough that the platform cannot get more than a quarter of the way into a rider that it does not carry.
    fn stages_of_turn(&mut self, platform: u32, angle: f32, sweep: f64, attached: &[u32]) -> u32 {
        let (riders, mut stages) =
            (self.riders_near(platform, sweep.min(2.0 * self.radius_of_tree(platform))), 1.0_f64);
        let (pivot, angle) = (self.colliders.transform(platform).origin, f64::from(angle.abs()));
        for &rider in &riders {
            let bounds = self.colliders.bounds(rider);
            let arm = (bounds.max - pivot).max(pivot - bounds.min).as_dvec2().length();
            // One that is little more than a line or a point must not make every turn take the most stages.
            let thickness = f64::from(bounds.size().min_element().max(bounds.size().max_element() / 8.0));
            let needed = if thickness > 0.0 { 4.0 * sweep.min(arm * angle) / thickness } else { 0.0 };
            stages = stages.max((angle / LONGEST_STAGE).ceil());
            if needed > stages && attached.binary_search(&rider).is_err() && !self.is_borne_by(platform, rider) {
                stages = needed;
            }
        }
        self.motion.scratch.nearby = riders;
        stages.min(MOST_STAGES).ceil() as u32
    }

    /// Whether the rider stands on the platform, or on a rider that does.
    fn is_borne_by(&mut self, platform: u32, rider: u32) -> bool {
        let below = self.motion.carrier(self.colliders, rider);
        let is_stacked = below != NONE && is_rider(self.colliders, below) && self.is_carried_by(below, platform);
        is_stacked || self.claim(platform, Vec2::ZERO, rider)
    }

    /// In order. The list is scratch, which the caller puts back.
    fn riders_near(&mut self, platform: u32, reach: f64) -> Vec<u32> {
        let mut riders = std::mem::take(&mut self.motion.scratch.nearby);
        riders.clear();
        each_rider_near(self.colliders, platform, Vec2::ZERO, reach as f32, &mut |rider| riders.push(rider));
        riders.sort_unstable();
        riders.dedup();
        riders
    }

    /// Turns to `rotation`, takes the riders round, and pushes whatever the platform is then in.
    fn turn_stage(
        &mut self,
        stage @ Stage { platform, sweep, .. }: Stage,
        rotation: f32,
        attached: &[u32],
        crushed: &mut Vec<ColliderId>,
    ) -> Result<(), Error> {
        let (riders, mut seats) = (self.riders_near(platform, sweep), std::mem::take(&mut self.motion.scratch.seats));
        seats.clear();
        for &rider in attached {
            let (holder, goal) = (carrier_of(self.colliders, self.motion, rider), self.colliders.center(rider).into());
            let spot = turning_point(self.colliders, holder.unwrap_or(platform), goal);
            seats.push(Seat { rider, role: Role::Attached, spot, goal });
        }
        for &rider in riders.iter().filter(|rider| attached.binary_search(rider).is_err()) {
            seats.extend(self.seat_of(stage, rider));
        }
        let before = self.colliders.transform(platform);
        let turned = self.paths.turn(self.colliders, platform, stage.angle as f32, rotation);
        if turned.is_ok() {
            if let Some(back) = before.matrix.try_inverse() {
                let turn = self.colliders.transform(platform).matrix * back;
                for seat in seats.iter_mut().filter(|seat| seat.role != Role::Above) {
                    let arm = seat.spot - before.origin.as_dvec2();
                    seat.goal = (seat.goal + (turn * arm - arm)).as_vec2().into();
                }
            }
            // The parts have drifted from where the index filed them. Told of the searches to come, it packs them first.
            seats.iter().for_each(|seat| (0..SEARCHES_FOR_A_SEAT).for_each(|_| self.colliders.count_move(seat.rider)));
            let known = crushed.len();
            self.follow_seats(stage, &mut seats, crushed);
            for &rider in &riders {
                // One that is crushed stays where that happened.
                let is_known = crushed[..known].binary_search(&self.colliders.id(rider)).is_ok();
                if !is_known && self.is_crushed_by(rider, platform) && !self.make_way(stage, rider) {
                    crushed.push(self.colliders.id(rider));
                }
            }
            crushed.sort_unstable();
            crushed.dedup();
        }
        (self.motion.scratch.nearby, self.motion.scratch.seats) = (riders, seats);
        turned
    }

    /// What a rider is to the platform before it turns, if anything.
    fn seat_of(&mut self, Stage { platform, sweep, .. }: Stage, rider: u32) -> Option<Seat> {
        let (is_standing, goal) = (self.claim(platform, Vec2::ZERO, rider), self.colliders.center(rider).into());
        let (colliders, depth) = (&*self.colliders, if is_standing { 0.0 } else { 2.0 * sweep });
        let way = self.motion.up(colliders, rider).unit() * -depth;
        self.probe(rider, &|other| colliders.is_part(other, platform), way, |probe| {
            if !is_standing {
                let below = probe.look_along(DOWN, depth + probe.spot.ground_reach())?;
                return probe.can_stand_on(&below).then_some(Seat { rider, role: Role::Above, spot: goal, goal });
            }
            // The spot under its middle, not the corner that it rests on, or each swing of a seesaw would walk it along.
            let (seat, bounds, basis) = (probe.seat()?, probe.spot.bounds, probe.nearby.basis);
            let beneath = bounds.center().with_y(bounds.min.y - bounds.size().x);
            let under = probe.nearby.view.raycast(basis.world(bounds.center()), basis.world(beneath));
            let under = under.unwrap_or_else(|| probe.hit(&seat.blocker, 0.0));
            let spot = turning_point(colliders, under.collider.slot(), under.point.into());
            Some(Seat { rider, role: Role::Standing, spot, goal })
        })
    }

    /// Takes every rider across its up, the foremost first, and then every one up or down to the surface.
    fn follow_seats(&mut self, stage: Stage, seats: &mut [Seat], crushed: &mut Vec<ColliderId>) {
        let way_across = |moves: &Self, seat: &Seat| {
            let axis = 1 - moves.motion.up(moves.colliders, seat.rider).axis();
            let way = seat.goal[axis] - f64::from(moves.colliders.center(seat.rider)[axis]);
            (Side::of(axis, way > 0.0), way.abs())
        };
        let lead = |seat: &Seat| seat.goal.dot(way_across(self, seat).0.unit()) + 0.0;
        crate::sort::by(seats, |a, b| lead(b).total_cmp(&lead(a)).then(a.rider.cmp(&b.rider)));
        for seat in seats.iter().filter(|seat| seat.role != Role::Above) {
            let (side, distance) = way_across(self, seat);
            self.shove(Shove::by_platform(seat.rider, stage.platform), side, distance, false);
        }
        for seat @ &Seat { rider, .. } in &*seats {
            let (up, (rise, is_forced)) = (self.motion.up(self.colliders, rider), self.rise_to_surface(stage, seat));
            let (from, side) = (self.colliders.bounds(rider), if rise > 0.0 { up } else { up.opposite() });
            self.shove(Shove::by_platform(rider, stage.platform), side, rise.abs(), rise > 0.0);
            // The platform may have gone right through one that a ceiling held down.
            let risen = f64::from((self.colliders.bounds(rider).face(up) - from.face(up)) * up.sign());
            if is_forced && rise - risen > f64::from(from.size()[up.axis()]) / 2.0 {
                crushed.push(self.colliders.id(rider));
            }
        }
    }

    /// How far up a rider has to go now that the platform has turned, and whether something solid makes it.
    fn rise_to_surface(&self, Stage { platform, angle, sweep }: Stage, seat: &Seat) -> (f64, bool) {
        let (colliders, left) = (&*self.colliders, seat.goal - self.colliders.center(seat.rider).as_dvec2());
        if seat.role == Role::Attached {
            return (left.dot(self.motion.up(colliders, seat.rider).unit()), false);
        }
        self.probe(seat.rider, &|other| colliders.is_part(other, platform), DVec2::ZERO, |probe| {
            let (basis, size) = (probe.nearby.basis, probe.spot.bounds.size().as_dvec2());
            let (left, is_standing) = (basis.local_exact(left), seat.role == Role::Standing);
            // How far the surface under a corner can be from where the seat went. More might reach a deck overhead.
            let stray = (size.x * angle.abs() * 4.0 + left.x.abs() * 1.5).min(size.y) + 4.0 * probe.spot.ground_reach();
            let lift = if is_standing { left.y + stray } else { (2.0 * sweep).min(size.y) + stray };
            let raised = Sweep::new(probe.body().translated(DVec2::Y * lift), DVec2::NEG_Y);
            let is_floor = |impact: &Impact, _: &_| impact.unit_normal().y > LEAST_RISE;
            let limit = if is_standing { 2.0 * stray } else { lift };
            match probe.nearby.view.first_blocker(basis, &raised, limit, &is_floor) {
                Some(floor) => (lift - floor.impact.gap, floor.flat.source.one_way.is_none()),
                // It is in a wall of the platform, or has been scraped off.
                None => (if is_standing && left.x.abs() < size.x { left.y } else { 0.0 }, false),
            }
        })
    }

    /// Pushes a rider out of the platform that has turned into it. Tells whether there was room.
    fn make_way(&mut self, Stage { platform, sweep, .. }: Stage, rider: u32) -> bool {
        let (up, shove) = (self.motion.up(self.colliders, rider).unit(), Shove::by_platform(rider, platform));
        let reach = 2.0 * sweep + f64::from(self.colliders.bounds(rider).size().min_element()) / 4.0;
        let way_out = |colliders: &Colliders| {
            let is_platform = |source: &Source| colliders.is_part(source.collider.slot(), platform);
            let view = View::of_mover(colliders, rider).keeping(&is_platform);
            colliders.shape(rider).with_swept(|body| Escape::new(&view, body, up).shortest(reach))
        };
        let Some(way) = way_out(self.colliders) else { return false };
        let start = self.colliders.center(rider);
        (0..2).for_each(|axis| self.shove(shove, Side::of(axis, way[axis] > 0.0), way[axis].abs(), true));
        // A floor or a wall has stopped it on one axis, so it goes farther along the other, like a pip that is squeezed.
        let shortfall = (way - (self.colliders.center(rider) - start).as_dvec2()) * way.signum();
        let axis = usize::from(shortfall.y * way.x.abs() < shortfall.x * way.y.abs());
        if self.is_crushed_by(rider, platform)
            && let Some(left) = way_out(self.colliders).filter(|left| left[axis].abs() > 0.2 * left.length())
        {
            self.shove(shove, Side::of(axis, left[axis] > 0.0), left.length_squared() / left[axis].abs(), true);
        }
        if self.is_crushed_by(rider, platform) {
            self.free_among_solids(rider);
        }
        !self.is_crushed_by(rider, platform)
    }
}
