//! All that surrounds the map: the heading, the rulers and the legend.

use kurbo::Vec2;
use tilepath::{Axis, Cell, Shape};

use super::Painter;
use super::palette::{self, Colour};
use super::svg::{Outline, Svg, Type, dashed, edged, escape, fill, stroke};
use super::view::{Extent, Face, Panel};

const MARGIN: f64 = 24.0;
const MIN_WIDTH: f64 = 520.0;

/// A map can have any number of rules, but a page only so many lines.
const MAX_ENTRIES: usize = 48;

/// The marks in use, each with a sample that is drawn around zero.
#[derive(Default)]
pub struct Legend(Vec<Entry>);

struct Entry {
    sample: Svg,
    width: f64,
    label: String,
}

impl Legend {
    pub fn add(&mut self, sample: Svg, label: &str) {
        self.push(sample, 20.0, label);
    }

    pub fn wide(&mut self, sample: Svg, label: &str) {
        self.push(sample, 66.0, label);
    }

    pub fn shape(&mut self, outline: &Outline, attributes: &str, label: &str) {
        let mut sample = Svg::default();
        sample.path(outline, attributes);
        self.add(sample, label);
    }

    pub fn colour(&mut self, colour: Colour, label: &str) {
        let attributes = edged(colour, colour.mix(palette::INK, 0.2), 1.0);
        self.shape(Outline::default().square(Vec2::ZERO, 7.5), &attributes, label);
    }

    fn push(&mut self, sample: Svg, width: f64, label: &str) {
        if self.0.iter().all(|entry| entry.label != label) {
            self.0.push(Entry { sample, width, label: label.to_owned() });
        }
    }

    /// Lays the entries out in lines from `top`, the topmost layer's first, and gives where they end.
    fn draw(&self, svg: &mut Svg, top: f64, width: f64) -> f64 {
        let (style, mut at) = (Type::new(13.0, palette::INK).left(), Vec2::new(0.0, top + 12.0));
        for Entry { sample, width: sample_width, label } in self.0.iter().rev().take(MAX_ENTRIES) {
            let label = wrap(label, style, width - sample_width - 6.0, 1).concat();
            let length = sample_width + 6.0 + style.width(&label);
            if at.x > 0.0 && at.x + length > width {
                at = Vec2::new(0.0, at.y + 27.0);
            }
            svg.group(at + Vec2::new(sample_width / 2.0, 0.0), sample);
            svg.text(at + Vec2::new(sample_width + 6.0, 0.0), style, &label);
            at.x += length + 18.0;
        }
        at.y + 10.0
    }
}

