//! From a stored form to a world, checking everything that the rest of the crate takes for granted.

use glam::Vec2;

use super::{FLAGS, Frame, Id, PlatformMove, StoredCollider, StoredLeg, StoredShape, StoredWorld};
use crate::error::{self, Error};
use crate::geometry::{Aabb, Posed};
use crate::id::ColliderId;
use crate::index::pair_key;
use crate::stored::{Flaw, Stored};
use crate::tiles::Layout;
use crate::world::collider::Detail;
use crate::world::hierarchy::MAX_DEPTH;
use crate::world::lifecycle::MAX_COLLIDERS;
use crate::world::paths::Leg;
use crate::world::rig::{Figure, Local, Pose, Rig};
use crate::world::{Body, Collider, Flags, NONE, World};

/// Living colliders, as many graves, and room to spare for retired slots.
const MAX_SLOTS: u64 = 4 * MAX_COLLIDERS;

pub(super) fn world(stored: StoredWorld) -> Result<World, Flaw> {
    let mut world = World::with_settings(stored.settings)?;
    lay_out_slots(&mut world, &stored)?;
    for stored in parents_first(&world, stored.colliders)? {
        let id = ColliderId::new(stored.id.0, stored.id.1);
        install(&mut world, stored).map_err(|flaw| format!("collider {id}: {flaw}"))?;
    }
    for (a, b) in stored.open {
        let was_paired = |slot: u32| world.bodies.get(slot as usize).is_some_and(|body| body.is(Flags::PAIRED));
        if !(was_paired(a) && was_paired(b)) {
            return Err(format!("the open pair ({a}, {b}) names a slot that has never been in a pair").into());
        }
        if a >= b || world.open.last() >= Some(&pair_key(a, b)) {
            return Err(format!("the open pair ({a}, {b}) is out of order, or there twice").into());
        }
        world.open.push(pair_key(a, b));
    }
    for StoredLeg { slot, from, to } in stored.legs {
        if !is_living(&world, slot) || from == to {
            return Err(format!("the leg of slot {slot} from {from} to {to} has no collider, or no length").into());
        }
        let (from, to) = (within_reach("from", from)?, within_reach("to", to)?);
        world.legs.push(Leg { collider: world.id(slot), order: world.legs.len() as u32, from, to });
    }
    Ok(world)
}

/// Gives each slot its generation, and tells the living from the rest.
fn lay_out_slots(world: &mut World, stored: &StoredWorld) -> Result<(), Flaw> {
    let count = stored.colliders.len() + stored.removed.len() + stored.free.len() + stored.retired.len();
    error::at_most("colliders", stored.colliders.len() as u64, MAX_COLLIDERS)?;
    error::at_most("slots", count as u64, MAX_SLOTS)?;
    let vacant = |(slot, generation): Id, flags| (slot, Body { generation, flags, ..Body::DEFAULT });
    let living = stored.colliders.iter().map(|collider| vacant(collider.id, Flags::ALIVE));
    let graves = stored.removed.iter().map(|grave| {
        let (slot, body) = vacant(grave.id, Flags::PAIRED.with(Flags::TRIGGER, grave.trigger));
        (slot, Body { user_data: grave.user_data, ..body })
    });
    let unused = stored.free.iter().copied().chain(stored.retired.iter().map(|&slot| (slot, u32::MAX)));
    let mut is_taken = vec![false; count];
    world.bodies = vec![Body::DEFAULT; count];
    for (slot, body) in living.chain(graves).chain(unused.map(|id| vacant(id, Flags(0)))) {
        if is_taken.get_mut(slot as usize).is_none_or(|is_taken| std::mem::replace(is_taken, true)) {
            return Err(format!("slot {slot} is there twice, or is not one of the {count} that there are").into());
        }
        *world.body_mut(slot) = body;
        world.index.push_slot();
    }
    world.living = stored.colliders.len();
    world.free = stored.free.iter().map(|&(slot, _)| slot).collect();
    world.graves = stored.removed.iter().map(|grave| grave.id.0).collect();
    world.graves.iter().for_each(|&slot| world.index.mark_changed(slot));
    Ok(())
}

fn parents_first(world: &World, mut colliders: Vec<StoredCollider>) -> Result<Vec<StoredCollider>, Flaw> {
    let mut parents = vec![None; world.bodies.len()];
    for StoredCollider { id: (slot, _), frame, .. } in &colliders {
        parents[*slot as usize] = frame.as_ref().and_then(|frame| frame.parent);
    }
    if let Some(parent) = parents.iter().flatten().find(|&&parent| !is_living(world, parent)) {
        return Err(format!("a `parent` is slot {parent}, which holds no collider").into());
    }
    let ancestors = |slot: u32| std::iter::successors(parents[slot as usize], |&parent| parents[parent as usize]);
    let depth = |collider: &StoredCollider| ancestors(collider.id.0).take(MAX_DEPTH as usize + 1).count() as u64;
    colliders.sort_by_cached_key(depth);
    match colliders.last().filter(|&deepest| depth(deepest) > MAX_DEPTH) {
        Some(deepest) => Err(format!("slot {} has over {MAX_DEPTH} parents, or they form a ring", deepest.id.0).into()),
        None => Ok(colliders),
    }
}

