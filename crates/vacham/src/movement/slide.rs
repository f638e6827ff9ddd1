//! Move and slide: across the body's up, over slopes and under leaning ceilings, and then along it.

use glam::{DVec2, Vec2, Vec2Swizzles, Vec4};

use super::ground::Ground;
use super::mover::{DOWN, Hits, MOST_STALLS, Mover, UP};
use crate::colliders::NONE;
use crate::geometry::{Aabb, Convex, OUTWARDS, Side, greater, lesser, tolerance_of_sides};
use crate::movement::MoveOptions;
use crate::query::{Blocker, Hit};

/// A run slides under a ceiling, and a jump along a wall, that is within 40 degrees of its way. This is the cosine.
const GLANCING: f64 = 0.766;

/// What most moves stay within: the path, a slope's worth above it, and what the options look at.
#[inline(always)]
pub(super) fn likely_area(bounds: Aabb, delta: Vec2, options: &MoveOptions) -> Aabb {
    likely_area_in_world(bounds, delta, options, true)
}

/// [`likely_area`], where up is either way along y.
#[inline(always)]
pub(super) fn likely_area_in_world(bounds: Aabb, delta: Vec2, options: &MoveOptions, y_up: bool) -> Aabb {
    let above = delta.x.abs() * 1.2 + Vec2::new(options.land_tolerance, options.step_height).max_element();
    let is_rising = if y_up { delta.y > 0.0 } else { delta.y < 0.0 };
    let below = if is_rising { 0.0 } else { options.snap };
    let margin = if y_up { Vec4::new(0.0, below, 0.0, above) } else { Vec4::new(0.0, above, 0.0, below) };
    let path = (delta.xyxy() * OUTWARDS).max(Vec4::ZERO) + tolerance_of_sides(bounds) * 8.0;
    Aabb::from_sides(bounds.sides() + (path + margin) * OUTWARDS)
}

/// The way along a slope with this unit normal that goes 1 towards `side`.
#[inline(always)]
pub(super) fn along_slope(side: Side, normal: DVec2) -> DVec2 {
    let sign = f64::from(side.sign());
    // The least lift keeps a body that has no tolerance from meeting the same slope again.
    DVec2::new(sign, -sign * normal.x / normal.y * (1.0 + 1e-12))
}

/// The direction in which a slope's end is farthest, for a body that goes towards `side` and is turned towards `away`.
///
/// The slope ends for the body once the first of its lowest points is over the first of the slope's highest.
#[inline(always)]
pub(super) fn towards_end(side: Side, away: Side) -> DVec2 {
    away.unit() - side.unit() * 1e-9
}

/// How the part of a move along y ended.
struct Landing {
    stop: Option<Blocker>,
    ground: Option<Ground>,
}

impl Mover<'_, '_> {
    /// Returns the slot that carries it, or [`NONE`].
    #[inline(always)]
    pub(super) fn slide(&mut self, delta: Vec2, hits: &mut Hits) -> u32 {
        let (start, is_rising) = (self.spot, delta.y > 0.0);
        if self.options.drop_through && self.was_grounded() {
            self.dropping = Some((self.feet(), delta.x.abs().into()));
        }
        let (mut perch, mut is_on_slope) = (None, false);
        if delta.x != 0.0
            && let Some(wall) = self.run(delta, &mut perch)
        {
            *hits.across = Some(self.hit(&wall, (self.spot.center.x - start.center.x).abs()));
            // At the foot of a slope it meets only a corner, whose normal is level.
            is_on_slope = wall.impact.normal.y > 0.0 || (wall.impact.normal.y == 0.0 && !wall.flat.piece.is_upright());
        }
        let has_climbed = self.spot.bounds.min.y > start.bounds.min.y;
        if !is_rising && self.options.land_tolerance > 0.0 && !self.options.drop_through {
            // A steep slope may have slid it back under the ledge that it has just walked off.
            self.catch_ledge(self.options.land_tolerance, if is_on_slope { delta.x.signum() } else { 0.0 });
        }
        let (from, sideways) = (self.spot.center.y, f64::from(delta.abs().max_element()));
        let was_grounded = |mover: &mut Self| {
            let end = std::mem::replace(&mut mover.spot, start);
            let was_grounded = has_climbed || mover.was_grounded();
            mover.spot = end;
            was_grounded
        };
        let landing = match perch {
            _ if is_rising => self.rise(from + delta.y, sideways, delta.x, from < self.start.y, hits.across),
            Some(face) => Landing { stop: (delta.y < 0.0).then_some(face), ground: Some(self.as_level_ground(face)) },
            None => return self.descend(delta, hits, was_grounded),
        };
        self.report(&landing, from, hits)
    }

