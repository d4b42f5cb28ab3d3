use crate::bake::{Mover, Openings};
use crate::geometry::{Dir, Dirs};
use crate::grid::is_weight;
use crate::rule::{Link, Sight, Survey, is_toll};
use crate::{Blocker, Cell, Diagonals, Grid, NoPath, Rect, Request, WALL};

/// Asks the tiles and the rules about single cells and steps, for one request.
///
/// The bake knows what is refused, but not by whom, and knows nothing of steps to or from a closed
/// cell. Those few questions come here.
pub(super) struct Judge<'a, T> {
    pub grid: &'a Grid<T>,
    mover: &'a Mover<T>,
    request: &'a Request<'a, T>,
    /// What the finder's baked rules see, and what the live rules see.
    baked_sight: Sight<'a, T>,
    live_sight: Sight<'a, T>,
}

type Asked<'a, T> = (&'a Link<'a, T>, &'a Sight<'a, T>);

impl<'a, T> Judge<'a, T> {
    pub fn new(grid: &'a Grid<T>, mover: &'a Mover<T>, request: &'a Request<'a, T>) -> Self {
        let (baked_sight, live_sight) = (Sight::new(grid, None), Sight::new(grid, Some(request.trip)));
        Self { grid, mover, request, baked_sight, live_sight }
    }

    /// The rules that the bake doesn't hold.
    fn live_rules(&self) -> impl Iterator<Item = &Link<'_, T>> {
        self.mover.rules.live().chain(self.request.rules.all())
    }

    /// The rules that apply at `cell`, in order, each with what it sees.
    fn rules_at(&self, cell: Cell) -> impl Iterator<Item = Asked<'_, T>> {
        let sight = |link: &Link<'_, T>| if link.is_live { &self.live_sight } else { &self.baked_sight };
        let finder = self.mover.rules.all().map(move |link| (link, sight(link)));
        let request = self.request.rules.all().map(|link| (link, &self.live_sight));
        finder.chain(request).filter(move |(link, _)| link.rule.area().contains(cell))
    }

    pub fn live_areas(&self) -> impl Iterator<Item = Rect> {
        self.live_rules().map(|link| link.rule.area())
    }

    pub fn ask_live_rules(&self, survey: &mut Survey) {
        self.live_rules().for_each(|link| survey.ask(&*link.rule, &self.live_sight));
    }

    /// The finder's reading of a cell; off the grid, a wall.
    pub fn weight(&self, cell: Cell) -> f64 {
        self.grid.get(cell).map_or(WALL, |tile| self.mover.reading.weigh(tile))
    }

    /// Checks the two ends of a request, and finds the steps that a blocked end needs.
    /// `is_baked_open` spares the finder's baked rules, which can be many, in the usual case.
    pub fn admit(&self, is_baked_open: impl Fn(Cell) -> bool) -> Result<Openings, NoPath> {
        let (start, goal, allow) = (self.request.start(), self.request.goal(), self.request.allowances);
        let is_open = |cell: Cell| {
            let at = self.live_sight.at(cell);
            let allows = |link: &Link<'_, T>| !link.rule.area().contains(cell) || link.rule.allows_cell(at);
            is_baked_open(cell) && self.live_rules().all(allows)
        };

        let mut openings = Openings::default();
        if !is_open(start) {
            if !allow.blocked_start {
                self.cell(start).map_err(|by| NoPath::StartBlocked { cell: start, by })?;
            }
            openings.start = Some((start, dirs(|dir| self.step(start, dir).is_ok())));
        }
        if start != goal && !is_open(goal) {
            self.entry(goal).map_err(|by| NoPath::GoalBlocked { cell: goal, by })?;
            let is_entry = |dir: Dir| {
                let from = goal.moved(dir, -1);
                self.cell(from).is_ok() && self.step(from, dir).is_ok()
            };
            openings.goal = Some((goal, dirs(is_entry), self.toll(goal)?));
        }
        Ok(openings)
    }

    /// Whether a mover that is at `from` may take a step.
    pub fn step(&self, from: Cell, dir: Dir) -> Result<(), Blocker> {
        let (to, diagonals) = (from.moved(dir, 1), self.mover.movement.diagonals);
        self.entry(to)?;
        self.step_rules(from, to)?;
        if !dir.is_diagonal() {
            return Ok(());
        }
        let [first, second] = dir.sides().map(|side| {
            let via = from.moved(side, 1);
            self.cell(via).and_then(|()| self.step_rules(from, via)).and_then(|()| self.step_rules(via, to))
        });
        match diagonals {
            _ if diagonals.allows(first.is_ok(), second.is_ok()) => Ok(()),
            Diagonals::Never => Err(Blocker::Diagonals),
            _ => first.and(second),
        }
    }

    /// Whether a step may end at `cell`, which as the goal may be a wall.
    fn entry(&self, cell: Cell) -> Result<(), Blocker> {
        let is_chair = cell == self.request.goal() && self.request.allowances.blocked_goal;
        if is_chair { self.cell_rules(cell) } else { self.cell(cell) }
    }

    /// Whether a mover may be at `cell`.
    pub fn cell(&self, cell: Cell) -> Result<(), Blocker> {
        if self.weight(cell) == WALL { Err(Blocker::Wall) } else { self.cell_rules(cell) }
    }

    fn cell_rules(&self, cell: Cell) -> Result<(), Blocker> {
        verdict(self.rules_at(cell).find(|(link, sight)| !link.rule.allows_cell(sight.at(cell))))
    }

    fn step_rules(&self, from: Cell, to: Cell) -> Result<(), Blocker> {
        verdict(self.rules_at(to).find(|(link, sight)| !link.rule.allows_step(sight.at(from), sight.at(to))))
    }

    fn toll(&self, cell: Cell) -> Result<f64, NoPath> {
        self.rules_at(cell).try_fold(0.0, |sum, (link, sight)| match link.rule.toll(sight.at(cell)) {
            toll if is_toll(toll) => Ok(sum + toll),
            toll => Err(NoPath::BadToll { cell, by: blocker(link), toll }),
        })
    }

    /// Says what is wrong at a cell that a bake found faulty.
    pub fn fault(&self, cell: Cell) -> NoPath {
        let weight = self.weight(cell);
        let bad_toll = if is_weight(weight) { self.toll(cell).err() } else { None };
        bad_toll.unwrap_or(NoPath::BadWeight { cell, weight })
    }
}

fn dirs(is_in: impl Fn(Dir) -> bool) -> u8 {
    Dirs::ALL.filter(|&dir| is_in(dir)).map(Dir::bit).sum()
}

fn verdict<T>(refusal: Option<Asked<'_, T>>) -> Result<(), Blocker> {
    refusal.map_or(Ok(()), |(link, _)| Err(blocker(link)))
}

fn blocker<T>(link: &Link<'_, T>) -> Blocker {
    Blocker::Rule { id: link.id, name: link.rule.name().to_owned() }
}
