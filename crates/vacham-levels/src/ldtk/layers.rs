//! A level's IntGrid values, tiles and entities.

use glam::{Affine2, I64Vec2, Vec2};
use std::collections::BTreeMap;
use std::rc::Rc;

use super::model::{Definitions, Entity, EntityDefinition, Field, Layer, LayerDefinition, Tile};
use crate::draft::{CellData, Cells, Chunk, Content, DraftLayer, Heading, Item, Label, TileUse, check_cell_size};
use crate::limits::Budget;
use crate::{Error, LayerKind, Properties, Shape, Value};

/// The names that go with each IntGrid value or tile id. The first is its class.
type Names<'a> = Rc<BTreeMap<u32, Vec<&'a str>>>;

/// A project's definitions, by uid.
pub(super) struct Catalog<'a> {
    layers: BTreeMap<i64, (&'a LayerDefinition, Names<'a>)>,
    entities: BTreeMap<i64, &'a EntityDefinition>,
    tilesets: BTreeMap<i64, (&'a str, Names<'a>)>,
}

impl<'a> Catalog<'a> {
    pub(super) fn new(definitions: &'a Definitions) -> Self {
        let tilesets = definitions.tilesets.iter().map(|tileset| {
            let mut tags = BTreeMap::<u32, Vec<&str>>::new();
            for tag in &tileset.enum_tags {
                tag.tile_ids.iter().for_each(|&id| tags.entry(id).or_default().push(&tag.enum_value_id));
            }
            (tileset.uid, (&*tileset.identifier, Rc::new(tags)))
        });
        Self {
            layers: definitions.layers.iter().map(|layer| (layer.uid, (layer, value_names(layer)))).collect(),
            entities: definitions.entities.iter().map(|entity| (entity.uid, entity)).collect(),
            tilesets: tilesets.collect(),
        }
    }

