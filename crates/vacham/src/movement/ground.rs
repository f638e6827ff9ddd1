//! What counts as ground, what a body stands on, and the way down to it.

use glam::{DVec2, Vec2};

use super::MoveOptions;
use super::mover::{DOWN, Mover, UP};
use crate::colliders::NONE;
use crate::geometry::{Convex, Impact, Piece, Sweep};
use crate::query::{Blocker, First, FlatPiece, Hit};

/// What a body stands on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ground {
    /// Of several, the lower id, and then the cell nearest its middle.
    pub(super) blocker: Blocker,
    /// The slot of the one that is most nearly under its middle, which is the one that carries it.
    pub(super) carrier: u32,
}

impl From<Blocker> for Ground {
    #[inline(always)]
    fn from(blocker: Blocker) -> Self {
        Self { blocker, carrier: blocker.flat.source.collider.slot() }
    }
}

impl MoveOptions {
    /// Whether a body can stand on a surface with this unit normal: it is no steeper than the limit, give or take rounding.
    #[inline(always)]
    pub(super) fn is_walkable(&self, normal: DVec2, piece: &Piece) -> bool {
        let least = f64::from(self.least_rise);
        (normal.y > 1e-3) && (normal.y >= least || normal.y >= least - rounding_tilt(piece))
    }
}

impl Mover<'_, '_> {
    #[inline(always)]
    pub(super) fn can_stand_on(&self, blocker: &Blocker) -> bool {
        self.options.is_walkable(blocker.impact.normal, &blocker.flat.piece)
    }

    /// Fills in `hit` if there is ground, and returns the slot that carries the body, or [`NONE`].
    #[inline(always)]
    pub(super) fn report_ground(&self, ground: Option<&Ground>, hit: &mut Option<Hit>) -> u32 {
        let Some(ground) = ground else { return NONE };
        *hit = Some(self.hit(&ground.blocker, 0.0));
        ground.carrier
    }

    /// What the body stands on where it is.
    #[inline]
    pub(super) fn ground(&self) -> Option<Ground> {
        self.ground_within(self.spot.ground_reach())
    }

    /// Whether the last move can have ended on the ground. A platform may have carried it since, so this allows more.
    #[inline(never)]
    pub(super) fn was_grounded(&self) -> bool {
        let (reach, mut is_grounded, mut is_touching) = (2.0 * self.spot.ground_reach(), false, false);
        let Some(ahead) = self.listed_ahead(DOWN, reach) else { return self.wider_ground(reach).is_some() };
        self.each_axis_impact::<1>(ahead, -1.0, reach, |impact, flat| {
            (is_grounded, is_touching) =
                (is_grounded || self.options.is_walkable(impact.unit_normal(), &flat.piece), true);
        });
        is_grounded || (is_touching && self.wider_ground(reach).is_some())
    }

    #[cold]
    fn wider_ground(&self, reach: f64) -> Option<Ground> {
        self.ground_within(reach)
    }

    #[inline(never)]
    fn ground_within(&self, reach: f64) -> Option<Ground> {
        let mut supports = Supports { mover: self, walkable: None, steep: None, carrier: (f32::INFINITY, 0) };
        if let Some(ahead) = self.listed_ahead(DOWN, reach) {
            self.each_axis_impact::<1>(ahead, -1.0, reach, |impact, flat| supports.add(impact, flat));
        } else if self
            .round(Vec2::NEG_Y * reach as f32)
            .is_none_or(|mut own| own.next_in_way(DVec2::NEG_Y, reach).is_some())
        {
            let sweep = Sweep::new(self.body(), DVec2::NEG_Y);
            if sweep.shape.is_thin(sweep.direction) {
                self.look(sweep.direction, reach).into_iter().for_each(|below| supports.add(below.impact, &below.flat));
            } else {
                self.each_impact(&sweep, reach, |impact, flat| {
                    if self.is_held_by(&impact, flat, sweep.direction) {
                        supports.add(impact, flat);
                    }
                    reach
                });
            }
        }
        match supports {
            Supports { walkable: Some(blocker), carrier, .. } => Some(Ground { blocker, carrier: carrier.1 }),
            Supports { steep, .. } => {
                steep.filter(|face| self.is_wedged_on(face)).map(|face| self.as_level_ground(face))
            }
        }
    }

    /// Whether something keeps it from sliding down the steep face that it rests on.
    #[inline(never)]
    fn is_wedged_on(&self, face: &Blocker) -> bool {
        let normal = face.impact.normal;
        let downhill = DVec2::new(normal.y * (1.0 + 1e-12) * normal.x.signum(), -normal.x.abs());
        let next = self.look(downhill, 2.0 * self.tolerance().max_element().max(self.spot.ground_reach()));
        next.is_some_and(|next| next.impact.normal.x * normal.x <= 0.0)
    }

