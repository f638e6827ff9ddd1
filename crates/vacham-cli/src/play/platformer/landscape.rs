//! The sky and the terrain on screen.

use vacham::{Aabb, Filter, Vec2, World};
use vacham_levels::{Role, Shape};

use super::game::Game;
use super::terrain::Piece;
use crate::play::paint::{self, Color, Tween, View, theme};
use crate::play::scene::Canvas;

/// In pixels. The hills slide by more slowly than the level, the far ones slowest.
pub(super) fn draw_sky(canvas: &Canvas) {
    let (area, screen) = (canvas.area, View::screen());
    let (scroll, height) = (canvas.view.on_screen(Vec2::ZERO).x, area.size().y.max(1.0));
    paint::gradient(screen, theme::SKY_TOP, theme::SKY_LOW);
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..70 {
        let [x, y, size] = std::array::from_fn(|_| random.f32());
        let at = Vec2::new((x * screen.max.x + scroll * 0.03).rem_euclid(screen.max.x), area.min.y + y * height * 0.55);
        paint::disc(at, 0.7 + size, theme::TEXT.with_alpha(0.75 * (1.0 - y)));
    }
    let moon = area.min + area.size() * Vec2::new(0.3, 0.24);
    paint::glow(moon, height * 0.22, theme::TEXT.with_alpha(0.14));
    paint::disc(moon, height * 0.045, theme::mix(theme::TEXT, theme::SKY_LOW, 0.25));
    for (pace, level, color) in [(0.12, 0.58, theme::FAR_HILLS), (0.3, 0.71, theme::NEAR_HILLS)] {
        let ridge = |x: f32| {
            let along = (x - scroll * pace) / height + level * 40.0;
            Vec2::new(x, area.min.y + height * (level + 0.06 * (along * 3.7).sin() + 0.025 * (along * 9.1).sin()))
        };
        for x in (0..screen.max.x as u32).step_by(10).map(|x| x as f32) {
            let foot = |x| Vec2::new(x, screen.max.y);
            paint::fan([ridge(x), ridge(x + 10.0), foot(x + 10.0), foot(x)], color);
        }
    }
}

/// In the level's units.
pub(super) fn draw_terrain(canvas: &Canvas, game: &Game, tween: &Tween) {
    let (visible, unit, from_above) = (canvas.view.visible(), game.unit, game.top_down.is_some());
    let margin = [4.0 * unit; 2];
    let mut pieces: Vec<_> =
        game.terrain.pieces.iter().filter(|piece| piece.bounds.grown(margin).overlaps(visible)).collect();
    pieces.sort_by_key(|piece| piece.is_ground());
    if from_above {
        paint::floor(game.level, game.terrain.tile_size.max_element().max(16.0 * unit), &canvas.view);
    }
    for lift in &game.terrain.lifts {
        for leg in lift.route().windows(2) {
            paint::line(leg[0], leg[1], 2.0 * unit, theme::mix(theme::NEAR_HILLS, theme::ICE, 0.35));
        }
    }
    for piece in &pieces {
        match (piece.role, &piece.shape) {
            (Role::Ladder, _) => ladder(piece.bounds, visible, unit),
            (Role::Hazard, &Shape::Rect(area)) if !from_above => spikes(area, visible, unit),
            (Role::Hazard, shape) => fill(shape, unit, theme::DANGER.with_alpha(0.75)),
            (Role::MovingPlatform, Shape::Rect(_)) => {
                let area = piece.collider.map_or(piece.bounds, |id| tween.bounds(&game.world, id, canvas.fraction));
                plank(area, piece.one_way, unit, theme::ICE);
            }
            (Role::MovingPlatform, shape) => fill(shape, unit, theme::ICE),
            (_, &Shape::Rect(area)) if piece.one_way => plank(area, true, unit, theme::WOOD),
            (_, shape) if piece.one_way => fill(shape, unit, theme::WOOD),
            (_, shape) if from_above => fill(shape, unit, theme::WALL),
            (_, shape @ Shape::Polyline(_)) => fill(shape, unit, theme::GRASS),
            (_, shape) => fill(shape, unit, theme::ROCK),
        }
    }
    for piece in pieces.iter().filter(|piece| piece.is_ground() && !piece.one_way && !from_above) {
        if piece.role != Role::MovingPlatform {
            grass(piece, &game.world, visible, unit);
        }
    }
}

fn fill(shape: &Shape, unit: f32, color: Color) {
    match shape {
        &Shape::Rect(area) => paint::rect(area, color),
        &Shape::Circle { center, radius } => paint::disc(center, radius, color),
        Shape::Polygon(points) => {
            let mut corners: Vec<usize> = Vec::new();
            earcut::Earcut::new().earcut(points.iter().map(|point| point.to_array()), &[], &mut corners);
            for triangle in corners.as_chunks::<3>().0 {
                paint::triangle(triangle.map(|corner| points[corner]), color);
            }
        }
        Shape::Polyline(points) => {
            // A line has no thickness, so it is drawn below the place where feet rest.
            let below = Vec2::Y * 2.5 * unit;
            points.windows(2).for_each(|edge| paint::line(edge[0] + below, edge[1] + below, 5.0 * unit, color));
        }
        _ => {}
    }
}

