//! Paths and links.

use std::collections::HashSet;

use kurbo::Vec2;
use tilepath::{Cell, Metric, Path};

use super::palette::{self, Colour};
use super::svg::{Outline, Svg, dashed, edged, fill, stroke};
use super::view::{Face, NUMBERS, Panel};
use super::{Painter, Picture};

/// More links than this would hide the map, so only a path's own are drawn then.
const MAX_LINKS: usize = 500;

/// A straight piece of a path.
#[derive(Clone, Copy)]
struct Leg {
    from: Cell,
    to: Cell,
    crosses_seam: bool,
}

impl<T> Picture<'_, T> {
    /// Whether two cells touch when seen from above.
    pub(super) fn is_adjacent(&self, a: Cell, b: Cell) -> bool {
        self.grid.distance(Metric::Chebyshev, a, b.on_floor(a.z)) <= 1.0
    }

    /// The legs between these stops that are not links.
    fn legs(&self, stops: &[Cell], links: impl Iterator<Item = (Cell, Cell)>) -> Vec<Leg> {
        let links: HashSet<_> = links.collect();
        let pairs = stops.windows(2).map(|pair| (pair[0], pair[1])).filter(|pair| !links.contains(pair));
        let crosses_seam = |from, to| {
            // A run from edge to edge has the same ends as a step across the seam.
            self.grid.unwrapped(from, to) != to
                && self.finder.check_step(self.grid, self.request, from, to).is_ok()
        };
        pairs.map(|(from, to)| Leg { from, to, crosses_seam: crosses_seam(from, to) }).collect()
    }

    fn steps(&self, path: &Path) -> Vec<Leg> {
        self.legs(&path.cells().collect::<Vec<_>>(), path.links())
    }
}

