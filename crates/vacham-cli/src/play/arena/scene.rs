//! The arena on screen.

use anyhow::Result;
use vacham::{Aabb, ColliderId, Error, OutlineShape, TopDownTuning, Vec2};

use super::guard::{self, Guard};
use super::room;
use super::rules::{Arena, HERO_RADIUS, LIVES, SWING_ARC, SWORD_REACH};
use crate::play::clock::DT;
use crate::play::controls::Controls;
use crate::play::editor::{Platforms, Walls};
use crate::play::fence;
use crate::play::paint::{self, Align, Effects, Tween, View, theme};
use crate::play::scene::{Canvas, Scene};
use crate::play::ui::{self, Hint, Inspection, Panel, Scoreboard};

pub(crate) struct ArenaScene {
    arena: Arena,
    hurtbox_scale: f32,
    tween: Tween,
    effects: Effects,
}

impl ArenaScene {
    pub(crate) fn new() -> Result<Self> {
        let (tween, effects) = Default::default();
        Ok(Self { arena: Arena::new(TopDownTuning::default())?, hurtbox_scale: 1.0, tween, effects })
    }

    fn bounds(&self, id: ColliderId, canvas: &Canvas) -> Aabb {
        self.tween.bounds(&self.arena.world, id, canvas.fraction)
    }

    fn draw_room(&self, canvas: &Canvas) {
        let pixel = canvas.view.pixel();
        paint::wall(fence::outside(room::FLOOR), true, pixel);
        paint::floor(room::FLOOR, 40.0, &canvas.view);
        for &wall in &self.arena.walls {
            paint::wall(self.bounds(wall, canvas), self.arena.world.is_enabled(wall) == Ok(true), pixel);
        }
        for (center, radius) in room::PILLARS {
            paint::disc(center, radius, theme::WALL_TOP);
            paint::disc(center, radius - 2.5 * pixel, theme::WALL);
        }
        for &coin in &self.arena.coins {
            let center = self.bounds(coin, canvas).center();
            paint::coin(center, 9.0, self.effects.time + center.x * 0.01);
        }
    }

    fn draw_guard(&self, guard: &Guard, hero: Vec2, canvas: &Canvas) {
        let center = self.bounds(guard.body(), canvas).center();
        if guard.sees_hero {
            paint::line(center, hero, 1.0 + guard.aim, theme::DANGER.with_alpha(0.1 + 0.5 * guard.aim.powi(2)));
        }
        let color = if guard.sees_hero { theme::PINK } else { theme::VIOLET };
        paint::line(center, center + guard.gaze * 25.0, 8.0, theme::mix(color, theme::NIGHT, 0.35));
        paint::blob(center, guard::RADIUS, guard.gaze, theme::mix(theme::TEXT, color, guard.since_hit * 6.0));
        for point in 0..guard::HIT_POINTS {
            let pip = Aabb::from_center(center + Vec2::new(11.0 * (point as f32 - 1.0), -25.0), [9.0, 4.0]);
            paint::rounded(pip, 2.0, if point < guard.hit_points { theme::DANGER } else { theme::BUTTON });
        }
    }

    fn draw_hero(&self, center: Vec2) {
        let Arena { aim, health, .. } = &self.arena;
        if let Some(progress) = self.arena.swing_progress() {
            let start = aim.to_angle() - SWING_ARC / 2.0;
            let blade = start + SWING_ARC * progress;
            let trail = paint::arc(center, SWORD_REACH, start, blade, 16);
            paint::fan([center].into_iter().chain(trail), theme::ICE.with_alpha(0.3));
            paint::line(center, center + Vec2::from_angle(blade) * SWORD_REACH, 5.0, theme::TEXT);
        }
        paint::glow(center, 110.0, theme::HERO.with_alpha(0.12));
        paint::line(center, center + *aim * 25.0, 7.0, theme::TEXT);
        paint::blob(center, HERO_RADIUS, *aim, theme::HERO.with_alpha(paint::blink(health)));
    }
}

impl Scene for ArenaScene {
    fn name(&self) -> &str {
        "arena"
    }

    fn hints(&self) -> Vec<Hint> {
        let weapons = [("click or F", "shoot"), ("right click or E", "sword"), ("Q", "blast")];
        [("W A S D", "walk"), ("Space", "dash"), ("mouse", "aim")].into_iter().chain(weapons).collect()
    }

