//! Holding on to walls and ledges. Both are looked for anew on every tick, so the body lets go of one that has gone.

use glam::Vec2;

use super::memory::Action;
use super::tick::PlatformerTick;
use crate::character::{AxisMotion, MoveState};
use crate::geometry::tolerance;
use crate::{Aabb, ColliderId, Error, Filter, Hit};

/// A surface whose normal points further down than this is a ceiling, not a wall.
const OVERHANG: f32 = -0.5;

/// The side of the box that is cast down to find the top of a ledge, as a share of the body's width.
const HAND: f32 = 1.0 / 8.0;

/// A ledge that is held may be steeper than one that is caught, by this much of its normal, so that it is not lost at once.
const GRIP: f32 = 0.1;

/// A wall within the tuning's `wall_reach`.
#[derive(Clone, Copy)]
pub(super) struct Wall {
    side: f32,
    /// The signed distance across to it.
    gap: f32,
    pub(super) leans: bool,
}

/// The top of a wall.
#[derive(Clone, Copy)]
struct Ledge {
    wall: Wall,
    collider: ColliderId,
    /// Its local y.
    top: f32,
}

impl PlatformerTick<'_, '_> {
    pub(super) fn local_bounds(&self) -> Aabb {
        self.tick.axes().box_to_local(self.tick.bounds())
    }

    pub(super) fn wall_at(&self, side: f32) -> Result<Option<(ColliderId, Wall)>, Error> {
        let (axes, movement) = (self.tick.axes(), self.tick.probe([side * self.tuning.wall_reach, 0.0])?);
        let hit = if axes.up().x == 0.0 { movement.hit_x } else { movement.hit_y };
        let wall = hit.filter(|hit| axes.to_local(hit.normal).y > OVERHANG);
        let gap = axes.to_local(movement.moved).x;
        Ok(wall.map(|hit| (hit.collider, Wall { side, gap, leans: axes.to_local(hit.normal).y != 0.0 })))
    }

    /// The first thing that would stop a local box on a local way.
    fn cast(&self, from: Aabb, delta: [f32; 2]) -> Option<Hit> {
        self.cast_among(Filter::seen_by(self.tick.body()), from, delta)
    }

    fn cast_among(&self, filter: Filter, from: Aabb, delta: [f32; 2]) -> Option<Hit> {
        let axes = self.tick.axes();
        self.tick.world().cast_rect(axes.box_to_world(from), axes.to_world(delta), filter)
    }

    /// Walkable ground on top of `wall`, between two local heights.
    fn ledge_of(&self, wall: Wall, lowest: f32, highest: f32) -> Option<Ledge> {
        self.ledge_with_grip(wall, lowest, highest, 0.0)
    }

    fn ledge_with_grip(&self, wall: Wall, lowest: f32, highest: f32, grip: f32) -> Option<Ledge> {
        let bounds = self.local_bounds();
        let size = bounds.size().x * HAND;
        let shoulder = if wall.side > 0.0 { bounds.max.x } else { bounds.min.x };
        let fingers = shoulder + wall.gap + wall.side * size;
        let hand = Aabb::new([shoulder.min(fingers), highest], [shoulder.max(fingers), highest + size]);
        let solids = Filter::seen_by(self.tick.body()).one_way(false);
        // A hand that starts inside the wall hits it at once.
        let hit = self.cast_among(solids, hand, [0.0, lowest - highest]).filter(|hit| hit.distance > 0.0)?;
        let (axes, middle) = (self.tick.axes(), bounds.center());
        let is_ground = self.tuning.is_walkable(axes.to_local(hit.normal) + Vec2::Y * grip);
        // The arm goes up and then across, and not through a thin wall or ceiling.
        let arm = [middle, middle.with_y(hand.center().y), hand.center()].map(|joint| axes.to_world(joint));
        let is_in_reach = || arm.windows(2).all(|bone| self.tick.world().line_of_sight(bone[0], bone[1], solids));
        (is_ground && is_in_reach()).then_some(Ledge { wall, collider: hit.collider, top: highest - hit.distance })
    }

