use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use super::leg::Leg;
use crate::geometry::Dir;
use crate::world::Arrival;

/// A way to a cell.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
pub(crate) struct Node {
    pub cost: f64,
    pub index: u32,
    /// The last leg of the way, and the direction of its last step, which the start doesn't have.
    pub(super) leg: Leg,
    pub(super) heading: Dir,
    pub(super) arrival: Arrival,
    /// The recorded jump that it ends, if any.
    pub(super) landing: u32,
}

impl Node {
    #[inline(always)]
    pub(super) fn new(id: usize, heading: Dir, leg: Leg, cost: f64) -> Self {
        Self { cost, index: id as u32, leg, heading, arrival: Arrival::NONE, landing: NIL }
    }
}

/// A node in a bucket, and the place of the next one.
#[derive(Clone, Copy, Debug)]
struct Entry {
    node: Node,
    next: u32,
}

const BUCKETS: usize = 1024;
const NIL: u32 = u32::MAX;

/// When a node for a later bucket is linked into it: at once, or when the current bucket runs out.
/// A* gains from waiting, since it pushes many nodes whose buckets are slow to compute.
pub(super) const NOW: bool = false;
pub(super) const LATER: bool = true;

/// Adding this to a float rounds it to a whole number, which is then the low bits of the sum. It is
/// far quicker than a cast, which has to saturate.
const ROUNDER: f64 = (3_u64 << 51) as f64;

/// The open list: a ring of buckets for the nearest range of F, and a heap for the rest.
///
/// A bucket is a stack with no order inside, so pushing and popping take constant time. However
/// uneven the costs, the worst that can happen is that every node passes through the heap.
#[derive(Debug)]
pub(super) struct Open {
    heads: Box<[u32; BUCKETS]>,
    /// One bit for each bucket that holds a node. That of the current one may outlast its nodes.
    occupied: [u64; BUCKETS / 64],
    /// The linked lists of all the buckets, and the list of free places.
    arena: Vec<Entry>,
    free: u32,
    /// The places of the entries that are not linked yet. Their `next` holds their bucket.
    waiting: Vec<u32>,
    far: BinaryHeap<Far>,
    /// The F from which buckets are numbered.
    base: f64,
    /// Buckets for each unit of F; NaN sends every node to the heap, for an exact order.
    scale: f64,
    /// The number of the bucket that nodes are taken from.
    current: u64,
    /// While a search is traced: the nodes pushed since the tracer last looked. Its order is exact, so
    /// they all take the rare way in, and other searches never ask.
    pub journal: Option<Vec<Node>>,
}

impl Default for Open {
    fn default() -> Self {
        Self {
            heads: Box::new([NIL; BUCKETS]),
            occupied: [0; BUCKETS / 64],
            arena: Vec::new(),
            free: NIL,
            waiting: Vec::new(),
            far: BinaryHeap::new(),
            base: 0.0,
            scale: 1.0,
            current: 0,
            journal: None,
        }
    }
}

impl Open {
    /// Sets up an empty list. With no `bucket_width`, nodes come out exactly in order.
    pub fn start(&mut self, lowest_f: f64, bucket_width: Option<f64>) {
        self.scale = bucket_width.map_or(f64::NAN, f64::recip);
        self.rebase(lowest_f);
    }

    fn rebase(&mut self, base: f64) {
        (self.base, self.current) = (base, ROUNDER.to_bits());
    }

    /// The bucket for `f`. The numbers sort as F does, even beyond the range that rounds exactly.
    #[inline(always)]
    fn bucket(&self, f: f64) -> u64 {
        ((f - self.base) * self.scale + ROUNDER).to_bits()
    }

    #[inline(always)]
    fn is_in_ring(&self, bucket: u64) -> bool {
        bucket.wrapping_sub(self.current) < BUCKETS as u64
    }

