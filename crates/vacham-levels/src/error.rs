//! Why a file was refused.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::text::printable;

/// Why a level or its rules were refused. It prints as one message: the file, the place in it, and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    file: Option<PathBuf>,
    place: String,
    cause: String,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file is missing or cannot be read.
    Unreadable,
    /// A file is broken, or an argument makes no sense.
    Invalid,
    /// A file is sound, but of a kind that cannot be used, such as an isometric map.
    Unsupported,
    /// Something is past a limit.
    TooLarge,
    /// No rule found anything solid in the level.
    NothingSolid,
}

impl Error {
    /// What kind of fault this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The file at fault, which may be a tileset or a template that the level refers to.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub(crate) fn new(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        Self { kind, file: None, place: String::new(), cause: cause.to_string() }
    }

    pub(crate) fn invalid(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Invalid, cause)
    }

    /// Names the file, unless one is named already.
    pub(crate) fn in_file(mut self, file: &Path) -> Self {
        self.file.get_or_insert_with(|| file.to_owned());
        self
    }

    /// Puts a wider place in front of the one known so far. Once the file is named, the place is complete.
    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        if self.file.is_none() {
            self.place = if self.place.is_empty() { place.to_string() } else { format!("{place}, {}", self.place) };
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", printable(&file.to_string_lossy()))?;
        }
        if !self.place.is_empty() {
            write!(f, "{}: ", printable(&self.place))?;
        }
        match self.kind {
            // The advice has several lines, and its names are printable already.
            ErrorKind::NothingSolid => f.write_str(&self.cause),
            _ => f.write_str(&printable(&self.cause)),
        }
    }
}

impl std::error::Error for Error {}

impl From<vacham::Error> for Error {
    fn from(error: vacham::Error) -> Self {
        let too_large = matches!(error, vacham::Error::LimitExceeded { .. });
        Self::new(if too_large { ErrorKind::TooLarge } else { ErrorKind::Invalid }, error)
    }
}
