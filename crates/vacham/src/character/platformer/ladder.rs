//! Taking hold of ladders and climbing them. A ladder is a trigger that the body's upright centre line crosses.

use glam::Vec2;

use super::memory::Action;
use super::swim::Water;
use super::tick::PlatformerTick;
use crate::character::{AxisMotion, MoveState};
use crate::geometry::tolerance;
use crate::{Aabb, ColliderId, Filter, Layers};

/// How far below the feet a ladder is looked for, as a share of the body's height.
const PROBE_DEPTH: f32 = 1.0 / 16.0;

/// A ladder within the body's reach.
#[derive(Clone, Copy)]
struct Ladder {
    collider: ColliderId,
    /// How far the feet can rise before they are level with its top.
    room_above: f32,
    continues_below: bool,
}

impl PlatformerTick<'_, '_> {
    /// Climbs, if the body has a ladder or asks for one, and tells whether it did.
    #[inline(always)]
    pub(super) fn climb_ladder(&mut self, ladders: Layers, water: Option<Water>) -> bool {
        let was_climbing = self.memory.action == Action::Ladder;
        (was_climbing || self.input.climb != 0.0) && self.try_ladder(ladders, water, was_climbing)
    }

    fn try_ladder(&mut self, ladders: Layers, water: Option<Water>, was_climbing: bool) -> bool {
        if was_climbing {
            self.memory.action = Action::Free;
        }
        // A body that shoots upwards has just jumped off, and the player may well still be pressing up.
        let is_flying_past = self.tick.rise.speed > self.tuning.climb_speed;
        if self.tuning.climb_speed == 0.0 || is_flying_past || !self.is_free() {
            return false;
        }
        let Some(ladder) = self.find_ladder(ladders, self.tick.bounds().center()) else {
            if was_climbing {
                self.memory.since_action.start();
            }
            return false;
        };
        if !was_climbing && self.is_slid_back() {
            return false;
        }
        let leads_that_way = if self.input.climb > 0.0 {
            ladder.room_above > tolerance(self.local_bounds()).y
        } else {
            ladder.continues_below && !self.ducks_instead()
        };
        let takes_hold = was_climbing || leads_that_way;
        if takes_hold {
            self.climb(ladder, water);
            if self.input.climb > 0.0 && self.is_led_off(ladders) {
                self.tick.rise = AxisMotion::default();
                if !self.tick.is_grounded() {
                    self.tick.run = AxisMotion::default();
                }
            }
        }
        takes_hold
    }

    /// Whether it is asked to crouch on ground that has no way down for a climber, who stands.
    fn ducks_instead(&mut self) -> bool {
        if !(self.input.crouch && self.tuning.crouch_height > 0.0 && self.tick.is_grounded()) {
            return false;
        }
        let (width, tick) = (self.local_bounds().size().x, &mut *self.tick);
        let options = tick.options().drop_through(true).doorway_correction(width * 0.5).snap(0.0).land_tolerance(0.0);
        let end = tick.world().dry_run(tick.body(), tick.axes().up() * (-width * PROBE_DEPTH), options);
        end.is_ok_and(|end| end.ground.is_some() || tick.is_too_tall_for(tick.axes().to_local(end.moved).x))
    }

    /// Whether it has just left a ladder for a steep slope, which will have slid it back.
    fn is_slid_back(&self) -> bool {
        let has_just_left = self.memory.since_action.left_of(self.tuning.wall_jump_lock).is_some();
        let is_at_slope =
            || self.wall_at(self.input.run.signum()).is_ok_and(|wall| wall.is_some_and(|(_, wall)| wall.leans));
        has_just_left && self.input.run != 0.0 && !self.tick.is_grounded() && is_at_slope()
    }

    /// Whether a leaning wall or a nudge would take the climb off the ladder. The body would fall back, again and again.
    fn is_led_off(&self, ladders: Layers) -> bool {
        let tick = &self.tick;
        let way = tick.axes().to_world([tick.run.distance, tick.rise.distance]);
        tick.world().dry_run(tick.body(), way, tick.options()).is_ok_and(|end| {
            let is_turned = !Aabb::spanning(Vec2::ZERO, way).grown(tolerance(tick.bounds())).contains_point(end.moved);
            let [wall, _] = tick.axes().swapped([end.hit_x, end.hit_y]);
            let is_at_slope = wall.is_some_and(|wall| tick.axes().to_local(wall.normal).y != 0.0);
            let is_in_the_air = end.ground.is_none();
            (is_turned || is_at_slope) && is_in_the_air && self.find_ladder(ladders, end.bounds.center()).is_none()
        })
    }

    /// The ladder that the body would have with its centre at `center`.
    fn find_ladder(&self, ladders: Layers, center: Vec2) -> Option<Ladder> {
        let (world, up) = (self.tick.world(), self.tick.axes().up());
        let filter = Filter::triggers().mask(ladders).ignore(self.tick.body());
        let height = self.local_bounds().size().y;
        let head = center + up * (height * 0.5);
        let below_feet = head - up * (height * (1.0 + PROBE_DEPTH));
        let top = world.raycast(head, below_feet, filter)?;
        Some(Ladder {
            collider: top.collider,
            room_above: (height - top.distance).max(0.0),
            continues_below: world.raycast(below_feet, below_feet, filter).is_some(),
        })
    }

    fn climb(&mut self, ladder: Ladder, water: Option<Water>) {
        let (half_width, slack) = (self.local_bounds().size().x * 0.5, tolerance(self.local_bounds()).y);
        let stick = Vec2::new(self.input.run, self.input.climb);
        let is_beaten = water.is_some_and(|water| water.beats(stick, self.tuning.swim_speed));
        let run = if is_beaten { 0.0 } else { self.against_conveyor(stick.x * self.tuning.climb_speed) };
        let Self { tick, tuning, input, memory, .. } = self;
        (memory.action, memory.drift) = (Action::Ladder, 0.0);
        tick.run = AxisMotion::steady(run, tick.dt());
        tick.rise = AxisMotion::steady(input.climb * tuning.climb_speed, tick.dt());
        if tick.world().is_rider(tick.body()) == Ok(false) {
            // A body is a rider only from its first tick on, so a platform that has already moved has left it behind.
            let missed = tick.world().last_platform_move(ladder.collider).unwrap_or_default();
            tick.run.distance += tick.axes().to_local(missed).x;
        }
        if tick.rise.distance > ladder.room_above {
            tick.rise = AxisMotion::shift(ladder.room_above);
        }
        let goes_down = input.climb < 0.0 && ladder.continues_below;
        if goes_down {
            tick.drop_through(0.0);
        }
        tick.cling_to(ladder.collider);
        tick.set_state(MoveState::Climbing);
        // Ladders run through holes in floors, and nobody lines up with one exactly.
        // At the top there is no hole to find, and it would only be nudged back down.
        let is_at_top = input.climb > 0.0 && ladder.room_above <= slack;
        let options = tick.options().doorway_correction(if is_at_top { 0.0 } else { half_width });
        // Nor does a one-way floor that has risen into it lift it.
        tick.set_options(if goes_down { options.drop_through(true) } else { options });
    }
}