    pub(super) fn draft(&self, layer: &'a Layer, budget: &mut Budget) -> Result<DraftLayer<'a>, Error> {
        let definition = self.layers.get(&layer.layer_def_uid).map(|(definition, _)| definition);
        let heading = Heading {
            labels: vec![Rc::new(Label { name: layer.identifier.clone(), ..Label::default() })],
            kind: match &*layer.kind {
                "IntGrid" => LayerKind::IntGrid,
                "Tiles" => LayerKind::Tiles,
                "AutoLayer" => LayerKind::AutoTiles,
                _ => LayerKind::Objects,
            },
            offset: Vec2::new(
                layer.total_offset_x.unwrap_or(layer.px_offset_x),
                layer.total_offset_y.unwrap_or(layer.px_offset_y),
            ),
            has_parallax: definition.is_some_and(|d| d.parallax_factor_x != 0.0 || d.parallax_factor_y != 0.0),
        };
        let content = self.content(layer, &heading, budget).map_err(|error| error.at(heading.place()))?;
        Ok(DraftLayer { heading, content })
    }

    fn content(&self, layer: &'a Layer, heading: &Heading, budget: &mut Budget) -> Result<Content<'a>, Error> {
        budget.spend(heading.weight())?;
        if heading.kind == LayerKind::Objects {
            let items = layer.entity_instances.iter().map(|entity| {
                let item = self.entity(entity, layer.grid_size, heading.offset);
                budget.spend(item.weight()).map(|()| item)
            });
            return items.collect::<Result<_, _>>().map(Content::Objects);
        }
        let size = check_cell_size(Vec2::splat(layer.grid_size))?;
        let cells = if heading.kind == LayerKind::IntGrid { self.values(layer, size) } else { self.tiles(layer, size) };
        budget.read_cells(Chunk::count(&cells.chunks))?;
        budget.spend(size_of_val(&*cells.chunks))?;
        Ok(Content::Cells(cells))
    }

    fn values(&self, layer: &'a Layer, size: Vec2) -> Cells<'a> {
        let dense = layer.int_grid_csv.as_ref().filter(|values| !values.is_empty() || layer.int_grid.is_none());
        let chunks = if let Some(values) = dense {
            vec![Chunk {
                corner: I64Vec2::ZERO,
                size: [layer.columns, layer.rows],
                data: CellData::Numbers(values.into()),
            }]
        } else {
            let columns = i64::from(layer.columns.max(1));
            let sparse = layer.int_grid.iter().flatten().filter_map(|cell| {
                let index = i64::from(cell.coord_id);
                let value = u32::try_from(cell.v).ok()?.checked_add(1)?;
                Some(Chunk::single(I64Vec2::new(index % columns, index / columns), value))
            });
            sparse.collect()
        };
        let names = self.layers.get(&layer.layer_def_uid).map(|(_, names)| Rc::clone(names)).unwrap_or_default();
        let describe =
            move |value| Ok(Item { value: Some(value), ..Item::new(label(&names, value), Shape::rect(size)) });
        Cells { size, chunks, describe: Box::new(describe) }
    }

    fn tiles(&self, layer: &'a Layer, size: Vec2) -> Cells<'a> {
        let uid = layer.tileset_uid.or_else(|| self.layers.get(&layer.layer_def_uid)?.0.tileset_def_uid);
        let (tileset, tags) = uid.and_then(|uid| self.tilesets.get(&uid)).cloned().unwrap_or_default();

        // Tiles stack. A cell is its top tile, but an untagged one does not hide a tagged one.
        let mut stacks = BTreeMap::<[i32; 2], &Tile>::new();
        for tile in layer.grid_tiles.iter().chain(&layer.auto_layer_tiles) {
            let top = stacks.entry((Vec2::from(tile.px) / size).floor().as_ivec2().to_array()).or_insert(tile);
            if tags.contains_key(&tile.t) || !tags.contains_key(&top.t) {
                *top = tile;
            }
        }
        let number = |tile: &Tile| (tile.t << 3) | ((tile.f & 3) << 1) | 1;
        let chunks =
            stacks.iter().map(|(cell, tile)| Chunk::single(cell.map(i64::from).into(), number(tile))).collect();

        let describe = move |number: u32| {
            let (id, label) = (number >> 3, label(&tags, number >> 3));
            let flip = Vec2::new(f32::from(number & 2 != 0), f32::from(number & 4 != 0));
            let tile = TileUse {
                tileset: tileset.to_owned(),
                id,
                gid: None,
                label: label.clone(),
                image_size: size,
                placement: Affine2::from_translation(flip * size) * Affine2::from_scale(1.0 - 2.0 * flip),
                shift: Vec2::ZERO,
                shapes: Vec::new(),
            };
            Ok(Item { tile: Some(Box::new(tile)), ..Item::new(label, Shape::rect(size)) })
        };
        Cells { size, chunks, describe: Box::new(describe) }
    }

    fn entity(&self, entity: &Entity, grid_size: f32, offset: Vec2) -> Item {
        let undefined = EntityDefinition::default();
        let definition = self.entities.get(&entity.def_uid).copied().unwrap_or(&undefined);
        let size = Vec2::new(entity.width.unwrap_or(definition.width), entity.height.unwrap_or(definition.height));
        let pivot = Vec2::from(entity.pivot.unwrap_or([definition.pivot_x, definition.pivot_y]));
        let label = Label {
            name: String::new(),
            class: entity.identifier.clone(),
            tags: entity.tags.as_ref().unwrap_or(&definition.tags).clone(),
            properties: fields(&entity.field_instances, grid_size, offset),
        };
        let outline = Shape::rect(size).translated(Vec2::from(entity.px) - pivot * size + offset);
        Item { id: entity.iid.clone(), ..Item::new(label, outline) }
    }
}

fn value_names(layer: &LayerDefinition) -> Names<'_> {
    let groups: BTreeMap<_, _> =
        layer.int_grid_values_groups.iter().map(|g| (g.uid, g.identifier.as_deref())).collect();
    let values = layer.int_grid_values.iter().zip(1..).map(|(definition, position)| {
        let group = definition.group_uid.and_then(|uid| *groups.get(&uid)?);
        let names = std::iter::once(definition.identifier.as_deref().unwrap_or_default()).chain(group);
        (definition.value.unwrap_or(position), names.collect())
    });
    Rc::new(values.collect())
}

fn label(names: &Names, number: u32) -> Label {
    let mut names = names.get(&number).into_iter().flatten().map(|&name| name.to_owned());
    Label { class: names.next().unwrap_or_default(), tags: names.collect(), ..Label::default() }
}

pub(super) fn fields(fields: &[Field], grid_size: f32, offset: Vec2) -> Properties {
    let special = |json: &serde_json::Value| {
        if let Some(iid) = json["entityIid"].as_str() {
            return Some(Value::Reference(iid.to_owned()));
        }
        let cell = Vec2::new(json["cx"].as_f64()? as f32, json["cy"].as_f64()? as f32);
        Some(Value::Point((cell + 0.5) * grid_size + offset))
    };
    let value = |field: &Field| match field.value.as_f64() {
        Some(number) if field.kind == "Float" => Value::Float(number),
        _ => Value::from_json(&field.value, &special),
    };
    fields.iter().map(|field| (field.identifier.clone(), value(field))).collect()
}
