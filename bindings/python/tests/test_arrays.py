import math

import numpy as np
import pytest

import tilepath
from tilepath import WALL, Finder, Grid, OutOfBounds

WEIGHTS = np.array([[1, 0, 1, 1], [2, 0, 3, 1], [1, 1, 1, 9]])
CELLS = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (3, 1), (3, 0)]


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


LAYOUTS = {
    "rows": lambda array: array,
    "columns": np.asfortranarray,
    "backward": lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    "strided": lambda array: array.repeat(2, axis=1)[:, ::2],
    "swapped bytes": lambda array: array.astype(array.dtype.newbyteorder()),
    "unaligned": unaligned,
    "lists": lambda array: array.tolist(),
    "objects": lambda array: array.astype(object),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", "bBhHiIqQefdg")
def test_any_dtype_and_layout_gives_the_same_path(dtype, layout):
    array = LAYOUTS[layout](WEIGHTS.astype(dtype))
    assert Finder(Grid.from_array(array, wall=0)).find((0, 0), (3, 0)).cells == CELLS
    assert tilepath.find(array, (0, 0), (3, 0), wall=0).cells == CELLS


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_name_or_the_keyword_says_what_true_means(layout):
    walls, ground = LAYOUTS[layout](WEIGHTS == 0), LAYOUTS[layout](WEIGHTS != 0)
    expected = np.where(WEIGHTS == 0, WALL, 1)
    assert (Grid.from_walls(walls).weights == expected).all()
    assert (Grid.from_open(ground).weights == expected).all()
    assert tilepath.find(walls, (0, 0), (2, 0), wall=True).cost == 6
    assert tilepath.find(ground, (0, 0), (2, 0), wall=False).cost == 6


@pytest.mark.parametrize(
    "make", [Grid.from_array, lambda array, **wall: tilepath.find(array, (0, 0), (0, 0), **wall)]
)
def test_what_is_ambiguous_is_refused_with_the_way_out(make):
    with pytest.raises(ValueError, match=r"at \(1, 0\).*wall=0"):
        make(WEIGHTS)
    with pytest.raises(ValueError, match="wall=-1"):
        make([[1, -1]])
    with pytest.raises(ValueError, match=r"wall=math\.nan"):
        make([[1, math.nan]])
    with pytest.raises(TypeError, match="from_walls"):
        make(WEIGHTS > 0)
    with pytest.raises(TypeError, match="filled"):
        make(np.ma.masked_equal(WEIGHTS, 9), wall=0)
    with pytest.raises(TypeError, match="from_rows"):
        make(["..", ".."])
    with pytest.raises(ValueError, match="limit"):
        make(np.broadcast_to(1.0, (100_000, 100_000)))


@pytest.mark.parametrize("wall", [math.nan, 0.1, -1, 255])
def test_any_number_can_mark_walls(wall):
    array = np.array([[1, wall], [1, 1]], np.float32)
    assert Grid.from_array(array, wall=wall)[1, 0] == WALL
    assert tilepath.find(array, (0, 0), (1, 1), wall=wall).cost == 2


@pytest.mark.parametrize("diagonals", ["never", "both_free", "one_free", "always"])
def test_one_call_costs_what_a_finder_does(diagonals):
    random = np.random.default_rng(1)
    for _ in range(150):
        shape = random.integers(1, 150, 2)
        array = random.choice([[1.0], [0.25], [1, 1, 1, 1.5], [1, 9, 0.01]][random.integers(4)], shape)
        array[random.random(shape) < random.choice([0, 0.2, 0.38])] = WALL
        array[random.integers(shape[0]), random.integers(5) :] = WALL
        movement = {"diagonals": diagonals, "diagonal_cost": random.choice([1, 1.5, 2])}
        trip = random.integers(shape[::-1], size=(2, 2))
        finder = Finder(Grid.from_array(array), **movement)
        (kept,) = finder.solve_all([trip])
        if kept.found:
            path = tilepath.find(array, *trip, **movement)
            assert path.cost == pytest.approx(kept.cost, rel=1e-6) == finder.check(path)
        else:
            with pytest.raises(type(kept)):
                tilepath.find(array, *trip, **movement)


def test_one_call_takes_options_and_voxels():
    assert tilepath.find(WEIGHTS, (0, 0), (1, 0), wall=0, allow_blocked_goal=True).steps == 1
    assert tilepath.find(np.ones((3, 1, 2)), (0, 0, 0), (0, 0, 2)).cells == [(0, 0, 0), (0, 0, 1), (0, 0, 2)]


def test_a_path_picks_its_cells_out_of_an_array_in_order():
    path = Finder(Grid.from_array(WEIGHTS, wall=0, origin=(-5, 7))).find((-5, 7), (-2, 7))
    assert WEIGHTS[path.indices].tolist() == [WEIGHTS[y, x] for x, y in CELLS]
    with pytest.raises(TypeError, match=r"path\.indices"):
        WEIGHTS[path]


def test_a_cell_that_would_fit_if_swapped_says_so():
    grid = Grid(5, 2)
    for mistake in (
        lambda: grid[1, 4],
        lambda: Finder(grid).find((0, 0), (1, 4)),
        lambda: Finder(grid).field([(0, 0)]).cost((1, 4)),
        lambda: tilepath.find(grid.weights, (1, 4), (0, 0)),
    ):
        with pytest.raises(OutOfBounds, match=r"swapped, \(4, 1\) would fit"):
            mistake()
    with pytest.raises(ValueError, match=r"arrays are \[y, x\]"):
        grid[:] = np.ones((5, 2))
    with pytest.raises(ValueError, match=r"arrays are \[y, x\]"):
        Finder(grid, rules=[tilepath.rule.Blocked(np.zeros((5, 2)))])


@pytest.mark.parametrize("key", [(-1, 0), np.s_[-2:, 0], np.s_[:-1, :], np.s_[:, -1], np.s_[::-1, :]])
def test_a_negative_coordinate_never_wraps(key):
    grid = Grid(3, 3, wrap=["x"])
    with pytest.raises(ValueError, match="from the end"):
        grid[key] = WALL
    assert (grid.weights == 1).all()


@pytest.mark.parametrize("key", [np.s_[1:3, 2], np.s_[1, :], np.s_[::2, 1:99], np.s_[2:2, :], np.s_[9:, :]])
def test_slices_are_numpys_with_the_axes_swapped(key):
    grid, mirror = Grid(5, 4), np.ones((4, 5))
    values = np.arange(2, 2 + mirror[key[::-1]].size).reshape(mirror[key[::-1]].shape)
    grid[key] = mirror[key[::-1]] = values
    assert (grid.weights == mirror).all()
    assert (grid[key] == values).all()


def test_edits_go_by_coordinate_mask_and_layer():
    grid = Grid(3, 2, origin=(-1, -1), layers={"height": 0})
    finder = Finder(grid)
    grid[-1:1, -1] = 5
    grid[grid.weights == 1] = 2
    grid.layers["height"][1, :] = [7, 8]
    assert np.asarray(grid).tolist() == [[5, 5, 2], [2, 2, 2]]
    assert grid.layers["height"][:].tolist() == [[0, 0, 7], [0, 0, 8]]
    assert finder.find((1, -1), (0, -1)).cost == 5


def test_a_bad_edit_changes_nothing_and_a_copy_takes_none():
    grid = Grid(3, 1)
    with pytest.raises(ValueError, match=r"at \(2, 0\)"):
        grid[:] = [[2, 2, 0]]
    with pytest.raises(ValueError, match="read-only"):
        grid.weights[0, 0] = 2
    grid.copy()[0, 0] = 2
    assert (grid.weights == 1).all()


def test_fields_and_ranges_come_as_arrays():
    finder = Finder(Grid.from_rows([".2#", "..."]), diagonals="never")
    field, reach = finder.field([(2, 1)]), finder.range((0, 0), 2)
    assert field.costs.tolist() == [[3, 2, WALL], [2, 1, 0]]
    assert field.nexts.tolist() == [[[0, 1], [1, 1], [2, 0]], [[1, 1], [2, 1], [2, 1]]]
    assert reach.costs.tolist() == [[0, 2, WALL], [1, 2, WALL]]
    assert reach.costs[reach.indices].tolist() == [reach.cost(cell) for cell in reach]


def test_a_legend_gives_weights_and_a_path_lays_a_road():
    grid = Grid.from_array([[7, 0], [7, 2]], legend={0: WALL, 7: 3})
    path = Finder(grid).find((0, 0), (1, 1))
    assert (path.cost, path) == (5, Finder(grid).find((0, 0), (1, 1)))
    grid[path] = 0.5
    assert grid.weights.tolist() == [[0.5, WALL], [0.5, 0.5]]
