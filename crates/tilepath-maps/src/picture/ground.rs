//! The colour of each cell.

use std::collections::{BTreeMap, HashSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use kurbo::Vec2;
use resvg::tiny_skia::{IntSize, Pixmap};
use tilepath::{Blocker, Cell, WALL};

use super::palette::{self, Colour};
use super::refusals::{self, Rules};
use super::svg::{Outline, Svg, brief, edged};
use super::view::{Extent, Panel, View};
use super::{Painter, Picture};

/// What a cell's colour tells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Paint {
    Plain,
    Wall,
    Heavy,
    Light,
    NoRoom,
    Refused,
    Closed,
    Open,
    Region,
    Cost,
    Chokepoint,
}

struct Look {
    paint: Paint,
    colour: Colour,
    /// The rule that refuses the cell.
    rule: Option<usize>,
}

/// Gives cells their looks, and remembers which it gave, for the legend.
struct Brush<'a, T> {
    picture: &'a Picture<'a, T>,
    extent: Extent,
    /// What the answers say of each cell of the extent.
    marks: Vec<Paint>,
    swept: HashSet<Cell>,
    max_weight: f64,
    max_cost: f64,
    has_bands: bool,
    /// Whether an open tile can be refused. If not, millions of questions are spared.
    may_refuse: bool,
    is_used: [bool; Paint::Chokepoint as usize + 1],
}

impl<'a, T> Brush<'a, T> {
    fn new(picture: &'a Picture<'a, T>, view: &View) -> Self {
        let (extent, mut marks) = (view.extent, vec![Paint::Plain; view.extent.volume()]);
        let mut mark = |cell, paint| {
            // Under a turn cost, a closed cell can be opened again from another direction.
            if let Some(index) = extent.index(cell)
                && (marks[index], paint) != (Paint::Closed, Paint::Open)
            {
                marks[index] = paint;
            }
        };
        for (visit, is_closed) in picture.visits() {
            mark(visit.cell, if is_closed { Paint::Closed } else { Paint::Open });
        }
        let region = picture.explanation.into_iter().flat_map(|why| why.region.cells());
        region.for_each(|(cell, _)| mark(cell, Paint::Region));
        picture.chokepoints.iter().for_each(|&cell| mark(cell, Paint::Chokepoint));

        let cells = view.panels.iter().flat_map(|panel| view.cells(panel));
        let weights = cells.map(|cell| picture.finder.weight(picture.grid, cell));
        let path = picture.main_path().filter(|_| picture.finder.size() > 1);
        Self {
            picture,
            extent,
            marks,
            swept: path
                .iter()
                .flat_map(|path| path.cells())
                .flat_map(|at| picture.finder.cover(picture.grid, at))
                .collect(),
            max_weight: weights.filter(|weight| weight.is_finite()).fold(1.0, f64::max),
            max_cost: picture.costs().fold(0.0, |max, (_, cost)| cost.max(max)),
            has_bands: !view.has_shapes(),
            may_refuse: picture.has_rules()
                || picture.finder.size() > 1
                || picture.finder.gravity().is_some(),
            is_used: Default::default(),
        }
    }

    fn look(&mut self, cell: Cell, rules: &mut Rules) -> Look {
        let mut look = self.bare_look(cell, rules);
        self.is_used[look.paint as usize] = true;
        if self.swept.contains(&cell) {
            look.colour = swept(if look.paint == Paint::NoRoom { palette::GROUND } else { look.colour });
        }
        look
    }

