use vacham::MoveState::{Pushing, Running};
use vacham::{Collider, ColliderId, MoveOptions, TopDown, TopDownInput, TopDownTuning, Tuning};

use crate::scene::*;

/// A crate 30 square, by its left side.
fn add_crate(scene: &mut Scene, left: f32, bottom: f32) -> ColliderId {
    let id = scene.add(scene.block(left, bottom - 30.0, 30.0, 30.0).pushable(true));
    // Its up is that of its own last move.
    let options = MoveOptions::new().up(scene.up());
    scene.world.move_with(id, [0.0, 0.0], options).unwrap();
    id
}

fn strong() -> Tuning {
    tuned(|tuning| tuning.push_speed = 60.0)
}

#[test]
fn a_hero_shoves_a_row_of_crates_and_their_riders_at_its_push_speed_until_a_wall_stops_them() {
    with_every_up(|mut scene| {
        scene.floor();
        scene.solid(300.0, -200.0, 20.0, 200.0);
        let [near, far] = [100.0, 135.0].map(|left| add_crate(&mut scene, left, 0.0));
        let mut passenger = scene.faller(160.0, -30.0);
        scene.fall(&mut passenger);
        let mut hero = scene.hero(0.0, 0.0, strong());
        assert_eq!(story(&scene.ticks(&mut hero, RIGHT, 40)), [Running, Pushing]);
        let start = scene.feet(far).x;
        assert!(scene.ticks(&mut hero, RIGHT, 60).iter().all(|frame| frame.grounded && !frame.blocked));
        assert_at(scene.feet(far), [start + 60.0, 0.0]);
        assert_at(scene.read(hero.velocity), [60.0, 0.0]);

        let frames = scene.ticks(&mut hero, RIGHT, 90);
        assert!(story(&frames).is_empty() && frames[89].blocked);
        for (body, x) in [(hero.body, 223.0), (near, 255.0), (far, 285.0)] {
            assert_at(scene.feet(body), [x, 0.0]);
        }
        assert_at(scene.feet(passenger.body), [283.0, -30.0]);
    });
}

#[test]
fn a_shove_on_a_part_of_a_crate_moves_the_whole() {
    for is_top_down in [false, true] {
        let mut scene = Scene::new([1.0, 1.0].into());
        scene.floor();
        let cart = add_crate(&mut scene, 60.0, 0.0);
        scene.add(Collider::rect([30.0, 6.0]).at([-25.0, -5.0]).parent(cart));
        let mut hero = scene.hero(0.0, 0.0, strong());
        let mut walker = TopDown::new(hero.body, TopDownTuning::default());
        walker.tuning.push_speed = 60.0;
        for _ in 0..60 {
            match is_top_down {
                true => _ = walker.update(&mut scene.world, TopDownInput::new().direction([1.0, 0.0]), DT).unwrap(),
                false => _ = scene.tick(&mut hero, RIGHT),
            }
        }
        assert!(scene.feet(cart).x > 120.0, "{is_top_down}: {}", scene.feet(cart));
    }
}

#[test]
fn a_hero_does_not_shove_a_cart_whose_rider_it_stands_on() {
    let mut scene = Scene::new([1.0, 1.0].into());
    scene.floor();
    let cart = scene.add(scene.block(-50.0, -10.0, 100.0, 10.0).pushable(true));
    scene.add(Collider::rect([10.0, 80.0]).at([45.0, -45.0]).parent(cart));
    let plank = scene.add(scene.block(-40.0, -20.0, 70.0, 10.0).rider(true));
    scene.world.move_and_slide(plank, [0.0, 1.0]).unwrap();
    let mut hero = scene.hero(0.0, -20.0, strong());
    assert!(scene.ticks(&mut hero, RIGHT, 40)[39].blocked);
    assert_at(scene.feet(cart), [0.0, 0.0]);
}

#[test]
fn a_crate_is_a_wall_with_pushing_off_and_to_a_hero_in_the_air() {
    let weightless = tuned(|tuning| (tuning.push_speed, tuning.gravity) = (60.0, 0.0));
    for (tuning, feet) in [(Tuning::challenge(), 0.0), (weightless, -5.0)] {
        with_every_up(|mut scene| {
            scene.floor();
            let (boxed, mut hero) = (add_crate(&mut scene, 50.0, 0.0), scene.hero(0.0, feet, tuning));
            assert!(scene.ticks(&mut hero, RIGHT, 40)[39].blocked);
            assert_at(scene.feet(boxed), [65.0, 0.0]);
        });
    }
}

#[test]
fn a_hero_shoves_a_crate_over_a_hill_and_stays_on_the_ground() {
    with_every_up(|mut scene| {
        scene.floor();
        scene.polygon(&[[100.0, 0.0], [200.0, -30.0], [260.0, -30.0], [360.0, 0.0]]);
        let (boxed, mut hero) = (add_crate(&mut scene, 17.0, 0.0), scene.hero(0.0, 0.0, strong()));
        assert!(scene.ticks(&mut hero, RIGHT, 420).iter().all(|frame| frame.grounded && frame.state == Pushing));
        assert!(scene.feet(boxed).abs_diff_eq([451.0, 0.0].into(), 2.0), "{}", scene.feet(boxed));
    });
}

