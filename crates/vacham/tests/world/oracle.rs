//! Slow, obvious geometry in `f64`, and random things to try it on. It shares no code with the library.

use fastrand::Rng;
use vacham::*;

pub(crate) type Point = [f64; 2];

#[derive(Clone, Debug)]
pub(crate) enum Figure {
    Rect(Aabb),
    Circle(Vec2, f32),
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
}

pub(crate) fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

pub(crate) fn within(rng: &mut Rng, reach: f32) -> Vec2 {
    Vec2::new(between(rng, -reach, reach), between(rng, -reach, reach))
}

/// The seeds to try: `count` of them, times the environment variable `VACHAM_SOAK` if that is set.
pub(crate) fn seeds(count: u64) -> impl Iterator<Item = Rng> {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect("a whole number"));
    let first = number("SEED").unwrap_or(0);
    (first..first + count * number("VACHAM_SOAK").unwrap_or(1)).map(Rng::with_seed)
}

fn wide(point: Vec2) -> Point {
    point.as_dvec2().into()
}

fn turn(a: Point, b: Point, c: Point) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

fn point_to_segment(p: Point, [a, b]: [Point; 2]) -> f64 {
    let (dx, dy) = (b[0] - a[0], b[1] - a[1]);
    let along = (((p[0] - a[0]) * dx + (p[1] - a[1]) * dy) / (dx * dx + dy * dy).max(1e-300)).clamp(0.0, 1.0);
    ((p[0] - a[0] - along * dx).powi(2) + (p[1] - a[1] - along * dy).powi(2)).sqrt()
}

fn segment_to_segment([a, b]: [Point; 2], [c, d]: [Point; 2]) -> f64 {
    if turn(a, b, c) * turn(a, b, d) < 0.0 && turn(c, d, a) * turn(c, d, b) < 0.0 {
        return 0.0;
    }
    [(a, [c, d]), (b, [c, d]), (c, [a, b]), (d, [a, b])]
        .map(|(p, s)| point_to_segment(p, s))
        .into_iter()
        .fold(f64::MAX, f64::min)
}