    fn tick(&mut self, controls: &Controls) -> Result<(), Error> {
        let arena = &mut self.arena;
        let movers = arena.guards.iter().map(Guard::body).chain(arena.bullets.iter().map(|bullet| bullet.body));
        self.tween.remember(&arena.world, movers.chain([arena.hero.body]));
        arena.world.set_scale(arena.hurtbox, [self.hurtbox_scale; 2])?;
        arena.tick(controls)?;
        self.effects.tick(&arena.cues);
        Ok(())
    }

    fn restart(&mut self) -> Result<()> {
        self.arena = Arena::new(self.arena.hero.tuning)?;
        (self.tween, self.effects) = Default::default();
        Ok(())
    }

    fn view(&self, area: Aabb, _fraction: f32) -> View {
        View::fit(fence::outside(room::FLOOR), area).shaken(self.effects.shake())
    }

    fn draw(&mut self, canvas: &Canvas) {
        canvas.view.draw(|| {
            let hero = self.bounds(self.arena.hero.body, canvas).center();
            self.draw_room(canvas);
            self.arena.guards.iter().for_each(|guard| self.draw_guard(guard, hero, canvas));
            for bullet in &self.arena.bullets {
                let at = self.bounds(bullet.body, canvas).center();
                let color = if bullet.hostile { theme::DANGER } else { theme::GOLD };
                paint::glow(at, 16.0, color.with_alpha(0.5));
                paint::line(at - bullet.velocity * DT, at, 4.0, color.with_alpha(0.5));
                paint::disc(at, 4.0, color);
            }
            self.draw_hero(hero);
        });
        self.effects.draw(&canvas.view, canvas.text, canvas.fraction);
    }

    fn draw_status(&self, canvas: &Canvas) {
        let arena = &self.arena;
        let pixel = canvas.view.pixel();
        canvas.view.draw(|| paint::ring(canvas.pointer, 7.0 * pixel, 1.5 * pixel, theme::TEXT.with_alpha(0.7)));
        if let Some((id, name)) = arena.identify(canvas.pointer) {
            let bounds = self.bounds(id, canvas);
            ui::highlight(canvas, &arena.world, id);
            let label = format!("{name}, collider {id}");
            ui::tooltip(canvas, Vec2::new(canvas.pointer.x, bounds.min.y - 12.0), &label, theme::TEXT);
        }
        let coins = (room::COINS.len() - arena.coins.len(), room::COINS.len());
        let caption = &format!("wave {}", arena.wave);
        Scoreboard { health: &arena.health, most_lives: LIVES, coins, score: arena.score, caption }.draw(canvas);
        let inside = ui::card(canvas, Align::Right, Vec2::new(250.0, 60.0));
        let dash = f32::from(u8::from(arena.hero.can_dash()));
        for (row, (name, share)) in [("blast", arena.blast.readiness()), ("dash", dash)].into_iter().enumerate() {
            ui::meter(canvas, inside, row, name, share, if share < 1.0 { "" } else { "ready" }, theme::GOLD);
        }
        if arena.health.is_dead() {
            ui::headline(
                canvas,
                "Out of lives",
                &format!("Wave {}, score {}. R starts again.", arena.wave, arena.score),
            );
        }
    }

    fn inspect(&self) -> Inspection<'_> {
        let Arena { world, hero, contacts, guards, hurtbox, .. } = &self.arena;
        let hurtbox = world.bounds(*hurtbox).unwrap_or_default();
        Inspection {
            enemies: guards.iter().map(Guard::body).collect(),
            hurtboxes: vec![OutlineShape::Circle { center: hurtbox.center(), radius: hurtbox.size().x / 2.0 }],
            ..Inspection::new(world, hero.body, contacts)
        }
    }

    fn tune(&mut self, panel: &mut Panel) -> Result<()> {
        ui::top_down_knobs(panel, &mut self.arena.hero.tuning, 1.0);
        panel.slider("hurtbox scale", &mut self.hurtbox_scale, 0.1..=2.0);
        Ok(())
    }

    fn export_tuning(&self) -> Result<(&'static str, String)> {
        Ok(("top-down-tuning", toml::to_string(&self.arena.hero.tuning)?))
    }

    fn platforms(&mut self) -> Box<dyn Platforms + '_> {
        Box::new(Walls { world: &mut self.arena.world, ids: &self.arena.walls })
    }
}
