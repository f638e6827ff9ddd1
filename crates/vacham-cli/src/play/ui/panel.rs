//! The column of settings at the window's right.

use std::ops::RangeInclusive;

use vacham::{Aabb, Vec2};

use super::Ui;
use crate::play::paint::{self, Align, Style, theme};

pub(crate) const PANEL_WIDTH: f32 = 280.0;
const PADDING: f32 = 16.0;
const BUTTON_ROW: f32 = 38.0;
/// The most sliders on a page. They close up in a low window so that this many fit.
const SLIDERS: f32 = 11.0;

/// Lays out rows from the top down.
pub(crate) struct Panel<'a> {
    ui: &'a Ui,
    free: Aabb,
    slider_row: f32,
}

impl<'a> Panel<'a> {
    pub(crate) fn new(ui: &'a Ui, area: Aabb) -> Self {
        paint::rect(area, theme::NIGHT);
        let free = area.grown([-PADDING, -PADDING / 2.0]);
        Self { ui, free, slider_row: ((free.size().y - 3.0 * BUTTON_ROW) / SLIDERS).clamp(30.0, 44.0) }
    }

    fn row(&mut self, height: f32) -> Aabb {
        self.free.min.y += height;
        Aabb::new([self.free.min.x, self.free.min.y - height], [self.free.max.x, self.free.min.y])
    }

    /// Puts the rows that follow at the bottom, where there is room for one row of buttons.
    pub(crate) fn skip_to_footer(&mut self) {
        self.free.min.y = self.free.min.y.max(self.free.max.y - BUTTON_ROW);
    }

    /// A row of buttons, of which `lit` is the chosen one. Tells which was clicked.
    pub(crate) fn buttons(&mut self, labels: &[&str], lit: Option<usize>) -> Option<usize> {
        let row = self.row(BUTTON_ROW).grown([2.0, -4.0]);
        let width = row.size().x / labels.len() as f32;
        let mut clicked = None;
        for (index, label) in labels.iter().enumerate() {
            let area = Aabb::from_xywh(row.min.x + width * index as f32, row.min.y, width, row.size().y);
            if self.ui.button(area.grown([-2.0, 0.0]), label, lit == Some(index)) {
                clicked = Some(index);
            }
        }
        clicked
    }

    /// A slider that shows `value`. Gives its place along the track, from 0 to 1, while it is dragged.
    pub(crate) fn track(&mut self, label: &str, value: &str, share: f32) -> Option<f32> {
        let row = self.row(self.slider_row);
        let y = (row.min.y + row.max.y - 14.0) / 2.0;
        self.ui.text.draw(label, Vec2::new(row.min.x, y), Style::MUTED);
        self.ui.text.draw(value, Vec2::new(row.max.x, y), Style::STRONG.align(Align::Right));
        self.ui.slider(row, share)
    }

    /// Moves in round steps, a few hundred of them at most.
    pub(crate) fn slider(&mut self, label: &str, value: &mut f32, range: RangeInclusive<f32>) {
        let (least, span) = (*range.start(), range.end() - range.start());
        let digits = -(span / 50.0).log10().floor();
        let shown = format!("{value:.*}", digits.max(0.0) as usize);
        if let Some(share) = self.track(label, &shown, (*value - least) / span) {
            let steps_to_the_unit = 10f64.powi(digits as i32);
            let rounded = (f64::from(least + span * share) * steps_to_the_unit).round() / steps_to_the_unit;
            *value = (rounded as f32).clamp(least, *range.end());
        }
    }
}
