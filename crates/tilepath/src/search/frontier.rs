use wide::f64x4;

use super::leg::Leg;
use super::open::{NOW, Node, Open};
use crate::geometry::Dir;
use crate::world::Arrival;

/// The best known way to each node, and the nodes that are still to be expanded.
#[derive(Debug, Default)]
pub(crate) struct Frontier {
    records: Vec<Record>,
    /// Each node's parent, in spaces where a leg doesn't tell it.
    parents: Vec<u32>,
    /// The nodes to clear afterwards. If more are reached than it holds, clearing all is as quick.
    touched: Vec<u32>,
    reached: usize,
    forgotten: usize,
    /// How far a clearing has come.
    cleared: usize,
    pub(super) open: Open,
    /// Goals, and nodes past the bound. An edit can make them matter again.
    aside: Vec<u32>,
    /// Whether a node is expanded once only, whatever way to it turns up later.
    is_closing: bool,
    /// How many expansions were repeats when the buckets were last narrowed, or are due to edits.
    tolerated_repeats: u64,
}

/// A node's lowest cost so far, then the last leg of that way. They stand together so that they
/// share a cache miss.
///
/// The cost's bits are flipped where infinity has ones. So memory that is all zeros, which the
/// system hands out for free, holds nodes that have not been reached. A node that is closed for
/// good has its cost negated, which nothing can improve on.
pub(super) type Record = [u8; 10];

const UNREACHED: Record = [0; 10];

#[inline(always)]
fn flipped_cost(record: &Record) -> u64 {
    let [cost @ .., _, _] = *record;
    u64::from_ne_bytes(cost)
}

#[inline(always)]
fn cost(record: &Record) -> f64 {
    f64::from_bits(flipped_cost(record) ^ f64::INFINITY.to_bits())
}

#[inline(always)]
pub(super) fn four_costs(records: [&Record; 4]) -> f64x4 {
    f64x4::from(records.map(|record| f64::from_bits(flipped_cost(record)))) ^ f64x4::splat(f64::INFINITY)
}

#[inline(always)]
fn set_cost(record: &mut Record, cost: f64) {
    record[..8].copy_from_slice(&(cost.to_bits() ^ f64::INFINITY.to_bits()).to_ne_bytes());
}

impl Frontier {
    /// Sizes a clear frontier for a grid. Its tables start as untouched zero pages, which cost nothing yet.
    #[inline]
    pub fn fit(&mut self, len: usize) {
        if self.records.len() < len {
            (self.records, self.touched) = (vec![UNREACHED; len], vec![0; len / 16 + 1024]);
        }
    }

    pub(super) fn fit_parents(&mut self) {
        if self.parents.len() < self.records.len() {
            self.parents = vec![0; self.records.len()];
        }
    }

    /// Makes room for nodes that are numbered as they are met.
    #[inline]
    pub fn grow(&mut self, len: usize) {
        if self.parents.len() < len {
            self.records.resize(len.max(self.records.len()), UNREACHED);
            self.parents.resize(self.records.len(), 0);
        }
    }

    /// Has the system hand over the tables' pages now, rather than during the first searches.
    pub fn touch_pages(&mut self) {
        // Without the hint, the compiler drops a write of zeros to memory that it knows to be zero.
        std::hint::black_box(&mut self.records).as_flattened_mut().fill(0);
    }

    /// With no `bucket_width`, nodes come out exactly in order. An estimate that overshoots needs
    /// that, and keeps its bound if no node is expanded twice.
    #[inline]
    pub fn start(
        &mut self,
        lowest_f: f64,
        bucket_width: Option<f64>,
        is_closing: bool,
        is_traced: bool,
        expanded: u64,
    ) {
        self.open.journal = is_traced.then(Vec::new);
        self.open.start(lowest_f, bucket_width);
        (self.is_closing, self.tolerated_repeats) = (is_closing, expanded);
    }

    /// Opens a node that costs nothing to reach.
    #[inline]
    pub fn add_root(&mut self, id: usize, estimate: f64) {
        if self.improves(id, 0.0) {
            self.open.rewind(estimate);
            self.reach::<NOW>(id, Dir::SOUTH, Leg::NONE, 0.0, estimate);
        }
    }

    #[inline(always)]
    pub(super) fn records(&self) -> &[Record] {
        &self.records
    }

    /// The node that is likely to be expanded next.
    #[inline(always)]
    pub(super) fn upcoming(&self) -> Option<usize> {
        self.open.peek().map(|node| node.index as usize)
    }

    /// Whether `cost` would be the best way to the node so far.
    #[inline(always)]
    pub fn improves(&self, id: usize, cost: f64) -> bool {
        // Costs sort as their bits do, which are at hand sooner.
        (cost.to_bits() as i64) < self::cost(&self.records[id]).to_bits() as i64
    }

    /// Records a better way to a node, and puts the node on the open list.
    #[inline(always)]
    pub(super) fn reach<const WHEN: bool>(
        &mut self,
        id: usize,
        heading: Dir,
        leg: Leg,
        cost: f64,
        estimate: f64,
    ) {
        self.open_node::<WHEN>(Node::new(id, heading, leg, cost), estimate);
    }

    #[inline(always)]
    pub(super) fn open_node<const WHEN: bool>(&mut self, node: Node, estimate: f64) {
        self.record(node.index as usize, node.leg, node.cost);
        self.open.push::<WHEN>(node.cost + estimate, node);
    }

    /// Records a better way to a node that the caller expands at once.
    #[inline(always)]
    pub(super) fn record(&mut self, id: usize, leg: Leg, cost: f64) {
        let record = &mut self.records[id];
        let is_new = flipped_cost(record) == 0;
        set_cost(record, cost);
        record[8..].copy_from_slice(&leg.0.to_ne_bytes());
        if let Some(place) = self.touched.get_mut(self.reached) {
            *place = id as u32;
        }
        self.reached += usize::from(is_new);
    }

