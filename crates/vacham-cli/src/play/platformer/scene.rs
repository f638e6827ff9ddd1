//! The platformer on screen, and its keys.

use anyhow::Result;
use macroquad::time::get_time;
use vacham::{Aabb, Error, OutlineShape, Tuning, Vec2};

use super::camera::Camera;
use super::enemy::Enemy;
use super::feel::Feel;
use super::session::Session;
use super::sprites::{self, Pose};
use super::survey::{Ghost, Survey};
use super::terrain::Edit;
use super::{Origin, landscape, status, survey_view};
use crate::output::printable;
use crate::play::clock::DT;
use crate::play::controls::{Action, Controls};
use crate::play::desk::Desk;
use crate::play::editor::Platforms;
use crate::play::paint::{self, Effects, Tween, View, theme};
use crate::play::scene::{Canvas, Scene};
use crate::play::settings::Mode;
use crate::play::ui::{self, Hint, Inspection, PLATFORMER_PAGES, Panel};

/// Seconds between looks at the level's files.
const WATCH_INTERVAL: f64 = 0.2;

pub(crate) struct PlatformerScene {
    name: String,
    session: Session,
    /// The level check, while it is shown.
    survey: Option<Survey>,
    /// A replay is shown, or will be once the check is done. The game waits meanwhile.
    replay: Option<usize>,
    ghost: Option<Ghost>,
    camera: Camera,
    pose: Pose,
    tween: Tween,
    effects: Effects,
    page: usize,
    next_look: f64,
}

impl PlatformerScene {
    pub(crate) fn new(origin: Origin, mode: Mode, given: Option<Tuning>) -> Result<Self> {
        let name = origin.file_name().map_or("platformer".into(), |name| printable(&name).chars().take(24).collect());
        let session = Session::new(origin, Feel::new(mode, given))?;
        let (survey, replay, ghost, pose, tween, effects, page, next_look) = Default::default();
        let camera = Camera::on(&session.game);
        Ok(Self { name, session, survey, replay, ghost, camera, pose, tween, effects, page, next_look })
    }

    /// Forgets all that was shown of a game that has been replaced.
    fn show_new_game(&mut self) {
        self.camera = Camera::on(&self.session.game);
        (self.replay, self.ghost, self.pose, self.tween, self.effects) = Default::default();
        self.survey = self.survey.take().map(|_| Survey::default());
    }

    fn follow_files(&mut self, controls: &Controls, desk: &mut Desk) -> Result<()> {
        if controls.pressed(Action::NextLevel) && self.session.origin.has_other_levels() && !desk.dragging {
            self.session.origin.skip_level();
            if self.session.reload() {
                self.show_new_game();
            }
        }
        let began = get_time();
        if began >= self.next_look && !desk.dragging {
            if self.session.follow_file()? {
                self.show_new_game();
                desk.tell(&format!("Reloaded {}", self.name));
            }
            // A large level that keeps failing must not take most of the time.
            self.next_look = began + WATCH_INTERVAL.max(5.0 * (get_time() - began));
        }
        Ok(())
    }

    fn follow_check(&mut self, controls: &Controls, desk: &mut Desk) -> Result<()> {
        if self.session.game.top_down.is_some() {
            self.survey = None;
        } else if controls.pressed(Action::Replay) {
            self.replay = Some(self.replay.map_or(0, |number| number + 1));
            self.survey.get_or_insert_default();
        } else if controls.pressed(Action::Check) {
            self.survey = self.survey.is_none().then(Survey::default);
        }
        if controls.direction() != Vec2::ZERO || self.survey.is_none() {
            (self.replay, self.ghost) = (None, None);
        }
        let Some(survey) = &mut self.survey else { return Ok(()) };
        if !desk.dragging {
            survey.follow(&self.session.game)?;
        }
        survey.poll()?;
        if survey.is_searching() {
            self.ghost = None;
        } else if let (Some(report), Some(number)) = (&survey.report, self.replay)
            && self.ghost.as_ref().is_none_or(|ghost| ghost.number != number)
        {
            self.ghost = Ghost::new(report, number)?;
            self.replay = self.replay.filter(|_| self.ghost.is_some());
        }
        Ok(())
    }

    /// The box of whoever the camera follows.
    fn star(&self, fraction: f32) -> Aabb {
        let game = &self.session.game;
        match &self.ghost {
            Some(ghost) => ghost.bounds(1).translated((ghost.bounds(0).min - ghost.bounds(1).min) * fraction),
            None => self.tween.bounds(&game.world, game.hero.body, fraction),
        }
    }

    fn draw_cast(&self, canvas: &Canvas) {
        let (game, visible, star) = (&self.session.game, canvas.view.visible(), self.star(canvas.fraction));
        for prize in game.prizes.iter().filter(|prize| prize.bounds.grown(prize.bounds.size()).overlaps(visible)) {
            sprites::prize(prize, self.effects.time, game.unit);
        }
        if self.ghost.is_some() {
            return sprites::hero(star, self.pose, theme::ICE);
        }
        for enemy in game.enemies.iter().filter(|enemy| enemy.bounds.overlaps(visible)) {
            sprites::enemy(enemy, self.tween.bounds(&game.world, enemy.body(), canvas.fraction), star.center());
        }
        if !game.health.is_dead() {
            sprites::hero(star, self.pose, theme::HERO.with_alpha(paint::blink(&game.health)));
        }
        if game.health.shield {
            paint::bubble(star.center(), star.size().length() * 0.62);
        }
    }
}

impl Scene for PlatformerScene {
    fn name(&self) -> &str {
        &self.name
    }

