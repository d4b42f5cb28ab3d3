//! The checks on ranges, fields and chokepoints.

use std::collections::HashMap;

use tilepath::{Cell, Field, NoPath, Range, Request, Search};

use crate::laws::Land;
use crate::model::{Model, Question};
use crate::{World, is_close};

/// Rounding may add a cell that costs a hair more than the budget, but drop none.
#[track_caller]
fn hold_costs(costs: HashMap<Cell, f64>, expected: &HashMap<Cell, f64>, budget: f64) {
    for (cell, &cost) in expected {
        let is_optional = cost > budget * (1.0 + 1e-13) && !costs.contains_key(cell);
        assert!(
            is_optional || costs.get(cell).is_some_and(|&found| is_close(found, cost)),
            "{cell} costs {cost}, not {:?}",
            costs.get(cell)
        );
    }
    assert!(costs.iter().all(|(cell, &cost)| expected.contains_key(cell) && cost <= budget * (1.0 + 1e-6)));
}

pub fn hold_range(model: &Model<'_>, answer: &Result<Range, NoPath>) {
    let start = model.question.starts[0];
    assert_eq!(
        answer.as_ref().err().map(|failure| failure.blocker().unwrap().name()),
        model.start_refusal(start)
    );
    let Ok(range) = answer else { return };
    if !range.effort().is_hurried {
        hold_costs(range.cells().collect(), &model.costs(start, false), model.question.max_cost);
    }
    for (cell, cost) in range.cells().step_by(range.len().div_ceil(5)) {
        let path = range.path(cell).unwrap();
        assert!(
            path.goal() == cell && model.walk(&path).is_some_and(|walked| is_close(walked, cost)),
            "{path:?}"
        );
    }
}

pub fn range_request(question: &Question) -> Request<'static, Land> {
    question.apply(Request::range(question.starts[0], 0.0))
}

impl World {
    pub fn range_question(&mut self) -> Question {
        let (question, steps) = (self.question(), self.dice.pick(&[0.0, 2.0, 3.0, 6.5, f64::INFINITY]));
        Question { goals: Vec::new(), within: 0, closest: false, max_cost: steps, ..question }
    }

    pub fn ask_range(&mut self) {
        let question = self.range_question();
        hold_range(&self.model(&question), &self.finder.range(&self.grid, &range_request(&question)));

        let question = Question { blocked_goal: false, ..self.question() };
        let (model, Ok(why)) = (self.model(&question), self.finder.explain(&self.grid, &question.request()))
        else {
            return;
        };
        assert_eq!(why.region.len(), model.costs(question.starts[0], false).len());
        for step in why.border.iter().take(20) {
            assert!(why.region.contains(step.from) && !why.region.contains(step.to));
            assert!(self.finder.check_step(&self.grid, &question.request(), step.from, step.to).is_err());
        }
    }

    pub fn field_question(&mut self) -> Question {
        Question {
            starts: Vec::new(),
            closest: false,
            blocked_start: false,
            turn_cost: 0.0,
            facing: None,
            ..self.question()
        }
    }

    /// Repairs a field, sometimes with more edits on the way.
    pub fn repair_field(&mut self, question: &Question, field: &mut Field<'static, Land>) {
        for _ in 0..self.dice.pick(&[0, 0, 1, 4]) {
            field.advance(&self.finder, &self.grid, self.dice.pick(&[1, 10, 60])).unwrap();
            self.change();
        }
        field.repair(&self.finder, &self.grid).unwrap();
        let model = self.model(question);
        hold_costs(field.cells().collect(), &model.field(), question.max_cost);
        let is_open = |&(cell, _): &(Cell, f64)| model.refusal(cell, false).is_none();
        for (cell, cost) in field.cells().filter(is_open).step_by(self.grid.tiles().len().div_ceil(12)) {
            let path = field.path(cell).unwrap();
            assert!(
                model.is_goal(path.goal()) && model.walk(&path).is_some_and(|walked| is_close(walked, cost)),
                "{path:?}"
            );
            assert_eq!(field.next(cell), path.cells().nth(1));
        }
    }

    pub fn ask_chokepoints(&mut self) {
        let mut question = Question {
            in_sight: false,
            closest: false,
            facing: None,
            max_cost: f64::INFINITY,
            ..self.question()
        };
        let more = if question.goals.is_empty() { 0 } else { self.dice.pick(&[0, 0, 1, 1, 3, 40]) };
        question.starts.extend((0..more).map(|_| self.dice.cell()));
        let walls: Vec<Cell> = (0..self.dice.rng.usize(1..6)).map(|_| self.dice.cell()).collect();
        let (model, request) = (self.model(&question), question.request());
        if self.mover.gravity.is_some() {
            return assert!(matches!(
                self.finder.chokepoints(&self.grid, &request),
                Err(NoPath::BadRequest(_))
            ));
        }
        let starts: Vec<Cell> =
            question.starts.iter().copied().filter(|&start| model.connects(start)).collect();
        let cut_off = |walls: Vec<Cell>| {
            let walled = Model { walls, ..model.clone() };
            starts.iter().copied().filter(move |&start| !walled.connects(start))
        };
        let expected = Ok(cut_off(walls.clone()).collect());
        assert_eq!(self.in_slices(Search::cut_off(request.clone(), walls.clone()), 5), expected);
        assert_eq!(self.finder.cut_off(&self.grid, &request, walls), expected);
        if more > 3 || self.grid.tiles().len() > 100 {
            return;
        }
        let is_end = |cell: Cell| {
            let passes = question.goals.is_empty() && self.grid.get(cell).unwrap().crowd == 2;
            passes
                || question.goals.contains(&cell)
                || question.starts.iter().any(|&start| model.covers(start, cell))
        };
        let mut expected: Vec<Cell> =
            self.grid.cells().filter(|&cell| !is_end(cell) && cut_off(vec![cell]).next().is_some()).collect();
        expected.sort();
        let sliced = self.in_slices(Search::chokepoints(request.clone()), 3);
        for answer in [self.finder.chokepoints(&self.grid, &request), sliced] {
            assert_eq!(answer.unwrap().cells(), expected);
        }
    }
}
