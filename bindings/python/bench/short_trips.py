"""A 10-step query from Python, beside the same query in Rust."""

import json
import math
import subprocess
import time
from pathlib import Path

import numpy as np
from report import Trip, must_match, row, table, times

import tilepath

SIDE, TRIPS, PASSES = 512, 500, 200


def in_rust(rows: list[str], trips: list[Trip], profile: str) -> tuple[float, list[float]]:
    command = ["cargo", "run", "--quiet", "--profile", profile, "--example", "short_trips"]
    folder, question = Path(__file__).parents[1], json.dumps([rows, trips])
    seconds, costs = json.loads(subprocess.check_output(command, cwd=folder, input=question, text=True))
    return seconds, costs


def in_python(finder: tilepath.Finder, trips: list[Trip]) -> float:
    best = math.inf
    for _ in range(PASSES):
        began = time.perf_counter()
        for start, goal in trips:
            finder.find(start, goal)
        best = min(best, time.perf_counter() - began)
    return best / len(trips)


def report(profile: str) -> None:
    table("A 10-step query on 512×512", "Walls", "Rust, µs", "Python, µs", "Python / Rust")
    for walls in (0, 0.1):
        random = np.random.default_rng(1)
        rows = ["".join(line) for line in np.where(random.random((SIDE, SIDE)) < walls, "#", ".")]
        finder, trips = tilepath.Finder(tilepath.Grid.from_rows(rows)), list[Trip]()
        while len(trips) < TRIPS:
            x, y, dy = random.integers([240, 240, -10], [260, 260, 11]).tolist()
            if finder.connects((x, y), (x + 10, y + dy)):
                trips.append(((x, y), (x + 10, y + dy)))
        (rust, costs), python = in_rust(rows, trips, profile), in_python(finder, trips)
        must_match([finder.find(*trip).cost for trip in trips], costs, "short trips")
        row(f"{walls:.0%}", rust * 1e6, python * 1e6, times(python / rust))
