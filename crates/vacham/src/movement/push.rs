//! Bodies that push others, in chains and with their riders.
//!
//! First the chain is found, and how far the first of it to meet a wall lets the whole go. Then each body makes a swept
//! move of its own, the foremost first, and the pusher follows. So a chain stops flush, and nothing ends inside anything.

use glam::{DVec2, Vec2};

use super::convoy::Drive;
use super::motion::{Moves, TALLEST_STACK, is_rider};
use super::mover::{Log, Mover};
use super::passengers::{Convoy, Passenger};
use super::rider::with_mover;
use super::solve::{plan, solve};
use super::subject::Subject;
use super::{Gait, MoveOptions, Movement};
use crate::colliders::{Colliders, Flags, Kind, NONE};
use crate::error::Error;
use crate::geometry::{Basis, Impact, Side, Sweep, SweptShape, core_of, tolerance};
use crate::query::{Blocker, Source, View};

/// A face that is within 45 degrees of square to a push is pushed. Any other is climbed or slid along. This is the cosine.
const SQUARE_ON: f64 = 0.707;

/// A pushed body keeps to ground that falls this much for each unit along, which is a little over the default slope limit.
const STEEPEST_DESCENT: f64 = 1.2;

/// A body that is to be moved with its riders.
#[derive(Clone, Copy)]
pub(super) struct Shove {
    slot: u32,
    /// It does not stop them. It may be [`NONE`].
    platform: u32,
    /// Whether riders in the way are pushed. Otherwise they stop it.
    pushes: bool,
    /// A rider that it does not carry. It may be [`NONE`].
    exempt: u32,
}

impl Shove {
    pub(super) fn by_platform(slot: u32, platform: u32) -> Self {
        Self { slot, platform, pushes: true, exempt: NONE }
    }
}

/// One straight stretch of a pusher's move.
#[derive(Clone, Copy)]
struct Push<'a> {
    pusher: u32,
    gait: Gait,
    options: &'a MoveOptions,
    /// How far the pusher has gone before it.
    lead: DVec2,
    /// A unit vector, which for a slide is along an axis.
    heading: DVec2,
    distance: f64,
}

impl Push<'_> {
    /// The body that gives way when `slot` is pushed: itself, or the pushable one that it is part of.
    fn body_of(&self, colliders: &Colliders, slot: u32) -> Option<u32> {
        let body = colliders.lineage(slot).find(|&part| colliders.body(part).is(Flags::PUSHABLE))?;
        (!colliders.is_part(body, self.pusher) && !colliders.is_part(self.pusher, body)).then_some(body)
    }

    fn gives_way(&self, colliders: &Colliders, source: &Source) -> bool {
        source.one_way.is_none() && self.body_of(colliders, source.collider.slot()).is_some()
    }

    /// How far a body has got along the heading.
    fn progress(&self, colliders: &Colliders, slot: u32) -> f64 {
        match Side::along(self.heading.as_vec2()) {
            Some(side) => f64::from(colliders.bounds(slot).face(side.opposite()) * side.sign()),
            None => colliders.center(slot).as_dvec2().dot(self.heading),
        }
    }
}