    fn bare_look(&self, cell: Cell, rules: &mut Rules) -> Look {
        let Picture { grid, finder, request, .. } = *self.picture;
        let look = |paint, colour| Look { paint, colour, rule: None };
        let (terrain, ground) = match finder.weight(grid, cell) {
            1.0 => (Paint::Plain, palette::GROUND),
            0.0..1.0 => (Paint::Light, palette::LIGHT),
            weight @ 1.0..WALL => (Paint::Heavy, self.heavy(weight)),
            _ => return look(Paint::Wall, palette::WALL),
        };
        // Heavy ground shows through a tint.
        let tint = |colour: Colour| if terrain == Paint::Heavy { colour.mix(ground, 0.4) } else { colour };
        match (
            self.extent.index(cell).map_or(Paint::Plain, |index| self.marks[index]),
            self.picture.cost(cell),
        ) {
            (paint @ (Paint::Closed | Paint::Region), _) => look(paint, tint(palette::CLOSED)),
            (Paint::Open, _) => look(Paint::Open, tint(palette::OPEN)),
            (Paint::Chokepoint, _) => look(Paint::Chokepoint, palette::CHOKEPOINT),
            (_, Some(cost)) => look(Paint::Cost, self.costly(cost)),
            _ if !self.may_refuse => look(terrain, ground),
            _ => match finder.blocker_at(grid, request, cell) {
                None => look(terrain, ground),
                Some(Blocker::Rule { name, .. }) => {
                    let rule = rules.number(&name);
                    Look {
                        paint: Paint::Refused,
                        colour: ground.mix(refusals::colour(rule), 0.2),
                        rule: Some(rule),
                    }
                }
                Some(_) => look(Paint::NoRoom, tint(palette::NO_ROOM)),
            },
        }
    }

    /// Where cells are too small for numbers, the shades come in bands, whose edges are contours.
    fn costly(&self, cost: f64) -> Colour {
        let share = cost / self.max_cost.max(f64::MIN_POSITIVE);
        palette::cost(if self.has_bands { (share * 16.0).floor() / 15.0 } else { share })
    }

    /// Weights go by ratio, and slight ones stay pale even when they are the heaviest.
    fn heavy(&self, weight: f64) -> Colour {
        palette::GROUND.mix(palette::HEAVY, 0.1 + 0.9 * weight.ln() / self.max_weight.max(6.0).ln())
    }
}

fn swept(ground: Colour) -> Colour {
    ground.mix(palette::PATH, 0.2)
}

