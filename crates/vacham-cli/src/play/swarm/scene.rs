//! The swarm on screen.

use anyhow::Result;
use macroquad::miniquad::date::now;
use vacham::{Aabb, CrowdIndex, Error, Near, TopDownTuning, Vec2};

use super::costs::Stage;
use super::rules::{AIM_RANGE, DEFAULT_COUNT, RADIUS, Swarm};
use crate::play::controls::{Action, Controls};
use crate::play::desk::Desk;
use crate::play::editor::{Platforms, Walls};
use crate::play::fence;
use crate::play::paint::{self, Align, Dots, Effects, Style, Tween, View, theme};
use crate::play::scene::{Canvas, Scene};
use crate::play::ui::{self, Hint, Inspection, Panel};

const COUNTS: [usize; 8] = [500, 1_000, DEFAULT_COUNT, 5_000, 10_000, 20_000, 50_000, 100_000];
const INDEXES: [CrowdIndex; 2] = [CrowdIndex::Grid, CrowdIndex::Quadtree];
const INDEX_NAMES: [&str; 2] = ["grid", "quadtree"];

pub(crate) struct SwarmScene {
    swarm: Swarm,
    tuning: TopDownTuning,
    /// The place in `COUNTS`.
    size: usize,
    /// The place in `INDEXES`.
    index: usize,
    /// Made on the first draw, when there is a window.
    dots: Option<Dots>,
    tween: Tween,
    effects: Effects,
}

impl SwarmScene {
    pub(crate) fn new() -> Result<Self> {
        let (size, index) = (2, 0);
        let (tuning, tween, effects) = Default::default();
        let swarm = Swarm::new(COUNTS[size], INDEXES[index], now)?;
        Ok(Self { swarm, tuning, size, index, dots: None, tween, effects })
    }

    fn resize(&mut self, size: usize) -> Result<()> {
        let size = size.min(COUNTS.len() - 1);
        if std::mem::replace(&mut self.size, size) == size { Ok(()) } else { self.restart() }
    }

    fn use_index(&mut self, index: usize) {
        self.index = index;
        self.swarm.use_index(INDEXES[index]);
    }

    fn draw_chasers(&mut self, canvas: &Canvas) {
        let (segments, behind) = (self.swarm.worm_segments(), 1.0 - canvas.fraction);
        let shades: [_; 16] = std::array::from_fn(|shade| theme::mix(theme::ICE, theme::PINK, shade as f32 / 13.0));
        // Backwards, so that the worms lie on top with their heads uppermost.
        let dots = self.swarm.chasers.iter().enumerate().rev().map(|(index, chaser)| {
            let color = if index < segments { theme::GRASS } else { shades[(chaser.pressure * 16.0) as usize] };
            (chaser.at - chaser.moved * behind, color)
        });
        if let Some(batch) = &mut self.dots {
            batch.draw(RADIUS.max(canvas.view.pixel()), dots);
        }
    }
}

/// `12,000` for 12000.
fn with_commas(count: usize) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", with_commas(count / 1000), count % 1000) }
}

impl Scene for SwarmScene {
    fn name(&self) -> &str {
        "swarm"
    }

    fn hints(&self) -> Vec<Hint> {
        vec![("W A S D", "walk"), ("Space", "dash"), ("+", "more agents"), ("-", "fewer"), ("I", "grid or quadtree")]
    }

    fn command(&mut self, controls: &Controls, _desk: &mut Desk) -> Result<()> {
        if controls.pressed(Action::Index) {
            self.use_index(1 - self.index);
        }
        let more = self.size + usize::from(controls.pressed(Action::More));
        self.resize(more.saturating_sub(usize::from(controls.pressed(Action::Fewer))))
    }

    fn tick(&mut self, controls: &Controls) -> Result<(), Error> {
        self.tween.remember(&self.swarm.world, [self.swarm.hero.body].into_iter());
        self.swarm.tick(controls, self.tuning)?;
        self.effects.tick(&self.swarm.cues);
        Ok(())
    }

    fn restart(&mut self) -> Result<()> {
        self.swarm = Swarm::new(COUNTS[self.size], INDEXES[self.index], now)?;
        (self.tween, self.effects) = Default::default();
        Ok(())
    }

