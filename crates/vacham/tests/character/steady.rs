//! Where two moves or two surfaces meet, a body under steady input makes headway or rests, and stays out of solids.

use vacham::MoveState::{Climbing, Hanging, Pushing, Swimming, WallClimbing};
use vacham::{
    Collider, FallingBody, Filter, Frame, Platformer, Pose, Shape, TopDown, TopDownInput, TopDownTuning, Tuning, Vec2,
    World,
};

use crate::scene::*;

fn athlete() -> Tuning {
    tuned(|tuning| {
        (tuning.ledge_reach, tuning.wall_climb_speed, tuning.wall_stamina) = (6.0, 120.0, 10.0);
        (tuning.swim_speed, tuning.climb_speed, tuning.push_speed) = (120.0, 120.0, 100.0);
        tuning.corner_correction = 16.0;
    })
}

fn flood(scene: &mut Scene) {
    scene.add(scene.block(-2000.0, -2000.0, 4000.0, 4000.0).trigger(true).layer(WATER));
}

#[track_caller]
fn assert_rests(frames: &[Frame]) {
    let last = &frames[frames.len() - 20..];
    assert!(last.iter().all(|frame| frame.bounds == last[0].bounds), "{:?}", story(frames));
}

#[test]
fn a_body_that_is_freed_from_one_solid_is_not_rounded_into_another() {
    let (origin, size) = (Vec2::new(64775.0, -57500.0), Vec2::new(31.953, 47.93));
    let mut room = World::new();
    room.insert(Collider::polygon([[-208.0, 16.0], [-96.0, -80.0], [-208.0, 112.0]]).at(origin)).unwrap();
    room.insert(Collider::circle(37.485).at(origin + Vec2::new(-224.0, -32.0))).unwrap();
    let core = Shape::rect(size - 0.2).unwrap();
    for step in 0..400 {
        let (mut world, nudge) = (room.clone(), Vec2::new((step % 20) as f32 * -0.05, (step / 20) as f32 / 256.0));
        let body = world.insert(Collider::rect(size).at(origin + Vec2::new(-170.54, -53.8) + nudge)).unwrap();
        let frame = FallingBody::new(body, Tuning::kid()).update(&mut world, DT).unwrap();
        assert!(!world.overlaps_any(&core, Pose::new(frame.bounds.center(), 0.0), Filter::seen_by(body)), "{nudge}");
        assert_eq!(frame.stuck, None);
    }
}

#[test]
fn a_ball_that_is_a_hair_into_a_corner_is_freed_before_rounding_takes_it_through() {
    let (origin, core) = (Vec2::new(53000.0, 20000.0), Shape::circle(15.98).unwrap());
    let mut room = World::new();
    room.insert(Collider::rect([32.0, 32.0]).at(origin + Vec2::new(16.0, 16.0))).unwrap();
    room.insert(Collider::polygon([[0.0, -32.0], [32.0, -32.0], [32.0, -16.0]]).at(origin)).unwrap();
    for step in 0..400 {
        let (mut world, nudge) = (room.clone(), Vec2::new((step % 20) as f32, (step / 20) as f32) / 256.0);
        let body = world.insert(Collider::circle(16.0).at(origin + Vec2::new(-3.15, -15.71) + nudge)).unwrap();
        let mut ball = Platformer::new(body, tuned(|tuning| tuning.step_height = 10.0));
        for _ in 0..3 {
            let center = ball.update(&mut world, RIGHT, DT).unwrap().bounds.center();
            assert!(!world.overlaps_any(&core, Pose::new(center, 0.0), Filter::seen_by(body)), "{nudge}");
        }
    }
}

#[test]
fn a_glide_that_ends_a_hair_from_a_corner_is_not_lost_to_rounding() {
    let origin = Vec2::splat(90000.0);
    let mut room = World::new();
    room.insert(Collider::rect([32.0, 32.0]).at(origin + Vec2::new(-16.0, 16.0))).unwrap();
    let body = room.insert(Collider::circle(16.0).at(origin + Vec2::new(2.0, -16.0))).unwrap();
    for step in 0..400 {
        let delta = Vec2::new(2.0 + (step % 20) as f32 * 0.003, 0.5 + (step / 20) as f32 * 0.003);
        assert!(room.clone().glide(body, delta).unwrap().moved.x > 1.5, "{delta}");
    }
}

