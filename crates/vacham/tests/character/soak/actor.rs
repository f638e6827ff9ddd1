//! Any of the three controllers under random input, with what the promises need of its ticks.

use fastrand::Rng;
use vacham::{
    Aabb, Collider, ColliderId, FallingBody, Filter, Frame, Hit, Input, Integrator, MoveState, Platformer, Pose, Shape,
    TopDown, TopDownInput, TopDownTuning, Tuning, Vec2, World,
};

use super::room::{Room, between, within};
use crate::scene::{LADDER, WATER};

enum Controller {
    Hero(Platformer),
    Faller(FallingBody),
    Walker(TopDown),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Box,
    Ball,
    Capsule,
    /// A rectangle that turns.
    Car,
}

pub(super) struct Actor {
    controller: Controller,
    pub(super) body: ColliderId,
    form: Form,
    size: Vec2,
    input: Input,
    /// Since its last tick.
    pub(super) was_edited: bool,
    last: Option<Step>,
}

/// One tick, whichever controller made it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) state: MoveState,
    pub(super) bounds: Aabb,
    pub(super) moved: Vec2,
    /// The move that it asked for, if that is known.
    pub(super) asked: Option<Vec2>,
    pub(super) met_something: bool,
    /// It bounced, or shoved what it leans on.
    pub(super) was_jolted: bool,
    pub(super) is_stuck: bool,
    /// The velocity of the conveyor or the water that it is on or in.
    pub(super) current: Vec2,
    /// More than rounding can move the body by.
    pub(super) slack: f32,
}

const WAYS: [Vec2; 4] = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];

impl Form {
    /// Of this size, with `margin` more all round.
    fn shape(self, size: Vec2, margin: f32) -> Shape {
        let (half, reach) = (size / 2.0 + margin, Vec2::Y * (size.y - size.x) / 2.0);
        match self {
            Self::Box | Self::Car => Shape::rect(half * 2.0),
            Self::Ball => Shape::circle(half.x),
            Self::Capsule => Shape::capsule(-reach, reach, half.x),
        }
        .unwrap()
    }
}

fn tuning(rng: &mut Rng, form: Form) -> Tuning {
    let mut tuning = if rng.u8(..4) == 0 { Tuning::kid() } else { Tuning::pixel().scaled(4.0) };
    (tuning.step_height, tuning.air_jumps) = (f32::from(rng.u8(..2)) * 10.0, rng.u32(..2));
    tuning.buoyancy = between(rng, -0.5, 1.0);
    tuning.crouch_height *= f32::from(form == Form::Box);
    if rng.u8(..4) == 0 {
        (tuning.slope_limit, tuning.integrator) = (between(rng, 0.3, 1.3), Integrator::Exact);
    }
    tuning
}

impl Actor {
    pub(super) fn new(rng: &mut Rng, room: &mut Room) -> Self {
        let form = [Form::Box, Form::Box, Form::Box, Form::Ball, Form::Capsule, Form::Car][rng.usize(..6)];
        let size = match form {
            Form::Ball => Vec2::splat(32.0),
            _ if room.has_grid() => Vec2::new(32.0, [32.0, 48.0, 64.0][rng.usize(..3)]),
            _ => Vec2::new(between(rng, 20.0, 36.0), 44.0),
        };
        let collider = match form {
            Form::Box => Collider::rect(size),
            Form::Ball => Collider::circle(16.0),
            Form::Capsule => Collider::shape(form.shape(size, 0.0)),
            Form::Car => Collider::shape(form.shape(size, 0.0)).rotation(between(rng, 0.0, 3.0)),
        };
        let collider = collider.at(room.spot(rng, 40.0)).swept(rng.u8(..4) == 0).pushable(rng.u8(..4) == 0);
        let body = room.world.insert(collider.rider(true)).unwrap();
        if rng.bool() {
            // A sword, which does not stop its parent, and no other body either.
            room.world.insert(Collider::rect([30.0, 6.0]).at([20.0, 0.0]).parent(body).trigger(true)).unwrap();
        }
        let mut controller = match rng.u8(..4) {
            0 => Controller::Walker(TopDown::new(body, TopDownTuning::default())),
            1 => Controller::Faller(FallingBody::new(body, tuning(rng, form))),
            _ => Controller::Hero(Platformer::new(body, tuning(rng, form)).ladders(LADDER).water(WATER)),
        };
        if let Controller::Walker(walker) = &mut controller {
            walker.tuning.push_speed = f32::from(rng.bool()) * 100.0;
        }
        Self { controller, body, form, size, input: Input::new(), was_edited: false, last: None }
    }