impl<T> Painter<'_, T> {
    /// The whole document.
    pub(super) fn page(self) -> String {
        let (picture, width) = (self.picture, self.view.size.x.max(MIN_WIDTH));
        let (mut page, mut y) = (Svg::default(), 0.0);
        let (heading, prose) =
            (Type::new(19.0, palette::INK).bold().left(), Type::new(13.0, palette::FAINT).left());
        let captions = picture.caption.lines().take(8).map(str::to_owned).chain(self.cropping());
        for (text, style, leading) in [(picture.title.clone(), heading, 28.0)]
            .into_iter()
            .chain(captions.map(|line| (line, prose, 20.0)))
        {
            for line in wrap(&text, style, width, 3) {
                page.text(Vec2::new(0.0, y + 9.0), style, &line);
                y += leading;
            }
        }
        y += if y > 0.0 { 8.0 } else { 0.0 };
        // Lines between cells are sharp only along the middle of a pixel, and images only on its edge.
        let nudge = if self.view.has_shapes() { 0.5 } else { 0.0 };
        page.group(Vec2::new(nudge, y + nudge), &self.svg);
        let bottom = self.legend.draw(&mut page, y + self.view.size.y + 18.0, width);

        let (size, mut svg) = (Vec2::new(width, bottom) + Vec2::splat(2.0 * MARGIN), Svg::default());
        let Vec2 { x, y } = size;
        svg.element(format_args!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{x}" height="{y}" viewBox="0 0 {x} {y}" font-family="DejaVu Sans, Verdana, sans-serif" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">"#
        ));
        if !picture.title.is_empty() {
            svg.element(format_args!("<title>{}</title>", escape(&picture.title)));
        }
        svg.path(Outline::default().rectangle(Vec2::ZERO, size), &fill(palette::PAPER));
        svg.group(Vec2::splat(MARGIN), &page);
        svg.element("</svg>");
        svg.0
    }

    /// Says so if only a part of the grid is shown.
    fn cropping(&self) -> Option<String> {
        let (grid, Extent { area, low, high }) = (self.picture.grid, self.view.extent);
        let (first, last) = (area.min().on_floor(low), area.max().on_floor(high));
        let depth = if grid.shape() == Shape::Voxel { format!("×{}", grid.depth()) } else { String::new() };
        (self.view.extent != Extent::of(grid))
            .then(|| format!("showing {first} to {last} of {}×{}{depth} cells", grid.width(), grid.height()))
    }

    /// A panel's heading, rulers and edges.
    pub(super) fn frame(&mut self, panel: &Panel) {
        let (view, grid, &Panel { face, corner, size, .. }) = (self.view, self.picture.grid, panel);
        let Extent { area, low, high } = view.extent;
        if view.shape == Shape::Voxel {
            let heading = match face {
                Face::Floor(z) => format!("z = {z}"),
                Face::Top => "from above: x and y".to_owned(),
                Face::Front => "from the front: x and z".to_owned(),
            };
            self.svg.text(
                corner - Vec2::new(0.0, 29.0),
                Type::new(13.0, palette::INK).bold().left(),
                &heading,
            );
        }

        let (min, max, style) = (area.min(), area.max(), Type::new(10.5, palette::FAINT));
        let widest = [min.x, max.x].map(|x| style.width(&x.to_string())).into_iter().fold(0.0, f64::max);
        for x in ticks(min.x, max.x, view.pitch().x, widest + 8.0) {
            let at = Vec2::new(view.place(panel, Cell { x, ..min }).x, corner.y - 10.0);
            self.svg.text(at, style, &x.to_string());
        }
        let (first, last) = if face == Face::Front { (low, high) } else { (min.y, max.y) };
        for row in ticks(first, last, view.pitch().y, 20.0) {
            let at = Vec2::new(corner.x - 7.0, view.place(panel, Cell { x: min.x, y: row, z: row }).y);
            self.svg.text(at, style.right(), &row.to_string());
        }

        if !view.has_shapes() {
            self.svg.path(Outline::default().rectangle(corner, size), &stroke(palette::FAINT, 1.0));
        }
        let (whole, mut seams) = (Extent::of(grid), Outline::default());
        let (near, far) = (corner - Vec2::splat(2.5), corner + size + Vec2::splat(2.5));
        if grid.wraps(Axis::X) && area.width() == whole.area.width() {
            seams.line([near, Vec2::new(near.x, far.y)]).line([Vec2::new(far.x, near.y), far]);
        }
        if face != Face::Front && grid.wraps(Axis::Y) && area.height() == whole.area.height() {
            seams.line([near, Vec2::new(far.x, near.y)]).line([Vec2::new(near.x, far.y), far]);
        }
        if !seams.is_empty() {
            let attributes = dashed(palette::LINK, 1.5, 2.0, 3.0);
            self.svg.path(&seams, &attributes);
            let sample = [Vec2::new(0.0, -9.0), Vec2::new(0.0, 9.0)];
            self.legend.shape(Outline::default().line(sample), &attributes, "edge that wraps");
        }
    }
}

/// Round numbers from `first` to `last` that lie at least `gap` pixels apart.
fn ticks(first: i32, last: i32, pitch: f64, gap: f64) -> impl Iterator<Item = i32> {
    let mut steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i32.pow(power)));
    // Each of a few cells is worth naming; many numbers are only noise.
    let gap = if pitch >= gap { gap } else { gap * 2.0 };
    let step = steps.find(|&step| f64::from(step) * pitch >= gap).unwrap_or(i32::MAX);
    (first..=last).filter(move |value| value % step == 0)
}

/// Breaks text into at most `most` lines that fit `width`, at spaces where it can.
fn wrap(text: &str, style: Type, width: f64, most: usize) -> Vec<String> {
    let (mut lines, mut rest) = (Vec::new(), text.trim());
    while !rest.is_empty() {
        let mut used = style.width("…");
        let overflow = rest.char_indices().find(|&(at, symbol)| {
            used += style.width(symbol.encode_utf8(&mut [0; 4]));
            at > 0 && used > width
        });
        let end = overflow.map_or(rest.len(), |(at, _)| at);
        if overflow.is_some() && lines.len() + 1 == most {
            lines.push(format!("{}…", &rest[..end]));
            break;
        }
        let (line, after) = rest.split_at(overflow.and_then(|_| rest[..end].rfind(' ')).unwrap_or(end));
        lines.push(line.to_owned());
        rest = after.trim_start();
    }
    lines
}
