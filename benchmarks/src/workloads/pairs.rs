//! Boxes that bounce about and overlap.

use super::{DT, Rect, Rng, V2};

/// Movers are 16x16 less 1/128 px and their centres are multiples of 1/64 px, so no two edges
/// ever coincide and the checksum does not depend on whether touching counts as overlap.
pub const MOVER_HALF: V2 = [8.0 - 1.0 / 256.0; 2];

/// Movers have ids `0..n`; statics follow them.
#[derive(Clone)]
pub struct Pairs {
    /// Mover centres, per frame.
    pub frames: Vec<Vec<V2>>,
    pub statics: Vec<Rect>,
}

/// `n` movers at the density of 2,000 in 1280x720.
pub fn pairs(n: usize, frames: usize) -> Pairs {
    let scale = (n as f32 / 2000.0).sqrt();
    Pairs { frames: bouncing(Rng::stream(1), n, [1280.0 * scale, 720.0 * scale], frames), statics: Vec::new() }
}

/// 2,000 movers among `n` static boxes that neither overlap nor touch, at the density of 100,000 in 60000x60000.
pub fn pairs_level(n: usize, frames: usize) -> Pairs {
    let side = 60_000.0 * (n as f32 / 100_000.0).sqrt();
    let columns = side as usize / 256 + 1;
    let mut rng = Rng::stream(3);
    let mut placed = vec![Vec::<Rect>::new(); columns * columns];
    let mut statics = Vec::new();
    for _ in 0..n {
        let size = [0, 1].map(|_| rng.range(3.0, 8.0).exp2().round());
        loop {
            let min = size.map(|s| rng.range(0.0, side - s).floor());
            let r = Rect { min, max: [min[0] + size[0], min[1] + size[1]] };
            let span = |k: usize| r.min[k] as usize / 256..=r.max[k] as usize / 256;
            let cells = || span(1).flat_map(|y| span(0).map(move |x| y * columns + x));
            if cells().all(|c| placed[c].iter().all(|o| !o.meets(&r))) {
                cells().for_each(|c| placed[c].push(r));
                statics.push(r);
                break;
            }
        }
    }
    Pairs { frames: bouncing(Rng::stream(2), 2000, [side; 2], frames), statics }
}

fn bouncing(mut rng: Rng, n: usize, size: V2, frames: usize) -> Vec<Vec<V2>> {
    let mut movers: Vec<(V2, V2)> =
        (0..n).map(|_| (size.map(|s| rng.range(8.0, s - 8.0)), [0, 1].map(|_| rng.range(-100.0, 100.0)))).collect();
    let step = |(p, v): &mut (V2, V2)| {
        [0, 1].map(|k| {
            p[k] += v[k] * DT;
            if p[k] < 8.0 || p[k] > size[k] - 8.0 {
                p[k] = p[k].clamp(8.0, size[k] - 8.0);
                v[k] = -v[k];
            }
            (p[k] * 64.0).round() / 64.0
        })
    };
    (0..frames).map(|_| movers.iter_mut().map(step).collect()).collect()
}
