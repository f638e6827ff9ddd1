//! Places where a body could stick, stall or tremble.

use vacham::*;

use crate::stage::in_every_variant;

#[test]
fn a_body_wedged_between_a_wall_and_a_steep_slope_has_ground_and_can_jump_out() {
    for slope in [[[0.0, 100.0], [50.0, 0.0], [50.0, 100.0]], [[0.0, 100.0], [12.5, 0.0], [50.0, 100.0]]] {
        in_every_variant(|s| {
            s.solid([-16.0, -64.0, 16.0, 176.0]);
            s.add(s.polygon(&slope));
            let (body, floor) = (s.body([0.0, -40.0, 10.0, 10.0]), 100.0 - 1000.0 / slope[1][0]);
            s.slide(body, [0.0, 300.0]);
            for delta in [[0.0, 5.0], [2.0, 5.0], [-2.0, 0.01]] {
                assert!(s.slide(body, delta).ground.is_some());
                s.assert_about(body, [0.0, floor - 10.0], 0.05);
            }
            assert_eq!(s.slide(body, [0.0, -9.0]).hit_y, None);
        });
    }
}

#[test]
fn a_circle_glides_down_a_corridor_of_its_own_width() {
    for lean in [0.0, 0.03, -0.5] {
        in_every_variant(|s| {
            (0..20).for_each(|n| _ = [-16.0, 16.0].map(|y| s.solid([16.0 * n as f32, y, 16.0, 16.0])));
            let ball = s.add(s.circle([8.0, 8.0], 8.0));
            (0..90).for_each(|_| _ = s.glide(ball, [3.1, lean]));
            s.assert_about(ball, [279.0, 0.0], 0.1);
        });
    }
}

#[test]
fn a_glide_does_not_catch_on_seams_far_from_the_origin() {
    for [left, top] in [[1e5 + 0.3, -1e5], [-643_530.4, 764_626.1], [999_000.0, 3.0]] {
        for (is_round, press) in [(true, 0.035), (true, 2.0), (false, 0.035)] {
            let mut world = World::new();
            for x in (0..30).map(|n| left + 16.0 * n as f32) {
                let slab = [[x, top], [x + 16.0, top], [x + 16.0, top + 20.0], [x, top + 20.0]];
                world.insert(Collider::polygon(slab)).unwrap();
            }
            let body = if is_round { Collider::circle(8.0) } else { Collider::rect([16.0; 2]) };
            let body = world.insert(body.at([left + 40.0, top - 8.0])).unwrap();
            for number in 0..120 {
                let movement = world.glide(body, [3.0, press]).unwrap();
                assert!(movement.moved.x > 2.8, "glide {number} at {left}: {movement:?}");
            }
        }
    }
}

#[test]
fn a_glide_passes_a_gap_that_is_narrower_than_its_body_by_less_than_the_tolerance() {
    let mut world = World::new();
    world.insert(Collider::polyline([[-100.0, 0.0], [100.0, 0.0]])).unwrap();
    world.insert(Collider::polygon([[0.0, 39.998], [27.0, 60.0], [-38.0, 94.0]])).unwrap();
    let capsule = vacham::Shape::capsule([0.0, -6.0], [0.0, 6.0], 14.0).unwrap();
    let body = world.insert(Collider::shape(capsule).at([-0.237, 20.0])).unwrap();
    assert!(world.glide(body, [1.0, 0.56]).unwrap().moved.x > 0.5);
}

#[test]
fn a_glide_into_a_sharp_wedge_reports_both_its_sides() {
    let mut world = World::new();
    let sides = [40.0, -40.0].map(|y| world.insert(Collider::polyline([[0.0, y], [200.0, 0.0]])).unwrap());
    let body = world.insert(Collider::circle(10.0).at([20.0, 3.0])).unwrap();
    let movement = world.glide(body, [300.0, 0.0]).unwrap();
    let mut met = [movement.hit_x, movement.hit_y].map(|hit| hit.map(|hit| hit.collider));
    met.sort();
    assert_eq!(met, sides.map(Some));
}

#[test]
fn a_glide_comes_to_rest_in_a_wide_corner() {
    in_every_variant(|s| {
        s.add(s.polyline(&[[-100.0, -20.0], [0.0, 0.0], [100.0, -30.0]]));
        let ball = s.add(s.circle([-20.0, -30.0], 8.0));
        (0..100).for_each(|_| _ = s.glide(ball, [0.1, 4.0]));
        (0..10).for_each(|_| assert_eq!(s.glide(ball, [0.1, 4.0]).moved, Vec2::ZERO));
    });
}

#[test]
fn a_jump_slides_along_a_wall_that_leans_over_it() {
    for lean in [0.01, 0.3] {
        in_every_variant(|s| {
            s.add(s.polygon(&[[12.0, 0.0], [12.0 - 200.0 * lean, -200.0], [60.0, -200.0], [60.0, 0.0]]));
            let body = s.body([0.0, 0.0, 12.0, 16.0]);
            (0..10).for_each(|_| assert_eq!(s.slide(body, [0.0, -9.0]).hit_y, None));
            s.assert_about(body, [-90.0 * lean, -90.0], 0.02);
        });
    }
}

