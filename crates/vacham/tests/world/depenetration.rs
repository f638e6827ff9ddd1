//! Solids that come to the body, and bodies that begin inside solids.

use std::f32::consts::FRAC_PI_4;

use vacham::*;

use crate::stage::{Stage, in_every_variant};

const FREE: MoveOptions = MoveOptions::new().depenetrate(true);

fn standing(s: &mut Stage) -> ColliderId {
    let hero = s.rider([0.0, -24.0, 16.0, 24.0]);
    assert!(s.slide_with(hero, [0.0, 1.0], FREE).ground.is_some());
    hero
}

#[test]
fn a_floor_that_is_put_higher_holds_a_body_that_asks_and_drops_one_that_does_not() {
    for (rise, kind) in [0.1, 3.0, 7.5].into_iter().flat_map(|rise| (0..3).map(move |kind| (rise, kind))) {
        in_every_variant(|s| {
            let floor = match kind {
                0 => s.solid([-32.0, 0.0, 64.0, 16.0]),
                1 => s.one_way([-32.0, 0.0, 64.0, 16.0]),
                _ => s.add(s.polyline(&[[-32.0, 0.0], [32.0, 0.0]])),
            };
            let hero = standing(s);
            s.world.translate(floor, s.vector([0.0, -rise])).unwrap();
            assert_eq!(s.world.dry_run(hero, s.vector([0.0, 1.0]), MoveOptions::new()).unwrap().ground, None);
            let movement = s.slide_with(hero, [2.0, 1.0], FREE);
            assert!(movement.ground.is_some() && movement.stuck.is_none());
            s.assert_at(hero, [2.0, -24.0 - rise]);
        });
    }
}

#[test]
fn a_floor_that_is_tilted_again_and_again_does_not_walk_the_body_along() {
    in_every_variant(|s| {
        let (floor, hero) = (s.add(s.plank([-60.0, 4.0], [200.0, 8.0])), standing(s));
        for tick in 1..=30 {
            s.world.set_rotation(floor, s.angle(-0.01 * tick as f32)).unwrap();
            assert!(s.slide_with(hero, [0.0, 1.0], FREE).ground.is_some());
        }
        assert!(s.corner(hero).x.abs() < 0.01);
    });
}

#[test]
fn a_body_that_is_flipped_into_a_thin_wall_comes_out_on_its_own_side() {
    in_every_variant(|s| {
        s.solid([-32.0, 0.0, 96.0, 16.0]);
        s.add(s.polyline(&[[16.0, -64.0], [16.0, 0.0]]));
        let hero = standing(s);
        s.world.set_offset(hero, s.vector([12.0, 0.0])).unwrap();
        assert!(s.slide_with(hero, [5.0, 1.0], FREE).hit_x.is_some());
        s.assert_at(hero, [0.0, -24.0]);
    });
}

#[test]
fn a_body_that_changes_size_keeps_its_feet_on_its_platform_in_either_order() {
    for (height, one_way, platform_first) in
        [(8.0, false, true), (60.0, true, true), (8.0, true, false), (60.0, false, false)]
    {
        in_every_variant(|s| {
            let (lift, hero) = (s.add(s.rect([-32.0, 0.0, 96.0, 4.0]).one_way(one_way)), standing(s));
            s.world.set_size(hero, [s.length(16.0), s.length(height)]).unwrap();
            platform_first.then(|| assert_eq!(s.drive(lift, [5.0, 3.0]), []));
            assert!(s.slide_with(hero, [0.0, 0.1], FREE).ground.is_some());
            (!platform_first).then(|| assert_eq!(s.drive(lift, [5.0, 3.0]), []));
            s.assert_at(hero, [5.0, 3.0 - height]);
        });
    }
}

#[test]
fn a_body_with_no_room_is_reported_goes_no_deeper_and_can_walk_out() {
    in_every_variant(|s| {
        s.solid([-64.0, 0.0, 192.0, 16.0]);
        let (hero, lid) = (standing(s), s.body([-40.0, -40.0, 80.0, 20.0]));
        for delta in [[0.0, 9.0], [0.0, -9.0]] {
            assert!(s.slide_with(hero, delta, FREE).stuck.is_some());
            s.assert_at(hero, [0.0, -24.0]);
        }
        let last = (0..15).map(|_| s.slide_with(hero, [3.0, 1.0], FREE)).last().unwrap();
        assert!(last.stuck.is_none() && last.ground.is_some_and(|ground| ground.collider != lid));
        assert!(s.corner(hero).x > 44.9);
    });
}

#[test]
fn a_platform_does_not_press_a_body_through_a_floor_that_was_just_raised() {
    in_every_variant(|s| {
        let (floor, hero) = (s.add(s.polyline(&[[-32.0, 0.0], [32.0, 0.0]])), standing(s));
        let press = s.body([0.0, -40.0, 16.0, 16.0]);
        s.world.translate(floor, s.vector([0.0, -1.0])).unwrap();
        assert_eq!(s.drive(press, [0.0, 30.0]), [hero]);
        s.assert_at(hero, [0.0, -24.0]);
    });
}

#[test]
fn a_buried_body_does_not_sink() {
    in_every_variant(|s| {
        let (rock, hero) = (s.solid([-64.0, -64.0, 128.0, 128.0]), s.body([3.0, 3.0, 16.0, 24.0]));
        (0..20).for_each(|_| assert_eq!(s.slide_with(hero, [0.0, 9.0], FREE).stuck, Some(rock)));
        s.assert_at(hero, [3.0, 3.0]);
    });
}

