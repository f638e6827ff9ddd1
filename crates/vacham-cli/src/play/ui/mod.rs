//! The bars, the panel and the overlay that every scene has.

mod bars;
mod knobs;
mod overlay;
mod panel;
mod status;
mod widgets;

pub(super) use bars::{Hint, HintBar, TOP_BAR, Toggle, top_bar};
pub(super) use knobs::{PLATFORMER_PAGES, top_down_knobs};
pub(super) use overlay::{Inspection, draw_overlay, highlight};
pub(super) use panel::{PANEL_WIDTH, Panel};
pub(super) use status::{Scoreboard, card, headline, message, meter, tooltip};
pub(super) use widgets::Ui;
