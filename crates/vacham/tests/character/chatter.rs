//! On the border between two moves, each must not hand the body straight back to the other.

use vacham::MoveState::{Hanging, PullingUp, Swimming};
use vacham::{Collider, Facing, Frame, Surface, TopDown, TopDownInput, TopDownTuning, Tuning, Vec2, World};

use crate::scene::*;

fn athlete() -> Tuning {
    Tuning::pixel().scaled(4.0)
}

#[track_caller]
fn assert_steady(moves: impl IntoIterator<Item = Vec2>) {
    let moves: Vec<_> = moves.into_iter().filter(|moved| moved.length() > 0.04).collect();
    assert!(moves.windows(2).filter(|pair| pair[0].dot(pair[1]) < 0.0).count() < 6, "{moves:?}");
}

/// Over the last half second.
#[track_caller]
fn assert_settles(frames: &[Frame]) {
    assert_steady(frames[frames.len() - 30..].iter().map(|frame| frame.bounds.min - frame.previous_bounds.min));
}

#[test]
fn a_conveyor_does_not_toss_a_hero_in_and_out_of_water_or_on_and_off_a_ladder() {
    for layer in [WATER, LADDER] {
        let mut scene = Scene::new(Vec2::ONE);
        scene.add(scene.block(-500.0, 0.0, 1000.0, 40.0).surface(Surface::new().velocity([140.0, 0.0])));
        scene.add(scene.block(-400.0, -200.0, 400.0, 400.0).trigger(true).layer(layer));
        let mut hero = scene.hero(5.0, 0.0, athlete());
        assert_settles(&scene.ticks(&mut hero, DOWN.run(-0.6), 90));
    }
}

#[test]
fn a_climber_stays_on_its_ladder_in_a_current_that_would_bring_it_back() {
    let mut scene = Scene::new(Vec2::ONE);
    let current = Surface::new().velocity([110.0, 0.0]);
    scene.floor();
    scene.add(scene.block(-500.0, -500.0, 1000.0, 1000.0).trigger(true).layer(WATER).surface(current));
    scene.add(scene.block(0.0, -200.0, 30.0, 400.0).trigger(true).layer(LADDER));
    let mut hero = scene.hero(2.0, 0.0, athlete());
    assert_settles(&scene.ticks(&mut hero, DOWN.run(-0.3), 90));
}

#[test]
fn a_leaning_wall_does_not_lead_a_swimmer_out_of_the_side_of_the_water() {
    with_every_up(|mut scene| {
        scene.add(scene.block(-10.0, -500.0, 500.0, 1000.0).trigger(true).layer(WATER));
        scene.polygon(&[[17.0, 0.0], [-103.0, -200.0], [100.0, -200.0]]);
        let mut hero = scene.hero(-5.0, 60.0, athlete());
        assert_eq!(story(&scene.ticks(&mut hero, UP.run(0.2), 90)), [Swimming]);
    });
}

#[test]
fn a_nudge_does_not_lift_a_climber_off_its_ladder() {
    let mut scene = Scene::new(Vec2::ONE);
    scene.add(scene.block(-1.0, -500.0, 20.0, 1000.0).trigger(true).layer(LADDER));
    scene.polygon(&[[-17.0, 0.0], [-27.0, -14.0], [-27.0, 0.0]]);
    let mut hero = scene.hero(0.0, 0.0, athlete());
    scene.tick(&mut hero, UP.run(-1.0));
    assert!(scene.feet(hero.body).y > -5.0);
}

#[test]
fn a_climber_steps_off_its_ladder_towards_a_wall_that_is_just_beyond() {
    let mut scene = Scene::new(Vec2::ONE);
    scene.add(scene.block(-19.5, -500.0, 20.0, 1000.0).trigger(true).layer(LADDER));
    scene.solid(19.0, -500.0, 20.0, 1000.0);
    let mut hero = scene.hero(0.0, 0.0, athlete());
    assert!(scene.tick(&mut hero, UP.run(1.0)).wall.is_some());
}

#[test]
fn a_leaning_wall_does_not_toss_a_hero_off_the_foot_of_a_ladder() {
    let mut scene = Scene::new(Vec2::ONE);
    scene.floor();
    scene.add(scene.block(-0.5, -500.0, 20.0, 500.0).trigger(true).layer(LADDER));
    scene.polygon(&[[17.0, -52.0], [-13.0, -152.0], [100.0, -152.0], [32.0, -2.0]]);
    let mut hero = scene.hero(0.0, 0.0, athlete());
    assert!(scene.ticks(&mut hero, UP.run(1.0), 30).iter().all(|frame| frame.grounded));
}

#[test]
fn a_steep_slope_does_not_hand_a_climber_back_to_the_ladder_that_it_left() {
    for step in 0..20 {
        let mut scene = Scene::new(Vec2::ONE);
        scene.add(scene.block(-10.0, -500.0, 20.0, 1000.0).trigger(true).layer(LADDER));
        scene.polygon(&[[-63.0, 100.0], [97.0, -100.0], [97.0, 100.0]]);
        let mut hero = scene.hero(0.0, 0.0, athlete());
        assert_settles(&scene.ticks(&mut hero, IDLE.run(1.0).climb(0.1 + step as f32 * 0.045), 120));
    }
}

