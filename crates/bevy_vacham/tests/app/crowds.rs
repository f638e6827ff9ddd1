//! Crowd agents.

use crate::game::*;

#[test]
fn agents_with_no_colliders_are_pushed_apart_in_world_space() {
    let mut game = Game::new();
    let camp = game.spawn([100.0, 0.0], ());
    game.edit::<Transform>(camp).scale = Vec3::splat(2.0);
    let a = game.spawn([0.0, 0.0], (CrowdAgent::new(5.0), ChildOf(camp)));
    let b = game.spawn([106.0, 0.0], CrowdAgent::new(5.0));
    game.tick();
    assert_near(game.position(a), [-1.0, 0.0]);
    assert_near(game.position(b), [108.0, 0.0]);
}

#[test]
fn fixed_agents_and_groups_stay_put() {
    let mut game = Game::new();
    let player = game.spawn([0.0, 0.0], CrowdAgent::new(5.0).fixed(true));
    let zombie = game.spawn([6.0, 0.0], CrowdAgent::new(5.0));
    let snake = [100.0, 101.0].map(|x| game.spawn([x, 0.0], CrowdAgent::new(5.0).group(1)));
    game.tick();
    let xs = [player, zombie, snake[0], snake[1]].map(|agent| game.position(agent).x.round());
    assert_eq!(xs, [0.0, 10.0, 100.0, 101.0]);
}

#[test]
fn a_wall_holds_an_agent_that_has_a_collider() {
    let mut game = Game::new();
    game.spawn_floor();
    game.spawn([0.0, 9.0], CrowdAgent::new(5.0).fixed(true));
    let agent = game.spawn([0.0, 6.0], (CrowdAgent::new(5.0), Collider::circle(5.0)));
    game.ticks(10);
    assert_near(game.position(agent), [0.0, 5.0]);
}

#[test]
fn a_search_finds_the_nearest_living_agents() {
    let mut game = Game::new();
    let agents = [30.0, 10.0, 20.0, 500.0].map(|x| game.spawn([x, 0.0], CrowdAgent::new(1.0)));
    game.tick();
    game.entity(agents[1]).despawn();
    let near = Near::point([0.0, 0.0]).within(200.0);
    let found = game.world().nearest_agents(near, 8);
    assert!(found.iter().map(|found| (found.entity, found.distance)).eq([(agents[2], 20.0), (agents[0], 30.0)]));
    assert_eq!(game.world().agents_near(near), found);
    assert_eq!(game.world().nearest_agents_where(near, 1, |agent| agent != agents[2])[0].entity, agents[0]);
}
