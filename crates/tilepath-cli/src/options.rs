//! The groups of options that the questions share.

use tilepath::rule::{Avoid, Height};
use tilepath::{Axis, Cell, Diagonals, Finder, Gravity, NoPath, Shape};
use tilepath_maps::{Map, MapTile, shape_name};

use crate::report::Output;
use crate::source::Source;
use crate::spot::{self, Spot};
use crate::{Failure, values};

pub type Request = tilepath::Request<'static, MapTile>;

/// Lets a chain of builder calls take an option only if it was given.
pub trait Optional: Sized {
    fn with<V>(self, value: Option<V>, apply: impl FnOnce(Self, V) -> Self) -> Self {
        match value {
            Some(value) => apply(self, value),
            None => self,
        }
    }

    fn when(self, is_given: bool, apply: impl FnOnce(Self) -> Self) -> Self {
        if is_given { apply(self) } else { self }
    }
}

impl Optional for Request {}

/// What every question takes.
#[derive(clap::Args)]
pub struct Common {
    #[command(flatten)]
    pub source: Source,
    /// Give up after this many units of work
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub max_work: Option<u64>,
    #[command(flatten, next_help_heading = "The mover")]
    mover: Mover,
    #[command(flatten, next_help_heading = "The world")]
    world: World,
    #[command(flatten, next_help_heading = "Output")]
    pub output: Output,
}

#[derive(clap::Args)]
struct Mover {
    /// When to step diagonally: never, both_free (the default), one_free or always
    #[arg(long, value_name = "MODE")]
    diagonals: Option<Diagonals>,
    /// The length of a diagonal step, from 1 to 2 [default: √2]
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    diagonal_cost: Option<f64>,
    /// Cover N×N cells, from the mover's position toward +x and +y
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<u32>,
    /// Among voxels, walk and don't fly; the limits are 1,3,2 unless given
    #[arg(long, value_name = "JUMP,FALL,HEADROOM", value_parser = values::gravity)]
    gravity: Option<Option<Gravity>>,
    /// Keep out of the cells within Manhattan distance R of X,Y; may be repeated
    #[arg(long, value_name = "X,Y,R", value_parser = values::avoid, allow_hyphen_values = true)]
    avoid: Vec<(Cell, u32)>,
    /// On a map with heights, step up by no more than this
    #[arg(long, value_name = "HEIGHT", value_parser = values::rise, allow_negative_numbers = true)]
    max_climb: Option<f64>,
    /// On a map with heights, step down by no more than this
    #[arg(long, value_name = "HEIGHT", value_parser = values::rise, allow_negative_numbers = true)]
    max_drop: Option<f64>,
}

#[derive(clap::Args)]
struct World {
    /// Read the cells as hexes: hex_odd_r, hex_even_r, hex_odd_q or hex_even_q
    #[arg(long, value_parser = values::shape)]
    shape: Option<Shape>,
    /// Join the two ends of these axes, such as x or x,y
    #[arg(long, value_name = "AXES", value_parser = values::axis, value_delimiter = ',')]
    wrap: Vec<Axis>,
    /// Add a one-way jump, which costs 1 unless given; may be repeated
    #[arg(long, value_name = "X,Y:X,Y[:COST]", value_parser = values::link, allow_hyphen_values = true)]
    link: Vec<(Cell, Cell, f64)>,
}

/// What counts as the goal.
#[derive(clap::Args)]
pub struct Goals {
    /// A goal: a cell, a pixel as px:X,Y, or the name of objects; repeat it for the cheapest of several
    #[arg(long, required = true, value_name = "X,Y|NAME", allow_hyphen_values = true)]
    to: Vec<Spot>,
    /// Count every cell that is N steps or fewer from a goal
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    within: Option<u32>,
    /// Count such a cell only if it sees that goal
    #[arg(long, requires = "within")]
    in_sight: bool,
    /// Let the last step enter a goal that is a wall
    #[arg(long)]
    allow_blocked_goal: bool,
}

/// Where one mover starts, and what its turns cost.
#[derive(clap::Args)]
pub struct Start {
    /// The start: its column, its row from the top, and among voxels its floor; a pixel as px:X,Y; or the
    /// name of an object
    #[arg(long, value_name = "X,Y|NAME", allow_hyphen_values = true)]
    pub from: Spot,
    /// Let the mover step out of a start that is blocked
    #[arg(long)]
    allow_blocked_start: bool,
    /// Add this cost at each change of direction
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    turn_cost: Option<f64>,
    /// Start turned toward this adjacent cell
    #[arg(long, value_name = "X,Y", value_parser = values::cell, allow_hyphen_values = true, requires = "turn_cost")]
    facing: Option<Cell>,
}