fn ring(points: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

fn crosses_oddly(edges: impl Iterator<Item = [Point; 2]>, p: Point) -> bool {
    edges.filter(|&[a, b]| (a[1] > p[1]) != (b[1] > p[1]) && (turn(a, b, p) > 0.0) == (b[1] > a[1])).count() % 2 == 1
}

impl Figure {
    pub(crate) fn random(rng: &mut Rng, center: Vec2, size: f32) -> Self {
        let star = |rng: &mut Rng| {
            let count = rng.usize(4..24);
            let mut spoke = |i| {
                Vec2::from_angle((i as f32 + between(rng, 0.1, 0.6)) * std::f32::consts::TAU / count as f32)
                    * between(rng, 0.3, 1.0)
            };
            (0..count).map(|i| center + spoke(i) * size).collect()
        };
        match rng.u8(..6) {
            0 | 1 => Self::Rect(Aabb::from_center(center, (within(rng, 0.9) + 1.0) * size)),
            2 => Self::Circle(center, size * between(rng, 0.1, 1.0)),
            3 | 4 => Self::Polygon(star(rng)),
            _ => Self::Polyline(star(rng)),
        }
    }

    pub(crate) fn collider(&self) -> Collider {
        match self {
            Self::Rect(bounds) => Collider::from_aabb(*bounds),
            Self::Circle(center, radius) => Collider::circle(*radius).at(*center),
            Self::Polygon(points) => Collider::polygon(points.iter().copied()),
            Self::Polyline(points) => Collider::polyline(points.iter().copied()),
        }
    }

    pub(crate) fn translated(&self, delta: Vec2) -> Self {
        let moved = |points: &[Vec2]| points.iter().map(|&point| point + delta).collect();
        match self {
            Self::Rect(bounds) => Self::Rect(bounds.translated(delta)),
            Self::Circle(center, radius) => Self::Circle(*center + delta, *radius),
            Self::Polygon(points) => Self::Polygon(moved(points)),
            Self::Polyline(points) => Self::Polyline(moved(points)),
        }
    }

    /// Its outline as segments, and how far it reaches beyond them.
    fn skeleton(&self) -> (Vec<[Point; 2]>, f64) {
        let open = |points: &[Vec2]| points.windows(2).map(|ends| [wide(ends[0]), wide(ends[1])]).collect();
        let closed = |points: &[Vec2]| open(&[points, &points[..1]].concat());
        match self {
            &Self::Rect(Aabb { min, max }) => (closed(&[min, min.with_x(max.x), max, min.with_y(max.y)]), 0.0),
            &Self::Circle(center, radius) => (vec![[wide(center); 2]], radius.into()),
            Self::Polygon(points) => (closed(points), 0.0),
            Self::Polyline(points) => (open(points), 0.0),
        }
    }

    fn encloses(&self, edges: &[[Point; 2]], p: Point) -> bool {
        matches!(self, Self::Rect(_) | Self::Polygon(_)) && crosses_oddly(edges.iter().copied(), p)
    }

    /// How far apart they are: 0 or less if they overlap or touch.
    pub(crate) fn distance(&self, other: &Self) -> f64 {
        let ((own, own_radius), (others, other_radius)) = (self.skeleton(), other.skeleton());
        if self.encloses(&own, others[0][0]) || other.encloses(&others, own[0][0]) {
            return 0.0;
        }
        let gaps = own.iter().flat_map(|&a| others.iter().map(move |&b| segment_to_segment(a, b)));
        gaps.fold(f64::MAX, f64::min) - own_radius - other_radius
    }

    /// Whether its distance from a box or a circle is above 0. Only quicker, for long runs.
    pub(crate) fn is_apart_from(&self, body: &Self) -> bool {
        let (area, middle) = match *body {
            Self::Rect(bounds) => (bounds, bounds.center()),
            Self::Circle(center, radius) => (Aabb::from_center(center, [2.5 * radius; 2]), center),
            _ => unreachable!("only boxes and circles move"),
        };
        let is_far = |a: Vec2, b: Vec2| (a.max(b).cmplt(area.min) | a.min(b).cmpgt(area.max)).any();
        let is_clear = |a: Vec2, b: Vec2| is_far(a, b) || Self::Polyline(vec![a, b]).distance(body) > 0.0;
        match self {
            Self::Rect(bounds) if is_far(bounds.min, bounds.max) => true,
            Self::Polyline(points) => points.windows(2).all(|ends| is_clear(ends[0], ends[1])),
            Self::Polygon(points) => !self.surrounds(middle) && ring(points).all(|(a, b)| is_clear(a, b)),
            _ => self.distance(body) > 0.0,
        }
    }

    /// Whether it is a polygon with `point` inside.
    pub(crate) fn surrounds(&self, point: Vec2) -> bool {
        matches!(self, Self::Polygon(points) if crosses_oddly(ring(points).map(|(a, b)| [wide(a), wide(b)]), wide(point)))
    }

    /// A box or a circle, smaller all round.
    pub(crate) fn shrunk(&self, margin: Vec2) -> Self {
        match *self {
            Self::Rect(bounds) => Self::Rect(bounds.grown(-margin)),
            Self::Circle(center, radius) => Self::Circle(center, radius - margin.max_element()),
            _ => unreachable!("only boxes and circles move"),
        }
    }
}

/// Random tiles of every sort that stops things from all sides, and the same as figures. y is down.
pub(crate) fn random_tiles(rng: &mut Rng, corner: Vec2, cell: f32, side: u32, share: f32) -> (Collider, Vec<Figure>) {
    let (mut map, mut figures) = (Tilemap::new(side, side, [cell; 2]).unwrap(), Vec::new());
    for (column, row) in (0..side * side).map(|number| (number % side, number / side)) {
        let at = |x: f32, y: f32| {
            (corner.as_dvec2() + Vec2::new(column as f32 + x, row as f32 + y).as_dvec2() * f64::from(cell)).as_vec2()
        };
        let [left, right] = [0; 2].map(|_| rng.u8(..5) as f32 / 4.0);
        let surface =
            |base| Figure::Polygon(vec![at(0.0, 1.0 - left), at(1.0, 1.0 - right), at(1.0, base), at(0.0, base)]);
        let (tile, figure) = match rng.u8(..4) {
            0 => (Tile::slope(left, right), surface(1.0)),
            1 => (Tile::ceiling_slope(left, right), surface(0.0)),
            _ => (Tile::SOLID, Figure::Rect(Aabb::new(at(0.0, 0.0), at(1.0, 1.0)))),
        };
        if rng.f32() < share {
            map.set(column, row, tile).unwrap();
            figures.push(figure);
        }
    }
    (Collider::tiles(map).at(corner), figures)
}
