//! Buttons and sliders, drawn and answered in one call.

use vacham::{Aabb, Vec2};

use crate::play::editor::Mouse;
use crate::play::paint::{self, Align, Style, Type, theme};

pub(crate) struct Ui {
    pub(crate) text: Type,
    /// In pixels.
    pub(crate) mouse: Mouse,
    /// Where the button went down, for as long as it is held. That decides what a drag belongs to.
    grip: Option<Vec2>,
}

impl Ui {
    pub(crate) fn new(text: Type) -> Self {
        Self { text, mouse: Mouse::default(), grip: None }
    }

    pub(crate) fn begin_frame(&mut self, mouse: Mouse) {
        self.mouse = mouse;
        self.grip = if mouse.pressed { Some(mouse.at) } else { self.grip.filter(|_| mouse.down) };
    }

    /// Whether the mouse is over `area`, or is dragging from it.
    pub(crate) fn mouse_belongs_to(&self, area: Aabb) -> bool {
        area.contains_point(self.grip.unwrap_or(self.mouse.at))
    }

    /// Draws a button's background, and tells whether it was clicked.
    pub(super) fn plate(&self, area: Aabb, lit: bool) -> bool {
        let hovered = self.mouse_belongs_to(area);
        let rest = if lit { theme::mix(theme::BUTTON, theme::ACCENT, 0.3) } else { theme::BUTTON.with_alpha(0.55) };
        paint::rounded(area, 7.0, theme::mix(rest, theme::TEXT, if hovered { 0.12 } else { 0.0 }));
        hovered && self.mouse.pressed
    }

    pub(super) fn button(&self, area: Aabb, label: &str, lit: bool) -> bool {
        let clicked = self.plate(area, lit);
        self.text.draw(label, area.center(), if lit { Style::STRONG } else { Style::BODY }.align(Align::Center));
        clicked
    }

    /// Draws a track that is filled to `share`, and gives the share under the mouse while that drags it.
    pub(super) fn slider(&self, area: Aabb, share: f32) -> Option<f32> {
        let track = Aabb::new([area.min.x, area.max.y - 12.0], [area.max.x, area.max.y - 8.0]);
        let handle = Vec2::new(track.min.x + track.size().x * share.clamp(0.0, 1.0), track.center().y);
        let active = self.mouse_belongs_to(area.grown([8.0, 0.0]));
        paint::rounded(track, 2.0, theme::BUTTON);
        paint::rounded(Aabb::new(track.min, [handle.x, track.max.y]), 2.0, theme::ACCENT);
        paint::disc(handle, if active { 7.5 } else { 6.0 }, theme::TEXT);
        (active && self.grip.is_some()).then(|| ((self.mouse.at.x - track.min.x) / track.size().x).clamp(0.0, 1.0))
    }
}
