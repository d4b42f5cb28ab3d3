//! Runs the engine as Python expects: other threads go on, Ctrl-C is heard, and exceptions come through.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// The units of work done before the GIL is released. Getting it back from a busy thread takes
/// milliseconds, which would swamp a short search.
const BRIEF: u64 = 1 << 13;

/// The units of work between two looks at the clock.
pub const SLICE: u64 = 1 << 16;

/// The time between two looks for Ctrl-C.
const PULSE: Duration = Duration::from_millis(50);

/// What some work does with the GIL.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gil {
    /// It calls Python, which shares the GIL by itself.
    Kept,
    /// It lets go of the GIL, unless it turns out to be brief.
    Shared,
}

impl Gil {
    /// Does work that can't be sliced, and may be long.
    pub fn whole<A: Send>(self, py: Python<'_>, work: impl FnOnce() -> A + Send) -> PyResult<A> {
        if self == Self::Kept { catching(work) } else { py.detach(|| catching(work)) }
    }

    /// Calls `advance` with budgets until it has an answer.
    #[inline]
    pub fn sliced<A: Send>(
        self,
        py: Python<'_>,
        mut advance: impl FnMut(u64) -> Option<A> + Send,
    ) -> PyResult<A> {
        let mut answer = catching(|| advance(BRIEF))?;
        loop {
            if let Some(answer) = answer {
                return Ok(answer);
            }
            py.check_signals()?;
            if self == Self::Kept {
                py.detach(|| ());
            }
            answer = self.whole(py, || {
                let began = Instant::now();
                std::iter::repeat_with(|| advance(SLICE))
                    .find(|answer| answer.is_some() || began.elapsed() > PULSE)
                    .flatten()
            })?;
        }
    }

    /// As [`sliced`](Self::sliced), for `budget` units at most.
    pub fn budgeted<A: Send>(
        self,
        py: Python<'_>,
        mut budget: u64,
        mut advance: impl FnMut(u64) -> Option<A> + Send,
    ) -> PyResult<Option<A>> {
        self.sliced(py, |slice| {
            let answer = advance(slice.min(budget));
            budget = budget.saturating_sub(slice);
            (answer.is_some() || budget == 0).then_some(answer)
        })
    }
}

/// For work that runs by itself and asks now and then whether to go on. At Ctrl-C this unwinds, as [`call`] does.
pub fn listener() -> impl FnMut() -> bool {
    let mut heard = None::<Instant>;
    move || {
        if heard.get_or_insert_with(Instant::now).elapsed() > PULSE {
            call(|py| py.check_signals());
            heard = None;
        }
        true
    }
}

/// Calls Python from inside the engine. An exception unwinds the engine, which is left sound, as far as [`catching`].
pub fn call<A>(callback: impl FnOnce(Python<'_>) -> PyResult<A>) -> A {
    Python::attach(callback).unwrap_or_else(|exception| resume_unwind(Box::new(exception)))
}

#[inline]
pub fn catching<A>(work: impl FnOnce() -> A) -> PyResult<A> {
    catch_unwind(AssertUnwindSafe(work))
        .map_err(|payload| *payload.downcast::<PyErr>().unwrap_or_else(|panic| resume_unwind(panic)))
}

/// Does `work` among rayon's threads while this one listens for Ctrl-C, at which it sets the flag that `work` is handed.
pub fn in_parallel<A: Send>(py: Python<'_>, work: impl FnOnce(&AtomicBool) -> A + Send) -> PyResult<A> {
    let (pool, is_cancelled, mut answer) = (pool()?, AtomicBool::new(false), None);
    py.detach(|| {
        let (running, finished) = mpsc::channel::<()>();
        pool.in_place_scope(|scope| {
            scope.spawn(|_| {
                let _running = running;
                answer = Some(work(&is_cancelled));
            });
            while finished.recv_timeout(PULSE) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals())
                    .inspect_err(|_| is_cancelled.store(true, Ordering::Relaxed))?;
            }
            PyResult::Ok(())
        })
    })?;
    Ok(answer.expect("a scope waits for its work"))
}

/// Threads don't survive a fork, so each process has a pool of its own in place of rayon's global one.
fn pool() -> PyResult<Arc<ThreadPool>> {
    static POOL: Mutex<Option<(u32, Arc<ThreadPool>)>> = Mutex::new(None);
    let (mut kept, process) = (POOL.lock(), std::process::id());
    if let Some((owner, pool)) = &*kept
        && *owner == process
    {
        return Ok(Arc::clone(pool));
    }
    let pool =
        Arc::new(ThreadPoolBuilder::new().build().map_err(|error| PyOSError::new_err(error.to_string()))?);
    // Dropping the parent's pool would signal threads that aren't here.
    std::mem::forget(kept.replace((process, Arc::clone(&pool))));
    Ok(pool)
}
