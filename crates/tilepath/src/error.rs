use crate::{Cell, limits};

/// Bad input to a grid, a tile, a finder or a rule. Whatever was being changed stays as it was.
///
/// A query that finds no path gives a [`NoPath`](crate::NoPath) instead.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Error {
    #[error("a grid needs at least one cell")]
    EmptyGrid,
    #[error(
        "a grid of {width}×{height} is past the limit of {} cells, or of {} a side",
        limits::MAX_CELLS,
        limits::MAX_SIDE
    )]
    GridTooLarge { width: usize, height: usize },
    #[error("a grid of {width}×{height}×{depth} is past the limit of {} cells", limits::MAX_CELLS)]
    VoxelsTooLarge { width: usize, height: usize, depth: usize },
    #[error("floor {floor} is {}×{}, but the lowest is {}×{}", found.0, found.1, expected.0, expected.1)]
    UnevenFloor { floor: usize, found: (usize, usize), expected: (usize, usize) },
    #[error("a grid of {width}×{height} needs {} tiles, not {found}", width * height)]
    WrongTileCount { width: usize, height: usize, found: usize },
    #[error("row {row} has {found} tiles, but the first row has {expected}")]
    RaggedRow { row: usize, found: usize, expected: usize },
    #[error("unknown tile {symbol:?} in column {column} of row {row}")]
    UnknownTile { symbol: char, column: usize, row: usize },
    #[error("the origin {0} is farther than {max} from zero", max = limits::MAX_ORIGIN)]
    OriginTooFar(Cell),
    #[error("{cell} is off the grid, which runs from {first} to {last}")]
    OutOfBounds { cell: Cell, first: Cell, last: Cell },
    #[error("{0}")]
    BadShape(&'static str),
    #[error("a link costs from 0 to {max:e}, not {0:?}", max = limits::MAX_WEIGHT)]
    BadLinkCost(f64),
    #[error("a mover's size is from 1 to {max}, not {0}", max = limits::MAX_MOVER_SIZE)]
    BadSize(u32),
    #[error("a walker's headroom is 1 or more")]
    NoHeadroom,
    #[error(
        "{0:?} is not a weight: use a number from {min:e} to {max:e}, or infinity for a wall",
        min = limits::MIN_WEIGHT,
        max = limits::MAX_WEIGHT
    )]
    BadWeight(f64),
    #[error("a diagonal step costs from 1 to 2, not {0:?}")]
    BadDiagonalCost(f64),
    #[error("{0:?} is not a diagonal mode: use never, both_free, one_free or always")]
    UnknownDiagonals(String),
    #[error("a fence stands between adjacent cells, which {0} and {1} are not")]
    FenceNotAdjacent(Cell, Cell),
    #[error("the index was built for another size or shape of grid, or another way of moving")]
    WrongIndex,
    #[error("no rule here has that id")]
    UnknownRule,
}
