//! The edges of a polygon or a polyline, where they stand in the world.

use glam::{DMat2, DVec2, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles};

use super::convex::{Convex, Piece, Polygon, Skeleton};
use super::tree::EdgeTree;
use super::{Aabb, Chain, SweptAabb};

/// Points, and the map that takes them into the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contour<'a> {
    points: &'a [Vec2],
    tree: Option<&'a EdgeTree>,
    pub(super) is_closed: bool,
    is_small_convex: bool,
    origin: DVec2,
    matrix: DMat2,
}

impl<'a> Contour<'a> {
    #[inline(always)]
    pub(super) fn of_chain(chain: &'a Chain, origin: DVec2, matrix: DMat2) -> Self {
        let (points, tree) = (chain.points(), chain.tree.as_ref());
        Self { points, tree, is_closed: chain.is_closed(), is_small_convex: chain.is_small_convex, origin, matrix }
    }

    /// A box's four corners, or a segment's two ends.
    #[inline(always)]
    pub(super) fn of_few(points: &'a [Vec2], origin: DVec2, matrix: DMat2) -> Self {
        let is_closed = points.len() > 2;
        Self { points, tree: None, is_closed, is_small_convex: is_closed, origin, matrix }
    }

    /// Rounded as a box's corner is, so that the two can meet exactly.
    #[inline(always)]
    pub(super) fn vertex(&self, point: Vec2) -> Vec2 {
        (self.origin + self.matrix * point.as_dvec2()).as_vec2()
    }

