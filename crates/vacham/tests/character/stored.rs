use serde::Serialize;
use serde::de::DeserializeOwned;
use vacham::{
    FallingBody, FixedStep, Frame, Health, Input, Integrator, Motor, MoveOptions, MoveState, PathFollower, Platformer,
    TopDown, TopDownFrame, TopDownInput, TopDownTuning, Tuning,
};

use crate::scene::*;
use crate::settling::{ASHORE, swimmer_at_a_bank};

/// Files of version 1, which every later release must open. Never edit them.
const KID_V1: &str = include_str!("golden/kid-v1.toml");
const CHALLENGE_V1: &str = include_str!("golden/challenge-v1.toml");
const TOP_DOWN_V1: &str = include_str!("golden/top-down-v1.toml");

#[test]
fn version_1_files_open_and_missing_fields_keep_their_defaults() {
    assert_eq!(toml::from_str(KID_V1), Ok(Tuning::kid()));
    assert_eq!(toml::from_str::<Tuning>(CHALLENGE_V1), toml::from_str(""));
    assert_eq!(toml::from_str::<TopDownTuning>(TOP_DOWN_V1), toml::from_str(""));
}

#[test]
fn a_version_2_file_reads_and_writes_the_same() {
    const PIXEL_V2: &str = include_str!("golden/pixel-v2.toml");
    assert_eq!(toml::from_str(PIXEL_V2), Ok(Tuning::pixel()));
    assert_eq!(toml::to_string(&Tuning::pixel()).unwrap(), PIXEL_V2.replace('\r', ""));
}

#[test]
fn a_new_key_can_be_typed_into_an_old_file() {
    let tuning: Tuning = toml::from_str(&format!("{KID_V1}dash_speed = 700")).unwrap();
    assert_eq!((tuning.dash_speed, tuning.graze), (700.0, 6.0));
}

#[test]
fn a_short_file_typed_on_windows_opens() {
    let tuning = tuned(|tuning| (tuning.gravity, tuning.integrator) = (600.0, Integrator::Exact));
    assert_eq!(toml::from_str("\u{feff}gravity = 600 # moon\r\nintegrator = 'exact'\r\n"), Ok(tuning));
}

#[test]
fn a_bad_file_is_refused_by_name() {
    for (file, complaint) in [
        ("gravty = 600", "unknown field `gravty`"),
        ("gravity = -600", "`gravity` is -600"),
        ("max_fall = nan", "`max_fall` is NaN"),
        ("air_jumps = -1", "air_jumps"),
        ("jump_speed = 'high'", "jump_speed"),
        ("integrator = 'verlet'", "verlet"),
        ("version = 0", "`version` is 0"),
        ("buoyancy = -2", "`buoyancy` is -2"),
        ("dash_eight_way = 8", "dash_eight_way"),
        ("a_newer_field = 1\nversion = 3", "`version` is 3"),
    ] {
        let message = toml::from_str::<Tuning>(file).unwrap_err().to_string();
        assert!(message.contains(complaint), "{message}");
    }
    assert!(toml::to_string(&tuned(|tuning| tuning.graze = -1.0)).unwrap_err().to_string().contains("`graze`"));
}

#[test]
fn a_format_without_field_names_reads_them_in_order() {
    let mut tuning = TopDownTuning::default();
    tuning.speed = 5.0;
    assert_eq!(serde_json::from_str::<TopDownTuning>("[1, 5, 2200, 2800, 660, 0.15, 0.35, 0.2, 6]").unwrap(), tuning);
    assert!(serde_json::from_str::<TopDownTuning>("[1, 5]").unwrap_err().to_string().contains("`acceleration`"));
}

#[track_caller]
fn assert_round_trip<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(value: &T) {
    assert_eq!(&serde_json::from_str::<T>(&serde_json::to_string(value).unwrap()).unwrap(), value);
    assert_eq!(&postcard::from_bytes::<T>(&postcard::to_allocvec(value).unwrap()).unwrap(), value);
}

