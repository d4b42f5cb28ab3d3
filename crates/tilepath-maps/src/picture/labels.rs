//! What is written in the cells, and the badges on top of them.

use std::collections::{BTreeMap, HashSet};

use kurbo::Vec2;
use tilepath::{Cell, Visit, WALL};

use super::Painter;
use super::palette::{self, Colour};
use super::svg::{Outline, Svg, Type, brief, edged, stroke};
use super::view::NUMBERS;

/// The least pixels to a cell for an arrow, a number, and both.
const ARROWS: f64 = 13.0;
const DIGITS: f64 = 26.0;
const BOTH: f64 = 38.0;

/// More badges or marks than this can't be told apart anyway.
const MAX_MARKS: usize = 20_000;

impl<T> Painter<'_, T> {
    pub(super) fn labels(&mut self) {
        let (picture, scale) = (self.picture, self.view.scale);
        if scale < ARROWS || self.view.is_projected() {
            return;
        }
        // Under a turn cost a cell has several ways to it; the cheapest is shown.
        let mut visits: BTreeMap<Cell, &Visit> = BTreeMap::new();
        for (visit, _) in picture.visits() {
            let best = visits.entry(visit.cell).or_insert(visit);
            *best = if visit.g < best.g { visit } else { best };
        }
        let on_path: HashSet<Cell> = picture.main_path().iter().flat_map(|path| path.cells()).collect();
        let (mut arrows, down) = (Outline::default(), Vec2::new(0.0, scale));

        for (cell, centre) in self.view.all() {
            let weight = picture.finder.weight(picture.grid, cell);
            if let Some(visit) = visits.get(&cell) {
                if scale >= NUMBERS {
                    numbers(&mut self.svg, centre, [visit.f(), visit.g, visit.h].map(brief));
                } else if on_path.contains(&cell) {
                    continue;
                }
                self.arrow(&mut arrows, centre, cell, visit.parent, (scale * 0.22).min(8.5));
            } else if let Some(cost) = picture.cost(cell) {
                let next = picture.field.and_then(|field| field.next(cell));
                if next.is_some() && scale >= BOTH {
                    self.arrow(&mut arrows, centre - down * 0.15, cell, next, scale * 0.16);
                    self.svg.text(centre + down * 0.25, Type::new(10.0, palette::INK), &brief(cost));
                } else if next.is_none() && scale >= DIGITS {
                    self.svg.text(centre, Type::new((scale * 0.3).max(9.5), palette::INK), &brief(cost));
                } else {
                    self.arrow(&mut arrows, centre, cell, next, scale * 0.24);
                }
            } else if scale >= DIGITS
                && weight != 1.0
                && (0.0..WALL).contains(&weight)
                && !on_path.contains(&cell)
            {
                // The sign keeps a weight from being read as a cost.
                let style =
                    Type::new((scale * 0.26).clamp(9.0, 13.0), palette::HEAVY.mix(palette::INK, 0.65));
                self.svg.text(centre, style, &format!("×{}", brief(weight)));
            }
        }

        let ink = palette::INK.mix(palette::FAINT, 0.25);
        self.svg.path(&arrows, &stroke(ink, if scale < DIGITS { 1.0 } else { 1.4 }));
        if !arrows.is_empty() {
            let label = if visits.is_empty() { "next step" } else { "to the parent" };
            self.legend.shape(
                Outline::default().arrow(Vec2::ZERO, Vec2::new(7.0, 0.0)),
                &stroke(ink, 1.4),
                label,
            );
        }
        if scale >= NUMBERS && !visits.is_empty() {
            let mut key = Svg::default();
            key.text(Vec2::new(0.0, -6.0), Type::new(10.0, palette::INK).bold(), "F");
            key.text(Vec2::new(0.0, 6.0), Type::new(9.0, palette::INK), "G H");
            self.legend.add(key, "F = G (cost so far) + H (estimate)");
        }
    }

    /// An arrow from a cell toward another. Straight up or down, it is a ring.
    fn arrow(&self, arrows: &mut Outline, centre: Vec2, from: Cell, to: Option<Cell>, size: f64) {
        let Some(to) = to else { return };
        let [from, to] = [from, self.picture.grid.unwrapped(from, to)]
            .map(|cell| self.view.place(&self.view.panels[0], cell));
        if from == to {
            arrows.circle(centre, size * 0.5);
        } else {
            arrows.arrow(centre, (to - from).normalize() * size);
        }
    }

    pub(super) fn badges(&mut self) {
        let (picture, scale) = (self.picture, self.view.scale);
        let diamond = |outline: &mut Outline, centre, radius| _ = outline.diamond(centre, radius);
        let radius = (scale * 0.3).max(4.0);
        self.marks(
            picture.chokepoints,
            radius,
            diamond,
            &edged(palette::PATH, palette::PAPER, 0.8),
            "chokepoint",
        );
        let crossed = |outline: &mut Outline, centre: Vec2, radius: f64| {
            let [a, b] = [Vec2::splat(radius), Vec2::new(radius, -radius)];
            outline.square(centre, radius).line([centre - a, centre + a]).line([centre - b, centre + b]);
        };
        let attributes = edged(palette::NO_ROOM, palette::INK, (scale * 0.06).clamp(1.2, 2.0));
        self.marks(picture.built, (scale * 0.34).max(4.0), crossed, &attributes, "new wall");

        let (trip, path) = (picture.request.trip(), picture.main_path());
        let ends: Vec<Cell> = path.iter().flat_map(|path| [path.start(), path.goal()]).collect();
        if picture.finder.size() > 1 {
            let side = f64::from(picture.finder.size()) * scale;
            let mut bodies = Outline::default();
            for spot in trip.starts().iter().chain(&ends).flat_map(|&cell| self.view.spots(cell)) {
                bodies.rectangle(spot - Vec2::splat(scale / 2.0), Vec2::splat(side));
            }
            self.svg.path(&bodies, &stroke(palette::PATH, 2.0));
            if !bodies.is_empty() {
                self.legend.shape(
                    Outline::default().square(Vec2::ZERO, 7.0),
                    &stroke(palette::PATH, 2.0),
                    "the mover",
                );
            }
        }
        let stop = path.map(|path| path.goal()).filter(|end| !trip.goals().contains(end));
        let ring = |outline: &mut Outline, centre, radius| _ = outline.circle(centre, radius);
        let attributes = edged(palette::PAPER, palette::PATH, 3.0);
        self.marks(stop.as_slice(), (scale * 0.18).clamp(4.5, 7.0), ring, &attributes, "end of the path");

        self.lettered(trip.goals(), "G", palette::INK, "goal");
        self.lettered(trip.starts(), "S", palette::BLUE, "start");
        self.lettered(picture.cut_off, "!", palette::RULES[0], "start that is cut off");
    }

    fn marks(
        &mut self,
        cells: &[Cell],
        radius: f64,
        shape: impl Fn(&mut Outline, Vec2, f64),
        attributes: &str,
        label: &str,
    ) {
        let (mut marks, mut sample) = (Outline::default(), Outline::default());
        self.scattered(cells, radius).into_iter().for_each(|spot| shape(&mut marks, spot, radius));
        self.svg.path(&marks, attributes);
        if !marks.is_empty() {
            shape(&mut sample, Vec2::ZERO, 7.0);
            self.legend.shape(&sample, attributes, label);
        }
    }

    fn lettered(&mut self, cells: &[Cell], letter: &str, colour: Colour, label: &str) {
        let badge = |svg: &mut Svg, centre, radius: f64| {
            let mut outline = Outline::default();
            if letter == "G" {
                outline.square(centre, radius * 0.92)
            } else {
                outline.circle(centre, radius)
            };
            svg.path(&outline, &edged(colour, palette::PAPER, 1.5));
            svg.text(centre, Type::new(radius * 1.25, palette::PAPER).bold(), letter);
        };
        let radius = if self.view.scale >= NUMBERS { 10.0 } else { (self.view.scale * 0.38).max(9.0) };
        let (spots, mut sample) = (self.scattered(cells, radius), Svg::default());
        spots.iter().for_each(|&spot| badge(&mut self.svg, spot, radius));
        if !spots.is_empty() {
            badge(&mut sample, Vec2::ZERO, 9.5);
            self.legend.add(sample, label);
        }
    }

    /// The places of these cells, less those whose marks would mostly hide behind another's.
    fn scattered(&self, cells: &[Cell], radius: f64) -> Vec<Vec2> {
        let mut taken = HashSet::new();
        let spots = cells.iter().flat_map(|&cell| self.view.spots(cell));
        let is_free = |spot: &Vec2| taken.insert([spot.x, spot.y].map(|value| (value / radius) as i64));
        spots.filter(is_free).take(MAX_MARKS).collect()
    }
}

fn numbers(svg: &mut Svg, centre: Vec2, [f, g, h]: [String; 3]) {
    svg.text(centre + Vec2::new(0.0, -19.0), Type::new(13.0, palette::INK).bold(), &f);
    for (x, text) in [(-14.0, g), (14.0, h)] {
        svg.text(
            centre + Vec2::new(x, 18.0),
            Type::new(if text.len() > 4 { 8.0 } else { 10.0 }, palette::INK),
            &text,
        );
    }
}
