"""The one-call form."""

from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _native
from ._finder import Finder
from ._grid import Grid
from ._path import Path
from ._request import Options
from ._types import DIAGONAL_COST, CellLike, Diagonals

# For each type of number, the smallest that holds it exactly of those that the engine reads.
_TYPES: dict[str, type[np.generic]] = {"B": np.uint8, **dict.fromkeys("bhHef", np.float32)}


def find(
    weights: ArrayLike,
    start: CellLike,
    goal: CellLike | None = None,
    *,
    wall: float | None = None,
    diagonals: Diagonals = "both_free",
    diagonal_cost: float = DIAGONAL_COST,
    **options: Unpack[Options],
) -> Path:
    """The cheapest path across an array `[y, x]` from `start` to `goal`, which are `(x, y)`.

    `wall` is the value that marks walls besides infinity, such as 0; an array of booleans needs
    `wall=True` or `wall=False`. The other keywords are those of `Finder` and `Finder.find`. Each call
    looks over the whole array, so for more than one path on a map, keep a `Finder`.

    Raises:
        NoPath: There is none.
    """
    array, marker = _arrays.weights(weights, wall)

    def finder() -> Finder:
        return Finder(Grid.from_array(array, wall=marker), diagonals=diagonals, diagonal_cost=diagonal_cost)

    if options or goal is None or array.ndim == 3:
        return finder().find(start, goal, **options)
    numbers: Any = _arrays.packed(array, _TYPES.get(array.dtype.char, np.float64))
    return Path(
        _native.find_once(numbers, start, goal, marker, diagonals, diagonal_cost), lambda: finder()._context
    )
