//! Changing anything about a collider but its position.

use glam::Vec2;

use super::collider::Detail;
use super::{Body, Change, Collider, ColliderExtra, Colliders, Flags, Local, ShapeData};
use crate::error::Error;
use crate::geometry::{Aabb, Posed, Shape};
use crate::surface::Surface;
use crate::tiles::Tile;

impl Colliders {
    /// Changes anything but its place and its shape.
    pub(crate) fn edit(&mut self, slot: u32, change: impl FnOnce(&mut Body)) {
        let before = *self.body(slot);
        change(self.body_mut(slot));
        let rules = |body: &Body| (body.layer, body.mask, body.flags);
        if rules(self.body(slot)) != rules(&before) {
            self.rules_changed(slot, before.flags);
        }
    }

    /// Brings all that follows from its layer, its mask and its flags up to date. The flags were `before`.
    pub(crate) fn rules_changed(&mut self, slot: u32, before: Flags) {
        let (body, was_swept) = (*self.body(slot), before.0 & Flags::SWEPT.0 != 0);
        self.count_swept(self.family(slot).parent, i32::from(body.is(Flags::SWEPT)) - i32::from(was_swept));
        self.changes.note(slot, Change::Other);
        self.inherit_family_rule(slot);
        self.has_had_sensors |= body.is(Flags::SENSOR.or(Flags::WAS_SENSOR));
        match body.class() {
            Some(class) => self.index.list(slot, class, &self.bounds),
            None => self.index.unlist(slot, &self.bounds),
        }
    }

    pub(crate) fn set_local(&mut self, slot: u32, local: Local) -> Result<(), Error> {
        let (old, flags) = (self.local(slot), self.body(slot).flags);
        if local.checked()? == old {
            return Ok(());
        }
        if self.turn_alone(slot, local) {
            return Ok(());
        }
        self.extra_mut(slot).local = local;
        self.pose_tree(slot, &self.transform(self.family(slot).parent))
            .inspect_err(|_| self.extra_mut(slot).local = old)?;
        // A body that turns to face the other way is still resting on its floor.
        self.body_mut(slot).flags = flags;
        Ok(())
    }

    pub(crate) fn resize(&mut self, slot: u32, size: Vec2) -> Result<(), Error> {
        let resized = Body { size, ..*self.body(slot) };
        if size != self.body(slot).size {
            self.extra(slot).map_or(Ok(()), |extra| extra.check(&resized, &extra.transform))?;
            *self.body_mut(slot) = resized;
            let (extent, center) = (self.extent(slot), self.center(slot));
            self.set_bounds(slot, extent.translated(center), Change::Other);
        }
        Ok(())
    }

    /// Gives anything but a tilemap another shape, about the same centre.
    pub(crate) fn reshape(&mut self, slot: u32, shape: Shape) -> Result<(), Error> {
        let (old, Collider { body: Body { kind, size, .. }, detail, .. }) = (*self.body(slot), Collider::shape(shape));
        let shape_data = match detail? {
            Detail::Shape(shape) if self.turning_shape(slot) == Some(&shape) => return Ok(()),
            Detail::Shape(shape) => ShapeData::Shape(Posed::new(shape)),
            _ if kind == old.kind => return self.resize(slot, size),
            _ => ShapeData::Plain,
        };
        let (body, place) = (Body { kind, size, ..old }, self.extra_mut(slot));
        let mut extra = ColliderExtra { shape_data, ..*place };
        extra.set_transform(place.transform, place.center);
        extra.check(&body, &place.transform)?;
        let bounds = extra.bounds_at(&body, &place.transform, place.center);
        *place = extra;
        (self.body_mut(slot).kind, self.body_mut(slot).size) = (kind, size);
        self.set_bounds(slot, bounds, Change::Other);
        self.rules_changed(slot, old.flags);
        Ok(())
    }

    pub(crate) fn set_tile(&mut self, slot: u32, column: u32, row: u32, tile: Tile) -> Result<(), Error> {
        if let ShapeData::Tiles(layout) = &mut self.extra_mut(slot).shape_data {
            layout.map.set(column, row, tile)?;
            let cell = layout.cell_bounds([column, row]);
            self.disturb(cell, slot);
        }
        Ok(())
    }

    pub(crate) fn set_surface(&mut self, slot: u32, surface: Surface) -> Result<(), Error> {
        if surface.checked()? != self.surface(slot) {
            self.extra_mut(slot).surface = surface;
        }
        Ok(())
    }

    pub(crate) fn set_tile_surface(
        &mut self,
        slot: u32,
        tile_kind: u16,
        surface: Option<Surface>,
    ) -> Result<(), Error> {
        let ShapeData::Tiles(layout) = &mut self.extra_mut(slot).shape_data else { return Ok(()) };
        layout.map.set_surface(tile_kind, surface)
    }

    #[inline]
    pub(crate) fn surface(&self, slot: u32) -> Surface {
        self.extra(slot).map_or(Surface::new(), |extra| extra.surface)
    }

    /// That of a tilemap's tiles of this kind, or else the collider's own.
    #[inline]
    pub(crate) fn surface_of_tile(&self, slot: u32, tile_kind: u16) -> Surface {
        self.layout(slot).and_then(|layout| layout.map.surface(tile_kind)).unwrap_or_else(|| self.surface(slot))
    }

    /// Has the next step look again at whatever meets `area` of `map`, which is far less than all that meets the map.
    fn disturb(&mut self, area: Aabb, map: u32) {
        self.index.near_on_any_layer(area, |slot| {
            if slot != map {
                self.changes.note(slot, Change::Other);
            }
        });
    }
}
