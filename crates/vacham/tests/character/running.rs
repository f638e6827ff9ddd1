use vacham::{Placement, Platformer, Tuning};

use crate::scene::*;

#[test]
fn a_run_speeds_up_and_slows_down_at_the_tuned_rates() {
    in_every_view(|mut scene| {
        scene.floor();
        let mut hero = scene.hero(0.0, 0.0, Tuning::challenge());
        for (run, ticks, speed) in
            [(1.0, 2, 80.0), (9.0, 30, 260.0), (0.0, 2, 160.0), (-1.0, 1, 110.0), (0.5, 9, 130.0)]
        {
            scene.ticks(&mut hero, IDLE.run(run), ticks);
            assert_near(hero.velocity.x / scene.axes.x, speed, 0.01);
        }
    });
}

#[test]
fn air_control_is_a_share_of_the_control_on_the_ground() {
    for (air_control, speed) in [(0.0, 0.0), (0.5, 40.0), (1.0, 80.0)] {
        in_every_view(|mut scene| {
            let mut hero = scene.hero(0.0, 0.0, tuned(|tuning| tuning.air_control = air_control));
            scene.ticks(&mut hero, RIGHT, 2);
            assert_near(hero.velocity.x / scene.axes.x, speed, 0.01);
        });
    }
}

#[test]
fn a_wall_or_a_bound_takes_the_heros_speed() {
    in_every_view(|mut scene| {
        scene.floor();
        scene.solid(50.0, -100.0, 20.0, 100.0);
        let limits = scene.rect(-60.0, 0.0, 500.0, 0.0);
        let mut hero = scene.hero(0.0, 0.0, Tuning::challenge()).between(limits.min.x, limits.max.x);
        for (run, end) in [(1.0, 33.0), (-1.0, -43.0)] {
            scene.until(&mut hero, IDLE.run(run), |frame| frame.blocked);
            assert_eq!(hero.velocity.x, 0.0);
            assert_near(scene.feet(hero.body).x, end, 0.01);
        }
    });
}

fn hill(scene: &mut Scene) {
    scene.floor();
    scene.polygon(&[[100.0, 0.0], [200.0, -100.0], [300.0, -100.0], [400.0, 0.0]]);
}

#[test]
fn a_run_over_a_hill_keeps_its_speed_and_its_ground_at_any_tick_rate() {
    for rate in [20, 60, 240] {
        in_every_view(|mut scene| {
            hill(&mut scene);
            scene.dt = 1.0 / rate as f32;
            let mut hero = scene.hero(0.0, 0.0, Tuning::challenge());
            hero.velocity = scene.at(260.0, 0.0);
            assert!(scene.ticks(&mut hero, RIGHT, 2 * rate).iter().all(|frame| frame.grounded && !frame.landed));
            assert_near(scene.feet(hero.body).x, 520.0, 0.05);
        });
    }
}

#[test]
fn a_hero_stands_still_on_a_slope_and_jumps_its_full_height_from_it() {
    in_every_view(|mut scene| {
        hill(&mut scene);
        let mut hero = scene.hero(133.0, -50.0, Tuning::challenge());
        assert!(scene.ticks(&mut hero, IDLE, 300).iter().all(|frame| frame.grounded));
        assert_near(scene.feet(hero.body).distance([133.0, -50.0].into()), 0.0, 0.02);
        assert_near(scene.jump(&mut hero, 1), 111.17, 0.02);
    });
}

#[test]
fn a_slope_past_the_limit_is_a_wall() {
    in_every_view(|mut scene| {
        hill(&mut scene);
        let mut hero = scene.hero(0.0, 0.0, tuned(|tuning| tuning.slope_limit = 0.7));
        assert!(scene.ticks(&mut hero, RIGHT, 60)[59].blocked);
        assert_near(scene.feet(hero.body).x, 83.0, 0.05);
    });
}

#[test]
fn steps_up_to_the_step_height_are_walked_up_and_down() {
    for (step_height, passes) in [(0.0, false), (11.0, false), (12.0, true)] {
        in_every_view(|mut scene| {
            scene.floor();
            scene.solid(50.0, -12.0, 50.0, 12.0);
            let mut hero = scene.hero(0.0, 0.0, tuned(|tuning| tuning.step_height = step_height));
            assert!(scene.ticks(&mut hero, RIGHT, 60).iter().all(|frame| frame.grounded));
            assert_eq!(scene.feet(hero.body).x > 200.0, passes);
        });
    }
}

#[test]
fn a_clone_goes_on_exactly_as_the_original() {
    let mut scene = Scene::new([1.0, 1.0].into());
    hill(&mut scene);
    scene.one_way(-200.0, -70.0, 300.0);
    let mut hero = scene.hero(0.0, 0.0, tuned(|tuning| (tuning.air_jumps, tuning.jump_cut) = (1, 0.5)));
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..50 {
        let (mut copied_scene, mut copy) = (scene.clone(), hero.clone());
        let run = IDLE.run(random.f32() * 2.0 - 1.0);
        for _ in 0..17 {
            let input =
                run.jump_pressed(random.u8(..20) == 0).jump_held(random.bool()).drop_through(random.u8(..9) == 0);
            assert_eq!(scene.tick(&mut hero, input), copied_scene.tick(&mut copy, input));
        }
    }
}

#[test]
fn a_body_that_is_put_back_goes_on_exactly_as_before() {
    let mut scene = Scene::new([1.0, 1.0].into());
    hill(&mut scene);
    scene.solid(-60.3, -300.0, 10.1, 300.0);
    let mut hero = Platformer::new(scene.solid(0.0, -60.0, 10.6, 21.3), Tuning::challenge());
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..200 {
        let (place, input) = (Placement::of(&scene.world, hero.body).unwrap(), IDLE.run(random.f32() * 2.0 - 1.0));
        let ahead = scene.ticks(&mut hero.clone(), input, 25);
        place.restore(&mut scene.world).unwrap();
        assert_eq!(scene.ticks(&mut hero, input, 25), ahead);
    }
    let (place, center) = (Placement::of(&scene.world, hero.body).unwrap(), scene.world.position(hero.body).unwrap());
    scene.world.set_size(hero.body, [4.0, 4.0]).unwrap();
    place.restore(&mut scene.world).unwrap();
    assert_eq!(scene.world.bounds(hero.body).unwrap(), vacham::Aabb::from_center(center, [4.0, 4.0]));
}

#[test]
fn a_run_up_a_slope_passes_under_a_one_way_wall_whose_lowest_corner_it_only_touches() {
    for (lowest, is_stopped) in [(-91.99, false), (-91.0, true)] {
        let mut scene = Scene::new([1.0, 1.0].into());
        scene.floor();
        scene.polygon(&[[0.0, 0.0], [200.0, -200.0], [200.0, 0.0]]);
        scene.add(scene.block(40.0, lowest - 60.0, 8.0, 60.0).one_way(true).facing(vacham::Facing::Left));
        let mut hero = scene.hero(-20.0, 0.0, Tuning::challenge());
        let frames = scene.ticks(&mut hero, RIGHT, 30);
        assert_eq!(frames[29].blocked, is_stopped, "{lowest}");
    }
}
