//! Boxes that bounce about a room, at the density of 2,000 on a 1280 x 720 screen.

use bevy::prelude::*;

/// Centres stay on multiples of 1/64, and this is off that grid. So no two edges ever coincide, and it does not matter
/// whether a plugin counts touching as overlapping.
pub const SIDE: f32 = 16.0 - 1.0 / 128.0;

#[derive(Component, Clone, Copy)]
pub struct Ball {
    pub position: Vec2,
    step: Vec2,
    room: Vec2,
}

impl Ball {
    pub fn advance(&mut self) -> Vec2 {
        self.position += self.step;
        let outside = self.position.cmplt(Vec2::ZERO) | self.position.cmpgt(self.room);
        self.step = Vec2::select(outside, -self.step, self.step);
        self.position
    }
}

pub struct Scene(Vec<Ball>);

impl Scene {
    pub fn new(count: usize, seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut below = |limit: Vec2| Vec2::new(rng.f32(), rng.f32()) * limit;
        let on_grid = |vector: Vec2| (vector * 64.0).round() / 64.0;
        let room = Vec2::new(1280.0, 720.0) * (count as f32 / 2000.0).sqrt();
        let top_step = Vec2::splat(100.0 / 60.0);
        let ball = |_| Ball { position: on_grid(below(room)), step: on_grid(below(top_step * 2.0) - top_step), room };
        Self((0..count).map(ball).collect())
    }

    pub fn spawn(&self, app: &mut App, collider: impl Bundle + Clone) {
        for ball in &self.0 {
            app.world_mut().spawn((*ball, Transform::from_translation(ball.position.extend(0.0)), collider.clone()));
        }
    }
}
