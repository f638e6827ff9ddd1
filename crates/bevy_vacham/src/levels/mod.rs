//! Tiled and LDtk levels as assets.

mod loader;
mod spawn;

use bevy_app::{App, Plugin, SpawnScene};
use bevy_asset::AssetApp;
use vacham_levels::Rules;

pub use loader::{LevelAsset, LevelSettings};
pub use spawn::{LevelObject, LevelRole, LevelRoot, LevelSpawned};

/// Loads `.tmx`, `.tmj` and `.ldtk` files as [`LevelAsset`]s, and spawns the level of each [`LevelRoot`].
///
/// Add it after Bevy's `DefaultPlugins`. It draws nothing.
#[derive(Clone, Debug, Default)]
pub struct VachamLevelPlugin {
    rules: Rules,
}

impl VachamLevelPlugin {
    /// What makes a cell or an object solid, a hazard and so on. Set it if the conventions miss a level's layers.
    #[must_use]
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules }
    }
}

impl Plugin for VachamLevelPlugin {
    fn build(&self, app: &mut App) {
        app.init_asset::<LevelAsset>()
            .register_asset_loader(loader::LevelLoader { rules: self.rules.clone() })
            .add_message::<LevelSpawned>()
            .add_observer(spawn::clear_level)
            .add_systems(SpawnScene, spawn::spawn_levels);
        #[cfg(feature = "reflect")]
        app.register_type::<LevelRoot>()
            .register_type::<LevelRole>()
            .register_type::<LevelObject>()
            .register_type::<LevelSpawned>();
    }
}
