"""Movement rules: the built-in ones, arrays, and your own functions.

A rule can refuse a cell, refuse a step, or add a toll. Give rules to a `Finder` to bind all its
requests, or to one request with `rules=`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _native
from ._callbacks import overridden, with_method
from ._native import Spot
from ._types import CellLike, Metric

__all__ = [
    "Allowed",
    "AnyRule",
    "Avoid",
    "Blocked",
    "Fence",
    "Height",
    "Occupancy",
    "Rule",
    "Toll",
    "cell",
    "step",
    "toll",
]

_Corners: TypeAlias = tuple[CellLike, CellLike]


class AnyRule(ABC):
    """The base of every rule. To write one of your own, subclass `Rule`."""

    @abstractmethod
    def _bind(self, grid: _native.Grid, kept: list[object]) -> _native.Rule:
        """The engine's rule for a grid. What that needs to be kept alive goes into `kept`."""


def _bind(rule: AnyRule, grid: _native.Grid, kept: list[object]) -> _native.Rule:
    if not isinstance(rule, AnyRule):
        raise TypeError(
            f"expected a rule, but found {type(rule).__name__}: make one of a function with rule.cell, "
            "rule.step or rule.toll, and of an array with rule.Blocked, rule.Allowed or rule.Toll"
        )
    return rule._bind(grid, kept)


@dataclass(frozen=True)
class Avoid(AnyRule):
    """Refuses the cells at most `radius` from `at`.

    With `escape` it refuses only steps in the zone that get no farther out, so a mover inside can leave.
    """

    at: CellLike
    radius: float
    _: KW_ONLY
    metric: Metric = "manhattan"
    escape: bool = False

    def _bind(self, grid: _native.Grid, kept: list[object]) -> _native.Rule:
        return _native.Rule.avoid(grid, self.at, self.radius, self.metric, bool(self.escape))


@dataclass(frozen=True, kw_only=True)
class Height(AnyRule):
    """Refuses cells too low or too high, and steps too steep. It reads the layer `height`."""

    min: float | None = None
    max: float | None = None
    max_climb: float | None = None
    max_drop: float | None = None

    def _bind(self, grid: _native.Grid, kept: list[object]) -> _native.Rule:
        return _native.Rule.height(grid, (self.min, self.max, self.max_climb, self.max_drop))


@dataclass(frozen=True)
class Occupancy(AnyRule):
    """Refuses cells where the layer `occupancy` plus `weight` exceeds `capacity`, except the start."""

    capacity: float
    weight: float = 1

    def _bind(self, grid: _native.Grid, kept: list[object]) -> _native.Rule:
        return _native.Rule.occupancy(grid, self.capacity, self.weight)


@dataclass(frozen=True)
class Fence(AnyRule):
    """A thin wall between two adjacent cells. With `one_way`, the step from `end` to `start` is allowed."""

    start: CellLike
    end: CellLike
    _: KW_ONLY
    one_way: bool = False

    def _bind(self, grid: _native.Grid, kept: list[object]) -> _native.Rule:
        return _native.Rule.fence(grid, self.start, self.end, bool(self.one_way))


class _ArrayRule(AnyRule):
    """A rule that acts where its copy of an array is not zero."""

    def __init__(self, values: NDArray[Any], name: str) -> None:
        self._name, self._values = name, _native.Values(values)
        # The engine asks about no cell outside this, so a sparse array costs little.
        plan: Any = values.any(axis=0) if values.ndim == 3 else values
        rows = np.flatnonzero(plan.any(axis=1))
        columns = np.flatnonzero(plan.any(axis=0))
        self._span = [(int(columns[end]), int(rows[end])) if rows.size else (0, 0) for end in (0, -1)]

    def _bind(self, grid: _native.Grid, kept: list[object]) -> _native.Rule:
        return _native.Rule.array(grid, self._name, self._values, self._span)


