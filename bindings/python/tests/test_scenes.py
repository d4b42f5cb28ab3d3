"""Plays the scene corpus through the Python API, against what it expects and against the Rust player."""

import json
import pickle
from pathlib import Path

import pytest
from steps import call_of, rules_of

import tilepath
from tilepath import WALL, Finder, Gravity, Grid, NoPath, Queue, Request, Scene, Search

FILES = sorted((Path(__file__).parents[3] / "scenes").rglob("*.json*"))
assert FILES


def scenes(file):
    text, decoder = file.read_text().strip(), json.JSONDecoder()
    while text:
        scene, end = decoder.raw_decode(text)
        yield scene
        text = text[end:].strip()


def finder_of(scene):
    keys, movement = dict(scene["grid"]), dict(scene.get("movement", {}))
    legend = {symbol: weight or WALL for symbol, weight in keys.pop("legend", {}).items()}
    links = sorted(((link["from"], link["to"], link["cost"]) for link in keys.pop("links", [])), reverse=True)
    make, text = (
        (Grid.from_rows, keys.pop("rows")) if "rows" in keys else (Grid.from_floors, keys.pop("floors"))
    )
    if "gravity" in movement:
        movement["gravity"] = Gravity(**movement["gravity"])
    grid = make(text, legend=legend, links=links, **keys)
    return Finder(grid, rules=rules_of(scene.get("rules", [])), **movement)


def until(advance):
    while (answer := advance()) is None:
        pass
    return answer


def find(finder, way, call):
    if way == "at once":
        return call()
    request = Request(*call.args, **call.keywords)
    if way == "batch":
        (answer,) = finder.solve_all([request])
    else:
        queue = Queue(finder)
        ticket = queue.submit(request)
        answer = until(lambda: (queue.tick(7), queue.poll(ticket))[1])
    if not answer.found:
        raise answer
    return answer


def ask(finder, way, kind, call):
    if kind == "find":
        return described(find(finder, way, call))
    if kind == "field":
        field = call(build=way != "sliced")
        until(lambda: field.advance(7) or None)
        cells = [(x, y, z)[: len(finder.grid.origin)] for x, y, z in every_cell(finder.grid)]
        costs = [field.cost(cell) for cell in cells]
        assert field.costs.ravel().tolist() == [WALL if cost is None else cost for cost in costs]
        return {"cells": [[*cell, cost] for cell, cost in zip(cells, costs, strict=True) if cost is not None]}
    if way == "sliced":
        search = getattr(Search, kind)(finder, *call.args, **call.keywords)
        found = until(lambda: search.advance(7))
    else:
        found = call()
    cells = sorted(found, key=lambda cell: cell[::-1])
    return {"cells": [[*cell, found.cost(cell)] if kind == "range" else [*cell] for cell in cells]}


def every_cell(grid):
    x, y, z = (*grid.origin, 0)[:3]
    return [
        (x + i, y + j, z + k)
        for k in range(grid.depth)
        for j in range(grid.height)
        for i in range(grid.width)
    ]


def described(path):
    return {"cost": path.cost, "path": [list(cell) for cell in path], "goal_index": path.goal_index}


def play(scene, way):
    finder = finder_of(scene)
    if way == "batch":
        finder = pickle.loads(pickle.dumps(finder))
    for step in Scene.parse_all(json.dumps(scene))[0].steps:
        kind, call = call_of(finder, step)
        if kind in ("set", "prepare"):
            call()
            continue
        try:
            yield {"status": "found", **ask(finder, way, kind, call)}
        except NoPath as failure:
            closest = described(failure.closest) if failure.closest else {}
            yield {"status": failure.status, "rule": failure.rule, **closest}


@pytest.mark.parametrize("way", ["at once", "sliced", "batch"])
@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_the_answers_are_those_of_rust(file, way):
    asked = 0
    for scene in scenes(file):
        # Rust reads and plays the scene's own text, with none of the Python API between.
        outcomes = tilepath._native.play_scene(json.dumps(scene), None)
        asked += len(outcomes)
        for answer, (text, mismatches) in zip(play(scene, way), outcomes, strict=True):
            rust = json.loads(text)
            assert mismatches == []
            for key in ("status", "rule", "cost", "path", "goal_index", "cells"):
                assert answer.get(key) == rust.get(key), (scene.get("title"), key)
    assert asked


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_scene_that_is_read_and_written_gets_what_it_expects(file):
    text = "".join(scene.to_json() for scene in Scene.read_all(file))
    outcomes = [outcome for scene in Scene.parse_all(text) for outcome in scene.play()]
    assert outcomes
    assert [outcome.mismatches for outcome in outcomes if outcome.mismatches] == []
