//! The library's world, and which entity each of its colliders stands for.

use std::fmt::Display;
use std::sync::Arc;

use bevy_ecs::change_detection::Tick;
use bevy_ecs::entity::{EntityHashMap, EntityIndexSet, MapEntities};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use vacham::{ColliderId, Error};

use crate::Collider;
use crate::crowd::Agents;
use crate::faults::Faults;
use crate::pose::{Pose, same};

/// Every collider, as queries and moves see it. Systems reach it through [`SpatialQuery`](crate::SpatialQuery) and
/// [`Mover`](crate::Mover).
///
/// For rollback, save and restore a clone of it together with the components.
#[derive(Resource, Clone, Debug)]
pub struct CollisionWorld {
    pub(crate) core: vacham::World,
    nodes: EntityHashMap<Node>,
    /// The entities that a platform may have moved.
    pub(crate) riders: EntityIndexSet,
    /// Entities whose components came or went since the last sync. Ids are handed out in this order.
    pub(crate) pending: Vec<Entity>,
    /// Kept here and not in a system, so that a restored world looks again at all that changed since it was saved.
    pub(crate) last_sync: Tick,
    pub(crate) agents: Agents,
    pub(crate) faults: Faults,
}

/// An entity that has a collider, or a descendant with one. Where it has none of its own, a disabled point stands in
/// for it, so that the library composes the whole hierarchy.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) id: ColliderId,
    /// The `Transform` as last read or written. It differs from the component only where the game has written to that.
    pub(crate) pose: Pose,
    /// The component as last accepted.
    pub(crate) collider: Option<Arc<Collider>>,
    teleports: u32,
}

impl Node {
    fn teleport(&mut self, core: &mut vacham::World, position: Vec2) -> Result<(), Error> {
        self.teleports = self.teleports.wrapping_add(1);
        core.set_position(self.id, position)
    }
}

/// How an entity got to a position that the game wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arrival {
    Travelled,
    Teleported,
}

impl CollisionWorld {
    pub(crate) fn new(core: vacham::World) -> Self {
        Self {
            core,
            nodes: EntityHashMap::new(),
            riders: EntityIndexSet::new(),
            pending: Vec::new(),
            last_sync: Tick::new(0),
            agents: Agents::default(),
            faults: Faults::default(),
        }
    }

    /// The library's own world, for what the plugin does not wrap. A collider's user data is its entity's bits.
    pub fn core(&self) -> &vacham::World {
        &self.core
    }

    /// The id of the entity's collider in [`core`](Self::core).
    pub fn id(&self, entity: Entity) -> Option<ColliderId> {
        self.nodes.get(&entity).filter(|node| node.collider.is_some()).map(|node| node.id)
    }

    /// The entity that an id in [`core`](Self::core) stands for.
    pub fn entity(&self, id: ColliderId) -> Option<Entity> {
        self.core.user_data(id).ok().and_then(Entity::try_from_bits)
    }

    pub(crate) fn node(&self, entity: Entity) -> Option<&Node> {
        self.nodes.get(&entity)
    }

    /// Every entity that has a node, in the order of their ids.
    pub(crate) fn members(&self) -> impl Iterator<Item = Entity> {
        self.core.ids().filter_map(|id| self.entity(id))
    }

    pub(crate) fn node_mut(&mut self, entity: Entity) -> Option<&mut Node> {
        self.nodes.get_mut(&entity)
    }

    /// Does nothing to an entity that has no node.
    pub(crate) fn teleport(&mut self, entity: Entity, position: Vec2) -> Result<(), Error> {
        self.nodes.get_mut(&entity).map_or(Ok(()), |node| node.teleport(&mut self.core, position))
    }

    /// A count that changes whenever the entity or one of its ancestors teleports.
    pub(crate) fn teleports(&self, entity: Entity) -> u32 {
        let parent = |node: &&Node| self.node(self.entity(self.core.parent(node.id).ok()??)?);
        std::iter::successors(self.node(entity), parent).fold(0, |sum, node| sum.wrapping_add(node.teleports))
    }

    /// The value of a call that went well. The first refusal of each `subject` of an entity is logged.
    pub(crate) fn accept<T>(
        &mut self,
        entity: Entity,
        subject: &'static str,
        result: Result<T, impl Display>,
    ) -> Option<T> {
        result.map_err(|error| self.faults.note(entity, subject, &error)).ok()
    }

