//! `vacham check`: can this level be finished?

mod json;
mod picture;
mod text;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use vacham::{Aabb, Tuning};
use vacham_levels::check::{Course, Hero, Outcome, Report, neighbors};
use vacham_levels::{Level, Project, Role};

use crate::output;
use crate::picture::PicturePath;
use crate::progress::Progress;
use crate::source::Source;

/// Find out whether a platformer level can be finished, by playing it
#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 if every pickup and goal is reached, 1 if not, \
                        2 for bad input or a search cut short.")]
pub(crate) struct Args {
    /// A Tiled map or an LDtk project
    #[arg(value_name = "LEVEL", value_hint = clap::ValueHint::FilePath)]
    path: PathBuf,
    #[command(flatten)]
    source: Source,
    /// How the hero moves: a preset or a TOML file, used as it is
    #[arg(long, value_name = "challenge|kid|FILE", default_value = "challenge")]
    tuning: PathBuf,
    /// The hero's size in pixels [default: the spawn's, or else 34x52]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    body: Option<[f32; 2]>,
    /// Start with the middle of the feet here, in the level's pixels, and not at the spawn
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true)]
    spawn: Option<[f32; 2]>,
    /// Leave out the levels of an LDtk world that adjoin this one
    #[arg(long)]
    alone: bool,
    /// States nearer than this count as one; lower it if a place that you can get to is missed
    #[arg(long, value_name = "PIXELS")]
    resolution: Option<f32>,
    /// The most ticks to simulate; raise it if the search is cut short
    #[arg(long, value_name = "TICKS", default_value_t = Course::DEFAULT_BUDGET)]
    budget: u64,
    /// Draw where the hero gets to and what is missed, as .svg or .png
    #[arg(long, value_name = "FILE")]
    picture: Option<PicturePath>,
    /// Print the report as JSON, with the inputs of every route
    #[arg(long)]
    json: bool,
}

/// A finished check, and what it was made on.
struct Checked<'a> {
    /// The level that the hero starts in, then those joined to it.
    levels: Vec<&'a Level>,
    tuning_name: String,
    tuning: Tuning,
    /// The hero's box as the search began.
    start: Aabb,
    /// What the search left out or assumed.
    notes: Vec<String>,
    report: Report,
}

pub(crate) fn main(args: Args) -> Result<ExitCode> {
    let tuning = read_tuning(&args.tuning)?;
    let project = args.source.open(Some(&args.path))?;
    let level = args.source.pick(&project)?;
    let others = if args.alone { Vec::new() } else { neighbors(&project, level) };
    let report = search(&args, level, &others, tuning)?;

    let (world, player) = report.start();
    let levels: Vec<&Level> = [level].into_iter().chain(others).collect();
    let (tuning_name, start) = (args.tuning.display().to_string(), world.bounds(player.body)?);
    let mut checked = Checked { levels, tuning_name, tuning, start, notes: Vec::new(), report };
    checked.notes = notes(&args, &project, &checked);
    // The report comes first, so that it is not lost if the picture cannot be saved.
    if args.json {
        output::print_json(&json::Document::new(&checked))?;
    } else {
        output::print(&checked)?;
    }
    if let Some(path) = &args.picture {
        picture::draw(&checked)?.save(path)?;
    }
    Ok(ExitCode::from(match checked.report.outcome() {
        Outcome::Passed => 0,
        Outcome::Failed => 1,
        Outcome::CutShort => 2,
    }))
}

fn search(args: &Args, level: &Level, others: &[&Level], tuning: Tuning) -> Result<Report> {
    let hero = args.body.into_iter().fold(Hero::new(tuning), Hero::size);
    let hero = args.spawn.into_iter().fold(hero, Hero::feet_at);
    let course = Course::from_levels(level, others, hero)?.budget(args.budget);
    let course = args.resolution.into_iter().fold(course, Course::resolution);
    let mut progress = Progress::new("searching, until done or out of budget", args.budget);
    Ok(course.check_with(|done| {
        progress.set(done.ticks);
        ControlFlow::Continue(())
    })?)
}

fn notes(args: &Args, project: &Project, checked: &Checked) -> Vec<String> {
    let Checked { levels, tuning, report, start, .. } = checked;
    let has = |role| levels.iter().any(|level| level.cell_count(role) + level.shape_count(role) > 0);
    let left_out = project.levels().len() - levels.len();
    let notes = [
        (
            levels[0].spawn().is_none() && args.spawn.is_none(),
            "The level has no spawn, so the hero starts on its longest stretch of ground. Set one with --spawn.".into(),
        ),
        (report.items.is_empty(), "The level has no pickup and no goal. Name them in a --rules file.".into()),
        (
            has(Role::Ladder) && tuning.climb_speed == 0.0,
            "The level has ladders, but this tuning cannot climb. Give a --tuning file with a climb_speed.".into(),
        ),
        (
            args.body.is_none() && start.size().x > levels[0].tile_size().x && !report.missed_surfaces.is_empty(),
            "The hero is too wide for a shaft of one tile. If the game's is not, give its size with --body.".into(),
        ),
        (has(Role::MovingPlatform), "The level has moving platforms, so a player may get further than this.".into()),
        (left_out > 0, format!("Not checked: {left_out} more of the file's levels. Pick one with --level.")),
    ];
    notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect()
}

pub(crate) fn read_tuning(name: &Path) -> Result<Tuning> {
    match name.to_str() {
        Some("challenge") => Ok(Tuning::challenge()),
        Some("kid") => Ok(Tuning::kid()),
        _ => {
            let shown = output::printable(&name.to_string_lossy());
            let text = std::fs::read_to_string(name)
                .with_context(|| format!("--tuning {shown} is not challenge, kid or a readable file"))?;
            toml::from_str(&text).map_err(|error| {
                let lines: Vec<String> = error.to_string().lines().map(output::printable).collect();
                anyhow!("{shown}: {}", lines.join("\n"))
            })
        }
    }
}

fn parse_pair(text: &str, separators: &[char]) -> Option<[f32; 2]> {
    let (first, second) = text.split_once(separators)?;
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f32| number.abs() <= 1e9);
    Some([number(first)?, number(second)?])
}

pub(crate) fn parse_size(text: &str) -> Result<[f32; 2], &'static str> {
    let size = parse_pair(text, &['x', 'X', '×']).filter(|size| size.iter().all(|&side| side > 0.0));
    size.ok_or("expected a width and a height above 0, such as 34x52")
}

pub(crate) fn parse_point(text: &str) -> Result<[f32; 2], &'static str> {
    parse_pair(text, &[',']).ok_or("expected two numbers, such as 100,480")
}
