//! Slopes, polygons and round ground.

use vacham::*;

use crate::stage::{Stage, in_every_variant};

/// Ground at y = 64 up to x = 32, rising to (64, 32), and then a block.
fn ramp(s: &mut Stage) {
    s.solid([0.0, 64.0, 80.0, 16.0]);
    s.slope([32.0, 48.0, 16.0, 16.0], 0.0, 1.0, false);
    s.solid([48.0, 48.0, 16.0, 16.0]);
    s.slope([48.0, 32.0, 16.0, 16.0], 0.0, 1.0, false);
    s.solid([64.0, 32.0, 16.0, 32.0]);
}

fn height_on_ramp(x: f32) -> f32 {
    48.0 - (x + 8.0 - 32.0).clamp(0.0, 32.0)
}

#[test]
fn a_body_walks_over_joints_and_back_without_leaving_the_ground() {
    in_every_variant(|s| {
        ramp(s);
        let body = s.body([20.0, 48.0, 8.0, 16.0]);
        let (uphill, downhill) = (MoveOptions::new(), MoveOptions::new().snap(s.length(4.0)));
        let mut x = 20.0;
        for (run, options) in [[(3.0, uphill); 16], [(-3.0, downhill); 16]].concat() {
            let movement = s.slide_with(body, [run, 0.0], options);
            x += run;
            assert!(movement.ground.is_some() && movement.hit_x.is_none(), "at {x}: {movement:?}");
            s.assert_at(body, [x, height_on_ramp(x)]);
        }
        assert_eq!(s.step().entered().filter(|event| event.this == body).count(), 0);
    });
}

#[test]
fn one_long_move_climbs_the_whole_ramp() {
    in_every_variant(|s| {
        ramp(s);
        let body = s.body([0.0, 48.0, 8.0, 16.0]);
        assert!(s.slide(body, [68.0, 0.0]).ground.is_some());
        s.assert_at(body, [68.0, 16.0]);
    });
}

#[test]
fn a_body_does_not_creep_on_a_slope() {
    in_every_variant(|s| {
        ramp(s);
        let body = s.body([38.0, 34.0, 8.0, 16.0]);
        let resting = s.slide(body, [0.0, 5.0]);
        (0..600).for_each(|_| assert_eq!(s.slide(body, [0.0, 5.0]).bounds, resting.bounds));
        s.assert_at(body, [38.0, 34.0]);
        s.assert_normal(resting.ground.unwrap().normal, [-1.0, -1.0]);
        s.assert_point(resting.ground.unwrap().point, [46.0, 50.0]);
    });
}

#[test]
fn a_slope_at_the_limit_is_climbed_and_one_past_it_is_not() {
    for (degrees, end) in [(45.0_f32, [68.0, 16.0]), (44.0, [24.0, 48.0])] {
        in_every_variant(|s| {
            ramp(s);
            let body = s.body([20.0, 48.0, 8.0, 16.0]);
            (0..16)
                .for_each(|_| _ = s.slide_with(body, [3.0, 1.0], MoveOptions::new().slope_limit(degrees.to_radians())));
            s.assert_at(body, end);
        });
    }
}

#[test]
fn a_face_too_steep_is_a_wall() {
    in_every_variant(|s| {
        s.solid([0.0, 64.0, 80.0, 16.0]);
        s.slope([32.0, 32.0, 8.0, 32.0], 0.0, 1.0, false);
        let body = s.body([20.0, 48.0, 8.0, 16.0]);
        let last = (0..30).map(|_| s.slide(body, [3.0, 1.0])).last().unwrap();
        assert!(last.hit_x.is_some() && last.ground.is_some());
        s.assert_at(body, [24.0, 48.0]);
    });
}

#[test]
fn a_falling_body_slides_down_a_steep_face_to_the_floor() {
    in_every_variant(|s| {
        s.solid([0.0, 64.0, 80.0, 16.0]);
        s.slope([32.0, 32.0, 8.0, 32.0], 0.0, 1.0, false);
        let body = s.body([30.0, 20.0, 8.0, 16.0]);
        let sliding = s.slide(body, [0.0, 12.0]);
        assert!(sliding.ground.is_none() && sliding.hit_y.is_none());
        s.assert_at(body, [28.0, 32.0]);
        let landed = s.slide(body, [0.0, 100.0]);
        s.assert_normal(landed.hit_y.unwrap().normal, [0.0, -1.0]);
        s.assert_at(body, [24.0, 48.0]);
    });
}

#[test]
fn a_body_wedged_between_steep_faces_rests_and_can_jump() {
    in_every_variant(|s| {
        s.slope([0.0, 0.0, 16.0, 64.0], 1.0, 0.0, false);
        s.slope([16.0, 0.0, 16.0, 64.0], 0.0, 1.0, false);
        let body = s.body([8.0, -20.0, 8.0, 16.0]);
        (0..30).for_each(|_| _ = s.slide(body, [0.0, 5.0]));
        s.assert_at(body, [12.0, 32.0]);
        assert!(s.slide(body, [0.0, 5.0]).ground.is_some());
    });
}

