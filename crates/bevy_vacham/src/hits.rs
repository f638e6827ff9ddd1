//! Stomps and hurts: finds the targets near each platformer's path, and lets the library judge them.

use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_time::Time;
use vacham::{Aabb, Damage, Frame};

use crate::events::emit;
#[cfg(feature = "reflect")]
use crate::reflect::*;
use crate::{Collider, CollisionWorld, Platformer, SpatialFilter};

/// Makes the entity's [`Collider`] an enemy or a hazard to each [`Platformer`] whose mask has its layer.
///
/// It is judged by its bounding box, and a tilemap cell by cell. Only overlap hurts, so make the collider a trigger, and
/// if it walks, leave the hero's layer out of its mask; otherwise the two stop flush against each other. Make it `swept`
/// if it moves further than its own size in a tick.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component, Clone, Debug, Default, PartialEq))]
#[non_exhaustive]
pub struct Target {
    /// Whether landing on it is a stomp. Turn this off for spikes.
    pub stompable: bool,
    /// Whether touching it is safe. Turn this on for a spring or a stunned enemy.
    pub harmless: bool,
    #[cfg_attr(feature = "reflect", reflect(ignore, clone))]
    track: Option<Track>,
}

/// Where a target was at the last two steps.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Track {
    previous: Aabb,
    current: Aabb,
    teleports: u32,
}

/// Lives, a shield, and a time of safety after each hit. It derefs to the library's [`vacham::Health`].
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(Reflect, Serialize, Deserialize))]
#[cfg_attr(feature = "reflect", reflect(opaque, Component, Clone, Debug, PartialEq, Serialize, Deserialize))]
pub struct Health(vacham::Health);

/// A [`Platformer`] landed on a [`Target`], and has bounced. It is a message, and an event for observers.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Clone, Debug, PartialEq))]
#[non_exhaustive]
pub struct Stomped {
    /// The target.
    pub entity: Entity,
    /// The hero.
    pub by: Entity,
}

/// A [`Target`] hurt a [`Platformer`]. It is a message, and an event for observers.
///
/// A hero with [`Health`] gets one for each hit that costs something. One without gets one on every tick of the touch.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Clone, Debug, PartialEq))]
#[non_exhaustive]
pub struct Hurt {
    /// The hero.
    pub entity: Entity,
    /// The target.
    pub by: Entity,
    /// What the hero's [`Health`] has lost, if it has one.
    #[cfg_attr(feature = "reflect", reflect(ignore, clone))]
    pub damage: Option<Damage>,
}

impl Target {
    /// A target that can be stomped, and hurts.
    pub fn new() -> Self {
        Self { stompable: true, harmless: false, track: None }
    }

    /// Sets [`stompable`](field@Self::stompable).
    #[must_use]
    pub fn stompable(self, stompable: bool) -> Self {
        Self { stompable, ..self }
    }

    /// Sets [`harmless`](field@Self::harmless).
    #[must_use]
    pub fn harmless(self, harmless: bool) -> Self {
        Self { harmless, ..self }
    }

    /// How far it has moved since the last step.
    fn shift(&self) -> Vec2 {
        self.track.map_or(Vec2::ZERO, |track| track.current.center() - track.previous.center())
    }

    fn describe(&self, hitbox: Aabb, previous: Aabb) -> vacham::Target {
        vacham::Target::new(hitbox).previous(previous).stompable(self.stompable).harmless(self.harmless)
    }
}

impl Default for Target {
    fn default() -> Self {
        Self::new()
    }
}

impl Track {
    fn next(last: Option<Self>, world: &CollisionWorld, entity: Entity) -> Option<Self> {
        let (current, teleports) = (world.bounds(entity)?, world.teleports(entity));
        let swept = world.core.is_swept(world.id(entity)?).ok()?;
        // An enemy that wraps round the screen by its `Transform` must not hurt all that lies between.
        let travelled = |last: &Self| last.teleports == teleports && (swept || last.current.overlaps(current));
        Some(Self { previous: last.filter(travelled).map_or(current, |last| last.current), current, teleports })
    }
}

