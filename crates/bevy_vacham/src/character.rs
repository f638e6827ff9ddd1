//! The library's controllers as components.

use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use bevy_time::Time;
use vacham::{ColliderId, Frame, Input, Layers, TopDownFrame, TopDownInput, TopDownTuning, Tuning};

use crate::events::emit;
#[cfg(feature = "reflect")]
use crate::reflect::*;
use crate::{Collider, Mover};

/// Makes the entity's [`Collider`] a hero who runs and jumps. It derefs to the library's [`vacham::Platformer`], for
/// its velocity and its tuning.
///
/// It raises [`Jumped`] and [`Landed`], and against [`Target`](crate::Target)s, [`Stomped`](crate::Stomped) and
/// [`Hurt`](crate::Hurt).
#[derive(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(Reflect, Serialize, Deserialize))]
#[cfg_attr(feature = "reflect", reflect(opaque, Component, Clone, Debug, PartialEq, Serialize, Deserialize))]
pub struct Platformer {
    controller: vacham::Platformer,
    input: Input,
    frame: Option<Frame>,
}

/// Gives the entity's [`Collider`] gravity, for an enemy or an item. It derefs to the library's
/// [`vacham::FallingBody`], whose horizontal velocity is the game's to set. It raises [`Landed`].
#[derive(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(Reflect, Serialize, Deserialize))]
#[cfg_attr(feature = "reflect", reflect(opaque, Component, Clone, Debug, PartialEq, Serialize, Deserialize))]
pub struct FallingBody {
    controller: vacham::FallingBody,
    frame: Option<Frame>,
}

/// Makes the entity's [`Collider`] a hero seen from above. It derefs to the library's [`vacham::TopDown`], for its
/// velocity, its tuning and knock-backs. It raises [`Dashed`].
#[derive(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(Reflect, Serialize, Deserialize))]
#[cfg_attr(feature = "reflect", reflect(opaque, Component, Clone, Debug, PartialEq, Serialize, Deserialize))]
pub struct TopDown {
    controller: vacham::TopDown,
    input: TopDownInput,
    frame: Option<TopDownFrame>,
}

/// A [`Platformer`] began a jump of any kind. It is a message, and an event for observers.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Clone, Debug, PartialEq))]
#[non_exhaustive]
pub struct Jumped {
    /// Who jumped.
    pub entity: Entity,
}

/// A [`Platformer`] or a [`FallingBody`] came down on something. It is a message, and an event for observers.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Clone, Debug, PartialEq))]
#[non_exhaustive]
pub struct Landed {
    /// Who landed.
    pub entity: Entity,
    /// What it stands on.
    pub ground: Entity,
    /// How fast it was falling, in units/s.
    pub impact_speed: f32,
}

/// A [`TopDown`] began a dash. It is a message, and an event for observers.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Clone, Debug, PartialEq))]
#[non_exhaustive]
pub struct Dashed {
    /// Who dashed.
    pub entity: Entity,
}

/// A controller is made before its entity has a collider, and is bound to that on each tick.
const UNBOUND: ColliderId = ColliderId::PLACEHOLDER;

impl Platformer {
    /// A hero at rest.
    pub fn new(tuning: Tuning) -> Self {
        Self { controller: vacham::Platformer::new(UNBOUND, tuning), input: Input::new(), frame: None }
    }

    /// Keeps the body between two values of x.
    #[must_use]
    pub fn between(self, left: f32, right: f32) -> Self {
        Self { controller: self.controller.between(left, right), ..self }
    }

    /// Makes the triggers on these layers ladders. The tuning needs a `climb_speed` too.
    #[must_use]
    pub fn ladders(self, ladders: Layers) -> Self {
        Self { controller: self.controller.ladders(ladders), ..self }
    }

    /// Gives it this frame's input. A press waits for the next tick and acts once; the rest holds until the next call.
    pub fn latch(&mut self, input: Input) {
        self.input.latch(input);
    }

    /// What happened in the latest tick, to animate by. [`CollisionWorld::entity`](crate::CollisionWorld::entity) names
    /// the `collider` of its `ground`, `wall` and `head_bump`.
    pub fn frame(&self) -> Option<&Frame> {
        self.frame.as_ref()
    }
}

impl FallingBody {
    /// A body at rest.
    pub fn new(tuning: Tuning) -> Self {
        Self { controller: vacham::FallingBody::new(UNBOUND, tuning), frame: None }
    }

