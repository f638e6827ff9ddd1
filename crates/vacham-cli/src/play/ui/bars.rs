//! The scenes and tools along the top of the window, and the scene's keys along the bottom.

use vacham::{Aabb, Vec2};

use super::Ui;
use crate::play::paint::{self, Align, Style, Type, theme};

pub(crate) const TOP_BAR: f32 = 44.0;
const ROW: f32 = 28.0;
const MARGIN: f32 = 14.0;

/// A key, and what it does.
pub(crate) type Hint = (&'static str, &'static str);

/// A button in the top bar.
pub(crate) struct Toggle<'a> {
    pub(crate) key: &'a str,
    pub(crate) label: &'a str,
    pub(crate) lit: bool,
}

fn cap_width(text: &Type, key: &str) -> f32 {
    (text.width(key, Style::KEY) + 12.0).max(20.0)
}

fn hint_width(text: &Type, key: &str, label: &str) -> f32 {
    cap_width(text, key) + if label.is_empty() { 0.0 } else { 6.0 + text.width(label, Style::BODY) }
}

/// `at` is the middle of the left end.
fn draw_hint(text: &Type, at: Vec2, key: &str, label: &str, style: Style) {
    let cap = Aabb::from_xywh(at.x, at.y - 10.0, cap_width(text, key), 20.0);
    paint::rounded(cap, 4.0, theme::TEXT.with_alpha(0.14));
    text.draw(key, cap.center(), Style::KEY.align(Align::Center));
    text.draw(label, Vec2::new(cap.max.x + 6.0, at.y), style);
}

/// Tells which scene and which tool were clicked.
pub(crate) fn top_bar(ui: &Ui, width: f32, scenes: &[Toggle], tools: &[Toggle]) -> (Option<usize>, Option<usize>) {
    paint::rect(Aabb::from_xywh(0.0, 0.0, width, TOP_BAR), theme::NIGHT);
    let title = ui.text.draw("vacham", Vec2::new(MARGIN, TOP_BAR / 2.0 - 1.0), Style::FIGURE.color(theme::HERO));
    let left = title + 2.0 * MARGIN;
    let span = |toggles, labelled| row_of(ui, toggles, labelled).map(|(_, _, width)| width + 6.0).sum::<f32>();
    // A narrow window keeps the keys and drops the words: first the scenes', then the tools'.
    let label_scenes = left + span(scenes, true) + span(tools, true) + MARGIN <= width;
    let label_tools = left + span(scenes, false) + span(tools, true) + MARGIN <= width;
    let right = width - span(tools, label_tools) - MARGIN / 2.0;
    (draw_row(ui, left, scenes, label_scenes), draw_row(ui, right, tools, label_tools))
}

/// Each button with its label and its width.
fn row_of<'a>(ui: &Ui, toggles: &'a [Toggle], labelled: bool) -> impl Iterator<Item = (&'a Toggle<'a>, &'a str, f32)> {
    toggles.iter().map(move |toggle| {
        let label = if labelled { toggle.label } else { "" };
        (toggle, label, hint_width(&ui.text, toggle.key, label) + if labelled { 15.0 } else { 10.0 })
    })
}

fn draw_row(ui: &Ui, mut x: f32, toggles: &[Toggle], labelled: bool) -> Option<usize> {
    let mut clicked = None;
    for (index, (toggle, label, width)) in row_of(ui, toggles, labelled).enumerate() {
        if ui.plate(Aabb::from_xywh(x, 7.0, width, TOP_BAR - 14.0), toggle.lit) {
            clicked = Some(index);
        }
        let style = if toggle.lit { Style::BODY } else { Style::MUTED };
        draw_hint(&ui.text, Vec2::new(x + 5.0, TOP_BAR / 2.0), toggle.key, label, style);
        x += width + 6.0;
    }
    clicked
}

/// Hints laid out in as many rows as the window's width needs.
pub(crate) struct HintBar {
    placed: Vec<(Vec2, Hint)>,
    pub(crate) area: Aabb,
}

impl HintBar {
    pub(crate) fn new(text: &Type, hints: Vec<Hint>, screen: Aabb) -> Self {
        let mut next = Vec2::new(MARGIN, 5.0 + ROW / 2.0);
        let place = |hint: Hint| {
            let width = hint_width(text, hint.0, hint.1);
            if next.x + width > screen.max.x - MARGIN {
                next = Vec2::new(MARGIN, next.y + ROW);
            }
            let at = next;
            next.x += width + 20.0;
            (at, hint)
        };
        let placed = hints.into_iter().map(place).collect();
        Self { placed, area: Aabb::new([0.0, screen.max.y - next.y - 5.0 - ROW / 2.0], screen.max) }
    }

    pub(crate) fn draw(&self, text: &Type) {
        paint::rect(self.area, theme::NIGHT);
        for &(at, (key, label)) in &self.placed {
            draw_hint(text, self.area.min + at, key, label, Style::MUTED);
        }
    }
}
