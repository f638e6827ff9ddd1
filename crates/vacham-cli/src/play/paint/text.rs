//! Text, in screen pixels.

use anyhow::{Context, Result};
use macroquad::text::{Font, TextParams, draw_text_ex, load_ttf_font_from_bytes, measure_text};
use vacham::Vec2;

use super::{Color, theme};

#[derive(Clone, Copy)]
pub(crate) enum Align {
    Left,
    Center,
    Right,
}

#[derive(Clone, Copy)]
pub(crate) struct Style {
    size: u16,
    bold: bool,
    color: Color,
    align: Align,
}

impl Style {
    pub(crate) const BODY: Self = Self { size: 14, bold: false, color: theme::TEXT, align: Align::Left };
    pub(crate) const MUTED: Self = Self { color: theme::MUTED, ..Self::BODY };
    pub(crate) const STRONG: Self = Self { bold: true, ..Self::BODY };
    pub(crate) const KEY: Self = Self { size: 12, ..Self::STRONG };
    pub(crate) const FIGURE: Self = Self { size: 20, ..Self::STRONG };
    pub(crate) const TITLE: Self = Self { size: 44, align: Align::Center, ..Self::STRONG };

    pub(crate) fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    pub(crate) fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }
}

/// The typeface.
pub(crate) struct Type {
    regular: Font,
    bold: Font,
}

impl Type {
    pub(crate) fn load() -> Result<Self> {
        let load = |bytes| load_ttf_font_from_bytes(bytes).context("cannot load the font");
        Ok(Self { regular: load(notosans::REGULAR_TTF)?, bold: load(notosans::BOLD_TTF)? })
    }

    fn font(&self, style: Style) -> Option<&Font> {
        Some(if style.bold { &self.bold } else { &self.regular })
    }

    pub(crate) fn width(&self, text: &str, style: Style) -> f32 {
        measure_text(text, self.font(style), style.size, 1.0).width
    }

    /// Draws one line with its middle at the height of `at`, and returns its width.
    pub(crate) fn draw(&self, text: &str, at: Vec2, style: Style) -> f32 {
        let left = match style.align {
            Align::Left => at.x,
            Align::Center => at.x - self.width(text, style) / 2.0,
            Align::Right => at.x - self.width(text, style),
        };
        let baseline = at.y + f32::from(style.size) * 0.36;
        let params =
            TextParams { font: self.font(style), font_size: style.size, color: style.color, ..Default::default() };
        draw_text_ex(text, left.round(), baseline.round(), params).width
    }

    /// Breaks `text` into lines no wider than `width`, between words where it can.
    pub(crate) fn wrap(&self, text: &str, width: f32, style: Style) -> Vec<String> {
        let columns = (width / self.width("n", style)).max(1.0) as usize;
        textwrap::wrap(text, columns).into_iter().map(String::from).collect()
    }
}