/// A board over a body that fades away if the hero can jump through it.
fn plank(area: Aabb, one_way: bool, unit: f32, color: Color) {
    if one_way {
        paint::gradient(area, color.with_alpha(0.45), color.with_alpha(0.05));
    } else {
        paint::rounded(area, 3.0 * unit, theme::mix(color, theme::NIGHT, 0.6));
    }
    paint::rounded(Aabb::new(area.min, [area.max.x, area.max.y.min(area.min.y + 7.0 * unit)]), 3.0 * unit, color);
}

/// Divides `from..to` into equal parts about `spacing` long, and gives the ends of those that meet `seen`.
fn divide(from: f32, to: f32, spacing: f32, seen: (f32, f32)) -> impl Iterator<Item = (f32, f32)> {
    let count = ((to - from) / spacing).round().max(1.0);
    let part = (to - from) / count;
    let (first, last) = (((seen.0 - from) / part) as u32, ((seen.1 - from) / part).ceil().min(count) as u32);
    (first..last).map(move |index| (from + part * index as f32, from + part * (index + 1) as f32))
}

fn ladder(area: Aabb, visible: Aabb, unit: f32) {
    let color = theme::mix(theme::WOOD, theme::NEAR_HILLS, 0.35);
    for (left, right) in divide(area.min.x, area.max.x, 48.0 * unit, (visible.min.x, visible.max.x)) {
        let (left, right) = (left + (right - left) * 0.18, right - (right - left) * 0.18);
        for x in [left, right] {
            paint::line(Vec2::new(x, area.min.y), Vec2::new(x, area.max.y), 3.5 * unit, color);
        }
        for (top, bottom) in divide(area.min.y, area.max.y, 16.0 * unit, (visible.min.y, visible.max.y)) {
            paint::line(
                Vec2::new(left, top.midpoint(bottom)),
                Vec2::new(right, top.midpoint(bottom)),
                3.0 * unit,
                color,
            );
        }
    }
}

fn spikes(area: Aabb, visible: Aabb, unit: f32) {
    let base = area.max.y.min(area.min.y + 20.0 * unit);
    paint::rect(Aabb::new([area.min.x, base], area.max), theme::DANGER);
    for (left, right) in divide(area.min.x, area.max.x, 15.0 * unit, (visible.min.x, visible.max.x)) {
        let tip = Vec2::new(left.midpoint(right), area.min.y);
        paint::triangle([Vec2::new(left, base), tip, Vec2::new(right, base)], theme::DANGER);
    }
}

/// Grass grows wherever an edge has rock under it and air over it, so the seams between pieces have none.
fn grass(piece: &Piece, world: &World, visible: Aabb, unit: f32) {
    let points = match &piece.shape {
        &Shape::Rect(area) => &paint::corners(area)[..2],
        Shape::Polygon(points) => points,
        _ => return,
    };
    let mut found = Vec::new();
    let mut is_rock = |point: Vec2| {
        world.overlap_point(point, Filter::solids().mask(Role::Solid.layer() | Role::OneWay.layer()), &mut found);
        !found.is_empty()
    };
    let depth = Vec2::Y * (7.0 * unit).min(piece.bounds.size().y);
    for (&a, &b) in points.iter().zip(points.iter().cycle().skip(1)) {
        let slope = (b.y - a.y) / (b.x - a.x);
        if slope.is_nan() || slope.abs() > 1.5 {
            continue;
        }
        let on_edge = |x: f32| Vec2::new(x, a.y + (x - a.x) * slope);
        for (left, right) in divide(a.x.min(b.x), a.x.max(b.x), 10.0 * unit, (visible.min.x, visible.max.x)) {
            let middle = on_edge(left.midpoint(right));
            if !is_rock(middle - depth * 0.1) && is_rock(middle + depth * 0.1) {
                paint::fan(
                    [on_edge(left), on_edge(right), on_edge(right) + depth, on_edge(left) + depth],
                    theme::GRASS,
                );
                decorate(middle, piece, unit, &mut is_rock);
            }
        }
    }
}

/// Perhaps a tuft on this spot of grass, or a pebble under it: flat ground would not show that it is going by.
fn decorate(spot: Vec2, piece: &Piece, unit: f32, mut is_rock: impl FnMut(Vec2) -> bool) {
    let mut random = fastrand::Rng::with_seed(((spot.x - piece.bounds.min.x) / unit) as u64);
    let [choice, amount] = std::array::from_fn(|_| random.f32());
    let pebble = spot + Vec2::Y * (20.0 + 70.0 * amount) * unit;
    if choice < 0.09 {
        for lean in [-1.0, 0.2, 1.0] {
            let (root, tip) =
                (spot + Vec2::new(lean * 2.0, 2.0) * unit, Vec2::new(lean * 3.0, -8.0 - 5.0 * amount) * unit);
            paint::triangle([root - Vec2::X * 1.5 * unit, root + tip, root + Vec2::X * 1.5 * unit], theme::GRASS);
        }
    } else if choice > 0.82 && [-8.0, 8.0].into_iter().all(|side| is_rock(pebble + Vec2::new(side, 6.0) * unit)) {
        let size = Vec2::new(3.0 + 4.0 * random.f32(), 2.5) * unit;
        paint::ellipse(pebble, size, theme::mix(theme::ROCK, theme::WALL, 0.45));
    }
}
