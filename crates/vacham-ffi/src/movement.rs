//! What a move takes and gives, in a world or against a lone tilemap.

use vacham_ffi_macros::export;

use crate::geometry::{Aabb, Vec2};
use crate::id::Id;
use crate::pointer::Out;
use crate::status::Result;
use crate::value::{COOKIE, Raw, Read, check_cookie, check_reserved};

/// How a move treats slopes, steps, corners and one-way surfaces. Distances are in world units.
///
/// Start from `vacham_default_move_options`, which is also what null options mean.
#[repr(C)]
pub struct MoveOptions {
    pub snap: f32,
    pub step_height: f32,
    pub corner_correction: f32,
    pub doorway_correction: f32,
    pub land_tolerance: f32,
    pub bounce: f32,
    pub slope_limit: f32,
    /// This body's own up, along x or y, or zero for the world's. Ground, slopes, steps and platforms follow it.
    pub up: Vec2,
    pub drop_through: Raw<bool>,
    pub depenetrate: Raw<bool>,
    pub push: Raw<bool>,
    pub with_children: Raw<bool>,
    pub cookie: u32,
    pub reserved: [u32; 13],
}

/// A slope limit of 50 degrees, and nothing else.
#[export]
fn default_move_options() -> MoveOptions {
    MoveOptions {
        snap: 0.0,
        step_height: 0.0,
        corner_correction: 0.0,
        doorway_correction: 0.0,
        land_tolerance: 0.0,
        bounce: 0.0,
        slope_limit: 50_f32.to_radians(),
        up: Vec2::default(),
        drop_through: false.into(),
        depenetrate: false.into(),
        push: false.into(),
        with_children: false.into(),
        cookie: COOKIE,
        reserved: [0; 13],
    }
}

impl Read<vacham::MoveOptions> for Option<&MoveOptions> {
    /// The move itself refuses a bad number.
    #[inline]
    fn read(self, name: &'static str) -> Result<vacham::MoveOptions> {
        let Some(given) = self else { return Ok(const { vacham::MoveOptions::new() }) };
        check_cookie(name, given.cookie)?;
        check_reserved(name, &given.reserved)?;
        let options = vacham::MoveOptions::new()
            .snap(given.snap)
            .step_height(given.step_height)
            .corner_correction(given.corner_correction)
            .doorway_correction(given.doorway_correction)
            .land_tolerance(given.land_tolerance)
            .bounce(given.bounce)
            .slope_limit(given.slope_limit)
            .drop_through(given.drop_through.get())
            .depenetrate(given.depenetrate.get())
            .push(given.push.get())
            .with_children(given.with_children.get());
        Ok(if given.up == Vec2::default() { options } else { options.up(given.up) })
    }
}

record! {
    /// Where a ray, a cast or a move met a collider. If it met none, every field is 0.
    #[derive(Default)]
    pub struct Hit from hit: vacham::Hit {
        collider: Id,
        point: Vec2,
        normal: Vec2,
        distance: f32,
        /// The tile's column.
        column: u32 = hit.cell.unwrap_or_default()[0],
        /// The tile's row.
        row: u32 = hit.cell.unwrap_or_default()[1],
        kind: u16,
        /// Whether anything was hit.
        hit: bool = true,
        /// Whether that is a tile.
        has_cell: bool = hit.cell.is_some(),
        one_way: bool,
        ..3
    }
}

impl From<Option<vacham::Hit>> for Hit {
    #[inline(always)]
    fn from(hit: Option<vacham::Hit>) -> Self {
        hit.map(Self::from).unwrap_or_default()
    }
}

record! {
    pub struct Movement from movement: vacham::Movement {
        moved: Vec2,
        bounds: Aabb,
        hit_x: Hit,
        hit_y: Hit,
        ground: Hit,
        deflected: Vec2,
        stuck: Id,
        ..4
    }
}

impl Out<Movement> {
    /// Writes a field at a time, and only the hits that are there. All three at once would spill out of the registers.
    #[inline(always)]
    pub fn write_move(mut self, from: &vacham::Movement) {
        let Some(to) = self.room().map(|room| room.as_mut_ptr()) else { return };
        // SAFETY: `to` comes from a `&mut`. No field is read, and none has a destructor for an assignment to run.
        unsafe {
            ((*to).moved, (*to).bounds) = (from.moved.into(), from.bounds.into());
            ((*to).deflected, (*to).stuck, (*to).reserved) = (from.deflected.into(), from.stuck.into(), [0; _]);
            put_hit(&raw mut (*to).hit_x, from.hit_x.as_ref());
            put_hit(&raw mut (*to).hit_y, from.hit_y.as_ref());
            put_hit(&raw mut (*to).ground, from.ground.as_ref());
        }
    }
}

/// # Safety
///
/// `to` must be valid for a write, and nothing else may use it.
#[inline(always)]
unsafe fn put_hit(to: *mut Hit, from: Option<&vacham::Hit>) {
    // SAFETY: that is the caller's promise, and a hit of all zeros is valid.
    let to = unsafe {
        to.write_bytes(0, 1);
        &mut *to
    };
    if let Some(&hit) = from {
        // Field by field, since a whole hit's padding would take a slow way round through the stack.
        let Hit { collider, point, normal, distance, column, row, kind, hit, has_cell, one_way, reserved: _ } =
            hit.into();
        (to.collider, to.point, to.normal, to.distance) = (collider, point, normal, distance);
        (to.column, to.row, to.kind, to.hit, to.has_cell, to.one_way) = (column, row, kind, hit, has_cell, one_way);
    }
}