impl Health {
    /// That many lives, and no shield.
    pub fn new(lives: u32) -> Self {
        Self(vacham::Health::new(lives))
    }
}

impl Deref for Health {
    type Target = vacham::Health;

    fn deref(&self) -> &vacham::Health {
        &self.0
    }
}

impl DerefMut for Health {
    fn deref_mut(&mut self) -> &mut vacham::Health {
        &mut self.0
    }
}

pub(crate) fn count_down_safety(time: Res<Time>, mut healths: Query<&mut Health>) -> Result {
    // Only while it is safe, so that `Changed<Health>` stays of use.
    for mut health in healths.iter_mut().filter(|health| health.is_safe()) {
        health.update(time.delta_secs())?;
    }
    Ok(())
}

pub(crate) fn judge(
    mut commands: Commands,
    mut world: ResMut<CollisionWorld>,
    mut heroes: Query<(Entity, &mut Platformer, &Collider, Option<&mut Health>)>,
    mut targets: Query<(Entity, &mut Target)>,
    mut stomped: Local<Vec<usize>>,
) {
    let longest_shift = track(&world, &mut targets);
    if targets.is_empty() {
        return;
    }
    for (entity, mut hero, collider, health) in heroes.iter_mut().sort_by_cached_key::<Entity, _>(|&it| world.id(it)) {
        let Some(frame) = hero.frame() else { continue };
        let filter = SpatialFilter::all().mask(collider.mask).ignore(entity);
        let near = targets_near(&world, &targets, reach(frame, longest_shift), filter);
        let verdict = frame.judge(near.iter().map(|&(_, target)| target), &mut stomped);
        if verdict.bounce {
            hero.bounce(&world.core);
        }
        // Several cells of one tilemap are one stomp.
        stomped.dedup_by_key(|&mut index| near[index].0);
        for &index in stomped.iter() {
            emit(&mut commands, Stomped { entity: near[index].0, by: entity });
        }
        if let Some(index) = verdict.hurt_by {
            let damage =
                health.and_then(|mut health| world.accept(entity, "Health", health.hit(hero.tuning.safe_time)));
            if damage != Some(Damage::Ignored) {
                emit(&mut commands, Hurt { entity, by: near[index].0, damage });
            }
        }
    }
}

/// Notes where each target is, and returns the furthest that any has moved along each axis.
fn track(world: &CollisionWorld, targets: &mut Query<(Entity, &mut Target)>) -> Vec2 {
    let mut longest_shift = Vec2::ZERO;
    for (entity, mut target) in targets {
        let target = target.bypass_change_detection();
        target.track = Track::next(target.track, world, entity);
        longest_shift = longest_shift.max(target.shift().abs());
    }
    longest_shift
}

/// A box that holds whatever the hero may have met in the tick, or stands flush on.
fn reach(frame: &Frame, longest_shift: Vec2) -> Aabb {
    frame.swept_bounds().grown(longest_shift + frame.bounds.size())
}

fn targets_near(
    world: &CollisionWorld,
    targets: &Query<(Entity, &mut Target)>,
    reach: Aabb,
    filter: SpatialFilter,
) -> Vec<(Entity, vacham::Target)> {
    let mut near = Vec::new();
    for (entity, target) in targets.iter_many(world.overlap_rect(reach, filter)) {
        let (Some(track), Some(id)) = (target.track, world.id(entity)) else { continue };
        if world.core.tilemap(id).is_ok() {
            let cells = world.overlap_cells(reach, filter).into_iter();
            let hitboxes = cells.filter(|cell| cell.entity == entity && !cell.tile.is_empty()).map(|cell| cell.bounds);
            near.extend(hitboxes.map(|hitbox| (entity, target.describe(hitbox, hitbox.translated(-target.shift())))));
        } else {
            near.push((entity, target.describe(track.current, track.previous)));
        }
    }
    near
}