#[test]
fn a_body_whose_bounding_box_alone_is_in_a_wall_is_not_let_through_it() {
    in_every_variant(|s| {
        s.add(s.polygon(&[[-100.0, -70.0], [100.0, 130.0], [-100.0, 130.0]]));
        let car = s.add(s.plank([0.0, 0.0], [60.0, 20.0]).rotation(s.angle(FRAC_PI_4)));
        let ball = s.add(s.circle([60.0, 74.0], 10.0));
        for (body, reach) in [(car, 10.0), (ball, 10.0)] {
            (0..20).for_each(|_| _ = s.glide(body, [-2.0, 2.0]));
            s.slide(body, [0.0, 0.5]);
            let gap = (s.middle(body).x + 30.0 - s.middle(body).y) * FRAC_PI_4.cos();
            assert!((gap - reach).abs() < 0.05, "{gap}");
        }
    });
}

#[test]
fn a_circle_deep_in_tiles_is_pushed_out_or_found_to_have_no_room() {
    let mut world = World::new();
    world.insert(Collider::tiles(Tilemap::from_fn(300, 300, [16.0; 2], |_, _| Tile::SOLID).unwrap())).unwrap();
    let [buried, shallow] = [2405.0, 405.0].map(|y| world.insert(Collider::circle(20.0).at([2403.0, y])).unwrap());
    assert_eq!((world.push_out(buried), world.position(buried)), (Ok(None), Ok(Vec2::new(2403.0, 2405.0))));
    assert_eq!(world.push_out(shallow), Ok(Some(Vec2::new(0.0, -425.0))));
}

#[test]
fn a_box_in_a_finely_drawn_hill_is_pushed_out_as_from_a_coarse_one() {
    let ways = [8, 1].map(|spacing| {
        let surface = (0..=2000).step_by(spacing).map(|x| [x as f32, (x as f32 * 0.02).sin() * 40.0 - 36.5]);
        let mut world = World::new();
        let hill = world.insert(Collider::polygon(surface.chain([[2000.0, 900.0], [0.0, 900.0]]))).unwrap();
        let body = world.insert(Collider::rect([34.0, 52.0]).at([1000.0, 60.0])).unwrap();
        let way = world.push_out(body).unwrap().unwrap();
        assert!(world.distance(body, hill).unwrap().abs() < 0.02, "it ends flush");
        way
    });
    assert!(ways[0].distance(ways[1]) < 4.0 && (ways[0].length() - ways[1].length()).abs() < 0.3, "{ways:?}");
}

#[test]
fn a_crushed_rider_is_not_carried_into_a_wall() {
    let (mut world, options) = (World::new(), MoveOptions::new().depenetrate(true));
    let mut block = |x, y, width, height| world.insert(Collider::from_aabb(Aabb::from_xywh(x, y, width, height)));
    let [deck, press, _beam, rider] = [
        block(-50.0, 0.0, 100.0, 10.0),
        block(-50.0, -30.0, 60.0, 10.0),
        block(12.0, -30.0, 10.0, 11.0),
        block(-10.0, -20.0, 20.0, 20.0),
    ]
    .map(Result::unwrap);
    world.set_rider(rider, true).unwrap();
    world.move_with(rider, [0.0, 1.0], options).unwrap();
    assert_eq!(world.move_platform(press, [0.0, 2.0]).unwrap().crushed, [rider]);
    world.move_platform(deck, [5.0, 0.0]).unwrap();
    assert_eq!(world.bounds(rider).unwrap().max.x, 12.0);
}

#[test]
fn a_push_out_from_the_origin_ends_though_its_steps_are_lost_to_rounding() {
    for step in 0..20 {
        let mut world = World::new();
        world.insert(Collider::from_aabb(Aabb::new([63.990_395, -500.0], [300.0, 500.0]))).unwrap();
        world.insert(Collider::from_aabb(Aabb::new([-300.0, 50.0 + step as f32], [300.0, 500.0]))).unwrap();
        let bar = Shape::capsule([-144.0, -144.0], [-48.0, -112.0], 10.051_104 + step as f32 * 0.1).unwrap();
        world.insert(Collider::shape(bar)).unwrap();
        let dart = world.insert(Collider::polygon([[-64.0, -96.0], [0.0, 0.0], [64.0, -96.0], [0.0, 96.0]])).unwrap();
        assert!(world.push_out(dart).unwrap().is_some_and(|way| way.y < -25.0), "{step}");
    }
}

#[test]
fn a_body_that_nearly_doubles_in_a_low_gap_is_not_left_for_a_nudge_of_the_ceiling_to_pass() {
    let (mut world, options) = (World::new(), MoveOptions::new().depenetrate(true));
    world.insert(Collider::from_aabb(Aabb::from_xywh(-200.0, 0.0, 400.0, 32.0))).unwrap();
    let ceiling = world.insert(Collider::polyline([[-200.0, -24.5], [200.0, -24.5]])).unwrap();
    let body = world.insert(Collider::rect([30.0, 24.0]).at([0.0, -12.0])).unwrap();
    world.move_with(body, [0.0, 1.0], options).unwrap();
    world.set_size(body, [30.0, 44.0]).unwrap();
    assert!(world.move_with(body, [0.0, 1.0], options).unwrap().stuck.is_some());
    world.translate(ceiling, [0.0, 3.0]).unwrap();
    assert!(world.move_with(body, [0.0, 1.0], options).unwrap().bounds.center().y > -21.5);
}
