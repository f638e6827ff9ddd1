//! Objects, and what can only be settled once all are known: the spawn and the routes.

use glam::Vec2;
use std::collections::{BTreeMap, BTreeSet};
use vacham::Aabb;

use super::Import;
use super::bodies::{Body, bodies};
use super::judge::{Basis, LayerJudge, Verdict};
use crate::draft::{Heading, Item};
use crate::object::weight_of;
use crate::text::quoted;
use crate::{Error, Object, Role, Shape, Value};

/// The objects so far, each with its layer's index and its verdict.
#[derive(Default)]
pub(super) struct Objects {
    list: Vec<(Object, usize, Verdict)>,
    /// The points of each line or polygon, by its object's id.
    lines: BTreeMap<String, Vec<Vec2>>,
}

impl Import<'_> {
    /// Tells how many there were.
    pub(super) fn add_objects(
        &mut self,
        layer: &Heading,
        items: Vec<Item>,
        judge: &LayerJudge,
    ) -> Result<usize, Error> {
        let path = layer.path();
        for item in &items {
            let name = if item.id.is_empty() { quoted(&item.label.class) } else { item.id.clone() };
            self.add_item(item, &path, judge).map_err(|error| error.at(format_args!("object {name}")))?;
        }
        Ok(items.len())
    }

    fn add_item(&mut self, item: &Item, layer: &str, judge: &LayerJudge) -> Result<(), Error> {
        item.outline.check()?;
        self.cover(item.outline.bounds())?;
        match &item.outline {
            Shape::Polyline(points) => _ = self.objects.lines.insert(item.id.clone(), points.clone()),
            Shape::Polygon(points) => _ = self.objects.lines.insert(item.id.clone(), [points, &points[..1]].concat()),
            _ => {}
        }
        match bodies(item, judge, self.tile_size) {
            Ok(bodies) => bodies.iter().try_for_each(|body| self.add_body(item, body, layer, Vec2::ZERO)),
            Err(verdict) => self.add_object(item, verdict, vec![item.outline.clone()], layer, Vec2::ZERO),
        }
    }

    pub(super) fn add_body(&mut self, item: &Item, body: &Body, layer: &str, at: Vec2) -> Result<(), Error> {
        let shapes = body.shapes.iter().map(|shape| shape.translated(at)).collect();
        self.add_object(item, body.verdict.clone(), shapes, layer, at)
    }

    fn add_object(
        &mut self,
        item: &Item,
        verdict: Verdict,
        shapes: Vec<Shape>,
        layer: &str,
        at: Vec2,
    ) -> Result<(), Error> {
        shapes.iter().try_for_each(Shape::check)?;
        self.budget.spend(weight_as_object(item, &shapes, layer))?;
        let object = Object {
            id: item.id.clone(),
            name: item.label.name.clone(),
            class: item.label.class.clone(),
            layer: layer.to_owned(),
            role: verdict.role,
            bounds: item.outline.bounds().translated(at),
            shapes,
            properties: item.label.properties.clone(),
            ..Object::default()
        };
        self.objects.list.push((object, self.layer_index(), verdict));
        Ok(())
    }

    /// All the objects, and the player's spawn.
    pub(super) fn finish_objects(&mut self) -> Result<(Vec<Object>, Option<Aabb>), Error> {
        let Objects { mut list, lines } = std::mem::take(&mut self.objects);
        let mut routes = BTreeSet::new();
        for (object, ..) in &mut list {
            if matches!(object.role, Some(Role::MovingPlatform | Role::Enemy)) {
                routes.extend(find_route(object, &lines));
                self.budget.spend(size_of_val(&*object.route))?;
                object.route.iter().try_for_each(|&stop| Shape::Point(stop).check())?;
            }
        }
        let spawns = list.iter().filter(|(object, ..)| object.role == Some(Role::Spawn));
        let spawn = spawns.map(|(object, _, verdict)| (verdict.basis, object.bounds)).min_by_key(|(basis, _)| *basis);
        let spawn_is_marked = spawn.is_some_and(|(basis, _)| basis != Basis::LayerMark);

        let mut objects = Vec::with_capacity(list.len());
        for (mut object, layer, mut verdict) in list {
            if routes.contains(&object.id) {
                verdict = Verdict::left_out("another object's route");
            } else if object.role == Some(Role::Spawn) && verdict.basis == Basis::LayerMark && spawn_is_marked {
                verdict = Verdict::left_out("another object is the spawn");
                object.shapes = vec![Shape::Rect(object.bounds)];
            }
            if verdict.role.is_none() {
                (object.role, object.route) = Default::default();
            }
            self.tally(layer, &verdict, 1);
            objects.push(object);
        }
        Ok((objects, spawn.map(|(_, bounds)| bounds)))
    }
}

/// About the memory that an object made from `item` takes, in bytes.
pub(super) fn weight_as_object(item: &Item, shapes: &[Shape], layer: &str) -> usize {
    let text = item.id.len() + item.label.name.len() + item.label.class.len() + layer.len();
    size_of::<Object>() + text + weight_of(&item.label.properties) + shapes.iter().map(Shape::weight).sum::<usize>()
}

/// Takes the route from the first property that holds points or refers to a line, and tells that line's id.
fn find_route(object: &mut Object, lines: &BTreeMap<String, Vec<Vec2>>) -> Option<String> {
    let start = object.shapes.first()?.bounds().center();
    let point = |value: &Value| if let Value::Point(point) = value { Some(*point) } else { None };
    for value in object.properties.values() {
        let stops: Vec<Vec2> = match value {
            Value::Reference(id) if lines.contains_key(id) && *id != object.id => {
                // A line gives the way, wherever it was drawn: nobody can draw one exactly from an object's centre.
                object.route = lines[id].iter().map(|point| start + (point - lines[id][0])).collect();
                return Some(id.clone());
            }
            Value::List(items) => items.iter().filter_map(point).collect(),
            single => point(single).into_iter().collect(),
        };
        if !stops.is_empty() {
            object.route = [&[start], &stops[..]].concat();
            break;
        }
    }
    None
}
