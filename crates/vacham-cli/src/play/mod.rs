//! `vacham play`: the playground.
//!
//! Each scene keeps its rules in plain code that needs no window, and its drawing in a `scene` module beside them.

mod app;
mod arena;
mod clock;
mod controls;
mod cue;
mod desk;
mod editor;
mod fence;
mod keyboard;
mod paint;
mod platformer;
mod recording;
mod scene;
mod settings;
mod shelf;
mod swarm;
mod ui;
mod window;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use crate::check::{parse_point, parse_size, read_tuning};
use crate::source::Source;
use crate::{output, run};
use arena::ArenaScene;
use controls::Controls;
use desk::Desk;
use platformer::{Origin, PlatformerScene};
use scene::Scene;
use settings::Mode;
use shelf::Shelf;
use swarm::SwarmScene;

const SCENES: [&str; 3] = ["platformer", "arena", "swarm"];

/// Open the playground: play a scene or a level, see its colliders, and tune it
#[derive(Default, clap::Args)]
pub(crate) struct Args {
    /// platformer (the default), arena, swarm, or a Tiled or LDtk file, which is reloaded when it is saved
    #[arg(value_name = "SCENE|LEVEL")]
    scene: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
    /// How the platformer's hero moves: a preset, scaled to the hero, or a TOML file [default: the last mode played]
    #[arg(long, value_name = "challenge|kid|FILE")]
    tuning: Option<PathBuf>,
    /// The hero's size in a level, in pixels [default: the spawn's, or else about a tile high]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    body: Option<[f32; 2]>,
    /// Start with the middle of the feet here, in the level's pixels, and not at the spawn
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true)]
    spawn: Option<[f32; 2]>,
    /// Play this recorded input first. It is how the pictures in the docs are made
    #[arg(long, hide = true)]
    recording: Option<PathBuf>,
    /// Save the window as a PNG file, and quit
    #[arg(long, hide = true)]
    screenshot: Option<PathBuf>,
}

/// All that can be made ready, or be refused, before the window opens.
struct Launch {
    scenes: Vec<Box<dyn Scene>>,
    first: usize,
    desk: Desk,
    recording: Vec<Controls>,
    screenshot: Option<PathBuf>,
}

pub(crate) fn main(args: Args) -> Result<ExitCode> {
    window::open(args)
}

/// Bare `vacham`.
pub(crate) fn or_run_headless() -> Result<ExitCode> {
    match main(Args::default()) {
        Err(error) if error.is::<window::NoWindow>() => {
            output::report("note", format_args!("{error}, so this is `vacham run`"));
            run::main(run::Args::default())
        }
        outcome => outcome,
    }
}

impl Args {
    fn prepare(self, shelf: Shelf) -> Result<Launch> {
        let desk = Desk::new(shelf);
        let (mode, given) = match self.tuning.as_deref() {
            None => (desk.settings.mode, None),
            Some(name) if name == "kid" => (Mode::Kid, None),
            Some(name) if name == "challenge" => (Mode::Challenge, None),
            Some(file) => (desk.settings.mode, Some(read_tuning(file)?)),
        };
        let recording = self.recording.as_deref().map(read_recording).transpose()?.unwrap_or_default();
        let path = self.scene.unwrap_or(SCENES[0].into());
        let first = SCENES.iter().position(|&name| path == Path::new(name)).unwrap_or(SCENES.len());

        let is_file = first == SCENES.len();
        let is_a_word = path.extension().is_none() && !path.exists();
        ensure!(!(is_file && is_a_word), "{path:?} is not platformer, arena, swarm or a level file");
        let reads_a_file = self.source.rules.is_some() || self.source.level.is_some();
        ensure!(is_file || !reads_a_file, "--rules and --level need a level file, and {path:?} is a built-in scene");
        let mut origin = Origin::new(is_file.then_some(path), self.source);
        (origin.body, origin.feet) = (self.body, self.spawn);
        let chosen = Box::new(PlatformerScene::new(origin, mode, given)?);
        let mut scenes: Vec<Box<dyn Scene>> = vec![Box::new(ArenaScene::new()?), Box::new(SwarmScene::new()?)];
        if is_file {
            scenes.insert(0, Box::new(PlatformerScene::new(Origin::default(), mode, None)?));
            scenes.push(chosen);
        } else {
            scenes.insert(0, chosen);
        }
        Ok(Launch { scenes, first, desk, recording, screenshot: self.screenshot })
    }
}

fn read_recording(path: &Path) -> Result<Vec<Controls>> {
    let read = || recording::parse(&std::fs::read_to_string(path)?);
    read().with_context(|| path.display().to_string())
}
