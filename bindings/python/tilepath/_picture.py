"""Pictures, for notebooks and files."""

from abc import ABC, abstractmethod
from os import PathLike


class Pictured(ABC):
    """Something that shows as a picture in a notebook. It is drawn on the grid as that is now."""

    __slots__ = ()

    @abstractmethod
    def _draw(self, title: str, file: str | PathLike[str] | None) -> str:
        """The picture as SVG, or nothing if it goes to a file."""

    def to_svg(self, title: str = "") -> str:
        """The picture as an SVG document."""
        return self._draw(title, None)

    def save_picture(self, file: str | PathLike[str], title: str = "") -> None:
        """Writes the picture to a file whose name ends in `.png` or `.svg`."""
        self._draw(title, file)

    def _repr_svg_(self) -> str | None:
        return self.to_svg()
