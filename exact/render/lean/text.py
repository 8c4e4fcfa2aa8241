"""Lean source text: the fixed parts, and the literals that fill them."""

import textwrap
from collections.abc import Iterable
from fractions import Fraction
from importlib.resources import files
from string import Template

from exact.rationals import text


def part(name: str, **fields: object) -> str:
    """A .lean file of this package, with each `$field` filled in."""
    source = files(__package__).joinpath(f"{name}.lean").read_text(encoding="utf-8")
    return Template(source).substitute(fields).rstrip()


def assemble(game: str, strategies: Iterable[str], proof: str) -> str:
    parts = [part("opening"), game, "/-! ## 2. The strategies -/", *strategies, part("mixing")]
    return "\n\n".join([*parts, proof, "#print axioms solved\n"])


def wrapped(code: str) -> str:
    return textwrap.fill(
        code,
        100,
        initial_indent="  ",
        subsequent_indent="   ",
        break_long_words=False,
        break_on_hyphens=False,
    )


def list_literal(items: Iterable[str]) -> str:
    return wrapped(f"[{', '.join(items)}]")


def comment(label: str) -> str:
    """A line comment. `repr` escapes every line break, so no label can reach the code."""
    return "  -- " + repr(label).replace("/-", "/\\x2d").replace("-/", "\\x2d/")


def mix(name: str, move_type: str, pairs: Iterable[tuple[Fraction, object, str]]) -> str:
    """The definition of a mixed strategy, from probabilities, moves and their comments."""
    lines = (f"  ({text(chance)}, {move}),{note}" for chance, move, note in pairs if chance)
    return "\n".join([f"def {name} : List (Rat × {move_type}) := [", *lines, "]"])
