//! Layers of cells. Each kind of cell is judged once, and then every cell is put where its kind goes.

use glam::{I64Vec2, Vec2};
use std::collections::BTreeMap;
use vacham::Aabb;

use super::Import;
use super::bodies::{Body, bodies};
use super::grids::{Extent, Grids, Slot};
use super::judge::LayerJudge;
use super::objects::weight_as_object;
use crate::draft::{Cells, Chunk, Heading, Item};
use crate::grid::Form;
use crate::{Error, Shape};

/// One number in a layer's data, and where its cells go.
struct Kind {
    item: Item,
    /// Into tilemaps.
    slots: Vec<Slot>,
    /// One by one: things such as coins, and terrain that does not fit in its cell.
    apart: Vec<Body>,
}

impl Import<'_> {
    /// Tells how many cells are not empty.
    pub(super) fn add_cells(&mut self, layer: &Heading, cells: &Cells, judge: &LayerJudge) -> Result<usize, Error> {
        let mut numbers = Vec::new();
        for chunk in &cells.chunks {
            let place = |error: Error| match cells.chunks.len() {
                1 => error,
                _ => error.at(format_args!("chunk at {}", chunk.corner)),
            };
            numbers.push(chunk.unpack().map_err(place)?);
        }
        let runs = || cells.chunks.iter().zip(&numbers).flat_map(|(chunk, numbers)| chunk.runs(numbers));

        let mut extents = BTreeMap::<u32, Extent>::new();
        for (start, length, number) in runs() {
            let extent = extents.entry(number).or_default();
            if extent.count == 0 {
                self.budget.spend(size_of::<Kind>())?;
            }
            extent.add(start, length);
        }

        let path = layer.path();
        let corner = |cell: I64Vec2| (cell.as_dvec2() * cells.size.as_dvec2() + layer.offset.as_dvec2()).as_vec2();
        let mut grids = Grids::new(cells.size);
        let mut kinds = BTreeMap::new();
        for (&number, extent) in &extents {
            self.cover(Aabb::new(corner(extent.min), corner(extent.max + 1)))?;
            let kind = self.sort((cells.describe)(number)?, extent, &path, judge, &mut grids)?;
            kinds.insert(number, kind);
        }

        grids.choose_blocks(Chunk::count(&cells.chunks));
        for (start, length, number) in runs() {
            let kind = &kinds[&number];
            kind.slots.iter().try_for_each(|&slot| grids.fill(slot, start, length, self.budget))?;
            for body in &kind.apart {
                let mut corners = (0..length).map(|step| corner(start + I64Vec2::X * i64::from(step)));
                corners.try_for_each(|at| self.add_apart(&kind.item, body, &path, at))?;
            }
        }
        for grid in grids.finish(corner) {
            crate::limits::check_bounds(grid.bounds())?;
            self.grids.push(grid);
        }
        Ok(extents.values().map(|extent| extent.count).sum())
    }

    /// Decides where the cells of one kind go, and pays for those that go one by one before any is made.
    fn sort(
        &mut self,
        item: Item,
        extent: &Extent,
        layer: &str,
        judge: &LayerJudge,
        grids: &mut Grids,
    ) -> Result<Kind, Error> {
        self.budget.spend(item.weight())?;
        let bodies = bodies(&item, judge, self.tile_size).unwrap_or_else(|verdict| {
            self.tally(self.layer_index(), &verdict, extent.count);
            Vec::new()
        });
        let (mut slots, mut apart) = (Vec::new(), Vec::new());
        for body in bodies {
            body.shapes.iter().try_for_each(Shape::check)?;
            if !body.role.is_terrain() {
                self.budget.check(weight_as_object(&item, &body.shapes, layer).saturating_mul(extent.count))?;
                apart.push(body);
                continue;
            }
            self.tally(self.layer_index(), &body.verdict, extent.count);
            let shift = item.tile.as_ref().map_or(Vec2::ZERO, |tile| tile.shift);
            match Form::new(&body.shapes, Aabb::new(shift, shift + grids.cell_size), kind_number(&item)) {
                Some(form) => slots.push(grids.add(body.role, shift, form, extent)?),
                None => {
                    self.budget
                        .spend(body.shapes.iter().map(Shape::weight).sum::<usize>().saturating_mul(extent.count))?;
                    apart.push(body);
                }
            }
        }
        Ok(Kind { item, slots, apart })
    }

    fn add_apart(&mut self, item: &Item, body: &Body, layer: &str, at: Vec2) -> Result<(), Error> {
        if !body.role.is_terrain() {
            return self.add_body(item, body, layer, at);
        }
        for shape in body.shapes.iter().map(|shape| shape.translated(at)) {
            shape.check()?;
            self.loose.push((body.role, shape));
        }
        Ok(())
    }
}

/// What a hit on the cell reports as its kind.
fn kind_number(item: &Item) -> u16 {
    let number = item.value.or_else(|| item.tile.as_ref().map(|tile| tile.gid.unwrap_or(tile.id)));
    number.and_then(|number| number.try_into().ok()).unwrap_or(0)
}
