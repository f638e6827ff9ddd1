//! Heap bytes for each collider, tile and agent, once warm. The caller's own buffers are not counted.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use vacham::{Aabb, Agent, Collider, Crowd, CrowdIndex, Events, World};

use super::{add_movers, place, rollback, threads};
use crate::bench::{Bench, Target};
use crate::workloads as scenes;

pub fn bytes_each(bench: &mut Bench) {
    let frames = scenes::pairs(100_000, 8).frames;
    for (what, frames) in [("bytes a moving box", &frames[..]), ("bytes a resting box", &frames[..1])] {
        let bytes = bytes_held(|| {
            let (mut world, mut events) = (World::new(), Events::new());
            let ids = add_movers(&mut world, &frames[0]);
            for frame in frames.iter().cycle().take(40) {
                place(&mut world, &ids, frame);
                world.step(&mut events);
            }
            world
        });
        bench.record(what, bytes / frames[0].len() as f64, Target::AtMost(200.0));
    }

    // These lie far enough apart to be filed in a raster too.
    let level = scenes::pairs_level(100_000, 1).statics;
    let bytes = bytes_held(|| {
        let mut world = World::new();
        level.iter().for_each(|rect| _ = world.insert(Collider::from_aabb(Aabb::new(rect.min, rect.max))).unwrap());
        world.step(&mut Events::new());
        world
    });
    bench.record("bytes a box of a level", bytes / level.len() as f64, Target::AtMost(200.0));

    // To two decimals, which leaves out the fixed cost of a world.
    let bytes_a_tile = bytes_held(rollback::tiled_world) / (4096.0 * 4096.0);
    bench.record("bytes a tile", (bytes_a_tile * 100.0).round() / 100.0, Target::AtMost(2.0));

    let (centres, pool) = (&scenes::crowd(1_000_000, 1).frames[0], threads::pool(2));
    for (what, index) in
        [("bytes an agent, grid", CrowdIndex::Grid), ("bytes an agent, quadtree", CrowdIndex::Quadtree)]
    {
        let bytes = bytes_held(|| {
            let mut crowd = Crowd::with_index(index);
            pool.install(|| {
                crowd.rebuild(centres.iter().map(|&centre| Agent::new(centre, scenes::CROWD_RADIUS))).unwrap();
                crowd.separate(scenes::CROWD_K, &mut Vec::new());
            });
            crowd
        });
        bench.record(what, bytes / centres.len() as f64, Target::AtMost(100.0));
    }
}

/// What is still allocated when `make` returns.
fn bytes_held<T>(make: impl FnOnce() -> T) -> f64 {
    HELD.store(0, Relaxed);
    IS_COUNTING.store(true, Relaxed);
    let _made = make();
    IS_COUNTING.store(false, Relaxed);
    HELD.load(Relaxed) as isize as f64
}

static IS_COUNTING: AtomicBool = AtomicBool::new(false);
static HELD: AtomicUsize = AtomicUsize::new(0);

/// The system's allocator. It counts only when asked to, lest it slow the peers that allocate in their frames.
struct Counter;

#[global_allocator]
static ALLOCATOR: Counter = Counter;

fn count(gained: usize, lost: usize) {
    if IS_COUNTING.load(Relaxed) {
        HELD.fetch_add(gained.wrapping_sub(lost), Relaxed);
    }
}

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        count(new_size, layout.size());
        unsafe { System.realloc(block, layout, new_size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0, layout.size());
        unsafe { System.dealloc(block, layout) }
    }
}
