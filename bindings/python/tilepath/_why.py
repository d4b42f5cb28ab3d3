"""Why a search went as it did."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, TypeAlias

from . import _native
from ._areas import Answer, Range
from ._errors import NoPath, answer
from ._path import Path


class Visit(NamedTuple):
    """A way to a cell, or to a graph's node: its cost `g` so far, and the estimate `h` of what remains."""

    kind: Literal["opened", "improved", "closed"]
    cell: Any
    g: float
    h: float
    parent: Any

    @property
    def f(self) -> float:
        """G + H, by which cells are taken from the open list."""
        return self.g + self.h


class RefusedStep(NamedTuple):
    """A step that a mover may not take, and the name of what refuses it."""

    kind: Literal["refused"]
    start: Any
    end: Any
    by: str


Event: TypeAlias = Visit | RefusedStep
"""One thing that a search did."""


def events(fields: Iterable[tuple[Any, ...]]) -> list[Event]:
    """Events from the engine's tuples."""
    return [RefusedStep(*event) if event[0] == "refused" else Visit(*event) for event in fields]


class Trace(Answer[_native.Trace]):
    """All that a search did, and how it came out."""

    @property
    def events(self) -> list[Event]:
        """Each cell that was opened, improved or closed, and each refused step, in a new list."""
        return events(self._native.events)

    @property
    def answer(self) -> Path | NoPath:
        """The path, or the reason why there is none."""
        return answer(self._native.answer, self._context)


class Explanation(Answer[_native.Explanation]):
    """The region that a start can reach, and what closes its border."""

    @property
    def region(self) -> Range:
        """Every cell that can be reached, at any cost."""
        return Range(self._native.region, self._context)

    @property
    def border(self) -> list[RefusedStep]:
        """Each step from the region to a cell outside it. The grid's edge is left out."""
        return [RefusedStep(*step) for step in self._native.border]

    @property
    def blockers(self) -> list[tuple[str, int]]:
        """What closes the border, each with the number of steps that it refuses, the most first."""
        return self._native.blockers
