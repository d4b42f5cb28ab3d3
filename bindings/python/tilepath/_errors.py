"""The reasons why a question has no path."""

from typing import Any, ClassVar, Literal

from . import _native
from ._path import Path
from ._request import Context
from ._types import Cell, Effort


class NoPath(Exception):
    """There is no path, or a path no longer holds. The subclass, and the message, say why."""

    status: ClassVar[str]
    """The reason as scenes spell it, such as `goal_blocked`."""
    found: Literal[False] = False
    """Tells this from a `Path`, where an answer can be either. As any exception is, it is truthy."""

    def __init__(
        self,
        message: str,
        *,
        cell: Cell | None = None,
        rule: str | None = None,
        closest: _native.Path | None = None,
        effort: tuple[Any, ...] | None = None,
    ) -> None:
        super().__init__(message)
        self.cell = cell
        """The cell that is blocked or off the grid."""
        self.rule = rule
        """What refused: a rule's name, `wall`, `diagonals`, `gravity` or `distance`."""
        self.closest = None if closest is None else Path(closest)
        """The path that comes nearest, if the request asked for `closest`."""
        self.effort = None if effort is None else Effort(*effort)
        """The work that it took to learn this, if it took a search."""

    def _within(self, context: Context) -> None:
        if self.closest is not None:
            self.closest._context = context


class OutOfBounds(NoPath, ValueError):
    """A cell is off the grid."""

    status = "out_of_bounds"


class StartBlocked(NoPath):
    """The start is a wall, or a rule refuses it."""

    status = "start_blocked"


class GoalBlocked(NoPath):
    """No cell that would count as the goal may be entered."""

    status = "goal_blocked"


class Unreachable(NoPath):
    """No route exists."""

    status = "unreachable"


class OverBudget(NoPath):
    """`max_work` or `max_cost` ran out first."""

    status = "over_budget"


class Partial(NoPath):
    """No goal can be reached, and `closest` leads as near to one as can be."""

    status = "partial"


class StepBlocked(NoPath):
    """The step to `cell` is not allowed."""

    status = "step_blocked"


class OffPath(NoPath):
    """The path doesn't lead from the request's start to its goal."""

    status = "off_path"


def answer(outcome: _native.Path | Exception, context: Context) -> Path | NoPath:
    """A path or a `NoPath` as a value. Bad input is still raised."""
    if isinstance(outcome, _native.Path):
        return Path(outcome, context)
    if not isinstance(outcome, NoPath):
        raise outcome
    outcome._within(context)
    return outcome
