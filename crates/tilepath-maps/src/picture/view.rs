//! Which part of a grid is drawn, how large, and where.

use kurbo::Vec2;
use tilepath::{Cell, Grid, Hex, Rect, Shape};

/// The pixels that the panels may fill, and those for a trace whose numbers can then be read.
const ROOM: Vec2 = Vec2::new(1440.0, 1120.0);
const ROOM_FOR_NUMBERS: Vec2 = Vec2::new(2400.0, 1700.0);

/// Pixels to a cell: the least for shapes in place of an image, the most, and those for F, G and H.
const SHAPES: f64 = 8.0;
const LARGEST: f64 = 44.0;
pub const NUMBERS: f64 = 64.0;

const MAX_FLOORS: i32 = 24;

/// From the centre of a hex to a corner.
pub const HEX_RADIUS: f64 = 0.577_350_269_189_625_8;

/// A box of cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Extent {
    pub area: Rect,
    pub low: i32,
    pub high: i32,
}

impl Extent {
    pub fn of<T>(grid: &Grid<T>) -> Self {
        let low = grid.origin().z;
        Self { area: grid.bounds(), low, high: low + grid.depth() as i32 - 1 }
    }

    fn hull(self, other: Self) -> Self {
        Self {
            area: self.area.hull(other.area),
            low: self.low.min(other.low),
            high: self.high.max(other.high),
        }
    }

    /// With some of its surroundings, as far as they lie in `whole`.
    fn grown(self, margin: usize, floors: i32, whole: Self) -> Self {
        let margin = margin + self.area.width().max(self.area.height()) / 12;
        let area = self.area.grown(margin as u32).intersection(whole.area).unwrap_or(whole.area);
        Self { area, low: whole.low.max(self.low - floors), high: whole.high.min(self.high + floors) }
    }

    pub fn depth(self) -> usize {
        (self.high - self.low) as usize + 1
    }

    pub fn volume(self) -> usize {
        self.area.width() * self.area.height() * self.depth()
    }

    pub fn index(self, cell: Cell) -> Option<usize> {
        let (min, area) = (self.area.min(), self.area);
        (area.contains(cell) && (self.low..=self.high).contains(&cell.z)).then(|| {
            let row = (cell.z - self.low) as usize * area.height() + (cell.y - min.y) as usize;
            row * area.width() + (cell.x - min.x) as usize
        })
    }
}

/// What a panel shows: one floor, or all of them as an X-ray would.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Face {
    Floor(i32),
    Top,
    Front,
}

pub struct Panel {
    pub face: Face,
    pub corner: Vec2,
    pub size: Vec2,
    /// Where the centre of the cell at zero would be.
    zero: Vec2,
}

pub struct View {
    pub shape: Shape,
    pub extent: Extent,
    /// Pixels from a cell to the next.
    pub scale: f64,
    pub panels: Vec<Panel>,
    /// Of all the panels, with their rulers.
    pub size: Vec2,
}

impl View {
    /// The fullest view of a grid in which the cells of `subject` are clear to see.
    pub fn fit<T>(grid: &Grid<T>, subject: impl Iterator<Item = Cell>, has_numbers: bool) -> Self {
        let (whole, shape) = (Extent::of(grid), grid.shape());
        let boxes = subject.filter(|&cell| grid.contains(cell)).map(|cell| Extent {
            area: Rect::around(cell, 0),
            low: cell.z,
            high: cell.z,
        });
        let subject = boxes.reduce(Extent::hull).unwrap_or(whole);
        let (near, wide) = (subject.grown(2, 0, whole), subject.grown(8, 1, whole));

        let floors = |extent: Extent, room, least, most| {
            let faces = (extent.high - extent.low < MAX_FLOORS).then_some(extent.low..=extent.high)?;
            let view = Self::new(shape, extent, faces.map(Face::Floor).collect(), room, most);
            (view.scale >= least).then_some(view)
        };
        let numbered = |extent| floors(extent, ROOM_FOR_NUMBERS, NUMBERS, NUMBERS).filter(|_| has_numbers);
        numbered(whole)
            .or_else(|| numbered(near))
            .or_else(|| floors(whole, ROOM, SHAPES, LARGEST))
            .or_else(|| floors(wide, ROOM, if whole.depth() == 1 { 0.0 } else { SHAPES }, LARGEST))
            .unwrap_or_else(|| {
                Self::new(shape, subject.grown(8, 8, whole), vec![Face::Top, Face::Front], ROOM, LARGEST)
            })
    }

    fn new(shape: Shape, extent: Extent, faces: Vec<Face>, room: Vec2, largest: f64) -> Self {
        let (min, max) = (extent.area.min(), extent.area.max());
        let digits = [min.y, max.y, extent.low, extent.high].map(|value| value.to_string().len());
        let ruler = Vec2::new(
            16.0 + 7.0 * digits.into_iter().max().unwrap_or(1) as f64,
            if shape == Shape::Voxel { 52.0 } else { 22.0 },
        );
        let spans: Vec<_> = faces.iter().map(|&face| span(shape, extent, face)).collect();
        let slot = spans.iter().fold(Vec2::ZERO, |a, (_, b)| Vec2::new(a.x.max(b.x), a.y.max(b.y)));
        // A floor's heading needs room, however narrow the floor.
        let least_width =
            if faces.len() > 1 { if faces[0] == Face::Top { 190.0 } else { 90.0 } } else { 0.0 };
        let scale_in = |columns: usize| {
            let rows = faces.len().div_ceil(columns) as f64;
            let (width, height) = (room.x / columns as f64 - ruler.x, room.y / rows - ruler.y);
            let scale = (width / slot.x).min(height / slot.y).min(largest);
            // Whole pixels to a cell, or whole cells to a pixel, keep the cells even.
            if width < least_width {
                0.0
            } else if scale >= 1.0 {
                scale.floor()
            } else {
                1.0 / scale.recip().ceil()
            }
        };
        let columns = (1..=faces.len()).max_by(|&a, &b| scale_in(a).total_cmp(&scale_in(b))).unwrap_or(1);
        let (scale, columns) = (scale_in(columns), faces.len().div_ceil(faces.len().div_ceil(columns)));

        let (mut panels, mut size, mut next) = (Vec::new(), Vec2::ZERO, Vec2::ZERO);
        for (place, (face, (low, span))) in faces.into_iter().zip(spans).enumerate() {
            if place % columns == 0 {
                next = Vec2::new(0.0, size.y);
            }
            let (corner, span) = (next + ruler, (span * scale).ceil());
            panels.push(Panel { face, corner, size: span, zero: corner - low * scale });
            next.x = corner.x + span.x.max(least_width);
            size = Vec2::new(size.x.max(next.x), size.y.max(corner.y + span.y));
        }
        Self { shape, extent, scale, panels, size }
    }

