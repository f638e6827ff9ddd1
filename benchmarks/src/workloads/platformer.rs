//! Characters that run and jump among square tiles.

use super::{DT, Rect, Rng, V2};

pub const TILE: f32 = 16.0;
pub const MAP_W: usize = 1024;
pub const MAP_H: usize = 256;
pub const CHARACTER_HALF: V2 = [6.0, 12.0];
pub const GRAVITY: f32 = 1500.0;
pub const JUMP_SPEED: f32 = 590.0;
pub const MAX_FALL: f32 = 900.0;

#[derive(Clone, Copy)]
pub struct Character {
    pub pos: V2,
    pub vel: V2,
    pub grounded: bool,
    /// Frames until it may jump again.
    pub cooldown: u32,
    /// Frames from one jump to the next.
    pub jump_period: u32,
}

impl Character {
    /// Applies jump and gravity; returns the displacement wanted this frame.
    pub fn wish(&mut self) -> V2 {
        self.cooldown = self.cooldown.saturating_sub(1);
        if self.grounded && self.cooldown == 0 {
            (self.vel[1], self.cooldown) = (JUMP_SPEED, self.jump_period);
        }
        self.vel[1] = (self.vel[1] - GRAVITY * DT).max(-MAX_FALL);
        self.vel.map(|v| v * DT)
    }

    /// Takes the result of the move. An axis that achieved under `blocked_below` of its wish is blocked.
    pub fn arrive(&mut self, blocked_below: f32, wish: V2, pos: V2, grounded: bool) {
        let blocked = [0, 1].map(|k| (pos[k] - self.pos[k]) * wish[k].signum() < blocked_below * wish[k].abs());
        if blocked[0] {
            self.vel[0] = -self.vel[0];
        }
        self.grounded = grounded && wish[1] <= 0.0;
        if self.grounded || (blocked[1] && wish[1] > 0.0) {
            self.vel[1] = 0.0;
        }
        self.pos = pos;
    }
}

pub struct Platformer {
    /// Row-major, row 0 at the bottom.
    pub solid: Vec<bool>,
    pub characters: Vec<Character>,
}

pub fn platformer() -> Platformer {
    let mut rng = Rng::stream(4);
    let border = |x, y| x == 0 || y == 0 || x == MAP_W - 1 || y == MAP_H - 1;
    let mut solid: Vec<bool> = (0..MAP_W * MAP_H).map(|i| border(i % MAP_W, i / MAP_W)).collect();
    for y in (0..MAP_H - 12).step_by(12) {
        // Runs of 8..=40 floor tiles, gaps of 3..=6; one floor tile in 24 carries a pillar 1..=6 high.
        let mut x = 1;
        while x < MAP_W {
            let end = (x + 8 + rng.below(33)).min(MAP_W);
            for x in x..end {
                let pillar = if rng.below(24) == 0 { 1 + rng.below(6) } else { 0 };
                (y..=y + pillar).for_each(|y| solid[y * MAP_W + x] = true);
            }
            x = end + 3 + rng.below(4);
        }
    }
    let mut map = Platformer { solid, characters: Vec::new() };
    while map.characters.len() < 10_000 {
        let pos = [MAP_W, MAP_H].map(|n| rng.range(2.0 * TILE, (n - 2) as f32 * TILE));
        if !map.hits(Rect::around(pos, CHARACTER_HALF.map(|h| h + 1.0))) {
            let vel = [[-200.0, 200.0][rng.below(2)], 0.0];
            map.characters.push(Character {
                pos,
                vel,
                grounded: false,
                cooldown: rng.below(60) as u32,
                jump_period: 60,
            });
        }
    }
    map
}

impl Platformer {
    pub fn hits(&self, r: Rect) -> bool {
        let span = |k: usize| (r.min[k] / TILE) as usize..=(r.max[k] / TILE) as usize;
        span(1).any(|y| span(0).any(|x| x >= MAP_W || y >= MAP_H || self.solid[y * MAP_W + x]))
    }

    /// The solid tiles, greedily merged into rectangles.
    pub fn merged(&self) -> Vec<Rect> {
        let mut left = self.solid.clone();
        let mut rects = Vec::new();
        for i in 0..left.len() {
            let (x, y) = (i % MAP_W, i / MAP_W);
            let w = (0..MAP_W - x).take_while(|dx| left[i + dx]).count();
            if w > 0 {
                let h = (0..MAP_H - y).take_while(|dy| !left[i + dy * MAP_W..][..w].contains(&false)).count();
                (0..h).for_each(|dy| left[i + dy * MAP_W..][..w].fill(false));
                rects.push(Rect { min: [x, y].map(|v| v as f32 * TILE), max: [x + w, y + h].map(|v| v as f32 * TILE) });
            }
        }
        rects
    }
}
