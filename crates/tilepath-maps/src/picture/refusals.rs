//! The cells and steps that rules refuse, and the border of a region.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use kurbo::Vec2;
use tilepath::{Blocker, Cell, NoPath, RefusedStep, Shape};

use super::palette::{self, Colour};
use super::svg::{Outline, Svg, dashed, edged, fill, stroke};
use super::view::{HEX_RADIUS, Panel};
use super::{Painter, Picture};

/// The names of the rules met so far. A rule's number gives it its colour and its hatching.
#[derive(Default)]
pub struct Rules {
    names: Vec<String>,
    numbers: HashMap<String, usize>,
}

impl Rules {
    pub fn number(&mut self, name: &str) -> usize {
        self.numbers.get(name).copied().unwrap_or_else(|| {
            self.numbers.insert(name.to_owned(), self.names.len());
            self.names.push(name.to_owned());
            self.names.len() - 1
        })
    }

    pub fn name(&self, rule: usize) -> &str {
        &self.names[rule]
    }
}

pub fn colour(rule: usize) -> Colour {
    palette::RULES[rule % palette::RULES.len()]
}

/// The colour of a refused cell that is too small to hatch.
pub fn solid(rule: usize) -> Colour {
    palette::GROUND.mix(colour(rule), 0.5)
}

/// Past the first two rules, colour alone would not tell their bars apart.
fn bar(rule: usize, width: f64) -> String {
    match rule % 4 {
        2 => dashed(colour(rule), width, 1.2, 1.8),
        3 => dashed(colour(rule), width, 0.01, 1.5),
        _ => stroke(colour(rule), width),
    }
}

/// Bars across steps, and wedges on the side from which a bar holds if it holds one way only.
#[derive(Default)]
struct Barriers {
    /// In tenths of a pixel. A set, since a bar is met from both sides, and on a large map many fall together.
    bars: BTreeSet<[(i64, i64); 2]>,
    wedges: Outline,
    is_on_border: bool,
}

impl Barriers {
    fn add(&mut self, ends: [Vec2; 2], is_fine: bool) {
        let grain = if is_fine { 0.1 } else { 2.0 };
        let snap = |value: f64| ((value / grain).round() * grain * 10.0).round() as i64;
        let mut ends = ends.map(|end| (snap(end.x), snap(end.y)));
        ends.sort_unstable();
        self.bars.insert(ends);
    }
}

impl<T> Picture<'_, T> {
    pub(super) fn has_rules(&self) -> bool {
        self.finder.rules().next().is_some() || self.request.rules().next().is_some()
    }

    /// The rule that refuses a step between two cells that are both open.
    fn step_refuser(&self, from: Cell, to: Cell) -> Option<String> {
        match self.finder.check_step(self.grid, self.request, from, to) {
            Err(NoPath::StepBlocked { by: Blocker::Rule { name, .. }, .. }) => {
                self.finder.blocker_at(self.grid, self.request, to).is_none().then_some(name)
            }
            _ => None,
        }
    }

    fn is_diagonal(&self, from: Cell, to: Cell) -> bool {
        !matches!(self.grid.shape(), Shape::Hex(_)) && from.x != to.x && from.y != to.y
    }

    /// Whether a diagonal's refusal follows from that of a detour, and so needs no mark of its own.
    fn is_implied(&self, from: Cell, to: Cell) -> bool {
        let is_refused = |from, to| self.finder.check_step(self.grid, self.request, from, to).is_err();
        let detours = [Cell { x: to.x, ..from }, Cell { y: to.y, ..from }];
        self.is_diagonal(from, to) && detours.into_iter().any(|by| is_refused(from, by) || is_refused(by, to))
    }
}

