//! The controllers, the rules for hits, and the fixed step.

mod carrying;
mod chatter;
mod crouch;
mod dash;
mod edits;
mod falling;
mod hits;
mod jumps;
mod ladders;
mod ledges;
mod motor;
mod pixels;
mod platforms;
mod pushing;
mod refusals;
mod running;
mod scene;
mod settling;
mod soak;
mod steady;
#[cfg(feature = "serde")]
mod stored;
mod stuck;
mod surfaces;
mod swim;
mod throws;
mod time;
mod top_down;
mod up;
mod walls;
