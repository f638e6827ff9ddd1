//! The importer, through its public API.

mod bad_input;
mod conventions;
mod files;
mod games;
mod ldtk;
mod loading;
mod rules;
mod size;
mod tiled;
