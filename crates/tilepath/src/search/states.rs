use crate::geometry::Offset;

/// Numbers the nodes of a search. A node is a cell, unless turns have a cost: then it is a cell and
/// a *lane*, the direction of arrival, and cells get their nodes as they are met.
#[derive(Debug, Default)]
pub(super) struct States {
    /// 1, or one for each cell of the square or the cube around a cell. The middle one is no direction.
    pub lanes: usize,
    /// For each cell index: 0, or 1 + its place in `cells`.
    places: Vec<u32>,
    /// Each cell's index, and the lowest cost of any of its nodes.
    cells: Vec<(u32, f64)>,
}

impl States {
    #[inline]
    pub fn reset(&mut self, len: usize, lanes: usize) {
        self.cells.drain(..).for_each(|(index, _)| self.places[index as usize] = 0);
        self.lanes = lanes;
        if lanes > 1 && self.places.len() < len {
            self.places = vec![0; len];
        }
    }

    #[inline(always)]
    pub fn has_lanes(&self) -> bool {
        self.lanes > 1
    }

    /// How many numbers are taken, where there are lanes.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.cells.len() * self.lanes
    }

    #[inline(always)]
    pub fn lane_for(&self, heading: Option<Offset>) -> usize {
        let [x, y, z] = heading.unwrap_or_default();
        (self.lanes / 2).wrapping_add_signed((x + 3 * y + 9 * z) as isize)
    }

    #[inline(always)]
    pub fn lane(&self, id: usize) -> usize {
        (id as u32 % self.lanes as u32) as usize
    }

    /// The index of a node's cell.
    #[inline(always)]
    pub fn index(&self, id: usize) -> usize {
        if self.has_lanes() { self.cells[self.place(id)].0 as usize } else { id }
    }

    #[inline(always)]
    fn place(&self, id: usize) -> usize {
        (id as u32 / self.lanes as u32) as usize
    }

    /// The lowest cost of any node of the same cell. Only for lanes.
    #[inline(always)]
    pub fn best(&mut self, id: usize) -> &mut f64 {
        let place = self.place(id);
        &mut self.cells[place].1
    }

    /// The nodes that a cell has been given.
    pub fn nodes(&self, index: usize) -> std::ops::Range<usize> {
        if !self.has_lanes() {
            return index..index + 1;
        }
        let end = self.places[index] as usize * self.lanes;
        end.saturating_sub(self.lanes)..end
    }

    /// Gives a cell its nodes if it has none, and returns the first, with the cell's lowest cost. Only for lanes.
    #[inline(always)]
    pub fn meet(&mut self, index: usize) -> (usize, &mut f64) {
        if self.places[index] == 0 {
            self.cells.push((index as u32, f64::INFINITY));
            self.places[index] = self.cells.len() as u32;
        }
        let place = self.places[index] as usize - 1;
        (place * self.lanes, &mut self.cells[place].1)
    }
}
