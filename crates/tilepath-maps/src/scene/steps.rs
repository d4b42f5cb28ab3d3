//! Builds a scene's questions and edits.

use tilepath::{Grid, Request};

use super::load::{KNOWN_TILES, Loader};
use super::play::{Kind, Question, Step};
use super::schema::{self, Whole};
use super::source::Raw;
use crate::{Error, MapTile};

type MapRequest = Request<'static, MapTile>;

/// A request, and the rules that are still to be added to it.
type Asked<'a> = (MapRequest, Vec<Raw<'a>>);

const ONE_STEP: &str =
    "a step is one of find, range, field, chokepoints, set and prepare, and only a question takes expect";

impl<'a> Loader<'a, '_> {
    pub fn step(&self, raw: Raw<'a>, grid: &Grid<MapTile>) -> Result<Step, Error> {
        let step: schema::Step<'a> = self.source.object(raw, "a step")?;
        let questions = [
            (Kind::Find, step.find),
            (Kind::Range, step.range),
            (Kind::Field, step.field),
            (Kind::Chokepoints, step.chokepoints),
        ];
        let questions: Vec<_> =
            questions.into_iter().filter_map(|(kind, keys)| Some((kind, keys?))).collect();
        match (&questions[..], step.set, step.prepare, step.expect) {
            (&[(kind, keys)], None, None, expect) => Ok(Step::Ask(Box::new(Question {
                kind,
                line: self.source.line(raw),
                request: self.request(kind, keys, grid)?,
                expect: expect.map(|expect| self.expect(expect, kind)).transpose()?.unwrap_or_default(),
            }))),
            ([], Some(set), None, None) => self.set(set, grid),
            ([], None, Some(_), None) => Ok(Step::Prepare(self.source.line(raw))),
            _ => Err(self.source.error(raw, ONE_STEP)),
        }
    }

    fn request(&self, kind: Kind, raw: Raw<'a>, grid: &Grid<MapTile>) -> Result<MapRequest, Error> {
        let (request, rules) = match kind {
            Kind::Find => self.find(raw),
            Kind::Range => self.range(raw),
            Kind::Field => self.field(raw),
            Kind::Chokepoints => self.chokepoints(raw),
        }?;
        rules.into_iter().try_fold(request, |request, rule| Ok(request.with_rule(self.rule(rule, grid)?.1)))
    }

    fn find(&self, raw: Raw<'a>) -> Result<Asked<'a>, Error> {
        let keys: schema::Find<'a> = self.source.object(raw, "a question")?;
        let from = self.cell(keys.from)?;
        let request = match (keys.to, keys.to_any) {
            (Some(to), None) => Request::new(from, self.cell(to)?),
            (None, Some(goals)) => Request::to_any(from, self.cells(&goals)?),
            _ => return Err(self.source.error(raw, "find takes either to or to_any")),
        };
        let request = request
            .option(keys.within, |request, Whole(steps)| request.within(steps))
            .flag(keys.in_sight, Request::in_sight)
            .flag(keys.closest, Request::closest)
            .flag(keys.allow_blocked_start, Request::allow_blocked_start)
            .flag(keys.allow_blocked_goal, Request::allow_blocked_goal)
            .option(keys.turn_cost, Request::turn_cost)
            .option(keys.facing.map(|cell| self.cell(cell)).transpose()?, Request::facing)
            .option(keys.max_work, |request, Whole(work)| request.max_work(work))
            .option(keys.max_cost, Request::max_cost);
        Ok((request, keys.rules))
    }

    fn range(&self, raw: Raw<'a>) -> Result<Asked<'a>, Error> {
        let keys: schema::Range<'a> = self.source.object(raw, "a question")?;
        let request = Request::range(self.cell(keys.from)?, keys.budget)
            .flag(keys.allow_blocked_start, Request::allow_blocked_start)
            .option(keys.turn_cost, Request::turn_cost)
            .option(keys.facing.map(|cell| self.cell(cell)).transpose()?, Request::facing);
        Ok((request, keys.rules))
    }

    fn field(&self, raw: Raw<'a>) -> Result<Asked<'a>, Error> {
        let keys: schema::Field<'a> = self.source.object(raw, "a question")?;
        let request = Request::field(self.cells(&keys.to_any)?)
            .option(keys.within, |request, Whole(steps)| request.within(steps))
            .flag(keys.allow_blocked_goal, Request::allow_blocked_goal)
            .option(keys.max_cost, Request::max_cost);
        Ok((request, keys.rules))
    }

    fn chokepoints(&self, raw: Raw<'a>) -> Result<Asked<'a>, Error> {
        let keys: schema::Chokepoints<'a> = self.source.object(raw, "a question")?;
        Ok((Request::between(self.cells(&keys.from_any)?, self.cells(&keys.to_any)?), keys.rules))
    }

    fn set(&self, raw: Raw<'a>, grid: &Grid<MapTile>) -> Result<Step, Error> {
        let schema::Set { at, tile, layer, value } = self.source.object(raw, "an edit")?;
        let at = self.cell(at)?;
        grid.check_cell(at).map_err(|error| self.source.error(raw, error))?;
        match (tile, layer, value) {
            (Some(symbol), None, None) => {
                let unknown = || self.source.error(raw, format!("unknown tile {symbol:?}: {KNOWN_TILES}"));
                Ok(Step::SetTile(at, self.tile(symbol).ok_or_else(unknown)?))
            }
            (None, Some(layer), Some(value)) => Ok(Step::SetLayer(at, self.layer(&layer, raw)?, value)),
            _ => Err(self.source.error(raw, "set takes either a tile, or a layer and a value")),
        }
    }
}

/// Calls a builder's methods only for the keys that a file has.
trait Optional: Sized {
    fn option<V>(self, value: Option<V>, set: impl FnMut(Self, V) -> Self) -> Self {
        value.into_iter().fold(self, set)
    }

    fn flag(self, is_set: bool, set: impl FnOnce(Self) -> Self) -> Self {
        if is_set { set(self) } else { self }
    }
}

impl Optional for MapRequest {}
