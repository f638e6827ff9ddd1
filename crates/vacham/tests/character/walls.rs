use vacham::{Platformer, Tuning};

use crate::scene::*;

/// A hero in the air, `gap` to the left of a tall wall.
fn beside_a_wall(scene: &mut Scene, gap: f32, tuning: Tuning) -> Platformer {
    scene.solid(17.0 + gap, -1000.0, 20.0, 3000.0);
    scene.hero(0.0, 0.0, tuning)
}

#[test]
fn pushing_against_a_wall_slows_a_fall() {
    for (slide, input, speed) in [(100.0, RIGHT, 100.0), (100.0, IDLE, 750.0), (0.0, RIGHT, 750.0)] {
        in_every_view(|mut scene| {
            let mut hero = beside_a_wall(&mut scene, 0.0, tuned(|tuning| tuning.wall_slide_speed = slide));
            assert_eq!(scene.ticks(&mut hero, input, 30)[29].wall_sliding, speed == 100.0);
            assert_near(hero.velocity.y / scene.axes.y, speed, 0.01);
        });
    }
}

#[test]
fn a_wall_jump_needs_a_wall_within_reach_and_a_tuning_that_has_it() {
    for (speed, gap, jumps) in [(500.0, 0.0, true), (500.0, 3.5, true), (500.0, 4.5, false), (0.0, 0.0, false)] {
        in_every_view(|mut scene| {
            let mut hero = beside_a_wall(&mut scene, gap, tuned(|tuning| tuning.wall_jump_speed = speed));
            let frame = scene.tick(&mut hero, JUMP);
            assert_eq!((frame.jumped, frame.wall_jumped), (jumps, jumps));
            if jumps {
                assert_near((hero.velocity / scene.axes).distance([-300.0, -475.0].into()), 0.0, 0.01);
            }
        });
    }
}

#[test]
fn a_wall_jump_cannot_be_steered_at_first_and_costs_no_air_jump() {
    in_every_view(|mut scene| {
        let tuning = tuned(|tuning| (tuning.wall_jump_speed, tuning.air_jumps) = (500.0, 1));
        let mut hero = beside_a_wall(&mut scene, 0.0, tuning);
        scene.tick(&mut hero, JUMP.run(1.0));
        let frames = scene.ticks(&mut hero, RIGHT, 9);
        assert_near(frames[7].attempted_velocity.x / scene.axes.x, -300.0, 0.01);
        assert_near(frames[8].attempted_velocity.x / scene.axes.x, -262.5, 0.01);
        assert_eq!(hero.air_jumps_left(), 1);
    });
}
