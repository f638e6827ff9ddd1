//! A body in the middle of a move, and the straight legs that every kind of move is made of.
//!
//! A mover works in a frame in which its own up is +y. A leg that is stopped puts the body's face exactly on what stopped
//! it. Where `f32` cannot, it rounds away from the surface.

use glam::{DVec2, Vec2};

use super::MoveOptions;
use super::bars::Bars;
use super::nearby::Nearby;
use super::spot::{Spot, rounded};
use crate::colliders::NONE;
use crate::geometry::{Aabb, Side, SweptShape, greater, tolerance};
use crate::query::{Blocker, Hit};

/// How many legs in a row may get nowhere before the body is taken to be wedged.
pub(super) const MOST_STALLS: u32 = 3;
pub(super) const UP: Side = Side::PosY;
pub(super) const DOWN: Side = Side::NegY;

/// What a move writes down on its way, in world space.
#[derive(Default)]
pub(super) struct Log<'a> {
    /// The corners of a swept collider's path.
    pub(super) corners: Option<&'a mut Vec<Vec2>>,
    pub(super) hits: Option<&'a mut Vec<Hit>>,
}

/// Where a solver writes what stopped the body, across its up and along it, and what it stands on.
pub(super) struct Hits<'a> {
    pub(super) across: &'a mut Option<Hit>,
    pub(super) along: &'a mut Option<Hit>,
    pub(super) ground: &'a mut Option<Hit>,
}

pub(super) struct Mover<'a, 'b> {
    pub(super) nearby: &'a Nearby<'a>,
    /// Where the list answers for the view: nowhere if the body is stuck or has no width.
    pub(super) listed: Aabb,
    pub(super) spot: Spot,
    pub(super) start: Vec2,
    /// Its bounds when its centre is at the origin.
    pub(super) extent: Aabb,
    pub(super) options: &'a MoveOptions,
    /// Its shape about its centre, if it moves as itself and not as its bounding box.
    pub(super) shape: Option<SweptShape<'a>>,
    /// Set if that shape is a lone circle which began in the clear.
    pub(super) circle: Option<Circle>,
    /// The slot whose solid descendants are stopped with it, or [`NONE`].
    pub(super) family: u32,
    /// It walks, so a steep one-way surface is no wall to it.
    pub(super) has_feet: bool,
    /// While dropping through: the height of the feet at the start, and how far the move goes along x.
    pub(super) dropping: Option<(f64, f64)>,
    /// What keeps a stuck body from going deeper. Only one with no list has any.
    pub(super) bars: Option<Bars<'a>>,
    pub(super) log: &'a mut Log<'b>,
}

/// A mover that is a lone circle.
#[derive(Clone, Copy)]
pub(super) struct Circle {
    pub(super) radius: f32,
    /// Where its move began.
    pub(super) tolerance: f32,
}

impl Log<'_> {
    /// Drops what was written for tries that were undone.
    #[inline(always)]
    pub(super) fn rewind_to(&mut self, spot: &Spot) {
        self.corners.iter_mut().for_each(|corners| corners.truncate(spot.logged[0] as usize));
        self.hits.iter_mut().for_each(|hits| hits.truncate(spot.logged[1] as usize));
    }

    #[inline(always)]
    pub(super) fn is_kept(&self) -> bool {
        self.corners.is_some() | self.hits.is_some()
    }
}

impl<'a, 'b> Mover<'a, 'b> {
    /// `spot` and `extent` are in the mover's frame.
    #[inline(always)]
    pub(super) fn new(
        nearby: &'a Nearby<'a>,
        spot: Spot,
        extent: Aabb,
        options: &'a MoveOptions,
        log: &'a mut Log<'b>,
    ) -> Self {
        let listed = if spot.bounds.min.cmplt(spot.bounds.max).all() { nearby.area } else { Aabb::EMPTY };
        let start = spot.center;
        Self {
            nearby,
            listed,
            spot,
            start,
            extent,
            options,
            shape: None,
            circle: None,
            family: NONE,
            has_feet: true,
            dropping: None,
            bars: None,
            log,
        }
    }

    #[inline(always)]
    pub(super) fn tolerance(&self) -> DVec2 {
        tolerance(self.spot.bounds).as_dvec2()
    }

    /// How far a face has got in the direction that it looks.
    #[inline(always)]
    pub(super) fn reach(&self, side: Side) -> f64 {
        self.spot.reach(side)
    }

    /// The height of the feet.
    #[inline(always)]
    pub(super) fn feet(&self) -> f64 {
        self.spot.bounds.min.y.into()
    }