    #[inline(always)]
    pub fn push<const WHEN: bool>(&mut self, f: f64, node: Node) {
        let bucket = self.bucket(f);
        if WHEN == LATER && bucket.wrapping_sub(self.current + 1) < BUCKETS as u64 - 1 {
            let place = self.allocate(Entry { node, next: bucket as u32 });
            self.waiting.push(place);
        } else if self.is_in_ring(bucket) {
            self.link(if WHEN == LATER { self.current } else { bucket }, node);
        } else {
            self.push_outside(f, node.cost, node.index, node.leg, (node.heading, node.arrival))
        }
    }

    #[inline(always)]
    fn file_waiting(&mut self) {
        for &place in &self.waiting {
            let entry = &mut self.arena[place as usize];
            let slot = entry.next as usize % BUCKETS;
            entry.next = std::mem::replace(&mut self.heads[slot], place);
            self.occupied[slot / 64] |= 1 << (slot % 64);
        }
        self.waiting.clear();
    }

    #[inline(always)]
    fn allocate(&mut self, entry: Entry) -> u32 {
        if let Some(spare) = self.arena.get_mut(self.free as usize) {
            std::mem::replace(&mut self.free, std::mem::replace(spare, entry).next)
        } else {
            if self.arena.len() == self.arena.capacity() {
                // Doubling would take a long search past its share of memory.
                self.arena.reserve_exact(self.arena.len() / 4 + 256);
            }
            self.arena.push(entry);
            self.arena.len() as u32 - 1
        }
    }

    #[inline(always)]
    fn link(&mut self, bucket: u64, node: Node) {
        let slot = bucket as usize % BUCKETS;
        let entry = Entry { node, next: self.heads[slot] };
        self.occupied[slot / 64] |= 1 << (slot % 64);
        self.heads[slot] = self.allocate(entry);
    }

    /// Takes the node in parts, which keeps it in registers on the usual path.
    #[cold]
    fn push_outside(&mut self, f: f64, cost: f64, index: u32, leg: Leg, (heading, arrival): (Dir, Arrival)) {
        let node = Node { arrival, ..Node::new(index as usize, heading, leg, cost) };
        self.journal.iter_mut().for_each(|journal| journal.push(node));
        // Rounding, or a blocked goal's low weight, can put a node below the current bucket.
        if f64::from_bits(self.bucket(f)) < f64::from_bits(self.current) {
            self.link(self.current, node);
        } else {
            self.far.push(Far { f, node });
        }
    }

    /// Makes a node that was just taken the next again.
    #[inline(always)]
    pub fn put_back(&mut self, node: Node) {
        self.link(self.current, node);
    }

    /// Goes back to the bucket for `f`, if that is behind. Nodes that are then a whole ring ahead
    /// come out early, which wastes an expansion each and does no harm.
    #[inline]
    pub fn rewind(&mut self, f: f64) {
        let bucket = self.bucket(f);
        if (ROUNDER.to_bits() - (1 << 50)..self.current).contains(&bucket) {
            self.file_waiting();
            let slot = std::mem::replace(&mut self.current, bucket) as usize % BUCKETS;
            self.occupied[slot / 64] &= !(u64::from(self.heads[slot] == NIL) << (slot % 64));
        }
    }

    /// About the F of the nodes that are being taken.
    #[inline]
    pub fn floor(&self) -> f64 {
        self.base
            + if self.scale.is_nan() {
                0.0
            } else {
                (f64::from_bits(self.current) - ROUNDER + 1.0) / self.scale
            }
    }

    pub fn is_empty(&self) -> bool {
        self.far.is_empty() && self.waiting.is_empty() && self.heads.iter().all(|&head| head == NIL)
    }