    /// As [`reach`](Self::reach), by a move that no leg describes.
    #[inline(always)]
    pub fn reach_from(
        &mut self,
        parent: u32,
        id: usize,
        by_link: bool,
        arrival: Arrival,
        cost: f64,
        estimate: f64,
    ) {
        self.parents[id] = parent;
        let leg = if by_link { Leg::LINK } else { Leg::STEP };
        self.open_node::<NOW>(Node { arrival, ..Node::new(id, Dir::SOUTH, leg, cost) }, estimate);
    }

    /// The next node to expand, skipping entries that a better way has replaced.
    #[inline(always)]
    pub(super) fn pop_below(&mut self, bound: f64) -> Option<Node> {
        loop {
            let node = self.open.pop_below(bound)?;
            if cost(&self.records[node.index as usize]).to_bits() == node.cost.to_bits() {
                return Some(node);
            }
        }
    }

    #[inline(always)]
    pub(super) fn close(&mut self, node: Node) {
        if self.is_closing {
            set_cost(&mut self.records[node.index as usize], -node.cost);
        }
    }

    #[inline(always)]
    pub(super) fn put_back(&mut self, node: Node) {
        self.open.put_back(node);
    }

    #[inline]
    pub(super) fn set_aside(&mut self, id: u32) {
        self.aside.push(id);
    }

    pub(super) fn take_aside(&mut self) -> Vec<u32> {
        std::mem::take(&mut self.aside)
    }

    /// Whether a search that has ended left any node unexpanded, or went on past its ceiling, as it
    /// does to allow for a blocked goal.
    pub fn is_cut_short(&self, ceiling: f64) -> bool {
        let is_past = |place| (ceiling..f64::INFINITY).contains(&self.cost(self.listed(place)));
        !self.aside.is_empty() || !self.open.is_empty() || (0..self.list_len()).any(is_past)
    }

    /// Puts a node that has been reached on the open list again.
    pub(super) fn reopen(&mut self, id: usize, heading: Dir, estimate: f64) {
        let (cost, leg) = (self.cost(id), self.leg(id));
        self.tolerated_repeats += 1;
        self.open.rewind(cost + estimate);
        self.reach::<NOW>(id, heading, leg, cost, estimate);
    }

    /// Makes a node unreached again.
    pub(super) fn forget(&mut self, id: usize) {
        self.records[id] = UNREACHED;
        self.forgotten += 1;
    }

    /// Gives a node another way, which costs the same.
    pub(super) fn adopt(&mut self, id: usize, leg: Leg, parent: usize) {
        self.records[id][8..].copy_from_slice(&leg.0.to_ne_bytes());
        if leg.has_parent_apart() {
            self.parents[id] = parent as u32;
        }
    }

    /// Whether many nodes are being expanded again, so that the buckets should be narrowed. That
    /// happens where steps differ by much less than a bucket, and unchecked it grows exponentially.
    pub(super) fn is_disordered(&mut self, expanded: u64, one_in: u64) -> bool {
        let repeats = expanded.saturating_sub(self.reached as u64);
        let is_disordered = repeats > self.tolerated_repeats + expanded / one_in;
        if is_disordered {
            self.tolerated_repeats = repeats;
        }
        is_disordered
    }

    #[inline]
    pub fn is_reached(&self, id: usize) -> bool {
        flipped_cost(&self.records[id]) != 0
    }

    /// Infinite for a node that has not been reached.
    #[inline]
    pub fn cost(&self, id: usize) -> f64 {
        cost(&self.records[id]).abs()
    }

    #[inline]
    pub(super) fn leg(&self, id: usize) -> Leg {
        let [.., low, high] = self.records[id];
        Leg(u16::from_ne_bytes([low, high]))
    }

    /// The parent of a node that was reached by [`reach_from`](Self::reach_from); `None` for a root.
    #[inline]
    pub fn parent(&self, id: usize) -> Option<usize> {
        self.leg(id).has_parent_apart().then(|| self.parents[id] as usize)
    }

    /// How many nodes have a way to them.
    pub fn size(&self) -> usize {
        self.reached - self.forgotten
    }

    /// How many places there are for [`listed`](Self::listed).
    #[inline]
    pub fn list_len(&self) -> usize {
        if self.is_listing() { self.reached } else { self.records.len() }
    }

    /// Goes through at least the nodes that have been reached.
    #[inline]
    pub fn listed(&self, place: usize) -> usize {
        if self.is_listing() { self.touched[place] as usize } else { place }
    }

    #[inline]
    pub(super) fn is_listing(&self) -> bool {
        self.reached <= self.touched.len()
    }

    pub fn is_clear(&self) -> bool {
        self.reached == 0
    }

    /// Forgets a search, or as much of it as takes a fraction of the time that this much work does.
    #[inline]
    pub fn clear(&mut self, work: u64) {
        let pace = if self.is_listing() { 4 } else { 64 };
        let end = self.list_len().min(
            self.cleared.saturating_add(usize::try_from(work.saturating_mul(pace)).unwrap_or(usize::MAX)),
        );
        if self.is_listing() {
            self.touched[self.cleared..end].iter().for_each(|&id| self.records[id as usize] = UNREACHED);
        } else {
            self.records[self.cleared..end].as_flattened_mut().fill(0);
        }
        self.cleared = end;
        if end == self.list_len() {
            (self.reached, self.forgotten, self.cleared) = (0, 0, 0);
            self.aside.clear();
            self.open.clear();
        }
    }
}
