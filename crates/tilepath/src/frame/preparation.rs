use std::fmt;
use std::sync::Arc;

use crate::bake::Landmarks;
use crate::task::PrepareTask;
use crate::{Error, Finder, Grid, NoPath, Request};

/// An [`Index`] in the making. It has its own copy of the map, so it can go to another thread or
/// advance a slice at a time while the grid changes and the finder answers. Drop it to cancel.
///
/// ```
/// use tilepath::{Finder, Grid, Readiness};
///
/// let (grid, mut finder) = (Grid::from_rows(["..#..", "....."])?, Finder::new());
/// let mut preparation = finder.preparation(&grid, None)?;
/// while !preparation.advance(1000) {
///     println!("{:.0}%", 100.0 * preparation.progress());
/// }
/// finder.install(&grid, &preparation.finish())?;
/// assert_eq!(finder.readiness(&grid), Readiness::Prepared);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Preparation(Box<PrepareTask>);

impl Preparation {
    /// Does about this many [units of work](crate::Effort::work) on this thread, and returns whether nothing is left to do.
    pub fn advance(&mut self, budget: u64) -> bool {
        self.0.advance(budget)
    }

    /// How far it has come, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.0.progress()
    }

    /// Does all that is left, on two of rayon's threads if there are two. The index is the same either way.
    pub fn finish(mut self) -> Index {
        while self.0.run_round() {}
        Index { landmarks: Arc::new(self.0.into_landmarks()) }
    }

    /// As [`finish`](Self::finish), but it shows `go_on` the progress now and then, and gives up when that returns false.
    pub fn finish_while(mut self, mut go_on: impl FnMut(f64) -> bool) -> Option<Index> {
        while go_on(self.progress()) {
            if !self.0.run_round() {
                return Some(self.finish());
            }
        }
        None
    }
}

impl fmt::Debug for Preparation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Preparation").field("progress", &self.progress()).finish_non_exhaustive()
    }
}

/// What preparing built. A clone shares its memory.
#[derive(Clone)]
pub struct Index {
    landmarks: Arc<Landmarks>,
}

impl Index {
    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.landmarks.bytes()
    }

    /// How many far places each cell knows its cost to and from. More make searches quicker.
    pub fn landmarks(&self) -> usize {
        self.landmarks.count()
    }
}

impl fmt::Debug for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Index").field("landmarks", &self.landmarks()).field("bytes", &self.bytes()).finish()
    }
}

/// Whether a finder's searches are sped up by an [`Index`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Readiness {
    /// It has no index for this grid.
    Unprepared,
    /// Its searches use the index.
    Prepared,
    /// Some cell or link is more open or cheaper than when the index was built. Searches run without it
    /// until that is undone, or the finder is prepared again.
    Outdated,
}

impl<T> Finder<T> {
    /// Builds an index that makes the finder's searches for paths many times quicker. It changes no
    /// cost, only the choice among paths of equal cost. It takes 256 bytes a cell at most.
    ///
    /// The index keeps working under request rules, new walls and dearer tiles. See [`readiness`](Self::readiness)
    /// for when it doesn't, and [`preparation`](Self::preparation) for a budget, progress and threads.
    ///
    /// ```
    /// use tilepath::{Finder, Grid};
    ///
    /// let (grid, mut finder) = (Grid::from_rows(["..#..", "....."])?, Finder::new());
    /// let before = finder.find(&grid, (0, 0), (4, 0))?.cost();
    /// finder.prepare(&grid)?;
    /// assert_eq!(finder.find(&grid, (0, 0), (4, 0))?.cost(), before);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prepare(&mut self, grid: &Grid<T>) -> Result<Index, NoPath> {
        let preparation = self.preparation(grid, None)?;
        // The old one goes first, so that there are never two.
        self.unprepare();
        let index = preparation.finish();
        self.with_bake(grid, |baked| baked.install(Arc::clone(&index.landmarks), grid.link_table()));
        Ok(index)
    }

    /// Begins to prepare. The index is the best for which it and the work on it take `max_bytes` at
    /// most, or with `None`, 256 for each cell.
    pub fn preparation(
        &self,
        grid: &Grid<T>,
        max_bytes: impl Into<Option<usize>>,
    ) -> Result<Preparation, NoPath> {
        self.with_context(grid, &Request::field([(0, 0); 0]), |context| {
            PrepareTask::new(context, max_bytes.into()).map(|task| Preparation(Box::new(task)))
        })
    }

    /// Has searches from now on use an index. The grid may have been edited since its preparation began.
    /// It fails if the index is for another size or shape of grid, or another way of moving.
    pub fn install(&mut self, grid: &Grid<T>, index: &Index) -> Result<(), Error> {
        let fits =
            self.with_bake(grid, |baked| baked.install(Arc::clone(&index.landmarks), grid.link_table()));
        if fits { Ok(()) } else { Err(Error::WrongIndex) }
    }

    /// Whether searches on this grid use an index, and so whether preparing would pay.
    pub fn readiness(&self, grid: &Grid<T>) -> Readiness {
        let baked = self.baked(grid);
        match baked.landmarks() {
            Some(_) => Readiness::Prepared,
            None if baked.has_landmarks() => Readiness::Outdated,
            None => Readiness::Unprepared,
        }
    }
}