#[test]
fn a_turned_box_that_grazes_a_round_end_glides_on() {
    let mut world = World::new();
    let bar = Shape::capsule([42.705, 0.0], [0.0, -1.332], 3.567).unwrap();
    world.insert(Collider::shape(bar).at([19530.586, -58290.035])).unwrap();
    let car = Collider::shape(Shape::rect([31.17; 2]).unwrap()).rotation(1.78731).at([19530.086, -58271.863]);
    let body = world.insert(car).unwrap();
    for step in 0..100 {
        let delta = Vec2::new(2.91, 0.55 + step as f32 * 0.001);
        assert!(world.clone().glide(body, delta).unwrap().moved.x > 2.8, "{delta}");
    }
}

#[test]
fn the_peak_of_a_one_way_polygon_stops_a_glide_from_any_angle() {
    for across in [-30.0, 0.0, 30.0] {
        let mut world = World::new();
        world.insert(Collider::polygon([[0.0, 0.0], [0.0, 32.0], [-32.0, 32.0]]).one_way(true)).unwrap();
        let body = world.insert(Collider::rect([100.0, 20.0]).at([0.0, -12.0])).unwrap();
        assert_near(world.glide(body, [across, 10.0]).unwrap().bounds.max.y, 0.0, 0.001);
    }
}

#[test]
fn a_climber_rests_where_its_wall_turns_into_an_overhang() {
    with_every_up(|mut scene| {
        scene.polygon(&[[17.0, 300.0], [17.0, 0.0], [-43.0, -80.0], [100.0, -80.0], [100.0, 300.0]]);
        let mut hero = scene.hero(0.0, 100.0, athlete());
        let frames = scene.ticks(&mut hero, UP.run(1.0).grab(true), 90);
        assert_eq!(story(&frames), [WallClimbing]);
        assert_rests(&frames);
    });
}

#[test]
fn no_ledge_is_caught_through_a_thin_ceiling() {
    with_every_up(|mut scene| {
        scene.solid(17.0, 0.0, 200.0, 300.0);
        scene.add(Collider::polyline([scene.at(-100.0, 1.0), scene.at(17.0, 1.0)]));
        let mut hero = scene.hero(0.0, 54.0, athlete());
        assert!(!story(&scene.ticks(&mut hero, RIGHT, 30)).contains(&Hanging));
    });
}

#[test]
fn no_ledge_is_caught_that_the_head_cannot_be_level_with() {
    with_every_up(|mut scene| {
        scene.solid(17.0, 0.0, 200.0, 300.0);
        scene.solid(-100.0, -20.0, 90.0, 23.0);
        let mut hero = scene.hero(0.0, 56.0, athlete());
        assert!(!story(&scene.ticks(&mut hero, RIGHT, 30)).contains(&Hanging));
    });
}

#[test]
fn a_ledge_at_the_slope_limit_is_kept_once_it_is_caught() {
    with_every_up(|mut scene| {
        scene.polygon(&[[17.0, 0.0], [117.0, -100.0], [117.0, 300.0], [17.0, 300.0]]);
        let mut hero = scene.hero(0.0, 1.0, athlete());
        scene.until(&mut hero, RIGHT, |frame| frame.state == Hanging);
        hero.tuning.slope_limit = 0.78;
        assert_eq!(story(&scene.ticks(&mut hero, RIGHT, 30)), []);
    });
}

#[test]
fn water_does_not_take_a_hero_off_its_ledge() {
    with_every_up(|mut scene| {
        scene.solid(17.0, 0.0, 200.0, 300.0);
        let mut hero = scene.hero(0.0, 1.0, athlete());
        scene.until(&mut hero, RIGHT, |frame| frame.state == Hanging);
        flood(&mut scene);
        assert_eq!(story(&scene.ticks(&mut hero, RIGHT, 30)), []);
        assert_eq!(scene.ticks(&mut hero, DOWN, 2)[1].state, Swimming);
    });
}

#[test]
fn a_swimmer_makes_headway_under_the_edge_of_a_ceiling() {
    with_every_up(|mut scene| {
        flood(&mut scene);
        scene.solid(17.0, -100.0, 1000.0, 100.0);
        let mut hero = scene.hero(1.0, 52.0, athlete());
        scene.ticks(&mut hero, UP.run(1.0), 60);
        assert!(scene.feet(hero.body).x > 50.0);
    });
}

#[test]
fn a_swimmer_that_dives_does_not_catch_hold_of_a_wall() {
    with_every_up(|mut scene| {
        flood(&mut scene);
        scene.solid(17.0, -300.0, 100.0, 600.0);
        let mut hero = scene.hero(0.0, 0.0, athlete());
        assert_eq!(story(&scene.ticks(&mut hero, DOWN.run(1.0).grab(true), 10)), [Swimming]);
        assert_eq!(scene.tick(&mut hero, RIGHT.grab(true)).state, WallClimbing);
    });
}

