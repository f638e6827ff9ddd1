use vacham::{Collider, Platformer};

use crate::scene::*;

/// A hero on the floor, at the foot of a ladder 300 high.
fn at_a_ladder(scene: &mut Scene, x: f32, climb_speed: f32) -> Platformer {
    scene.floor();
    let ladder = Collider::from_aabb(scene.rect(-20.0, -300.0, 40.0, 300.0)).trigger(true).layer(LADDER);
    scene.world.insert(ladder).unwrap();
    scene.hero(x, 0.0, tuned(|tuning| tuning.climb_speed = climb_speed)).ladders(LADDER)
}

#[test]
fn a_climb_needs_a_ladder_and_a_tuning_that_has_it() {
    for (x, climb_speed, height) in [(0.0, 120.0, 60.0), (0.0, 0.0, 0.0), (25.0, 120.0, 0.0)] {
        in_every_view(|mut scene| {
            let mut hero = at_a_ladder(&mut scene, x, climb_speed);
            assert_eq!(scene.ticks(&mut hero, UP, 30)[29].climbing, height > 0.0);
            assert_near(scene.feet(hero.body).y, -height, 0.01);
        });
    }
}

#[test]
fn a_climber_hangs_on_stops_at_the_top_and_lets_go_at_the_bottom() {
    in_every_view(|mut scene| {
        let mut hero = at_a_ladder(&mut scene, 0.0, 120.0);
        for (input, ticks, height) in [(UP, 30, 60.0), (IDLE, 30, 60.0), (UP, 200, 300.0), (DOWN, 30, 240.0)] {
            assert!(scene.ticks(&mut hero, input, ticks).iter().all(|frame| frame.climbing && !frame.falling));
            assert_near(scene.feet(hero.body).y, -height, 0.02);
        }
        scene.until(&mut hero, DOWN, |frame| frame.grounded);
        assert!(!hero.is_climbing());
    });
}

#[test]
fn a_climber_can_jump_off_while_pressing_up_or_step_off_the_side() {
    in_every_view(|mut scene| {
        let mut hero = at_a_ladder(&mut scene, 0.0, 120.0);
        scene.ticks(&mut hero, UP, 30);
        assert!(scene.tick(&mut hero, JUMP.climb(1.0)).jumped);
        assert!(scene.ticks(&mut hero, UP, 15).iter().all(|frame| !frame.climbing));
        scene.until(&mut hero, UP, |frame| frame.climbing);
        scene.until(&mut hero, RIGHT, |frame| frame.falling);
        assert_near(scene.feet(hero.body).x, 22.0, 5.0);
    });
}

#[test]
fn a_ladder_leads_up_onto_a_one_way_platform_and_down_through_it() {
    in_every_view(|mut scene| {
        let mut hero = at_a_ladder(&mut scene, 0.0, 120.0);
        scene.one_way(-100.0, -300.0, 200.0);
        scene.until(&mut hero, UP, |frame| frame.grounded);
        assert!(scene.ticks(&mut hero, UP, 10).iter().all(|frame| frame.grounded && !frame.climbing));
        assert_near(scene.feet(hero.body).y, -300.0, 0.02);
        assert!(scene.ticks(&mut hero, DOWN, 30).iter().all(|frame| frame.climbing));
        assert_near(scene.feet(hero.body).y, -240.0, 0.02);
    });
}

#[test]
fn a_climber_slips_through_a_hole_in_a_floor_and_steps_off_onto_it() {
    in_every_view(|mut scene| {
        let mut hero = at_a_ladder(&mut scene, 14.0, 120.0);
        scene.solid(-220.0, -300.0, 200.0, 40.0);
        scene.solid(20.0, -300.0, 200.0, 40.0);
        scene.ticks(&mut hero, UP, 200);
        assert!(scene.ticks(&mut hero, RIGHT, 20)[19].grounded);
        assert_near(scene.feet(hero.body).y, -300.0, 0.02);
    });
}

#[test]
fn a_hero_who_starts_down_a_ladder_is_not_lifted_by_a_one_way_floor_that_has_just_risen() {
    with_every_up(|mut scene| {
        let floor = scene.solid(-100.0, 0.0, 200.0, 10.0);
        scene.add(scene.block(-15.0, -100.0, 30.0, 300.0).trigger(true).layer(LADDER));
        let mut hero = scene.hero(0.0, 0.0, tuned(|tuning| tuning.climb_speed = 180.0));
        scene.tick(&mut hero, IDLE);
        scene.world.remove(floor).unwrap();
        scene.one_way(14.0, -2.5, 100.0);
        scene.tick(&mut hero, DOWN);
        assert_at(scene.feet(hero.body), [0.0, 3.0]);
    });
}
