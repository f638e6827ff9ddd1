//! Long random runs over hills, clutter and platforms, watching for tunnelling, sinking and snagging.
//!
//! `VACHAM_SOAK=n` makes them n times as long, and `SEED=n` starts from another seed.

use fastrand::Rng;
use vacham::*;

use crate::oracle::{Figure, between, random_tiles, seeds, within};

/// A unit of length, and an origin from 0 to a million away, but never so far that a body is only a few floats wide.
fn frame(rng: &mut Rng) -> (f32, Vec2) {
    let (unit, far) =
        [(1.0, 0.0), (1.0, 1e3), (1.0, 1e5), (3.0, 1e6), (0.01, 0.0), (0.01, 300.0), (100.0, 1e6)][rng.usize(..7)];
    (unit, within(rng, far))
}

fn random_options(rng: &mut Rng, unit: f32) -> MoveOptions {
    let mut sometimes = |most: f32| if rng.u8(..3) == 0 { between(rng, 0.0, most) } else { 0.0 };
    let options = MoveOptions::new().snap(sometimes(9.0) * unit).step_height(sometimes(6.0) * unit);
    let options = options.corner_correction(sometimes(5.0) * unit).doorway_correction(sometimes(5.0) * unit);
    options.land_tolerance(sometimes(8.0) * unit).slope_limit(0.87 + sometimes(0.6) - sometimes(0.8))
}

/// What must stay out of every solid: the body less its tolerance, and half as much again for the oracle's own rounding.
fn core(world: &World, id: ColliderId, is_round: bool) -> Figure {
    let bounds = world.bounds(id).unwrap();
    let circle = Figure::Circle(world.position(id).unwrap(), world.size(id).unwrap().x / 2.0);
    if is_round { circle } else { Figure::Rect(bounds) }.shrunk(world.tolerance(id).unwrap() * 1.5)
}

#[test]
fn a_body_follows_any_gentle_hills_at_full_speed() {
    // Rare cases: a body that hovers just at its tolerance, and one within its tolerance of two slopes at a joint.
    let rare = [1296, 11312, 15345, 3102, 9316, 24688, 116_084];
    for mut rng in seeds(60).chain(rare.map(Rng::with_seed)) {
        let (seed, (unit, origin), mut world) = (rng.get_seed(), frame(&mut rng), World::new());
        let (build, cell) = (rng.u8(..5), 16.0 * unit);
        // In quarters of a cell, so that they can be tiles too.
        let levels: Vec<i32> = (0..=80)
            .scan(100, |level, _| Some(std::mem::replace(level, *level + rng.i32(-2..=2) * 2).clamp(8, 190)))
            .collect();
        let levels: Vec<i32> = levels
            .iter()
            .scan(100, |last, &level| {
                let floor = if level < *last { (*last - 1) / 4 * 4 } else { *last / 4 * 4 };
                *last = level.clamp(floor, floor + 4);
                Some(*last)
            })
            .collect();
        let at = |column: usize, level: i32| {
            (origin.as_dvec2() + Vec2::new(column as f32, level as f32 / 4.0).as_dvec2() * f64::from(cell)).as_vec2()
        };
        let surface: Vec<Vec2> = levels.iter().enumerate().map(|(column, &level)| at(column, level)).collect();
        let mut map = Tilemap::new(80, 50, [cell; 2]).unwrap();
        for (column, ends) in levels.windows(2).enumerate() {
            let row = ends[0].min(ends[1]) / 4;
            let height = |level: i32| 1.0 - (level - 4 * row) as f32 / 4.0;
            map.set(column as u32, row as u32, Tile::slope(height(ends[0]), height(ends[1]))).unwrap();
            (row + 1..50).for_each(|row| map.set(column as u32, row as u32, Tile::SOLID).unwrap());
            if build == 0 {
                world
                    .insert(Collider::polygon([
                        surface[column],
                        surface[column + 1],
                        at(column + 1, 200),
                        at(column, 200),
                    ]))
                    .unwrap();
            }
        }
        match build {
            0 => Ok(ColliderId::PLACEHOLDER),
            1 => world.insert(Collider::tiles(map).at(origin)),
            2 => world.insert(Collider::polygon(surface.iter().copied().chain([at(80, 200), at(0, 200)]))),
            _ => world.insert(Collider::polyline(surface.iter().copied()).one_way(build == 3)),
        }
        .unwrap();
        let size = Vec2::new(between(&mut rng, 4.0, 40.0), between(&mut rng, 4.0, 40.0)) * unit;
        let body = world.insert(Collider::rect(size).at(at(40, -20))).unwrap();
        world.move_and_slide(body, [0.0, 2000.0 * unit]).unwrap();
        for tick in 0..1000 {
            let (x, reach) = (world.position(body).unwrap().x, [0.01, 5.0, 5.0, 300.0][rng.usize(..4)] * unit);
            let run = (x + between(&mut rng, -reach, reach)).clamp(surface[3].x, surface[77].x) - x;
            let options = MoveOptions::new().snap(run.abs() * 1.1 + unit);
            let Movement { bounds, hit_x, ground, .. } =
                world.move_with(body, [run, rng.u8(..2) as f32 * unit], options).unwrap();
            assert!(hit_x.is_none() && ground.is_some(), "seed {seed}, tick {tick}: {hit_x:?}, {ground:?}");
            assert_eq!(world.position(body).unwrap().x, x + run, "seed {seed}, tick {tick}");

            let under = surface.windows(2).filter(|ends| ends[0].x < bounds.max.x && bounds.min.x < ends[1].x);
            let heights = under.flat_map(|ends| {
                let (a, b) = (ends[0].as_dvec2(), ends[1].as_dvec2());
                [bounds.min.x, bounds.max.x].map(|x| a.lerp(b, ((f64::from(x) - a.x) / (b.x - a.x)).clamp(0.0, 1.0)).y)
            });
            let error = f64::from(bounds.max.y) - heights.fold(f64::MAX, f64::min);
            assert!(
                error.abs() <= f64::from(world.tolerance(body).unwrap().element_sum()) * 1.1,
                "seed {seed}, tick {tick}: {error}"
            );
        }
    }
}

