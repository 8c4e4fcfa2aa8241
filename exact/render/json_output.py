"""Results as the JSON of `--json`."""

from collections.abc import Mapping
from fractions import Fraction

from exact.base.rationals import text
from exact.check.core.shapes import Json
from exact.check.numbers.algebraic import Root
from exact.check.numbers.enclosures import Enclosure


def to_json(value: object) -> Json:
    """Fractions and formulas become strings; irrationals and named tuples become objects."""
    if isinstance(value, Fraction):
        return text(value)
    if isinstance(value, Root):
        return {
            "polynomial": list(map(text, reversed(value.polynomial))),
            "interval": [text(value.low), text(value.high)],
            "decimal": value.decimal(),
        }
    if isinstance(value, Enclosure):
        return {"interval": [text(value.low), text(value.high)], "decimal": value.decimal()}
    if hasattr(value, "free_symbols"):
        return str(value)
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {key: to_json(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return list(map(to_json, value))
    return value
