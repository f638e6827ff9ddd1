//! What an item collides with, once it has a role.

use glam::Vec2;
use vacham::{Aabb, World};

use super::judge::{LayerJudge, Verdict};
use crate::draft::Item;
use crate::rules::conventions;
use crate::shape::enclose;
use crate::{Role, Shape};

/// Those of an item's shapes that have one role.
pub(super) struct Body {
    pub(super) role: Role,
    pub(super) verdict: Verdict,
    pub(super) shapes: Vec<Shape>,
}

/// An item's collision, which is one body unless its tile's shapes have marks of their own; or why it has none.
pub(super) fn bodies(item: &Item, judge: &LayerJudge, tile_size: Vec2) -> Result<Vec<Body>, Verdict> {
    let verdict = judge.verdict(item);
    let Some(role) = verdict.role else { return Err(verdict) };
    let tile = item.tile.as_deref().filter(|_| judge.uses_conventions());
    let slope = verdict.slope.or_else(|| tile.and_then(conventions::slope));
    let is_whole =
        item.tile_shapes().is_empty() || role == Role::Spawn || tile.is_some_and(conventions::disregards_shapes);

    let mut bodies = Vec::new();
    if let Some(heights) = slope {
        bodies.push(Body { role, verdict, shapes: vec![slope_of(item, heights)] });
    } else if is_whole {
        if matches!(item.outline, Shape::Point(_)) && (role.is_terrain() || role == Role::MovingPlatform) {
            return Err(Verdict::left_out(format!("a point cannot be {role}")));
        }
        bodies.push(Body { role, verdict, shapes: vec![item.outline.clone()] });
    } else {
        for (label, shape) in item.tile_shapes() {
            let own = role.is_terrain().then(|| judge.verdict_of_shape(label, shape)).flatten();
            let verdict = own.unwrap_or_else(|| verdict.clone());
            let Some(role) = verdict.role else { continue };
            match bodies.iter_mut().find(|body| body.role == role) {
                Some(body) => body.shapes.push(shape.clone()),
                None => bodies.push(Body { role, verdict, shapes: vec![shape.clone()] }),
            }
        }
    }
    for body in &mut bodies {
        if !body.role.is_terrain() {
            body.make_one_shape(tile_size);
        }
        body.mend_polygons();
    }
    if bodies.is_empty() { Err(Verdict::left_out("a rule ignores each of the tile's shapes")) } else { Ok(bodies) }
}

impl Body {
    fn mend_polygons(&mut self) {
        let mut is_mended = false;
        for shape in self.shapes.iter_mut().filter(|shape| matches!(shape, Shape::Polygon(_))) {
            if let Some(outline) = World::new().insert(shape.to_collider()).err().and_then(|e| shape.stand_in(&e)) {
                (*shape, is_mended) = (outline, true);
            }
        }
        if is_mended {
            self.verdict.reason += "; a polygon crosses itself, so only its outline collides";
        }
    }

    /// A thing has one collider, so that one call moves or removes it. A point becomes big enough to touch.
    fn make_one_shape(&mut self, tile_size: Vec2) {
        let bounds = match self.shapes[..] {
            _ if self.role == Role::Spawn => None,
            [Shape::Point(center)] => Some(Aabb::from_center(center, tile_size / 2.0)),
            [_] => return,
            _ => enclose(self.shapes.iter().map(Shape::bounds)),
        };
        self.shapes = bounds.map(Shape::Rect).into_iter().collect();
    }
}

fn slope_of(item: &Item, [left, right]: [f32; 2]) -> Shape {
    let fractions = [[0.0, 1.0 - left], [1.0, 1.0 - right], [1.0, 1.0], [0.0, 1.0]];
    let bounds = item.outline.bounds();
    let place = |fraction: Vec2| match &item.tile {
        Some(tile) => tile.placement.transform_point2(fraction * tile.image_size),
        None => bounds.min + fraction * bounds.size(),
    };
    Shape::polygon(fractions.map(Vec2::from).map(place).to_vec())
}
