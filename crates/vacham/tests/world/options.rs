//! One-way surfaces, and what each move option cures.

use vacham::*;

use crate::stage::in_every_variant;

#[test]
fn a_jump_that_falls_short_of_a_one_way_platform_does_not_land() {
    for (jump, end, lands) in [(-23.0, 19.0, false), (-24.0, 16.0, true)] {
        in_every_variant(|s| {
            s.one_way([0.0, 32.0, 48.0, 8.0]);
            let body = s.body([8.0, 40.0, 12.0, 16.0]);
            s.slide(body, [0.0, jump]);
            assert_eq!(s.slide(body, [0.0, 2.0]).ground.is_some(), lands);
            s.assert_at(body, [8.0, end]);
        });
    }
}

#[test]
fn dropping_skips_only_the_surface_stood_on_and_only_for_that_body() {
    in_every_variant(|s| {
        s.one_way([0.0, 32.0, 48.0, 4.0]);
        s.one_way([0.0, 40.0, 48.0, 4.0]);
        let (a, b) = (s.body([4.0, 16.0, 12.0, 16.0]), s.body([28.0, 16.0, 12.0, 16.0]));
        for (tick, y) in [19.0, 22.0, 24.0, 24.0, 24.0].into_iter().enumerate() {
            s.slide_with(a, [0.0, 3.0], MoveOptions::new().drop_through(tick == 0));
            s.slide(b, [0.0, 3.0]);
            s.assert_at(a, [4.0, y]);
            s.assert_at(b, [28.0, 16.0]);
        }
        s.slide_with(b, [0.0, 100.0], MoveOptions::new().drop_through(true));
        s.assert_at(b, [28.0, 24.0]);
    });
}

#[test]
fn a_one_way_surface_stops_moves_and_rays_only_from_its_front() {
    let sides = [
        (Facing::Up, [0.0, -1.0]),
        (Facing::Down, [0.0, 1.0]),
        (Facing::Left, [-1.0, 0.0]),
        (Facing::Right, [1.0, 0.0]),
    ];
    for (facing, front) in sides {
        for (_, from) in sides {
            in_every_variant(|s| {
                let facing = match (facing, s.variant.mirrored) {
                    (Facing::Left, true) => Facing::Right,
                    (Facing::Right, true) => Facing::Left,
                    _ => facing,
                };
                match s.variant.tiles {
                    true => s.fill([-16.0, -16.0, 16.0, 16.0], Tile::ONE_WAY.facing(facing)),
                    false => s.add(s.rect([-16.0, -16.0, 16.0, 16.0]).one_way(true).facing(facing)),
                };
                let ([x, y], delta) = (from.map(|side| side * 40.0 - 8.0), from.map(|side| side * -80.0));
                assert_eq!(s.ray([x, y], [x + delta[0], y + delta[1]]).is_some(), from == front);
                let body = s.body([x - 2.0, y - 2.0, 4.0, 4.0]);
                let movement = s.slide(body, delta);
                assert_eq!(movement.hit_x.or(movement.hit_y).is_some_and(|hit| hit.one_way), from == front);
            });
        }
    }
}

#[test]
fn the_landing_tolerance_catches_feet_just_below_a_platform() {
    for (y, end) in [(24.0, 16.0), (24.5, 25.5)] {
        in_every_variant(|s| {
            s.one_way([0.0, 32.0, 48.0, 4.0]);
            let (body, options) =
                (s.body([8.0, y + 1.0, 12.0, 16.0]), MoveOptions::new().land_tolerance(s.length(8.0)));
            s.slide_with(body, [0.0, -1.0], options);
            s.assert_at(body, [8.0, y]);
            s.slide_with(body, [0.0, 1.0], options);
            s.assert_at(body, [8.0, end]);
        });
    }
}

#[test]
fn snapping_neither_undoes_a_jump_nor_catches_a_fall() {
    in_every_variant(|s| {
        s.solid([0.0, 32.0, 48.0, 16.0]);
        let (body, options) = (s.body([8.0, 16.0, 12.0, 16.0]), MoveOptions::new().snap(s.length(8.0)));
        s.slide_with(body, [0.0, -3.0], options);
        s.slide_with(body, [0.0, 1.0], options);
        s.assert_at(body, [8.0, 14.0]);
    });
}

#[test]
fn a_body_steps_up_low_stairs_but_not_a_wall_or_under_a_ceiling() {
    for (step, ceiling, end) in [(4.0, -99.0, [60.0, 4.0]), (3.9, -99.0, [20.0, 16.0]), (4.0, -6.0, [28.0, 12.0])] {
        in_every_variant(|s| {
            s.solid([0.0, 32.0, 128.0, 16.0]);
            s.solid([0.0, ceiling, 128.0, 16.0]);
            (1..4).for_each(|i| _ = s.solid([24.0 + 8.0 * i as f32, 32.0 - 4.0 * i as f32, 64.0, 4.0]));
            s.solid([72.0, -50.0, 8.0, 70.0]);
            let body = s.body([0.0, 16.0, 12.0, 16.0]);
            (0..20).for_each(|_| _ = s.slide_with(body, [11.0, 1.0], MoveOptions::new().step_height(s.length(step))));
            s.assert_at(body, end);
        });
    }
}

#[test]
fn stepping_up_does_not_climb_a_steep_face_made_of_short_edges() {
    in_every_variant(|s| {
        s.solid([0.0, 64.0, 128.0, 16.0]);
        let face: Vec<_> = (0..20).map(|i| [32.0 + i as f32 + 0.01 * (i * i) as f32, 64.0 - 3.0 * i as f32]).collect();
        s.add(s.polyline(&face));
        let body = s.body([0.0, 48.0, 12.0, 16.0]);
        (0..30).for_each(|_| _ = s.slide_with(body, [3.0, 1.0], MoveOptions::new().step_height(s.length(4.0))));
        s.assert_at(body, [20.0, 48.0]);
    });
}

#[test]
fn a_jump_that_clips_a_corner_goes_round_it() {
    for (x, end) in [(29.0, [32.0, 0.0]), (27.0, [27.0, 16.0]), (-9.0, [-12.0, 0.0])] {
        in_every_variant(|s| {
            s.solid([0.0, 0.0, 32.0, 16.0]);
            let body = s.body([x, 20.0, 12.0, 16.0]);
            let movement = s.slide_with(body, [0.0, -20.0], MoveOptions::new().corner_correction(s.length(4.0)));
            s.assert_at(body, end);
            assert_eq!(movement.hit_y.is_some(), end[1] != 0.0);
        });
    }
}

#[test]
fn a_body_that_clips_a_doorway_is_nudged_through_if_it_fits() {
    for (height, end) in [(14.0, [40.0, 16.0]), (17.0, [20.0, 13.0])] {
        in_every_variant(|s| {
            s.solid([32.0, 0.0, 16.0, 16.0]);
            s.solid([32.0, 32.0, 16.0, 16.0]);
            let (body, options) =
                (s.body([10.0, 13.0, 12.0, height]), MoveOptions::new().doorway_correction(s.length(4.0)));
            let glided = s.world.clone().glide_with(body, s.vector([30.0, 0.0]), options).unwrap();
            s.slide_with(body, [30.0, 0.0], options);
            s.assert_at(body, end);
            s.assert_point(glided.bounds.center(), [end[0] + 6.0, end[1] + height / 2.0]);
        });
    }
}
