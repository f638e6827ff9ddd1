//! Queries and events against brute force.

use std::collections::BTreeSet;

use fastrand::Rng;
use vacham::*;

use crate::oracle::{Figure, between, random_tiles, seeds, within};

/// Figures of every sort and a tilemap, each collider with what it is made of.
fn clutter(rng: &mut Rng) -> (World, Vec<(ColliderId, Vec<Figure>)>) {
    let mut world = World::new();
    let (map, tiles) = random_tiles(rng, Vec2::new(-150.3, -90.7), 17.3, 12, 0.15);
    let mut things = vec![(world.insert(map.trigger(true)).unwrap(), tiles)];
    for _ in 0..60 {
        let (center, size) = (within(rng, 250.0), between(rng, 3.0, 40.0));
        let figure = Figure::random(rng, center, size);
        things.push((world.insert(figure.collider()).unwrap(), vec![figure]));
    }
    (world, things)
}

fn distance(figures: &[Figure], probe: &Figure) -> f64 {
    figures.iter().map(|figure| figure.distance(probe)).fold(f64::MAX, f64::min)
}

#[test]
fn overlaps_of_every_shape_match_brute_force() {
    for mut rng in seeds(6) {
        let ((mut world, things), mut found) = (clutter(&mut rng), Vec::new());
        for _ in 0..100 {
            let center = within(&mut rng, 250.0);
            let probe = Figure::random(&mut rng, center, 30.0);
            let expected: Vec<_> =
                things.iter().filter(|(_, parts)| distance(parts, &probe) <= 0.0).map(|thing| thing.0).collect();
            match probe {
                Figure::Rect(bounds) => world.overlap_rect(bounds, Filter::all(), &mut found),
                Figure::Circle(center, radius) => world.overlap_circle(center, radius, Filter::all(), &mut found),
                _ => {
                    let id = world.insert(probe.collider()).unwrap();
                    world.overlapping(id, &mut found).and(world.remove(id)).unwrap();
                }
            }
            assert_eq!(found, expected, "{probe:?}");
        }
    }
}

#[test]
fn a_ray_is_clear_up_to_its_hit_and_touches_there() {
    for mut rng in seeds(6) {
        let ((world, things), mut hits) = (clutter(&mut rng), Vec::new());
        for _ in 0..200 {
            let (from, mut to) = (within(&mut rng, 300.0), within(&mut rng, 300.0));
            to.y = if rng.u8(..5) == 0 { from.y } else { to.y };
            let line = |to| Figure::Polyline(vec![from, to]);
            world.raycast_all(from, to, Filter::all(), &mut hits);
            assert_eq!(world.raycast(from, to, Filter::all()), hits.first().copied());
            for (id, parts) in &things {
                let hit = hits.iter().find(|hit| hit.collider == *id);
                assert_eq!(hit.is_some(), distance(parts, &line(to)) <= 0.0, "{from} to {to}");
                if let Some(hit) = hit.filter(|hit| hit.distance > 0.1) {
                    assert!(distance(parts, &Figure::Circle(hit.point, 0.0)) < 1e-3);
                    assert!(distance(parts, &line(from.move_towards(to, hit.distance - 0.05))) > 0.0);
                    assert!(hit.normal.dot(to - from) < 0.0 && hit.normal.is_normalized());
                }
            }
        }
    }
}

#[test]
fn a_cast_is_clear_up_to_its_hit_and_touches_there() {
    for mut rng in seeds(4) {
        let (world, things) = clutter(&mut rng);
        let all: Vec<Figure> = things.into_iter().flat_map(|thing| thing.1).collect();
        for _ in 0..60 {
            let (center, delta, size) =
                (within(&mut rng, 250.0), within(&mut rng, 100.0), between(&mut rng, 3.0, 12.0));
            let bounds = Aabb::from_center(center, [size, 2.0 * size]);
            let (body, hit) = match rng.bool() {
                true => (Figure::Rect(bounds), world.cast_rect(bounds, delta, Filter::all())),
                false => (Figure::Circle(center, size), world.cast_circle(center, size, delta, Filter::all())),
            };
            let (travelled, core) =
                (hit.map_or(delta, |hit| delta.normalize() * hit.distance), body.shrunk(Vec2::splat(0.02)));
            if let Some(hit) = hit {
                assert!(distance(&all, &body.translated(travelled)) < 1e-3);
                assert!(hit.distance == 0.0 || distance(&all, &Figure::Circle(hit.point, 0.0)) < 0.02);
            }
            let mut way = (0..=40).map(|part| core.translated(travelled * part as f32 / 40.0));
            assert!(travelled == Vec2::ZERO || way.all(|core| distance(&all, &core) > 0.0));
        }
    }
}

/// A box of any size from a speck to the whole world, in one of a few far clusters.
fn scattered(rng: &mut Rng, unit: f32) -> Collider {
    let cluster = [Vec2::ZERO, Vec2::ZERO, Vec2::new(3e4, -1e3), Vec2::new(-9e5, 9e5)][rng.usize(..4)];
    let size =
        (within(rng, 1.0) + 1.0) * [0.0, 8.0, 8.0, 8.0, 8.0, 8.0, 60.0, 1e4][rng.usize(..8).min(rng.usize(..16))];
    Collider::rect(size * unit).at((cluster + within(rng, 300.0)) * unit)
}

