mod check;
mod editing;
mod files;
mod rules;

use vacham::Vec2;

use super::feel::Feel;
use super::game::Game;
use super::origin::Origin;
use super::session::Session;
use crate::play::cue::Cue;
use crate::play::recording;
use crate::play::settings::Mode;

const MODES: [Mode; 2] = [Mode::Kid, Mode::Challenge];

fn built_in(mode: Mode) -> Session {
    Session::new(Origin::default(), Feel::new(mode, None)).unwrap()
}

/// Plays a recording, and gives every cue that it raised.
fn play(game: &mut Game, keys: &str) -> Vec<Cue> {
    let mut cues = Vec::new();
    for controls in recording::parse(keys).unwrap() {
        game.tick(&controls).unwrap();
        cues.extend(&game.cues);
    }
    cues
}

fn put_feet(game: &mut Game, x: f32, y: f32) {
    game.world.set_position(game.hero.body, [x, y - game.spawn.size().y / 2.0]).unwrap();
    game.hero.reset();
}

/// To a hundredth of a unit.
fn feet(game: &Game) -> Vec2 {
    let bounds = game.hero_bounds();
    (Vec2::new(bounds.center().x, bounds.max.y) * 100.0).round() / 100.0
}