#[test]
fn no_move_or_glide_enters_a_solid_or_leaves_a_fence_of_no_thickness() {
    // Rare cases: a circle that rounding leaves deeper in a wall than its box is.
    let rare = [351, 2542, 18795, 25333, 27822, 28317, 30447, 114545];
    for mut rng in seeds(60).chain(rare.map(Rng::with_seed)) {
        let (seed, (unit, origin), mut world) = (rng.get_seed(), frame(&mut rng), World::new());
        let post = |i| origin + Vec2::from_angle(i as f32 * 0.48) * between(&mut rng, 90.0, 160.0) * unit;
        let posts: Vec<Vec2> = (0..13).map(post).collect();
        let (map, mut solids) = random_tiles(&mut rng, origin - 160.0 * unit, 20.0 * unit, 16, 0.08);
        world.insert(map).unwrap();
        let mut figures = vec![Figure::Polyline([&posts[..], &posts[..1]].concat())];
        for _ in 0..8 {
            let center = origin + within(&mut rng, 130.0) * unit;
            figures.push(Figure::random(&mut rng, center, 30.0 * unit));
        }
        figures.iter().for_each(|figure| _ = world.insert(figure.collider()).unwrap());
        solids.extend(figures);
        let (yard, is_round) = (Figure::Polygon(posts), rng.bool());
        let size = Vec2::new(between(&mut rng, 4.0, 20.0), between(&mut rng, 4.0, 20.0)) * unit;
        let body = world
            .insert(if is_round { Collider::circle(size.x / 2.0) } else { Collider::rect(size) }.at(origin))
            .unwrap();
        assert!(world.push_out(body).unwrap().is_some(), "seed {seed}");
        let is_in_yard = |world: &World| yard.surrounds(world.position(body).unwrap());
        let (started_in_yard, mut heading, mut glides) = (is_in_yard(&world), Vec2::ZERO, false);
        for tick in 0..1000 {
            if tick % 25 == 0 {
                (heading, glides) =
                    (within(&mut rng, 1.0) * [0.01, 3.0, 8.0, 500.0][rng.usize(..4)] * unit, rng.bool());
            }
            let (core, options) = (core(&world, body, is_round), random_options(&mut rng, unit));
            assert!(solids.iter().all(|solid| solid.is_apart_from(&core)), "seed {seed}, tick {tick}: sunk");
            assert!(!started_in_yard || is_in_yard(&world), "seed {seed}, tick {tick}: escaped");
            let movement =
                if glides { world.glide_with(body, heading, options) } else { world.move_with(body, heading, options) };
            let Movement { bounds, hit_x, hit_y, .. } = movement.unwrap();
            assert!(bounds.size().abs_diff_eq(world.size(body).unwrap(), world.tolerance(body).unwrap().max_element()));
            assert!([hit_x, hit_y].iter().flatten().all(|hit| hit.normal.is_normalized() && hit.point.is_finite()));
        }
    }
}

