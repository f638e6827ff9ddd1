//! Each kind of controller, under random input.

use vacham::{
    Collider, Error, FallingBody, Frame, Input, Platformer, TopDown, TopDownInput, TopDownTuning, Tuning, Vec2,
};

use crate::level::{HAZARD, HERO, RAT, WALL};
use crate::{DT, Stage};

pub(crate) struct Heroes {
    runners: Vec<(Platformer, f32)>,
    walkers: Vec<FallingBody>,
    drones: Vec<(TopDown, Vec2)>,
}

impl Heroes {
    pub(crate) fn new(stage: &mut Stage) -> Result<Self, Error> {
        let mut heroes = Self { runners: Vec::new(), walkers: Vec::new(), drones: Vec::new() };
        for number in 0..16 {
            let mut spawn = |collider: Collider| {
                let collider = collider.at(stage.in_the_air()).layer(HERO).mask(WALL | HAZARD | RAT);
                stage.world.insert(collider.user_data(number))
            };
            let runner = spawn(Collider::rect([13.1, 22.3]).offset([0.0, -11.0]))?;
            let (walker, drone) = (spawn(Collider::rect([14.0, 12.0]))?, spawn(Collider::circle(6.5).swept(true))?);
            let sword = Collider::polygon([[5.0, -14.0], [24.0, -12.0], [5.0, -10.0]]).rotation(-0.4);
            stage.world.insert(sword.parent(runner).layer(HAZARD).mask(RAT).trigger(true).swept(true))?;

            let tuning = if number % 2 == 0 { Tuning::kid() } else { Tuning::challenge() }.scaled(0.5);
            let mut walker = FallingBody::new(walker, tuning);
            walker.velocity.x = 47.0;
            heroes.walkers.push(walker);
            heroes.runners.push((Platformer::new(runner, tuning), 1.0));
            heroes.drones.push((TopDown::new(drone, TopDownTuning::default()), Vec2::X));
        }
        Ok(heroes)
    }

    pub(crate) fn update(&mut self, stage: &mut Stage) -> Result<(), Error> {
        for walker in &mut self.walkers {
            let frame = walker.update(&mut stage.world, DT)?;
            walker.velocity.x *= if frame.blocked { -1.0 } else { 1.0 };
            note(stage, &frame)?;
        }
        for (runner, run) in &mut self.runners {
            let Stage { world, rng, record, tick } = stage;
            if rng.u32(..50) == 0 {
                *run = rng.f32() * 2.0 - 1.0;
                world.set_scale(runner.body, [run.signum(), 1.0])?;
            }
            let input = Input::new().run(*run).jump_pressed(rng.u32(..40) == 0).jump_held(*tick % 32 < 24);
            let frame = runner.update(world, input.drop_through(rng.u32(..60) == 0), DT)?;
            for walker in &self.walkers {
                let has_stomped = frame.stomps(world.bounds(walker.body)?);
                has_stomped.then(|| runner.bounce(world));
                record.count("stomps", has_stomped);
            }
            record.count("jumps", frame.jumped);
            note(stage, &frame)?;
        }
        for (drone, heading) in &mut self.drones {
            *heading = (*heading + stage.scatter(0.3)).clamp(Vec2::NEG_ONE, Vec2::ONE);
            let input = TopDownInput::new().direction(*heading).dash_pressed(stage.rng.u32(..90) == 0);
            drone.update(&mut stage.world, input, DT)?;
            stage.record.vector(drone.velocity);
            let freed = stage.world.push_out(drone.body)?.unwrap_or(Vec2::ZERO);
            stage.record.count("pushes out of a solid", freed != Vec2::ZERO);
        }
        Ok(())
    }
}

fn note(Stage { world, record, .. }: &mut Stage, frame: &Frame) -> Result<(), Error> {
    [frame.ground, frame.wall, frame.head_bump].into_iter().for_each(|hit| record.hit(hit));
    record.vector(frame.attempted_velocity);
    if let Some(ground) = frame.ground {
        record.count("ticks on a slope", ground.normal.x != 0.0);
        record.count("ticks on a one-way surface", ground.one_way);
        record.count("ticks on a moving platform", world.last_platform_move(ground.collider)? != Vec2::ZERO);
    }
    Ok(())
}
