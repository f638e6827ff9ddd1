//! Working out one move: gather what is near, ready the body, and run a solver.

use glam::{Vec2, Vec2Swizzles, Vec4, Vec4Swizzles};

use super::depenetrate::Stuck;
use super::motion::Motion;
use super::mover::{Hits, Log, Mover};
use super::nearby::Nearby;
use super::spot::{Outcome, Spot};
use super::stride::Stride;
use super::subject::Subject;
use super::{MoveOptions, Movement, glide, slide};
use crate::colliders::{Colliders, NONE};
use crate::geometry::{Aabb, Basis, Side, core_of, core_overlaps};
use crate::query::{FlatPiece, View};
use crate::simd::with_best_instructions;

/// Which solver makes a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gait {
    /// Across its up and then along it, as its bounding box.
    Slide,
    /// Along any vector, as itself.
    Glide,
    /// A glide whose ground nobody asks about.
    Drift,
}

impl Gait {
    /// What most of its moves stay within. All is in the mover's frame.
    #[inline(always)]
    fn likely_area(self, bounds: Aabb, way: Vec2, options: &MoveOptions) -> Aabb {
        if self == Self::Slide {
            slide::likely_area(bounds, way, options)
        } else {
            glide::likely_area(bounds, way, options)
        }
    }
}

/// Works out any move, and fills in `movement`, which has no hits. It moves nothing.
#[inline(never)]
pub(super) fn solve(
    view: &View,
    subject: &Subject,
    (gait, delta): (Gait, Vec2),
    options: &MoveOptions,
    log: &mut Log,
    movement: &mut Movement,
) -> Outcome {
    let basis = Basis::new(options.own_up().unwrap_or(view.colliders.up_side()));
    let (spot, extent, way) = (subject.spot.local(basis), subject.extent.local(basis), basis.local(delta));
    let mut nearby = Nearby::new(view, basis);
    nearby.gather(gait.likely_area(spot.bounds, way, options), spot.bounds, options.depenetrate);
    let (family, has_feet) = (if options.with_children { subject.slot } else { NONE }, gait == Gait::Slide);
    let mover = Mover { family, has_feet, ..Mover::new(&nearby, spot, extent, options, log) };
    mover.prepare_and_run(subject, (gait, way), movement)
}

/// [`solve`] for a collider among all that can stop it. It skips the steps that most moves have no need of.
#[inline(always)]
pub(super) fn plan(
    parts: (&Colliders, &Motion),
    slot: u32,
    (gait, delta): (Gait, Vec2),
    options: &MoveOptions,
    log: &mut Log,
    movement: &mut Movement,
) -> Outcome {
    let delta = delta.xyxy();
    with_best_instructions(
        #[inline(always)]
        move || gather_and_run(parts, slot, (gait, delta.xy()), options, log, movement),
    )
}

/// What goes to a function that is not inlined is a copy, so that the original can stay in registers.
#[inline(always)]
pub(super) fn gather_and_run(
    (colliders, motion): (&Colliders, &Motion),
    slot: u32,
    (gait, delta): (Gait, Vec2),
    options: &MoveOptions,
    log: &mut Log,
    movement: &mut Movement,
) -> Outcome {
    let (view, subject) = (View::of_mover(colliders, slot), Subject::of(colliders, motion, slot, options));
    let up = options.own_up().unwrap_or(colliders.up_side());
    if up.axis() == 0 || options.with_children {
        return solve(&{ view }, &{ subject }, (gait, delta), options, log, movement);
    }
    let (basis, kept_view) = (Basis::new(Side::of(1, up.is_positive())), view);
    let (spot, extent, way) = (subject.spot.local(basis), subject.extent.local(basis), basis.local(delta));
    let (area, mut nearby) = (gait.likely_area(spot.bounds, way, options), Nearby::new(&kept_view, basis));
    let is_listed = nearby.gather_inlined((view, basis), area, spot.bounds, options.depenetrate);

    let is_undisturbed = !(options.depenetrate && (nearby.is_enclosed || subject.was_resized()));
    if nearby.is_empty() && is_listed && is_undisturbed && log.corners.is_none() {
        return go_freely(&subject, delta, movement);
    }
    if gait == Gait::Slide && is_undisturbed && !log.is_kept() {
        if let Some(outcome) = Stride::new(&nearby, basis, (spot, extent), options).make(way, movement) {
            return outcome;
        }
        (movement.hit_x, movement.hit_y, movement.ground) = (None, None, None);
    }
    let mover = Mover { has_feet: gait == Gait::Slide, ..Mover::new(&nearby, spot, extent, options, log) };
    mover.prepare_and_run(&{ subject }, (gait, way), movement)
}

