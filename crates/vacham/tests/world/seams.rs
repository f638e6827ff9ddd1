//! Seams and rounding.

use vacham::*;

use crate::stage::in_every_variant;

#[test]
fn a_floor_seam_cannot_be_felt() {
    in_every_variant(|s| {
        (0..8).for_each(|i| _ = s.solid([16.0 * i as f32, 32.0, 16.0, 16.0]));
        let body = s.body([4.0, 16.0, 12.0, 16.0]);
        for _ in 0..20 {
            let movement = s.slide(body, [4.0, 1.0]);
            assert!(movement.hit_x.is_none() && movement.hit_y.is_some() && movement.ground.is_some());
        }
        s.assert_at(body, [84.0, 16.0]);
    });
}

#[test]
fn a_wall_seam_cannot_be_felt() {
    in_every_variant(|s| {
        (0..6).for_each(|j| _ = s.solid([32.0, 16.0 * j as f32, 16.0, 16.0]));
        let body = s.body([20.0, 80.0, 12.0, 16.0]);
        (0..20).for_each(|_| assert!(s.slide(body, [2.0, -4.0]).hit_y.is_none()));
        s.assert_at(body, [20.0, 0.0]);
    });
}

#[test]
fn a_corner_does_not_stand_on_a_corner() {
    in_every_variant(|s| {
        s.solid([16.0, 32.0, 16.0, 16.0]);
        let body = s.body([4.0, 12.0, 12.0, 16.0]);
        assert!(s.slide(body, [0.0, 8.0]).ground.is_none());
        s.assert_at(body, [4.0, 20.0]);
    });
}

#[test]
fn a_body_of_any_size_ends_exactly_flush_and_slides_on() {
    for width in [12.0, 10.6, 5.3, 7.77, 0.1] {
        in_every_variant(|s| {
            s.solid([0.0, 0.0, 16.0, 64.0]);
            let body = s.body([29.2, 8.0, width, 16.0]);
            for _ in 0..2 {
                let movement = s.slide(body, [-50.0, 0.0]);
                let (wall, faces) = (movement.hit_x.unwrap(), [movement.bounds.min.x, movement.bounds.max.x]);
                assert!(faces.contains(&wall.point.x));
                s.assert_normal(wall.normal, [1.0, 0.0]);
            }
            s.slide(body, [0.0, 4.0]);
            s.assert_at(body, [16.0, 12.0]);
            assert_eq!(s.step().entered().len(), 0);
        });
    }
}

#[test]
fn a_gap_as_wide_as_the_body_lets_it_through() {
    for (width, end) in [(16.0, 64.0), (16.5, 16.0)] {
        in_every_variant(|s| {
            s.solid([0.0, 32.0, 16.0, 16.0]);
            s.solid([32.0, 32.0, 16.0, 16.0]);
            let body = s.body([16.0, 0.0, width, 16.0]);
            s.slide(body, [0.0, 64.0]);
            s.assert_at(body, [16.0, end]);
        });
    }
}

#[test]
fn drift_does_not_close_a_gap() {
    in_every_variant(|s| {
        s.solid([32.0, 0.0, 16.0, 16.0]);
        s.solid([32.0, 32.0, 16.0, 16.0]);
        let body = s.body([16.0, 0.0, 16.0, 16.0]);
        (0..20).for_each(|_| _ = s.slide(body, [0.0, 0.8]));
        s.slide(body, [4.0, 0.0]);
        s.assert_at(body, [20.0, 16.0]);
    });
}

#[test]
fn ledges_within_the_tolerance_do_not_add_up_to_a_wall() {
    let mut world = World::new();
    for i in 0..50 {
        world
            .insert(Collider::from_aabb(Aabb::from_xywh(16.0 * i as f32, 32.0 - 0.003 * i as f32, 16.0, 16.0)))
            .unwrap();
    }
    let body = world.insert(Collider::from_aabb(Aabb::from_xywh(0.0, 16.0, 12.0, 16.0))).unwrap();
    let movement = world.move_and_slide(body, [700.0, 1.0]).unwrap();
    assert_eq!((movement.moved.x, movement.hit_x), (700.0, None));
}

#[test]
fn a_stuck_body_walks_out_without_a_jump() {
    in_every_variant(|s| {
        s.solid([0.0, 0.0, 32.0, 32.0]);
        let body = s.body([20.0, 8.0, 8.0, 8.0]);
        s.slide(body, [2.0, 0.0]);
        s.assert_at(body, [22.0, 8.0]);
    });
}

#[test]
fn the_ground_does_not_flicker() {
    in_every_variant(|s| {
        s.solid([0.0, 32.0, 128.0, 16.0]);
        let body = s.body([52.0, 16.0, 12.0, 16.0]);
        for delta in [[0.0, 0.0], [0.0, 0.001], [0.001, 0.0]] {
            (0..60).for_each(|_| assert!(s.slide(body, delta).ground.is_some()));
        }
        assert!(s.slide(body, [0.0, -0.5]).ground.is_none());
    });
}

