//! What a platformer keeps from tick to tick, and how a move changes it.

use glam::Vec2;

use crate::character::stopwatch::Stopwatch;
use crate::character::{BodyAxes, Frame, MoveState};

/// The move that controls the body. A wall or a ledge that it holds is always on the side that it faces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::character) enum Action {
    /// Running, jumping, falling or swimming.
    #[default]
    Free,
    Ladder,
    Dash,
    Slide,
    Hang,
    /// Rising beside a ledge.
    PullUp,
    /// Moving onto the ledge.
    PullOver,
    WallClimb,
    /// Thrown upwards, until the apex.
    Launch,
    KnockBack,
}

impl Action {
    /// Whether it is as good as ground: a jump can start from it, and it gives back air jumps, dashes and stamina.
    #[inline]
    pub(super) fn is_support(self) -> bool {
        matches!(self, Self::Ladder | Self::Hang | Self::PullUp | Self::PullOver)
    }
}

/// What the controller remembers of earlier ticks, apart from what its motor does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::character) struct Memory {
    pub(in crate::character) action: Action,
    /// The game began the action, and no frame has reported it yet.
    pub(in crate::character) is_unannounced: bool,
    pub(in crate::character) since_support: Stopwatch,
    pub(in crate::character) since_press: Stopwatch,
    pub(in crate::character) since_wall_jump: Stopwatch,
    /// Its cooldown runs on even if the dash is cut short.
    pub(in crate::character) since_dash: Stopwatch,
    /// Since a slide or a knock-back began, or a ledge was let go.
    pub(in crate::character) since_action: Stopwatch,
    /// A unit vector in the world.
    pub(in crate::character) dash_direction: Vec2,
    /// How far a pull onto a ledge has still to go across.
    pub(in crate::character) pull_left: f32,
    pub(in crate::character) air_jumps_used: u32,
    pub(in crate::character) dashes_used: u32,
    /// In seconds of climbing.
    pub(in crate::character) stamina_used: f32,
    /// Letting go of the button would still cut the jump short.
    pub(in crate::character) can_cut: bool,
    pub(in crate::character) faces_left: bool,
    /// The part of the running speed that came from a platform. Steering leaves it alone until the body lands.
    pub(in crate::character) drift: f32,
}

impl Memory {
    #[inline]
    pub(super) fn facing(&self) -> f32 {
        if self.faces_left { -1.0 } else { 1.0 }
    }

    /// Ends whatever the body was doing, for something that sets its whole velocity.
    pub(super) fn interrupt(&mut self, action: Action) {
        (self.action, self.can_cut, self.drift) = (action, false, 0.0);
        self.since_wall_jump.stop();
    }
}

/// What happened in a tick before its move.
#[derive(Clone, Copy, Default)]
pub(super) struct TickEvents {
    pub(super) jump: Option<Jump>,
    pub(super) dashed: bool,
    /// The body was set to move upwards.
    pub(super) rose: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Jump {
    pub(super) from: Takeoff,
    /// The body stood on, or clung to, what it jumped from.
    pub(super) was_carried: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Takeoff {
    /// Or a ladder, a ledge or the top of water.
    Ground,
    Wall,
    Air,
}

/// Brings the memory up to date with a tick's move, and adds to its frame what the motor does not know.
#[inline(always)]
pub(super) fn finish_tick(memory: &mut Memory, frame: &mut Frame, events: TickEvents, axes: BodyAxes, dt: f32) {
    let rose = events.rose;
    let mut velocity = axes.to_local(frame.velocity);
    if memory.action != Action::Free || frame.bounced {
        update_action(memory, frame, axes, rose, dt);
    }
    let is_supported = frame.grounded || memory.action.is_support();
    if frame.blocked || frame.climbing {
        memory.drift = 0.0;
    }
    if frame.blocked {
        // It keeps what cancels a conveyor, or that would drag it from the wall again and again.
        let against_belt = -axes.to_local(frame.surface.velocity).x;
        velocity.x = velocity.x.clamp(against_belt.min(0.0), against_belt.max(0.0)) + 0.0;
    }
    if is_supported || frame.state == MoveState::Swimming {
        velocity.x -= std::mem::take(&mut memory.drift);
        (memory.air_jumps_used, memory.stamina_used) = (0, 0.0);
        memory.since_wall_jump.stop();
        if memory.action != Action::Dash {
            memory.dashes_used = 0;
        }
    } else if rose {
        // Coyote time is for walking off an edge, not for being thrown.
        memory.since_support.stop();
    }
    memory.can_cut &= velocity.y > 0.0 && !frame.climbing;
    let Memory { since_support, since_press, since_wall_jump, since_dash, since_action, .. } = memory;
    for stopwatch in [since_support, since_press, since_wall_jump, since_dash, since_action] {
        stopwatch.advance(dt);
    }

    frame.velocity = axes.to_world(velocity);
    if let Some(Jump { from, .. }) = events.jump {
        (frame.jumped, frame.air_jumped, frame.wall_jumped) = (true, from == Takeoff::Air, from == Takeoff::Wall);
    }
    frame.dashed = events.dashed;
    let was_thrown = std::mem::take(&mut memory.is_unannounced)
        && matches!(frame.state, MoveState::Launched | MoveState::KnockedBack);
    if events.dashed || was_thrown {
        // Also when the state was the same before.
        frame.started = Some(frame.state);
    }
}

/// Ends an action that the move has made impossible, and starts the launch from a bouncy floor.
#[inline(never)]
fn update_action(memory: &mut Memory, frame: &Frame, axes: BodyAxes, rose: bool, dt: f32) {
    let (attempted, rise) = (axes.to_local(frame.attempted_velocity), axes.to_local(frame.velocity).y);
    let is_stopped_vertically = frame.grounded || frame.head_bump.is_some();
    let is_over = match memory.action {
        Action::Ladder | Action::Hang | Action::WallClimb => frame.grounded,
        Action::Dash => {
            let is_stopped = (frame.blocked || attempted.x == 0.0) && (is_stopped_vertically || attempted.y == 0.0);
            is_stopped || frame.bounced
        }
        Action::Slide => frame.blocked || !frame.grounded,
        Action::PullUp => frame.head_bump.is_some(),
        Action::PullOver => memory.pull_left == 0.0 || (!rose && (frame.blocked || (!frame.grounded && dt > 0.0))),
        Action::Launch => rise <= 0.0,
        Action::Free | Action::KnockBack => false,
    };
    if is_over {
        if matches!(memory.action, Action::PullUp | Action::PullOver) && !frame.grounded {
            // A ledge that it could not get onto must not be caught again at once.
            memory.since_action.start();
        }
        memory.action = Action::Free;
    }
    if frame.bounced && frame.landed && rise > 0.0 && memory.action == Action::Free {
        (memory.action, memory.can_cut) = (Action::Launch, false);
    }
    if frame.bounced && frame.wall.is_some() {
        memory.drift = 0.0;
    }
}
