//! One frame of the playground: read the keys, run the ticks, draw.

use anyhow::Result;
use macroquad::time::{get_frame_time, get_time};
use macroquad::window::clear_background;
use vacham::{Aabb, Vec2};

use super::clock::{Clock, DT};
use super::controls::{Action, Controls};
use super::desk::Desk;
use super::editor::{Editor, Mouse};
use super::keyboard;
use super::paint::{self, Type, View, theme};
use super::scene::{Canvas, Scene};
use super::ui::{self, HintBar, PANEL_WIDTH, Panel, TOP_BAR, Toggle, Ui};

/// After this many seconds of ticks a frame runs no more: a heavy scene slows down and the window stays lively.
const TICK_BUDGET: f64 = 0.012;

pub(super) struct App {
    scenes: Vec<Box<dyn Scene>>,
    current: usize,
    desk: Desk,
    ui: Ui,
    clock: Clock,
    editor: Editor,
    /// What the next tick will be given.
    pending: Controls,
    /// A tool that was clicked in the last frame.
    clicked: Option<Action>,
    overlay: bool,
    panel: bool,
}

impl App {
    pub(super) fn new(scenes: Vec<Box<dyn Scene>>, current: usize, desk: Desk) -> Result<Self> {
        let (clock, editor, pending) = Default::default();
        let ui = Ui::new(Type::load()?);
        Ok(Self { scenes, current, desk, ui, clock, editor, pending, clicked: None, overlay: false, panel: false })
    }

    /// A scene that fails is paused with the reason on show, and the others can still be played.
    pub(super) fn frame(&mut self) {
        self.ui.begin_frame(keyboard::mouse());
        self.desk.age_notice(get_frame_time());
        for outcome in [self.update(), self.draw()] {
            if let Err(error) = outcome {
                self.desk.report(&error);
                (self.clock.paused, self.clock.stepping) = (true, true);
            }
        }
    }

    /// Plays recorded controls, one for each tick, without drawing.
    pub(super) fn replay(&mut self, recording: &[Controls]) -> Result<()> {
        for controls in recording {
            self.act(controls, DT)?;
            while self.scenes[self.current].is_busy() {
                std::thread::sleep(std::time::Duration::from_millis(10));
                self.scenes[self.current].command(&Controls::default(), &mut self.desk)?;
            }
        }
        Ok(())
    }

    fn update(&mut self) -> Result<()> {
        if let Some(index) = keyboard::chosen_scene() {
            self.switch_to(index);
        }
        let (stage, _) = self.layout();
        let mut controls = keyboard::controls();
        controls.pointer = self.scenes[self.current].view(stage, self.fraction()).in_scene(self.ui.mouse.at);
        if let Some(action) = self.clicked.take() {
            controls.set(action, false, true);
        }
        let mouse_is_free = self.ui.mouse_belongs_to(stage);
        if mouse_is_free && self.panel {
            let mouse = Mouse { at: controls.pointer, ..self.ui.mouse };
            self.editor.update(&mut *self.scenes[self.current].platforms(), mouse)?;
        } else {
            self.editor = Editor::default();
        }
        if mouse_is_free && self.editor.hovered.is_none() {
            keyboard::add_buttons(&mut controls);
        }
        self.desk.dragging = self.ui.mouse.down;
        self.act(&controls, get_frame_time())
    }

    fn act(&mut self, controls: &Controls, seconds: f32) -> Result<()> {
        let scene = &mut self.scenes[self.current];
        self.overlay ^= controls.pressed(Action::Overlay);
        self.panel ^= controls.pressed(Action::Panel);
        if controls.pressed(Action::Restart) {
            scene.restart()?;
            (self.editor, self.clock.paused) = Default::default();
        }
        scene.command(controls, &mut self.desk)?;
        self.pending.latch(*controls);
        let deadline = get_time() + TICK_BUDGET;
        for _ in 0..self.clock.advance(controls, seconds) {
            scene.tick(&self.pending.take())?;
            if get_time() > deadline {
                break;
            }
        }
        Ok(())
    }

    fn switch_to(&mut self, index: usize) {
        if index < self.scenes.len() {
            self.current = index;
            (self.editor, self.pending) = Default::default();
        }
    }

