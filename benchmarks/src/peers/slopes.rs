//! One move-and-slide per character over hills, sticking to the ground on the way down.

use super::glue::*;
use crate::harness::drive_slopes;
use crate::timing::{Outcome, Peer};
use crate::workloads::{CHARACTER_HALF, DT, Hills, SLOPE_LIMIT, SNAP};
use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude::*;

pub const PEERS: &[Peer<Hills>] = &[
    ("rapier-convex", |scene| rapier(scene, convex(scene))),
    ("rapier-polyline", |scene| rapier(scene, polylines(scene))),
];

/// A convex collider for each straight stretch of ground.
pub fn convex(scene: &Hills) -> PhysicsWorld {
    let collider = |corners: &[_; 4]| ColliderBuilder::convex_polyline(corners.map(metres).to_vec()).expect("convex");
    rapier_world(scene.trapezoids().iter().flatten().map(|corners| collider(corners).build()))
}

/// An outline round each storey.
pub fn polylines(scene: &Hills) -> PhysicsWorld {
    rapier_world(scene.trapezoids().iter().map(|storey| {
        let (first, last) = (storey[0], storey[storey.len() - 1]);
        let surface = storey.iter().rev().flat_map(|corners| [corners[2], corners[3]]);
        let mut outline: Vec<_> = [first[0], last[1]].into_iter().chain(surface).chain([first[0]]).collect();
        outline.dedup();
        ColliderBuilder::polyline(outline.into_iter().map(metres).collect(), None).build()
    }))
}

/// Set up as vacham's moves are: the same snap and slope limit, and no stair stepping.
pub fn controller() -> KinematicCharacterController {
    KinematicCharacterController {
        offset: CharacterLength::Absolute(0.25 / PX_PER_M),
        snap_to_ground: Some(CharacterLength::Absolute(SNAP / PX_PER_M)),
        max_slope_climb_angle: SLOPE_LIMIT,
        min_slope_slide_angle: SLOPE_LIMIT,
        ..Default::default()
    }
}

fn rapier(scene: &Hills, world: PhysicsWorld) -> Outcome {
    let (controller, queries, shape) = (controller(), world.query_pipeline(), Cuboid::new(metres(CHARACTER_HALF)));
    drive_slopes(scene, |_, pos, wish| {
        let moved =
            controller.move_shape(DT, &queries, &shape, &Pose::from_translation(metres(pos)), metres(wish), |_| ());
        ((Vector::from(pos) + moved.translation * PX_PER_M).into(), moved.grounded)
    })
}
