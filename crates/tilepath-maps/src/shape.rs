//! How files spell a grid's shape, and a cell on it.

use std::fmt;

use serde::ser::{Serialize, SerializeSeq, Serializer};
use tilepath::{Cell, Hex, Shape};

use crate::Error;
use crate::text::excerpt;

const SHAPES: [Shape; 6] = [
    Shape::Square,
    Shape::Hex(Hex::OddR),
    Shape::Hex(Hex::EvenR),
    Shape::Hex(Hex::OddQ),
    Shape::Hex(Hex::EvenQ),
    Shape::Voxel,
];

/// A shape's name in a scene, such as `hex_odd_r`.
pub fn shape_name(shape: Shape) -> &'static str {
    match shape {
        Shape::Square => "square",
        Shape::Hex(Hex::OddR) => "hex_odd_r",
        Shape::Hex(Hex::EvenR) => "hex_even_r",
        Shape::Hex(Hex::OddQ) => "hex_odd_q",
        Shape::Hex(Hex::EvenQ) => "hex_even_q",
        Shape::Voxel => "voxel",
    }
}

/// The shape that has this [name](shape_name).
pub fn shape_named(name: &str) -> Result<Shape, Error> {
    SHAPES.into_iter().find(|&shape| shape_name(shape) == name).ok_or_else(|| {
        let known = SHAPES.map(shape_name).join(", ");
        Error::new(format!("unknown shape {:?}: use one of {known}", excerpt(name)))
    })
}

/// A cell that serialises and displays with as many numbers as its grid has axes. A bare [`Cell`]
/// doesn't know its grid, so it leaves out a `z` of 0.
///
/// ```
/// use tilepath::{Cell, Shape};
/// assert_eq!(tilepath_maps::Coordinates::new(Cell::new(1, 2), Shape::Voxel).to_string(), "(1, 2, 0)");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coordinates {
    cell: Cell,
    has_z: bool,
    cost: Option<f64>,
}

impl Coordinates {
    /// The cell on a grid of this shape.
    pub fn new(cell: Cell, shape: Shape) -> Self {
        Self { cell, has_z: shape == Shape::Voxel || cell.z != 0, cost: None }
    }

    /// Serialises a cost after the coordinates.
    pub(crate) fn with_cost(self, cost: Option<f64>) -> Self {
        Self { cost, ..self }
    }
}

impl Serialize for Coordinates {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Cell { x, y, z }, axes) = (self.cell, 2 + usize::from(self.has_z));
        let mut numbers = serializer.serialize_seq(Some(axes + self.cost.iter().len()))?;
        [x, y, z][..axes].iter().try_for_each(|value| numbers.serialize_element(value))?;
        self.cost.iter().try_for_each(|cost| numbers.serialize_element(cost))?;
        numbers.end()
    }
}

impl fmt::Display for Coordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Cell { x, y, z } = self.cell;
        if self.has_z { write!(f, "({x}, {y}, {z})") } else { write!(f, "({x}, {y})") }
    }
}
