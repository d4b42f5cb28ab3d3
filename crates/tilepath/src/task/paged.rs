use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::Cell;

const PAGE: usize = 16;

/// A key whose neighbours are likely to be keys too.
pub(super) trait Key: Copy + Eq + Hash {
    /// A key for its page, and its place there.
    fn split(self) -> (Self, usize);
}

impl Key for usize {
    #[inline]
    fn split(self) -> (Self, usize) {
        (self / PAGE, self % PAGE)
    }
}

impl Key for Cell {
    #[inline]
    fn split(self) -> (Self, usize) {
        (Self { x: self.x >> 2, y: self.y >> 2, ..self }, (self.x & 3 | (self.y & 3) << 2) as usize)
    }
}

/// A map that hashes a page of keys at a time. For a region of cells it is a fraction of the size of
/// a plain hash map, so it stays in the cache.
#[derive(Clone, Debug)]
pub(super) struct Paged<K, V> {
    starts: FxHashMap<K, u32>,
    values: Vec<Option<V>>,
}

impl<K: Key, V: Copy> Paged<K, V> {
    pub fn with_capacity(keys: usize) -> Self {
        let pages = keys / PAGE + keys.isqrt() + 1;
        Self {
            starts: FxHashMap::with_capacity_and_hasher(pages, Default::default()),
            values: Vec::with_capacity(pages * PAGE),
        }
    }

    #[inline]
    pub fn get(&self, key: K) -> Option<V> {
        let (page, place) = key.split();
        self.values[*self.starts.get(&page)? as usize * PAGE + place]
    }

    #[inline]
    pub fn entry(&mut self, key: K) -> &mut Option<V> {
        let (page, place) = key.split();
        let start = *self.starts.entry(page).or_insert_with(|| {
            self.values.extend([None; PAGE]);
            (self.values.len() / PAGE - 1) as u32
        });
        &mut self.values[start as usize * PAGE + place]
    }
}
