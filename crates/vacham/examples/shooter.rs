//! A shooter's collisions as events: fast bullets, a thin wall, and enemies with hit points.
//!
//! `cargo run -p vacham --example shooter`

use vacham::{Aabb, Collider, Error, Events, Filter, Layers, Vec2, World};

const WALL: Layers = Layers::bit(0);
const ENEMY: Layers = Layers::bit(1);
const BULLET: Layers = Layers::bit(2);

const GUN: Vec2 = Vec2::new(0.0, 100.0);
/// Units a tick: far more than the wall is thick.
const BULLET_SPEED: f32 = 150.0;

struct Enemy {
    name: &'static str,
    at: Vec2,
    hit_points: u32,
}

fn main() -> Result<(), Error> {
    let mut world = World::new();
    world.insert(Collider::from_aabb(Aabb::from_xywh(380.0, 120.0, 2.0, 100.0)).layer(WALL))?;

    let mut enemies = [
        Enemy { name: "the scout", at: Vec2::new(420.0, 40.0), hit_points: 3 },
        Enemy { name: "the sniper", at: Vec2::new(420.0, 170.0), hit_points: 3 },
    ];
    for (index, enemy) in enemies.iter().enumerate() {
        // User data leads from a collider back to the game's own record.
        world.insert(Collider::circle(14.0).at(enemy.at).layer(ENEMY).user_data(index as u64))?;
        let in_sight = world.line_of_sight(GUN, enemy.at, Filter::solids().mask(WALL));
        println!("{} is {}", enemy.name, if in_sight { "in the open" } else { "behind the wall" });
    }

    let (mut bullets, mut events) = (Vec::new(), Events::new());
    for tick in 0..9 {
        if tick < 6 {
            // A swept collider raises events along its whole path, so no speed skips a target.
            let bullet = Collider::circle(2.0).at(GUN).layer(BULLET).mask(WALL | ENEMY).trigger(true).swept(true);
            let velocity = (enemies[tick % 2].at - GUN).normalize() * BULLET_SPEED;
            bullets.push((world.insert(bullet)?, velocity));
        }
        for &(bullet, velocity) in &bullets {
            world.translate(bullet, velocity)?;
        }

        world.step(&mut events);
        for event in events.entered() {
            // Events come in the order of the path, and an earlier one may have removed either side.
            if world.layer(event.this) != Ok(BULLET) || !world.contains(event.other) {
                continue;
            }
            world.remove(event.this)?;
            if world.layer(event.other)? == WALL {
                println!("tick {tick}: the wall stops a bullet");
                continue;
            }
            let enemy = &mut enemies[event.other_data as usize];
            enemy.hit_points -= 1;
            println!("tick {tick}: {} is hit, {} left", enemy.name, enemy.hit_points);
            if enemy.hit_points == 0 {
                world.remove(event.other)?;
            }
        }
        bullets.retain(|&(bullet, _)| world.contains(bullet));
    }
    Ok(())
}
