import gc
import weakref

import numpy as np
import pytest

from tilepath import WALL, Finder, GoalBlocked, Grid, Queue, Request, Rule, StepBlocked, graph, rule


class Boom(Exception):
    pass


def boom(*spots):
    raise Boom


def test_arrays_and_functions_agree():
    random = np.random.default_rng(2)
    blocked, tolls = random.random((40, 50)) < 0.15, random.random((40, 50))
    blocked[:3], blocked[:, 45:], tolls[30:] = False, False, 0
    grid = Grid(50, 40, origin=(-9, 4), layers={"danger": tolls})
    ways = [
        [rule.Blocked(blocked), rule.Toll(tolls)],
        [rule.Allowed(~blocked), rule.Toll("danger")],
        [
            rule.cell("free", lambda at: not blocked[at.y - 4, at.x + 9]),
            rule.toll("danger", lambda at: at.layer("danger"), is_live=False),
        ],
    ]
    expected = Finder(Grid.from_walls(blocked, origin=(-9, 4)), rules=[rule.Toll(tolls)]).find(
        (-9, 4), (40, 43)
    )
    for rules in ways:
        assert Finder(grid, rules=rules).find((-9, 4), (40, 43)).cost == pytest.approx(expected.cost)
        assert Finder(grid).find((-9, 4), (40, 43), rules=rules).cost == pytest.approx(expected.cost)


def test_a_function_on_a_finder_sees_state_that_changes():
    fires = set()
    finder = Finder(Grid(3, 2), rules=[rule.cell("fire", lambda at: at.cell not in fires)])
    assert finder.find((0, 0), (2, 0)).cost == 2
    fires.add((1, 0))
    assert finder.find((0, 0), (2, 0)).cost == 4


def test_a_rule_that_is_not_live_is_asked_again_as_far_as_it_looks():
    grid, kept = Grid(200, 1), []

    def is_clear_ahead(at):
        kept.append(at)
        return (ahead := at.near(5, 0)) is None or ahead.weight != WALL

    finder = Finder(grid, rules=[rule.cell("clear", is_clear_ahead, is_live=False)])
    assert finder.blocker_at((100, 0)) is None
    grid[105, 0] = WALL
    assert not finder.connects((90, 0), (100, 0))
    with pytest.raises(ValueError, match="only while"):
        kept[0].near(1, 0)


def test_a_subclass_has_its_name_and_area():
    class Belt(Rule):
        area = ((1, 0), (1, 0))

        def allows_step(self, start, end):
            assert end.cell == (1, 0)
            return end.x > start.x

    finder = Finder(Grid(3, 1), rules=[Belt()])
    assert finder.check_step((0, 0), (1, 0)) == 1
    with pytest.raises(StepBlocked) as failure:
        finder.check_step((2, 0), (1, 0))
    assert failure.value.rule == "Belt"


def test_rules_are_replaced_and_removed_by_id():
    finder = Finder(Grid(5, 1))
    guard = finder.add_rule(rule.Avoid((2, 0), 0))
    finder.replace_rule(guard, rule.Avoid((4, 0), 0))
    assert finder.rules == {guard: rule.Avoid((4, 0), 0)}
    assert finder.find((0, 0), (3, 0)).cost == 3
    with pytest.raises(GoalBlocked, match="avoid"):
        finder.find((0, 0), (4, 0))
    finder.remove_rule(guard)
    assert finder.find((0, 0), (4, 0)).cost == 4


@pytest.mark.parametrize("reading", ["boat", lambda tile: tile.layer("boat")])
def test_a_finder_can_read_the_grid_its_own_way(reading):
    grid = Grid.from_rows([".#."], layers={"boat": [[1, 2, 3]]})
    finder = Finder(grid, reading=reading)
    assert finder.find((0, 0), (2, 0)).cost == 5
    grid.layers["boat"][1, 0] = 4
    assert (finder.weight((1, 0)), finder.find((0, 0), (2, 0)).cost) == (4, 7)


def ticked(finder):
    queue = Queue(finder)
    queue.submit(Request((0, 0), (3, 3)))
    return queue.tick(1000)


