//! Enters and exits.

use crate::game::*;

const HERO: Layers = Layers::bit(1);

#[derive(Resource, Default)]
struct Heard(Vec<(&'static str, Entity)>);

fn listen(game: &mut Game, entity: Entity) {
    game.app.init_resource::<Heard>();
    game.entity(entity)
        .observe(|enter: On<CollisionEnter>, mut heard: ResMut<Heard>| heard.0.push(("enter", enter.other)))
        .observe(|exit: On<CollisionExit>, mut heard: ResMut<Heard>| heard.0.push(("exit", exit.other)));
}

fn heard(game: &Game) -> &[(&'static str, Entity)] {
    &game.app.world().resource::<Heard>().0
}

fn touching(game: &Game, entity: Entity) -> Vec<Entity> {
    game.get::<CollidingEntities>(entity).iter().collect()
}

#[test]
fn an_overlap_is_told_once_by_message_by_observer_and_by_component() {
    let mut game = Game::new();
    let zone = game.spawn([0.0, 0.0], square(10.0).trigger(true));
    let hero = game.spawn([0.0, 0.0], square(2.0));
    listen(&mut game, hero);
    game.ticks(3);
    assert!(
        game.take::<CollisionEnter>()
            .iter()
            .map(|enter| (enter.entity, enter.trigger))
            .eq([(zone, true), (hero, true)])
    );
    assert_eq!([touching(&game, zone), touching(&game, hero)], [[hero], [zone]]);

    game.put(hero, [6.0, 0.0]);
    game.ticks(3);
    assert_eq!(game.exits(), [(zone, hero), (hero, zone)]);
    assert_eq!(heard(&game), [("enter", zone), ("exit", zone)]);
    assert_eq!(touching(&game, hero), []);
}

#[test]
fn a_pair_is_told_only_if_each_mask_has_the_others_layer() {
    let mut game = Game::new();
    let coin = game.spawn([0.0, 0.0], square(2.0).mask(HERO));
    let hero = game.spawn([0.0, 0.0], square(2.0).layer(HERO));
    game.spawn([0.0, 0.0], square(2.0).layer(HERO).mask(Layers::NONE));
    game.tick();
    assert_eq!(game.enters(), [(coin, hero), (hero, coin)]);
}

#[test]
fn whatever_ends_an_overlap_each_living_side_gets_its_exit() {
    let endings: [fn(EntityWorldMut); 5] = [
        |entity| entity.despawn(),
        |mut entity| _ = entity.remove::<Collider>(),
        |mut entity| _ = entity.clear(),
        |mut entity| entity.get_mut::<Collider>().unwrap().enabled = false,
        |mut entity| _ = entity.insert(square(1.0).offset([50.0, 0.0])),
    ];
    for (index, end) in endings.into_iter().enumerate() {
        let mut game = Game::new();
        let [survivor, other] = [(); 2].map(|()| game.spawn([0.0, 0.0], square(2.0)));
        game.tick();
        end(game.entity(other));
        game.ticks(2);
        let sides = if index == 0 { 1 } else { 2 };
        assert_eq!(game.exits(), [(survivor, other), (other, survivor)][..sides], "ending {index}");
        assert_eq!(touching(&game, survivor), []);
    }
}

#[test]
fn a_change_that_keeps_the_overlap_raises_nothing() {
    let mut game = Game::new();
    let [a, b] = [(); 2].map(|()| game.spawn([0.0, 0.0], square(2.0)));
    game.tick();
    game.enters();
    game.entity(a).insert(Collider::circle(3.0));
    game.entity(b).remove::<Collider>().insert(square(4.0));
    game.tick();
    assert_eq!((game.enters(), game.exits()), (vec![], vec![]));
    assert_eq!(touching(&game, a), [b]);
}

#[test]
fn a_coin_that_despawns_itself_is_taken_once_and_both_heroes_get_their_exits() {
    #[derive(Resource, Default)]
    struct Score(u32);

    let mut game = Game::new();
    let coin = game.spawn([0.0, 0.0], square(10.0).trigger(true));
    let heroes = [[-4.0, 0.0], [4.0, 0.0]].map(|position| game.spawn(position, square(2.0)));
    listen(&mut game, heroes[1]);
    game.app.init_resource::<Score>().add_observer(
        move |enter: On<CollisionEnter>, mut score: ResMut<Score>, mut commands: Commands| {
            if enter.entity == coin {
                score.0 += 1;
                commands.entity(coin).despawn();
            }
        },
    );
    game.ticks(2);
    assert_eq!(game.app.world().resource::<Score>().0, 1);
    assert_eq!(game.exits(), heroes.map(|hero| (hero, coin)));
    assert_eq!(heard(&game), [("enter", coin), ("exit", coin)]);
}

#[test]
fn a_swept_bullet_moved_by_its_transform_meets_a_thin_target_but_a_teleported_one_does_not() {
    let mut game = Game::new();
    let target = game.spawn([50.0, 0.0], Collider::rect([1.0, 30.0]).trigger(true));
    let bullet = game.spawn([0.1, 0.0], square(2.0).swept(true));
    listen(&mut game, bullet);
    game.tick();
    game.put(bullet, [100.7, 0.0]);
    game.tick();
    assert_eq!(heard(&game), [("enter", target), ("exit", target)]);
    assert_eq!(touching(&game, bullet), []);

    game.run(move |mut mover: Mover| mover.teleport(bullet, [0.0, 0.0]));
    game.tick();
    assert_eq!(game.position(bullet), Vec2::ZERO);
    assert_eq!(heard(&game).len(), 2);
}

#[test]
fn a_swept_bullet_keeps_its_path_when_its_collider_changes() {
    let mut game = Game::new();
    let target = game.spawn([50.0, 0.0], Collider::rect([1.0, 30.0]));
    let bullet = game.spawn([0.0, 0.0], square(2.0).swept(true));
    game.tick();
    game.put(bullet, [100.0, 0.0]);
    game.edit::<Collider>(bullet).trigger = true;
    game.tick();
    assert!(game.enters().contains(&(bullet, target)));
}

#[test]
fn an_observer_can_move_bodies() {
    let mut game = Game::new();
    let portal = game.spawn([0.0, 0.0], square(10.0).trigger(true));
    let hero = game.spawn([0.0, 0.0], square(2.0));
    game.entity(portal).observe(|enter: On<CollisionEnter>, mut mover: Mover| mover.teleport(enter.other, [70.0, 0.0]));
    game.tick();
    assert_eq!([game.position(hero), game.center(hero)], [vec2(70.0, 0.0); 2]);
}
