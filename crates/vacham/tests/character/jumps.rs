use vacham::{Integrator, Tuning};

use crate::scene::*;

const ALWAYS: usize = usize::MAX;

fn height_in(mut scene: Scene, tuning: Tuning, held: usize) -> f32 {
    scene.floor();
    let mut hero = scene.hero(0.0, 0.0, tuning);
    scene.jump(&mut hero, held)
}

fn air_ticks(mut scene: Scene, tuning: Tuning) -> usize {
    scene.floor();
    let mut hero = scene.hero(0.0, 0.0, tuning);
    scene.tick(&mut hero, JUMP);
    1 + scene.until(&mut hero, HOLD, |frame| frame.landed)
}

#[test]
fn the_presets_jump_to_their_stated_heights() {
    for (tuning, held, height) in [
        (Tuning::challenge(), ALWAYS, 111.17),
        (Tuning::challenge(), 1, 111.17),
        (Tuning::kid(), ALWAYS, 156.27),
        (Tuning::kid(), 3, 119.05),
        (tuned(|tuning| tuning.gravity = 600.0), ALWAYS, 285.17),
    ] {
        in_every_view(|scene| assert_near(height_in(scene, tuning, held), height, 0.006));
    }
}

#[test]
fn only_the_exact_integrator_jumps_the_same_at_any_tick_rate() {
    for (rate, stepped_height) in [(30.0, 45.0), (60.0, 47.5), (120.0, 48.75)] {
        in_every_view(|mut scene| {
            scene.dt = 1.0 / rate;
            let mut tuning = tuned(|tuning| (tuning.jump_speed, tuning.gravity) = (300.0, 900.0));
            assert_near(height_in(scene.clone(), tuning, ALWAYS), stepped_height, 0.01);
            tuning.integrator = Integrator::Exact;
            assert_near(height_in(scene, tuning, ALWAYS), 50.0, 0.01);
        });
    }
}

#[test]
fn an_exact_path_is_the_same_at_any_tick_rate_through_every_change_of_gravity() {
    let mut tuning = Tuning::kid();
    (tuning.integrator, tuning.apex_speed, tuning.fall_gravity, tuning.air_control) =
        (Integrator::Exact, 70.0, 1.7, 1.0);
    let path = |ticks_per_sample: usize| -> Vec<_> {
        let mut scene = Scene::new([1.0, 1.0].into());
        scene.dt = 0.2 / ticks_per_sample as f32;
        let mut hero = scene.hero(0.0, 0.0, tuning);
        hero.velocity.y = -590.0;
        (0..10).map(|_| scene.ticks(&mut hero, HOLD.run(1.0), ticks_per_sample).pop().unwrap().bounds.min).collect()
    };
    for ticks_per_sample in [1, 6, 29] {
        for (point, expected) in path(ticks_per_sample).into_iter().zip(path(12)) {
            assert_near(point.distance(expected), 0.0, 0.02);
        }
    }
}

#[test]
fn a_tuning_made_from_a_jump_makes_that_jump() {
    for tuning in [Tuning::from_jump(200.0, 0.5).unwrap(), Tuning::kid().with_jump(200.0, 0.5).unwrap()] {
        in_every_view(|mut scene| {
            scene.floor();
            let mut hero = scene.hero(0.0, 0.0, tuning);
            scene.tick(&mut hero, JUMP);
            scene.ticks(&mut hero, HOLD, 29);
            assert_near(scene.feet(hero.body).y, -200.0, 0.01);
            assert_near(hero.velocity.y / scene.unit(), 0.0, 0.01);
        });
    }
}

#[test]
fn a_tuning_knows_how_high_and_how_far_it_jumps() {
    for tuning in [Tuning::challenge(), Tuning::kid(), tuned(|tuning| tuning.apex_speed = 80.0)] {
        let mut scene = Scene::new([1.0, 1.0].into());
        assert_near(tuning.jump_height(DT).unwrap(), height_in(scene.clone(), tuning, ALWAYS), 0.01);
        scene.floor();
        let mut hero = scene.hero(0.0, 0.0, tuning);
        hero.velocity.x = tuning.run_speed;
        scene.tick(&mut hero, JUMP.run(1.0));
        scene.until(&mut hero, HOLD.run(1.0), |frame| frame.landed);
        assert_near(tuning.jump_distance(DT).unwrap(), scene.feet(hero.body).x, 0.01);
    }
}

/// A hero whose last tick took it off a ledge.
fn off_a_ledge(scene: &mut Scene, tuning: Tuning) -> vacham::Platformer {
    scene.solid(-100.0, 0.0, 100.0, 40.0);
    let mut hero = scene.hero(-20.0, 0.0, tuning);
    scene.until(&mut hero, RIGHT, |frame| !frame.grounded);
    hero
}

#[test]
fn a_jump_works_for_the_coyote_time_and_no_longer() {
    for (tuning, last_tick) in [(Tuning::challenge(), 3), (Tuning::kid(), 9), (tuned(|t| t.coyote_time = 0.0), 0)] {
        for tick in 1..12 {
            in_every_view(|mut scene| {
                let mut hero = off_a_ledge(&mut scene, tuning);
                scene.ticks(&mut hero, RIGHT, tick - 1);
                assert_eq!(scene.tick(&mut hero, JUMP).jumped, tick <= last_tick, "tick {tick}");
            });
        }
    }
}

