//! Packed boxes, a column for each coordinate, and the kernels that test eight at once.

use std::hint::select_unpredictable as pick;
use std::ops::Range;

use fearless_simd::{f32x8, prelude::*};
use glam::{Vec2, Vec4, Vec4Swizzles};

use crate::geometry::{Aabb, OUTWARDS, RoughBeam};
use crate::{growth, threads};

pub(super) const LANES: usize = 8;
const FETCHED: usize = 256;

/// The columns run on for at least a block past the last box, so that a block can start anywhere.
#[derive(Debug, Default)]
pub(super) struct Columns {
    /// Least x, least y, greatest x, greatest y.
    sides: [Vec<f32>; 4],
    pub(super) slots: Vec<u32>,
}

/// A box that moves in a straight line, set up for the slab test. It errs on the side of meeting more.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slabs {
    /// On each axis, the side that leads and the one that trails.
    front: Vec2,
    back: Vec2,
    per_unit: Vec2,
}

impl Slabs {
    /// Covers the rounding of the times, and shapes that stick out of their bounds by half a unit in the last place.
    pub(super) const SLACK: f32 = 1.0 + 16.0 * f32::EPSILON;

    /// The box is grown by `drift`.
    #[inline(always)]
    pub(super) fn new(&RoughBeam { start, way, .. }: &RoughBeam, drift: f32) -> Self {
        // A huge finite number in place of infinity keeps NaN out.
        let per_unit = way.recip().max(Vec4::splat(-1e30)).min(Vec4::splat(1e30));
        let margin = start.sides().abs() * (4.0 * f32::EPSILON) + (drift * Self::SLACK + 1e-25);
        let sides = start.sides() + margin * OUTWARDS;
        let sides = Vec4::select(per_unit.cmplt(Vec4::ZERO), sides, sides.zwxy());
        Self { front: sides.xy(), back: sides.zw(), per_unit: per_unit.xy() }
    }
}

impl Columns {
    /// Copies the first `len` boxes.
    pub(super) fn copy_from(&mut self, source: &Self, len: usize) {
        let len = source.slots.len().min(len + LANES);
        self.sides.iter_mut().zip(&source.sides).for_each(|(side, source)| source[..len].clone_into(side));
        source.slots[..len].clone_into(&mut self.slots);
    }

    pub(super) fn set_len(&mut self, len: usize) {
        self.sides.iter_mut().for_each(|side| growth::resize(side, len + LANES, 0.0));
        growth::resize(&mut self.slots, len + LANES, 0);
    }

    #[inline(always)]
    pub(super) fn read(&self) -> Reader<'_> {
        let ([a, b, c, d], len) = (&self.sides, self.slots.len());
        Reader { sides: [&a[..len], &b[..len], &c[..len], &d[..len]], slots: &self.slots }
    }

    #[inline]
    pub(super) fn set(&mut self, at: usize, slot: u32, bounds: Aabb) {
        let [min_x, min_y, max_x, max_y] = &mut self.sides;
        (min_x[at], min_y[at], max_x[at], max_y[at]) = (bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y);
        self.slots[at] = slot;
    }

    /// Gives each slot in `run` its box.
    pub(super) fn fill(&mut self, run: Range<usize>, bounds_of: impl Fn(u32) -> Aabb + Sync) {
        let (middle, is_shared) = (run.len() / 2, threads::shares_step(run.len()));
        let [a, b, c, d] = self.sides.each_mut().map(|side| side[run.clone()].split_at_mut(middle));
        let slots = self.slots[run].split_at(middle);
        let mut halves = [(slots.0, [a.0, b.0, c.0, d.0]), (slots.1, [a.1, b.1, c.1, d.1])];
        let fill_half = |_, (slots, [min_x, min_y, max_x, max_y]): &mut (&[u32], [&mut [f32]; 4])| {
            // In a large grid each read misses the cache, and a loop that only copies has more under way at once.
            let mut boxes = [Aabb::EMPTY; FETCHED];
            for (slots, start) in slots.chunks(FETCHED).zip((0..).step_by(FETCHED)) {
                boxes.iter_mut().zip(slots).for_each(|(bounds, &slot)| *bounds = bounds_of(slot));
                let run = start..start + slots.len();
                let least = min_x[run.clone()].iter_mut().zip(&mut min_y[run.clone()]);
                let greatest = max_x[run.clone()].iter_mut().zip(&mut max_y[run]);
                for (Aabb { min, max }, ((min_x, min_y), (max_x, max_y))) in boxes.iter().zip(least.zip(greatest)) {
                    (*min_x, *min_y, *max_x, *max_y) = (min.x, min.y, max.x, max.y);
                }
            }
        };
        halves.chunks_mut(if is_shared { 2 } else { 1 }).for_each(|together| threads::each(together, fill_half));
    }

    /// Makes the box meet nothing.
    #[inline]
    pub(super) fn erase(&mut self, at: usize) {
        self.sides[0][at] = f32::INFINITY;
    }

    #[inline]
    pub(super) fn is_erased(&self, at: usize) -> bool {
        self.sides[0][at] == f32::INFINITY
    }
}

