//! Looks at a sample of the agents, to choose the index and to size the grid. It decides speed alone.

use super::agent::Entry;
use super::push::scramble;

const MAX_SAMPLE: usize = 256;

/// A row's height, in mean gaps between agents. Eight agents in a row then cover about a square.
const SPACINGS_PER_ROW: f32 = 2.5;

/// Rows that must be this many times too high hold heaps, or specks on a huge map.
const WORST_STRETCH: f32 = 20.0;

/// The rows that would suit the agents.
pub(super) struct Survey {
    /// Where the first row starts. The first and last rows also take whatever lies beyond them.
    pub(super) top: f32,
    /// Nearly all the agents are between these two.
    pub(super) left: f32,
    pub(super) right: f32,
    pub(super) row_height: f32,
    pub(super) rows: usize,
    /// Cells are no narrower, so that a heap overfills its cells and is handed to the quadtree.
    pub(super) least_cell_width: f32,
    /// A larger agent stays out of the grid, where it would widen every search.
    pub(super) largest_radius: f32,
    spacing: f32,
}

impl Survey {
    /// `agents` is not empty.
    pub(super) fn of(agents: &[Entry]) -> Self {
        let len = (agents.len().isqrt() + 8).min(agents.len()).min(MAX_SAMPLE);
        let mut sample = [[0.0; MAX_SAMPLE]; 3];
        let [xs, ys, radii] = sample.each_mut().map(|column| &mut column[..len]);
        for i in 0..len {
            // One from each equal share of the input, at an uneven place, lest a formation's period fool it.
            let [start, end] = [i, i + 1].map(|i| (i as u64 * agents.len() as u64 / len as u64) as usize);
            let agent = agents[start + scramble(i as u64) as u32 as usize % (end - start)];
            (xs[i], ys[i], radii[i]) = (agent.position.x, agent.position.y, agent.radius);
        }
        // At one agent to a square of side s, the median distance to the nearest is 0.47 s.
        let spacing = median_gap(xs, ys) / 0.47 * (len as f32 / agents.len() as f32).sqrt();
        let radius = ranked(radii, len * 3 / 4);

        let ((left, right), (top, bottom)) = (extent(xs), extent(ys));
        let height = bottom - top;
        let row_height = (SPACINGS_PER_ROW * spacing)
            .max(2.0 * radius)
            .max(height / (Self::most_rows(agents.len()) - 1) as f32)
            .max(f32::MIN_POSITIVE);
        Self {
            top,
            left,
            right,
            row_height,
            rows: ((height / row_height) as usize + 1).min(Self::most_rows(agents.len())),
            least_cell_width: (radius / 2.0).max(f32::MIN_POSITIVE),
            largest_radius: (2.0 * radius).max(spacing / 2.0),
            spacing,
        }
    }

    pub(super) fn most_rows(agents: usize) -> usize {
        (8 * agents.isqrt()).min(agents / 16) + 2
    }

    pub(super) fn suits_grid(&self) -> bool {
        self.row_height <= WORST_STRETCH * SPACINGS_PER_ROW * self.spacing
    }
}

/// The median distance from a point to its nearest other one.
fn median_gap(xs: &[f32], ys: &[f32]) -> f32 {
    const PROBES: usize = 64;
    let probes = xs.len().min(PROBES);
    let mut gaps = [0.0; PROBES];
    for (probe, gap) in gaps[..probes].iter_mut().enumerate() {
        let i = probe * xs.len() / probes;
        // Squares order as their bits do, and a least integer is found in lanes.
        let least = |xs_part: &[f32], ys_part: &[f32]| {
            let square = |(x, y): (&f32, &f32)| (x - xs[i]) * (x - xs[i]) + (y - ys[i]) * (y - ys[i]);
            xs_part.iter().zip(ys_part).map(|point| square(point).to_bits() as i32).fold(i32::MAX, i32::min)
        };
        let bits = least(&xs[..i], &ys[..i]).min(least(&xs[i + 1..], &ys[i + 1..]));
        *gap = if xs.len() > 1 { f32::from_bits(bits as u32) } else { 1.0 };
    }
    ranked(&mut gaps[..probes], probes / 2).sqrt()
}

/// Where the sampled values lie, leaving out a few strays and adding a margin for those that were not sampled.
fn extent(values: &mut [f32]) -> (f32, f32) {
    let strays = (values.len() + 24) / 32;
    let (low, high) = (ranked(values, strays), ranked(values, values.len() - 1 - strays));
    let margin = (high - low) / 4.0;
    (low - margin, high + margin)
}

fn ranked(values: &mut [f32], rank: usize) -> f32 {
    *values.select_nth_unstable_by(rank, f32::total_cmp).1
}
