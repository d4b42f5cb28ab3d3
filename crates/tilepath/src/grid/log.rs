use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::geometry::Block;

/// One state of one grid, or of one bake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Version {
    grid: u64,
    edits: u64,
}

/// The areas of the latest changes. Finders catch up from a grid's log, and searches from a bake's.
#[derive(Debug)]
pub(crate) struct EditLog<E = Block> {
    version: Version,
    recent: VecDeque<E>,
    capacity: usize,
}

impl<E: Copy> EditLog<E> {
    pub fn new(cells: usize) -> Self {
        static GRIDS: AtomicU64 = AtomicU64::new(0);
        let version = Version { grid: GRIDS.fetch_add(1, Ordering::Relaxed), edits: 0 };
        // Replaying more edits than this would cost about as much as baking afresh.
        let capacity = (cells / 128).max(64);
        Self { version, recent: VecDeque::new(), capacity }
    }

    pub fn version(&self) -> Version {
        self.version
    }

    pub fn is_source_of(&self, seen: Version) -> bool {
        seen.grid == self.version.grid
    }

    pub fn record(&mut self, area: E) {
        if self.recent.len() == self.capacity {
            self.recent.pop_front();
        }
        self.recent.push_back(area);
        self.version.edits += 1;
    }

    /// The areas edited since `seen`, or `None` if that is another grid's version or too long ago.
    pub fn since(&self, seen: Version) -> Option<impl Iterator<Item = E>> {
        if !self.is_source_of(seen) {
            return None;
        }
        let missed = usize::try_from(self.version.edits - seen.edits).ok()?;
        let first = self.recent.len().checked_sub(missed)?;
        Some(self.recent.range(first..).copied())
    }
}
