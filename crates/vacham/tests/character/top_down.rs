use vacham::{Collider, TopDown, TopDownFrame, TopDownInput, TopDownTuning, Vec2, World};

use crate::scene::*;

const STILL: TopDownInput = TopDownInput::new();
const DASH: TopDownInput = STILL.dash_pressed(true);

fn hero(scene: &mut Scene) -> TopDown {
    let body = scene.world.insert(Collider::circle(12.0 * scene.unit())).unwrap();
    TopDown::new(body, TopDownTuning::default().scaled(scene.unit()))
}

fn ticks(scene: &mut Scene, hero: &mut TopDown, input: TopDownInput, count: usize) -> Vec<TopDownFrame> {
    let input = input.direction(input.direction * scene.axes.signum());
    (0..count).map(|_| hero.update(&mut scene.world, input, scene.dt).unwrap()).collect()
}

fn position(scene: &Scene, hero: &TopDown) -> Vec2 {
    scene.world.position(hero.body).unwrap() / scene.axes
}

#[test]
fn a_walk_speeds_up_and_stops_alike_in_every_direction() {
    for (direction, top_speed) in [([1.0, 0.0], 220.0), ([-1.0, 1.0], 220.0), ([0.0, 0.75], 165.0)] {
        in_every_view(|mut scene| {
            let mut hero = hero(&mut scene);
            let walk = STILL.direction(direction);
            for (input, count, speed) in [(walk, 3, 110.0), (walk, 30, top_speed), (STILL, 3, top_speed - 140.0)] {
                ticks(&mut scene, &mut hero, input, count);
                assert_near(hero.velocity.length() / scene.unit(), speed, 0.01);
            }
        });
    }
}

#[test]
fn a_walk_slides_along_a_wall_and_keeps_no_speed_into_it() {
    in_every_view(|mut scene| {
        let wall = scene.solid(20.0, -500.0, 20.0, 1000.0);
        let mut hero = hero(&mut scene);
        let frames = ticks(&mut scene, &mut hero, STILL.direction([1.0, 1.0]), 60);
        assert_eq!(frames[59].wall.map(|hit| hit.collider), Some(wall));
        assert_near(position(&scene, &hero).x, 8.0, 0.02);
        assert_near((hero.velocity / scene.axes).distance(Vec2::new(0.0, 155.56)), 0.0, 0.1);
    });
}

#[test]
fn a_box_is_nudged_through_a_doorway() {
    for (correction, passes) in [(0.0, false), (6.0, true)] {
        in_every_view(|mut scene| {
            scene.solid(40.0, -108.0, 20.0, 100.0);
            scene.solid(40.0, 18.0, 20.0, 100.0);
            let mut hero = TopDown::new(scene.solid(-12.0, -12.0, 24.0, 24.0), TopDownTuning::default());
            hero.tuning.doorway_correction = correction;
            hero.tuning = hero.tuning.scaled(scene.unit());
            ticks(&mut scene, &mut hero, STILL.direction([1.0, 0.0]), 40);
            assert_eq!(position(&scene, &hero).x > 80.0, passes);
        });
    }
}

#[test]
fn a_dash_goes_straight_the_way_last_faced_and_as_far_at_any_tick_rate() {
    for rate in [20, 60, 240] {
        in_every_view(|mut scene| {
            scene.dt = 1.0 / rate as f32;
            let mut hero = hero(&mut scene);
            ticks(&mut scene, &mut hero, STILL.direction([0.0, -1.0]), 1);
            let start = position(&scene, &hero);
            assert!(ticks(&mut scene, &mut hero, DASH, 1)[0].dashed);
            let frames = ticks(&mut scene, &mut hero, STILL.direction([1.0, 0.0]), rate * 3 / 20 - 1);
            assert!(frames.iter().all(|frame| frame.dashing));
            assert_near((position(&scene, &hero) - start).distance(Vec2::new(0.0, -99.0)), 0.0, 0.02);
            assert!(!ticks(&mut scene, &mut hero, STILL, 1)[0].dashing);
        });
    }
}

#[test]
fn a_dash_waits_for_its_cooldown() {
    in_every_view(|mut scene| {
        let mut hero = hero(&mut scene);
        let frames = ticks(&mut scene, &mut hero, DASH, 70);
        assert_eq!((0..70).filter(|&tick| frames[tick].dashed).collect::<Vec<_>>(), [0, 30, 60]);
    });
}

#[test]
fn a_knock_back_ends_a_dash_and_cannot_be_steered_until_it_has_faded() {
    in_every_view(|mut scene| {
        let mut hero = hero(&mut scene);
        ticks(&mut scene, &mut hero, DASH, 1);
        let start = position(&scene, &hero);
        hero.knock_back(scene.at(0.0, 500.0)).unwrap();
        let frames = ticks(&mut scene, &mut hero, DASH.direction([1.0, 0.0]), 12);
        assert!(frames.iter().all(|frame| frame.knocked_back && !frame.dashing));
        assert_near((position(&scene, &hero) - start).distance(Vec2::new(0.0, 50.0)), 0.0, 0.02);
        assert!(!ticks(&mut scene, &mut hero, STILL, 1)[0].knocked_back);
    });
}

#[test]
fn a_reset_ends_a_dash() {
    let mut world = vacham::World::new();
    let mut hero = TopDown::new(world.insert(Collider::circle(12.0)).unwrap(), TopDownTuning::default());
    assert!(hero.update(&mut world, TopDownInput::new().dash_pressed(true), DT).unwrap().dashing);
    hero.reset();
    assert!(hero.can_dash());
    assert_eq!(hero.update(&mut world, TopDownInput::new(), DT).unwrap().moved, vacham::Vec2::ZERO);
}

#[test]
fn it_rests_without_a_tremor_at_the_point_of_a_nearly_flat_corner() {
    let mut rng = fastrand::Rng::with_seed(0);
    for case in 0..300 {
        let corner = Vec2::new(rng.f32(), rng.f32()) * [1e3, 1e5][case % 2];
        let (out, bend) = (Vec2::from_angle(rng.f32() * 6.0), 0.01 + rng.f32() * 0.1);
        let [left, right] = [-1.0, 1.0].map(|side| (out.perp() * side + out * bend) * 300.0);
        let mut world = World::new();
        world.insert(Collider::polyline([left, Vec2::ZERO, right]).at(corner)).unwrap();
        let body = world.insert(Collider::circle(16.0).at(corner + out * 20.0 + out.perp() * rng.f32())).unwrap();
        let mut walker = TopDown::new(body, TopDownTuning::default());
        let input = TopDownInput::new().direction(out.perp() * bend * (rng.f32() - 0.5) - out);
        let moves: Vec<_> = (0..150).map(|_| walker.update(&mut world, input, DT).unwrap().moved).collect();
        assert_eq!(moves[140..], [Vec2::ZERO; 10], "{case}");
        let aside = (world.position(body).unwrap() - corner).perp_dot(out).abs();
        assert!(aside * bend < 2.0 * world.tolerance(body).unwrap().max_element(), "{case}: {aside}");
    }
}
