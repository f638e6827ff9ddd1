//! Every workload, with its target.

use crate::bench::{Bench, Terms};
use crate::harness::Nearest;
use crate::studies::{awkward, crowds, memory, rollback, scaling, threads};
use crate::{ours, ours_on_hills, workloads as scenes};

pub type Workload = (&'static str, fn(&mut Bench));

/// The peers that `src/peers` has for a kind of work, or none in a build without them.
macro_rules! peers {
    ($kind:ident) => {{
        #[cfg(feature = "peers")]
        let peers = crate::peers::$kind::PEERS;
        #[cfg(not(feature = "peers"))]
        let peers = &[];
        peers
    }};
}

/// The scene has no edges that coincide, so every library must give the very same answer.
const fn exact(target: f64) -> Terms {
    Terms { target, tolerance: 0.0 }
}

/// Libraries round differently, and so differ on the rare shape that is just touched. Box2D also has its slop.
const fn to_rounding(target: f64) -> Terms {
    Terms { target, tolerance: 0.001 }
}

/// Controllers keep different gaps and speeds, so their paths part and only the totals are alike.
const fn roughly(target: f64) -> Terms {
    Terms { target, tolerance: 0.15 }
}

pub const RACES: &[Workload] = &[
    ("pairs-2k", |b| b.race(&scenes::pairs(2000, 240), ours::pairs, peers!(pairs), exact(2.5))),
    ("pairs-100k", |b| b.race(&scenes::pairs(100_000, 16), ours::pairs, peers!(pairs), exact(2.5))),
    ("pairs-level", |b| b.race(&scenes::pairs_level(100_000, 120), ours::pairs, peers!(pairs), exact(2.0))),
    ("move-10k", |b| b.race(&scenes::platformer(), ours::movement, peers!(movement), roughly(10.0))),
    ("move-slopes", |b| b.race(&scenes::hills(10_000), ours_on_hills::slopes, peers!(slopes), roughly(10.0))),
    ("game-frame", |b| b.race(&scenes::game(), ours_on_hills::game, peers!(game), roughly(5.0))),
    ("rays", |b| b.race(&scenes::queries(), ours::rays, peers!(rays), to_rounding(2.5))),
    ("regions", |b| b.race(&scenes::queries(), ours::regions, peers!(regions), to_rounding(2.0))),
    ("crowd-50k", |b| b.race(&scenes::crowd(50_000, 20), ours::crowd, peers!(crowd), to_rounding(3.0))),
    ("crowd-1m", |b| b.race(&scenes::crowd(1_000_000, 4), ours::crowd, peers!(crowd), to_rounding(3.0))),
    ("nearest-build", |b| b.race(&clusters(true), ours::nearest, peers!(nearest), to_rounding(2.0))),
    ("nearest-query", |b| b.race(&clusters(false), ours::nearest, peers!(nearest), to_rounding(2.5))),
];

pub const STUDIES: &[Workload] = &[
    ("crowd-even", crowds::even),
    ("crowd-clusters", crowds::clusters),
    ("crowd-nearest", crowds::nearest),
    ("crowd-packed", crowds::packed),
    ("crowd-boss", crowds::boss),
    ("crowd-outlier", crowds::outlier),
    ("crowd-pile", crowds::pile),
    ("one-point", awkward::one_point),
    ("odd-colliders", awkward::odd_colliders),
    ("long-rays", awkward::long_rays),
    ("long-moves", awkward::long_moves),
    ("no-step", awkward::no_step),
    ("rollback", rollback::save_and_restore),
    ("scale-moving", scaling::moving),
    ("scale-resting", scaling::resting),
    ("memory", memory::bytes_each),
    ("threads", threads::one_against_two),
];

fn clusters(time_build: bool) -> Nearest {
    Nearest { clusters: scenes::clusters(), time_build }
}
