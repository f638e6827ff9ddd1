//! Bad input logs one error that names the entity, and the game goes on.

use crate::game::*;

#[test]
fn a_nan_transform_leaves_the_collider_where_it_was_until_it_is_mended() {
    let spoilers: [fn(&mut Transform); 3] = [
        |transform| transform.translation.x = f32::NAN,
        |transform| transform.rotation = Quat::NAN,
        |transform| transform.scale.y = f32::NAN,
    ];
    for (index, spoil) in spoilers.into_iter().enumerate() {
        let mut game = Game::new();
        let name = format!("spoilt {index}");
        let entity = game.spawn([5.0, 0.0], (square(2.0), Name::new(name.clone()), TransformInterpolation::default()));
        game.tick();
        for _ in 0..5 {
            spoil(&mut game.edit(entity));
            game.tick();
        }
        assert_one_error(entity, &name, "NaN");
        assert_eq!(game.at([5.0, 0.0]), [entity]);
        *game.edit(entity) = Transform::from_xyz(50.0, 0.0, 0.0);
        game.tick();
        assert_eq!(game.at([50.0, 0.0]), [entity]);
    }
}

#[test]
fn what_is_born_at_nan_waits_with_its_children_while_the_rest_plays_on() {
    let mut game = Game::new();
    let parent = game.spawn([f32::NAN, 0.0], (square(2.0), Name::new("born lost")));
    let child = game.spawn([0.0, 10.0], (square(2.0), ChildOf(parent), Name::new("born lost's child")));
    let [a, b] = [(); 2].map(|()| game.spawn([0.0, 0.0], square(30.0)));
    game.ticks(5);
    assert_one_error(parent, "born lost", "Transform");
    assert_eq!(game.enters(), [(a, b), (b, a)]);
    game.put(parent, [100.0, 0.0]);
    game.tick();
    assert_eq!(game.at([100.0, 10.0]), [child]);
}

#[test]
fn an_invalid_collider_is_out_of_play_until_it_is_mended() {
    let bow_tie = Collider::polygon([[-9.0, -9.0], [9.0, 9.0], [9.0, -9.0], [-9.0, 12.0]]);
    for (index, invalid) in [square(-1.0), Collider::circle(f32::NAN), bow_tie].into_iter().enumerate() {
        let mut game = Game::new();
        let name = format!("misshapen {index}");
        let entity = game.spawn([0.0, 0.0], (invalid, Name::new(name.clone())));
        let child = game.spawn([0.0, 50.0], (square(2.0), ChildOf(entity)));
        for x in 0..5 {
            game.put(entity, [x as f32, 0.0]);
            game.tick();
        }
        assert_one_error(entity, &name, "Collider");
        assert_eq!((game.world().bounds(entity), game.center(child)), (None, vec2(4.0, 50.0)));
        *game.edit(entity) = square(2.0);
        game.tick();
        assert_eq!(game.at([4.0, 0.0]), [entity]);
    }
}

#[test]
fn a_turned_tilemap_joins_once_it_is_upright() {
    let mut game = Game::new();
    let mut map = Tilemap::new(1, 1, [10.0, 10.0]).unwrap();
    map.set(0, 0, Tile::SOLID).unwrap();
    let level = game.spawn([0.0, 0.0], (Collider::tiles(map), Name::new("askew")));
    game.edit::<Transform>(level).rotate_z(1.0);
    game.tick();
    assert_one_error(level, "askew", "rotat");
    game.edit::<Transform>(level).rotation = Quat::IDENTITY;
    game.tick();
    assert_eq!(game.at([5.0, 5.0]), [level]);
}

#[test]
fn a_refused_move_controller_path_or_agent_is_logged_once() {
    let mut game = Game::new();
    let pushed = game.spawn([0.0, 0.0], (square(2.0), Name::new("pushed badly")));
    game.each_tick(move |mut mover: Mover| assert_eq!(mover.move_and_slide(pushed, [f32::NAN, 0.0]), None));
    let mut tuning = Tuning::kid();
    tuning.gravity = -1.0;
    let hero = game.spawn([10.0, 0.0], (square(2.0), Platformer::new(tuning), Name::new("tuned badly")));
    let path = Path::new([[0.0, 0.0], [1.0, 0.0]], f32::NAN);
    let lift = game.spawn([20.0, 0.0], (square(2.0), MovingPlatform::new(path), Name::new("routed badly")));
    let agent = game.spawn([30.0, 0.0], (CrowdAgent::new(-1.0), Name::new("sized badly")));
    let [left, _] = [40.0, 41.0].map(|x| game.spawn([x, 0.0], CrowdAgent::new(1.0)));
    game.ticks(5);
    assert_one_error(pushed, "pushed badly", "NaN");
    assert_one_error(hero, "tuned badly", "gravity");
    assert_one_error(lift, "routed badly", "speed");
    assert_one_error(agent, "sized badly", "radius");
    assert_near(game.position(left), [39.5, 0.0]);
}

#[test]
fn a_hierarchy_past_the_limit_loses_only_its_deep_end() {
    let mut game = Game::new();
    let root = game.spawn([0.0, 0.0], square(2.0));
    let tip =
        (0..100).fold(root, |parent, _| game.spawn([5.0, 0.0], (square(2.0), ChildOf(parent), Name::new("deep"))));
    game.ticks(2);
    assert_eq!(game.at([50.0, 0.0]).len(), 1);
    assert_eq!(game.world().bounds(tip), None);
    assert_eq!(errors_about("\"deep\"").len(), 100 - 64);
}

#[test]
fn parents_in_a_circle_are_out_of_play_until_it_is_broken() {
    let mut game = Game::new();
    let a = game.spawn([0.0, 0.0], (square(2.0), Name::new("encircled")));
    let b = game.spawn([5.0, 0.0], (square(2.0), ChildOf(a)));
    game.tick();
    game.entity(a).insert(ChildOf(b));
    sync_colliders(game.app.world_mut()).unwrap();
    assert_one_error(a, "encircled", "circle");
    assert_eq!(game.at([0.0, 0.0]), []);
    game.entity(a).remove::<ChildOf>();
    game.tick();
    assert_eq!([game.at([0.0, 0.0]), game.at([5.0, 0.0])], [[a], [b]]);
}

#[test]
fn a_senseless_cell_size_is_logged_and_the_default_is_used() {
    let mut game = Game::with(VachamPlugin::default().cell_size(-1.0));
    let entity = game.spawn([0.0, 0.0], square(2.0));
    game.tick();
    assert_eq!(errors_about("cell_size").len(), 1);
    assert_eq!(game.at([0.0, 0.0]), [entity]);
}

#[test]
fn a_controller_with_no_collider_is_warned_of_once() {
    let mut game = Game::new();
    game.spawn([0.0, 0.0], (Platformer::new(Tuning::kid()), Name::new("bodiless")));
    game.ticks(3);
    assert_eq!(errors_about("bodiless").len(), 1);
}
