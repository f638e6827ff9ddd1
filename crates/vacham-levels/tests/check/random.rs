//! The oracle for "not reached" is a player who presses keys at random: the search must find all that it does.

use fastrand::Rng;
use vacham::{Aabb, Collider, Input, Tile, Tilemap, Tuning, Vec2};
use vacham_levels::check::{DT, Report, Status};

use crate::plan::*;

const TILE: f32 = 40.0;
const SIZE: [u32; 2] = [18, 14];
/// The corner of a map whose spawn is the cell (2, 12).
const CORNER: Vec2 = Vec2::new(-2.5 * TILE, -13.0 * TILE);

fn random_plan(random: &mut Rng) -> Plan {
    let mut map = Tilemap::new(SIZE[0], SIZE[1], [TILE; 2]).unwrap();
    let tiles = [Tile::SOLID, Tile::SOLID, Tile::SOLID, Tile::ONE_WAY, Tile::slope(0.0, 1.0), Tile::slope(0.5, 0.0)];
    for _ in 0..16 {
        let (column, row, tile) = (random.u32(..SIZE[0]), random.u32(..SIZE[1]), random.choice(tiles).unwrap());
        for step in 0..random.u32(1..4) {
            map.set((column + step).min(SIZE[0] - 1), row, tile).unwrap();
        }
    }
    for (column, row) in (0..SIZE[0]).flat_map(|column| (0..SIZE[1]).map(move |row| (column, row))) {
        if column == 0 || column == SIZE[0] - 1 || row == 0 || row == SIZE[1] - 1 {
            map.set(column, row, Tile::SOLID).unwrap();
        } else if column == 2 && row > 10 {
            map.set(column, row, Tile::EMPTY).unwrap();
        }
    }
    let mut plan = Plan::new();
    plan.world.insert(Collider::tiles(map).at(CORNER)).unwrap();
    plan
}

/// Plays at random, from earlier states as well as the latest, and returns the body's box on each tick.
fn play(report: &Report, random: &mut Rng) -> Vec<(Aabb, bool)> {
    let (mut saves, mut boxes) = (vec![report.start()], Vec::new());
    let mut visited = std::collections::HashSet::new();
    for _ in 0..1500 {
        let ((mut world, mut player), mut input) = (saves[random.usize(..saves.len())].clone(), Input::new());
        for _ in 0..100 {
            input.run = if random.u8(..12) == 0 { random.i8(-1..=1).into() } else { input.run };
            (input.jump_pressed, input.drop_through) = (random.u8(..15) == 0, random.u8(..60) == 0);
            input.jump_held = input.jump_pressed || (input.jump_held && random.u8(..60) != 0);
            let frame = player.update(&mut world, input, DT).unwrap();
            boxes.push((frame.bounds, frame.grounded));
            if frame.grounded && visited.insert((frame.bounds.min / 20.0).as_ivec2()) {
                saves.push((world.clone(), player.clone()));
            }
        }
    }
    boxes
}

#[test]
fn random_play_gets_nowhere_that_the_search_missed() {
    let levels = std::env::var("VACHAM_CHECK_LEVELS").map_or(6, |count| count.parse().unwrap());
    let (mut reached, mut missed) = (0, 0);
    for seed in 0..levels {
        let mut random = Rng::with_seed(seed);
        let agile = tuned(|tuning| (tuning.jump_speed, tuning.air_jumps, tuning.jump_cut) = (400.0, 1, 0.5));
        let mut course =
            random_plan(&mut random).course([Tuning::challenge(), Tuning::kid(), agile][seed as usize % 3]);
        for _ in 0..20 {
            let place = CORNER + Vec2::new(random.f32() * SIZE[0] as f32, random.f32() * SIZE[1] as f32) * TILE;
            course = course.pickup("coin", Aabb::from_center(place, [8.0, 8.0]));
        }
        let report = replayed(course.check().unwrap());
        let coins: Vec<_> = report.items.iter().filter(|item| item.status == Status::Missed).collect();
        for (body, grounded) in play(&report, &mut random) {
            let coin = coins.iter().find(|coin| coin.bounds.overlaps(body));
            assert!(coin.is_none(), "seed {seed}: {:?} was touched", coin.map(|coin| (coin.bounds, coin.short_by)));
            let feet = Vec2::new(body.center().x, body.max.y);
            let is_underfoot = |pair: &[Vec2]| {
                let along = (feet.x - pair[0].x) / (pair[1].x - pair[0].x);
                grounded && (0.0..=1.0).contains(&along) && pair[0].lerp(pair[1], along).distance(feet) < 0.1
            };
            let surface = report.missed_surfaces.iter().find(|surface| surface.line.windows(2).any(is_underfoot));
            assert!(surface.is_none(), "seed {seed}: {surface:?} was stood on at {feet}");
        }
        (reached, missed) = (reached + 20 - coins.len(), missed + coins.len());
    }
    assert!(reached > 0 && missed > 0);
}
