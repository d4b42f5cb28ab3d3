//! The voxel benchmarks: `.3dmap` and `.3dscen`.

use std::path::Path;

use tilepath::{Grid, Terrain, WALL};

use super::scenario::{NO_QUERIES, Query, cell, read_beside, split_version};
use crate::Error;
use crate::files::Files;
use crate::text::{self, Line, excerpt};

const HEADER: &str = "\"voxel\" and then a width, a height and a depth";

/// A tile of one byte, since the published maps have tens of millions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voxel {
    /// Free space, of weight 1.
    Open,
    /// A wall.
    Solid,
}

impl Terrain for Voxel {
    #[inline]
    fn weight(&self) -> f64 {
        if *self == Self::Open { 1.0 } else { WALL }
    }
}

/// The map of a `.3dscen` file, and its queries.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VoxelScenario {
    /// The voxels.
    pub grid: Grid<Voxel>,
    /// The paths to find. There is at least one.
    pub queries: Vec<Query>,
}

impl VoxelScenario {
    /// Whether a file's name ends in `.3dscen`, in any case.
    pub fn is_named(file: impl AsRef<Path>) -> bool {
        file.as_ref().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("3dscen"))
    }

    /// Reads a `.3dscen` file and the `.3dmap` that it names, which lies beside it.
    pub fn read(file: impl AsRef<Path>) -> Result<Self, Error> {
        let file = file.as_ref();
        text::read(file, |text| Self::load(text, &mut Files::beside(file)))
    }

    /// Reads a file's content as [`read`](Self::read) does the file, with the name and content of its map.
    pub fn parse(content: &[u8], siblings: &[(&str, &[u8])]) -> Result<Self, Error> {
        Self::load(&text::decode(content)?, &mut Files::among(siblings))
    }

    fn load(text: &str, files: &mut Files<'_>) -> Result<Self, Error> {
        let (_, mut lines) = split_version(text, 1)?;
        let name = lines.next().ok_or_else(|| Error::new("the file ends before the name of its map"))?;
        let parse = |text: &str| parse_voxels(text, Voxel::Open, Voxel::Solid);
        let grid = read_beside(files, name, name.text.trim_matches('"'), parse)?;
        let queries: Vec<_> = lines.map(|line| query(line, &grid)).collect::<Result<_, _>>()?;
        if queries.is_empty() { Err(Error::new(NO_QUERIES)) } else { Ok(Self { grid, queries }) }
    }
}

fn query(line: Line<'_>, grid: &Grid<Voxel>) -> Result<Query, Error> {
    let fields: Vec<&str> = line.words().take(64).collect();
    // The ratio of the length to the estimate is of no use here, so it may be left out.
    if !(7..=8).contains(&fields.len()) {
        return Err(line.error(format!(
            "expected 8 fields (start x, y and z, goal x, y and z, length, ratio), but found {}",
            fields.len()
        )));
    }
    Query::parse(line, &fields[..7], grid)
}

/// Whether a line is a map's header, and not a title that starts with the same word.
fn is_header(line: &Line<'_>) -> bool {
    let has_size = || line.words().skip(1).take(2).filter(|word| word.parse::<f64>().is_ok()).count() == 2;
    line.key_and_value().0 == "voxel" && has_size()
}

/// How many lines of a title stand above the header, if there is one.
fn header_place(text: &str) -> Option<usize> {
    text::lines(text).take(text::MAX_TITLE_LINES + 1).position(|line| is_header(&line))
}

pub(crate) fn is_voxel_map(text: &str) -> bool {
    header_place(text).is_some()
}

/// Reads a header with the size, and then a line for each solid voxel.
pub(crate) fn parse_voxels<T: Clone>(text: &str, open: T, solid: T) -> Result<Grid<T>, Error> {
    let mut lines = text::lines(text).skip(header_place(text).unwrap_or(0));
    let header = lines.next().ok_or_else(|| Error::new("the file holds no map"))?;
    let (true, &[_, width, height, depth]) =
        (is_header(&header), &header.words().take(5).collect::<Vec<_>>()[..])
    else {
        return Err(header.error(format!("expected {HEADER}, but found {:?}", excerpt(header.text))));
    };
    let (width, height, depth) = (
        header.number(width, "a width")?,
        header.number(height, "a height")?,
        header.number(depth, "a depth")?,
    );
    // This checks the size before it takes any memory.
    let mut grid =
        Grid::voxels_from_fn(width, height, depth, |_| open.clone()).map_err(|error| header.error(error))?;

    for line in lines {
        let fields: Vec<&str> = line.words().take(4).collect();
        if fields.len() != 3 {
            let cause =
                format!("expected the x, y and z of a solid voxel, but found {:?}", excerpt(line.text));
            return Err(line.error(cause));
        }
        grid.set(cell(line, &fields, &grid)?, solid.clone())?;
    }
    Ok(grid)
}
