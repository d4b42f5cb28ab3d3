//! The cells on which a new wall would cut someone off.

use rustc_hash::FxHashSet;

use super::dominators::Dominators;
use super::probe::{RESTARTS, bare, route};
use super::pursuit::{Pursuit, Site};
use super::walled::{Walled, Walls};
use super::{Context, Errand, Question, Scratch, Task};
use crate::bake::Baked;
use crate::{Cell, Effort, NoPath, Path};

/// The cells on which a wall would cut a start off from every goal.
///
/// ```
/// use tilepath::{Finder, Grid, Request};
///
/// let grid = Grid::from_rows(["..#..", ".....", "..#.."])?;
/// let chokepoints = Finder::new().chokepoints(&grid, &Request::between([(0, 0)], [(4, 0)]))?;
/// assert_eq!(chokepoints.cells(), [(1, 1), (2, 1), (3, 1)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chokepoints {
    cells: Vec<Cell>,
    effort: Effort,
}

impl Chokepoints {
    /// The cells, sorted. The starts and the goals are not among them.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Whether a cell is one of them.
    pub fn contains(&self, cell: impl Into<Cell>) -> bool {
        self.cells.binary_search(&cell.into()).is_ok()
    }

    /// The work that it took.
    pub fn effort(&self) -> Effort {
        self.effort
    }
}

#[derive(Debug)]
pub(crate) struct ChokepointTask {
    pursuit: Pursuit,
    method: Option<Method>,
    effort: Effort,
    restarts: u32,
}

#[derive(Debug)]
enum Method {
    Dominators(Dominators),
    /// One wall closes many positions of a large mover, so each cell has to be tried.
    Trials(Box<Trials>),
}

/// Only a cell under one path can cut its start off, and each way round a cell clears all that it misses.
#[derive(Debug, Default)]
struct Trials {
    /// How many starts are done with.
    starts: usize,
    /// `None` before the start's first path. The last is on trial.
    suspects: Option<Vec<Cell>>,
    probe: Option<(Errand, Walls)>,
    found: FxHashSet<Cell>,
    scratch: Scratch,
}

/// The cells that a mover covers on a path, and on the detours of its diagonals.
fn footprint(path: &Path, baked: &Baked) -> impl Iterator<Item = Cell> {
    let ways = path.route.stops().zip(path.route.stops().skip(1)).flat_map(|(from, to)| {
        let (a, b) = (if to.by_link { to.cell } else { from.cell }, to.cell);
        [a.x, b.x]
            .into_iter()
            .flat_map(move |x| [a.y, b.y].map(|y| [a.z, b.z].map(|z| Cell { x, y, z })))
            .flatten()
    });
    ways.flat_map(|at| baked.topology.cover(at, baked.movement.size).flatten())
}

impl Trials {
    fn advance(&mut self, context: Context<'_>, work: &mut u64, limit: u64) -> Result<bool, NoPath> {
        let (options, baked) = (&bare(context.options), context.baked);
        while let Some(&start) = context.trip.starts.get(self.starts) {
            if *work >= limit {
                return Ok(false);
            }
            let suspect = self.suspects.as_ref().and_then(|suspects| suspects.last().copied());
            let (probe, walls) = self
                .probe
                .get_or_insert_with(|| (Errand::probe(Some(start)), Walls::new(baked, suspect.as_slice())));
            let (before, context) = (
                probe.effort().work,
                Context { referee: &Walled(context.referee, walls), options, ..context },
            );
            let answer =
                probe.advance(context, &mut self.scratch, before.saturating_add(limit - *work)).transpose();
            *work += (probe.effort().work - before).max(1);
            let Some(answer) = answer else { continue };
            self.probe = None;
            let suspects = match (route(answer)?, self.suspects.take()) {
                (Some(path), suspects) => {
                    let under = footprint(&path, baked);
                    let under: FxHashSet<Cell> =
                        under.filter(|&cell| Some(cell) != suspect && !self.found.contains(&cell)).collect();
                    let mut suspects = suspects.unwrap_or_else(|| under.iter().copied().collect());
                    suspects.retain(|cell| under.contains(cell));
                    suspects.sort_unstable();
                    suspects
                }
                (None, suspects) => {
                    let mut suspects = suspects.unwrap_or_default();
                    self.found.extend(suspects.pop());
                    suspects
                }
            };
            self.starts += usize::from(suspects.is_empty());
            self.suspects = Some(suspects).filter(|suspects| !suspects.is_empty());
        }
        Ok(true)
    }
}

impl ChokepointTask {
    pub fn new() -> Self {
        Self { pursuit: Pursuit::new(Question::Routes), method: None, effort: Effort::NONE, restarts: 0 }
    }

    fn work(
        &mut self,
        context: Context<'_>,
        Site { world, .. }: &mut Site<'_>,
        limit: u64,
    ) -> Result<Option<Chokepoints>, NoPath> {
        let size = context.baked.movement.size;
        if self.pursuit.is_disturbed {
            self.restarts += 1;
            self.effort.is_hurried = self.restarts > RESTARTS;
            self.method.take_if(|_| !self.effort.is_hurried);
        }
        let method = self.method.get_or_insert_with(|| {
            if size == 1 {
                Method::Dominators(Dominators::new(world))
            } else {
                Method::Trials(Box::default())
            }
        });
        let (work, limit) = (&mut self.effort.work, limit.min(context.options.max_work));
        let cells = match method {
            Method::Dominators(tree) => tree.advance(world, work, limit).then(|| tree.of_starts(world)),
            Method::Trials(trials) => {
                trials.advance(context, work, limit)?.then(|| trials.found.drain().collect())
            }
        };
        let Some(mut cells) = cells else {
            let is_spent = self.effort.work >= context.options.max_work;
            return if is_spent {
                Err(NoPath::OverBudget { effort: self.effort, closest: None })
            } else {
                Ok(None)
            };
        };
        let starts =
            context.trip.starts.iter().flat_map(|&start| context.baked.topology.cover(start, size).flatten());
        let ends: FxHashSet<Cell> = starts.chain(context.trip.goals.iter().copied()).collect();
        cells.retain(|&cell| !(ends.contains(&cell) || context.referee.passes_test(cell)));
        cells.sort_unstable();
        cells.dedup();
        Ok(Some(Chokepoints { cells, effort: self.effort }))
    }
}

impl Task<Chokepoints> for ChokepointTask {
    fn advance(
        &mut self,
        context: Context<'_>,
        scratch: &mut Scratch,
        work_limit: u64,
    ) -> Result<Option<Chokepoints>, NoPath> {
        // Its tables are of no use on another grid.
        self.method.take_if(|_| !self.pursuit.knows(context));
        let mut site = self.pursuit.enter(context, scratch)?;
        let answer = self.work(context, &mut site, work_limit);
        self.pursuit.leave(&site).and(answer)
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
