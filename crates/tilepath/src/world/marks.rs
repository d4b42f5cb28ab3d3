/// A set of cell indices, which is cleared in time that depends on its size.
#[derive(Debug, Default)]
pub(crate) struct Marks {
    bits: Vec<u64>,
    /// In the order added.
    pub list: Vec<u32>,
}

impl Marks {
    /// Empties the set, and makes room for indices below `len`.
    #[inline]
    pub fn reset(&mut self, len: usize) {
        for index in self.list.drain(..) {
            self.bits[index as usize / 64] = 0;
        }
        if self.bits.len() < len.div_ceil(64) {
            self.bits = vec![0; len.div_ceil(64)];
        }
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.bits[index / 64] & 1 << (index % 64) != 0
    }

    #[inline]
    pub fn insert(&mut self, index: usize) {
        if !self.contains(index) {
            self.bits[index / 64] |= 1 << (index % 64);
            self.list.push(index as u32);
        }
    }
}
