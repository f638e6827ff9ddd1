//! Turns drafts into levels, by giving everything in them a role.

mod bodies;
mod cells;
mod grids;
mod judge;
mod objects;

use glam::Vec2;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use vacham::Aabb;

use crate::draft::{Content, DraftLayer, DraftLevel};
use crate::grid::Grid;
use crate::level::Contents;
use crate::limits::{self, Budget};
use crate::shape::enclose;
use crate::text::quoted;
use crate::{Error, Finding, LayerKind, LayerReport, Level, Role, Rules, Shape};
use judge::{Judge, Verdict};
use objects::Objects;

pub(crate) type Drafts<'a> = Vec<(&'a Path, DraftLevel<'a>)>;

/// A project's levels, and the numbers of the rules that matched nothing.
pub(crate) fn import<'a>(
    rules: &Rules,
    draft: impl Fn(&mut Budget) -> Result<Drafts<'a>, Error>,
) -> Result<(Vec<Level>, Vec<usize>), Error> {
    let import_with = |judge: &Judge| {
        let mut budget = Budget::default();
        let drafts = draft(&mut budget)?;
        let is_one_of_many = drafts.len() > 1;
        let import_level = |(file, draft): (&Path, DraftLevel)| {
            let place = format!("level {}", quoted(&draft.name));
            let level = level(file, draft, judge, &mut budget);
            level.map_err(|error| if is_one_of_many { error.at(place) } else { error }.in_file(file))
        };
        drafts.into_iter().map(import_level).collect::<Result<Vec<_>, _>>()
    };
    let mut judge = Judge::new(rules, false);
    let mut levels = import_with(&judge)?;
    if judge.could_guess() && !levels.iter().any(Level::has_solids) {
        levels.clear();
        judge = Judge::new(rules, true);
        levels = import_with(&judge)?;
    }
    Ok((levels, judge.idle_rules().collect()))
}

/// What the layers of one level have given so far.
struct Import<'a> {
    budget: &'a mut Budget,
    tile_size: Vec2,
    grids: Vec<Grid>,
    loose: Vec<(Role, Shape)>,
    objects: Objects,
    /// Round everything in the level, with a role or not.
    extent: Option<Aabb>,
    /// How many cells and objects have each role for each reason, for each layer so far.
    tallies: Vec<BTreeMap<(Option<Role>, String), usize>>,
}

impl Import<'_> {
    fn layer_index(&self) -> usize {
        self.tallies.len() - 1
    }

    fn tally(&mut self, layer: usize, verdict: &Verdict, count: usize) {
        *self.tallies[layer].entry((verdict.role, verdict.reason.clone())).or_default() += count;
    }

    fn cover(&mut self, bounds: Aabb) -> Result<(), Error> {
        limits::check_bounds(bounds)?;
        self.extent = enclose(self.extent.into_iter().chain([bounds]));
        Ok(())
    }
}

fn level(file: &Path, draft: DraftLevel, judge: &Judge, budget: &mut Budget) -> Result<Level, Error> {
    let DraftLevel { name, world, position, depth, size, tile_size, properties, layers } = draft;
    let (grids, loose, objects, extent, tallies) = Default::default();
    let mut import = Import { budget, tile_size, grids, loose, objects, extent, tallies };
    let has_one_int_grid = layers.iter().filter(|layer| layer.heading.kind == LayerKind::IntGrid).count() == 1;

    let mut reports = Vec::new();
    for DraftLayer { heading, content } in layers {
        import.tallies.push(BTreeMap::new());
        let judge = judge.layer(&heading, has_one_int_grid);
        let count = match content {
            Content::Cells(cells) => import.add_cells(&heading, &cells, &judge),
            Content::Objects(items) => import.add_objects(&heading, items, &judge),
        };
        let count = count.map_err(|error| error.at(heading.place()))?;
        reports.push(LayerReport { name: heading.path(), kind: heading.kind, count, findings: Vec::new() });
    }
    let (objects, spawn) = import.finish_objects()?;
    for (report, tally) in reports.iter_mut().zip(import.tallies) {
        report.findings = tally.into_iter().map(|((role, reason), count)| Finding { role, reason, count }).collect();
        report.findings.sort_by_key(|finding| (finding.role.is_none(), finding.role, usize::MAX - finding.count));
    }

    let bounds = size.map(|size| Aabb::new(Vec2::ZERO, size)).or(import.extent).unwrap_or_default();
    if bounds.size().min_element() < 0.0 {
        return Err(Error::invalid(format_args!("it is {}, but cannot be negative", bounds.size())).at("size"));
    }
    limits::check_bounds(bounds.translated(position)).map_err(|error| error.at("size"))?;
    Ok(Level(Arc::new(Contents {
        file: file.to_owned(),
        name,
        world,
        position,
        depth,
        bounds,
        height: size.map_or(0.0, |size| size.y),
        tile_size,
        properties,
        spawn,
        grids: import.grids,
        loose: import.loose,
        objects,
        layers: reports,
    })))
}
