//! From a world to its stored form.

use super::{FLAGS, Frame, Grave, Id, PlatformMove, StoredCollider, StoredLeg, StoredShape, StoredWorld};
use crate::index::pair_slots;
use crate::stored::Stored;
use crate::tiles::StoredMap;
use crate::world::rig::{Figure, Local};
use crate::world::{Flags, Kind, NONE, World};

pub(super) fn world(world: &World) -> StoredWorld {
    let grave = |&slot: &u32| {
        let body = world.body(slot);
        Grave { id: id(world, slot), trigger: body.is(Flags::TRIGGER), user_data: body.user_data }
    };
    let mut is_retired: Vec<bool> = world.bodies.iter().map(|body| !body.is(Flags::ALIVE)).collect();
    world.free.iter().chain(&world.graves).for_each(|&slot| is_retired[slot as usize] = false);
    let legs = world.legs.iter().filter(|leg| world.contains(leg.collider));
    StoredWorld {
        settings: world.settings,
        colliders: world.ids().map(|id| collider(world, id.slot())).collect(),
        removed: world.graves.iter().map(grave).collect(),
        free: world.free.iter().map(|&slot| id(world, slot)).collect(),
        retired: (0..).zip(is_retired).filter_map(|(slot, is_retired)| is_retired.then_some(slot)).collect(),
        open: world.open.iter().map(|&pair| pair_slots(pair)).collect(),
        legs: legs.map(|leg| StoredLeg { slot: leg.collider.slot(), from: leg.from, to: leg.to }).collect(),
    }
}

fn id(world: &World, slot: u32) -> Id {
    (slot, world.body(slot).generation)
}

fn collider(world: &World, slot: u32) -> StoredCollider {
    let body = world.body(slot);
    let platform_move = |(moved, age)| PlatformMove { moved, is_before_last_step: age > 0 };
    StoredCollider {
        id: id(world, slot),
        shape: shape(world, slot),
        position: body.position,
        frame: frame(world, slot).map(Box::new),
        layer: body.layer,
        mask: body.mask,
        flags: (0..).zip(FLAGS).map(|(bit, flag)| u8::from(body.is(flag)) << bit).sum(),
        facing: body.facing,
        user_data: body.user_data,
        carrier: (body.carrier != NONE).then_some(body.carrier),
        platform_move: world.own_platform_move(slot).map(platform_move),
    }
}

fn shape(world: &World, slot: u32) -> StoredShape {
    let (body, bounds) = (world.body(slot), world.index.bounds(slot));
    match world.rig(slot).map(|rig| &rig.figure) {
        Some(Figure::Chain(posed)) if posed.chain.is_closed() => StoredShape::Polygon(posed.chain.points().to_vec()),
        Some(Figure::Chain(posed)) => StoredShape::Polyline(posed.chain.points().to_vec()),
        Some(Figure::Tiles(layout)) => StoredShape::Tiles(Box::new(StoredMap::of(&layout.map))),
        _ if body.kind == Kind::Circle => StoredShape::Circle { diameter: body.size.x, bounds },
        _ => StoredShape::Rect { size: body.size, bounds },
    }
}

fn frame(world: &World, slot: u32) -> Option<Frame> {
    let (local, parent) = (world.local(slot), world.lineage(slot).nth(1));
    let Local { offset, rotation, scale } = local;
    let (world_position, center) = (world.pose(slot).origin, world.center(slot));
    (local != Local::PLAIN || parent.is_some()).then_some(Frame {
        parent,
        offset,
        rotation,
        scale,
        world_position,
        center,
    })
}
