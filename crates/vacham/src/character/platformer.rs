//! The hero of a platformer.

use glam::Vec2;

use super::ladder::Ladder;
use super::stopwatch::Stopwatch;
use super::tick::{Footing, Tick};
use super::{Frame, Input, Tuning};
use crate::{ColliderId, Error, Layers, World};

/// A surface whose normal points further down than this is a ceiling, not a wall.
const OVERHANG: f32 = -0.5;

/// A hero who runs and jumps, on slopes, one-way platforms and moving platforms.
///
/// ```
/// use vacham::{Aabb, Collider, Input, Platformer, Tuning, World};
///
/// let mut world = World::new();
/// world.insert(Collider::from_aabb(Aabb::from_xywh(0.0, 480.0, 800.0, 40.0)))?;
/// let hero = world.insert(Collider::rect([34.0, 52.0]).at([100.0, 454.0]))?;
/// let mut player = Platformer::new(hero, Tuning::kid());
///
/// let input = Input::new().run(1.0).jump_pressed(true).jump_held(true);
/// let frame = player.update(&mut world, input, 1.0 / 60.0)?;
/// assert!(frame.jumped && !frame.grounded);
/// # Ok::<(), vacham::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Platformer {
    /// The collider that it moves.
    pub body: ColliderId,
    /// In units/s, along the world's axes. The game may write it between ticks, for a spring or a knock-back.
    pub velocity: Vec2,
    /// The game may change it between ticks.
    pub tuning: Tuning,
    /// The x that the body's left side never passes.
    pub left: Option<f32>,
    /// The x that the body's right side never passes.
    pub right: Option<f32>,
    ladders: Layers,
    footing: Footing,
    memory: Memory,
}

/// What the controller remembers of earlier ticks, apart from the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Memory {
    since_support: Stopwatch,
    since_press: Stopwatch,
    since_wall_jump: Stopwatch,
    air_jumps_used: u32,
    /// Letting go of the button would still cut the jump short.
    can_cut: bool,
    climbing: bool,
    /// The least corner of the body's box as the last tick ended.
    rested_at: Vec2,
    /// The velocity of the last ground.
    platform_velocity: Vec2,
    /// The part of the horizontal velocity that came from a platform. Steering leaves it alone until the body lands.
    drift: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Jump {
    Ground,
    Wall,
    Air,
}

impl Platformer {
    /// A controller at rest for the collider `body`.
    pub fn new(body: ColliderId, tuning: Tuning) -> Self {
        let (footing, memory) = Default::default();
        Self { velocity: Vec2::ZERO, tuning, left: None, right: None, ladders: Layers::NONE, body, footing, memory }
    }

    /// Sets both [`left`](Self::left) and [`right`](Self::right).
    #[must_use]
    pub fn between(self, left: f32, right: f32) -> Self {
        Self { left: Some(left), right: Some(right), ..self }
    }

    /// Makes the triggers on these layers ladders. The tuning needs a `climb_speed` too.
    #[must_use]
    pub fn ladders(self, ladders: Layers) -> Self {
        Self { ladders, ..self }
    }

    /// The layers given to [`ladders`](Self::ladders).
    pub fn ladder_layers(&self) -> Layers {
        self.ladders
    }

    /// Whether the last tick ended on the ground.
    pub fn is_grounded(&self) -> bool {
        self.footing.ground.is_some()
    }

    /// Whether the last tick ended on a ladder.
    pub fn is_climbing(&self) -> bool {
        self.memory.climbing
    }

    /// How many more jumps it can make before it must land.
    pub fn air_jumps_left(&self) -> u32 {
        self.tuning.air_jumps.saturating_sub(self.memory.air_jumps_used)
    }

    /// Springs up from a stomp at the tuning's `stomp_bounce`, with its air jumps back. Whatever the body overlaps
    /// now does not hurt it on the way up.
    pub fn bounce(&mut self, world: &World) {
        self.velocity.y = self.tuning.stomp_bounce * world.up().y;
        self.footing.rebounding = true;
        self.memory.air_jumps_used = 0;
        self.memory.climbing = false;
    }

