//! Paths, and paths pulled taut.

use pyo3::prelude::*;
use pyo3::types::PyList;
use tilepath::Cell;

use crate::convert::{self, Any, EffortFields, Extent, Number, Tuple, invalid};

/// What pickling keeps: the engine's numbers, whether the grid is of voxels, and its corners.
type Packed = (Vec<f64>, bool, [[i32; 3]; 2]);

/// Writes a class for a kind of path, with the methods that both kinds have.
macro_rules! route {
    ($class:ident { $($own:tt)* }) => {
        #[pyclass(frozen, module = "tilepath._native")]
        pub struct $class {
            pub path: tilepath::$class,
            pub extent: Extent,
        }

        impl $class {
            pub fn new(path: tilepath::$class, extent: Extent) -> Self {
                Self { path, extent }
            }
        }

        #[pymethods]
        impl $class {
            #[new]
            fn unpack(packed: Packed) -> PyResult<Self> {
                let (numbers, is_voxel, [first, last]) = packed;
                let path = tilepath::$class::unpack(&numbers).ok_or_else(|| invalid("this is not a pickled path"))?;
                Ok(Self::new(path, Extent { is_voxel, first: first.into(), last: last.into() }))
            }

            fn __getnewargs__(&self) -> (Packed,) {
                let (mut numbers, Extent { is_voxel, first, last }) = (Vec::new(), self.extent);
                self.path.pack(&mut numbers);
                ((numbers, is_voxel, [first, last].map(|Cell { x, y, z }| [x, y, z])),)
            }

            #[getter]
            fn cost(&self) -> f64 {
                self.path.cost()
            }

            #[getter]
            fn length(&self) -> f64 {
                self.path.length()
            }

            #[getter]
            fn waypoints<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
                self.extent.list(py, self.path.waypoints().iter().copied())
            }

            #[getter]
            fn links<'py>(&self, py: Python<'py>) -> PyResult<Vec<(Tuple<'py>, Tuple<'py>)>> {
                self.path.links().map(|(a, b)| Ok((self.extent.tuple(py, a)?, self.extent.tuple(py, b)?))).collect()
            }

            fn position_at<'py>(&self, py: Python<'py>, distance: Number<f64>) -> PyResult<Tuple<'py>> {
                self.extent.point(py, self.path.position_at(distance.0))
            }

            $($own)*
        }
    };
}

route!(SmoothPath {});

route!(Path {
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.extent.list(py, self.path.cells())
    }

    #[getter]
    fn indices<'py>(&self, py: Python<'py>) -> PyResult<Tuple<'py>> {
        self.extent.indices(py, self.path.cells())
    }

    #[getter]
    fn start<'py>(&self, py: Python<'py>) -> PyResult<Tuple<'py>> {
        self.extent.tuple(py, self.path.start())
    }

    #[getter]
    fn goal<'py>(&self, py: Python<'py>) -> PyResult<Tuple<'py>> {
        self.extent.tuple(py, self.path.goal())
    }

    #[getter]
    fn goal_index(&self) -> Option<usize> {
        self.path.goal_index()
    }

    #[getter]
    fn steps(&self) -> usize {
        self.path.steps()
    }

    #[getter]
    fn is_cheapest(&self) -> bool {
        self.path.is_cheapest()
    }

    #[getter]
    fn effort(&self) -> EffortFields {
        convert::effort(self.path.effort())
    }

    fn next<'py>(&self, cell: &Any<'py>) -> PyResult<Option<Tuple<'py>>> {
        self.path.next(self.extent.cell(cell)?).map(|next| self.extent.tuple(cell.py(), next)).transpose()
    }

    fn cell_at<'py>(&self, py: Python<'py>, distance: Number<f64>) -> PyResult<Tuple<'py>> {
        self.extent.tuple(py, self.path.cell_at(distance.0))
    }
});

impl Path {
    /// The engine's path, which it takes on trust to be for this grid.
    pub fn on(&self, extent: Extent) -> PyResult<&tilepath::Path> {
        if self.extent == extent {
            Ok(&self.path)
        } else {
            Err(invalid("the path is from a grid of another size"))
        }
    }
}
