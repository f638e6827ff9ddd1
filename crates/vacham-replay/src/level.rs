//! Hills of tiles, rocks, lifts and windmills.

use vacham::{Collider, ColliderId, Error, Layers, Path, PathFollower, Tile, Tilemap, Vec2};

use crate::{DT, Stage};

pub(crate) const WALL: Layers = Layers::bit(0);
pub(crate) const HERO: Layers = Layers::bit(1);
pub(crate) const RAT: Layers = Layers::bit(2);
pub(crate) const HAZARD: Layers = Layers::bit(3);
pub(crate) const HAIL: Layers = Layers::bit(4);

pub(crate) const COLUMNS: u32 = 128;
pub(crate) const ROWS: u32 = 32;
pub(crate) const WIDTH: f32 = 16.0 * COLUMNS as f32;

pub(crate) struct Level {
    pub(crate) map: ColliderId,
    lifts: Vec<(ColliderId, PathFollower)>,
    windmills: Vec<ColliderId>,
}

impl Level {
    pub(crate) fn new(stage: &mut Stage) -> Result<Self, Error> {
        let hills = hills(stage)?;
        let map = stage.world.insert(Collider::tiles(hills))?;
        let (mut lifts, mut windmills) = (Vec::new(), Vec::new());
        for number in 0..12 {
            let x = 120.3 + 160.0 * number as f32;
            let stops = [[x, 250.0], [x + 70.7, 300.0], [x - 20.1, 390.0]];
            let shape = match number % 3 {
                0 => Collider::polygon([[-40.0, 6.0], [40.0, -9.0], [40.0, 6.0]]),
                kind => Collider::rect([70.0, 8.0]).one_way(kind == 1),
            };
            let path = Path::new(stops, 35.0 + 3.3 * number as f32).pause(0.2).looping(number % 2 == 0);
            lifts.push((stage.world.insert(shape.at(stops[0]))?, PathFollower::new(path)?));

            let rock = match number % 3 {
                0 => Collider::circle(13.7),
                1 => Collider::polygon([[-20.0, -9.0], [0.0, 0.0], [22.0, -12.0], [3.0, 14.0]]),
                _ => Collider::polyline([[-30.0, 0.0], [0.0, -11.0], [30.0, 4.0]]),
            };
            stage.world.insert(rock.at([x + 80.0, 200.0]).rotation(0.37 * number as f32))?;

            let hub =
                stage.world.insert(Collider::circle(5.0).at([x + 40.0, 340.0]).layer(HAZARD).mask(Layers::NONE))?;
            let sail = Collider::polygon([[0.0, -3.0], [40.0, 0.0], [0.0, 3.0]]).offset([6.0, 0.0]).scale([1.0, 1.5]);
            let sail = stage.world.insert(sail.parent(hub).layer(HAZARD).mask(HERO | RAT).trigger(true))?;
            let tip = Collider::rect([6.0, 4.0]).at([44.0, 0.0]).rotation(1.0).offset([3.0, 0.0]);
            stage.world.insert(tip.parent(sail).layer(HAZARD).mask(HERO).trigger(true))?;
            windmills.push(hub);
        }
        Ok(Self { map, lifts, windmills })
    }

    pub(crate) fn update(&mut self, Stage { world, record, tick, .. }: &mut Stage) -> Result<(), Error> {
        for (lift, follower) in &mut self.lifts {
            let carried = follower.update(world, *lift, DT)?;
            record.vector(carried.moved);
            record.count("crushes", !carried.crushed.is_empty());
        }
        for (number, &hub) in self.windmills.iter().enumerate() {
            world.set_rotation(hub, *tick as f32 * (0.01 + 0.013 * number as f32))?;
            world.set_scale(hub, Vec2::new(if *tick % 400 < 200 { 1.0 } else { -1.2 }, 1.0))?;
        }
        Ok(())
    }
}

fn hills(Stage { rng, .. }: &mut Stage) -> Result<Tilemap, Error> {
    let mut map = Tilemap::new(COLUMNS, ROWS, [16.0, 16.0])?;
    let stump = map.add_shape([[[0.2, 0.7], [0.5, 0.55], [0.8, 0.7], [0.9, 1.0], [0.1, 1.0]]])?;
    // The surface's height in half tiles.
    let mut left: u32 = 12;
    for column in 0..COLUMNS {
        let right = (left + rng.u32(0..3) - 1).clamp(8, 18);
        let (full, is_side) = (left.min(right) / 2, column == 0 || column == COLUMNS - 1);
        let height = |halves: u32| (halves - 2 * full) as f32 / 2.0;
        let is_level = left == right && left.is_multiple_of(2);
        map.set(column, ROWS - 1 - full, if is_level { stump } else { Tile::slope(height(left), height(right)) })?;
        map.set(column, 18, if column % 16 < 5 { Tile::ONE_WAY } else { Tile::EMPTY })?;
        map.set(column, 1, Tile::ceiling_slope(0.25, 0.75))?;
        for row in (0..ROWS).filter(|&row| is_side || row == 0 || row >= ROWS - full) {
            map.set(column, row, Tile::SOLID)?;
        }
        left = right;
    }
    Ok(map)
}
