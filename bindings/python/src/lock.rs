//! A lock that Python threads can share without deadlock.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

use parking_lot::{RwLock, RwLockReadGuard, RwLockWriteGuard};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

thread_local! {
    /// The addresses of the locks that this thread holds. Python code runs under them only as a rule does.
    static HELD: RefCell<Vec<usize>> = const { RefCell::new(Vec::new()) };
}

/// It waits for other threads with the GIL released, and fails where a thread would wait for itself.
pub struct Lock<T> {
    name: &'static str,
    value: RwLock<T>,
}

pub struct Held<G>(G, usize);

impl<T: Send + Sync> Lock<T> {
    pub fn new(name: &'static str, value: T) -> Self {
        Self { name, value: RwLock::new(value) }
    }

    #[inline]
    pub fn read(&self, py: Python<'_>) -> PyResult<Held<RwLockReadGuard<'_, T>>> {
        let guard = match self.value.try_read() {
            Some(guard) => guard,
            None if self.is_held() => self.value.try_read_recursive().ok_or_else(|| self.busy("used"))?,
            None => py.detach(|| self.value.read()),
        };
        Ok(self.hold(guard))
    }

    pub fn write(&self, py: Python<'_>) -> PyResult<Held<RwLockWriteGuard<'_, T>>> {
        let guard = match self.value.try_write() {
            Some(guard) => guard,
            None if self.is_held() => return Err(self.busy("changed")),
            None => py.detach(|| self.value.write()),
        };
        Ok(self.hold(guard))
    }

    #[inline]
    fn hold<G>(&self, guard: G) -> Held<G> {
        HELD.with_borrow_mut(|held| held.push(self.address()));
        Held(guard, self.address())
    }

    fn address(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    fn is_held(&self) -> bool {
        HELD.with_borrow(|held| held.contains(&self.address()))
    }

    fn busy(&self, verb: &str) -> PyErr {
        PyValueError::new_err(format!("a {} can't be {verb} from inside one of its own searches", self.name))
    }
}

impl<G> Drop for Held<G> {
    #[inline]
    fn drop(&mut self) {
        HELD.with_borrow_mut(|held| {
            held.iter().rposition(|&lock| lock == self.1).map(|at| held.swap_remove(at))
        });
    }
}

impl<G: Deref> Deref for Held<G> {
    type Target = G::Target;

    fn deref(&self) -> &G::Target {
        &self.0
    }
}

impl<G: DerefMut> DerefMut for Held<G> {
    fn deref_mut(&mut self) -> &mut G::Target {
        &mut self.0
    }
}
