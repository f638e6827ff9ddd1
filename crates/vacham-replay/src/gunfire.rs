//! Swept bullets that come and go and break tiles, and each kind of query.

use std::collections::VecDeque;

use vacham::{Aabb, Collider, ColliderId, Error, Events, Filter, Tile, Vec2};

use crate::Stage;
use crate::level::{COLUMNS, HAIL, HAZARD, ROWS};

const MOST_BULLETS: usize = 24;

#[derive(Default)]
pub(crate) struct Gunfire {
    bullets: VecDeque<(ColliderId, Vec2)>,
}

impl Gunfire {
    pub(crate) fn update(&mut self, stage: &mut Stage) -> Result<(), Error> {
        let (muzzle, velocity) = (stage.in_the_air() + Vec2::Y * 100.0, stage.scatter(90.0));
        let Stage { world, record, tick, .. } = stage;
        let shape = if *tick % 2 == 0 { Collider::circle(1.5) } else { Collider::rect([4.0, 2.0]) };
        let bullet = shape.at(muzzle).layer(HAZARD).mask(!HAZARD).trigger(true).swept(true);
        self.bullets.push_back((world.insert(bullet.user_data((*tick).into()))?, velocity));
        if self.bullets.len() > MOST_BULLETS {
            self.bullets.pop_front().map_or(Ok(()), |(spent, _)| world.remove(spent))?;
        }
        self.bullets.iter().try_for_each(|&(bullet, velocity)| world.translate(bullet, velocity))?;

        let (filter, reach, blast) = (Filter::all().mask(!HAIL), velocity * 5.0, Aabb::from_center(muzzle, [9.0, 7.0]));
        let (mut hits, mut found) = (Vec::new(), Vec::new());
        world.raycast_all(muzzle, muzzle + reach, filter, &mut hits);
        hits.extend(world.cast_rect(blast, reach, Filter::solids()));
        hits.extend(world.cast_circle(muzzle, 4.3, reach, Filter::solids()));
        hits.into_iter().for_each(|hit| record.hit(Some(hit)));
        world.overlap_circle(muzzle, 60.0, Filter::all(), &mut found);
        found.iter().for_each(|id| record.word(id.to_bits()));
        Ok(())
    }

    pub(crate) fn strike(&mut self, stage: &mut Stage, events: &Events, map: ColliderId) -> Result<(), Error> {
        let Stage { world, record, .. } = stage;
        for event in events.entered() {
            let Some(place) = self.bullets.iter().position(|&(bullet, _)| bullet == event.this) else {
                record.count("hits by a turned child", world.parent(event.this).is_ok_and(|parent| parent.is_some()));
                continue;
            };
            let has_passed = events.exited().any(|exit| (exit.this, exit.other) == (event.this, event.other));
            record.count("things that a bullet crossed within a tick", has_passed);
            if event.other == map {
                let (end, velocity) = (world.position(event.this)?, self.bullets[place].1);
                let cell = world.raycast(end - velocity, end, Filter::solids()).and_then(|hit| hit.cell);
                let cell =
                    cell.filter(|&[column, row]| (1..COLUMNS - 1).contains(&column) && (1..ROWS - 2).contains(&row));
                let cell = cell.filter(|_| event.this_data % 8 == 0);
                cell.map_or(Ok(()), |[column, row]| world.set_tile(map, column, row, Tile::EMPTY))?;
                record.count("broken tiles", cell.is_some());
                world.remove(event.this)?;
                self.bullets.remove(place);
            }
        }
        Ok(())
    }
}
