//! What the playground remembers between runs. It is a stored format: see `docs/playground.md`.

use anyhow::{Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Mode {
    #[default]
    Kid,
    Challenge,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Settings {
    version: u32,
    pub(super) mode: Mode,
}

impl Default for Settings {
    fn default() -> Self {
        Self { version: VERSION, mode: Mode::default() }
    }
}

impl Settings {
    pub(super) fn from_toml(text: &str) -> Result<Self> {
        // Read alone first, so that a newer file is refused for its version and not for the fields that came with it.
        #[derive(Deserialize)]
        struct Header {
            version: Option<u32>,
        }
        let version = parse::<Header>(text)?.version.unwrap_or(VERSION);
        ensure!(version == VERSION, "`version` is {version}, but this release reads settings of version {VERSION}");
        parse(text)
    }

    pub(super) fn to_toml(self) -> Result<String> {
        Ok(toml::to_string(&self)?)
    }
}

/// Reads TOML, with an error that fits on one line.
fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        anyhow!("line {}: {}", before.split('\n').count(), error.message())
    })
}