    /// Stays against `wall` for this tick, and rises by `rise`.
    fn hold(&mut self, wall: Wall, collider: ColliderId, rise: AxisMotion, state: MoveState) {
        (self.tick.run, self.tick.rise) = (AxisMotion::shift(wall.gap), rise);
        (self.memory.drift, self.memory.can_cut, self.memory.faces_left) = (0.0, false, wall.side < 0.0);
        self.tick.cling_to(collider);
        self.tick.set_state(state);
    }

    /// Catches a ledge or hangs on from it, and tells whether it did.
    #[inline(always)]
    pub(super) fn hang(&mut self) -> Result<bool, Error> {
        let is_hanging = self.memory.action == Action::Hang;
        if is_hanging || self.tuning.ledge_reach > 0.0 { self.try_hanging() } else { Ok(false) }
    }

    fn try_hanging(&mut self) -> Result<bool, Error> {
        let (tuning, input, dt) = (self.tuning, self.input, self.tick.dt());
        let pulls_down = input.climb < 0.0 || input.crouch;
        let was_hanging = self.memory.action == Action::Hang;
        let (side, below) = if was_hanging {
            let side = self.memory.facing();
            self.memory.action = Action::Free;
            if pulls_down || input.run * side < 0.0 || self.tick.is_rising() {
                self.memory.since_action.start();
                return Ok(false);
            }
            (side, tuning.ledge_reach)
        } else {
            let is_falling = !self.tick.is_grounded() && self.tick.rise.speed <= 0.0;
            let has_just_let_go = self.memory.since_action.left_of(tuning.wall_jump_lock).is_some();
            let has_hands = self.is_free() && !self.tick.is_crouched() && !has_just_let_go;
            if !is_falling || !has_hands || pulls_down || input.run == 0.0 {
                return Ok(false);
            }
            // All that the hands may pass in this tick, so that no speed skips a ledge.
            (input.run.signum(), (tuning.gravity * tuning.fall_gravity * dt - self.tick.rise.speed) * dt)
        };
        let bounds = self.local_bounds();
        let (head, wall) = (bounds.max.y, self.wall_at(side)?);
        let grip = if was_hanging { GRIP } else { 0.0 };
        let within = |reach| wall.and_then(|(_, wall)| self.ledge_with_grip(wall, head - below, head + reach, grip));
        // Once it is pulled up level with the ledge, its whole reach may be in a low ceiling.
        let ledge = within(tuning.ledge_reach).or_else(|| within(4.0 * tolerance(bounds).y).filter(|_| was_hanging));
        let Some(ledge) = ledge else {
            if was_hanging {
                // A ledge that it could catch but cannot keep must not be caught again at once.
                self.memory.since_action.start();
            }
            return Ok(false);
        };
        if input.climb > 0.0 && self.has_room_on(ledge) {
            self.rise_beside(ledge);
            return Ok(true);
        }
        // Beside a leaning wall, each move up or down would bring the hand to another height of a sloping top.
        let play = if was_hanging && ledge.wall.leans { tuning.ledge_reach } else { tolerance(bounds).y };
        let lift = if (ledge.top - head).abs() > play { ledge.top - head } else { 0.0 };
        if !was_hanging && lift > 0.0 {
            // Under a ceiling that keeps it from being pulled up level, it might not find the ledge again.
            let pulled = self.tick.axes().to_local(self.tick.probe([ledge.wall.gap, lift])?.moved).y;
            if pulled < lift - 4.0 * tolerance(bounds).y {
                return Ok(false);
            }
        }
        self.hold(ledge.wall, ledge.collider, AxisMotion::shift(lift), MoveState::Hanging);
        self.memory.action = Action::Hang;
        Ok(true)
    }

