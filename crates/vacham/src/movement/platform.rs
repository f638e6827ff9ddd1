//! Moving platforms: never blocked, they carry and push riders.

use glam::{DVec2, Vec2};

use super::convoy::Drive;
use super::floor::raft_under;
use super::motion::{Memory, Motion, Moves, PlatformMove, is_rider};
use super::passengers::{Convoy, Passenger};
use super::rider::each_rider_near;
use super::subject::Subject;
use super::{Gait, MoveOptions, Movement};
use crate::colliders::{Colliders, Flags, NONE};
use crate::error::{self, Error};
use crate::geometry::{Pose, Side};
use crate::id::ColliderId;
use crate::index;
use crate::query::{Filter, Source, View};

/// The result of a platform's move.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Carried {
    /// How far the platform really went.
    pub moved: Vec2,
    /// The riders that it left no room for, in id order. Each is still on its own side of whatever it was pressed against.
    pub crushed: Vec<ColliderId>,
}

/// What carries a body now: what it clings to, or else a raft under it, or else the ground under its middle.
pub(crate) fn carrier_of(colliders: &Colliders, motion: &Motion, slot: u32) -> Option<u32> {
    let raft = (is_rider(colliders, slot) && !motion.clings(colliders, slot)).then(|| raft_under(colliders, slot));
    let (carrier, bounds) = (raft.flatten().unwrap_or(motion.carrier(colliders, slot)), colliders.bounds(slot));
    // Its ground may since have been taken away, or removed and its slot given to another.
    let is_at_hand = || motion.clings(colliders, slot) || colliders.bounds(carrier).meets(bounds.grown(bounds.size()));
    (carrier != NONE && colliders.body(carrier).is(Flags::ALIVE) && is_at_hand()).then_some(carrier)
}

