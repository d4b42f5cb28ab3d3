use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use crate::geometry::Dir;

/// A cell on the open list: its cost so far, and the direction in which it was entered.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub cost: f64,
    /// The cell's index, then four bits for the heading. The limit on a grid's size leaves that room.
    place: u32,
    /// The next node in the same bucket.
    next: u32,
}

impl Node {
    #[inline]
    pub fn new(index: usize, heading: Option<Dir>, cost: f64) -> Self {
        let heading = heading.map_or(8, Dir::index);
        Self { cost, place: (index << 4 | heading) as u32, next: NIL }
    }

    #[inline]
    pub fn index(self) -> usize {
        self.place as usize >> 4
    }

    /// `None` for the start.
    #[inline]
    pub fn heading(self) -> Option<Dir> {
        (self.place & 8 == 0).then(|| Dir::new(self.place as usize))
    }
}

const BUCKETS: usize = 4096;
const NIL: u32 = u32::MAX;

/// The open list: buckets for the nearest range of F, and a heap for the rest.
///
/// A bucket is a stack with no order inside, so pushing and popping take constant time. When the
/// buckets run out, they move on to the lowest F in the heap. However uneven the costs, the worst
/// that can happen is that every node passes through the heap.
#[derive(Debug)]
pub(super) struct Open {
    heads: Box<[u32; BUCKETS]>,
    /// One bit for each bucket that may hold a node.
    occupied: [u64; BUCKETS / 64],
    /// The linked lists of all the buckets, and the list of free places.
    arena: Vec<Node>,
    free: u32,
    far: BinaryHeap<Far>,
    /// The F at which the first bucket starts.
    floor: f64,
    /// Buckets for each unit of F; NaN sends every node to the heap, for an exact order.
    scale: f64,
    current: usize,
}

impl Default for Open {
    fn default() -> Self {
        Self {
            heads: Box::new([NIL; BUCKETS]),
            occupied: [0; BUCKETS / 64],
            arena: Vec::new(),
            free: NIL,
            far: BinaryHeap::new(),
            floor: 0.0,
            scale: 1.0,
            current: 0,
        }
    }
}

impl Open {
    /// Sets up an empty list. With no `bucket_width`, nodes come out exactly in order.
    pub fn start(&mut self, floor: f64, bucket_width: Option<f64>) {
        (self.floor, self.scale, self.current) = (floor, bucket_width.map_or(f64::NAN, f64::recip), 0);
    }

    #[inline]
    pub fn push(&mut self, f: f64, mut node: Node) {
        let place = (f - self.floor) * self.scale;
        if place < BUCKETS as f64 {
            // Rounding can put a node just below the current bucket.
            let bucket = (place as i32).max(self.current as i32) as usize % BUCKETS;
            node.next = self.heads[bucket];
            self.occupied[bucket / 64] |= 1 << (bucket % 64);
            if let Some(spare) = self.arena.get_mut(self.free as usize) {
                self.heads[bucket] = std::mem::replace(&mut self.free, spare.next);
                *spare = node;
            } else {
                self.heads[bucket] = self.arena.len() as u32;
                self.arena.push(node);
            }
        } else {
            self.push_far(f, node);
        }
    }

    #[inline(never)]
    fn push_far(&mut self, f: f64, node: Node) {
        self.far.push(Far { f, node });
    }

    /// Takes a node from the lowest bucket, unless that starts at `bound` or above.
    #[inline]
    pub fn pop_below(&mut self, bound: f64) -> Option<Node> {
        if self.heads[self.current % BUCKETS] == NIL {
            if !self.next_bucket() {
                return self.pop_far(bound);
            }
            if self.current as f64 >= (bound - self.floor) * self.scale {
                return None;
            }
        }
        let head = &mut self.heads[self.current % BUCKETS];
        let place = &mut self.arena[*head as usize];
        let node = *place;
        place.next = std::mem::replace(&mut self.free, *head);
        *head = node.next;
        Some(node)
    }

    #[inline]
    fn next_bucket(&mut self) -> bool {
        let mut word = self.current % BUCKETS / 64;
        self.occupied[word] &= !(1 << (self.current % 64));
        while self.occupied[word] == 0 {
            word += 1;
            if word == self.occupied.len() {
                return false;
            }
        }
        self.current = word * 64 + self.occupied[word].trailing_zeros() as usize;
        true
    }

    /// Takes the heap's best node, and moves the buckets on to start there.
    #[inline(never)]
    fn pop_far(&mut self, bound: f64) -> Option<Node> {
        let best = self.far.pop().filter(|best| best.f < bound)?;
        (self.floor, self.current) = (best.f, 0);
        while let Some(&Far { f, node }) = self.far.peek()
            && (f - self.floor) * self.scale < BUCKETS as f64
        {
            self.far.pop();
            self.push(f, node);
        }
        Some(best.node)
    }

    /// Makes the buckets narrower, so that nodes come out closer to their true order.
    pub fn refine(&mut self, f: impl Fn(Node) -> f64) {
        while self.next_bucket_or_current() {
            let mut link = std::mem::replace(&mut self.heads[self.current], NIL);
            while let Some(&node) = self.arena.get(link as usize) {
                self.far.push(Far { f: f(node), node });
                link = node.next;
            }
        }
        self.arena.clear();
        self.free = NIL;
        // The next pop finds no bucket, and starts them afresh from the heap.
        self.scale = (self.scale * 8.0).min(f64::MAX);
        self.floor = f64::NEG_INFINITY;
    }

    fn next_bucket_or_current(&mut self) -> bool {
        self.heads[self.current] != NIL || self.next_bucket()
    }

    pub fn clear(&mut self) {
        while self.next_bucket_or_current() {
            self.heads[self.current] = NIL;
        }
        self.arena.clear();
        self.free = NIL;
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
        let key = |far: &Self| (Reverse(far.f.to_bits()), far.node.cost.to_bits(), far.node.place);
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