QUESTIONS = [
    lambda finder: finder.find((0, 0), (3, 3)),
    lambda finder: finder.solve_all([((0, 0), (3, 3))]),
    lambda finder: finder.connects((0, 0), (3, 3)),
    lambda finder: finder.range((0, 0), 3),
    lambda finder: finder.field([(3, 3)]),
    lambda finder: finder.chokepoints([(0, 0)], [(3, 3)]),
    lambda finder: finder.trace((0, 0), (3, 3)),
    lambda finder: finder.explain((0, 0)),
    lambda finder: finder.check_step((0, 0), (1, 0)),
    ticked,
]


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize("is_live", [True, False])
@pytest.mark.parametrize("kind", [rule.cell, rule.step, rule.toll])
def test_an_exception_in_a_rule_comes_through_and_spoils_nothing(kind, is_live, question, capfd):
    errors = [Boom()]

    def once(*spots):
        if errors:
            raise errors.pop()
        return 1

    finder, error = (
        Finder(Grid(4, 4), diagonals="never", rules=[kind("once", once, is_live=is_live)]),
        errors[0],
    )
    with pytest.raises(Boom) as raised:
        question(finder)
    assert raised.value is error
    assert finder.find((0, 0), (3, 3)).cost == (12 if kind is rule.toll else 6)
    assert capfd.readouterr().err == ""


def test_an_exception_in_any_other_function_comes_through():
    class Broken(graph.Graph):
        neighbours = boom

    finder = Finder(Grid(2, 2))
    queue = Queue(finder)
    queue.submit([(0, 0), (1, 1)])
    for call in (
        lambda: finder.find((0, 0), to_where=boom),
        lambda: Finder(finder.grid, reading=boom).prepare(),
        lambda: queue.tick_while(boom),
        lambda: graph.find(Broken(), 0, 1),
    ):
        with pytest.raises(Boom):
            call()


def test_a_rule_may_read_its_grid_but_changes_nothing():
    grid = Grid(3, 1)
    finder = Finder(grid)
    assert finder.find((0, 0), (2, 0), rules=[rule.toll("own", lambda at: grid[at.cell])]).cost == 4
    for meddle in (
        lambda at: grid.__setitem__(at.cell, 2),
        lambda at: finder.add_rule(rule.Avoid(at.cell, 0)),
    ):
        with pytest.raises(ValueError, match="from inside"):
            finder.find((0, 0), (2, 0), rules=[rule.cell("meddler", meddle)])
    finder.add_rule(rule.cell("circular", lambda at: finder.connects(at.cell, (0, 0)), is_live=False))
    with pytest.raises(ValueError, match="from inside"):
        finder.warm_up()


def test_a_game_whose_finder_calls_it_back_is_freed():
    class Game:
        def __init__(self):
            self.finder = Finder(Grid(3, 1), rules=[rule.cell("free", self.is_free)])
            self.field = self.finder.field(to_where=self.is_free)

        def is_free(self, at):
            return True

    game = weakref.ref(Game())
    gc.collect()
    assert game() is None


def test_an_answer_keeps_its_functions_alive():
    grid = Grid(3, 1)
    finder = Finder(grid, rules=[rule.toll("one", lambda at: 1)], reading=lambda tile: 2 * tile.weight)
    field = finder.field(to_where=lambda at: at.x == 2, rules=[rule.toll("two", lambda at: 2)])
    del finder
    gc.collect()
    grid[1, 0] = 2
    field.repair()
    assert field.cost((0, 0)) == 12


def test_cells_and_a_spots_surroundings_make_rules():
    finder = Finder(Grid.from_rows(["...", "...", "..#"]), diagonals="never")
    assert finder.find((0, 0), (2, 0), rules=[rule.Blocked(cells={(0, 0), (1, 0)})]).cost == 4
    near = rule.toll("near", lambda at: len(at.neighbours()) + at.distance("manhattan", (2, 2)))
    assert finder.check_step((0, 0), (1, 0), rules=[near]) == 1 + 5 + 3


@pytest.mark.parametrize("reading", ["clear", lambda tile: tile.layer("clear") == 1])
def test_sight_refuses_a_reading_that_marks_walls_with_0(reading):
    with pytest.raises(ValueError, match="not a weight"):
        Finder(Grid(3, 1, layers={"clear": [[1, 0, 1]]}), reading=reading).sees((0, 0), (2, 0))