    /// Whether each cell is a shape of its own.
    pub fn has_shapes(&self) -> bool {
        self.scale >= SHAPES && !self.is_projected()
    }

    pub fn is_projected(&self) -> bool {
        self.panels[0].face == Face::Top
    }

    /// Where a cell's centre falls in a panel, whether or not the panel shows it.
    pub fn place(&self, panel: &Panel, cell: Cell) -> Vec2 {
        panel.zero + project(self.shape, panel.face, cell) * self.scale
    }

    /// Each place at which a cell is shown.
    pub fn spots(&self, cell: Cell) -> impl Iterator<Item = Vec2> {
        let is_inside = self.extent.index(cell).is_some();
        let panels = self.panels.iter().filter(move |panel| is_inside && panel.has_floor(cell.z));
        panels.map(move |panel| self.place(panel, cell))
    }

    /// The cells of a panel. Of a huge volume, only some of those behind each other.
    pub fn cells(&self, panel: &Panel) -> impl Iterator<Item = Cell> + use<> {
        let Extent { area, low, high } = self.extent;
        let stride = self.extent.volume().div_ceil(1 << 23);
        let (floors, rows) = match panel.face {
            Face::Floor(z) => ((z..z + 1).step_by(1), 1),
            Face::Top => ((low..high + 1).step_by(stride), 1),
            Face::Front => ((low..high + 1).step_by(1), stride),
        };
        let (min, max) = (area.min(), area.max());
        let lines = floors.flat_map(move |z| (min.y..max.y + 1).step_by(rows).map(move |y| (y, z)));
        lines.flat_map(move |(y, z)| (min.x..max.x + 1).map(move |x| Cell { x, y, z }))
    }

    /// Each cell of each panel, with its place.
    pub fn all(&self) -> impl Iterator<Item = (Cell, Vec2)> {
        self.panels
            .iter()
            .flat_map(move |panel| self.cells(panel).map(move |cell| (cell, self.place(panel, cell))))
    }

    /// The corners of the cell whose centre is at `centre`.
    pub fn corners(&self, centre: Vec2) -> impl Iterator<Item = Vec2> {
        const R: f64 = HEX_RADIUS;
        let corners: &[(f64, f64)] = match self.shape {
            Shape::Hex(_) => {
                &[(0.0, -R), (0.5, -R / 2.0), (0.5, R / 2.0), (0.0, R), (-0.5, R / 2.0), (-0.5, -R / 2.0)]
            }
            _ => &[(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)],
        };
        corners.iter().map(move |&corner| centre + upright(self.shape, corner) * self.scale)
    }

    /// The pixels from a column to the next, and from a row to the next.
    pub fn pitch(&self) -> Vec2 {
        let height = if matches!(self.shape, Shape::Hex(_)) { 1.5 * HEX_RADIUS } else { 1.0 };
        upright(self.shape, (1.0, height)) * self.scale
    }
}

impl Panel {
    pub fn has_floor(&self, z: i32) -> bool {
        !matches!(self.face, Face::Floor(floor) if floor != z)
    }
}

/// Turns what is given for hexes with pointed tops to suit those with flat ones.
fn upright(shape: Shape, (x, y): (f64, f64)) -> Vec2 {
    if matches!(shape, Shape::Hex(Hex::OddQ | Hex::EvenQ)) { Vec2::new(y, x) } else { Vec2::new(x, y) }
}

fn project(shape: Shape, face: Face, cell: Cell) -> Vec2 {
    let point = shape.centre(cell);
    Vec2::new(point.x, if face == Face::Front { -point.z } else { point.y })
}

/// The top left corner and the size of a face, in cell widths.
fn span(shape: Shape, Extent { area, low, high }: Extent, face: Face) -> (Vec2, Vec2) {
    // Hexes that stick out are within one cell of a corner.
    let corners = [area.min().on_floor(low), area.max().on_floor(high)].into_iter().flat_map(|corner| {
        let near = Rect::around(corner, 1).cells().filter(|&cell| area.contains(cell));
        near.map(move |cell| project(shape, face, cell.on_floor(corner.z)).to_point())
    });
    let centres = corners.map(|point| kurbo::Rect::from_points(point, point)).reduce(|a, b| a.union(b));
    let half = upright(shape, (0.5, if matches!(shape, Shape::Hex(_)) { HEX_RADIUS } else { 0.5 }));
    let outer = centres.unwrap_or_default().inflate(half.x, half.y);
    (outer.origin().to_vec2(), outer.size().to_vec2())
}