    /// The shape that it moves as, where it is.
    #[inline(always)]
    pub(super) fn body(&self) -> SweptShape<'a> {
        self.body_at(&self.spot)
    }

    #[inline(always)]
    pub(super) fn body_at(&self, spot: &Spot) -> SweptShape<'a> {
        match self.shape {
            None => SweptShape::rect(spot.bounds),
            Some(shape) => SweptShape { offset: spot.center.as_dvec2(), tolerance: tolerance(spot.bounds), ..shape },
        }
    }

    /// How far the leading face has to go for the centre to reach `goal` on that axis.
    #[inline(always)]
    pub(super) fn distance_to(&self, side: Side, goal: f32) -> f64 {
        if self.shape.is_some() {
            return (f64::from(goal) - f64::from(self.spot.center[side.axis()])) * f64::from(side.sign());
        }
        self.spot.box_distance_to(self.extent, side, goal)
    }

    /// Moves along an axis until the centre is at `goal` there, or something stops it.
    #[inline(never)]
    pub(super) fn advance_to(&mut self, side: Side, goal: f32) -> Option<Blocker> {
        // A move too small to change a coordinate still finds what it presses on.
        let blocker = self.look_along(side, greater(self.distance_to(side, goal), f64::MIN_POSITIVE));
        match &blocker {
            Some(blocker) => self.stop_at(side, blocker),
            None => self.go_to(side, goal),
        }
        blocker
    }

    /// Moves `distance` along an axis, or until something stops it. It rounds `onwards` or back.
    #[inline(never)]
    pub(super) fn advance_by(&mut self, side: Side, distance: f64, onwards: bool) -> Option<Blocker> {
        let blocker = self.look_along(side, distance);
        match &blocker {
            Some(blocker) => self.stop_at(side, blocker),
            None => {
                self.shift(
                    side.axis(),
                    distance * f64::from(side.sign()),
                    if onwards { side.sign() } else { -side.sign() },
                );
                self.end_leg(None);
            }
        }
        blocker
    }

    /// Moves `length` multiples of `direction` beside a surface with this normal, or until something stops it.
    #[inline(always)]
    pub(super) fn advance_along(&mut self, direction: DVec2, length: f64, surface: DVec2) -> Option<Blocker> {
        let blocker = self.look(direction, length);
        let (length, normal) =
            blocker.as_ref().map_or((length, surface), |own| (own.impact.travel(), own.impact.normal));
        let outward = DVec2::select(normal.cmpeq(DVec2::ZERO), surface, normal);
        if !self.displace(direction * length, outward) && blocker.is_some() {
            self.stop_short(direction * length, surface);
        }
        self.end_leg(blocker.as_ref().map(|blocker| (blocker, direction)));
        blocker
    }

    /// Makes nearly all of a leg into a wedge, where rounding away from one side would put it into the `surface` of the other.
    #[cold]
    fn stop_short(&mut self, delta: DVec2, surface: DVec2) {
        let share = 1.0 - 4.0 * self.tolerance().max_element() / delta.abs().max_element();
        if share > 0.0 {
            self.displace(delta * share, surface);
        }
    }

    /// Goes along an axis as far as `blocker`.
    #[inline(always)]
    pub(super) fn stop_at(&mut self, side: Side, blocker: &Blocker) {
        if blocker.impact.gap > 0.0 {
            self.shift(side.axis(), blocker.impact.gap * f64::from(side.sign()), -side.sign());
        }
        self.end_leg(Some((blocker, side.unit())));
    }

    /// Goes along an axis, unhindered, until the centre is at `goal` there.
    #[inline(always)]
    pub(super) fn go_to(&mut self, heading: Side, goal: f32) {
        self.spot.put_center(self.extent, heading, goal);
        self.end_leg(None);
    }

    /// Moves by `delta`, rounding towards `outward`, unless the rounding would put it into something new. Tells whether it did.
    #[inline(never)]
    pub(super) fn displace(&mut self, delta: DVec2, outward: DVec2) -> bool {
        let before = self.spot;
        self.shift(0, delta.x, outward.x as f32);
        self.shift(1, delta.y, outward.y as f32);
        let is_refused = self.has_entered_solid(&before);
        if is_refused {
            self.spot = before;
        }
        !is_refused
    }

    /// Moves along an axis unhindered, rounding towards the sign of `outward`, or to the nearest if that is 0.
    #[inline(always)]
    pub(super) fn shift(&mut self, axis: usize, delta: f64, outward: f32) {
        if outward == 0.0 || self.shape.is_some() {
            let center = rounded(self.spot.center[axis], delta, outward);
            self.spot.put_center(self.extent, Side::of(axis, delta > 0.0), center);
        } else {
            self.spot.shift_face(self.extent, Side::of(axis, outward < 0.0), delta);
        }
    }

    /// Notes that a leg has ended, perhaps at a blocker that it met along some direction.
    #[inline(always)]
    pub(super) fn end_leg(&mut self, stop: Option<(&Blocker, DVec2)>) {
        if self.log.is_kept() {
            self.write_log(stop.map(|(blocker, direction)| (*blocker, direction)));
        }
    }

    #[cold]
    fn write_log(&mut self, stop: Option<(Blocker, DVec2)>) {
        self.log.rewind_to(&self.spot);
        if let Some(corners) = &mut self.log.corners {
            corners.push(self.nearby.basis.world(self.spot.center));
            self.spot.logged[0] = corners.len() as u32;
        }
        if let Some((blocker, direction)) = stop
            && let Some(hits) = self.log.hits.take()
        {
            self.list_touching(&blocker, direction, hits);
            self.spot.logged[1] = hits.len() as u32;
            self.log.hits = Some(hits);
        }
    }

    /// Makes where it is the start of its swept path, which does not include being freed.
    pub(super) fn restart_path(&mut self) {
        if let Some(corners) = &mut self.log.corners {
            corners.clear();
            corners.push(self.nearby.basis.world(self.spot.center));
            self.spot.logged[0] = 1;
        }
    }
}