    /// The overlay shows where the last tick ended, so the scene under it must too.
    fn fraction(&self) -> f32 {
        if self.overlay { 1.0 } else { self.clock.fraction() }
    }

    /// The pixels that are left for the scene, and the bar under them.
    fn layout(&self) -> (Aabb, HintBar) {
        let mut hints = self.scenes[self.current].hints();
        if self.panel {
            hints.extend([("drag", "move a platform"), ("right click", "solid or not")]);
        }
        let bar = HintBar::new(&self.ui.text, hints, View::screen());
        let right = bar.area.max.x - if self.panel { PANEL_WIDTH } else { 0.0 };
        (Aabb::new([0.0, TOP_BAR], [right, bar.area.min.y]), bar)
    }

    pub(super) fn draw(&mut self) -> Result<()> {
        let (stage, bar) = self.layout();
        View::use_pixels();
        clear_background(theme::NIGHT);
        self.draw_scene(stage);
        bar.draw(&self.ui.text);
        self.draw_top_bar(bar.area.max.x);
        if self.panel {
            self.draw_panel(Aabb::new([stage.max.x, stage.min.y], [bar.area.max.x, stage.max.y]))?;
        }
        Ok(())
    }

    fn draw_scene(&mut self, area: Aabb) {
        let (fraction, scene) = (self.fraction(), &mut self.scenes[self.current]);
        let view = scene.view(area, fraction);
        let canvas = Canvas { view, area, fraction, pointer: self.pending.pointer, text: &self.ui.text };
        scene.draw(&canvas);
        if self.overlay {
            ui::draw_overlay(&canvas, &scene.inspect());
        }
        if let Some(platform) = self.editor.hovered {
            let platforms = scene.platforms();
            let bounds = platforms.bounds(platform).grown([3.0 * view.pixel(); 2]);
            let color = if self.editor.is_dragging() { theme::ACCENT } else { theme::TEXT };
            view.draw(|| paint::frame(bounds, 2.0 * view.pixel(), color));
            let state = if platforms.is_solid(platform) { "solid" } else { "not solid" };
            ui::tooltip(&canvas, Vec2::new(bounds.center().x, bounds.max.y + 36.0 * view.pixel()), state, color);
        }
        scene.draw_status(&canvas);
        if self.clock.paused && !self.clock.stepping && !self.panel && !self.overlay {
            ui::headline(&canvas, "Paused", "P plays on. N runs one tick.");
        }
        if let Some(notice) = &self.desk.notice {
            ui::message(&canvas, &notice.text, if notice.is_problem { theme::DANGER } else { theme::ACCENT }, 62.0);
        }
    }

    fn draw_top_bar(&mut self, width: f32) {
        let numbered = self.scenes.iter().zip(["1", "2", "3", "4"]).enumerate();
        let scenes: Vec<_> = numbered
            .map(|(index, (scene, key))| Toggle { key, label: scene.name(), lit: index == self.current })
            .collect();
        let tools = [
            (Action::Restart, "R", "restart", false),
            (Action::Pause, "P", "pause", self.clock.paused),
            (Action::Tick, "N", "one tick", false),
            (Action::Slow, "T", "slow", self.clock.slow),
            (Action::Overlay, "O", "overlay", self.overlay),
            (Action::Panel, "Tab", "tune", self.panel),
        ];
        let (scene, tool) =
            ui::top_bar(&self.ui, width, &scenes, &tools.map(|(_, key, label, lit)| Toggle { key, label, lit }));
        self.clicked = tool.map(|index| tools[index].0);
        if let Some(index) = scene {
            self.switch_to(index);
        }
    }

    fn draw_panel(&mut self, area: Aabb) -> Result<()> {
        let (scene, mut panel) = (&mut self.scenes[self.current], Panel::new(&self.ui, area));
        scene.tune(&mut panel)?;
        panel.skip_to_footer();
        if panel.buttons(&["Save the tuning as TOML"], Some(0)).is_some() {
            let (name, toml) = scene.export_tuning()?;
            self.desk.export(name, &toml);
        }
        Ok(())
    }
}
