//! Rays, casts and overlaps at the edges of their rules.

use vacham::*;

use crate::stage::in_every_variant;

#[test]
fn a_query_needs_no_step() {
    in_every_variant(|s| {
        let block = s.solid([32.0, 0.0, 16.0, 16.0]);
        s.assert_point(s.ray([0.0, 8.0], [100.0, 8.0]).unwrap().point, [32.0, 8.0]);
        s.world.translate(block, s.vector([32.0, 0.0])).unwrap();
        s.assert_point(s.ray([0.0, 8.0], [100.0, 8.0]).unwrap().point, [64.0, 8.0]);
        s.world.remove(block).unwrap();
        assert_eq!(s.ray([0.0, 8.0], [100.0, 8.0]), None);
    });
}

#[test]
fn a_ray_from_inside_hits_at_once() {
    in_every_variant(|s| {
        s.solid([0.0, 0.0, 48.0, 16.0]);
        s.add(s.circle([0.0, 100.0], 9.0));
        s.add(s.polygon(&[[-20.0, 190.0], [40.0, 190.0], [0.0, 230.0]]));
        for from in [[8.0, 8.0], [16.0, 8.0], [1.0, 101.0], [1.0, 201.0]] {
            for to in [from, [100.0, from[1]], [from[0], -50.0]] {
                assert_eq!(
                    s.ray(from, to).map(|hit| (hit.distance, hit.point)),
                    Some((0.0, s.point(from))),
                    "to {to:?}"
                );
            }
        }
    });
}

#[test]
fn a_ray_along_an_outer_edge_misses_and_one_along_a_seam_hits() {
    in_every_variant(|s| {
        if s.is_exact() || !s.variant.tiles {
            s.solid([32.0, 16.0, 16.0, 16.0]);
            assert_eq!([16.0, 32.0].map(|y| s.ray([0.0, y], [64.0, y])), [None, None]);
            s.solid([32.0, 0.0, 16.0, 16.0]);
            let hit = s.ray([0.0, 16.0], [64.0, 16.0]).unwrap();
            s.assert_point(hit.point, [32.0, 16.0]);
            s.assert_normal(hit.normal, [-1.0, 0.0]);
        }
    });
}

#[test]
fn a_ray_cannot_slip_between_tiles_that_share_a_corner() {
    in_every_variant(|s| {
        s.solid([16.0, 0.0, 16.0, 16.0]);
        if s.is_exact() {
            assert_eq!(s.ray([0.0, 0.0], [32.0, 32.0]), None);
        }
        s.solid([0.0, 16.0, 16.0, 16.0]);
        s.assert_point(s.ray([0.0, 0.0], [32.0, 32.0]).unwrap().point, [16.0, 16.0]);
    });
}

#[test]
fn a_ray_that_lands_on_a_seam_gets_the_outer_normal() {
    in_every_variant(|s| {
        (0..2).for_each(|i| _ = s.solid([16.0 * i as f32, 32.0, 16.0, 16.0]));
        (0..2).for_each(|j| _ = s.solid([96.0, 16.0 * j as f32, 16.0, 16.0]));
        s.assert_normal(s.ray([0.0, 16.0], [32.0, 48.0]).unwrap().normal, [0.0, -1.0]);
        s.assert_normal(s.ray([80.0, 0.0], [112.0, 32.0]).unwrap().normal, [-1.0, 0.0]);
    });
}

#[test]
fn a_ray_through_a_polygons_corner_hits_and_one_that_grazes_it_misses() {
    let mut world = World::new();
    world.insert(Collider::polygon([[10.0, 0.0], [20.0, 10.0], [30.0, 0.0], [20.0, -10.0]])).unwrap();
    let distance = |y: f32| world.raycast([0.0, y], [50.0, y], Filter::solids()).map(|hit| hit.distance);
    assert_eq!([0.0, 10.0, 5.0].map(distance), [Some(10.0), None, Some(15.0)]);
    assert!(world.line_of_sight([0.0, 0.0], [10.0, 0.0], Filter::solids()));
    assert!(world.line_of_sight([10.0, 0.0], [0.0, 0.0], Filter::solids()));
}