#[test]
fn a_leaning_wall_does_not_lead_a_climber_off_its_ladder() {
    with_every_up(|mut scene| {
        scene.add(scene.block(-10.0, -500.0, 20.0, 1000.0).trigger(true).layer(LADDER));
        scene.polygon(&[[17.0, 0.0], [-133.0, -200.0], [100.0, -200.0]]);
        let mut hero = scene.hero(-5.0, 60.0, athlete());
        let frames = scene.ticks(&mut hero, UP.run(0.2), 90);
        assert_eq!(story(&frames), [Climbing]);
        assert_rests(&frames);
    });
}

#[test]
fn a_climber_at_the_top_of_a_ladder_is_not_nudged_back_down() {
    with_every_up(|mut scene| {
        scene.add(scene.block(-10.0, 0.0, 20.0, 300.0).trigger(true).layer(LADDER));
        scene.solid(17.0, -200.0, 100.0, 155.0);
        let mut hero = scene.hero(0.0, 30.0, athlete());
        scene.ticks(&mut hero, UP, 30);
        scene.ticks(&mut hero, UP.run(1.0), 3);
        assert_at(scene.feet(hero.body), [0.0, 0.0]);
    });
}

#[test]
fn a_hero_does_not_shove_what_it_stands_on() {
    in_every_view(|mut scene| {
        let corners = [[-50.0, 0.0], [17.0, 0.0], [17.0, -80.0], [50.0, -80.0], [50.0, 20.0], [-50.0, 20.0]];
        scene.add(Collider::polygon(corners.map(|[x, y]| scene.at(x, y))).pushable(true));
        let mut hero = scene.hero(0.0, 0.0, athlete());
        assert!(!story(&scene.ticks(&mut hero, RIGHT, 30)).contains(&Pushing));
        assert_at(scene.feet(hero.body), [0.0, 0.0]);
    });
}

#[test]
fn a_shove_never_slides_a_walker_back_against_its_steering() {
    let mut world = World::new();
    world.insert(Collider::rect([20.0, 10.0]).at([22.0, 0.0])).unwrap();
    // The load has a slanted face, and gives way only a little.
    world.insert(Collider::polygon([[-20.0, 16.0], [20.0, 11.0], [20.0, 40.0], [-20.0, 40.0]]).pushable(true)).unwrap();
    world.insert(Collider::rect([200.0, 20.0]).at([0.0, 50.1])).unwrap();
    let mut walker = TopDown::new(world.insert(Collider::rect([24.0, 24.0])).unwrap(), TopDownTuning::default());
    (walker.tuning.push_speed, walker.velocity) = (100.0, Vec2::splat(100.0));
    let frame = walker.update(&mut world, TopDownInput::new().direction([1.0, 1.0]), DT).unwrap();
    assert!(frame.state == Pushing && frame.moved.dot(Vec2::ONE) >= 0.0, "{frame:?}");
}

#[test]
fn a_body_that_is_stuck_in_a_slanted_wall_almost_to_its_middle_goes_no_deeper() {
    let mut world = World::new();
    world.insert(Collider::polygon([[-200.0, 202.0], [202.0, -200.0], [202.0, 202.0]])).unwrap();
    let mut walker = TopDown::new(world.insert(Collider::rect([30.0, 30.0])).unwrap(), TopDownTuning::default());
    for _ in 0..30 {
        let frame = walker.update(&mut world, TopDownInput::new().direction([1.0, 1.0]), DT).unwrap();
        assert!(frame.stuck.is_some() && frame.bounds.center().element_sum() < 0.05, "{frame:?}");
    }
}

#[test]
fn a_move_that_is_led_up_one_slope_and_back_down_another_reports_the_second() {
    let mut world = World::new();
    world.insert(Collider::polygon([[5.0, 5.0], [8.0, 2.0], [8.0, 5.0]])).unwrap();
    world.insert(Collider::polyline([[20.3, 2.0], [19.3, 12.0]])).unwrap();
    let body = world.insert(Collider::rect([1.0, 10.0]).at([4.5, 0.0])).unwrap();
    let movement = world.move_and_slide(body, [15.25, 1.0]).unwrap();
    assert!(movement.moved.x < 15.24 && movement.moved.y < 0.0 && movement.hit_x.is_some(), "{movement:?}");
}
