//! The game frame in Rapier, with nothing simulated that the game does not need. Runners are colliders without bodies,
//! moved by the character controller. Bullets are shape casts, so they cost the broad phase and the solver nothing.

use super::glue::*;
use super::slopes::{controller, convex, polylines};
use crate::game::{Engine, drive_game, put};
use crate::timing::{Outcome, Peer};
use crate::workloads::{self as scenes, DT, Game, V2};
use rapier2d::control::KinematicCharacterController;
use rapier2d::parry::query::ShapeCastOptions;
use rapier2d::prelude::*;

pub const PEERS: &[Peer<Game>] = &[
    ("rapier-convex", |scene| rapier(scene, convex(&scene.hills))),
    ("rapier-polyline", |scene| rapier(scene, polylines(&scene.hills))),
];

/// A runner meets no other, so it moves as if only the ground were there.
const RUNNER: InteractionGroups =
    InteractionGroups::new(Group::GROUP_2, Group::GROUP_2.complement(), InteractionTestMode::And);

fn rapier(scene: &Game, world: PhysicsWorld) -> Outcome {
    drive_game(scene, Rapier { world, controller: controller(), runners: Vec::new(), bullets: Vec::new() })
}

struct Rapier {
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    runners: Vec<Runner>,
    bullets: Vec<Vector>,
}

struct Runner {
    handle: ColliderHandle,
    /// In pixels a second.
    velocity: Vector,
    grounded: bool,
}

impl Engine for Rapier {
    fn spawn_runner(&mut self, slot: usize, centre: V2) {
        let collider = rapier_box(&scenes::Rect::around(centre, scenes::CHARACTER_HALF)).collision_groups(RUNNER);
        let handle = self.world.insert_collider(collider, None);
        if let Some(old) = put(&mut self.runners, slot, Runner { handle, velocity: Vector::ZERO, grounded: false }) {
            self.world.remove_collider(old.handle);
        }
    }

    fn spawn_bullet(&mut self, slot: usize, centre: V2) {
        put(&mut self.bullets, slot, metres(centre));
    }

    fn run(&mut self, slot: usize, direction: f32, jump: bool) -> V2 {
        let Runner { handle, velocity, grounded } = &mut self.runners[slot];
        let gain = scenes::ACCELERATION * DT;
        velocity.x += (direction * scenes::RUN_SPEED - velocity.x).clamp(-gain, gain);
        if jump && *grounded {
            velocity.y = scenes::JUMP_SPEED;
        }
        velocity.y = (velocity.y - scenes::GRAVITY * DT).max(-scenes::MAX_FALL);

        let (body, wish) = (&self.world.colliders[*handle], *velocity * DT / PX_PER_M);
        let queries = self.world.query_pipeline_with_filter(QueryFilter::new().groups(RUNNER));
        let moved = self.controller.move_shape(DT, &queries, body.shape(), body.position(), wish, |_| ());
        let centre = body.translation() + moved.translation;
        self.world.colliders[*handle].set_translation(centre);

        *grounded = moved.grounded && wish.y <= 0.0;
        let achieved = moved.translation / wish;
        if achieved.x < 0.1 {
            velocity.x = 0.0;
        }
        if *grounded || (wish.y > 0.0 && achieved.y < 0.1) {
            velocity.y = 0.0;
        }
        (centre * PX_PER_M).into()
    }

    fn fly(&mut self, steps: &[V2], struck: &mut [bool]) {
        self.world.detect_collisions(&(), &());
        let (queries, ball) = (self.world.query_pipeline(), Ball::new(scenes::BULLET_RADIUS / PX_PER_M));
        let options = ShapeCastOptions {
            max_time_of_impact: 1.0,
            compute_impact_geometry_on_penetration: false,
            ..Default::default()
        };
        for ((centre, &step), struck) in self.bullets.iter_mut().zip(steps).zip(struck) {
            *struck = queries.cast_shape(&Pose::from_translation(*centre), metres(step), &ball, options).is_some();
            *centre += metres(step);
        }
    }

    fn sees(&self, slot: usize, from: V2, to: V2) -> bool {
        let filter = QueryFilter::new().exclude_collider(self.runners[slot].handle);
        self.world.cast_ray(&Ray::new(metres(from), metres(to) - metres(from)), 1.0, true, filter).is_none()
    }
}
