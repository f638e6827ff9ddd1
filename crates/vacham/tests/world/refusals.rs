//! Bad input is refused at that call, by name, and the world is as it was.

use vacham::*;

#[track_caller]
fn assert_refused<T>(world: &mut World, says: &str, call: impl FnOnce(&mut World) -> Result<T, Error>) {
    let before = world.checksum();
    let message = call(world).err().expect("refused").to_string();
    assert!(message.contains(says), "{message}");
    assert_eq!(world.checksum(), before);
}

#[test]
fn one_bad_number_is_refused_by_name() {
    let world = &mut World::new();
    let id = world.insert(Collider::rect([8.0, 8.0])).unwrap();
    assert_refused(world, "`delta` is [NaN, 0]", |world| world.move_and_slide(id, [f32::NAN, 0.0]));
    assert_refused(world, "`position` is [inf, 0]", |world| world.set_position(id, [f32::INFINITY, 0.0]));
    assert_refused(world, "`size` is [-1, 8]", |world| world.set_size(id, [-1.0, 8.0]));
    assert_refused(world, "`radius` is -2", |world| world.insert(Collider::circle(-2.0)));
    assert_refused(world, "`rotation` is NaN", |world| world.set_rotation(id, f32::NAN));
    assert_refused(world, "scaled size", |world| world.set_scale(id, [1e9, 1.0]));
    assert_refused(world, "`snap` is -1", |world| world.move_with(id, [0.0, 0.0], MoveOptions::new().snap(-1.0)));
    assert_refused(world, "in radians", |world| world.move_with(id, [0.0, 0.0], MoveOptions::new().slope_limit(45.0)));
    assert_refused(world, "`cell_size` is 0", |_| World::with_settings(Settings::new().cell_size(0.0)));
    assert_refused(world, "`pushes` has 0", |world| world.apply_pushes(&[id], &[[0.0; 2]; 0]));
    assert_refused(world, "`speed` is -1", |_| PathFollower::new(Path::new([[0.0, 0.0]], -1.0)));
    world.set_position(id, [9e8, 0.0]).unwrap();
    assert_refused(world, "new position", |world| world.move_and_slide(id, [9e8, 0.0]));
    assert_refused(world, "new position", |world| world.move_platform(id, [9e8, 1.0]));
}

#[test]
fn a_stale_id_and_a_wrong_shape_are_refused() {
    let world = &mut World::new();
    let gone = world.insert(Collider::circle(1.0)).unwrap();
    world.remove(gone).unwrap();
    let id = world.insert(Collider::rect([1.0, 1.0])).unwrap();
    assert_refused(world, "`id` is 0v0", |world| world.remove(gone));
    assert_refused(world, "`parent` is 0v0", |world| world.insert(Collider::circle(1.0).parent(gone)));
    assert_refused(world, "is a box, but must be a tilemap", |world| world.set_tile(id, 0, 0, Tile::SOLID));
    assert_refused(world, "is a box, but must be a circle", |world| world.set_radius(id, 1.0));
}

#[test]
fn families_may_not_loop_or_be_too_deep() {
    let world = &mut World::new();
    let root = world.insert(Collider::circle(1.0)).unwrap();
    let deepest = (0..64).fold(root, |parent, _| world.insert(Collider::circle(1.0).parent(parent)).unwrap());
    assert_refused(world, "65, and the limit is 64", |world| world.insert(Collider::circle(1.0).parent(deepest)));
    assert_refused(world, "descendants", |world| world.set_parent(root, Some(deepest)));
}

#[test]
fn a_degenerate_polygon_is_refused_with_the_reason_and_an_untidy_one_is_not() {
    let world = &mut World::new();
    let bad: [(&str, &[[f32; 2]]); 6] = [
        ("has 2", &[[0.0, 0.0], [1.0, 1.0], [1.0, 1.0]]),
        ("has 2", &[[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]),
        ("is [NaN, 0]", &[[0.0, 0.0], [f32::NAN, 0.0], [1.0, 1.0]]),
        ("crosses itself near [1, 1]", &[[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 2.0]]),
        ("crosses itself", &[[0.0, 0.0], [2.0, 1.0], [4.0, 3.0], [4.0, 0.0], [2.0, 1.0], [0.0, 3.0]]),
        ("crosses itself", &[[0.0, 0.0], [4.0, 0.0], [0.0, 4.0], [0.0, 0.0], [4.0, 0.0], [0.0, 4.0]]),
    ];
    for (reason, points) in bad {
        assert_refused(world, reason, |world| world.insert(Collider::polygon(points.iter().copied())));
    }
    assert_refused(world, "the limit is 65536", |world| {
        world.insert(Collider::polyline(std::iter::repeat([0.0, 0.0])))
    });
    let untidy: [&[[f32; 2]]; 2] = [
        &[[1.0, 0.0], [2.0, 0.0], [2.0, 0.0], [2.0, 1.0], [2.0, 2.0], [0.0, 0.0], [1.0, 0.0]],
        // A cut that leads to a hole.
        &[[0.0, 0.0], [9.0, 0.0], [9.0, 9.0], [0.0, 9.0], [0.0, 0.0], [3.0, 3.0], [3.0, 6.0], [6.0, 3.0], [3.0, 3.0]],
    ];
    untidy.iter().for_each(|points| _ = world.insert(Collider::polygon(points.iter().copied())).unwrap());
}

#[test]
fn a_tilemap_refuses_what_it_cannot_hold() {
    let world = &mut World::new();
    let mut map = Tilemap::new(4, 4, [8.0, 8.0]).unwrap();
    let id = world.insert(Collider::tiles(map.clone())).unwrap();
    let foreign = map.add_shape([[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]]).unwrap();
    assert_refused(world, "cells in a tilemap", |_| Tilemap::new(u32::MAX, u32::MAX, [1.0, 1.0]));
    assert_refused(world, "`tile_size` is [0, 1]", |_| Tilemap::new(1, 1, [0.0, 1.0]));
    assert_refused(world, "cell (4, 0) is outside", |world| world.set_tile(id, 4, 0, Tile::SOLID));
    assert_refused(world, "`right` is 1.5", |world| world.set_tile(id, 0, 0, Tile::slope(0.0, 1.5)));
    assert_refused(world, "not added to this tilemap", |world| world.set_tile(id, 0, 0, foreign));
    assert_refused(world, "0 for a tilemap", |world| world.set_rotation(id, 1.0));
    assert_refused(world, "from 0 to 1", |_| map.add_shape([[[0.0, 0.0], [2.0, 0.0], [0.0, 1.0]]]));
}
