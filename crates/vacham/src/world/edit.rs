//! A setter for each thing about a collider but its position. Setting the value that it has changes nothing.

use glam::Vec2;

use super::rig::{Figure, Local};
use super::{Body, Flags, Kind, Layers, World};
use crate::error::{self, Error};
use crate::geometry::{Aabb, Facing, vec2};
use crate::id::ColliderId;
use crate::tiles::Tile;

impl World {
    /// Sets a box's full width and height, or a circle's diameter on both axes. Its centre stays where it is.
    pub fn set_size(&mut self, id: ColliderId, size: impl Into<[f32; 2]>) -> Result<(), Error> {
        let (slot, size) = (self.slot(id)?, error::size("size", vec2(size))?);
        match self.body(slot).kind {
            Kind::Circle if size.x != size.y => {
                Err(Error::InvalidVector { name: "size", value: size, expected: "the same on both axes for a circle" })
            }
            Kind::Rect | Kind::Circle => self.resize(slot, size),
            Kind::Chain | Kind::Tiles => Err(self.wrong_shape(slot, "a box or a circle to be given a size")),
        }
    }

    /// Sets a circle's radius.
    pub fn set_radius(&mut self, id: ColliderId, radius: f32) -> Result<(), Error> {
        let slot = self.slot_of_kind(id, Kind::Circle, "a circle")?;
        self.resize(slot, Vec2::splat(2.0 * error::not_negative("radius", radius)?))
    }

    /// Sets its [offset](crate::Collider::offset).
    pub fn set_offset(&mut self, id: ColliderId, offset: impl Into<[f32; 2]>) -> Result<(), Error> {
        let slot = self.slot(id)?;
        self.set_local(slot, Local { offset: vec2(offset), ..self.local(slot) })
    }

    /// Sets its [rotation](crate::Collider::rotation). Like a teleport, this has no path.
    pub fn set_rotation(&mut self, id: ColliderId, rotation: f32) -> Result<(), Error> {
        let slot = self.slot(id)?;
        self.set_local(slot, Local { rotation, ..self.local(slot) })
    }

    /// Sets its [scale](crate::Collider::scale).
    pub fn set_scale(&mut self, id: ColliderId, scale: impl Into<[f32; 2]>) -> Result<(), Error> {
        let slot = self.slot(id)?;
        self.set_local(slot, Local { scale: vec2(scale), ..self.local(slot) })
    }

    /// Sets the layers that it is on.
    pub fn set_layer(&mut self, id: ColliderId, layer: Layers) -> Result<(), Error> {
        self.edit(id, |body| body.layer = layer)
    }

    /// Sets the layers that it meets.
    pub fn set_mask(&mut self, id: ColliderId, mask: Layers) -> Result<(), Error> {
        self.edit(id, |body| body.mask = mask)
    }

    /// Sets the number that its events carry.
    pub fn set_user_data(&mut self, id: ColliderId, user_data: u64) -> Result<(), Error> {
        self.edit(id, |body| body.user_data = user_data)
    }

    /// Sets the side from which it stops things while it is one-way.
    pub fn set_facing(&mut self, id: ColliderId, facing: Facing) -> Result<(), Error> {
        self.edit(id, |body| body.facing = facing)
    }

    /// Sets whether it is [enabled](crate::Collider::enabled). Its children stay as they are.
    pub fn set_enabled(&mut self, id: ColliderId, enabled: bool) -> Result<(), Error> {
        self.edit(id, |body| body.set(Flags::ENABLED, enabled))
    }

    /// Sets whether it is a [trigger](crate::Collider::trigger).
    pub fn set_trigger(&mut self, id: ColliderId, trigger: bool) -> Result<(), Error> {
        self.edit(id, |body| body.set(Flags::TRIGGER, trigger))
    }

    /// Sets whether it is [one-way](crate::Collider::one_way).
    pub fn set_one_way(&mut self, id: ColliderId, one_way: bool) -> Result<(), Error> {
        self.edit(id, |body| body.set(Flags::ONE_WAY, one_way))
    }

    /// Sets whether it is [swept](crate::Collider::swept).
    pub fn set_swept(&mut self, id: ColliderId, swept: bool) -> Result<(), Error> {
        self.edit(id, |body| body.set(Flags::SWEPT, swept))
    }

    /// Sets whether it is a [rider](crate::Collider::rider).
    pub fn set_rider(&mut self, id: ColliderId, rider: bool) -> Result<(), Error> {
        self.edit(id, |body| body.set(Flags::RIDER, rider))
    }

    /// Puts a tile in a cell of a tilemap collider.
    pub fn set_tile(&mut self, id: ColliderId, column: u32, row: u32, tile: Tile) -> Result<(), Error> {
        let slot = self.slot_of_kind(id, Kind::Tiles, "a tilemap")?;
        if let Figure::Tiles(layout) = &mut self.rig_mut(slot).figure {
            layout.map.set(column, row, tile)?;
            let cell = layout.cell_bounds([column, row]);
            self.disturb(cell, slot);
        }
        Ok(())
    }

    /// Has the next step look again at whatever meets `area` of `map`, which is far less than all that meets the map.
    fn disturb(&mut self, area: Aabb, map: u32) {
        let mut near = std::mem::take(&mut self.slots);
        near.clear();
        self.index.near(area, u64::MAX, |slot| near.push(slot));
        near.iter().filter(|&&slot| slot != map).for_each(|&slot| self.index.mark_changed(slot));
        self.slots = near;
    }

    fn edit(&mut self, id: ColliderId, change: impl FnOnce(&mut Body)) -> Result<(), Error> {
        let slot = self.slot(id)?;
        let rules = |body: &Body| (body.layer, body.mask, body.flags);
        let before = rules(self.body(slot));
        change(self.body_mut(slot));
        if rules(self.body(slot)) != before {
            self.relist(slot);
        }
        Ok(())
    }

    fn resize(&mut self, slot: u32, size: Vec2) -> Result<(), Error> {
        let resized = Body { size, ..*self.body(slot) };
        if size != self.body(slot).size {
            self.rig(slot).map_or(Ok(()), |rig| rig.check(&resized, &rig.pose))?;
            *self.body_mut(slot) = resized;
            let (extent, center) = (self.extent(slot), self.center(slot));
            self.index.set_bounds(slot, extent.translated(center));
        }
        Ok(())
    }

    fn set_local(&mut self, slot: u32, local: Local) -> Result<(), Error> {
        let old = self.local(slot);
        if local.checked()? == old {
            return Ok(());
        }
        self.rig_mut(slot).local = local;
        if let Err(error) = self.check_tree(slot, &self.pose(self.family(slot).parent)) {
            self.rig_mut(slot).local = old;
            return Err(error);
        }
        let flags = self.body(slot).flags;
        self.place_tree(slot);
        // A body that turns to face the other way is still resting on its floor.
        self.body_mut(slot).flags = flags;
        Ok(())
    }
}
