"""Plain data, and the names of types."""

import math
from collections.abc import Sequence
from typing import Any, Final, Literal, NamedTuple, TypeAlias

from numpy import intp
from numpy.typing import NDArray

WALL: Final = math.inf
"""The weight of a cell that can't be entered."""

Cell: TypeAlias = tuple[int, ...]
"""`(x, y)`, or `(x, y, z)` among voxels: the column, the row, and the floor."""

CellLike: TypeAlias = Sequence[float] | NDArray[Any]
"""A cell as any sequence of whole numbers."""

Point: TypeAlias = tuple[float, ...]
"""A place between cells. Squares and voxels have their centres at whole numbers."""

Indices: TypeAlias = tuple[NDArray[intp], ...]
"""Rows and columns, in that order, which pick cells out of an array."""

Shape: TypeAlias = Literal["square", "hex_odd_r", "hex_even_r", "hex_odd_q", "hex_even_q", "voxel"]
Axis: TypeAlias = Literal["x", "y", "z"]
Metric: TypeAlias = Literal["manhattan", "chebyshev", "euclidean"]
Diagonals: TypeAlias = Literal["never", "both_free", "one_free", "always"]
Engine: TypeAlias = Literal["astar", "jump"]
Readiness: TypeAlias = Literal["unprepared", "prepared", "outdated"]

DIAGONAL_COST: Final = math.sqrt(2)


class Effort(NamedTuple):
    """Which engine ran, the cells that it expanded, its units of work, and whether edits hurried it."""

    engine: Engine
    expanded: int
    work: int
    is_hurried: bool


class Gravity(NamedTuple):
    """How many floors a walker among voxels can jump and fall in one step, and how tall it is."""

    jump: int = 1
    fall: int = 3
    headroom: int = 2


class Index(NamedTuple):
    """What preparing built: its memory, and how many far places each cell knows its cost to."""

    bytes: int
    landmarks: int
