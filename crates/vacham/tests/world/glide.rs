//! Gliding, and pushing out.

use vacham::*;

use crate::stage::in_every_variant;

#[test]
fn a_glide_goes_straight_where_x_then_y_would_be_blocked() {
    in_every_variant(|s| {
        s.solid([32.0, -16.0, 16.0, 32.0]);
        let body = s.body([0.0, 0.0, 8.0, 8.0]);
        s.glide(body, [60.0, 60.0]);
        s.assert_at(body, [60.0, 60.0]);
    });
}

#[test]
fn a_glide_along_a_tiled_wall_keeps_its_speed() {
    for is_round in [false, true] {
        in_every_variant(|s| {
            (0..12).for_each(|i| _ = s.solid([16.0 * i as f32, 32.0, 16.0, 16.0]));
            let body = s.add(if is_round { s.circle([8.0, 20.0], 4.0) } else { s.rect([4.0, 16.0, 8.0, 8.0]) });
            (0..30).for_each(|_| assert!(s.glide(body, [4.0, 4.0]).hit_x.is_none()));
            s.assert_at(body, [124.0, 24.0]);
        });
    }
}

#[test]
fn a_circle_slides_along_a_diagonal_wall() {
    in_every_variant(|s| {
        s.add(s.polyline(&[[0.0, 100.0], [100.0, 0.0]]));
        let ball = s.add(s.circle([20.0, 50.0], 50_f32.sqrt()));
        let movement = s.glide(ball, [40.0, 0.0]);
        s.assert_point(movement.bounds.center(), [50.0, 40.0]);
        s.assert_point(movement.hit_x.or(movement.hit_y).unwrap().point, [45.0, 55.0]);
    });
}

#[test]
fn a_circle_gets_round_a_pillar_without_entering_it() {
    in_every_variant(|s| {
        s.add(s.circle([40.0, 0.0], 10.0));
        let ball = s.add(s.circle([0.0, 3.0], 5.0));
        for _ in 0..60 {
            let center = s.glide(ball, [2.0, 0.0]).bounds.center();
            assert!(s.back(center).distance(Vec2::new(40.0, 0.0)) > 14.999);
        }
        assert!(s.corner(ball).x > 60.0);
    });
}

#[test]
fn a_body_comes_to_rest_in_a_wedge() {
    for (is_round, spread) in [(true, 10.0), (true, 40.0), (true, 200.0), (false, 15.0), (false, 130.0)] {
        in_every_variant(|s| {
            s.add(s.polyline(&[[0.0, -spread], [100.0, 0.0], [0.0, 0.7 * spread]]));
            let body = s.add(if is_round { s.circle([10.0, 1.0], 4.0) } else { s.rect([6.0, -3.0, 8.0, 8.0]) });
            (0..200).for_each(|_| _ = s.glide(body, [3.0, 0.1]));
            (0..20).for_each(|_| assert_eq!(s.glide(body, [3.0, 0.1]).moved, Vec2::ZERO));
            assert!((40.0..100.0).contains(&s.corner(body).x));
        });
    }
}

#[test]
fn a_body_that_is_pressed_into_a_nearly_flat_corner_does_not_tremble() {
    let mut rng = fastrand::Rng::with_seed(0);
    for case in 0..600 {
        let corner = Vec2::new(rng.f32(), rng.f32()) * 1e5;
        let (out, bend) = (Vec2::from_angle(rng.f32() * 6.0), 0.01 + rng.f32() * 0.07);
        let [left, right] = [-1.0, 1.0].map(|side| (out.perp() * side + out * bend) * 300.0);
        let mut world = World::new();
        world.insert(Collider::polyline([left, Vec2::ZERO, right]).at(corner)).unwrap();
        let shape = if case % 2 == 0 { Collider::circle(16.0) } else { Collider::rect([20.0, 24.0]) };
        let body = world.insert(shape.at(corner + out * 20.0)).unwrap();
        let delta = (out.perp() * bend * (rng.f32() - 0.5) - out) * [4.0, 15.0, 60.0][case % 3];
        let moves: Vec<_> = (0..900).map(|_| world.glide(body, delta).unwrap().moved).collect();
        assert_eq!(moves[890..], [Vec2::ZERO; 10], "{case}");
    }
}

#[test]
fn a_glide_that_grazes_a_circle_far_out_along_one_axis_is_not_lost() {
    let center = Vec2::new(-24_769.0, 79_531.0);
    for step in 0..400 {
        let mut world = World::new();
        world.insert(Collider::circle(23.0).at(center)).unwrap();
        let corner = center + Vec2::new(-22.95, 3.02);
        let body =
            world.insert(Collider::from_aabb(Aabb::new(corner - Vec2::X * 34.0, corner + Vec2::Y * 44.0))).unwrap();
        let movement = world.glide(body, [0.6 + step as f32 * 0.0003, 2.6]).unwrap();
        assert!(movement.moved.y > 2.5, "{step}: {movement:?}");
    }
}

#[test]
fn push_out_takes_the_shortest_way_out_of_all_that_holds_it() {
    let cases = [
        ([20.0, 27.0], [20.0, 24.0]),
        // In the floor and the wall at once.
        ([58.0, 27.0], [56.0, 24.0]),
        // Buried, with the next tile in the way on the nearest side.
        ([13.0, 50.0], [13.0, 64.0]),
        ([20.0, 10.0], [20.0, 10.0]),
    ];
    for ([x, y], end) in cases {
        in_every_variant(|s| {
            s.solid([-64.0, 32.0, 192.0, 32.0]);
            s.solid([64.0, -64.0, 64.0, 96.0]);
            let body = s.body([x, y, 8.0, 8.0]);
            assert!(s.world.push_out(body).unwrap().is_some());
            s.assert_at(body, end);
        });
    }
}

#[test]
fn push_out_knows_slopes_and_circles() {
    in_every_variant(|s| {
        s.slope([0.0, 0.0, 128.0, 128.0], 0.0, 1.0, false);
        s.add(s.circle([300.0, 0.0], 20.0));
        let (deep, ball) = (s.body([70.0, 70.0, 8.0, 8.0]), s.add(s.circle([306.0, 8.0], 5.0)));
        s.world.push_out(deep).unwrap();
        s.world.push_out(ball).unwrap();
        s.assert_at(deep, [56.0, 56.0]);
        s.assert_at(ball, [310.0, 15.0]);
    });
}

#[test]
fn push_out_says_when_there_is_no_way() {
    in_every_variant(|s| {
        s.solid([-256.0, -256.0, 512.0, 512.0]);
        let body = s.body([10.0, 0.0, 8.0, 8.0]);
        assert_eq!(s.world.push_out(body), Ok(None));
        s.assert_at(body, [10.0, 0.0]);
        assert!(s.world.push_out_within(body, s.length(300.0)).unwrap().is_some());
        s.assert_at(body, [256.0, 0.0]);
    });
}
