"""Grids, and edits by index and slice."""

import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from types import EllipsisType
from typing import Any, Protocol, Self, TypeAlias, TypedDict, Unpack, overload, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _native
from ._picture import Pictured
from ._types import DIAGONAL_COST, Axis, Cell, CellLike, Indices, Metric, Point, Shape


@runtime_checkable
class Cells(Protocol):
    """A path, a range or chokepoints."""

    @property
    def indices(self) -> Indices:
        """Picks the cells out of an array."""


Area: TypeAlias = Cells | tuple[int | slice, ...] | slice | EllipsisType | NDArray[np.bool_]


class GridOptions(TypedDict, total=False):
    """The keywords of each way to make a grid."""

    shape: Shape
    """`square` by default, or a layout of hexes. Floors make voxels."""
    origin: CellLike
    """The first cell, which may be negative."""
    wrap: Iterable[Axis]
    """The axes whose two ends are joined."""
    layers: Mapping[str, ArrayLike]
    """More numbers for each cell, for rules to read, as arrays `[y, x]`."""
    links: Iterable[tuple[CellLike, CellLike, float]]
    """One-way jumps, each a start, an end and a cost."""


class Layer:
    """A number for each cell of a grid, read and edited by cell: `layer[x, y]`.

    Slices are of coordinates too, as in `layer[2:5, 0]`, and never count from the end. The arrays that
    they give and take are `[y, x]`. A boolean array `[y, x]`, a path or a range picks cells, and
    `layer[:]` is all of them. A bad edit changes nothing.
    """

    __slots__ = ("_name", "_native")
    # Python would otherwise iterate by indexing with 0, 1, 2.
    __iter__ = None

    def __init__(self, native: _native.Grid, name: str | None) -> None:
        self._native, self._name = native, name

    @overload
    def __getitem__(self, key: Cell | list[int]) -> float: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, key: Area) -> NDArray[np.float64]: ...
    def __getitem__(self, key: Any) -> float | NDArray[np.float64]:
        if not _is_area(key):
            return self._native.get(self._name, key)
        corners, within = self._locate(key)
        values: NDArray[np.float64] = self._native.get_block(self._name, *corners)[within]
        # It is a copy, so writing to it would be lost.
        values.flags.writeable = False
        return values

    def __setitem__(self, key: CellLike | Area, value: ArrayLike) -> None:
        if not _is_area(key):
            self._refuse_booleans(isinstance(value, bool | np.bool_))
            return self._native.set(self._name, key, value)
        values, (corners, within) = _arrays.numeric(value), self._locate(key)
        self._refuse_booleans(values.dtype.kind == "b")
        block = self._native.get_block(self._name, *corners)
        if values.ndim > 1:
            _arrays.must_fit(values, block[within].shape)
        block[within] = values
        return self._native.set_block(self._name, *corners, block)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a grid's numbers can be had only as a copy")
        return np.array(self[:], dtype)

    def _refuse_booleans(self, is_boolean: bool) -> None:
        if is_boolean and self._name is None:
            raise TypeError("a boolean is not a weight: write 1 for open ground, or tilepath.WALL")

    def _locate(self, key: Any) -> tuple[tuple[Cell, Cell], Any]:
        """The corners of a block that holds an area, and the area as an index into that block's array."""
        first, last = self._native.corners
        if isinstance(key, np.ndarray):
            _arrays.must_fit(key, _shape(self._native))
            return (first, last), key
        # A slice has a method of that name.
        if not isinstance(key, tuple | slice) and isinstance(key, Cells):
            if any(
                (along >= side).any() for along, side in zip(key.indices, _shape(self._native), strict=True)
            ):
                raise ValueError("these cells are from a larger grid")
            return (first, last), key.indices
        if key is ... or key == slice(None):
            return (first, last), ...
        if not isinstance(key, tuple) or len(key) != len(first):
            raise ValueError("give a coordinate or a slice for each axis, as in grid[2:5, :]")
        low, high, within = zip(*map(_span, key, first, last), strict=True)
        return (low, high), within[::-1]


def _shape(native: _native.Grid) -> tuple[int, ...]:
    return tuple(last - first + 1 for first, last in zip(*native.corners, strict=True))[::-1]


def _is_area(key: Any) -> bool:
    if isinstance(key, tuple):
        return slice in map(type, key)
    return (
        key is ...
        or isinstance(key, slice | Cells)
        or (isinstance(key, np.ndarray) and key.dtype.kind == "b")
    )


