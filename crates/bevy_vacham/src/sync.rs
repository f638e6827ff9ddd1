//! Keeps the collision world equal to the components.

use bevy_app::App;
use bevy_ecs::change_detection::Tick;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::{SystemChangeTick, SystemParam};
use bevy_transform::components::Transform;
use vacham::ColliderId;

use crate::pose::Pose;
use crate::world::Arrival;
use crate::{Collider, CollisionWorld, FallingBody, MovingPlatform, Platformer, TopDown, TransformInterpolation};

/// The library's limit, which also ends the climb round a cycle of parents.
const MAX_DEPTH: usize = 64;

/// Marks an entity whose `Transform` the collision world follows: a collider, a crowd agent, or an ancestor of one.
#[derive(Component, Clone, Copy, Debug, Default)]
pub(crate) struct Followed;

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(note_insertion).add_observer(note_removal).add_observer(withdraw);
}

type Structure = (Followed, ChildOf, Disabled);
type IsFollowed = (With<Followed>, Allow<Disabled>);
type HasController = Or<(With<Platformer>, With<TopDown>, With<FallingBody>, With<MovingPlatform>)>;

fn note_insertion(on: On<Insert, Structure>, followed: Query<(), IsFollowed>, mut world: ResMut<CollisionWorld>) {
    if followed.contains(on.entity) {
        world.pending.push(on.entity);
    }
}

fn note_removal(on: On<Remove, Structure>, followed: Query<(), IsFollowed>, mut world: ResMut<CollisionWorld>) {
    if followed.contains(on.entity) {
        world.pending.push(on.entity);
    }
}

/// Takes a collider out of play at once, so that no query ever names a despawned entity.
fn withdraw(on: On<Remove, Collider>, mut world: ResMut<CollisionWorld>) {
    let result = world.set_collider(on.entity, None);
    world.accept(on.entity, "Collider", result);
}

/// Brings new colliders, and whatever was written to a [`Collider`], a `Transform` or a `ChildOf`, into the collision
/// world.
///
/// The plugin runs this before, and again after, [`CollisionSystems::Move`](crate::CollisionSystems::Move). Add it between two
/// of your own systems if the second must see what the first has spawned or written.
pub fn sync_colliders(world: &mut World) -> Result {
    Ok(world.run_system_cached(|mut sync: Syncer| sync.run())?)
}

#[derive(QueryData)]
#[query_data(mutable)]
struct Parts {
    entity: Entity,
    transform: Option<Ref<'static, Transform>>,
    collider: Option<Ref<'static, Collider>>,
    interpolation: Option<&'static mut TransformInterpolation>,
}

type PartsOf<'w, 's, Filter> = Query<'w, 's, Parts, Filter>;

#[derive(QueryData)]
struct Place {
    parent: Option<&'static ChildOf>,
    children: Option<&'static Children>,
    name: Option<&'static Name>,
    followed: Has<Followed>,
    disabled: Has<Disabled>,
}

#[derive(SystemParam)]
struct Syncer<'w, 's> {
    world: ResMut<'w, CollisionWorld>,
    parts: ParamSet<'w, 's, (PartsOf<'w, 's, IsFollowed>, PartsOf<'w, 's, Allow<Disabled>>)>,
    places: Query<'w, 's, Place, Allow<Disabled>>,
    controlled: Query<'w, 's, (), HasController>,
    ticks: SystemChangeTick,
    last_sync: Local<'s, Tick>,
    commands: Commands<'w, 's>,
}

impl Syncer<'_, '_> {
    fn run(&mut self) {
        if std::mem::replace(&mut *self.last_sync, self.ticks.this_run()) != self.world.last_sync {
            self.note_losses();
        }
        // Parents change first, since a `Transform` may already be relative to a new one.
        self.refresh_pending();
        self.follow_changes();
        self.refresh_pending();
        self.world.faults.log(|entity| self.places.get(entity).ok()?.name);
    }

    /// A restored world has not heard of the despawns and removals since it was saved, and a rollback may keep some.
    fn note_losses(&mut self) {
        let (world, parts) = (&*self.world, self.parts.p1());
        let is_whole = |entity| parts.get(entity).is_ok_and(|it| it.collider.is_some() || world.id(entity).is_none());
        let lost: Vec<_> = world.members().filter(|&entity| !is_whole(entity)).collect();
        self.world.pending.extend(lost);
    }