impl<T> Painter<'_, T> {
    pub(super) fn lines(&mut self) {
        let (picture, width) = (self.picture, (self.view.scale * 0.14).clamp(2.2, 5.0));
        let sample = || [Vec2::new(-8.0, 0.0), Vec2::new(8.0, 0.0)];
        let taken: Vec<_> = picture.main_path().into_iter().flat_map(Path::links).collect();
        if picture.grid.links().nth(MAX_LINKS).is_none() {
            let links = picture.grid.links().map(|(from, to, _)| (from, to));
            self.links(links.filter(|link| !taken.contains(link)), palette::LINK, width * 0.5, "link");
        }

        if let (Some(path), Some(traced)) = (picture.path, picture.traced_path())
            && path.waypoints() != traced.waypoints()
        {
            let line = self.route(&picture.steps(traced), |panel, leg| panel.has_floor(leg.from.z));
            self.svg.path(&line, &dashed(palette::PATH, width * 0.7, 0.01, 2.0));
            let attributes = dashed(palette::PATH, 3.0, 0.01, 1.75);
            self.legend.shape(Outline::default().line(sample()), &attributes, "the trace's own path");
        }

        if let Some(path) = picture.main_path() {
            let legs = picture.steps(path);

            let line = self.route(&legs, |panel, leg| panel.has_floor(leg.from.z));
            let (edge, core) =
                (palette::PATH.mix(palette::PAPER, 0.3), palette::PATH.mix(palette::PAPER, 0.72));
            let mut swatch = Svg::default();
            if self.view.scale < NUMBERS {
                self.cased(&line, palette::PATH, if picture.smooth.is_some() { width * 1.3 } else { width });
                swatch.path(Outline::default().line(sample()), &stroke(palette::PATH, 4.0));
            } else {
                // A pale band, on which numbers and arrows can be read.
                for (colour, width) in [(edge, 15.0), (core, 12.0)] {
                    self.svg.path(&line, &stroke(colour, width));
                    swatch.path(
                        Outline::default().line(sample().map(|end| end / 2.0)),
                        &stroke(colour, width - 4.0),
                    );
                }
            }
            if self.view.panels.len() > 1 && !self.view.is_projected() {
                self.floor_changes(&legs, width);
            }
            self.links(taken.into_iter(), palette::PATH, width * 0.7, "link taken");
            self.legend.add(swatch, "path");
        }

        if let Some(smooth) = picture.smooth {
            let line = self.route(&picture.legs(smooth.waypoints(), smooth.links()), |panel, leg| {
                (leg.from.z.min(leg.to.z)..=leg.from.z.max(leg.to.z)).any(|z| panel.has_floor(z))
            });
            self.svg.path(&line, &stroke(palette::BLUE, (width * 0.45).max(1.4)));
            let mut corners = Outline::default();
            for spot in smooth.waypoints().iter().flat_map(|&cell| self.view.spots(cell)) {
                corners.circle(spot, width * 0.9);
            }
            self.svg.path(&corners, &edged(palette::BLUE, palette::PAPER, 1.0));
            let attributes = edged(palette::BLUE, palette::BLUE, 2.0);
            self.legend.shape(
                Outline::default().line(sample()).circle(Vec2::ZERO, 2.5),
                &attributes,
                "smoothed",
            );
        }
    }

    /// A line with a pale edge, which sets it off from any ground.
    fn cased(&mut self, line: &Outline, colour: Colour, width: f64) {
        self.svg.path(line, &(stroke(palette::PAPER, width + 2.0) + r#" opacity="0.8""#));
        self.svg.path(line, &stroke(colour, width));
    }

    /// The legs that each panel shows. One that crosses a seam leaves at one edge and comes in at the other.
    fn route(&self, legs: &[Leg], shows: impl Fn(&Panel, &Leg) -> bool) -> Outline {
        let mut outline = Outline::default();
        for panel in &self.view.panels {
            let (place, mut runs) = (|cell| self.view.place(panel, cell), Vec::new());
            for &Leg { from, to, crosses_seam } in legs.iter().filter(|leg| shows(panel, leg)) {
                if crosses_seam {
                    let reach = (place(self.picture.grid.unwrapped(from, to)) - place(from)) * 0.58;
                    extend(&mut runs, place(from), place(from) + reach);
                    extend(&mut runs, place(to) - reach, place(to));
                } else {
                    extend(&mut runs, place(from), place(to));
                }
            }
            runs.into_iter().for_each(|run| _ = outline.line(run));
        }
        outline
    }

    /// Shows on each floor where the path runs on the others, and where it leaves and comes in.
    fn floor_changes(&mut self, legs: &[Leg], width: f64) {
        let elsewhere = self.route(legs, |panel, leg| !panel.has_floor(leg.from.z));
        let faint = |width| stroke(palette::PATH, width) + r#" opacity="0.4""#;
        self.svg.path(&elsewhere, &faint(width * 0.35));
        if legs.iter().any(|leg| leg.from.z != leg.to.z) {
            let sample = [Vec2::new(-8.0, 0.0), Vec2::new(8.0, 0.0)];
            self.legend.shape(Outline::default().line(sample), &faint(1.5), "path on another floor");
        }
        let (mut marks, size) = (Outline::default(), width * 3.4);
        for &Leg { from, to, .. } in legs.iter().filter(|leg| leg.from.z != leg.to.z) {
            let is_up = self.picture.grid.unwrapped(from, to).z > from.z;
            let (up, label) = if is_up { (-1.0, "goes up") } else { (1.0, "goes down") };
            let triangle = |outline: &mut Outline, centre: Vec2, size: f64| {
                outline.triangle(centre - Vec2::new(0.0, up * size * 0.4), Vec2::new(0.0, up * size));
            };
            for panel in self.view.panels.iter().filter(|panel| panel.face == Face::Floor(from.z)) {
                triangle(&mut marks, self.view.place(panel, to), size);
            }
            self.view.spots(to).for_each(|spot| _ = marks.circle(spot, width));
            let mut sample = Outline::default();
            triangle(&mut sample, Vec2::ZERO, 12.0);
            self.legend.shape(&sample, &fill(palette::PATH), label);
        }
        self.svg.path(&marks, &edged(palette::PATH, palette::PAPER, 1.0));
    }

    /// Dashed arcs, which bend so that a link and its reverse stay apart.
    fn links(&mut self, links: impl Iterator<Item = (Cell, Cell)>, colour: Colour, width: f64, label: &str) {
        let (mut arcs, mut ends, width) = (Outline::default(), Outline::default(), width.max(1.4));
        for (from, to) in links {
            self.view.spots(from).for_each(|spot| _ = ends.circle(spot, width * 1.8));
            for (from, to) in self.view.spots(from).zip(self.view.spots(to)).filter(|(from, to)| from != to) {
                let bend = (to - from).turn_90();
                let control = from.lerp(to, 0.5) - bend * (60.0 / bend.length()).min(0.25);
                let head = (to - control).normalize() * (width * 2.5 + 6.0);
                arcs.curve(from, control, to - head);
                ends.triangle(to - head * 1.3, head);
            }
        }
        self.svg.path(&arcs, &(stroke(palette::PAPER, width + 2.0) + r#" opacity="0.6""#));
        self.svg.path(&arcs, &dashed(colour, width, 2.5, 2.5));
        self.svg.path(&ends, &edged(colour, palette::PAPER, 0.8));
        if !ends.is_empty() {
            let mut sample = Outline::default();
            sample.curve(Vec2::new(-9.0, 4.0), Vec2::new(0.0, -10.0), Vec2::new(9.0, 4.0));
            self.legend.shape(&sample, &dashed(colour, 2.0, 1.5, 2.0), label);
        }
    }
}

/// Adds a piece to the last run of points, or begins another. Points that nobody could see are left out.
fn extend(runs: &mut Vec<Vec<Vec2>>, from: Vec2, to: Vec2) {
    let Some(run) = runs.last_mut().filter(|run| run.last() == Some(&from)) else {
        return runs.push(vec![from, to]);
    };
    let (before, after) = (from - run[run.len() - 2], to - from);
    if before.length() < 1.0 || before.cross(after).abs() < 1e-3 && before.dot(after) > 0.0 {
        run.pop();
    }
    run.push(to);
}
