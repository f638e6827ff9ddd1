//! On the border between two moves, each must not hand the body straight back to the other.

use vacham::MoveState::{Crouching, Hanging, PullingUp, Pushing, Swimming};
use vacham::{
    Collider, Facing, FallingBody, Frame, Surface, TopDown, TopDownInput, TopDownTuning, Tuning, Vec2, World,
};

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

#[test]
fn a_hero_crouches_at_the_foot_of_a_ladder_that_ends_in_the_floor() {
    for depth in [2.5, 50.0] {
        let mut scene = Scene::new(Vec2::ONE);
        scene.floor();
        scene.add(scene.block(-15.0, -200.0, 30.0, 200.0 + depth).trigger(true).layer(LADDER));
        let mut hero = scene.hero(0.0, 0.0, athlete());
        assert_eq!(story(&scene.ticks(&mut hero, DOWN.crouch(true), 30)), [Crouching]);
    }
}

#[test]
fn a_crouch_does_not_keep_a_hero_from_a_ladder_that_leads_down() {
    let mut scene = Scene::new(Vec2::ONE);
    scene.one_way(-100.0, 0.0, 200.0);
    scene.add(scene.block(-15.0, 0.0, 30.0, 200.0).trigger(true).layer(LADDER));
    let mut hero = scene.hero(0.0, 0.0, athlete());
    assert!(scene.ticks(&mut hero, DOWN.crouch(true), 10)[9].climbing);
}

#[test]
fn a_hero_that_ducks_does_not_stand_up_to_catch_a_wall() {
    let mut scene = Scene::new(Vec2::ONE);
    scene.floor();
    scene.solid(17.0, -30.0, 50.0, 30.0);
    let mut hero = scene.hero(0.0, 0.0, athlete());
    scene.tick(&mut hero, CROUCH);
    assert!(scene.ticks(&mut hero, UP.crouch(true).grab(true), 30).iter().all(|frame| frame.state == Crouching));
}

#[test]
fn a_pull_up_goes_on_over_a_peak() {
    for step in 0..20 {
        let (mut scene, x) = (Scene::new(Vec2::ONE), 17.6 + step as f32 * 0.137);
        scene.polygon(&[[x, -1.0], [x + 64.0, 111.0], [x - 64.0, 111.0]]);
        let mut hero = scene.hero(0.0, 0.0, athlete());
        let frames = scene.ticks(&mut hero, UP.grab(true), 60);
        assert!(frames[59].grounded, "{step}: {:?}", story(&frames));
    }
}

#[test]
fn the_foot_of_a_steep_slope_does_not_put_a_body_back_on_its_ledge() {
    let mut scene = Scene::new(Vec2::ONE);
    scene.one_way(16.4, 0.0, 100.0);
    scene.polygon(&[[-61.2, -104.6], [-17.0, 2.0], [-87.0, 68.0]]);
    let mut hero = scene.hero(5.0, 0.0, Tuning::kid());
    scene.ticks(&mut hero, IDLE.run(-1.0), 60);
    assert!(scene.feet(hero.body).y > 20.0);
}

#[test]
fn a_ceiling_does_not_press_a_body_through_a_one_way_slope() {
    for step in 0..20 {
        let (origin, mut world) = (Vec2::new(77000.0, 70000.0 + step as f32 * 0.37), World::new());
        world.insert(Collider::polyline([[0.0, 11.2], [68.3, 55.6]]).one_way(true).at(origin)).unwrap();
        world.insert(Collider::polyline([[96.0, 0.0], [0.0, -27.0 - step as f32 * 0.01]]).at(origin)).unwrap();
        let body = world.insert(Collider::rect([28.8, 43.2]).at(origin + Vec2::new(60.0, 18.0))).unwrap();
        let mut faller = FallingBody::new(body, Tuning::kid());
        faller.velocity.x = -75.0;
        let frames: Vec<_> = (0..90).map(|_| faller.update(&mut world, DT).unwrap()).collect();
        assert!(frames[10..].iter().all(|frame| frame.grounded), "{step}: {:?}", story(&frames));
    }
}

