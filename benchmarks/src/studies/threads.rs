//! One thread against two, with the `parallel` feature.

use rayon::{ThreadPool, ThreadPoolBuilder};
use vacham::{Filter, MoveOptions};

use crate::bench::{Bench, Target};
use crate::harness::{Outcome, drive_batch};
use crate::ours_on_hills::{runner, terrain};
use crate::{ours, workloads as scenes};

const LARGE: Option<Target> = Some(Target::AtLeast(1.5));

/// No slower, give or take the clock's noise.
const SMALL: Option<Target> = Some(Target::AtLeast(0.95));

pub fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can be started")
}

pub fn one_against_two(bench: &mut Bench) {
    let (large, small) = (scenes::pairs(100_000, 16), scenes::pairs(2000, 240));
    gain(bench, ["pairs-100k on one", "pairs-100k on two"], LARGE, || ours::pairs(&large));
    gain(bench, ["pairs-2k on one", "pairs-2k on two"], SMALL, || ours::pairs(&small));
    let (large, small) = (scenes::crowd(1_000_000, 12), scenes::crowd(2000, 240));
    gain(bench, ["crowd-1m on one", "crowd-1m on two"], LARGE, || ours::crowd(&large));
    gain(bench, ["crowd-2k on one", "crowd-2k on two"], SMALL, || ours::crowd(&small));
    let (queries, hills) = (scenes::queries(), scenes::hills(10_000));
    gain(bench, ["ray batch on one", "ray batch on two"], None, || ray_batch(&queries));
    gain(bench, ["move batch on one", "move batch on two"], None, || move_batch(&hills));
}

/// The rays of the rays workload, in one call.
fn ray_batch(scene: &scenes::Queries) -> Outcome {
    let ends = |ray: &scenes::Segment| (ray.origin, [0, 1].map(|k| ray.origin[k] + ray.dir[k] * ray.len));
    let (world, rays, mut hits) = (ours::shapes(scene), Vec::from_iter(scene.rays.iter().map(ends)), Vec::new());
    drive_batch(|check| {
        world.raycast_batch(&rays, Filter::solids(), &mut hits);
        hits.iter().flatten().for_each(|hit| check.add(hit.distance));
    })
}

/// The characters of move-slopes, running and falling in one call.
fn move_batch(scene: &scenes::Hills) -> Outcome {
    let (mut world, mut movements) = (terrain(scene), Vec::new());
    let add = |c: &scenes::Character| (world.insert(runner(c.pos)).unwrap(), [c.vel[0] * scenes::DT, -8.0]);
    let moves: Vec<_> = scene.characters.iter().map(add).collect();
    drive_batch(|check| {
        world.move_batch(&moves, MoveOptions::new(), &mut movements).unwrap();
        movements.iter().for_each(|movement| check.add(movement.moved.x.abs()));
    })
}

fn gain(bench: &mut Bench, names: [&'static str; 2], target: Option<Target>, run: impl Fn() -> Outcome + Sync) {
    let [one, two] = [1, 2].map(pool);
    let rows @ [one, two] = bench.compare([(names[0], &|| one.install(&run)), (names[1], &|| two.install(&run))]);
    bench.require_agreement(&rows, 0.0);
    bench.record_ratio(one, two, target);
}
