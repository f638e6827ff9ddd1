//! Moves that solids stop, and moving platforms.

use glam::Vec2;

use super::World;
use crate::error::{self, Error};
use crate::geometry::{Pose, vec2};
use crate::id::ColliderId;
use crate::movement::{self, Carried, Gait, MoveOptions, Movement, Moves};
use crate::query::Hit;

/// How far [`World::push_out`] looks, in lengths of the body's longer side.
const DEFAULT_REACH: f32 = 16.0;

impl World {
    /// Moves a collider by `delta` in world space, along x and then along y, stopping flush at solids on each.
    ///
    /// It walks up slopes, slides down what is too steep, and passes through triggers, its own descendants and whatever
    /// it is already stuck in. Any shape moves as its bounding box; obstacles have their true shape.
    ///
    /// This is the kinematic move for platformers. Godot's call of the same name is closer to [`glide`](Self::glide).
    #[doc(alias = "kinematic")]
    #[inline]
    pub fn move_and_slide(&mut self, id: ColliderId, delta: impl Into<[f32; 2]>) -> Result<Movement, Error> {
        self.make_move(id, (Gait::Slide, vec2(delta)), None, None)
    }

    /// [`move_and_slide`](Self::move_and_slide), with options.
    #[inline]
    pub fn move_with(
        &mut self,
        id: ColliderId,
        delta: impl Into<[f32; 2]>,
        options: MoveOptions,
    ) -> Result<Movement, Error> {
        self.make_move(id, (Gait::Slide, vec2(delta)), Some(&options), None)
    }

    /// [`move_with`](Self::move_with), or [`move_and_slide`](Self::move_and_slide) with no options, writing over `movement`.
    ///
    /// It spares a copy, about a twentieth of a move, to a caller that keeps or converts the whole result. After a
    /// refusal, `movement` holds nothing of use.
    #[inline(always)]
    pub fn move_into(
        &mut self,
        id: ColliderId,
        delta: impl Into<[f32; 2]>,
        options: Option<&MoveOptions>,
        movement: &mut Movement,
    ) -> Result<(), Error> {
        movement.clear_hits();
        self.make_move_into(id, (Gait::Slide, vec2(delta)), options, None, movement)
    }

    /// [`move_with`](Self::move_with), listing in `hits` every collider and tile that it met, in order and once each.
    ///
    /// That includes slopes that it went along. If several things stop it together, such as two blocks overhead, all
    /// are listed.
    pub fn move_and_collect(
        &mut self,
        id: ColliderId,
        delta: impl Into<[f32; 2]>,
        options: MoveOptions,
        hits: &mut Vec<Hit>,
    ) -> Result<Movement, Error> {
        hits.clear();
        self.make_move(id, (Gait::Slide, vec2(delta)), Some(&options), Some(hits))
    }

    /// What [`move_with`](Self::move_with) would return. It moves nothing.
    #[doc(alias = "test_move")]
    pub fn dry_run(&self, id: ColliderId, delta: impl Into<[f32; 2]>, options: MoveOptions) -> Result<Movement, Error> {
        let (slot, delta) = (self.slot(id)?, error::point("delta", vec2(delta))?);
        options.check()?;
        Ok(movement::dry_run(&self.colliders, &self.motion, slot, delta, &options))
    }

    /// [`move_with`](Self::move_with) for each collider and delta, in order, with a movement for each in `movements`.
    ///
    /// The results are always those of making the moves one by one. With the `parallel` feature, a large batch shares
    /// threads if its moves are independent: each collider once, none swept or a child, and none able to stop another.
    ///
    /// A bad entry refuses the whole batch. A move that turns out to end beyond ±1e9 is not made, and reports no hit.
    pub fn move_batch<V: Into<[f32; 2]> + Copy + Sync>(
        &mut self,
        moves: &[(ColliderId, V)],
        options: MoveOptions,
        movements: &mut Vec<Movement>,
    ) -> Result<(), Error> {
        options.check()?;
        self.moves().move_batch(moves, &options, movements)
    }

    /// Moves a collider, as its true shape, straight along `delta`, and slides it along what it meets. It is for top-down games.
    ///
    /// `hit_x` and `hit_y` are the last surfaces met that face mostly along x and mostly along y. In a sharp wedge
    /// they are its two sides.
    #[doc(alias = "kinematic", alias = "move_shape", alias = "collide_and_slide")]
    pub fn glide(&mut self, id: ColliderId, delta: impl Into<[f32; 2]>) -> Result<Movement, Error> {
        self.make_move(id, (Gait::Glide, vec2(delta)), None, None)
    }

    /// [`glide`](Self::glide), with options. Those for snapping, steps, ceilings and one-way platforms do not apply.
    pub fn glide_with(
        &mut self,
        id: ColliderId,
        delta: impl Into<[f32; 2]>,
        options: MoveOptions,
    ) -> Result<Movement, Error> {
        self.make_move(id, (Gait::Glide, vec2(delta)), Some(&options), None)
    }

