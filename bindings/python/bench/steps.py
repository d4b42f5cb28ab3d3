"""Turns a scene's steps into calls of the public API, for the benchmark and for the tests."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from tilepath import WALL, Finder, rule

# Each question's keys that are arguments rather than keywords.
ARGUMENTS = {
    "find": ["from", "to"],
    "range": ["from", "budget"],
    "field": ["to_any"],
    "chokepoints": ["from_any", "to_any"],
}


def rules_of(spelled: Iterable[dict[str, dict[str, Any]]]) -> list[rule.AnyRule]:
    names = {"from": "start", "to": "end"}
    return [
        getattr(rule, name.title())(**{names.get(key, key): value for key, value in fields.items()})
        for entry in spelled
        for name, fields in entry.items()
    ]


def _as_typed(value: Any) -> Any:
    """Cells become tuples."""
    return tuple(map(_as_typed, value)) if isinstance(value, list) else value


def call_of(finder: Finder, step: dict[str, Any]) -> tuple[str, partial[Any]]:
    """The kind of a step of a `Scene`, and a call that takes it."""
    ((kind, keys),) = (entry for entry in step.items() if entry[0] != "expect")
    options: dict[str, Any] = {
        key: rules_of(value) if key == "rules" else _as_typed(value) for key, value in keys.items()
    }
    if kind != "set":
        arguments = [options.pop(key, None) for key in ARGUMENTS.get(kind, [])]
        method: Callable[..., Any] = getattr(finder, kind)
        return kind, partial(method, *arguments, **options)
    if "layer" in options:
        return kind, partial(
            finder.grid.layers[options["layer"]].__setitem__, options["at"], options["value"]
        )
    return kind, partial(finder.grid.__setitem__, options["at"], options["weight"] or WALL)
