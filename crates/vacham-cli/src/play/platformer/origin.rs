//! Where a level comes from, and noticing that it was saved again.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use vacham::{Aabb, Tuning, Vec2};
use vacham_levels::check::{Course, Hero, neighbors};
use vacham_levels::{ErrorKind, Level, Project, Role, Rules};

use crate::output;
use crate::source::Source;

const BUILT_IN: &[u8] = include_bytes!("level.tmx");
/// The hero that the presets are made for.
const PRESET_HERO: Vec2 = Vec2::new(34.0, 52.0);

/// A level, ready to be played.
pub(super) struct Site {
    /// The level, then those of its LDtk world that adjoin it.
    pub(super) rooms: Vec<Level>,
    pub(super) spawn: Aabb,
}

impl Site {
    /// The hero's height beside that of the presets' hero.
    pub(super) fn unit(&self) -> f32 {
        self.spawn.size().y / PRESET_HERO.y
    }

    /// Each room, and where it lies.
    pub(super) fn layout(&self) -> impl Iterator<Item = (&Level, Vec2)> {
        self.rooms.iter().map(|room| (room, room.position() - self.rooms[0].position()))
    }

    pub(super) fn has_ladders(&self) -> bool {
        self.rooms.iter().any(|room| room.cell_count(Role::Ladder) + room.shape_count(Role::Ladder) > 0)
    }
}

/// What tells one save of a file from the next. None while the file is missing.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// The default is the built-in level.
#[derive(Default)]
pub(crate) struct Origin {
    path: Option<PathBuf>,
    source: Source,
    /// The hero's size, if not the spawn's.
    pub(crate) body: Option<[f32; 2]>,
    /// Where the hero's feet start, if not at the spawn.
    pub(crate) feet: Option<[f32; 2]>,
    /// How many levels on from the one that was asked for.
    skipped: usize,
    level_count: usize,
    watched: HashMap<PathBuf, Stamp>,
    /// The last load could not read a file, which may appear at any moment.
    lacks_a_file: bool,
}

impl Origin {
    pub(crate) fn new(path: Option<PathBuf>, source: Source) -> Self {
        Self { path, source, ..Self::default() }
    }

    pub(super) fn file_name(&self) -> Option<String> {
        Some(self.path.as_ref()?.file_name()?.to_string_lossy().into_owned())
    }

    pub(super) fn has_other_levels(&self) -> bool {
        self.level_count > 1
    }

    pub(super) fn skip_level(&mut self) {
        self.skipped += 1;
    }

    /// Whether another load might end differently from the last.
    pub(super) fn may_have_changed(&self) -> bool {
        self.lacks_a_file || self.watched.iter().any(|(path, seen)| stamp(path) != *seen)
    }

    pub(super) fn load(&mut self) -> Result<Site> {
        let project = self.open()?;
        let (levels, asked_for) = (project.levels(), self.source.pick(&project)?);
        let first = levels.iter().position(|level| std::ptr::eq(level, asked_for)).unwrap_or(0);
        let level = &levels[(first + self.skipped) % levels.len()];
        self.level_count = levels.len();

        // A hero of no given size is a little lower than a tile, so that it fits through any gap in them.
        let by_tiles = PRESET_HERO * (0.95 * level.tile_size().y / PRESET_HERO.y);
        let spawn_size = level.spawn().map(|spawn| spawn.size()).filter(|size| size.min_element() > 0.0);
        let hero = Hero::new(Tuning::default()).size(self.body.map(Vec2::from).or(spawn_size).unwrap_or(by_tiles));
        let hero = self.feet.into_iter().fold(hero, Hero::feet_at);
        let (world, player) = Course::from_level(level, hero)?.start();
        project.warnings().iter().for_each(|warning| output::report("warning", warning));
        let rooms = [level].into_iter().chain(neighbors(&project, level)).cloned().collect();
        Ok(Site { rooms, spawn: world.bounds(player.body)? })
    }

    fn open(&mut self) -> Result<Project> {
        let Some(path) = self.path.clone() else {
            return Ok(Project::from_bytes("level.tmx", BUILT_IN, &Rules::new())?);
        };
        // Known files are stamped before they are read, so a save that comes during the load is noticed afterwards.
        let known: Vec<_> = self.watched.keys().chain([&path]).chain(&self.source.rules).cloned().collect();
        self.watched = known.into_iter().map(|file| (file.clone(), stamp(&file))).collect();
        let opened = Project::open(path, &self.source.rules()?);
        self.lacks_a_file = opened.as_ref().is_err_and(|error| error.kind() == ErrorKind::Unreadable);
        let files = match &opened {
            Ok(project) => project.files().iter().map(PathBuf::as_path).collect(),
            Err(error) => Vec::from_iter(error.file()),
        };
        for file in files {
            self.watched.entry(file.to_owned()).or_insert_with(|| stamp(file));
        }
        Ok(opened?)
    }
}
