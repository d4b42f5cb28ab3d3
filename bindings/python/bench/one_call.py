"""The one-call form against pyastar2d: each query has an array of its own, and set-up is timed."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyastar2d
from numpy.typing import NDArray
from report import Trip, figure, mean_times, must_match, price, row, table, timed, times
from scipy import ndimage

import tilepath

SIDES = [32, 64, 128, 256, 512, 1024, 2048, 4096]
Query = tuple[NDArray[np.float32], Trip]


def queries(side: int, is_weighted: bool) -> Iterator[Query]:
    """A fifth of the cells are walls, or else weights run from 1 to 9. Trips join random cells."""
    random = np.random.default_rng(side)
    for _ in range(min(200, max(4, 4096 // side))):
        noise = random.random((side, side), np.float32)
        weights = np.floor(1 + 9 * noise) if is_weighted else np.where(noise < 0.2, np.inf, 1)
        regions, _ = ndimage.label(np.isfinite(weights))
        largest = np.flatnonzero(regions == np.bincount(regions.ravel())[1:].argmax() + 1)
        start, goal = (divmod(cell, side)[::-1] for cell in random.choice(largest, 2).tolist())
        yield weights.astype(np.float32), (start, goal)


def race(side: int, is_weighted: bool, diagonal: bool) -> tuple[float, float]:
    """With diagonals, pyastar2d cuts every corner and charges 1."""

    def theirs(query: Query) -> Any:
        weights, (start, goal) = query
        return pyastar2d.astar_path(weights, start[::-1], goal[::-1], allow_diagonal=diagonal)

    def ours(query: Query) -> Any:
        weights, (start, goal) = query
        return tilepath.find(
            weights, start, goal, diagonals="always" if diagonal else "never", diagonal_cost=1
        ).indices

    inputs, passes = list(queries(side, is_weighted)), 5 if side <= 512 else 1
    (peer, their_paths), (own, our_paths) = timed(theirs, inputs, passes), timed(ours, inputs, passes)
    for (weights, trip), cells, indices in zip(inputs, their_paths, our_paths, strict=True):
        costs = price(weights, np.transpose(indices[::-1]), 1), price(weights, cells[:, ::-1], 1)
        must_match(*costs, f"{trip} on a side of {side}")
    return peer, own


def report(largest: int) -> None:
    kinds = {
        f"{ground}, {ways} ways": (ground == "Weights", ways == 8)
        for ground in ("Walls", "Weights")
        for ways in (4, 8)
    }
    table("One call on a fresh array: pyastar2d's µs / tilepath's µs", "Side", *kinds, "Geometric mean")
    ratios = []
    for side in (side for side in SIDES if side <= largest):
        results = [race(side, *kind) for kind in kinds.values()]
        ratios.append([peer / own for peer, own in results])
        cells = [f"{figure(peer * 1e6)} / {figure(own * 1e6)} = {times(peer / own)}" for peer, own in results]
        row(str(side), *cells, mean_times(ratios[-1]))
    row("Geometric mean", *map(mean_times, np.transpose(ratios)), mean_times(np.ravel(ratios)))
