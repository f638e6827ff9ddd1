//! Freeing a body that is stuck in solids.

use std::collections::BinaryHeap;

use glam::Vec2;

use super::MoveOptions;
use super::mover::{Mover, Spot};
use crate::error::{self, Error};
use crate::geometry::{Escape, Hull};
use crate::id::ColliderId;
use crate::world::{World, holder};

/// How far [`World::push_out`] looks, in lengths of the body's longer side.
const DEFAULT_REACH: f32 = 16.0;

impl World {
    /// Frees a collider from the solids that it is in, by the shortest way, and returns how far it went.
    ///
    /// That is zero if it was free. It is `None`, and the collider stays, if there is no room for it within 16 times its
    /// longer side. Of two equal ways it takes the higher. A swept collider meets nothing on the way.
    pub fn push_out(&mut self, id: ColliderId) -> Result<Option<Vec2>, Error> {
        let reach = DEFAULT_REACH * self.bounds(id)?.size().max_element();
        self.push_out_within(id, reach.min(error::MAX_COORDINATE))
    }

    /// [`push_out`](Self::push_out), going no farther than `reach`. It may cost as much as all that is within that.
    pub fn push_out_within(&mut self, id: ColliderId, reach: f32) -> Result<Option<Vec2>, Error> {
        let (slot, reach) = (self.slot(id)?, error::not_negative("reach", reach)?);
        let mut escapes = std::mem::take(&mut self.move_scratch.escapes);
        let (from, free) = (self.center(slot), self.nearest_free_spot(slot, reach, &mut escapes));
        self.move_scratch.escapes = escapes;
        free.map(|spot| self.slide_to(slot, spot.center, spot.bounds).map(|()| spot.center - from)).transpose()
    }

    fn nearest_free_spot(&self, slot: u32, reach: f32, escapes: &mut BinaryHeap<Escape>) -> Option<Spot> {
        let (view, start) = (self.view_of_mover(slot), self.frame(slot));
        let mut mover = Mover::new(&view, start, MoveOptions::new(), None);
        mover.is_round = start.is_circle;
        let (hull, area, mut previous) = (mover.true_hull(), start.bounds.grown([reach; 2]), None);
        escapes.clear();
        escapes.push(Escape::default());
        while let Some(escape) = escapes.pop() {
            if previous.replace(escape) == Some(escape) {
                continue;
            }
            let tried = Hull { core: hull.core.translated(escape.offset), ..hull };
            let Some(obstacle) = holder(&view, &tried) else {
                (0..2).for_each(|axis| mover.shift(axis, escape.offset[axis], escape.offset[axis].signum() as f32));
                return Some(mover.spot);
            };
            escape.branches(&hull, &obstacle.shape, area, mover.up(), |next| {
                if next.offset.length() <= reach.into() {
                    escapes.push(next);
                }
            });
        }
        None
    }
}
