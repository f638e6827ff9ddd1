//! Moves and queries through system parameters.

use std::f32::consts::FRAC_PI_2;

use crate::game::*;

#[test]
fn a_move_is_seen_by_the_next_query_and_by_the_next_systems_transform() {
    let mut game = Game::new();
    let floor = game.spawn_floor();
    let wall = game.spawn([50.0, 50.0], Collider::rect([20.0, 100.0]));
    let hero = game.spawn([0.0, 30.0], square(10.0));
    let hat = game.spawn([0.0, 6.0], (square(2.0), ChildOf(hero)));
    game.edit::<Transform>(hero).translation.z = 7.0;
    game.tick();
    // The query is there to show that it does not conflict with the mover.
    let movement = game.run(move |mut mover: Mover, _: Query<&mut Transform>| {
        let planned = mover.dry_run(hero, [100.0, -100.0], MoveOptions::new());
        let movement = mover.move_and_slide(hero, [100.0, -100.0]);
        assert_eq!(planned, movement);
        assert_eq!(mover.overlap_point([35.0, 11.0], SpatialFilter::all()), [hat]);
        movement.unwrap()
    });
    let hits = [movement.hit_x, movement.hit_y, movement.ground].map(|hit| hit.unwrap().entity);
    assert_eq!(hits, [wall, floor, floor]);
    assert_eq!(movement.ground.unwrap().normal, Vec2::Y);
    assert_eq!(game.get::<Transform>(hero).translation, Vec3::new(35.0, 5.0, 7.0));
}

#[test]
fn a_child_moves_in_world_space_and_its_transform_stays_local() {
    let mut game = Game::new();
    game.spawn_floor();
    let room = game.spawn([0.0, 100.0], ());
    game.edit::<Transform>(room).rotate_z(FRAC_PI_2);
    game.edit::<Transform>(room).scale = Vec3::splat(2.0);
    let hero = game.spawn([0.0, 0.0], (square(10.0), ChildOf(room)));
    game.each_tick(move |mut mover: Mover| _ = mover.move_and_slide(hero, [0.0, -20.0]));
    game.ticks(30);
    assert_near(game.position(hero), [-45.0, 0.0]);
    assert_near(game.get::<GlobalTransform>(hero).translation().truncate(), [0.0, 10.0]);
}

#[test]
fn each_kind_of_move_reaches_the_transform() {
    let mut game = Game::new();
    game.spawn_floor();
    let ball = game.spawn([0.0, 10.0], Collider::circle(5.0));
    game.tick();
    game.run(move |mut mover: Mover| mover.glide(ball, [10.0, -10.0])).unwrap();
    assert_near(game.position(ball), [10.0, 5.0]);
    game.run(move |mut mover: Mover| mover.translate(ball, [0.0, -3.0])).unwrap();
    assert_near(game.position(ball), [10.0, 2.0]);
    game.run(move |mut mover: Mover| mover.push_out(ball)).unwrap();
    assert_near(game.position(ball), [10.0, 5.0]);
    game.run(move |mut mover: Mover| {
        mover.teleport(ball, [100.0, 50.0]);
        mover.move_with(ball, [5.0, 0.0], MoveOptions::new());
    });
    assert_near(game.position(ball), [105.0, 50.0]);
}

#[test]
fn a_written_position_outranks_a_move_that_did_not_see_it() {
    let mut game = Game::new();
    let hero = game.spawn([0.0, 0.0], square(2.0));
    game.tick();
    game.run(move |mut mover: Mover, mut transforms: Query<&mut Transform>| {
        transforms.get_mut(hero).unwrap().translation.y = 500.0;
        mover.move_and_slide(hero, [5.0, 0.0]);
    });
    game.tick();
    assert_eq!([game.position(hero), game.center(hero)], [vec2(0.0, 500.0); 2]);
}

#[test]
fn a_system_after_a_sync_can_move_what_the_one_before_it_spawned() {
    let mut game = Game::new();
    let spawn = |mut commands: Commands| _ = commands.spawn(square(2.0));
    let shove = |mut mover: Mover, entity: Single<Entity, With<Collider>>| _ = mover.translate(*entity, [5.0, 0.0]);
    game.app.add_systems(Update, (spawn, sync_colliders, shove).chain());
    game.frame(0.0);
    assert_eq!(game.at([5.0, 0.0]).len(), 1);
}

#[test]
fn moving_what_has_no_collider_does_nothing() {
    let mut game = Game::new();
    let [bare, gone] = [game.spawn([0.0, 0.0], ()), game.spawn([0.0, 0.0], square(2.0))];
    game.tick();
    game.entity(gone).despawn();
    for entity in [bare, gone] {
        assert_eq!(game.run(move |mut mover: Mover| mover.move_and_slide(entity, [1.0, 0.0])), None);
    }
}

#[test]
fn every_query_answers_in_entities() {
    const GLASS: Layers = Layers::bit(1);
    let mut game = Game::new();
    let shooter = game.spawn([0.0, 0.0], ());
    let gun = game.spawn([0.0, 0.0], (square(4.0), ChildOf(shooter)));
    let mist = game.spawn([20.0, 0.0], square(4.0).trigger(true));
    let pane = game.spawn([40.0, 0.0], square(4.0).layer(GLASS));
    let mut map = Tilemap::new(2, 1, [10.0, 10.0]).unwrap();
    map.set(1, 0, Tile::SOLID.kind(9)).unwrap();
    let level = game.spawn([50.0, -5.0], Collider::tiles(map));
    game.tick();
    game.run(move |query: SpatialQuery| {
        let (from, to, filter) = ([0.0, 0.0], [100.0, 0.0], SpatialFilter::solids().ignore(shooter));
        assert_eq!(query.raycast(from, to, SpatialFilter::default()).unwrap().entity, gun);
        assert_eq!(query.raycast(from, to, SpatialFilter::triggers()).unwrap().entity, mist);
        assert_eq!(query.raycast(from, to, filter.ignore(pane)).unwrap().entity, level);
        let hit = query.raycast(from, to, filter.mask(!GLASS)).unwrap();
        assert_eq!((hit.entity, hit.cell, hit.kind, hit.normal), (level, Some([1, 0]), 9, Vec2::NEG_X));
        assert_near(hit.point, [60.0, 0.0]);
        let hits = query.raycast_all(from, to, SpatialFilter::all());
        assert!(hits.iter().map(|hit| hit.entity).eq([gun, mist, pane, level]));
        assert!(query.line_of_sight(from, [30.0, 0.0], filter) && !query.line_of_sight(from, to, filter));

        let casts = [
            query.cast_rect(Aabb::from_center(from, [6.0, 6.0]), to, filter),
            query.cast_circle(from, 3.0, to, filter),
        ];
        assert_eq!(casts.map(|hit| hit.map(|hit| (hit.entity, hit.distance.round()))), [Some((pane, 35.0)); 2]);
        let area = Aabb::new([10.0, -1.0], [65.0, 1.0]);
        assert_eq!(query.overlap_rect(area, filter), [pane, level]);
        assert_eq!(query.overlap_circle([30.0, 0.0], 9.0, SpatialFilter::all()), [mist, pane]);
        assert!(query.overlap_cells(area, filter).iter().map(|cell| (cell.entity, cell.cell)).eq([(level, [1, 0])]));
        assert_eq!(query.world_position(level), Some(vec2(50.0, -5.0)));
    });
}
