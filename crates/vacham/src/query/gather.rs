//! Colliders and tiles as one stream of shapes, narrowed to what one query or move can see.

use super::{Filter, Source};
use crate::colliders::{Body, Colliders, Flags, NONE};
use crate::geometry::{Aabb, RoughBeam, ShapeView, SweptAabb};
use crate::id::ColliderId;
use crate::index::{self, Groups, Shortlist, SlotsAlong};
use crate::layers::Layers;
use crate::tiles::{Layout, TileShape};

/// A collider that is not a tilemap, or one shape of one tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle<'a> {
    pub(crate) shape: ShapeView<'a>,
    pub(crate) source: Source,
}

/// The part of a world that one query or move can see.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) colliders: &'a Colliders,
    pub(super) filter: &'a Filter,
    pub(super) groups: Groups,
    /// It sees only what can stop this slot, unless that is [`NONE`].
    pub(super) mover: u32,
    /// The last word on each obstacle.
    pub(super) keep: Option<&'a dyn Fn(&Source) -> bool>,
    pub(super) scope: Scope<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Scope<'a> {
    /// What the index finds.
    World,
    /// One collider, whatever its layers and flags.
    Slot(u32),
    /// A map that is in no world.
    Map(&'a Layout),
}

impl<'a> View<'a> {
    #[inline(always)]
    pub(crate) fn new(colliders: &'a Colliders, filter: &'a Filter) -> Self {
        let (mask, mover) = match filter.seen_by.map(|id| colliders.slot(id)) {
            None => (filter.mask.bits(), NONE),
            Some(Ok(mover)) => ((filter.mask & colliders.body(mover).mask).bits(), mover),
            Some(Err(_)) => (0, NONE),
        };
        let groups = index::groups(mask, filter.solids, filter.triggers);
        Self { colliders, filter, groups, mover, keep: None, scope: Scope::World }
    }

    /// What can stop this slot's moves.
    #[inline(always)]
    pub(crate) fn of_mover(colliders: &'a Colliders, mover: u32) -> Self {
        let groups = index::groups(colliders.body(mover).mask.bits(), true, false);
        Self { colliders, filter: &const { Filter::solids() }, groups, mover, keep: None, scope: Scope::World }
    }

    pub(crate) fn of_slot(colliders: &'a Colliders, slot: u32) -> Self {
        Self { scope: Scope::Slot(slot), ..Self::new(colliders, &const { Filter::all() }) }
    }

    /// `colliders` only says which way is up.
    pub(crate) fn of_map(colliders: &'a Colliders, map: &'a Layout) -> Self {
        Self { scope: Scope::Map(map), ..Self::new(colliders, &const { Filter::all() }) }
    }

    /// Narrowed to the obstacles that `keep` accepts.
    #[inline(always)]
    pub(crate) fn keeping(self, keep: &'a dyn Fn(&Source) -> bool) -> Self {
        Self { keep: Some(keep), ..self }
    }

    /// With another filter's rules for one-way surfaces, initial overlaps and ignored colliders.
    pub(crate) fn filtered(self, filter: &'a Filter) -> Self {
        Self { filter, ..self }
    }

    /// Whether it sees a slot that the index has listed.
    #[inline(always)]
    pub(super) fn sees(&self, slot: u32) -> bool {
        let colliders = self.colliders;
        let is_ignored = || colliders.lineage(slot).any(|ancestor| self.filter.ignores(colliders.id(ancestor)));
        // A mover's own rule covers all layers that the filter leaves alone.
        let is_narrowed = self.mover == NONE || self.filter.mask != Layers::ALL || !self.filter.solids;
        (!is_narrowed || self.has_layer_of(colliders.body(slot)))
            && (self.mover == NONE || colliders.blocks(slot, self.mover))
            && !(self.filter.ignores_any() && is_ignored())
    }