fn install(world: &mut World, stored: StoredCollider) -> Result<(), Flaw> {
    let StoredCollider { id, shape, position, frame, layer, mask, flags, facing, user_data, carrier, platform_move } =
        stored;
    let ((slot, generation), position) = (id, error::point("position", position)?);
    if flags >> FLAGS.len() != 0 {
        return Err(format!("`flags` is {flags}, which has a bit with no meaning").into());
    }
    if let Some(carrier) = carrier.filter(|&carrier| carrier as usize >= world.bodies.len()) {
        return Err(format!("`carrier` is slot {carrier}, and there is none such").into());
    }
    let flags = (0..).zip(FLAGS).fold(Flags::ALIVE, |all, (bit, flag)| all.with(flag, flags >> bit & 1 == 1));
    let (body, figure, bounds) = outline(shape, world.settings.y_up)?;
    let carrier = carrier.unwrap_or(NONE);
    *world.body_mut(slot) = Body { position, user_data, generation, layer, mask, carrier, flags, facing, ..body };
    if frame.is_some() || !matches!(figure, Figure::Plain) {
        install_rig(world, slot, frame.map_or_else(|| Frame::plain(position), |frame| *frame), figure)?;
    }
    if let Some(PlatformMove { moved, is_before_last_step }) = platform_move {
        let step = world.steps.wrapping_sub(is_before_last_step.into());
        world.rig_mut(slot).platform_move = (within_reach("moved", moved)?, step);
    }
    let bounds = checked_bounds(world, slot, bounds)?;
    world.index.set_bounds(slot, bounds);
    world.relist(slot);
    Ok(())
}

/// A body with the shape's kind and size, its figure, and its bounds if those are stored.
fn outline(shape: StoredShape, y_up: bool) -> Result<(Body, Figure, Option<Aabb>), Flaw> {
    let (Collider { body, detail, .. }, bounds) = match shape {
        StoredShape::Rect { size, bounds } => (Collider::rect(size), Some(bounds)),
        StoredShape::Circle { diameter, bounds } => {
            let mut circle = Collider::circle(diameter * 0.5);
            // Halving loses the last bit of the very smallest.
            circle.body.size = Vec2::splat(diameter);
            (circle, Some(bounds))
        }
        StoredShape::Polygon(points) => (Collider::polygon(points), None),
        StoredShape::Polyline(points) => (Collider::polyline(points), None),
        StoredShape::Tiles(map) => (Collider::tiles(map.restore()?), None),
    };
    let figure = match detail? {
        Detail::None | Detail::Corners(_) => Figure::Plain,
        Detail::Chain(chain) => Figure::Chain(Posed::new(chain)),
        Detail::Tiles(map) => Figure::Tiles(Layout::new(map, y_up)),
    };
    Ok((body, figure, bounds))
}

impl Frame {
    fn plain(position: Vec2) -> Self {
        let Local { offset, rotation, scale } = Local::PLAIN;
        Self { parent: None, offset, rotation, scale, world_position: position, center: position }
    }
}

fn install_rig(world: &mut World, slot: u32, frame: Frame, figure: Figure) -> Result<(), Flaw> {
    let Frame { parent, offset, rotation, scale, world_position: origin, center } = frame;
    let (body, local, parent) =
        (*world.body(slot), Local { offset, rotation, scale }.checked()?, parent.unwrap_or(NONE));
    let pose = Pose { origin, ..world.pose(parent).child(body.position, local) };
    // Without the offset, since the centre that counts is the stored one.
    let mut rig = Rig::new(slot, body.position, Local { offset: Vec2::ZERO, ..local }, figure);
    rig.check(&body, &pose)?;
    error::point("center", center)?;
    if parent == NONE && origin != body.position {
        return Err(format!("`world_position` is {origin}, but with no parent it must be {}", body.position).into());
    }
    if !is_near(center, pose.point(offset), origin.abs().max(center.abs())) {
        return Err(format!("`center` is {center}, but its offset puts it at {}", pose.point(offset)).into());
    }
    rig.set_pose(pose, center);
    *world.rig_mut(slot) = Rig { local, ..rig };
    world.relink(slot, parent);
    Ok(())
}

fn checked_bounds(world: &World, slot: u32, stored: Option<Aabb>) -> Result<Aabb, Flaw> {
    let (body, center) = (world.body(slot), world.center(slot));
    let plain = || Aabb::around(center, body.size * 0.5);
    let expected = world.rig(slot).map_or_else(plain, |rig| rig.bounds_at(body, &rig.pose, center));
    let Some(Aabb { min, max }) = stored else { return Ok(expected) };
    let magnitude = expected.max.max(-expected.min);
    if min.cmple(max).all() && is_near(min, expected.min, magnitude) && is_near(max, expected.max, magnitude) {
        return Ok(Aabb { min, max });
    }
    let Aabb { min: least, max: most } = expected;
    Err(format!("`bounds` are {min} to {max}, but its centre and size give {least} to {most}").into())
}

/// Equal but for the rounding of sums of numbers as large as `magnitude`, with much to spare.
fn is_near(stored: Vec2, expected: Vec2, magnitude: Vec2) -> bool {
    (stored - expected).abs().cmple(magnitude * (64.0 * f32::EPSILON) + f32::MIN_POSITIVE).all()
}

/// A sum of a few coordinates.
fn within_reach(name: &'static str, value: Vec2) -> Result<Vec2, Error> {
    let is_valid = value.abs().cmple(Vec2::splat(10.0 * error::MAX_COORDINATE)).all();
    if is_valid { Ok(value) } else { Err(Error::InvalidVector { name, value, expected: "finite and within ±1e10" }) }
}

fn is_living(world: &World, slot: u32) -> bool {
    world.bodies.get(slot as usize).is_some_and(|body| body.is(Flags::ALIVE))
}
