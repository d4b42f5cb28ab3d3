//! Builds a scene's grid.

use tilepath::{Grid, Shape};

use super::load::{KNOWN_TILES, Loader};
use super::schema;
use super::source::Raw;
use crate::{Error, MapTile, rows};

impl<'a> Loader<'a, '_> {
    pub fn grid(&self, raw: Raw<'a>, spec: &schema::Grid<'a>) -> Result<Grid<MapTile>, Error> {
        let source = self.source;
        let mut grid = match (self.shape, spec.rows, spec.floors) {
            (Shape::Square, Some(rows), None) => self.floor(rows)?,
            (Shape::Hex(layout), Some(rows), None) => {
                self.floor(rows)?.with_hexes(layout).map_err(|error| source.error(raw, error))?
            }
            (Shape::Voxel, None, Some(floors)) => self.floors(floors)?,
            (Shape::Voxel, rows, _) => {
                let cause =
                    "voxels take floors in place of rows: a list of the rows of each, the lowest first";
                return Err(source.error(rows.unwrap_or(raw), cause));
            }
            (_, _, Some(floors)) => return Err(source.error(floors, r#"floors need "shape": "voxel""#)),
            (_, None, None) => return Err(source.error(raw, "missing key `rows`")),
        };
        for (name, &layer) in &spec.layers {
            let mut values = self.layer_values(name, layer, &grid)?.into_iter();
            grid.edit(grid.bounds(), |_, tile| tile.layers.extend(values.next()));
        }
        if let Some(origin) = spec.origin {
            grid = grid.with_origin(self.cell(origin)?).map_err(|error| source.error(origin, error))?;
        }
        for &axis in &spec.wrap {
            grid = grid.with_wrap(source.parse(axis)?).map_err(|error| source.error(axis, error))?;
        }
        spec.links.iter().try_for_each(|&link| self.link(link, &mut grid))?;
        Ok(grid)
    }

    fn floor(&self, raw: Raw<'a>) -> Result<Grid<MapTile>, Error> {
        let source = self.source;
        let row = |row| Ok((source.line(row), source.parse::<String>(row)?));
        let rows: Vec<_> =
            source.parse::<Vec<Raw<'a>>>(raw)?.into_iter().map(row).collect::<Result<_, Error>>()?;
        rows::grid(&rows, |symbol| self.tile(symbol), || KNOWN_TILES.into())
            .map_err(|error| Error { line: error.line.or(Some(source.line(raw))), ..error })
    }

    fn floors(&self, raw: Raw<'a>) -> Result<Grid<MapTile>, Error> {
        // The stack stops at the first error, so that is about the floor last read.
        let mut last = raw;
        let floors = self.source.parse::<Vec<Raw<'a>>>(raw)?.into_iter().inspect(|&floor| last = floor);
        Grid::stack(floors.map(|floor| self.floor(floor)))
            .map_err(|error| Error { line: error.line.or(Some(self.source.line(last))), ..error })
    }

    /// A layer's values, in the order of the tiles.
    fn layer_values(&self, name: &str, raw: Raw<'a>, grid: &Grid<MapTile>) -> Result<Vec<f64>, Error> {
        let parts = |raw, count: usize, whole: &str, parts: &str| {
            let list: Vec<Raw<'a>> = self.source.parse(raw)?;
            if list.len() == count {
                return Ok(list);
            }
            let cause = format!("{whole} {name:?} has {} {parts}, but the grid has {count}", list.len());
            Err(self.source.error(raw, cause))
        };
        let (floors, floor_name) = match self.shape {
            Shape::Voxel => (parts(raw, grid.depth(), "the layer", "floors")?, "this floor of"),
            _ => (vec![raw], "the layer"),
        };
        let mut values = Vec::with_capacity(grid.tiles().len());
        for floor in floors {
            for row in parts(floor, grid.height(), floor_name, "rows")? {
                let numbers: Vec<f64> = self.source.parse(row)?;
                let (found, width) = (numbers.len(), grid.width());
                if found != width {
                    let cause =
                        format!("this row of {name:?} has {found} values, but the grid is {width} wide");
                    return Err(self.source.error(row, cause));
                }
                values.extend(numbers);
            }
        }
        Ok(values)
    }

    fn link(&self, raw: Raw<'a>, grid: &mut Grid<MapTile>) -> Result<(), Error> {
        let schema::Link { from, to, cost } = self.source.object(raw, "a link")?;
        let (from, to) = (self.cell(from)?, self.cell(to)?);
        // A grid holds one link for a pair of cells, and of two a mover would take the cheaper.
        let cheapest = grid.link(from, to).map_or(cost, |other| other.min(cost));
        grid.add_link(from, to, cheapest).map_err(|error| self.source.error(raw, error))
    }
}
