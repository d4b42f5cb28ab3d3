//! Writes SVG elements.

use std::fmt::{self, Display, Write};

use kurbo::Vec2;

use super::palette::Colour;

/// A number of pixels, with no more digits than can be seen.
pub struct Px(pub f64);

impl Display for Px {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero turns -0 into 0.
        ((self.0 * 100.0).round() / 100.0 + 0.0).fmt(f)
    }
}

/// The data of an SVG path.
#[derive(Default)]
pub struct Outline(String);

impl Outline {
    fn add(&mut self, command: char, point: Vec2) {
        _ = write!(self.0, "{command}{} {}", Px(point.x), Px(point.y));
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Vec2>) -> &mut Self {
        for (place, point) in points.into_iter().enumerate() {
            self.add(if place == 0 { 'M' } else { 'L' }, point);
        }
        self
    }

    pub fn polygon(&mut self, points: impl IntoIterator<Item = Vec2>) -> &mut Self {
        self.line(points).0.push('Z');
        self
    }

    pub fn rectangle(&mut self, corner: Vec2, size: Vec2) -> &mut Self {
        let corners = [(0.0, 0.0), (size.x, 0.0), (size.x, size.y), (0.0, size.y)];
        self.polygon(corners.map(|offset| corner + Vec2::from(offset)))
    }

    pub fn square(&mut self, centre: Vec2, radius: f64) -> &mut Self {
        self.rectangle(centre - Vec2::splat(radius), Vec2::splat(2.0 * radius))
    }

    pub fn diamond(&mut self, centre: Vec2, radius: f64) -> &mut Self {
        let corners = [(0.0, -radius), (radius, 0.0), (0.0, radius), (-radius, 0.0)];
        self.polygon(corners.map(|offset| centre + Vec2::from(offset)))
    }

    pub fn circle(&mut self, centre: Vec2, radius: f64) -> &mut Self {
        self.add('M', centre - Vec2::new(radius, 0.0));
        for across in [2.0 * radius, -2.0 * radius] {
            _ = write!(self.0, "a{0} {0} 0 0 0 {1} 0", Px(radius), Px(across));
        }
        self
    }

    pub fn curve(&mut self, from: Vec2, control: Vec2, to: Vec2) -> &mut Self {
        self.add('M', from);
        self.add('Q', control);
        self.add(' ', to);
        self
    }

    /// A triangle that points along `reach`, from the middle of its base.
    pub fn triangle(&mut self, base: Vec2, reach: Vec2) -> &mut Self {
        let side = reach.turn_90() * 0.6;
        self.polygon([base + side, base + reach, base - side])
    }

    /// An arrow to be stroked, from `centre - reach` to `centre + reach`.
    pub fn arrow(&mut self, centre: Vec2, reach: Vec2) -> &mut Self {
        let (neck, side) = (centre + reach * 0.3, reach.turn_90() * 0.55);
        self.line([centre - reach, centre + reach]).line([neck + side, centre + reach, neck - side])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// The attributes of a line. More can follow them.
pub fn stroke(colour: Colour, width: f64) -> String {
    format!(r#"fill="none" stroke="{colour}" stroke-width="{}""#, Px(width))
}

pub fn dashed(colour: Colour, width: f64, dash: f64, gap: f64) -> String {
    format!(r#"{} stroke-dasharray="{} {}""#, stroke(colour, width), Px(dash * width), Px(gap * width))
}

pub fn fill(colour: Colour) -> String {
    format!(r#"fill="{colour}""#)
}

pub fn edged(colour: Colour, edge: Colour, width: f64) -> String {
    format!(r#"fill="{colour}" stroke="{edge}" stroke-width="{}""#, Px(width))
}

#[derive(Clone, Copy)]
pub struct Type {
    size: f64,
    colour: Colour,
    anchor: &'static str,
    is_bold: bool,
}

impl Type {
    /// Centred text.
    pub fn new(size: f64, colour: Colour) -> Self {
        Self { size, colour, anchor: "", is_bold: false }
    }

    pub fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub fn left(self) -> Self {
        Self { anchor: r#" text-anchor="start""#, ..self }
    }

    pub fn right(self) -> Self {
        Self { anchor: r#" text-anchor="end""#, ..self }
    }

    /// About how wide text is, erring on the wide side: a viewer of SVG picks its own font.
    pub fn width(self, text: &str) -> f64 {
        let ems = text.chars().map(|symbol| match symbol {
            'f' | 'i' | 'j' | 'l' | 'r' | 't' | ' ' | '.' | ',' | ':' | ';' | '(' | ')' | '\'' => 0.37,
            'a'..='l' | 'n'..='v' | 'x'..='z' | '0'..='9' | '"' => 0.64,
            'A'..='L' | 'N'..='V' | 'X'..='Z' => 0.79,
            _ => 1.0,
        });
        ems.sum::<f64>() * self.size * if self.is_bold { 1.15 } else { 1.0 }
    }
}

/// Elements, in the order painted.
#[derive(Default)]
pub struct Svg(pub String);

impl Svg {
    pub fn element(&mut self, element: impl Display) {
        _ = writeln!(self.0, "{element}");
    }

    pub fn path(&mut self, outline: &Outline, attributes: &str) {
        if !outline.is_empty() {
            self.element(format_args!(r#"<path {attributes} d="{}"/>"#, outline.0));
        }
    }

    /// One line of text, whose digits are centred on the height of `at`.
    pub fn text(&mut self, at: Vec2, Type { size, colour, anchor, is_bold }: Type, text: &str) {
        let (x, y, size) = (Px(at.x), Px(at.y + 0.36 * size), Px(size));
        let (weight, text) = (if is_bold { r#" font-weight="bold""# } else { "" }, escape(text));
        self.element(format_args!(
            r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}"{anchor}{weight}>{text}</text>"#
        ));
    }

    pub fn group(&mut self, offset: Vec2, inside: &Self) {
        let (x, y) = (Px(offset.x), Px(offset.y));
        self.element(format_args!("<g transform=\"translate({x} {y})\">\n{}</g>", inside.0));
    }
}

/// Keeps text from being read as markup, and replaces the characters that XML can't hold.
pub fn escape(text: &str) -> String {
    let is_unfit = |symbol: char| symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}');
    text.replace(is_unfit, "\u{fffd}").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A cost or a weight in few enough characters for a cell.
pub fn brief(number: f64) -> String {
    let rounded = |parts: f64| ((number * parts).round() / parts).to_string();
    match number {
        0.0 => "0".to_owned(),
        0.01..1.0 => rounded(100.0),
        1.0..100.0 => rounded(10.0),
        100.0..9999.5 => rounded(1.0),
        _ => format!("{number:.1e}").replace(".0e", "e"),
    }
}
