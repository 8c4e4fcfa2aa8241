"""Results as the JSON of `--json`."""

from fractions import Fraction
from typing import Any

from exact.rationals import text


def to_json(value: Any) -> Any:
    """Fractions become strings and named tuples become objects. Counts stay integers."""
    if isinstance(value, Fraction):
        return text(value)
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: to_json(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return list(map(to_json, value))
    return value
