//! 2D collision and movement for action games: exact, the same on every machine, and fast.
//!
//! It is not a physics simulator: every body is kinematic. It answers three questions:
//!
//! - **What touches what?** Put [`Collider`]s and [`Tilemap`]s in a [`World`], query it, and [step](World::step) it for
//!   [`Events`].
//! - **How far can this move?** [`World::move_and_slide`], [`World::glide`] and [`World::move_platform`]; or let a
//!   character controller make the moves: a [`Platformer`], a [`TopDown`], a [`Runner`] or a [`FallingBody`].
//! - **Who is near?** A [`Crowd`] finds neighbours among a million agents and pushes them apart.
//!
//! Units are yours. y points down unless [`Settings::y_up()`] says otherwise, and angles are radians from +x towards +y.
//! Vectors go in as anything that converts to `[f32; 2]`. Touching is not overlapping. A call that can be refused returns
//! an [`Error`] and changes nothing.
//!
//! | feature | adds |
//! | --- | --- |
//! | `parallel` | rayon's threads for large steps, crowds and batches, with the same results |
//! | `serde` | saving and loading of worlds, controllers and tunings |
//! | `no-simd` | plain scalar kernels in place of the vector ones, with the same results |

mod character;
mod colliders;
mod crowd;
mod debug;
mod digest;
mod error;
mod events;
#[cfg(feature = "serde")]
mod format;
mod geometry;
mod growth;
mod id;
mod index;
mod layers;
mod movement;
mod path;
mod query;
mod settings;
mod simd;
mod sort;
mod sparse;
mod surface;
mod threads;
mod tiles;
#[cfg(feature = "serde")]
mod version;
mod world;

pub use character::{
    AxisMotion, BodyAxes, Damage, FallingBody, FixedStep, Frame, Health, Input, Integrator, Motor, MotorTick,
    MoveState, PixelSnap, Platformer, Target, TopDown, TopDownFrame, TopDownInput, TopDownTuning, Tuning, Verdict,
};
pub use character::{Runner, RunnerFrame, RunnerInput, RunnerTuning};
pub use colliders::Collider;
pub use crowd::{Agent, Crowd, CrowdIndex, Near, Neighbor};
pub use debug::{Outline, OutlineShape, OutlineStyle};
pub use error::Error;
pub use events::{Event, EventDetails, Events, Impact};
pub use geometry::{Aabb, Facing, Pose, Shape, ShapeKind};
pub use glam::Vec2;
pub use id::ColliderId;
pub use layers::Layers;
pub use movement::{Carried, MoveOptions, Movement};
pub use path::{Path, PathFollower};
pub use query::{Candidate, Cell, Contact, Filter, Hit};
pub use settings::Settings;
pub use surface::Surface;
pub use tiles::{Tile, TileFill, Tilemap};
pub use world::{ColliderRef, Matching, Placement, World};

/// Compiles and runs the examples in the manual.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../README.md")]
    struct Readme;
    #[doc = include_str!("../../../docs/abilities.md")]
    struct Abilities;
    #[doc = include_str!("../../../docs/characters.md")]
    struct Characters;
    #[doc = include_str!("../../../docs/colliders.md")]
    struct Colliders;
    #[doc = include_str!("../../../docs/coming-from.md")]
    struct ComingFrom;
    #[doc = include_str!("../../../docs/crowds.md")]
    struct Crowds;
    #[doc = include_str!("../../../docs/events.md")]
    struct Events;
    #[doc = include_str!("../../../docs/fixed-step.md")]
    struct FixedStep;
    #[doc = include_str!("../../../docs/getting-started.md")]
    struct GettingStarted;
    #[doc = include_str!("../../../docs/hits.md")]
    struct Hits;
    #[doc = include_str!("../../../docs/motor.md")]
    struct Motor;
    #[doc = include_str!("../../../docs/movement.md")]
    struct Movement;
    #[doc = include_str!("../../../docs/platforms.md")]
    struct Platforms;
    #[doc = include_str!("../../../docs/pushing.md")]
    struct Pushing;
    #[doc = include_str!("../../../docs/queries.md")]
    struct Queries;
    #[doc = include_str!("../../../docs/recipes.md")]
    struct Recipes;
    #[doc = include_str!("../../../docs/rollback.md")]
    struct Rollback;
    #[doc = include_str!("../../../docs/running.md")]
    struct Running;
    #[doc = include_str!("../../../docs/saving.md")]
    struct Saving;
    #[doc = include_str!("../../../docs/shapes.md")]
    struct Shapes;
    #[doc = include_str!("../../../docs/surfaces.md")]
    struct Surfaces;
    #[doc = include_str!("../../../docs/top-down.md")]
    struct TopDown;
    #[doc = include_str!("../../../docs/tuning.md")]
    struct Tuning;
}
