//! Which states count as alike, and what is tried from each.

use vacham::{Tuning, Vec2};

use super::DT;
use super::replay::Keys;
use super::stage::{Pose, Stage};

/// Poses with the same key are so alike that the search goes on from only one of them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct StateKey {
    place: [i32; 2],
    run: i8,
    stance: Stance,
    in_hazard: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Stance {
    Resting,
    Running,
    Climbing,
    /// So many ticks past an edge, and still able to jump.
    PastAnEdge(u8),
    Rising {
        speed: u8,
        holding: bool,
    },
    Falling {
        speed: u8,
    },
}

/// One thing to try from a pose.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Move {
    /// Give these keys, and keep them down.
    Keep(Keys),
    /// Inch this way in the shortest taps. It finds holes that a run would cross.
    Creep(i8),
}

/// What the tuning means for the search.
pub(super) struct Repertoire {
    tuning: Tuning,
    resolution: f32,
    up: f32,
    /// Letting go of the jump button changes the jump.
    hold_matters: bool,
}

impl Repertoire {
    pub(super) fn new(stage: &Stage) -> Self {
        let tuning = stage.course.player.tuning;
        let hold_matters = tuning.held_gravity != 1.0 || tuning.jump_cut != 1.0 || tuning.apex_speed > 0.0;
        Self { tuning, resolution: stage.resolution, up: stage.up, hold_matters }
    }

    pub(super) fn key(&self, pose: &Pose) -> StateKey {
        let (run, rise) = (pose.player.velocity.x / self.tuning.run_speed, self.rise(pose) / self.tuning.jump_speed);
        // A take-off needs more care than the flight, and a rise more than a fall.
        let (stance, fineness) = if pose.player.is_climbing() {
            (Stance::Climbing, [2.0, 2.0])
        } else if pose.player.is_grounded() {
            if pose.player.velocity.x == 0.0 { (Stance::Resting, [4.0, 4.0]) } else { (Stance::Running, [2.0, 2.0]) }
        } else if self.has_coyote_time(pose) {
            (Stance::PastAnEdge(pose.airborne.min(16) as u8), [2.0, 1.0])
        } else if rise > 0.0 {
            (Stance::Rising { speed: (rise * 6.0) as u8, holding: pose.holding && self.hold_matters }, [1.0, 2.0])
        } else {
            (Stance::Falling { speed: ((-rise * 3.0) as u8).min(3) }, [1.0, 1.0])
        };
        let pace = i8::from(run.abs() > 0.25) + i8::from(run.abs() > 0.98);
        StateKey {
            place: (pose.bounds.center() * Vec2::from(fineness) / self.resolution).floor().as_ivec2().to_array(),
            run: if run < 0.0 { -pace } else { pace },
            stance,
            in_hazard: pose.in_hazard,
        }
    }

    /// For how many ticks a move may find nothing new before it is given up: long enough to change its speed.
    pub(super) fn patience(&self, pose: &Pose) -> u32 {
        let Tuning { run_speed, acceleration, deceleration, air_control, .. } = self.tuning;
        let control = if pose.airborne == 0 || air_control == 0.0 { 1.0 } else { air_control };
        ((run_speed * 0.75 / (acceleration.min(deceleration) * control * DT)) as u32).clamp(5, 120)
    }

    /// Fills `moves` with all that is worth trying. The first is to do nothing.
    pub(super) fn list(&self, stage: &mut Stage, pose: &Pose, moves: &mut Vec<Move>) {
        let Self { tuning, hold_matters, .. } = self;
        let may_jump = pose.airborne == 0
            || self.has_coyote_time(pose)
            || pose.player.air_jumps_left() > 0
            || tuning.wall_jump_speed > 0.0;
        let may_let_go = *hold_matters && pose.holding && self.rise(pose) > 0.0;
        let may_climb = tuning.climb_speed > 0.0 && stage.is_near_a_ladder(pose.bounds);
        let is_resting = pose.player.is_grounded() && pose.player.velocity.x == 0.0;
        moves.clear();
        for run in [0, 1, -1] {
            let steer = Keys { run, hold: pose.holding, ..Keys::default() };
            let options = [
                (true, steer),
                (may_let_go, Keys { hold: false, ..steer }),
                (may_jump, Keys { press: true, hold: true, ..steer }),
                (may_jump && tuning.jump_cut < 1.0, Keys { press: true, hold: false, ..steer }),
                (pose.on_one_way, Keys { drop: true, ..steer }),
                (may_climb, Keys { climb: 1, ..steer }),
                (may_climb, Keys { climb: -1, ..steer }),
            ];
            moves.extend(options.into_iter().filter(|&(allowed, _)| allowed).map(|(_, keys)| Move::Keep(keys)));
        }
        if is_resting {
            moves.extend([Move::Creep(1), Move::Creep(-1)]);
        }
    }

    fn rise(&self, pose: &Pose) -> f32 {
        pose.player.velocity.y * self.up
    }

    /// Errs on the side of yes: the controller has the last word.
    fn has_coyote_time(&self, pose: &Pose) -> bool {
        pose.walked_off && f32::from(pose.airborne) * DT <= self.tuning.coyote_time
    }
}