    /// [`glide_with`](Self::glide_with), with its options and its result as in [`move_into`](Self::move_into).
    #[inline(always)]
    pub fn glide_into(
        &mut self,
        id: ColliderId,
        delta: impl Into<[f32; 2]>,
        options: Option<&MoveOptions>,
        movement: &mut Movement,
    ) -> Result<(), Error> {
        movement.clear_hits();
        self.make_move_into(id, (Gait::Glide, vec2(delta)), options, None, movement)
    }

    /// [`glide_with`](Self::glide_with), listing in `hits` every collider and tile that it met, in order and once each.
    pub fn glide_and_collect(
        &mut self,
        id: ColliderId,
        delta: impl Into<[f32; 2]>,
        options: MoveOptions,
        hits: &mut Vec<Hit>,
    ) -> Result<Movement, Error> {
        hits.clear();
        self.make_move(id, (Gait::Glide, vec2(delta)), Some(&options), Some(hits))
    }

    /// Glides each collider by its push, in order, so that a [crowd](crate::Crowd) presses on walls without entering them.
    ///
    /// Keep the agents out of each other's masks, or they block each other too. A bad entry refuses them all, and a
    /// glide that turns out to end beyond ±1e9 is not made.
    pub fn apply_pushes(&mut self, ids: &[ColliderId], pushes: &[impl Into<[f32; 2]> + Copy]) -> Result<(), Error> {
        self.moves().apply_pushes(ids, pushes)
    }

    /// Moves a platform by `delta`, along x and then along y. Its descendants are part of it, and nothing blocks it.
    ///
    /// It carries the [riders](crate::Collider::rider) that stand on it and pushes those in its way, masks permitting.
    /// One that a wall scrapes off is left behind, and one with no room is reported as crushed.
    #[doc(alias = "kinematic", alias = "moving_platform")]
    pub fn move_platform(&mut self, id: ColliderId, delta: impl Into<[f32; 2]>) -> Result<Carried, Error> {
        let (platform, delta) = (self.slot(id)?, error::point("delta", vec2(delta))?);
        self.moves().move_platform(platform, delta, None)
    }

    /// Turns a platform about its position by `angle` radians. Nothing blocks it.
    ///
    /// Riders go round with the spot that they stand on, and those in its way are pushed or reported as crushed. A
    /// descendant that is an upright box, such as a car on a wheel, goes round without turning.
    pub fn rotate_platform(&mut self, id: ColliderId, angle: f32) -> Result<Carried, Error> {
        let (platform, angle) = (self.slot(id)?, error::number("angle", angle)?);
        let rotation = self.colliders.local(platform).rotation + angle;
        self.moves().turn_platform(platform, angle, rotation)
    }

    /// Takes a platform to exactly this position and rotation, which are relative to its parent, as an animation would.
    ///
    /// It [turns](Self::rotate_platform) the short way round, and then [moves](Self::move_platform).
    pub fn move_platform_to(&mut self, id: ColliderId, pose: Pose) -> Result<Carried, Error> {
        let platform = self.slot(id)?;
        error::point("position", pose.position)?;
        error::number("rotation", pose.rotation)?;
        self.moves().pose_platform(platform, pose)
    }

    /// Turns a collider about its position by up to `angle` radians, until a solid stops it. Returns how far it turned.
    ///
    /// It is for cars. Of the options, only [`with_children`](MoveOptions::with_children) applies.
    pub fn turn(&mut self, id: ColliderId, angle: f32, options: MoveOptions) -> Result<f32, Error> {
        let (slot, angle) = (self.slot(id)?, error::number("angle", angle)?);
        options.check()?;
        self.moves().turn_body(slot, angle, options.with_children)
    }

    /// Parts two colliders that overlap by the shortest way, whatever their masks and flags. Returns how far each went.
    ///
    /// `a` goes `share` of the way, from 0 to 1, and `b` the rest. If a wall stops one of them, the other makes up the
    /// distance.
    pub fn separate(&mut self, a: ColliderId, b: ColliderId, share: f32) -> Result<[Vec2; 2], Error> {
        let slots = self.slots_to_separate(a, b, share)?;
        self.moves().separate(slots, None, share)
    }

    /// [`separate`](Self::separate), along one line only, as a fighting game's pushboxes are.
    ///
    /// They keep the order that their centres have along `axis`. If those are level, `a` goes against `axis`.
    #[doc(alias = "pushbox")]
    pub fn separate_along(
        &mut self,
        a: ColliderId,
        b: ColliderId,
        axis: impl Into<[f32; 2]>,
        share: f32,
    ) -> Result<[Vec2; 2], Error> {
        let (slots, value) = (self.slots_to_separate(a, b, share)?, vec2(axis));
        let axis = value.as_dvec2() / value.as_dvec2().length();
        if !axis.is_finite() {
            return Err(Error::InvalidVector { name: "axis", value, expected: "finite and not zero" });
        }
        self.moves().separate(slots, Some(axis), share)
    }

