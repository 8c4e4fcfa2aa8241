"""The settings that settle an ambiguous file. None means: tell from the file."""

from dataclasses import dataclass, replace
from typing import TypedDict

from exact.base.errors import InputError, located, quote
from exact.base.game import Raw
from exact.base.rationals import to_rational

CHOICES: dict[str, tuple[object, ...]] = {
    "payoffs_for": ("row", "column"),
    "header": (True, False),
    "row_labels": (True, False),
    "decimal": ("point", "comma"),
    "dates": ("month/day", "day/month"),
    "floats": (True, False),
    "pairs": (True, False),
    "symmetric": (True, False),
    "format": ("table", "lrsnash"),
}


class Reading(TypedDict, total=False):
    """The options as keyword arguments."""

    payoffs_for: str | None
    header: bool | None
    row_labels: bool | None
    decimal: str | None
    dates: str | None
    sheet: str | None
    format: str | None
    floats: bool | None
    pairs: bool | None
    diagonal: Raw
    parameter: str | None
    symmetric: bool | None
    assume: Raw
    repeated: Raw


@dataclass(frozen=True)
class ReadOptions:
    """A field for each reading flag."""

    payoffs_for: str | None = None
    header: bool | None = None
    row_labels: bool | None = None
    decimal: str | None = None
    dates: str | None = None
    sheet: str | None = None
    format: str | None = None
    floats: bool | None = None
    pairs: bool | None = None
    diagonal: Raw = None  # a number
    parameter: str | None = None
    symmetric: bool | None = None
    assume: Raw = None  # conditions as text, or a SymPy relation; or a tuple of those
    repeated: Raw = None  # the discount: a number or a symbol

    def under(self, concept: Raw) -> "ReadOptions":
        """Evolutionary stability is about symmetric games, so it reads one table as such."""
        is_implied = concept == "ess" and self.symmetric is None
        return replace(self, symmetric=True) if is_implied else self

    def __post_init__(self) -> None:
        if isinstance(self.assume, list):  # options are keys of a cache
            object.__setattr__(self, "assume", tuple(self.assume))
        for name, choices in CHOICES.items():
            if (value := getattr(self, name)) not in (None, *choices):
                allowed = " or ".join(map(repr, choices))
                raise InputError(f"{name} must be {allowed}, not {quote(value)}")
        if self.parameter is not None:
            from exact.formats.parameter import read_parameters

            read_parameters(self.parameter)
        if self.diagonal is not None:
            with located("diagonal"):
                to_rational(self.diagonal)
