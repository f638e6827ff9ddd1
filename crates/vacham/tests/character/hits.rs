use vacham::{Aabb, Damage, Frame, Health, Platformer, Target, Tuning};

use crate::scene::*;

/// One tick of a hero whose feet start at (`x`, `feet`) and move by `step`.
fn stride(scene: &Scene, tuning: Tuning, [x, feet]: [f32; 2], step: [f32; 2]) -> Frame {
    let mut scene = scene.clone();
    let mut hero = scene.hero(x, feet, tuning);
    (hero.tuning.gravity, hero.tuning.air_control, hero.tuning.max_fall) = (0.0, 0.0, 1e9);
    hero.velocity = scene.at(step[0], step[1]) / scene.dt;
    scene.tick(&mut hero, IDLE)
}

/// A 40 x 30 enemy whose top left corner is the origin.
fn enemy(scene: &Scene) -> Aabb {
    scene.rect(0.0, 0.0, 40.0, 30.0)
}

#[test]
fn landing_on_two_enemies_is_two_stomps_one_bounce_and_no_damage() {
    in_every_view(|mut scene| {
        let enemies = [scene.rect(0.0, 32.0, 16.0, 16.0), scene.rect(16.0, 32.0, 16.0, 16.0)];
        let tuning = tuned(|tuning| tuning.max_fall = 1200.0).scaled(scene.unit());
        let mut hero = Platformer::new(scene.solid(10.0, 10.0, 12.0, 16.0), tuning);
        hero.velocity = scene.at(0.0, 1200.0);
        let mut stomped = vec![9];
        let verdict = scene.tick(&mut hero, IDLE).judge(enemies, &mut stomped);
        assert_eq!((verdict.bounce, verdict.hurt_by, &stomped[..]), (true, None, &[0, 1][..]));

        hero.bounce(&scene.world);
        assert_near(hero.velocity.y / scene.axes.y, -420.0, 0.01);
        for frame in scene.ticks(&mut hero, IDLE, 10) {
            assert_eq!(frame.judge(enemies, &mut stomped), Default::default(), "survivors spare the rebound");
        }
    });
}

#[test]
fn a_stomp_needs_feet_that_were_within_the_tolerance_of_the_top() {
    for (tuning, tolerance) in [(Tuning::challenge(), 12.0), (Tuning::kid(), 24.0)] {
        in_every_view(|scene| {
            for (feet, stomps) in [(tolerance - 0.1, true), (tolerance + 0.1, false)] {
                let frame = stride(&scene, tuning, [-18.0, feet], [20.0, 5.0]);
                assert_eq!((frame.stomps(enemy(&scene)), frame.is_hurt_by(enemy(&scene))), (stomps, !stomps));
            }
        });
    }
}

#[test]
fn neither_rising_nor_walking_into_a_low_enemy_is_a_stomp() {
    in_every_view(|mut scene| {
        let rising = stride(&scene, Tuning::challenge(), [-18.0, 10.0], [20.0, -1.0]);
        assert!(rising.is_hurt_by(enemy(&scene)));
        scene.floor();
        let low = scene.rect(30.0, -16.0, 40.0, 16.0);
        let mut hero = scene.hero(0.0, 0.0, Tuning::kid());
        let frames = scene.ticks(&mut hero, RIGHT, 30);
        assert!(frames.iter().all(|frame| !frame.stomps(low)) && frames.iter().any(|frame| frame.is_hurt_by(low)));
    });
}

#[test]
fn an_enemy_that_jumps_into_the_feet_is_stomped() {
    in_every_view(|scene| {
        let frame = stride(&scene, Tuning::challenge(), [20.0, 14.0], [0.0, 2.0]);
        assert!(frame.is_hurt_by(enemy(&scene)));
        assert!(frame.stomps(Target::new(enemy(&scene)).previous(scene.rect(0.0, 15.0, 40.0, 30.0))));
    });
}

#[test]
fn passing_an_enemy_and_landing_within_one_tick_is_a_stomp() {
    in_every_view(|mut scene| {
        scene.dt = 1.0 / 30.0;
        scene.solid(-500.0, 30.0, 1000.0, 40.0);
        let frame = stride(&scene, Tuning::challenge(), [50.0, -1.0], [9.0, 32.0]);
        assert!(frame.landed && !frame.bounds.overlaps(enemy(&scene)) && frame.stomps(enemy(&scene)));
        assert!(frame.swept_bounds().overlaps(enemy(&scene)));
    });
}

#[test]
fn landing_flush_on_a_solid_enemy_is_a_stomp() {
    in_every_view(|mut scene| {
        scene.solid(0.0, 0.0, 40.0, 30.0);
        assert!(stride(&scene, Tuning::challenge(), [20.0, -5.0], [0.0, 10.0]).stomps(enemy(&scene)));
    });
}