/// [`plan`] for a slide, if one look can tell that nothing is near it.
#[inline(always)]
pub(super) fn plan_in_the_open(
    (colliders, motion): (&Colliders, &Motion),
    slot: u32,
    delta: Vec2,
    options: &MoveOptions,
    movement: &mut Movement,
) -> Option<Outcome> {
    let subject = Subject::of(colliders, motion, slot, options);
    if options.up.is_some() || options.with_children || (options.depenetrate && subject.was_resized()) {
        return None;
    }
    let area = slide::likely_area_in_world(subject.spot.bounds, delta, options, colliders.y_up());
    View::of_mover(colliders, slot).is_plainly_empty(area).then(
        #[inline(always)]
        || go_freely(&subject, delta, movement),
    )
}

/// What either solver gives with nothing near.
#[inline(always)]
pub(super) fn go_freely(subject: &Subject, delta: Vec2, movement: &mut Movement) -> Outcome {
    let (center, old) = (subject.spot.center + delta, subject.spot.bounds.sides());
    let (way, new) = ((center - subject.spot.center).xyxy(), center.xyxy() + subject.extent.sides());
    let is_onwards = (way.cmpgt(Vec4::ZERO) & new.cmpgt(old)) | (way.cmplt(Vec4::ZERO) & new.cmplt(old));
    movement.bounds = Aabb::from_sides(Vec4::select(is_onwards, new, old));
    (movement.moved, movement.deflected) = (center - subject.spot.center, delta);
    Outcome { center, carrier: NONE }
}

impl Mover<'_, '_> {
    /// Whether the list shows that its box needs no preparing.
    #[inline(always)]
    fn is_in_the_clear(&self) -> bool {
        let core = core_of(self.spot.bounds);
        for FlatPiece { piece, source } in self.nearby.overlapping(core) {
            if (source.one_way.is_none() || self.options.depenetrate) && core_overlaps(core, piece) {
                return false;
            }
        }
        self.listed.encloses(self.spot.bounds)
    }

    #[inline(never)]
    pub(super) fn prepare_and_run(mut self, subject: &Subject, way: (Gait, Vec2), movement: &mut Movement) -> Outcome {
        let is_ready = !(self.options.depenetrate && (self.nearby.is_enclosed || subject.was_resized()))
            && match self.has_feet || subject.is_box {
                true => self.is_in_the_clear(),
                false => subject.radius > 0.0 && self.is_clear_as_circle(subject.radius),
            };
        if is_ready {
            return self.run_solver(way, None, movement);
        }
        subject.with_shape(self.nearby.view.colliders, self.nearby.basis, |own| {
            let mut mover = Mover { ..self };
            let stuck = mover.prepare(subject, own);
            mover.run_solver(way, stuck.as_ref(), movement)
        })
    }

    #[inline(never)]
    fn run_solver(&mut self, (gait, way): (Gait, Vec2), stuck: Option<&Stuck>, movement: &mut Movement) -> Outcome {
        let basis = self.nearby.basis;
        let Movement { hit_x, hit_y, ground, .. } = movement;
        let (across, along) = if basis.is_swapped() { (hit_y, hit_x) } else { (hit_x, hit_y) };
        let hits = &mut Hits { across, along, ground };
        if let Some(stuck) = stuck.filter(|stuck| stuck.is_embedded) {
            self.hold_back(stuck, way);
        }
        let (carrier, deflected) = if gait == Gait::Slide {
            let carrier = self.slide(way, hits);
            (carrier, way * Vec2::new(hits.across.is_none().into(), hits.along.is_none().into()))
        } else {
            self.go_gliding(way, hits, gait == Gait::Glide)
        };
        if let Some(stuck) = stuck {
            self.restore_trimmed(stuck);
            movement.stuck = Some(stuck.source.collider);
        }
        self.log.rewind_to(&self.spot);
        let Spot { center, bounds, .. } = self.spot.world(basis);
        (movement.moved, movement.bounds) = (basis.world(self.spot.center - self.start), bounds);
        movement.deflected = basis.world(deflected);
        Outcome { center, carrier }
    }

    /// Returns its carrier, and the way as it was deflected.
    #[inline(always)]
    fn go_gliding(&mut self, way: Vec2, hits: &mut Hits, wants_ground: bool) -> (u32, Vec2) {
        let deflected = self.glide(way.as_dvec2(), [hits.across, hits.along]).as_vec2();
        (if wants_ground { self.report_ground(self.ground().as_ref(), hits.ground) } else { NONE }, deflected)
    }
}