    #[inline(never)]
    fn report(&self, Landing { stop, ground }: &Landing, from: f32, hits: &mut Hits) -> u32 {
        *hits.along = stop.as_ref().map(|stop| self.hit(stop, (self.spot.center.y - from).abs()));
        self.report_ground(ground.as_ref(), hits.ground)
    }

    #[inline(always)]
    fn run(&mut self, delta: Vec2, perch: &mut Option<Blocker>) -> Option<Blocker> {
        let (side, goal) = (Side::of(0, delta.x > 0.0), self.spot.center.x + delta.x);
        let (blocker, limit) = (self.walk(side, goal, perch)?, self.options.doorway_correction);
        if limit > 0.0 && self.nudge(side, &blocker, limit, delta.y) {
            self.walk(side, goal, perch)
        } else {
            Some(blocker)
        }
    }

    /// Moves along x until the centre is at `goal`, and returns what stopped it short.
    ///
    /// `perch` gets the steep face of a step, if that is where it ends.
    #[inline(never)]
    pub(super) fn walk(&mut self, side: Side, goal: f32, perch: &mut Option<Blocker>) -> Option<Blocker> {
        let mut blocker = self.advance_to(side, goal)?;
        let (mut stalls, mut before) = (0, f64::NEG_INFINITY);
        loop {
            // Within the tolerance of a joint it touches two slopes, and the first may only lead into the second.
            let stopped_at = self.reach(side);
            for _ in 0..=MOST_STALLS {
                if !self.is_followed(&blocker) || self.reach(side) > stopped_at {
                    break;
                }
                match self.follow(side, goal, &blocker) {
                    // A floor and a ceiling close in on each other.
                    Some(next) if self.is_followed(&next) && next.impact.normal.y * blocker.impact.normal.y < 0.0 => {
                        return Some(if next.impact.normal.y < 0.0 { next } else { blocker });
                    }
                    Some(next) => blocker = next,
                    None if self.spot.center.x == goal => return None,
                    None => break,
                }
            }
            if !self.is_followed(&blocker) {
                if !self.step_onto(side, goal, blocker, perch) {
                    return Some(blocker);
                } else if self.spot.center.x == goal {
                    return None;
                }
            }
            stalls = if self.reach(side) > before { 0 } else { stalls + 1 };
            if perch.is_some() || stalls > MOST_STALLS {
                return perch.is_none().then_some(blocker);
            }
            before = self.reach(side);
            blocker = self.advance_to(side, goal)?;
        }
    }

    /// Whether a walk goes along it: it is ground, or a ceiling that slopes only gently.
    #[inline(always)]
    fn is_followed(&self, blocker: &Blocker) -> bool {
        self.can_stand_on(blocker) || blocker.impact.normal.y <= -GLANCING
    }

    /// A concave body may touch a slope anywhere, so its outermost points do not tell where that ends.
    #[inline(always)]
    fn is_convex(&self) -> bool {
        self.shape.as_ref().is_none_or(|shape| shape.is_convex())
    }

