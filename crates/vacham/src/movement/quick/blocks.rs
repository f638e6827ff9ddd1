//! A quick move among full tiles and one-way platforms.

use glam::{BVec2, Vec2, Vec4};

use super::{Report, Touch, Trip, least_lane};
use crate::geometry::Aabb;
use crate::tiles::{CellSet, Lines, Window, cells, columns_of};

impl Trip<'_> {
    #[inline(always)]
    pub(super) fn among_blocks(
        &mut self,
        window: &Window,
        solid: CellSet,
        platforms: CellSet,
        report: &mut Report,
    ) -> Option<()> {
        let (start, Window { columns, rows, .. }) = (*self, window);
        self.go_freely(BVec2::new(true, false));
        let way = start.core().union(self.bounds);
        let walls = solid & cells(columns.meeting(way.min.x, way.max.x), start.core_rows(window));
        if walls != 0
            && let Some(wall) = self.meet_wall(&start, window, walls)?
        {
            report.movement.hit_x = report.hit(wall);
        }

        // A platform holds only what is above it, but a landing tolerance may lift the body onto one that is not.
        let below = rows.max.cmple(Vec4::splat(self.core().min.y)).bitmask();
        let (between, under) = (*self, self.core_columns(window));
        if platforms != 0 && self.delta.y <= 0.0 && self.options.land_tolerance > 0.0 {
            let reach = self.bounds.min.y + self.options.land_tolerance + 2.0 * self.slack.y;
            let is_near = platforms & cells(under, rows.max.cmple(Vec4::splat(reach)).bitmask() & !below) != 0;
            (!is_near).then_some(())?;
        }
        self.go_freely(BVec2::new(false, true));
        // The tolerance, and so the reach for ground, may grow a little on the way.
        let way = between.core().union(self.bounds);
        let way = rows.meeting(way.min.y - 3.0 * self.slack.y - self.options.snap, way.max.y);
        if (solid | platforms) & cells(under, way) != 0 {
            self.meet_floor(&start, &between, solid, platforms, report)?;
        }
        Some(())
    }

    #[inline(always)]
    fn core(&self) -> Aabb {
        self.bounds.grown(-self.slack)
    }

    #[inline(always)]
    fn core_columns(&self, window: &Window) -> u32 {
        window.columns.overlapping(self.core().min.x, self.core().max.x)
    }

    #[inline(always)]
    fn core_rows(&self, window: &Window) -> u32 {
        window.rows.overlapping(self.core().min.y, self.core().max.y)
    }

    /// Of these lines, the first that stops `start` on its way to where this is, and its face.
    #[inline(always)]
    fn first_line(&self, start: &Self, axis: usize, lines: &Lines, among: u32) -> Option<(u32, f32)> {
        let sign = self.delta[axis].signum();
        let lead = |bounds: Aabb| Vec4::splat(if sign > 0.0 { bounds.max[axis] } else { -bounds.min[axis] });
        let faces = if sign > 0.0 { lines.min } else { -lines.max };
        let is_reached = faces.cmplt(lead(self.bounds)) | faces.cmple(lead(start.bounds));
        let stopping = among & (faces.cmpge(lead(start.core())) & is_reached).bitmask();
        (stopping != 0 && self.delta[axis] != 0.0).then(|| {
            let line = if sign > 0.0 { stopping.trailing_zeros() } else { stopping.ilog2() } % 4;
            (line, faces[line as usize] * sign)
        })
    }

    /// Goes from `start` up to `face`, unless it is already past.
    #[inline(always)]
    fn stop_at(&mut self, start: &Self, axis: usize, face: f32) {
        let sign = self.delta[axis].signum();
        *self = *start;
        self.put_face(
            axis,
            sign,
            if sign > 0.0 { face.max(start.bounds.max[axis]) } else { face.min(start.bounds.min[axis]) },
        );
    }

    #[inline(always)]
    fn meet_wall(&mut self, start: &Self, window: &Window, walls: CellSet) -> Option<Option<Touch>> {
        let is_stuck = columns_of(walls) & start.core_columns(window) != 0;
        (!is_stuck).then_some(())?;
        let Some((column, face)) = self.first_line(start, 0, &window.columns, columns_of(walls)) else {
            return Some(None);
        };
        let rows = rows_of(walls & cells(1 << column, 0xF));
        let step = start.bounds.min.y + self.options.step_height + 4.0 * self.slack.y;
        let may_go_round =
            self.options.doorway_correction > 0.0 || window.rows.max[rows.trailing_zeros() as usize % 4] <= step;
        (!may_go_round).then_some(())?;
        self.stop_at(start, 0, face);
        let middle = self.bounds.center().y;
        let distances = window.rows.offsets(middle).abs();
        // Ties go to the map's lower row, which is the window's higher one when y points down.
        let row = least_lane(rows, distances);
        let is_tied = row < 3 && rows >> row & 2 != 0 && distances[row as usize + 1] == distances[row as usize];
        let row = row + u32::from(is_tied && window.cell(4)[1] < window.cell(0)[1]);
        let point = Vec2::new(face, middle.max(window.rows.min[row as usize]).min(window.rows.max[row as usize]));
        let (normal, distance) = (Vec2::new(-self.delta.x.signum(), 0.0), (self.center.x - start.center.x).abs());
        Some(Some(Touch { place: row * 4 + column, point, normal, distance }))
    }

    /// What stops the move along y from `between`, and the ground where it ends.
    #[inline(always)]
    fn meet_floor(
        &mut self,
        start: &Self,
        between: &Self,
        solid: CellSet,
        platforms: CellSet,
        report: &mut Report,
    ) -> Option<()> {
        let window = report.window;
        let (under, is_rising) = (cells(self.core_columns(window), 0xF), self.delta.y > 0.0);
        let blocking = under & if is_rising { solid } else { solid | platforms };
        if let Some((row, face)) = self.first_line(between, 1, &window.rows, rows_of(blocking)) {
            let may_go_round =
                self.options.doorway_correction > 0.0 || (is_rising && self.options.corner_correction > 0.0);
            (!may_go_round).then_some(())?;
            self.stop_at(between, 1, face);
            let distance = (self.center.y - between.center.y).abs();
            let touch = self.touch_row(window, blocking, row, face, -self.delta.y.signum());
            report.movement.hit_y = report.hit(Touch { distance, ..touch });
            if !is_rising {
                report.movement.ground = report.hit(touch);
                return Some(());
            }
        }
        let floors = under & (solid | platforms);
        let ground_rows = rows_of(floors) & self.rows_below(window, self.slack.y);
        if ground_rows != 0 {
            let row = ground_rows.ilog2() % 4;
            report.movement.ground =
                report.hit(self.touch_row(window, floors, row, window.rows.max[row as usize], 1.0));
            return Some(());
        }
        let stood =
            (solid | platforms) & cells(start.core_columns(window), start.rows_below(window, 2.0 * start.slack.y));
        let could_snap = rows_of(floors) & self.rows_below(window, self.options.snap + 2.0 * self.slack.y) != 0;
        let may_snap = self.options.snap > 0.0 && !is_rising && stood != 0 && could_snap;
        (!may_snap).then_some(())
    }

    /// The rows whose tops are from the bottom of the core to `reach` below the feet.
    #[inline(always)]
    fn rows_below(&self, window: &Window, reach: f32) -> u32 {
        let tops = window.rows.max;
        (tops.cmple(Vec4::splat(self.core().min.y)) & (self.bounds.min.y - tops).cmple(Vec4::splat(reach))).bitmask()
    }

    /// The touch on a face of the one of `cells` in `row` that is nearest the body's middle.
    #[inline(always)]
    fn touch_row(&self, window: &Window, cells: CellSet, row: u32, face: f32, normal: f32) -> Touch {
        let middle = self.bounds.center().x;
        let column = least_lane(cells >> (4 * row) & 0xF, window.columns.offsets(middle).abs());
        let x = middle.max(window.columns.min[column as usize]).min(window.columns.max[column as usize]);
        Touch { place: row * 4 + column, point: Vec2::new(x, face), normal: Vec2::new(0.0, normal), distance: 0.0 }
    }
}

/// The rows that have any of `cells`.
#[inline(always)]
fn rows_of(cells: CellSet) -> u32 {
    let firsts = (cells | cells >> 1 | cells >> 2 | cells >> 3) & 0x1111;
    (firsts | firsts >> 3 | firsts >> 6 | firsts >> 9) & 0xF
}
