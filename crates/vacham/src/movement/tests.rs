//! The list of nearby pieces, and every short cut that it allows, against a mover that has no list.

use fastrand::Rng;
use glam::Vec2;

use super::motion::Motion;
use super::mover::{Log, Mover};
use super::nearby::Nearby;
use super::solve::{plan, plan_in_the_open};
use super::subject::Subject;
use super::{Gait, MoveOptions, Movement};
use crate::colliders::Colliders;
use crate::geometry::Basis;
use crate::query::View;
use crate::{Collider, Settings, Shape, Tile, Tilemap};

const SIDE: f32 = 192.0;

fn any_tile(rng: &mut Rng) -> Tile {
    let mut height = || f32::from(rng.u8(0..=4)) / 4.0;
    let slope = Tile::slope(height(), height());
    [Tile::SOLID, Tile::SOLID, Tile::ONE_WAY, slope, slope].get(rng.usize(..24)).copied().unwrap_or(Tile::EMPTY)
}

/// On a coarse grain, so that things are often exactly flush.
fn any_point(rng: &mut Rng, least: f32, most: f32) -> Vec2 {
    let grain = [4.0, 0.0371][rng.usize(..2)];
    Vec2::from([0; 2].map(|_| least + (rng.f32() * (most - least) / grain).floor() * grain))
}

fn any_shape(rng: &mut Rng) -> Collider {
    let size = any_point(rng, 4.0, 28.0);
    match rng.u8(..6) {
        0 => Collider::circle(size.x / 2.0),
        1 => Collider::polygon([Vec2::ZERO, size.with_y(0.0), size]),
        2 => Collider::shape(Shape::capsule(Vec2::ZERO, size, 3.0).unwrap()),
        _ => Collider::rect(size),
    }
}

fn any_options(rng: &mut Rng) -> MoveOptions {
    let mut distance = || [0.0, 0.0, 3.0, 8.0][rng.usize(..4)];
    let options = MoveOptions::new().snap(distance()).step_height(distance()).land_tolerance(distance());
    let options = options.corner_correction(distance()).doorway_correction(distance());
    let options = options.drop_through(rng.u8(..8) == 0).depenetrate(rng.bool());
    [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]].get(rng.usize(..12)).map_or(options, |&up| options.up(up))
}

/// The movement and the carrier.
fn without_list(
    colliders: &Colliders,
    slot: u32,
    (gait, delta): (Gait, Vec2),
    options: &MoveOptions,
) -> (Movement, u32) {
    let (view, subject) = (View::of_mover(colliders, slot), Subject::of(colliders, &Motion::default(), slot, options));
    let basis = Basis::new(options.own_up().unwrap_or(colliders.up_side()));
    let (nearby, mut log, mut movement) = (Nearby::new(&view, basis), Log::default(), Movement::default());
    let mover = Mover::new(&nearby, subject.spot.local(basis), subject.extent.local(basis), options, &mut log);
    let outcome = Mover { has_feet: gait == Gait::Slide, ..mover }.prepare_and_run(
        &subject,
        (gait, basis.local(delta)),
        &mut movement,
    );
    (movement, outcome.carrier)
}

/// Ground with flats, slopes, cliffs and stones that stick out, as tiles or as a polygon for each column.
fn insert_hills(colliders: &mut Colliders, rng: &mut Rng, origin: f32) {
    let (mut map, mut height, is_tiled) = (Tilemap::new(24, 12, [SIDE / 12.0; 2]).unwrap(), 2.0_f32, rng.bool());
    for column in 0..24 {
        let left = if rng.u8(..6) == 0 { f32::from(rng.u8(1..5)) } else { height };
        let base = left.floor().min(5.0);
        height = if rng.bool() { left } else { base + f32::from(rng.u8(0..=4)) / 4.0 };
        (0..base as u32).for_each(|row| map.set(column, row, Tile::SOLID).unwrap());
        map.set(column, base as u32, Tile::slope(left - base, height - base)).unwrap();
        let corners = [[0.0, -1.0], [1.0, -1.0], [1.0, height], [0.0, left]];
        let points = corners.map(|corner| (Vec2::from(corner) + Vec2::X * column as f32) * SIDE / 12.0);
        if rng.u8(..8) == 0 {
            let middle = points[2].lerp(points[3], rng.f32()) + origin;
            colliders.insert(Collider::rect(any_point(rng, 0.5, 5.0)).at(middle)).unwrap();
        }
        if !is_tiled {
            colliders.insert(Collider::polygon(points).at([origin; 2])).unwrap();
        }
    }
    if is_tiled {
        colliders.insert(Collider::tiles(map).at([origin; 2])).unwrap();
    }
}

