"""The same search on a graph of your own, whose nodes are anything that can be a key in a `dict`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypedDict, TypeVar, Unpack

from . import _native
from ._callbacks import overridden, with_method
from ._types import Effort
from ._why import Event, events

__all__ = ["Graph", "Options", "Path", "Rule", "Search", "find", "node", "step", "toll"]

N = TypeVar("N", bound=Hashable)


class Graph(ABC, Generic[N]):
    """Nodes, and the one-way steps between them. Subclass it."""

    @abstractmethod
    def neighbours(self, node: N, /) -> Iterable[N]:
        """The nodes that one step leads to."""

    def cost(self, start: N, end: N, /) -> float:
        """What the step to a neighbour costs: zero or more, or `WALL`."""
        return 1

    def estimate(self, node: N, goal: N, /) -> float:
        """A guess at the cost that remains. The path is a cheapest one if this is never too high."""
        return 0


class Rule(Generic[N]):
    """A movement rule for a graph: subclass it, and override the methods that you need."""

    name: str = ""
    """What a refusal calls the rule; by default, the name of its class."""

    def allows_node(self, node: N, /) -> bool:
        """Whether a mover may be at this node."""
        return True

    def allows_step(self, start: N, end: N, /) -> bool:
        """Whether a mover may take this step."""
        return True

    def toll(self, node: N, /) -> float:
        """What entering this node costs on top of the step: zero or more."""
        return 0


def node(name: str, allows: Callable[[N], object]) -> Rule[N]:
    """A rule that allows only the nodes for which `allows(node)` is true."""
    return with_method(Rule[N](), "allows_node", allows, name)


def step(name: str, allows: Callable[[N, N], object]) -> Rule[N]:
    """A rule that allows only the steps for which `allows(start, end)` is true."""
    return with_method(Rule[N](), "allows_step", allows, name)


def toll(name: str, charge: Callable[[N], float]) -> Rule[N]:
    """A rule that adds `charge(node)`, zero or more, on entering a node."""
    return with_method(Rule[N](), "toll", charge, name)


class Options(TypedDict, total=False):
    """The keywords of a search on a graph."""

    to_any: Iterable[Any]
    """In place of a goal: the cheapest of these."""
    rules: Iterable[Rule[Any]]
    """Rules, in order."""
    max_work: int | None
    """Gives up after expanding this many nodes. A graph with no end needs this or `max_cost`."""
    max_cost: float | None
    """Looks only for paths that cost this much or less."""


@dataclass(frozen=True)
class Path(Generic[N]):
    """Every node from the start to the goal, what that costs, and the work that it took."""

    nodes: list[N]
    cost: float
    effort: Effort


class Search(Generic[N]):
    """The search of `find`, a slice at a time."""

    def __init__(
        self,
        graph: Graph[N],
        start: N,
        goal: N | None = None,
        *,
        traced: bool = False,
        **options: Unpack[Options],
    ) -> None:
        if not isinstance(graph, Graph):
            raise TypeError(f"expected a subclass of Graph, but found {type(graph).__name__}")
        if unknown := options.keys() - Options.__optional_keys__:
            raise TypeError(f"a search on a graph has no option {min(unknown)!r}")
        if (goal is None) != ("to_any" in options):
            raise TypeError("a search takes either a goal or to_any")
        self._graph, self._kept = graph, list[object]()
        goals, rules = (
            list(options.get("to_any", [goal])),
            [self._lend(rule) for rule in options.get("rules", ())],
        )
        limits = options.get("max_work"), options.get("max_cost")
        self._native = _native.GraphSearch(start, goals, rules, *limits, bool(traced))

    def _lend(self, rule: Rule[N]) -> tuple[Any, ...]:
        if not isinstance(rule, Rule):
            raise TypeError(f"expected a graph's rule, but found {type(rule).__name__}")
        methods = overridden(rule, Rule, ["allows_node", "allows_step", "toll"], self._kept)
        return rule.name or type(rule).__name__, *methods

    def advance(self, budget: int | None) -> Path[N] | None:
        """Expands this many nodes, or with `None` all that it takes, and returns the path if it has one.

        Raises:
            NoPath: There is none.
        """
        found = self._native.advance((self._graph.neighbours, self._graph.cost, self._graph.estimate), budget)
        return None if found is None else Path(found[0], found[1], Effort(*found[2]))

    def take_events(self) -> list[Event]:
        """The events since the last call, if the search is `traced`."""
        return events(self._native.take_events())

    @property
    def effort(self) -> Effort:
        """The work so far."""
        return Effort(*self._native.effort)


def find(graph: Graph[N], start: N, goal: N | None = None, **options: Unpack[Options]) -> Path[N]:
    """The cheapest path from `start` to `goal`.

    Raises:
        NoPath: There is none.
    """
    path = Search(graph, start, goal, **options).advance(None)
    assert path is not None
    return path
