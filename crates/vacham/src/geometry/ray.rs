//! A ray against one shape.
//!
//! A ray that only runs along a shape, or through a corner of it, misses. But it is reported as a graze, because two
//! grazes from opposite sides at one place are a seam, and that stops it.

use glam::DVec2;

use super::span::Span;
use super::{Beam, Piece, Shape, Side};

/// From `origin` to `origin + delta`. Times are fractions of that.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    pub(crate) origin: DVec2,
    pub(crate) delta: DVec2,
    pub(crate) beam: Beam,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Meeting {
    Crossing(Crossing),
    Graze(Graze),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    pub(crate) time: f64,
    /// Not made a unit.
    pub(crate) normal: DVec2,
    /// It enters a box exactly by a corner, so the other face's normal is as good.
    pub(crate) by_corner: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Graze {
    pub(crate) from: f64,
    pub(crate) to: f64,
    /// Whether the shape is on the side of `delta.perp()`.
    pub(crate) on_left: bool,
    /// Of the face that leads to the graze, not made a unit.
    pub(crate) normal: DVec2,
}

impl Ray {
    #[inline]
    pub(crate) fn new(origin: DVec2, delta: DVec2) -> Self {
        Self { origin, delta, beam: Beam::new(&Piece::Rect { min: origin, max: origin }, delta, 1.0) }
    }

    #[inline]
    pub(crate) fn at(&self, time: f64) -> DVec2 {
        self.origin + self.delta * time
    }

    /// Reports at least every meeting with `shape` up to `limit`. The ray must have a length.
    #[inline]
    pub(crate) fn meet(&self, shape: &Shape, one_way: Option<Side>, limit: f64, mut report: impl FnMut(Meeting)) {
        match shape.parts() {
            Ok(Piece::Circle { center, radius }) => {
                self.meet_circle(center, radius, one_way).into_iter().for_each(report)
            }
            Ok(rect) => self.meet_rect(rect.corners(), one_way, report),
            Err(placed) => {
                if one_way.is_none() && shape.bounds.meets(self.beam.cover(0.0, 0.0)) && placed.contains(self.origin) {
                    return report(self.inside());
                }
                let closed = placed.chain.is_closed();
                let edge = |a, b| {
                    // From a concave corner, it can get in by a way that only one of the two edges faces.
                    let starts_in = a == self.origin && one_way.is_none() && placed.leads_inside(a, self.delta);
                    let meeting = if starts_in { Some(self.inside()) } else { self.meet_edge(a, b, closed, one_way) };
                    meeting.into_iter().for_each(&mut report);
                };
                placed.edges_where(|node| self.beam.meets(node, limit), edge);
            }
        }
    }

    fn inside(&self) -> Meeting {
        crossing(0.0, -self.delta)
    }

    #[inline]
    fn meet_circle(&self, center: DVec2, radius: f64, one_way: Option<Side>) -> Option<Meeting> {
        let span = Span::of_disc(center - self.origin, radius, self.delta)?;
        if span.enter < 0.0 {
            return (span.exit > 0.0 && one_way.is_none()).then(|| self.inside());
        }
        let normal = self.at(span.enter) - center;
        let stops = |side: Side| normal.dot(side.unit()) > 0.0;
        one_way.is_none_or(stops).then(|| crossing(span.enter, normal))
    }

    #[inline]
    fn meet_rect(&self, (mut min, mut max): (DVec2, DVec2), one_way: Option<Side>, mut report: impl FnMut(Meeting)) {
        if let Some(side) = one_way {
            if side.is_positive() {
                min[side.axis()] = max[side.axis()]
            } else {
                max[side.axis()] = min[side.axis()]
            }
            let (a, b) = if side.unit().perp_dot(max - min) > 0.0 { (min, max) } else { (max, min) };
            return self.meet_edge(a, b, true, one_way).into_iter().for_each(report);
        }
        let (low, high) = (min - self.origin, max - self.origin);
        let (mut enter, mut exit) =
            ((low / self.delta).min(high / self.delta), (low / self.delta).max(high / self.delta));
        let mut along_edge = false;
        for axis in (0..2).filter(|&axis| self.delta[axis] == 0.0) {
            if low[axis] > 0.0 || high[axis] < 0.0 {
                return;
            }
            along_edge = low[axis] == 0.0 || high[axis] == 0.0;
            (enter[axis], exit[axis]) = (f64::NEG_INFINITY, f64::INFINITY);
        }
        let (from, to) = (enter.max_element(), exit.min_element());
        if from > to || to < 0.0 {
            return;
        }
        let normal = -self.delta * if enter.x > enter.y { DVec2::X } else { DVec2::Y };
        let crosses_sheet =
            || (0..2).any(|axis| enter[axis] == exit[axis] && enter[1 - axis] < from && to < exit[1 - axis]);
        if along_edge || (from == to && !crosses_sheet()) {
            let side = self.delta.perp_dot(low + high);
            // A ray that leaves a corner behind it at its very start has passed through nothing.
            if side != 0.0 && to > 0.0 {
                report(Meeting::Graze(Graze { from: from.max(0.0), to, on_left: side > 0.0, normal }));
            }
        } else if from >= 0.0 {
            report(Meeting::Crossing(Crossing { time: from, normal, by_corner: enter.x == enter.y }));
        } else if to > 0.0 {
            report(self.inside());
        }
    }

    fn meet_edge(&self, a: DVec2, b: DVec2, closed: bool, one_way: Option<Side>) -> Option<Meeting> {
        let (a, b) = (a - self.origin, b - self.origin);
        let (side_a, side_b) = (self.delta.perp_dot(a), self.delta.perp_dot(b));
        let time_of = |point: DVec2| point.dot(self.delta) / self.delta.length_squared();
        if side_a == 0.0 && side_b == 0.0 {
            let (from, to) = (time_of(a).min(time_of(b)).max(0.0), time_of(a).max(time_of(b)));
            let graze = Graze { from, to, on_left: (b - a).dot(self.delta) > 0.0, normal: -self.delta };
            return (closed && one_way.is_none() && to > 0.0).then_some(Meeting::Graze(graze));
        }
        // Both ends' sides come from the same sum for either edge that shares them, so no ray falls between two edges.
        let is_front = side_a > side_b;
        if side_a * side_b > 0.0 || (closed && !is_front) {
            return None;
        }
        let normal = if is_front { (a - b).perp() } else { (b - a).perp() };
        if one_way.is_some_and(|side| normal.dot(side.unit()) <= 0.0) {
            return None;
        }
        if side_a == 0.0 || side_b == 0.0 {
            let time = time_of(if side_a == 0.0 { a } else { b });
            let graze = Graze { from: time, to: time, on_left: side_a + side_b > 0.0, normal };
            return (time >= 0.0).then_some(Meeting::Graze(graze));
        }
        let time = a.dot(normal) / self.delta.dot(normal);
        (time >= 0.0).then(|| crossing(time, normal))
    }
}

#[inline]
fn crossing(time: f64, normal: DVec2) -> Meeting {
    Meeting::Crossing(Crossing { time, normal, by_corner: false })
}
