//! What is in a mover's way.
//!
//! The list of nearby pieces only culls. Where it does not reach, the same tests run on what the view finds, with the
//! same results to the bit.

use glam::{BVec4A, DMat2, DVec2, Vec2, Vec2Swizzles, Vec4};

use super::mover::{Mover, UP};
use super::nearby::Selection;
use super::round::Round;
use super::spot::Spot;
use crate::colliders::{Colliders, Flags, NONE};
use crate::geometry::{
    Aabb, Affine, Basis, Form, Impact, OUTWARDS, ShapeView, Side, Sweep, SweptShape, axis_impact, box_contact_point,
    core_of, core_overlaps, tolerance,
};
use crate::query::{Blocker, First, FlatPiece, Hit, Obstacle, Source, View, is_stuck_in};

/// For each [`Side`], its place among a box's sides.
const FRONTS: [BVec4A; 4] = [
    BVec4A::new(true, false, false, false),
    BVec4A::new(false, false, true, false),
    BVec4A::new(false, true, false, false),
    BVec4A::new(false, false, false, true),
];

/// All that can stop a box within `limit` along an axis.
#[inline(always)]
pub(super) fn box_ahead(bounds: Aabb, core: Aabb, side: Side, limit: f64) -> Aabb {
    let (body, way) = (bounds.sides(), limit as f32 * (1.0 + 4.0 * f32::EPSILON) + f32::MIN_POSITIVE);
    let farthest = body + (body.abs() * (2.0 * f32::EPSILON) + way) * OUTWARDS;
    Aabb::from_sides(Vec4::select(FRONTS[side as usize], farthest, core.sides()))
}

/// All that can stop a body on its `way`. A box gives its `heading`, since it never meets what its core is already past.
#[inline(always)]
pub(super) fn area_ahead(bounds: Aabb, way: DVec2, heading: DVec2) -> Aabb {
    let (body, way) = (bounds.sides(), way.as_vec2().xyxy() * OUTWARDS);
    let margin = (body.abs() + way.abs()) * (4.0 * f32::EPSILON) + f32::MIN_POSITIVE;
    let farthest = body + (way.max(Vec4::ZERO) + margin) * OUTWARDS;
    let is_behind = (heading.as_vec2().xyxy() * OUTWARDS).cmplt(Vec4::ZERO);
    Aabb::from_sides(Vec4::select(is_behind, core_of(bounds).sides(), farthest))
}

