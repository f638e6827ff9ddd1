//! Which part of a scene is on which part of the screen.

use macroquad::camera::{Camera2D, set_camera, set_default_camera};
use macroquad::window::{screen_height, screen_width};
use vacham::{Aabb, Vec2};

#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    /// The point of the scene that is in the middle of `area`.
    center: Vec2,
    /// Pixels to the unit.
    zoom: f32,
    area: Aabb,
}

impl View {
    pub(crate) fn screen() -> Aabb {
        Aabb::from_xywh(0.0, 0.0, screen_width(), screen_height())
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
        let visible = self.visible();
        let (target, zoom) = (visible.center().to_array().into(), (2.0 / visible.size()).to_array().into());
        set_camera(&Camera2D { target, zoom, ..Camera2D::default() });
        draw();
        set_default_camera();
    }
}
