"""Takes arrays as users have them, and gives them as the compiled part reads them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._types import WALL


def numeric(values: ArrayLike) -> NDArray[Any]:
    """An array of real numbers or booleans, with no copy if it is one already."""
    if type(values) is not np.ndarray and np.ma.is_masked(values):
        raise TypeError("say what the masked cells hold, such as with array.filled(tilepath.WALL)")
    array = np.asarray(values)
    if array.dtype.kind in "biuf":
        return array
    if array.dtype.kind in "US":
        raise TypeError("expected numbers, but found text; Grid.from_rows reads rows of text")
    if array.dtype.kind != "O":
        raise TypeError(f"expected real numbers, but found {array.dtype}")
    if all(isinstance(value, bool | np.bool_) for value in array.flat):
        return array.astype(np.bool_)
    with _overflow_refused():
        return np.fromiter(map(float, array.flat), np.float64).reshape(array.shape)


def table(values: ArrayLike) -> NDArray[Any]:
    """A numeric array of a shape that a grid can have."""
    array = numeric(values)
    _native.check_size(array.shape)
    return array


def must_fit(array: NDArray[Any], shape: tuple[int, ...]) -> None:
    """Refuses an array of another shape, as one that is `[x, y]` usually is."""
    if array.shape != shape:
        raise ValueError(f"expected an array of shape {shape}, not {array.shape}: arrays are [y, x]")


def packed(array: NDArray[Any], dtype: type[np.generic]) -> NDArray[Any]:
    """The array in this type, aligned and row by row."""
    array = np.ascontiguousarray(array, dtype)
    return array if array.flags.aligned else array.copy()


def mask(values: ArrayLike, *, invert: bool = False) -> NDArray[np.uint8]:
    """A new array with 1 for each value that is true, or else for each that is false."""
    array = table(values)
    return packed(np.logical_not(array) if invert else array.astype(np.bool_), np.bool_).view(np.uint8)


def weights(values: ArrayLike, wall: float | None) -> tuple[NDArray[Any], float]:
    """An array of weights, and the number in it that marks walls."""
    array = table(values)
    if array.dtype.kind == "b":
        if wall not in (True, False):
            raise TypeError(
                "does True mean a wall or open ground? Pass wall=True or wall=False, "
                "or use Grid.from_walls or Grid.from_open"
            )
        return mask(array, invert=bool(wall)), 0.0
    if wall is None:
        return array, WALL
    if isinstance(wall, bool | np.bool_):
        raise TypeError(
            f"wall={wall} is for an array of booleans; for numbers, give the one that marks walls"
        )
    with _overflow_refused(), np.errstate(over="ignore"):
        # Rounded as the array's own numbers are, so that wall=0.1 finds a float32's 0.1.
        return array, float(array.dtype.type(float(wall)) if array.dtype.kind == "f" else wall)


@contextmanager
def _overflow_refused() -> Iterator[None]:
    try:
        yield
    except OverflowError as error:
        raise ValueError(error) from None
