"""Linear forms, as a coefficient for each unknown."""

from collections.abc import Mapping
from typing import Any

Number = Any  # a rational, a float or a rational function; a sum keeps the kind of its parts


def combined(*parts: tuple[Number, Mapping[int, Number]]) -> dict[int, Number]:
    """The sum of linear forms, each times a factor."""
    total: dict[int, Number] = {}
    for factor, terms in parts:
        for unknown, coefficient in terms.items():
            total[unknown] = total.get(unknown, 0) + coefficient * factor
    return {unknown: coefficient for unknown, coefficient in total.items() if coefficient}
