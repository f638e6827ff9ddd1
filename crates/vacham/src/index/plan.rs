//! Chooses a grid's cells from its boxes, so that no unit and no density needs a setting.

use glam::{Vec2, Vec2Swizzles};

use super::Record;
use super::grid::{Cells, Grid};

/// About how many boxes a square as tall as a row should hold. A run then fits one block.
const BOXES_PER_SQUARE: f32 = 6.0;
/// A row is as tall as this many cells are wide.
const CELLS_PER_SQUARE: f32 = 8.0;
const PROBES: usize = 15;
const MOST_SAMPLES: usize = 1024;

/// What a sample says about a set of boxes.
pub(super) struct Survey {
    /// In the thick of them, wherever the outliers are.
    middle: Vec2,
    row_height: f32,
    /// A box with a longer side would widen every search, so it goes to another grid. Some box is no longer than this.
    pub(super) longest: f32,
}

impl Survey {
    pub(super) fn of(slots: &[u32], records: &[Record], cell_size: Option<f32>) -> Self {
        let count = (slots.len() / 8).clamp(2 * PROBES, MOST_SAMPLES);
        // Steps of the golden ratio spread evenly, and fall in with no pattern in the order of the boxes.
        let sample = |number: usize| {
            let fraction = u64::from((number as u32).wrapping_mul(0x9E37_79B9));
            records[slots[((fraction * slots.len() as u64) >> 32) as usize] as usize].bounds
        };
        let probes: [_; PROBES] = std::array::from_fn(sample);
        let (xs, ys) = (probes.map(|probe| probe.min.x), probes.map(|probe| probe.min.y));
        let row_height = cell_size.unwrap_or_else(|| {
            let mut nearest = [f32::MAX; PROBES];
            for corner in (0..count).map(|number| sample(number).min) {
                for probe in 0..PROBES {
                    let distance = Vec2::new(xs[probe], ys[probe]).distance_squared(corner);
                    nearest[probe] =
                        if distance > 0.0 && distance < nearest[probe] { distance } else { nearest[probe] };
                }
            }
            // Among points strewn at random, half have their nearest neighbour within an area of ln 2 over the density.
            let area = Some(median(nearest)).filter(|&distance| distance < f32::MAX).unwrap_or(0.0) * 4.53;
            (area * (count as f32 / slots.len() as f32) * BOXES_PER_SQUARE).sqrt()
        });
        let side = median(probes.map(|probe| probe.size().max_element()));
        Self { middle: Vec2::new(median(xs), median(ys)), row_height, longest: row_height.max(2.0 * side) }
    }

    /// Gives cells to a grid that knows its bounds, its largest box and how many it has.
    pub(super) fn lay_out(&self, grid: &mut Grid) {
        let height = self.row_height.max(grid.largest.y).max(1e-20);
        let width = (height / CELLS_PER_SQUARE).max(grid.largest.x / 16.0);
        let needed = grid.bounds.size() / Vec2::new(width, height) + 2.0;
        let most = (grid.live * 2).max(256) as f32;
        let count = (needed.element_product().clamp(256.0, most) as u32).next_power_of_two();
        // When the rows do not all fit, they wrap and the table takes the proportions of the whole, within reason.
        let side = (count as f32).sqrt();
        let fitting = needed.x.min((count as f32 / needed.y).max(side * 2.0)).min(count as f32 / 4.0);
        let stride = (fitting as u32).max(40) | 1;
        let (origin, per_unit) = (self.middle.xyxy(), Vec2::new(width, height).recip().xyxy());
        grid.cells = Cells { origin, per_unit, stride, mask: count - 1 };
        grid.leeway = height;
    }
}

fn median(mut values: [f32; PROBES]) -> f32 {
    *values.select_nth_unstable_by(PROBES / 2, f32::total_cmp).1
}
