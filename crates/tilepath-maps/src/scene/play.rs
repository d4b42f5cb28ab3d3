//! Takes a scene's steps.

use std::num::NonZeroU64;

use tilepath::{Cell, Engine, Field, NoPath, Queue, Request, Search, Tile};

use super::Outcome;
use super::expect::Expect;
use crate::{Answer, Error, Map, MapTile};

#[derive(Debug)]
pub(super) enum Step {
    Ask(Box<Question>),
    SetTile(Cell, Tile),
    SetLayer(Cell, usize, f64),
    /// With its line.
    Prepare(usize),
}

#[derive(Debug)]
pub(super) struct Question {
    pub kind: Kind,
    pub line: usize,
    pub request: Request<'static, MapTile>,
    pub expect: Expect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Find,
    Range,
    Field,
    Chokepoints,
}

impl Step {
    /// Makes the edit, or answers the question.
    pub fn take(
        self,
        map: &mut Map,
        engine: Option<Engine>,
        slice: Option<NonZeroU64>,
    ) -> Option<Result<Outcome, Error>> {
        match self {
            Self::SetTile(at, tile) => map.grid.get_mut(at)?.tile = tile,
            Self::SetLayer(at, layer, value) => *map.grid.get_mut(at)?.layers.get_mut(layer)? = value,
            Self::Prepare(line) => {
                return map.finder.prepare(&map.grid).err().map(|cause| Err(Error::at(line, cause)));
            }
            Self::Ask(question) => {
                let Question { kind, line, request, expect } = *question;
                let answer = match slice {
                    None => kind.at_once(map, request.engine(engine)),
                    Some(slice) => kind.in_slices(map, request.engine(engine), slice.get()),
                };
                let outcome = answer.map(|answer| {
                    let answer = answer.on(map.grid.shape());
                    Outcome { mismatches: expect.mismatches(&answer), answer, line }
                });
                return Some(outcome.map_err(|cause| Error::at(line, cause)));
            }
        }
        None
    }
}

impl Kind {
    fn at_once(self, map: &Map, request: Request<'static, MapTile>) -> Result<Answer, NoPath> {
        let Map { grid, finder, .. } = map;
        match self {
            Self::Find => Answer::new(&finder.solve(grid, &request)),
            Self::Range => Answer::of_range(&finder.range(grid, &request)),
            Self::Field => Answer::of_field(&finder.field(grid, request)),
            Self::Chokepoints => Answer::of_chokepoints(&finder.chokepoints(grid, &request)),
        }
    }

    fn in_slices(self, map: &Map, request: Request<'static, MapTile>, slice: u64) -> Result<Answer, NoPath> {
        let Map { grid, finder, .. } = map;
        match self {
            Self::Find => {
                let mut queue = Queue::new();
                let ticket = queue.submit(request);
                Answer::new(&until_done(|| {
                    queue.tick(finder, grid, slice);
                    queue.poll(finder, grid, ticket)
                }))
            }
            Self::Range => {
                let mut search = Search::range(request);
                Answer::of_range(&until_done(|| search.advance(finder, grid, slice)))
            }
            Self::Field => {
                let mut field = Field::new(request);
                let tick =
                    || field.advance(finder, grid, slice).map(|is_done| is_done.then_some(())).transpose();
                Answer::of_field(&until_done(tick).map(|()| field))
            }
            Self::Chokepoints => {
                let mut search = Search::chokepoints(request);
                Answer::of_chokepoints(&until_done(|| search.advance(finder, grid, slice)))
            }
        }
    }
}

fn until_done<A>(mut tick: impl FnMut() -> Option<A>) -> A {
    loop {
        if let Some(answer) = tick() {
            return answer;
        }
    }
}
