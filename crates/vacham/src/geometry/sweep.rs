//! A moving box or circle against one shape: the rule that every move and cast rests on.
//!
//! The body's core, which is the body less its tolerance, decides whether a piece is in the way. The whole body decides
//! where it stops. So it ends flush, yet rounding can neither catch it on a seam nor let it into a wall.

use glam::{DVec2, Vec2};

use super::{Aabb, Beam, Form, Piece, Shape, Side, core_of, span, tolerance};

/// A body and its core.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hull {
    pub(crate) body: Piece,
    pub(crate) core: Piece,
    /// For a circle that moves, now as itself and now as its box: what lies within both cores, however they are rounded.
    pub(crate) true_core: Option<Piece>,
}

impl Hull {
    #[inline]
    pub(crate) fn rect(bounds: Aabb) -> Self {
        Self { body: bounds.into(), core: core_of(bounds).into(), true_core: None }
    }

    pub(crate) fn circle(center: Vec2, radius: f32) -> Self {
        if radius == 0.0 {
            return Self::rect(Aabb::new(center, center));
        }
        let slack = tolerance(Aabb::around(center, Vec2::splat(radius))).max_element();
        let circle = |radius| Piece::Circle { center: center.as_dvec2(), radius };
        Self { body: circle(radius.into()), core: circle(f64::from(radius) - f64::from(slack)), true_core: None }
    }

    /// A circle as itself, and anything else as its bounds.
    #[inline]
    pub(crate) fn of(shape: &Shape) -> Self {
        match shape.form {
            Form::Circle { center, radius } => Self::circle(center, radius),
            _ => Self::rect(shape.bounds),
        }
    }

    /// Whether it is in `shape` beyond the tolerance, judged by its true shape.
    #[inline]
    pub(crate) fn is_stuck_in(&self, shape: &Shape) -> bool {
        shape.overlaps_piece(self.true_core.as_ref().unwrap_or(&self.core))
    }
}

/// A hull that moves by multiples of a non-zero `direction`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    pub(crate) hull: Hull,
    pub(crate) direction: DVec2,
    pub(crate) beam: Beam,
}

/// Where a sweep meets a piece that is in its way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    /// The multiple of the direction at which the body touches. It is negative if it is in, within the tolerance.
    pub(crate) gap: f64,
    /// A unit vector out of the piece.
    pub(crate) normal: DVec2,
    pub(crate) piece: Piece,
    /// When the core would enter, and whether by a corner. Of two pieces touched at once, the outer face comes first.
    pub(crate) core_entry: (f64, bool),
}

impl Contact {
    /// How far the body can go.
    #[inline]
    pub(crate) fn travel(&self) -> f64 {
        if self.gap > 0.0 { self.gap } else { 0.0 }
    }

    /// The point of the piece that `body`, which has arrived, touches. Along a face it is the one nearest its middle.
    pub(crate) fn point(&self, body: &Piece) -> DVec2 {
        let is_upright = self.normal.x == 0.0 || self.normal.y == 0.0;
        match (body, self.piece) {
            (_, Piece::Circle { .. }) => self.piece.farthest(self.normal),
            (Piece::Rect { .. }, Piece::Edge { .. }) if !is_upright => body.farthest(-self.normal),
            (Piece::Rect { .. }, edge) if edge.slant().is_some() => edge.farthest(self.normal),
            (Piece::Rect { .. }, flat) => {
                let along_face = self.normal.cmpeq(DVec2::ZERO);
                DVec2::select(along_face, flat.nearest(body.center()).0, flat.farthest(self.normal))
            }
            _ => self.piece.nearest(body.center()).0,
        }
    }
}

impl Sweep {
    /// A sweep that will be asked about no more than `limit` multiples of `direction`.
    #[inline]
    pub(crate) fn new(hull: Hull, direction: DVec2, limit: f64) -> Self {
        Self { hull, direction, beam: Beam::new(&hull.body, direction, limit) }
    }

