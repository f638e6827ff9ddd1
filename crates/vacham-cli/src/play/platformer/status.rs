//! The score, the jump meter and the end of the game on screen.

use vacham::Vec2;

use super::game::{Game, LIVES};
use super::meter::formula_height;
use super::session::Session;
use crate::output::printable;
use crate::play::paint::{self, Align, theme};
use crate::play::scene::Canvas;
use crate::play::settings::Mode;
use crate::play::ui::{self, Scoreboard};

pub(super) fn draw(canvas: &Canvas, session: &Session, is_played: bool) {
    let game = &session.game;
    let mode = match session.feel.mode() {
        Some(Mode::Kid) => "kid mode",
        Some(Mode::Challenge) => "challenge mode",
        None => "tuning from a file",
    };
    let level = session.origin.has_other_levels().then(|| format!("{}, ", printable(session.site.rooms[0].name())));
    let caption = &(level.unwrap_or_default() + mode);
    let (coins, score) = (game.coins(), game.score);
    Scoreboard { health: &game.health, most_lives: LIVES, coins, score, caption }.draw(canvas);
    if game.top_down.is_none() {
        jump_meter(canvas, game);
    }
    if let Some(problem) = &session.problem {
        let text = format!("{problem:#}\nThe last level that loaded is still in play.");
        let text = text.lines().map(printable).collect::<Vec<_>>().join("\n");
        ui::message(canvas, &text, theme::DANGER, 0.0);
    }
    if is_played {
        announce_the_end(canvas, game);
    }
}

fn announce_the_end(canvas: &Canvas, game: &Game) {
    let (coins, score) = (game.coins(), game.score);
    if game.won {
        let tally = format!("Score {score}, {} of {} coins, {:.1} seconds.", coins.0, coins.1, game.seconds);
        ui::headline(canvas, "You made it!", &format!("{tally} R plays again."));
    } else if game.health.is_dead() {
        ui::headline(canvas, "Out of lives", &format!("Score {score}. R starts again."));
    }
}

fn jump_meter(canvas: &Canvas, game: &Game) {
    let (measured, formula) = (game.meter.height, formula_height(&game.hero.tuning));
    let full = measured.max(formula).max(180.0 * game.unit);
    let inside = ui::card(canvas, Align::Right, Vec2::new(250.0, 60.0));
    ui::meter(canvas, inside, 0, "last jump", measured / full, &format!("{measured:.2}"), theme::HERO);
    ui::meter(canvas, inside, 1, "v² / 2g", formula / full, &format!("{formula:.2}"), theme::MUTED);
}

/// A faint ruler where the last jump peaked, in the level's units.
pub(super) fn mark_apex(game: &Game, pixel: f32) {
    let (apex, color) = (game.meter.apex, theme::TEXT.with_alpha(0.22));
    if game.meter.height > 0.0 {
        paint::line(apex, apex + Vec2::Y * game.meter.height, pixel, color);
        paint::line(apex - Vec2::X * 10.0 * pixel, apex + Vec2::X * 10.0 * pixel, 2.0 * pixel, color);
    }
}