    /// Whether the body can rise beside the ledge, and then move half its width onto it.
    fn has_room_on(&self, ledge: Ledge) -> bool {
        let bounds = self.local_bounds().translated([ledge.wall.gap, 0.0]);
        let lift = ledge.top - bounds.min.y;
        let is_slope = |hit: Hit| self.tuning.is_walkable(self.tick.axes().to_local(hit.normal));
        self.cast(bounds, [0.0, lift - tolerance(bounds).y]).is_none()
            && self
                .cast(bounds.translated([0.0, lift]), [ledge.wall.side * bounds.size().x * 0.5, 0.0])
                .is_none_or(is_slope)
    }

    /// How far a pull-up goes in this tick.
    fn pull_distance(&self) -> f32 {
        let size = self.local_bounds().size();
        (size.y + size.x * 0.5) * self.tick.dt() / self.tuning.ledge_climb_time
    }

    fn rise_beside(&mut self, ledge: Ledge) {
        let bounds = self.local_bounds();
        let (needed, step) = (ledge.top - bounds.min.y, self.pull_distance());
        self.hold(ledge.wall, ledge.collider, AxisMotion::shift(needed.min(step)), MoveState::PullingUp);
        // A sliver of a step could not be felt on the next tick, so the last step takes it too.
        self.memory.action = if needed > step + 4.0 * tolerance(bounds).y {
            Action::PullUp
        } else {
            self.tick.rise.distance = needed;
            self.memory.pull_left = bounds.size().x * 0.5;
            Action::PullOver
        };
    }

