//! Overlaps, rays, casts and distances.

use vacham::{ColliderId, Layers, Pose};
use vacham_ffi_macros::export;

use super::World;
use crate::geometry::{Aabb, Shape, Vec2};
use crate::id::Id;
use crate::movement::Hit;
use crate::pointer::Buffer;
use crate::scratch::{self, collect};
use crate::status::{Result, ensure};
use crate::tiles::Tile;
use crate::value::{COOKIE, Raw, Read, check_cookie, check_reserved};

/// Which colliders a query finds. Start from `vacham_default_filter`, which is also what a null filter means.
#[repr(C)]
pub struct Filter {
    /// Up to four colliders to skip, with their descendants. 0 skips nothing.
    pub ignore: [Id; 4],
    /// If it is not 0, only what can stop this collider's moves is found, by both sides' masks.
    pub seen_by: Id,
    pub mask: u32,
    /// Whether it finds what is not a trigger.
    pub solids: Raw<bool>,
    /// Whether it finds triggers.
    pub triggers: Raw<bool>,
    pub one_way: Raw<bool>,
    pub initial_overlaps: Raw<bool>,
    pub cookie: u32,
    pub reserved: [u32; 7],
}

/// Everything but triggers.
#[export]
fn default_filter() -> Filter {
    Filter {
        ignore: [Id::NULL; 4],
        seen_by: Id::NULL,
        mask: u32::MAX,
        solids: true.into(),
        triggers: false.into(),
        one_way: true.into(),
        initial_overlaps: true.into(),
        cookie: COOKIE,
        reserved: [0; 7],
    }
}

impl Read<vacham::Filter> for Option<&Filter> {
    #[inline(always)]
    fn read(self, name: &'static str) -> Result<vacham::Filter> {
        let Some(filter) = self else { return Ok(const { vacham::Filter::solids() }) };
        filter.checked(name)
    }
}

impl Filter {
    #[inline]
    fn checked(&self, name: &str) -> Result<vacham::Filter> {
        check_cookie(name, self.cookie)?;
        check_reserved(name, &self.reserved)?;
        let (solids, triggers) = (self.solids.get(), self.triggers.get());
        let start = match self.seen_by.unless_null() {
            Some(id) => {
                ensure!(solids && !triggers, BadArgument, "with `seen_by`, `{name}` must find solids and no triggers");
                vacham::Filter::seen_by(id)
            }
            None if solids && triggers => vacham::Filter::all(),
            None if triggers => vacham::Filter::triggers(),
            None => vacham::Filter::solids(),
        };
        let mask = if solids || triggers { Layers::from_bits(self.mask) } else { Layers::NONE };
        let narrowed = start.mask(mask).one_way(self.one_way.get()).initial_overlaps(self.initial_overlaps.get());
        Ok(self.ignore.iter().fold(narrowed, |filter, id| filter.ignore(id.get())))
    }
}

record! {
    pub struct Cell from cell: vacham::Cell {
        collider: Id,
        /// Its column.
        column: u32 = cell.cell[0],
        /// Its row.
        row: u32 = cell.cell[1],
        tile: Tile,
        bounds: Aabb,
        ..2
    }
}

record! {
    /// How two colliders overlap. If they do not, every field is 0.
    #[derive(Default)]
    pub struct Contact from contact: vacham::Contact {
        /// Whether they overlap.
        overlaps: bool = true,
        point: Vec2,
        normal: Vec2,
        depth: f32,
        ..6
    }
}

/// A ray's ends.
#[repr(C)]
pub struct Ray {
    /// Where it starts.
    pub from: Vec2,
    /// Where it ends.
    pub to: Vec2,
}

fn check_reach(name: &str, reach: f32) -> Result<f32> {
    ensure!((0.0..).contains(&reach), BadNumber, "`{name}` is {reach}, but must be 0 or more");
    Ok(reach)
}

#[export]
impl World {
    fn overlap_rect(&self, area: &Aabb, filter: Option<&Filter>, found: Buffer<Id>) -> Result {
        let (area, filter) = (area.read("area")?, filter.read("filter")?);
        collect(found, |list| self.inner.overlap_rect(area, filter, list))
    }

    fn overlap_circle(&self, center: Vec2, radius: f32, filter: Option<&Filter>, found: Buffer<Id>) -> Result {
        let (radius, filter) = (check_reach("radius", radius)?, filter.read("filter")?);
        collect(found, |list| self.inner.overlap_circle(center, radius, filter, list))
    }

    fn overlap_point(&self, point: Vec2, filter: Option<&Filter>, found: Buffer<Id>) -> Result {
        let filter = filter.read("filter")?;
        collect(found, |list| self.inner.overlap_point(point, filter, list))
    }

