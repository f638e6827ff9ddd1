//! The platformer's rules.

use anyhow::Result;
use vacham::{
    Aabb, Collider, ColliderId, Damage, Error, Filter, Frame, Health, Input, Layers, Platformer, TopDown, TopDownInput,
    TopDownTuning, Tuning, Vec2, World,
};
use vacham_levels::{LoadOptions, Object, Role};

use super::enemy::Enemy;
use super::meter::JumpMeter;
use super::origin::Site;
use super::terrain::{GROUND, Terrain};
use crate::play::clock::DT;
use crate::play::controls::{Action, Controls};
use crate::play::cue::{Contacts, Cue};

pub(super) const LIVES: u32 = 3;
const COIN_POINTS: u32 = 10;
/// For the first stomp of a chain. The second is worth twice as much, and so on.
const STOMP_POINTS: u32 = 100;

/// A pickup or a goal. Its collider is disabled once it is taken.
pub(super) struct Prize {
    pub(super) kind: PrizeKind,
    pub(super) name: String,
    pub(super) bounds: Aabb,
    pub(super) taken: bool,
    collider: ColliderId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PrizeKind {
    Coin,
    Shield,
    Goal,
}

pub(super) struct Game {
    pub(super) world: World,
    /// The box round all the `rooms`.
    pub(super) level: Aabb,
    pub(super) rooms: Vec<Aabb>,
    pub(super) spawn: Aabb,
    /// The hero's size beside that of the presets' hero.
    pub(super) unit: f32,
    pub(super) terrain: Terrain,
    pub(super) prizes: Vec<Prize>,
    pub(super) enemies: Vec<Enemy>,
    pub(super) hero: Platformer,
    /// Moves the hero in place of `hero` while gravity is off.
    pub(super) top_down: Option<TopDown>,
    /// The hero's last tick under gravity.
    pub(super) frame: Option<Frame>,
    pub(super) health: Health,
    pub(super) score: u32,
    pub(super) won: bool,
    pub(super) seconds: f32,
    pub(super) meter: JumpMeter,
    pub(super) contacts: Contacts,
    pub(super) cues: Vec<Cue>,
    /// Stomps since the hero last stood.
    chain: u32,
    /// Where the hero comes back after a fall. It is used up, in case the ground there has been dragged away.
    foothold: Option<Vec2>,
}

/// Whether the object's name or class holds `word`, in any letter case.
pub(super) fn is_called(object: &Object, word: &str) -> bool {
    [&object.name, &object.class].iter().any(|text| text.to_lowercase().contains(word))
}

impl Game {
    pub(super) fn new(site: &Site, tuning: Tuning) -> Result<Self> {
        let (mut world, mut rooms, mut objects) = (World::new(), Vec::new(), Vec::new());
        for (room, offset) in site.layout() {
            let loaded = room.load(&mut world, LoadOptions::new().at(offset).allow_empty(!rooms.is_empty()))?;
            rooms.push(loaded.bounds);
            objects.extend(loaded.objects);
        }
        let (level, unit) = (rooms.iter().fold(site.spawn, |all, &room| all.union(room)), site.unit());
        let body = world.insert(Collider::from_aabb(site.spawn))?;
        world.push_out(body)?;
        let (mut prizes, mut enemies) = (Vec::new(), Vec::new());
        for object in &objects {
            let Some(&collider) = object.colliders.first() else { continue };
            let kind = match object.role {
                Some(Role::Goal) => PrizeKind::Goal,
                Some(Role::Pickup) if is_called(object, "shield") => PrizeKind::Shield,
                Some(Role::Pickup) => PrizeKind::Coin,
                Some(Role::Enemy) => {
                    enemies.push(Enemy::new(&mut world, object, collider, level, unit)?);
                    continue;
                }
                _ => continue,
            };
            let names = [&object.name, &object.class, &object.layer];
            let name = names.into_iter().find(|name| !name.is_empty()).cloned().unwrap_or_default();
            prizes.push(Prize { kind, name, bounds: world.bounds(collider)?, taken: false, collider });
        }
        Ok(Self {
            terrain: Terrain::new(&world, site, &objects)?,
            spawn: world.bounds(body)?,
            world,
            level,
            rooms,
            unit,
            prizes,
            enemies,
            hero: Platformer::new(body, tuning).between(level.min.x, level.max.x).ladders(Role::Ladder.layer()),
            top_down: None,
            frame: None,
            health: Health::new(LIVES),
            score: 0,
            won: false,
            seconds: 0.0,
            meter: JumpMeter::default(),
            contacts: Contacts::default(),
            cues: Vec::new(),
            chain: 0,
            foothold: None,
        })
    }

