//! The controllers, the rules for hits, and the fixed step.

mod falling;
mod hits;
mod jumps;
mod ladders;
mod platforms;
mod refusals;
mod running;
mod scene;
#[cfg(feature = "serde")]
mod stored;
mod stuck;
mod time;
mod top_down;
mod walls;
