//! Reflection. The library's own types are opaque values, which scenes store through serde.

use bevy_app::App;
use bevy_reflect::reflect_remote;
pub(crate) use bevy_reflect::std_traits::ReflectDefault;
pub(crate) use bevy_reflect::{Reflect, ReflectDeserialize, ReflectSerialize};
pub(crate) use serde::{Deserialize, Serialize};

macro_rules! opaque {
    ($($name:ident: $remote:ty),*) => {$(
        #[reflect_remote($remote)]
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub(crate) struct $name;
    )*};
}

opaque!(OpaqueLayers: vacham::Layers, OpaqueFacing: vacham::Facing, OpaqueTilemap: vacham::Tilemap);

pub(crate) fn register(app: &mut App) {
    app.register_type::<crate::Collider>()
        .register_type::<crate::CollidingEntities>()
        .register_type::<crate::TransformInterpolation>()
        .register_type::<crate::Platformer>()
        .register_type::<crate::FallingBody>()
        .register_type::<crate::TopDown>()
        .register_type::<crate::Target>()
        .register_type::<crate::Health>()
        .register_type::<crate::MovingPlatform>()
        .register_type::<crate::CrowdAgent>()
        .register_type::<crate::CollisionEnter>()
        .register_type::<crate::CollisionExit>()
        .register_type::<crate::Jumped>()
        .register_type::<crate::Landed>()
        .register_type::<crate::Dashed>()
        .register_type::<crate::Stomped>()
        .register_type::<crate::Hurt>()
        .register_type::<crate::Crushed>()
        .register_type::<crate::Hit>();
}