/// The columns, known to be of one length, so that one check of a place does for all.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    sides: [&'a [f32]; 4],
    slots: &'a [u32],
}

impl<'a> Reader<'a> {
    /// A slot and its box.
    #[inline(always)]
    pub(super) fn get(&self, at: usize) -> (u32, Aabb) {
        let [min_x, min_y, max_x, max_y] = self.sides;
        (self.slots[at], Aabb::new([min_x[at], min_y[at]], [max_x[at], max_y[at]]))
    }

    #[inline(always)]
    pub(super) fn block(&self, at: usize) -> Block<'a> {
        // So that the end cannot overflow, which would cost a check for each column.
        let at = at as u32 as usize;
        let lanes = |side: usize| self.sides[side][at..at + LANES].try_into().expect("a block is so long");
        Block([lanes(0), lanes(1), lanes(2), lanes(3)])
    }

    /// The slots of a block.
    #[inline(always)]
    pub(super) fn slots(&self, at: usize) -> &'a [u32; LANES] {
        let at = at as u32 as usize;
        self.slots[at..at + LANES].try_into().expect("a block is so long")
    }

    /// With the sides that a box on this way comes to first in place of the least ones, for [`cross`](Self::cross).
    #[inline(always)]
    pub(super) fn facing(self, Slabs { per_unit, .. }: &Slabs) -> Self {
        let ([x0, y0, x1, y1], len) = (self.sides, self.slots.len());
        let (x0, y0, x1, y1) = (&x0[..len], &y0[..len], &x1[..len], &y1[..len]);
        let (is_left, is_down) = (per_unit.x < 0.0, per_unit.y < 0.0);
        let sides = [pick(is_left, x1, x0), pick(is_down, y1, y0), pick(is_left, x0, x1), pick(is_down, y0, y1)];
        Self { sides, ..self }
    }

    /// Calls `found` with the start of each block of `run`, the lanes that `slabs` meets, and about what fraction of the way
    /// each takes.
    #[inline(always)]
    pub(super) fn cross(&self, run: Range<usize>, slabs: &Slabs, mut found: impl FnMut(usize, u32, [Vec4; 2])) {
        let mut at = run.start;
        loop {
            let block = self.block(at);
            let (low, high) = (block.crossed(0, slabs), block.crossed(4, slabs));
            found(at, (low.0 | high.0 << 4) & lanes_before(run.end - at), [low.1, high.1]);
            at += LANES;
            if at >= run.end {
                break;
            }
        }
    }

    /// Calls `found` with the start of each block of `run`, and the lanes within the run that `test` chose.
    #[inline(always)]
    pub(super) fn scan(&self, run: Range<usize>, test: impl Fn(Block) -> u32, mut found: impl FnMut(usize, u32)) {
        let mut at = run.start;
        // Most runs fit one block. Testing it even when the run is empty saves a branch that cannot be predicted.
        loop {
            found(at, test(self.block(at)) & lanes_before(run.end - at));
            at += LANES;
            if at >= run.end {
                break;
            }
        }
    }
}

