//! A short cut through the commonest slides: through the air, along floors and slopes, and into walls.
//!
//! It takes the solver's own steps, with the solver's own arithmetic, so its results are the same to the bit. At anything
//! one-way, round or steep, and at any choice between surfaces, it gives up, and the solver makes the whole move.

use std::hint::select_unpredictable as pick;

use glam::{DVec2, Vec2};

use super::look::{area_ahead, box_ahead};
use super::mover::{DOWN, UP};
use super::nearby::{Nearby, Selection};
use super::slide::{along_slope, towards_end};
use super::spot::{Outcome, Spot};
use super::{MoveOptions, Movement};
use crate::colliders::NONE;
use crate::geometry::{
    Aabb, Basis, Convex, Piece, Side, axis_impact, box_contact_point, core_of, core_overlaps, greater, lesser,
    tolerance,
};
use crate::query::{FlatPiece, Hit};
use crate::simd::rarely;

/// A box in the mover's frame. Each method returns `None` to give up.
pub(super) struct Stride<'a> {
    nearby: &'a Nearby<'a>,
    basis: Basis,
    spot: Spot,
    /// That of its bounds when it last looked ahead. A leg leaves it behind.
    core: Aabb,
    extent: Aabb,
    options: &'a MoveOptions,
}

/// The nearest surface along an axis.
#[derive(Clone, Copy)]
struct Surface<'a> {
    flat: &'a FlatPiece,
    gap: f64,
    /// Not made a unit.
    normal: DVec2,
    /// How far the box could go before it met another. The next tile of a flat face is not another.
    rival: f64,
}

impl Surface<'_> {
    #[inline(always)]
    fn travel(&self) -> f64 {
        greater(self.gap, 0.0)
    }

    /// Whether both are parts of one flat face of one collider, to a box that goes towards `side`.
    #[inline(always)]
    fn is_level_with<const AXIS: usize>(&self, other: &Self, side: Side) -> bool {
        let face = |FlatPiece { piece, .. }: &FlatPiece| (piece.a * side.sign()).min(piece.b * side.sign())[AXIS];
        (self.gap == other.gap && self.normal[1 - AXIS] == 0.0 && other.normal[1 - AXIS] == 0.0)
            && (self.flat.source.collider == other.flat.source.collider && face(self.flat) == face(other.flat))
    }

    #[inline(always)]
    fn unit_normal(&self) -> DVec2 {
        if self.normal == DVec2::Y { DVec2::Y } else { self.normal / self.normal.length() + 0.0 }
    }
}

impl<'a> Stride<'a> {
    #[inline(always)]
    pub(super) fn new(
        nearby: &'a Nearby<'a>,
        basis: Basis,
        (spot, extent): (Spot, Aabb),
        options: &'a MoveOptions,
    ) -> Self {
        Self { nearby, basis, spot, core: core_of(spot.bounds), extent, options }
    }

    /// Fills in `movement`. If it gives up, it may have left hits there.
    #[inline(always)]
    pub(super) fn make(mut self, way: Vec2, movement: &mut Movement) -> Option<Outcome> {
        let (start, basis, mut deflected) = (self.spot, self.basis, way);
        require(!self.nearby.has_one_way)?;
        require(start.bounds.min.cmplt(start.bounds.max).all() && self.nearby.area.encloses(start.bounds))?;
        self.is_clear()?;
        if way.x > 0.0 {
            self.run(Side::PosX, way.x, &mut movement.hit_x)?;
        } else if way.x < 0.0 {
            self.run(Side::NegX, way.x, &mut movement.hit_x)?;
        }
        self.core = core_of(self.spot.bounds);
        let carrier = if way.y > 0.0 { self.rise(way.y)? } else { self.descend(way, &start, movement)? };
        deflected *= Vec2::new(movement.hit_x.is_none().into(), movement.hit_y.is_none().into());
        let Spot { center, bounds, .. } = self.spot.world(basis);
        (movement.moved, movement.bounds) = (basis.world(self.spot.center - start.center), bounds);
        movement.deflected = basis.world(deflected);
        Some(Outcome { center, carrier })
    }