    /// Lists in `found`, in id order, the colliders that overlap `shape` at this position and rotation.
    fn overlap_shape(
        &self,
        shape: &Shape,
        position: Vec2,
        rotation: f32,
        filter: Option<&Filter>,
        found: Buffer<Id>,
    ) -> Result {
        let filter = filter.read("filter")?;
        collect(found, |list| self.inner.overlap_shape(&shape.inner, Pose::new(position, rotation), filter, list))
    }

    fn overlaps_any(&self, shape: &Shape, position: Vec2, rotation: f32, filter: Option<&Filter>) -> Result<bool> {
        Ok(self.inner.overlaps_any(&shape.inner, Pose::new(position, rotation), filter.read("filter")?))
    }

    /// Lists in `found` the cells under a box that have a shape or a kind, by collider, then row, then column.
    fn overlap_cells(&self, area: &Aabb, filter: Option<&Filter>, found: Buffer<Cell>) -> Result {
        let (area, filter) = (area.read("area")?, filter.read("filter")?);
        collect(found, |list| self.inner.overlap_cells(area, filter, list))
    }

    fn raycast(&self, from: Vec2, to: Vec2, filter: Option<&Filter>) -> Result<Hit> {
        // Apart, so that the default filter is a constant.
        if filter.is_none() {
            return Ok(self.inner.raycast(from, to, vacham::Filter::solids()).into());
        }
        Ok(self.inner.raycast(from, to, filter.read("filter")?).into())
    }

    fn line_of_sight(&self, from: Vec2, to: Vec2, filter: Option<&Filter>) -> Result<bool> {
        Ok(self.inner.line_of_sight(from, to, filter.read("filter")?))
    }

    fn raycast_all(&self, from: Vec2, to: Vec2, filter: Option<&Filter>, hits: Buffer<Hit>) -> Result {
        let filter = filter.read("filter")?;
        collect(hits, |list| self.inner.raycast_all(from, to, filter, list))
    }

    fn raycast_batch(&self, rays: &[Ray], filter: Option<&Filter>, hits: Buffer<Hit>) -> Result {
        let (filter, ends) = (filter.read("filter")?, |ray: &Ray| Ok((ray.from.finite("from")?, ray.to.finite("to")?)));
        scratch::with_checked("rays", rays, ends, |rays| {
            collect(hits, |list| self.inner.raycast_batch(rays, filter, list))
        })
    }

    fn cast_rect(&self, from: &Aabb, delta: Vec2, filter: Option<&Filter>) -> Result<Hit> {
        Ok(self.inner.cast_rect(from.read("from")?, delta, filter.read("filter")?).into())
    }

    fn cast_circle(&self, center: Vec2, radius: f32, delta: Vec2, filter: Option<&Filter>) -> Result<Hit> {
        Ok(self.inner.cast_circle(center, check_reach("radius", radius)?, delta, filter.read("filter")?).into())
    }

    /// `vacham_world_cast_rect` for any shape, which starts at this position and rotation and does not turn on the way.
    fn cast_shape(
        &self,
        shape: &Shape,
        position: Vec2,
        rotation: f32,
        delta: Vec2,
        filter: Option<&Filter>,
    ) -> Result<Hit> {
        Ok(self.inner.cast_shape(&shape.inner, Pose::new(position, rotation), delta, filter.read("filter")?).into())
    }

    fn cast_shape_all(
        &self,
        shape: &Shape,
        position: Vec2,
        rotation: f32,
        delta: Vec2,
        filter: Option<&Filter>,
        hits: Buffer<Hit>,
    ) -> Result {
        let (pose, filter) = (Pose::new(position, rotation), filter.read("filter")?);
        collect(hits, |list| self.inner.cast_shape_all(&shape.inner, pose, delta, filter, list))
    }

    /// The nearest surface within `max_distance` of `point`, which may be `FLT_MAX`. A point inside a solid hits it at
    /// distance 0.
    fn closest_point(&self, point: Vec2, max_distance: f32, filter: Option<&Filter>) -> Result<Hit> {
        Ok(self.inner.closest_point(point, check_reach("max_distance", max_distance)?, filter.read("filter")?).into())
    }

    fn floor_under(&self, id: ColliderId) -> Result<Hit> {
        Ok(self.inner.floor_under(id)?.into())
    }

    fn distance(&self, a: ColliderId, b: ColliderId) -> Result<f32> {
        Ok(self.inner.distance(a, b)?)
    }

    fn contact(&self, a: ColliderId, b: ColliderId) -> Result<Contact> {
        Ok(self.inner.contact(a, b)?.map(Contact::from).unwrap_or_default())
    }
}
