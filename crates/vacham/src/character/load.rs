//! What a controller shoves.

use std::iter::successors;

use crate::{ColliderId, Hit, World};

/// Riders may carry each other in a ring.
const MOST_LINKS: usize = 128;

/// The body that gives way to a shove on `wall`: its collider, or the pushable one that this is part of.
pub(super) fn load_of(world: &World, wall: &Hit) -> Option<ColliderId> {
    let mut lineage = successors(Some(wall.collider), |&part| world.parent(part).ok()?);
    lineage.find(|&part| !wall.one_way && world.is_pushable(part) == Ok(true))
}

/// Whether a shove on `load` takes `id` along, as a part of it or a rider.
pub(super) fn goes_with(world: &World, id: ColliderId, load: ColliderId) -> bool {
    let holder = |&id: &ColliderId| world.parent(id).ok()?.or_else(|| world.carrier(id).ok()?);
    successors(Some(id), holder).take(MOST_LINKS).any(|holder| holder == load)
}
