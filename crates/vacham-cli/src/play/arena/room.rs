//! The arena's layers and layout.

use vacham::{Aabb, Layers, Vec2};

pub(super) const WALL: Layers = Layers::bit(0);
pub(super) const HERO: Layers = Layers::bit(1);
pub(super) const HURTBOX: Layers = Layers::bit(2);
pub(super) const GUARD: Layers = Layers::bit(3);
pub(super) const WEAPON: Layers = Layers::bit(4);
pub(super) const COIN: Layers = Layers::bit(5);

pub(super) const FLOOR: Aabb = Aabb::from_xywh(0.0, 0.0, 1200.0, 600.0);
pub(super) const START: Vec2 = Vec2::new(120.0, 300.0);

pub(super) const WALLS: [Aabb; 8] = [
    Aabb::from_xywh(240.0, 200.0, 40.0, 200.0),
    Aabb::from_xywh(400.0, 100.0, 160.0, 40.0),
    Aabb::from_xywh(400.0, 460.0, 160.0, 40.0),
    Aabb::from_xywh(720.0, 0.0, 40.0, 160.0),
    Aabb::from_xywh(720.0, 440.0, 40.0, 160.0),
    Aabb::from_xywh(920.0, 160.0, 160.0, 40.0),
    Aabb::from_xywh(920.0, 400.0, 160.0, 40.0),
    // So thin that a bullet is never inside it at the end of a tick.
    Aabb::from_xywh(858.0, 240.0, 4.0, 120.0),
];

pub(super) const PILLARS: [(Vec2, f32); 3] =
    [(Vec2::new(600.0, 300.0), 52.0), (Vec2::new(110.0, 150.0), 26.0), (Vec2::new(110.0, 450.0), 26.0)];

pub(super) const COINS: [[f32; 2]; 14] = [
    [200.0, 120.0],
    [200.0, 480.0],
    [340.0, 250.0],
    [340.0, 300.0],
    [340.0, 350.0],
    [480.0, 50.0],
    [480.0, 550.0],
    [600.0, 200.0],
    [600.0, 400.0],
    [1000.0, 115.0],
    [1000.0, 485.0],
    [960.0, 300.0],
    [1010.0, 300.0],
    [1060.0, 300.0],
];

/// Where the guards of a wave appear.
pub(super) const POSTS: [[f32; 2]; 8] = [
    [740.0, 230.0],
    [740.0, 370.0],
    [1130.0, 300.0],
    [860.0, 70.0],
    [860.0, 530.0],
    [1140.0, 130.0],
    [1140.0, 470.0],
    [470.0, 300.0],
];