    /// Puts the entity under `parent`, giving it a node if it has none. Returns whether it was not there before.
    pub(crate) fn attach(&mut self, entity: Entity, parent: Option<ColliderId>, pose: Pose) -> Result<bool, Error> {
        let Some(node) = self.nodes.get_mut(&entity) else {
            let id = self.core.insert(placed(stand_in(), entity, parent, pose))?;
            self.nodes.insert(entity, Node { id, pose, collider: None, teleports: 0 });
            return Ok(true);
        };
        if self.core.parent(node.id)? == parent {
            return Ok(false);
        }
        self.core.set_parent(node.id, parent)?;
        node.teleport(&mut self.core, pose.position)?;
        node.pose.position = pose.position;
        Ok(true)
    }

    /// Takes an entity that cannot be placed out of play, and out of the reach of its last parent's removal.
    pub(crate) fn detach(&mut self, entity: Entity) {
        let Some(id) = self.node(entity).map(|node| node.id) else { return };
        let result = self.set_collider(entity, None).and(self.core.set_parent(id, None));
        self.accept(entity, "Transform", result);
    }

    /// Applies what the game has written to a node's `Transform`. Returns how it got there, if its position is new.
    pub(crate) fn follow(&mut self, entity: Entity, pose: Pose, arrival: impl FnOnce() -> Arrival) -> Option<Arrival> {
        let node = self.nodes.get_mut(&entity)?;
        let seen = std::mem::replace(&mut node.pose, pose);
        let arrival = (!same(seen.position, pose.position)).then(arrival);
        let mut result = match arrival {
            Some(Arrival::Travelled) => self.core.translate_to(node.id, pose.position),
            Some(Arrival::Teleported) => node.teleport(&mut self.core, pose.position),
            None => Ok(()),
        };
        if seen.rotation != pose.rotation {
            result = result.and(self.core.set_rotation(node.id, pose.rotation));
        }
        if seen.scale != pose.scale {
            result = result.and(self.core.set_scale(node.id, pose.scale));
        }
        self.accept(entity, "Transform", result);
        arrival
    }

    /// Gives a node this collider. If it is refused, the node is left with none.
    pub(crate) fn set_collider(&mut self, entity: Entity, collider: Option<&Collider>) -> Result<(), Error> {
        let Some(node) = self.nodes.get_mut(&entity).filter(|node| node.collider.as_deref() != collider) else {
            return Ok(());
        };
        let (core, id) = (&mut self.core, node.id);
        // A move may not have reached the `Transform` yet, so the library knows best where the collider is.
        let pose = Pose { position: core.position(id)?, rotation: core.rotation(id)?, scale: core.scale(id)? };
        let parent = core.parent(id)?;
        let result = core.replace(id, placed(collider.map_or_else(stand_in, Collider::describe), entity, parent, pose));
        node.collider = collider.filter(|_| result.is_ok()).cloned().map(Arc::new);
        if node.collider.as_ref().is_some_and(|collider| collider.rider) {
            self.riders.insert(entity);
        } else {
            self.riders.swap_remove(&entity);
        }
        result.or_else(|error| core.replace(id, placed(stand_in(), entity, parent, pose)).and(Err(error)))
    }

    /// Drops all trace of a despawned entity.
    pub(crate) fn forget(&mut self, entity: Entity) {
        self.faults.forget(entity);
        self.riders.swap_remove(&entity);
        if let Some(node) = self.nodes.remove(&entity) {
            // This is refused only if the collider has already gone with an ancestor.
            let _ = self.core.remove(node.id);
        }
    }
}

/// For rollback that respawns entities under new ids.
impl MapEntities for CollisionWorld {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        self.nodes = self.nodes.drain().map(|(entity, node)| (mapper.get_mapped(entity), node)).collect();
        for (entity, node) in &self.nodes {
            // A node's id is never stale.
            let _ = self.core.set_user_data(node.id, entity.to_bits());
        }
        self.riders.map_entities(mapper);
        self.pending.map_entities(mapper);
        self.agents.map_entities(mapper);
    }
}

fn stand_in() -> vacham::Collider {
    vacham::Collider::rect([0.0, 0.0]).enabled(false)
}

fn placed(collider: vacham::Collider, entity: Entity, parent: Option<ColliderId>, pose: Pose) -> vacham::Collider {
    let collider = collider.at(pose.position).rotation(pose.rotation).scale(pose.scale).user_data(entity.to_bits());
    match parent {
        Some(parent) => collider.parent(parent),
        None => collider,
    }
}
