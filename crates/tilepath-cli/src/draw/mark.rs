//! The characters of a drawing.

use anstyle::{AnsiColor, Style};

/// What one character shows, in the order of the legend. Of two in one place, the earlier wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    CutOff,
    Built,
    Start,
    Goal,
    Chokepoint,
    Corner,
    LinkStart,
    LinkEnd,
    Up,
    Down,
    Path,
    Swept,
    Reachable,
    InRange,
    Closed,
    Open,
    /// Eighths of a turn clockwise from the east.
    Arrow(u8),
    Refused,
    Wall,
    SomeWall,
    NoFooting,
    Light,
    Weight(u8),
    Heavy,
    Ground,
}

impl Mark {
    pub fn look(self) -> (char, Style, &'static str) {
        let (plain, dim) = (Style::new(), Style::new().dimmed());
        let [yellow, magenta, cyan, blue] =
            [AnsiColor::Yellow, AnsiColor::Magenta, AnsiColor::Cyan, AnsiColor::Blue]
                .map(AnsiColor::on_default);
        let (path, end) = (yellow.bold(), yellow.bold().invert());
        match self {
            Self::CutOff => ('C', magenta.bold().invert(), "C start that is cut off"),
            Self::Built => ('B', plain.bold().invert(), "B new wall"),
            Self::Start => ('S', end, "S start"),
            Self::Goal => ('G', end, "G goal"),
            Self::Chokepoint => ('!', path, "! chokepoint"),
            Self::Corner => ('@', path, "@ corner of the smoothed path"),
            Self::LinkStart => ('>', magenta.bold(), "> link leaves"),
            Self::LinkEnd => ('<', magenta.bold(), "< link arrives"),
            Self::Up => ('^', path, "^ goes up"),
            Self::Down => ('v', path, "v goes down"),
            Self::Path => ('*', path, "* path"),
            Self::Swept => ('%', yellow, "% swept by the mover"),
            Self::Reachable => ('~', cyan, "~ reachable"),
            Self::InRange => ('o', cyan.bold(), "o in range"),
            Self::Closed => ('-', cyan, "- closed"),
            Self::Open => ('o', cyan.bold(), "o open"),
            Self::Arrow(way) => {
                (['→', '↘', '↓', '↙', '←', '↖', '↑', '↗'][usize::from(way)], cyan, "→ next step")
            }
            Self::Refused => ('x', magenta, "x refused by a rule"),
            Self::Wall => ('#', plain, "# wall"),
            Self::SomeWall => (':', dim, ": partly wall"),
            Self::NoFooting => ('`', dim, "` can't stand here"),
            Self::Light => ('_', cyan, "_ weight below 1"),
            Self::Weight(weight) => (char::from(b'0' + weight), blue, "1-9 weight"),
            Self::Heavy => ('+', blue.bold(), "+ weight above 9"),
            Self::Ground => ('.', dim, ""),
        }
    }

    pub fn of_weight(weight: f64) -> Self {
        match weight {
            1.0 => Self::Ground,
            ..1.0 => Self::Light,
            ..9.5 => Self::Weight(weight.round() as u8),
            _ => Self::Heavy,
        }
    }

    /// Whether it tells of an area, and so must not hide the walls of a scaled drawing.
    pub fn is_shading(self) -> bool {
        (Self::Swept..Self::Refused).contains(&self)
    }
}