#[test]
fn a_box_rests_on_a_peak() {
    in_every_variant(|s| {
        s.slope([0.0, 16.0, 16.0, 16.0], 0.0, 1.0, false);
        s.slope([16.0, 16.0, 16.0, 16.0], 1.0, 0.0, false);
        let body = s.body([10.0, -30.0, 8.0, 16.0]);
        let ground = s.slide(body, [0.0, 100.0]).ground.unwrap();
        s.assert_at(body, [10.0, 0.0]);
        s.assert_normal(ground.normal, [0.0, -1.0]);
        s.assert_point(ground.point, [16.0, 16.0]);
    });
}

#[test]
fn a_ceiling_slope_stops_a_jump_and_a_run() {
    in_every_variant(|s| {
        let (left, right) = if s.variant.mirrored { (0.0, 1.0) } else { (1.0, 0.0) };
        s.lone_tile([0.0, 0.0, 32.0, 32.0], Tile::ceiling_slope(left, right));
        let body = s.body([4.0, 40.0, 8.0, 8.0]);
        let bump = s.slide(body, [0.0, -100.0]).hit_y.unwrap();
        s.assert_normal(bump.normal, [-1.0, 1.0]);
        assert!(s.slide(body, [5.0, 0.0]).hit_x.is_some());
        s.assert_at(body, [4.0, 12.0]);
    });
}

#[test]
fn a_climb_stops_under_a_ceiling() {
    in_every_variant(|s| {
        ramp(s);
        s.solid([0.0, 8.0, 80.0, 16.0]);
        let body = s.body([20.0, 48.0, 8.0, 16.0]);
        (0..3).for_each(|_| assert!(s.slide(body, [40.0, 1.0]).hit_x.is_some()));
        s.assert_at(body, [48.0, 24.0]);
    });
}

#[test]
fn a_box_walks_over_a_round_hill() {
    in_every_variant(|s| {
        s.solid([-64.0, 64.0, 256.0, 16.0]);
        s.add(s.circle([64.0, 114.0], 60.0));
        let body = s.body([0.0, 48.0, 8.0, 16.0]);
        for tick in 1..40 {
            let movement = s.slide_with(body, [3.0, 0.0], MoveOptions::new().snap(s.length(4.0)));
            assert!(movement.ground.is_some() && movement.hit_x.is_none());
            let x = 3.0 * tick as f32;
            let aside = 64.0_f32.clamp(x, x + 8.0) - 64.0;
            s.assert_at(body, [x, (114.0 - (3600.0 - aside * aside).max(0.0).sqrt()).min(64.0) - 16.0]);
        }
    });
}

#[test]
fn a_one_way_slope_is_climbed_jumped_through_and_dropped_through() {
    in_every_variant(|s| {
        s.solid([0.0, 64.0, 128.0, 16.0]);
        s.slope([32.0, 32.0, 32.0, 32.0], 0.0, 1.0, true);
        let body = s.body([20.0, 48.0, 8.0, 16.0]);
        s.slide(body, [30.0, 1.0]);
        s.assert_at(body, [50.0, 22.0]);
        s.slide_with(body, [-2.0, 5.0], MoveOptions::new().drop_through(true));
        s.slide(body, [2.0, 100.0]);
        s.assert_at(body, [50.0, 48.0]);
        s.slide(body, [0.0, -40.0]);
        s.slide(body, [0.0, 100.0]);
        s.assert_at(body, [50.0, 22.0]);

        let from_behind = s.add(s.rect([100.0, 48.0, 8.0, 16.0]).layer(Layers::bit(1)));
        s.slide(from_behind, [-100.0, 1.0]);
        s.assert_at(from_behind, [0.0, 48.0]);
    });
}

#[test]
fn a_body_fits_into_the_hollow_of_a_concave_polygon_in_either_winding() {
    let cup = [[0.0, 0.0], [8.0, 0.0], [8.0, 24.0], [24.0, 24.0], [24.0, 0.0], [32.0, 0.0], [32.0, 32.0], [0.0, 32.0]];
    in_every_variant(|s| {
        s.add(s.polygon(&cup));
        let body = s.body([8.0, -30.0, 16.0, 8.0]);
        s.slide(body, [0.0, 100.0]);
        assert!(s.slide(body, [5.0, 0.0]).hit_x.is_some());
        s.assert_at(body, [8.0, 16.0]);
    });
}

#[test]
fn a_tile_of_any_shape_stops_moves_and_reports_its_kind() {
    let mut map = Tilemap::new(2, 2, [16.0, 16.0]).unwrap();
    let post = |x: f32| [[x, 0.5], [x + 0.125, 0.5], [x + 0.125, 1.0], [x, 1.0]];
    let fence = map.add_shape([post(0.0), post(0.875)]).unwrap().kind(7);
    map.set(1, 1, fence).unwrap();
    map.set(0, 1, Tile::slope(0.5, 0.5).kind(3)).unwrap();
    for (x, end, cell, kind) in [(15.0, 24.0, [1, 1], 7), (20.0, 108.0, [0, 0], 0), (4.0, 24.0, [0, 1], 3)] {
        let from = Aabb::from_xywh(x, 0.0, 8.0, 8.0);
        let movement = map.move_box(from, [0.0, 100.0], MoveOptions::new(), Settings::new()).unwrap();
        assert_eq!(movement.bounds.max.y, end);
        assert_eq!(movement.ground.map_or(([0, 0], 0), |hit| (hit.cell.unwrap(), hit.kind)), (cell, kind));
    }
}
