//! The checks on searches that the map changes under.

use std::collections::HashMap;
use std::sync::mpsc;

use tilepath::{Engine, NoPath, Queue, Search};

use crate::World;
use crate::areas::{hold_range, range_request};
use crate::paths::Truth;

const MAX_TICKS: u32 = 100_000;

impl World {
    pub fn in_slices<A>(
        &self,
        mut search: Search<'_, crate::laws::Land, A>,
        budget: u64,
    ) -> Result<A, NoPath> {
        std::iter::repeat_with(|| search.advance(&self.finder, &self.grid, budget)).flatten().next().unwrap()
    }

    /// Advances a search to its end, with a few edits or with one at every tick. Returns the answer, and whether they were few.
    fn disturb<A>(&mut self, mut search: Search<'static, crate::laws::Land, A>) -> (Result<A, NoPath>, bool) {
        let (budget, mut edits) = (self.dice.pick(&[1, 3, 10, 50]), self.dice.pick(&[1, 2, 4, 8, MAX_TICKS]));
        let (is_few, odds) = (edits < MAX_TICKS, self.dice.pick(&[1.0, 0.3, 0.05]));
        for _ in 0..MAX_TICKS {
            if let Some(answer) = search.advance(&self.finder, &self.grid, budget) {
                return (answer, is_few);
            }
            if edits > 0 && self.dice.chance(odds) {
                if is_few {
                    self.change()
                } else {
                    self.dice.edit(&mut self.grid)
                }
                edits -= 1;
            }
        }
        panic!("the search doesn't end");
    }

    pub fn ask_between_edits(&mut self) {
        for engine in [Engine::AStar, Engine::Jump] {
            self.prepare_sometimes();
            let question = self.question();
            let (answer, is_few) = self.disturb(Search::new(question.request().engine(engine)));
            let effort = answer.as_ref().map_or_else(NoPath::effort, |path| Some(path.effort()));
            assert!(!is_few || effort.is_none_or(|effort| !effort.is_hurried), "{answer:?}");
            Truth::new(self.model(&question)).hold(&answer, 1.0);
        }
        let question = self.range_question();
        let (answer, _) = self.disturb(Search::range(range_request(&question)));
        hold_range(&self.model(&question), &answer);
    }

    /// Submits, ticks, edits, cancels and polls at random. Each answer comes once, and is right when it does.
    pub fn run_queue(&mut self) {
        let (mut queue, mut questions, (sender, called)) = (Queue::new(), HashMap::new(), mpsc::channel());
        let mut tickets = Vec::new();
        for turn in 0..MAX_TICKS {
            let mut delivered = Vec::new();
            match self.dice.rng.usize(0..8) {
                0 | 1 if turn < 40 => {
                    let (question, sender, place) = (self.question(), sender.clone(), tickets.len());
                    let request = question.request().priority(self.dice.rng.i32(-3..4));
                    tickets.push(match self.dice.chance(0.5) {
                        true => queue.submit(request),
                        false => {
                            queue.submit_then(request, move |answer, _| sender.send((place, answer)).unwrap())
                        }
                    });
                    questions.insert(tickets[place], question);
                }
                2 if turn < 200 => self.change(),
                3 if turn < 40 => {
                    if let Some(&ticket) = self.dice.rng.choice(&tickets) {
                        assert_eq!(queue.cancel(ticket), questions.remove(&ticket).is_some());
                    }
                }
                4 => delivered.extend(queue.pop(&self.finder, &self.grid)),
                _ => _ = queue.tick(&self.finder, &self.grid, self.dice.pick(&[1, 5, 40])),
            }
            for (ticket, answer) in
                delivered.into_iter().chain(called.try_iter().map(|(place, answer)| (tickets[place], answer)))
            {
                Truth::new(self.model(&questions.remove(&ticket).expect("delivered once")))
                    .hold(&answer, 1.0);
            }
            assert_eq!(queue.len(), questions.len());
            if turn >= 40 && queue.is_empty() {
                return;
            }
        }
        panic!("the queue doesn't empty");
    }
}