    /// Holds other buttons from now on, and presses some once.
    pub(super) fn change_input(&mut self, rng: &mut Rng) {
        let mut axis = || [-1.0, 0.0, 1.0, between(rng, -1.0, 1.0)][rng.usize(..4)];
        let input = Input::new().run(axis()).climb(axis());
        let mut one_in = |count: u8| rng.u8(..count) == 0;
        let input = input.jump_pressed(one_in(2)).jump_held(one_in(2)).drop_through(one_in(6)).dash_pressed(one_in(4));
        self.input = input.crouch(one_in(4)).grab(one_in(3)).glide(one_in(4));
    }

    /// Does what a game may do to a controller between ticks.
    pub(super) fn meddle(&mut self, rng: &mut Rng) {
        let (velocity, up) = (within(rng, 1500.0), WAYS[rng.usize(..4)]);
        match (&mut self.controller, rng.u8(..4)) {
            (Controller::Hero(hero), 0) => hero.set_up(up).unwrap(),
            (Controller::Hero(hero), 1) => hero.launch(velocity).unwrap(),
            (Controller::Hero(hero), 2) => hero.knock_back(velocity).unwrap(),
            (Controller::Hero(hero), _) => hero.reset(),
            (Controller::Faller(faller), 0) => faller.set_up(up).unwrap(),
            (Controller::Faller(faller), _) => faller.velocity = velocity * 0.3,
            (Controller::Walker(walker), _) => walker.knock_back(velocity).unwrap(),
        }
    }

    /// Changes the body a little, as a sprite's frames and flips do.
    pub(super) fn edit_body(&mut self, rng: &mut Rng, world: &mut World) {
        // Edits that no tick can undo would add up to a teleport.
        if self.last.is_none_or(|last| last.is_stuck) {
            return;
        }
        let (body, size) = (self.body, self.size * between(rng, 0.8, 1.1));
        match (rng.u8(..4), self.form) {
            (0, Form::Box) => world.set_size(body, size),
            (0, Form::Ball) => world.set_radius(body, size.x / 2.0),
            (0, Form::Capsule) => world.set_shape(body, self.form.shape(size, 0.0)),
            (0, Form::Car) => world.rotate(body, between(rng, -0.2, 0.2)),
            (1, _) => world.set_scale(body, Vec2::new(WAYS[rng.usize(..2) * 2].x, 1.0) * between(rng, 0.9, 1.1)),
            (2, _) => world.set_offset(body, within(rng, 1.5)),
            _ => world.translate(body, within(rng, 2.0)),
        }
        .unwrap();
        self.was_edited = true;
    }

    /// Whether its shape, moved by `offset` and grown by so many `tolerances`, overlaps anything.
    pub(super) fn overlaps(&self, world: &World, offset: Vec2, tolerances: f32, filter: Filter) -> bool {
        let own = world.collider(self.body).unwrap();
        let shape = self.form.shape(own.size() * own.scale().abs(), tolerances * own.tolerance().max_element());
        world.overlaps_any(&shape, Pose::new(own.bounds().center() + offset, own.rotation()), filter)
    }

    /// Short moves, any of which would be headway the way that it is steered.
    pub(super) fn ways_ahead(&self, world: &World) -> Vec<Vec2> {
        let (run, up, tuning) = match &self.controller {
            Controller::Hero(hero) => (self.input.run, hero.up(world), hero.tuning),
            Controller::Faller(faller) => {
                (faller.velocity.dot(faller.up(world).perp().abs()) / 100.0, faller.up(world), faller.tuning)
            }
            Controller::Walker(_) => {
                let steering = Some(Vec2::new(self.input.run, self.input.climb)).filter(|way| way.length() > 0.2);
                let ways = steering
                    .map(|way| [-1.0, -0.5, 0.0, 0.5, 1.0].map(|by| way.normalize().rotate(Vec2::from_angle(by))));
                return ways.into_iter().flatten().collect();
            }
        };
        let (across, gradient) = (up.perp().abs() * run.signum(), (tuning.slope_limit * 0.9).tan());
        if run.abs() > 0.2 { vec![across, across + up * gradient] } else { Vec::new() }
    }

