"""Paths, and paths pulled taut."""

from collections.abc import Callable, Iterator
from os import PathLike
from typing import Any, Generic, Literal, NoReturn, TypeVar, overload

from . import _native
from ._picture import Pictured
from ._request import Context
from ._types import Cell, CellLike, Effort, Indices, Point

N = TypeVar("N", _native.Path, _native.SmoothPath)


class Route(Pictured, Generic[N]):
    """What both kinds of path have. One that is pickled leaves its grid and its request behind."""

    __slots__ = ("_context", "_native")
    _native: N

    def __init__(self, native: N, context: Context | Callable[[], Context] | None = None) -> None:
        self._native = native
        self._context = context

    @property
    def cost(self) -> float:
        """The sum of its steps' costs, with links, tolls and turns."""
        return self._native.cost

    @property
    def waypoints(self) -> list[Cell]:
        """The start, each cell at which it turns, and the goal."""
        return self._native.waypoints

    @property
    def links(self) -> list[tuple[Cell, Cell]]:
        """The two ends of each link that it takes, in order."""
        return self._native.links

    @property
    def length(self) -> float:
        """The distance walked, in cell widths. A diagonal is √2 long whatever it costs, and a link is 0."""
        return self._native.length

    def position_at(self, distance: float) -> Point:
        """Where a mover is after walking this much of the `length`."""
        return self._native.position_at(distance)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return (self.cost, self.waypoints, self.links) == (other.cost, other.waypoints, other.links)

    def __hash__(self) -> int:
        return hash(self.cost)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._native,)

    def __repr__(self) -> str:
        waypoints = self.waypoints
        return f"<{type(self).__name__} from {waypoints[0]} to {waypoints[-1]} at cost {self.cost:g}>"

    def _retrace(self) -> Context:
        """A request from its first cell to its last, under the rules that it was found with."""
        if self._context is None:
            raise ValueError("a path that was pickled has left its grid and its request behind")
        context = self._context() if callable(self._context) else self._context
        options = {key: value for key, value in context.options.items() if key in _OF_THE_WAY}
        waypoints = self.waypoints
        return context.trip(waypoints[0], waypoints[-1], options)

    def _draw(self, title: str, file: str | PathLike[str] | None) -> str:
        return self._retrace().draw(self._native, title, file)

    def _repr_svg_(self) -> str | None:
        return None if self._context is None else self.to_svg()


# The options that tell how a mover may go, rather than where to.
_OF_THE_WAY = ("rules", "allow_blocked_start", "allow_blocked_goal", "turn_cost", "facing")


class SmoothPath(Route[_native.SmoothPath]):
    """A path pulled taut by `Finder.smooth`: straight lines at any angle between cell centres."""

    __slots__ = ()


class Path(Route[_native.Path]):
    """A route from a start to a goal, both included. It can be iterated and indexed as its `cells` can."""

    __slots__ = ("_cells",)
    _cells: tuple[Cell, ...]
    status: Literal["found"] = "found"
    """The outcome as scenes spell it."""
    found: Literal[True] = True
    """Tells a path from a `NoPath`, where an answer can be either."""

    @property
    def cells(self) -> list[Cell]:
        """Every cell, from the start to the goal, in a new list."""
        return self._native.cells

    @property
    def indices(self) -> Indices:
        """Picks the path's cells, in order, out of an array `[y, x]`: `array[path.indices]`."""
        return self._native.indices

    @property
    def start(self) -> Cell:
        """The first cell."""
        return self._native.start

    @property
    def goal(self) -> Cell:
        """The last cell."""
        return self._native.goal

    @property
    def goal_index(self) -> int | None:
        """Which of the goals it reaches; `None` if it leads to a cell that passed a test, or only close."""
        return self._native.goal_index

    @property
    def steps(self) -> int:
        """The number of steps and links, which is one less than the number of cells."""
        return self._native.steps

    @property
    def is_cheapest(self) -> bool:
        """False only under an `estimate` that overshoots, or for a search that was hurried or cut short."""
        return self._native.is_cheapest

    @property
    def effort(self) -> Effort:
        """Which engine found it, and with how much work."""
        return Effort(*self._native.effort)

    def next(self, cell: CellLike) -> Cell | None:
        """The cell that comes after this one; `None` at the goal, and for a cell that is not on the path."""
        return self._native.next(cell)

    def cell_at(self, distance: float) -> Cell:
        """The last cell whose centre a mover has reached after walking this much of the `length`."""
        return self._native.cell_at(distance)

    def __len__(self) -> int:
        return self._native.steps + 1

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._native.cells)

    @overload
    def __getitem__(self, index: int) -> Cell: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Cell, ...]: ...
    def __getitem__(self, index: int | slice) -> Cell | tuple[Cell, ...]:
        if not hasattr(self, "_cells"):
            self._cells = tuple(self._native.cells)
        return self._cells[index]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NoReturn:
        # As an array of (x, y), it would index whole rows without a word.
        raise TypeError(
            "write array[path.indices] to index with a path, or np.array(path.cells) for its cells"
        )
