//! Taking hold of ladders and climbing them. A ladder is a trigger that the body's upright centre line crosses.

use glam::Vec2;

use super::Input;
use super::integrator::Motion;
use super::tick::Tick;
use crate::{Filter, Layers};

/// How far below the feet a ladder is felt for, as a share of the body's height.
const FOOTHOLD: f32 = 1.0 / 16.0;

/// A ladder within the body's reach.
#[derive(Clone, Copy)]
pub(super) struct Ladder {
    /// How far the feet can rise before they are level with its top.
    room_above: f32,
    continues_below: bool,
}

impl Tick<'_> {
    /// The ladder that the body holds for this tick, if it had one or asks for one.
    #[inline]
    pub(super) fn hold_ladder(&self, ladders: Layers, input: Input, was_climbing: bool) -> Option<Ladder> {
        if self.tuning.climb_speed == 0.0 || !(was_climbing || input.climb != 0.0) {
            return None;
        }
        let ladder = self.find_ladder(ladders)?;
        // A body that shoots upwards has just jumped off, and the player may well still be pressing up.
        let is_flying_past = self.rise.speed > self.tuning.climb_speed;
        let leads_that_way = if input.climb > 0.0 {
            ladder.room_above > crate::geometry::tolerance(self.start).y
        } else {
            ladder.continues_below
        };
        (!is_flying_past && (was_climbing || leads_that_way)).then_some(ladder)
    }

    fn find_ladder(&self, ladders: Layers) -> Option<Ladder> {
        let filter = Filter::triggers().mask(ladders).ignore(self.body);
        let height = self.start.size().y;
        let head = self.start.center() + Vec2::new(0.0, self.up * height * 0.5);
        let below_feet = head - Vec2::new(0.0, self.up * height * (1.0 + FOOTHOLD));
        let top = self.world.raycast(head, below_feet, filter)?;
        Some(Ladder {
            room_above: (height - top.distance).max(0.0),
            continues_below: self.world.raycast(below_feet, below_feet, filter).is_some(),
        })
    }

    pub(super) fn climb(&mut self, ladder: Ladder, input: Input) {
        self.on_ladder = true;
        self.run = Motion::steady(input.run * self.tuning.climb_speed, self.dt);
        self.rise = Motion::steady(input.climb * self.tuning.climb_speed, self.dt);
        if self.rise.distance > ladder.room_above {
            self.rise = Motion { speed: 0.0, distance: ladder.room_above };
        }
        if input.climb < 0.0 && ladder.continues_below {
            self.start_drop(0.0);
        }
    }
}