#[test]
fn a_hero_keeps_its_ground_while_it_shoves_a_leaning_load_downhill() {
    let mut scene = Scene::new(Vec2::ONE);
    scene.add(Collider::polyline([[-300.0, 52.0], [300.0, -52.0]]));
    scene.add(Collider::polyline([[90.0, 135.0], [-58.0, -50.0]]).pushable(true));
    let mut hero = scene.hero(10.0, -6.0, athlete());
    let frames = scene.ticks(&mut hero, IDLE.run(-1.0), 90);
    assert!(frames[30..].iter().all(|frame| frame.state == Pushing), "{:?}", story(&frames));
}

fn walk(world: &mut World, body: Collider, direction: [f32; 2]) -> Vec<Vec2> {
    let mut walker = TopDown::new(world.insert(body).unwrap(), TopDownTuning::default());
    walker.tuning.push_speed = 100.0;
    (0..60).map(|_| walker.update(world, TopDownInput::new().direction(direction), DT).unwrap().moved).collect()
}

#[test]
fn a_walker_follows_the_wedge_between_its_load_and_a_wall() {
    let mut world = World::new();
    world.insert(Collider::polyline([[-300.0, 15.0], [300.0, 15.0]])).unwrap();
    world.insert(Collider::polygon([[-100.0, -130.0], [40.0, 7.0], [40.0, -130.0]]).pushable(true)).unwrap();
    let moves = walk(&mut world, Collider::rect([30.0; 2]).at([-5.0, 0.0]), [1.0, 0.57]);
    assert!(moves[5..20].iter().all(|moved| moved.x > 0.5 && moved.y == 0.0), "{moves:?}");
}

#[test]
fn a_walker_on_a_corner_takes_the_side_that_is_open() {
    let mut world = World::new();
    world.insert(Collider::rect([32.0; 2]).at([-32.0, -32.0])).unwrap();
    world.insert(Collider::polygon([[-48.0, -16.0], [-16.0, 16.0], [-48.0, 16.0]])).unwrap();
    assert!(walk(&mut world, Collider::rect([32.0; 2]), [-1.0, -1.0])[59].length() > 3.0);
}

#[test]
fn a_walker_that_meets_a_slant_corner_to_corner_goes_round_it() {
    for one_way in [false, true] {
        let mut world = World::new();
        world.insert(Collider::polygon([[0.0, 0.0], [32.0, 32.0], [0.0, 32.0]]).one_way(one_way)).unwrap();
        let moves = walk(&mut world, Collider::rect([30.0; 2]).at([15.0, -15.0]), [-1.0, 1.0]);
        assert!(moves[59].length() > 3.0, "{one_way}: {moves:?}");
    }
}

#[test]
fn a_crouched_hero_leaves_a_ladder_that_it_could_not_get_down_standing() {
    // Only a crouched body could be nudged off the knob and down the ladder, and to take the ladder it stands up.
    let mut scene = Scene::new(Vec2::ONE);
    scene.add(Collider::circle(7.5).at([48.9, 134.2]));
    scene.add(Collider::circle(43.5).at([124.0, 76.9]));
    scene.add(scene.block(37.0, 32.0, 30.0, 140.0).trigger(true).layer(LADDER));
    let body = scene.solid(52.8, 78.0, 27.7, 48.8);
    let mut hero = vacham::Platformer::new(body, athlete()).ladders(LADDER);
    scene.ticks(&mut hero, IDLE, 10);
    assert_eq!(story(&scene.ticks(&mut hero, DOWN.crouch(true), 60)), [Crouching]);
}

#[test]
fn a_walker_who_shoves_a_load_along_a_wall_keeps_to_the_wall() {
    let mut world = World::new();
    world.insert(Collider::rect([600.0, 2.0]).at([0.0, -194.04])).unwrap();
    let dart = [[-78.95, -191.18], [-4.46, -169.27], [70.04, -191.18], [-4.46, -147.37]];
    world.insert(Collider::polygon(dart).pushable(true)).unwrap();
    let capsule = vacham::Shape::capsule([0.0, -7.31], [0.0, 7.31], 11.47).unwrap();
    let body = world.insert(Collider::shape(capsule).at([120.0, -174.25])).unwrap();
    let mut walker = TopDown::new(body, TopDownTuning::default());
    walker.tuning.push_speed = 100.0;
    let steering = TopDownInput::new().direction([-0.647, -1.0]);
    let frames: Vec<_> = (0..60).map(|_| walker.update(&mut world, steering, DT).unwrap()).collect();
    assert!(frames.iter().any(|frame| frame.state == Pushing));
    assert!(frames.iter().all(|frame| frame.moved.y < 0.04), "{frames:?}");
}