    fn view(&self, area: Aabb, _fraction: f32) -> View {
        View::fit(fence::outside(self.swarm.field), area)
    }

    fn draw(&mut self, canvas: &Canvas) {
        self.dots.get_or_insert_with(Dots::new);
        self.swarm.costs.start();
        let pixel = canvas.view.pixel();
        let hero = self.tween.bounds(&self.swarm.world, self.swarm.hero.body, canvas.fraction);
        canvas.view.draw(|| {
            paint::wall(fence::outside(self.swarm.field), true, pixel);
            paint::floor(self.swarm.field, 60.0 * self.swarm.scale, &canvas.view);
            self.draw_chasers(canvas);
            let Swarm { world, walls, .. } = &self.swarm;
            for &wall in walls {
                paint::wall(world.bounds(wall).unwrap_or_default(), world.is_enabled(wall) == Ok(true), pixel);
            }
            for &(center, radius) in self.swarm.boulders() {
                paint::disc(center, radius, theme::VIOLET);
                paint::disc(center, radius - 2.5 * pixel, theme::mix(theme::VIOLET, theme::NIGHT, 0.55));
            }
            paint::ring(hero.center(), AIM_RANGE, 1.5 * pixel, theme::GOLD.with_alpha(0.6));
            if let Some(target) = self.swarm.target {
                paint::ring(self.swarm.chasers[target].at, RADIUS + 2.0 * pixel, 2.0 * pixel, theme::GOLD);
            }
            paint::blob(hero.center(), hero.size().x / 2.0, self.swarm.hero.facing(), theme::HERO);
        });
        self.effects.draw(&canvas.view, canvas.text, canvas.fraction);
        self.swarm.costs.lap(Stage::Draw);
    }

    fn draw_status(&self, canvas: &Canvas) {
        let inside = ui::card(canvas, Align::Left, Vec2::new(190.0, 68.0));
        let count = format!("{} agents", with_commas(self.swarm.chasers.len()));
        canvas.text.draw(&count, inside.min + Vec2::Y * 15.0, Style::FIGURE);
        let caption = format!("{}, {} zapped", INDEX_NAMES[self.index], with_commas(self.swarm.zapped));
        canvas.text.draw(&caption, inside.min + Vec2::Y * 42.0, Style::MUTED);

        let inside = ui::card(canvas, Align::Right, Vec2::new(240.0, 148.0));
        let total: f32 = self.swarm.costs.milliseconds().map(|(_, cost)| cost).sum();
        for (row, (stage, cost)) in self.swarm.costs.milliseconds().enumerate() {
            ui::meter(
                canvas,
                inside,
                row,
                stage,
                cost / total.max(1e-6),
                &format!("{cost:.*} ms", if cost < 1.0 { 3 } else { 1 }),
                theme::ICE,
            );
        }
    }

    fn inspect(&self) -> Inspection<'_> {
        let Swarm { world, hero, contacts, crowd, chasers, .. } = &self.swarm;
        let mut in_range = Vec::new();
        crowd.all_near(Near::point(self.swarm.hero_position()).within(AIM_RANGE), &mut in_range);
        let agents = in_range.iter().filter_map(|neighbor| Some((chasers.get(neighbor.index)?.at, RADIUS))).collect();
        Inspection { agents, ..Inspection::new(world, hero.body, contacts) }
    }

    fn tune(&mut self, panel: &mut Panel) -> Result<()> {
        let last = (COUNTS.len() - 1) as f32;
        if let Some(share) = panel.track("agents", &with_commas(COUNTS[self.size]), self.size as f32 / last) {
            self.resize((share * last).round() as usize)?;
        }
        if let Some(index) = panel.buttons(&INDEX_NAMES, Some(self.index)) {
            self.use_index(index);
        }
        ui::top_down_knobs(panel, &mut self.tuning, 1.0);
        Ok(())
    }

    fn export_tuning(&self) -> Result<(&'static str, String)> {
        Ok(("top-down-tuning", toml::to_string(&self.tuning)?))
    }

    fn platforms(&mut self) -> Box<dyn Platforms + '_> {
        Box::new(Walls { world: &mut self.swarm.world, ids: &self.swarm.walls })
    }
}
