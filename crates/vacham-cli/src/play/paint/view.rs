//! Which part of a scene is on which part of the screen.

use macroquad::camera::{Camera2D, set_camera};
use macroquad::window::{screen_height, screen_width};
use vacham::{Aabb, Vec2};

/// What the bars, cards and panel need. A smaller window shows the same, shrunk.
const LEAST_SCREEN: Vec2 = Vec2::new(960.0, 600.0);

#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    /// The point of the scene that is in the middle of `area`.
    center: Vec2,
    /// Pixels to the unit.
    zoom: f32,
    area: Aabb,
}

impl View {
    /// How many of the pixels that everything is laid out in go to one of the window's.
    pub(crate) fn crowding() -> f32 {
        (LEAST_SCREEN / window_size()).max_element().max(1.0)
    }

    pub(crate) fn screen() -> Aabb {
        Aabb::new(Vec2::ZERO, window_size() * Self::crowding())
    }

    /// Has shapes placed in pixels from here on.
    pub(crate) fn use_pixels() {
        show(Self::screen());
    }

    /// Shows all of `bounds`.
    pub(crate) fn fit(bounds: Aabb, area: Aabb) -> Self {
        Self { center: bounds.center(), zoom: (area.size().max(Vec2::ONE) / bounds.size()).min_element(), area }
    }

    /// Shows `height` units round `target`, but as little as it can of what is outside `bounds`.
    pub(crate) fn follow(target: Vec2, height: f32, bounds: Aabb, area: Aabb) -> Self {
        let zoom = area.size().y.max(1.0) / height;
        let slack = ((bounds.size() - area.size() / zoom) / 2.0).max(Vec2::ZERO);
        Self { center: target.clamp(bounds.center() - slack, bounds.center() + slack), zoom, area }
    }

    pub(crate) fn shaken(self, pixels: Vec2) -> Self {
        Self { center: self.center + pixels / self.zoom, ..self }
    }

    /// The size of a pixel, in the scene's units.
    pub(crate) fn pixel(&self) -> f32 {
        1.0 / self.zoom
    }

    pub(crate) fn on_screen(&self, point: Vec2) -> Vec2 {
        self.area.center() + (point - self.center) * self.zoom
    }

    pub(crate) fn in_scene(&self, pixel: Vec2) -> Vec2 {
        self.center + (pixel - self.area.center()) / self.zoom
    }

    /// The part of the scene that the whole window covers.
    pub(crate) fn visible(&self) -> Aabb {
        Aabb::new(self.in_scene(Vec2::ZERO), self.in_scene(Self::screen().max))
    }

    /// Runs `draw` with shapes placed in the scene's units, not in pixels.
    pub(crate) fn draw(&self, draw: impl FnOnce()) {
        show(self.visible());
        draw();
        Self::use_pixels();
    }
}

fn window_size() -> Vec2 {
    Vec2::new(screen_width(), screen_height()).max(Vec2::ONE)
}

/// Fills the window with `area`.
fn show(area: Aabb) {
    let (target, zoom) = (area.center().to_array().into(), (2.0 / area.size()).to_array().into());
    set_camera(&Camera2D { target, zoom, ..Camera2D::default() });
}