#[test]
fn all_state_is_written_and_read_back_on_every_tick() {
    let mut scene = Scene::new([1.0, 1.0].into());
    scene.floor();
    scene.one_way(-300.0, -60.0, 600.0);
    let (mut hero, mut faller) = (scene.hero(0.0, 0.0, Tuning::kid()), scene.faller(-900.0, -50.0));
    let mut walker = TopDown::new(scene.solid(900.0, -90.0, 8.0, 8.0), TopDownTuning::default());
    let (mut health, mut clock) = (Health::new(3), FixedStep::default());
    health.hit(0.5).unwrap();
    for tick in 0..120 {
        let input = HOLD.run(0.3).jump_pressed(tick == 3).drop_through(tick == 80);
        assert_round_trip(&(input, scene.tick(&mut hero, input), scene.fall(&mut faller)));
        assert_round_trip(&walker.update(&mut scene.world, TopDownInput::new().dash_pressed(true), DT).unwrap());
        health.update(DT).unwrap();
        clock.advance(0.007).unwrap();
        assert_round_trip(&(hero.clone(), faller.clone(), walker.clone(), health, clock));
    }
}

/// One of each value that has a version of its own. A path is in the follower, and a hit in the frame.
type Everything = (
    (Platformer, FallingBody, TopDown, PathFollower, Health, FixedStep),
    (Input, TopDownInput, MoveOptions, Frame, TopDownFrame),
);

const STATE_V1_TEXT: &str = include_str!("golden/state-v1.json");
const STATE_V1_BINARY: &[u8] = include_bytes!("golden/state-v1.postcard");

#[test]
fn version_1_of_all_state_opens_and_survives_being_stored_again() {
    let state: Everything = serde_json::from_str(STATE_V1_TEXT).unwrap();
    assert_eq!(postcard::from_bytes::<Everything>(STATE_V1_BINARY).unwrap(), state);
    // As a `Value`, its keys are sorted, and each version comes last.
    assert_eq!(serde_json::from_value::<Everything>(STATE_V1_TEXT.parse().unwrap()).unwrap(), state);
    assert_round_trip(&state);

    let ((hero, faller, walker, follower, health, clock), (input, _, options, frame, _)) = state;
    assert!(hero.is_grounded() && hero.tuning == Tuning::kid() && faller.right == Some(90.0) && !walker.can_dash());
    assert!(follower.path().points().len() == 2 && health.is_safe() && clock.fraction() > 0.0);
    assert!(input == RIGHT && options == MoveOptions::new().snap(4.0) && frame.ground.is_some());
}