    /// Keeps the body between two values of x.
    #[must_use]
    pub fn between(self, left: f32, right: f32) -> Self {
        Self { controller: self.controller.between(left, right), ..self }
    }

    /// Sets the velocity that it starts with, in units/s.
    #[must_use]
    pub fn velocity(mut self, velocity: impl Into<[f32; 2]>) -> Self {
        self.controller.velocity = velocity.into().into();
        self
    }

    /// What happened in the latest tick. Turn a walking enemy round when it is `blocked`.
    pub fn frame(&self) -> Option<&Frame> {
        self.frame.as_ref()
    }
}

impl TopDown {
    /// A hero at rest.
    pub fn new(tuning: TopDownTuning) -> Self {
        Self { controller: vacham::TopDown::new(UNBOUND, tuning), input: TopDownInput::new(), frame: None }
    }

    /// Gives it this frame's input. A press waits for the next tick and acts once; the rest holds until the next call.
    pub fn latch(&mut self, input: TopDownInput) {
        self.input.latch(input);
    }

    /// What happened in the latest tick, to animate by.
    pub fn frame(&self) -> Option<&TopDownFrame> {
        self.frame.as_ref()
    }
}

macro_rules! deref_to_controller {
    ($($name:ident),*) => {$(
        impl Deref for $name {
            type Target = vacham::$name;

            fn deref(&self) -> &vacham::$name {
                &self.controller
            }
        }

        impl DerefMut for $name {
            fn deref_mut(&mut self) -> &mut vacham::$name {
                &mut self.controller
            }
        }
    )*};
}

deref_to_controller!(Platformer, FallingBody, TopDown);

type NewController = Or<(Added<Platformer>, Added<FallingBody>, Added<TopDown>)>;

/// Without this, a hero whose collider is on a child would stand still with no word of why.
pub(crate) fn note_bodiless(bodiless: Query<NameOrEntity, (NewController, Without<Collider>)>) {
    for entity in &bodiless {
        log::warn!("entity {entity} has a controller, which does nothing until the same entity has a Collider");
    }
}

pub(crate) fn run_platformers(
    mut mover: Mover,
    time: Res<Time>,
    mut heroes: Query<(Entity, &mut Platformer, &mut Collider)>,
) {
    for (entity, mut hero, mut collider) in heroes.iter_mut().sort_by_cached_key::<Entity, _>(|&it| mover.id(it)) {
        let input = hero.input.take();
        hero.frame = mover.drive(entity, "Platformer", |world, id| {
            hero.body = id;
            hero.update(world, input, time.delta_secs())
        });
        report(&mut mover, entity, hero.frame(), &mut collider);
    }
}

pub(crate) fn run_falling_bodies(
    mut mover: Mover,
    time: Res<Time>,
    mut bodies: Query<(Entity, &mut FallingBody, &mut Collider)>,
) {
    for (entity, mut body, mut collider) in bodies.iter_mut().sort_by_cached_key::<Entity, _>(|&it| mover.id(it)) {
        body.frame = mover.drive(entity, "FallingBody", |world, id| {
            body.body = id;
            body.update(world, time.delta_secs())
        });
        report(&mut mover, entity, body.frame(), &mut collider);
    }
}

pub(crate) fn run_top_downs(mut mover: Mover, time: Res<Time>, mut heroes: Query<(Entity, &mut TopDown)>) {
    for (entity, mut hero) in heroes.iter_mut().sort_by_cached_key::<Entity, _>(|&it| mover.id(it)) {
        let input = hero.input.take();
        hero.frame = mover.drive(entity, "TopDown", |world, id| {
            hero.body = id;
            hero.update(world, input, time.delta_secs())
        });
        if hero.frame.is_some_and(|frame| frame.dashed) {
            emit(&mut mover.commands, Dashed { entity });
        }
    }
}

fn report(mover: &mut Mover, entity: Entity, frame: Option<&Frame>, collider: &mut Mut<Collider>) {
    let Some(frame) = frame else { return };
    // The controller has marked its body a rider, and the component must not say otherwise.
    collider.reborrow().map_unchanged(|collider| &mut collider.rider).set_if_neq(true);
    if frame.jumped {
        emit(&mut mover.commands, Jumped { entity });
    }
    if let Some(ground) = frame.ground.filter(|_| frame.landed).and_then(|ground| mover.entity(ground.collider)) {
        emit(&mut mover.commands, Landed { entity, ground, impact_speed: frame.impact_speed });
    }
}