    pub(super) fn hero_bounds(&self) -> Aabb {
        self.world.bounds(self.hero.body).unwrap_or(self.spawn)
    }

    /// Collected, and in all.
    pub(super) fn coins(&self) -> (usize, usize) {
        let coins = || self.prizes.iter().filter(|prize| prize.kind == PrizeKind::Coin);
        (coins().filter(|coin| coin.taken).count(), coins().count())
    }

    /// With a tuning the level is seen from above, and without one from the side.
    pub(super) fn set_top_down(&mut self, tuning: Option<TopDownTuning>) {
        self.top_down = tuning.map(|tuning| TopDown::new(self.hero.body, tuning));
        self.hero.reset();
        self.frame = None;
    }

    /// Puts the hero at `center`, if that is in the level and free.
    pub(super) fn resume_at(&mut self, center: Vec2) -> Result<(), Error> {
        let room = Aabb::from_center(center, self.spawn.size() * 0.99);
        if self.level.contains_point(center) && !self.finds(room, Role::Solid.layer()) {
            self.world.set_position(self.hero.body, center)?;
        }
        Ok(())
    }

    pub(super) fn tick(&mut self, controls: &Controls) -> Result<(), Error> {
        self.cues.clear();
        if self.health.is_dead() {
            return Ok(());
        }
        // After the goal the hero comes to rest, and nothing can hurt it.
        let controls = if self.won { &Controls::default() } else { controls };
        self.health.update(DT)?;
        let crushed = self.terrain.tick(&mut self.world, self.hero.body)?;
        if self.top_down.is_some() {
            self.walk(controls)?;
        } else {
            self.move_enemies()?;
            self.run_and_jump(controls)?;
        }
        if self.won {
            return Ok(());
        }
        self.seconds += DT;
        self.meet_enemies()?;
        self.meet_hazards()?;
        self.collect()?;
        if crushed || self.has_fallen_out() { self.respawn() } else { Ok(()) }
    }

    fn has_fallen_out(&self) -> bool {
        let hero = self.hero_bounds();
        !self.rooms.iter().any(|room| hero.min.y <= room.max.y && hero.max.x >= room.min.x && hero.min.x <= room.max.x)
    }

    fn finds(&self, area: Aabb, layers: Layers) -> bool {
        let mut found = Vec::new();
        self.world.overlap_rect(area, Filter::all().mask(layers), &mut found);
        !found.is_empty()
    }

    fn move_enemies(&mut self) -> Result<(), Error> {
        for enemy in &mut self.enemies {
            enemy.tick(&mut self.world, self.hero.tuning, self.unit)?;
        }
        let floor = self.level.max.y;
        self.enemies
            .extract_if(.., |enemy| enemy.bounds.min.y > floor)
            .try_for_each(|lost| self.world.remove(lost.body()))
    }

    fn run_and_jump(&mut self, controls: &Controls) -> Result<(), Error> {
        // Up climbs where there is a ladder, and jumps elsewhere.
        let up_jumps = !self.finds(self.hero_bounds(), Role::Ladder.layer());
        let input = Input::new()
            .run(controls.direction().x)
            .climb(-controls.direction().y)
            .jump_pressed(controls.pressed(Action::Jump) || (up_jumps && controls.pressed(Action::Up)))
            .jump_held(controls.held(Action::Jump) || controls.held(Action::Up))
            .drop_through(controls.pressed(Action::Down));
        let frame = self.hero.update(&mut self.world, input, DT)?;

        self.frame = Some(frame);
        self.meter.update(&frame);
        let hits = [frame.ground, frame.wall, frame.head_bump].into_iter().flatten().collect();
        self.contacts = Contacts { grounded: frame.grounded, hits };
        if frame.jumped || frame.landed {
            let strength = if frame.jumped { 0.5 } else { frame.impact_speed / (700.0 * self.unit) };
            self.cues.push(Cue::Dust { at: Vec2::new(frame.bounds.center().x, frame.bounds.max.y), strength });
        }
        if frame.grounded {
            self.chain = 0;
            self.note_foothold(frame.bounds);
        }
        Ok(())
    }

