use smallvec::SmallVec;

use super::aim::{Cubes, Hexes, Octile, Quick, weigh_axes};
use super::bearing::Bearings;
use super::choice::MAX_TARGETS;
use super::port::ports;
use super::{Method, Plan};
use crate::geometry::{Block, Layout, Topology};
use crate::grid::Links;
use crate::world::{BLOCKED_GOAL_WEIGHT, World, step_cost};
use crate::{Cell, Diagonals, Rect, Shape, limits};

/// How a search guesses the cost that remains. Any choice but the default runs on plain A*.
///
/// Each is scaled by the lightest weight on the map. [`Path::is_cheapest`](crate::Path::is_cheapest)
/// says whether the one used could have missed a cheaper path.
///
/// ```
/// use tilepath::{Estimate, Finder, Grid, Request};
///
/// let grid = Grid::from_rows(["#.....", "...##.", "......"])?;
/// let request = Request::new((5, 0), (0, 2)).estimate(Estimate::Inflated(1.5));
/// assert!(!Finder::new().solve(&grid, &request)?.is_cheapest());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Estimate {
    /// The cost on an empty map, which is never too high.
    #[default]
    Auto,
    /// No guess: Dijkstra's algorithm, which spreads evenly.
    None,
    /// Columns plus rows (plus floors). It is too high where diagonals cost less than 2.
    Manhattan,
    /// The default times a factor from 1 to [`limits::MAX_INFLATION`]. The search usually does less,
    /// and its path costs at most that factor times the cheapest.
    Inflated(f64),
}

impl Estimate {
    pub(crate) fn is_valid(self) -> bool {
        !matches!(self, Self::Inflated(factor) if !(1.0..=limits::MAX_INFLATION).contains(&factor))
    }
}

/// An estimate, worked out for one request on one map: the least, over a few beacons, of what it
/// would cost to get there on an empty map and go on from there.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Compass {
    topology: Topology,
    /// The cost for each cell of distance on the longest axis, on the second, and on the third.
    rates: [f64; 3],
    /// A walker pays for each floor on top of the way across.
    is_walker: bool,
    beacons: SmallVec<[Beacon; 2]>,
    has_links: bool,
    /// For jumping: areas that hold every goal and every port.
    pub(super) targets: SmallVec<[Rect; 2]>,
    /// The same estimate in less time, where there is one place to reach.
    pub(super) quick: Option<Quick>,
    pub(super) bearings: Option<Bearings>,
    layout: Layout,
    /// Whether the estimate is never too high by more than `excess`.
    pub is_admissible: bool,
    /// A blocked goal weighs 1, which can be less than any open cell. The estimate is then too high,
    /// by this much at most.
    pub excess: f64,
}

/// Some goals, or the entrances of some links.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Beacon {
    block: Block,
    /// The part of the way there that a mover is spared, and the least that it pays afterwards.
    spared: f64,
    beyond: f64,
}

impl Compass {
    #[inline]
    pub fn new(world: &World<'_>, plan: &Plan, stand_ins: Option<&[Cell]>) -> Self {
        let (arbiter, baked) = (&world.arbiter, world.arbiter.baked);
        let (topology, movement) = (baked.topology, baked.movement);
        // A map of walls alone has no lightest weight.
        let lightest = Some(baked.summary().lightest).filter(|weight| weight.is_finite()).unwrap_or(1.0);
        let [_, straight, two, three] = world.lengths.map(|length| step_cost(lightest, length));
        let is_rook = movement.diagonals == Diagonals::Never;
        let exact = match topology.shape {
            _ if is_rook => [straight; 3],
            // Two steps across two faces can do for one across three and a straight one, and so can one across three for one across two.
            Shape::Voxel if movement.gravity.is_none() => [
                straight,
                two.min(three) - straight,
                three.min(2.0 * two.min(three) - straight) - two.min(three),
            ],
            _ => [straight, two - straight, 0.0],
        };
        let (rates, overshoot) = match plan.estimate {
            Estimate::Auto | Estimate::None => (exact, 1.0),
            Estimate::Manhattan if is_rook || topology.shape.is_hex() => (exact, 1.0),
            Estimate::Manhattan if topology.shape == Shape::Square && movement.diagonal_cost == 2.0 => {
                (exact, 1.0)
            }
            Estimate::Manhattan => ([straight; 3], 3.0),
            Estimate::Inflated(factor) => (exact.map(|rate| rate * factor), factor),
        };
        let longest_step =
            movement.gravity.map_or(2.0, |gravity| 2.0 + f64::from(gravity.jump.max(gravity.fall)));
        let discount = if arbiter.has_chairs() { (lightest - BLOCKED_GOAL_WEIGHT).max(0.0) } else { 0.0 };
        let mut compass = Self {
            topology,
            rates,
            is_walker: movement.gravity.is_some(),
            beacons: SmallVec::new(),
            has_links: !arbiter.links.is_empty(),
            targets: SmallVec::new(),
            quick: None,
            bearings: None,
            layout: baked.layout(),
            is_admissible: overshoot == 1.0,
            excess: overshoot * longest_step * f64::from(discount),
        };
        if plan.estimate == Estimate::None {
            return compass;
        }

        let goals = stand_ins.unwrap_or(&arbiter.trip.goals);
        let (size, within) =
            if stand_ins.is_some() { (1, 0) } else { (movement.size, arbiter.options.within) };
        let hull = stand_ins.map_or(arbiter.goals.hull, Block::around);
        for block in blocks(goals.iter().copied(), || hull).map(|block| block.under(size)) {
            // Where steps are not counted by the longest axis, the cells within reach don't fill a block.
            let (margin, spared) = if is_rook || topology.shape.is_hex() { (0, within) } else { (within, 0) };
            let beacon =
                Beacon { block: block.grown(margin), spared: rates[0] * f64::from(spared), beyond: 0.0 };
            compass.beacons.push(beacon);
            if plan.method == Method::Jump {
                compass.targets.extend(topology.fold(block.grown(within)).map(|part| part.area));
            }
        }
        if plan.is_ported {
            compass.targets.extend(ports(arbiter));
        }
        // From amid many goals, their hull is no guide.
        if goals.len() > MAX_TARGETS && compass.at(plan.start) == 0.0 && !compass.has_links {
            compass.beacons.clear();
        }
        if compass.has_links && !goals.is_empty() {
            compass.add_links(arbiter.links);
        } else if let &[goal] = goals
            && !plan.notes_nearest
            && !topology.wraps()
        {
            let (block, index) = (compass.beacons[0].block.intersection(topology.bounds), baked.index(goal));
            let (target, [straight, slant, _]) = ([block.unwrap_or(topology.bounds).area], rates);
            let is_cell = size == 1 && within == 0;
            let is_block = within == 0 || !is_rook && !arbiter.options.in_sight;
            compass.quick = match topology.shape {
                Shape::Square if is_cell => Some(Quick::Cell(Octile { target, index, straight, slant })),
                Shape::Square if is_block => Some(Quick::Rect(Octile { target, index, straight, slant })),
                Shape::Hex(hex) if is_cell => Some(Quick::Hexes(Hexes::new(
                    hex,
                    goal,
                    index,
                    rates[0],
                    baked.summary().even_weight().is_some(),
                ))),
                Shape::Voxel if is_cell && !compass.is_walker => {
                    Some(Quick::Cubes(Cubes { goal, index, rates }))
                }
                _ => None,
            };
        }
        if plan.may_use_index && plan.estimate == Estimate::Auto && stand_ins.is_none() {
            compass.bearings = Bearings::new(arbiter, plan.start);
            compass.quick.take_if(|quick| compass.bearings.is_some() && !matches!(quick, Quick::Cell(_)));
        }
        compass
    }

