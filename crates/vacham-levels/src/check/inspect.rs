//! A whole check, from the course to the report.

use vacham::{Aabb, Vec2, World};

use super::coverage::{Mark, gap};
use super::meter::{Halt, Watcher, finished};
use super::retry::Aim;
use super::search::{Findings, Search};
use super::stage::Stage;
use super::surfaces::{SurfaceId, Surfaces};
use super::survey::survey;
use super::traps::find_traps;
use super::{CheckError, Course, DT, Item, MissedSurface, Replay, Report, Status, Trap};

pub(super) fn inspect<'a>(course: &'a Course, watcher: Watcher<'a>) -> Result<Report, CheckError> {
    let mut stage = Stage::new(course, watcher)?;
    let buried_spawn = stage.is_buried()?.then_some(stage.world.bounds(stage.hero)?);
    if buried_spawn.is_some() {
        stage.world.push_out(stage.hero)?;
    }
    let (world, start) = (stage.world.clone(), stage.pose(course.player.clone())?);
    let mut surfaces = Surfaces::new(&stage);

    let mut search = Search::new(&mut stage, &mut surfaces, start);
    let is_settled = finished(explore(&mut search))?;
    let found = search.found;
    let mut traps = Vec::new();
    let is_complete = is_settled && finished(find_traps(&mut stage, &mut surfaces, &found, &mut traps))?;

    let mut reporter = Reporter { stage, surfaces, found, start: &world };
    let unreached = if is_settled { Status::Missed } else { Status::Unknown };
    Ok(Report {
        items: (0..course.prizes.len()).map(|prize| reporter.item(prize, unreached)).collect::<Result<_, _>>()?,
        missed_surfaces: if is_settled { reporter.missed_surfaces() } else { Vec::new() },
        traps: traps.iter().map(|inside| reporter.trap(inside)).collect::<Result<_, _>>()?,
        buried_spawn,
        area: reporter.found.coverage.area(reporter.stage.half),
        resolution: reporter.stage.resolution,
        ticks: reporter.stage.meter.progress.ticks,
        cut_short: !is_complete,
        player: course.player.clone(),
        world,
    })
}

/// The flood comes first, so that a small budget is spent near the spawn.
fn explore(search: &mut Search) -> Result<(), Halt> {
    search.flood()?;
    survey(search.stage, search.surfaces)?;
    search.exhaust()
}

struct Reporter<'a, 'b> {
    stage: Stage<'b>,
    surfaces: Surfaces,
    found: Findings,
    start: &'a World,
}

impl Reporter<'_, '_> {
    fn item(&mut self, index: usize, unreached: Status) -> Result<Item, CheckError> {
        let prize = &self.stage.course.prizes[index];
        let (status, mark) = match self.found.prizes.get(&index) {
            Some(arrival) => (Status::Reached, arrival.mark),
            None => (unreached, self.best_try(Aim::Prize(index)).1),
        };
        let (replay, closest, hazards) = self.replay(mark)?;
        let (kind, name, bounds) = (prize.kind, prize.name.clone(), prize.bounds);
        Ok(Item { kind, name, bounds, status, replay, closest, short_by: gap(closest, bounds), hazards })
    }

    fn missed_surfaces(&self) -> Vec<MissedSurface> {
        let missed = (0..self.surfaces.all.len() as SurfaceId).filter(|id| !self.found.surfaces.contains_key(id));
        let describe = |id| {
            let (short_by, mark) = self.best_try(Aim::Surface(id));
            MissedSurface { line: self.line(id), closest: self.stage.body_at(mark.center), short_by }
        };
        let mut missed: Vec<_> =
            missed.filter(|&id| self.surfaces.get(id).is_inside(&self.stage)).map(describe).collect();
        missed.sort_by(|a, b| a.short_by.total_cmp(&b.short_by));
        missed
    }

    fn trap(&mut self, inside: &[SurfaceId]) -> Result<Trap, CheckError> {
        let (replay, entry, _) = self.replay(self.found.surfaces[&inside[0]].mark)?;
        let centers = inside.iter().flat_map(|&id| &self.surfaces.get(id).path);
        let bounds = centers.fold(entry, |bounds, &center| bounds.union(self.stage.body_at(center)));
        Ok(Trap { bounds, lines: inside.iter().map(|&id| self.line(id)).collect(), replay })
    }

    /// The spawn is always covered, so there is always one.
    fn best_try(&self, aim: Aim) -> (f32, Mark) {
        self.found.coverage.nearest(&aim.zone(&self.stage, &self.surfaces), 0.0)[0]
    }

    fn line(&self, id: SurfaceId) -> Vec<Vec2> {
        let to_feet = Vec2::new(0.0, -self.stage.up * self.stage.half.y);
        self.surfaces.get(id).path.iter().map(|&center| center + to_feet).collect()
    }

    /// Plays the route to `mark` in a fresh world. Returns it, the box where it ends, and the hazards on the way.
    fn replay(&mut self, mark: Mark) -> Result<(Replay, Aabb, Vec<Aabb>), CheckError> {
        let (replay, mut hazards) = (self.found.tape.replay(mark.moment), Vec::new());
        let mut player = self.stage.course.player.clone();
        self.stage.world.clone_from(self.start);
        for input in replay.inputs() {
            let frame = player.update(&mut self.stage.world, input, DT)?;
            if self.stage.is_hurt(&frame) {
                self.stage.list_hazards(&frame, &mut hazards)?;
            }
        }
        let end = self.stage.world.bounds(player.body)?;
        if end.center() != mark.center {
            return Err(CheckError::ReplayDiffers { found: mark.center, replayed: end.center() });
        }
        Ok((replay, end, hazards))
    }
}