#[test]
fn the_index_stays_fresh_and_events_stay_paired_through_any_churn() {
    for mut rng in seeds(12) {
        let (unit, cell_size) = ([1.0, 0.01, 100.0][rng.usize(..3)], [0.0, 0.0, 1e-3, 40.0, 1e7][rng.usize(..5)]);
        let settings = if cell_size > 0.0 { Settings::new().cell_size(cell_size) } else { Settings::new() };
        let mut world = World::with_settings(settings).unwrap();
        let mut ids: Vec<_> =
            (0..rng.usize(40..900)).map(|_| world.insert(scattered(&mut rng, unit)).unwrap()).collect();
        let (mut open, mut events, mut found) = (BTreeSet::new(), Events::new(), Vec::new());
        for _ in 0..25 {
            for _ in 0..[1, 20, 300, 2000][rng.usize(..4)] {
                let at = rng.usize(..ids.len());
                match rng.u8(..10) {
                    0 => world.remove(ids[at]).and(world.insert(scattered(&mut rng, unit))).map(|id| ids[at] = id),
                    1 => world.replace(ids[at], scattered(&mut rng, unit)),
                    _ => world.translate(ids[at], within(&mut rng, 20.0) * unit),
                }
                .unwrap();
            }
            let mut boxes: Vec<_> = ids.iter().map(|&id| (id, world.bounds(id).unwrap())).collect();
            boxes.sort_by_key(|(id, _)| *id);
            let overlapping =
                |area: Aabb| boxes.iter().filter(move |(_, bounds)| bounds.overlaps(area)).map(|(id, _)| *id);
            for _ in 0..20 {
                let area = boxes[rng.usize(..boxes.len())].1.grown([between(&mut rng, 1.0, 200.0) * unit; 2]);
                world.overlap_rect(area, Filter::all(), &mut found);
                assert_eq!(found, overlapping(area).collect::<Vec<_>>());

                let (from, to, mut hits) =
                    (area.min, boxes[rng.usize(..boxes.len())].1.center() + unit * 0.3, Vec::new());
                world.raycast_all(from, to, Filter::all(), &mut hits);
                let line = Figure::Polyline(vec![from, to]);
                let near = boxes.iter().filter(|(_, bounds)| bounds.overlaps(Aabb::new(from.min(to), from.max(to))));
                for (id, bounds) in near.filter(|(_, bounds)| bounds.size().min_element() > 0.0) {
                    let is_crossed = line.distance(&Figure::Rect(bounds.grown(bounds.size() * -0.25))) <= 0.0;
                    assert!(!is_crossed || hits.iter().any(|hit| hit.collider == *id));
                }
            }
            if rng.u8(..4) > 0 {
                world.step(&mut events);
                open.retain(|&(this, _)| world.contains(this));
                events.exited().for_each(|event| assert!(open.remove(&(event.this, event.other))));
                assert!(events.stayed().map(|event| (event.this, event.other)).collect::<BTreeSet<_>>() == open);
                events.entered().for_each(|event| assert!(open.insert((event.this, event.other))));
                let pairs =
                    boxes.iter().flat_map(|&(this, bounds)| overlapping(bounds).map(move |other| (this, other)));
                assert!(pairs.filter(|(this, other)| this != other).eq(open.iter().copied()));
            }
        }
    }
}

/// A step files a level's solids once more, for quicker searches.
#[test]
fn a_large_level_answers_the_same_before_its_first_step_and_after() {
    for mut rng in seeds(6) {
        let (unit, origin) = [(1.0, 0.0), (0.01, -3.0), (1.0, 1e6)][rng.usize(..3)];
        let mut point = |reach: u32| Vec2::from([0; 2].map(|_| rng.u32(..reach) as f32)) * unit;
        let mut fresh = World::new();
        let solids = Vec::from_iter((0..900).map(|number| {
            let size = point(if number % 100 == 0 { 300 } else { 24 }) + unit;
            let shape = match number % 3 {
                0 => Collider::rect(size),
                1 => Collider::circle(size.x / 2.0),
                _ => Collider::polygon([Vec2::ZERO, size, size.with_y(0.0)]),
            };
            fresh.insert(shape.at(point(1800) + origin)).unwrap()
        }));
        let mut stepped = fresh.clone();
        stepped.step(&mut Events::new());
        let ball = Collider::circle(3.0 * unit).layer(Layers::bit(1));
        let balls = [&mut fresh, &mut stepped].map(|world| world.insert(ball.clone()).unwrap());

        let mut hits = 0;
        for number in 0..3000 {
            let (from, way) = (point(1900) + origin - 50.0 * unit, point([12, 200][number % 2]) - 6.0 * unit);
            let ask = |world: &mut World, ball| {
                match (number % 20, solids[number / 20]) {
                    (0, solid) => world.remove(solid).unwrap(),
                    (1, _) => world.translate(solids[899 - number / 20], way).unwrap(),
                    _ => {}
                }
                let (mut in_rect, mut in_circle, all) = (Vec::new(), Vec::new(), Filter::all());
                world.overlap_rect(Aabb::new(from, from + way.abs()), all, &mut in_rect);
                world.overlap_circle(from, way.x.abs(), all, &mut in_circle);
                let casts = [world.raycast(from, from + way, all), world.cast_circle(from, unit, way, all)];
                world.set_position(ball, from).unwrap();
                (in_rect, in_circle, casts, world.glide(ball, way).unwrap())
            };
            let answers = ask(&mut fresh, balls[0]);
            assert_eq!(answers, ask(&mut stepped, balls[1]));
            hits += usize::from(answers.2[0].is_some());
        }
        assert!(hits > 300, "only {hits} rays hit");
    }
}
