//! Where the hero's centre has been: for the picture, and for the best try at whatever was missed.

use rustc_hash::FxHashMap;
use vacham::{Aabb, Vec2};

use super::replay::Moment;
use super::stage::Pose;
use super::surfaces::{Surface, SurfaceId};

/// Squares are grouped in blocks of this many a side, so that the far ones are ruled out together.
const BLOCK: i32 = 8;

/// A tick of a route.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub(super) center: Vec2,
    pub(super) moment: Moment,
    pub(super) surface: Option<SurfaceId>,
    pub(super) airborne: u16,
}

impl Mark {
    pub(super) fn of(pose: &Pose) -> Self {
        Self { center: pose.bounds.center(), moment: pose.moment, surface: pose.surface, airborne: pose.airborne }
    }
}

/// Where the hero's centre must get to: a chain of segments, each thickened by the same box.
pub(super) struct Zone {
    path: Vec<Vec2>,
    thickness: Aabb,
}

impl Zone {
    pub(super) fn touching(prize: Aabb, half: Vec2) -> Self {
        Self { path: vec![Vec2::ZERO], thickness: prize.grown(half) }
    }

    /// `lift` is how far the feet are lifted onto a one-way surface.
    pub(super) fn standing_on(surface: &Surface, lift: Vec2) -> Self {
        let below = if surface.one_way { -lift } else { Vec2::ZERO };
        Self { path: surface.path.clone(), thickness: Aabb::new(below.min(Vec2::ZERO), below.max(Vec2::ZERO)) }
    }

    pub(super) fn distance(&self, center: Vec2) -> f32 {
        let to_box_at = |point: Vec2| gap(self.thickness.translated(point), Aabb::new(center, center));
        let nearest = self.path.windows(2).map(|pair| {
            let span = pair[1] - pair[0];
            pair[0] + span * ((center - pair[0]).dot(span) / span.length_squared()).clamp(0.0, 1.0)
        });
        nearest.map(to_box_at).fold(to_box_at(self.path[0]), f32::min)
    }

    fn bounds(&self) -> Aabb {
        let boxes = self.path.iter().map(|&point| self.thickness.translated(point));
        boxes.fold(self.thickness.translated(self.path[0]), |all, next| all.union(next))
    }
}

/// The distance between two boxes.
pub(super) fn gap(a: Aabb, b: Aabb) -> f32 {
    (a.min - b.max).max(b.min - a.max).max(Vec2::ZERO).length()
}

/// For each square of a grid, the ticks at which the centre got furthest in each of eight directions.
pub(super) struct Coverage {
    side: f32,
    squares: Vec<[Mark; 8]>,
    square_at: FxHashMap<[i32; 2], usize>,
    blocks: Vec<Block>,
    block_at: FxHashMap<[i32; 2], usize>,
}

struct Block {
    bounds: Aabb,
    squares: Vec<usize>,
}

/// The first four are the axes.
const DIRECTIONS: [[f32; 2]; 8] =
    [[-1.0, 0.0], [1.0, 0.0], [0.0, -1.0], [0.0, 1.0], [-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]];

impl Coverage {
    pub(super) fn new(side: f32) -> Self {
        let (squares, square_at, blocks, block_at) = Default::default();
        Self { side, squares, square_at, blocks, block_at }
    }

    pub(super) fn add(&mut self, mark: Mark) {
        let place = (mark.center / self.side).floor().as_ivec2().to_array();
        let Some(&square) = self.square_at.get(&place) else {
            return self.add_square(place, mark);
        };
        for (best, direction) in self.squares[square].iter_mut().zip(DIRECTIONS) {
            if (mark.center - best.center).dot(direction.into()) > 0.0 {
                *best = mark;
            }
        }
    }

    fn add_square(&mut self, place: [i32; 2], mark: Mark) {
        let block_place = place.map(|index| index.div_euclid(BLOCK));
        let block = *self.block_at.entry(block_place).or_insert_with(|| {
            let side = self.side * BLOCK as f32;
            let bounds = Aabb::from_xywh(block_place[0] as f32 * side, block_place[1] as f32 * side, side, side);
            self.blocks.push(Block { bounds, squares: Vec::new() });
            self.blocks.len() - 1
        });
        self.blocks[block].squares.push(self.squares.len());
        self.square_at.insert(place, self.squares.len());
        self.squares.push([mark; 8]);
    }

    /// What one call of [`nearest`](Self::nearest) costs of the budget.
    pub(super) fn lookup_cost(&self) -> u64 {
        100 + self.blocks.len() as u64 / 8
    }

    /// The nearest mark to `zone` and all others within `radius` of it, with their distances, nearest first.
    pub(super) fn nearest(&self, zone: &Zone, radius: f32) -> Vec<(f32, Mark)> {
        let bounds = zone.bounds();
        let mut blocks: Vec<_> = self.blocks.iter().map(|block| (gap(block.bounds, bounds), block)).collect();
        blocks.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut near, mut least) = (Vec::new(), f32::INFINITY);
        for (at_least, block) in blocks {
            if at_least > least.max(radius) {
                break;
            }
            for &mark in block.squares.iter().flat_map(|&square| &self.squares[square]) {
                let distance = zone.distance(mark.center);
                if distance <= least.max(radius) {
                    least = least.min(distance);
                    near.push((distance, mark));
                }
            }
        }
        near.retain(|&(distance, _)| distance <= least.max(radius));
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        near
    }

    /// All that a body of this half size covered, as boxes that do not overlap.
    pub(super) fn area(&self, half: Vec2) -> Vec<Aabb> {
        let pitch = (self.side / 8.0).max(half.y / 16.0);
        let mut strips = Vec::new();
        for [left, right, top, bottom, ..] in &self.squares {
            let body = Aabb::new([left.center.x, top.center.y], [right.center.x, bottom.center.y]).grown(half);
            let (first, last) = ((body.min.y / pitch).floor() as i64, (body.max.y / pitch).ceil() as i64);
            strips.extend((first..last).map(|row| (row, body.min.x, body.max.x)));
        }
        strips.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        strips.dedup_by(|next, kept| {
            let joins = next.0 == kept.0 && next.1 <= kept.2;
            kept.2 = if joins { kept.2.max(next.2) } else { kept.2 };
            joins
        });
        strips.sort_by(|a, b| a.1.total_cmp(&b.1).then(a.2.total_cmp(&b.2)).then(a.0.cmp(&b.0)));
        let to_box = |(row, left, right)| Aabb::new([left, row as f32 * pitch], [right, (row as f32 + 1.0) * pitch]);
        let mut boxes: Vec<Aabb> = strips.into_iter().map(to_box).collect();
        boxes.dedup_by(|next, kept| {
            let stacks = (next.min.x, next.max.x, next.min.y) == (kept.min.x, kept.max.x, kept.max.y);
            kept.max.y = if stacks { next.max.y } else { kept.max.y };
            stacks
        });
        boxes
    }
}
