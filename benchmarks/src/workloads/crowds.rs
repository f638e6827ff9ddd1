//! Circles to separate, and points to search.

use super::{Rng, V2};

pub const CROWD_RADIUS: f32 = 5.0;
pub const CROWD_K: usize = 6;

#[derive(Clone)]
pub struct Crowd {
    pub frames: Vec<Vec<V2>>,
}

/// `n` circles at the density of 50,000 in 3200x3200, each drifting up to 1 px per axis per frame.
pub fn crowd(n: usize, frames: usize) -> Crowd {
    let mut rng = Rng::stream(7);
    let side = 3200.0 * (n as f32 / 50_000.0).sqrt();
    let mut points: Vec<V2> = (0..n).map(|_| [0, 1].map(|_| rng.range(0.0, side))).collect();
    let frame = |_| {
        points.as_flattened_mut().iter_mut().for_each(|v| *v += rng.range(-1.0, 1.0));
        points.clone()
    };
    Crowd { frames: (0..frames).map(frame).collect() }
}

pub const NEAREST_K: usize = 8;
pub const NEAREST_RADIUS: f32 = 180.0;

pub struct Clusters {
    pub points: Vec<V2>,
    pub queries: Vec<V2>,
}

/// 50,000 points in 20 clusters on a map of 100000x65000, and 5,000 places near them.
pub fn clusters() -> Clusters {
    let mut rng = Rng::stream(8);
    let centres: Vec<V2> = (0..20).map(|_| [100_000.0, 65_000.0].map(|s| rng.range(3000.0, s - 3000.0))).collect();
    let points: Vec<V2> = (0..50_000)
        .map(|_| {
            let centre = centres[rng.below(20)];
            let r = 600.0 * (-2.0 * (1.0 - rng.range(0.0, 1.0)).ln()).sqrt();
            let dir = rng.direction();
            [0, 1].map(|k| centre[k] + r * dir[k])
        })
        .collect();
    let queries = (0..5000).map(|_| points[rng.below(points.len())].map(|v| v + rng.range(-30.0, 30.0))).collect();
    Clusters { points, queries }
}
