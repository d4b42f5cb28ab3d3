"""Map files and scenes."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from os import PathLike
from typing import Any, NamedTuple, Self, TypedDict, Unpack

import numpy as np

from . import _native, rule
from ._finder import Finder
from ._grid import Grid
from ._picture import Pictured
from ._types import Cell, CellLike, Engine, Gravity


class Reading(TypedDict, total=False):
    """What a map file leaves unsaid. Each keyword is the command's option of that name."""

    walls: str | Iterable[str]
    """`layer:NAME`, `property:NAME`, `shapes`, `value:1,3`, `empty`, `dark`, `light` or `none`."""
    costs: str
    """`property:NAME`, `value`, `grey`, `grey:BLACK,WHITE` or `none`."""
    legend: Mapping[str, float] | Mapping[int, float]
    """Weights for characters, numbers and names."""
    layers: str | Iterable[str]
    """The editor's layers to look in; by default, all."""
    level: str
    """An LDtk level."""
    threshold: int
    """The darkest grey that counts as light; 128 by default."""
    heights: float
    """Reads an image's greys into the layer `height`, from 0 for black to this for white."""


class Place(NamedTuple):
    """An object or an entity that stands on a map from an editor. Its cell may be off the grid."""

    name: str
    class_: str
    id: str
    cell: Cell
    pixel: tuple[float, float]


class Map(Pictured):
    """A grid from a file, and a finder with the movement and rules that the file gives."""

    def __init__(self, native: _native.Map) -> None:
        self._native, details = native, json.loads(native.details)
        self.grid = Grid._of(native.grid, {})
        """The cells."""
        gravity = details["gravity"] and Gravity(**details["gravity"])
        rules = [_rule(spelled, len(self.grid.origin)) for spelled in details["rules"]]
        self.finder = Finder(self.grid, gravity=gravity, rules=rules, **details["movement"])
        """The file's mover, or the default one."""
        self.title: str | None = details["title"]
        """The title, if the file has one."""
        self.format: str = details["format"]
        """What it was read as: `rows`, `movingai`, `movingai_voxel`, `scene`, `tiled`, `ldtk` or `image`."""
        self.notes: list[str] = details["notes"]
        """Sentences on what was taken as evident."""

    @classmethod
    def read(cls, file: str | PathLike[str], **reading: Unpack[Reading]) -> Self:
        """Reads text rows, CSV, an image, a scene, or a Moving AI, Tiled or LDtk map, as its content tells.

        If it is not evident what is a wall, the `ValueError` lists the candidates. See `Reading`.
        """
        return cls(_native.Map(_readable(file), _keywords(reading)))

    @classmethod
    def parse(cls, content: str | bytes, **reading: Unpack[Reading]) -> Self:
        """Reads a file's content as `read` does the file. Tilesets and levels must be embedded."""
        return cls(_native.Map(_content(content), _keywords(reading)))

    @property
    def places(self) -> list[Place]:
        """The objects or entities."""
        return [Place(*place) for place in self._native.places(None)]

    def places_called(self, name: str) -> list[Place]:
        """The places with this name; failing that, those of this class; failing that, the one of this ID."""
        return [Place(*place) for place in self._native.places(name)]

    def centre(self, cell: CellLike) -> tuple[float, float]:
        """The pixel at the centre of a cell, on a map from an editor."""
        return self._native.centre(cell)

    def cell_at(self, pixel: Iterable[float]) -> Cell:
        """The cell that holds a pixel, on a map from an editor. It may be off the grid."""
        return self._native.cell_at(tuple(pixel))

    def __repr__(self) -> str:
        return f"<Map read as {self.format}: {self.grid!r}>"

    def _draw(self, title: str, file: str | PathLike[str] | None) -> str:
        return self.finder._context.draw(None, title, file)


class Outcome(NamedTuple):
    """A question's answer as a scene spells it, and a sentence for each way it isn't the one expected."""

    answer: dict[str, Any]
    mismatches: list[str]


@dataclass
class Scene:
    """A finder on its grid, and a script of questions and edits.

    The `steps` are as the file spells them, but a `set` has a `weight`, `None` for a wall, for its `tile`.
    """

    finder: Finder
    steps: list[dict[str, Any]] = field(default_factory=list)
    title: str | None = None

    @classmethod
    def read_all(cls, file: str | PathLike[str]) -> list[Self]:
        """Reads and checks all the scenes in a file."""
        return [cls._of(native) for native in _native.read_scenes(_readable(file))]

    @classmethod
    def parse_all(cls, text: str) -> list[Self]:
        """Reads text as `read_all` does a file."""
        return [cls._of(native) for native in _native.read_scenes(_content(text))]

    @classmethod
    def _of(cls, native: _native.Map) -> Self:
        parts = Map(native)
        return cls(parts.finder, json.loads(native.details)["steps"], parts.title)

    def to_json(self) -> str:
        """The text of a scene file. The finder must have only built-in rules, and no `reading`."""
        if self.finder._reading is not None:
            raise ValueError("a scene can't hold a finder's own reading of the grid")
        rules = [added.native for added in self.finder._rules.values()]
        return _native.write_scene(
            self.title, self.finder._native, rules, json.dumps(self.steps, default=_plain)
        )

    def play(self, engine: Engine | None = None) -> list[Outcome]:
        """Takes the steps in order on a copy of the grid, and gives each question's outcome."""
        return [
            Outcome(json.loads(text), wrong) for text, wrong in _native.play_scene(self.to_json(), engine)
        ]


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"a scene's steps can't hold {type(value).__name__}")


def _readable(file: str | PathLike[str]) -> str:
    """The file's name, or the `OSError` that Python raises for one that is missing."""
    os.stat(name := os.fsdecode(file))
    return name


def _content(content: str | bytes) -> tuple[bytes]:
    return (content.encode() if isinstance(content, str) else bytes(memoryview(content)),)


def _keywords(reading: Reading) -> dict[str, Any]:
    if unknown := reading.keys() - Reading.__optional_keys__:
        raise TypeError(f"reading a map has no option {min(unknown)!r}")
    keywords: dict[str, Any] = {**dict.fromkeys(Reading.__optional_keys__), **reading}
    for key in ("walls", "layers"):
        keywords[key] = [keywords[key]] if isinstance(keywords[key], str) else list(keywords[key] or ())
    keywords["legend"] = [(str(key), weight) for key, weight in dict(keywords["legend"] or {}).items()]
    return keywords


def _rule(spelled: dict[str, dict[str, Any]], axes: int) -> rule.AnyRule:
    """A built-in rule from a scene's JSON, which leaves out a z of 0."""
    ((name, fields),) = spelled.items()
    cells = [(*fields.pop(key), 0)[:axes] for key in ("at", "from", "to") if key in fields]
    built: rule.AnyRule = getattr(rule, name.title())(*cells, **fields)
    return built
