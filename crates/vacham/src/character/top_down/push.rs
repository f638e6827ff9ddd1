//! How a body seen from above shoves what is pushable.

use glam::Vec2;

use super::TopDown;
use super::walls::is_wedged;
use crate::character::load::load_of;
use crate::{ColliderId, Error, Hit, MoveOptions, Movement, Placement, World};

impl TopDown {
    /// Shoves each crate that stopped `movement` and that it steers into. Tells whether there is one.
    pub(super) fn push(
        &mut self,
        world: &mut World,
        movement: &mut Movement,
        (velocity, belt): (Vec2, Vec2),
        steering: Vec2,
        dt: f32,
    ) -> Result<bool, Error> {
        let (free, mut velocity) = (velocity + belt, velocity + belt);
        // In a sharp hollow, a shove on one side would bring the other into the body.
        let sides = movement.hit_x.zip(movement.hit_y);
        let is_in_hollow =
            sides.is_some_and(|(a, b)| load_of(world, &a) == load_of(world, &b) && a.normal.dot(b.normal) < -0.01);
        let (wanted, mut is_pushing, mut has_given_way) = (velocity * dt, false, false);
        let mut walls = [movement.hit_x, movement.hit_y, None];
        for index in 0..walls.len() {
            let Some(wall) = walls[index] else { continue };
            let (way, mut most) = (-wall.normal, 0.0);
            if let Some(load) = load_of(world, &wall).filter(|_| way.dot(steering) > 0.0) {
                let left = (wanted - movement.moved).dot(way).clamp(0.0, self.tuning.push_speed * dt);
                is_pushing = true;
                if !is_in_hollow && let Some(shove) = self.shove(world, movement, load, way * left, steering)? {
                    (most, has_given_way) = (self.tuning.push_speed, true);
                    // A load that this shove runs into gets its own now, or the body would go from one to the other.
                    let loads = walls.map(|wall| load_of(world, &wall?));
                    let is_new = |met: &Hit| load_of(world, met).is_some_and(|load| !loads.contains(&Some(load)));
                    walls[2] = walls[2].or([shove.hit_x, shove.hit_y].into_iter().flatten().find(is_new));
                }
            }
            velocity -= way * (velocity.dot(way) - most).max(0.0);
        }
        if has_given_way && is_wedged(movement) {
            // It follows the corner that the load makes with a wall, or it would go from one to the other.
            let rest = (wanted - movement.moved).clamp_length_max(self.tuning.push_speed * dt);
            let follow = self.glide(world, rest, steering, belt)?;
            add_leg(movement, &follow);
            self.velocity = free.clamp_length_max(self.tuning.push_speed) - belt;
        } else if has_given_way {
            self.velocity = velocity - belt;
        }
        Ok(is_pushing)
    }

    /// Goes on from `movement` by `delta`, pushing, and returns that leg if `load` gave way.
    fn shove(
        &self,
        world: &mut World,
        movement: &mut Movement,
        load: ColliderId,
        delta: Vec2,
        steering: Vec2,
    ) -> Result<Option<Movement>, Error> {
        let (start, load_start) = (Placement::of(world, self.body)?, world.bounds(load)?);
        let options = MoveOptions::new().depenetrate(true);
        let mut shove = world.glide_with(self.body, delta, options.push(true))?;
        let has_given_way = world.bounds(load)? != load_start;
        if !has_given_way || shove.moved.dot(steering) < 0.0 {
            // The shove has only slid the body along it, where it does not steer.
            start.restore(world)?;
            // What it has pushed may have come to where the body was.
            shove = world.glide_with(self.body, Vec2::ZERO, options)?;
        }
        add_leg(movement, &shove);
        Ok(has_given_way.then_some(shove))
    }
}

fn add_leg(movement: &mut Movement, leg: &Movement) {
    (movement.moved, movement.bounds) = (movement.moved + leg.moved, leg.bounds);
    movement.stuck = movement.stuck.or(leg.stuck);
}