    /// Follows a slope to its end or to `goal`, keeping the whole of the move along x.
    #[inline(always)]
    fn follow(&mut self, side: Side, goal: f32, slope: &Blocker) -> Option<Blocker> {
        let (sign, normal, feet) = (f64::from(side.sign()), slope.impact.normal, self.feet());
        let away = Side::of(1, normal.y > 0.0);
        let onwards = towards_end(side, away);
        let own_end = if self.shape.is_none() { self.reach(side) } else { self.body().farthest(-onwards).x * sign };
        let to_end = greater(slope.flat.piece.farthest(onwards).x * sign - own_end, self.tolerance().x);
        let left = greater(self.distance_to(side, goal), 0.0);
        let length = if self.family == NONE && self.is_convex() { lesser(left, to_end) } else { left };
        let before = self.spot;
        let blocker = self.advance_along(along_slope(side, normal), greater(length, f64::MIN_POSITIVE), normal);
        if blocker.is_some() && slope.flat.source.one_way.is_some() && self.body().penetrates(&slope.flat.piece) {
            // Each rounding away from a ceiling would take it deeper, until it fell through.
            self.spot = before;
        }
        if blocker.is_none() && self.distance_to(side, goal) <= 0.0 {
            self.spot.center.x = goal;
        }
        let has_left_surface = slope.impact.by_arc || self.shape.is_some() || self.family != NONE;
        if has_left_surface && self.feet() != feet {
            // It went along the tangent, and the surface may have curved away from it.
            self.advance_by(away.opposite(), (self.feet() - feet).abs(), false);
        }
        blocker
    }

    #[inline(always)]
    fn rise(&mut self, goal: f32, sideways: f64, drift: f32, has_ducked: bool, across: &mut Option<Hit>) -> Landing {
        let stop = self.advance_to(UP, goal).and_then(|first| {
            self.report_setback(&first, drift, has_ducked, across);
            self.rise_on(goal, sideways, (drift, has_ducked), first)
        });
        Landing { stop, ground: self.ground() }
    }

    #[inline(never)]
    fn rise_on(
        &mut self,
        goal: f32,
        sideways: f64,
        (drift, has_ducked): (f32, bool),
        first: Blocker,
    ) -> Option<Blocker> {
        let MoveOptions { corner_correction, doorway_correction, .. } = *self.options;
        let (blocker, _) = self.slide_on(UP, goal, sideways, first)?;
        // A run that has come in under a sloping ceiling is not taken back out.
        let inwards = if has_ducked || blocker.impact.normal.x != 0.0 { drift } else { 0.0 };
        if !(self.nudge(UP, &blocker, corner_correction, inwards)
            || self.nudge(UP, &blocker, doorway_correction, drift))
        {
            return Some(blocker);
        }
        let next = self.advance_to(UP, goal)?;
        self.slide_on(UP, goal, sideways, next).map(|(blocker, _)| blocker)
    }

    /// Falls by the part of `delta` along y, and then snaps to the ground if it was on the ground. Returns its carrier.
    #[inline(always)]
    fn descend(&mut self, delta: Vec2, hits: &mut Hits, was_grounded: impl FnOnce(&mut Self) -> bool) -> u32 {
        let snap = if self.dropping.is_none() { f64::from(self.options.snap) } else { 0.0 };
        let (from, feet, reach) = (self.spot.center.y, self.feet(), self.spot.ground_reach());
        // A fall too small to change a coordinate still finds what it presses on.
        let fall = if delta.y < 0.0 { greater(self.distance_to(DOWN, from + delta.y), f64::MIN_POSITIVE) } else { 0.0 };
        let limit = fall + snap + 4.0 * reach;
        let first = self.look_along(DOWN, limit);
        let is_stopped = first.is_some_and(|first| first.impact.travel() < fall);
        if !is_stopped && delta.y < 0.0 {
            self.go_to(DOWN, from + delta.y);
        }
        let Some(mut first) = first else { return NONE };
        first.impact.gap -= feet - self.feet();
        let mut landing = Landing { stop: None, ground: None };
        if is_stopped {
            self.stop_at(DOWN, &first);
            self.report_setback(&first, delta.x, from > self.start.y, hits.across);
            landing = self.fall_on(from + delta.y, delta.abs().max_element().into(), delta.x, first);
        } else if first.impact.gap <= 2.0 * reach {
            landing.ground = self.ground();
        }
        if landing.ground.is_none() && snap > 0.0 && was_grounded(self) {
            landing.ground = self.snap_to_ground(snap);
        }
        self.report(&landing, from, hits)
    }

