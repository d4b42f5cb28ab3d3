//! One path across tiles that are in no grid. Reading them is most of the work, so this reads few.

use wide::f32x4;

use super::{Finder, Judge};
use crate::bake::Baked;
use crate::rule::{CLOSED, FAULTY};
use crate::task::{Context, Errand, Scratch, Task};
use crate::{Cell, Diagonals, Error, Grid, NoPath, Path, Rect, Request, limits};

/// The units of work between two calls of `go_on`.
const SLICE: u64 = 1 << 16;

/// The first guess at a trip's cost allows for walls with this share more, and this many steps more.
const DETOUR: (f64, f64) = (0.12, 4.0);

type Answer = Result<Path, NoPath>;

impl<T: Clone> Finder<T> {
    /// The cheapest path across squares that run row by row, `width` to a row. It is usually
    /// quicker than making a [`Grid`] for one query, and keeps nothing for a second.
    ///
    /// The outer error is for tiles that make no grid.
    ///
    /// ```
    /// let finder = tilepath::Finder::reading(|&weight: &u8| weight.into());
    /// assert_eq!(finder.find_once(3, &[1, 9, 1, 1, 2, 1], (0, 1), (2, 1))??.cost(), 3.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn find_once(
        &self,
        width: usize,
        tiles: &[T],
        start: impl Into<Cell>,
        goal: impl Into<Cell>,
    ) -> Result<Answer, Error> {
        self.find_once_while(width, tiles, start, goal, || true)
    }

    /// As [`find_once`](Self::find_once), but it asks `go_on` now and then, and when that returns false
    /// gives up as [`NoPath::OverBudget`].
    pub fn find_once_while(
        &self,
        width: usize,
        tiles: &[T],
        start: impl Into<Cell>,
        goal: impl Into<Cell>,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<Answer, Error> {
        let (start, goal, height) = (start.into(), goal.into(), tiles.len().div_ceil(width.max(1)));
        limits::check_size(width, height)?;
        if tiles.len() != width * height {
            return Err(Error::WrongTileCount { width, height, found: tiles.len() });
        }
        let bounds = Rect::new((0, 0), (width as i32 - 1, height as i32 - 1));
        let mut search = |window: Rect| {
            let mut copy = Vec::with_capacity(window.cell_count());
            for Cell { x, y, .. } in window.row_starts() {
                copy.extend_from_slice(&tiles[y as usize * width + x as usize..][..window.width()]);
            }
            let grid = Grid::from_vec(window.width(), window.height(), copy)?.with_origin(window.min())?;
            Ok(self.search_once(&grid, &Request::new(start, goal), &mut go_on))
        };
        // A window's edge would change what rules and large movers find there.
        let is_plain = self.size() == 1 && self.rules().next().is_none();
        let is_inside = [start, goal].iter().all(|&end| end.z == 0 && bounds.contains(end));
        let Some((lightest, heaviest)) = (is_plain && is_inside).then(|| self.extremes(tiles)).flatten()
        else {
            return search(bounds);
        };

        let diagonal = if self.diagonals() == Diagonals::Never { 2.0 } else { self.diagonal_cost() };
        let trip = Span { ends: Rect::new(start, goal), bounds, diagonal };
        let guess = trip.length() * (1.0 + DETOUR.0) + DETOUR.1;
        let window = trip.window(guess * (heaviest / lightest).sqrt());
        // A window that is most of the map saves too little to risk a second search for.
        if window.cell_count() > bounds.cell_count() / 4 * 3 {
            return search(bounds);
        }
        let answer = search(window)?;
        let needed = match &answer {
            Ok(path) => trip.window(path.cost() / lightest),
            Err(NoPath::Unreachable { .. }) => bounds,
            Err(_) => window,
        };
        if window.hull(needed) == window { Ok(answer) } else { search(needed) }
    }

    /// The least and the greatest weight that is not a wall, unless there is none or one is not valid.
    fn extremes(&self, tiles: &[T]) -> Option<(f64, f64)> {
        const LANES: usize = 16;
        let (mut lightest, mut heaviest) = ([f32x4::splat(CLOSED); LANES / 4], [f32x4::ZERO; LANES / 4]);
        // Whatever a short last batch leaves in place has been counted already.
        let mut weights = [CLOSED; 32 * LANES];
        for batch in tiles.chunks(weights.len()) {
            self.mover.reading.weigh_all(batch, &mut weights);
            for lanes in weights.as_chunks::<LANES>().0 {
                for (i, &four) in lanes.as_chunks().0.iter().enumerate() {
                    let four = f32x4::from(four);
                    lightest[i] = lightest[i].fast_min(four);
                    heaviest[i] = heaviest[i].fast_max(four & four.simd_lt(f32x4::splat(CLOSED)));
                }
            }
        }
        let lightest = lightest.into_iter().flat_map(f32x4::to_array).fold(CLOSED, f32::min);
        let heaviest = heaviest.into_iter().flat_map(f32x4::to_array).fold(0.0, f32::max);
        (FAULTY < lightest && lightest < CLOSED).then_some((lightest.into(), heaviest.into()))
    }

    fn search_once(
        &self,
        grid: &Grid<T>,
        request: &Request<'_, T>,
        mut go_on: impl FnMut() -> bool,
    ) -> Answer {
        let (baked, referee) =
            (&Baked::without_jumps(grid, &self.mover), &Judge::new(grid, &self.mover, request));
        let (trip, options) = (&request.trip, &request.options);
        let context = Context { baked, links: grid.link_table(), referee, trip, options };
        let (mut errand, mut scratch) = (Errand::new(), Scratch::default());
        loop {
            if let Some(path) = errand.advance(context, &mut scratch, errand.effort().work + SLICE)? {
                return Ok(path);
            } else if !go_on() {
                return Err(NoPath::OverBudget { effort: errand.effort(), closest: None });
            }
        }
    }
}

/// The ends of a trip, on a map that is taken to be empty.
struct Span {
    ends: Rect,
    bounds: Rect,
    /// The length of a diagonal step, or of the two that take its place.
    diagonal: f64,
}

impl Span {
    fn gaps(&self) -> (f64, f64) {
        let (columns, rows) = self.ends.min().gap(self.ends.max());
        (columns.into(), rows.into())
    }

    fn length(&self) -> f64 {
        let (columns, rows) = self.gaps();
        columns.max(rows) + (self.diagonal - 1.0) * columns.min(rows)
    }

    /// An area that holds every path of this length or less.
    fn window(&self, length: f64) -> Rect {
        // A path that goes `a` along one axis in all and `b` along the other is at least `a + slant·b`
        // long, and at least `b + slant·a`. To stray by one more cell it must go two more.
        let slant = self.diagonal - 1.0;
        let margin = |along: f64, across: f64| {
            let farthest = (length - slant * across).min((length - across).max(f64::MIN_POSITIVE) / slant);
            ((farthest - along) / 2.0).ceil().clamp(0.0, limits::MAX_SIDE as f64) as i32
        };
        let ((columns, rows), min, max) = (self.gaps(), self.ends.min(), self.ends.max());
        let (dx, dy) = (margin(columns, rows), margin(rows, columns));
        let window = Rect::new((min.x - dx, min.y - dy), (max.x + dx, max.y + dy));
        window.intersection(self.bounds).unwrap_or(self.bounds)
    }
}
