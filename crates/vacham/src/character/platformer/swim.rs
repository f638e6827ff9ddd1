//! Swimming. Water is a trigger that the body's centre is in.

use glam::Vec2;

use super::memory::Action;
use super::tick::PlatformerTick;
use crate::character::{AxisMotion, MoveState};
use crate::geometry::tolerance;
use crate::{Filter, Layers};

/// The share of a floating body's height that is out of the water.
const HEIGHT_ABOVE_WATER: f32 = 0.25;

/// The water that a body is in.
#[derive(Clone, Copy)]
pub(super) struct Water {
    /// How far the body can rise before it floats, if its head is out. Negative if it is higher than that.
    room_above: Option<f32>,
    /// The local velocity of the trigger's surface.
    current: Vec2,
    layers: Layers,
}

impl Water {
    pub(super) fn is_at_surface(self) -> bool {
        self.room_above.is_some()
    }

    /// Whether the current beats a swim across, so that it would bring back a climber who left a ladder that way.
    pub(super) fn beats(self, stick: Vec2, swim_speed: f32) -> bool {
        (stick.clamp_length_max(1.0).x * swim_speed + self.current.x) * stick.x < 0.0
    }
}

impl PlatformerTick<'_, '_> {
    #[inline(always)]
    pub(super) fn find_water(&self, layers: Layers) -> Option<Water> {
        if layers == Layers::NONE || self.tuning.swim_speed == 0.0 { None } else { self.probe_water(layers) }
    }

    fn probe_water(&self, layers: Layers) -> Option<Water> {
        let Self { tick, tuning, memory, input, .. } = self;
        // Ducking in the shallows must not start a swim, which would stand the body up again.
        if tick.is_grounded() && tick.is_crouched() && input.crouch {
            return None;
        }
        let (world, axes, center) = (tick.world(), tick.axes(), tick.bounds().center());
        let filter = Filter::triggers().mask(layers).ignore(tick.body());
        let water = world.raycast(center, center, filter)?;
        let height = self.local_bounds().size().y;
        let dry =
            world.raycast(center + axes.up() * (height * 0.5), center, filter).map_or(height * 0.5, |top| top.distance);
        let room_above = (dry > 0.0).then_some(height * HEIGHT_ABOVE_WATER - dry);
        let current = axes.to_local(world.surface_at(&water).velocity);
        let is_leaping = memory.can_cut || tick.rise.speed > tuning.swim_speed + current.y.max(0.0);
        (room_above.is_none() || !is_leaping).then_some(Water { room_above, current, layers })
    }

    /// Swims, if the body is in water and has not just jumped out or caught a ledge, and tells whether it did.
    #[inline(always)]
    pub(super) fn swim(&mut self, water: Option<Water>) -> bool {
        let is_able = self.events.jump.is_none() && !matches!(self.memory.action, Action::KnockBack | Action::Hang);
        water.filter(|_| is_able).map(|water| self.steer_in_water(water)).is_some()
    }

    fn steer_in_water(&mut self, water: Water) {
        let slack = tolerance(self.local_bounds()).y;
        let (tuning, input) = (self.tuning, self.input);
        self.memory.interrupt(Action::Free);
        let climb = if input.climb == 0.0 && input.jump_held { 1.0 } else { input.climb };
        let stick = Vec2::new(input.run, climb).clamp_length_max(1.0);
        let effort = if climb == 0.0 { stick.with_y(tuning.buoyancy) } else { stick };
        let mut wanted =
            (effort * tuning.swim_speed).with_x(self.against_conveyor(effort.x * tuning.swim_speed)) + water.current;
        let tick = &mut *self.tick;
        let floats = wanted.y > 0.0;
        let room_above = water.room_above.map(|room| if room.abs() > slack { room } else { 0.0 });
        if floats && room_above.is_some_and(|room| room < 0.0) {
            wanted.y = -wanted.y;
        }
        let dt = tick.dt();
        let approach = |speed: f32, wanted: f32| {
            // A dive or a dash is braked as hard as a run is.
            let is_plunging = speed.abs() > tuning.swim_speed.max(wanted.abs());
            let rate = if is_plunging { tuning.deceleration } else { tuning.acceleration * tuning.swim_control };
            tuning.approach(speed, wanted, rate, dt)
        };
        (tick.run, tick.rise) = (approach(tick.run.speed, wanted.x), approach(tick.rise.speed, wanted.y));
        // It stops where it floats, from below or from gently above, and does not bob.
        if let Some(room) = room_above {
            let rises_past = tick.rise.distance > room.max(0.0);
            let settles = floats && room < 0.0 && tick.rise.distance < room && tick.rise.speed >= wanted.y;
            if rises_past || settles {
                tick.rise = AxisMotion::shift(if settles { room } else { room.max(0.0) });
            }
        }
        if climb < 0.0 {
            tick.drop_through(wanted.x);
        }
        tick.set_state(MoveState::Swimming);
        if tick.is_rising() && tick.run.distance != 0.0 {
            // It would be nudged back out from under the ceiling that it swims beneath, again and again.
            tick.set_options(tick.options().corner_correction(0.0));
        }
        self.stay_at_edge(water);
    }

    /// Holds it where a leaning wall would slide it against its stroke at the surface, or take it up and out of the side of
    /// the water. It would come back, again and again.
    fn stay_at_edge(&mut self, water: Water) {
        let (tick, slack) = (&self.tick, tolerance(self.local_bounds()).x);
        let is_floating = water.is_at_surface() && self.input.climb >= 0.0 && self.input.run != 0.0;
        if !(tick.rise.distance > 0.0 || (is_floating && tick.rise.distance < 0.0)) {
            return;
        }
        let way = tick.axes().to_world([tick.run.distance, tick.rise.distance]);
        let Ok(end) = tick.world().dry_run(tick.body(), way, tick.options()) else { return };
        let (side, across) = (self.input.run.signum(), tick.axes().to_local(end.moved).x);
        let (center, filter) = (end.bounds.center(), Filter::triggers().mask(water.layers).ignore(tick.body()));
        let is_at_wall = (across - tick.run.distance).abs() > slack && end.ground.is_none();
        if is_at_wall && tick.world().raycast(center, center, filter).is_none() {
            (self.tick.run, self.tick.rise) = Default::default();
        } else if is_floating && across * side < (tick.run.distance * side).min(0.0) - slack {
            self.tick.rise = AxisMotion::default();
        }
    }
}
