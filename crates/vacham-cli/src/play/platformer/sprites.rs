//! The hero, the enemies and the prizes on screen.

use vacham::{Aabb, Vec2};

use super::enemy::Enemy;
use super::game::{Prize, PrizeKind};
use crate::play::paint::{self, Color, theme};

/// How the hero carries itself. It changes the drawing, and never the collider.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    /// From -1, looking left, to 1.
    pub(super) facing: f32,
    /// Above 0 it is tall and thin, and below 0 squashed.
    stretch: f32,
    /// The phase of its feet, in radians.
    stride: f32,
}

impl Default for Pose {
    fn default() -> Self {
        Self { facing: 1.0, stretch: 0.0, stride: 0.0 }
    }
}

impl Pose {
    /// `velocity` is in the presets' units, and so is the `impact` of a landing.
    pub(super) fn update(&mut self, velocity: Vec2, impact: f32) {
        let runs = velocity.x.abs() > 10.0;
        self.facing += (if runs { velocity.x.signum() } else { self.facing.signum() } - self.facing) * 0.25;
        self.stretch += ((velocity.y.abs() / 4000.0).min(0.16) - self.stretch) * 0.25;
        if impact > 0.0 {
            self.stretch = -(impact / 2400.0).min(0.3);
        }
        self.stride = if runs { self.stride + velocity.x / 750.0 } else { 0.0 };
    }
}

/// `bounds` stretched upwards from its bottom, with about the same area.
fn stretched(bounds: Aabb, stretch: f32) -> Aabb {
    let size = bounds.size() * Vec2::new(1.0 - stretch, 1.0 + stretch);
    Aabb::from_xywh(bounds.center().x - size.x / 2.0, bounds.max.y - size.y, size.x, size.y)
}

/// A rounded body on two feet, that fills `bounds`.
fn creature(bounds: Aabb, roundness: f32, facing: f32, stride: f32, color: Color) {
    let (size, middle) = (bounds.size(), bounds.center().x);
    let side = size.min_element();
    for phase in [-1.0, 1.0] {
        let x = middle + side * phase * 0.23 * stride.cos();
        let foot = Aabb::from_xywh(x - side * 0.17, bounds.max.y - side * 0.3, side * 0.34, side * 0.3);
        let lift = (phase * stride.sin()).max(0.0) * side * 0.1;
        paint::rounded(
            foot.translated([0.0, -lift]),
            side * 0.1,
            theme::mix(color, theme::NIGHT, 0.3).with_alpha(color.a),
        );
    }
    paint::rounded(Aabb::new(bounds.min, bounds.max - Vec2::Y * side * 0.15), side * roundness, color);
    let face = Vec2::new(middle + facing * size.x * 0.12, bounds.min.y + size.y * 0.32);
    paint::eyes(face, side * 0.15, Vec2::X * facing);
}

pub(super) fn hero(bounds: Aabb, pose: Pose, color: Color) {
    creature(stretched(bounds, pose.stretch), 0.3, pose.facing, pose.stride, color);
}

pub(super) fn enemy(enemy: &Enemy, bounds: Aabb, hero: Vec2) {
    if enemy.jumps {
        let stretch = if enemy.faller.is_grounded() { -0.25 * enemy.crouch.powi(3) } else { 0.1 };
        creature(stretched(bounds, stretch), 0.5, (hero.x - bounds.center().x).signum(), 0.0, theme::PINK);
    } else {
        let stride = bounds.center().x / bounds.size().x.max(f32::EPSILON) * 6.0;
        creature(bounds, 0.42, enemy.faller.velocity.x.signum(), stride, theme::VIOLET);
    }
}

pub(super) fn prize(prize: &Prize, time: f32, unit: f32) {
    let (bounds, radius) = (prize.bounds, (prize.bounds.size().min_element() / 2.0).min(18.0 * unit));
    let phase = time + bounds.center().x / unit * 0.004;
    let floating = bounds.center() + Vec2::Y * (phase * 3.0).sin() * 2.0 * unit;
    match prize.kind {
        PrizeKind::Goal => flag(bounds, time, unit, if prize.taken { theme::GOLD } else { theme::GRASS }),
        _ if prize.taken => {}
        PrizeKind::Coin => paint::coin(floating, radius, phase),
        PrizeKind::Shield => {
            paint::glow(floating, radius * 2.6, theme::ICE.with_alpha(0.35));
            paint::shield(floating, radius);
        }
    }
}

fn flag(bounds: Aabb, time: f32, unit: f32, color: Color) {
    let top = Vec2::new(bounds.center().x, bounds.min.y);
    let cloth = (bounds.size().y * 0.4).min(40.0 * unit);
    let tip = top + Vec2::new(1.4, 0.55 + 0.08 * (time * 5.0).sin()) * cloth;
    paint::glow(bounds.center(), bounds.size().max_element() * 0.8, color.with_alpha(0.2));
    paint::triangle([top, tip, top + Vec2::Y * cloth], color);
    paint::line(top, Vec2::new(top.x, bounds.max.y), 4.0 * unit, theme::TEXT);
    paint::disc(top, 5.0 * unit, theme::GOLD);
}