impl<T> Painter<'_, T> {
    pub(super) fn hatch(&mut self, rule: usize, cells: &Outline) {
        let (colour, angle) = (colour(rule), [45, -45, 90][rule % 3]);
        self.svg.element(format_args!(
            r#"<pattern id="rule{rule}" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate({angle})"><rect width="1.5" height="6" fill="{colour}" opacity="0.6"/></pattern>"#
        ));
        let (hatching, mut swatch) = (format!(r#"fill="url(#rule{rule})""#), Svg::default());
        self.svg.path(cells, &hatching);
        for attributes in [fill(palette::GROUND.mix(colour, 0.2)), hatching] {
            swatch.path(Outline::default().square(Vec2::ZERO, 8.0), &attributes);
        }
        self.legend.add(swatch, &format!("refused by {}", self.rules.name(rule)));
    }

    pub(super) fn refusals(&mut self) {
        let mut barriers: BTreeMap<usize, Barriers> = BTreeMap::new();
        if self.view.has_shapes() && self.picture.has_rules() {
            self.view.panels.iter().for_each(|panel| self.refused_steps(panel, &mut barriers));
        }
        let width = (self.view.scale * 0.11).clamp(2.5, 5.0);
        self.border(&mut barriers, width * 0.7);
        for (rule, Barriers { bars, wedges, is_on_border }) in barriers {
            let sample = [Vec2::new(0.0, -7.0), Vec2::new(0.0, 7.0)];
            if !wedges.is_empty() {
                let mut wedge = Outline::default();
                wedge.line(sample).triangle(Vec2::new(-7.0, 0.0), Vec2::new(6.0, 0.0));
                self.legend.shape(
                    &wedge,
                    &edged(palette::FAINT, palette::FAINT, 2.0),
                    "refused this way only",
                );
            }
            let (mut outline, name) = (Outline::default(), self.rules.name(rule));
            bars.into_iter()
                .for_each(|ends| _ = outline.line(ends.map(|(x, y)| Vec2::new(x as f64, y as f64) / 10.0)));
            self.svg.path(&outline, &bar(rule, width));
            self.svg.path(&wedges, &fill(colour(rule)));
            let label = if is_on_border {
                format!("border closed by {name}")
            } else {
                format!("step refused by {name}")
            };
            self.legend.shape(Outline::default().line(sample), &bar(rule, 3.5), &label);
        }
    }

    fn refused_steps(&mut self, panel: &Panel, barriers: &mut BTreeMap<usize, Barriers>) {
        let picture = self.picture;
        for from in self.view.cells(panel) {
            for to in picture.grid.neighbours(from).filter(|to| to.z == from.z) {
                let Some(name) = picture.step_refuser(from, to).filter(|_| !picture.is_implied(from, to))
                else {
                    continue;
                };
                let barriers = barriers.entry(self.rules.number(&name)).or_default();
                let [a, b] = self.side(panel, from, to);
                barriers.add([a, b], true);
                if picture.step_refuser(to, from).is_none() {
                    let reach =
                        (a.lerp(b, 0.5) - self.view.place(panel, from)).normalize() * self.view.scale * 0.2;
                    barriers.wedges.triangle(a.lerp(b, 0.5) - reach, reach);
                }
            }
        }
    }

    /// Outlines the reachable region where the terrain closes it, and adds a bar where a rule does.
    fn border(&mut self, barriers: &mut BTreeMap<usize, Barriers>, width: f64) {
        let (picture, mut outline) = (self.picture, Outline::default());
        for RefusedStep { from, to, by } in picture.explanation.into_iter().flat_map(|why| &why.border) {
            let is_side = !picture.is_diagonal(*from, *to) && picture.is_adjacent(*from, *to);
            let panels = self.view.panels.iter().filter(|panel| is_side && panel.has_floor(from.z));
            let sides = panels.filter(|_| from.z == to.z && !self.view.is_projected());
            let sides: Vec<_> = sides.map(|panel| self.side(panel, *from, *to)).collect();
            if let Blocker::Rule { name, .. } = by {
                let barriers = barriers.entry(self.rules.number(name)).or_default();
                barriers.is_on_border = true;
                sides.into_iter().for_each(|ends| barriers.add(ends, self.view.has_shapes()));
            } else if self.view.has_shapes() {
                sides.into_iter().for_each(|ends| _ = outline.line(ends));
            }
        }
        self.svg.path(&outline, &stroke(palette::SKY, width));
        if !outline.is_empty() {
            let sample = [Vec2::new(0.0, -7.0), Vec2::new(0.0, 7.0)];
            self.legend.shape(
                Outline::default().line(sample),
                &stroke(palette::SKY, 3.5),
                "border closed by terrain",
            );
        }
    }

    /// The ends of the side that a step crosses, or of a short bar across a diagonal one.
    fn side(&self, panel: &Panel, from: Cell, to: Cell) -> [Vec2; 2] {
        let [near, far] =
            [from, self.picture.grid.unwrapped(from, to)].map(|cell| self.view.place(panel, cell));
        let length = match self.view.shape {
            Shape::Hex(_) => HEX_RADIUS,
            _ if self.picture.is_diagonal(from, to) => 0.22,
            _ => 1.0,
        };
        [-0.5, 0.5].map(|end| near.lerp(far, 0.5) + (far - near).turn_90() * length * end)
    }
}