impl Moves<'_> {
    /// Moves a body and its riders `distance` along an axis, or as far as there is room. It rounds `onwards` or to the nearest.
    pub(super) fn shove(&mut self, shove: Shove, side: Side, distance: f64, onwards: bool) {
        let Shove { slot, platform, pushes, exempt } = shove;
        if distance > 0.0 {
            let drive = Drive { platform, driver: slot, side, distance, whole: Vec2::ZERO, pushes, exempt };
            let passenger =
                if onwards { Passenger::pushed(slot, distance) } else { Passenger::carried(slot, distance) };
            _ = self.run_convoy(drive, &mut |_| (), |_, convoy| convoy.add(passenger), |_| Ok(()));
        }
    }

    /// Pushes what is pushable out of the way of a move that is about to be made.
    #[inline(never)]
    pub(super) fn push_ahead(
        &mut self,
        pusher: u32,
        (gait, delta): (Gait, Vec2),
        options: &MoveOptions,
    ) -> Result<(), Error> {
        // What it meets may turn it any way, and a push cannot be taken back if the move is then refused.
        let reach = Vec2::splat(delta.length() * (1.0 + 4.0 * f32::EPSILON));
        [reach, -reach].into_iter().try_for_each(|way| self.colliders.check_travel(pusher, way))?;
        let mut push = Push { pusher, gait, options, lead: DVec2::ZERO, heading: DVec2::ZERO, distance: 0.0 };
        if let Some(glancing) = (gait == Gait::Glide).then(|| self.along_normal(push, delta.into())).flatten() {
            self.push_chain(glancing);
            return Ok(());
        }
        let along = if gait == Gait::Slide { options.own_up().unwrap_or(self.colliders.up_side()).axis() } else { 1 };
        let steps = [1 - along, along].map(|axis| delta * Vec2::AXES[axis]);
        for (step, is_second) in [(steps[0], false), (steps[1], true)] {
            let Some(side) = Side::along(step) else { continue };
            if is_second && steps[0] != Vec2::ZERO {
                let (parts, mut first) = ((&*self.colliders, &*self.motion), Movement::default());
                plan(parts, pusher, (gait, steps[0]), options, &mut Log::default(), &mut first);
                push.lead = first.moved.into();
            }
            // As far as its leading face would go, rounding included, so that it is not stopped a hair short.
            let goal = self.colliders.extent(pusher).translated(self.colliders.center(pusher) + step).face(side);
            let distance = f64::from(goal) - f64::from(self.colliders.bounds(pusher).face(side));
            self.push_chain(Push { heading: side.unit(), distance: distance * f64::from(side.sign()), ..push });
        }
        Ok(())
    }

    /// The push of a glide that first meets a slanted side of a pushable body. An upright box only goes along the axes.
    fn along_normal<'a>(&self, push: Push<'a>, delta: DVec2) -> Option<Push<'a>> {
        let (colliders, length) = (&*self.colliders, Some(delta.length()).filter(|&length| length > 0.0)?);
        let gives_way = |source: &Source| push.gives_way(colliders, source);
        let Blocker { impact, flat } = colliders.shape(push.pusher).with_swept(|body| {
            let view = View::of_mover(colliders, push.pusher).keeping(&gives_way);
            view.first_blocker(Basis::WORLD, &Sweep::new(body, delta / length), length, &|_, _| true)
        })?;
        let is_box = matches!(colliders.body(flat.source.collider.slot()).kind, Kind::Rect | Kind::Tiles);
        // The push begins a little before the touch, so that rounding cannot have put the two in each other.
        let (heading, slack) = (-impact.normal, f64::from(tolerance(colliders.bounds(push.pusher)).max_element()));
        let lead = delta * (impact.travel() / length) - heading * slack;
        let is_slanted = Side::along(heading.as_vec2()).is_none();
        (is_slanted && !is_box).then_some(Push { lead, heading, distance: (delta - lead).dot(heading), ..push })
    }

    fn push_chain(&mut self, push: Push) {
        let mut chain = std::mem::take(&mut self.motion.scratch.chain);
        chain.passengers.clear();
        self.find_pushed(push, (push.pusher, push.lead), push.distance, 0.0, &mut chain);
        // By how much the whole chain falls short, since some one of it is stopped.
        let mut shortfall = if chain.passengers.is_empty() { 0.0 } else { self.pushers_shortfall(push) };
        while let Some(Passenger { slot, wanted, .. }) = chain.settle_next() {
            if wanted > shortfall {
                shortfall = shortfall.max(self.shortfall(push, slot, wanted));
                self.find_pushed(push, (slot, DVec2::ZERO), wanted, shortfall, &mut chain);
            }
        }
        let mut goals = std::mem::take(&mut self.motion.scratch.goals);
        goals.clear();
        let moving = chain.passengers.iter().filter(|own| own.wanted > shortfall);
        goals.extend(moving.map(|own| (own.slot, push.progress(self.colliders, own.slot) + (own.wanted - shortfall))));
        crate::sort::by(&mut goals, |a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        // One that stands on another of them is carried first, and then goes what is left of its own way.
        for is_second_round in [false, true] {
            for &(slot, goal) in &goals {
                let left = goal - push.progress(self.colliders, slot);
                let is_left = left > if is_second_round { self.rounding_of(slot) } else { 0.0 };
                if is_left && (is_second_round || !self.stands_on_any(push, slot, &chain)) {
                    self.push_one(push, slot, left);
                }
            }
        }
        (self.motion.scratch.chain, self.motion.scratch.goals) = (chain, goals);
    }

    /// How far from an exact goal rounding may leave a body.
    fn rounding_of(&self, slot: u32) -> f64 {
        f64::from(self.colliders.center(slot).abs().max_element()) * 1e-9
    }

    fn stands_on_any(&self, push: Push, slot: u32, chain: &Convoy) -> bool {
        let is_in_chain = |other| push.body_of(self.colliders, other).is_some_and(|body| chain.contains(body));
        push.gait == Gait::Slide && self.probe(slot, &is_in_chain, DVec2::ZERO, |probe| probe.ground().is_some())
    }

    /// Adds the pushable bodies that `driver` comes to on its way, which begins at `lead` and is `wanted` less `shortfall`.
    fn find_pushed(&self, push: Push, (driver, lead): (u32, DVec2), wanted: f64, shortfall: f64, chain: &mut Convoy) {
        let (colliders, reach) = (&*self.colliders, wanted - shortfall);
        if reach <= 0.0 {
            return;
        }
        let gives_way = |source: &Source| push.gives_way(colliders, source);
        let (view, is_fixed) = (View::of_mover(colliders, driver), |source: &Source| !gives_way(source));
        let length = colliders.bounds(driver).size().as_dvec2().dot(push.heading.abs());
        let mut find = |body: SweptShape| {
            let (sweep, mut straight) = (Sweep::new(body.translated(lead), push.heading), None);
            view.keeping(&gives_way).each_impact(Basis::WORLD, &sweep, reach, &mut |impact, flat| {
                // Well past the foot of a slope, it is no longer on this line.
                let find_foot = || view.keeping(&is_fixed).first_blocker(Basis::WORLD, &sweep, reach, &|_, _| true);
                let mut is_on_line =
                    || straight.get_or_insert_with(find_foot).is_none_or(|foot| impact.gap < foot.impact.gap + length);
                let is_square_on = -impact.unit_normal().dot(push.heading) >= SQUARE_ON;
                if impact.travel() < reach && is_square_on && (impact.gap <= length || is_on_line()) {
                    let body = push.body_of(colliders, flat.source.collider.slot());
                    body.into_iter().for_each(|body| chain.add(Passenger::pushed(body, wanted - impact.gap)));
                }
                reach
            });
        };
        if push.gait == Gait::Slide {
            find(SweptShape::rect(colliders.bounds(driver)))
        } else {
            colliders.shape(driver).with_swept(find)
        }
    }

    /// How much of the push is lost because the pusher itself is stopped by what it cannot push.
    fn pushers_shortfall(&self, push: Push) -> f64 {
        let is_fixed = |other| !self.may_go_along(push, other);
        let (parts, way) = ((&*self.colliders, &*self.motion), push.heading * push.distance);
        let across = Basis::new(push.options.own_up().unwrap_or(self.colliders.up_side())).local_exact(push.heading).x;
        if push.gait == Gait::Slide && across != 0.0 {
            // Its own options say which slopes and steps it gets over.
            let (keep, mut run) = (|source: &Source| is_fixed(source.collider.slot()), Movement::default());
            let subject = Subject::of(parts.0, parts.1, push.pusher, push.options);
            let view = View::of_mover(parts.0, push.pusher).keeping(&keep);
            solve(&view, &subject, (push.gait, way.as_vec2()), push.options, &mut Log::default(), &mut run);
            let is_stopped = [run.hit_x, run.hit_y][usize::from(way.x == 0.0)].is_some();
            return if is_stopped { (push.distance - run.moved.as_dvec2().dot(push.heading)).max(0.0) } else { 0.0 };
        }
        with_mover(parts, (push.pusher, push.gait), (&is_fixed, way), &mut Log::default(), |probe| {
            let [lead, heading] = [push.lead, push.heading].map(|way| probe.nearby.basis.local_exact(way));
            let is_square_on = |impact: &Impact, _: &_| -impact.unit_normal().dot(heading) >= SQUARE_ON;
            let sweep = Sweep::new(probe.body().translated(lead), heading);
            let wall = probe.nearby.view.first_blocker(probe.nearby.basis, &sweep, push.distance, &is_square_on);
            wall.map_or(0.0, |wall| push.distance - wall.impact.travel())
        })
    }

    /// How much of `wanted` a pushed body cannot go, because of what cannot be pushed.
    fn shortfall(&self, push: Push, slot: u32, wanted: f64) -> f64 {
        let stops = |other| other != push.pusher && !self.may_go_along(push, other);
        let (parts, way) = ((&*self.colliders, &*self.motion), push.heading * wanted);
        with_mover(parts, (slot, push.gait), (&stops, way), &mut Log::default(), |probe| {
            probe.give_way(push.heading, wanted)
        })
    }

    /// Whether a push can take a collider along: it is pushable, or in a stack of riders on something that is.
    fn may_go_along(&self, push: Push, mut slot: u32) -> bool {
        if self.colliders.body(slot).is(Flags::ONE_WAY) {
            return false;
        }
        for _ in 0..TALLEST_STACK {
            if push.body_of(self.colliders, slot).is_some() {
                return true;
            }
            let may_stand = push.gait == Gait::Slide && is_rider(self.colliders, slot);
            match may_stand.then(|| self.probe(slot, &|_| true, DVec2::ZERO, |probe| probe.ground())).flatten() {
                Some(ground) => slot = ground.carrier,
                None => break,
            }
        }
        false
    }

    /// Whether the pusher is among the tiles of a body. A map moves as its bounds, so those could come into the pusher.
    fn is_among_tiles_of(&self, push: Push, slot: u32) -> bool {
        let (colliders, mut is_among) = (&*self.colliders, false);
        colliders.each_in_tree(slot, &mut |part| {
            is_among |= colliders.body(part).kind == Kind::Tiles
                && colliders.bounds(part).overlaps(core_of(colliders.bounds(push.pusher)));
        });
        is_among
    }

    fn push_one(&mut self, push: Push, slot: u32, distance: f64) {
        if self.is_among_tiles_of(push, slot) {
            return;
        }
        let (up, side) = (self.motion.up(self.colliders, slot), Side::along(push.heading.as_vec2()));
        let (shove, way) =
            (Shove { slot, platform: NONE, pushes: false, exempt: push.pusher }, push.heading * distance);
        match side.filter(|&side| push.gait == Gait::Slide && side != up.opposite()) {
            Some(side) if side == up => self.shove(shove, up, distance, true),
            Some(side) => self.shove_along_ground(shove, side, distance),
            // One that would leave the range of coordinates stays, and stops the rest.
            None => _ = self.steer((slot, push.gait), NONE, way, |mover| mover.give_way(push.heading, distance)),
        }
    }

    /// Shoves a body across its up, over slopes and down them. It rises first and sinks last, so its riders stay on top.
    fn shove_along_ground(&mut self, shove: Shove, side: Side, distance: f64) {
        let (colliders, up) = (&*self.colliders, self.motion.up(self.colliders, shove.slot));
        let head =
            colliders.bounds(shove.slot).face(up) * up.sign() - tolerance(colliders.bounds(shove.slot)).max_element();
        let is_on_top =
            |other| is_rider(colliders, other) && colliders.bounds(other).face(up.opposite()) * up.sign() >= head;
        let rise = self.probe(shove.slot, &|other| !is_on_top(other), side.unit() * (2.5 * distance), |probe| {
            let (feet, was_grounded) = (probe.feet(), probe.was_grounded());
            probe.give_way(side.unit(), distance);
            if was_grounded && probe.ground().is_none() {
                probe.snap_to_ground(STEEPEST_DESCENT * distance);
            }
            probe.feet() - feet
        });
        let feet = |moves: &Self| f64::from(moves.colliders.bounds(shove.slot).face(up.opposite()) * up.sign());
        let goal = feet(self) + rise;
        // With no room to spare, rounding would leave it pinched between the slope and its riders.
        let spare = if rise > 0.0 { 2.0 * tolerance(self.colliders.bounds(shove.slot)).max_element() } else { 0.0 };
        self.shove(shove, up, rise + f64::from(spare), true);
        self.shove(shove, side, distance, true);
        self.shove(shove, up.opposite(), feet(self) - goal, false);
    }
}

impl Mover<'_, '_> {
    /// Goes `distance` along `heading`, which is in world space, and over slopes if it has feet. Returns how much it could not.
    fn give_way(&mut self, heading: DVec2, distance: f64) -> f64 {
        let heading = self.nearby.basis.local_exact(heading);
        let Some(side) = Side::along(heading.as_vec2()) else {
            return self.advance_along(heading, distance, heading).map_or(0.0, |wall| distance - wall.impact.travel());
        };
        let goal = self.reach(side.opposite()) - distance;
        let has_room = match self.has_feet {
            true => self.ride(side, &Passenger::pushed(NONE, distance)),
            false => self.advance_by(side, distance, true).is_none(),
        };
        if has_room { 0.0 } else { (self.reach(side.opposite()) - goal).max(0.0) }
    }
}
