use super::paged::Paged;
use super::pursuit::{Pursuit, Site};
use super::{Context, Question, Scratch, Task};
use crate::geometry::{Route, Stop, Topology};
use crate::world::World;
use crate::{Cell, Effort, NoPath, Path};

/// The cells that a mover can reach within a budget, with the cost and the path to each.
///
/// ```
/// use tilepath::{Finder, Grid, Request};
///
/// let grid = Grid::from_rows([".2.."])?;
/// let range = Finder::new().range(&grid, &Request::range((0, 0), 3.0))?;
/// assert_eq!((range.len(), range.cost((2, 0)), range.cost((3, 0))), (3, Some(3.0), None));
/// assert_eq!(range.path((2, 0)).unwrap().steps(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Range {
    /// Each comes after its parent. Under a turn cost a cell can have several.
    ways: Vec<Way>,
    /// The place of each cell's cheapest way.
    best: Paged<Cell, u32>,
    len: usize,
    topology: Topology,
    /// The path to the start, on which the others are modelled.
    stay: Path,
}

#[derive(Clone, Copy, Debug)]
struct Way {
    stop: Stop,
    parent: Option<u32>,
    cost: f64,
    is_best: bool,
}

#[allow(clippy::len_without_is_empty, reason = "a range always holds its start")]
impl Range {
    /// How many cells are in range, the start included.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Each cell in range with its cost, the start first.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, f64)> + '_ {
        self.ways.iter().filter(|way| way.is_best).map(|way| (way.stop.cell, way.cost))
    }

    /// Whether a cell is in range.
    pub fn contains(&self, cell: impl Into<Cell>) -> bool {
        self.best.get(cell.into()).is_some()
    }

    /// What it costs to reach a cell, if it is in range.
    pub fn cost(&self, cell: impl Into<Cell>) -> Option<f64> {
        self.way(cell.into()).map(|way| way.cost)
    }

    /// The cheapest path to a cell, if it is in range.
    pub fn path(&self, cell: impl Into<Cell>) -> Option<Path> {
        let last = self.way(cell.into())?;
        let trail: Vec<&Way> =
            std::iter::successors(Some(last), |way| Some(&self.ways[way.parent? as usize])).collect();
        let mut route = Route::default();
        route.follow(&self.topology, self.stay.start(), trail.iter().rev().skip(1).map(|way| way.stop));
        Some(Path { route, cost: last.cost, ..self.stay.clone() })
    }

    /// The work that it took.
    pub fn effort(&self) -> Effort {
        self.stay.effort
    }

    fn way(&self, cell: Cell) -> Option<&Way> {
        self.best.get(cell).map(|place| &self.ways[place as usize])
    }

    /// Copies out what a search has reached. Costs are summed anew from the true weights, so that
    /// rounding neither drops a cell that costs exactly the budget nor adds one that costs more.
    fn collect(Site { world, memory, .. }: &mut Site<'_>, start: Cell, ceiling: f64, effort: Effort) -> Self {
        let (arbiter, frontier) = (world.arbiter, &memory.frontier);
        let (baked, budget) = (arbiter.baked, arbiter.options.max_cost);
        let mut route = Route::default();
        route.restart(baked.topology.shape, start);
        let mut range = Self {
            ways: Vec::with_capacity(frontier.size()),
            best: Paged::with_capacity(frontier.size()),
            len: 0,
            topology: baked.topology,
            stay: arbiter.path(route, 0.0, effort),
        };
        let mut places = Paged::with_capacity(frontier.size());

        let mut unplaced = Vec::new();
        for id in (0..frontier.list_len())
            .map(|place| frontier.listed(place))
            .filter(|&id| frontier.cost(id) < ceiling)
        {
            let mut ancestors = std::iter::successors(Some(id), |&id| memory.parent(baked, id));
            // `None` at the start, and `Some(None)` behind a way that is out of range.
            let mut parent = ancestors.find_map(|id| {
                let place = places.get(id);
                unplaced.extend(place.is_none().then_some(id));
                place
            });
            while let Some(id) = unplaced.pop() {
                let stop = memory.stop(baked, id);
                let cost = parent.map_or(Some(0.0), |parent| range.cost_from(parent?, stop, world));
                let cost = cost.filter(|&cost| cost <= budget * (1.0 + 1e-12));
                let place = cost.map(|cost| {
                    range.add(Way { stop, parent: parent.flatten(), cost: cost.min(budget), is_best: true })
                });
                *places.entry(id) = Some(place);
                parent = Some(place);
            }
        }
        range
    }

    fn cost_from(&self, parent: u32, to: Stop, world: &mut World<'_>) -> Option<f64> {
        let (from, arbiter) = (self.ways[parent as usize], world.arbiter);
        // A hurried search can have come by a move that is gone.
        if self.effort().is_hurried {
            world.cost(from.stop.cell, to)?;
        }
        let heading = |from: Cell, to: Stop| {
            (!to.by_link).then(|| arbiter.baked.movement.heading(self.topology.offset(from, to.cell)))
        };
        let last = || {
            from.parent.map_or(arbiter.first_heading(from.stop.cell), |before| {
                heading(self.ways[before as usize].stop.cell, from.stop)
            })
        };
        let is_turn = arbiter.options.turn_cost > 0.0
            && last().zip(heading(from.stop.cell, to)).is_some_and(|(a, b)| a != b);
        Some(
            from.cost
                + world.price_move(from.stop.cell, to)
                + if is_turn { arbiter.options.turn_cost } else { 0.0 },
        )
    }

    fn add(&mut self, way: Way) -> u32 {
        let place = self.ways.len() as u32;
        self.ways.push(way);
        let best = self.best.entry(way.stop.cell).get_or_insert(place);
        if *best == place {
            self.len += 1;
        } else {
            let loser = if way.cost < self.ways[*best as usize].cost {
                std::mem::replace(best, place)
            } else {
                place
            };
            self.ways[loser as usize].is_best = false;
        }
        place
    }
}

#[derive(Debug)]
pub(crate) struct RangeTask(pub(super) Pursuit);

impl RangeTask {
    pub fn new() -> Self {
        Self(Pursuit::new(Question::Range))
    }
}

impl Task<Range> for RangeTask {
    fn advance(
        &mut self,
        context: Context<'_>,
        scratch: &mut Scratch,
        work_limit: u64,
    ) -> Result<Option<Range>, NoPath> {
        let mut site = self.0.enter(context, scratch)?;
        let is_over = self.0.spread(&mut site, work_limit)?;
        let run = self.0.run.as_ref().filter(|_| is_over);
        Ok(run.map(|run| Range::collect(&mut site, run.plan.start, run.course.ceiling, run.course.effort)))
    }

    fn effort(&self) -> Effort {
        self.0.effort()
    }
}