#[test]
fn a_press_waits_for_the_ground_for_the_buffer_time_and_no_longer() {
    for (tuning, longest_wait) in [(Tuning::challenge(), 4), (Tuning::kid(), 9)] {
        for wait in 1..12 {
            in_every_view(|mut scene| {
                scene.floor();
                let mut hero = scene.hero(0.0, -100.0, tuning);
                let fall = scene.clone().until(&mut hero.clone(), IDLE, |frame| frame.landed);
                scene.ticks(&mut hero, IDLE, fall - wait);
                scene.tick(&mut hero, JUMP);
                let jumps = scene.ticks(&mut hero, IDLE, 200).iter().filter(|frame| frame.jumped).count();
                assert_eq!(jumps, usize::from(wait <= longest_wait), "wait {wait}");
            });
        }
    }
}

#[test]
fn a_jump_uses_up_the_coyote_time() {
    in_every_view(|mut scene| {
        scene.floor();
        let mut hero = scene.hero(0.0, 0.0, Tuning::kid());
        assert_eq!(scene.ticks(&mut hero, JUMP, 20).iter().filter(|frame| frame.jumped).count(), 1);
    });
}

#[test]
fn a_body_thrown_by_a_spring_has_no_coyote_time_and_no_jump_slows_it() {
    in_every_view(|mut scene| {
        scene.floor();
        let mut hero = scene.hero(0.0, 0.0, Tuning::kid());
        scene.tick(&mut hero, IDLE);
        hero.velocity = scene.at(0.0, -900.0);
        assert_near(scene.clone().tick(&mut hero.clone(), JUMP).attempted_velocity.y / scene.axes.y, -882.0, 0.01);
        assert!(!scene.tick(&mut hero, IDLE).grounded);
        assert!(!scene.tick(&mut hero, JUMP).jumped);
    });
}

#[test]
fn letting_go_cuts_a_jump_once_and_never_a_spring() {
    let tuning = tuned(|tuning| tuning.jump_cut = 0.5);
    in_every_view(|mut scene| {
        assert_near(height_in(scene.clone(), tuning, ALWAYS), 111.17, 0.01);
        // Three whole ticks rise by 27; then half of 515 units/s rises by 20.
        assert_near(height_in(scene.clone(), tuning, 3), 47.0, 0.01);
        let mut hero = scene.hero(0.0, 0.0, tuning);
        hero.velocity = scene.at(0.0, -500.0);
        assert_near(scene.tick(&mut hero, IDLE).attempted_velocity.y / scene.axes.y, -475.0, 0.01);
    });
}

#[test]
fn a_heavier_fall_shortens_a_jump_without_lowering_it() {
    let tuning = tuned(|tuning| tuning.fall_gravity = 2.0);
    in_every_view(|scene| {
        assert_near(height_in(scene.clone(), tuning, ALWAYS), 111.17, 0.01);
        assert_eq!((air_ticks(scene.clone(), Tuning::challenge()), air_ticks(scene, tuning)), (47, 40));
    });
}

#[test]
fn only_a_held_jump_hangs_at_its_apex() {
    let tuning = tuned(|tuning| tuning.apex_speed = 100.0);
    in_every_view(|scene| {
        assert!(air_ticks(scene.clone(), tuning) >= air_ticks(scene.clone(), Tuning::challenge()) + 7);
        assert_near(height_in(scene, tuning, 1), 111.17, 0.01);
    });
}

#[test]
fn air_jumps_are_counted_and_come_back_on_landing() {
    in_every_view(|mut scene| {
        scene.floor();
        let mut hero = scene.hero(0.0, 0.0, tuned(|tuning| tuning.air_jumps = 2));
        for _ in 0..2 {
            for (jumped, air_jumped, left) in [(true, false, 2), (true, true, 1), (true, true, 0), (false, false, 0)] {
                let frame = scene.tick(&mut hero, JUMP);
                assert_eq!((frame.jumped, frame.air_jumped, hero.air_jumps_left()), (jumped, air_jumped, left));
                scene.ticks(&mut hero, HOLD, 15);
            }
            scene.until(&mut hero, IDLE, |frame| frame.landed);
        }
    });
}

#[test]
fn corner_correction_slips_a_jump_past_a_ceiling() {
    for (correction, height) in [(0.0, 28.0), (2.0, 28.0), (4.0, 111.17)] {
        in_every_view(|mut scene| {
            scene.solid(14.0, -100.0, 100.0, 20.0);
            assert_near(height_in(scene, tuned(|tuning| tuning.corner_correction = correction), 1), height, 0.01);
        });
    }
}

#[test]
fn a_body_wedged_between_steep_slopes_can_jump_out() {
    in_every_view(|mut scene| {
        scene.polygon(&[[0.0, 0.0], [-40.0, -100.0], [-40.0, 0.0]]);
        scene.polygon(&[[0.0, 0.0], [40.0, -100.0], [40.0, 0.0]]);
        let mut hero = scene.hero(5.0, -100.0, Tuning::challenge());
        scene.until(&mut hero, IDLE, |frame| frame.landed);
        assert!(scene.ticks(&mut hero, IDLE, 30).iter().all(|frame| frame.grounded));
        assert_near(scene.jump(&mut hero, 1), 111.17, 0.05);
    });
}

#[test]
fn a_reset_forgets_the_ground_and_a_waiting_press() {
    in_every_view(|mut scene| {
        scene.floor();
        let mut hero = scene.hero(0.0, 0.0, Tuning::kid());
        scene.ticks(&mut hero, RIGHT, 5);
        scene.world.set_position(hero.body, scene.at(0.0, -300.0)).unwrap();
        hero.reset();
        assert!(!scene.tick(&mut hero, JUMP).jumped);
        scene.world.set_position(hero.body, scene.at(0.0, -26.0)).unwrap();
        hero.reset();
        let frame = scene.tick(&mut hero, IDLE);
        assert!(frame.grounded && !frame.jumped && frame.attempted_velocity.x == 0.0);
    });
}
