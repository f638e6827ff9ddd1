use vacham::{Tile, Tilemap};

use crate::scene::*;

#[test]
fn velocity_changes_before_position_and_stops_at_the_cap() {
    in_every_view(|mut scene| {
        let mut body = scene.faller(0.0, 0.0);
        let (mut speed, mut y) = (0.0_f32, 0.0);
        for _ in 0..60 {
            let frame = scene.fall(&mut body);
            assert_near(frame.previous_bottom / scene.axes.y, y, 0.01);
            speed = (speed + 25.0).min(900.0);
            y += speed * DT;
            assert_near(body.velocity.y / scene.axes.y, speed, 0.01);
            assert_near(scene.feet(body.body).y, y, 0.01);
        }
    });
}

#[test]
fn a_landing_is_reported_once_with_its_speed_and_the_ground_never_flickers() {
    in_every_view(|mut scene| {
        scene.one_way(-100.0, 0.0, 200.0);
        let mut body = scene.faller(0.0, -22.0);
        let frames: Vec<_> = (0..600).map(|_| scene.fall(&mut body)).collect();
        assert_eq!(frames.iter().filter(|frame| frame.landed).count(), 1);
        assert!(frames[9].landed && !frames[8].grounded && frames[9..].iter().all(|frame| frame.grounded));
        assert_near(frames[9].impact_speed / scene.unit(), 250.0, 0.01);
        assert_eq!((frames[10].impact_speed, body.velocity.y), (0.0, 0.0));
        assert_eq!(frames[10].bounds, frames[599].bounds);
    });
}

#[test]
fn a_body_that_starts_on_the_ground_does_not_land() {
    in_every_view(|mut scene| {
        scene.floor();
        let mut body = scene.faller(0.0, 0.0);
        let frame = scene.fall(&mut body);
        assert!(frame.grounded && !frame.landed && !frame.falling && body.is_grounded());
    });
}

#[test]
fn a_solid_platform_stops_a_rise_and_the_fall_starts_at_once() {
    in_every_view(|mut scene| {
        let ceiling = scene.solid(-100.0, -76.0, 200.0, 20.0);
        let mut body = scene.faller(0.0, 0.0);
        body.velocity = scene.at(0.0, -590.0);
        assert_eq!(scene.fall(&mut body).head_bump.map(|hit| hit.collider), Some(ceiling));
        assert_near(scene.feet(body.body).y, -4.0, 0.01);
        assert!(scene.fall(&mut body).head_bump.is_none());
        assert_near(scene.feet(body.body).y, -4.0 + 25.0 * DT, 0.01);
    });
}

#[test]
fn a_one_way_platform_lets_a_rise_through_and_catches_the_fall() {
    in_every_view(|mut scene| {
        scene.one_way(-100.0, -80.0, 200.0);
        let mut body = scene.faller(0.0, 0.0);
        body.velocity = scene.at(0.0, -590.0);
        let frames: Vec<_> = (0..60).map(|_| scene.fall(&mut body)).collect();
        assert!(frames[..24].iter().all(|frame| frame.head_bump.is_none() && !frame.grounded));
        assert_near(scene.feet(body.body).y, -80.0, 0.01);
    });
}

#[test]
fn feet_within_the_land_tolerance_land_on_a_one_way_platform() {
    for (depth, lands) in [(7.9, true), (8.1, false)] {
        in_every_view(|mut scene| {
            scene.one_way(-100.0, 0.0, 200.0);
            let mut body = scene.faller(0.0, depth);
            assert_eq!(scene.fall(&mut body).landed, lands);
            assert_near(scene.feet(body.body).y, if lands { 0.0 } else { depth + 25.0 * DT }, 0.01);
        });
    }
}

#[test]
fn no_speed_falls_through_a_one_way_platform() {
    in_every_view(|mut scene| {
        scene.one_way(-100.0, 0.0, 200.0);
        let mut body = scene.faller(0.0, -500.0);
        body.tuning.max_fall = 1e6 * scene.unit();
        body.velocity = scene.at(0.0, 1e6);
        assert!(scene.fall(&mut body).landed);
        assert_near(scene.feet(body.body).y, 0.0, 0.01);
    });
}

#[test]
fn walls_and_bounds_stop_the_body_and_leave_its_horizontal_velocity_alone() {
    in_every_view(|mut scene| {
        scene.floor();
        scene.solid(50.0, -100.0, 20.0, 100.0);
        let limits = scene.rect(-60.0, 0.0, 500.0, 0.0);
        let mut body = scene.faller(0.0, 0.0).between(limits.min.x, limits.max.x);
        for (speed, end, is_wall) in [(120.0, 33.0, true), (-120.0, -43.0, false)] {
            body.velocity = scene.at(speed, 0.0);
            assert!(!scene.fall(&mut body).blocked);
            let frame = (0..60).map(|_| scene.fall(&mut body)).last().unwrap();
            assert!(frame.blocked && frame.wall.is_some() == is_wall);
            assert_eq!(body.velocity, scene.at(speed, 0.0));
            assert_near(scene.feet(body.body).x, end, 0.01);
        }
    });
}

#[test]
fn a_walker_crosses_a_hill_of_tiles_without_leaving_the_ground() {
    let mut scene = Scene::new([1.0, 1.0].into());
    let mut map = Tilemap::new(12, 2, [64.0, 64.0]).unwrap();
    for column in 0..12 {
        map.set(column, 1, if column < 8 { Tile::SOLID } else { Tile::ONE_WAY }).unwrap();
    }
    for (column, tile) in [(3, Tile::slope(0.0, 1.0)), (4, Tile::SOLID), (5, Tile::slope(1.0, 0.0))] {
        map.set(column, 0, tile).unwrap();
    }
    scene.world.insert(vacham::Collider::tiles(map)).unwrap();
    let mut body = scene.faller(40.0, 64.0);
    body.velocity.x = 330.0;
    assert!((0..120).map(|_| scene.fall(&mut body)).all(|frame| frame.grounded && !frame.blocked));
    assert_near(scene.feet(body.body).x, 700.0, 0.01);
}

#[test]
fn a_patrol_turns_at_drops_and_follows_slopes() {
    in_every_view(|mut scene| {
        // A low drop at the left end, and at the right a face too steep to walk down.
        scene.floor();
        let hills = [[0.0, -10.0], [100.0, -10.0], [200.0, -110.0], [300.0, -110.0], [400.0, -60.0], [500.0, -60.0]];
        scene.polygon(&[&hills[..], &[[530.0, 0.0], [0.0, 0.0]]].concat());
        let mut body = scene.faller(50.0, -10.0);
        body.velocity.x = 60.0 * scene.axes.x;
        let mut turns = Vec::new();
        while turns.len() < 2 {
            assert!(scene.fall(&mut body).grounded);
            if body.is_at_ledge(&scene.world).unwrap() {
                body.velocity.x *= -1.0;
                turns.push(scene.feet(body.body).x);
            }
        }
        assert_near(turns[0], 500.0 - 17.0, 1.1);
        assert_near(turns[1], 17.0, 1.1);
        body.reset();
        assert!(body.velocity == vacham::Vec2::ZERO && !body.is_grounded());
    });
}
