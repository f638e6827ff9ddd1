//! The world as a search uses it: put the hero somewhere, run a tick, and see what it touches.

use vacham::{Aabb, Cell, Collider, ColliderId, Error, Filter, Frame, Layers, Placement, Platformer, Vec2, World};

use super::meter::{Halt, Meter, Watcher};
use super::replay::{Keys, Moment};
use super::surfaces::SurfaceId;
use super::{Course, DT};

const PRIZES: Layers = Layers::bit(0);
const HAZARDS: Layers = Layers::bit(1);

/// All that decides what the hero can do next, and how it got there.
#[derive(Clone)]
pub(super) struct Pose {
    pub(super) player: Platformer,
    placement: Placement,
    pub(super) bounds: Aabb,
    /// The jump button is down.
    pub(super) holding: bool,
    pub(super) on_one_way: bool,
    /// Ticks since it was on the ground or a ladder.
    pub(super) airborne: u16,
    /// It left the ground without a jump, so it may still have one.
    pub(super) walked_off: bool,
    pub(super) in_hazard: bool,
    /// How many times it has run into a hazard.
    pub(super) hurts: u32,
    /// The last surface that it stood on.
    pub(super) surface: Option<SurfaceId>,
    pub(super) moment: Moment,
}

pub(super) struct Stage<'a> {
    pub(super) course: &'a Course,
    pub(super) world: World,
    pub(super) meter: Meter<'a>,
    pub(super) hero: ColliderId,
    /// Half the size of the hero's box.
    pub(super) half: Vec2,
    /// The sign of y that points up.
    pub(super) up: f32,
    pub(super) resolution: f32,
    /// The level's edges.
    pub(super) bounds: Aabb,
    /// From the hero's position to its centre.
    offset: Vec2,
    /// The course's boxes, indexed. A prize's user data is its place in the course's list.
    zones: World,
    found: Vec<ColliderId>,
}

impl<'a> Stage<'a> {
    pub(super) fn new(course: &'a Course, watcher: Watcher<'a>) -> Result<Self, Error> {
        let (world, hero) = (course.world.clone(), course.player.body);
        let body = world.bounds(hero)?;
        let mut zones = World::new();
        for (index, prize) in (0..).zip(&course.prizes) {
            // With a margin, so that rounding never hides one. The true box has the last word.
            zones.insert(Collider::from_aabb(prize.bounds.grown(body.size() / 16.0)).layer(PRIZES).user_data(index))?;
        }
        for &hazard in &course.hazard_boxes {
            zones.insert(Collider::from_aabb(hazard).layer(HAZARDS))?;
        }
        let colliders = world.ids().filter_map(|id| world.bounds(id).ok());
        let extent = colliders.chain(course.prizes.iter().map(|prize| prize.bounds)).fold(body, |a, b| a.union(b));
        let stride = course.player.tuning.run_speed * DT;
        let fitting = (body.size().min_element() * 0.75).clamp(2.0 * stride, 4.0 * stride);
        Ok(Self {
            course,
            meter: Meter::new(course.budget, course.prizes.len(), watcher),
            hero,
            half: body.size() * 0.5,
            up: world.up().y,
            resolution: course.resolution.unwrap_or(fitting.max(body.size().min_element() / 16.0)),
            bounds: course.rooms.iter().copied().reduce(|a, b| a.union(b)).unwrap_or(extent),
            offset: body.center() - world.position(hero)?,
            world,
            zones,
            found: Vec::new(),
        })
    }

    /// The hero as `player`, wherever its collider is now.
    pub(super) fn pose(&self, player: Platformer) -> Result<Pose, Error> {
        Ok(Pose {
            placement: Placement::of(&self.world, self.hero)?,
            bounds: self.world.bounds(self.hero)?,
            player,
            holding: false,
            on_one_way: false,
            airborne: 0,
            walked_off: false,
            in_hazard: false,
            hurts: 0,
            surface: None,
            moment: Moment::default(),
        })
    }

    /// Puts the collider back where `pose` had it.
    pub(super) fn restore(&mut self, pose: &Pose) -> Result<(), Error> {
        pose.placement.restore(&mut self.world)
    }

    pub(super) fn place(&mut self, center: Vec2) -> Result<(), Error> {
        self.world.set_position(self.hero, center - self.offset)
    }

    /// Runs one tick of the hero, whose collider is where `pose` has it.
    pub(super) fn tick(&mut self, pose: &mut Pose, keys: Keys) -> Result<Frame, Halt> {
        self.meter.spend(1)?;
        let frame = pose.player.update(&mut self.world, keys.input(), DT)?;
        let (supported, in_hazard) = (frame.grounded || frame.climbing, self.is_hurt(&frame));
        pose.placement = Placement::of(&self.world, self.hero)?;
        pose.bounds = frame.bounds;
        pose.holding = keys.hold;
        pose.on_one_way = frame.ground.is_some_and(|ground| ground.one_way);
        pose.walked_off = (pose.walked_off || pose.airborne == 0) && !supported && !frame.jumped;
        pose.airborne = if supported { 0 } else { pose.airborne.saturating_add(1) };
        pose.hurts += u32::from(in_hazard && !pose.in_hazard);
        pose.in_hazard = in_hazard;
        Ok(frame)
    }