    #[inline(always)]
    fn run(&mut self, side: Side, way: f32, hit: &mut Option<Hit>) -> Option<()> {
        let (from, goal) = (self.spot.center.x, self.spot.center.x + way);
        let first = loop {
            let limit = greater(self.spot.box_distance_to(self.extent, side, goal), f64::MIN_POSITIVE);
            let Some(first) = self.look::<0>(side, limit)?.filter(|first| first.travel() < limit) else {
                self.spot.put_center(self.extent, side, goal);
                return Some(());
            };
            require(first.rival > first.travel())?;
            self.close_gap(side, first.gap);
            if first.normal.y == 0.0 {
                break first;
            }
            self.climb(side, goal, &first)?;
            if self.spot.center.x == goal {
                return Some(());
            }
        };
        let (wall, bounds) = (&first.flat.piece, self.spot.bounds);
        let is_no_ledge =
            f64::from(wall.a.y.max(wall.b.y)) - f64::from(bounds.min.y) > f64::from(tolerance(bounds).y * 4.0);
        require(wall.is_upright() && is_no_ledge)?;
        require(self.options.step_height == 0.0 && self.options.doorway_correction == 0.0)?;
        *hit = Some(self.hit(first.flat, -side.unit() + 0.0, (self.spot.center.x - from).abs()));
        Some(())
    }

    /// Up one slope, to its end or to `goal`.
    #[inline(always)]
    fn climb(&mut self, side: Side, goal: f32, slope: &Surface) -> Option<()> {
        let (normal, piece, from) = (slope.unit_normal(), &slope.flat.piece, self.spot.reach(side));
        let to_end = piece.support(towards_end(side, UP)).x * f64::from(side.sign()) - from;
        let to_end = greater(to_end, tolerance(self.spot.bounds).x.into());
        let length = lesser(self.spot.box_distance_to(self.extent, side, goal), to_end);
        require(self.options.is_walkable(normal, piece) && normal.x.abs() > 1e-30 && length > 1e-30)?;
        let direction = along_slope(side, normal);
        let way = direction * length;
        for FlatPiece { piece, .. } in self.listed(area_ahead(self.spot.bounds, way, direction))? {
            require(piece.faces_away(direction) || self.passes_over(piece, direction))?;
        }
        self.spot.shift_face(self.extent, side, way.x);
        self.spot.shift_face(self.extent, DOWN, way.y);
        self.core = core_of(self.spot.bounds);
        self.is_clear()?;
        if self.spot.box_distance_to(self.extent, side, goal) <= 0.0 {
            self.spot.center.x = goal;
        }
        require(self.spot.reach(side) > from)
    }

    /// Whether its core's whole line clears `piece` by more than any rounding, as it does the side of a slope's next tile.
    #[inline(always)]
    fn passes_over(&self, piece: &Piece, direction: DVec2) -> bool {
        let core = core_of(self.spot.bounds);
        let (up, origin) = (direction.perp() * direction.x, core.min.as_dvec2());
        let (lowest, (bottom, top)) = (Piece::rect(core).project(up, origin).0, piece.project(up, origin));
        piece.radius == 0.0
            && lowest - top > 1e-9 * (top - bottom + origin.abs().max_element() * up.abs().max_element())
    }

    /// Into the open air. Returns its carrier.
    #[inline(always)]
    fn rise(&mut self, way: f32) -> Option<u32> {
        let goal = self.spot.center.y + way;
        let limit = greater(self.spot.box_distance_to(self.extent, UP, goal), f64::MIN_POSITIVE);
        require(self.look::<1>(UP, limit)?.is_none())?;
        self.spot.put_center(self.extent, UP, goal);
        self.core = core_of(self.spot.bounds);
        self.look::<1>(DOWN, self.spot.ground_reach())?.is_none().then_some(NONE)
    }

    /// A fall, and then a snap to the ground. Returns its carrier.
    #[inline(always)]
    fn descend(&mut self, Vec2 { x: drift, y: way }: Vec2, start: &Spot, movement: &mut Movement) -> Option<u32> {
        let MoveOptions { mut snap, land_tolerance, doorway_correction, drop_through, .. } = *self.options;
        if drop_through {
            rarely();
            snap = if self.is_grounded_at(*start)? { 0.0 } else { snap };
        }
        require(land_tolerance == 0.0 || self.nearby.area.encloses(self.spot.bounds.swept(Vec2::Y * land_tolerance)))?;
        let (before, goal, reach) = (self.spot, self.spot.center.y + way, self.spot.ground_reach());
        let to_goal = greater(self.spot.box_distance_to(self.extent, DOWN, goal), f64::MIN_POSITIVE);
        let fall = if way < 0.0 { to_goal } else { 0.0 };
        let limit = fall + f64::from(snap) + 4.0 * reach;
        let Some(ground) = self.look::<1>(DOWN, limit)? else {
            self.spot.put_center(self.extent, DOWN, goal);
            return Some(NONE);
        };
        let (normal, is_stopped) = (ground.unit_normal(), ground.travel() < fall);
        let is_alone = lesser(ground.rival, limit) > ground.travel() + 2.0 * reach;
        require(is_alone && self.options.is_walkable(normal, &ground.flat.piece))?;
        let mut gap = ground.gap;
        if is_stopped {
            require(doorway_correction == 0.0 || self.is_far_from_ends(&ground.flat.piece, drift))?;
        } else {
            self.spot.put_center(self.extent, DOWN, goal);
            gap -= f64::from(before.bounds.min.y) - f64::from(self.spot.bounds.min.y);
            // One that ends flush with the ground stands on it, though nothing stopped it.
            if gap > 0.0 {
                require(gap > 2.0 * reach)?;
                let is_near = gap < f64::from(snap) + f64::from(tolerance(self.spot.bounds).y);
                if !(is_near && (before.bounds.min.y > start.bounds.min.y || self.is_grounded_at(*start)?)) {
                    return Some(NONE);
                }
            }
        }
        self.close_gap(DOWN, gap);
        let hit = self.hit(ground.flat, normal, 0.0);
        if is_stopped {
            movement.hit_y = Some(Hit { distance: (self.spot.center.y - before.center.y).abs(), ..hit });
        }
        Some(movement.ground.insert(hit).collider.slot())
    }

