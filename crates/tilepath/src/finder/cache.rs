use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::bake::{Baked, Mover, Patches};
use crate::rule::Link;
use crate::search::Memory;
use crate::{Cell, Grid};

/// The memory that one query works in.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    pub memory: Memory,
    pub patches: Patches,
    pub waypoints: Vec<Cell>,
}

/// What a finder keeps between queries: its bake, and a scratch for each query that has run at once.
///
/// The lock is held only to catch up and to hand things out, never during a search.
#[derive(Default)]
pub(super) struct Cache(Mutex<Stock>);

#[derive(Default)]
struct Stock {
    baked: Option<Arc<Baked>>,
    #[allow(clippy::vec_box, reason = "a scratch is large, and changes hands at every query")]
    scratches: Vec<Box<Scratch>>,
}

impl Cache {
    /// Lends a bake that is current for `grid`, and a scratch that fits it.
    pub fn lease<T>(&self, grid: &Grid<T>, mover: &Mover<T>) -> Lease<'_> {
        let mut stock = self.lock();
        // Taken out while it changes, so a rule that panics leaves no half-made bake behind. Another
        // thread can be holding an outdated bake only if it is searching another grid.
        let kept = stock.baked.take().and_then(|mut baked| {
            let is_current = baked.is_current(grid)
                || Arc::get_mut(&mut baked).is_some_and(|baked| baked.catch_up(grid, mover));
            is_current.then_some(baked)
        });
        let baked = Arc::clone(stock.baked.insert(kept.unwrap_or_else(|| Arc::new(Baked::new(grid, mover)))));
        let scratch = stock.scratches.pop();
        drop(stock);

        let mut scratch = scratch.unwrap_or_default();
        scratch.memory.fit(baked.layout().len());
        Lease { cache: self, baked, scratch: Some(scratch) }
    }

    /// Notes that a rule came or went.
    pub fn invalidate<T>(&mut self, link: &Link<'_, T>) {
        let stock = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        // No lease outlives the borrow of its cache, so the bake is not shared here.
        if let Some(baked) = stock.baked.as_mut().and_then(Arc::get_mut).filter(|_| !link.is_live) {
            baked.invalidate(link.rule.area());
        }
    }

    fn lock(&self) -> MutexGuard<'_, Stock> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A bake and a scratch on loan from a cache.
pub(super) struct Lease<'a> {
    cache: &'a Cache,
    baked: Arc<Baked>,
    scratch: Option<Box<Scratch>>,
}

impl Lease<'_> {
    pub fn parts(&mut self) -> (&Baked, &mut Scratch) {
        (&self.baked, self.scratch.get_or_insert_default())
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        // A rule that panics leaves the scratch in the middle of a search.
        if !std::thread::panicking() {
            self.cache.lock().scratches.extend(self.scratch.take());
        }
    }
}
