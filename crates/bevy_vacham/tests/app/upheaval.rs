//! Random spawns, edits, moves and despawns, against what Bevy itself says of the entities.

use std::collections::BTreeSet;

use bevy_ecs::entity_disabling::Disabled;
use fastrand::Rng;

use crate::game::*;

/// Whole numbers, and scales that are powers of two, so that nothing is rounded.
fn spot(rng: &mut Rng) -> [f32; 2] {
    [(); 2].map(|()| f32::from(rng.i8(-12..=12)))
}

fn any_collider(rng: &mut Rng) -> Collider {
    square(f32::from(rng.u8(2..20))).offset(spot(rng)).trigger(rng.bool()).enabled(rng.u8(..8) > 0)
}

fn is_under(game: &Game, entity: Entity, ancestor: Entity) -> bool {
    let parent = |&entity: &Entity| game.app.world().get(entity).map(ChildOf::parent);
    std::iter::successors(Some(entity), parent).any(|entity| entity == ancestor)
}

fn meddle(game: &mut Game, rng: &mut Rng, entities: &mut Vec<Entity>) {
    let (Some(&entity), Some(&other)) = (rng.choice(&*entities), rng.choice(&*entities)) else {
        return entities.push(game.spawn(spot(rng), ()));
    };
    let (spot, collider) = (spot(rng), any_collider(rng));
    match rng.u8(..14) {
        0 => entities.push(game.spawn(spot, collider)),
        1 => entities.push(game.spawn(spot, (collider, ChildOf(entity)))),
        2 => entities.push(game.spawn(spot, ChildOf(entity))),
        3 => game.entity(entity).despawn(),
        4 => _ = game.entity(entity).insert(collider),
        5 => _ = game.entity(entity).remove::<Collider>(),
        6 if !is_under(game, other, entity) => _ = game.entity(entity).insert(ChildOf(other)),
        7 => _ = game.entity(entity).remove::<ChildOf>(),
        8 => game.edit::<Transform>(entity).scale.x = rng.choice([-1.0, 0.5, 1.0, 2.0]).unwrap(),
        9 => game.run(move |mut mover: Mover| _ = mover.translate(entity, spot)),
        10 => game.run(move |mut mover: Mover| mover.teleport(entity, spot)),
        11 => _ = game.entity(entity).insert(Disabled),
        12 => _ = game.entity(other).remove::<Disabled>(),
        _ => game.put(entity, spot),
    }
    entities.retain(|&entity| game.app.world().get_entity(entity).is_ok());
}

fn expected_bounds(game: &Game, entity: Entity) -> Option<Aabb> {
    let world = game.app.world();
    let collider = world.get::<Collider>(entity).filter(|_| !world.entity(entity).contains::<Disabled>())?;
    let bevy_vacham::Shape::Rect(size) = collider.shape else { unreachable!() };
    let lineage = std::iter::successors(Some(entity), |&entity| world.get(entity).map(ChildOf::parent));
    let place = lineage.fold(Transform::IDENTITY, |below, entity| *game.get::<Transform>(entity) * below);
    let center = place.transform_point(collider.offset.extend(0.0)).truncate();
    Some(Aabb::from_center(center, size * place.scale.truncate().abs()))
}

#[test]
fn colliders_and_their_events_keep_up_with_any_changes() {
    let mut enters = 0;
    for seed in 0..std::env::var("BEVY_SEEDS").map_or(20, |seeds| seeds.parse().unwrap()) {
        let (mut game, mut rng, mut entities) = (Game::new(), Rng::with_seed(seed), Vec::new());
        let mut open = BTreeSet::new();
        for tick in 0..60 {
            (0..rng.u8(..8)).for_each(|_| meddle(&mut game, &mut rng, &mut entities));
            game.tick();
            let mut in_play = Vec::new();
            for &entity in &entities {
                let bounds = expected_bounds(&game, entity);
                assert_eq!(game.world().bounds(entity), bounds, "seed {seed}, tick {tick}");
                in_play.extend(bounds.filter(|_| game.get::<Collider>(entity).enabled).map(|it| (entity, it)));
            }
            let pairs = in_play.iter().flat_map(|a| in_play.iter().map(move |b| (a, b)));
            let expected = pairs.filter(|(a, b)| a.0 != b.0 && a.1.overlaps(b.1)).map(|(a, b)| (a.0, b.0)).collect();

            assert!(game.enters().into_iter().inspect(|_| enters += 1).all(|pair| open.insert(pair)), "seed {seed}");
            assert!(game.exits().iter().all(|pair| open.remove(pair)), "seed {seed}");
            open.retain(|(entity, _)| entities.contains(entity));
            assert_eq!(open, expected, "seed {seed}, tick {tick}");
            let lists = entities.iter().filter_map(|&it| Some((it, game.app.world().get::<CollidingEntities>(it)?)));
            let listed = lists.flat_map(|(entity, list)| list.iter().map(move |other| (entity, other)));
            assert_eq!(listed.collect::<BTreeSet<_>>(), expected, "seed {seed}, tick {tick}");
        }
    }
    assert!(enters > 500, "{enters}");
}
