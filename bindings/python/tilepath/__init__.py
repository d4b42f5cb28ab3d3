"""A* pathfinding for tile-based games: the cheapest path, under your rules, on a map that keeps changing.

    >>> import tilepath
    >>> path = tilepath.Finder(tilepath.Grid.from_rows(["..#", "..."])).find((0, 0), (2, 1))
    >>> path.cells
    [(0, 0), (1, 1), (2, 1)]

Cells are `(x, y)`, and arrays are `[y, x]`. For one path on one array, there is `find`.
"""

from . import graph, rule
from ._areas import Chokepoints, Field, Range
from ._errors import (
    GoalBlocked,
    NoPath,
    OffPath,
    OutOfBounds,
    OverBudget,
    Partial,
    StartBlocked,
    StepBlocked,
    Unreachable,
)
from ._finder import Finder, Preparation, RuleId
from ._frames import Queue, Search
from ._grid import Grid, GridOptions, Layer, Layers
from ._maps import Map, Outcome, Place, Reading, Scene
from ._native import VERSION as _VERSION
from ._native import Spot, Ticket, Tile
from ._once import find
from ._path import Path, SmoothPath
from ._request import Options, Request
from ._types import (
    WALL,
    Axis,
    Cell,
    CellLike,
    Diagonals,
    Effort,
    Engine,
    Gravity,
    Index,
    Metric,
    Point,
    Shape,
)
from ._why import Event, Explanation, RefusedStep, Trace, Visit
from .rule import Rule

__version__ = _VERSION

__all__ = [
    "WALL",
    "Axis",
    "Cell",
    "CellLike",
    "Chokepoints",
    "Diagonals",
    "Effort",
    "Engine",
    "Event",
    "Explanation",
    "Field",
    "Finder",
    "GoalBlocked",
    "Gravity",
    "Grid",
    "GridOptions",
    "Index",
    "Layer",
    "Layers",
    "Map",
    "Metric",
    "NoPath",
    "OffPath",
    "Options",
    "OutOfBounds",
    "Outcome",
    "OverBudget",
    "Partial",
    "Path",
    "Place",
    "Point",
    "Preparation",
    "Queue",
    "Range",
    "Reading",
    "RefusedStep",
    "Request",
    "Rule",
    "RuleId",
    "Scene",
    "Search",
    "Shape",
    "SmoothPath",
    "Spot",
    "StartBlocked",
    "StepBlocked",
    "Ticket",
    "Tile",
    "Trace",
    "Unreachable",
    "Visit",
    "find",
    "graph",
    "rule",
]
