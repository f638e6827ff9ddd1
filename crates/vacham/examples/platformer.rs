//! A platformer with no window: the hero runs right, jumps on an enemy and takes a coin. y points down.

use vacham::{Aabb, Collider, Error, FallingBody, FixedStep, Health, Input, Layers, Platformer, Target, Tuning, World};

const GROUND: Layers = Layers::bit(0);
const ACTOR: Layers = Layers::bit(1);

fn main() -> Result<(), Error> {
    let mut world = World::new();
    world.insert(Collider::from_aabb(Aabb::from_xywh(0.0, 480.0, 1200.0, 40.0)).layer(GROUND))?;
    world
        .insert(Collider::polygon([[700.0, 480.0], [860.0, 400.0], [1200.0, 400.0], [1200.0, 480.0]]).layer(GROUND))?;
    let mut coins = vec![[1000.0, 370.0]];

    // Actors are stopped by the ground alone, so they pass through each other and the rules below decide the rest.
    let actor = |size: [f32; 2], at: [f32; 2]| Collider::rect(size).at(at).layer(ACTOR).mask(GROUND);
    let tuning = Tuning::kid();
    let mut player = Platformer::new(world.insert(actor([34.0, 52.0], [100.0, 454.0]))?, tuning).between(0.0, 1200.0);
    let mut enemies = vec![FallingBody::new(world.insert(actor([36.0, 30.0], [520.0, 465.0]))?, tuning)];
    enemies[0].velocity.x = -60.0;
    let mut health = Health::new(3);

    let (mut clock, mut pending) = (FixedStep::new(60.0)?, Input::new());
    let (mut targets, mut stomped) = (Vec::new(), Vec::new());
    for drawn_frame in 0..600 {
        // A real game reads its keys here, and passes the time that its last frame took.
        pending.latch(Input::new().run(1.0).jump_pressed(drawn_frame == 60).jump_held(true));
        for _ in 0..clock.advance(1.0 / 144.0)? {
            targets.clear();
            for enemy in &mut enemies {
                let frame = enemy.update(&mut world, clock.dt())?;
                if frame.blocked || enemy.is_at_ledge(&world)? {
                    enemy.velocity.x *= -1.0;
                }
                targets.push(Target::from(&frame));
            }

            let frame = player.update(&mut world, pending.take(), clock.dt())?;
            let verdict = frame.judge(targets.iter().copied(), &mut stomped);
            for &index in stomped.iter().rev() {
                world.remove(enemies.remove(index).body)?;
                println!("stomp at {:.0}", frame.bounds.center());
            }
            if verdict.bounce {
                player.bounce(&world);
            }
            health.update(clock.dt())?;
            if verdict.hurt_by.is_some() {
                health.hit(tuning.safe_time)?;
            }
            coins.retain(|&coin| !frame.reaches(coin, [26.0, 34.0]));
        }
        // A real game draws here, `clock.fraction()` of the way from each body's previous bounds to its bounds.
    }
    println!("{} lives, {} enemies and {} coins left", health.lives, enemies.len(), coins.len());
    Ok(())
}