    /// Goes on climbing onto a ledge, and tells whether it did.
    #[inline(always)]
    pub(super) fn pull_up(&mut self) -> Result<bool, Error> {
        match self.memory.action {
            Action::PullUp => self.continue_pull_up(),
            Action::PullOver => {
                self.move_onto_ledge()?;
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    fn continue_pull_up(&mut self) -> Result<bool, Error> {
        let (bounds, side) = (self.local_bounds(), self.memory.facing());
        // If the top slopes up from its edge, the feet pass the wall before they are high enough.
        let wall = self.wall_at(side)?.map_or(Wall { side, gap: 0.0, leans: false }, |(_, wall)| wall);
        let ledge = self.ledge_of(wall, bounds.min.y, bounds.max.y + self.tuning.ledge_reach);
        // With little headroom the hand must start lower, under the ceiling.
        let ledge = ledge.or_else(|| self.ledge_below_head(wall));
        self.memory.action = Action::Free;
        if ledge.is_none() {
            self.memory.since_action.start();
        }
        Ok(ledge.map(|ledge| self.rise_beside(ledge)).is_some())
    }

    fn move_onto_ledge(&mut self) -> Result<(), Error> {
        let bounds = self.local_bounds();
        // Even the first step must get a foothold, and then press down on a top that may slope.
        let least = if self.tick.dt() > 0.0 { 4.0 * tolerance(bounds).x } else { 0.0 };
        let (hand, side) = (bounds.size().x * HAND, self.memory.facing());
        let way = |step: f32| [step * side, if step > 0.0 { -2.0 * (step + hand) } else { 0.0 }];
        let mut step = self.pull_distance().max(least).min(self.memory.pull_left);
        let end = self.tick.probe(way(step))?;
        if step > 0.0 && (end.ground.is_none() || self.tick.axes().to_local(end.moved).x * side < 0.0) {
            // On a rounded ledge the foothold is as far in as the hand that found it.
            step = (step + hand).min(self.memory.pull_left);
        }
        [self.tick.run, self.tick.rise] = way(step).map(AxisMotion::shift);
        self.tick.set_state(MoveState::PullingUp);
        self.memory.pull_left -= step;
        Ok(())
    }

    fn ledge_below_head(&self, wall: Wall) -> Option<Ledge> {
        let bounds = self.local_bounds();
        self.ledge_of(wall, bounds.min.y, bounds.max.y - bounds.size().x * HAND)
    }

    /// Holds or climbs a wall while the player asks and stamina lasts, and tells whether it did.
    #[inline(always)]
    pub(super) fn climb_wall(&mut self, is_in_water: bool) -> Result<bool, Error> {
        let was_climbing = self.memory.action == Action::WallClimb;
        if was_climbing || self.input.grab { self.try_wall(was_climbing, is_in_water) } else { Ok(false) }
    }

    fn try_wall(&mut self, was_climbing: bool, is_in_water: bool) -> Result<bool, Error> {
        let (tuning, input) = (self.tuning, self.input);
        if was_climbing {
            self.memory.action = Action::Free;
        }
        let has_strength = tuning.wall_climb_speed > 0.0 && self.memory.stamina_used < tuning.wall_stamina;
        let is_leaving = self.tick.rise.speed > tuning.wall_climb_speed
            || self.memory.since_wall_jump.left_of(tuning.wall_jump_lock).is_some();
        let is_ducking = input.crouch && self.tick.is_crouched();
        let is_standing = self.tick.is_grounded() && (input.climb <= 0.0 || is_ducking);
        let is_hanging = self.memory.action == Action::Hang && input.climb >= 0.0;
        // A current would bring a swimmer back to the wall whose foot it has just climbed off.
        let is_diving = is_in_water && !was_climbing && input.climb < 0.0;
        if !input.grab || !has_strength || !self.is_free() || is_leaving || is_standing || is_hanging || is_diving {
            return Ok(false);
        }
        let Some((collider, wall)) = self.wall_at(self.memory.facing())? else {
            return if was_climbing && input.climb >= 0.0 { self.hold_end_of_wall() } else { Ok(false) };
        };
        let (bounds, mut rise) =
            (self.local_bounds(), AxisMotion::steady(input.climb * tuning.wall_climb_speed, self.tick.dt()));
        let next = bounds.translated([0.0, rise.distance + 4.0 * tolerance(bounds).y]);
        if input.climb > 0.0
            && let Some(ledge) = self.ledge_below_head(wall)
            && ledge.top <= bounds.center().y.max(next.min.y + rise.distance)
            && self.has_room_on(ledge)
        {
            self.rise_beside(ledge);
            return Ok(true);
        }
        // At a top that it cannot get onto it stays, or it would climb off, fall and catch hold again and again.
        if input.climb > 0.0 && self.cast(next, [wall.side * tuning.wall_reach, 0.0]).is_none() {
            rise = AxisMotion::default();
        }
        self.climb_by(wall, collider, rise);
        Ok(true)
    }

    /// Keeps hold where the wall has turned into an overhang or a slope, and tells whether it has. A body that let go
    /// there would fall, catch hold and climb back, again and again.
    fn hold_end_of_wall(&mut self) -> Result<bool, Error> {
        let (bounds, side) = (self.local_bounds(), self.memory.facing());
        let reach = [side * self.tuning.wall_reach, 0.0];
        let ahead = self.tick.probe(reach)?;
        let stop = if self.tick.axes().up().x == 0.0 { ahead.hit_x } else { ahead.hit_y };
        let held = stop.or_else(|| self.cast(bounds.swept(Vec2::Y * 4.0 * tolerance(bounds).y), reach));
        let Some(held) = held.filter(|_| !self.tick.is_grounded()) else { return Ok(false) };
        // It edges onto a slope that it can stand on.
        let is_slope = self.tick.axes().to_local(ahead.moved).y > tolerance(bounds).y;
        let gap = if is_slope { side * self.tuning.wall_climb_speed * self.tick.dt() } else { 0.0 };
        self.climb_by(Wall { side, gap, leans: true }, held.collider, AxisMotion::default());
        Ok(true)
    }

    fn climb_by(&mut self, wall: Wall, collider: ColliderId, rise: AxisMotion) {
        self.hold(wall, collider, rise, MoveState::WallClimbing);
        self.memory.action = Action::WallClimb;
        self.spend_stamina();
    }

    pub(super) fn spend_stamina(&mut self) {
        let cost = if self.input.climb > 0.0 { 1.0 } else { self.tuning.wall_hold_cost };
        self.memory.stamina_used += self.tick.dt() * cost;
    }
}