#[test]
fn a_rider_stays_seated_on_a_platform_of_any_shape() {
    for mut rng in seeds(40) {
        let (seed, (unit, origin), mut world) = (rng.get_seed(), frame(&mut rng), World::new());
        let deck = [[-60.0, between(&mut rng, -40.0, 40.0)], [60.0, 0.0], [60.0, 50.0], [-60.0, 50.0]]
            .map(|point| Vec2::from(point) * unit);
        let shape = match rng.u8(..4) {
            0 => Collider::rect([117.3 * unit, 9.1 * unit]),
            1 => Collider::circle(90.0 * unit),
            2 => Collider::polygon(deck),
            _ => Collider::polyline([deck[0], deck[1]]),
        };
        let platform = world.insert(shape.at(origin).one_way(rng.bool())).unwrap();
        let start = origin + Vec2::new(between(&mut rng, -20.0, 20.0), -200.0) * unit;
        let rider = world.insert(Collider::rect([11.3 * unit, 17.9 * unit]).at(start).rider(true)).unwrap();
        world.move_and_slide(rider, [0.0, 400.0 * unit]).unwrap();
        let moves_itself = rng.bool();
        for tick in 0..500 {
            let before = world.position(rider).unwrap();
            let carried =
                world.move_platform(platform, within(&mut rng, 1.0) * [0.01, 4.0, 200.0][tick % 3] * unit).unwrap();
            let slip = world.position(rider).unwrap() - before - carried.moved;
            assert!(carried.crushed.is_empty(), "seed {seed}, tick {tick}");
            assert!(
                slip.length() <= 2.0 * world.tolerance(rider).unwrap().element_sum(),
                "seed {seed}, tick {tick}: {slip}"
            );
            let fall = if moves_itself {
                world.move_and_slide(rider, [0.0, unit])
            } else {
                world.dry_run(rider, [0.0, 0.0], MoveOptions::new())
            };
            assert!(fall.unwrap().ground.is_some(), "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn platforms_never_put_a_rider_in_a_wall_nor_enter_it_unreported() {
    for mut rng in seeds(40) {
        let (seed, (unit, origin), mut world) = (rng.get_seed(), frame(&mut rng), World::new());
        let room = [[-100.0, -80.0], [90.0, -100.0], [100.0, 70.0], [0.0, 100.0], [-100.0, 100.0], [-100.0, -80.0]];
        let walls = Figure::Polyline(room.map(|point| origin + Vec2::from(point) * unit).into());
        world.insert(walls.collider()).unwrap();
        let shapes = [0; 3].map(|_| Figure::random(&mut rng, Vec2::ZERO, 25.0 * unit));
        let platforms = shapes
            .each_ref()
            .map(|shape| world.insert(shape.collider().at(origin + within(&mut rng, 80.0) * unit)).unwrap());
        let rider = world.insert(Collider::rect([9.0 * unit, 14.0 * unit]).at(origin).rider(true)).unwrap();
        let mut headings = [Vec2::ZERO; 4];
        for tick in 0..250 {
            if tick % 20 == 0 {
                headings = [0; 4].map(|_| within(&mut rng, 4.0) * unit);
            }
            for ((&platform, shape), heading) in platforms.iter().zip(&shapes).zip(headings) {
                let homeward = (origin - world.position(platform).unwrap()) * 0.01;
                let crushed = world.move_platform(platform, heading + homeward).unwrap().crushed;
                let (core, shape) = (core(&world, rider, false), shape.translated(world.position(platform).unwrap()));
                assert!(walls.is_apart_from(&core), "seed {seed}, tick {tick}");
                assert!(crushed == [rider] || shape.is_apart_from(&core), "seed {seed}, tick {tick}");
            }
            world.move_and_slide(rider, [headings[3].x, 3.0 * unit]).unwrap();
            assert!(world.position(rider).unwrap().abs_diff_eq(origin, 100.0 * unit), "seed {seed}, tick {tick}");
        }
    }
}
