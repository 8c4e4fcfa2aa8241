"""Results as the JSON of `--json`."""

from fractions import Fraction
from typing import Any

from exact.base.rationals import text
from exact.check.lemmas.algebraic import Root, read_root


def to_json(value: Any) -> Any:
    """Fractions and formulas become strings; irrationals and named tuples become objects."""
    if isinstance(value, Fraction):
        return text(value)
    if isinstance(value, Root):
        return {
            "polynomial": list(map(text, reversed(value.polynomial))),
            "interval": [text(value.low), text(value.high)],
            "decimal": value.decimal(),
        }
    if hasattr(value, "free_symbols"):
        return _from_sympy(value)
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: to_json(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return list(map(to_json, value))
    return value


def _from_sympy(value: Any) -> Any:
    from exact.numbers.expressions import algebraic_document
    from exact.render.algebraic import ORIGINS

    if value.free_symbols:
        return str(value)
    if value in ORIGINS:
        return to_json(ORIGINS[value])
    node = algebraic_document(value)
    return node if isinstance(node, str) else to_json(read_root(node, "a result"))
