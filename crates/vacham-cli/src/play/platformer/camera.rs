//! A camera that trails the hero.

use vacham::{Aabb, Vec2};

use super::game::Game;
use crate::play::paint::View;

/// How much of a level shows from top to bottom, for a unit of 1.
const HEIGHT: f32 = 600.0;
/// The least that shows from side to side, so that a narrow window does not hide what is coming.
const LEAST_WIDTH: f32 = 760.0;

pub(super) struct Camera {
    previous: Vec2,
    center: Vec2,
}

impl Camera {
    pub(super) fn on(game: &Game) -> Self {
        let center = game.hero_bounds().center();
        Self { previous: center, center }
    }

    /// It follows jumps more lazily than runs, which keeps the ground steady.
    pub(super) fn chase(&mut self, target: Vec2) {
        self.previous = self.center;
        self.center += (target - self.center) * Vec2::new(0.09, 0.06);
    }

    pub(super) fn view(&self, game: &Game, hero: Aabb, area: Aabb, fraction: f32) -> View {
        let size = area.size().max(Vec2::ONE);
        let distance = if game.top_down.is_some() { 1.5 } else { 1.0 };
        let height = HEIGHT.max(LEAST_WIDTH * size.y / size.x) * game.unit * distance;
        // The hero is never out of sight, however fast it goes or high above the level it jumps.
        let leash = Vec2::splat(HEIGHT * game.unit * 0.35);
        let center = self.previous.lerp(self.center, fraction).clamp(hero.center() - leash, hero.center() + leash);
        let top = game.level.min.y.min(hero.min.y - hero.size().y).min(game.level.max.y - height);
        View::follow(center, height, Aabb::new([game.level.min.x, top], game.level.max), area)
    }
}
