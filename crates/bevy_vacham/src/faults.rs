//! Logs what the library refuses, once, and not on every tick.

use std::fmt::Display;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;

#[derive(Clone, Debug, Default)]
pub(crate) struct Faults {
    known: EntityHashMap<Vec<&'static str>>,
    unlogged: Vec<(Entity, String)>,
}

impl Faults {
    #[cold]
    pub(crate) fn note(&mut self, entity: Entity, subject: &'static str, error: &dyn Display) {
        let known = self.known.entry(entity).or_default();
        if !known.contains(&subject) {
            known.push(subject);
            self.unlogged.push((entity, format!("has an invalid {subject}: {error}")));
        }
    }

    pub(crate) fn forget(&mut self, entity: Entity) {
        self.known.remove(&entity);
    }

    /// This is apart from `note`, so that a system which moves bodies claims no access to names.
    pub(crate) fn log<'a>(&mut self, name_of: impl Fn(Entity) -> Option<&'a Name>) {
        for (entity, fault) in self.unlogged.drain(..) {
            log(entity, name_of(entity), &fault);
        }
    }
}

pub(crate) fn log(entity: Entity, name: Option<&Name>, fault: &str) {
    match name {
        Some(name) => log::error!("entity {entity} ({name:?}) {fault}"),
        None => log::error!("entity {entity} {fault}"),
    }
}
