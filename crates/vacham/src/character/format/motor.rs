//! Stored motors and falling bodies.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::ColliderId;
use crate::character::motor::{Crouch, Dropping, Ground, Jitter};
use crate::character::{BodyAxes, FallingBody, Motor, MoveState, Tuning};
use crate::version::{Version, same_fields, versions};

#[derive(Serialize, Deserialize)]
#[serde(rename = "FallingBody")]
struct FallingBodyV1 {
    version: Version<1>,
    body: ColliderId,
    velocity: Vec2,
    tuning: Tuning,
    left: Option<f32>,
    right: Option<f32>,
    fit: FitV1,
    footing: FootingV1,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "FallingBody")]
struct FallingBodyV2 {
    version: Version<2>,
    body: ColliderId,
    velocity: Vec2,
    tuning: Tuning,
    left: Option<f32>,
    right: Option<f32>,
    motor: Motor,
}

impl From<FallingBodyV1> for FallingBodyV2 {
    fn from(old: FallingBodyV1) -> Self {
        let FallingBodyV1 { version: _, body, velocity, tuning, left, right, fit: _, footing } = old;
        Self { version: Version, body, velocity, tuning, left, right, motor: footing.into_motor(velocity) }
    }
}

same_fields!(FallingBodyV2 { version }, FallingBody { body velocity tuning left right motor });
versions!(FallingBody: FallingBodyV1, FallingBodyV2);

/// The body's size on its last tick, which the world now keeps.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Fit")]
pub(super) struct FitV1(Vec2);

/// What controllers kept before they had motors.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Footing")]
pub(super) struct FootingV1 {
    known: bool,
    ground: Option<GroundV1>,
    dropping: DroppingV1,
    rebounding: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Ground")]
struct GroundV1 {
    collider: ColliderId,
    one_way: bool,
    normal: Vec2,
}

impl FootingV1 {
    pub(super) fn into_motor(self, velocity: Vec2) -> Motor {
        let plain = |GroundV1 { collider, one_way, normal }| Ground { collider, one_way, normal, belt: 0.0, grip: 1.0 };
        let state = match self.ground {
            Some(_) if velocity.x != 0.0 => MoveState::Running,
            None if self.known => MoveState::Falling,
            _ => MoveState::Idle,
        };
        Motor {
            knows_ground: self.known,
            ground: self.ground.map(plain),
            dropping: self.dropping.into(),
            rebounding: self.rebounding,
            state,
            ..Motor::new()
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Motor")]
struct MotorV1 {
    version: Version<1>,
    up: Option<UpV1>,
    last_up: Option<UpV1>,
    knows_ground: bool,
    ground: Option<GroundV2>,
    hold: Option<ColliderId>,
    dropping: DroppingV1,
    rebounding: bool,
    rested_at: Vec2,
    platform_velocity: Vec2,
    last_dt: Option<f32>,
    crouch: Option<CrouchV1>,
    state: MoveState,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Motor")]
struct MotorV2 {
    version: Version<2>,
    up: Option<UpV1>,
    last_up: Option<UpV1>,
    knows_ground: bool,
    ground: Option<GroundV2>,
    hold: Option<ColliderId>,
    dropping: DroppingV1,
    rebounding: bool,
    rested_at: Vec2,
    platform_velocity: Vec2,
    last_dt: Option<f32>,
    crouch: Option<CrouchV1>,
    state: MoveState,
    jitter: JitterV1,
}

impl From<MotorV1> for MotorV2 {
    fn from(old: MotorV1) -> Self {
        Self {
            version: Version,
            up: old.up,
            last_up: old.last_up,
            knows_ground: old.knows_ground,
            ground: old.ground,
            hold: old.hold,
            dropping: old.dropping,
            rebounding: old.rebounding,
            rested_at: old.rested_at,
            platform_velocity: old.platform_velocity,
            last_dt: old.last_dt,
            crouch: old.crouch,
            state: old.state,
            jitter: Jitter::default().into(),
        }
    }
}

impl From<&Motor> for MotorV2 {
    fn from(live: &Motor) -> Self {
        Self {
            version: Version,
            up: live.axes.map(Into::into),
            last_up: live.last_axes.map(Into::into),
            ground: live.ground.map(Into::into),
            dropping: live.dropping.into(),
            crouch: live.crouch.map(Into::into),
            knows_ground: live.knows_ground,
            hold: live.hold,
            rebounding: live.rebounding,
            rested_at: live.rested_at,
            platform_velocity: live.platform_velocity,
            last_dt: live.last_dt,
            state: live.state,
            jitter: live.jitter.into(),
        }
    }
}

impl From<MotorV2> for Motor {
    fn from(stored: MotorV2) -> Self {
        Self {
            axes: stored.up.map(Into::into),
            last_axes: stored.last_up.map(Into::into),
            ground: stored.ground.map(Into::into),
            dropping: stored.dropping.into(),
            crouch: stored.crouch.map(Into::into),
            knows_ground: stored.knows_ground,
            hold: stored.hold,
            rebounding: stored.rebounding,
            rested_at: stored.rested_at,
            platform_velocity: stored.platform_velocity,
            last_dt: stored.last_dt,
            state: stored.state,
            jitter: stored.jitter.into(),
        }
    }
}

versions!(Motor: MotorV1, MotorV2);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Jitter")]
struct JitterV1 {
    last_move: Vec2,
    level: f32,
}

same_fields!(JitterV1 {}, Jitter { last_move level });

#[derive(Serialize, Deserialize)]
#[serde(rename = "Ground")]
struct GroundV2 {
    collider: ColliderId,
    one_way: bool,
    normal: Vec2,
    belt: f32,
    grip: f32,
}

same_fields!(GroundV2 {}, Ground { collider one_way normal belt grip });

#[derive(Serialize, Deserialize)]
#[serde(rename = "Crouch")]
struct CrouchV1 {
    axes: UpV1,
    standing: f32,
    crouched: f32,
}

same_fields!(CrouchV1 {}, Crouch { axes standing crouched });

#[derive(Serialize, Deserialize)]
#[serde(rename = "Dropping")]
enum DroppingV1 {
    No,
    Through,
    Clearing,
}

impl From<Dropping> for DroppingV1 {
    fn from(value: Dropping) -> Self {
        match value {
            Dropping::No => Self::No,
            Dropping::Through => Self::Through,
            Dropping::Clearing => Self::Clearing,
        }
    }
}

impl From<DroppingV1> for Dropping {
    fn from(value: DroppingV1) -> Self {
        match value {
            DroppingV1::No => Self::No,
            DroppingV1::Through => Self::Through,
            DroppingV1::Clearing => Self::Clearing,
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Up")]
pub(super) enum UpV1 {
    MinusX,
    PlusX,
    MinusY,
    PlusY,
}

impl From<BodyAxes> for UpV1 {
    fn from(axes: BodyAxes) -> Self {
        match (axes.sideways, axes.sign > 0.0) {
            (true, false) => Self::MinusX,
            (true, true) => Self::PlusX,
            (false, false) => Self::MinusY,
            (false, true) => Self::PlusY,
        }
    }
}

impl From<UpV1> for BodyAxes {
    fn from(up: UpV1) -> Self {
        let sign = if matches!(up, UpV1::PlusX | UpV1::PlusY) { 1.0 } else { -1.0 };
        Self { sideways: matches!(up, UpV1::MinusX | UpV1::PlusX), sign }
    }
}
