//! A quick move over unbroken ground: the highest tile in each column is a slope or a full one, and none is a wall.

use glam::{BVec2, Vec2, Vec4, Vec4Swizzles};

use super::{Report, Touch, Trip, in_lanes, least_lane};
use crate::tiles::{Lines, Window, columns_of};

/// Stands for the height of a column with no ground. It is finite so that it can be interpolated.
const ABYSS: f32 = -1e30;

/// The surface in each column.
struct Profile {
    columns: Lines,
    left: Vec4,
    right: Vec4,
    /// The window's row that it is in.
    rows: [u32; 4],
}

impl Profile {
    #[inline(always)]
    fn of(window: &Window) -> Option<Self> {
        let (mut left, mut right, mut rows) = ([0.0; 4], [0.0; 4], [0; 4]);
        let (mut bottoms, mut tops, mut is_ground) = ([0.0; 4], [0.0; 4], true);
        let filled = window.solid | window.other;
        for column in 0..4 {
            let in_column = filled >> column & 0x1111;
            let row = (in_column | 1).ilog2() / 4 % 4;
            let heights = window.heights(row * 4 + column as u32);
            is_ground &= heights.is_some() | (in_column == 0);
            [left[column], right[column]] = heights.unwrap_or_default();
            (rows[column], bottoms[column], tops[column]) =
                (row, window.rows.min[row as usize], window.rows.max[row as usize]);
        }
        let (bottoms, tops) = (Vec4::from(bottoms), Vec4::from(tops));
        let level = |fractions: [f32; 4]| in_lanes(columns_of(filled), blend(bottoms, tops, fractions.into()), ABYSS);
        is_ground.then(|| Self { columns: window.columns, left: level(left), right: level(right), rows })
    }

    /// Whether no slope is steeper than a normal that rises by `least_rise` allows.
    #[inline(always)]
    fn is_walkable(&self, least_rise: f32) -> bool {
        let (rise, run) = (self.right - self.left, self.columns.max - self.columns.min);
        let steepness = rise / run;
        ((steepness * steepness + 1.0) * (least_rise * least_rise)).cmple(Vec4::ONE).all()
    }

    /// Whether there is a step between two of these columns whose top is above `feet`.
    #[inline(always)]
    fn has_wall(&self, columns: u32, feet: f32) -> bool {
        let next = self.left.yzww();
        (next.cmpne(self.right) & next.max(self.right).cmpgt(Vec4::splat(feet))).bitmask() & columns & columns >> 1 != 0
    }

    /// In each column that the core is over, the highest ground from `min` to `max`.
    #[inline(always)]
    fn highest(&self, min: f32, max: f32, slack: f32) -> Vec4 {
        let uphill = Vec4::select(self.right.cmpgt(self.left), Vec4::splat(max), Vec4::splat(min));
        let across =
            ((uphill - self.columns.min) / (self.columns.max - self.columns.min)).max(Vec4::ZERO).min(Vec4::ONE);
        in_lanes(self.columns.overlapping(min + slack, max - slack), blend(self.left, self.right, across), ABYSS)
    }
}

/// Exact at both ends.
#[inline(always)]
fn blend(from: Vec4, to: Vec4, fraction: Vec4) -> Vec4 {
    Vec4::select(fraction.cmpeq(Vec4::ONE), to, from + (to - from) * fraction)
}

impl Trip<'_> {
    #[inline(always)]
    pub(super) fn over_hills(&mut self, window: &Window, report: &mut Report) -> Option<()> {
        let (profile, start, slack) = (Profile::of(window)?, self.bounds, self.slack);
        self.go_freely(BVec2::new(true, false));
        let (way, feet) = (start.union(self.bounds), start.min.y);
        let stood_on = profile.highest(start.min.x, start.max.x, slack.x).max_element();
        let peak = profile.highest(way.min.x, way.max.x, slack.x).max_element();
        let is_simple = profile.is_walkable(self.options.least_rise() as f32)
            & !profile.has_wall(profile.columns.overlapping(way.min.x, way.max.x), feet)
            & (stood_on <= feet + slack.y)
            & (peak <= feet + self.delta.x.abs() + 2.0 * slack.y);
        is_simple.then_some(())?;

        let has_climbed = peak > feet.max(stood_on);
        self.put_face(1, -1.0, if has_climbed { peak } else { feet });
        let between = *self;
        self.go_freely(BVec2::new(false, true));
        let heights = profile.highest(self.bounds.min.x, self.bounds.max.x, slack.x);
        let (floor, feet_now) = (heights.max_element(), self.bounds.min.y);
        let is_stopped = (self.delta.y < 0.0) & ((feet_now < floor) | (between.bounds.min.y <= floor));
        let was_grounded = has_climbed | (feet - stood_on <= 2.0 * slack.y);
        let may_snap = (self.options.snap > 0.0) & (self.delta.y <= 0.0) & was_grounded;
        let is_snapped = may_snap & (feet_now - floor > slack.y) & (feet_now - floor < self.options.snap + slack.y);
        if is_stopped | is_snapped {
            (self.options.doorway_correction == 0.0).then_some(())?;
            *self = if is_stopped { between } else { *self };
            self.put_face(1, -1.0, floor.min(self.bounds.min.y));
        }
        let touching = (self.bounds.min.y - heights).cmple(Vec4::splat(slack.y)).bitmask();
        if touching != 0 {
            let (touch, distance) =
                (self.touch_hill(window, &profile, touching, heights), (self.center.y - between.center.y).abs());
            report.movement.ground = report.hit(touch);
            report.movement.hit_y = report.hit(Touch { distance, ..touch }).filter(|_| is_stopped);
        }
        Some(())
    }

    /// The touch on the one of these columns whose cell is nearest the body's middle.
    #[inline(always)]
    fn touch_hill(&self, window: &Window, profile: &Profile, columns: u32, heights: Vec4) -> Touch {
        let middle = self.bounds.center();
        let (across, rows) = (profile.columns.offsets(middle.x), window.rows.offsets(middle.y));
        let down = Vec4::from(std::array::from_fn::<_, 4, _>(|column| rows[profile.rows[column] as usize % 4]));
        let column = least_lane(columns, across * across + down * down) as usize;
        let (min, max) = (profile.columns.min[column], profile.columns.max[column]);
        let rise = profile.right[column] - profile.left[column];
        let pick = std::hint::select_unpredictable;
        let uphill = pick(rise > 0.0, self.bounds.max.x, self.bounds.min.x);
        // Past the top of a slope, the body rests on its corner, which is level.
        let is_past_top = (uphill > max + self.slack.x) | (uphill < min - self.slack.x);
        let slant = Vec2::new(pick(is_past_top, 0.0, -rise), max - min);
        let x = pick(rise == 0.0, middle.x, uphill).max(min).min(max);
        let (point, normal) = (Vec2::new(x, heights[column]), slant / slant.length());
        Touch { place: profile.rows[column] * 4 + column as u32, point, normal, distance: 0.0 }
    }
}