def _span(part: Any, first: int, last: int) -> tuple[int, int, int | slice]:
    """The first and last coordinate of an index or a slice, and what picks it from among those."""
    if not isinstance(part, slice):
        return part, part, 0
    start = first if part.start is None else operator.index(part.start)
    stop = last + 1 if part.stop is None else operator.index(part.stop)
    if min(start, stop) < first or (part.step is not None and part.step < 1):
        raise ValueError(f"a slice runs forward from {first} or later, and never counts from the end: {part}")
    stop = min(stop, last + 1)
    return (start, stop - 1, slice(None, None, part.step)) if start < stop else (first, first, slice(0))


class Layers(Mapping[str, Layer]):
    """A grid's layers by name. Assign an array `[y, x]` or a number to add or replace one."""

    def __init__(self, native: _native.Grid) -> None:
        self._native = native

    def __getitem__(self, name: str) -> Layer:
        if name not in self._native.layers:
            raise KeyError(name)
        return Layer(self._native, name)

    def __setitem__(self, name: str, values: ArrayLike) -> None:
        array, shape = _arrays.numeric(values), _shape(self._native)
        if array.ndim:
            _arrays.must_fit(array, shape)
        self._native.add_layer(name)
        Layer(self._native, name)[:] = array

    def __iter__(self) -> Iterator[str]:
        return iter(self._native.layers)

    def __len__(self) -> int:
        return len(self._native.layers)


