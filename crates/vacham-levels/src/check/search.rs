//! The search: from each new state, try every move, and keep the states that are unlike any before.
//!
//! States are exact and only their keys are rounded, so every route found is real. Routes that run into a hazard wait
//! until all safer ones are spent, so the first route to anything is also the safest.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashMap;
use vacham::Frame;

use super::ItemKind;
use super::coverage::{Coverage, Mark};
use super::meter::Halt;
use super::moves::{Move, Repertoire, StateKey};
use super::replay::{Keys, Tape};
use super::stage::{Pose, Stage};
use super::surfaces::{SurfaceId, Surfaces};

/// No move is kept up for longer than this without finding a new state, in ticks.
const LONGEST_MOVE: u32 = 600;
/// How far outside the level the search branches, in steps of its resolution. Jumps are followed further.
const MARGIN: f32 = 8.0;

/// Once this many poses wait, each further one costs the budget this many ticks, so that memory is bounded too.
const LONG_QUEUE: usize = 250_000;
const WAITING_COST: u64 = 64;

/// What a search has found.
pub(super) struct Findings {
    pub(super) tape: Tape,
    pub(super) coverage: Coverage,
    /// The first arrival at each prize, by its place in the course's list.
    pub(super) prizes: BTreeMap<usize, Arrival>,
    /// The first arrival on each surface.
    pub(super) surfaces: BTreeMap<SurfaceId, Arrival>,
}

#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub(super) mark: Mark,
    pub(super) hurts: u32,
}

/// The states met so far. Of two with one key, the one with more air jumps left can do more.
#[derive(Default)]
struct Seen(FxHashMap<StateKey, u32>);

impl Seen {
    fn insert(&mut self, key: StateKey, pose: &Pose) -> bool {
        let worth = pose.player.air_jumps_left().min(8) + 1;
        let best = self.0.entry(key).or_insert(0);
        let is_better = worth > *best;
        *best = worth.max(*best);
        is_better
    }
}

pub(super) struct Search<'a, 'b> {
    pub(super) stage: &'a mut Stage<'b>,
    pub(super) surfaces: &'a mut Surfaces,
    pub(super) start: Pose,
    pub(super) found: Findings,
    repertoire: Repertoire,
    seen: Seen,
    /// Poses to go on from, each with the move that has been tried from it already.
    queue: VecDeque<(Pose, Option<Move>)>,
    longest_queue: usize,
    /// Poses that have just run into a hazard.
    hurt: Vec<Pose>,
    seen_hurt: Seen,
}

impl<'a, 'b> Search<'a, 'b> {
    /// A search from a `start` that stands on a surface is for a way out of there, and ends as soon as it has one.
    pub(super) fn new(stage: &'a mut Stage<'b>, surfaces: &'a mut Surfaces, start: Pose) -> Self {
        let mut coverage = Coverage::new(stage.resolution.max(stage.half.max_element() / 8.0));
        coverage.add(Mark::of(&start));
        Self {
            found: Findings { tape: Tape::new(), coverage, prizes: BTreeMap::new(), surfaces: BTreeMap::new() },
            repertoire: Repertoire::new(stage),
            queue: VecDeque::from([(start.clone(), None)]),
            longest_queue: LONG_QUEUE,
            seen: Seen::default(),
            hurt: Vec::new(),
            seen_hurt: Seen::default(),
            stage,
            surfaces,
            start,
        }
    }

    pub(super) fn has_escaped(&self) -> bool {
        self.start.surface.is_some_and(|surface| self.surfaces.get(surface).has_exit)
    }

    /// Goes on until there is no new state short of another hazard.
    pub(super) fn flood(&mut self) -> Result<(), Halt> {
        let mut moves = Vec::new();
        while !self.has_escaped()
            && let Some((pose, tried)) = self.queue.pop_front()
        {
            let waiting = self.queue.len().max(self.longest_queue);
            self.stage.meter.spend((waiting - self.longest_queue) as u64 * WAITING_COST)?;
            self.longest_queue = waiting;
            self.repertoire.list(self.stage, &pose, &mut moves);
            for &next in moves.iter().filter(|&&next| Some(next) != tried) {
                self.stage.restore(&pose)?;
                match next {
                    Move::Keep(keys) => self.keep(pose.clone(), keys)?,
                    Move::Creep(run) => self.creep(pose.clone(), run)?,
                }
            }
        }
        Ok(())
    }

    /// Lets the routes that ran into a hazard go on, and tells whether there were any.
    pub(super) fn brave_hazards(&mut self) -> bool {
        for pose in std::mem::take(&mut self.hurt) {
            self.record(&pose);
            self.branch(&pose, None);
        }
        !self.queue.is_empty()
    }

