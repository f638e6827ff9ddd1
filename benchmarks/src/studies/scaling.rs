//! Ten times the colliders, at the same density.

use crate::bench::{Bench, Target};
use crate::{ours, workloads as scenes};

pub fn moving(bench: &mut Bench) {
    let scenes =
        [(1000, 240), (10_000, 60), (100_000, 16), (1_000_000, 12)].map(|(n, frames)| scenes::pairs(n, frames));
    let rows = bench.compare([
        ("1,000", &|| ours::pairs(&scenes[0])),
        ("10,000", &|| ours::pairs(&scenes[1])),
        ("100,000", &|| ours::pairs(&scenes[2])),
        ("1,000,000", &|| ours::pairs(&scenes[3])),
    ]);
    for &[fewer, more] in rows.array_windows() {
        bench.record_ratio(more, fewer, Target::AtMost(15.0));
    }
}

pub fn resting(bench: &mut Bench) {
    let [fewer, more] = [100_000, 1_000_000].map(|n| scenes::pairs_level(n, 120));
    let [fewer, more] =
        bench.compare([("100,000 resting", &|| ours::pairs(&fewer)), ("1,000,000 resting", &|| ours::pairs(&more))]);
    bench.record_ratio(more, fewer, Target::AtMost(1.5));
}
