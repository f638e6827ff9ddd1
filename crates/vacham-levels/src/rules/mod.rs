//! What gives each part of a level its role: the user's rules, and then the conventions.

pub(crate) mod conventions;
mod rule;
mod stored;
mod words;

use serde::{Deserialize, Serialize};
use std::path::Path;

pub use rule::Rule;

use crate::project::read_file;
use crate::text::{self, place_of};
use crate::{Error, ErrorKind};
use stored::Version;

/// What gives cells and objects their roles. The first [`Rule`] that matches decides, and common conventions, such as
/// a layer named `Collision`, cover the rest.
///
/// ```
/// use vacham_levels::{Role, Rule, Rules};
///
/// let in_code = Rules::new().with(Rule::new(Role::Solid).layer("Ground"));
/// let in_toml = Rules::from_toml("[[rule]] \n role = 'solid' \n layer = 'Ground'")?;
/// assert_eq!(in_code, in_toml);
/// # Ok::<(), vacham_levels::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    version: Version,
    pub(crate) conventions: bool,
    #[serde(rename = "rule", deserialize_with = "stored::checked_rules")]
    pub(crate) list: Vec<Rule>,
}

impl Default for Rules {
    fn default() -> Self {
        Self::new()
    }
}

impl Rules {
    /// The conventions alone.
    pub const fn new() -> Self {
        Self { version: Version, conventions: true, list: Vec::new() }
    }

    /// Reads a TOML file of rules.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes = read_file(path).map_err(|e| Error::new(ErrorKind::Unreadable, format_args!("cannot read it: {e}")));
        bytes.and_then(|bytes| Self::from_toml(&text::decode(&bytes)?)).map_err(|error| error.in_file(path))
    }

    /// Reads rules from TOML text.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Header {
            #[serde(default, rename = "version")]
            _version: Version,
        }

        let located = |error: toml::de::Error| {
            Error::invalid(error.message().trim_end()).at(place_of(text, error.span().map_or(0, |span| span.start)))
        };
        // A newer file should be refused for its version, not for the first key that is new.
        toml::from_str::<Header>(text).map_err(located)?;
        toml::from_str(text).map_err(located)
    }

    /// Adds a rule after the others.
    #[must_use]
    pub fn with(mut self, rule: Rule) -> Self {
        self.list.push(rule);
        self
    }

    /// Whether the conventions cover what no rule matches. Turn them off if they misread your names.
    #[must_use]
    pub fn conventions(self, conventions: bool) -> Self {
        Self { conventions, ..self }
    }
}
