//! The checks on a path across tiles that are in no grid.

use tilepath::{Cell, Grid};

use crate::World;
use crate::model::{Model, Question};
use crate::paths::Truth;

impl World {
    /// The world's tiles are taken as plain squares. Most trips are short, so that windows are used.
    pub fn ask_once(&mut self) {
        if self.mover.gravity.is_some() {
            return;
        }
        if self.dice.chance(0.8) {
            self.laws.drain(..).for_each(|(id, _)| self.finder.remove_rule(id).unwrap());
        }
        let (width, tiles) = (self.grid.width(), self.grid.tiles());
        let grid = Grid::from_slice(width, tiles.len() / width, tiles).unwrap();
        let cells: Vec<Cell> = grid.cells().collect();
        let (start, reach) = (self.dice.pick(&cells), self.dice.pick(&[3, 8, 20, 400]));
        let is_near = |cell: &&Cell| cell.x.abs_diff(start.x).max(cell.y.abs_diff(start.y)) <= reach;
        let goal = *self.dice.pick(&cells.iter().filter(is_near).collect::<Vec<_>>());
        let question = Question {
            starts: vec![start],
            goals: vec![goal],
            laws: Vec::new(),
            within: 0,
            in_sight: false,
            closest: false,
            blocked_start: false,
            blocked_goal: false,
            turn_cost: 0.0,
            facing: None,
            max_cost: f64::INFINITY,
        };
        let model = Model::new(&grid, self.mover, self.laws.iter().map(|(_, law)| law.clone()), &question);
        Truth::new(model).hold(&self.finder.find_once(width, tiles, start, goal).unwrap(), 1.0);
    }
}
