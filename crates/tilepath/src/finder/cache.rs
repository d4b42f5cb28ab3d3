use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::Grid;
use crate::bake::{Baked, Mover};
use crate::rule::Link;
use crate::task::Scratch;

/// What a finder keeps between queries: its bake, and a scratch for each query that has run at once.
///
/// The locks are held only to catch up and to hand things out, never during a search.
#[derive(Default)]
pub(crate) struct Cache {
    baked: Mutex<Option<Arc<Baked>>>,
    pub pool: Arc<Pool>,
}

fn lock<V>(mutex: &Mutex<V>) -> MutexGuard<'_, V> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Cache {
    /// A bake that is current for `grid`.
    #[inline]
    pub fn baked<T>(&self, grid: &Grid<T>, mover: &Mover<T>) -> Arc<Baked> {
        let mut stock = lock(&self.baked);
        // Taken out while it changes, so a rule that panics leaves no half-made bake behind. Another
        // thread can be holding an outdated bake only if it is searching another grid.
        let kept = stock.take().and_then(|mut baked| {
            let is_current = baked.is_current(grid)
                || Arc::get_mut(&mut baked).is_some_and(|baked| baked.catch_up(grid, mover));
            is_current.then_some(baked)
        });
        Arc::clone(stock.insert(kept.unwrap_or_else(|| Arc::new(Baked::new(grid, mover)))))
    }

    /// Notes that a rule came or went.
    pub fn invalidate<T>(&mut self, link: &Link<'_, T>) {
        self.baked_mut().into_iter().for_each(|baked| baked.invalidate(link.rule.area(), link.is_live));
    }

    /// The bake, if there is one yet.
    pub fn baked_mut(&mut self) -> Option<&mut Baked> {
        // No query outlives its borrow of the finder, so the bake is not shared here.
        self.baked.get_mut().unwrap_or_else(PoisonError::into_inner).as_mut().and_then(Arc::get_mut)
    }
}

/// The scratches that are not in use.
///
/// Clearing one after a long search would make that search's last slice a long one. So it comes back
/// as it is, and later slices clear it a little at a time.
#[derive(Debug, Default)]
#[allow(clippy::vec_box, reason = "a scratch is large, and changes hands at every query")]
pub(crate) struct Pool(Mutex<Vec<Box<Scratch>>>);

impl Pool {
    /// A scratch that is clear, if there is one. A caller in a hurry gets a new one rather than the only one that isn't.
    #[inline]
    pub fn take(&self, is_in_a_hurry: bool) -> Box<Scratch> {
        let mut scratches = lock(&self.0);
        let clear = scratches.iter().rposition(|scratch| scratch.memory.frontier.is_clear());
        let place = clear.or((scratches.len() > usize::from(is_in_a_hurry)).then_some(0));
        place.map(|place| scratches.remove(place)).unwrap_or_default()
    }

    #[inline]
    pub fn put(&self, scratch: Box<Scratch>) {
        lock(&self.0).push(scratch);
    }

    /// Clears a scratch, in a fraction of the time that this much work takes.
    pub fn tidy(&self, work: u64) {
        if let Some(scratch) = lock(&self.0).iter_mut().find(|scratch| !scratch.memory.frontier.is_clear()) {
            scratch.memory.frontier.clear(work);
        }
    }
}
