//! The page's script answers reads from the browser's storage, and acts on the log lines written here. Going through
//! macroquad's own two channels needs no `unsafe`.

use anyhow::{Context, Result};
use macroquad::file::load_string;
use macroquad::logging::info;

const SETTINGS: &str = "vacham-playground.toml";

pub(crate) struct Shelf {
    settings: Option<String>,
}

impl Shelf {
    pub(crate) async fn open() -> Self {
        Self { settings: load_string(SETTINGS).await.ok() }
    }

    pub(crate) fn read_settings<T>(&self, parse: fn(&str) -> Result<T>) -> Result<Option<T>> {
        self.settings.as_deref().map(parse).transpose().with_context(|| format!("{SETTINGS} in the browser's storage"))
    }

    pub(crate) fn write_settings(&mut self, text: &str) -> Result<()> {
        info!("store {}\n{}", SETTINGS, text);
        Ok(())
    }

    pub(crate) fn export(&mut self, name: &'static str, text: &str) -> Result<String> {
        info!("download {}.toml\n{}", name, text);
        Ok(format!("{name}.toml to your downloads"))
    }
}
