//! A body that would only go to and fro stays put, for just as long as that is so.

use vacham::MoveState::{Idle, Swimming};
use vacham::{Collider, ColliderId, Frame, Input, Platformer, Shape, Surface, Tuning, Vec2};

use crate::scene::*;

fn athlete() -> Tuning {
    Tuning::pixel().scaled(4.0)
}

#[track_caller]
fn assert_rests(frames: &[Frame]) {
    let (early, late) = frames.split_at(frames.len() - 30);
    let is_still = |frame: &Frame| frame.bounds == late[0].bounds && frame.started.is_none() && !frame.landed;
    assert!(late.iter().all(is_still), "{:?}", story(frames));
    assert!(early.iter().any(|frame| frame.bounds != late[0].bounds));
}

/// A hero who swims up a steep bank, out through the side of its pool, and slides back in. Also the bank.
pub(crate) fn swimmer_at_a_bank() -> (Scene, Platformer, ColliderId) {
    let mut scene = Scene::new(Vec2::ONE);
    scene.add(scene.block(-200.0, -60.0, 200.0, 300.0).trigger(true).layer(WATER));
    let bank = scene.add(Collider::polygon([[-60.0, 100.0], [89.0, -100.0], [89.0, 100.0]]));
    let hero = scene.hero(-30.0, 20.0, athlete());
    (scene, hero, bank)
}

pub(crate) const ASHORE: Input = UP.run(1.0);

#[test]
fn a_swimmer_that_a_bank_slides_back_into_the_water_rests_there_and_reports_the_bank() {
    let (mut scene, mut hero, bank) = swimmer_at_a_bank();
    let frames = scene.ticks(&mut hero, ASHORE, 150);
    assert_rests(&frames);
    assert!(story(&frames).len() > 2, "the scene has no jitter to end");
    let last = frames[149];
    assert_eq!((last.state, last.velocity, last.wall.map(|wall| wall.collider)), (Swimming, Vec2::ZERO, Some(bank)));
}

#[test]
fn a_change_of_input_or_of_the_world_frees_it_on_that_tick() {
    for change in 0..4 {
        let (mut scene, mut hero, bank) = swimmer_at_a_bank();
        let rested = scene.ticks(&mut hero, ASHORE, 150)[149].bounds;
        match change {
            0 => scene.world.remove(bank).unwrap(),
            1 => scene.world.translate(bank, [60.0, 0.0]).unwrap(),
            _ => {}
        }
        let frame = scene.tick(&mut hero, [ASHORE, ASHORE, DOWN.run(-1.0), ASHORE.dash_pressed(true)][change]);
        assert!(frame.bounds != rested || frame.dashed, "{change}");
    }
}

#[test]
fn staying_put_leaves_no_trace_in_the_world_and_a_refused_tick_none_in_the_hero() {
    let (mut scene, mut hero, _) = swimmer_at_a_bank();
    scene.world.set_swept(hero.body, true).unwrap();
    scene.ticks(&mut hero, ASHORE, 150);
    scene.world.step(&mut vacham::Events::default());
    let checksum = scene.world.checksum();
    scene.tick(&mut hero, ASHORE);
    assert_eq!(scene.world.checksum(), checksum);

    hero.tuning.gravity = -1.0;
    let before = hero.clone();
    assert!(hero.update(&mut scene.world, ASHORE, DT).is_err());
    assert_eq!((hero, scene.world.checksum()), (before, checksum));
}

#[test]
fn a_player_who_wiggles_the_stick_is_never_held() {
    let mut scene = Scene::new(Vec2::ONE);
    scene.add(scene.block(-500.0, -500.0, 1000.0, 1000.0).trigger(true).layer(LADDER));
    let mut hero = scene.hero(0.0, 0.0, athlete());
    for tick in 0..120 {
        let frame = scene.tick(&mut hero, [UP, DOWN][tick % 2]);
        assert_ne!(frame.bounds, frame.previous_bounds, "{tick}");
    }
}

#[test]
fn a_body_rests_where_two_conveyors_meet_until_they_run_one_way() {
    with_every_up(|mut scene| {
        let belts = [(-500.0, 130.0), (0.0, -170.0)].map(|(x, speed)| {
            let surface = Surface::new().velocity(scene.at(speed, 0.0));
            scene.add(scene.block(x, 0.0, 500.0, 40.0).surface(surface))
        });
        let mut load = scene.faller(-60.0, 0.0);
        let frames: Vec<_> = (0..90).map(|_| scene.fall(&mut load)).collect();
        assert_rests(&frames);
        assert!(frames[89].state == Idle && frames[89].grounded);

        belts
            .into_iter()
            .for_each(|belt| scene.world.set_surface(belt, Surface::new().velocity(scene.at(60.0, 0.0))).unwrap());
        assert_ne!((0..2).map(|_| scene.fall(&mut load)).last().unwrap().bounds, frames[89].bounds);
    });
}

#[test]
fn a_hero_who_only_climbs_past_a_crate_is_not_taken_to_shove_it() {
    let mut scene = Scene::new(Vec2::ONE);
    scene.add(Collider::circle(16.63).at([-128.78, -16.63]).pushable(true));
    let rail = Shape::capsule([-120.0, -16.0], [-16.63, 6.32], 3.5).unwrap();
    scene.add(Collider::shape(rail).one_way(true));
    scene.add(scene.block(-296.0, -47.0, 336.0, 30.0).trigger(true).layer(LADDER));
    let body = scene.solid(-112.1, -49.54, 44.9, 29.93);
    let mut hero = Platformer::new(body, athlete()).ladders(LADDER);
    hero.tuning.step_height = 10.0;
    assert_rests(&scene.ticks(&mut hero, DOWN.run(-1.0), 90));
}

#[test]
fn a_body_rests_against_what_stops_it_and_not_on_a_ledge_that_it_would_walk_off() {
    // It walks off the ledge into the ball, slides down that, and is then near enough to the ledge to be lifted onto it.
    let mut scene = Scene::new(Vec2::ONE);
    scene.floor();
    scene.add(Collider::circle(48.0).at([64.0, 0.0]));
    scene.one_way(-100.0, -7.9, 82.3);
    let mut walker = scene.faller(-20.0, -7.9);
    (walker.tuning, walker.velocity.x) = (athlete(), 350.0);
    let frames: Vec<_> = (0..90).map(|_| scene.fall(&mut walker)).collect();
    assert_rests(&frames);
    assert_at(scene.feet(walker.body), [-1.0, 0.0]);
}