    #[inline(always)]
    pub(super) fn has_layer_of(&self, body: &Body) -> bool {
        (u64::from(body.layer.bits()) << (32 * u32::from(body.is(Flags::TRIGGER)))) & self.groups != 0
    }

    #[inline(always)]
    pub(super) fn accepts(&self, source: &Source) -> bool {
        (self.filter.one_way || source.one_way.is_none()) && self.keep.is_none_or(|keep| keep(&{ *source }))
    }

    /// Lists at least every slot that it may see in `area`. Tells whether they were few enough, and the index could tell.
    #[inline(always)]
    pub(crate) fn list_near(&self, area: Aabb, slots: &mut Shortlist<u32>) -> bool {
        matches!(self.scope, Scope::World) && self.colliders.index.list_near(area, self.groups, slots)
    }

    /// Whether one look at each of a few colliders can tell that nothing in the world meets `area`.
    #[inline(always)]
    pub(crate) fn is_plainly_empty(&self, area: Aabb) -> bool {
        let colliders = self.colliders;
        colliders.index.are_few_and(
            self.groups,
            #[inline(always)]
            |slot| match colliders.layout(slot) {
                Some(layout) => layout.is_plainly_empty(area),
                None => slot == self.mover || !colliders.bounds(slot).meets(area),
            },
        )
    }