impl Moves<'_> {
    /// Has `holder` carry the body until its own next move.
    pub(crate) fn cling_to(&mut self, slot: u32, holder: u32) {
        let id = self.colliders.id(slot);
        self.motion.set_carrier(self.colliders, slot, holder);
        self.motion.set_memory(id, Memory { is_clinging: true, ..self.motion.memory(id) });
    }

    /// Moves a platform by `delta` in world space, along x and then along y. With `exactly`, it ends at that position.
    pub(crate) fn move_platform(
        &mut self,
        platform: u32,
        delta: Vec2,
        exactly: Option<Vec2>,
    ) -> Result<Carried, Error> {
        self.colliders.check_travel(platform, delta)?;
        let (start, mut carried) = (self.colliders.center(platform), Carried::default());
        if delta != Vec2::ZERO || exactly.is_some() {
            let attached = self.ready_riders(platform);
            let moved = (0..2).try_for_each(|axis| {
                self.move_platform_along(
                    platform,
                    (axis, delta),
                    exactly.filter(|_| axis == 1),
                    &attached,
                    &mut carried.crushed,
                )
            });
            self.motion.scratch.attached = attached;
            moved?;
        }
        carried.moved = self.colliders.center(platform) - start;
        if delta.cmpne(Vec2::ZERO).all() {
            // Its way along x and then y is not the way that it went, so a rider that was clipped on that detour was not.
            carried.crushed.retain(|rider| self.was_run_through(rider.slot(), platform, carried.moved));
        }
        self.report_crushed(platform, &mut carried.crushed);
        let id = self.colliders.id(platform);
        let last = self.motion.own_platform_move(id).unwrap_or_default();
        self.motion.set_platform_move(id, PlatformMove { moved: carried.moved, is_before_last_step: false, ..last });
        Ok(carried)
    }

    /// Turns a platform the short way round to `pose.rotation`, and then moves it to `pose.position`.
    pub(crate) fn pose_platform(&mut self, platform: u32, pose: Pose) -> Result<Carried, Error> {
        let (start, local) = (self.colliders.center(platform), self.colliders.local(platform));
        let parent = self.colliders.transform(self.colliders.lineage(platform).nth(1).unwrap_or(NONE));
        let way = pose.position.as_dvec2() - self.colliders.body(platform).position.as_dvec2();
        let delta = error::point("the way to `pose`", (parent.matrix * way).as_vec2())?;
        self.colliders.check_travel(platform, delta)?;
        let angle = libm::remainder(f64::from(pose.rotation) - f64::from(local.rotation), std::f64::consts::TAU);
        let mut crushed = self.turn_platform(platform, angle as f32, pose.rotation)?.crushed;
        let squeezed = crushed.iter().filter(|rider| self.is_crushed_by(rider.slot(), platform));
        let squeezed: Vec<ColliderId> = squeezed.copied().collect();
        let mut moved = self.move_platform(platform, delta, (way != DVec2::ZERO).then_some(pose.position))?;
        // The turn came before the move that makes room for it, and a rider that only this order squeezed was not.
        let was_run_through = |rider: &ColliderId| self.was_run_through(rider.slot(), platform, moved.moved);
        crushed.retain(|rider| squeezed.binary_search(rider).is_err() || was_run_through(rider));
        crushed.append(&mut moved.crushed);
        crushed.sort_unstable();
        crushed.dedup();
        Ok(Carried { moved: self.colliders.center(platform) - start, crushed })
    }

    fn move_platform_along(
        &mut self,
        platform: u32,
        (axis, whole): (usize, Vec2),
        exactly: Option<Vec2>,
        attached: &[u32],
        crushed: &mut Vec<ColliderId>,
    ) -> Result<(), Error> {
        let step = whole * Vec2::AXES[axis];
        // With no move along y, riders are still reseated, or rounding would sink them into a slope bit by bit.
        let side =
            if step[axis] == 0.0 && axis == 1 { self.colliders.up_side() } else { Side::of(axis, step[axis] > 0.0) };
        let position = exactly.map_or_else(|| self.colliders.position_after(platform, step), Ok)?;
        let distance = self.colliders.advance_of(platform, side, position).max(0.0);
        let drive = Drive { platform, driver: platform, side, distance, whole, pushes: true, exempt: NONE };
        let board = |moves: &mut Self, convoy: &mut Convoy| {
            if axis == 1 || step.x != 0.0 {
                moves.board_riders(drive, convoy);
                attached.iter().for_each(|&rider| convoy.add(Passenger::carried(rider, distance)));
            }
        };
        self.run_convoy(drive, &mut |rider| crushed.push(rider), board, |moves| {
            moves.paths.travel(moves.colliders, platform, position)
        })
    }

    /// Puts riders that have changed size back on their feet. Returns those that go with the platform without standing on it.
    ///
    /// The list is scratch, which the caller puts back.
    pub(super) fn ready_riders(&mut self, platform: u32) -> Vec<u32> {
        let mut riders = std::mem::take(&mut self.motion.scratch.attached);
        riders.clear();
        let (colliders, motion) = (&*self.colliders, &*self.motion);
        let options_of = |motion: &Motion, colliders: &Colliders, rider| {
            MoveOptions::new().depenetrate(true).up(motion.up(colliders, rider).unit().as_vec2())
        };
        if motion.longest_remembered > 0.0 {
            each_rider_near(colliders, platform, Vec2::ZERO, motion.longest_remembered, &mut |rider| {
                let subject = Subject::of(colliders, motion, rider, &options_of(motion, colliders, rider));
                let is_own = self.is_carried_by(rider, platform);
                riders.extend((is_own && subject.is_grounded && subject.was_resized()).then_some(rider));
            });
        }
        riders.sort_unstable();
        riders.dedup();
        for rider in riders.drain(..) {
            let options = options_of(self.motion, self.colliders, rider);
            // One that would leave the range of coordinates stays as it is.
            _ = self.make(rider, (Gait::Slide, Vec2::ZERO), &options, None, &mut Movement::default());
        }
        self.list_attached(platform, &mut riders);
        riders
    }

    fn list_attached(&self, platform: u32, riders: &mut Vec<u32>) {
        let (colliders, motion) = (&*self.colliders, &*self.motion);
        let is_held = |&slot: &u32| {
            self.is_carried_by(slot, platform) && motion.clings(colliders, slot) && is_rider(colliders, slot)
        };
        riders.extend(motion.clinging.iter().copied().filter(is_held));
        colliders.each_in_tree(platform, &mut |raft| {
            if colliders.body(raft).is(Flags::RAFT) && colliders.body(raft).is(Flags::ENABLED) {
                colliders.index.near(
                    colliders.bounds(raft),
                    index::groups(colliders.body(raft).mask.bits(), true, true),
                    |rider| {
                        let is_afloat = is_rider(colliders, rider) && !motion.clings(colliders, rider);
                        riders.extend((is_afloat && raft_under(colliders, rider) == Some(raft)).then_some(rider));
                    },
                );
            }
        });
        riders.retain(|&rider| !colliders.is_part(rider, platform) && !colliders.is_part(platform, rider));
        riders.sort_unstable();
        riders.dedup();
    }

    /// Whether the platform passed over the rider's middle on its straight way to where it is.
    fn was_run_through(&self, rider: u32, platform: u32, moved: Vec2) -> bool {
        let is_platform = |source: &Source| self.colliders.is_part(source.collider.slot(), platform);
        let (filter, middle) = (Filter::solids().one_way(false), self.colliders.bounds(rider).center());
        let view = View::of_mover(self.colliders, rider).filtered(&filter).keeping(&is_platform);
        view.raycast(middle, (middle.as_dvec2() + DVec2::from(moved)).as_vec2()).is_some()
    }

    /// Adds the riders that the platform is in now, and puts the list in order.
    pub(super) fn report_crushed(&self, platform: u32, crushed: &mut Vec<ColliderId>) {
        each_rider_near(self.colliders, platform, Vec2::ZERO, 0.0, &mut |rider| {
            crushed.extend(self.is_crushed_by(rider, platform).then(|| self.colliders.id(rider)));
        });
        crushed.sort_unstable();
        crushed.dedup();
    }
}
