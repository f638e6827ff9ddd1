//! An enemy that fires only at what it can see.

use vacham::{Collider, ColliderId, Error, Filter, TopDown, TopDownInput, TopDownTuning, Vec2, World};

use super::room::{GUARD, HERO, WALL, WEAPON};
use crate::play::clock::DT;

pub(super) const RADIUS: f32 = 16.0;
pub(super) const HIT_POINTS: u32 = 3;
/// Seconds of unbroken sight before each shot.
const AIM_TIME: f32 = 1.1;
/// It comes no nearer than this to a hero that it can see.
const RANGE: f32 = 230.0;

pub(super) struct Guard {
    pub(super) walker: TopDown,
    pub(super) hit_points: u32,
    pub(super) sees_hero: bool,
    /// From 0 to 1, when it fires.
    pub(super) aim: f32,
    pub(super) gaze: Vec2,
    /// Seconds since it was last hit.
    pub(super) since_hit: f32,
    last_seen: Option<Vec2>,
}

impl Guard {
    pub(super) fn spawn(world: &mut World, at: Vec2) -> Result<Self, Error> {
        let body = world.insert(Collider::circle(RADIUS).at(at).layer(GUARD).mask(WALL | HERO | GUARD | WEAPON))?;
        let mut tuning = TopDownTuning::default();
        tuning.speed = 75.0;
        Ok(Self {
            walker: TopDown::new(body, tuning),
            hit_points: HIT_POINTS,
            sees_hero: false,
            aim: 0.0,
            gaze: Vec2::NEG_X,
            since_hit: f32::INFINITY,
            last_seen: None,
        })
    }

    pub(super) fn body(&self) -> ColliderId {
        self.walker.body
    }

    /// Looks, walks and aims. Tells whether it fires, along its gaze.
    pub(super) fn tick(&mut self, world: &mut World, hero: Vec2) -> Result<bool, Error> {
        let at = world.position(self.body())?;
        self.since_hit += DT;
        self.sees_hero = world.line_of_sight(at, hero, Filter::solids().mask(WALL));
        if self.sees_hero {
            self.last_seen = Some(hero);
            self.gaze = (hero - at).normalize_or(self.gaze);
        }
        let near_enough = if self.sees_hero { RANGE } else { RADIUS };
        let goal = self.last_seen.filter(|goal| goal.distance(at) > near_enough).unwrap_or(at);
        self.walker.update(world, TopDownInput::new().direction(goal - at), DT)?;

        self.aim = if self.sees_hero { self.aim + DT / AIM_TIME } else { 0.0 };
        let fires = self.aim >= 1.0;
        self.aim = self.aim.fract();
        Ok(fires)
    }

    pub(super) fn hit(&mut self, damage: u32, push: Vec2) -> Result<(), Error> {
        self.hit_points = self.hit_points.saturating_sub(damage);
        self.since_hit = 0.0;
        self.walker.knock_back(push)
    }
}
