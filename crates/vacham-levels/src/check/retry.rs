//! Near misses, tried again tick by tick.
//!
//! The flood keeps one of each set of like states, so it can miss a jump that needs the very last unit. Here the end
//! of each of the best tries is changed at random, a little at a time, and changes that get no further away are kept.

use std::collections::BTreeMap;

use fastrand::Rng;
use vacham::Vec2;

use super::coverage::{Mark, Zone};
use super::meter::Halt;
use super::replay::Keys;
use super::search::Search;
use super::stage::{Pose, Stage};
use super::surfaces::{SurfaceId, Surfaces};
use super::variation::variation;

/// A miss is near within this many steps of the resolution.
const NEAR: f32 = 3.0;
/// How many tries are worked on, each from another surface.
const APPROACHES: usize = 3;
/// Work on a try ends after this many changes in a row that did not help.
const PATIENCE: u32 = 300;
/// The part of a route that is changed, in ticks: before its last take-off, of its flight, and after its end.
const RUN_UP: usize = 20;
const FLIGHT: usize = 200;
const FOLLOW_THROUGH: usize = 20;

/// Something to reach.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Aim {
    Surface(SurfaceId),
    Prize(usize),
}

impl Aim {
    pub(super) fn zone(self, stage: &Stage, surfaces: &Surfaces) -> Zone {
        let lift = Vec2::new(0.0, stage.course.player.tuning.land_tolerance * stage.up);
        match self {
            Self::Surface(id) => Zone::standing_on(surfaces.get(id), lift),
            Self::Prize(index) => Zone::touching(stage.course.prizes[index].bounds, stage.half),
        }
    }
}

/// How near a route came, and after how many ticks.
#[derive(Clone, Copy)]
struct Score {
    /// Negative if it got there.
    distance: f32,
    ticks: usize,
    /// The tick on which it last left the ground before that.
    take_off: usize,
}

impl Search<'_, '_> {
    /// Searches to the end: floods, retries the near misses, and only then goes on through hazards.
    pub(super) fn exhaust(&mut self) -> Result<(), Halt> {
        let mut given_up_at = BTreeMap::new();
        loop {
            self.flood()?;
            while self.retry_near_misses(&mut given_up_at)? {}
            if self.has_escaped() || !self.brave_hazards() {
                return Ok(());
            }
        }
    }

    /// Tells whether anything new was reached. An aim is tried again only once the flood has come nearer to it.
    fn retry_near_misses(&mut self, given_up_at: &mut BTreeMap<Aim, f32>) -> Result<bool, Halt> {
        let surfaces = (0..self.surfaces.all.len() as SurfaceId).map(Aim::Surface);
        let (radius, mut any) = (self.stage.resolution * NEAR, false);
        for aim in surfaces.chain((0..self.stage.course.prizes.len()).map(Aim::Prize)) {
            if self.has_escaped() {
                return Ok(false);
            }
            if self.has_reached(aim) {
                continue;
            }
            let zone = aim.zone(self.stage, self.surfaces);
            let mut least = given_up_at.get(&aim).copied().unwrap_or(radius);
            for mark in self.best_tries(&zone, least)? {
                least = least.min(self.improve(aim, &zone, mark)?);
                if self.has_reached(aim) {
                    any = true;
                    break;
                }
            }
            given_up_at.insert(aim, least);
            self.flood()?;
        }
        Ok(any)
    }

    fn has_reached(&self, aim: Aim) -> bool {
        match aim {
            Aim::Surface(id) => self.found.surfaces.contains_key(&id),
            Aim::Prize(index) => self.found.prizes.contains_key(&index),
        }
    }

    /// The nearest try from each of a few surfaces, if the best of them is nearer than `to_beat`.
    fn best_tries(&mut self, zone: &Zone, to_beat: f32) -> Result<Vec<Mark>, Halt> {
        self.stage.meter.spend(self.found.coverage.lookup_cost())?;
        let near = self.found.coverage.nearest(zone, self.stage.resolution * NEAR);
        let mut tries: Vec<Mark> = Vec::new();
        if near.first().is_some_and(|&(distance, _)| distance < to_beat) {
            for (_, mark) in near {
                if tries.len() < APPROACHES && tries.iter().all(|other| other.surface != mark.surface) {
                    tries.push(mark);
                }
            }
        }
        Ok(tries)
    }

    /// Works on the route to `mark`, hands the best result to the flood, and returns how near that came.
    fn improve(&mut self, aim: Aim, zone: &Zone, mark: Mark) -> Result<f32, Halt> {
        let mut lead_in: Vec<Keys> = self.found.tape.replay(mark.moment).keys().collect();
        let mut best = lead_in.split_off(lead_in.len().saturating_sub(FLIGHT.min(mark.airborne.into()) + RUN_UP));
        best.extend([best.last().copied().unwrap_or_default().kept(); FOLLOW_THROUGH]);
        let mut anchor = self.start.clone();
        self.stage.restore(&anchor)?;
        for keys in lead_in {
            self.tick(&mut anchor, keys)?;
            anchor.moment = self.found.tape.after(anchor.moment, keys);
        }

        let (mut random, mut fruitless) = (Rng::with_seed(0), 0);
        let mut best_score = self.score(aim, zone, &anchor, &best)?;
        while fruitless < PATIENCE && best_score.distance >= 0.0 {
            let changed = variation(&best, best_score.take_off..best_score.ticks, anchor.holding, &mut random);
            let score = self.score(aim, zone, &anchor, &changed)?;
            let helped = score.distance < best_score.distance - self.stage.resolution / 256.0;
            fruitless = if helped { 0 } else { fruitless + 1 };
            if score.distance <= best_score.distance {
                (best, best_score) = (changed, score);
                best.resize(score.ticks + FOLLOW_THROUGH, best.last().copied().unwrap_or_default().kept());
            }
        }
        self.follow(anchor, &best[..best_score.ticks])?;
        Ok(best_score.distance.min(zone.distance(mark.center)))
    }

    fn score(&mut self, aim: Aim, zone: &Zone, anchor: &Pose, route: &[Keys]) -> Result<Score, Halt> {
        let mut pose = anchor.clone();
        let mut best = Score { distance: zone.distance(pose.bounds.center()), ticks: 0, take_off: 0 };
        self.stage.restore(&pose)?;
        for (ticks, &keys) in (1..).zip(route) {
            let hurts = pose.hurts;
            self.tick(&mut pose, keys)?;
            if pose.hurts > hurts || self.stage.is_lost(pose.bounds) {
                break;
            }
            let is_there = match aim {
                Aim::Surface(id) => pose.surface == Some(id),
                Aim::Prize(index) => pose.bounds.overlaps(self.stage.course.prizes[index].bounds),
            };
            let distance = if is_there { -1.0 } else { zone.distance(pose.bounds.center()) };
            if distance < best.distance {
                best = Score { distance, ticks, take_off: ticks.saturating_sub(pose.airborne.into()) };
            }
        }
        Ok(best)
    }
}