    /// Fills `polygon`, which is empty, and returns it, if this is small and convex and has not been scaled flat.
    #[inline]
    pub(super) fn as_polygon<'p>(&self, polygon: &'p mut Polygon) -> Option<&'p Polygon> {
        (self.is_small_convex && self.matrix.determinant() != 0.0).then(|| {
            self.points.iter().for_each(|&point| polygon.push(self.vertex(point).as_dvec2()));
            &*polygon
        })
    }

    /// The edge between two vertices that follow each other.
    #[inline(always)]
    fn edge(&self, a: Vec2, b: Vec2) -> Piece {
        let ends = Vec4::from((a, b));
        let ends = if self.matrix.determinant() < 0.0 { ends.zwxy() } else { ends };
        Piece {
            a: ends.xy(),
            b: ends.zw(),
            radius: 0.0,
            skeleton: if self.is_closed { Skeleton::Edge } else { Skeleton::Segment },
        }
    }

    #[inline(always)]
    fn numbered_edge(&self, index: usize) -> Piece {
        self.edge(self.vertex(self.points[index]), self.vertex(*self.points.get(index + 1).unwrap_or(&self.points[0])))
    }

    /// Visits every edge, for as long as `visit` returns true. Tells if it always did.
    #[inline(always)]
    pub(crate) fn all_edges(&self, mut visit: impl FnMut(Piece) -> bool) -> bool {
        let [first, rest @ ..] = self.points else { return true };
        let (start, rest) = if self.is_closed { (rest.last().unwrap_or(first), self.points) } else { (first, rest) };
        let mut previous = self.vertex(*start);
        for &point in rest {
            let vertex = self.vertex(point);
            if !visit(self.edge(std::mem::replace(&mut previous, vertex), vertex)) {
                return false;
            }
        }
        true
    }

    /// From the first point on.
    pub(super) fn edges_in_order(&self) -> impl Iterator<Item = Piece> {
        (0..self.points.len() - usize::from(!self.is_closed)).map(|index| self.numbered_edge(index))
    }

    /// [`all_edges`](Self::all_edges), but it may leave out those that do not meet `area`.
    #[inline(always)]
    pub(crate) fn edges_in(&self, area: Aabb, mut visit: impl FnMut(Piece) -> bool) -> bool {
        if self.tree.is_none() {
            self.all_edges(visit)
        } else if cfg!(target_family = "wasm") {
            // One copy of the search in place of twenty, since every player downloads them.
            self.edges_in_tree(area, &mut visit as &mut dyn FnMut(Piece) -> bool)
        } else {
            self.edges_in_tree(area, visit)
        }
    }

    #[inline(never)]
    fn edges_in_tree(self, area: Aabb, mut visit: impl FnMut(Piece) -> bool) -> bool {
        match self.search(area.min.as_dvec2(), area.max.as_dvec2(), DVec2::ZERO) {
            Some((tree, area, _)) => tree.near(
                area,
                #[inline(always)]
                |index| visit(self.numbered_edge(index)),
            ),
            None => self.all_edges(&mut visit as &mut dyn FnMut(Piece) -> bool),
        }
    }

    /// Visits at least every edge that `beam` meets within `limit`. `visit` returns a new limit.
    #[inline(always)]
    pub(crate) fn edges_along(&self, beam: &SweptAabb, limit: f64, mut visit: impl FnMut(Piece) -> f64) {
        if self.tree.is_none() {
            self.all_edges(
                #[inline(always)]
                |edge| visit(edge) >= 0.0,
            );
        } else {
            self.edges_along_tree(beam, limit, &mut visit);
        }
    }

    #[inline(never)]
    fn edges_along_tree(self, beam: &SweptAabb, limit: f64, visit: &mut dyn FnMut(Piece) -> f64) {
        match self.search(beam.min, beam.max, beam.direction * limit) {
            Some((tree, start, delta)) => tree.along(start, delta, |index| {
                let left = visit(self.numbered_edge(index));
                if left < limit { (left / limit) as f32 } else { 1.0 }
            }),
            None => _ = self.all_edges(|edge| visit(edge) >= 0.0),
        }
    }

    /// The tree, with a box and its displacement taken into the points' own space, unless there is no way to do that.
    #[inline(always)]
    fn search(&self, min: DVec2, max: DVec2, delta: DVec2) -> Option<(&'a EdgeTree, Aabb, Vec2)> {
        let tree = self.tree?;
        // For the rounding of vertices.
        let margin = (max.max(-min) + delta.abs()) * f64::from(f32::EPSILON) + self.origin.abs() * 1e-15 + 1e-25;
        let (mut middle, mut half, mut delta) = ((min + max) * 0.5 - self.origin, (max - min) * 0.5 + margin, delta);
        if self.matrix != DMat2::IDENTITY {
            let inverse = self.matrix.try_inverse()?;
            half = inverse.abs() * (half + middle.abs() * 1e-12);
            (middle, delta) = (inverse * middle, inverse * delta);
        }
        let is_in_range = (middle.abs() + half + delta.abs()).cmplt(DVec2::splat(1e30)).all();
        is_in_range.then(|| (tree, Aabb::holding(middle - half, middle + half), delta.as_vec2()))
    }

    /// Whether `point` is inside, by its winding number. A point on the outline is not.
    pub(crate) fn contains(&self, point: DVec2, bounds: Aabb) -> bool {
        let (to_min, to_max) = (point - bounds.min.as_dvec2(), bounds.max.as_dvec2() - point);
        if !self.is_closed || to_min.min(to_max).min_element() <= 0.0 {
            return false;
        }
        // The shortest way out of the bounds crosses the fewest edges. In what follows, it leads along +x.
        let is_along_y = to_min.y.min(to_max.y) < to_min.x.min(to_max.x);
        let across = |vector: DVec2| if is_along_y { vector.yx() } else { vector };
        let (back, on) = (across(to_min).x, across(to_max).x);
        let (sign, length) = if back < on { (-1.0, back) } else { (1.0, on) };
        let beam = SweptAabb::new((point, point), across(DVec2::new(sign, 0.0)), length);
        let (mut winding, mut is_on) = (0, false);
        self.edges_along(&beam, length, |edge| {
            let [a, b] = [edge.a, edge.b].map(|end| across(end.as_dvec2() - point) * DVec2::new(sign, 1.0));
            let side = (edge.a.as_dvec2() - point).dot(edge.outward()) * if is_along_y { -sign } else { sign };
            is_on |= (side == 0.0) & (a.min(b).cmple(DVec2::ZERO) & a.max(b).cmpge(DVec2::ZERO)).all();
            winding += i32::from((a.y <= 0.0) & (0.0 < b.y) & (side > 0.0));
            winding -= i32::from((b.y <= 0.0) & (0.0 < a.y) & (side < 0.0));
            length
        });
        !is_on && winding != 0
    }

    /// Whether `point` is inside by more than `depth` on each axis.
    fn holds(&self, point: DVec2, depth: f64, bounds: Aabb) -> bool {
        let corners = [DVec2::ONE, DVec2::NEG_ONE, DVec2::ONE.perp(), DVec2::NEG_ONE.perp()];
        corners.iter().all(|&corner| self.contains(point + corner * depth, bounds))
    }

    /// Whether some of a line that crosses no edge is inside by more than `depth`. It may have got in by a corner.
    pub(super) fn has_part_of(&self, [from, to]: [DVec2; 2], depth: f64, bounds: Aabb) -> bool {
        let ((way, length), near) = ((to - from).normalize_and_length(), 4.0 * depth);
        let is_way_in = |corner: DVec2| {
            let (along, across) = ((corner - from).dot(way), (corner - from).perp_dot(way));
            // The sharper the corner, the farther in the line has to go.
            let mut tries = [1.0, -1.0, 8.0, -8.0, 64.0, -64.0].into_iter().map(|step| along + step * near);
            across.abs() <= near
                && (-near..=length + near).contains(&along)
                && tries.any(|at| self.holds(from + way * at.clamp(0.0, length), depth, bounds))
        };
        let area = Aabb::holding(from.min(to) - near, from.max(to) + near);
        self.is_closed
            && (self.holds(from.midpoint(to), depth, bounds) || !self.edges_in(area, |edge| !is_way_in(edge.anchor())))
    }

    /// Whether the way along `delta` begins inside. The step is a power of two, so one along an edge stays on it.
    pub(super) fn leads_inside(&self, corner: DVec2, delta: DVec2, bounds: Aabb) -> bool {
        self.contains(corner + delta / f64::from(1 << 22), bounds)
    }

    /// A vertex that is farthest along `direction`.
    pub(super) fn support(&self, direction: DVec2) -> DVec2 {
        let vertices = self.points.iter().map(|&point| self.vertex(point).as_dvec2());
        vertices
            .reduce(|best, vertex| if (vertex - best).dot(direction) > 0.0 { vertex } else { best })
            .unwrap_or_default()
    }

    /// A point that is `depth` inside its first edge, or on that edge if it has no inside.
    pub(super) fn inner_point(&self, depth: f64) -> DVec2 {
        let edge = self.numbered_edge(0);
        let inward = if self.is_closed { -edge.outward().normalize_or_zero() } else { DVec2::ZERO };
        (edge.a.as_dvec2() + edge.b.as_dvec2()) * 0.5 + inward * 2.0 * depth
    }

    /// Whether it is one segment that is parallel to `direction`.
    pub(super) fn lies_along(&self, direction: DVec2) -> bool {
        self.points.len() == 2 && self.numbered_edge(0).outward().dot(direction) == 0.0
    }
}
