//! What the window needs of a scene.

use anyhow::Result;
use vacham::{Aabb, Error, Vec2};

use super::controls::Controls;
use super::desk::Desk;
use super::editor::Platforms;
use super::paint::{Type, View};
use super::ui::{Hint, Inspection, Panel};

/// Where and how to draw one frame of a scene.
pub(super) struct Canvas<'a> {
    pub(super) view: View,
    /// The pixels that the bars and the panel leave free.
    pub(super) area: Aabb,
    /// How far between the last two ticks to draw.
    pub(super) fraction: f32,
    /// The mouse, in the scene's units.
    pub(super) pointer: Vec2,
    pub(super) text: &'a Type,
}

pub(super) trait Scene {
    fn name(&self) -> &str;

    /// The scene's own keys.
    fn hints(&self) -> Vec<Hint>;

    /// Runs once for each drawn frame, paused or not.
    fn command(&mut self, _controls: &Controls, _desk: &mut Desk) -> Result<()> {
        Ok(())
    }

    fn tick(&mut self, controls: &Controls) -> Result<(), Error>;

    /// Starts again. It undoes edits to the level, and keeps the tuning.
    fn restart(&mut self) -> Result<()>;

    fn view(&self, area: Aabb, fraction: f32) -> View;

    /// Draws what goes under the overlay.
    fn draw(&mut self, canvas: &Canvas);

    /// Draws what goes over it.
    fn draw_status(&self, canvas: &Canvas);

    fn inspect(&self) -> Inspection<'_>;

    /// Fills the panel with the scene's settings.
    fn tune(&mut self, panel: &mut Panel) -> Result<()>;

    /// A name for the tuning's file, and its TOML.
    fn export_tuning(&self) -> Result<(&'static str, String)>;

    fn platforms(&mut self) -> Box<dyn Platforms + '_>;

    /// Whether the scene waits for work on another thread.
    fn is_busy(&self) -> bool {
        false
    }
}