    /// A foothold has still ground to both sides of it, and no hazard near.
    fn note_foothold(&mut self, bounds: Aabb) {
        let (center, size) = (bounds.center(), bounds.size());
        let has_ground = |side: f32| {
            let from = center + Vec2::X * side * size.x;
            self.world.raycast(
                from,
                from + Vec2::Y * size.y,
                Filter::solids().mask(GROUND & !Role::MovingPlatform.layer()),
            )
        };
        if has_ground(-1.0).and(has_ground(1.0)).is_some() && !self.finds(bounds.grown(size), Role::Hazard.layer()) {
            self.foothold = Some(center);
        }
    }

    fn walk(&mut self, controls: &Controls) -> Result<(), Error> {
        let Some(walker) = &mut self.top_down else { return Ok(()) };
        let input = TopDownInput::new().direction(controls.direction()).dash_pressed(controls.pressed(Action::Dash));
        let frame = walker.update(&mut self.world, input, DT)?;
        self.contacts = Contacts { grounded: true, hits: frame.wall.into_iter().collect() };
        let center = frame.bounds.center();
        self.world.translate(walker.body, center.clamp(self.level.min, self.level.max) - center)
    }

    fn meet_enemies(&mut self) -> Result<(), Error> {
        let Some(frame) = self.frame else {
            return if self.finds(self.hero_bounds(), Role::Enemy.layer()) { self.hurt() } else { Ok(()) };
        };
        let mut stomped = Vec::new();
        let verdict = frame.judge(self.enemies.iter().map(Enemy::target), &mut stomped);
        for index in stomped.into_iter().rev() {
            let enemy = self.enemies.remove(index);
            self.world.remove(enemy.body())?;
            self.chain += 1;
            let points = STOMP_POINTS * self.chain;
            self.score += points;
            self.cues.push(Cue::Defeat { at: enemy.bounds.center(), points, chain: self.chain });
        }
        if verdict.bounce {
            self.hero.bounce(&self.world);
        }
        if verdict.hurt_by.is_some() { self.hurt() } else { Ok(()) }
    }

    fn meet_hazards(&mut self) -> Result<(), Error> {
        let bounds = self.hero_bounds();
        let graze = (bounds.size() / 3.0).min(Vec2::splat(self.hero.tuning.graze));
        if self.finds(bounds.grown(-graze), Role::Hazard.layer()) { self.hurt() } else { Ok(()) }
    }

    fn hurt(&mut self) -> Result<(), Error> {
        if self.health.hit(self.hero.tuning.safe_time)? != Damage::Ignored {
            self.cues.push(Cue::Hurt { at: self.hero_bounds().center() });
            // Back and not up, or the hero would come down on the enemy and be paid for the mistake.
            self.hero.velocity.x *= -1.5;
        }
        Ok(())
    }

    fn collect(&mut self) -> Result<(), Error> {
        let hero = self.hero_bounds();
        for prize in self.prizes.iter_mut().filter(|prize| !prize.taken) {
            let (at, reach) = (prize.bounds.center(), (prize.bounds.size() + hero.size()) / 2.0);
            prize.taken = self.frame.map_or(hero.overlaps(prize.bounds), |frame| frame.reaches(at, reach));
            if !prize.taken {
                continue;
            }
            self.world.set_enabled(prize.collider, false)?;
            self.cues.push(match prize.kind {
                PrizeKind::Coin => {
                    self.score += COIN_POINTS;
                    Cue::Pickup { at, points: COIN_POINTS }
                }
                PrizeKind::Shield => {
                    self.health.shield = true;
                    Cue::Shield { at }
                }
                PrizeKind::Goal => {
                    self.won = true;
                    Cue::Goal { at }
                }
            });
        }
        Ok(())
    }

    fn respawn(&mut self) -> Result<(), Error> {
        self.hurt()?;
        if !self.health.is_dead() {
            let at = self.foothold.take().unwrap_or(self.spawn.center());
            self.world.set_position(self.hero.body, at)?;
            self.hero.reset();
            self.cues.push(Cue::Shield { at });
        }
        Ok(())
    }
}
