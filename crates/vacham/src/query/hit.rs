//! Where something met a collider.

use glam::Vec2;

use crate::geometry::Side;
use crate::id::ColliderId;

/// Where a ray, a cast or a move met a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What was hit.
    pub collider: ColliderId,
    /// The column and row, if that is a tilemap.
    pub cell: Option<[u32; 2]>,
    /// That tile's [kind](field@crate::Tile::kind), or 0.
    pub kind: u16,
    /// Whether the surface is one-way.
    pub one_way: bool,
    /// The point of contact, in world space. Where two faces meet, it is the one nearest the mover's middle.
    ///
    /// A ray's or a cast's is rounded out of the surface, so a ray that leaves from it does not hit the same face.
    pub point: Vec2,
    /// A unit vector out of what was hit. If a ray or a cast starts inside, it is the reverse of their direction.
    pub normal: Vec2,
    /// How far the ray or the cast went, or the move along that axis, in world units. It is 0 for the ground.
    #[doc(alias = "time_of_impact", alias = "toi")]
    pub distance: f32,
}

impl Hit {
    /// Puts any two in an order that does not depend on how they were found: by collider, then the nearer first.
    pub(crate) fn order(&self) -> impl Ord + use<> {
        let bits = |vector: Vec2| vector.to_array().map(f32::to_bits);
        (self.collider, self.distance.to_bits(), row_first(self.cell), bits(self.normal), bits(self.point))
    }
}

/// Whose a shape is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    pub(crate) collider: ColliderId,
    pub(crate) cell: Option<[u32; 2]>,
    pub(crate) kind: u16,
    pub(crate) one_way: Option<Side>,
}

impl Source {
    pub(super) const NOBODY: Self = Self { collider: ColliderId::PLACEHOLDER, cell: None, kind: 0, one_way: None };

    #[inline(always)]
    pub(crate) fn hit(&self, point: Vec2, normal: Vec2, distance: f32) -> Hit {
        let Self { collider, cell, kind, one_way } = *self;
        Hit { collider, cell, kind, one_way: one_way.is_some(), point, normal, distance }
    }

    /// The last resort among ties: the lower id, then the lower row and column.
    #[inline(always)]
    pub(crate) fn rank(&self) -> (ColliderId, u64) {
        (self.collider, row_first(self.cell))
    }
}

#[inline(always)]
fn row_first(cell: Option<[u32; 2]>) -> u64 {
    cell.map_or(0, |[column, row]| u64::from(row) << 32 | u64::from(column))
}

/// Keeps the first hit of each collider, nearest first.
pub(super) fn keep_first_of_each(hits: &mut Vec<Hit>) {
    crate::sort::by_key(hits, Hit::order);
    hits.dedup_by_key(|hit| hit.collider);
    crate::sort::by_key(hits, |hit| (hit.distance.to_bits(), hit.collider));
}
