//! The shapes of objects, and the cells that they cover.

use kurbo::{Affine, Line, PathEl, Point, Shape};
use tilepath::{Cell, Rect};

use crate::Frame;

/// How much of a cell's width is its middle. A shape that was drawn a little too large stays out of the
/// middles of the cells around it.
const MIDDLE: f64 = 0.75;

/// A polygon, a chain of lines, or a point.
#[derive(Clone)]
pub(crate) struct Outline {
    pub points: Vec<Point>,
    pub is_closed: bool,
}

impl Outline {
    pub fn of(shape: impl Shape) -> Self {
        let (mut points, tolerance) = (Vec::new(), shape.bounding_box().size().max_side() / 2000.0);
        kurbo::flatten(shape.path_elements(tolerance), tolerance, |part: PathEl| {
            points.extend(part.end_point())
        });
        Self { points, is_closed: true }
    }

    pub fn moved(&self, by: Affine) -> Self {
        Self { points: self.points.iter().map(|&point| by * point).collect(), ..*self }
    }

    pub fn bounds(&self) -> kurbo::Rect {
        let first = self.points.first().copied().unwrap_or_default();
        self.points.iter().fold(kurbo::Rect::from_points(first, first), |all, &point| all.union_pt(point))
    }

    /// The cells of `area` that the outline could touch, and those next to them.
    pub fn surroundings(&self, frame: &Frame, area: Rect) -> impl Iterator<Item = Cell> + use<> {
        let kurbo::Rect { x0, y0, x1, y1 } = self.bounds();
        let [a, b, c, d] = [[x0, y0], [x1, y1], [x0, y1], [x1, y0]].map(|pixel| frame.cell_at(pixel));
        Rect::new(a, b).hull(Rect::new(c, d)).grown(1).intersection(area).into_iter().flat_map(Rect::cells)
    }

    /// The cells of `area` into whose middle the outline reaches. A point covers the cell that it is in.
    pub fn cells(&self, frame: &Frame, area: Rect) -> impl Iterator<Item = Cell> {
        let middle = Self { points: frame.corners(), is_closed: true }.moved(Affine::scale(MIDDLE));
        self.surroundings(frame, area).filter(move |&cell| {
            let centre = frame.point(cell).to_vec2();
            match self.points[..] {
                [] => false,
                [only] => frame.cell_at([only.x, only.y]) == cell,
                [first, ..] => {
                    self.contains(centre.to_point())
                        || middle.contains(first - centre)
                        || middle.edges().any(|edge| self.crosses(edge + centre))
                }
            }
        })
    }

    pub fn crosses(&self, line: Line) -> bool {
        let side = |line: Line, point: Point| (line.p1 - line.p0).cross(point - line.p0);
        let parts = |one: Line, other: Line| {
            let (start, end) = (side(one, other.p0), side(one, other.p1));
            start * end <= 0.0 && start != end
        };
        self.edges().any(|edge| parts(edge, line) && parts(line, edge))
    }

    fn contains(&self, Point { x, y }: Point) -> bool {
        let passes_right = |&Line { p0, p1 }: &Line| {
            (p0.y > y) != (p1.y > y) && x < p0.x + (y - p0.y) / (p1.y - p0.y) * (p1.x - p0.x)
        };
        self.is_closed && self.edges().filter(passes_right).count() % 2 == 1
    }

    fn edges(&self) -> impl Iterator<Item = Line> {
        let ends = self.points.iter().skip(1).chain(self.points.first().filter(|_| self.is_closed));
        self.points.iter().zip(ends).map(|(&start, &end)| Line::new(start, end))
    }
}
