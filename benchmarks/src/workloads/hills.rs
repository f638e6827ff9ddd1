//! Storeys of rolling ground, with a cliff here and there.

use super::{CHARACTER_HALF, Character, MAP_H, MAP_W, Rect, Rng, TILE, V2};

/// How far a character on the ground is pulled down to stay on it.
pub const SNAP: f32 = 6.0;
pub const SLOPE_LIMIT: f32 = 50.0_f32.to_radians();
pub const STOREY_ROWS: usize = 16;

/// One column of one storey: solid from the storey's base up to a straight surface.
#[derive(Clone, Copy)]
pub struct Ground {
    /// In tiles above the base. Both lie within one cell.
    pub left: f32,
    pub right: f32,
}

pub struct Hills {
    /// From the bottom up. The first and last columns are walls, and the top storey is open to the sky.
    pub storeys: Vec<Vec<Ground>>,
    pub characters: Vec<Character>,
}

/// The hills, with `count` characters that spend about three frames in four on the ground.
pub fn hills(count: usize) -> Hills {
    const JUMP_PERIOD: usize = 180;
    let mut rng = Rng::stream(9);
    let storeys = (0..MAP_H / STOREY_ROWS).map(|_| storey(&mut rng)).collect();
    let mut hills = Hills { storeys, characters: Vec::new() };
    for _ in 0..count {
        let (pos, vel) = (hills.open_spot(&mut rng), [[-200.0, 200.0][rng.below(2)], 0.0]);
        let cooldown = rng.below(JUMP_PERIOD) as u32;
        hills.characters.push(Character { pos, vel, grounded: false, cooldown, jump_period: JUMP_PERIOD as u32 });
    }
    hills
}

/// Flats, and slopes of 1 in 1, 2 and 4. One stretch in 12 starts with a cliff.
fn storey(rng: &mut Rng) -> Vec<Ground> {
    let wall = Ground { left: STOREY_ROWS as f32, right: STOREY_ROWS as f32 };
    let (mut columns, mut height) = (vec![wall], 2.0);
    while columns.len() < MAP_W {
        let mut other_height = || (1 + rng.below(6)) as f32;
        let (cliff_top, goal) = (other_height(), other_height());
        if rng.below(12) == 0 {
            height = cliff_top;
        }
        let run = [0, 1, 2, 4][rng.below(4)];
        let (rise, length) = match run {
            0 => (0.0, 2 + rng.below(6)),
            _ => ((goal - height).signum() / run as f32, (goal - height).abs() as usize * run),
        };
        for _ in 0..length {
            columns.push(Ground { left: height, right: height + rise });
            height += rise;
        }
    }
    columns.truncate(MAP_W - 1);
    columns.push(wall);
    columns
}

impl Hills {
    /// Where a character fits, a little above the ground.
    pub fn open_spot(&self, rng: &mut Rng) -> V2 {
        let (storey, x) = (rng.below(self.storeys.len()), rng.range(2.0, (MAP_W - 2) as f32) * TILE);
        let ground = self.highest(storey, x - CHARACTER_HALF[0] - 1.0, x + CHARACTER_HALF[0] + 1.0);
        [x, ground + CHARACTER_HALF[1] + rng.range(2.0, 2.0 * TILE)]
    }

    pub fn hits(&self, r: Rect) -> bool {
        let storey_of = |y: f32| ((y / TILE) as usize / STOREY_ROWS).min(self.storeys.len() - 1);
        let is_outside = r.min[0] < 0.0 || r.max[0] >= MAP_W as f32 * TILE;
        is_outside || r.min[1] < self.highest(storey_of(r.max[1]), r.min[0], r.max[0])
    }

    /// The y of the storey's highest ground from `left` to `right`.
    fn highest(&self, storey: usize, left: f32, right: f32) -> f32 {
        let heights = ((left / TILE) as usize..=(right / TILE) as usize).flat_map(|column| {
            let ground = self.storeys[storey][column];
            let across = [left, right].map(|x| (x / TILE - column as f32).clamp(0.0, 1.0));
            across.map(|t| ground.left + (ground.right - ground.left) * t)
        });
        ((storey * STOREY_ROWS) as f32 + heights.fold(0.0, f32::max)) * TILE
    }

    /// For each storey, the ground from left to right as the fewest trapezoids, each anticlockwise from its lower left.
    pub fn trapezoids(&self) -> Vec<Vec<[V2; 4]>> {
        let is_straight = |a: &Ground, b: &Ground| a.right == b.left && a.right - a.left == b.right - b.left;
        let of_storey = |(storey, columns): (usize, &Vec<Ground>)| {
            let corner =
                |column: usize, height| [column as f32 * TILE, ((storey * STOREY_ROWS) as f32 + height) * TILE];
            let mut end = 0;
            let trapezoid = |run: &[Ground]| {
                let start = end;
                end += run.len();
                [
                    corner(start, 0.0),
                    corner(end, 0.0),
                    corner(end, run[run.len() - 1].right),
                    corner(start, run[0].left),
                ]
            };
            columns.chunk_by(is_straight).map(trapezoid).collect()
        };
        self.storeys.iter().enumerate().map(of_storey).collect()
    }
}
