//! Where an editor's cells lie among its pixels.

use kurbo::{Affine, Point, Vec2};
use tilepath::{Cell, Hex, Rect};

/// Converts between a grid's cells, the editor's tile coordinates, and the pixels of the map as the editor
/// draws it.
///
/// Tiles and cells differ only on a staggered isometric map. Its grid is turned by 45°, so that diamonds
/// that share an edge are adjacent cells, and the corners that the map leaves are walls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    lattice: Lattice,
    tiles: Rect,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Lattice {
    /// Takes the unit square to the cell `(0, 0)`.
    Squares(Affine),
    Staggered(Affine, Hex),
    Hexes(Honeycomb),
}

/// Hexes in rows. Columns are the same with x and y swapped.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Honeycomb {
    layout: Hex,
    width: f64,
    /// From one row to the next.
    pitch: f64,
    /// The height of a hex's pointed end.
    tip: f64,
}

/// Swaps a pair if the shifted lines are columns.
fn as_rows<N>(layout: Hex, [x, y]: [N; 2]) -> [N; 2] {
    if matches!(layout, Hex::OddR | Hex::EvenR) { [x, y] } else { [y, x] }
}

/// 1 for a row or column that is shifted, and otherwise 0.
fn shift(layout: Hex, line: i64) -> i64 {
    (line + i64::from(matches!(layout, Hex::EvenR | Hex::EvenQ))) & 1
}

fn clamped(axes: [i64; 2]) -> Cell {
    axes.map(|axis| axis.clamp(i32::MIN.into(), i32::MAX.into()) as i32).into()
}

impl Frame {
    pub(crate) fn squares(to_pixels: Affine, tiles: Rect) -> Self {
        Self { lattice: Lattice::Squares(to_pixels), tiles }
    }

    pub(crate) fn staggered(layout: Hex, size: [f64; 2], tiles: Rect) -> Self {
        // Tiled halves a tile's size in whole pixels.
        let [x, y] = size.map(|side| (side / 2.0).floor());
        let to_pixels = Affine::new([x, y, -x, y, (shift(layout, 0) + 1) as f64 * x, 0.0]);
        Self { lattice: Lattice::Staggered(to_pixels, layout), tiles }
    }

    pub(crate) fn hexes(layout: Hex, size: [f64; 2], side: f64, tiles: Rect) -> Self {
        let [width, height] = as_rows(layout, size);
        let (width, tip) = ((width / 2.0).floor() * 2.0, ((height - side) / 2.0).trunc());
        Self { lattice: Lattice::Hexes(Honeycomb { layout, width, pitch: tip + side, tip }), tiles }
    }

    /// The pixel at the centre of a cell.
    pub fn centre(&self, cell: impl Into<Cell>) -> [f64; 2] {
        let Point { x, y } = self.point(cell.into());
        [x, y]
    }

    /// The cell that holds a pixel. It may be off the grid.
    pub fn cell_at(&self, pixel: [f64; 2]) -> Cell {
        match self.lattice {
            Lattice::Squares(to_pixels) | Lattice::Staggered(to_pixels, _) => {
                // Not the inverse matrix, whose rounding would move a pixel on an edge to the cell before.
                let [a, b, c, d, left, top] = to_pixels.as_coeffs();
                let (x, y) = (pixel[0] - left, pixel[1] - top);
                clamped([x * d - y * c, y * a - x * b].map(|n| (n / to_pixels.determinant()).floor() as i64))
            }
            Lattice::Hexes(Honeycomb { layout, width, pitch, tip }) => {
                let [x, y] = as_rows(layout, pixel);
                let column = |row: f64| x / width - shift(layout, row as i32 as i64) as f64 / 2.0;
                let row = (y / pitch).floor();
                let aside = (column(row).rem_euclid(1.0) * 2.0 - 1.0).abs();
                let row = if y - row * pitch < tip * aside { row - 1.0 } else { row };
                clamped(as_rows(layout, [column(row).floor() as i64, row as i64]))
            }
        }
    }

    /// The editor's tiles, in its own coordinates.
    pub fn tiles(&self) -> Rect {
        self.tiles
    }