    fn add_links(&mut self, all: &Links) {
        /// Past this many, reading each link would take longer than most searches.
        const MANY: usize = 128;
        let (first, count) = (self.beacons.len(), all.costs.len());
        let Some((starts, ends, cheapest)) = all.outline() else { return };
        if count > MANY {
            return self.beacons.push(Beacon {
                block: starts,
                spared: 0.0,
                beyond: cheapest + self.onward(ends),
            });
        }
        let links = all.costs.iter().map(|(&(from, to), &cost)| (from, to, cost));
        let entrances = blocks(links.clone().map(|link| link.0), || Some(starts));
        self.beacons.extend(entrances.map(|block| Beacon { block, spared: 0.0, beyond: f64::INFINITY }));
        // Each round allows for one more link on the way. If they share a beacon, only the last link counts.
        for _ in first..self.beacons.len() {
            for (place, (_, to, cost)) in links.clone().enumerate() {
                let (beyond, beacon) =
                    (cost + self.at(to), first + if count > MAX_TARGETS { 0 } else { place });
                self.beacons[beacon].beyond = self.beacons[beacon].beyond.min(beyond);
            }
        }
    }

    /// Whether it is zero everywhere.
    pub fn is_blind(&self) -> bool {
        self.beacons.is_empty()
    }

    #[inline(always)]
    pub fn at(&self, cell: Cell) -> f64 {
        let plain = self.onward(Block::of(cell));
        self.bearings
            .as_ref()
            .map_or(plain, |bearings| bearings.reader().at(plain, self.topology.index(self.layout, cell)))
    }

    /// The least that a path can cost if it passes through a block.
    pub fn by_way_of(&self, start: Cell, block: Block) -> f64 {
        self.onward(block) - self.excess
            + if self.has_links { 0.0 } else { self.between(Block::of(start), block) }
    }

    #[inline(always)]
    fn onward(&self, from: Block) -> f64 {
        let costs = self
            .beacons
            .iter()
            .map(|beacon| (self.between(from, beacon.block) - beacon.spared).max(0.0) + beacon.beyond);
        costs.reduce(f64::min).unwrap_or(0.0)
    }

    #[inline(always)]
    fn between(&self, a: Block, b: Block) -> f64 {
        if self.topology.shape.is_hex() && a.min() == a.max() && b.min() == b.max() {
            return self.rates[0] * self.topology.shape.steps(self.topology.offset(a.min(), b.min())) as f64;
        }
        let [x, y, z] = self.topology.gap(a, b);
        if self.is_walker {
            return self.rates[0] * (x.max(y) + z) as f64 + self.rates[1] * x.min(y) as f64;
        }
        weigh_axes(self.rates, [x, y, z])
    }
}

/// A block for each of a few cells, or one for all of many.
#[inline]
fn blocks(
    cells: impl ExactSizeIterator<Item = Cell>,
    hull: impl FnOnce() -> Option<Block>,
) -> impl Iterator<Item = Block> {
    let (all, count) = if cells.len() > MAX_TARGETS { (hull(), 0) } else { (None, MAX_TARGETS) };
    all.into_iter().chain(cells.take(count).map(Block::of))
}
