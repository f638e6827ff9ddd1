//! Making a move: what comes before the solver, and what is stored after it.

use glam::{Vec2, Vec2Swizzles, Vec4Swizzles};

use super::motion::{Memory, Motion, Moves};
use super::mover::Log;
use super::solve::{gather_and_run, plan, plan_in_the_open, solve};
use super::spot::{Outcome, Spot};
use super::subject::Subject;
use super::{Gait, MoveOptions, Movement};
use crate::colliders::{Colliders, Flags};
use crate::error::{self, Error};
use crate::events::Paths;
use crate::geometry::{Aabb, vec2};
use crate::query::{Hit, View};
use crate::settings::Settings;
use crate::simd::with_best_instructions;
use crate::tiles::{Layout, Tilemap};

pub(crate) fn dry_run(
    colliders: &Colliders,
    motion: &Motion,
    slot: u32,
    delta: Vec2,
    options: &MoveOptions,
) -> Movement {
    let mut movement = Movement::default();
    plan((colliders, motion), slot, (Gait::Slide, delta), options, &mut Log::default(), &mut movement);
    movement
}

impl Moves<'_> {
    /// Makes a move, fills in `movement`, which has no hits, and lists all that it met in `hits`.
    #[inline(always)]
    pub(crate) fn make(
        &mut self,
        slot: u32,
        way: (Gait, Vec2),
        options: &MoveOptions,
        hits: Option<&mut Vec<Hit>>,
        movement: &mut Movement,
    ) -> Result<(), Error> {
        if options.push || hits.is_some() || Paths::leaves_path(self.colliders, slot) {
            return self.make_in_full(slot, way, options, hits, movement);
        }
        // A body that was on the ground most likely still is, so it is spared the look.
        if way.0 == Gait::Slide
            && !self.colliders.body(slot).is(Flags::HAS_CARRIER)
            && let Some(outcome) = plan_in_the_open((self.colliders, self.motion), slot, way.1, options, movement)
        {
            return self.commit(slot, outcome, movement.bounds, options);
        }
        make_quietly(self.colliders, self.motion, (slot, way.0), way.1, options, movement)
    }

    #[inline(never)]
    fn make_in_full(
        &mut self,
        slot: u32,
        way: (Gait, Vec2),
        options: &MoveOptions,
        hits: Option<&mut Vec<Hit>>,
        movement: &mut Movement,
    ) -> Result<(), Error> {
        if options.push {
            self.push_ahead(slot, way, options)?;
        }
        self.tracing(slot, |moves, corners| {
            let outcome =
                plan((moves.colliders, moves.motion), slot, way, options, &mut Log { corners, hits }, movement);
            moves.commit(slot, outcome, movement.bounds, options)
        })
    }

    /// Runs `make`, with a list for the corners of the path if the slot leaves one, and records that path.
    pub(super) fn tracing<T>(
        &mut self,
        slot: u32,
        make: impl FnOnce(&mut Self, Option<&mut Vec<Vec2>>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (mut corners, leaves_path) =
            (std::mem::take(&mut self.motion.scratch.corners), Paths::leaves_path(self.colliders, slot));
        corners.clear();
        corners.extend(leaves_path.then(|| self.colliders.center(slot)));
        let made = make(self, leaves_path.then_some(&mut corners));
        if made.is_ok() && leaves_path {
            self.paths.record(self.colliders, slot, &corners);
        }
        self.motion.scratch.corners = corners;
        made
    }

    /// Frees a body as its own move would, if that can be done. It keeps its carrier.
    pub(super) fn free_among_solids(&mut self, slot: u32) {
        let options = MoveOptions::new().depenetrate(true).up(self.motion.up(self.colliders, slot).unit().as_vec2());
        let (parts, mut movement) = ((&*self.colliders, &*self.motion), Movement::default());
        let outcome = plan(parts, slot, (Gait::Drift, Vec2::ZERO), &options, &mut Log::default(), &mut movement);
        // One that would leave the range of coordinates stays as it is.
        _ = self.put(slot, &Spot::new(outcome.center, movement.bounds));
    }

    /// Ends a body's own move.
    #[inline(always)]
    pub(super) fn commit(
        &mut self,
        slot: u32,
        outcome: Outcome,
        bounds: Aabb,
        options: &MoveOptions,
    ) -> Result<(), Error> {
        commit(self.colliders, self.motion, slot, (outcome, bounds), options)
    }

    /// Ends a move that something else made a body take.
    pub(super) fn put(&mut self, slot: u32, spot: &Spot) -> Result<(), Error> {
        let (id, before) = (self.colliders.id(slot), self.colliders.bounds(slot));
        self.colliders.slide_to(slot, spot.center, spot.bounds)?;
        let mut memory = self.motion.memory(id);
        if let Some(last) = &mut memory.last_bounds {
            // An edit that its next move has yet to deal with stays visible.
            *last = if *last == before { spot.bounds } else { last.translated(spot.bounds.center() - before.center()) };
            self.motion.set_memory(id, memory);
        }
        Ok(())
    }
}