impl<'a> Mover<'a, '_> {
    /// The first thing in the way within `limit` along an axis.
    #[inline(never)]
    pub(super) fn look_along(&self, side: Side, limit: f64) -> Option<Blocker> {
        match self.listed_ahead(side, limit) {
            Some(ahead) if side.axis() == 0 => self.first_of::<0>(ahead, side.sign(), limit),
            Some(ahead) => self.first_of::<1>(ahead, side.sign(), limit),
            None => self.look(side.unit(), limit),
        }
    }

    #[inline(always)]
    fn first_of<const AXIS: usize>(&self, ahead: Selection, sign: f32, limit: f64) -> Option<Blocker> {
        let direction = DVec2::AXES[AXIS] * f64::from(sign);
        let mut first: Option<(Impact, &FlatPiece)> = None;
        self.each_axis_impact::<AXIS>(
            ahead,
            sign,
            limit,
            #[inline(always)]
            |impact, flat| {
                let arrival = move || self.arrival(direction, &impact);
                let is_first =
                    first.as_ref().is_none_or(|best| Blocker::precedes((&impact, flat), (&best.0, best.1), arrival));
                if impact.travel() < limit && is_first {
                    first = Some((impact, flat));
                }
            },
        );
        first.map(|(impact, flat)| Blocker::new(impact, *flat))
    }

    /// Where the middle of its box is at an impact.
    #[inline(always)]
    pub(super) fn arrival(&self, direction: DVec2, impact: &Impact) -> DVec2 {
        (self.spot.bounds.min.as_dvec2() + self.spot.bounds.max.as_dvec2()) * 0.5 + direction * impact.travel()
    }

    /// The pieces that a lone box may meet within `limit` along an axis, if the list can tell.
    #[inline(always)]
    pub(super) fn listed_ahead(&self, side: Side, limit: f64) -> Option<Selection<'a>> {
        (self.shape.is_none() && self.family == NONE).then_some(())?;
        let area = box_ahead(self.spot.bounds, core_of(self.spot.bounds), side, limit);
        self.listed.encloses(area).then(
            #[inline(always)]
            || self.nearby.overlapping(area),
        )
    }

    /// Visits each impact with what is [`ahead`](Self::listed_ahead) that holds it.
    #[inline(always)]
    pub(super) fn each_axis_impact<'s, const AXIS: usize>(
        &self,
        ahead: Selection<'s>,
        sign: f32,
        limit: f64,
        mut visit: impl FnMut(Impact, &'s FlatPiece),
    ) {
        let (body, core, direction) = (self.spot.bounds, core_of(self.spot.bounds), Vec2::AXES[AXIS] * sign);
        for flat in ahead {
            let FlatPiece { piece, source } = flat;
            let impact = match piece.radius > 0.0 {
                true => self.round_impact(flat, direction.as_dvec2(), limit),
                false => axis_impact::<AXIS>(body, core, sign, piece),
            };
            if let Some(impact) = impact
                && impact.gap <= limit
                && source.one_way.is_none_or(|side| self.is_held_by_one_way(impact, flat, side, direction))
            {
                visit(impact, flat);
            }
        }
    }

    #[inline(never)]
    fn is_held_by_one_way(&self, impact: Impact, flat: &FlatPiece, side: Side, direction: Vec2) -> bool {
        impact.is_from_front(&flat.piece, side) && self.is_held_by(&impact, flat, direction.as_dvec2())
    }

    #[inline(never)]
    fn round_impact(&self, flat: &FlatPiece, direction: DVec2, limit: f64) -> Option<Impact> {
        Sweep::new(SweptShape::rect(self.spot.bounds), direction).impact(&flat.piece, flat.source.one_way, limit)
    }

    /// The first thing in the way within `limit` multiples of `direction`.
    #[inline(never)]
    pub(super) fn look(&self, direction: DVec2, limit: f64) -> Option<Blocker> {
        match self.round((direction * limit).as_vec2()) {
            Some(round) => self.look_round(round, direction, limit),
            None if self.is_plainly_free(direction, limit) => None,
            None => self.look_closely(direction, limit),
        }
    }

    /// Whether the list has nothing that a lone box could meet on that way, as when it goes along one slope.
    #[inline(always)]
    fn is_plainly_free(&self, direction: DVec2, limit: f64) -> bool {
        let area = self.area_ahead(direction, limit);
        let is_lone_box = self.shape.is_none() && self.family == NONE;
        let is_passed = |flat: &FlatPiece| flat.piece.faces_away(direction) && flat.source.one_way.is_none();
        is_lone_box && self.listed.encloses(area) && self.nearby.overlapping(area).all(is_passed)
    }

    /// All that can stop its box within `limit` multiples of `direction`.
    #[inline(always)]
    fn area_ahead(&self, direction: DVec2, limit: f64) -> Aabb {
        area_ahead(self.spot.bounds, direction * limit, direction * f64::from(self.shape.is_none()))
    }

    #[inline(never)]
    pub(super) fn look_closely(&self, direction: DVec2, limit: f64) -> Option<Blocker> {
        let (sweep, basis) = (Sweep::new(self.body(), direction), self.nearby.basis);
        let holds = |impact: &Impact, flat: &FlatPiece| self.is_held_by(impact, flat, direction);
        if sweep.shape.is_thin(direction) && self.family == NONE {
            return self.nearby.view.first_blocker(basis, &sweep, limit, &holds);
        }
        let mut first = First::new(limit);
        self.each_impact(&sweep, limit, |impact, flat| first.offer(&sweep, impact, flat, holds));
        let blocker = first.finish()?;
        let is_seam = self.family == NONE && blocker.may_be_seam(&sweep);
        Some(if is_seam { self.nearby.view.without_seam(basis, &sweep, blocker) } else { blocker })
    }

    /// Visits at least each impact within `limit`, of the body and of any children. `visit` returns a new limit.
    #[inline(always)]
    pub(super) fn each_impact(&self, sweep: &Sweep, mut limit: f64, mut visit: impl FnMut(Impact, &FlatPiece) -> f64) {
        let mut area = self.area_ahead(sweep.direction, limit);
        if self.shape.is_some() {
            area = area.grown(sweep.shape.tolerance);
        }
        if self.listed.encloses(area) {
            for flat in self.nearby.overlapping(area) {
                if let Some(impact) = sweep.impact(&flat.piece, flat.source.one_way, limit) {
                    limit = visit(impact, flat);
                }
            }
        } else {
            self.nearby.view.each_impact(self.nearby.basis, sweep, limit, &mut visit);
            self.bars.iter().for_each(|bars| bars.each_impact(self.nearby, sweep, limit, &mut visit));
        }
        if self.family != NONE {
            self.each_child(&mut |view, child| {
                view.each_impact(self.nearby.basis, &Sweep::new(child, sweep.direction), limit, &mut visit);
            });
        }
    }

    /// Visits each solid descendant where the move has taken it, with what can stop it.
    #[cold]
    fn each_child(&self, visit: &mut dyn FnMut(&View, SweptShape)) {
        let (colliders, basis, root) = (self.nearby.view.colliders, self.nearby.basis, self.family);
        let is_stranger = |source: &Source| colliders.lineage(source.collider.slot()).all(|ancestor| ancestor != root);
        let moved = self.spot.center.as_dvec2() - basis.local(colliders.center(root)).as_dvec2();
        colliders.each_in_tree(root, &mut |child| {
            let body = colliders.body(child);
            if child != root && body.is(Flags::ENABLED) && !body.is(Flags::TRIGGER) {
                with_own_shape(colliders, child, basis, |shape| {
                    let bounds = colliders.bounds(child).local(basis);
                    let offset = basis.local(colliders.center(child)).as_dvec2() + moved;
                    let boxed = SweptShape::rect(bounds).translated(moved);
                    let tolerance = tolerance(bounds.translated(moved.as_vec2()));
                    let placed =
                        SweptShape { tolerance, ..shape.map_or(boxed, |shape| SweptShape { offset, ..shape }) };
                    visit(&View::of_mover(colliders, child).keeping(&is_stranger), placed);
                });
            }
        });
    }

    /// Whether an impact stops a leg along `direction`. Only a one-way platform may not.
    #[inline]
    pub(super) fn is_held_by(&self, impact: &Impact, flat: &FlatPiece, direction: DVec2) -> bool {
        match flat.source.one_way {
            Some(UP) => {}
            Some(side) if side.axis() == 0 && self.has_feet && direction.x != 0.0 && direction.y > 0.0 => {
                // A walk up a slope that meets only its lowest corner has come in under it.
                let head = self.reach(UP) + direction.y * impact.travel();
                return f64::from(flat.piece.bounds().min.y) < head - self.tolerance().y;
            }
            _ => return true,
        }
        let is_dropped_through = self.dropping.is_some_and(|(start, run)| {
            let followed = run * (impact.normal.x / impact.normal.y).abs();
            self.feet() + direction.y * impact.travel() >= start - followed - 2.0 * self.tolerance().y
        });
        // A one-way surface never counts as a wall.
        !is_dropped_through
            && (direction.y < 0.0 || !self.has_feet || self.options.is_walkable(impact.unit_normal(), &flat.piece))
    }

    /// Whether its core overlaps a solid piece that it did not at `before`.
    #[inline(always)]
    pub(super) fn has_entered_solid(&self, before: &Spot) -> bool {
        if self.round(Vec2::ZERO).is_some_and(Round::plainly_misses_all) {
            return false;
        }
        let area = if self.shape.is_none() { core_of(self.spot.bounds) } else { self.spot.bounds };
        if !self.listed.encloses(area) {
            return self.has_entered_unlisted(before);
        }
        for flat in self.nearby.overlapping(area) {
            if (self.shape.is_some() || core_overlaps(area, &flat.piece)) && self.has_entered(flat, before) {
                return true;
            }
        }
        false
    }

    #[inline(never)]
    fn has_entered(&self, FlatPiece { piece, source }: &FlatPiece, before: &Spot) -> bool {
        let has_passed = |tolerances: f32| {
            let is_in =
                |body: SweptShape| SweptShape { tolerance: body.tolerance * tolerances, ..body }.penetrates(piece);
            is_in(self.body()) && !is_in(self.body_at(before))
        };
        // A round body may begin a hair past its tolerance, and rounding must not take it on from there.
        source.one_way.is_none() && (has_passed(1.0) || (self.shape.is_some() && has_passed(1.375)))
    }

    #[inline(never)]
    fn has_entered_unlisted(&self, before: &Spot) -> bool {
        let (basis, area) = (self.nearby.basis, self.spot.bounds.world(self.nearby.basis));
        !self.nearby.view.all_near(area, &mut |Obstacle { shape, source }| {
            shape.pieces_in(area, |piece| !self.has_entered(&FlatPiece::new(piece, source, basis), before))
                || is_stuck_in(&self.body_at(before), &shape, basis)
        })
    }

    /// Whether `test` holds for a solid piece under its bounds.
    #[inline]
    pub(super) fn any_solid(&self, test: impl Fn(&FlatPiece) -> bool) -> bool {
        let test = |flat: &FlatPiece| flat.source.one_way.is_none() && test(flat);
        if self.listed.encloses(self.spot.bounds) {
            return self.nearby.overlapping(self.spot.bounds).any(test);
        }
        let (basis, area) = (self.nearby.basis, self.spot.bounds.world(self.nearby.basis));
        !self.nearby.view.all_near(area, &mut |Obstacle { shape, source }| {
            shape.pieces_in(area, |piece| !test(&FlatPiece::new(piece, source, basis)))
        })
    }

    /// A blocker that it has arrived at, in world space.
    #[inline(never)]
    pub(super) fn hit(&self, blocker: &Blocker, distance: f32) -> Hit {
        let (basis, Blocker { flat, impact }) = (self.nearby.basis, blocker);
        let point = match self.shape.is_none() & (self.family == NONE) {
            true => box_contact_point(self.spot.bounds, &flat.piece, impact.normal),
            false => self.contact_point(blocker),
        };
        flat.source.hit(basis.world(point), basis.world(impact.normal.as_vec2()), distance)
    }

    /// Where the nearest of the body and its children touches.
    #[inline(always)]
    fn contact_point(&self, blocker: &Blocker) -> Vec2 {
        let gap = |part: &SweptShape| {
            part.separation(&blocker.flat.piece, part.tolerance.max_element().into(), DVec2::Y).distance
        };
        let mut point = blocker.point(&self.body());
        if self.family != NONE {
            let mut least = (gap(&self.body()), point.to_array());
            self.each_child(&mut |_, child| {
                let own = (gap(&child), blocker.point(&child).to_array());
                least = if own < least { own } else { least };
            });
            point = least.1.into();
        }
        point.as_vec2()
    }

    /// Adds `blocker` to `hits`, and all else that it has met at once along `direction`, unless they are there already.
    pub(super) fn list_touching(&self, blocker: &Blocker, direction: DVec2, hits: &mut Vec<Hit>) {
        let (known, distance) = (hits.len(), self.spot.center.distance(self.start));
        let (sweep, reach) = (Sweep::new(self.body(), direction.normalize()), self.tolerance().max_element());
        let mut others = |impact: Impact, flat: &FlatPiece| {
            let is_other =
                flat.source.rank() != blocker.flat.source.rank() && self.is_held_by(&impact, flat, direction);
            hits.extend(is_other.then(|| self.hit(&Blocker::new(impact, *flat), distance)));
            reach
        };
        self.each_impact(&sweep, reach, &mut others as &mut dyn FnMut(Impact, &FlatPiece) -> f64);
        crate::sort::by_key(&mut hits[known..], Hit::order);
        hits.insert(known, self.hit(blocker, distance));
        let mut len = known;
        for next in known..hits.len() {
            let (hit, earlier) = (hits[next], &hits[..len]);
            if earlier.iter().rev().take(RECENT).all(|own| (own.collider, own.cell) != (hit.collider, hit.cell)) {
                (hits[len], len) = (hit, len + 1);
            }
        }
        hits.truncate(len);
    }
}

/// How far back a list of hits is searched for repeats, which keeps a very long move from costing their square.
const RECENT: usize = 256;

/// Calls `with` on a collider's shape about its centre and in `basis`, or on nothing if it fills its bounds.
#[inline]
pub(super) fn with_own_shape<T>(
    colliders: &Colliders,
    slot: u32,
    basis: Basis,
    with: impl FnOnce(Option<SweptShape>) -> T,
) -> T {
    let affine;
    let view = match colliders.shape(slot).form {
        Form::Circle { radius, .. } if radius > 0.0 => ShapeView::circle(Vec2::ZERO, radius),
        Form::Shape(shape, own) => {
            let matrix = DMat2::from_cols(basis.local_exact(own.matrix.x_axis), basis.local_exact(own.matrix.y_axis));
            affine = Affine { center: Vec2::ZERO, matrix, ..*own };
            ShapeView { bounds: colliders.extent(slot).local(basis), form: Form::Shape(shape, &affine) }
        }
        Form::Rect | Form::Circle { .. } | Form::Cell { .. } => return with(None),
    };
    view.with_swept(|shape| with(Some(shape)))
}