    /// Whether tiles and cells differ.
    pub fn is_staggered(&self) -> bool {
        matches!(self.lattice, Lattice::Staggered(..))
    }

    /// The cell for the editor's coordinates of a tile.
    pub fn cell_of_tile(&self, tile: impl Into<Cell>) -> Cell {
        let tile = tile.into();
        let Lattice::Staggered(_, layout) = self.lattice else { return tile };
        let [along, line] = as_rows(layout, [tile.x, tile.y].map(i64::from));
        // In halves of a tile.
        let [x, y] = as_rows(layout, [2 * along + shift(layout, line), line]);
        let x = x - shift(layout, 0);
        clamped([(y + x) / 2, (y - x) / 2]).on_floor(tile.z)
    }

    /// The editor's coordinates for a cell.
    pub fn tile_of_cell(&self, cell: impl Into<Cell>) -> Cell {
        let cell = cell.into();
        let Lattice::Staggered(_, layout) = self.lattice else { return cell };
        let [x, y] = [cell.x, cell.y].map(i64::from);
        let [halves, line] = as_rows(layout, [x - y + shift(layout, 0), x + y]);
        clamped(as_rows(layout, [halves >> 1, line])).on_floor(cell.z)
    }

    /// The cells that hold all the tiles.
    pub(crate) fn bounds(&self) -> Rect {
        let (min, max) = (self.tiles.min(), self.tiles.max());
        let corners = [min, max, Cell::new(min.x, max.y), Cell::new(max.x, min.y)];
        let [a, b, c, d] = corners.map(|tile| self.cell_of_tile(tile));
        Rect::new(a, b).hull(Rect::new(c, d))
    }

    /// The cells that hold these pixels, and those next to them.
    pub(crate) fn cells_near(&self, kurbo::Rect { x0, y0, x1, y1 }: kurbo::Rect) -> Rect {
        let [a, b, c, d] = [[x0, y0], [x1, y1], [x0, y1], [x1, y0]].map(|pixel| self.cell_at(pixel));
        Rect::new(a, b).hull(Rect::new(c, d)).grown(1)
    }

    /// How far a cell extends from its centre.
    pub(crate) fn reach(&self) -> Vec2 {
        self.corners().iter().fold(Vec2::ZERO, |most, at| Vec2::new(most.x.max(at.x), most.y.max(at.y)))
    }

    pub(crate) fn is_orthogonal(&self) -> bool {
        matches!(self.lattice, Lattice::Squares(to_pixels) if to_pixels.as_coeffs()[1..3] == [0.0; 2])
    }

    pub(crate) fn layout(&self) -> Option<Hex> {
        if let Lattice::Hexes(hexes) = self.lattice { Some(hexes.layout) } else { None }
    }

    pub(crate) fn point(&self, cell: Cell) -> Point {
        match self.lattice {
            Lattice::Squares(to_pixels) | Lattice::Staggered(to_pixels, _) => {
                to_pixels * Point::new(f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5)
            }
            Lattice::Hexes(Honeycomb { layout, width, pitch, tip }) => {
                let [column, row] = as_rows(layout, [cell.x, cell.y]);
                let x = (f64::from(column) + (shift(layout, row.into()) + 1) as f64 / 2.0) * width;
                let [x, y] = as_rows(layout, [x, f64::from(row) * pitch + (pitch + tip) / 2.0]);
                Point::new(x, y)
            }
        }
    }

    /// The corners of a cell, measured from its centre.
    pub(crate) fn corners(&self) -> Vec<Point> {
        match self.lattice {
            Lattice::Squares(to_pixels) | Lattice::Staggered(to_pixels, _) => {
                let linear = to_pixels.with_translation(Vec2::ZERO);
                [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|at| linear * Point::from(at)).into()
            }
            Lattice::Hexes(Honeycomb { layout, width, pitch, tip }) => {
                let (x, side, end) = (width / 2.0, (pitch - tip) / 2.0, (pitch + tip) / 2.0);
                let corners = [[0.0, -end], [x, -side], [x, side], [0.0, end], [-x, side], [-x, -side]];
                corners.map(|at| as_rows(layout, at)).map(|[x, y]| Point::new(x, y)).into()
            }
        }
    }
}