/// A move that pushes nothing and writes nothing down. The parts come apart, so the compiler knows that none aliases.
#[inline]
fn make_quietly(
    colliders: &mut Colliders,
    motion: &mut Motion,
    (slot, gait): (u32, Gait),
    delta: Vec2,
    options: &MoveOptions,
    movement: &mut Movement,
) -> Result<(), Error> {
    let delta = delta.xyxy();
    with_best_instructions(
        #[inline(always)]
        move || {
            let way = (gait, delta.xy());
            let outcome = gather_and_run((colliders, motion), slot, way, options, &mut Log::default(), movement);
            commit(colliders, motion, slot, (outcome, movement.bounds), options)
        },
    )
}

#[inline(always)]
fn commit(
    colliders: &mut Colliders,
    motion: &mut Motion,
    slot: u32,
    (outcome, bounds): (Outcome, Aabb),
    options: &MoveOptions,
) -> Result<(), Error> {
    colliders.slide_to(slot, outcome.center, bounds)?;
    motion.set_carrier(colliders, slot, outcome.carrier);
    if options.depenetrate || options.up.is_some() || motion.may_remember(slot) {
        let id = colliders.id(slot);
        let is_tracked = options.depenetrate || motion.memory(id).last_bounds.is_some();
        let up = options.own_up().filter(|&up| up != colliders.up_side());
        motion.set_memory(id, Memory { up, is_clinging: false, last_bounds: is_tracked.then_some(bounds) });
    }
    colliders.count_move(slot);
    Ok(())
}

impl Tilemap {
    /// Moves a box against this map alone, as [`World::move_with`](crate::World::move_with) would with the map at the origin.
    ///
    /// `settings` says which way is up. Hits name their cell, and their collider is
    /// [`ColliderId::PLACEHOLDER`](crate::ColliderId::PLACEHOLDER).
    ///
    /// ```
    /// use vacham::{Aabb, MoveOptions, Settings, Tile, Tilemap};
    ///
    /// let mut map = Tilemap::new(4, 4, [16.0, 16.0])?;
    /// map.set(0, 3, Tile::SOLID)?;
    /// let hero = Aabb::from_xywh(2.0, 0.0, 12.0, 16.0);
    /// let movement = map.move_box(hero, [0.0, 100.0], MoveOptions::new(), Settings::new())?;
    /// assert_eq!(movement.bounds.max.y, 48.0);
    /// # Ok::<(), vacham::Error>(())
    /// ```
    pub fn move_box(
        &self,
        bounds: Aabb,
        delta: impl Into<[f32; 2]>,
        options: MoveOptions,
        settings: Settings,
    ) -> Result<Movement, Error> {
        let (bounds, delta) = (bounds.checked("bounds")?, error::point("delta", vec2(delta))?);
        options.check()?;
        move_lone_box(self, bounds, delta, &options, settings.y_up)
    }
}

fn move_lone_box(
    map: &Tilemap,
    bounds: Aabb,
    delta: Vec2,
    options: &MoveOptions,
    y_up: bool,
) -> Result<Movement, Error> {
    let (nothing, layout) = (Colliders::new(Settings::new().y_up(y_up))?, Layout::new(map.clone(), y_up));
    let mut movement = Movement::default();
    solve(
        &View::of_map(&nothing, &layout),
        &Subject::lone_box(bounds),
        (Gait::Slide, delta),
        options,
        &mut Log::default(),
        &mut movement,
    );
    Ok(movement)
}
