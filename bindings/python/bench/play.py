"""Times the steps of the scene files given. For each it prints the µs a question, and the costs' sum."""

import math
import sys
import time
from collections.abc import Callable
from typing import Any

from steps import ARGUMENTS, call_of

from tilepath import NoPath, Scene

SECONDS = 0.3


def play(calls: list[tuple[bool, Callable[[], Any]]]) -> float:
    total = 0.0
    for is_path, call in calls:
        try:
            answer = call()
        except NoPath as failure:
            answer = failure.closest
        if is_path and answer is not None:
            total += answer.cost
    return total


def measure(scene: Scene) -> tuple[float, float]:
    steps = [call_of(scene.finder, step) for step in scene.steps]
    if steps[0][0] == "prepare":
        steps.pop(0)[1]()
    calls: list[tuple[bool, Callable[[], Any]]] = [(kind == "find", call) for kind, call in steps]
    play(calls)
    best, deadline = math.inf, time.perf_counter() + SECONDS
    while True:
        began = time.perf_counter()
        total = play(calls)
        ended = time.perf_counter()
        best = min(best, ended - began)
        if ended > deadline:
            return best * 1e6 / sum(kind in ARGUMENTS for kind, _ in steps), total


for file in sys.argv[1:]:
    for scene in Scene.read_all(file):
        print(*measure(scene), flush=True)
