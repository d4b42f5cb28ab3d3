"""Checks the guide's table for people coming from other libraries against those libraries."""

import itertools
import math

import numpy as np
import pyastar2d
import pytest
import tcod.path
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid as TheirGrid
from pathfinding.finder.a_star import AStarFinder

import tilepath
from tilepath import WALL, Finder, Grid

START, GOAL = (1, 2), (29, 17)


@pytest.fixture(params=range(5))
def cost(request):
    """Whole weights `[y, x]`, with 0 for a wall."""
    random = np.random.default_rng(request.param)
    cost = random.integers(1, 6, (20, 30)) * (random.random((20, 30)) > 0.15)
    cost[:4, :3] = cost[-4:, -3:] = 1
    return cost


def must_be_cheapest(cells, cost, **movement):
    finder = Finder(Grid.from_array(cost, wall=0), **movement)
    assert (tuple(cells[0]), tuple(cells[-1])) == (START, GOAL)
    total = sum(finder.check_step(a, b) for a, b in itertools.pairwise(cells))
    assert total == pytest.approx(finder.find(START, GOAL).cost)


@pytest.mark.parametrize(
    ("diagonal", "movement"),
    [(0, {"diagonals": "never"}), (3, {"diagonals": "always", "diagonal_cost": 1.5})],
)
def test_tcod(cost, diagonal, movement):
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=cost, cardinal=2, diagonal=diagonal))
    finder.add_root(START[::-1])
    must_be_cheapest(finder.path_to(GOAL[::-1])[:, ::-1], cost, **movement)

    distances = tcod.path.maxarray(cost.shape, dtype=np.int32)
    distances[START[::-1]] = 0
    tcod.path.dijkstra2d(distances, cost, 2, diagonal, out=distances)
    ours = Finder(Grid.from_array(cost, wall=0), **movement).range(START, math.inf).costs
    assert (np.where(distances == np.iinfo(np.int32).max, WALL, distances / 2) == ours).all()


@pytest.mark.parametrize("allow_diagonal", [False, True])
def test_pyastar2d(cost, allow_diagonal):
    weights = np.where(cost, cost, np.inf).astype(np.float32)
    cells = pyastar2d.astar_path(weights, START[::-1], GOAL[::-1], allow_diagonal=allow_diagonal)
    must_be_cheapest(cells[:, ::-1], cost, diagonals="always" if allow_diagonal else "never", diagonal_cost=1)


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ({}, "never"),
        ({"diagonal_movement": DiagonalMovement.only_when_no_obstacle}, "both_free"),
        ({"diagonal_movement": DiagonalMovement.if_at_most_one_obstacle}, "one_free"),
        ({"diagonal_movement": DiagonalMovement.always}, "always"),
    ],
)
def test_python_pathfinding(cost, theirs, ours):
    grid = TheirGrid(matrix=cost.tolist())
    nodes, _ = AStarFinder(**theirs).find_path(grid.node(*START), grid.node(*GOAL), grid)
    must_be_cheapest([(node.x, node.y) for node in nodes], cost, diagonals=ours)


def test_what_each_gives_for_no_path():
    cost = np.array([[1, 0, 1]])
    finder, grid = (
        tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=cost, cardinal=1, diagonal=0)),
        TheirGrid(matrix=cost),
    )
    finder.add_root((0, 0))
    assert finder.path_to((0, 2)).tolist() == [[0, 2]]
    assert pyastar2d.astar_path(np.array([[1, np.inf, 1]], np.float32), (0, 0), (0, 2)) is None
    assert AStarFinder().find_path(grid.node(0, 0), grid.node(2, 0), grid)[0] == []
    with pytest.raises(tilepath.Unreachable):
        tilepath.find(cost, (0, 0), (2, 0), wall=0)
