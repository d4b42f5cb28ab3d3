//! Routes as plain numbers.

use super::route::Hop;
use super::{Cell, Hex, Route, Shape};

const SHAPES: [Shape; 6] = [
    Shape::Square,
    Shape::Voxel,
    Shape::Hex(Hex::OddR),
    Shape::Hex(Hex::EvenR),
    Shape::Hex(Hex::OddQ),
    Shape::Hex(Hex::EvenQ),
];

/// The numbers that are still to be read. They may be any at all.
pub(crate) struct Packed<'a>(pub &'a [f64]);

impl Packed<'_> {
    pub fn take<const N: usize>(&mut self) -> Option<[f64; N]> {
        let (first, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*first)
    }

    pub fn put_cells(cells: &[Cell], numbers: &mut Vec<f64>) {
        numbers.push(cells.len() as f64);
        numbers.extend(cells.iter().flat_map(|cell| cell.axes().map(f64::from)));
    }

    pub fn take_cells(&mut self) -> Option<Vec<Cell>> {
        let [count] = self.take()?;
        (0..count as usize).map(|_| Some(self.take::<3>()?.map(|value| value as i32).into())).collect()
    }
}

impl Route {
    pub fn pack(&self, numbers: &mut Vec<f64>) {
        Packed::put_cells(&self.waypoints, numbers);
        let shape = SHAPES.iter().position(|&shape| shape == self.shape).unwrap_or(0);
        numbers.extend([shape as f64, self.hops.len() as f64]);
        for &(place, hop) in &self.hops {
            // No step is of length zero, so that stands for a link.
            let [x, y, z] = if let Hop::Step(offset) = hop { offset } else { [0; 3] };
            numbers.extend([place as f64, x as f64, y as f64, z as f64]);
        }
    }

    pub fn unpack(packed: &mut Packed<'_>) -> Option<Self> {
        let waypoints = packed.take_cells().filter(|waypoints| !waypoints.is_empty())?;
        let [shape, count] = packed.take()?;
        let hops = (0..count as usize).map(|_| {
            let ([place], offset) = (packed.take()?, packed.take()?.map(|value| i64::from(value as i32)));
            Some((place as usize, if offset == [0; 3] { Hop::Link } else { Hop::Step(offset) }))
        });
        Some(Self { waypoints, hops: hops.collect::<Option<_>>()?, shape: *SHAPES.get(shape as usize)? })
    }
}
