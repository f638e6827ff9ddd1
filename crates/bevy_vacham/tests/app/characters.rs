//! Controllers, platforms and their events.

use crate::game::*;

fn spawn_hero(game: &mut Game, [x, feet]: [f32; 2]) -> Entity {
    game.spawn([x, feet + 10.0], (square(20.0), Platformer::new(Tuning::challenge())))
}

fn spawn_enemy(game: &mut Game, x: f32, target: Target) -> Entity {
    game.spawn([x, 10.0], (square(20.0).trigger(true), target))
}

fn press(game: &mut Game, hero: Entity, input: Input) {
    game.edit::<Platformer>(hero).latch(input);
}

fn lift(from: [f32; 2], to: [f32; 2]) -> MovingPlatform {
    MovingPlatform::new(Path::new([from, to], 64.0))
}

#[test]
fn a_hero_falls_down_jumps_up_and_tells_of_both() {
    let mut game = Game::new();
    let floor = game.spawn_floor();
    let hero = spawn_hero(&mut game, [0.0, 50.0]);
    game.entity(hero)
        .observe(|jump: On<Jumped>, mut commands: Commands| _ = commands.entity(jump.entity).insert(Name::new("up")));
    game.ticks(30);
    assert_eq!(game.position(hero), vec2(0.0, 10.0));
    let [landing] = game.take::<Landed>()[..] else { panic!("there should be one landing") };
    assert!(landing.entity == hero && landing.ground == floor && landing.impact_speed > 300.0);

    press(&mut game, hero, Input::new().jump_pressed(true).run(1.0));
    game.ticks(20);
    assert!(game.position(hero).cmpgt(vec2(30.0, 100.0)).all());
    assert_eq!(game.take::<Jumped>().len(), 1);
    assert_eq!(game.get::<Name>(hero).as_str(), "up");
}

#[test]
fn a_tap_between_ticks_is_not_lost_and_one_before_three_ticks_is_not_tripled() {
    for ticks_in_last_frame in [0.5, 3.0] {
        let mut game = Game::new();
        game.spawn_floor();
        let hero = spawn_hero(&mut game, [0.0, 0.0]);
        game.edit::<Platformer>(hero).tuning.air_jumps = 5;
        game.tick();
        press(&mut game, hero, Input::new().jump_pressed(true));
        game.frame(0.5);
        press(&mut game, hero, Input::new());
        game.frame(ticks_in_last_frame);
        assert_eq!(game.take::<Jumped>().len(), 1);
    }
}

#[test]
fn a_top_down_hero_dashes_once_and_stops_at_a_wall() {
    let mut game = Game::new();
    game.spawn([0.0, 110.0], Collider::rect([500.0, 20.0]));
    let hero = game.spawn([0.0, 0.0], (Collider::circle(10.0), TopDown::new(TopDownTuning::default())));
    game.edit::<TopDown>(hero).latch(TopDownInput::new().dash_pressed(true));
    game.edit::<TopDown>(hero).latch(TopDownInput::new().direction(Vec2::Y));
    game.ticks(64);
    assert_near(game.position(hero), [0.0, 90.0]);
    assert!(game.take::<Dashed>().iter().map(|dash| dash.entity).eq([hero]));
}

#[test]
fn a_falling_body_lands_and_walks_to_its_bound() {
    let mut game = Game::new();
    game.spawn_floor();
    let body = FallingBody::new(Tuning::kid()).between(-50.0, 50.0).velocity([100.0, 0.0]);
    let walker = game.spawn([0.0, 50.0], (square(20.0), body));
    game.ticks(64);
    assert_near(game.position(walker), [40.0, 10.0]);
    assert!(game.get::<FallingBody>(walker).frame().unwrap().blocked);
    assert_eq!(game.take::<Landed>().len(), 1);
}

#[test]
fn landing_on_two_enemies_is_two_stomps_one_bounce_and_no_hurt() {
    let mut game = Game::new();
    game.spawn_floor();
    let enemies = [-10.0, 10.0].map(|x| spawn_enemy(&mut game, x, Target::new()));
    let hero = spawn_hero(&mut game, [0.0, 60.0]);
    game.app.add_observer(|stomp: On<Stomped>, mut commands: Commands| commands.entity(stomp.entity).despawn());
    game.ticks(20);
    assert!(game.take::<Stomped>().iter().map(|stomp| (stomp.entity, stomp.by)).eq(enemies.map(|enemy| (enemy, hero))));
    assert!(game.get::<Platformer>(hero).velocity.y > 0.0);
    assert_eq!(game.take::<Hurt>(), []);
}

#[test]
fn a_solid_spring_is_stomped_too() {
    let mut game = Game::new();
    game.spawn([0.0, 10.0], (square(20.0), Target::new().harmless(true)));
    spawn_hero(&mut game, [0.0, 60.0]);
    game.ticks(20);
    assert_eq!(game.take::<Stomped>().len(), 1);
}