#[test]
fn a_falling_body_shoves_and_keeps_its_owners_velocity() {
    with_every_up(|mut scene| {
        scene.floor();
        let (boxed, mut faller) = (add_crate(&mut scene, 17.0, 0.0), scene.faller(0.0, 0.0));
        scene.fall(&mut faller);
        (faller.tuning, faller.velocity) = (strong().scaled(scene.unit()), scene.at(200.0, 0.0));
        for _ in 0..60 {
            let frame = scene.fall(&mut faller);
            assert_eq!((frame.blocked, frame.wall.map(|wall| wall.collider)), (false, Some(boxed)));
        }
        assert_at(scene.feet(boxed), [92.0, 0.0]);
        assert_at(scene.read(faller.velocity), [200.0, 0.0]);
    });
}

#[test]
fn a_top_down_body_shoves_a_crate_square_to_its_side_until_a_wall_stops_it() {
    for shape in [Collider::circle(12.0), Collider::rect([24.0, 24.0])] {
        for way in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]].map(vacham::Vec2::from) {
            let mut scene = Scene::new([1.0, 1.0].into());
            let boxed = scene.add(Collider::rect([30.0, 30.0]).at(way * 60.0 + way.perp() * 9.0).pushable(true));
            scene.add(Collider::rect([100.0, 100.0]).at(way * 250.0));
            let mut walker = TopDown::new(scene.add(shape.clone()), TopDownTuning::default());
            walker.tuning.push_speed = 60.0;
            let mut walk = |ticks| {
                let input = TopDownInput::new().direction(way);
                let last = (0..ticks).map(|_| walker.update(&mut scene.world, input, DT).unwrap()).last().unwrap();
                assert_eq!(last.state, Pushing);
                scene.world.position(boxed).unwrap()
            };
            let start = walk(30);
            assert_at(walk(60) - start, (way * 60.0).into());
            assert_at(walk(120), (way * 185.0 + way.perp() * 9.0).into());
        }
    }
}

#[test]
fn a_round_top_down_body_rests_at_the_corner_of_a_crate_that_cannot_move() {
    let mut scene = Scene::new([1.0, 1.0].into());
    add_crate(&mut scene, 20.0, 30.0);
    scene.solid(50.0, -100.0, 20.0, 200.0);
    scene.solid(20.0, 30.0, 30.0, 20.0);
    let mut walker = TopDown::new(scene.add(Collider::circle(12.0).at([0.0, -5.0])), TopDownTuning::default());
    walker.tuning.push_speed = 100.0;
    scene.solid(-100.0, -40.0, 200.0, 20.0);
    let input = TopDownInput::new().direction([1.0, 0.2]);
    let frames: Vec<_> = (0..120).map(|_| walker.update(&mut scene.world, input, DT).unwrap()).collect();
    assert!(frames[60..].iter().all(|frame| frame.moved == vacham::Vec2::ZERO));
}

#[test]
fn a_hero_who_shoves_a_slanted_load_downhill_keeps_its_footing() {
    let mut scene = Scene::new([1.0, 1.0].into());
    scene.polygon(&[[-100.0, -40.0], [400.0, 160.0], [-100.0, 160.0]]);
    scene.add(Collider::polygon([[10.0, 3.0], [90.0, -100.0], [90.0, -20.0]]).pushable(true));
    let mut hero = scene.hero(-30.0, -19.0, Tuning::pixel().scaled(4.0));
    scene.until(&mut hero, RIGHT, |frame| frame.state == vacham::MoveState::Pushing);
    let frames = scene.ticks(&mut hero, RIGHT, 40);
    assert!(frames.iter().all(|frame| frame.grounded), "{:?}", story(&frames));
    assert!(scene.feet(hero.body).x > 20.0);
}

#[test]
fn a_hero_who_is_wedged_beside_a_slanted_load_sinks_as_it_gives_way() {
    let mut scene = Scene::new([1.0, 1.0].into());
    scene.polygon(&[[-100.0, -120.0], [200.0, 240.0], [-100.0, 240.0]]);
    scene.add(Collider::polygon([[24.0, 15.0], [134.0, -150.0], [134.0, 15.0]]).pushable(true));
    let mut hero = scene.hero(17.0, -0.5, Tuning::pixel().scaled(4.0));
    hero.tuning.slope_limit = 0.6;
    scene.ticks(&mut hero, IDLE, 5);
    let frames = scene.ticks(&mut hero, RIGHT, 8);
    assert_eq!(story(&frames), [Pushing]);
    assert!(scene.feet(hero.body).y > 1.0);
}

#[test]
fn a_top_down_body_that_shoves_two_loads_along_a_wall_keeps_to_the_wall() {
    let mut world = vacham::World::new();
    world.insert(Collider::polyline([[-300.0, 0.0], [300.0, 0.0]])).unwrap();
    // The first reaches through the wall, so the body could slide up its slant.
    for load in [[[-10.0, 7.5], [68.6, -131.8], [124.4, -100.4]], [[-1.0, 54.0], [2.0, 184.0], [-20.0, 150.0]]] {
        world.insert(Collider::polygon(load).pushable(true)).unwrap();
    }
    let body = world.insert(Collider::rect([36.0, 74.0]).at([19.0, 37.0])).unwrap();
    let mut walker = TopDown::new(body, TopDownTuning::default());
    walker.tuning.push_speed = 100.0;
    let input = TopDownInput::new().direction([-1.0, -1.0]);
    let moves: Vec<_> = (0..60).map(|_| walker.update(&mut world, input, DT).unwrap().moved).collect();
    assert!(moves[20..].iter().all(|moved| moved.x < -1.0 && moved.y == 0.0), "{moves:?}");
}
