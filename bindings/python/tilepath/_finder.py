"""The finder: one kind of mover on one grid."""

import itertools
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, NewType, Unpack, get_args

from . import _native
from ._areas import Chokepoints, Field, Range
from ._callbacks import lend
from ._errors import NoPath, answer
from ._grid import Grid
from ._native import Tile
from ._path import Path, SmoothPath
from ._request import Context, Options, Request, _listed
from ._types import DIAGONAL_COST, Cell, CellLike, Diagonals, Gravity, Index, Readiness
from ._why import Explanation, Trace
from .rule import AnyRule, _bind

RuleId = NewType("RuleId", int)

# Shared by all finders, so that an id from another never removes the wrong rule.
_rule_ids = itertools.count()


class _Added(NamedTuple):
    rule: AnyRule
    native: _native.Rule
    id: _native.RuleId
    kept: list[object]


class Preparation:
    """An index in the making. It has its own copy of the map, so the grid may change meanwhile."""

    def __init__(self, context: Context, max_bytes: int | None) -> None:
        self._native, self._context = _native.Preparation(context.finder, max_bytes), context

    @property
    def progress(self) -> float:
        """How far it has come, from 0 to 1."""
        return self._native.progress

    def advance(self, budget: int) -> bool:
        """Does about this many units of work, and returns whether nothing is left to do."""
        return self._native.advance(budget)

    def finish(self) -> Index:
        """Does all that is left, and has the finder use the index."""
        return Index(*self._native.finish())