#[test]
fn state_from_a_newer_release_is_refused_by_its_version() {
    let versions = STATE_V1_TEXT.match_indices(r#""version":1"#);
    for (at, version) in versions.clone() {
        let mut newer = STATE_V1_TEXT.to_owned();
        newer.replace_range(at..at + version.len(), r#""version":99"#);
        assert!(serde_json::from_str::<Everything>(&newer).unwrap_err().to_string().contains("`version` is 99"));
    }
    // The eleven values, three tunings, the path and the hit.
    assert_eq!(versions.count(), 16);
}

/// Heroes as each move begins, and one of each other value that has changed since version 1.
type Moves = ((Vec<Platformer>, FallingBody, TopDown, Motor, Input), (Vec<Frame>, TopDownFrame));

/// Plays every move at random, by a wall, a ladder and a pool, with a round trip on each tick.
fn play_every_move() -> Moves {
    let mut scene = Scene::new([1.0, 1.0].into());
    scene.add(scene.block(-300.0, 0.0, 600.0, 40.0).surface(vacham::Surface::new().velocity([9.0, 0.0]).grip(0.9)));
    for [x, y, width, height] in [[-300, -900, 20, 900], [280, -900, 20, 900], [100, -130, 80, 130]] {
        scene.solid(x as f32, y as f32, width as f32, height as f32);
    }
    scene.add(scene.block(-280.0, -100.0, 80.0, 100.0).trigger(true).layer(WATER));
    scene.add(scene.block(-100.0, -200.0, 40.0, 200.0).trigger(true).layer(LADDER));
    scene.add(scene.block(60.0, -30.0, 30.0, 30.0).pushable(true));
    let mut hero = scene.hero(0.0, 0.0, Tuning::pixel().scaled(4.0));
    let (mut rng, mut input, mut heroes, mut frames) = (fastrand::Rng::with_seed(1), IDLE, vec![], Vec::<Frame>::new());
    for _ in 0..6000 {
        if rng.u8(..12) == 0 {
            let [run, climb] = [rng.i8(-1..=1), rng.i8(-1..=1)].map(f32::from);
            let [jump, dash, crouch, grab, glide] = [2, 5, 4, 3, 4].map(|odds| rng.u8(..odds) == 0);
            input =
                HOLD.run(run).climb(climb).jump_pressed(jump).dash_pressed(dash).crouch(crouch).grab(grab).glide(glide);
        }
        match rng.u16(..400) {
            0 => hero.launch([0.0, -600.0]).unwrap(),
            1 => hero.knock_back([-300.0, -200.0]).unwrap(),
            _ => {}
        }
        let frame = scene.tick(&mut hero, input.take());
        assert_round_trip(&(hero.clone(), frame));
        if frames.iter().all(|seen| seen.state != frame.state) {
            heroes.push(hero.clone());
            frames.push(frame);
        }
    }
    let (mut faller, mut motor) = (scene.faller(900.0, 0.0), Motor::new());
    faller.set_up([1.0, 0.0]).unwrap();
    scene.fall(&mut faller);
    motor.set_up([0.0, 1.0]).unwrap();
    motor.update(&mut scene.world, faller.body, &hero.tuning, [0.0; 2], DT, |tick| tick.crouch(20.0)).unwrap();
    let mut walker = TopDown::new(faller.body, TopDownTuning::default());
    let walked = walker.update(&mut scene.world, TopDownInput::new().dash_pressed(true), DT).unwrap();
    ((heroes, faller, walker, motor, DASH.crouch(true).glide(true)), (frames, walked))
}

#[test]
fn every_move_is_written_and_read_back_on_every_tick() {
    let ((heroes, ..), _) = play_every_move();
    assert_eq!(heroes.len(), 19, "every state but `Driven`");
}

#[test]
fn version_2_of_all_state_opens() {
    let (text, binary) = (include_str!("golden/state-v2.json"), include_bytes!("golden/state-v2.postcard"));
    let state: Moves = serde_json::from_str(text).unwrap();
    assert_eq!(postcard::from_bytes::<Moves>(binary).unwrap(), state);

    let ((heroes, faller, walker, motor, input), (frames, walked)) = state;
    assert!(heroes.len() == 19 && heroes.iter().zip(&frames).all(|(hero, frame)| hero.state() == frame.state));
    let doing = |state| heroes.iter().find(|hero| hero.state() == state).unwrap();
    assert!(doing(MoveState::Sliding).is_crouched() && doing(MoveState::Climbing).is_climbing());
    assert!(doing(MoveState::Dashing).dashes_left() == 0 && doing(MoveState::WallClimbing).stamina() < 2.4);
    let world = vacham::World::new();
    assert_eq!([faller.up(&world), motor.axes(&world).up()], [vacham::Vec2::X, vacham::Vec2::Y]);
    assert!(motor.is_crouched() && !walker.can_dash() && walked.started == Some(MoveState::Dashing));
    assert_eq!(input, DASH.crouch(true).glide(true));
}

#[test]
fn controllers_with_version_2_of_the_motor_open_and_write_the_same() {
    type Controllers = (Platformer, FallingBody, TopDown, Motor, Input);
    let (text, binary) = (include_str!("golden/motor-v2.json"), include_bytes!("golden/motor-v2.postcard"));
    let state: Controllers = serde_json::from_str(text).unwrap();
    assert_eq!(postcard::from_bytes::<Controllers>(binary).unwrap(), state);
    assert_eq!(postcard::to_allocvec(&state).unwrap(), binary);
    assert_eq!(serde_json::to_string(&state).unwrap(), text);

    // The stored hero had come to rest from a jitter, and stays at rest.
    let ((mut scene, mut live, _), mut stored) = (swimmer_at_a_bank(), state.0);
    let rested = scene.ticks(&mut live, ASHORE, 150)[149].bounds;
    assert_eq!(scene.tick(&mut stored, ASHORE).bounds, rested);
}
