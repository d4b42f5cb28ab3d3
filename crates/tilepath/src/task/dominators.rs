//! The cells that every route from a start to the goals passes through. They are that start's
//! dominators, with all moves reversed and one root behind the goals (Georgiadis, Tarjan and Werneck,
//! "Finding Dominators in Practice", 2006: the algorithm SEMI-NCA).

use crate::Cell;
use crate::world::{Way, World};

const ROOT: u32 = 0;

/// A cell that can reach a goal. Other cells are named by their numbers in the depth-first order.
#[derive(Clone, Copy, Debug, Default)]
struct Vertex {
    /// An ancestor, which path compression moves up, and the least semidominator on the way to it.
    ancestor: u32,
    label: u32,
}

#[derive(Debug, Default)]
pub(super) struct Dominators {
    /// By a cell's index; 0 until it is met.
    numbers: Vec<u32>,
    vertices: Vec<Vertex>,
    /// Each vertex's cell index, its parent (in the end, its immediate dominator), and its semidominator.
    indices: Vec<u32>,
    parents: Vec<u32>,
    semis: Vec<u32>,
    /// Cell indices to visit, each with the vertex that met it.
    stack: Vec<(u32, u32)>,
    chain: Vec<u32>,
    /// How many vertices have their semidominator, from the last, and their dominator, from the first.
    halved: usize,
    done: usize,
}

impl Dominators {
    pub fn new(world: &World<'_>) -> Self {
        let baked = world.arbiter.baked;
        let room = baked.summary().open as usize + 1;
        let mut dominators = Self {
            numbers: vec![0; baked.layout().len()],
            vertices: Vec::with_capacity(room),
            indices: Vec::with_capacity(room),
            parents: Vec::with_capacity(room),
            stack: world.arbiter.goal_positions().map(|at| (baked.index(at) as u32, ROOT)).collect(),
            ..Self::default()
        };
        dominators.add(0, ROOT);
        dominators
    }

    #[inline]
    fn add(&mut self, index: u32, parent: u32) -> u32 {
        let number = self.vertices.len() as u32;
        self.numbers[index as usize] = number;
        self.vertices.push(Vertex { ancestor: parent, label: number });
        self.indices.push(index);
        self.parents.push(parent);
        number
    }

    /// Works until it is done, which it returns, or until `work` reaches the limit.
    pub fn advance(&mut self, world: &mut World<'_>, work: &mut u64, limit: u64) -> bool {
        let (arbiter, baked) = (world.arbiter, world.arbiter.baked);
        while *work < limit
            && let Some((index, parent)) = self.stack.pop()
        {
            if self.numbers[index as usize] == 0 {
                let number = self.add(index, parent);
                let Self { numbers, stack, .. } = self;
                world.connections(
                    index as usize,
                    baked.cell(index as usize),
                    Way::In,
                    #[inline(always)]
                    |source| {
                        if numbers[source.index] == 0 {
                            stack.push((source.index as u32, number));
                        }
                    },
                );
                *work += 1;
            }
        }
        let count = self.vertices.len();
        self.semis.resize(if self.stack.is_empty() { count } else { 0 }, ROOT);
        while *work < limit && self.halved + 1 < count {
            self.halved += 1;
            let number = count - self.halved;
            let (index, mut semi) = (self.indices[number] as usize, self.parents[number]);
            let cell = baked.cell(index);
            if arbiter.is_goal(index, cell) && arbiter.entry(cell).is_ok() {
                semi = ROOT;
            }
            world.connections(
                index,
                cell,
                Way::Out,
                #[inline(always)]
                |next| match self.numbers[next.index] {
                    0 => {}
                    other if other <= number as u32 => semi = semi.min(other),
                    other => semi = semi.min(self.least_label(other, number as u32)),
                },
            );
            (self.semis[number], self.vertices[number].label) = (semi, semi);
            *work += 1;
        }
        while *work < limit && self.done < count {
            for number in self.done..count.min(self.done + 8) {
                let mut dominator = self.parents[number];
                while dominator > self.semis[number] {
                    dominator = self.parents[dominator as usize];
                }
                self.parents[number] = dominator;
            }
            self.done += 8;
            *work += 1;
        }
        self.done >= count
    }

    /// The least semidominator among a vertex and its ancestors that come after `current`.
    #[inline(always)]
    fn least_label(&mut self, mut number: u32, current: u32) -> u32 {
        let mut top = self.vertices[number as usize];
        while top.ancestor > current {
            self.chain.push(std::mem::replace(&mut number, top.ancestor));
            top = self.vertices[number as usize];
        }
        while let Some(below) = self.chain.pop() {
            top.label = top.label.min(self.vertices[below as usize].label);
            self.vertices[below as usize] = top;
        }
        top.label
    }

    /// The dominators of all the starts. It uses up the tree.
    pub fn of_starts(&mut self, world: &World<'_>) -> Vec<Cell> {
        let (baked, mut cells) = (world.arbiter.baked, Vec::new());
        for &start in world
            .arbiter
            .trip
            .starts
            .iter()
            .filter(|&&start| !world.arbiter.is_goal(baked.index(start), start))
        {
            let mut number = self.numbers[baked.index(start)];
            while number != ROOT {
                cells.push(baked.cell(self.indices[number as usize] as usize));
                number = std::mem::replace(&mut self.parents[number as usize], ROOT);
            }
        }
        cells
    }
}