#[test]
fn a_stride_gives_the_same_bits_as_the_solver() {
    let (mut climbs, mut walls, mut snaps) = (0, 0, 0);
    for seed in 0..2000 {
        let (rng, origin) = (&mut Rng::with_seed(seed), [0.0, -100.0, 1e5][seed as usize % 3]);
        let mut colliders = Colliders::new(Settings::new().y_up(true)).unwrap();
        insert_hills(&mut colliders, rng, origin);
        let hero = Collider::rect(any_point(rng, 4.0, 28.0)).at(any_point(rng, 100.0, 200.0) + origin);
        let (slot, mut pace) = (colliders.insert(hero).unwrap().slot(), 0.0);
        let options = if rng.u8(..4) == 0 { any_options(rng) } else { MoveOptions::new().snap(6.0) };
        for number in 0..300 {
            pace = if number % 20 == 0 { any_point(rng, -8.0, 9.0).x } else { pace };
            let delta = Vec2::new(pace, [-0.4, -0.4, -0.4, -0.4, -0.4, -8.0, 0.0, 3.0][rng.usize(..8)]);
            let (way, mut quick) = ((Gait::Slide, delta), Movement::default());
            let outcome = plan((&colliders, &Motion::default()), slot, way, &options, &mut Log::default(), &mut quick);
            let (solved, carrier) = without_list(&colliders, slot, way, &options);
            assert_eq!((quick, outcome.carrier), (solved, carrier), "seed {seed}, move {number}");
            climbs += usize::from(delta.y < 0.0 && quick.moved.y > 0.0);
            walls += usize::from(quick.hit_x.is_some());
            snaps += usize::from(quick.moved.y < delta.y - 0.1);
            colliders.slide_to(slot, outcome.center, quick.bounds).unwrap();
        }
    }
    assert!(climbs.min(walls).min(snaps) > 3000, "only {climbs} climbs, {walls} walls and {snaps} snaps");
}

#[test]
fn a_slide_in_the_open_gives_the_same_bits_as_the_solver() {
    let (mut open, mut stopped) = (0, 0);
    for seed in 0..400 {
        let (rng, origin) = (&mut Rng::with_seed(seed), [0.0, -100.0, 1e5][seed as usize % 3]);
        let mut colliders = Colliders::new(Settings::new().y_up(rng.bool())).unwrap();
        let tile = |_, _| if rng.u8(..4) == 0 { any_tile(rng) } else { Tile::EMPTY };
        let map = Tilemap::from_fn(12, 12, [SIDE / 12.0; 2], tile).unwrap();
        colliders.insert(Collider::tiles(map).at([origin; 2])).unwrap();
        colliders.insert(any_shape(rng).at(any_point(rng, 0.0, SIDE) + origin)).unwrap();
        let slot = colliders.insert(any_shape(rng).at(any_point(rng, 32.0, 160.0) + origin)).unwrap().slot();
        for number in 0..150 {
            let (options, delta, mut quick) = (any_options(rng), any_point(rng, -8.0, 9.0), Movement::default());
            let (solved, carrier) = without_list(&colliders, slot, (Gait::Slide, delta), &options);
            let parts = (&colliders, &Motion::default());
            if let Some(outcome) = plan_in_the_open(parts, slot, delta, &options, &mut quick) {
                assert_eq!((quick, outcome.carrier), (solved, carrier), "seed {seed}, move {number}");
                open += 1;
            }
            stopped += usize::from(solved.hit_x.is_some() || solved.hit_y.is_some());
            let outcome = plan(parts, slot, (Gait::Slide, delta), &options, &mut Log::default(), &mut quick);
            colliders.slide_to(slot, outcome.center, quick.bounds).unwrap();
        }
    }
    assert!(open > 10_000 && stopped > 2000, "only {open} moves were in the open, and {stopped} stopped");
}

#[test]
fn a_move_is_the_same_with_its_list_and_without() {
    let (mut stopped, mut differences) = (0, Vec::new());
    for seed in 0..400 {
        let (rng, origin) = (&mut Rng::with_seed(seed), [0.0, -100.0, 1e5][seed as usize % 3]);
        let mut colliders = Colliders::new(Settings::new().y_up(rng.bool())).unwrap();
        for _ in 0..2 {
            let map = Tilemap::from_fn(12, 12, [SIDE / 12.0; 2], |_, _| any_tile(rng)).unwrap();
            colliders.insert(Collider::tiles(map).at([origin; 2])).unwrap();
        }
        for _ in 0..8 {
            let (place, is_one_way) = (any_point(rng, 0.0, SIDE) + origin, rng.u8(..4) == 0);
            colliders.insert(any_shape(rng).at(place).one_way(is_one_way)).unwrap();
        }
        let slot = colliders.insert(any_shape(rng).at(any_point(rng, 32.0, 160.0) + origin)).unwrap().slot();
        for number in 0..150 {
            let options = any_options(rng);
            let up = options.own_up().map_or(colliders.up(), |up| up.unit().as_vec2());
            let way = ([Gait::Slide, Gait::Slide, Gait::Glide][rng.usize(..3)], any_point(rng, -8.0, 9.0) - up * 2.0);
            let mut listed = Movement::default();
            let outcome = plan((&colliders, &Motion::default()), slot, way, &options, &mut Log::default(), &mut listed);
            let (unlisted, carrier) = without_list(&colliders, slot, way, &options);
            if (listed, outcome.carrier) != (unlisted, carrier) {
                differences
                    .push(format!("seed {seed}, move {number}, {:?}: {options:?}\n{listed:?}\n{unlisted:?}", way.1));
            }
            stopped += usize::from(listed.hit_x.is_some() || listed.hit_y.is_some());
            colliders.slide_to(slot, outcome.center, listed.bounds).unwrap();
        }
    }
    assert!(
        differences.is_empty(),
        "{} differ:\n{}",
        differences.len(),
        differences[..differences.len().min(4)].join("\n")
    );
    assert!(stopped > 10_000, "only {stopped} moves were stopped");
}