    fn slots_to_separate(&self, a: ColliderId, b: ColliderId, share: f32) -> Result<[u32; 2], Error> {
        let slots = [self.colliders.slot_of("a", a)?, self.colliders.slot_of("b", b)?];
        error::require("share", share, (0.0..=1.0).contains(&share), "from 0 to 1")?;
        match slots.into_iter().find(|&slot| self.colliders.layout(slot).is_some()) {
            _ if a == b => Err(Error::SameCollider { id: a }),
            Some(map) => Err(self.wrong_shape(map, "any other shape to be separated")),
            None => Ok(slots),
        }
    }

    /// How far it, or the platform that it is part of, went in its last [`move_platform`](Self::move_platform).
    ///
    /// That is forgotten once a whole step passes without another. Divide it by the tick to give a jump the platform's speed.
    pub fn last_platform_move(&self, id: ColliderId) -> Result<Vec2, Error> {
        Ok(self.motion.platform_move(&self.colliders, self.slot(id)?))
    }

    /// How far a point of it, given in world space, went when its platform last moved and turned.
    ///
    /// For a rider, such as a crate, it gives the move of the platform that carries it. A move or a turn is forgotten
    /// once a whole step passes without another.
    pub fn last_platform_move_at(&self, id: ColliderId, point: impl Into<[f32; 2]>) -> Result<Vec2, Error> {
        Ok(self.motion.platform_move_at(&self.colliders, self.slot(id)?, error::point("point", vec2(point))?))
    }

    /// The collider whose platform moves would carry it: what it clings to, else a raft under it, else the ground under
    /// its middle after its last move.
    pub fn carrier(&self, id: ColliderId) -> Result<Option<ColliderId>, Error> {
        Ok(movement::carrier_of(&self.colliders, &self.motion, self.slot(id)?).map(|slot| self.colliders.id(slot)))
    }

    /// The floor under its centre in a top-down game: a [raft](crate::Collider::raft), or else a trigger or a trigger's
    /// tile that has been given a [surface](Self::surface_at). Masks apply, and of several it is the one with the
    /// lowest id.
    pub fn floor_under(&self, id: ColliderId) -> Result<Option<Hit>, Error> {
        Ok(movement::floor_under(&self.colliders, self.slot(id)?))
    }

    /// Until its own next move or a teleport, platform moves of `holder` carry this rider as if it stood there.
    ///
    /// Use it for ladders, ropes and ledges. `holder` may be a trigger.
    #[doc(alias = "attach")]
    pub fn cling_to(&mut self, id: ColliderId, holder: ColliderId) -> Result<(), Error> {
        let (slot, holder) = (self.slot(id)?, self.colliders.slot_of("holder", holder)?);
        if slot == holder {
            return Err(Error::SameCollider { id });
        }
        self.moves().cling_to(slot, holder);
        Ok(())
    }

    /// Frees a collider from the solids that it is in, by the shortest way, and returns how far it went.
    ///
    /// That is zero if it was free. It is `None`, and the collider stays, if there is no room for it within 16 times its
    /// longer side. Of two equal ways it takes the higher. A swept collider meets nothing on the way.
    #[doc(alias = "depenetration", alias = "unstick")]
    pub fn push_out(&mut self, id: ColliderId) -> Result<Option<Vec2>, Error> {
        let reach = DEFAULT_REACH * self.bounds(id)?.size().max_element();
        self.push_out_within(id, reach.min(error::MAX_COORDINATE))
    }

    /// [`push_out`](Self::push_out), going no farther than `reach`. It may cost as much as all that is within that.
    pub fn push_out_within(&mut self, id: ColliderId, reach: f32) -> Result<Option<Vec2>, Error> {
        let (slot, reach) = (self.slot(id)?, error::not_negative("reach", reach)?);
        self.moves().push_out(slot, reach)
    }

    #[inline(always)]
    fn make_move(
        &mut self,
        id: ColliderId,
        way: (Gait, Vec2),
        options: Option<&MoveOptions>,
        hits: Option<&mut Vec<Hit>>,
    ) -> Result<Movement, Error> {
        let mut movement = Movement::default();
        self.make_move_into(id, way, options, hits, &mut movement)?;
        Ok(movement)
    }

    #[inline(always)]
    fn make_move_into(
        &mut self,
        id: ColliderId,
        (gait, delta): (Gait, Vec2),
        options: Option<&MoveOptions>,
        hits: Option<&mut Vec<Hit>>,
        movement: &mut Movement,
    ) -> Result<(), Error> {
        let (slot, delta) = (self.slot(id)?, error::point("delta", delta)?);
        options.map_or(Ok(()), MoveOptions::check)?;
        self.moves().make(slot, (gait, delta), options.unwrap_or(&const { MoveOptions::new() }), hits, movement)
    }

    #[inline]
    fn moves(&mut self) -> Moves<'_> {
        Moves { colliders: &mut self.colliders, paths: &mut self.paths, motion: &mut self.motion }
    }
}
