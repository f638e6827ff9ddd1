//! Boxes and circles that stand still, with rays and regions to test against them.

use super::{Rect, Rng, V2, dist2};

#[derive(Clone, Copy)]
pub struct Shape {
    pub centre: V2,
    /// Half extents; the radius twice for a circle.
    pub half: V2,
    pub circle: bool,
}

impl Shape {
    pub fn bounds(&self) -> Rect {
        Rect::around(self.centre, self.half)
    }

    /// Exact test, given that `r` meets the shape's bounds.
    pub fn fills(&self, r: &Rect) -> bool {
        let nearest = [0, 1].map(|k| self.centre[k].max(r.min[k]).min(r.max[k]));
        !self.circle | (dist2(nearest, self.centre) <= self.half[0] * self.half[0])
    }
}

#[derive(Clone, Copy)]
pub struct Segment {
    pub origin: V2,
    /// Unit length.
    pub dir: V2,
    pub len: f32,
}

pub struct Queries {
    pub shapes: Vec<Shape>,
    /// No ray starts within 1 px of a shape's bounds: libraries disagree on rays that start inside.
    pub rays: Vec<Segment>,
    pub regions: Vec<Rect>,
}

pub fn queries() -> Queries {
    let mut rng = Rng::stream(5);
    let point = |rng: &mut Rng| [0, 1].map(|_| rng.range(0.0, 8000.0));
    let shapes: Vec<Shape> = (0..10_000)
        .map(|i| {
            let (centre, half, circle) = (point(&mut rng), [0, 1].map(|_| rng.range(4.0, 32.0)), i % 2 == 1);
            Shape { centre, half: if circle { [half[0]; 2] } else { half }, circle }
        })
        .collect();
    let mut rays = Vec::new();
    while rays.len() < 10_000 {
        let origin = point(&mut rng);
        if !shapes.iter().any(|s| s.bounds().meets(&Rect::around(origin, [1.0; 2]))) {
            rays.push(Segment { origin, dir: rng.direction(), len: rng.range(1.0, 600.0) });
        }
    }
    let regions = (0..10_000).map(|_| Rect::around(point(&mut rng), [64.0; 2])).collect();
    Queries { shapes, rays, regions }
}
