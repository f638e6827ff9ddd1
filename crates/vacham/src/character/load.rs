//! What a controller shoves.

use crate::{ColliderId, Hit, World};

/// The body that gives way to a shove on `wall`: its collider, or the pushable one that this is part of.
pub(super) fn load_of(world: &World, wall: &Hit) -> Option<ColliderId> {
    lineage(world, wall.collider).find(|&part| !wall.one_way && world.is_pushable(part) == Ok(true))
}

/// `id` and then its ancestors.
pub(super) fn lineage(world: &World, id: ColliderId) -> impl Iterator<Item = ColliderId> {
    std::iter::successors(Some(id), |&part| world.parent(part).ok()?)
}