    /// Stops, and forgets the ground and any buffered jump. Call it after a teleport, such as a respawn.
    pub fn reset(&mut self) {
        (self.velocity, self.footing, self.memory) = Default::default();
    }

    /// Runs one tick of `dt` seconds, and marks the body a rider of moving platforms.
    pub fn update(&mut self, world: &mut World, input: Input, dt: f32) -> Result<Frame, Error> {
        let input = input.checked()?;
        let tick = Tick::begin(world, self.body, &self.tuning, self.velocity, self.footing, dt)?;
        let mut hero = Hero { tick, input, memory: self.memory };

        hero.feel_support();
        hero.read_buttons();
        let jump = hero.jump()?;
        hero.cut_jump();
        let mut wall_sliding = false;
        if let Some(ladder) = hero.ladder(self.ladders, jump) {
            hero.tick.climb(ladder, input);
        } else {
            hero.steer(jump);
            wall_sliding = hero.fall()?;
        }
        let mut frame = hero.tick.travel(self.left, self.right)?;
        hero.remember(&frame);

        (self.velocity, self.footing, self.memory) = (hero.tick.velocity(), hero.tick.footing, hero.memory);
        frame.jumped = jump.is_some();
        frame.air_jumped = jump == Some(Jump::Air);
        frame.wall_jumped = jump == Some(Jump::Wall);
        frame.wall_sliding = wall_sliding && !frame.grounded;
        Ok(frame)
    }
}

/// A platformer in the middle of a tick.
struct Hero<'a> {
    tick: Tick<'a>,
    input: Input,
    memory: Memory,
}