class Grid(Layer, Pictured):
    """A map of squares, hexes or voxels. `Grid(width, height)` is all open; a `depth` makes it voxels.

    A step costs its length times the weight of the cell entered. Read and edit weights by cell, as in
    `grid[x, y] = WALL`, or by slice or mask as in a `Layer`. Every finder sees an edit at its next query.
    A grid has its own copy of the array that it was made from.
    """

    __slots__ = ()

    def __init__(
        self, width: int, height: int, depth: int | None = None, **options: Unpack[GridOptions]
    ) -> None:
        shape = (height, width) if depth is None else (depth, height, width)
        _native.check_size(shape)
        super().__init__(self.from_array(np.ones(shape), **options)._native, None)

    @classmethod
    def from_array(
        cls,
        weights: ArrayLike,
        *,
        wall: float | None = None,
        legend: Mapping[Any, float] | None = None,
        **options: Unpack[GridOptions],
    ) -> Self:
        """Takes weights as `[y, x]`, or `[z, y, x]` for voxels.

        A weight is positive, and `WALL` (infinity) is a wall. So is the number `wall`, such as 0. A
        `legend` gives weights for other numbers, such as the ids of tiles.
        """
        array, marker = _arrays.weights(weights, wall)
        if legend:
            array = np.select(
                [array == key for key in legend],
                _arrays.numeric([*legend.values()]).tolist(),
                array.astype(np.float64),
            )
        return cls._of(
            _native.Grid.from_array(_arrays.packed(array, np.float64), marker, _world(options)), options
        )

    @classmethod
    def from_walls(cls, is_wall: ArrayLike, **options: Unpack[GridOptions]) -> Self:
        """Takes an array `[y, x]` in which True, or any number but 0, is a wall. The rest weighs 1."""
        return cls.from_array(_arrays.mask(is_wall, invert=True), wall=0, **options)

    @classmethod
    def from_open(cls, is_open: ArrayLike, **options: Unpack[GridOptions]) -> Self:
        """Takes an array `[y, x]` in which True, or any number but 0, weighs 1. The rest is walls."""
        return cls.from_array(_arrays.mask(is_open), wall=0, **options)

    @classmethod
    def from_rows(
        cls, rows: Iterable[str], *, legend: Mapping[str, float] | None = None, **options: Unpack[GridOptions]
    ) -> Self:
        """Reads rows of text: `.` weighs 1, `1` to `9` weigh that, `#` is a wall, and `legend` adds more."""
        return cls._of(
            _native.Grid.from_text([_rows(rows)], False, dict(legend or {}), _world(options)), options
        )

    @classmethod
    def from_floors(
        cls,
        floors: Iterable[Iterable[str]],
        *,
        legend: Mapping[str, float] | None = None,
        **options: Unpack[GridOptions],
    ) -> Self:
        """Reads voxels from floors of rows, as `from_rows` takes them, the lowest first."""
        text = [_rows(rows) for rows in floors]
        return cls._of(_native.Grid.from_text(text, True, dict(legend or {}), _world(options)), options)

    @classmethod
    def _of(cls, native: _native.Grid, options: GridOptions) -> Self:
        grid = cls.__new__(cls)
        Layer.__init__(grid, native, None)
        for name, values in dict(options.get("layers", {})).items():
            grid.layers[name] = values
        for link in options.get("links", ()):
            grid.add_link(*link)
        return grid

    @property
    def width(self) -> int:
        """The number of columns."""
        return _shape(self._native)[-1]

    @property
    def height(self) -> int:
        """The number of rows."""
        return _shape(self._native)[-2]

    @property
    def depth(self) -> int:
        """The number of floors: 1, unless the cells are voxels."""
        return (1, *_shape(self._native))[-3]

    @property
    def origin(self) -> Cell:
        """The cell that is first in each of the grid's arrays."""
        return self._native.corners[0]

    @property
    def shape(self) -> Shape:
        """What the cells are. For the shape of an array, see `weights.shape`."""
        return self._native.shape

    @property
    def wrap(self) -> list[Axis]:
        """The axes whose two ends are joined."""
        return self._native.wrap

    @property
    def weights(self) -> NDArray[np.float64]:
        """A read-only copy of the weights, `[y, x]`. To edit them, index the grid itself."""
        return self[:]

    @property
    def layers(self) -> Layers:
        """More numbers for each cell, for rules to read: `grid.layers["height"] = array`."""
        return Layers(self._native)

    @property
    def links(self) -> list[tuple[Cell, Cell, float]]:
        """Each link's start, end and cost."""
        return self._native.links()

    def add_link(self, start: CellLike, end: CellLike, cost: float) -> None:
        """Adds a one-way jump between any two cells, such as a portal, or changes its cost."""
        self._native.add_link(start, end, cost)

    def remove_link(self, start: CellLike, end: CellLike) -> float | None:
        """Takes a link away, and returns its cost if there was one."""
        return self._native.remove_link(start, end)

    def neighbours(self, cell: CellLike) -> list[Cell]:
        """The cells of the grid that are adjacent to this one, walls and diagonals included."""
        return self._native.neighbours(cell)

    def distance(self, metric: Metric, a: CellLike, b: CellLike) -> float:
        """The distance between two cells on this grid's shape, the shorter way round a wrapped axis."""
        return self._native.distance(metric, a, b)

    def centre(self, cell: CellLike) -> Point:
        """Where to draw a cell. Adjacent hexes are 1 apart."""
        return self._native.centre(cell)

    def nearest(self, point: Sequence[float]) -> Cell:
        """The cell whose `centre` is nearest to a point, such as the mouse's. It may be off the grid."""
        return self._native.nearest(point)

    def unwrapped(self, start: CellLike, end: CellLike) -> Cell:
        """Where `end` would be, seen from `start`, if the grid went on across its seams."""
        return self._native.unwrapped(start, end)

    def to_axial(self, cell: CellLike) -> tuple[int, int]:
        """A hex's axial coordinates, `(q, r)`."""
        return self._native.axial(cell, False)

    def to_cell(self, q: int, r: int) -> Cell:
        """The hex at these axial coordinates."""
        return self._native.axial((q, r), True)

    def copy(self) -> Self:
        """A grid of its own, with the same weights, layers and links."""
        return self._of(self._native.copy(), {})

    def __contains__(self, cell: CellLike) -> bool:
        return self._native.contains(cell)

    def __reduce__(self) -> tuple[Any, ...]:
        layers = {name: layer[:] for name, layer in self.layers.items()}
        options = GridOptions(
            shape=self.shape, origin=self.origin, wrap=self.wrap, layers=layers, links=self.links
        )
        return _unpickle, (type(self), self.weights, options)

    def __repr__(self) -> str:
        first, last = self._native.corners
        return f"<Grid of {self.shape} cells from {first} to {last}>"

    def _draw(self, title: str, file: str | PathLike[str] | None) -> str:
        finder = _native.Finder(self._native, "both_free", DIAGONAL_COST, 1, None, None)
        return _native.draw(finder, _native.Request(self._native, (), (), None, (), {}), None, title, file)


def _unpickle(cls: type[Grid], weights: ArrayLike, options: GridOptions) -> Grid:
    return cls.from_array(weights, **options)


def _rows(rows: Iterable[str]) -> list[str]:
    if isinstance(rows, str):
        raise TypeError("expected a list of rows, but found one string; text.splitlines() makes the list")
    return list(rows)


def _world(options: GridOptions) -> tuple[Shape | None, CellLike | None, Sequence[Axis]]:
    if unknown := options.keys() - GridOptions.__optional_keys__:
        raise TypeError(f"a grid has no option {min(unknown)!r}")
    return options.get("shape"), options.get("origin"), list(options.get("wrap", ()))
