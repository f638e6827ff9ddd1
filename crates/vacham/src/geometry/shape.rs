//! One view of every shape in world space: colliders and tiles alike.

use glam::{DVec2, Vec2};

use super::placed::Placed;
use super::{Aabb, Chain, Piece, Posed};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape<'a> {
    pub(crate) bounds: Aabb,
    pub(crate) form: Form<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Form<'a> {
    /// Fills its bounds.
    Rect,
    Circle {
        center: Vec2,
        radius: f32,
    },
    Posed(&'a Posed),
    /// A polygon in fractions of the bounds, upside down if `flipped`.
    Cell {
        chain: &'a Chain,
        flipped: bool,
    },
}

impl<'a> Shape<'a> {
    #[inline]
    pub(crate) fn rect(bounds: Aabb) -> Self {
        Self { bounds, form: Form::Rect }
    }

    #[inline]
    pub(crate) fn circle(center: Vec2, radius: f32) -> Self {
        Self { bounds: Aabb::around(center, Vec2::splat(radius)), form: Form::Circle { center, radius } }
    }

    /// Whether it is a box or a circle.
    #[inline]
    pub(crate) fn is_one_piece(&self) -> bool {
        matches!(self.form, Form::Rect | Form::Circle { .. })
    }

    /// Whether it has an inside, which only a polyline has not.
    #[inline]
    pub(crate) fn is_closed(&self) -> bool {
        self.parts().map_or_else(|placed| placed.chain.is_closed(), |_| true)
    }

    /// The one piece that it is, or else its edges.
    #[inline]
    pub(super) fn parts(&self) -> Result<Piece, Placed<'a>> {
        match self.form {
            Form::Rect => Ok(self.bounds.into()),
            Form::Circle { center, radius } => Ok(Piece::Circle { center: center.as_dvec2(), radius: radius.into() }),
            Form::Posed(posed) => Err(posed.placed()),
            Form::Cell { chain, flipped } => Err(Placed::in_cell(chain, self.bounds, flipped)),
        }
    }

    /// Visits, in order, at least every piece whose bounds pass `keep`.
    #[inline]
    pub(crate) fn pieces_where(&self, keep: impl Fn(Aabb) -> bool, mut visit: impl FnMut(Piece)) {
        match self.parts() {
            Ok(piece) => visit(piece),
            Err(placed) => placed.edges_where(keep, |a, b| visit(Piece::Edge { a, b })),
        }
    }

    /// A point on the outline is not inside.
    pub(crate) fn contains(&self, point: DVec2) -> bool {
        self.overlaps_piece(&Piece::Rect { min: point, max: point })
    }

    #[inline]
    pub(crate) fn overlaps_piece(&self, piece: &Piece) -> bool {
        match self.parts() {
            Ok(own) => own.overlaps(piece),
            Err(placed) => placed.overlaps_piece(piece),
        }
    }

    /// Touching is not overlapping.
    #[inline]
    pub(crate) fn overlaps(&self, other: &Shape) -> bool {
        self.bounds.overlaps(other.bounds)
            && match (self.parts(), other.parts()) {
                (Ok(piece), _) => other.overlaps_piece(&piece),
                (Err(placed), Ok(piece)) => placed.overlaps_piece(&piece),
                (Err(own), Err(others)) => {
                    own.reaches_into(&others, other.bounds) || others.reaches_into(&own, self.bounds)
                }
            }
    }
}