impl Hero<'_> {
    /// Ground or a ladder renews the coyote time, and ground tells its speed.
    fn feel_support(&mut self) {
        let Self { tick, memory, .. } = self;
        if tick.footing.ground.is_none() && !memory.climbing {
            return;
        }
        memory.since_support.start();
        memory.platform_velocity = match tick.footing.ground {
            Some(ground) if tick.start.min != memory.rested_at && tick.dt > 0.0 => {
                // The platform may have been removed since it carried the body.
                tick.world.last_platform_move(ground.collider).unwrap_or_default() / tick.dt
            }
            _ => Vec2::ZERO,
        };
    }

    fn read_buttons(&mut self) {
        if self.input.jump_pressed {
            self.memory.since_press.start();
        }
        if self.input.drop_through && self.tick.start_drop(self.input.run * self.tick.tuning.run_speed) {
            self.input.jump_pressed = false;
            self.memory.since_press.stop();
            self.memory.since_support.stop();
        }
    }

    /// Takes the best jump that a fresh or buffered press allows: from the ground, else a wall, else the air.
    fn jump(&mut self) -> Result<Option<Jump>, Error> {
        let tuning = self.tick.tuning;
        if !self.memory.since_press.within(tuning.jump_buffer) || tuning.jump_speed == 0.0 {
            return Ok(None);
        }
        let (jump, speed) = if self.memory.since_support.within(tuning.coyote_time) {
            let kept = self.memory.platform_velocity * tuning.platform_momentum;
            self.memory.drift = kept.x;
            self.tick.run.speed += kept.x;
            (Jump::Ground, tuning.jump_speed + (kept.y * self.tick.up).max(0.0))
        } else if let Some(side) = self.wall_to_jump_from()? {
            self.memory.since_wall_jump.start();
            self.memory.drift = 0.0;
            self.tick.run.speed = -side * tuning.wall_jump_push;
            (Jump::Wall, tuning.wall_jump_speed)
        } else if self.input.jump_pressed && self.memory.air_jumps_used < tuning.air_jumps {
            self.memory.air_jumps_used += 1;
            (Jump::Air, tuning.jump_speed)
        } else {
            return Ok(None);
        };
        // A jump never slows a body that a spring has thrown faster.
        self.tick.rise.speed = self.tick.rise.speed.max(speed);
        self.memory.since_press.stop();
        self.memory.since_support.stop();
        self.memory.can_cut = true;
        Ok(Some(jump))
    }

    fn wall_to_jump_from(&self) -> Result<Option<f32>, Error> {
        if self.tick.tuning.wall_jump_speed > 0.0 {
            // Between two walls, the player means to jump the way that they steer.
            let behind = if self.input.run > 0.0 { -1.0 } else { 1.0 };
            for side in [behind, -behind] {
                if self.has_wall_at(side)? {
                    return Ok(Some(side));
                }
            }
        }
        Ok(None)
    }

    fn has_wall_at(&self, side: f32) -> Result<bool, Error> {
        let tick = &self.tick;
        let movement = tick.probe(Vec2::new(side * tick.tuning.wall_reach, 0.0), tick.options())?;
        Ok(movement.hit_x.is_some_and(|wall| wall.normal.y * tick.up > OVERHANG))
    }

    fn cut_jump(&mut self) {
        if self.memory.can_cut && !self.input.jump_held && self.tick.rise.speed > 0.0 {
            self.tick.rise.speed *= self.tick.tuning.jump_cut;
            self.memory.can_cut = false;
        }
    }

    fn ladder(&self, ladders: Layers, jump: Option<Jump>) -> Option<Ladder> {
        if jump.is_some() { None } else { self.tick.hold_ladder(ladders, self.input, self.memory.climbing) }
    }

    fn steer(&mut self, jump: Option<Jump>) {
        let Self { tick, memory, input } = self;
        let tuning = tick.tuning;
        let (own_speed, wanted) = (tick.run.speed - memory.drift, input.run * tuning.run_speed);
        let rate = if own_speed * wanted < 0.0 {
            tuning.acceleration.max(tuning.deceleration)
        } else if own_speed.abs() > wanted.abs() {
            tuning.deceleration
        } else {
            tuning.acceleration
        };
        let on_ground = tick.footing.ground.is_some();
        let control = if on_ground {
            1.0
        } else if memory.since_wall_jump.left_of(tuning.wall_jump_lock).is_some() {
            0.0
        } else {
            tuning.air_control
        };
        tick.run = tuning.approach(tick.run.speed, wanted + memory.drift, rate * control, tick.dt);
        if on_ground && jump.is_some() {
            // The platform has carried the body for this tick already.
            tick.run.distance -= memory.drift * tick.dt;
        }
    }

    /// Gravity and the fall cap. Tells whether a wall lowered the cap.
    fn fall(&mut self) -> Result<bool, Error> {
        let tuning = self.tick.tuning;
        let may_slide = tuning.wall_slide_speed > 0.0
            && self.tick.footing.ground.is_none()
            && self.tick.rise.speed <= 0.0
            && self.input.run != 0.0;
        let sliding = may_slide && self.has_wall_at(self.input.run.signum())?;
        let max_fall = if sliding { tuning.wall_slide_speed.min(tuning.max_fall) } else { tuning.max_fall };
        self.tick.apply_gravity(self.input.jump_held, max_fall);
        Ok(sliding)
    }

    fn remember(&mut self, frame: &Frame) {
        let Self { tick, memory, .. } = self;
        if frame.blocked || frame.climbing {
            memory.drift = 0.0;
        }
        if frame.blocked {
            tick.run.speed = 0.0;
        }
        if frame.grounded || frame.climbing {
            tick.run.speed -= std::mem::take(&mut memory.drift);
            memory.air_jumps_used = 0;
            memory.since_wall_jump.stop();
        } else if tick.is_rising() {
            // Coyote time is for walking off an edge, not for being thrown.
            memory.since_support.stop();
        }
        memory.can_cut &= tick.rise.speed > 0.0 && !frame.climbing;
        memory.climbing = frame.climbing;
        memory.rested_at = frame.bounds.min;
        for stopwatch in [&mut memory.since_support, &mut memory.since_press, &mut memory.since_wall_jump] {
            stopwatch.advance(tick.dt);
        }
    }
}
