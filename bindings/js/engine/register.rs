//! The engine's ids, by the numbers under which JavaScript knows them.

use std::collections::VecDeque;

/// A sorted list, since each kind of map would add kilobytes to the module.
pub struct Register<V>(VecDeque<(u32, V)>);

impl<V> Default for Register<V> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<V: Copy> Register<V> {
    fn place(&self, number: u32) -> Result<usize, usize> {
        self.0.binary_search_by_key(&number, |entry| entry.0)
    }

    pub fn get(&self, number: u32) -> Option<V> {
        Some(self.0[self.place(number).ok()?].1)
    }

    pub fn add(&mut self, number: u32, id: V) {
        self.0.insert(self.place(number).unwrap_or_else(|place| place), (number, id));
    }

    pub fn remove(&mut self, number: u32) -> Option<V> {
        Some(self.0.remove(self.place(number).ok()?)?.1)
    }
}
