//! Gathers a level and the files that it refers to, with no I/O of its own.

use std::collections::VecDeque;
use std::io;
use std::path::{Path, PathBuf};

use crate::document::{Document, Documents, Kind, resolve};
use crate::import::Drafts;
use crate::limits::{Budget, MAX_DEPTH, MAX_FILES, too_large};
use crate::text::quoted;
use crate::{Error, ErrorKind, Project, Rules};

/// Reads a project from files that the caller fetches one at a time, in any way, such as an asynchronous asset loader.
///
/// ```no_run
/// # async fn fetch(_: std::path::PathBuf) -> std::io::Result<Vec<u8>> { Ok(Vec::new()) }
/// # async fn example() -> Result<vacham_levels::Project, vacham_levels::Error> {
/// use vacham_levels::{Reader, Rules};
///
/// let mut reader = Reader::new("levels/cave.tmx");
/// while let Some(path) = reader.wanted() {
///     reader.supply(fetch(path).await)?;
/// }
/// reader.finish(&Rules::new())
/// # }
/// ```
#[derive(Debug)]
pub struct Reader {
    root: PathBuf,
    wanted: VecDeque<Request>,
    documents: Documents,
}

#[derive(Debug)]
struct Request {
    path: PathBuf,
    /// The file that refers to it, what as, and in which words.
    referrer: Option<(PathBuf, Kind, String)>,
    /// How many references lead to it.
    depth: usize,
}

impl Reader {
    /// Starts on the map or project at `path`. Its content tells its format, not its name.
    pub fn new(path: impl AsRef<Path>) -> Self {
        let root = path.as_ref().to_owned();
        let first = Request { path: root.clone(), referrer: None, depth: 0 };
        Self { root, wanted: VecDeque::from([first]), documents: Documents::default() }
    }

    /// The file to [`supply`](Self::supply) next: first the level itself, then what it refers to, each once. A path is
    /// already joined to the folder of the file that refers to it. Images are never wanted.
    pub fn wanted(&self) -> Option<PathBuf> {
        self.wanted.front().map(|request| request.path.clone())
    }

    /// Takes the [`wanted`](Self::wanted) file's bytes, or the reason that there are none.
    pub fn supply(&mut self, file: io::Result<impl AsRef<[u8]>>) -> Result<(), Error> {
        let request = self.wanted.front().ok_or_else(|| Error::invalid("no more files are wanted"))?;
        let bytes = file.map_err(|error| request.unreadable(&error))?;
        let (path, depth) = (request.path.clone(), request.depth + 1);
        // Through links, or a caller who ignores folders, one file can come back under ever new paths.
        if depth > MAX_DEPTH || self.documents.0.len() == MAX_FILES {
            let cause =
                format_args!("it refers to more than {MAX_FILES} files or {MAX_DEPTH} deep; one may include itself");
            return Err(too_large(cause).in_file(&self.root));
        }
        let document = Document::parse(bytes.as_ref()).map_err(|error| error.in_file(&path))?;

        let mut references = document.references();
        references.sort_unstable();
        references.dedup();
        self.wanted.extend(references.into_iter().map(|(kind, text)| Request {
            path: resolve(&path, text),
            referrer: Some((path.clone(), kind, text.to_owned())),
            depth,
        }));
        self.documents.0.insert(path, document);
        while self.wanted.pop_front_if(|request| self.documents.0.contains_key(&request.path)).is_some() {}
        Ok(())
    }

    /// Gives every cell and object its role by `rules`.
    pub fn finish(self, rules: &Rules) -> Result<Project, Error> {
        if let Some(request) = self.wanted.front() {
            return Err(request.unreadable(&io::Error::other("it was not supplied")));
        }
        let others = self.documents.0.keys().filter(|&path| *path != self.root);
        let files = std::iter::once(&self.root).chain(others).cloned().collect();
        Project::import(files, rules, |budget| self.draft(budget))
    }

    /// Every level, with the file that it is in.
    pub(crate) fn draft(&self, budget: &mut Budget) -> Result<Drafts<'_>, Error> {
        let (root, documents) = (&*self.root, &self.documents);
        let drafts = match documents.0.get(root) {
            Some(Document::Map(map)) => map.draft(root, documents, budget).map(|level| vec![(root, level)]),
            Some(Document::LdtkProject(project)) => project.draft(root, documents, budget),
            Some(Document::LdtkLevel(_)) => Err(not_a_level("one level of an LDtk project; open the .ldtk file")),
            Some(Document::Tileset(_)) => Err(not_a_level("a tileset; open a map that uses it")),
            _ => Err(not_a_level("a template; open a map that uses it")),
        };
        drafts.map_err(|error| error.in_file(root))
    }
}

fn not_a_level(what: &str) -> Error {
    Error::new(ErrorKind::Unsupported, format_args!("this is {what}"))
}

impl Request {
    fn unreadable(&self, error: &io::Error) -> Error {
        let kind =
            if error.kind() == io::ErrorKind::FileTooLarge { ErrorKind::TooLarge } else { ErrorKind::Unreadable };
        match &self.referrer {
            Some((file, what, text)) => Error::new(kind, format_args!("cannot read {}: {error}", self.path.display()))
                .at(format_args!("{} {}", what.name(), quoted(text)))
                .in_file(file),
            None => Error::new(kind, format_args!("cannot read it: {error}")).in_file(&self.path),
        }
    }
}