    /// Whether the shape that it moves as would meet nothing on a move by `delta`.
    pub(super) fn has_room(&self, world: &World, delta: Vec2) -> bool {
        let own = world.collider(self.body).unwrap();
        let (shape, filter) = (self.form.shape(own.size() * own.scale().abs(), 0.0), Filter::seen_by(self.body));
        let hit = match self.controller {
            Controller::Walker(_) if self.form != Form::Box => {
                world.cast_shape(&shape, Pose::new(own.bounds().center(), own.rotation()), delta, filter)
            }
            // A slanting cast passes a ledge that is a little over the tolerance, though the way leads into its face.
            _ => [delta, delta.with_x(0.0), delta.with_y(0.0)].into_iter().find_map(|way| {
                let is_in_the_way = |hit: &Hit| {
                    hit.distance <= own.tolerance().max_element() && hit.normal.dot(delta.normalize()) < -0.01
                };
                world.cast_rect(own.bounds(), way, filter).filter(|hit| way == delta || is_in_the_way(hit))
            }),
        };
        hit.is_none()
    }

    pub(super) fn tick(&mut self, world: &mut World, dt: f32) -> Step {
        let (input, slack) = (self.input.take(), 4.0 * world.tolerance(self.body).unwrap().max_element());
        let was_conveyed = self.last.is_none_or(|last| last.current != Vec2::ZERO);
        let step = match &mut self.controller {
            Controller::Hero(hero) => {
                let is_plain = !was_conveyed && hero.tuning.integrator == Integrator::SemiImplicit;
                let frame = hero.update(world, input, dt).unwrap();
                let mut step = side_on(world, &frame, is_plain.then_some(dt), slack);
                let up = hero.up(world);
                if frame.climbing && input.climb > 0.0 && frame.attempted_velocity.dot(up) == 0.0 {
                    // The last step up a ladder ends at rest, so the velocity does not show it.
                    step.asked = step.asked.map(|asked| asked + up * step.moved.dot(up).max(0.0));
                }
                step
            }
            Controller::Faller(faller) => {
                let is_plain = !was_conveyed && faller.tuning.integrator == Integrator::SemiImplicit;
                let frame = faller.update(world, dt).unwrap();
                side_on(world, &frame, is_plain.then_some(dt), slack)
            }
            Controller::Walker(walker) => {
                let steering = TopDownInput::new().direction([input.run, input.climb]).dash_pressed(input.dash_pressed);
                let frame = walker.update(world, steering, dt).unwrap();
                let current = frame.surface.velocity;
                Step {
                    state: frame.state,
                    bounds: frame.bounds,
                    moved: frame.moved,
                    asked: (frame.state == MoveState::Running).then_some((walker.velocity + current) * dt),
                    met_something: frame.wall.is_some(),
                    was_jolted: frame.bounced,
                    is_stuck: frame.stuck.is_some(),
                    current,
                    slack,
                }
            }
        };
        (self.was_edited, self.last) = (false, Some(step));
        step
    }
}

/// `dt` is given if the tick's move is simply its velocity times that.
fn side_on(world: &World, frame: &Frame, dt: Option<f32>, slack: f32) -> Step {
    use MoveState::{Dashing, Hanging, PullingUp, Pushing, Swimming, WallClimbing};
    let was_resized = !frame.bounds.size().abs_diff_eq(frame.previous_bounds.size(), slack);
    let is_placed = matches!(frame.state, Dashing | Hanging | PullingUp | Pushing | Swimming | WallClimbing);
    let is_plain = !(frame.jumped || was_resized || is_placed);
    let center = frame.bounds.center();
    let water = world.raycast(center, center, Filter::triggers().mask(WATER));
    Step {
        state: frame.state,
        bounds: frame.bounds,
        moved: center - frame.previous_bounds.center(),
        asked: dt.filter(|_| is_plain).map(|dt| frame.attempted_velocity * dt),
        met_something: frame.ground.or(frame.wall).or(frame.head_bump).is_some(),
        was_jolted: frame.bounced
            || (!frame.blocked && frame.wall.is_some_and(|wall| world.is_pushable(wall.collider).unwrap())),
        is_stuck: frame.stuck.is_some(),
        current: frame.surface.velocity + water.map_or(Vec2::ZERO, |water| world.surface_at(&water).velocity),
        slack,
    }
}
