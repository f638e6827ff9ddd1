//! The hero of a platformer.

mod dash;
mod jumps;
mod ladder;
pub(super) mod memory;
mod swim;
mod tick;
mod walls;

use glam::Vec2;

use self::memory::{Action, Memory, TickEvents};
use self::tick::PlatformerTick;
use super::{Frame, Input, Motor, MotorTick, MoveState, Tuning};
use crate::error::{self, Error};
use crate::geometry::vec2;
use crate::{ColliderId, Layers, World};

/// A kinematic character controller that runs and jumps, on slopes, one-way platforms and moving platforms.
///
/// Its [`Tuning`] turns on more: wall jumps, ladders, a dash, crouching, ledges, wall climbing, swimming and gliding.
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
#[doc(alias = "character controller", alias = "kinematic", alias = "CharacterBody2D")]
#[derive(Clone, Debug, PartialEq)]
pub struct Platformer {
    /// The collider that it moves.
    pub body: ColliderId,
    /// In units/s, along the world's axes. The game may write it between ticks; see also [`launch`](Self::launch).
    pub velocity: Vec2,
    /// The game may change it between ticks.
    pub tuning: Tuning,
    /// The x that the body's left side never passes.
    pub left: Option<f32>,
    /// The x that the body's right side never passes.
    pub right: Option<f32>,
    /// The triggers on these layers are ladders. The tuning needs a `climb_speed` too.
    pub ladders: Layers,
    /// The triggers on these layers are water. The tuning needs a `swim_speed` too.
    pub water: Layers,
    pub(super) motor: Motor,
    pub(super) memory: Memory,
}