    /// [`all_near`](Self::all_near), for slots that have been [listed](Self::list_near). It gives up on many tiles.
    #[inline(always)]
    pub(crate) fn among(&self, slots: &[u32], area: Aabb, mut visit: impl FnMut(Obstacle<'a>) -> bool) -> bool {
        let colliders = self.colliders;
        for &slot in slots {
            if !(colliders.bounds(slot).meets(area) && self.sees(slot)) {
                continue;
            }
            let source = source_of(colliders, slot);
            let wants_more = match colliders.layout(slot) {
                Some(layout) => layout.shapes_in_small(
                    area,
                    #[inline(always)]
                    |tile| {
                        let obstacle = of_tile(source, tile, colliders.y_up());
                        !self.accepts(&obstacle.source) || visit(obstacle)
                    },
                ),
                None => !self.accepts(&source) || visit(Obstacle { shape: colliders.shape(slot), source }),
            };
            if !wants_more {
                return false;
            }
        }
        true
    }

    /// Visits at least every obstacle that meets `area`, for as long as `visit` returns true. Tells if it always did.
    #[inline(never)]
    pub(crate) fn all_near(&self, area: Aabb, visit: &mut dyn FnMut(Obstacle<'a>) -> bool) -> bool {
        let mut of_slot = |slot| shapes_in(self.colliders, slot, area, |own| !self.accepts(&own.source) || visit(own));
        match self.scope {
            Scope::Slot(slot) => of_slot(slot),
            Scope::Map(map) => map.shapes_in(area, |tile| visit(of_tile(Source::NOBODY, tile, self.colliders.y_up()))),
            Scope::World => {
                let mut wants_more = true;
                let each = |slot| wants_more = wants_more && (!self.sees(slot) || of_slot(slot));
                self.colliders.index.near(area, self.groups, each);
                wants_more
            }
        }
    }

    /// Visits at least every obstacle that `beam` meets within `limit`, some more than once. `visit` returns a new limit.
    ///
    /// `rough` is the same beam as far as `limit`.
    #[inline(always)]
    pub(crate) fn along(
        &self,
        (beam, rough): (&SweptAabb, RoughBeam),
        mut limit: f64,
        mut visit: impl FnMut(Obstacle<'a>) -> f64,
    ) {
        let (whole, index, mut slots) = (limit, &self.colliders.index, SlotsAlong::default());
        if !(matches!(self.scope, Scope::World) && index.list_along(&rough, self.groups, &mut slots)) {
            return self.all_along(beam, whole, &mut visit);
        }
        while let Some(slot) = slots.take_nearest(limit, whole) {
            let is_open_map = match self.colliders.layout(slot) {
                Some(layout) => layout.is_plainly_empty(rough.area),
                None => false,
            };
            if !is_open_map && self.sees(slot) {
                limit = self.shapes_along(slot, beam, limit, &mut visit);
            }
        }
    }

    /// [`along`](Self::along), for any beam and any scope.
    #[inline(never)]
    pub(crate) fn all_along(&self, beam: &SweptAabb, mut limit: f64, mut visit: &mut dyn FnMut(Obstacle<'a>) -> f64) {
        match self.scope {
            Scope::Slot(slot) => _ = self.shapes_along(slot, beam, limit, &mut visit),
            Scope::Map(map) => {
                map.shapes_along(beam, limit, |tile| visit(of_tile(Source::NOBODY, tile, self.colliders.y_up())));
            }
            Scope::World => self.colliders.index.along(beam, limit, self.groups, &mut |slot| {
                if self.sees(slot) {
                    limit = self.shapes_along(slot, beam, limit, &mut visit);
                }
                limit
            }),
        }
    }

    /// Visits at least each of a collider's shapes that it accepts and `beam` meets within `whole`. Returns the last limit.
    #[inline(always)]
    fn shapes_along(
        &self,
        slot: u32,
        beam: &SweptAabb,
        whole: f64,
        visit: &mut impl FnMut(Obstacle<'a>) -> f64,
    ) -> f64 {
        let (colliders, source) = (self.colliders, source_of(self.colliders, slot));
        let Some(layout) = colliders.layout(slot) else {
            return if self.accepts(&source) {
                visit(Obstacle { shape: colliders.shape(slot), source })
            } else {
                whole
            };
        };
        let mut limit = whole;
        let mut visit_tile = |tile| {
            let obstacle = of_tile(source, tile, colliders.y_up());
            if self.accepts(&obstacle.source) {
                limit = visit(obstacle);
            }
            limit
        };
        layout.shapes_along(beam, whole, &mut visit_tile as &mut dyn FnMut(TileShape<'a>) -> f64)
    }

    /// Whether it is a tile that no free body can touch.
    pub(super) fn is_buried(&self, source: &Source) -> bool {
        let map = match self.scope {
            Scope::Map(map) => Some(map),
            Scope::World | Scope::Slot(_) => self.colliders.layout(source.collider.slot()),
        };
        let is_whole = self.keep.is_none() && source.one_way.is_none();
        is_whole && map.zip(source.cell).is_some_and(|(map, cell)| map.is_buried(cell))
    }
}

#[inline(always)]
fn source_of(colliders: &Colliders, slot: u32) -> Source {
    let body = colliders.body(slot);
    let one_way = body.is(Flags::ONE_WAY).then(|| body.facing.side(colliders.y_up()));
    Source { collider: ColliderId::new(slot, body.generation), cell: None, kind: 0, one_way }
}

/// A tile's own side comes before its map's.
#[inline(always)]
fn of_tile(map: Source, TileShape { shape, cell, tile }: TileShape<'_>, y_up: bool) -> Obstacle<'_> {
    let one_way = if tile.one_way { Some(tile.facing.side(y_up)) } else { map.one_way };
    Obstacle { shape, source: Source { cell: Some(cell), kind: tile.kind, one_way, ..map } }
}

/// Visits at least each of a collider's shapes that meets `area`, for as long as `visit` returns true.
#[inline(always)]
pub(crate) fn shapes_in<'a>(
    colliders: &'a Colliders,
    slot: u32,
    area: Aabb,
    mut visit: impl FnMut(Obstacle<'a>) -> bool,
) -> bool {
    let source = source_of(colliders, slot);
    match colliders.layout(slot) {
        Some(layout) => layout.shapes_in(
            area,
            #[inline(always)]
            |tile| visit(of_tile(source, tile, colliders.y_up())),
        ),
        None => visit(Obstacle { shape: colliders.shape(slot), source }),
    }
}