#[test]
fn a_run_slides_under_a_gently_sloping_ceiling_until_the_floor_stops_it() {
    in_every_variant(|s| {
        s.solid([0.0, 32.0, 256.0, 16.0]);
        s.add(s.polygon(&[[12.0, 0.0], [212.0, 20.0], [212.0, -20.0], [12.0, -20.0]]));
        let body = s.body([0.0, 0.0, 12.0, 16.0]);
        (0..20).for_each(|_| assert_eq!(s.slide(body, [5.0, 0.0]).hit_x, None));
        s.assert_about(body, [100.0, 10.0], 0.02);
        assert!((0..20).map(|_| s.slide(body, [5.0, 0.0])).last().unwrap().hit_x.is_some());
        s.assert_about(body, [160.0, 16.0], 0.1);
    });
}

#[test]
fn a_step_of_any_shape_is_climbed_if_it_is_low_enough() {
    for (kind, speed) in (0..4).flat_map(|kind| [(kind, 0.5), (kind, 4.0)]) {
        for (height, is_climbed) in [(6.0, true), (12.0, false)] {
            in_every_variant(|s| {
                s.solid([-32.0, 0.0, 192.0, 16.0]);
                let face = [[20.0, 22.0], [22.0, 20.0], [20.0, 20.0], [20.0, 23.0]][kind];
                let outline = [[face[0], 0.0], [face[1], -height], [120.0, -height], [120.0, 0.0]];
                s.add(if kind == 3 { s.polyline(&outline) } else { s.polygon(&outline) });
                let (body, options) = (s.body([0.0, -16.0, 12.0, 16.0]), MoveOptions::new().step_height(s.length(8.0)));
                (0..(40.0 / speed) as u32).for_each(|_| _ = s.slide_with(body, [speed, 0.4], options));
                s.assert_about(body, if is_climbed { [40.0, -22.0] } else { [8.0, -16.0] }, 0.05);
            });
        }
    }
}

#[test]
fn a_round_body_that_starts_close_to_a_slope_gets_over_its_crest() {
    in_every_variant(|s| {
        s.slope([0.0, -64.0, 64.0, 64.0], 0.0, 1.0, false);
        s.solid([64.0, -64.0, 128.0, 64.0]);
        let ball = s.add(s.circle([20.0, -32.0], 8.0));
        (0..40).for_each(|_| _ = s.slide_with(ball, [3.0, 1.0], MoveOptions::new().snap(s.length(4.0))));
        s.assert_about(ball, [132.0, -80.0], 0.5);
    });
}

#[test]
fn a_pebble_that_is_within_the_tolerance_of_a_huge_body_has_a_normal() {
    // The tolerance is 244, so the corner of the body's core comes down just beside the top of the pebble.
    let mut world = World::new();
    world.insert(Collider::circle(8.0).at([-243.0, -100.0])).unwrap();
    let body = world.insert(Collider::from_aabb(Aabb::from_xywh(-1e6, -1e6, 1e6, 1e6))).unwrap();
    assert!(world.move_and_slide(body, [0.0, 50.0]).unwrap().hit_y.unwrap().normal.is_normalized());
}

#[test]
fn the_edge_of_a_tilemap_is_a_wall_beside_a_slope() {
    for (tile, x, heading) in [(Tile::slope(1.0, 0.0), -12.0, 15.0), (Tile::slope(0.0, 1.0), 16.0, -15.0)] {
        let mut world = World::new();
        let map = Tilemap::from_fn(1, 4, [16.0; 2], |_, row| if row == 2 { tile } else { Tile::EMPTY });
        world.insert(Collider::tiles(map.unwrap())).unwrap();
        let body = world.insert(Collider::from_aabb(Aabb::from_xywh(x, 32.0, 12.0, 14.0))).unwrap();
        let movement = world.move_and_slide(body, [heading, 0.0]).unwrap();
        assert!(movement.moved == Vec2::ZERO && movement.hit_x.is_some());
    }
}

#[test]
fn tiles_that_a_map_no_longer_holds_change_no_move() {
    let walk = |past_tiles: u16| {
        let mut map =
            Tilemap::from_fn(12, 4, [16.0; 2], |_, row| if row == 3 { Tile::SOLID } else { Tile::EMPTY }).unwrap();
        (0..past_tiles).for_each(|kind| map.set(0, 0, Tile::SOLID.kind(kind)).unwrap());
        let last =
            [(0, 0, Tile::EMPTY), (0, 2, Tile::slope(1.0, 0.0)), (5, 2, Tile::slope(0.0, 0.7)), (9, 1, Tile::SOLID)];
        last.into_iter().for_each(|(column, row, tile)| map.set(column, row, tile).unwrap());
        let mut world = World::new();
        world.insert(Collider::tiles(map)).unwrap();
        let body = world.insert(Collider::rect([11.3, 19.1]).at([30.0, 20.0])).unwrap();
        let run = |tick: u32| [if tick < 70 { 2.3 } else { -2.3 }, 1.7];
        (0..140).map(|tick| world.move_with(body, run(tick), MoveOptions::new().snap(3.0)).unwrap()).collect::<Vec<_>>()
    };
    let moves = walk(0);
    assert!(moves.iter().any(|movement| movement.hit_x.is_some()));
    assert_eq!(walk(300), moves);
}
