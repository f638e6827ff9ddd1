//! Cards, meters and messages that lie over a scene.

use vacham::{Aabb, Health, Vec2};

use crate::play::paint::{self, Align, Color, Style, theme};
use crate::play::scene::Canvas;

const MARGIN: f32 = 14.0;

/// Draws a card in a top corner, or at the top in the middle, and returns the room inside it.
pub(crate) fn card(canvas: &Canvas, align: Align, size: Vec2) -> Aabb {
    let free = canvas.area.grown([-34.0, -20.0]);
    let left = match align {
        Align::Left => free.min.x,
        Align::Center => free.center().x - size.x / 2.0,
        Align::Right => free.max.x - size.x,
    };
    let area = Aabb::from_xywh(left, free.min.y, size.x, size.y);
    paint::rounded(area, 10.0, theme::CARD.with_alpha(0.86));
    area.grown([-MARGIN, -8.0])
}

/// Row number `row` of a card: a label, a bar that is `share` full, and a figure.
pub(crate) fn meter(canvas: &Canvas, inside: Aabb, row: usize, label: &str, share: f32, figure: &str, color: Color) {
    let y = inside.min.y + 11.0 + 22.0 * row as f32;
    let track = Aabb::new([inside.min.x + 72.0, y - 3.0], [inside.max.x - 70.0, y + 3.0]);
    let filled = track.size().x * share.clamp(0.0, 1.0);
    canvas.text.draw(label, Vec2::new(inside.min.x, y), Style::MUTED);
    paint::rounded(track, 3.0, theme::BUTTON);
    paint::rounded(Aabb::new(track.min, [track.min.x + filled, track.max.y]), 3.0, color);
    canvas.text.draw(figure, Vec2::new(inside.max.x, y), Style::STRONG.align(Align::Right));
}

pub(crate) struct Scoreboard<'a> {
    pub(crate) health: &'a Health,
    pub(crate) most_lives: u32,
    /// Collected, and in all.
    pub(crate) coins: (usize, usize),
    pub(crate) score: u32,
    pub(crate) caption: &'a str,
}

impl Scoreboard<'_> {
    pub(crate) fn draw(&self, canvas: &Canvas) {
        let width = (canvas.text.width(self.caption, Style::MUTED) + 110.0).max(250.0);
        let inside = card(canvas, Align::Left, Vec2::new(width, 68.0));
        let (top, bottom) = (inside.min.y + 15.0, inside.max.y - 10.0);
        let slot = |index: u32| Vec2::new(inside.min.x + 10.0 + 25.0 * index as f32, top);
        for life in 0..self.most_lives {
            paint::heart(slot(life), 10.0, if life < self.health.lives { theme::DANGER } else { theme::BUTTON });
        }
        if self.health.shield {
            paint::shield(slot(self.most_lives), 10.0);
        }
        canvas.text.draw(&self.score.to_string(), Vec2::new(inside.max.x, top), Style::FIGURE.align(Align::Right));
        paint::coin(Vec2::new(inside.min.x + 10.0, bottom), 6.5, 0.0);
        let coins = format!("{} / {}", self.coins.0, self.coins.1);
        canvas.text.draw(&coins, Vec2::new(inside.min.x + 24.0, bottom), Style::BODY);
        canvas.text.draw(self.caption, Vec2::new(inside.max.x, bottom), Style::MUTED.align(Align::Right));
    }
}

/// Large words in the middle of the scene.
pub(crate) fn headline(canvas: &Canvas, title: &str, detail: &str) {
    let center = canvas.area.center() - Vec2::Y * canvas.area.size().y * 0.12;
    let width = canvas.text.width(title, Style::TITLE).max(canvas.text.width(detail, Style::BODY)) + 80.0;
    paint::rounded(Aabb::from_center(center, [width, 124.0]), 16.0, theme::CARD);
    canvas.text.draw(title, center - Vec2::Y * 16.0, Style::TITLE);
    canvas.text.draw(detail, center + Vec2::Y * 32.0, Style::MUTED.align(Align::Center));
}

/// A note whose lower edge is `lift` pixels above the bottom of the scene.
pub(crate) fn message(canvas: &Canvas, text: &str, color: Color, lift: f32) {
    let mut lines = canvas.text.wrap(text, (canvas.area.size().x - 80.0).min(900.0), Style::BODY);
    lines.truncate(16);
    let width = lines.iter().map(|line| canvas.text.width(line, Style::BODY)).fold(0.0, f32::max);
    let size = Vec2::new(width + 44.0, 20.0 * lines.len() as f32 + 18.0);
    let area = Aabb::from_center([canvas.area.center().x, canvas.area.max.y - MARGIN - lift - size.y / 2.0], size);
    paint::rounded(area, 8.0, theme::CARD);
    paint::rounded(Aabb::from_xywh(area.min.x + 12.0, area.min.y + 10.0, 4.0, size.y - 20.0), 2.0, color);
    for (row, line) in lines.iter().enumerate() {
        canvas.text.draw(line, area.min + Vec2::new(28.0, 19.0 + 20.0 * row as f32), Style::BODY);
    }
}

/// A few words just above a point of the scene.
pub(crate) fn tooltip(canvas: &Canvas, above: Vec2, text: &str, color: Color) {
    let center = canvas.view.on_screen(above) - Vec2::Y * 18.0;
    paint::rounded(Aabb::from_center(center, [canvas.text.width(text, Style::KEY) + 16.0, 22.0]), 6.0, theme::CARD);
    canvas.text.draw(text, center, Style::KEY.align(Align::Center).color(color));
}
