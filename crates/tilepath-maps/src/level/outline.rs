//! The shapes of objects, and the cells that they cover.

use kurbo::{Affine, Line, PathEl, Point, Shape, Vec2};
use tilepath::{Cell, Rect};

use crate::{Error, Frame};

/// How much of a cell's width is its middle. A shape that was drawn a little too large stays out of the
/// middles of the cells around it.
const MIDDLE: f64 = 0.75;

/// A polygon, a chain of lines, or a point.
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

    /// Shows `visit` the blocks of `area` that lie well inside the outline, and the single cells near its
    /// edges. It goes by halves, so a large shape costs what its rim does.
    pub fn scan(&self, frame: &Frame, area: Rect, visit: &mut Visit<'_>) -> Result<(), Error> {
        let Some(block) = frame.cells_near(self.bounds()).intersection(area) else { return Ok(()) };
        let scan = Scan { outline: self, frame, reach: frame.reach() };
        scan.descend(block, &self.edges().collect::<Vec<_>>(), visit)
    }

    /// The cell of an outline that is one point.
    pub fn only_cell(&self, frame: &Frame) -> Option<Cell> {
        if let [Point { x, y }] = self.points[..] { Some(frame.cell_at([x, y])) } else { None }
    }

    /// Whether the outline reaches into a cell's middle. `edges` are those that the scan gave for the cell.
    pub fn covers(&self, frame: &Frame, cell: Cell, edges: &[Line]) -> bool {
        let centre = frame.point(cell);
        let middle = Self { points: frame.corners(), is_closed: true };
        let sides: Vec<_> =
            middle.moved(Affine::scale(MIDDLE).then_translate(centre.to_vec2())).edges().collect();
        self.is_closed && encloses(edges, centre)
            || self.points.first().is_some_and(|&first| encloses(&sides, first))
            || sides.iter().any(|&side| crosses(edges, side))
    }

    fn edges(&self) -> impl Iterator<Item = Line> {
        let ends = self.points.iter().skip(1).chain(self.points.first().filter(|_| self.is_closed));
        self.points.iter().zip(ends).map(|(&start, &end)| Line::new(start, end))
    }
}

/// Part of the area that an outline is scanned over.
pub(crate) enum Part<'a> {
    Inside(Rect),
    /// A cell, with every edge that passes between its neighbours or to the right of them.
    Rim(Cell, &'a [Line]),
}

type Visit<'a> = dyn FnMut(Part<'_>) -> Result<(), Error> + 'a;

struct Scan<'a> {
    outline: &'a Outline,
    frame: &'a Frame,
    reach: Vec2,
}

impl Scan<'_> {
    fn descend(&self, block: Rect, edges: &[Line], visit: &mut Visit<'_>) -> Result<(), Error> {
        let (min, max) = (block.min(), block.max());
        let diagonal = |from, to| kurbo::Rect::from_points(self.frame.point(from), self.frame.point(to));
        let centres = diagonal(min, max).union(diagonal(Cell::new(min.x, max.y), Cell::new(max.x, min.y)));
        let pixels = centres.inflate(2.0 * self.reach.x, 2.0 * self.reach.y);
        let onward = kurbo::Rect { x1: f64::INFINITY, ..pixels };
        let edges: Vec<_> =
            edges.iter().copied().filter(|edge| edge.bounding_box().overlaps(onward)).collect();

        if !edges.iter().any(|&edge| touches(edge, pixels)) {
            let is_inside = self.outline.is_closed && encloses(&edges, pixels.center());
            return if is_inside { visit(Part::Inside(block)) } else { Ok(()) };
        }
        let (x, y) = (min.x + (block.width() / 2) as i32, min.y + (block.height() / 2) as i32);
        let (end, start) = match block.width() > block.height() {
            _ if min == max => return visit(Part::Rim(min, &edges)),
            true => ((x - 1, max.y), (x, min.y)),
            false => ((max.x, y - 1), (min.x, y)),
        };
        self.descend(Rect::new(min, end), &edges, visit)?;
        self.descend(Rect::new(start, max), &edges, visit)
    }
}

/// Its sign tells which side of a line a point is on.
fn side(line: Line, point: Point) -> f64 {
    (line.p1 - line.p0).cross(point - line.p0)
}

fn touches(edge: Line, area: kurbo::Rect) -> bool {
    let kurbo::Rect { x0, y0, x1, y1 } = area;
    let sides = [(x0, y0), (x1, y0), (x0, y1), (x1, y1)].map(|corner| side(edge, corner.into()));
    edge.bounding_box().overlaps(area)
        && sides.iter().any(|&side| side >= 0.0)
        && sides.iter().any(|&side| side <= 0.0)
}

pub(super) fn crosses(edges: &[Line], line: Line) -> bool {
    let parts = |one: Line, other: Line| {
        let (start, end) = (side(one, other.p0), side(one, other.p1));
        start * end <= 0.0 && start != end
    };
    edges.iter().any(|&edge| parts(edge, line) && parts(line, edge))
}

fn encloses(edges: &[Line], Point { x, y }: Point) -> bool {
    let passes_right = |&&Line { p0, p1 }: &&Line| {
        (p0.y > y) != (p1.y > y) && x < p0.x + (y - p0.y) / (p1.y - p0.y) * (p1.x - p0.x)
    };
    edges.iter().filter(passes_right).count() % 2 == 1
}