#[test]
fn a_fast_target_cannot_skip_the_body_and_a_diagonal_miss_is_a_miss() {
    in_every_view(|scene| {
        let still = stride(&scene, Tuning::challenge(), [200.0, 30.0], [0.0, 0.0]);
        let bullet = Target::new(enemy(&scene)).previous(scene.rect(400.0, 0.0, 40.0, 30.0));
        assert!(still.overlaps(bullet) && still.is_hurt_by(bullet) && !still.overlaps(enemy(&scene)));
        let past = stride(&scene, Tuning::challenge(), [30.0, -60.0], [100.0, 100.0]);
        assert!(past.swept_bounds().overlaps(enemy(&scene)) && !past.overlaps(enemy(&scene)));
    });
}

#[test]
fn a_target_may_be_unstompable_harmless_or_both_and_a_stomp_excuses_the_rest() {
    in_every_view(|scene| {
        let frame = stride(&scene, Tuning::challenge(), [20.0, -1.0], [0.0, 15.0]);
        let plain = Target::new(enemy(&scene));
        let (spikes, spring) = (plain.stompable(false), plain.harmless(true));
        let scenery = spikes.harmless(true);
        for (targets, bounce, hurt_by) in
            [([scenery, scenery], false, None), ([scenery, spikes], false, Some(1)), ([spikes, spring], true, None)]
        {
            let verdict = frame.judge(targets, &mut Vec::new());
            assert_eq!((verdict.bounce, verdict.hurt_by), (bounce, hurt_by));
        }
    });
}

#[test]
fn a_hurtbox_is_inset_and_then_scaled_about_its_bottom_centre() {
    for (tuning, [x, y, w, h]) in
        [(Tuning::challenge(), [3.0, 3.0, 34.0, 27.0]), (Tuning::kid(), [8.1, 11.1, 23.8, 18.9])]
    {
        in_every_view(|scene| {
            let hurtbox = stride(&scene, tuning, [0.0; 2], [0.0; 2]).hurtbox(enemy(&scene));
            let expected = scene.rect(x, y, w, h);
            let error = hurtbox.min.distance(expected.min) + hurtbox.max.distance(expected.max);
            assert_near(error / scene.unit(), 0.0, 0.001);
        });
    }
}

#[test]
fn a_graze_is_forgiven_on_each_axis_up_to_a_third_of_the_hurtbox() {
    let tuning = tuned(|tuning| (tuning.graze, tuning.hurtbox_inset) = (6.0, 0.0));
    in_every_view(|scene| {
        for (side, forgiven) in [(30.0, 6.0), (9.0, 3.0)] {
            let target = scene.rect(0.0, 0.0, side, side);
            for (overlap, hurts) in [(forgiven - 0.1, false), (forgiven + 0.1, true)] {
                assert_eq!(stride(&scene, tuning, [overlap - 17.0, side], [0.0; 2]).is_hurt_by(target), hurts);
                assert_eq!(stride(&scene, tuning, [5.0, overlap], [0.0; 2]).is_hurt_by(target), hurts);
            }
        }
    });
}

#[test]
fn a_pickup_is_reached_centre_to_centre_on_each_axis_along_the_path() {
    in_every_view(|scene| {
        let frame = stride(&scene, Tuning::challenge(), [0.0, 26.0], [200.0, 0.0]);
        let reach = scene.at(20.0, 30.0).abs();
        for (x, y, reached) in [(219.0, 29.0, true), (221.0, 0.0, false), (100.0, -29.0, true), (100.0, 31.0, false)] {
            assert_eq!(frame.reaches(scene.at(x, y), reach), reached);
        }
    });
}

#[test]
fn a_target_that_is_not_finite_is_never_met() {
    let scene = Scene::new([1.0, 1.0].into());
    let frame = stride(&scene, Tuning::challenge(), [20.0, -1.0], [0.0, 15.0]);
    let broken = Aabb::new([f32::NAN, 0.0], [40.0, 30.0]);
    for target in [Target::new(broken), Target::new(enemy(&scene)).previous(broken)] {
        assert!(!frame.stomps(target) && !frame.is_hurt_by(target) && !frame.overlaps(target));
    }
    assert!(!frame.reaches([f32::NAN, 0.0], [99.0, 99.0]));
}

#[test]
fn the_shield_goes_first_then_lives_with_a_time_of_safety_after_each_hit() {
    for (tuning, safe_ticks) in [(Tuning::challenge(), 96), (Tuning::kid(), 132)] {
        let mut health = Health::new(2);
        health.shield = true;
        for (damage, lives) in [(Damage::Shield, 2), (Damage::Life, 1), (Damage::Fatal, 0)] {
            assert_eq!((health.hit(tuning.safe_time), health.lives), (Ok(damage), lives));
            for _ in 0..safe_ticks {
                assert_eq!(health.hit(tuning.safe_time), Ok(Damage::Ignored));
                health.update(DT).unwrap();
            }
            assert!(!health.is_safe());
        }
        assert!(health.is_dead() && health.hit(1.0) == Ok(Damage::Ignored));
    }
}
