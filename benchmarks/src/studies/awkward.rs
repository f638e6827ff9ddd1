//! Worlds that defeat a plain grid, each beside an ordinary one.

use vacham::{Aabb, Events, Filter, Layers, World};

use super::{add_movers, mover, place};
use crate::bench::Bench;
use crate::harness::{Outcome, drive_batch};
use crate::timing::{Check, outcome, timed};
use crate::workloads::{self as scenes, Rect, Rng, V2};
use crate::{ours, ours_on_hills};

const BILLION: f32 = 1e9;

/// 2,000 moving boxes on one point. If they may meet, that is two million pairs.
pub fn one_point(bench: &mut Bench) {
    let spread = scenes::pairs(2000, 12).frames;
    let piled: Vec<_> = (0..12).map(|frame| vec![[frame as f32, 0.0]; 2000]).collect();
    let run = |frames: &[Vec<V2>], mask: Layers| {
        let (mut world, mut events, mut ms) = (World::new(), Events::new(), Vec::new());
        let ids: Vec<_> = frames[0].iter().map(|&centre| world.insert(mover(centre).mask(mask)).unwrap()).collect();
        for frame in frames {
            timed(&mut ms, || {
                place(&mut world, &ids, frame);
                world.step(&mut events);
            });
        }
        outcome(ms, Check { count: events.stayed().count() as u64, ..Check::default() })
    };
    let [spread, meeting, masked] = bench.compare([
        ("spread out", &|| run(&spread, Layers::ALL)),
        ("all meeting", &|| run(&piled, Layers::ALL)),
        ("masked apart", &|| run(&piled, Layers::bit(1))),
    ]);
    bench.record_ratio(meeting, spread, None);
    bench.record("all meeting: nanoseconds a pair", meeting.median_ms * 1e6 / (meeting.check.count / 2) as f64, None);
    bench.record_ratio(masked, spread, None);
}

/// pairs-100k with a collider over the whole world, with one far away, and with every box teleporting every frame.
pub fn odd_colliders(bench: &mut Bench) {
    let plain = scenes::pairs(100_000, 12);
    let [mut giant, mut far, mut teleporting] = [(); 3].map(|()| plain.clone());
    giant.statics.push(Rect { min: [0.0; 2], max: [10_000.0; 2] });
    far.frames.iter_mut().zip(1..).for_each(|(frame, n)| frame.push([BILLION - 64.0 * n as f32; 2]));
    let shuffle = &mut Rng::stream(11);
    for frame in &mut teleporting.frames {
        (1..frame.len()).for_each(|i| frame.swap(i, shuffle.below(i + 1)));
    }
    let [plain, giant, far, teleporting] = bench.compare([
        ("plain", &|| ours::pairs(&plain)),
        ("one as large as all", &|| ours::pairs(&giant)),
        ("one a billion away", &|| ours::pairs(&far)),
        ("all teleporting", &|| ours::pairs(&teleporting)),
    ]);
    bench.require_agreement(&[plain, giant, far], 0.0);
    for row in [giant, far, teleporting] {
        bench.record_ratio(row, plain, None);
    }
}

/// The rays workload with every ray a billion long: going out, and coming in from the far end.
pub fn long_rays(bench: &mut Bench) {
    let [plain, mut outward, mut inward] = [(); 3].map(|()| scenes::queries());
    let length = 0.999 * BILLION;
    outward.rays.iter_mut().for_each(|ray| ray.len = length);
    for ray in &mut inward.rays {
        (ray.origin, ray.len) = ([0, 1].map(|k| ray.origin[k] - ray.dir[k] * length), length);
    }
    let [plain, outward, inward] = bench.compare([
        ("up to 600 long", &|| ours::rays(&plain)),
        ("a billion out", &|| ours::rays(&outward)),
        ("a billion in", &|| ours::rays(&inward)),
    ]);
    bench.record_ratio(outward, plain, None);
    bench.record_ratio(inward, plain, None);
}

/// Moves in every direction on the hills, through the open sky or into the ground.
pub fn long_moves(bench: &mut Bench) {
    let (scene, mut rng) = (scenes::hills(10_000), Rng::stream(12));
    let directions: Vec<V2> = scene.characters.iter().map(|_| rng.direction()).collect();
    let run = |length: f32| {
        let mut world = ours_on_hills::terrain(&scene);
        let ids: Vec<_> =
            scene.characters.iter().map(|c| world.insert(ours_on_hills::runner(c.pos)).unwrap()).collect();
        drive_batch(|check| {
            for ((&id, character), direction) in ids.iter().zip(&scene.characters).zip(&directions) {
                world.set_position(id, character.pos).unwrap();
                check.add(world.move_and_slide(id, direction.map(|d| d * length)).unwrap().moved.length());
            }
        })
    };
    let [short, long] = bench.compare([("10 long", &|| run(10.0)), ("a billion long", &|| run(0.999 * BILLION))]);
    bench.record_ratio(long, short, None);
}

/// A million moves of 10,000 boxes, with a query after each. A frame is all of them.
pub fn no_step(bench: &mut Bench) {
    let frames = scenes::pairs(10_000, 101).frames;
    let run = |steps: bool| -> Outcome {
        let (mut world, mut events, mut found) = (World::new(), Events::new(), Vec::new());
        let (ids, mut ms, mut check) = (add_movers(&mut world, &frames[0]), Vec::new(), Check::default());
        timed(&mut ms, || {
            for frame in &frames[1..] {
                for (&id, &centre) in ids.iter().zip(frame) {
                    world.set_position(id, centre).unwrap();
                    world.overlap_rect(Aabb::from_center(centre, [32.0; 2]), Filter::solids(), &mut found);
                    check.add(found.len() as f32);
                }
                if steps {
                    world.step(&mut events);
                }
            }
        });
        outcome(ms, check)
    };
    let [stepped, never] = bench.compare([("with 100 steps", &|| run(true)), ("with no step", &|| run(false))]);
    bench.require_agreement(&[stepped, never], 0.0);
    bench.record_ratio(never, stepped, None);
}
