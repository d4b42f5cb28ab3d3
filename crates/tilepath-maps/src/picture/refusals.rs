//! The cells and steps that rules refuse, and the border of a region.

use std::collections::{BTreeMap, HashMap};

use kurbo::Vec2;
use tilepath::{Blocker, Cell, NoPath, Shape};

use super::palette::{self, Colour};
use super::svg::{Outline, Svg, edged, fill, stroke};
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

/// Bars across steps, and wedges on the side from which a bar holds if it holds one way only.
#[derive(Default)]
struct Barriers {
    bars: Outline,
    wedges: Outline,
}

impl<T> Picture<'_, T> {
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
        if self.view.has_shapes() {
            self.view.panels.iter().for_each(|panel| self.refused_steps(panel, &mut barriers));
        }
        let width = (self.view.scale * 0.11).clamp(2.0, 5.0);
        self.border(width);
        for (rule, Barriers { bars, wedges }) in barriers {
            let (name, colour) = (self.rules.name(rule), colour(rule));
            self.svg.path(&bars, &stroke(colour, width));
            self.svg.path(&wedges, &fill(colour));
            let label = format!("step refused by {name}");
            self.legend.shape(Outline::default().line(upright_bar()), &stroke(colour, 3.5), &label);
            if !wedges.is_empty() {
                let mut wedge = Outline::default();
                wedge.line(upright_bar()).triangle(Vec2::new(-7.0, 0.0), Vec2::new(6.0, 0.0));
                self.legend.shape(&wedge, &edged(colour, colour, 2.0), "in this direction only");
            }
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
                let Barriers { bars, wedges } = barriers.entry(self.rules.number(&name)).or_default();
                let [a, b] = self.side(panel, from, to);
                bars.line([a, b]);
                if picture.step_refuser(to, from).is_none() {
                    let reach =
                        (a.lerp(b, 0.5) - self.view.place(panel, from)).normalize() * self.view.scale * 0.2;
                    wedges.triangle(a.lerp(b, 0.5) - reach, reach);
                }
            }
        }
    }

    /// Outlines the reachable region in the colours of what closes it.
    fn border(&mut self, width: f64) {
        let Some(explanation) = self.picture.explanation else { return };
        let mut sides: BTreeMap<Option<usize>, (Outline, usize)> = BTreeMap::new();
        for step in &explanation.border {
            let rule = matches!(step.by, Blocker::Rule { .. }).then(|| self.rules.number(step.by.name()));
            let (outline, count) = sides.entry(rule).or_default();
            *count += 1;
            // On a large map the walls outline the region well enough.
            let is_drawn = (self.view.has_shapes() || rule.is_some() && *count <= 100_000)
                && step.from.z == step.to.z
                && !self.picture.is_diagonal(step.from, step.to)
                && self.picture.is_adjacent(step.from, step.to);
            for panel in self.view.panels.iter().filter(|panel| is_drawn && panel.has_floor(step.from.z)) {
                outline.line(self.side(panel, step.from, step.to));
            }
        }
        for (rule, (outline, _)) in sides.into_iter().filter(|(_, (outline, _))| !outline.is_empty()) {
            let (colour, name) = match rule {
                Some(rule) => (colour(rule), self.rules.name(rule)),
                None => (palette::SKY, "the terrain"),
            };
            self.svg
                .path(&outline, &stroke(colour, if rule.is_some() { width.max(3.0) } else { width * 0.7 }));
            let mut corner = Outline::default();
            corner.line([(-7.0, -6.0), (6.0, -6.0), (6.0, 7.0)].map(Vec2::from));
            self.legend.shape(&corner, &stroke(colour, 3.0), &format!("border closed by {name}"));
        }
    }

    /// The ends of the side that a step crosses, or of a short bar across a diagonal one.
    fn side(&self, panel: &Panel, from: Cell, to: Cell) -> [Vec2; 2] {
        let [near, far] = [from, self.picture.beside(from, to)].map(|cell| self.view.place(panel, cell));
        let length = match self.view.shape {
            Shape::Hex(_) => HEX_RADIUS,
            _ if self.picture.is_diagonal(from, to) => 0.22,
            _ => 1.0,
        };
        [-0.5, 0.5].map(|end| near.lerp(far, 0.5) + (far - near).turn_90() * length * end)
    }
}

fn upright_bar() -> [Vec2; 2] {
    [Vec2::new(0.0, -7.0), Vec2::new(0.0, 7.0)]
}
