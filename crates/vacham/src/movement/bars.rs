//! What keeps a stuck body from going deeper.

use super::nearby::Nearby;
use crate::error::MAX_COORDINATE;
use crate::geometry::{Aabb, Impact, Piece, Side, Sweep, SweptShape};
use crate::query::{FlatPiece, Source};

pub(super) const SIDES: [Side; 4] = [Side::NegY, Side::PosY, Side::NegX, Side::PosX];

/// Walls that are put round a stuck body's cut box, on the sides towards which it must not move.
#[derive(Clone, Copy)]
pub(super) struct Bars<'a> {
    pub(super) bounds: Aabb,
    pub(super) sides: [bool; 4],
    pub(super) source: Source,
    /// The uncut body where that box is, if it too is stopped by the solids that it is not in.
    pub(super) whole: Option<SweptShape<'a>>,
}

impl Bars<'_> {
    /// Visits each impact that they add, within `limit`, to a sweep of the cut box.
    #[cold]
    pub(super) fn each_impact(
        &self,
        nearby: &Nearby,
        sweep: &Sweep,
        limit: f64,
        visit: &mut dyn FnMut(Impact, &FlatPiece) -> f64,
    ) {
        if let Some(whole) = self.whole {
            let whole = whole.translated(sweep.shape.center() - SweptShape::rect(self.bounds).center());
            nearby.view.each_impact(nearby.basis, &Sweep::new(whole, sweep.direction), limit, visit);
        }
        for side in SIDES.into_iter().filter(|&side| self.sides[side as usize]) {
            let mut wall = self.bounds.grown([4.0 * MAX_COORDINATE; 2]);
            (if side.is_positive() { &mut wall.min } else { &mut wall.max })[side.axis()] = self.bounds.face(side);
            let flat = FlatPiece { piece: Piece::rect(wall), source: self.source };
            sweep.impact(&flat.piece, None, limit).into_iter().for_each(|impact| _ = visit(impact, &flat));
        }
    }
}
