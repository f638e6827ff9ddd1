//! What all scenes share: the settings, saved files, and messages to the player.

use anyhow::Result;

use super::settings::{Mode, Settings};
use super::shelf::Shelf;
use crate::output::{self, printable};

pub(super) struct Notice {
    pub(super) text: String,
    pub(super) is_problem: bool,
    pub(super) seconds_left: f32,
}

pub(super) struct Desk {
    shelf: Shelf,
    pub(super) settings: Settings,
    pub(super) notice: Option<Notice>,
    /// A slider or a platform is being dragged, so costly work should wait.
    pub(super) dragging: bool,
}

impl Desk {
    pub(super) fn new(shelf: Shelf) -> Self {
        let mut desk = Self { shelf, settings: Settings::default(), notice: None, dragging: false };
        match desk.read_settings() {
            Ok(settings) => desk.settings = settings,
            Err(error) => desk.report(&error.context("the settings are left as they are, and the defaults are used")),
        }
        desk
    }

    fn read_settings(&self) -> Result<Settings> {
        self.shelf.read_settings(Settings::from_toml).map(Option::unwrap_or_default)
    }

    /// The file is read again first: one that cannot be read is never overwritten.
    pub(super) fn remember(&mut self, mode: Mode) {
        self.settings.mode = mode;
        if let Err(error) = self.read_settings().and_then(|_| self.shelf.write_settings(&self.settings.to_toml()?)) {
            self.report(&error.context("the mode will not be remembered"));
        }
    }

    pub(super) fn export(&mut self, name: &'static str, toml: &str) {
        match self.shelf.export(name, toml) {
            Ok(place) => self.tell(&format!("Saved {place}")),
            Err(error) => self.report(&error),
        }
    }

    pub(super) fn tell(&mut self, text: &str) {
        self.notice = Some(Notice { text: printable(text), is_problem: false, seconds_left: 4.0 });
    }

    /// Shows a problem in the window and on the terminal.
    pub(super) fn report(&mut self, error: &anyhow::Error) {
        let text = printable(&format!("{error:#}"));
        output::report("warning", &text);
        self.notice = Some(Notice { text, is_problem: true, seconds_left: 12.0 });
    }

    pub(super) fn age_notice(&mut self, seconds: f32) {
        self.notice.take_if(|notice| {
            notice.seconds_left -= seconds;
            notice.seconds_left <= 0.0
        });
    }
}

#[cfg(test)]
mod tests;
