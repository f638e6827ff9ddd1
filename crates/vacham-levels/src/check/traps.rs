//! Places that can be reached but not left.
//!
//! Most surfaces are cleared by routes that the main search happened to take. Each of the rest gets a search of its
//! own, since the main one drops a route as soon as it joins another.

use std::collections::BTreeSet;

use super::ItemKind;
use super::meter::Halt;
use super::search::{Findings, Search};
use super::stage::Stage;
use super::surfaces::{SurfaceId, Surfaces};

/// Adds each trap to `traps`, as its surfaces. The first is the one by which it was entered.
pub(super) fn find_traps(
    stage: &mut Stage,
    surfaces: &mut Surfaces,
    found: &Findings,
    traps: &mut Vec<Vec<SurfaceId>>,
) -> Result<(), Halt> {
    let is_goal = |prize: usize| stage.course.prizes[prize].kind == ItemKind::Goal;
    let hurts_to_goal = found.prizes.iter().filter(|&(&prize, _)| is_goal(prize)).map(|(_, goal)| goal.hurts).max();
    // Surfaces are numbered as they are met, so the first is the one that the hero drops onto from the spawn.
    if let (None, Some(&home)) = (hurts_to_goal, found.surfaces.keys().next()) {
        surfaces.mark_exit(home);
    }
    let mut trapped = BTreeSet::new();
    for (&id, arrival) in &found.surfaces {
        // A place behind a hazard that need not be touched, such as the bed of a lava pit, is meant to be the end.
        let is_fair = arrival.hurts <= hurts_to_goal.unwrap_or(0);
        if !is_fair || surfaces.get(id).has_exit || trapped.contains(&id) {
            continue;
        }
        let mut player = stage.course.player.clone();
        player.reset();
        stage.place(arrival.mark.center)?;
        let mut start = stage.pose(player)?;
        start.surface = Some(id);
        let mut escape = Search::new(stage, surfaces, start);
        escape.exhaust()?;
        if !escape.has_escaped() {
            let inside = std::iter::once(id).chain(escape.found.surfaces.into_keys());
            let inside = inside.filter(|surface| found.surfaces.contains_key(surface));
            traps.push(inside.filter(|&surface| trapped.insert(surface)).collect());
        }
    }
    Ok(())
}