    /// Reports a steep face that is about to slide the body back against its `run`, if it has been `diverted` against the
    /// rest of the move. The move then falls short on both axes, so it has been stopped and not just turned aside.
    #[inline(always)]
    fn report_setback(&self, face: &Blocker, run: f32, diverted: bool, across: &mut Option<Hit>) {
        let is_against = face.impact.normal.x * f64::from(run) < 0.0;
        if diverted && is_against && across.is_none() && !self.is_followed(face) {
            *across = Some(self.hit(face, run.abs()));
        }
    }

    /// A fall that has come to `first`.
    #[inline(never)]
    fn fall_on(&mut self, goal: f32, sideways: f64, drift: f32, first: Blocker) -> Landing {
        let mut stop = self.slide_on(DOWN, goal, sideways, first);
        if stop.is_some_and(|(blocker, _)| self.nudge(DOWN, &blocker, self.options.doorway_correction, drift)) {
            stop = self.advance_to(DOWN, goal).and_then(|next| self.slide_on(DOWN, goal, sideways, next));
        }
        // A look straight down misses the tip of a one-way slope that a slide has met.
        let wedge = || {
            let (face, _) = stop.filter(|(face, is_wedged)| *is_wedged || self.can_stand_on(face))?;
            Some(self.as_level_ground(face))
        };
        Landing { stop: stop.map(|(blocker, _)| blocker), ground: self.ground().or_else(wedge) }
    }

    /// Goes on from `face` until the centre is at `goal` along y, by at most `sideways` along steep faces.
    ///
    /// Returns what stopped it, and whether that is one side of a wedge.
    fn slide_on(&mut self, side: Side, goal: f32, mut sideways: f64, mut face: Blocker) -> Option<(Blocker, bool)> {
        let is_steep = |mover: &Self, blocker: &Blocker| match side {
            UP => blocker.impact.normal.x.abs() >= GLANCING,
            _ => !mover.can_stand_on(blocker) && blocker.impact.normal.x != 0.0,
        };
        let (mut stalls, mut before) = (0, f64::NEG_INFINITY);
        loop {
            if !is_steep(self, &face) || sideways <= 0.0 {
                return Some((face, false));
            }
            // Each multiple of this goes one along y.
            let (normal, from) = (face.impact.normal, self.reach(side));
            let direction = DVec2::new(normal.y.abs() / normal.x * (1.0 + 1e-12), side.sign().into());
            let (left, away) = (self.distance_to(side, goal).max(0.0), Side::of(0, normal.x > 0.0));
            let to_end = if self.is_convex() { self.clearance(away, &face).max(self.tolerance().x) } else { sideways };
            let length = left.min(sideways.min(to_end) / direction.x.abs());
            let next = self.advance_along(direction, length.max(f64::MIN_POSITIVE), normal);
            sideways -= next.map_or(length, |next| next.impact.travel()) * direction.x.abs();
            match next {
                None if length == left && self.reach(side) > from => return None,
                Some(next) if next.impact.normal.y * direction.y < 0.0 && !is_steep(self, &next) => {
                    return Some((next, false));
                }
                Some(next) if next.impact.normal.x * normal.x <= 0.0 => return Some((face, true)),
                _ => {}
            }
            stalls = if self.reach(side) > before { 0 } else { stalls + 1 };
            if stalls > MOST_STALLS {
                return Some((face, true));
            }
            before = self.reach(side);
            face = self.advance_to(side, goal)?;
        }
    }
}
