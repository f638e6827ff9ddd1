//! The solver along any vector: straight, and then along whatever the body meets.

use glam::{DVec2, Vec2};

use super::MoveOptions;
use super::mover::{MOST_STALLS, Mover};
use super::spot::Spot;
use crate::geometry::{Aabb, Proxy, Side, SweptShape, tolerance};
use crate::query::{Blocker, Hit};

/// A ball between two near walls could otherwise bounce a billion times in one move. The manual states this limit.
const MOST_BOUNCES: u32 = 64;

/// A slide of up to this many tolerances may pass a corner unseen.
const CREEP: f64 = 64.0;

/// All that a glide can reach, whichever way it is turned. Unless it bounces, that is a disc with `delta` as its diameter.
#[inline(always)]
pub(super) fn likely_area(bounds: Aabb, delta: Vec2, options: &MoveOptions) -> Aabb {
    let ahead = if options.bounce > 0.0 { 0.0 } else { 0.5 };
    bounds.translated(delta * ahead).grown(tolerance(bounds) * 10.0 + delta.length() * (1.001 - ahead))
}

impl Mover<'_, '_> {
    /// Fills in the last surfaces met that face mostly along each axis, and returns `delta` as they have deflected it.
    #[inline(always)]
    pub(super) fn glide(&mut self, delta: DVec2, hits: [&mut Option<Hit>; 2]) -> DVec2 {
        let (mut stalls, mut bounces, mut may_nudge, bounce) = (0, 0, true, f64::from(self.options.bounce));
        // What is left of the move, the part of that which goes along the surface, and the surface's normal.
        let (mut wish, mut heading, mut surface, mut deflected) = (delta, delta, DVec2::ZERO, delta);
        while heading != DVec2::ZERO && stalls <= MOST_STALLS && bounces < MOST_BOUNCES {
            let before = self.spot;
            let mut stop = self.glide_leg(heading, surface);
            let is_short = || heading.abs().max_element() <= CREEP * self.tolerance().max_element();
            if surface != DVec2::ZERO && bounce == 0.0 && (stop.is_some() || is_short()) {
                stop = self.stay_in_corner(before, stop, surface, wish).or(stop);
            }
            let Some(blocker) = stop else { break };
            let normal = blocker.impact.normal;
            wish *= 1.0 - blocker.impact.travel();
            let (axis, across) = if normal.x.abs() > normal.y.abs() { (0, 1) } else { (1, 0) };
            let (side, limit) = (Side::of(axis, normal[axis] < 0.0), self.options.doorway_correction);
            if may_nudge
                && limit > 0.0
                && normal[across] == 0.0
                && self.nudge(side, &blocker, limit, delta[across] as f32)
            {
                (heading, surface, may_nudge) = (wish, DVec2::ZERO, false);
                continue;
            }
            stalls = if self.spot.center == before.center { stalls + 1 } else { 0 };
            let turned = |vector: DVec2| match vector.dot(normal) {
                into @ ..0.0 => normal.perp() * normal.perp_dot(vector) - normal * (into * bounce),
                _ => vector,
            };
            // The wish, not the last heading, is turned along the surface, so a joint between two costs no speed.
            (heading, deflected) = (turned(wish), turned(deflected));
            let mut is_wedged = bounce == 0.0 && heading.dot(surface) < -1e-9 * heading.length();
            if is_wedged && normal.dot(surface) < 0.0 {
                // A gap that is too narrow by less than the tolerance lets it through.
                heading = normal.perp() * normal.perp_dot(wish);
                is_wedged = heading.dot(surface) >= 0.0 || !self.squeeze_through(heading, normal);
            }
            if is_wedged && (surface.x.abs() > surface.y.abs()) == (axis == 0) {
                // A sharp wedge stops it along both axes, though both its sides face along one.
                *hits[across] = *hits[axis];
            }
            *hits[axis] = Some(self.hit(&blocker, self.spot.center.distance(self.start)));
            if bounce > 0.0 {
                (wish, bounces) = (heading, bounces + 1);
            } else if is_wedged || heading.length_squared() <= 1e-18 * wish.length_squared() {
                let Some(way) = self.way_off_corner(wish, [normal, surface]) else { return DVec2::ZERO };
                (heading, surface) = (way, DVec2::ZERO);
                continue;
            }
            surface = normal;
        }
        deflected
    }

