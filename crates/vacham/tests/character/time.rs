use vacham::{FixedStep, Input, TopDownInput};

use crate::scene::*;

/// The jumps that a hero with air jumps to spare makes over these drawn frames.
fn jumps(frames: &[(f32, Input)]) -> usize {
    let mut scene = Scene::new([1.0, 1.0].into());
    scene.floor();
    let mut hero = scene.hero(0.0, 0.0, tuned(|tuning| tuning.air_jumps = 9));
    let (mut clock, mut pending, mut jumps) = (FixedStep::default(), Input::new(), 0);
    for &(frame_time, input) in frames {
        pending.latch(input);
        for _ in 0..clock.advance(frame_time).unwrap() {
            jumps += usize::from(scene.tick(&mut hero, pending.take()).jumped);
        }
    }
    jumps
}

#[test]
fn a_tap_between_two_ticks_is_not_lost() {
    assert_eq!(jumps(&[(0.004, JUMP), (0.004, IDLE), (0.02, IDLE), (0.1, IDLE)]), 1);
}

#[test]
fn a_press_in_a_frame_of_three_ticks_is_not_doubled() {
    assert_eq!(FixedStep::default().advance(0.05), Ok(3));
    assert_eq!(jumps(&[(0.05, JUMP), (0.1, HOLD)]), 1);
}

#[test]
fn drops_and_dashes_are_latched_too_and_what_is_held_stays() {
    let mut pending = IDLE.drop_through(true);
    pending.latch(HOLD.run(1.0));
    assert_eq!([pending.take(), pending.take()], [HOLD.run(1.0).drop_through(true), HOLD.run(1.0)]);

    let (mut pending, walk) = (TopDownInput::new().dash_pressed(true), TopDownInput::new().direction([0.0, 1.0]));
    pending.latch(walk);
    assert_eq!([pending.take(), pending.take()], [walk.dash_pressed(true), walk]);
}

#[test]
fn uneven_frames_add_up_to_the_right_ticks_and_fraction() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut clock, mut time, mut ticks) = (FixedStep::new(50.0).unwrap(), 0.0, 0);
    for _ in 0..10_000 {
        let frame_time = random.f32() * 0.06;
        time += f64::from(frame_time);
        ticks += clock.advance(frame_time).unwrap();
        assert!((0.0..1.0).contains(&clock.fraction()));
        assert!((f64::from(ticks) + f64::from(clock.fraction()) - time * 50.0).abs() < 1e-3);
    }
}

#[test]
fn a_long_pause_is_not_caught_up() {
    for (mut clock, most) in [(FixedStep::new(60.0).unwrap(), 15), (FixedStep::default().max_ticks(4), 4)] {
        assert_eq!([clock.advance(3600.0), clock.advance(0.0)], [Ok(most), Ok(0)]);
    }
}

#[test]
fn a_tick_of_no_time_moves_nothing_and_keeps_a_jump() {
    let mut scene = Scene::new([1.0, 1.0].into());
    scene.floor();
    let mut hero = scene.hero(0.0, 0.0, vacham::Tuning::challenge());
    let frame = hero.update(&mut scene.world, JUMP.run(1.0), 0.0).unwrap();
    assert_eq!(frame.bounds, frame.previous_bounds);
    assert_near(scene.jump(&mut hero, 0), 111.17, 0.01);
}
