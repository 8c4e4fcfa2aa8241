"""How results show themselves to `print` and to notebooks."""

from abc import ABC, abstractmethod
from typing import Any

from exact.base.detail import in_full
from exact.render.blocks import Block
from exact.render.markup import notebook_fragment


class Displayed(ABC):
    """Anything that gives its summary as blocks."""

    _full = False  # whether to abbreviate nothing

    @abstractmethod
    def _blocks(self) -> list[Block]:
        """The summary that the terminal shows."""

    def __str__(self) -> str:
        from exact.render.terminal import plain_text

        with in_full(self._full):
            return plain_text(self._blocks())

    def _repr_html_(self) -> str:
        with in_full(self._full):
            return notebook_fragment(self._blocks())

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))
