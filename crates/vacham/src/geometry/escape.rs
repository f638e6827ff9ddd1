//! Candidates for the shortest way out of a set of shapes.
//!
//! To be clear of a piece, a body must be beyond one of a few lines. Each escape is the shortest displacement that is
//! beyond some of those; adding a line can only lengthen it. So the first free one, shortest first, is the way out.

use std::cmp::Ordering;

use glam::DVec2;

use super::sweep::away_from;
use super::{Aabb, Hull, Piece, Shape};

/// The displacements whose dot product with the unit `normal` is at least `least`.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Beyond {
    normal: DVec2,
    least: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Escape {
    pub(crate) offset: DVec2,
    /// The lines that it rests against.
    lines: [Option<Beyond>; 2],
    /// Breaks ties towards up.
    depth: f64,
}

impl Escape {
    /// Reports the escapes that follow from getting `hull`, which is stuck in `shape` at this one, out of it.
    pub(crate) fn branches(&self, hull: &Hull, shape: &Shape, area: Aabb, up: DVec2, mut report: impl FnMut(Self)) {
        let (core, slack) =
            (hull.core.translated(self.offset), (hull.core.corners().0 - hull.body.corners().0).min_element());
        let mut add = |normal: DVec2, from: DVec2, to: DVec2| {
            let line = Beyond { normal, least: (to - from).dot(normal) };
            self.beyond(line, slack * 0.5, up).into_iter().for_each(&mut report);
        };
        let mut crossed = None;
        shape.pieces_where(
            |node| node.meets(core.bounds()),
            |piece| crossed = crossed.or(core.overlaps(&piece).then_some(piece)),
        );
        if let Some(piece) = crossed {
            let slants = piece.slant().into_iter().flat_map(|normal| [normal, -normal]).chain(away_from(&piece, &core));
            for normal in
                [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y].into_iter().chain(slants.map(DVec2::normalize))
            {
                add(normal, hull.body.farthest(-normal), piece.farthest(normal));
            }
        } else {
            // It is wholly inside a polygon, so its centre must first cross one of the edges.
            shape.pieces_where(
                |node| node.meets(area),
                |piece| {
                    if let Piece::Edge { a, b } = piece {
                        add((a - b).perp().normalize(), hull.body.center(), a);
                    }
                },
            );
        }
    }

    /// The shortest escape that is also beyond `line`, if that is a longer one.
    fn beyond(&self, line: Beyond, slack: f64, up: DVec2) -> Option<Self> {
        let old = self.lines.into_iter().flatten();
        let corners = old.clone().filter(|other| other.normal.perp_dot(line.normal).abs() > 1e-9).map(|other| {
            let corner =
                (other.normal * line.least - line.normal * other.least).perp() / other.normal.perp_dot(line.normal);
            // In one order, so that the same corner reached two ways is seen to be the same.
            let is_first = line.normal.to_array() < other.normal.to_array();
            (corner, if is_first { [Some(line), Some(other)] } else { [Some(other), Some(line)] })
        });
        std::iter::once((line.normal * line.least, [Some(line), None]))
            .chain(corners)
            .filter(|(offset, _)| old.clone().all(|other| offset.dot(other.normal) >= other.least - slack))
            .map(|(offset, lines)| Self { offset: offset + 0.0, lines, depth: -offset.dot(up) })
            .max()
            .filter(|next| next.offset.length_squared() > self.offset.length_squared())
            .filter(|_| self.offset.dot(line.normal) < line.least)
    }

    fn key(&self) -> [f64; 3] {
        [self.offset.length_squared(), self.depth, self.offset.x]
    }
}

impl Eq for Escape {}

/// The shortest is the greatest, for a heap.
impl Ord for Escape {
    fn cmp(&self, other: &Self) -> Ordering {
        let lines = |escape: &Self| escape.lines.map(|line| line.map(|line| line.normal.to_array()));
        (other.key(), lines(other)).partial_cmp(&(self.key(), lines(self))).unwrap_or(Ordering::Equal)
    }
}

impl PartialOrd for Escape {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