#[test]
fn setting_the_position_that_it_has_changes_nothing() {
    in_every_variant(|s| {
        s.solid([0.0, 32.0, 128.0, 16.0]);
        let body = s.body([52.0, 0.0, 10.6, 10.6]);
        s.slide(body, [0.0, 100.0]);
        let before = s.world.checksum();
        s.world.set_position(body, s.world.position(body).unwrap()).unwrap();
        assert_eq!(s.world.checksum(), before);
    });
}

#[test]
fn no_move_is_too_long_for_a_wall_of_no_thickness() {
    for wall in [Collider::rect([0.0, 100.0]), Collider::polyline([[0.0, -50.0], [0.0, 50.0]])] {
        for body in [Collider::rect([4.0, 4.0]), Collider::circle(2.0), Collider::rect([0.0, 0.0])] {
            let mut world = World::new();
            world.insert(wall.clone().at([500.0, 0.0])).unwrap();
            let body = world.insert(body).unwrap();
            assert_eq!(world.clone().glide(body, [1e9, 0.0]).unwrap().bounds.max.x, 500.0);
            (0..2).for_each(|_| assert_eq!(world.move_and_slide(body, [1e9, 0.0]).unwrap().bounds.max.x, 500.0));
        }
    }
}

#[test]
fn a_point_does_not_fall_through_a_seam() {
    in_every_variant(|s| {
        s.solid([0.0, 32.0, 16.0, 16.0]);
        s.solid([16.0, 32.0, 16.0, 16.0]);
        let point = s.body([16.0, 0.0, 0.0, 0.0]);
        assert!(s.slide(point, [0.0, 100.0]).ground.is_some());
        s.assert_at(point, [16.0, 32.0]);
    });
}

#[test]
fn a_circle_whose_box_alone_overlaps_moves_as_itself() {
    in_every_variant(|s| {
        s.solid([16.0, 16.0, 32.0, 32.0]);
        // Its side meets the corner, whose 3-4-5 triangle is too steep to climb.
        let ball = s.add(s.circle([7.0, 10.0], 10.0));
        assert!(s.slide(ball, [20.0, 0.0]).hit_x.is_some());
        s.assert_at(ball, [-2.0, 0.0]);
        s.slide(ball, [-3.0, -1.0]);
        s.assert_at(ball, [-5.0, -1.0]);
    });
}

#[test]
fn a_dry_run_tells_what_the_move_does_and_moves_nothing() {
    in_every_variant(|s| {
        s.solid([0.0, 32.0, 64.0, 16.0]);
        let body = s.body([4.0, 0.0, 12.0, 16.0]);
        let before = s.world.checksum();
        let planned = s.world.dry_run(body, s.vector([5.0, 40.0]), MoveOptions::new()).unwrap();
        assert_eq!(s.world.checksum(), before);
        assert_eq!(planned, s.slide(body, [5.0, 40.0]));
        s.assert_point(planned.ground.unwrap().point, [15.0, 32.0]);
    });
}

#[test]
fn a_move_into_a_used_movement_gives_what_a_returned_one_does() {
    in_every_variant(|s| {
        s.solid([0.0, 32.0, 64.0, 16.0]);
        s.solid([32.0, 0.0, 16.0, 32.0]);
        let body = s.body([4.0, 0.0, 12.0, 16.0]);
        let (mut twin, mut movement, bouncy) = (s.world.clone(), Movement::default(), MoveOptions::new().bounce(0.5));
        for options in [None, Some(&bouncy)] {
            for (way, is_stopped) in [([40.0, 40.0], true), ([-8.0, -8.0], false)] {
                s.world.move_into(body, s.vector(way), options, &mut movement).unwrap();
                assert_eq!(Ok(movement), twin.move_with(body, s.vector(way), options.copied().unwrap_or_default()));
                assert_eq!(movement.hit_x.is_some(), is_stopped);
            }
            for (way, is_stopped) in [([40.0, 40.0], true), ([-8.0, -8.0], false)] {
                s.world.glide_into(body, s.vector(way), options, &mut movement).unwrap();
                assert_eq!(Ok(movement), twin.glide_with(body, s.vector(way), options.copied().unwrap_or_default()));
                assert_eq!(movement.hit_x.is_some(), is_stopped);
            }
        }
        assert!(s.world.move_into(body, [f32::NAN, 0.0], None, &mut movement).is_err());
        assert_eq!(s.world.checksum(), twin.checksum());
    });
}

#[test]
fn a_point_does_not_enter_a_polygon_by_a_concave_corner() {
    let mut world = World::new();
    world.insert(Collider::polygon([[0.0, 0.0], [8.0, 8.0], [16.0, 0.0], [16.0, 20.0], [0.0, 20.0]])).unwrap();
    let corner = Aabb::new([8.0, 8.0], [8.0, 8.0]);
    let distance = |delta: [f32; 2]| world.cast_rect(corner, delta, Filter::all()).map(|hit| hit.distance);
    assert_eq!([[5.0, 5.0], [0.0, 5.0], [-5.0, -5.0], [0.0, -5.0]].map(distance), [Some(0.0), Some(0.0), None, None]);
}