    /// Makes ground of a face that holds the body up, though it is too steep. With no ground there, it could never jump out.
    #[cold]
    pub(super) fn as_level_ground(&self, mut face: Blocker) -> Ground {
        face.flat.piece = Piece::circle(face.point(&self.body()).as_vec2(), 0.0);
        face.impact.normal = DVec2::Y;
        face.into()
    }

    /// Lifts the body onto a one-way platform that its feet are no more than `lift` below.
    ///
    /// It leaves one that is wholly behind its middle, if `ahead` is a way along x and not 0.
    #[inline(always)]
    pub(super) fn catch_ledge(&mut self, lift: f32, ahead: f32) {
        let raised = self.spot.bounds.swept(Vec2::Y * lift);
        if self.nearby.has_one_way || !self.listed.encloses(raised) {
            self.lift_onto_one_way(lift.into(), ahead.into());
        }
    }

    #[inline(never)]
    fn lift_onto_one_way(&mut self, lift: f64, ahead: f64) {
        let (sweep, reach) =
            (Sweep::new(self.body().translated(DVec2::Y * lift), DVec2::NEG_Y), lift - self.tolerance().y);
        let is_platform = |impact: &Impact, flat: &FlatPiece| {
            let is_behind =
                ahead != 0.0 && (flat.piece.farthest(DVec2::X * ahead).x - f64::from(self.spot.center.x)) * ahead < 0.0;
            flat.source.one_way == Some(UP) && self.options.is_walkable(impact.unit_normal(), &flat.piece) && !is_behind
        };
        let area = self.spot.bounds.swept(Vec2::Y * lift as f32).padded();
        let platform = if reach <= 0.0 {
            None
        } else if self.listed.encloses(area) {
            let mut first = First::new(reach);
            for flat in self.nearby.overlapping(area).filter(|flat| flat.source.one_way == Some(UP)) {
                let impact = sweep.impact(&flat.piece, flat.source.one_way, reach);
                impact.into_iter().for_each(|impact| _ = first.offer(&sweep, impact, flat, is_platform));
            }
            first.finish()
        } else {
            self.nearby.view.first_blocker(self.nearby.basis, &sweep, reach, &is_platform)
        };
        let before = self.spot;
        if platform.is_some_and(|platform| self.advance_by(UP, lift - platform.impact.gap.max(-lift), true).is_some()) {
            self.spot = before;
        }
    }

    /// Pulls the body down onto ground within `distance`, if there is any.
    #[inline(never)]
    pub(super) fn snap_to_ground(&mut self, distance: f64) -> Option<Ground> {
        let before = self.spot;
        let ground = self.advance_by(DOWN, distance + self.tolerance().y, false).and_then(|_| self.ground());
        if ground.is_none() {
            self.spot = before;
        }
        ground
    }
}

/// The best of what touches a body from below.
struct Supports<'m, 'a, 'b> {
    mover: &'m Mover<'a, 'b>,
    walkable: Option<Blocker>,
    steep: Option<Blocker>,
    /// How far to the side of the body's middle the nearest walkable one is, and its slot.
    carrier: (f32, u32),
}

impl Supports<'_, '_, '_> {
    #[inline(never)]
    fn add(&mut self, impact: Impact, flat: &FlatPiece) {
        let (blocker, middle) = (Blocker::new(impact, *flat), self.mover.spot.bounds.center());
        let is_walkable = self.mover.can_stand_on(&blocker);
        let best = if is_walkable { &mut self.walkable } else { &mut self.steep };
        let center = self.mover.arrival(DVec2::ZERO, &impact);
        if best.as_ref().is_none_or(|best| flat.outranks(&best.flat, center)) {
            *best = Some(blocker);
        }
        let bounds = flat.piece.bounds();
        let carrier = ((bounds.min.x - middle.x).max(middle.x - bounds.max.x).max(0.0), flat.source.collider.slot());
        if is_walkable && carrier < self.carrier {
            self.carrier = carrier;
        }
    }
}

/// How far rounding may have tilted a piece, in radians.
#[cold]
fn rounding_tilt(piece: &Piece) -> f64 {
    let (min, max) = piece.corners();
    (max.max(-min).max_element() * f64::from(f32::EPSILON) / ((max - min).max_element() + 2.0 * piece.radius()))
        .min(0.05)
}
