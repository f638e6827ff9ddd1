//! When a piece that moves along a line overlaps another.

use glam::DVec2;

use super::Piece;

/// The open interval of multiples of the direction over which two pieces overlap. It may start before 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub(crate) enter: f64,
    pub(crate) exit: f64,
    /// Out of the face that is entered, not made a unit. Zero if either piece is round.
    pub(super) normal: DVec2,
    /// Two faces are entered at once, so the normal is a toss-up.
    pub(super) by_corner: bool,
}

impl Span {
    const ALWAYS: Self = Self::between(f64::NEG_INFINITY, f64::INFINITY);

    const fn between(enter: f64, exit: f64) -> Self {
        Self { enter, exit, normal: DVec2::ZERO, by_corner: false }
    }

    /// Keeps the part in which `low < speed * t < high`.
    #[inline]
    fn clip(mut self, axis: DVec2, (low, high): (f64, f64), speed: f64) -> Option<Self> {
        if speed == 0.0 {
            return (low < 0.0 && 0.0 < high).then_some(self);
        }
        let (near, far, normal) = if speed > 0.0 { (low, high, -axis) } else { (high, low, axis) };
        let enter = near / speed;
        // Two things of no thickness still cross.
        let exit = if low == high { enter.next_up() } else { far / speed };
        if enter >= self.enter {
            self = Self { enter, normal, by_corner: enter == self.enter, ..self };
        }
        self.exit = self.exit.min(exit);
        (self.enter < self.exit).then_some(self)
    }

    #[inline]
    fn of_box(low: DVec2, high: DVec2, direction: DVec2) -> Option<Self> {
        Self::ALWAYS.clip(DVec2::X, (low.x, high.x), direction.x)?.clip(DVec2::Y, (low.y, high.y), direction.y)
    }

    #[inline]
    pub(super) fn of_disc(center: DVec2, radius: f64, direction: DVec2) -> Option<Self> {
        let (speed_squared, miss) = (direction.length_squared(), center.perp_dot(direction));
        let chord_squared = speed_squared * radius * radius - miss * miss;
        (chord_squared > 0.0).then(|| {
            let (middle, half) = (center.dot(direction), chord_squared.sqrt());
            Self::between((middle - half) / speed_squared, (middle + half) / speed_squared)
        })
    }
}

/// When `mover`, displaced by multiples of the non-zero `direction`, overlaps `piece`.
#[inline]
pub(crate) fn span(mover: &Piece, direction: DVec2, piece: &Piece) -> Option<Span> {
    match (mover, piece) {
        (&Piece::Circle { center, radius }, _) => round_span(radius, direction, piece.translated(-center)),
        (_, &Piece::Circle { center, radius }) => round_span(radius, -direction, mover.translated(-center)),
        _ => {
            let ((min, max), (piece_min, piece_max)) = (mover.corners(), piece.corners());
            let mut span = Span::of_box(piece_min - max, piece_max - min, direction)?;
            for axis in [mover.slant(), piece.slant()].into_iter().flatten() {
                span = span.clip(axis, mover.overlap_range(piece, axis), direction.dot(axis))?;
            }
            Some(span)
        }
    }
}

/// For a circle at the origin: the span of its centre in `piece` grown by `radius`, which is a union of boxes and discs.
fn round_span(radius: f64, direction: DVec2, piece: Piece) -> Option<Span> {
    let disc = |center| Span::of_disc(center, radius, direction);
    let (min, max) = piece.corners();
    let grown = |by: DVec2| Span::of_box(min - by, max + by, direction);
    match (piece, piece.slant()) {
        (Piece::Circle { center, radius: own }, _) => Span::of_disc(center, radius + own, direction),
        (Piece::Edge { a, b }, Some(normal)) => {
            let (normal, along) = (normal.normalize(), b - a);
            let band = Span::ALWAYS
                .clip(normal, (a.dot(normal) - radius, a.dot(normal) + radius), direction.dot(normal))
                .and_then(|band| band.clip(along, (a.dot(along), b.dot(along)), direction.dot(along)));
            union([band, disc(a), disc(b)])
        }
        _ => {
            grown(DVec2::splat(radius))?;
            let [wide, tall] = DVec2::AXES.map(|axis| grown(axis * radius));
            union([wide, tall, disc(min), disc(max), disc(min.with_x(max.x)), disc(min.with_y(max.y))])
        }
    }
}

fn union<const N: usize>(parts: [Option<Span>; N]) -> Option<Span> {
    let parts = parts.into_iter().flatten().map(|part| Span::between(part.enter, part.exit));
    parts.reduce(|all, part| Span::between(all.enter.min(part.enter), all.exit.max(part.exit)))
}
