//! Smooth motion between ticks.

use std::collections::HashMap;

use vacham::{Aabb, ColliderId, World};

/// Where the colliders that move were before the last tick.
#[derive(Default)]
pub(crate) struct Tween(HashMap<ColliderId, Aabb>);

impl Tween {
    pub(crate) fn remember(&mut self, world: &World, ids: impl Iterator<Item = ColliderId>) {
        self.0.clear();
        self.0.extend(ids.filter_map(|id| Some((id, world.bounds(id).ok()?))));
    }

    /// A collider's box, `fraction` of the way through the last tick. One that is gone has an empty box.
    pub(crate) fn bounds(&self, world: &World, id: ColliderId, fraction: f32) -> Aabb {
        let now = world.bounds(id).unwrap_or_default();
        let before = self.0.get(&id).unwrap_or(&now);
        now.translated((before.center() - now.center()) * (1.0 - fraction))
    }
}
