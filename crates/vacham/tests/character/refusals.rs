use std::fmt::Debug;

use vacham::{Error, FixedStep, Health, Input, Platformer, TopDown, TopDownInput, TopDownTuning, Tuning};

use crate::scene::*;

#[track_caller]
fn assert_names<T: Debug>(result: Result<T, Error>, name: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(&format!("`{name}`")), "{message}");
}

#[test]
fn a_refused_tick_names_the_field_and_changes_nothing() {
    type Spoil = fn(&mut Platformer, &mut Input, &mut f32);
    let cases: [(&str, Spoil); 13] = [
        ("dt", |_, _, dt| *dt = -DT),
        ("dt", |_, _, dt| *dt = f32::NAN),
        ("run", |_, input, _| input.run = f32::NAN),
        ("climb", |_, input, _| input.climb = f32::INFINITY),
        ("velocity", |hero, _, _| hero.velocity.y = f32::NAN),
        ("gravity", |hero, _, _| hero.tuning.gravity = -1.0),
        ("max_fall", |hero, _, _| hero.tuning.max_fall = 0.0),
        ("jump_speed", |hero, _, _| hero.tuning.jump_speed = -590.0),
        ("air_control", |hero, _, _| hero.tuning.air_control = 1.5),
        ("slope_limit", |hero, _, _| hero.tuning.slope_limit = 50.0),
        ("left", |hero, _, _| hero.left = Some(f32::NAN)),
        ("right", |hero, _, _| (hero.left, hero.right) = (Some(10.0), Some(-10.0))),
        ("delta", |_, _, dt| *dt = 1e9),
    ];
    for (name, spoil) in cases {
        let mut scene = Scene::new([1.0, 1.0].into());
        scene.floor();
        let (mut hero, mut input, mut dt) = (scene.hero(0.0, 0.0, Tuning::kid()), JUMP, DT);
        spoil(&mut hero, &mut input, &mut dt);
        // As text, since NaN equals nothing.
        let before = (format!("{hero:?}"), scene.world.checksum());
        assert_names(hero.update(&mut scene.world, input, dt), name);
        assert_eq!((format!("{hero:?}"), scene.world.checksum()), before);
    }
}

#[test]
fn a_removed_body_is_refused_by_every_controller() {
    let mut scene = Scene::new([1.0, 1.0].into());
    let mut faller = scene.faller(0.0, 0.0);
    let mut walker = TopDown::new(faller.body, TopDownTuning::default());
    let before = walker.clone();
    scene.world.remove(faller.body).unwrap();
    assert!(faller.update(&mut scene.world, DT).is_err());
    assert!(Platformer::new(faller.body, Tuning::kid()).update(&mut scene.world, JUMP, DT).is_err());
    assert!(walker.update(&mut scene.world, TopDownInput::new().dash_pressed(true), DT).is_err());
    assert_eq!(walker, before);
}

#[test]
fn the_helpers_refuse_bad_numbers_by_name() {
    let mut scene = Scene::new([1.0, 1.0].into());
    let mut walker = TopDown::new(scene.solid(0.0, 0.0, 8.0, 8.0), TopDownTuning::default());
    assert_names(walker.knock_back([f32::NAN, 0.0]), "velocity");
    assert_names(walker.update(&mut scene.world, TopDownInput::new().direction([0.0, f32::NAN]), DT), "direction");
    walker.tuning.dash_time = -1.0;
    assert_names(walker.update(&mut scene.world, TopDownInput::new(), DT), "dash_time");
    assert_names(FixedStep::new(0.0), "ticks_per_second");
    assert_names(FixedStep::default().advance(-1.0), "frame_time");
    assert_names(Health::new(1).update(f32::NAN), "dt");
    assert_names(Health::new(1).hit(-1.0), "safe_time");
    assert_names(Tuning::from_jump(0.0, 1.0), "height");
    assert_names(Tuning::from_jump(1.0, f32::NAN), "time_to_apex");
    assert_names(Tuning::kid().jump_height(0.0), "dt");
    assert_names(tuned(|tuning| tuning.gravity = 0.0).jump_distance(DT), "gravity");
    assert!(matches!(Tuning::kid().jump_height(1e-12), Err(Error::LimitExceeded { .. })));
}
