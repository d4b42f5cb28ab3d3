"""Timing, checking and printing."""

import math
import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Q = TypeVar("Q")
Floats = NDArray[np.float64]
Trip = tuple[tuple[int, int], tuple[int, int]]


def timed(work: Callable[[Q], Any], inputs: Sequence[Q], passes: int = 1) -> tuple[float, list[Any]]:
    """The mean seconds for an input in the best pass, and the answers."""
    best = math.inf
    for _ in range(passes):
        began = time.perf_counter()
        answers = [work(item) for item in inputs]
        best = min(best, time.perf_counter() - began)
    return best / len(inputs), answers


def price(weights: NDArray[Any], cells: ArrayLike, diagonal_cost: float) -> float:
    """What a path of `(x, y)` costs, whoever found it."""
    xy = np.asarray(cells, dtype=np.intp).reshape(-1, 2)
    steps = np.abs(np.diff(xy, axis=0))
    if not len(xy) or (steps > 1).any():
        return math.inf
    return float(
        np.where(steps.all(axis=1), diagonal_cost, 1) @ weights[xy[1:, 1], xy[1:, 0]].astype(np.float64)
    )


def must_match(ours: ArrayLike, theirs: ArrayLike, what: str) -> None:
    if not np.allclose(ours, theirs, rtol=1e-5, atol=0):
        raise SystemExit(f"the costs differ: {what}")


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def row(*cells: str | float) -> None:
    print("|", " | ".join(cell if isinstance(cell, str) else figure(cell) for cell in cells), "|", flush=True)


def table(title: str, *headings: str) -> None:
    print(f"\n### {title}\n")
    row(*headings)
    print("|---|" + "--:|" * (len(headings) - 1))


def times(ratio: float) -> str:
    return figure(ratio) + "×"


def mean_times(ratios: Iterable[float]) -> str:
    return f"**{times(statistics.geometric_mean(ratios))}**"
