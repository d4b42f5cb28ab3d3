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

    /// Adds many indices at once. The list may then have some twice.
    #[inline]
    pub fn extend(&mut self, indices: impl Iterator<Item = usize>) {
        let first = self.list.len();
        self.list.extend(indices.map(|index| index as u32));
        self.list[first..].iter().for_each(|&index| self.bits[index as usize / 64] |= 1 << (index % 64));
    }

    #[inline]
    pub fn insert(&mut self, index: usize) {
        if !self.contains(index) {
            self.bits[index / 64] |= 1 << (index % 64);
            self.list.push(index as u32);
        }
    }
}
