//! What it costs to save and to restore the world of pairs-2k, beside one of its steps.

use vacham::{Collider, Events, Tile, Tilemap, World};

use super::{add_movers, place};
use crate::bench::{Bench, Target};
use crate::timing::{Check, Outcome, outcome, timed};
use crate::workloads::{self as scenes, Pairs};

#[derive(Clone, Copy)]
enum Part {
    Save,
    Step,
    Restore,
}

pub fn save_and_restore(bench: &mut Bench) {
    let scene = scenes::pairs(2000, 240);
    let rows @ [step, save, restore, tiled] = bench.compare([
        ("step", &|| run(&scene, World::new(), Part::Step)),
        ("save", &|| run(&scene, World::new(), Part::Save)),
        ("restore", &|| run(&scene, World::new(), Part::Restore)),
        ("save with 16M tiles", &|| run(&scene, tiled_world(), Part::Save)),
    ]);
    bench.require_agreement(&rows, 0.0);
    for row in [save, restore, tiled] {
        bench.record_ratio(row, step, Target::AtMost(0.25));
    }
}

/// A world with one tilemap of 4096 x 4096 cells, a third of them solid.
pub fn tiled_world() -> World {
    let (mut world, mut map) = (World::new(), Tilemap::new(4096, 4096, [16.0; 2]).unwrap());
    (0..4096 * 4096).step_by(3).for_each(|cell| map.set(cell % 4096, cell / 4096, Tile::SOLID).unwrap());
    world.insert(Collider::tiles(map)).unwrap();
    world
}

/// Saves the world, plays a frame, takes it back and plays it again. Checksum: enter events on the replays.
fn run(scene: &Pairs, mut world: World, part: Part) -> Outcome {
    let ids = add_movers(&mut world, &scene.frames[0]);
    let (mut saved, mut events) = (world.clone(), Events::new());
    let (mut ms, mut check) = ([const { Vec::new() }; 3], Check::default());
    for frame in &scene.frames {
        timed(&mut ms[Part::Save as usize], || saved.clone_from(&world));
        place(&mut world, &ids, frame);
        timed(&mut ms[Part::Step as usize], || world.step(&mut events));
        timed(&mut ms[Part::Restore as usize], || world.clone_from(&saved));
        place(&mut world, &ids, frame);
        world.step(&mut events);
        check.count += events.entered().count() as u64;
    }
    outcome(std::mem::take(&mut ms[part as usize]), check)
}