    /// Whether no nudge that goes with `drift` could take it off `ground`.
    #[inline(always)]
    fn is_far_from_ends(&self, ground: &Piece, drift: f32) -> bool {
        let (body, ends) = (self.spot.bounds, ground.bounds());
        let most = f64::from(self.options.doorway_correction) * 1.001 + 4.0 * f64::from(tolerance(body).x);
        let is_far = |from: f32, to: f32| f64::from(to) - f64::from(from) > most;
        (drift < 0.0 || is_far(body.min.x, ends.max.x)) && (drift > 0.0 || is_far(ends.min.x, body.max.x))
    }

    #[inline(always)]
    fn is_grounded_at(&self, spot: Spot) -> Option<bool> {
        match (Self { spot, core: core_of(spot.bounds), ..*self }).look::<1>(DOWN, 2.0 * spot.ground_reach())? {
            None => Some(false),
            Some(below) => self.options.is_walkable(below.unit_normal(), &below.flat.piece).then_some(true),
        }
    }

    /// The nearest surface that is no farther than `limit`.
    #[inline(always)]
    fn look<const AXIS: usize>(&self, side: Side, limit: f64) -> Option<Option<Surface<'a>>> {
        let (body, core, mut nearest) = (self.spot.bounds, self.core, None::<Surface>);
        for flat in self.listed(box_ahead(body, core, side, limit))? {
            require(flat.piece.radius == 0.0)?;
            let Some(impact) = axis_impact::<AXIS>(body, core, side.sign(), &flat.piece) else { continue };
            let own = Surface { flat, gap: impact.gap, normal: impact.normal, rival: f64::INFINITY };
            match &mut nearest {
                _ if own.gap > limit => {}
                None => nearest = Some(own),
                Some(best) if own.travel() < best.travel() => *best = Surface { rival: best.travel(), ..own },
                Some(best) if own.is_level_with::<AXIS>(best, side) => {
                    let arrival = (body.min.as_dvec2() + body.max.as_dvec2()) * 0.5 + side.unit() * own.travel();
                    best.flat = pick(flat.is_nearer(best.flat, arrival), flat, best.flat);
                }
                Some(best) => best.rival = lesser(best.rival, own.travel()),
            }
        }
        Some(nearest)
    }

    /// Gives up if its core overlaps anything.
    #[inline(always)]
    fn is_clear(&self) -> Option<()> {
        for FlatPiece { piece, .. } in self.listed(self.core)? {
            require(piece.radius == 0.0 && !core_overlaps(self.core, piece))?;
        }
        Some(())
    }

    #[inline(always)]
    fn listed(&self, area: Aabb) -> Option<Selection<'a>> {
        require(self.nearby.area.encloses(area))?;
        Some(self.nearby.overlapping(area))
    }

    #[inline(always)]
    fn close_gap(&mut self, side: Side, gap: f64) {
        if gap > 0.0 {
            self.spot.shift_face(self.extent, side, gap * f64::from(side.sign()));
        }
    }

    #[inline(always)]
    fn hit(&self, flat: &FlatPiece, normal: DVec2, distance: f32) -> Hit {
        let point = box_contact_point(self.spot.bounds, &flat.piece, normal);
        flat.source.hit(self.basis.world(point), self.basis.world(normal.as_vec2()), distance)
    }
}

#[inline(always)]
fn require(condition: bool) -> Option<()> {
    if !condition {
        rarely();
        return None;
    }
    Some(())
}
