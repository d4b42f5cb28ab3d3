import multiprocessing
import os
import pickle
import signal
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import tilepath
from tilepath import WALL, Finder, Gravity, Grid, Queue, Request, rule

SIDE = 700
FAR = (SIDE - 1, SIDE - 1)


@pytest.fixture(scope="module")
def finder():
    finder = Finder(Grid.from_array(np.random.default_rng(4).integers(1, 9, (SIDE, SIDE))))
    finder.warm_up()
    return finder


def ticked(finder):
    queue = Queue(finder)
    for _ in range(3000):
        queue.submit([(0, 0), FAR])
    queue.tick(10**15)


LONG_WORK = {
    "search": lambda finder: Finder(Grid(2500, 2500)).find(
        (0, 0), (2499, 2499), turn_cost=1, estimate="none"
    ),
    "one call": lambda finder: tilepath.find(np.tile(finder.grid.weights, (6, 6)), (0, 0), (4199, 4199)),
    "batch": lambda finder: finder.solve_all([((0, 0), FAR)] * 3000),
    "queue": ticked,
    "prepare": lambda finder: Finder(Grid(2000, 2000)).prepare(),
}


@pytest.mark.parametrize("work", LONG_WORK)
def test_ctrl_c_stops_long_work(finder, work):
    """The handler looks at where it interrupts, so this also shows that the GIL is let go."""
    frames, is_done = [], threading.Event()

    def interrupt(number, frame):
        # Only a call that is still under way is interrupted again and again at the same instruction.
        frames.append((frame, frame.f_lasti))
        if not is_done.is_set() and frames[-5:] == [frames[-1]] * 5:
            is_done.set()
            raise KeyboardInterrupt

    def press():
        while not is_done.wait(0.01):
            os.kill(os.getpid(), signal.SIGINT)

    usual, presser = signal.signal(signal.SIGINT, interrupt), threading.Thread(target=press)
    try:
        presser.start()
        with pytest.raises(KeyboardInterrupt):
            LONG_WORK[work](finder)
    finally:
        is_done.set()
        presser.join()
        signal.signal(signal.SIGINT, usual)
    assert finder.find((0, 0), (0, 1)).cost == finder.grid[0, 1]


def test_threads_search_while_another_edits():
    grid = Grid(200, 200)
    grid[100, :199] = WALL
    finders = [
        Finder(grid),
        Finder(
            grid,
            rules=[rule.cell("baked", lambda at: not time.sleep(0), area=((0, 0), (3, 3)), is_live=False)],
        ),
        Finder(
            grid,
            rules=[rule.cell("live", lambda at: grid[at.cell] and not time.sleep(0), area=((0, 0), (3, 3)))],
        ),
    ]

    def work(turn):
        if turn % 4 == 3:
            grid[1:90, 0] = 1 + turn
            return None
        return finders[turn % 4].find((0, 0), (199, 199), estimate="none").cost

    with ThreadPoolExecutor(6) as pool:
        costs = [cost for cost in pool.map(work, range(80)) if cost]
    assert costs == pytest.approx([finders[0].find((0, 0), (199, 199)).cost] * 60)


def test_a_batch_gives_what_single_queries_do(finder):
    trips = np.random.default_rng(5).integers(100, size=(50, 2, 2))
    assert [path.cells for path in finder.solve_all(trips)] == [finder.find(*trip).cells for trip in trips]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_job_spreads_over_processes(method):
    finder = Finder(Grid.from_rows(["...#."]), rules=[rule.Toll([[0, 5, 0, 0, 0]])])
    # The batch starts threads, which a forked process doesn't inherit.
    assert finder.solve_all([((0, 0), (2, 0))])[0].cost == 7
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        (path,) = pool.submit(finder.solve_all, [((0, 0), (2, 0))]).result(60)
        with pytest.raises(tilepath.Partial) as failure:
            pool.submit(finder.solve, Request((0, 0), (4, 0), closest=True)).result(60)
    assert (path.cost, path.cells, finder.holds(path)) == (7, [(0, 0), (1, 0), (2, 0)], True)
    assert failure.value.closest.goal == (2, 0)


def test_pickled_finders_keep_their_settings_and_share_their_grid():
    grid = Grid(4, 3, 3, origin=(-1, 0, 2), wrap="x", layers={"boat": 2}, links=[((0, 0, 2), (1, 1, 2), 0.5)])
    walker = Finder(grid, diagonals="never", size=2, gravity=Gravity(jump=2), reading="boat")
    again, flier = pickle.loads(pickle.dumps((walker, Finder(grid))))
    assert again.grid is flier.grid
    assert (again.grid.wrap, again.grid.links, again.gravity, again.size) == (["x"], grid.links, (2, 3, 2), 2)
    assert (again.field([(0, 0, 2)]).costs == walker.field([(0, 0, 2)]).costs).all()