    fn hints(&self) -> Vec<Hint> {
        let Session { origin, site, game, .. } = &self.session;
        let side_on = game.top_down.is_none();
        let hints = [
            (side_on, ("A D or arrows", "run")),
            (side_on, ("Space", "jump")),
            (side_on, ("S", "drop through")),
            (side_on && site.has_ladders(), ("W S", "climb")),
            (!side_on, ("W A S D", "walk")),
            (!side_on, ("Space", "dash")),
            (true, ("M", "kid or challenge")),
            (side_on, ("C", "check the level")),
            (side_on, ("V", if self.ghost.is_some() { "next replay" } else { "replay" })),
            (origin.file_name().is_some(), ("G", if side_on { "play from above" } else { "play from the side" })),
            (origin.has_other_levels(), ("L", "next level")),
        ];
        hints.into_iter().filter_map(|(applies, hint)| applies.then_some(hint)).collect()
    }

    fn command(&mut self, controls: &Controls, desk: &mut Desk) -> Result<()> {
        let Session { origin, feel, game, .. } = &mut self.session;
        if controls.pressed(Action::Mode) {
            let mode = if feel.mode() == Some(Mode::Kid) { Mode::Challenge } else { Mode::Kid };
            feel.choose(mode);
            desk.remember(mode);
        }
        if controls.pressed(Action::Gravity) && origin.file_name().is_some() {
            game.set_top_down(game.top_down.is_none().then_some(feel.top_down));
        }
        self.session.apply_feel();
        self.follow_files(controls, desk)?;
        self.follow_check(controls, desk).inspect_err(|_| self.survey = None)
    }

    fn tick(&mut self, controls: &Controls) -> Result<(), Error> {
        let game = &mut self.session.game;
        let movers = game.enemies.iter().map(Enemy::body).chain(game.terrain.lifts.iter().map(|lift| lift.body));
        self.tween.remember(&game.world, movers.chain([game.hero.body]));
        self.effects.scale = game.unit;
        if let Some(ghost) = &mut self.ghost {
            ghost.advance();
            self.pose.update((ghost.bounds(0).min - ghost.bounds(1).min) / DT / game.unit, 0.0);
            self.effects.tick(&[]);
        } else {
            game.tick(controls)?;
            let velocity = game.top_down.as_ref().map_or(game.hero.velocity, |walker| walker.velocity * Vec2::X);
            self.pose.update(velocity / game.unit, game.frame.map_or(0.0, |frame| frame.impact_speed) / game.unit);
            self.effects.tick(&game.cues);
        }
        let lead = Vec2::X * self.pose.facing * 70.0 * game.unit;
        self.camera.chase(self.star(1.0).center() + lead);
        Ok(())
    }

    fn restart(&mut self) -> Result<()> {
        self.session.restart()?;
        self.show_new_game();
        Ok(())
    }

    fn view(&self, area: Aabb, fraction: f32) -> View {
        self.camera.view(&self.session.game, self.star(fraction), area, fraction).shaken(self.effects.shake())
    }

    fn draw(&mut self, canvas: &Canvas) {
        let game = &self.session.game;
        if game.top_down.is_none() {
            landscape::draw_sky(canvas);
        }
        canvas.view.draw(|| {
            landscape::draw_terrain(canvas, game, &self.tween);
            status::mark_apex(game, canvas.view.pixel());
        });
        if let Some(report) = self.survey.as_ref().and_then(|survey| survey.report.as_ref()) {
            survey_view::draw_report(canvas, report);
        }
        if let Some(ghost) = &self.ghost {
            survey_view::draw_trail(canvas, ghost);
        }
        canvas.view.draw(|| self.draw_cast(canvas));
        self.effects.draw(&canvas.view, canvas.text, canvas.fraction);
    }

    fn draw_status(&self, canvas: &Canvas) {
        status::draw(canvas, &self.session, self.ghost.is_none());
        if let Some(survey) = &self.survey {
            survey_view::draw_card(canvas, survey, self.ghost.as_ref());
        }
    }

    fn inspect(&self) -> Inspection<'_> {
        let game = &self.session.game;
        let hurtbox = |enemy: &Enemy| game.frame.map_or(enemy.bounds, |frame| frame.hurtbox(enemy.bounds));
        Inspection {
            moving_platforms: game.terrain.lifts.iter().map(|lift| lift.body).collect(),
            hurtboxes: game.enemies.iter().map(hurtbox).map(OutlineShape::Rect).collect(),
            ..Inspection::new(&game.world, game.hero.body, &game.contacts)
        }
    }

    fn tune(&mut self, panel: &mut Panel) -> Result<()> {
        let Session { feel, game, .. } = &mut self.session;
        if game.top_down.is_some() {
            ui::top_down_knobs(panel, &mut feel.top_down, game.unit);
        } else {
            self.page = panel.buttons(&PLATFORMER_PAGES.map(|(name, _)| name), Some(self.page)).unwrap_or(self.page);
            PLATFORMER_PAGES[self.page].1(panel, feel.tuning(), game.unit);
        }
        Ok(())
    }

    fn export_tuning(&self) -> Result<(&'static str, String)> {
        Ok(match &self.session.game.top_down {
            Some(walker) => ("top-down-tuning", toml::to_string(&walker.tuning)?),
            None => ("tuning", toml::to_string(&self.session.game.hero.tuning)?),
        })
    }

    fn platforms(&mut self) -> Box<dyn Platforms + '_> {
        let game = &mut self.session.game;
        Box::new(Edit { world: &mut game.world, terrain: &mut game.terrain })
    }

    fn is_busy(&self) -> bool {
        self.survey.as_ref().is_some_and(Survey::is_searching)
    }
}