    /// Takes back a slide along `surface` that began flush with the other side of a wide corner, and returns that side.
    ///
    /// The tolerance hides each side of such a corner for a little way along the other, so a body would slide to and fro.
    #[inline(never)]
    fn stay_in_corner(&mut self, before: Spot, stop: Option<Blocker>, surface: DVec2, wish: DVec2) -> Option<Blocker> {
        let mut side = stop.or_else(|| self.look(wish, 1.0))?;
        let beyond = if stop.is_some() { DVec2::ZERO } else { wish * side.impact.travel() };
        let (normal, slide) = (side.impact.normal, (self.spot.center - before.center).as_dvec2());
        let sends_back = normal.dot(surface) > 0.0 && normal.perp_dot(wish) * surface.perp_dot(wish) < 0.0;
        let was_flush = -(slide + beyond).dot(normal) <= self.tolerance().dot(normal.abs());
        (sends_back && was_flush && slide != DVec2::ZERO).then(|| {
            (self.spot, side.impact.gap) = (before, 0.0);
            self.end_leg(Some((&side, wish)));
            side
        })
    }

    /// Tells whether `heading` is open beside a surface with this normal, and presses the body on that if only then it is.
    #[inline(never)]
    fn squeeze_through(&mut self, heading: DVec2, normal: DVec2) -> bool {
        let before = self.spot;
        let is_open = self.look(heading, 1.0).is_none()
            || (self.displace(normal * self.tolerance() * -0.5, DVec2::ZERO) && self.look(heading, 1.0).is_none());
        if !is_open {
            self.spot = before;
        }
        is_open
    }

    /// The part of `wish` along a slant that is open, if what has stopped it met it only corner to corner.
    #[cold]
    fn way_off_corner(&self, wish: DVec2, normals: [DVec2; 2]) -> Option<DVec2> {
        // An upright box passes an upright corner that it only touches, and a circle has no corners.
        let is_square_on = self.shape.is_none() && normals.iter().all(|normal| normal.cmpeq(DVec2::ZERO).any());
        let is_circle = |own: SweptShape| matches!(own.proxy, Proxy::Piece(piece) if piece.a == piece.b);
        if is_square_on || self.circle.is_some() || self.shape.is_some_and(is_circle) || wish == DVec2::ZERO {
            return None;
        }
        let slants = [1.0, -1.0, 2.0, -2.0].map(|aside: f64| (wish + wish.perp() * aside) / (1.0 + aside * aside));
        // Any way is open for as far as the tolerance.
        let reach = (8.0 * self.tolerance().max_element() / wish.length()).max(1.0);
        slants.into_iter().find(|&way| self.look(way, reach).is_none())
    }

    /// The blocker's travel is a fraction of `heading`.
    #[inline(always)]
    fn glide_leg(&mut self, heading: DVec2, surface: DVec2) -> Option<Blocker> {
        if heading.x == 0.0 || heading.y == 0.0 {
            return self.glide_along_axis(heading);
        }
        let blocker = self.look(heading, 1.0);
        let (delta, normal) =
            blocker.as_ref().map_or((heading, DVec2::ZERO), |own| (heading * own.impact.travel(), own.impact.normal));
        // Closing a gap that rounding left, only for rounding to open another, would make it tremble in a wedge.
        let is_flush = blocker.is_some() && (normal.x != 0.0 && normal.y != 0.0 || surface != DVec2::ZERO);
        if delta != DVec2::ZERO && (!is_flush || delta.abs().max_element() > self.tolerance().max_element()) {
            let has_moved = self.displace(delta, DVec2::select(normal.cmpeq(DVec2::ZERO), surface, normal));
            if !has_moved && blocker.is_none() {
                self.round_clear(delta);
            }
        }
        self.end_leg(blocker.as_ref().map(|blocker| (blocker, heading)));
        blocker
    }

    /// Makes a leg that nothing stops, but that ends so near a solid that it must be rounded away from it.
    #[cold]
    fn round_clear(&mut self, delta: DVec2) {
        if delta.abs().max_element() > self.tolerance().max_element() {
            let ways = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].map(DVec2::from);
            // Where the axes' tolerances differ, a curve is grazed by the greater, which rounding alone does not undo.
            let asides = [0.0, self.tolerance().max_element()];
            _ = asides.into_iter().any(|aside| ways.into_iter().any(|way| self.displace(delta + way * aside, way)));
        }
    }

    #[inline(never)]
    fn glide_along_axis(&mut self, heading: DVec2) -> Option<Blocker> {
        let axis = usize::from(heading.x == 0.0);
        let goal = (f64::from(self.spot.center[axis]) + heading[axis]) as f32;
        let mut blocker = self.advance_to(Side::of(axis, heading[axis] > 0.0), goal)?;
        blocker.impact.gap = (blocker.impact.gap / heading[axis].abs()).min(1.0);
        Some(blocker)
    }
}
