"""Lean source text: the fixed parts, and the literals that fill them."""

import textwrap
from collections.abc import Iterable, Sequence
from fractions import Fraction
from importlib.resources import files
from string import Template

from exact.base.rationals import brief, text
from exact.check.core.numerals import as_integers
from exact.render.lean.limits import require_short

# The first line ties the name to the statement, so that no other theorem can stand in for it.
ACCEPTANCE = "example : _root_.Solution row column := _root_.solved\n#print axioms solved\n"


def part(name: str, **fields: object) -> str:
    """A .lean file of this package, with each `$field` filled in."""
    source = files(__package__).joinpath(f"{name}.lean").read_text(encoding="utf-8")
    return Template(source).substitute(fields).rstrip()


def assemble(game: str, strategies: Iterable[str], proof: str) -> str:
    """The whole file, with the fixed parts around these."""
    parts = [part("opening"), game, part("strategies"), *strategies, part("mixing")]
    return "\n\n".join([*parts, proof, ACCEPTANCE])


def wrapped(code: str) -> str:
    """Indented lines of at most 100 characters, where words allow."""
    return textwrap.fill(
        code,
        100,
        initial_indent="  ",
        subsequent_indent="   ",
        break_long_words=False,
        break_on_hyphens=False,
    )


def list_literal(items: Iterable[str]) -> str:
    """A Lean list, wrapped."""
    return wrapped(f"[{', '.join(items)}]")


def comment(*labels: str) -> str:
    """A line comment. `repr` escapes every line break, so no label can reach the code."""
    return "  -- " + ", ".join(map(repr, labels)).replace("/-", "/\\x2d").replace("-/", "\\x2d/")


def packed(numbers: Sequence[int], bits: int) -> str:
    """One literal that `unpack` reads the numbers from."""
    return hex(int("".join(f"{number:0{bits}b}" for number in reversed(numbers)), 2))


def mix(side: str, move_type: str, moves: Iterable[tuple[Fraction, object, str]]) -> str:
    """The definition of a mixed strategy, from probabilities, moves and their comments."""
    used = [move for move in moves if move[0]]
    weights, total = as_integers([chance for chance, _, _ in used])
    require_short(len(used), total)
    return "\n".join(
        [
            f"/-- Weights out of {brief(total)}. -/",
            f"def {side}Weights : List (Nat × {move_type}) := [",
            *(f"  ({text(w)}, {m}),{note}" for w, (_, m, note) in zip(weights, used, strict=True)),
            "]",
            f"def {side} := inProportion {side}Weights",
        ]
    )
