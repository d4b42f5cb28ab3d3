"""Puts odd values in every place, and accepts only an answer or a plain refusal."""

import contextlib
import math

import numpy as np
import pytest

import tilepath
from tilepath import Finder, Gravity, Grid, Map, NoPath, Queue, Request, Scene, Search, graph, rule

ODD = [
    *(
        None,
        True,
        "",
        "xy",
        b"ab",
        -1,
        0,
        0.5,
        300,
        2**31,
        -(2**63),
        10**400,
        math.nan,
        math.inf,
        1j,
        object(),
    ),
    *(
        (),
        (1,),
        (0, 0, 0),
        (0.5, 0),
        (None, 0),
        (2**31 - 1, -(2**31)),
        (10**400, 0),
        (9, 9),
        {0, 1},
        {"a": 1},
    ),
    *([[1], [1, 1]], [[None]], [[10**400]], [(2**31 - 1, 0)], np.ones((0, 0)), np.ones((2, 2, 2, 2))),
    *(
        np.ones((2, 2), bool),
        np.ones((2, 2), complex),
        slice(1, 2),
        (slice("a"), 0),
        (slice(None), None),
        ...,
    ),
]


class Line(graph.Graph):
    def neighbours(self, node):
        return [1]


def calls():
    grid, hexes = Grid(3, 3, layers={"height": 0, "occupancy": 0}), Grid(4, 4, shape="hex_odd_r", wrap="xy")
    finder, a, b = Finder(grid), (0, 0), (2, 2)
    path, field, reach = finder.find(a, b), finder.field([b]), finder.range(a, 2)
    ruled = lambda added: finder.find(a, b, rules=[added]).to_svg()  # noqa: E731
    yield from [
        Grid.from_array,
        Grid.from_walls,
        Grid.from_rows,
        Grid.from_floors,
        Finder,
        Map.parse,
        Scene.parse_all,
    ]
    yield from [grid.__getitem__, grid.__contains__, grid.neighbours, hexes.centre, hexes.to_axial]
    yield from [finder.solve, finder.solve_all, finder.field, finder.explain, finder.holds, finder.check]
    yield from [
        finder.smooth,
        finder.blocker_at,
        finder.weight,
        finder.draw,
        finder.add_rule,
        finder.remove_rule,
    ]
    yield from [Finder(grid).prepare, path.position_at, path.cell_at, path.to_svg, ruled]
    yield from [field.cost, field.next, field.path, field.advance, reach.cost, reach.path, reach.__contains__]
    yield from [
        Queue(finder).submit,
        Queue(finder).tick,
        Queue(finder).cancel,
        Search(finder, Request(a, b)).advance,
    ]
    yield from [Queue(finder).poll, Queue, lambda odd: Search(odd, Request(a, b))]
    yield from [
        lambda odd: Grid(odd, 2),
        lambda odd: Grid.from_array([[1]], wall=odd),
        lambda odd: Grid.from_rows(["a"], legend={"a": odd}),
        lambda odd: grid.copy().__setitem__(odd, 2),
        lambda odd: grid.copy().__setitem__(a, odd),
        lambda odd: grid.copy().__setitem__(..., odd),
        lambda odd: grid.copy().layers.__setitem__("new", odd),
        lambda odd: grid.copy().add_link(a, b, odd),
        lambda odd: hexes.distance("euclidean", odd, a),
        lambda odd: finder.find(odd, b),
        lambda odd: finder.find(a, to_any=odd),
        lambda odd: finder.find(a, to_where=odd),
        lambda odd: finder.range(a, odd),
        lambda odd: finder.cut_off([a], [b], odd),
        lambda odd: finder.chokepoints(odd, [b]),
        lambda odd: finder.check(path, odd),
        lambda odd: finder.sees(odd, a),
        lambda odd: finder.check_step(a, odd),
        lambda odd: finder.trace(a, odd).to_svg(),
        lambda odd: Finder(Grid(1, 1, 1), gravity=Gravity(odd)),
        lambda odd: tilepath.find(odd, a, a),
        lambda odd: tilepath.find(np.ones((99, 99)), a, odd),
        lambda odd: tilepath.find(np.ones((2, 2), np.float16), a, a, wall=odd),
        lambda odd: graph.find(Line(), odd, 1),
        lambda odd: graph.find(Line(), 0, 1, max_cost=odd),
        lambda odd: ruled(rule.Avoid(odd, 1)),
        lambda odd: ruled(rule.Avoid((9, 9), odd)),
        lambda odd: ruled(rule.Fence(odd, a)),
        lambda odd: ruled(rule.Height(max_climb=odd)),
        lambda odd: ruled(rule.Occupancy(odd)),
        lambda odd: ruled(rule.Toll(odd)),
        lambda odd: ruled(rule.Toll(odd)),
        lambda odd: ruled(rule.Blocked(odd)),
        lambda odd: ruled(rule.toll("odd", lambda at: odd)),
        lambda odd: ruled(rule.cell("odd", lambda at: at.near(odd, 0))),
        lambda odd: ruled(rule.cell("odd", bool, area=odd)),
    ]
    for key in [*tilepath.Options.__annotations__, "unknown"]:
        yield lambda odd, key=key: finder.find(a, b, **{key: odd})
    for key in tilepath.GridOptions.__annotations__:
        yield lambda odd, key=key: Grid(3, 3, **{key: odd})
    for key in tilepath.Reading.__annotations__:
        yield lambda odd, key=key: Map.parse("0,1\n0,0\n", **{key: odd})
    for key in ("diagonals", "diagonal_cost", "size", "gravity", "rules", "reading"):
        yield lambda odd, key=key: Finder(grid, **{key: odd}).find(a, b)


@pytest.mark.parametrize("call", list(calls()))
def test_bad_input_is_a_value_error_or_a_type_error(call):
    for odd in ODD:
        with contextlib.suppress(ValueError, TypeError, NoPath):
            call(odd)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"goal": (0.5, 0)}, ValueError, "whole numbers"),
        ({"goal": (0, 0, 0)}, ValueError, r"a cell is \(x, y\)"),
        ({"goal": None}, TypeError, "goal"),
        ({"to_any": [(1, 0)]}, TypeError, "just one way"),
        ({"witin": 1}, TypeError, "witin"),
        ({"within": -1}, ValueError, "within: -1 is too small"),
        ({"engine": "fast"}, ValueError, "astar, jump"),
        ({"rules": [lambda at: True]}, TypeError, r"rule\.cell"),
        ({"rules": [rule.Toll("danger")]}, ValueError, "no layer"),
        ({"rules": [rule.Toll([[0, -1]])]}, ValueError, "toll -1"),
    ],
)
def test_a_refusal_names_its_cause(options, error, words):
    with pytest.raises(error, match=words):
        Finder(Grid(2, 1)).find(**{"start": (0, 0), "goal": (1, 0), **options})
