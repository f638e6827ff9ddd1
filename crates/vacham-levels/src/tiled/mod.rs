//! Tiled's maps, tilesets and templates, as XML or JSON in any mix.

mod element;
mod json;
mod map;
mod model;
mod objects;
mod tiles;
mod xml;

pub(crate) use model::{Map, Template, Tileset};
pub(crate) use xml::read_xml;

use crate::Value;
use crate::document::{Kind, Reference};
use model::{Layer, Object};

impl Map {
    pub(crate) fn references(&self) -> Vec<Reference<'_>> {
        let tilesets = self.tilesets.iter().flat_map(Tileset::references);
        tilesets.chain(self.layers.iter().flat_map(Layer::references)).collect()
    }
}

impl Tileset {
    pub(crate) fn references(&self) -> Vec<Reference<'_>> {
        let shapes = self.tiles.values().filter_map(|tile| tile.objectgroup.as_deref());
        let source = self.source.iter().map(|source| (Kind::Tileset, source.as_str()));
        source.chain(shapes.flat_map(Layer::references)).collect()
    }
}

impl Template {
    pub(crate) fn references(&self) -> Vec<Reference<'_>> {
        self.tileset.iter().flat_map(Tileset::references).chain(self.object.reference()).collect()
    }
}

impl Layer {
    fn references(&self) -> Vec<Reference<'_>> {
        self.objects.iter().filter_map(Object::reference).chain(self.layers.iter().flat_map(Self::references)).collect()
    }
}

impl Object {
    fn reference(&self) -> Option<Reference<'_>> {
        self.template.as_deref().filter(|path| !path.is_empty()).map(|path| (Kind::Template, path))
    }
}

/// The value of an object property, where 0 means none.
fn reference(id: u64) -> Value {
    if id == 0 { Value::Null } else { Value::Reference(id.to_string()) }
}

/// The class of an object or a tile, from whichever of its two spellings is there.
fn class_of(kind: &str, class: &str) -> String {
    if kind.is_empty() { class } else { kind }.to_owned()
}
