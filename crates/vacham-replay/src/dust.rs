//! A storm in the last ticks, in which enough colliders move for the step to share threads.

use vacham::{Collider, ColliderId, Error, Layers, Vec2};

use crate::{Stage, TICKS};

const DUST: Layers = Layers::bit(5);
const GRAINS: usize = 16_000;
/// These lie still, so that some open pairs have no side that changed.
const AT_REST: usize = 3000;
const STORM_TICKS: u32 = 6;

#[derive(Default)]
pub(crate) struct Dust {
    grains: Vec<ColliderId>,
}

impl Dust {
    pub(crate) fn update(&mut self, stage: &mut Stage) -> Result<(), Error> {
        if stage.tick == TICKS - STORM_TICKS {
            for number in 0..GRAINS {
                let shape = if number % 3 == 0 { Collider::circle(2.5) } else { Collider::rect([5.0, 4.0]) };
                let grain = shape.at(stage.scatter(600.0) - Vec2::Y * 700.0).layer(DUST).mask(DUST);
                self.grains.push(stage.world.insert(grain.swept(number % 10 == 0))?);
            }
        } else if !self.grains.is_empty() {
            for _ in 0..50 {
                stage.world.remove(self.grains.remove(stage.rng.u32(..self.grains.len() as u32) as usize))?;
            }
            for &grain in &self.grains[AT_REST..] {
                let gust = stage.scatter(8.0);
                stage.world.translate(grain, gust)?;
            }
        }
        Ok(())
    }
}
