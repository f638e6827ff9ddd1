//! The hero of a platformer.

use glam::Vec2;

use super::fit::Fit;
use super::hero::{Hero, Jump, Memory};
use super::tick::{Footing, Tick};
use super::{Frame, Input, Tuning};
use crate::version::Version;
use crate::{ColliderId, Error, Layers, World};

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
    version: Version,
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
    /// The triggers on these layers are ladders. The tuning needs a `climb_speed` too.
    pub ladders: Layers,
    fit: Fit,
    footing: Footing,
    memory: Memory,
}

impl Platformer {
    /// A controller at rest for the collider `body`.
    pub fn new(body: ColliderId, tuning: Tuning) -> Self {
        let (fit, footing, memory) = Default::default();
        Self {
            version: Version,
            velocity: Vec2::ZERO,
            tuning,
            left: None,
            right: None,
            ladders: Layers::NONE,
            body,
            fit,
            footing,
            memory,
        }
    }

    /// Sets both [`left`](Self::left) and [`right`](Self::right).
    #[must_use]
    pub fn between(self, left: f32, right: f32) -> Self {
        Self { left: Some(left), right: Some(right), ..self }
    }

    /// Sets [`ladders`](field@Self::ladders).
    #[must_use]
    pub fn ladders(self, ladders: Layers) -> Self {
        Self { ladders, ..self }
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
    ///
    /// A body that was put, or has grown, into a solid is first freed, if that takes no more than half its shorter side.
    pub fn update(&mut self, world: &mut World, input: Input, dt: f32) -> Result<Frame, Error> {
        let mut fit = self.fit;
        fit.then(world, self.body, |world| self.tick(world, input, dt)).inspect(|_| self.fit = fit)
    }

    #[inline(always)]
    fn tick(&mut self, world: &mut World, input: Input, dt: f32) -> Result<Frame, Error> {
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