    /// The box of the hero with its centre at `center`.
    pub(super) fn body_at(&self, center: Vec2) -> Aabb {
        Aabb::new(center - self.half, center + self.half)
    }

    /// Whether a solid overlaps the hero where it is now, by more than rounding.
    pub(super) fn is_buried(&self) -> Result<bool, Error> {
        Ok(self.world.cast_rect(self.world.bounds(self.hero)?, Vec2::ZERO, self.solids()?).is_some())
    }

    pub(super) fn solids(&self) -> Result<Filter, Error> {
        Ok(Filter::solids().mask(self.world.mask(self.hero)?).ignore(self.hero))
    }

    /// Whether `area` overlaps the level.
    pub(super) fn is_inside(&self, area: Aabb) -> bool {
        let rooms = &self.course.rooms;
        self.bounds.overlaps(area) && (rooms.is_empty() || rooms.iter().any(|room| room.overlaps(area)))
    }

    /// Whether a hero here has fallen out of the level.
    pub(super) fn is_lost(&self, body: Aabb) -> bool {
        if self.up > 0.0 { body.max.y < self.bounds.min.y } else { body.min.y > self.bounds.max.y }
    }

    /// The places in the course's list of the prizes that `body` overlaps.
    pub(super) fn prizes_at(&mut self, body: Aabb) -> impl Iterator<Item = usize> {
        self.zones.overlap_rect(body, Filter::all().mask(PRIZES), &mut self.found);
        let near = self.found.iter().filter_map(|&id| self.zones.user_data(id).ok()).map(|index| index as usize);
        let prizes = &self.course.prizes;
        near.filter(move |&index| prizes[index].bounds.overlaps(body))
    }

    pub(super) fn is_near_a_ladder(&mut self, body: Aabb) -> bool {
        let ladders = Filter::triggers().mask(self.course.player.ladders).ignore(self.hero);
        self.world.overlap_rect(body.grown(Vec2::splat(self.resolution / 2.0)), ladders, &mut self.found);
        !self.found.is_empty()
    }

    pub(super) fn is_hurt(&mut self, frame: &Frame) -> bool {
        if !self.course.hazard_boxes.is_empty() {
            self.zones.overlap_rect(frame.bounds, Filter::all().mask(HAZARDS), &mut self.found);
            if !self.found.is_empty() {
                return true;
            }
        }
        if self.course.hazard_layers == Layers::NONE {
            return false;
        }
        self.world.overlap_rect(frame.bounds, self.hazards(), &mut self.found);
        !self.found.is_empty() || self.solid_hazards_met(frame).next().is_some()
    }

    /// Adds the box of each hazard that the hero touches in `frame`; of a tilemap, each cell's.
    pub(super) fn list_hazards(&mut self, frame: &Frame, boxes: &mut Vec<Aabb>) -> Result<(), Error> {
        let mut touched: Vec<Aabb> = self.course.hazard_boxes.clone();
        touched.retain(|hazard| hazard.overlaps(frame.bounds));
        let mut cells: Vec<Cell> = Vec::new();
        self.world.overlap_rect(frame.bounds, self.hazards(), &mut self.found);
        let solid: Vec<ColliderId> = self.solid_hazards_met(frame).collect();
        let margin = if solid.is_empty() { Vec2::ZERO } else { 4.0 * self.world.tolerance(self.hero)? };
        self.world.overlap_cells(frame.bounds.grown(margin), self.hazards(), &mut cells);
        touched.extend(cells.iter().map(|cell| cell.bounds));
        for &id in self.found.iter().chain(&solid).filter(|&&id| self.world.tilemap(id).is_err()) {
            touched.push(self.world.bounds(id)?);
        }
        for hazard in touched {
            if !boxes.contains(&hazard) {
                boxes.push(hazard);
            }
        }
        Ok(())
    }

    fn hazards(&self) -> Filter {
        Filter::all().mask(self.course.hazard_layers).ignore(self.hero)
    }

    fn solid_hazards_met(&self, frame: &Frame) -> impl Iterator<Item = ColliderId> {
        let met = [frame.ground, frame.wall, frame.head_bump].into_iter().flatten().map(|hit| hit.collider);
        met.filter(|&id| self.world.layer(id).is_ok_and(|layer| layer.intersects(self.course.hazard_layers)))
    }
}
