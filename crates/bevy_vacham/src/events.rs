//! Steps the collision world, and tells entities what they have begun and ceased to overlap.

use bevy_ecs::entity::{EntityIndexSet, MapEntities};
use bevy_ecs::event::EntityTrigger;
use bevy_ecs::prelude::*;

use crate::CollisionWorld;
#[cfg(feature = "reflect")]
use crate::reflect::*;

/// Two colliders have begun to overlap. Resting flush is not overlapping.
///
/// Each side gets one, both as a message and as an event for observers. Each one's mask must have the other's layer.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Clone, Debug, PartialEq))]
#[non_exhaustive]
pub struct CollisionEnter {
    /// The side that is told. For an observer, it always exists.
    pub entity: Entity,
    /// What it met. An earlier handler may have despawned it.
    pub other: Entity,
    /// Whether either side is a trigger.
    pub trigger: bool,
}

/// Two colliders have ceased to overlap. While its entity lives, each [`CollisionEnter`] is followed by exactly one,
/// whatever ends the overlap.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Clone, Debug, PartialEq))]
#[non_exhaustive]
pub struct CollisionExit {
    /// The side that is told. For an observer, it always exists.
    pub entity: Entity,
    /// What it left, which may have been despawned.
    pub other: Entity,
    /// Whether either side is a trigger.
    pub trigger: bool,
}

/// What an entity overlapped at the latest step: all that has entered and not exited. Every
/// [`Collider`](crate::Collider) has one.
#[derive(Component, MapEntities, Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component, Clone, Debug, Default, PartialEq))]
// A copy of an entity, or one from a saved scene, has entered nothing yet.
#[component(clone_behavior = Ignore)]
pub struct CollidingEntities(
    #[entities]
    #[cfg_attr(feature = "reflect", reflect(skip_serializing))]
    EntityIndexSet,
);

impl CollidingEntities {
    /// Whether `entity` is among them.
    pub fn contains(&self, entity: Entity) -> bool {
        self.0.contains(&entity)
    }

    /// Each of them, in an order that is the same on every run.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Entity> {
        self.0.iter().copied()
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// This step's events, in buffers that are used again.
#[derive(Default)]
pub(crate) struct Buffers {
    events: vacham::Events,
    entered: Vec<CollisionEnter>,
    exited: Vec<CollisionExit>,
}

/// Enters go before exits, so that what a swept collider crosses within one step is told in that order.
pub(crate) fn step(world: &mut World, lists: &mut QueryState<Lists, AnyEntity>, mut buffers: Local<Buffers>) {
    let Buffers { events, entered, exited } = &mut *buffers;
    world.resource_mut::<CollisionWorld>().core.step(events);
    entered.extend(events.entered().map(|event| {
        let (entity, other) = sides(event);
        CollisionEnter { entity, other, trigger: event.trigger }
    }));
    exited.extend(events.exited().map(|event| {
        let (entity, other) = sides(event);
        CollisionExit { entity, other, trigger: event.trigger }
    }));

    let mut lists = lists.query_mut(world);
    for enter in entered.iter() {
        if let Ok(mut list) = lists.get_mut(enter.entity) {
            list.0.insert(enter.other);
        }
    }
    for exit in exited.iter() {
        if let Ok(mut list) = lists.get_mut(exit.entity) {
            list.0.swap_remove(&exit.other);
        }
    }

    world.write_message_batch(entered.iter().copied());
    world.write_message_batch(exited.iter().copied());
    entered.drain(..).for_each(|enter| notify(world, enter));
    exited.drain(..).for_each(|exit| notify(world, exit));
}

type Lists = &'static mut CollidingEntities;
type AnyEntity = Allow<bevy_ecs::entity_disabling::Disabled>;

fn sides(event: vacham::Event) -> (Entity, Entity) {
    let entity = |bits| Entity::try_from_bits(bits).unwrap_or(Entity::PLACEHOLDER);
    (entity(event.this_data), entity(event.other_data))
}

/// An event that goes both to message readers and to observers.
pub(crate) trait Notice: Message + Copy + EntityEvent + for<'a> Event<Trigger<'a> = EntityTrigger> {}

impl<T: Message + Copy + EntityEvent + for<'a> Event<Trigger<'a> = EntityTrigger>> Notice for T {}

pub(crate) fn emit(commands: &mut Commands, notice: impl Notice) {
    commands.queue(move |world: &mut World| {
        world.write_message(notice);
        notify(world, notice);
    });
}

/// Runs the observers and then their commands, so that an entity which they despawn hears nothing more.
fn notify(world: &mut World, notice: impl Notice) {
    if world.entities().contains_spawned(notice.event_target()) {
        world.trigger(notice);
        world.flush();
    }
}
