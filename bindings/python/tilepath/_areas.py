"""The answers that cover many cells."""

from collections.abc import Iterator
from os import PathLike
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._path import Path
from ._picture import Pictured
from ._request import Context
from ._types import Cell, CellLike, Effort, Indices

N = TypeVar("N")
S = TypeVar("S", _native.Range, _native.Chokepoints)


class Answer(Pictured, Generic[N]):
    """One of the engine's answers, with the request that it is to."""

    def __init__(self, native: N, context: Context) -> None:
        self._native, self._context = native, context

    def _draw(self, title: str, file: str | PathLike[str] | None) -> str:
        return self._context.draw(self._native, title, file)

    def _path(self, native: _native.Path | None) -> Path | None:
        return None if native is None else Path(native, self._context)


class CellSet(Answer[S]):
    """Some cells, which can be counted, iterated, and tested with `in`."""

    @property
    def cells(self) -> list[Cell]:
        """The cells, in a new list."""
        return self._native.cells

    @property
    def indices(self) -> Indices:
        """Picks the cells out of an array `[y, x]`, in the order of `cells`."""
        return self._native.indices

    @property
    def effort(self) -> Effort:
        """The work that it took."""
        return Effort(*self._native.effort)

    def __contains__(self, cell: CellLike) -> bool:
        return self._native.contains(cell)

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._native.cells)

    def __len__(self) -> int:
        return len(self._native)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self)} cells>"


class Chokepoints(CellSet[_native.Chokepoints]):
    """The open cells that, as walls, would each cut off some start that reaches a goal now."""


class Range(CellSet[_native.Range]):
    """The cells that a mover can reach for a budget, its start first."""

    @property
    def costs(self) -> NDArray[np.float64]:
        """What it costs to reach each cell of the grid, in a new array `[y, x]`; infinity out of range."""
        return self._native.costs

    def cost(self, cell: CellLike) -> float | None:
        """What it costs to reach a cell, if it is in range."""
        return self._native.cost(cell)

    def path(self, cell: CellLike) -> Path | None:
        """The cheapest path to a cell, if it is in range."""
        return self._path(self._native.path(cell))


class Field(Answer[_native.Field]):
    """The cost and the next step from every cell to the cheapest goal. Any number of movers can follow it.

    It tells of the map as it was when last repaired.
    """

    @property
    def costs(self) -> NDArray[np.float64]:
        """The cost from each cell, in a new array `[y, x]`; infinity where no goal can be reached."""
        return self._native.costs

    @property
    def nexts(self) -> NDArray[np.int32]:
        """The cell `(x, y)` to move to from each, in a new array `[y, x]`; with no step, the cell itself."""
        return self._native.nexts

    @property
    def effort(self) -> Effort:
        """The work of the latest build or repair."""
        return Effort(*self._native.effort)

    def cost(self, cell: CellLike) -> float | None:
        """The cost from a cell to the cheapest goal, if it can reach one."""
        return self._native.cost(cell)

    def next(self, cell: CellLike) -> Cell | None:
        """The cell to move to from this one; `None` at a goal, and where none can be reached."""
        return self._native.next(cell)

    def path(self, cell: CellLike) -> Path | None:
        """The whole path from a cell to its goal, if it has one and the last build or repair is complete."""
        return self._path(self._native.path(cell))

    def repair(self) -> None:
        """Catches up with edits and with the finder's rules, in time that depends on what changes."""
        self._native.advance(None)

    def advance(self, budget: int) -> bool:
        """Builds or repairs for this many units of work, and returns whether it is up to date."""
        return self._native.advance(budget)

    def __repr__(self) -> str:
        return f"<Field after {self.effort.work} units of work>"
