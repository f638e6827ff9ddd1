//! Many moves at once.

use glam::Vec2;

use super::{MoveOptions, Movement};
use crate::error::{self, Error};
use crate::geometry::vec2;
use crate::id::ColliderId;
use crate::threads;
use crate::world::{Flags, World};

impl World {
    /// [`move_with`](Self::move_with) for each collider and delta, in order, with a movement for each in `movements`.
    ///
    /// The results are always those of making the moves one by one. With the `parallel` feature, a large batch shares
    /// threads if its moves are independent: each collider once, none swept or in a family, and none able to stop another.
    ///
    /// A bad entry refuses the whole batch. A move that turns out to end beyond ±1e9 is not made, and reports no hit.
    pub fn move_batch<V: Into<[f32; 2]> + Copy + Sync>(
        &mut self,
        moves: &[(ColliderId, V)],
        options: MoveOptions,
        movements: &mut Vec<Movement>,
    ) -> Result<(), Error> {
        let options = options.checked()?;
        moves.iter().try_for_each(|&(id, delta)| self.check_move(id, "delta", vec2(delta)))?;
        movements.clear();
        if !threads::shares(moves.len()) || !self.are_independent(moves.iter().map(|(id, _)| id.slot())) {
            for &(id, delta) in moves {
                movements.push(self.move_with(id, delta, options).unwrap_or_else(|_| self.standstill(id.slot())));
            }
            return Ok(());
        }
        let mut centers = std::mem::take(&mut self.move_scratch.centers);
        threads::map_into_both(moves, &mut centers, movements, |&(id, delta)| {
            self.plan_slide(id.slot(), vec2(delta), &options)
        });
        for (((id, _), &center), movement) in moves.iter().zip(&centers).zip(movements) {
            match self.slide_to(id.slot(), center, movement.bounds) {
                Ok(()) => self.note_ground(id.slot(), &movement.ground),
                Err(_) => *movement = self.standstill(id.slot()),
            }
        }
        self.move_scratch.centers = centers;
        Ok(())
    }

    /// Once a batch has begun it cannot be refused, so a move that turns out to leave the range of coordinates is not made.
    fn standstill(&self, slot: u32) -> Movement {
        Movement { bounds: self.index.bounds(slot), ..Movement::default() }
    }

    /// Refuses, before any move of a batch is made, one that would be refused by itself.
    #[inline]
    pub(super) fn check_move(&self, id: ColliderId, name: &'static str, delta: Vec2) -> Result<(), Error> {
        self.position_after(self.slot(id)?, error::point(name, delta)?).map(drop)
    }

    fn are_independent(&mut self, slots: impl Iterator<Item = u32> + Clone) -> bool {
        let (mut solid_layers, mut masks, mut is_simple) = (0, 0, true);
        for slot in slots.clone() {
            let body = self.body(slot);
            solid_layers |= if body.is(Flags::TRIGGER) { 0 } else { body.layer.bits() };
            masks |= body.mask.bits();
            is_simple &= !self.leaves_path(slot) && self.lineage(slot).count() == 1;
        }
        let sorted = &mut self.move_scratch.slots;
        sorted.clear();
        sorted.extend(slots);
        sorted.sort_unstable();
        is_simple && solid_layers & masks == 0 && sorted.is_sorted_by(|a, b| a < b)
    }
}
