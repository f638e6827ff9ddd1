//! Long random runs of all three controllers, with every move on, in rooms that are edited under them.
//!
//! `VACHAM_SOAK=n` makes them n times as long, `VACHAM_SOAK_SECONDS=n` runs them for that long instead, and `SEED=n`
//! starts from another seed. With `--nocapture` they print each failure at once, and how many moves were made.

mod actor;
mod promises;
mod room;

use std::time::{Duration, Instant};

use fastrand::Rng;
use vacham::{Events, Vec2};

use self::actor::{Actor, Step};
use self::promises::Broken;
use self::room::{Room, between};
use crate::scene::DT;

/// Ticks of steady input in a still room, with which each round ends.
const CALM_TICKS: usize = 120;
const MOST_FAILURES: usize = 40;

#[test]
fn no_body_falls_through_sticks_or_stalls() {
    soak(300, |run| {
        (0..3).try_for_each(|round| {
            (0..120).try_for_each(|_| run.wild_tick())?;
            let index = round % run.actors.len();
            let calm = (0..CALM_TICKS).map(|_| run.tick(index, DT)).collect::<Result<Vec<_>, _>>()?;
            run.judge_calm(index, &calm)
        })
    });
}

/// Jitters and stalls show only under steady input, which this tries in five times as many places for each move.
#[test]
fn no_body_jitters_or_stalls_wherever_it_is_steered() {
    soak(60, |run| {
        (0..40).try_for_each(|round| {
            (0..8).try_for_each(|_| run.wild_tick())?;
            let (index, mut calm) = (round % run.actors.len(), Vec::<Step>::new());
            run.actors[index].change_input(&mut run.rng);
            while calm.len() < CALM_TICKS {
                let is_at_rest = calm.len() > 12 && calm.iter().rev().take(10).all(|step| step.moved == Vec2::ZERO);
                calm.push(if is_at_rest { calm[calm.len() - 1] } else { run.tick(index, DT)? });
            }
            run.judge_calm(index, &calm)
        })
    });
}

fn soak(usual_seeds: u64, play: impl Fn(&mut Run) -> Result<(), Broken>) {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect("a whole number"));
    let (first, count) = (number("SEED").unwrap_or(0), usual_seeds * number("VACHAM_SOAK").unwrap_or(1));
    let deadline = number("VACHAM_SOAK_SECONDS").map(|seconds| Instant::now() + Duration::from_secs(seconds));
    let (mut seed, mut moves, mut failures) = (first, 0, Vec::new());
    while deadline.map_or(seed < first + count, |end| Instant::now() < end) && failures.len() < MOST_FAILURES {
        let mut run = Run::new(seed);
        let failure = play(&mut run).err().map(|Broken(how)| format!("SEED={seed}, move {}: {how}", run.moves));
        failures.extend(failure.inspect(|failure| println!("{failure}")));
        (seed, moves) = (seed + 1, moves + run.moves);
    }
    println!("{}: {moves} moves, in seeds {first}..{seed}", std::thread::current().name().unwrap_or("soak"));
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

struct Run {
    seed: u64,
    rng: Rng,
    room: Room,
    actors: Vec<Actor>,
    events: Events,
    moves: u64,
}

impl Run {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut room = Room::new(&mut rng);
        let actors = (0..rng.usize(1..4)).map(|_| Actor::new(&mut rng, &mut room)).collect();
        Self { seed, rng, room, actors, events: Events::default(), moves: 0 }
    }

    fn judge_calm(&self, index: usize, calm: &[Step]) -> Result<(), Broken> {
        promises::a_body_that_cannot_fall_has_ground(calm)?;
        promises::a_steered_body_rests_only_where_it_is_stopped(&self.room.world, &self.actors[index], calm)?;
        promises::steady_input_gives_headway_or_rest(calm)
    }

    fn wild_tick(&mut self) -> Result<(), Broken> {
        let Self { rng, room, .. } = self;
        let dt = [0.0, between(rng, 0.001, 0.05), DT, DT, DT, DT, DT, DT][rng.usize(..8)];
        if rng.u8(..3) == 0 {
            room.edit(rng, self.actors[0].body);
        }
        // The platforms move before some bodies and after others.
        let platforms_turn = rng.usize(..=self.actors.len());
        for index in 0..=self.actors.len() {
            let Self { rng, room, actors, .. } = self;
            if index == platforms_turn {
                room.move_platforms(dt);
            }
            let Some(actor) = actors.get_mut(index) else { break };
            match rng.u8(..40) {
                0..3 => actor.edit_body(rng, &mut room.world),
                3..7 => actor.change_input(rng),
                7 => actor.meddle(rng),
                _ => {}
            }
            self.tick(index, dt)?;
        }
        self.room.world.step(&mut self.events);
        Ok(())
    }

    fn tick(&mut self, index: usize, dt: f32) -> Result<Step, Broken> {
        let (room, actor) = (&mut self.room, &mut self.actors[index]);
        let start = promises::Start::of(&room.world, actor);
        let step = actor.tick(&mut room.world, dt);
        self.moves += 1;
        promises::a_body_stays_in_a_closed_room(room, &step)?;
        promises::a_body_in_a_solid_is_reported(&room.world, actor, &step)?;
        promises::a_shallow_overlap_is_undone(start, &step)?;
        promises::a_short_move_reports_what_stopped_it(&room.world, actor, start, &step)?;
        Ok(step)
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        if std::thread::panicking() {
            println!("SEED={} panicked after {} moves", self.seed, self.moves);
        }
    }
}
