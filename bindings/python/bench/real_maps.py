"""Paths with a finder kept, and fields, on Moving AI maps."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import tcod.path
from report import Floats, Trip, mean_times, must_match, price, row, table, timed, times
from scipy.sparse import csgraph, csr_array
from w9_pathfinding import envs, pf

import tilepath

Searches = dict[str, Callable[[Trip], Any]]

# tcod's costs are whole numbers, and 99/70 is within a part in 10,000 of √2.
STRAIGHT, DIAGONAL = 70, 99


@dataclass
class Case:
    name: str
    grid: tilepath.Grid
    weights: Floats
    trips: list[Trip]

    @property
    def is_uniform(self) -> bool:
        return bool(np.isin(self.weights, [1, tilepath.WALL]).all())


def load(folder: Path, queries: int) -> Iterator[Case]:
    for scenario in sorted(folder.glob("*.scen")):
        grid = tilepath.Map.read(scenario.with_suffix(".map")).grid
        ends = np.loadtxt(scenario, int, skiprows=1, usecols=(4, 5, 6, 7))
        spread = ends[((np.arange(queries) + 0.5) * len(ends) / queries).astype(int)]
        yield Case(scenario.stem, grid, grid.weights, [((a, b), (c, d)) for a, b, c, d in spread.tolist()])


def w9_searches(weights: Floats) -> Searches:
    grid = envs.Grid(
        np.where(np.isinf(weights), -1, weights).tolist(),
        diagonal_movement=envs.DiagonalMovement.only_when_no_obstacle,
        diagonal_movement_cost_multiplier=math.sqrt(2),
    )
    one_way, both_ways = pf.AStar(grid), pf.BiAStar(grid)
    return {
        "AStar": lambda trip: one_way.find_path(*trip),
        "BiAStar": lambda trip: both_ways.find_path(*trip),
    }


def tcod_searches(weights: Floats) -> Searches:
    cost = np.where(np.isinf(weights), 0, weights).astype(np.int8).T
    newer = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=cost, cardinal=STRAIGHT, diagonal=DIAGONAL))
    older = tcod.path.AStar(cost, diagonal=DIAGONAL / STRAIGHT)

    def search(trip: Trip) -> Any:
        newer.clear()
        newer.add_root(trip[0])
        return newer.path_to(trip[1])

    return {"Pathfinder": search, "AStar": lambda trip: [trip[0], *older.get_path(*trip[0], *trip[1])]}


def race(case: Case, finder: tilepath.Finder, searches: Searches) -> tuple[str, float, float, float]:
    """The peer's quickest search that is exact here and its time; then ours, without and with the cells."""
    finder.warm_up()
    ours, paths = timed(lambda trip: finder.find(*trip), case.trips, passes=3)
    with_cells, _ = timed(lambda trip: finder.find(*trip).cells, case.trips, passes=3)
    costs, exact = np.array([path.cost for path in paths]), []
    must_match(costs, [price(case.weights, path.cells, finder.diagonal_cost) for path in paths], case.name)
    for name, search in searches.items():
        seconds, answers = timed(search, case.trips)
        theirs = np.array([price(case.weights, cells, finder.diagonal_cost) for cells in answers])
        must_match(costs, np.minimum(costs, theirs), f"{name} finds a cheaper path on {case.name}")
        if np.allclose(costs, theirs, rtol=1e-5, atol=0):
            exact.append((seconds, name))
    if not exact:
        raise SystemExit(f"none of {list(searches)} is exact on {case.name}")
    seconds, name = min(exact)
    return name, seconds, ours, with_cells


def kept(cases: list[Case]) -> None:
    """w9-pathfinding cuts no corners. tcod always does, so there tilepath does too."""
    headings = ["µs", "tilepath, µs", "Speed-up", "With `.cells`"]
    for title, is_uniform in [("uniform", True), ("weighted", False)]:
        table(f"A finder kept, on {title} maps", "Map", "w9-pathfinding", *headings, "tcod", *headings)
        ratios = []
        for case in (case for case in cases if case.is_uniform == is_uniform):
            cutting = tilepath.Finder(case.grid, diagonals="always", diagonal_cost=DIAGONAL / STRAIGHT)
            results = [
                race(case, tilepath.Finder(case.grid), w9_searches(case.weights)),
                race(case, cutting, tcod_searches(case.weights)),
            ]
            ratios.append([(peer / ours, peer / with_cells) for _, peer, ours, with_cells in results])
            cells: list[str | float] = []
            for (name, peer, ours, _), pair in zip(results, ratios[-1], strict=True):
                cells += [name, peer * 1e6, ours * 1e6, *map(times, pair)]
            row(case.name, *cells)
        if ratios:
            w9, tcods = ([mean_times(column) for column in peer] for peer in np.transpose(ratios, (1, 2, 0)))
            row("Geometric mean", "", "", "", *w9, "", "", "", *tcods)


def backward_graph(weights: Floats) -> csr_array:
    """Each step that cuts no corner, reversed, so that SciPy's distances are costs to a goal."""
    height, width = weights.shape
    is_open, ids = np.pad(np.isfinite(weights), 1), np.arange(weights.size).reshape(weights.shape)

    def at(dx: int, dy: int) -> Any:
        return is_open[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width]

    edges = []
    for dx, dy in [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]:
        steps = at(0, 0) & at(dx, dy) & at(dx, 0) & at(0, dy)
        edges.append((weights[steps] * math.hypot(dx, dy), ids[steps], ids[steps] + dy * width + dx))
    costs, ends, starts = map(np.concatenate, zip(*edges, strict=True))
    return csr_array((costs, (ends.astype(np.int32), starts.astype(np.int32))), shape=(weights.size,) * 2)


def field_times(case: Case) -> tuple[float, float]:
    graph, finder = backward_graph(case.weights), tilepath.Finder(case.grid)
    finder.warm_up()
    goals = [goal for _, goal in case.trips[:: max(1, len(case.trips) // 4)]]
    peer, theirs = timed(
        lambda goal: csgraph.dijkstra(graph, indices=goal[1] * case.grid.width + goal[0]), goals, 3
    )
    ours, fields = timed(lambda goal: finder.field([goal]).costs, goals, 3)
    must_match(np.ravel(fields), np.ravel(theirs), f"the fields of {case.name}")
    return peer, ours


def fields(cases: list[Case]) -> None:
    """Each side gives an array of costs. SciPy's graph is built beforehand."""
    table("Whole-map fields", "Map", "SciPy, ms", "tilepath, ms", "Speed-up")
    ratios = []
    for case in cases:
        peer, ours = field_times(case)
        ratios.append(peer / ours)
        row(case.name, peer * 1e3, ours * 1e3, times(ratios[-1]))
    row("Geometric mean", "", "", mean_times(ratios))
