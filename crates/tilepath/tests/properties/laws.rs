//! The tiles and the rules of the random worlds. A rule is data, which the model reads directly.

use tilepath::rule::{self, Avoid, Fence, Height, Occupancy, Toll};
use tilepath::{Cell, Metric, Rect, Rule, Spot};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Land {
    pub weight: f64,
    pub height: i32,
    pub crowd: u8,
    pub danger: f64,
}

#[derive(Clone, Debug)]
pub enum Law {
    Avoid {
        at: Cell,
        radius: u32,
        metric: Metric,
        escape: bool,
    },
    Height {
        max: i32,
        climb: i32,
        drop: i32,
    },
    Occupancy {
        capacity: u8,
    },
    Fence {
        from: Cell,
        to: Cell,
        one_way: bool,
    },
    Toll,
    /// Refuses cells that have a crowd this far away.
    Shy {
        dx: i32,
        dy: i32,
    },
    /// Refuses steps of one direction that end in an area.
    Current {
        area: Rect,
        dx: i32,
        dy: i32,
    },
    /// A flat toll in an area.
    Zone {
        area: Rect,
        toll: f64,
    },
    /// Refuses cells too many columns from the request's start.
    Leash {
        length: u32,
    },
}

impl Law {
    pub fn to_rule(&self) -> Box<dyn Rule<Land>> {
        match *self {
            Self::Avoid { at, radius, metric, escape } => {
                let rule = Avoid::new(at, radius).metric(metric);
                Box::new(if escape { rule.escape() } else { rule })
            }
            Self::Height { max, climb, drop } => {
                Box::new(Height::new(|land: &Land| land.height).max(max).max_climb(climb).max_drop(drop))
            }
            Self::Occupancy { capacity } => Box::new(Occupancy::new(|land: &Land| land.crowd, capacity)),
            Self::Fence { from, to, one_way } => {
                let rule = Fence::new(from, to).unwrap();
                Box::new(if one_way { rule.one_way() } else { rule })
            }
            Self::Toll => Box::new(Toll::new(|land: &Land| land.danger)),
            Self::Shy { dx, dy } => Box::new(rule::cell("shy", move |at: Spot<Land>| {
                at.near(dx, dy).is_none_or(|land| land.crowd == 0)
            })),
            Self::Current { area, dx, dy } => {
                let allows = move |from: Spot<Land>, to: Spot<Land>| {
                    (to.cell().x - from.cell().x, to.cell().y - from.cell().y) != (dx, dy)
                };
                Box::new(rule::step("current", allows).with_area(area))
            }
            Self::Zone { area, toll } => Box::new(rule::toll("zone", move |_| toll).with_area(area)),
            Self::Leash { length } => {
                let allows = move |at: Spot<Land>| {
                    at.request()
                        .unwrap()
                        .starts()
                        .first()
                        .is_none_or(|start| start.x.abs_diff(at.cell().x) <= length)
                };
                Box::new(rule::cell("leash", allows).live())
            }
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Avoid { .. } => "avoid",
            Self::Height { .. } => "height",
            Self::Occupancy { .. } => "occupancy",
            Self::Fence { .. } => "fence",
            Self::Toll => "toll",
            Self::Shy { .. } => "shy",
            Self::Current { .. } => "current",
            Self::Zone { .. } => "zone",
            Self::Leash { .. } => "leash",
        }
    }
}