#[test]
fn filters_choose_by_layer_trigger_and_family() {
    let (mut world, mut hits) = (World::new(), Vec::new());
    let mut add = |x: f32, dress: &dyn Fn(Collider) -> Collider| {
        world.insert(dress(Collider::rect([2.0, 2.0]).at([x, 0.0]))).unwrap()
    };
    let wall = add(40.0, &|wall| wall.layer(Layers::bit(3)).mask(Layers::NONE));
    let hero = add(10.0, &|hero| hero);
    let sword = add(10.0, &|sword| sword.parent(hero));
    let coin = add(30.0, &|coin| coin.trigger(true));
    add(5.0, &|ghost| ghost.enabled(false));
    for (filter, expected) in [
        (Filter::all(), vec![hero, sword, coin, wall]),
        (Filter::solids(), vec![hero, sword, wall]),
        (Filter::triggers(), vec![coin]),
        (Filter::all().mask(Layers::bit(3)), vec![wall]),
        (Filter::all().ignore(hero).ignore(wall), vec![coin]),
    ] {
        world.raycast_all([0.0, 0.0], [100.0, 0.0], filter, &mut hits);
        assert_eq!(hits.iter().map(|hit| hit.collider).collect::<Vec<_>>(), expected);
        assert_eq!(world.raycast([0.0, 0.0], [100.0, 0.0], filter), Some(hits[0]));
    }
}

#[test]
fn casts_stop_at_the_true_shape_and_feel_no_seam() {
    in_every_variant(|s| {
        s.solid([0.0, 32.0, 128.0, 16.0]);
        s.solid([96.0, 16.0, 16.0, 16.0]);
        let hit = s.world.cast_rect(s.aabb([0.0, 24.0, 8.0, 8.0]), s.vector([200.0, 0.0]), Filter::solids()).unwrap();
        s.assert_point(hit.point, [96.0, 28.0]);
        let hit =
            s.world.cast_circle(s.point([0.0, 13.0]), s.length(5.0), s.vector([200.0, 0.0]), Filter::solids()).unwrap();
        s.assert_point(hit.point, [96.0, 16.0]);
        s.assert_normal(hit.normal, [-4.0, -3.0]);
        assert!((hit.distance / s.length(92.0) - 1.0).abs() < 1e-4);
        let inside = s.world.cast_circle(s.point([10.0, 33.0]), s.length(5.0), s.vector([0.0, -9.0]), Filter::solids());
        assert_eq!(inside.unwrap().distance, 0.0);
    });
}

#[test]
fn a_point_on_a_seam_is_in_the_map_and_one_on_its_outline_is_not() {
    let (mut world, mut map, mut found) = (World::new(), Tilemap::new(2, 1, [16.0, 16.0]).unwrap(), Vec::new());
    (0..2).for_each(|column| map.set(column, 0, Tile::SOLID).unwrap());
    world.insert(Collider::tiles(map)).unwrap();
    for (point, count) in [([16.0, 8.0], 1), ([16.0, 0.0], 0), ([0.0, 8.0], 0), ([1.0, 1.0], 1)] {
        world.overlap_point(point, Filter::all(), &mut found);
        assert_eq!(found.len(), count, "{point:?}");
    }
}

#[test]
fn cells_under_a_box_include_empty_tiles_with_a_kind() {
    let (mut world, mut map, mut cells) = (World::new(), Tilemap::new(4, 4, [16.0, 16.0]).unwrap(), Vec::new());
    let ladder = Tile::EMPTY.kind(2);
    [(1, 1, ladder), (2, 0, Tile::SOLID), (3, 1, Tile::SOLID)]
        .into_iter()
        .for_each(|(x, y, tile)| map.set(x, y, tile).unwrap());
    world.insert(Collider::tiles(map).at([100.0, 0.0])).unwrap();
    world.overlap_cells(Aabb::new([100.0, 0.0], [148.0, 32.0]), Filter::all(), &mut cells);
    assert_eq!(
        cells.iter().map(|cell| (cell.cell, cell.tile)).collect::<Vec<_>>(),
        [([2, 0], Tile::SOLID), ([1, 1], ladder)]
    );
    assert_eq!(cells[1].bounds, Aabb::from_xywh(116.0, 16.0, 16.0, 16.0));
    assert!(world.line_of_sight([100.0, 20.0], [140.0, 20.0], Filter::all()));
}

