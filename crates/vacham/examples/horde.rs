//! A horde pours through a gate towards a hero, who shoots the nearest. Prints the yard as text every two seconds.
//!
//! `cargo run --release -p vacham --example horde`

use vacham::{Agent, Collider, ColliderId, Crowd, Error, Layers, Near, Tile, Tilemap, Vec2, World};

const YARD: [&str; 13] = [
    "################################################",
    "#                     #                        #",
    "#                     #                        #",
    "#                     #         ##             #",
    "#                     #         ##             #",
    "#                                              #",
    "#                                              #",
    "#                                              #",
    "#                     #         ##             #",
    "#                     #         ##             #",
    "#                     #                        #",
    "#                     #                        #",
    "################################################",
];
const TILE: Vec2 = Vec2::new(16.0, 32.0);
const WALL: Layers = Layers::bit(0);
const RAT: Layers = Layers::bit(1);

const HERO: Vec2 = Vec2::new(660.0, 208.0);
const HERO_RADIUS: f32 = 20.0;
const GUN_RANGE: f32 = 120.0;
const RAT_RADIUS: f32 = 4.0;
const RAT_STEP: f32 = 0.8;

fn main() -> Result<(), Error> {
    let mut world = walled_yard()?;
    // Rats meet only walls in the world. Keeping them out of each other is the crowd's job.
    let rat = |n: u16| {
        let spot = Vec2::new(f32::from(n % 30), f32::from(n / 30)) * 9.0 + Vec2::new(30.0, 50.0);
        world.insert(Collider::circle(RAT_RADIUS).at(spot).layer(RAT).mask(WALL))
    };
    let mut rats: Vec<ColliderId> = (0..1050).map(rat).collect::<Result<_, _>>()?;
    let (mut crowd, mut spots, mut pushes, mut found) = (Crowd::new(), Vec::new(), Vec::new(), Vec::new());

    for frame in 0..=720 {
        spots.clear();
        for &rat in &rats {
            spots.push(world.position(rat)?);
        }
        // The hero comes last, so that a rat's index in the crowd is its place in `rats`.
        let hero = Agent::new(HERO, HERO_RADIUS).fixed(true);
        crowd.rebuild(spots.iter().map(|&spot| Agent::new(spot, RAT_RADIUS)).chain([hero]))?;

        crowd.separate(6, &mut pushes);
        for (push, &spot) in pushes.iter_mut().zip(&spots) {
            *push += (HERO - spot).normalize_or_zero() * RAT_STEP;
        }
        world.apply_pushes(&rats, &pushes[..rats.len()])?;

        crowd.nearest(Near::point(HERO).within(GUN_RANGE).ignore(rats.len()), 1, &mut found);
        if let Some(target) = found.first() {
            world.remove(rats.swap_remove(target.index))?;
        }
        if frame % 120 == 0 {
            println!("{} s, {} rats\n{}", frame / 60, rats.len(), picture(&spots));
        }
    }
    Ok(())
}

fn walled_yard() -> Result<World, Error> {
    let mut map = Tilemap::new(YARD[0].len() as u32, YARD.len() as u32, TILE)?;
    for (line, row) in YARD.iter().zip(0..) {
        for (column, _) in line.match_indices('#') {
            map.set(column as u32, row, Tile::SOLID)?;
        }
    }
    let mut world = World::new();
    world.insert(Collider::tiles(map).layer(WALL))?;
    Ok(world)
}

fn picture(rats: &[Vec2]) -> String {
    let mut lines = YARD.map(|line| line.chars().collect::<Vec<_>>());
    for (spot, mark) in rats.iter().map(|&spot| (spot, 'r')).chain([(HERO, '@')]) {
        let cell = (spot / TILE).as_uvec2();
        lines[cell.y as usize][cell.x as usize] = mark;
    }
    lines.iter().flat_map(|line| line.iter().chain(&['\n'])).collect()
}
