use vacham::{
    Collider, MoveOptions, Placement, Shape, Tile, Tilemap, TopDown, TopDownInput, TopDownTuning, Tuning, Vec2, World,
};

use crate::scene::*;

#[test]
fn a_body_that_is_put_a_little_into_the_floor_stands_on_it() {
    in_every_view(|mut scene| {
        scene.floor();
        for (depth, x) in [(0.1, 0.0), (5.0, 200.0), (16.0, 400.0)] {
            let (mut hero, mut faller) = (scene.hero(x, depth, Tuning::kid()), scene.faller(x + 100.0, depth));
            assert!(scene.tick(&mut hero, IDLE).grounded && scene.fall(&mut faller).grounded);
            assert_near(scene.feet(hero.body).y, 0.0, 0.01);
            assert_near(scene.feet(faller.body).y, 0.0, 0.01);

            scene.ticks(&mut hero, RIGHT, 3);
            scene.world.set_position(hero.body, scene.at(x, depth - 26.0)).unwrap();
            assert!(scene.tick(&mut hero, IDLE).grounded, "after a teleport");
        }
    });
}

#[test]
fn a_body_that_grows_where_it_stands_stays_on_the_floor() {
    in_every_view(|mut scene| {
        scene.floor();
        let mut hero = scene.hero(0.0, 0.0, Tuning::kid());
        scene.ticks(&mut hero, RIGHT, 3);
        scene.world.set_size(hero.body, scene.at(34.0, 80.0).abs()).unwrap();
        assert!(scene.ticks(&mut hero, IDLE, 30).iter().all(|frame| frame.grounded));
        assert_near(scene.world.position(hero.body).unwrap().y / scene.axes.y, -40.0, 0.01);
    });
}

#[test]
fn a_body_that_is_deep_in_a_solid_is_not_thrown_out_and_goes_no_deeper() {
    let mut scene = Scene::new([1.0, 1.0].into());
    let floor = scene.floor();
    let mut hero = scene.hero(0.0, 18.0, Tuning::kid());
    assert_eq!((scene.tick(&mut hero, IDLE).stuck, scene.feet(hero.body).y), (Some(floor), 18.0));
}

#[test]
fn a_top_down_body_that_starts_in_a_wall_cannot_walk_through_it() {
    let mut scene = Scene::new([1.0, 1.0].into());
    scene.solid(20.0, -100.0, 10.0, 200.0);
    let mut walker = TopDown::new(scene.solid(0.0, 0.0, 24.0, 24.0), TopDownTuning::default());
    for _ in 0..60 {
        walker.update(&mut scene.world, TopDownInput::new().direction([1.0, 0.0]), DT).unwrap();
    }
    assert_eq!(scene.world.bounds(walker.body).unwrap().max.x, 20.0);
}

#[test]
fn neither_a_refused_tick_nor_a_look_ahead_frees_the_body() {
    let mut scene = Scene::new([1.0, 1.0].into());
    scene.floor();
    let mut hero = scene.hero(0.0, 0.0, Tuning::kid());
    scene.ticks(&mut hero, RIGHT, 3);
    scene.world.set_position(hero.body, [0.0, -20.0]).unwrap();
    let (checksum, placement) = (scene.world.checksum(), Placement::of(&scene.world, hero.body).unwrap());
    assert!(hero.update(&mut scene.world, IDLE, -1.0).is_err());
    assert_eq!(scene.world.checksum(), checksum);

    let foreseen = scene.tick(&mut hero.clone(), IDLE);
    placement.restore(&mut scene.world).unwrap();
    assert_eq!(scene.tick(&mut hero, IDLE), foreseen);
}

#[test]
fn a_body_is_freed_along_an_axis_if_the_shortest_way_would_take_its_middle_through_a_spike() {
    let mut world = World::new();
    world.insert(Collider::polygon([[-48.0, 16.0], [32.0, 16.0], [32.0, 128.0]])).unwrap();
    let car = Collider::shape(Shape::rect([35.08, 70.16]).unwrap()).rotation(2.58882).at([-41.453, 13.11]);
    let body = world.insert(car).unwrap();
    assert_eq!(world.move_with(body, [0.0, 0.0], MoveOptions::new().depenetrate(true)).unwrap().stuck, None);
}

#[test]
fn the_parts_of_a_crate_are_never_pushed_into_the_pusher() {
    let map = Tilemap::from_fn(3, 2, [32.0; 2], |column, row| {
        [Tile::SOLID, Tile::EMPTY][usize::from(column < 2 && row == 1)]
    });
    for is_map in [false, true] {
        let mut world = World::new();
        if is_map {
            world.insert(Collider::tiles(map.clone().unwrap()).pushable(true)).unwrap();
        } else {
            let load = world.insert(Collider::rect([32.0, 64.0]).at([80.0, 32.0]).pushable(true)).unwrap();
            world.insert(Collider::rect([64.0, 32.0]).at([-48.0, -16.0]).parent(load)).unwrap();
        }
        // A sloping ceiling turns the crate downwards, and its roof onto the pusher.
        world.insert(Collider::polyline([[86.0, -5.0], [196.0, 50.0]])).unwrap();
        world.insert(Collider::rect([20.0, 10.0]).at([50.0, 69.5])).unwrap();
        let body = world.insert(Collider::rect([32.0, 32.0]).at([48.0, 48.0])).unwrap();
        let movement = world.move_with(body, [4.0, 0.0], MoveOptions::new().depenetrate(true).push(true)).unwrap();
        assert_eq!((movement.stuck, movement.moved.y), (None, 0.0));
    }
}