    fn refresh_pending(&mut self) {
        let mut next = 0;
        while let Some(&entity) = self.world.pending.get(next) {
            if std::iter::successors(self.parent(entity), |&child| self.parent(child)).nth(MAX_DEPTH).is_some() {
                self.world.faults.note(entity, "ChildOf", &"its parents go more than 64 deep, or in a circle");
                self.world.detach(entity);
            } else {
                self.refresh(entity);
            }
            next += 1;
        }
        // The despawned go last, as each takes along whatever is still its child.
        let mut pending = std::mem::take(&mut self.world.pending);
        for entity in pending.drain(..).filter(|&entity| !self.places.contains(entity)) {
            self.world.forget(entity);
        }
        self.world.pending = pending;
    }

    /// The one pass over every entity. One that has not changed costs two comparisons of ticks.
    fn follow_changes(&mut self) {
        let world = &mut *self.world;
        let now = self.ticks.this_run();
        let since = std::mem::replace(&mut world.last_sync, now);
        for mut parts in &mut self.parts.p0() {
            if parts.collider.as_ref().is_some_and(|collider| collider.last_changed().is_newer_than(since, now)) {
                world.pending.push(parts.entity);
            } else if parts
                .transform
                .as_ref()
                .is_some_and(|transform| transform.last_changed().is_newer_than(since, now))
            {
                if world.node(parts.entity).is_some_and(|node| node.collider.is_some() == parts.collider.is_some()) {
                    parts.follow(world, &self.controlled);
                } else {
                    // It was refused before, and the new `Transform` may be the cure.
                    world.pending.push(parts.entity);
                }
            }
        }
    }

    fn parent(&self, entity: Entity) -> Option<Entity> {
        self.places.get(entity).ok()?.parent.map(ChildOf::parent).filter(|&parent| self.places.contains(parent))
    }

    /// Brings one entity and its ancestors up to date. Returns its id, or `None` if it has no place in the world.
    fn refresh(&mut self, entity: Entity) -> Option<ColliderId> {
        let place = self.places.get(entity).ok()?;
        let disabled = place.disabled;
        if !place.followed {
            self.commands.entity(entity).try_insert(Followed);
        }
        let parent = match self.parent(entity) {
            Some(parent) => self.refresh(parent).map(Some),
            None => Some(None),
        };

        let world = &mut *self.world;
        let mut all_parts = self.parts.p1();
        let mut parts = all_parts.get_mut(entity).ok()?;
        let pose = parts.pose();
        let attached = parent.map(|parent| world.attach(entity, parent, pose));
        let Some(newly_attached) = attached.and_then(|result| world.accept(entity, "Transform", result)) else {
            world.detach(entity);
            return None;
        };
        if newly_attached {
            parts.jump_to(pose);
            // Any that were waiting for this parent can now follow it.
            let children = self.places.get(entity).ok()?.children.into_iter().flatten();
            world.pending.extend(children.filter(|&&child| self.places.get(child).is_ok_and(|child| child.followed)));
        }
        parts.follow(world, &self.controlled);
        let result = world.set_collider(entity, parts.collider.as_deref().filter(|_| !disabled));
        world.accept(entity, "Collider", result);
        world.node(entity).map(|node| node.id)
    }
}

impl PartsItem<'_, '_> {
    fn pose(&self) -> Pose {
        let transform = self.transform.as_deref().unwrap_or(&Transform::IDENTITY);
        match &self.interpolation {
            Some(interpolation) => Pose::of(&interpolation.exact(transform)),
            None => Pose::of(transform),
        }
    }

    fn follow(&mut self, world: &mut CollisionWorld, controlled: &Query<(), HasController>) {
        let pose = self.pose();
        // A controller does all of its entity's travelling.
        let arrival = || if controlled.contains(self.entity) { Arrival::Teleported } else { Arrival::Travelled };
        if world.follow(self.entity, pose, arrival) == Some(Arrival::Teleported) {
            self.jump_to(pose);
        }
    }

    fn jump_to(&mut self, pose: Pose) {
        if let Some(interpolation) = &mut self.interpolation {
            interpolation.jump_to(pose.position);
        }
    }
}
