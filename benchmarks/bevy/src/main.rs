//! 10,000 moving colliders with events: the cost of a whole `App::update` of one fixed tick, beside avian2d's.
//!
//! Run it with `cargo run --release`. `SEED` picks another scene.

mod apps;
mod scene;

use std::process::ExitCode;
use std::time::Instant;

use apps::{AvianSetUp, Tally};
use bevy::prelude::*;

const COLLIDERS: usize = 10_000;
const WARM_UP: usize = 30;
const ROUNDS: usize = 10;
const TICKS_PER_ROUND: usize = 30;
/// How far apart the two plugins' counts of events may be, as a fraction.
const AGREEMENT: f64 = 0.001;

struct Contender {
    name: &'static str,
    app: App,
    milliseconds: Vec<f64>,
}

impl Contender {
    fn new(name: &'static str, mut app: App) -> Self {
        app.finish();
        app.cleanup();
        (0..WARM_UP).for_each(|_| app.update());
        app.insert_resource(Tally::default());
        Self { name, app, milliseconds: Vec::new() }
    }

    fn run_round(&mut self) {
        for _ in 0..TICKS_PER_ROUND {
            let start = Instant::now();
            self.app.update();
            self.milliseconds.push(start.elapsed().as_secs_f64() * 1e3);
        }
    }

    fn percentile(&self, percent: usize) -> f64 {
        let mut sorted = self.milliseconds.clone();
        sorted.sort_by(f64::total_cmp);
        sorted[sorted.len() * percent / 100]
    }

    fn tally(&self) -> &Tally {
        self.app.world().resource()
    }
}

fn main() -> ExitCode {
    let Ok(seed) = std::env::var("SEED").map_or(Ok(0), |seed| seed.parse()) else {
        eprintln!("SEED must be a whole number");
        return ExitCode::from(2);
    };
    let scene = scene::Scene::new(COLLIDERS, seed);
    let mut contenders = [
        Contender::new("bevy_vacham", apps::vacham(&scene)),
        Contender::new("avian2d, no bodies, Transform", apps::avian(&scene, AvianSetUp::Transforms)),
        Contender::new("avian2d, no bodies, Position", apps::avian(&scene, AvianSetUp::Positions)),
        Contender::new("avian2d, kinematic, Position", apps::avian(&scene, AvianSetUp::Kinematic)),
    ];
    // Taking turns spreads any other load on the machine over all of them.
    for _ in 0..ROUNDS {
        contenders.iter_mut().for_each(Contender::run_round);
    }

    println!("{COLLIDERS} moving colliders, {} ticks, seed {seed}\n", ROUNDS * TICKS_PER_ROUND);
    println!("| plugin | median ms | p99 ms | enters | exits |\n| --- | --- | --- | --- | --- |");
    for contender in &contenders {
        let (median, slow, Tally { enters, exits }) =
            (contender.percentile(50), contender.percentile(99), contender.tally());
        println!("| {} | {median:.3} | {slow:.3} | {enters} | {exits} |", contender.name);
    }
    let [ours, peers @ ..] = &contenders;
    if let Some(peer) = peers.iter().find(|peer| !ours.tally().agrees_with(peer.tally(), AGREEMENT)) {
        eprintln!("{} saw other events, so the times do not compare", peer.name);
        return ExitCode::FAILURE;
    }
    let fastest_peer = peers.iter().map(|peer| peer.percentile(50)).fold(f64::INFINITY, f64::min);
    println!("\nbevy_vacham is {:.1} times as fast as avian2d at its fastest", fastest_peer / ours.percentile(50));
    ExitCode::SUCCESS
}
