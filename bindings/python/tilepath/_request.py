"""Requests, and what binds one to a finder."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Any, Literal, Self, TypedDict, Unpack

from numpy.typing import ArrayLike

from . import _arrays, _native
from ._callbacks import lend
from ._native import Spot
from ._types import CellLike, Engine
from .rule import AnyRule, _bind


class Options(TypedDict, total=False):
    """The keywords of a question. One that makes no sense for that question is a `ValueError`."""

    to_any: Iterable[CellLike]
    """In place of a goal: the cheapest of these."""
    to_where: Callable[[Spot], object] | ArrayLike
    """In place of a goal: the cheapest cell that passes a test, or is True in an array `[y, x]`."""
    rules: Iterable[AnyRule]
    """Rules for this question alone. They come after the finder's."""
    within: int
    """Any cell counts as the goal that is this many steps from it on an empty grid."""
    in_sight: bool
    """A cell `within` reach counts only if it also sees the goal."""
    closest: bool
    """If no goal can be reached, the failure holds the path that comes nearest."""
    allow_blocked_start: bool
    """The mover may step out of a wall or a refused cell."""
    allow_blocked_goal: bool
    """The last step may enter a wall, at weight 1. Rules still bind there."""
    turn_cost: float
    """What each change of direction adds."""
    facing: CellLike | None
    """The adjacent cell that the mover is turned toward at its start."""
    max_work: int | None
    """Gives up after this many units of work."""
    max_cost: float | None
    """Looks only for paths that cost this much or less."""
    priority: int
    """In a `Queue`, a higher one goes first."""
    engine: Engine | None
    """Overrides the finder's choice. The cost is the same."""
    estimate: Literal["auto", "none", "manhattan"] | float
    """`none` is Dijkstra. `manhattan`, or a factor above 1, searches less but may miss the cheapest path."""


class Request:
    """The arguments of `Finder.find`, kept for later: for a batch, a queue or a sliced search."""

    __slots__ = ("goal", "options", "start")

    def __init__(self, start: CellLike, goal: CellLike | None = None, **options: Unpack[Options]) -> None:
        # A request can be used again, and a generator can't.
        if "rules" in options:
            options["rules"] = _listed(options["rules"])
        if "to_any" in options:
            options["to_any"] = list(options["to_any"])
        self.start, self.goal, self.options = start, goal, options

    def __repr__(self) -> str:
        options = "".join(f", {key}={value!r}" for key, value in self.options.items())
        return f"Request({self.start!r}, {self.goal!r}{options})"


def _listed(rules: Iterable[AnyRule]) -> list[AnyRule]:
    return [rules] if isinstance(rules, AnyRule) else list(rules)


@dataclass(slots=True)
class Context:
    """A request as the engine takes it, on its finder, with all that the two need to be kept alive."""

    grid: _native.Grid
    finder: _native.Finder
    request: _native.Request
    options: Mapping[str, Any]
    finder_kept: object
    kept: list[object]

    def ask(
        self, starts: Iterable[CellLike], goals: Iterable[CellLike] | None, options: Mapping[str, Any]
    ) -> Self:
        """Another request on the same finder. With no `goals`, the options must name them."""
        rest, kept = dict(options), list[object]()
        if (goals is not None) + ("to_any" in rest) + ("to_where" in rest) != 1:
            raise TypeError("a question takes its goal in just one way: as an argument, to_any or to_where")
        rules, test = _listed(rest.pop("rules", ())), None
        if "to_where" in rest:
            test = rest.pop("to_where")
            test = lend(test, kept) if callable(test) else _native.Values(_arrays.mask(test))
        goals = rest.pop("to_any", ()) if goals is None else goals
        request = _native.Request(
            self.grid, starts, goals, test, [_bind(rule, self.grid, kept) for rule in rules], rest
        )
        return type(self)(self.grid, self.finder, request, {**rest, "rules": rules}, self.finder_kept, kept)

    def trip(self, start: CellLike, goal: CellLike | None, options: Mapping[str, Any]) -> Self:
        """A request for a path."""
        return self.ask((start,), None if goal is None else (goal,), options)

    def reach(self, start: CellLike, budget: float, options: Mapping[str, Any]) -> Self:
        """A request for a range."""
        if "max_cost" in options:
            raise TypeError("a range's budget is its max_cost")
        return self.ask((start,), (), {**options, "max_cost": budget})

    def bind(self, request: Request | Iterable[CellLike]) -> Self:
        """A request for a path, which may be just a start and a goal."""
        if isinstance(request, Request):
            return self.trip(request.start, request.goal, request.options)
        start, goal = request
        return self.trip(start, goal, {})

    def draw(self, subject: object, title: str, file: str | PathLike[str] | None) -> str:
        """Draws an answer to the request."""
        return _native.draw(self.finder, self.request, subject, title, file)
