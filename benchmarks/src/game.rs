//! The rules of the game frame, which are the same whatever library is under them.

use crate::harness::core_of;
use crate::timing::{Check, Outcome, outcome, timed};
use crate::workloads::*;

const FRAMES: usize = 160;

/// A runner turns round after this many frames of getting nowhere.
const PATIENCE: u32 = 3;

/// What the game needs of a library. Runners pass through each other, and so do bullets.
pub trait Engine {
    /// Removes the runner in `slot`, unless that is one past the last, and adds a new one there.
    fn spawn_runner(&mut self, slot: usize, centre: V2);

    /// The same for a bullet.
    fn spawn_bullet(&mut self, slot: usize, centre: V2);

    /// One tick of a runner's controller. Returns its new centre.
    fn run(&mut self, slot: usize, direction: f32, jump: bool) -> V2;

    /// Steps the world and moves each bullet. Sets `struck` for those that met the ground or a runner on the way.
    fn fly(&mut self, steps: &[V2], struck: &mut [bool]);

    /// Whether neither the ground nor another runner is in the way.
    fn sees(&self, slot: usize, from: V2, to: V2) -> bool;
}

struct Runner {
    centre: V2,
    direction: f32,
    stalled_for: u32,
}

/// Checksum: bullets that struck / sight lines that were clear.
pub fn drive_game(scene: &Game, mut engine: impl Engine) -> Outcome {
    let start = |c: &Character| Runner { centre: c.pos, direction: c.vel[0].signum(), stalled_for: 0 };
    let mut runners: Vec<Runner> = scene.hills.characters.iter().map(start).collect();
    runners.iter().enumerate().for_each(|(slot, runner)| engine.spawn_runner(slot, runner.centre));
    let mut bullets = Bullets::new(scene, &mut engine);
    let (mut spawns, mut glances) = (scene.spawns.iter().cycle(), scene.glances.iter().cycle());

    let (mut ms, mut check) = (Vec::new(), Check::default());
    for frame in 0..FRAMES {
        let in_turn = |count: usize| (frame * count..(frame + 1) * count).map(|slot| slot % RUNNERS);
        timed(&mut ms, || {
            for (slot, &centre) in in_turn(RESPAWNS_PER_FRAME).zip(&mut spawns) {
                engine.spawn_runner(slot, centre);
                runners[slot].centre = centre;
            }
            for (slot, runner) in runners.iter_mut().enumerate() {
                runner.arrive(engine.run(slot, runner.direction, (frame + slot).is_multiple_of(120)));
            }
            check.count += bullets.fly(&mut engine);
            for (slot, glance) in in_turn(SIGHT_LINES).zip(&mut glances) {
                let eye = runners[slot].centre;
                check.sum += f64::from(engine.sees(slot, eye, [eye[0] + glance[0], eye[1] + glance[1]]));
            }
            bullets.reload(&mut engine);
        });
    }
    check.sunk = runners.iter().filter(|runner| scene.hills.hits(core_of(runner.centre))).count();
    outcome(ms, check)
}

impl Runner {
    fn arrive(&mut self, centre: V2) {
        self.stalled_for = if (centre[0] - self.centre[0]).abs() < 0.05 { self.stalled_for + 1 } else { 0 };
        if self.stalled_for == PATIENCE {
            (self.direction, self.stalled_for) = (-self.direction, 0);
        }
        self.centre = centre;
    }
}

struct Bullets<'a> {
    shots: std::iter::Cycle<std::slice::Iter<'a, (V2, V2)>>,
    steps: Vec<V2>,
    frames_left: Vec<u32>,
    struck: Vec<bool>,
}

impl<'a> Bullets<'a> {
    fn new(scene: &'a Game, engine: &mut impl Engine) -> Self {
        let (steps, frames_left, struck) = (vec![[0.0; 2]; BULLETS], vec![0; BULLETS], vec![false; BULLETS]);
        let mut bullets = Self { shots: scene.shots.iter().cycle(), steps, frames_left, struck };
        bullets.reload(engine);
        bullets
    }

    /// Returns how many struck.
    fn fly(&mut self, engine: &mut impl Engine) -> u64 {
        self.struck.fill(false);
        engine.fly(&self.steps, &mut self.struck);
        self.frames_left
            .iter_mut()
            .zip(&self.struck)
            .for_each(|(left, &struck)| *left = if struck { 0 } else { *left - 1 });
        self.struck.iter().filter(|&&struck| struck).count() as u64
    }

    /// Replaces each spent bullet with a new one.
    fn reload(&mut self, engine: &mut impl Engine) {
        let spent = self.frames_left.iter_mut().enumerate().filter(|(_, left)| **left == 0);
        for ((slot, frames_left), &(centre, step)) in spent.zip(&mut self.shots) {
            engine.spawn_bullet(slot, centre);
            (self.steps[slot], *frames_left) = (step, BULLET_LIFE);
        }
    }
}

/// Puts `item` in `slot`, which may be one past the last, and returns what was there.
pub fn put<T>(items: &mut Vec<T>, slot: usize, item: T) -> Option<T> {
    items.push(item);
    (slot + 1 < items.len()).then(|| items.swap_remove(slot))
}