#[test]
fn a_walker_shoves_steadily_against_a_conveyor_and_rests_in_the_hollow_of_its_load() {
    let belt = Collider::rect([900.0; 2]).trigger(true).surface(Surface::new().velocity([-145.0, 0.0]));
    let (block, hollow) =
        (Collider::rect([32.0; 2]).at([32.0, 0.0]), Collider::polyline([[0.0, -40.0], [50.0, 0.0], [0.0, 25.0]]));
    for (load, floor) in [(block, Some(belt)), (hollow, None)] {
        let mut world = World::new();
        floor.into_iter().chain([load.pushable(true)]).for_each(|collider| _ = world.insert(collider).unwrap());
        let mut walker = TopDown::new(world.insert(Collider::circle(16.0)).unwrap(), TopDownTuning::default());
        walker.tuning.push_speed = 100.0;
        let input = TopDownInput::new().direction([1.0, 0.0]);
        assert_steady((0..90).map(|_| walker.update(&mut world, input, DT).unwrap().moved).skip(60));
    }
}

#[test]
fn a_walker_stops_in_a_corner_though_it_closes_a_hair_of_a_gap() {
    let mut world = World::new();
    world.insert(Collider::rect([20.0, 200.0]).at([-20.0, 0.0])).unwrap();
    world.insert(Collider::polyline([[-20.0, 1.001], [80.0, 91.001]])).unwrap();
    let mut walker = TopDown::new(world.insert(Collider::rect([20.0; 2])).unwrap(), TopDownTuning::default());
    walker.velocity = Vec2::new(10.4, 9.35);
    walker.update(&mut world, TopDownInput::new().direction([-0.956, 1.0]), DT).unwrap();
    assert_eq!(walker.velocity, Vec2::ZERO);
}

#[test]
fn a_ledge_that_is_lost_is_not_caught_again_at_once() {
    let mut scene = Scene::new(Vec2::ONE);
    let wall = scene.solid(17.0, 0.0, 200.0, 300.0);
    let mut hero = scene.hero(0.0, 50.0, athlete());
    scene.until(&mut hero, RIGHT, |frame| frame.state == Hanging);
    scene.world.set_enabled(wall, false).unwrap();
    scene.tick(&mut hero, IDLE);
    scene.world.set_enabled(wall, true).unwrap();
    assert!(!story(&scene.ticks(&mut hero, RIGHT, 8)).contains(&Hanging));
}

#[test]
fn a_hero_hangs_still_from_a_sloping_ledge_on_a_leaning_wall() {
    let mut scene = Scene::new(Vec2::ONE);
    scene.add(Collider::polyline([[-3.0, -40.0], [67.0, 100.0]]).one_way(true).facing(Facing::Left));
    scene.polygon(&[[19.5, 3.5], [67.0, -91.5], [200.0, -91.5], [200.0, 3.5]]);
    let mut hero = scene.hero(-1.5, 51.6, athlete());
    hero.tuning.slope_limit = 1.2;
    assert_settles(&scene.ticks(&mut hero, RIGHT, 60));
}

#[test]
fn a_slow_pull_up_gets_a_foothold_on_a_rounded_ledge() {
    for step in 0..40 {
        let mut scene = Scene::new(Vec2::ONE);
        scene.solid(17.0, 16.0, 32.0, 300.0);
        scene.add(Collider::circle(16.0).at([33.0, 16.0]));
        let mut hero = scene.hero(0.0, 100.0, athlete());
        (hero.tuning.ledge_climb_time, hero.tuning.slope_limit) = (0.2 + step as f32 * 0.02, 0.45);
        let story = story(&scene.ticks(&mut hero, UP.grab(true), 120));
        assert_eq!(story.iter().filter(|&&state| state == PullingUp).count(), 1, "{story:?}");
    }
}

#[test]
fn a_steep_slope_does_not_put_a_body_back_on_the_ledge_that_it_walked_off() {
    let mut scene = Scene::new(Vec2::ONE);
    scene.one_way(16.5, 0.0, 100.0);
    scene.polygon(&[[-54.6, -70.0], [45.4, 130.0], [-54.6, 130.0]]);
    let mut faller = scene.faller(0.0, 0.0);
    faller.tuning = athlete();
    faller.velocity.x = -31.0;
    assert_settles(&(0..90).map(|_| scene.fall(&mut faller)).collect::<Vec<_>>());
}

#[test]
fn a_walker_shoves_a_round_load_at_full_speed() {
    let mut world = World::new();
    world.insert(Collider::circle(40.0).at([40.0, 40.1]).pushable(true)).unwrap();
    let mut walker = TopDown::new(world.insert(Collider::circle(16.0)).unwrap(), TopDownTuning::default());
    walker.tuning.push_speed = 100.0;
    let input = TopDownInput::new().direction([1.0, 1.0]);
    let moves: Vec<_> = (0..30).map(|_| walker.update(&mut world, input, DT).unwrap().moved).collect();
    assert!(moves[10..].iter().all(|moved| moved.length() > 99.0 * DT), "{moves:?}");
    assert_steady(moves);
}
