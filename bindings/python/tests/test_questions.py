from xml.etree import ElementTree

import numpy as np
import pytest

import tilepath
from tilepath import WALL, Finder, Grid, Map, Queue, Request, Scene, Search, graph, rule


def test_a_path_tells_of_itself():
    path = Finder(Grid.from_rows(["...", "##."])).find([0, 0], np.array([2.0, 1.0]))
    assert (path.start, path[1], path[-1], path.goal, len(path), path.steps) == (
        (0, 0),
        (1, 0),
        (2, 1),
        (2, 1),
        4,
        3,
    )
    assert (path.waypoints, path.length, path.is_cheapest) == ([(0, 0), (2, 0), (2, 1)], 3, True)
    assert (path.position_at(2.5), path.cell_at(2.5), (1, 0) in path) == ((2, 0.5), (2, 0), True)
    assert (path.next((2, 0)), path.next((2, 1))) == ((2, 1), None)
    assert Grid(4, 4, shape="hex_odd_r").nearest((2.3, 0.6)) == (2, 1)


def test_each_failure_has_its_reason():
    finder = Finder(Grid.from_rows(["..#."]))
    requests = {
        tilepath.OutOfBounds: ((0, 0), (4, 0)),
        tilepath.StartBlocked: ((2, 0), (0, 0)),
        tilepath.GoalBlocked: ((0, 0), (2, 0)),
        tilepath.Unreachable: ((0, 0), (3, 0)),
        tilepath.OverBudget: Request((0, 0), (1, 0), max_cost=0.5),
        tilepath.Partial: Request((0, 0), (3, 0), closest=True),
    }
    failures = finder.solve_all(requests.values())
    assert [type(failure) for failure in failures] == list(requests)
    assert (failures[2].cell, failures[2].rule) == ((2, 0), "wall")
    assert str(failures[2]) == "the goal (2, 0) is blocked by a wall"
    assert finder.check(failures[5].closest) == 1


def test_a_path_is_checked_and_smoothed_under_the_rules_that_it_was_found_with():
    finder = Finder(Grid(7, 5))
    path = finder.find((0, 2), (6, 2), rules=[rule.Avoid((3, 2), 1)])
    assert 6 < finder.smooth(path).cost <= path.cost
    assert finder.smooth(path, Request((0, 2), (6, 2))).waypoints == [(0, 2), (6, 2)]
    finder.grid[path[1]] = WALL
    assert not finder.holds(path)
    assert finder.check(path, Request(path[-2], path.goal)) < 2
    with pytest.raises(tilepath.StepBlocked):
        finder.check(path)
    with pytest.raises(tilepath.OffPath):
        finder.check(path, Request((6, 0), path.goal))


def test_goals_can_be_many_a_test_or_an_array():
    finder = Finder(Grid.from_rows([".9...."]))
    assert finder.find((2, 0), to_any=np.array([(0, 0), (5, 0)])).goal_index == 1
    assert finder.find((4, 0), to_where=lambda at: at.weight == 9).goal == (1, 0)
    assert finder.field(to_where=finder.grid.weights == 9).path((4, 0)).goal == (1, 0)


def test_walls_are_supposed_and_explained():
    finder = Finder(Grid.from_rows(["..#..", "....."]))
    assert finder.cut_off([(0, 0)], [(4, 0)], [(1, 0), (0, 1)]) == [(0, 0)]
    assert not finder.sees((0, 0), (4, 0))
    why = finder.explain((0, 0), rules=[rule.Avoid((2, 1), 0)])
    assert (len(why.region), dict(why.blockers)) == (4, {"wall": 2, "avoid": 2})
    assert ("refused", (1, 1), (2, 1), "avoid") in why.border


def test_a_trace_is_the_same_in_slices():
    finder = Finder(Grid.from_rows([".#.", "..."]))
    trace, search = finder.trace((0, 0), (2, 0)), Search(finder, Request((0, 0), (2, 0)), traced=True)
    while search.advance(1) is None:
        pass
    assert (trace.events[0], trace.events[0].f, trace.answer.cost) == (("opened", (0, 0), 0, 2, None), 2, 4)
    assert search.take_events() == trace.events


def test_a_queue_serves_by_priority_and_heeds_edits():
    queue = Queue(finder := Finder(Grid(5, 2), diagonals="never"))
    late, dropped, urgent = (queue.submit(Request((0, 0), (4, 0), priority=rank)) for rank in (0, 0, 1))
    assert (queue.cancel(dropped), queue.cancel(dropped), len(queue), late in queue) == (True, False, 2, True)
    assert queue.tick(10**12) > 0
    finder.grid[2, 0] = WALL
    assert queue.poll(urgent) is None
    assert queue.pop() is None
    queue.tick_while(lambda: True)
    assert [(ticket, path.cost) for ticket, path in queue.answers()] == [(urgent, 6), (late, 6)]


