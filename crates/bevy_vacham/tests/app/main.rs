//! The plugin in headless apps.

mod characters;
mod crowds;
mod debug;
mod events;
mod faults;
mod following;
mod game;
mod interpolation;
mod levels;
mod moves;
mod reflection;
mod rollback;
mod upheaval;
