//! Holds both of the crowd's indexes to brute force.

mod input;
mod memory;
mod nearest;
mod scenes;
mod separation;
mod walls;