def test_preparing_changes_no_cost():
    finder = Finder(Grid.from_array(np.random.default_rng(3).integers(2, 9, (60, 60))))
    before, preparation = finder.find((0, 0), (59, 59)), finder.preparation()
    assert (preparation.advance(100), finder.readiness) == (False, "unprepared")
    assert preparation.finish().landmarks > 0
    after = finder.find((0, 0), (59, 59))
    assert (finder.readiness, after.cost) == ("prepared", pytest.approx(before.cost))
    assert after.effort.work < before.effort.work
    finder.grid[5, 5] = 1
    assert finder.readiness == "outdated"


def test_a_grid_tells_of_its_world():
    hexes, ring = Grid(3, 3, shape="hex_odd_r"), Grid(5, 1, wrap="x", links=[((1, 0), (3, 0), 0.5)])
    assert (hexes.to_axial((2, 2)), hexes.to_cell(1, 2), len(hexes.neighbours((1, 1)))) == ((1, 2), (2, 2), 6)
    assert hexes.centre((2, 1)) == (2.5, 0.75**0.5)
    assert (ring.distance("manhattan", (0, 0), (4, 0)), ring.unwrapped((0, 0), (4, 0))) == (1, (-1, 0))
    assert Finder(ring).find((1, 0), (3, 0)).links == [((1, 0), (3, 0))]
    assert (ring.remove_link((1, 0), (3, 0)), ring.links, (5, 0) in ring) == (0.5, [], False)


def test_a_graph_has_rules_slices_and_failures():
    class Road(graph.Graph):
        def neighbours(self, town):
            return [town + 1, town + 3]

    assert graph.find(Road(), 0, to_any=[6, 8]).nodes == [0, 3, 6]
    rules = [graph.node("plague", lambda town: town != 3), graph.toll("tax", lambda town: 0.5)]
    search = graph.Search(Road(), 0, 6, rules=rules, traced=True)
    while (path := search.advance(1)) is None:
        pass
    assert path.cost == 6
    assert ("refused", 0, 3, "plague") in search.take_events()
    with pytest.raises(tilepath.OverBudget):
        graph.find(Road(), 0, -1, max_work=50)


def test_every_sample_map_is_read(root):
    files = [file for file in (root / "maps").iterdir() if file.suffix not in (".tsx", ".scen")]
    readings = {
        ".csv": {"walls": "value:1"},
        ".pgm": {"threshold": 128},
        ".ldtk": {"level": "Pit", "walls": "value:1"},
        ".txt": {"legend": {"~": 3, "T": WALL}},
    }
    formats = {Map.read(file, **readings.get(file.suffix, {})).format for file in files}
    assert formats >= {"rows", "movingai", "scene", "tiled", "ldtk", "image"}
    village = Map.read(root / "maps/village.tmx")
    place = village.places[0]
    assert place in village.places_called(place.name)
    assert village.cell_at(village.centre(place.cell)) == village.cell_at(place.pixel) == place.cell


def test_a_map_is_read_as_told(tmp_path):
    assert Map.parse("0,1\n2,0\n", walls="value:1", legend={2: 5}).grid.weights.tolist() == [
        [1, WALL],
        [5, 1],
    ]
    with pytest.raises(FileNotFoundError):
        Map.read(tmp_path / "missing.txt")


def test_a_scene_holds_what_a_file_can_and_refuses_the_rest():
    finder = Finder(Grid(3, 1), rules=[rule.Avoid((2, 0), 0)])
    scene = Scene(finder, [{"find": {"from": (0, 0), "to": np.array([2, 0])}, "expect": {"status": "found"}}])
    (outcome,) = scene.play()
    assert (outcome.answer["rule"], len(outcome.mismatches)) == ("avoid", 1)
    finder.add_rule(rule.cell("mine", bool))
    with pytest.raises(ValueError, match="mine"):
        scene.to_json()


def test_grids_and_answers_show_as_pictures(tmp_path):
    finder = Finder(Grid.from_rows(["..#..", "....."]))
    path = finder.find((0, 0), (4, 0))
    things = [
        finder.grid,
        path,
        finder.smooth(path),
        finder.range((0, 0), 2),
        finder.field([(0, 0)]),
        finder.chokepoints([(0, 0)], [(4, 0)]),
        finder.trace((0, 0), (4, 0)),
        finder.explain((0, 0)),
        tilepath.find(finder.grid.weights, (0, 0), (4, 1)),
    ]
    pictures = {thing._repr_svg_() for thing in things}
    assert len(pictures) == len(things)
    assert all(ElementTree.fromstring(picture).tag.endswith("svg") for picture in pictures)
    assert "<b> & c" in "".join(ElementTree.fromstring(path.to_svg("<b> & c")).itertext())
    path.save_picture(tmp_path / "path.png")
    assert (tmp_path / "path.png").read_bytes().startswith(b"\x89PNG")
    assert finder.draw(path) == "S . # . G\n. * * * .\n"
