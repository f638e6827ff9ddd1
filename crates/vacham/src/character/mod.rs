//! Controllers that turn input into moves, the rules for stomps and hurts, and the fixed step that drives them.
//!
//! All of it is written on the crate's public calls, so a game can write the same.

mod axes;
mod falling;
mod fixed_step;
#[cfg(feature = "serde")]
mod format;
mod frame;
mod health;
mod hits;
mod input;
mod integrator;
mod jump;
mod load;
mod motor;
mod pixels;
mod platformer;
mod runner;
mod state;
mod stopwatch;
mod table;
mod top_down;
mod tuning;

pub use axes::BodyAxes;
pub use falling::FallingBody;
pub use fixed_step::FixedStep;
pub use frame::Frame;
pub use health::{Damage, Health};
pub use hits::{Target, Verdict};
pub use input::{Input, TopDownInput};
pub use integrator::AxisMotion;
pub use motor::{Motor, MotorTick};
pub use pixels::PixelSnap;
pub use platformer::Platformer;
pub use runner::{Runner, RunnerFrame, RunnerInput, RunnerTuning};
pub use state::MoveState;
pub use top_down::{TopDown, TopDownFrame, TopDownTuning};
pub use tuning::{Integrator, Tuning};