#[test]
fn a_stuck_hero_does_not_crouch_to_the_far_side_of_a_thin_floor() {
    let mut scene = Scene::new([1.0, 1.0].into());
    scene.add(Collider::polyline([[-100.0, 0.0], [100.0, 0.0]]));
    scene.solid(-100.0, -100.0, 200.0, 80.0);
    let mut hero = scene.hero(0.0, 22.0, tuned(|tuning| tuning.crouch_height = 20.0));
    assert!(scene.ticks(&mut hero, CROUCH, 3).iter().all(|frame| frame.bounds.center().y < 0.0));
}

#[test]
fn a_body_that_is_deep_in_one_solid_does_not_walk_into_another() {
    let mut scene = Scene::new([1.0, 1.0].into());
    scene.floor();
    scene.solid(17.0, -300.0, 2.0, 300.0);
    // A spike slants past the middle of the body, which a wall behind it keeps from being freed.
    scene.solid(-40.0, -300.0, 23.0, 300.0);
    scene.polygon(&[[-9.0, -14.0], [3.0, -29.0], [3.0, -14.0]]);
    let mut hero = scene.hero(0.0, 0.0, Tuning::kid());
    let frames = scene.ticks(&mut hero, RIGHT, 30);
    assert!(frames.iter().all(|frame| frame.stuck.is_some() && frame.bounds.max.x <= 17.01), "{:?}", frames[29]);
}

#[test]
fn a_body_that_rounding_has_left_in_a_slope_walks_all_the_way_into_a_wedge() {
    let mut rng = fastrand::Rng::with_seed(0);
    for _ in 0..2000 {
        let mut scene = Scene::new([1.0, 1.0].into());
        let (y, gap) = (70_000.0 + rng.f32() * 9000.0, 3.0 + rng.f32());
        scene.polygon(&[[-100.0, y + 50.0], [100.0, y - 50.0], [100.0, y + 50.0]]);
        scene.polygon(&[[-100.0, y - 112.0 - gap], [100.0, y + 8.0 - gap], [100.0, y - 200.0]]);
        let mut walker = scene.faller(-17.0 - rng.f32(), y + 0.5);
        scene.fall(&mut walker);
        scene.world.translate(walker.body, [0.0, rng.f32() * 0.02]).unwrap();
        walker.velocity.x = 400.0;
        let frame = scene.fall(&mut walker);
        assert!(frame.blocked);
        assert_near(frame.bounds.max.x, gap / 1.1, 0.15);
    }
}

#[test]
fn a_body_that_slides_onto_the_tip_of_a_one_way_slope_has_ground() {
    let mut scene = Scene::new([1.0, 1.0].into());
    for points in [[[-64.0, -32.0], [-48.0, 0.0], [-80.0, 0.0]], [[-48.0, 0.0], [-16.0, 32.0], [-48.0, 32.0]]] {
        scene.add(Collider::polygon(points).one_way(true).facing(vacham::Facing::Right));
    }
    for sunk in 0..30 {
        let body = scene.solid(-48.0 - sunk as f32 * 0.001, -32.0366, 32.0, 32.0);
        let mut faller = vacham::FallingBody::new(body, Tuning::kid());
        assert!((0..5).map(|_| scene.fall(&mut faller)).last().unwrap().grounded, "{sunk}");
        scene.world.remove(faller.body).unwrap();
    }
}

#[test]
fn a_turned_body_squeezes_through_a_gap_that_is_too_narrow_by_less_than_its_tolerance() {
    for (share, offset) in (0..100).map(|at| ((at / 10) as f32 * 0.1, (at % 10) as f32 * 0.004)) {
        let mut world = World::new();
        let car = world
            .insert(Collider::shape(Shape::rect([28.0, 44.0]).unwrap()).rotation(1.8556).at([0.0, 42_000.0]))
            .unwrap();
        let (bounds, slack) = (world.bounds(car).unwrap(), world.tolerance(car).unwrap().y);
        let (low, high) = (bounds.min.y + offset + share * slack, bounds.max.y + offset);
        world.insert(Collider::from_aabb(vacham::Aabb::new([-100.0, high], [300.0, high + 32.0]))).unwrap();
        world.insert(Collider::from_aabb(vacham::Aabb::new([50.0, low - 32.0], [82.0, low]))).unwrap();
        (0..60).for_each(|_| _ = world.glide(car, [2.0, 0.0]).unwrap());
        assert!(world.position(car).unwrap().x > 110.0, "{share} {offset}");
    }
}

#[test]
fn a_body_that_is_pinched_by_a_hair_slips_out_between_the_two_solids() {
    let (at, mut rng) = (Vec2::new(93_800.0, 11_480.0), fastrand::Rng::with_seed(0));
    for case in 0..3000 {
        let (mut world, half) = (World::new(), 17.0 + rng.f32());
        let body = world.insert(Collider::rect([2.0 * half; 2]).at(at)).unwrap();
        let knob = Vec2::new(half + 5.6 - rng.f32() * 0.08, half - 1.4);
        world.insert(Collider::circle(5.6).at(at + knob)).unwrap();
        let slant = Collider::polygon([[-3.08, -40.6], [4.18, 55.1], [-130.0, -30.0]]);
        world.insert(slant.at(at + Vec2::new(-half - rng.f32() * 0.03, half))).unwrap();
        let mut walker = TopDown::new(body, TopDownTuning::default());
        assert_eq!(walker.update(&mut world, TopDownInput::new(), DT).unwrap().stuck, None, "{case}");
    }
}
