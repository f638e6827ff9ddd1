//! The numbers that make a platformer's feel.

use super::Integrator;
use super::table::{ANY, FRACTION, INCLINE, NOT_NEGATIVE, POSITIVE, fixed, length, tuning_table};

tuning_table! {
    /// How a [`Platformer`](crate::Platformer) or a [`FallingBody`](crate::FallingBody) moves, and how hits are judged.
    ///
    /// Start from [`challenge`](Self::challenge), which is the default, or from [`kid`](Self::kid), and change fields.
    /// Both are in pixels, for a body of about 34 x 52. Times are in seconds, and no field depends on which way is up.
    pub struct Tuning {
        /// Downward acceleration, in units/s². Raise it if jumps feel floaty.
        gravity: f32 = 1500.0, NOT_NEGATIVE, length;
        /// The greatest falling speed, in units/s. Lower it if long falls are too fast to steer.
        max_fall: f32 = 900.0, POSITIVE, length;
        /// Upward speed at take-off, in units/s. Raise it if ledges are out of reach. At 0 the body cannot jump.
        jump_speed: f32 = 590.0, NOT_NEGATIVE, length;
        /// Multiplies gravity while the body rises with jump held. Lower it if holding should jump higher than a tap.
        held_gravity: f32 = 1.0, POSITIVE, fixed;
        /// Multiplies gravity while the body falls. Raise it if the way down feels slow.
        fall_gravity: f32 = 1.0, POSITIVE, fixed;
        /// The share of its upward speed that a jump keeps when the button is let go. Lower it if taps jump too high.
        jump_cut: f32 = 1.0, FRACTION, fixed;
        /// A held jump hangs while its vertical speed is below this, in units/s. Raise it if there is no time to aim
        /// at the top of a jump. 0 is off.
        apex_speed: f32 = 0.0, NOT_NEGATIVE, length;
        /// Multiplies gravity during that hang. Lower it if the hang is too short to notice.
        apex_gravity: f32 = 0.5, POSITIVE, fixed;
        /// Seconds after leaving a ledge in which a jump still works. Raise it if jumps at edges are ignored.
        coyote_time: f32 = 0.06, NOT_NEGATIVE, fixed;
        /// Seconds for which a press waits for the ground. Raise it if jumps just before landing are ignored.
        jump_buffer: f32 = 0.08, NOT_NEGATIVE, fixed;
        /// How many more jumps the body has in the air. 1 is a double jump.
        air_jumps: u32 = 0, ANY, fixed;
        /// How a tick's distance is worked out. Choose [`Integrator::Exact`] if jumps change with the tick rate.
        integrator: Integrator = Integrator::SemiImplicit, ANY, fixed;

        /// Top running speed, in units/s. Raise it if gaps are too wide.
        run_speed: f32 = 260.0, NOT_NEGATIVE, length;
        /// How fast the body gains running speed, in units/s². Raise it if starts feel sluggish.
        acceleration: f32 = 2400.0, POSITIVE, length;
        /// How fast the body loses running speed, in units/s². Raise it if the floor feels like ice.
        deceleration: f32 = 3000.0, POSITIVE, length;
        /// The share of both that is left in the air. Raise it if jumps are hard to steer.
        air_control: f32 = 0.75, FRACTION, fixed;

        /// How far below a one-way platform's top the feet may be and still land on it, in units. Raise it if jumps
        /// that look high enough fall back through.
        land_tolerance: f32 = 8.0, NOT_NEGATIVE, length;
        /// The steepest ground, in radians. Raise it if the body slides off a hill that it should walk up.
        slope_limit: f32 = 50f32.to_radians(), INCLINE, fixed;
        /// The highest step that the body walks up or down, in units. Raise it if stairs or kerbs stop it.
        step_height: f32 = 0.0, NOT_NEGATIVE, length;
        /// How far a rising body is nudged round a ceiling's corner, in units. Raise it if jumps clip corners.
        corner_correction: f32 = 0.0, NOT_NEGATIVE, length;
        /// The share of a moving platform's speed that a jump from it keeps. Lower it if lifts fling the body.
        platform_momentum: f32 = 1.0, FRACTION, fixed;

        /// The greatest falling speed while pushing against a wall, in units/s. Lower it if walls go by too fast to
        /// jump from. 0 is off.
        wall_slide_speed: f32 = 0.0, NOT_NEGATIVE, length;
        /// Upward speed of a jump from a wall, in units/s. Raise it if shafts are hard to climb. 0 is off.
        wall_jump_speed: f32 = 0.0, NOT_NEGATIVE, length;
        /// Speed away from the wall in that jump, in units/s. Raise it if the far wall is out of reach.
        wall_jump_push: f32 = 300.0, NOT_NEGATIVE, length;
        /// Seconds without steering after that jump. Raise it if players can climb a single wall.
        wall_jump_lock: f32 = 0.15, NOT_NEGATIVE, fixed;
        /// How near a wall must be to slide on or jump from, in units. Raise it if wall jumps fail when the player
        /// turns away first.
        wall_reach: f32 = 4.0, POSITIVE, length;
        /// Speed on a ladder, in units/s. 0 is off; see also [`Platformer::ladders`](field@crate::Platformer::ladders).
        climb_speed: f32 = 0.0, NOT_NEGATIVE, length;

        /// How far below a target's top the feet may have been and still stomp it, in units. Raise it if stomps hurt.
        stomp_tolerance: f32 = 12.0, NOT_NEGATIVE, length;
        /// Upward speed after a stomp, in units/s. Raise it if stomps are hard to chain.
        stomp_bounce: f32 = 420.0, NOT_NEGATIVE, length;
        /// How far a hurtbox is set in from its hitbox's left, right and top, in units. Raise it if the empty corners
        /// of a sprite hurt.
        hurtbox_inset: f32 = 3.0, NOT_NEGATIVE, length;
        /// Multiplies a hurtbox's size, about its bottom centre. Lower it if near misses hurt.
        hurtbox_scale: f32 = 1.0, NOT_NEGATIVE, fixed;
        /// The overlap with a hurtbox that is forgiven on each axis, in units. Raise it if brushing past hurts.
        graze: f32 = 0.0, NOT_NEGATIVE, length;
        /// Seconds of safety after a hit, for [`Health::hit`](crate::Health::hit). Raise it if one enemy hits twice.
        safe_time: f32 = 1.6, NOT_NEGATIVE, fixed;
    }
}

impl Tuning {
    /// Tight timing and full-size hurtboxes. At 60 Hz it jumps 111.17 high.
    pub fn challenge() -> Self {
        Self::default()
    }

    /// Forgiving timing and small hurtboxes. At 60 Hz it jumps 156.27 high with the button held.
    pub fn kid() -> Self {
        Self {
            held_gravity: 0.72,
            coyote_time: 0.15,
            jump_buffer: 0.15,
            stomp_tolerance: 24.0,
            hurtbox_scale: 0.7,
            graze: 6.0,
            safe_time: 2.2,
            ..Self::challenge()
        }
    }
}
