//! What every target does with its input.

use std::io;
use vacham::{Settings, World};
use vacham_levels::{LoadOptions, Project, Rules};

/// Past this many cells in a layer, a run would only measure the memory's speed.
const MOST_CELLS: usize = 1 << 16;

/// Reads `input` as files with a form feed between them. The first is the level, and a file's one-digit name, such as
/// `1.tsx`, is its place in the list. Whatever is read must print, draw and load without a panic.
pub fn import(input: &[u8], rules: &Rules) {
    let files: Vec<_> = input.split(|&byte| byte == b'\x0c').collect();
    let project = Project::from_files("0", rules, |path| {
        let index = path.file_stem().and_then(|stem| stem.to_str()?.parse::<usize>().ok());
        index.and_then(|index| files.get(index)).ok_or(io::ErrorKind::NotFound.into())
    });
    let project = match project {
        Ok(project) => project,
        Err(error) => return assert_printable(&error.to_string()),
    };
    project.warnings().iter().for_each(|warning| assert_printable(warning));
    for level in project.levels().iter().filter(|level| level.layers().iter().all(|layer| layer.count < MOST_CELLS)) {
        assert_printable(&level.to_string());
        assert!(level.shapes().all(|(_, shape)| shape.bounds().size().is_finite()));
        for y_up in [false, true] {
            let mut world = World::with_settings(Settings::new().y_up(y_up)).unwrap();
            if let Ok(loaded) = level.load(&mut world, LoadOptions::new().allow_empty(true)) {
                loaded.unload(&mut world);
            }
            assert!(world.is_empty());
        }
    }
}

pub fn assert_printable(text: &str) {
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
}