impl Common {
    /// The map as the options change it. A picture that can't be written is refused first.
    pub fn load(&self) -> Result<&'static Map, Failure> {
        self.output.check(&self.source.map)?;
        let mut map = self.world.apply(self.source.read()?)?;
        if let Some(shape) = self.world.shape.filter(|&shape| shape != map.grid.shape()) {
            let [is, asked] = [map.grid.shape(), shape].map(shape_name);
            let cause = format!("the map's shape is {is}, which --shape can't make {asked}");
            return Err(spot::unfit(&map, cause));
        }
        map.finder = self.mover.apply(map.finder)?;
        if let Mover { max_climb: Some(_), .. } | Mover { max_drop: Some(_), .. } = self.mover {
            let missing = || spot::unfit(&map, "the map has no heights; for an image, pass --heights".into());
            let layer = map.layers.iter().position(|name| name == "height").ok_or_else(missing)?;
            let [climb, drop] =
                [self.mover.max_climb, self.mover.max_drop].map(|most| most.unwrap_or(f64::INFINITY));
            map.finder.add_rule(
                Height::new(move |tile: &MapTile| tile.layer(layer)).max_climb(climb).max_drop(drop),
            );
        }
        // The process ends with its one answer, and freeing a large map tile by tile would only delay that.
        Ok(Box::leak(Box::new(map)))
    }

    pub fn apply(&self, map: &Map, request: Request) -> Request {
        let request = request.with(self.max_work, Request::max_work);
        let zone = |&(tile, radius): &(Cell, u32)| Avoid::new(spot::any_cell(map, tile), radius);
        self.mover.avoid.iter().map(zone).fold(request, Request::with_rule)
    }

    /// For a failure that means bad input.
    pub fn fault(&self, cause: NoPath) -> Failure {
        Failure::Query { file: self.source.map.clone(), cause }
    }
}

impl Mover {
    fn apply(&self, finder: Finder<MapTile>) -> Result<Finder<MapTile>, tilepath::Error> {
        let cost = self.diagonal_cost.unwrap_or(finder.diagonal_cost());
        let (diagonals, size) =
            (self.diagonals.unwrap_or(finder.diagonals()), self.size.unwrap_or(finder.size()));
        let usual = finder.gravity().unwrap_or_default();
        let finder = finder.with_diagonals(diagonals).with_diagonal_cost(cost)?.with_size(size)?;
        match self.gravity {
            Some(gravity) => finder.with_gravity(gravity.unwrap_or(usual)),
            None => Ok(finder),
        }
    }
}

impl World {
    fn apply(&self, mut map: Map) -> Result<Map, Failure> {
        if spot::staggered(&map).is_some() && (self.shape.is_some() || !self.wrap.is_empty()) {
            return Err(spot::unfit(&map, "a staggered map takes neither --shape nor --wrap".into()));
        }
        if let Some(Shape::Hex(layout)) = self.shape {
            map.grid = map.grid.with_hexes(layout)?;
        }
        for &(from, to, cost) in &self.link {
            map.grid.add_link(spot::cell(&map, from)?, spot::cell(&map, to)?, cost)?;
        }
        map.grid = self.wrap.iter().try_fold(map.grid, |grid, &axis| grid.with_wrap(axis))?;
        Ok(map)
    }
}

impl Goals {
    pub fn cells(&self, map: &Map) -> Result<Vec<Cell>, Failure> {
        spot::all_cells(&self.to, map)
    }

    pub fn apply(&self, request: Request) -> Request {
        request
            .with(self.within, Request::within)
            .when(self.in_sight, Request::in_sight)
            .when(self.allow_blocked_goal, Request::allow_blocked_goal)
    }
}

impl Start {
    pub fn apply(&self, map: &Map, request: Request) -> Result<Request, Failure> {
        Ok(request
            .when(self.allow_blocked_start, Request::allow_blocked_start)
            .with(self.turn_cost, Request::turn_cost)
            .with(self.facing.map(|tile| spot::cell(map, tile)).transpose()?, Request::facing))
    }
}
