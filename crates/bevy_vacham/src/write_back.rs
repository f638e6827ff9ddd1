//! Carries moves from the collision world to `Transform`s.
//!
//! This happens with a system's commands, so that a system can move bodies and query `Transform`s without a conflict.

use bevy_ecs::prelude::*;
use bevy_ecs::system::{SystemBuffer, SystemMeta};
use bevy_ecs::world::DeferredWorld;
use bevy_math::Vec2;
use bevy_transform::components::Transform;

use crate::pose::same;
use crate::{CollisionWorld, TransformInterpolation};

#[derive(Debug, Default)]
pub(crate) struct WriteBack {
    pub(crate) teleported: Vec<(Entity, Vec2)>,
    pub(crate) moved: Vec<Entity>,
    /// A platform has moved, and may have taken any rider with it.
    pub(crate) riders_moved: bool,
    writes: Vec<Write>,
}

#[derive(Debug)]
struct Write {
    entity: Entity,
    from: Vec2,
    to: Vec2,
}

impl SystemBuffer for WriteBack {
    fn queue(&mut self, _: &SystemMeta, mut world: DeferredWorld) {
        for (entity, position) in self.teleported.drain(..) {
            teleport(&mut world, entity, position);
            self.moved.push(entity);
        }
        if self.moved.is_empty() && !self.riders_moved {
            return;
        }
        self.gather(&mut world.resource_mut::<CollisionWorld>());
        for write in self.writes.drain(..) {
            write.apply(&mut world);
        }
    }
}

impl WriteBack {
    fn gather(&mut self, world: &mut CollisionWorld) {
        if std::mem::take(&mut self.riders_moved) {
            self.moved.extend(world.riders.iter());
        }
        self.writes.extend(self.moved.drain(..).filter_map(|entity| {
            let to = world.core.position(world.node(entity)?.id).ok()?;
            let from = std::mem::replace(&mut world.node_mut(entity)?.pose.position, to);
            (!same(from, to)).then_some(Write { entity, from, to })
        }));
    }
}

impl Write {
    fn apply(&self, world: &mut DeferredWorld) -> Option<()> {
        let mut entity = world.get_entity_mut(self.entity).ok()?;
        let interpolation = entity.get::<TransformInterpolation>().filter(|it| it.is_blending()).cloned();
        let mut transform = entity.get_mut::<Transform>()?;
        let exact = interpolation.as_ref().map_or(*transform, |interpolation| interpolation.exact(&transform));
        // A position that the game has written since the last sync outranks a move that knew nothing of it.
        if !same(exact.translation.truncate(), self.from) {
            return None;
        }
        transform.translation = self.to.extend(transform.translation.z);
        if interpolation.is_some() {
            entity.get_mut::<TransformInterpolation>()?.jump_to(self.to);
        }
        Some(())
    }
}

fn teleport(world: &mut DeferredWorld, entity: Entity, position: Vec2) {
    if let Some(mut transform) = world.get_mut::<Transform>(entity) {
        transform.translation = position.extend(transform.translation.z);
    }
    if let Some(mut interpolation) = world.get_mut::<TransformInterpolation>(entity) {
        interpolation.jump_to(position);
    }
    if let Some(node) = world.resource_mut::<CollisionWorld>().node_mut(entity) {
        node.pose.position = position;
    }
}