    /// For a body of no width, which would fit into any seam: the same sweep a hair to each side.
    #[inline]
    pub(crate) fn on_each_side(&self) -> Option<[Self; 2]> {
        let (min, max) = self.hull.core.corners();
        min.cmpeq(max).any().then(|| {
            let hair = self.direction.perp().normalize() * (max.max(-min).max_element() * 1e-13 + 1e-40);
            [hair, -hair].map(|hair| {
                let (body, core) = (self.hull.body.translated(hair), self.hull.core.translated(hair));
                Self { hull: Hull { body, core, true_core: None }, ..*self }
            })
        })
    }

    /// Reports each piece of `shape` that is in the way within `limit`. A solid that the body is stuck in has none.
    #[inline]
    pub(crate) fn meet(&self, shape: &Shape, one_way: Option<Side>, limit: f64, mut report: impl FnMut(Contact)) {
        let mut is_stuck = None;
        let closed = shape.is_closed();
        shape.pieces_where(
            |node| self.beam.meets(node, limit),
            |piece| {
                let contact = match one_way {
                    None => self.touch(piece).or_else(|| self.press(piece)),
                    Some(side) => self.touch(piece).filter(|contact| is_from_front(contact, side, closed)),
                };
                if let Some(contact) = contact.filter(|contact| contact.gap <= limit)
                    && (one_way.is_some() || !*is_stuck.get_or_insert_with(|| self.hull.is_stuck_in(shape)))
                {
                    report(contact);
                }
            },
        );
    }

    #[inline]
    fn touch(&self, piece: Piece) -> Option<Contact> {
        let core = span(&self.hull.core, self.direction, &piece).filter(|core| core.exit > 0.0)?;
        let is_round = core.normal == DVec2::ZERO;
        // A square root may put the entry a hair before the start, though the core is outside.
        if core.enter < 0.0 && (!is_round || self.hull.core.overlaps(&piece) || core.exit < -core.enter) {
            return None;
        }
        let gap = span(&self.hull.body, self.direction, &piece).map_or(core.enter, |body| body.enter);
        let normal = if is_round {
            away_from(&piece, &self.hull.body.translated(self.direction * gap.max(0.0))).unwrap_or(-self.direction)
        } else {
            core.normal
        };
        Some(Contact { gap, normal: unit(normal), piece, core_entry: (core.enter, core.by_corner) })
    }

    /// Where the core is in `piece` but the true core is not, as with the corner of a circle's box, it may not go deeper.
    #[inline]
    fn press(&self, piece: Piece) -> Option<Contact> {
        let circle = self.hull.true_core.filter(|_| self.hull.core.overlaps(&piece))?;
        let away = unit(away_from(&piece, &circle)?);
        let is_on_face = piece.slant().is_some_and(|normal| unit(normal).perp_dot(away).abs() < 1e-9);
        let is_round = matches!(self.hull.body, Piece::Circle { .. });
        let normal = if is_on_face || is_round { away } else { -unit(self.direction) };
        let contact = Contact { gap: 0.0, normal, piece, core_entry: (0.0, false) };
        (away.dot(unit(self.direction)) < -1e-7).then_some(contact)
    }
}

/// Exact along an axis.
#[inline]
fn unit(vector: DVec2) -> DVec2 {
    vector / vector.length() + 0.0
}

/// From `piece` towards `body` by the shortest way, where one of them is a circle.
pub(super) fn away_from(piece: &Piece, body: &Piece) -> Option<DVec2> {
    let away = match (*body, *piece) {
        (Piece::Circle { center, .. }, _) => center - piece.nearest(center).0,
        (_, Piece::Circle { center, .. }) => body.nearest(center).0 - center,
        _ => DVec2::ZERO,
    };
    (away.length_squared() > 0.0).then_some(away)
}

/// Whether a one-way surface that faces `side` holds. It has no flanks, and a polygon's underside is not part of it.
#[inline]
fn is_from_front(contact: &Contact, side: Side, closed: bool) -> bool {
    let front = side.unit();
    let faces_front = match contact.piece {
        Piece::Edge { a, b } if closed => (a - b).perp().dot(front) > 0.0,
        Piece::Edge { a, b } => (a - b).perp().dot(front) != 0.0,
        _ => true,
    };
    faces_front && contact.normal.dot(front) > 0.0
}
