//! Platforms that follow a path.

use bevy_ecs::prelude::*;
use bevy_time::Time;
use bevy_transform::components::Transform;
use vacham::{Carried, ColliderId, Error, Path, PathFollower};

use crate::Mover;
#[cfg(feature = "reflect")]
use crate::reflect::*;
use crate::sync::Followed;

/// Moves the entity along a path, carrying and pushing riders. The [`Collider`](crate::Collider) may be its own or its
/// children's. The path is in world space, whatever the entity's parent.
///
/// To move a platform by rules of your own, call [`Mover::move_platform`]. One that is moved by writing its `Transform`
/// carries nothing.
#[derive(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(Reflect, Serialize, Deserialize))]
#[cfg_attr(feature = "reflect", reflect(opaque, Component, Clone, Debug, PartialEq, Serialize, Deserialize))]
#[require(Transform, Followed)]
pub struct MovingPlatform {
    /// Holds it still, until a switch is thrown, say.
    pub paused: bool,
    route: Route,
}

/// A path is checked on its first tick, when there is an entity to blame.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(Serialize, Deserialize))]
enum Route {
    Unchecked(Path),
    Following(PathFollower),
}

impl Route {
    fn advance(&mut self, world: &mut vacham::World, id: ColliderId, dt: f32) -> Result<Carried, Error> {
        match self {
            Self::Following(follower) => follower.update(world, id, dt),
            Self::Unchecked(path) => {
                *self = Self::Following(PathFollower::new(path.clone())?);
                self.advance(world, id, dt)
            }
        }
    }
}

/// A platform left a rider no room. It is a message, and an event for observers.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Clone, Debug, PartialEq))]
#[non_exhaustive]
pub struct Crushed {
    /// The rider.
    pub entity: Entity,
    /// What pressed on it.
    pub platform: Entity,
}

impl MovingPlatform {
    /// A platform that heads for the first point of `path`, and goes on from there.
    /// If the path is invalid, that is logged, and the platform stands still.
    pub fn new(path: Path) -> Self {
        Self { paused: false, route: Route::Unchecked(path) }
    }
}

pub(crate) fn run_platforms(mut mover: Mover, time: Res<Time>, mut platforms: Query<(Entity, &mut MovingPlatform)>) {
    let order = |&entity: &Entity| mover.node(entity).map(|node| node.id);
    for (entity, mut platform) in platforms.iter_mut().sort_by_cached_key::<Entity, _>(order) {
        if !platform.paused {
            mover.drive_platform(entity, "MovingPlatform", |world, id| {
                platform.route.advance(world, id, time.delta_secs())
            });
        }
    }
}
