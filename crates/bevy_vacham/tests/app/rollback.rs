//! A schedule of the game's own, and rewinding it.

use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::schedule::ScheduleLabel;
use bevy_time::Time;

use crate::game::*;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Simulate;

fn simulate(game: &mut Game) {
    game.app.world_mut().resource_mut::<Time>().advance_by(TICK);
    game.app.world_mut().run_schedule(Simulate);
}

#[test]
fn ticks_run_only_in_the_named_schedule() {
    let mut game = Game::with(VachamPlugin::new(Simulate));
    let [a, b] = [(); 2].map(|()| game.spawn([0.0, 0.0], square(2.0)));
    game.ticks(3);
    assert_eq!(game.enters(), []);
    simulate(&mut game);
    game.frame(0.0);
    assert_eq!(game.enters(), [(a, b), (b, a)]);
}

/// An entity's components, saved as a rollback library would.
#[derive(Clone)]
struct Saved {
    entity: Entity,
    common: (Transform, Collider, CollidingEntities),
    hero: Option<Platformer>,
    platform: Option<MovingPlatform>,
    target: Option<Target>,
    agent: Option<CrowdAgent>,
}

fn save(game: &Game, entity: Entity) -> Saved {
    let entity = game.app.world().entity(entity);
    let (transform, collider, touching) = entity.components::<(&Transform, &Collider, &CollidingEntities)>();
    Saved {
        entity: entity.id(),
        common: (*transform, collider.clone(), touching.clone()),
        hero: entity.get().cloned(),
        platform: entity.get().cloned(),
        target: entity.get().copied(),
        agent: entity.get().copied(),
    }
}

/// Respawns what is gone, restores everything, and maps the entities. Returns the entities as they are now.
fn restore(game: &mut Game, mut world: CollisionWorld, saved: Vec<Saved>) -> Vec<Entity> {
    let ecs = game.app.world_mut();
    let mut revive = |entity| if ecs.get_entity(entity).is_ok() { entity } else { ecs.spawn_empty().id() };
    let mut map: EntityHashMap<Entity> = saved.iter().map(|saved| (saved.entity, revive(saved.entity))).collect();
    world.map_entities(&mut map);
    ecs.insert_resource(world);
    let put_back = |mut saved: Saved| {
        MapEntities::map_entities(&mut saved.common.2, &mut map);
        let mut entity = ecs.entity_mut(map[&saved.entity]);
        entity.insert(saved.common);
        _ = saved.hero.map(|hero| entity.insert(hero));
        _ = saved.platform.map(|platform| entity.insert(platform));
        _ = saved.target.map(|target| entity.insert(target));
        _ = saved.agent.map(|agent| entity.insert(agent));
        entity.id()
    };
    saved.into_iter().map(put_back).collect()
}

/// An entity's position, and whom it touches.
type Sighting = (Vec2, Vec<usize>);

/// Plays 90 ticks. For each, notes the checksum and every entity.
fn play(game: &mut Game, entities: &[Entity]) -> (Vec<u64>, Vec<Option<Sighting>>) {
    let (mut checksums, mut trace) = (Vec::new(), Vec::new());
    for tick in 0..90 {
        game.edit::<Platformer>(entities[0]).latch(Input::new().run(1.0).jump_pressed(tick == 5));
        simulate(game);
        checksums.push(game.world().core().checksum());
        let index = |other| entities.iter().position(|&entity| entity == other).unwrap();
        trace.extend(entities.iter().map(|&entity| {
            let touching = game.app.world().get::<CollidingEntities>(entity)?;
            Some((game.position(entity), touching.iter().map(index).collect()))
        }));
    }
    (checksums, trace)
}

#[test]
fn a_restored_game_replays_bit_for_bit() {
    for coin_is_taken in [false, true] {
        let mut game = Game::with(VachamPlugin::new(Simulate));
        let path = Path::new([[0.0, 20.0], [0.0, 90.0]], 50.0);
        let mut entities = vec![
            game.spawn([0.0, 35.0], (square(20.0), Platformer::new(Tuning::kid()))),
            game.spawn([0.0, 20.0], (Collider::rect([80.0, 10.0]), MovingPlatform::new(path))),
            game.spawn([0.0, 40.0], square(30.0).trigger(true)),
            game.spawn([250.0, 10.0], (Collider::rect([200.0, 20.0]).trigger(true), Target::new())),
            game.spawn_floor(),
        ];
        entities.extend((0..8).map(|_| game.spawn([-300.0, 20.0], (square(4.0).trigger(true), CrowdAgent::new(9.0)))));
        if coin_is_taken {
            let hero = entities[0];
            game.app.add_observer(move |exit: On<CollisionExit>, mut commands: Commands| {
                if exit.other == hero {
                    commands.entity(exit.entity).despawn();
                }
            });
        }
        (0..3).for_each(|_| simulate(&mut game));
        // A write that no sync has seen yet is part of the state too.
        game.put(entities[5], [-290.0, 20.0]);
        let (world, saved) = (game.world().clone(), entities.iter().map(|&entity| save(&game, entity)).collect());

        let (checksums, trace) = play(&mut game, &entities);
        let revived = restore(&mut game, world, saved);
        let (checksums_again, trace_again) = play(&mut game, &revived);
        assert_eq!(revived != entities, coin_is_taken);
        assert_eq!(trace, trace_again);
        // The checksum covers user data, and so the ids of entities.
        assert!(coin_is_taken || checksums == checksums_again);
    }
}

#[test]
fn a_restored_world_catches_up_with_scenery_that_is_not_rolled_back() {
    let mut game = Game::with(VachamPlugin::new(Simulate));
    let [gone, bare, moved] = [(); 3].map(|()| game.spawn([0.0, 0.0], square(2.0)));
    simulate(&mut game);
    let saved = game.world().clone();
    game.entity(gone).despawn();
    game.entity(bare).remove::<Collider>();
    game.put(moved, [50.0, 0.0]);
    let new = game.spawn([0.0, 0.0], square(2.0));
    simulate(&mut game);
    game.app.insert_resource(saved);
    simulate(&mut game);
    assert_eq!([game.at([0.0, 0.0]), game.at([50.0, 0.0])], [[new], [moved]]);
}

#[test]
fn one_run_condition_pauses_everything() {
    #[derive(Resource)]
    struct Playing;

    let mut game = Game::new();
    game.app.configure_sets(FixedUpdate, CollisionSystems::Tick.run_if(resource_exists::<Playing>));
    let hero = game.spawn([0.0, 0.0], (square(20.0), Platformer::new(Tuning::kid())));
    game.spawn([0.0, 0.0], square(20.0).trigger(true));
    game.ticks(3);
    assert_eq!((game.position(hero), game.enters().len()), (Vec2::ZERO, 0));
    game.app.insert_resource(Playing);
    game.tick();
    assert!(game.position(hero).y < 0.0 && game.enters().len() == 2);
}
