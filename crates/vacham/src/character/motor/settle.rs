//! Ending jitter, whatever its cause.
//!
//! Where two moves meet, as swimming and falling do at the edge of a pool, each may hand the body back to the other. A body
//! that has turned back several times in quick succession plays its next ticks on a copy of its controller. If they go to
//! and fro as well, it stays where it is. That is asked anew on each tick, so any change of input or of the world frees it.

use glam::Vec2;

use super::tick::plain_options;
use super::{Motor, MotorTick};
use crate::character::{AxisMotion, Frame, MoveState, Tuning};
use crate::geometry::tolerance;
use crate::{Aabb, ColliderId, Error, Hit, Placement, World};

/// Turns that come further apart than this, in seconds, are no jitter.
const QUICK: f32 = 0.2;
/// How many turns a rehearsal must make, and how many ticks it may take for them however short those are.
const TURNS: u8 = 4;
const MOST_TICKS: usize = 200;
/// A body on a slope rests against a wall that is this many tolerances away, since it can always edge a little higher.
const CLOSE: f32 = 16.0;

/// How quickly a body has been turning back.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::character) struct Jitter {
    /// Its last move that was more than rounding.
    pub(in crate::character) last_move: Vec2,
    /// Each turn adds [`QUICK`], and each tick on the move takes off its length.
    pub(in crate::character) level: f32,
}

impl Jitter {
    /// Tells whether the move is a turn. To crouch or stand is a move too.
    #[inline(always)]
    pub(super) fn note(&mut self, from: Aabb, to: Aabb, dt: f32) -> bool {
        let moved = to.center() - from.center();
        if moved.abs().cmple(tolerance(to)).all() {
            return false;
        }
        let has_turned = moved.dot(std::mem::replace(&mut self.last_move, moved)) < 0.0;
        self.level = if has_turned { (self.level + QUICK).min(4.0 * QUICK) } else { (self.level - dt).max(0.0) };
        has_turned
    }
}

/// What a body that stays put would have met, which its frame still reports.
#[derive(Clone, Copy, Default)]
pub(in crate::character) struct Met {
    wall: Option<Hit>,
    is_blocked: bool,
}

impl Met {
    pub(in crate::character) fn add_to(self, frame: Frame) -> Frame {
        Frame { wall: frame.wall.or(self.wall), blocked: frame.blocked || self.is_blocked, ..frame }
    }
}

impl Motor {
    /// Whether the body has been jittering, and is in a state in which it can stay put.
    #[inline(always)]
    pub(in crate::character) fn may_settle(&self) -> bool {
        self.jitter.level > 2.0 * QUICK
            && (matches!(self.state, MoveState::Idle | MoveState::Crouching | MoveState::Swimming)
                || self.state.is_holding_on())
    }

    /// The signed way over the ground to a wall that is near, on the side of `steering`, if there is such a wall.
    fn gap_ahead(&self, world: &World, body: ColliderId, tuning: &Tuning, steering: f32) -> Option<f32> {
        let (axes, bounds) = (self.axes(world), world.bounds(body).ok().filter(|_| steering != 0.0)?);
        let way = axes.to_world([axes.box_to_local(bounds).size().x.copysign(steering) / 8.0, 0.0]);
        let ahead = world.dry_run(body, way, plain_options(tuning, axes)).ok()?;
        let [wall, _] = axes.swapped([ahead.hit_x, ahead.hit_y]);
        let gap = wall.map(|_| axes.to_local(ahead.moved))?;
        let close = tolerance(bounds).max_element() * if gap.y == 0.0 && ahead.ground.is_some() { 1.0 } else { CLOSE };
        if gap.x.abs() <= close { Some(0.0) } else { ahead.ground.map(|_| gap.x) }
    }

    /// What `body` would meet if the ticks to come would only take it to and fro. It leaves the world as it was.
    ///
    /// `tick` runs a copy of the controller, in ticks that are [marked](MotorTick::is_rehearsal) as rehearsals.
    pub(in crate::character) fn rehearse(
        &mut self,
        world: &mut World,
        (body, tuning, steering): (ColliderId, &Tuning, f32),
        dt: f32,
        tick: &mut dyn FnMut(&mut World) -> Result<Frame, Error>,
    ) -> Option<Met> {
        let is_on_firm_ground = self.state == MoveState::Idle && self.ground.is_some_and(|ground| ground.belt == 0.0);
        if is_on_firm_ground && steering != 0.0 {
            // It must not stand still with nothing to show for it.
            self.gap_ahead(world, body, tuning, steering)?;
        }
        let (start, size) = (Placement::of(world, body).ok().filter(|_| dt > 0.0)?, world.size(body).ok());
        let outcome = play_on(world, dt, tick);
        if let Some(size) = size.filter(|&size| world.size(body) != Ok(size)) {
            world.set_size(body, size).ok()?;
        }
        start.restore(world).ok()?;
        // The real tick reports an error, and must find the motor unchanged.
        let met = outcome.ok()?;
        if met.is_none() {
            self.jitter.level = 0.0;
        }
        met
    }
}

fn play_on(
    world: &mut World,
    dt: f32,
    tick: &mut dyn FnMut(&mut World) -> Result<Frame, Error>,
) -> Result<Option<Met>, Error> {
    let (mut jitter, mut met) = (Jitter::default(), Met::default());
    let (mut turns, mut since_turn, mut headway, mut path) = (0, 0.0, Vec2::ZERO, 0.0);
    for _ in 0..MOST_TICKS {
        let frame = tick(world)?;
        if frame.jumped || frame.dashed || frame.bounced || frame.state == MoveState::Pushing {
            break;
        }
        let moved = frame.bounds.center() - frame.previous_bounds.center();
        met = Met { wall: met.wall.or(frame.wall), is_blocked: met.is_blocked || frame.blocked };
        (headway, path) = (headway + moved, path + moved.length());
        (turns, since_turn) = if jitter.note(frame.previous_bounds, frame.bounds, dt) {
            (turns + 1, 0.0)
        } else {
            (turns, since_turn + dt)
        };
        if turns == TURNS {
            return Ok((3.0 * headway.length() < path).then_some(met));
        } else if since_turn > 2.0 * QUICK {
            break;
        }
    }
    Ok(None)
}

impl MotorTick<'_> {
    /// Keeps the body where it is, in the state that it is in. `steering` has the sign of the way that it is steered.
    pub(in crate::character) fn stay_put(&mut self, steering: f32) -> Result<(), Error> {
        (self.run.distance, self.rise) = (-self.belt() * self.dt, AxisMotion::default());
        (self.state, self.hold) = (Some(self.motor.state), self.motor.hold);
        if !matches!(self.motor.state, MoveState::Idle | MoveState::Crouching) {
            return Ok(());
        }
        // Its weight finds the ground in a wedge.
        self.apply_gravity(false);
        // A slope may have slid it back a little from the wall that stopped it.
        self.run.distance += self.motor.gap_ahead(self.world, self.body, self.tuning, steering).unwrap_or_default();
        self.set_options(self.options().step_height(0.0).land_tolerance(0.0));
        Ok(())
    }
}
