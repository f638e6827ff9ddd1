//! A platformer on any level: the built-in one, or a file that is reloaded when it is saved.

mod camera;
mod enemy;
mod feel;
mod game;
mod landscape;
mod meter;
mod origin;
mod scene;
mod session;
mod sprites;
mod status;
mod survey;
mod survey_view;
mod terrain;
#[cfg(test)]
mod tests;

pub(super) use origin::Origin;
pub(super) use scene::PlatformerScene;
