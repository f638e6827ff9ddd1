//! Vectors, boxes, poses and shapes.

use vacham::ShapeKind;
use vacham_ffi_macros::export;

use crate::pointer::Buffer;
use crate::status::{Result, ensure};
use crate::value::{Read, not_finite};

const MAX_COORDINATE: f32 = 1e9;

/// A point, a displacement or a size. A function takes one as two floats.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Vec2 {
    /// To the right.
    pub x: f32,
    /// Down, or up in a y-up world.
    pub y: f32,
}

impl From<vacham::Vec2> for Vec2 {
    fn from(vector: vacham::Vec2) -> Self {
        Self { x: vector.x, y: vector.y }
    }
}

impl From<Vec2> for [f32; 2] {
    fn from(vector: Vec2) -> Self {
        [vector.x, vector.y]
    }
}

impl Vec2 {
    pub fn get(self) -> vacham::Vec2 {
        vacham::Vec2::new(self.x, self.y)
    }

    #[inline(always)]
    pub fn is_within_limit(self) -> bool {
        (self.x.abs() <= MAX_COORDINATE) & (self.y.abs() <= MAX_COORDINATE)
    }

    /// The library's own check, for a vector that it will not see until later.
    pub fn within_limit(self, name: &'static str) -> Result<vacham::Vec2> {
        ensure!(self.is_within_limit(), BadNumber, "`{name}` is {}, but must be finite and within ±1e9", self.get());
        Ok(self.get())
    }

    #[inline(always)]
    pub fn finite(self, name: &'static str) -> Result<vacham::Vec2> {
        // Any other product is NaN, so one test does for both.
        if self.x * 0.0 == self.y * 0.0 { Ok(self.get()) } else { Err(not_finite(name, &[self.x, self.y])) }
    }
}

impl Read<vacham::Vec2> for Vec2 {
    #[inline(always)]
    fn read(self, name: &'static str) -> Result<vacham::Vec2> {
        self.finite(name)
    }
}

impl Read<Vec2> for Vec2 {
    #[inline(always)]
    fn read(self, name: &'static str) -> Result<Vec2> {
        self.finite(name).map(Vec2::from)
    }
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Aabb {
    pub min: Vec2,
    pub max: Vec2,
}

impl From<vacham::Aabb> for Aabb {
    fn from(aabb: vacham::Aabb) -> Self {
        Self { min: aabb.min.into(), max: aabb.max.into() }
    }
}

impl Read<vacham::Aabb> for &Aabb {
    fn read(self, name: &'static str) -> Result<vacham::Aabb> {
        Ok(vacham::Aabb::new(self.min.finite(name)?, self.max.finite(name)?))
    }
}

c_enum! {
    pub enum Facing for vacham::Facing { Up, Down, Left, Right, }
}

c_enum! {
    /// What a shape is.
    pub enum ShapeType {
        /// A box that turns, with a `size`.
        Rect,
        /// A circle, with a `radius`.
        Circle,
        /// A capsule, with `from`, `to` and a `radius`.
        Capsule,
        /// A polygon, with points.
        Polygon,
        /// An open line, with points.
        Polyline,
        /// A slice of a circle, with a `radius` and an `angle`.
        Sector,
    }
}

/// The numbers that a shape was made from. Those that its type does not have are 0.
#[repr(C)]
#[derive(Default)]
pub struct ShapeInfo {
    /// What it is.
    pub shape_type: ShapeType,
    /// A box's full width and height.
    pub size: Vec2,
    /// The centre of one end of a capsule.
    pub from: Vec2,
    /// The centre of the other.
    pub to: Vec2,
    /// The radius of a circle, a capsule or a sector.
    pub radius: f32,
    /// How wide a sector opens, in radians.
    pub angle: f32,
    pub reserved: [u32; 7],
}

handle! {
    /// A shape with no place. It never changes, and a collider keeps its own copy.
    pub struct Shape(vacham::Shape);
}

#[export]
impl Shape {
    /// Makes a box of this full width and height, which turns with its collider.
    fn rect(size: Vec2) -> Result<Box<Shape>> {
        Ok(Self::boxed(vacham::Shape::rect(size)?))
    }

    fn circle(radius: f32) -> Result<Box<Shape>> {
        Ok(Self::boxed(vacham::Shape::circle(radius)?))
    }

    fn capsule(from: Vec2, to: Vec2, radius: f32) -> Result<Box<Shape>> {
        Ok(Self::boxed(vacham::Shape::capsule(from, to, radius)?))
    }

    fn polygon(points: &[Vec2]) -> Result<Box<Shape>> {
        Ok(Self::boxed(vacham::Shape::polygon(points.iter().copied())?))
    }

    fn polyline(points: &[Vec2]) -> Result<Box<Shape>> {
        Ok(Self::boxed(vacham::Shape::polyline(points.iter().copied())?))
    }

    fn sector(radius: f32, angle: f32) -> Result<Box<Shape>> {
        Ok(Self::boxed(vacham::Shape::sector(radius, angle)?))
    }

    /// The smallest upright box that holds it at this position and rotation.
    fn bounds(&self, position: Vec2, rotation: f32) -> Result<Aabb> {
        Ok(self.inner.bounds(vacham::Pose::new(position, rotation)).into())
    }

    /// What it is.
    fn info(&self) -> Result<ShapeInfo> {
        let of = |shape_type| ShapeInfo { shape_type, ..ShapeInfo::default() };
        Ok(match self.inner.kind() {
            ShapeKind::Rect { size } => ShapeInfo { size: size.into(), ..of(ShapeType::Rect) },
            ShapeKind::Circle { radius } => ShapeInfo { radius, ..of(ShapeType::Circle) },
            ShapeKind::Capsule { from, to, radius } => {
                ShapeInfo { from: from.into(), to: to.into(), radius, ..of(ShapeType::Capsule) }
            }
            ShapeKind::Polygon(_) => of(ShapeType::Polygon),
            ShapeKind::Polyline(_) => of(ShapeType::Polyline),
            ShapeKind::Sector { radius, angle } => ShapeInfo { radius, angle, ..of(ShapeType::Sector) },
            kind => unreachable!("{kind:?} is not bound"),
        })
    }

    /// Lists the points of a polygon or a polyline, without repeats. Other shapes have none.
    fn points(&self, points: Buffer<Vec2>) -> Result {
        let all = match self.inner.kind() {
            ShapeKind::Polygon(all) | ShapeKind::Polyline(all) => all,
            _ => &[],
        };
        points.fill(all.iter().copied())
    }
}