class Blocked(AnyRule):
    """Refuses the cells that are True in an array `[y, x]`, or else these `cells`, as they are now.

    `cells` is for other units, and never refuses the cells that the mover starts on. An array is for
    the ground, and does.
    """

    def __init__(
        self,
        is_blocked: ArrayLike | None = None,
        *,
        cells: Iterable[CellLike] | None = None,
        name: str = "blocked",
    ) -> None:
        if (is_blocked is None) == (cells is None) or isinstance(is_blocked, set | frozenset):
            raise TypeError("give either an array, or cells=, as in Blocked(cells=[(2, 3)])")
        self._array = None if is_blocked is None else _ArrayRule(_arrays.mask(is_blocked), name)
        self._name, self._cells = name, [] if cells is None else [tuple(cell) for cell in cells]

    def _bind(self, grid: _native.Grid, kept: list[object]) -> _native.Rule:
        return (
            self._array._bind(grid, kept)
            if self._array
            else _native.Rule.cells(grid, self._name, self._cells)
        )


class Allowed(_ArrayRule):
    """Refuses the cells that are False in an array `[y, x]`, as the array is now."""

    def __init__(self, is_allowed: ArrayLike, *, name: str = "allowed") -> None:
        super().__init__(_arrays.mask(is_allowed, invert=True), name)


class Toll(AnyRule):
    """Charges zero or more on entering a cell: the value in a layer, or in an array `[y, x]` as it is now."""

    def __init__(self, layer: str | ArrayLike) -> None:
        self._source = (
            layer
            if isinstance(layer, str)
            else _ArrayRule(_arrays.packed(_arrays.table(layer), np.float64), "toll")
        )

    def _bind(self, grid: _native.Grid, kept: list[object]) -> _native.Rule:
        source = self._source
        return _native.Rule.toll(grid, source) if isinstance(source, str) else source._bind(grid, kept)


class Rule(AnyRule):
    """A rule of your own: subclass it, and override the methods that you need.

    During one search it must give the same answer to the same question. It may be asked in any order,
    more than once, and about cells that no path comes near. It may read the grid, but not edit it.
    """

    name: str = ""
    """What a refusal calls the rule; by default, the name of its class."""
    area: _Corners | None = None
    """Two opposite corners, outside which the rule is never asked. A small area makes it far quicker."""
    is_live: bool = True
    """Whether a finder asks it afresh for each request.

    If not, it is asked ahead of time and around edits, so a search pays nothing for it. Its answers must
    then depend on its spots alone.
    """

    def allows_cell(self, at: Spot, /) -> bool:
        """Whether a mover may be at this cell. A refused cell is a wall in every way, corners included."""
        return True

    def allows_step(self, start: Spot, end: Spot, /) -> bool:
        """Whether a mover may step between these adjacent cells."""
        return True

    def toll(self, at: Spot, /) -> float:
        """What entering this cell costs on top of its weight: zero or more."""
        return 0

    def _bind(self, grid: _native.Grid, kept: list[object]) -> _native.Rule:
        functions = overridden(self, Rule, ["allows_cell", "allows_step", "toll"], kept)
        return _native.Rule.functions(
            grid, self.name or type(self).__name__, self.area, self.is_live, functions
        )


def cell(
    name: str, allows: Callable[[Spot], object], *, area: _Corners | None = None, is_live: bool = True
) -> Rule:
    """A `Rule` that allows only the cells for which `allows(at)` is true."""
    return with_method(Rule(), "allows_cell", allows, name, area=area, is_live=is_live)


def step(
    name: str, allows: Callable[[Spot, Spot], object], *, area: _Corners | None = None, is_live: bool = True
) -> Rule:
    """A `Rule` that allows only the steps for which `allows(start, end)` is true."""
    return with_method(Rule(), "allows_step", allows, name, area=area, is_live=is_live)


def toll(
    name: str, charge: Callable[[Spot], float], *, area: _Corners | None = None, is_live: bool = True
) -> Rule:
    """A `Rule` that adds `charge(at)`, zero or more, on entering a cell."""
    return with_method(Rule(), "toll", charge, name, area=area, is_live=is_live)
