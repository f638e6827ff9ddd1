//! Dragging a platform, and making it solid or not.

use vacham::{Aabb, ColliderId, Error, Vec2, World};

/// The parts of a scene that can be edited, each known by a number.
pub(super) trait Platforms {
    fn at(&self, point: Vec2) -> Option<usize>;
    fn bounds(&self, platform: usize) -> Aabb;
    fn is_solid(&self, platform: usize) -> bool;
    fn set_solid(&mut self, platform: usize, solid: bool) -> Result<(), Error>;
    fn drag(&mut self, platform: usize, delta: Vec2) -> Result<(), Error>;
}

/// The walls of a room seen from above. One that is not solid is disabled.
pub(super) struct Walls<'a> {
    pub(super) world: &'a mut World,
    pub(super) ids: &'a [ColliderId],
}

impl Platforms for Walls<'_> {
    fn at(&self, point: Vec2) -> Option<usize> {
        // The margin makes a thin wall easy to catch.
        (0..self.ids.len()).rfind(|&wall| self.bounds(wall).grown([4.0; 2]).contains_point(point))
    }

    fn bounds(&self, wall: usize) -> Aabb {
        self.world.bounds(self.ids[wall]).unwrap_or_default()
    }

    fn is_solid(&self, wall: usize) -> bool {
        self.world.is_enabled(self.ids[wall]) == Ok(true)
    }

    fn set_solid(&mut self, wall: usize, solid: bool) -> Result<(), Error> {
        self.world.set_enabled(self.ids[wall], solid)
    }

    fn drag(&mut self, wall: usize, delta: Vec2) -> Result<(), Error> {
        self.world.translate(self.ids[wall], delta)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Mouse {
    pub(super) at: Vec2,
    pub(super) down: bool,
    pub(super) pressed: bool,
    pub(super) right_pressed: bool,
}

#[derive(Default)]
pub(super) struct Editor {
    pub(super) hovered: Option<usize>,
    /// The platform that is being dragged, and where the mouse last held it.
    grip: Option<(usize, Vec2)>,
}

impl Editor {
    /// `mouse` is in the scene's units.
    pub(super) fn update(&mut self, platforms: &mut dyn Platforms, mouse: Mouse) -> Result<(), Error> {
        if let Some((platform, held_at)) = self.grip.take() {
            if mouse.at != held_at {
                platforms.drag(platform, mouse.at - held_at)?;
            }
            self.grip = mouse.down.then_some((platform, mouse.at));
            return Ok(());
        }
        self.hovered = platforms.at(mouse.at);
        let Some(platform) = self.hovered else { return Ok(()) };
        if mouse.pressed {
            self.grip = Some((platform, mouse.at));
        } else if mouse.right_pressed {
            platforms.set_solid(platform, !platforms.is_solid(platform))?;
        }
        Ok(())
    }

    pub(super) fn is_dragging(&self) -> bool {
        self.grip.is_some()
    }
}
