//! How a body seen from above slides along walls, and comes to rest in corners.

use glam::Vec2;

use super::TopDown;
use crate::character::integrator::is_leaning;
use crate::{Error, Hit, MoveOptions, Movement, Placement, World};

impl TopDown {
    /// Glides by `delta`, but lets no wall turn the body back against the way that its `steering` and the `belt` take it.
    ///
    /// In a wide corner, the speed along one wall would carry it out along the other, to and fro for ever.
    pub(super) fn glide(
        &mut self,
        world: &mut World,
        delta: Vec2,
        steering: Vec2,
        belt: Vec2,
    ) -> Result<Movement, Error> {
        let options = MoveOptions::new().doorway_correction(self.tuning.doorway_correction).depenetrate(true);
        let wish = steering * self.tuning.speed + belt;
        let may_turn_back = steering != Vec2::ZERO && delta.dot(wish) > 0.0 && delta.perp_dot(wish) != 0.0;
        let start = if may_turn_back { Some(Placement::of(world, self.body)?) } else { None };
        let movement = world.glide_with(self.body, delta, options)?;
        let turns_back = |wall: &Hit| along_wall(delta, wall).dot(wish) < 0.0;
        match start {
            Some(start) if [movement.hit_x, movement.hit_y].iter().flatten().any(turns_back) => {
                start.restore(world)?;
                let way = wish.normalize_or_zero();
                self.velocity = way * (self.velocity + belt).dot(way) - belt;
                world.glide_with(self.body, way * delta.dot(way), options)
            }
            _ => Ok(movement),
        }
    }

    /// Takes from the velocity what went into walls, and tells whether one threw it back.
    pub(super) fn collide_with_walls(
        &mut self,
        world: &World,
        movement: &Movement,
        start_velocity: Vec2,
        belt: Vec2,
    ) -> bool {
        // In a corner it may still close a gap that rounding left.
        let is_in_corner = movement.hit_x.is_some() && movement.hit_y.is_some();
        let slack = if is_in_corner { world.tolerance(self.body).unwrap_or_default() } else { Vec2::ZERO };
        let (is_still, mut bounced) = (is_wedged(movement) || movement.moved.abs().cmple(slack).all(), false);
        for wall in [&movement.hit_x, &movement.hit_y].into_iter().flatten() {
            let (impact, bounce) = (-self.velocity.dot(wall.normal), world.surface_at(wall).bounce);
            let gained = (impact + start_velocity.dot(wall.normal)).max(0.0);
            // It keeps what cancels a conveyor, or that would drag it from the wall again and again.
            let off_wall = wall.normal * belt.dot(wall.normal).max(0.0);
            self.velocity = along_wall(self.velocity + off_wall, wall) - off_wall;
            if !is_leaning(impact, bounce, gained) {
                self.velocity += wall.normal * (impact * bounce);
                (self.dashing, bounced) = (false, true);
            } else if is_still && belt == Vec2::ZERO && !bounced {
                self.velocity = Vec2::ZERO;
            }
        }
        bounced
    }
}

pub(super) fn is_wedged(movement: &Movement) -> bool {
    movement.hit_x.is_some() && movement.hit_y.is_some() && movement.deflected == Vec2::ZERO
}

/// `vector` less any part of it that points into `wall`.
fn along_wall(vector: Vec2, wall: &Hit) -> Vec2 {
    vector - wall.normal * vector.dot(wall.normal).min(0.0)
}
