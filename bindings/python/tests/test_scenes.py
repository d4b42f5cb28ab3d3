"""Plays the scene corpus through the Python API, against what it expects and against the Rust player."""

import json
import pickle
from pathlib import Path

import pytest

import tilepath
from tilepath import WALL, Finder, Gravity, Grid, NoPath, Queue, Request, Scene, Search, rule

FILES = sorted((Path(__file__).parents[3] / "scenes").rglob("*.json*"))
assert FILES


def scenes(file):
    text, decoder = file.read_text().strip(), json.JSONDecoder()
    while text:
        scene, end = decoder.raw_decode(text)
        yield scene
        text = text[end:].strip()


def rules_of(spelled):
    for ((name, fields),) in (entry.items() for entry in spelled):
        renamed = {{"from": "start", "to": "end"}.get(key, key): value for key, value in fields.items()}
        yield getattr(rule, name.title())(**renamed)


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
    return Finder(grid, rules=rules_of(scene.get("rules", [])), **movement), legend


def until(advance):
    while (answer := advance()) is None:
        pass
    return answer


def find(finder, way, start, goal, options):
    request = Request(start, goal, **options)
    if way == "at once":
        return finder.find(start, goal, **options)
    if way == "batch":
        (answer,) = finder.solve_all([request])
    else:
        queue = Queue(finder)
        ticket = queue.submit(request)
        answer = until(lambda: (queue.tick(7), queue.poll(ticket))[1])
    if not answer.found:
        raise answer
    return answer


def ask(finder, way, kind, keys):
    options = {**keys, "rules": list(rules_of(keys.get("rules", [])))} if "rules" in keys else dict(keys)
    if kind == "find":
        return described(find(finder, way, options.pop("from"), options.pop("to", None), options))
    if kind == "field":
        field = finder.field(options.pop("to_any"), build=way != "sliced", **options)
        until(lambda: field.advance(7) or None)
        cells = [(x, y, z)[: len(finder.grid.origin)] for x, y, z in every_cell(finder.grid)]
        costs = [field.cost(cell) for cell in cells]
        assert field.costs.ravel().tolist() == [WALL if cost is None else cost for cost in costs]
        return {"cells": [[*cell, cost] for cell, cost in zip(cells, costs, strict=True) if cost is not None]}
    ends = [options.pop(key) for key in (["from", "budget"] if kind == "range" else ["from_any", "to_any"])]
    if way == "sliced":
        search = getattr(Search, kind)(finder, *ends, **options)
        found = until(lambda: search.advance(7))
    else:
        found = getattr(finder, kind)(*ends, **options)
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
    finder, legend = finder_of(scene)
    if way == "batch":
        finder = pickle.loads(pickle.dumps(finder))
    for step in scene["steps"]:
        ((kind, keys),) = (entry for entry in step.items() if entry[0] != "expect")
        if kind == "prepare":
            finder.prepare()
        elif kind == "set" and "tile" in keys:
            finder.grid[keys["at"]] = Grid.from_rows([keys["tile"]], legend=legend)[0, 0]
        elif kind == "set":
            finder.grid.layers[keys["layer"]][keys["at"]] = keys["value"]
        else:
            try:
                answer = {"status": "found", **ask(finder, way, kind, keys)}
            except NoPath as failure:
                closest = described(failure.closest) if failure.closest else {}
                answer = {"status": failure.status, "rule": failure.rule, **closest}
            yield answer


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
