//! Pictures of a grid and of the answers on it, as SVG or PNG.
//!
//! ```
//! use tilepath::{Finder, Grid, Request};
//! use tilepath_maps::picture::Picture;
//!
//! let (grid, finder) = (Grid::from_rows([".#.3", "...."])?, Finder::new());
//! let request = Request::new((0, 0), (2, 0));
//! let path = finder.solve(&grid, &request)?;
//! let picture = Picture::new(&grid, &finder, &request).title("Round the wall").path(&path);
//! assert!(picture.to_svg().contains("Round the wall"));
//! # let folder = tempfile::tempdir()?;
//! # let file = folder.path().join("path.png");
//! picture.save(file)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod file;
mod ground;
mod labels;
mod lines;
mod page;
mod palette;
mod refusals;
mod svg;
mod view;

use std::fmt;

use tilepath::{
    Cell, Chokepoints, Event, Explanation, Field, Finder, Grid, Path, Range, Request, SmoothPath, Trace,
    Visit,
};

use crate::Error;
pub use file::Format;
use page::Legend;
use refusals::Rules;
use svg::Svg;
use view::View;

/// A drawing of a grid as a finder sees it under a request: the terrain, the links, the starts and
/// goals, and what the rules refuse. Each method that takes an answer adds it to the drawing.
///
/// A small map is drawn whole. A large one is cropped to the answers and scaled down, so a picture is
/// at most about 2,500 pixels wide. Voxels come floor by floor, or if those are many, as seen from
/// above and from the front.
#[must_use]
pub struct Picture<'a, T> {
    grid: &'a Grid<T>,
    finder: &'a Finder<T>,
    request: &'a Request<'a, T>,
    title: String,
    caption: String,
    path: Option<&'a Path>,
    smooth: Option<&'a SmoothPath>,
    trace: Option<&'a Trace>,
    explanation: Option<&'a Explanation>,
    range: Option<&'a Range>,
    field: Option<&'a Field<'a, T>>,
    chokepoints: &'a [Cell],
    built: &'a [Cell],
    cut_off: &'a [Cell],
}

impl<'a, T> Picture<'a, T> {
    /// A picture with no answer on it yet.
    pub fn new(grid: &'a Grid<T>, finder: &'a Finder<T>, request: &'a Request<'a, T>) -> Self {
        Self {
            grid,
            finder,
            request,
            title: String::new(),
            caption: String::new(),
            path: None,
            smooth: None,
            trace: None,
            explanation: None,
            range: None,
            field: None,
            chokepoints: &[],
            built: &[],
            cut_off: &[],
        }
    }

    /// Sets the heading.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets the lines under the heading.
    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    /// Draws a path, and the ground that a large mover sweeps along it.
    pub fn path(self, path: impl Into<Option<&'a Path>>) -> Self {
        Self { path: path.into(), ..self }
    }

    /// Draws a smoothed path.
    pub fn smooth(self, path: impl Into<Option<&'a SmoothPath>>) -> Self {
        Self { smooth: path.into(), ..self }
    }

    /// Draws a trace's path and its open and closed cells. Where there is room, each cell shows its
    /// F, G and H and an arrow to its parent. Beside another [`path`](Self::path), the trace's is dotted.
    pub fn trace(self, trace: impl Into<Option<&'a Trace>>) -> Self {
        Self { trace: trace.into(), ..self }
    }

    /// Draws the region that the start can reach, and what closes its border.
    pub fn explanation(self, explanation: impl Into<Option<&'a Explanation>>) -> Self {
        Self { explanation: explanation.into(), ..self }
    }

    /// Shades the cells of a range by their cost.
    pub fn range(self, range: impl Into<Option<&'a Range>>) -> Self {
        Self { range: range.into(), ..self }
    }

    /// Shades the cells of a field by their cost. Where there is room, an arrow shows each next step.
    pub fn field(self, field: impl Into<Option<&'a Field<'a, T>>>) -> Self {
        Self { field: field.into(), ..self }
    }