#[test]
fn a_touch_costs_the_shield_and_then_a_life_with_a_time_of_safety_between() {
    let mut game = Game::new();
    game.spawn_floor();
    let hero = spawn_hero(&mut game, [0.0, 0.0]);
    game.entity(hero).insert(Health::new(3));
    game.edit::<Health>(hero).shield = true;
    spawn_enemy(&mut game, -5.0, Target::new().harmless(true));
    let enemy = spawn_enemy(&mut game, 5.0, Target::new());
    game.ticks(128);
    let hurts: Vec<_> = game.take::<Hurt>().iter().map(|hurt| (hurt.entity, hurt.by, hurt.damage)).collect();
    assert_eq!(hurts, [(hero, enemy, Some(Damage::Shield)), (hero, enemy, Some(Damage::Life))]);
    assert_eq!(game.get::<Health>(hero).lives, 2);
}

#[test]
fn a_target_that_passes_within_a_tick_hurts_only_if_it_is_swept_and_does_not_teleport() {
    let mut game = Game::new();
    game.spawn_floor();
    spawn_hero(&mut game, [0.0, 0.0]);
    let arrow = spawn_enemy(&mut game, 300.0, Target::new());
    game.ticks(2);
    game.put(arrow, [-300.0, 10.0]);
    game.tick();
    game.edit::<Collider>(arrow).swept = true;
    game.tick();
    game.run(move |mut mover: Mover| mover.teleport(arrow, [300.0, 10.0]));
    game.tick();
    assert_eq!(game.take::<Hurt>(), []);
    game.put(arrow, [-300.0, 10.0]);
    game.ticks(2);
    assert_eq!(game.take::<Hurt>().len(), 1);
}

#[test]
fn a_tilemap_of_spikes_hurts_only_where_it_has_tiles() {
    let mut game = Game::new();
    game.spawn_floor();
    let mut map = Tilemap::new(10, 1, [20.0, 20.0]).unwrap();
    map.set(2, 0, Tile::SOLID).unwrap();
    let spikes = game.spawn([0.0, 0.0], (Collider::tiles(map).trigger(true), Target::new().stompable(false)));
    let hero = spawn_hero(&mut game, [20.0, 0.0]);
    game.ticks(5);
    assert_eq!(game.take::<Hurt>(), []);
    game.put(hero, [50.0, 60.0]);
    game.ticks(30);
    assert_eq!(game.take::<Hurt>()[0].by, spikes);
    assert_eq!(game.take::<Stomped>(), []);
}

#[test]
fn a_target_outside_the_heros_mask_is_passed_by() {
    let mut game = Game::new();
    game.spawn_floor();
    let hero = spawn_hero(&mut game, [0.0, 0.0]);
    game.edit::<Collider>(hero).mask = Layers::bit(0);
    game.spawn([0.0, 10.0], (square(20.0).trigger(true).layer(Layers::bit(1)), Target::new()));
    game.ticks(3);
    assert_eq!(game.take::<Hurt>(), []);
}

#[test]
fn a_platform_carries_its_rider_with_no_lag_even_while_the_riders_collider_changes() {
    for on_child in [false, true] {
        let mut game = Game::new();
        let platform = game.spawn([0.0, -5.0], lift([0.0, -5.0], [300.0, -405.0]));
        let deck = if on_child { game.spawn([0.0, 0.0], ChildOf(platform)) } else { platform };
        game.entity(deck).insert(Collider::rect([100.0, 10.0]));
        let hero = spawn_hero(&mut game, [0.0, 0.0]);
        game.edit::<MovingPlatform>(platform).paused = true;
        game.ticks(2);
        game.edit::<MovingPlatform>(platform).paused = false;
        for tick in 1..30 {
            game.edit::<Collider>(hero).layer = Layers::bit(tick % 2);
            game.tick();
            assert_near(game.position(platform), [0.6 * tick as f32, -5.0 - 0.8 * tick as f32]);
            assert_near(game.position(hero) - game.position(platform), [0.0, 15.0]);
        }
    }
}

#[test]
fn a_platform_moved_by_hand_takes_a_plain_riders_transform_along() {
    let mut game = Game::new();
    let platform = game.spawn([0.0, -5.0], Collider::rect([100.0, 10.0]));
    let barrel = game.spawn([0.0, 10.0], square(20.0).rider(true));
    game.tick();
    game.run(move |mut mover: Mover| mover.move_and_slide(barrel, [0.0, -1.0]));
    game.run(move |mut mover: Mover| mover.move_platform(platform, [7.0, 3.0]));
    assert_eq!([game.position(platform), game.position(barrel)], [vec2(7.0, -2.0), vec2(7.0, 13.0)]);
}

#[test]
fn a_press_crushes_what_stands_under_it() {
    let mut game = Game::new();
    game.spawn_floor();
    let hero = spawn_hero(&mut game, [0.0, 0.0]);
    let platform = game.spawn([0.0, 40.0], (Collider::rect([100.0, 10.0]), lift([0.0, 40.0], [0.0, 5.0])));
    game.app.add_observer(|crush: On<Crushed>, mut commands: Commands| commands.entity(crush.entity).despawn());
    game.ticks(14);
    assert_eq!(game.take::<Crushed>(), []);
    game.ticks(10);
    assert!(game.take::<Crushed>().iter().map(|crush| (crush.entity, crush.platform)).eq([(hero, platform)]));
    assert!(game.app.world().get_entity(hero).is_err());
}
