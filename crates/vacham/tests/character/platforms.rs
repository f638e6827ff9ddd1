use vacham::{Collider, ColliderId, Frame, Input, Platformer, Tuning};

use crate::scene::*;

const DROP: Input = IDLE.drop_through(true);

#[test]
fn a_tap_drops_through_one_platform_and_the_land_tolerance_does_not_undo_it() {
    for (rate, gap) in [(60.0, 100.0), (60.0, 6.0), (1000.0, 100.0), (15.0, 6.0)] {
        in_every_view(|mut scene| {
            scene.dt = 1.0 / rate;
            scene.one_way(-100.0, 0.0, 200.0);
            scene.one_way(-100.0, gap, 200.0);
            let mut hero = scene.hero(0.0, 0.0, Tuning::challenge());
            scene.tick(&mut hero, DROP);
            scene.ticks(&mut hero, IDLE, rate as usize);
            assert_near(scene.feet(hero.body).y, gap, 0.02);
        });
    }
}

#[test]
fn a_drop_goes_through_a_sloping_one_way_platform_on_the_run() {
    for (run, rise, run_up) in [(-1.0, 50.0, 10), (0.0, 50.0, 0), (1.0, 50.0, 10), (-1.0, 400.0, 0), (1.0, 400.0, 0)] {
        in_every_view(|mut scene| {
            scene.floor();
            let line = [scene.at(-400.0, -500.0 + rise), scene.at(400.0, -500.0 - rise)];
            scene.world.insert(Collider::polyline(line).one_way(true)).unwrap();
            let mut hero = scene.hero(0.0, -530.0, Tuning::challenge());
            scene.until(&mut hero, IDLE, |frame| frame.landed);
            scene.ticks(&mut hero, IDLE.run(run), run_up);
            scene.tick(&mut hero, DROP.run(run));
            scene.ticks(&mut hero, IDLE.run(run), 60);
            assert_near(scene.feet(hero.body).y, 0.0, 0.02);
        });
    }
}

#[test]
fn the_land_tolerance_comes_back_once_a_drop_is_clear() {
    in_every_view(|mut scene| {
        scene.one_way(-100.0, 0.0, 200.0);
        let mut hero = scene.hero(0.0, 0.0, Tuning::challenge());
        scene.tick(&mut hero, DROP);
        scene.ticks(&mut hero, IDLE, 10);
        scene.one_way(-100.0, scene.feet(hero.body).y - 5.0, 200.0);
        assert!(scene.tick(&mut hero, IDLE).landed);
    });
}

#[test]
fn a_drop_wins_over_a_jump_on_a_one_way_platform_and_does_nothing_on_solid_ground() {
    in_every_view(|mut scene| {
        scene.floor();
        scene.one_way(-100.0, -100.0, 200.0);
        let mut hero = scene.hero(0.0, -100.0, Tuning::kid());
        assert!(!scene.tick(&mut hero, JUMP.drop_through(true)).jumped);
        assert!(!scene.tick(&mut hero, JUMP).jumped, "a drop leaves no coyote time");
        scene.until(&mut hero, IDLE, |frame| frame.landed);
        assert!(scene.tick(&mut hero, DROP).grounded);
        assert!(scene.tick(&mut hero, JUMP.drop_through(true)).jumped);
    });
}

/// A hero on a platform that moves by `step` each tick, before or after the hero's own move.
struct Ride {
    scene: Scene,
    hero: Platformer,
    platform: ColliderId,
    step: [f32; 2],
    platform_first: bool,
}

impl Ride {
    fn in_either_order(tuning: Tuning, step: [f32; 2], test: impl Fn(Ride)) {
        for platform_first in [true, false] {
            in_every_view(|mut scene| {
                let platform = scene.solid(-300.0, 0.0, 600.0, 16.0);
                let hero = scene.hero(0.0, 0.0, tuning);
                let mut ride = Ride { scene, hero, platform, step, platform_first };
                ride.scene.tick(&mut ride.hero, IDLE);
                for _ in 0..10 {
                    assert!(ride.tick(IDLE).grounded);
                }
                test(ride);
            });
        }
    }

    fn tick(&mut self, input: Input) -> Frame {
        let step = self.scene.at(self.step[0], self.step[1]);
        let early = (!self.platform_first).then(|| self.scene.tick(&mut self.hero, input));
        self.scene.world.move_platform(self.platform, step).unwrap();
        early.unwrap_or_else(|| self.scene.tick(&mut self.hero, input))
    }

    /// How far the hero is from the middle of the platform.
    fn slip(&self) -> f32 {
        self.scene.feet(self.hero.body).x - self.scene.feet(self.platform).x
    }
}

#[test]
fn a_hero_rides_a_platform_that_falls_faster_than_it_would() {
    Ride::in_either_order(Tuning::challenge(), [3.0, 20.0], |ride| {
        assert!(ride.scene.world.is_rider(ride.hero.body).unwrap());
        assert_near(ride.scene.feet(ride.hero.body).distance([30.0, 200.0].into()), 0.0, 0.02);
    });
}

#[test]
fn a_jump_from_a_moving_platform_comes_down_on_the_same_spot() {
    for (momentum, slip) in [(1.0, 0.0), (0.0, -138.0)] {
        Ride::in_either_order(tuned(|tuning| tuning.platform_momentum = momentum), [3.0, 0.0], |mut ride| {
            assert_near(ride.tick(JUMP).attempted_velocity.x / ride.scene.axes.x, 180.0 * momentum, 0.05);
            assert!((0..60).map(|_| ride.tick(HOLD)).last().unwrap().grounded);
            assert_near(ride.slip(), slip, 0.05);
        });
    }
}

#[test]
fn a_rising_platform_adds_to_a_jump_and_a_sinking_one_takes_nothing() {
    for (step, speed) in [(-2.0, 685.0), (2.0, 565.0)] {
        Ride::in_either_order(Tuning::challenge(), [0.0, step], |mut ride| {
            assert_near(-ride.tick(JUMP).attempted_velocity.y / ride.scene.axes.y, speed, 0.05);
        });
    }
}

#[test]
fn a_platform_that_has_stopped_adds_nothing_to_a_jump() {
    Ride::in_either_order(Tuning::challenge(), [3.0, 0.0], |mut ride| {
        ride.scene.tick(&mut ride.hero, IDLE);
        assert_eq!(ride.scene.tick(&mut ride.hero, JUMP).attempted_velocity.x, 0.0);
    });
}