#[test]
fn a_query_with_a_bad_number_finds_nothing() {
    let (mut world, all) = (World::new(), Filter::all());
    let id = world.insert(Collider::rect([100.0, 100.0])).unwrap();
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let unit = Aabb::from_xywh(0.0, 0.0, 1.0, 1.0);
        assert_eq!(world.raycast([0.0, 0.0], [bad, 0.0], all).or(world.raycast([bad; 2], [bad; 2], all)), None);
        assert_eq!(
            world.cast_rect(unit, [bad, 0.0], all).or(world.cast_circle([0.0, 0.0], bad, [1.0, 0.0], all)),
            None
        );
        let mut found = [vec![id], vec![id], vec![id]];
        world.overlap_rect(Aabb::new([-1.0, -1.0], [bad, 1.0]), all, &mut found[0]);
        world.overlap_circle([0.0, 0.0], bad, all, &mut found[1]);
        world.overlap_point([0.0, bad], all, &mut found[2]);
        assert_eq!(found.concat(), []);
    }
}

#[test]
fn a_ray_that_hits_the_smallest_circle_has_a_normal() {
    let mut world = World::new();
    world.insert(Collider::circle(1e-45).at([53.92788, 0.0])).unwrap();
    assert_eq!(world.raycast([68.0, 0.0], [-28.0, 0.0], Filter::all()).unwrap().normal, Vec2::X);
}

#[test]
fn a_slanted_line_that_is_in_a_polygon_by_its_corner_overlaps_it_whichever_has_moved() {
    let ell = [[0.0, 0.0], [8.0, 0.0], [8.0, 8.0], [24.0, 8.0], [24.0, 16.0], [0.0, 16.0]];
    let (inside, outside) = ([20.0, 12.0], [64.0, 56.0]);
    for line in [Shape::polyline([inside, outside]), Shape::polyline([[90.0, 56.0], outside, inside])] {
        for moved in 0..2 {
            let (line, mut world, mut found) = (line.clone().unwrap(), World::new(), Vec::new());
            let polygon = world.insert(Collider::polygon(ell)).unwrap();
            let hit = world.cast_shape(&line, Pose::new([0.0, 0.0], 0.0), [80.0, 0.0], Filter::solids());
            assert_eq!(hit.map(|hit| (hit.collider, hit.distance)), Some((polygon, 0.0)));

            // A move leaves a collider with a tolerance. This one is made while nothing is near.
            let ids = [polygon, world.insert(Collider::shape(line).enabled(false)).unwrap()];
            world.set_enabled(ids[moved], true).unwrap();
            world.set_enabled(ids[1 - moved], false).unwrap();
            world.glide(ids[moved], [1.0, 0.0]).unwrap();
            world.translate(ids[1 - moved], [1.0, 0.0]).unwrap();
            world.set_enabled(ids[1 - moved], true).unwrap();
            world.step(&mut vacham::Events::default());
            world.overlapping(polygon, &mut found).unwrap();
            assert_eq!(found, [ids[1]], "{moved}");
        }
    }
}

#[test]
fn a_line_that_is_in_a_polygon_by_its_corner_starts_inside() {
    let mut world = World::new();
    let wedge = world.insert(Collider::polygon([[0.0, 10.0], [30.0, 60.0], [-30.0, 60.0]])).unwrap();
    for line in [Shape::rect([0.0, 48.0]), Shape::polyline([[0.0, -24.0], [0.0, 24.0]])] {
        let hit = world.cast_shape(&line.unwrap(), Pose::new([0.0, 0.0], 0.0), [-80.0, 0.0], Filter::solids());
        assert_eq!(hit.map(|hit| (hit.collider, hit.distance)), Some((wedge, 0.0)));
    }
}
