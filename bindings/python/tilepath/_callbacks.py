"""Hands Python functions to the engine."""

import functools
import weakref
from collections.abc import Callable
from typing import Any, TypeVar

R = TypeVar("R")


def lend(function: Callable[..., Any], kept: list[object]) -> Callable[..., Any]:
    """A stand-in for `function` that works for as long as `kept` lives.

    The garbage collector can't see into the engine, so a cycle through it would never be freed.
    """
    kept.append(strong := functools.partial(function))
    return weakref.proxy(strong)


def overridden(
    rule: object, base: type, names: list[str], kept: list[object]
) -> list[Callable[..., Any] | None]:
    """Lends each of these methods, or `None` where it is the base's, which the engine need not call."""
    methods = [(getattr(rule, name), getattr(base, name)) for name in names]
    return [None if getattr(own, "__func__", None) is usual else lend(own, kept) for own, usual in methods]


def with_method(rule: R, method: str, function: object, name: str, **attributes: object) -> R:
    """Has a rule answer one question with a function."""
    if not isinstance(name, str) or not callable(function):
        raise TypeError("a rule takes a name and then a function")
    vars(rule).update({method: function}, name=name, **attributes)
    return rule