/// Eight boxes. Each test gives a bit for each.
#[derive(Clone, Copy)]
pub(super) struct Block<'a>([&'a [f32; LANES]; 4]);

impl Block<'_> {
    /// Which overlap or touch `area`.
    #[inline(always)]
    pub(super) fn meeting(self, area: Aabb) -> u32 {
        let (min, max) = (splat(area.min), splat(area.max));
        self.choose(
            |[x0, y0, x1, y1]| (x0.cmple(max.0) & y0.cmple(max.1) & min.0.cmple(x1) & min.1.cmple(y1)).bitmask(),
            |bounds| bounds.meets(area),
        )
    }

    /// Which overlap `area`.
    #[inline(always)]
    pub(super) fn overlapping<S: Simd>(self, simd: S, Aabb { min, max }: Aabb) -> u32 {
        let [x0, y0, x1, y1] = self.load(simd);
        (x0.simd_lt(max.x) & y0.simd_lt(max.y) & x1.simd_gt(min.x) & y1.simd_gt(min.y)).to_bitmask() as u32
    }

    #[inline(always)]
    pub(super) fn load<S: Simd>(self, simd: S) -> [f32x8<S>; 4] {
        let [x0, y0, x1, y1] = self.0;
        [(*x0).simd_into(simd), (*y0).simd_into(simd), (*x1).simd_into(simd), (*y1).simd_into(simd)]
    }

    /// Which of the four from `first` on are met by `slabs`, and when. The block must be [facing](Reader::facing) it.
    #[inline(always)]
    fn crossed(self, first: usize, Slabs { front, back, per_unit }: &Slabs) -> (u32, Vec4) {
        let times =
            |side: usize, from: &Vec2| (Vec4::from_slice(&self.0[side][first..]) - from[side % 2]) * per_unit[side % 2];
        let enter = times(0, front).max(times(1, front)).max(Vec4::ZERO);
        (enter.cmple(times(2, back).min(times(3, back)).min(Vec4::ONE) * Slabs::SLACK).bitmask(), enter)
    }

    /// Runs a test in its vector form, or in its plain form with the `no-simd` feature. Unit tests compare the two.
    #[inline(always)]
    fn choose(self, four: impl Fn([Vec4; 4]) -> u32, one: impl Fn(Aabb) -> bool) -> u32 {
        let [x0, y0, x1, y1] = self.0;
        let plain = |lane: usize| u32::from(one(Aabb::new([x0[lane], y0[lane]], [x1[lane], y1[lane]]))) << lane;
        if cfg!(feature = "no-simd") {
            return (0..LANES).map(plain).sum();
        }
        let load = |side: &[f32; LANES], first: usize| Vec4::from_slice(&side[first..]);
        let half = |first| four([load(x0, first), load(y0, first), load(x1, first), load(y1, first)]) << first;
        let chosen = half(0) | half(4);
        #[cfg(test)]
        assert!((0..LANES).all(|lane| x0[lane].is_infinite() || chosen & 1 << lane == plain(lane)));
        chosen
    }
}

/// Visits the slots that have a bit in `lanes`.
#[inline(always)]
pub(super) fn each_lane(slots: &[u32; LANES], mut lanes: u32, mut visit: impl FnMut(u32)) {
    while lanes != 0 {
        visit(slots[lanes.trailing_zeros() as usize % LANES]);
        lanes &= lanes - 1;
    }
}

/// A bit for each of a block's first `count` lanes.
#[inline(always)]
fn lanes_before(count: usize) -> u32 {
    (1 << count.min(LANES)) - 1
}

#[inline(always)]
fn splat(point: Vec2) -> (Vec4, Vec4) {
    (Vec4::splat(point.x), Vec4::splat(point.y))
}