impl<T> Painter<'_, T> {
    pub(super) fn ground(&mut self) {
        let mut brush = Brush::new(self.picture, self.view);
        if self.view.has_shapes() {
            self.shapes(&mut brush);
        } else {
            self.view.panels.iter().for_each(|panel| _ = self.image(&mut brush, panel));
        }
        self.name_colours(&brush);
    }

    fn shapes(&mut self, brush: &mut Brush<'_, T>) {
        // One element to a colour keeps the file small. Walls come last, so that their edges are whole.
        let mut fills: BTreeMap<(bool, Colour), Outline> = BTreeMap::new();
        let mut hatches: BTreeMap<usize, Outline> = BTreeMap::new();
        for (cell, centre) in self.view.all() {
            let Look { paint, colour, rule } = brush.look(cell, &mut self.rules);
            fills.entry((paint == Paint::Wall, colour)).or_default().polygon(self.view.corners(centre));
            if let Some(rule) = rule {
                hatches.entry(rule).or_default().polygon(self.view.corners(centre));
            }
        }
        for ((is_wall, colour), outline) in fills {
            let edge = if is_wall { colour } else { colour.mix(palette::INK, 0.12) };
            self.svg.path(&outline, &edged(colour, edge, if self.view.scale < 16.0 { 0.6 } else { 1.0 }));
        }
        hatches.iter().for_each(|(&rule, outline)| self.hatch(rule, outline));
    }

    /// Gives each pixel the mean colour of its cells.
    fn image(&mut self, brush: &mut Brush<'_, T>, panel: &Panel) -> Option<()> {
        let (view, half) = (self.view, self.view.pitch() / 2.0);
        let (width, height) = (panel.size.x as usize, panel.size.y as usize);
        let (mut sums, mut refusers) = (vec![[0.0_f32; 4]; width * height], Vec::new());
        let pixels = |centre: f64, half: f64, side: usize| {
            let first = ((centre - half + 1e-6) as usize).min(side - 1);
            first..((centre + half + 1e-6) as usize).clamp(first + 1, side)
        };
        for cell in view.cells(panel) {
            let Look { paint, mut colour, rule } = brush.look(cell, &mut self.rules);
            if let Some(rule) = rule {
                colour = refusals::solid(rule);
                refusers.extend((!refusers.contains(&rule)).then_some(rule));
            }
            // Seen through a volume, the few cells that matter would vanish among the empty ones.
            let say = match paint {
                _ if !view.is_projected() => 1.0,
                Paint::Plain | Paint::NoRoom | Paint::Heavy | Paint::Light => 1.0,
                Paint::Wall => 3.0,
                Paint::Cost => 4.0,
                _ => 40.0,
            };
            let ([red, green, blue], centre) =
                (colour.0.map(f32::from), view.place(panel, cell) - panel.corner);
            for y in pixels(centre.y, half.y, height) {
                for sum in &mut sums[y * width..][pixels(centre.x, half.x, width)] {
                    sum.iter_mut().zip([red, green, blue, 1.0]).for_each(|(sum, part)| *sum += part * say);
                }
            }
        }
        for rule in refusers {
            self.legend.colour(refusals::solid(rule), &format!("refused by {}", self.rules.name(rule)));
        }

        let mean = |[red, green, blue, count]: [f32; 4]| {
            if count == 0.0 {
                [255; 4]
            } else {
                [red, green, blue, 255.0 * count].map(|sum| (sum / count + 0.5) as u8)
            }
        };
        let size = IntSize::from_wh(width as u32, height as u32)?;
        let png = Pixmap::from_vec(sums.into_iter().flat_map(mean).collect(), size)?.encode_png().ok()?;
        let (Vec2 { x, y }, png) = (panel.corner, BASE64_STANDARD.encode(png));
        self.svg.element(format_args!(
            r#"<image x="{x}" y="{y}" width="{width}" height="{height}" image-rendering="optimizeSpeed" href="data:image/png;base64,{png}"/>"#
        ));
        Some(())
    }

    fn name_colours(&mut self, brush: &Brush<'_, T>) {
        let is_used = |paint: Paint| brush.is_used[paint as usize];
        let no_room = if self.picture.finder.gravity().is_some() {
            "can't stand here"
        } else {
            "too tight for the mover"
        };
        for (is_used, colour, label) in [
            (!brush.swept.is_empty(), swept(palette::GROUND), "swept by the mover"),
            (is_used(Paint::Open), palette::OPEN, "open"),
            (is_used(Paint::Closed), palette::CLOSED, "closed"),
            (is_used(Paint::Region), palette::CLOSED, "reachable"),
            (is_used(Paint::Wall), palette::WALL, "wall"),
            (is_used(Paint::NoRoom), palette::NO_ROOM, no_room),
            (is_used(Paint::Light), palette::LIGHT, "weight below 1"),
        ] {
            if is_used {
                self.legend.colour(colour, label);
            }
        }
        if brush.max_weight > 1.0 && (is_used(Paint::Heavy) || !is_used(Paint::Cost)) {
            let shade = |share| brush.heavy(brush.max_weight.powf(share));
            self.legend.wide(ramp(shade), &format!("weight 1 to {}", brief(brush.max_weight)));
        }
        if is_used(Paint::Cost) {
            self.legend.wide(ramp(palette::cost), &format!("cost 0 to {}", brief(brush.max_cost)));
        }
    }
}

fn ramp(shade: impl Fn(f64) -> Colour) -> Svg {
    let mut svg = Svg::default();
    for step in 0..8 {
        let (corner, colour) = (Vec2::new(f64::from(step) * 8.0 - 32.0, -8.0), shade(f64::from(step) / 7.0));
        svg.path(Outline::default().rectangle(corner, Vec2::new(8.0, 16.0)), &edged(colour, colour, 0.5));
    }
    svg
}
