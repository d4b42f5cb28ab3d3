"""Searches that are spread over frames."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, TypeVar, Unpack

from . import _native
from ._areas import Chokepoints, Range
from ._errors import NoPath, answer
from ._finder import Finder
from ._native import Ticket
from ._path import Path
from ._request import Context, Options, Request
from ._types import CellLike, Effort
from ._why import Event, events

A = TypeVar("A", Path, Range, Chokepoints)


def _context(finder: Finder) -> Context:
    if not isinstance(finder, Finder):
        raise TypeError(f"expected a Finder, but found {type(finder).__name__}")
    return finder._context


class Search(Generic[A]):
    """A search that advances a slice at a time. The grid may be edited between slices."""

    _wrap: Callable[[Any, Context], A]

    def __init__(self: "Search[Path]", finder: Finder, request: Request, *, traced: bool = False) -> None:
        self._begin("traced" if traced else "path", _context(finder).bind(request), Path)

    @staticmethod
    def range(finder: Finder, start: CellLike, budget: float, **options: Unpack[Options]) -> "Search[Range]":
        """The search of `Finder.range`."""
        search: Search[Range] = object.__new__(Search)
        search._begin("range", _context(finder).reach(start, budget, options), Range)
        return search

    @staticmethod
    def chokepoints(
        finder: Finder, starts: Iterable[CellLike], goals: Iterable[CellLike], **options: Unpack[Options]
    ) -> "Search[Chokepoints]":
        """The search of `Finder.chokepoints`."""
        search: Search[Chokepoints] = object.__new__(Search)
        search._begin("chokepoints", _context(finder).ask(starts, goals, options), Chokepoints)
        return search

    def _begin(self, kind: str, context: Context, wrap: Callable[[Any, Context], A]) -> None:
        self._native = _native.Search(context.finder, kind, context.request)
        self._context, self._wrap = context, wrap

    def advance(self, budget: int) -> A | None:
        """Does this many units of work, and returns the answer if it has one. The next call starts over.

        Raises:
            NoPath: That is the answer.
        """
        try:
            found = self._native.advance(budget)
        except NoPath as failure:
            failure._within(self._context)
            raise
        return None if found is None else self._wrap(found, self._context)

    def take_events(self) -> list[Event]:
        """The events since the last call, if the search is `traced`."""
        return events(self._native.take_events())

    @property
    def effort(self) -> Effort:
        """The work so far."""
        return Effort(*self._native.effort)


class Queue:
    """Requests for one finder, which share a budget of work each tick.

    The highest `priority` goes first, and among equals the earliest. The grid may be edited at any time.
    Each answer is delivered once, as a `Path` or a `NoPath`. Its length is the number still to deliver.
    """

    def __init__(self, finder: Finder) -> None:
        self._context = _context(finder)
        self._native = _native.Queue(self._context.finder)
        self._contexts: dict[Ticket, Context] = {}
        self._calling_python: set[Ticket] = set()

    def submit(self, request: Request | Iterable[CellLike]) -> Ticket:
        """Adds a request, or a pair of a start and a goal."""
        context = self._context.bind(request)
        ticket = self._native.submit(context.request)
        self._contexts[ticket] = context
        if context.kept:
            self._calling_python.add(ticket)
        return ticket

    def cancel(self, ticket: Ticket) -> bool:
        """Drops a request. Returns False if it was delivered or cancelled already."""
        is_cancelled = self._native.cancel(ticket)
        if is_cancelled:
            self._forget(ticket)
        return is_cancelled

    def tick(self, budget: int) -> int:
        """Does this many units of work, or less if no request is left, and returns the work done.

        If a rule raises, its request stays in the queue and starts over.
        """
        return self._native.tick(budget, bool(self._calling_python))

    def tick_while(self, has_time: Callable[[], object]) -> int:
        """Ticks for as long as `has_time()`, which is asked every few microseconds, and a request is left."""
        return self._native.tick_while(has_time)

    def poll(self, ticket: Ticket) -> Path | NoPath | None:
        """Takes a request's answer, if it is ready and no edit has outdated it."""
        taken = self._take(ticket)
        return None if taken is None else taken[1]

    def pop(self) -> tuple[Ticket, Path | NoPath] | None:
        """Takes the most urgent of the answers that are ready."""
        return self._take(None)

    def answers(self) -> Iterator[tuple[Ticket, Path | NoPath]]:
        """Takes each answer that is ready, as `pop` does."""
        return iter(self.pop, None)

    def _take(self, wanted: Ticket | None) -> tuple[Ticket, Path | NoPath] | None:
        if (taken := self._native.take(wanted)) is None:
            return None
        ticket, outcome = taken
        return ticket, answer(outcome, self._forget(ticket))

    def _forget(self, ticket: Ticket) -> Context:
        self._calling_python.discard(ticket)
        return self._contexts.pop(ticket)

    def __contains__(self, ticket: Ticket) -> bool:
        return ticket in self._contexts

    def __len__(self) -> int:
        return len(self._contexts)