    /// Marks chokepoints.
    pub fn chokepoints(self, chokepoints: impl Into<Option<&'a Chokepoints>>) -> Self {
        Self { chokepoints: chokepoints.into().map_or(&[], Chokepoints::cells), ..self }
    }

    /// Marks supposed walls, and the starts that [`Finder::cut_off`] says they would cut off.
    pub fn building(self, walls: &'a [Cell], cut_off: &'a [Cell]) -> Self {
        Self { built: walls, cut_off, ..self }
    }

    /// The picture as an SVG document, in which all words are text.
    pub fn to_svg(&self) -> String {
        let view = View::fit(self.grid, self.subject(), self.trace.is_some());
        let mut painter = Painter {
            picture: self,
            view: &view,
            svg: Svg::default(),
            legend: Legend::default(),
            rules: Rules::default(),
        };
        view.panels.iter().for_each(|panel| painter.frame(panel));
        painter.ground();
        painter.refusals();
        painter.lines();
        painter.labels();
        painter.badges();
        painter.page()
    }

    /// The picture as a PNG file's bytes. Its font is built in, so it looks the same on every machine.
    pub fn to_png(&self) -> Result<Vec<u8>, Error> {
        file::rasterise(&self.to_svg())
    }

    /// Writes the picture in the [`Format`] that the file's name gives. The file is replaced whole or not at all.
    pub fn save(&self, file: impl AsRef<std::path::Path>) -> Result<(), Error> {
        let bytes = match Format::of(file.as_ref())? {
            Format::Png => self.to_png()?,
            Format::Svg => self.to_svg().into_bytes(),
        };
        crate::files::replace(file.as_ref(), &bytes)
    }

    fn traced_path(&self) -> Option<&'a Path> {
        use tilepath::NoPath::{OverBudget, Partial};
        match &self.trace?.answer {
            Ok(path) => Some(path),
            Err(Partial(path) | OverBudget { closest: Some(path), .. }) => Some(path),
            Err(_) => None,
        }
    }

    fn main_path(&self) -> Option<&'a Path> {
        self.path.or(self.traced_path())
    }

    /// Each visit of the trace in order, and whether it closed its cell.
    fn visits(&self) -> impl Iterator<Item = (&'a Visit, bool)> {
        self.trace.into_iter().flat_map(|trace| &trace.events).filter_map(|event| match event {
            Event::Opened(visit) | Event::Improved(visit) => Some((visit, false)),
            Event::Closed(visit) => Some((visit, true)),
            _ => None,
        })
    }

    /// The cells of the range or the field.
    fn costs(&self) -> impl Iterator<Item = (Cell, f64)> {
        self.range.into_iter().flat_map(Range::cells).chain(self.field.into_iter().flat_map(Field::cells))
    }

    fn cost(&self, cell: Cell) -> Option<f64> {
        self.range.and_then(|range| range.cost(cell)).or_else(|| self.field?.cost(cell))
    }

    /// The cells that cropping must keep.
    fn subject(&self) -> impl Iterator<Item = Cell> {
        let trip = self.request.trip();
        let waypoints = self.main_path().map_or(&[][..], Path::waypoints);
        let smooth = self.smooth.map_or(&[][..], SmoothPath::waypoints);
        let listed = [trip.starts(), trip.goals(), waypoints, smooth, self.chokepoints, self.built];
        let region = self.explanation.into_iter().flat_map(|why| why.region.cells());
        (listed.into_iter().flatten().copied())
            .chain(self.visits().map(|(visit, _)| visit.cell))
            .chain(self.costs().chain(region).map(|(cell, _)| cell))
    }
}

impl<T> fmt::Debug for Picture<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture").field("title", &self.title).finish_non_exhaustive()
    }
}

/// A picture that is being drawn. Each layer is a method in a file of its own.
struct Painter<'a, T> {
    picture: &'a Picture<'a, T>,
    view: &'a View,
    svg: Svg,
    legend: Legend,
    rules: Rules,
}