impl Platformer {
    /// A controller at rest for the collider `body`.
    pub fn new(body: ColliderId, tuning: Tuning) -> Self {
        let (ladders, water, motor, memory) = (Layers::NONE, Layers::NONE, Motor::new(), Memory::default());
        Self { body, velocity: Vec2::ZERO, tuning, left: None, right: None, ladders, water, motor, memory }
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

    /// Sets [`water`](field@Self::water).
    #[must_use]
    pub fn water(self, water: Layers) -> Self {
        Self { water, ..self }
    }

    /// Gives the body an up of its own, along x or y, from the next tick. Its velocity stays as it is in the world.
    #[doc(alias = "gravity")]
    pub fn set_up(&mut self, up: impl Into<[f32; 2]>) -> Result<(), Error> {
        self.motor.set_up(up)
    }

    /// Its up, as a unit vector: the world's, until [`set_up`](Self::set_up) is called.
    pub fn up(&self, world: &World) -> Vec2 {
        self.motor.axes(world).up()
    }

    /// What it was doing as the last tick ended.
    pub fn state(&self) -> MoveState {
        self.motor.state()
    }

    /// Whether the last tick ended on the ground.
    pub fn is_grounded(&self) -> bool {
        self.motor.is_grounded()
    }

    /// Whether the last tick ended on a ladder.
    pub fn is_climbing(&self) -> bool {
        self.memory.action == Action::Ladder
    }

    /// Whether the last tick ended with the body shrunk to the tuning's `crouch_height`.
    pub fn is_crouched(&self) -> bool {
        self.motor.is_crouched()
    }

    /// The way that it last ran, dashed or held on: -1 or 1, with the sign of [`Input::run`](field@Input::run).
    pub fn facing(&self) -> f32 {
        self.memory.facing()
    }

    /// How many more jumps it can make before it must land.
    pub fn air_jumps_left(&self) -> u32 {
        self.tuning.air_jumps.saturating_sub(self.memory.air_jumps_used)
    }

    /// How many more dashes it can make before it must land.
    pub fn dashes_left(&self) -> u32 {
        self.tuning.dash_charges.saturating_sub(self.memory.dashes_used)
    }

    /// Whether a press of the dash button would start a dash now.
    pub fn can_dash(&self) -> bool {
        self.memory.can_dash(&self.tuning)
    }

    /// For how many more seconds it can climb walls before it must land.
    pub fn stamina(&self) -> f32 {
        (self.tuning.wall_stamina - self.memory.stamina_used).max(0.0)
    }

    /// Gives back all its air jumps, as landing does.
    pub fn refill_air_jumps(&mut self) {
        self.memory.air_jumps_used = 0;
    }

    /// Gives back all its dashes, as landing does. It does not end a cooldown.
    pub fn refill_dashes(&mut self) {
        self.memory.dashes_used = 0;
    }

    /// Gives back all its stamina, as landing does.
    pub fn refill_stamina(&mut self) {
        self.memory.stamina_used = 0.0;
    }

    /// Springs up from a stomp at the tuning's `stomp_bounce`, with its air jumps and dashes back. Whatever the body
    /// overlaps now does not hurt it on the way up.
    pub fn bounce(&mut self, world: &World) {
        let axes = self.motor.axes(world);
        let mut run = axes.to_local(self.velocity).x;
        if self.memory.action == Action::Dash {
            run = run.max(-self.tuning.run_speed).min(self.tuning.run_speed);
        }
        self.velocity = axes.to_world([run, self.tuning.stomp_bounce]);
        self.motor.mark_stomp_bounce();
        self.refill_air_jumps();
        self.refill_dashes();
        if self.memory.action != Action::KnockBack {
            self.memory.action = Action::Free;
        }
    }

    /// Throws the body at `velocity`, as a spring or a pogo does. It rises to its apex under plain gravity, whatever the
    /// jump button does, and can be steered. This ends any other move. The fall cap still holds.
    #[doc(alias = "spring", alias = "impulse")]
    pub fn launch(&mut self, velocity: impl Into<[f32; 2]>) -> Result<(), Error> {
        self.throw(vec2(velocity), Action::Launch)
    }

    /// Throws the body at `velocity`, and ignores all input for the tuning's `knock_back_time`. This ends any other move.
    pub fn knock_back(&mut self, velocity: impl Into<[f32; 2]>) -> Result<(), Error> {
        self.throw(vec2(velocity), Action::KnockBack)?;
        self.memory.since_action.start();
        Ok(())
    }

    fn throw(&mut self, velocity: Vec2, action: Action) -> Result<(), Error> {
        self.velocity = error::point("velocity", velocity)?;
        self.memory.interrupt(action);
        self.memory.since_press.stop();
        self.memory.is_unannounced = true;
        Ok(())
    }

    /// Stops, ends any move, and forgets the ground and any buffered jump. Call it after a teleport, such as a respawn.
    ///
    /// It keeps its up and its facing. A crouched body stands up on its next tick.
    pub fn reset(&mut self) {
        self.velocity = Vec2::ZERO;
        self.motor.reset();
        self.memory = Memory { faces_left: self.memory.faces_left, ..Memory::default() };
    }

    /// Runs one tick of `dt` seconds, and marks the body a rider of moving platforms.
    ///
    /// A body that overlaps a solid by up to half its shorter side is first freed. A deeper one is reported as `stuck`.
    pub fn update(&mut self, world: &mut World, input: Input, dt: f32) -> Result<Frame, Error> {
        let input = input.checked()?;
        if self.motor.may_settle()
            && let Some(frame) = self.settle(world, input, dt)
        {
            return Ok(frame);
        }
        self.play(world, input, dt, false)
    }

    #[inline(never)]
    fn play(&mut self, world: &mut World, input: Input, dt: f32, is_rehearsal: bool) -> Result<Frame, Error> {
        let (ladders, water) = (self.ladders, self.water);
        self.run_tick(world, input, dt, |hero| {
            hero.tick.is_rehearsal = is_rehearsal;
            hero.decide_motion(ladders, water)
        })
    }

    /// Runs a tick in which the body stays put, if it would only jitter.
    #[cold]
    fn settle(&mut self, world: &mut World, input: Input, dt: f32) -> Option<Frame> {
        let (mut copy, actor) = (Self { velocity: Vec2::ZERO, ..self.clone() }, (self.body, &self.tuning, input.run));
        let met = self.motor.rehearse(world, actor, dt, &mut |world| copy.play(world, input, dt, true))?;
        let frame = self.run_tick(world, input, dt, |hero| hero.stay_put());
        Some(met.add_to(frame.ok()?))
    }

    /// Runs one tick in which the game's `steps` decide the motion, in place of [`update`](Self::update): for a
    /// grappling hook, a cutscene or a move of its own. If they change nothing, the body goes on at its velocity, with
    /// no gravity.
    ///
    /// It ends any built-in move. Ground, platforms, coyote time, air jumps and cooldowns are still tracked, so
    /// `update` can take over again on any tick.
    ///
    /// ```
    /// use vacham::{Collider, Platformer, Tuning, World};
    ///
    /// let mut world = World::new();
    /// let mut player = Platformer::new(world.insert(Collider::rect([34.0, 52.0]))?, Tuning::kid());
    /// let frame = player.drive(&mut world, 0.5, |tick| {
    ///     tick.set_velocity([600.0, 0.0]);
    ///     Ok(())
    /// })?;
    /// assert_eq!(frame.bounds.center().x, 300.0);
    /// # Ok::<(), vacham::Error>(())
    /// ```
    pub fn drive(
        &mut self,
        world: &mut World,
        dt: f32,
        steps: impl FnOnce(&mut MotorTick) -> Result<(), Error>,
    ) -> Result<Frame, Error> {
        self.run_tick(world, Input::new(), dt, |hero| {
            hero.update_support();
            hero.memory.interrupt(Action::Free);
            hero.tick.set_state(MoveState::Driven);
            steps(hero.tick)
        })
    }

    #[inline(always)]
    fn run_tick(
        &mut self,
        world: &mut World,
        input: Input,
        dt: f32,
        steps: impl FnOnce(&mut PlatformerTick) -> Result<(), Error>,
    ) -> Result<Frame, Error> {
        let Self { body, velocity, tuning, left, right, motor, memory, .. } = self;
        let (before, axes, mut events) = (*memory, motor.axes(world), TickEvents::default());
        let mut outcome = motor.update(
            world,
            *body,
            tuning,
            *velocity,
            dt,
            #[inline(always)]
            |tick| {
                tick.keep_between(*left, *right);
                let mut hero = PlatformerTick { tuning: tick.tuning(), tick, input, memory, events };
                steps(&mut hero)?;
                events = TickEvents { rose: hero.tick.is_rising(), ..hero.events };
                Ok(())
            },
        );
        match &mut outcome {
            Ok(frame) => {
                memory::finish_tick(memory, frame, events, axes, dt);
                *velocity = frame.velocity;
            }
            Err(_) => *memory = before,
        }
        outcome
    }
}