    /// Plays `route` from `pose`, and branches all along it and from its end.
    pub(super) fn follow(&mut self, mut pose: Pose, route: &[Keys]) -> Result<(), Halt> {
        self.stage.restore(&pose)?;
        for &keys in route {
            if self.advance(&mut pose, keys)?.is_none() {
                return Ok(());
            }
            self.branch(&pose, None);
        }
        self.queue.push_back((pose, None));
        Ok(())
    }

    fn keep(&mut self, mut pose: Pose, mut keys: Keys) -> Result<(), Halt> {
        let (mut newest, mut stale, mut since_new) = (self.repertoire.key(&pose), 0, 0);
        let mut took_off = pose.airborne == 0;
        while since_new < LONGEST_MOVE
            && let Some(frame) = self.advance(&mut pose, keys)?
            && frame.jumped >= keys.press
        {
            keys = keys.kept();
            took_off |= pose.airborne == 0 || (frame.jumped && !frame.air_jumped);
            if let Some(key) = self.branch(&pose, Some(Move::Keep(keys))) {
                (newest, stale, since_new) = (key, 0, 0);
                continue;
            }
            since_new += 1;
            // A flight from a take-off is followed to its end, or a weaker one through the same states would hide it.
            if took_off && pose.airborne > 0 {
                continue;
            }
            stale += 1;
            let is_still = frame.bounds == frame.previous_bounds;
            if is_still || (stale >= self.repertoire.patience(&pose) && self.repertoire.key(&pose) != newest) {
                break;
            }
        }
        Ok(())
    }

    /// Taps until the hero comes to rest in another place, or falls.
    fn creep(&mut self, mut pose: Pose, run: i8) -> Result<(), Halt> {
        let from = self.repertoire.key(&pose);
        for _ in 0..LONGEST_MOVE {
            let run = if pose.player.velocity.x == 0.0 { run } else { 0 };
            let Some(frame) = self.advance(&mut pose, Keys { run, ..Keys::default() })? else { break };
            if !frame.grounded {
                return self.keep(pose, Keys::default());
            }
            if frame.blocked || (pose.player.velocity.x == 0.0 && self.repertoire.key(&pose) != from) {
                self.branch(&pose, None);
                break;
            }
        }
        Ok(())
    }

    /// Queues `pose` if it is unlike any before, and then returns its key.
    fn branch(&mut self, pose: &Pose, tried: Option<Move>) -> Option<StateKey> {
        let key = self.repertoire.key(pose);
        if !(self.seen.insert(key, pose) && self.is_in_range(pose)) {
            return None;
        }
        self.queue.push_back((pose.clone(), tried));
        Some(key)
    }

    fn is_in_range(&self, pose: &Pose) -> bool {
        let margin = self.stage.half * 2.0 + self.stage.resolution * MARGIN;
        self.stage.is_inside(pose.bounds.grown(margin))
    }

    /// Runs and records one tick. Nothing is returned if the route ends there, for now or for good.
    fn advance(&mut self, pose: &mut Pose, keys: Keys) -> Result<Option<Frame>, Halt> {
        let hurts = pose.hurts;
        let frame = self.tick(pose, keys)?;
        pose.moment = self.found.tape.after(pose.moment, keys);
        if pose.hurts > hurts {
            if self.seen_hurt.insert(self.repertoire.key(pose), pose) {
                self.hurt.push(pose.clone());
            }
            return Ok(None);
        }
        self.record(pose);
        Ok((!self.stage.is_lost(pose.bounds)).then_some(frame))
    }

    /// Runs one tick, and keeps track of the surface underfoot.
    pub(super) fn tick(&mut self, pose: &mut Pose, keys: Keys) -> Result<Frame, Halt> {
        let frame = self.stage.tick(pose, keys)?;
        if frame.grounded && !pose.in_hazard {
            let surface = match self.surfaces.at(pose.bounds.center()) {
                Some(known) => known,
                None => {
                    let traced = self.surfaces.trace(self.stage, &frame)?;
                    self.stage.restore(pose)?;
                    traced
                }
            };
            if let Some(last) = pose.surface.replace(surface).filter(|&last| last != surface) {
                self.surfaces.link(last, surface);
            }
        }
        Ok(frame)
    }

    fn record(&mut self, pose: &Pose) {
        let arrival = Arrival { mark: Mark::of(pose), hurts: pose.hurts };
        self.found.coverage.add(arrival.mark);
        if let Some(surface) = pose.surface.filter(|_| pose.player.is_grounded() && !pose.in_hazard) {
            self.found.surfaces.entry(surface).or_insert(arrival);
        }
        let course = self.stage.course;
        for prize in self.stage.prizes_at(pose.bounds) {
            self.found.prizes.entry(prize).or_insert(arrival);
            if let Some(surface) = pose.surface.filter(|_| course.prizes[prize].kind == ItemKind::Goal) {
                self.surfaces.mark_exit(surface);
            }
        }
        let reached = &mut self.stage.meter.progress.reached;
        *reached = self.found.prizes.len().max(*reached);
    }
}