class Finder:
    """One kind of mover on one grid: how it steps, how it reads cells, and the rules that bind it.

    Keep it between queries: it reads the whole grid once, and after that only around edits. Many finders
    can share a grid, and many threads a finder. It pickles with its grid, but without its index.

    Args:
        grid: The map.
        diagonals: When a diagonal step is allowed. `both_free` cuts no corner, `one_free` cuts one,
            `always` also slips between two walls, and `never` leaves four directions.
        diagonal_cost: The length of a diagonal step, from 1 to 2.
        size: The mover covers this many cells a side, from its position toward +x and +y.
        gravity: Makes a mover among voxels walk rather than fly.
        rules: Rules that bind every request.
        reading: Where this mover's weights come from, if not from the grid's own: a layer's name, or a
            function of a `Tile`, which is asked ahead of time and must depend on that tile alone.
    """

    def __init__(
        self,
        grid: Grid,
        *,
        diagonals: Diagonals = "both_free",
        diagonal_cost: float = DIAGONAL_COST,
        size: int = 1,
        gravity: Gravity | None = None,
        rules: Iterable[AnyRule] = (),
        reading: str | Callable[[Tile], float] | None = None,
    ) -> None:
        if not isinstance(grid, Grid):
            raise TypeError("a finder takes a Grid: see Grid.from_array, from_walls, from_open and from_rows")
        if diagonals not in get_args(Diagonals):
            raise ValueError(f"diagonals is one of {', '.join(get_args(Diagonals))}, not {diagonals!r}")
        kept: list[object] = []
        lent = lend(reading, kept) if callable(reading) else reading
        self._native = _native.Finder(grid._native, diagonals, diagonal_cost, size, gravity, lent)
        self._grid, self._reading = grid, reading
        self._diagonals, self._diagonal_cost, self._size, self._gravity = (
            diagonals,
            diagonal_cost,
            size,
            gravity,
        )
        self._rules: dict[RuleId, _Added] = {}
        blank = _native.Request(grid._native, (), (), None, (), {})
        self._context = Context(grid._native, self._native, blank, {}, (kept, self._rules), [])
        for rule in _listed(rules):
            self.add_rule(rule)

    @property
    def grid(self) -> Grid:
        """The grid that it searches."""
        return self._grid

    @property
    def diagonals(self) -> Diagonals:
        """When the mover may step diagonally."""
        return self._diagonals

    @property
    def diagonal_cost(self) -> float:
        """The length of a diagonal step."""
        return self._diagonal_cost

    @property
    def size(self) -> int:
        """The side of the mover, in cells."""
        return self._size

    @property
    def gravity(self) -> Gravity | None:
        """The limits of a walker among voxels."""
        return self._gravity

    @property
    def rules(self) -> Mapping[RuleId, AnyRule]:
        """Its rules, in order."""
        return {key: added.rule for key, added in self._rules.items()}

    def add_rule(self, rule: AnyRule) -> RuleId:
        """Adds a rule that binds every later request, and returns the id to replace or remove it by."""
        key, kept = RuleId(next(_rule_ids)), list[object]()
        native = _bind(rule, self._grid._native, kept)
        self._rules[key] = _Added(rule, native, self._native.add_rule(native), kept)
        return key

    def replace_rule(self, rule_id: RuleId, rule: AnyRule) -> None:
        """Puts a rule in another's place, under the same id."""
        old, kept = self._added(rule_id), list[object]()
        native = _bind(rule, self._grid._native, kept)
        self._native.replace_rule(old.id, native)
        self._rules[rule_id] = _Added(rule, native, old.id, kept)

    def remove_rule(self, rule_id: RuleId) -> None:
        """Takes a rule away."""
        self._native.replace_rule(self._added(rule_id).id, None)
        del self._rules[rule_id]

    def _added(self, rule_id: RuleId) -> _Added:
        if rule_id not in self._rules:
            raise ValueError("no rule here has that id, which must be one that add_rule gave")
        return self._rules[rule_id]

    def find(self, start: CellLike, goal: CellLike | None = None, **options: Unpack[Options]) -> Path:
        """The cheapest path from `start` to `goal`, which are `(x, y)`. See `Options` for the keywords.

        Raises:
            NoPath: There is none.
        """
        if options or goal is None:
            return self._solve(self._context.trip(start, goal, options))
        # Calling the class would add a fifth to the time of a short query.
        path = _new(Path)
        path._native = self._native.find(start, goal)
        path._context = self._context
        return path

    def solve(self, request: Request) -> Path:
        """As `find`, for a `Request`."""
        return self._solve(self._context.bind(request))

    def _solve(self, context: Context) -> Path:
        try:
            return Path(self._native.solve(context.request), context)
        except NoPath as failure:
            failure._within(context)
            raise

    def solve_all(self, requests: Iterable[Request | Iterable[CellLike]]) -> list[Path | NoPath]:
        """Solves many requests, or pairs of a start and a goal, on all cores.

        The answers are in order, and a failure is among them rather than raised. Under rules that are
        Python functions, it uses one core.
        """
        contexts = [self._context.bind(request) for request in requests]
        outcomes = self._native.solve_all([context.request for context in contexts])
        return list(map(answer, outcomes, contexts))

    def connects(self, start: CellLike, goal: CellLike | None = None, **options: Unpack[Options]) -> bool:
        """Whether there is a path. This is quicker than finding the cheapest."""
        context = self._context.trip(start, goal, options)
        return self._native.connects(context.request)

    def range(self, start: CellLike, budget: float, **options: Unpack[Options]) -> Range:
        """The cells that cost at most `budget` to reach."""
        context = self._context.reach(start, budget, options)
        return Range(_native.Search(self._native, "range", context.request).advance(None), context)

    def field(
        self, goals: Iterable[CellLike] | None = None, *, build: bool = True, **options: Unpack[Options]
    ) -> Field:
        """The way from every cell to the cheapest of these goals, or of those that `to_where` picks.

        With `build=False` it starts empty, for `Field.advance` to build a slice at a time.
        """
        context = self._context.ask((), goals, options)
        field = Field(_native.Field(self._native, context.request), context)
        if build:
            field.repair()
        return field

    def chokepoints(
        self, starts: Iterable[CellLike], goals: Iterable[CellLike], **options: Unpack[Options]
    ) -> Chokepoints:
        """Each open cell that, as a wall, would cut off some start that reaches a goal now."""
        context = self._context.ask(starts, goals, options)
        return Chokepoints(
            _native.Search(self._native, "chokepoints", context.request).advance(None), context
        )

    def cut_off(
        self,
        starts: Iterable[CellLike],
        goals: Iterable[CellLike],
        walls: Iterable[CellLike],
        **options: Unpack[Options],
    ) -> list[Cell]:
        """The starts that reach a goal now, and would not if all these cells were `walls`."""
        context = self._context.ask(starts, goals, options)
        return self._native.cut_off(context.request, walls)

    def sees(self, start: CellLike, end: CellLike) -> bool:
        """Whether the line between two cells' centres touches no wall. Rules don't block sight."""
        return self._native.sees(start, end)

    def holds(self, path: Path) -> bool:
        """Whether all of a path can still be walked under the finder's rules. `check` says more."""
        return self._native.holds(_unwrapped(path))

    def check(self, path: Path, request: Request | None = None) -> float:
        """What a path costs now, under the rules that it was found with, or else under `request`.

        The request's start may be any cell of the path, so a mover on its way checks only what lies ahead.

        Raises:
            NoPath: It can no longer be walked, and this is why.
        """
        native, context = _unwrapped(path), self._along(path, request)
        return self._native.check(context.request, native)

    def smooth(self, path: Path, request: Request | None = None) -> SmoothPath:
        """Pulls a path taut into lines at any angle, which cost no more. The arguments are as for `check`."""
        native, context = _unwrapped(path), self._along(path, request)
        return SmoothPath(self._native.smooth(context.request, native), context)

    def _along(self, path: Path, request: Request | None) -> Context:
        return self._context.bind(request or Request(path.start, path.goal, **path._retrace().options))

    def trace(self, start: CellLike, goal: CellLike | None = None, **options: Unpack[Options]) -> Trace:
        """Searches as the textbook's A* does, and records all that it did. A failure is not raised."""
        context = self._context.trip(start, goal, options)
        return Trace(_native.Trace(self._native, context.request), context)

    def explain(
        self, start: CellLike, goal: CellLike | None = None, **options: Unpack[Options]
    ) -> Explanation:
        """The region that `start` can reach, and what closes its border."""
        context = self._context.ask((start,), () if goal is None else (goal,), options)
        return Explanation(_native.Explanation(self._native, context.request), context)

    def check_step(self, start: CellLike, end: CellLike, **options: Unpack[Options]) -> float:
        """What one step or link costs.

        Raises:
            NoPath: It is not allowed, and `rule` says by what.
        """
        context = self._context.trip(start, end, options)
        return self._native.check_step(context.request, start, end)

    def blocker_at(self, cell: CellLike, **options: Unpack[Options]) -> str | None:
        """What keeps the mover off a cell, as a rule's name or `wall`; `None` if it is open."""
        context = self._context.ask((), (), options)
        return self._native.blocker_at(context.request, cell)

    def weight(self, cell: CellLike) -> float:
        """The finder's reading of a cell, before any rule."""
        return self._native.weight(cell)

    def draw(self, path: Path | None = None) -> str:
        """The grid as text, with a path on it: `S` and `G` are its ends, and `*` the rest."""
        return self._native.draw(None if path is None else _unwrapped(path))

    def warm_up(self) -> None:
        """Reads the grid now, so that the first query doesn't have to."""
        self._native.warm_up()

    def prepare(self, max_bytes: int | None = None) -> Index:
        """Builds an index that makes searches for paths many times quicker, and changes no cost.

        It takes `max_bytes` at most, or by default 256 for each cell.
        """
        preparation = self.preparation(max_bytes)
        # The old index goes first, so that there are never two.
        self.unprepare()
        return preparation.finish()

    def preparation(self, max_bytes: int | None = None) -> Preparation:
        """Begins to `prepare`, to go on a slice at a time or on another thread."""
        return Preparation(self._context, max_bytes)

    def unprepare(self) -> None:
        """Lets go of the index."""
        self._native.unprepare()

    @property
    def readiness(self) -> Readiness:
        """Whether searches use an index. It is `outdated` while a cell is cheaper than when it was built."""
        return self._native.readiness

    def __reduce__(self) -> tuple[Any, ...]:
        names = ("diagonals", "diagonal_cost", "size", "gravity")
        settings = {name: getattr(self, name) for name in names}
        return _unpickle, (type(self), self._grid, list(self.rules.values()), self._reading, settings)

    def __repr__(self) -> str:
        return f"<Finder with diagonals {self._diagonals} and {len(self._rules)} rules on {self._grid!r}>"


_new = object.__new__


def _unwrapped(path: Path) -> _native.Path:
    if not isinstance(path, Path):
        raise TypeError(f"expected a Path, but found {type(path).__name__}")
    return path._native


def _unpickle(cls: type[Finder], grid: Grid, rules: list[AnyRule], reading: Any, settings: Any) -> Finder:
    return cls(grid, rules=rules, reading=reading, **settings)
