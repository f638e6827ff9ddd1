//! Moves that solids can stop.

use vacham::ColliderId;
use vacham_ffi_macros::export;

use super::World;
use crate::geometry::Vec2;
use crate::movement::{Hit, MoveOptions, Movement};
use crate::pointer::Out;
use crate::scratch;
use crate::status::Result;
use crate::value::Read;

list! {
    /// Hits that a world owns.
    pub struct HitList(Hit);
}

/// What came of a move, with all that it met.
#[repr(C)]
pub struct Collected {
    /// What came of it.
    pub movement: Movement,
    /// Every collider and tile that it met, in order and once each. They last until the world's next such move.
    pub hits: HitList,
}

/// What came of freeing a collider.
#[repr(C)]
pub struct Freed {
    /// Whether it is now free. If there was no room, it has stayed where it was.
    pub is_free: bool,
    /// How far it went.
    pub moved: Vec2,
    pub reserved: [u32; 5],
}

impl From<Option<vacham::Vec2>> for Freed {
    fn from(moved: Option<vacham::Vec2>) -> Self {
        Self { is_free: moved.is_some(), moved: moved.unwrap_or_default().into(), reserved: [0; 5] }
    }
}

record! {
    /// How far each of two colliders went as they were parted.
    pub struct Separation from moved: [vacham::Vec2; 2] {
        /// The first.
        a: Vec2 = moved[0],
        /// The second.
        b: Vec2 = moved[1],
        ..4
    }
}

const SLIDE: bool = false;
const GLIDE: bool = true;

impl World {
    #[inline(always)]
    fn make_move(
        &mut self,
        out: Out<Movement>,
        id: ColliderId,
        (glides, delta): (bool, Vec2),
        options: Option<&vacham::MoveOptions>,
    ) -> Result {
        let mut movement = vacham::Movement::default();
        match glides {
            GLIDE => self.inner.glide_into(id, delta, options, &mut movement)?,
            SLIDE => self.inner.move_into(id, delta, options, &mut movement)?,
        }
        out.write_move(&movement);
        Ok(())
    }

    fn collecting(
        &mut self,
        make: impl FnOnce(&mut vacham::World, &mut Vec<vacham::Hit>) -> Result<vacham::Movement>,
    ) -> Result<Collected> {
        scratch::with(|hits| {
            let movement = make(&mut self.inner, hits)?.into();
            self.collected.clear();
            self.collected.extend(hits.iter().map(|&hit| Hit::from(hit)));
            Ok(Collected { movement, hits: self.collected[..].into() })
        })
    }
}

#[export]
impl World {
    fn move_and_slide(&mut self, id: ColliderId, delta: Vec2, out: Out<Movement>) -> Result {
        self.make_move(out, id, (SLIDE, delta), None)
    }

    fn move_with(&mut self, id: ColliderId, delta: Vec2, options: Option<&MoveOptions>, out: Out<Movement>) -> Result {
        self.make_move(out, id, (SLIDE, delta), Some(&options.read("options")?))
    }

    fn move_and_collect(&mut self, id: ColliderId, delta: Vec2, options: Option<&MoveOptions>) -> Result<Collected> {
        self.collecting(|world, hits| Ok(world.move_and_collect(id, delta, options.read("options")?, hits)?))
    }

    fn dry_run(&self, id: ColliderId, delta: Vec2, options: Option<&MoveOptions>) -> Result<Movement> {
        Ok(self.inner.dry_run(id, delta, options.read("options")?)?.into())
    }

    fn glide(&mut self, id: ColliderId, delta: Vec2, out: Out<Movement>) -> Result {
        self.make_move(out, id, (GLIDE, delta), None)
    }

    fn glide_with(&mut self, id: ColliderId, delta: Vec2, options: Option<&MoveOptions>, out: Out<Movement>) -> Result {
        self.make_move(out, id, (GLIDE, delta), Some(&options.read("options")?))
    }

    fn glide_and_collect(&mut self, id: ColliderId, delta: Vec2, options: Option<&MoveOptions>) -> Result<Collected> {
        self.collecting(|world, hits| Ok(world.glide_and_collect(id, delta, options.read("options")?, hits)?))
    }

    fn turn(&mut self, id: ColliderId, angle: f32, options: Option<&MoveOptions>) -> Result<f32> {
        Ok(self.inner.turn(id, angle, options.read("options")?)?)
    }

    fn separate(&mut self, a: ColliderId, b: ColliderId, share: f32) -> Result<Separation> {
        Ok(self.inner.separate(a, b, share)?.into())
    }

    fn separate_along(&mut self, a: ColliderId, b: ColliderId, axis: Vec2, share: f32) -> Result<Separation> {
        Ok(self.inner.separate_along(a, b, axis, share)?.into())
    }

    /// Frees a collider from the solids that it is in by the shortest way, if there is room within 16 times its longer side.
    fn push_out(&mut self, id: ColliderId) -> Result<Freed> {
        Ok(self.inner.push_out(id)?.into())
    }

    fn push_out_within(&mut self, id: ColliderId, reach: f32) -> Result<Freed> {
        Ok(self.inner.push_out_within(id, reach)?.into())
    }
}
