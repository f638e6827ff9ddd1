//! Shrinking a body towards its feet, and growing it back where there is room.

use glam::Vec2;

use super::tick::{Resize, plain_options};
use super::{Crouch, Dropping, MotorTick};
use crate::error::{self, Error};
use crate::{Aabb, Filter, Movement, Pose, Shape};

impl MotorTick<'_> {
    /// Whether the body is set to end the tick crouched.
    #[inline]
    pub fn is_crouched(&self) -> bool {
        match &self.resize {
            Some(resize) => resize.crouch.is_some(),
            None => self.motor.crouch.is_some(),
        }
    }

    /// Shrinks the body, which must be a box, to at most `height` until [`stand`](Self::stand). Its feet stay. One
    /// that is stuck crouches only if that frees it.
    ///
    /// If the game gives a crouched body another height, that is the one to which it will stand up.
    pub fn crouch(&mut self, height: f32) -> Result<(), Error> {
        error::positive("crouch_height", height)?;
        let box_size = self.world.size(self.body).ok().filter(|_| self.world.radius(self.body).is_err());
        let expected = "0 for a body that is not a box";
        let mut size = box_size.ok_or(Error::InvalidNumber { name: "crouch_height", value: height, expected })?;
        self.resize = None;
        if self.intact_crouch().is_some() {
            return Ok(());
        }
        let axis = self.axes.vertical();
        let Movement { bounds, stuck, .. } = self.probe(Vec2::ZERO)?;
        let (standing, full_height) = (size[axis], bounds.size()[axis]);
        let lost = (full_height - height).max(0.0);
        // Shrinking towards feet that are stuck in a floor could take the whole body through it.
        if stuck.is_some() && !self.is_free_below(bounds, height)? {
            return Ok(());
        }
        if lost > 0.0 {
            size[axis] = height * (standing / full_height);
        }
        let crouch = Some(Crouch { axes: self.axes, standing, crouched: size[axis] });
        self.resize = Some(Resize { size, shift: self.axes.up() * (-0.5 * lost), crouch });
        Ok(())
    }

    /// Whether the part of `bounds` within `height` of the feet is in no solid, and not beyond a thin one.
    fn is_free_below(&self, bounds: Aabb, height: f32) -> Result<bool, Error> {
        let (local, slack) = (self.axes.box_to_local(bounds), self.world.tolerance(self.body)?);
        let low = self.axes.box_to_world(Aabb { max: local.max.with_y(local.min.y + height), ..local });
        let (core, filter) = (Shape::rect((low.size() - 2.0 * slack).max(slack))?, Filter::seen_by(self.body));
        let filter = filter.one_way(false);
        let is_on_its_side = self.world.line_of_sight(bounds.center(), low.center(), filter.initial_overlaps(false));
        Ok(is_on_its_side && !self.world.overlaps_any(&core, Pose::new(low.center(), 0.0), filter))
    }

    /// Grows a crouched body back if there is room above it, and tells whether it stands. Its feet stay.
    pub fn stand(&mut self) -> bool {
        self.resize = None;
        if self.motor.crouch.is_none() {
            return true;
        }
        let mut size = self.world.size(self.body).unwrap_or_default();
        let Some(Crouch { axes, standing, crouched }) = self.intact_crouch().filter(|was| was.standing > was.crouched)
        else {
            self.resize = Some(Resize { size, shift: Vec2::ZERO, crouch: None });
            return true;
        };
        let axis = axes.vertical();
        size[axis] = standing;
        let growth = (standing - crouched) * (self.start.size()[axis] / crouched);
        // A ceiling exactly as high as the body is room enough.
        let needed = growth - self.world.tolerance(self.body).unwrap_or_default()[axis];
        let bounds = self.probe(Vec2::ZERO).map_or(self.start, |freed| freed.bounds);
        let has_room = |&way: &Vec2| self.world.cast_rect(bounds, way * needed, Filter::seen_by(self.body)).is_none();
        // A body whose up has turned a quarter since it crouched has no feet on that axis, and may grow either way.
        let is_upright = axis == self.axes.vertical();
        let ways: &[Vec2] = if is_upright { &[self.axes.up()] } else { &[axes.up(), -axes.up()] };
        let way = ways.iter().copied().find(has_room);
        self.resize = way.map(|way| Resize { size, shift: way * (0.5 * growth), crouch: None });
        self.resize.is_some()
    }

    /// Whether it has room to stand, and would then be stopped on a move `across` its up.
    pub(in crate::character) fn is_too_tall_for(&mut self, across: f32) -> bool {
        self.stand();
        self.resize.take().is_some_and(|Resize { shift, .. }| {
            let (standing, way) = (self.start.swept(shift * 2.0), self.axes.to_world([across, 0.0]));
            self.world.cast_rect(standing, way, Filter::seen_by(self.body).initial_overlaps(false)).is_some()
        })
    }

    /// The last tick's crouch, unless the game has changed the body's height since.
    fn intact_crouch(&self) -> Option<Crouch> {
        let size = self.world.size(self.body).ok()?;
        self.motor.crouch.filter(|crouch| size[crouch.axes.vertical()] == crouch.crouched)
    }

    #[cold]
    pub(super) fn apply_resize(&mut self) -> Result<(), Error> {
        let Some(Resize { size, shift, crouch }) = self.resize else { return Ok(()) };
        if shift != Vec2::ZERO {
            // The game may have edited the body or its floor, so its feet are first put where they belong.
            let options = plain_options(self.tuning, self.axes).drop_through(self.dropping != Dropping::No);
            self.world.move_with(self.body, Vec2::ZERO, options)?;
            self.world.set_size(self.body, size)?;
            self.world.translate(self.body, shift)?;
        }
        self.motor.crouch = crouch;
        Ok(())
    }
}