    /// Takes a node from the lowest bucket, unless all that are left have an F of `bound` or more.
    #[inline(always)]
    pub fn pop_below(&mut self, bound: f64) -> Option<Node> {
        if self.heads[self.current as usize % BUCKETS] == NIL {
            self.file_waiting();
            let is_in_ring = !self.scale.is_nan() && self.next_bucket();
            if !(is_in_ring && self.far.is_empty() || self.draw_from_heap(is_in_ring, bound)) {
                return None;
            }
            if bound.is_finite() && f64::from_bits(self.current) > f64::from_bits(self.bucket(bound)) {
                return None;
            }
        }
        let head = &mut self.heads[self.current as usize % BUCKETS];
        let entry = &mut self.arena[*head as usize];
        (*head, entry.next, self.free) = (entry.next, self.free, *head);
        Some(entry.node)
    }

    /// The node that will come next, unless a push or a new bucket comes between.
    #[inline(always)]
    pub fn peek(&self) -> Option<&Node> {
        self.arena.get(self.heads[self.current as usize % BUCKETS] as usize).map(|entry| &entry.node)
    }

    /// Moves from the current bucket, which is empty, to the next that isn't.
    #[inline(always)]
    fn next_bucket(&mut self) -> bool {
        let slot = self.current as usize % BUCKETS;
        let (word, bit) = (slot / 64, slot % 64);
        self.occupied[word] &= !(1 << bit);
        let later = self.occupied[word] >> bit;
        if later != 0 {
            self.current += u64::from(later.trailing_zeros());
            return true;
        }
        for words in 1..=self.occupied.len() {
            let bits = self.occupied[(word + words) % self.occupied.len()];
            if bits != 0 {
                self.current += (64 * words - bit) as u64 + u64::from(bits.trailing_zeros());
                return true;
            }
        }
        false
    }

    /// Moves the nodes that the ring has come to cover out of the heap. An empty ring first starts
    /// anew at the heap's best node. Returns false if there is none below `bound`.
    #[inline(never)]
    fn draw_from_heap(&mut self, is_in_ring: bool, bound: f64) -> bool {
        if !is_in_ring {
            let Some(best) = self.far.peek_mut().filter(|best| best.f < bound).map(PeekMut::pop) else {
                return false;
            };
            self.rebase(best.f);
            self.link(self.current, best.node);
        }
        while let Some(&Far { f, node }) = self.far.peek()
            && self.is_in_ring(self.bucket(f))
        {
            self.far.pop();
            self.link(self.bucket(f), node);
        }
        true
    }

    /// Sorts the nodes anew by `f`, into buckets that are so many times narrower.
    pub fn refile(&mut self, narrowing: f64, f: impl Fn(Node) -> f64) {
        let mut far = std::mem::take(&mut self.far).into_vec();
        far.iter_mut().for_each(|far| far.f = f(far.node));
        self.far = far.into();
        while let Some(mut link) = self.take_bucket() {
            while let Some(&Entry { node, next }) = self.arena.get(link as usize) {
                // The record that it came from may have been replaced.
                self.far.push(Far { f: f(node), node: Node { landing: NIL, ..node } });
                link = next;
            }
        }
        self.scale = (self.scale * narrowing).clamp(0.0, f64::MAX);
        self.draw_from_heap(false, f64::INFINITY);
    }

    /// Empties a bucket, and returns the head of its list. With the last one goes the arena.
    fn take_bucket(&mut self) -> Option<u32> {
        self.file_waiting();
        if self.heads[self.current as usize % BUCKETS] == NIL && !self.next_bucket() {
            self.arena.clear();
            self.free = NIL;
            return None;
        }
        Some(std::mem::replace(&mut self.heads[self.current as usize % BUCKETS], NIL))
    }

    pub fn clear(&mut self) {
        while self.take_bucket().is_some() {}
        self.far.clear();
    }
}

/// A node in the heap. The order is total, so ties break the same way everywhere.
#[derive(Clone, Copy, Debug)]
struct Far {
    f: f64,
    node: Node,
}

impl Ord for Far {
    /// The lowest F first, and of those the node that has come farthest.
    fn cmp(&self, other: &Self) -> Ordering {
        // Floats that are not negative sort as their bits do.
        let key = |far: &Self| (Reverse(far.f.to_bits()), far.node.cost.to_bits(), far.node.index);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Far {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Far {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Far {}
