"""States given by their tables, as in the JSON format."""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from exact.base.errors import InputError, located, quote
from exact.base.floats import SHORT_DIGITS
from exact.base.game import Raw
from exact.base.rationals import Rational, brief, decimal_text, to_rational, with_decimal
from exact.base.tables import to_labels, to_table
from exact.check.core.numerals import as_integers
from exact.families.stochastic.forms import Cell, Form, Graph, numbered, require_states
from exact.families.tree.chance import (
    Chances,
    evident_fractions,
    face_values,
    read_chances,
    rounding_errors,
)
from exact.families.tree.nodes import distinct_names
from exact.formats.json_text import require_keys

_FLOAT_NOISE = Fraction(1, 10**12)  # a sum this close to 1 is meant as 1
_SLIGHT = Fraction(1, 200)  # a chance of ending this small may be no more than rounding
_chance = lru_cache(maxsize=1024)(to_rational)  # files repeat a few spellings


def read_states(
    states: Raw, start: Raw, floats: bool | None = None
) -> tuple[Graph, list[Hashable]]:
    if not isinstance(states, Mapping) or not states:
        raise InputError("states must map one or more names to their payoffs and next states")
    require_states(len(states))
    start = next(iter(states)) if start is None else start
    if isinstance(start, int) and start not in states:
        start = str(start)  # JSON's keys are text
    if not isinstance(start, Hashable) or start not in states:
        raise InputError(f"the start, {quote(start)}, is not among the states")
    keys = [start, *(key for key in states if key != start)]
    positions, graph = {key: k for k, key in enumerate(keys)}, Graph()
    for key in keys:
        with located(f"the state {quote(key)}"):
            form, targets = _read_state(states[key], positions, floats)
        graph.forms.append(form)
        graph.add(len(graph.forms) - 1, targets)
    return graph, keys


def _read_state(
    node: Raw, positions: Mapping[Hashable, int], floats: bool | None
) -> tuple[Form, list[int]]:
    require_keys(node, "it", ["payoffs"], ["next", "row_labels", "column_labels"])
    with located("payoffs"):
        table = to_table(node["payoffs"])
    shape = len(table), len(table[0])
    following = node.get("next", [[{}] * shape[1]] * shape[0])
    rows = following if isinstance(following, list | tuple) else ()
    if [len(row) if isinstance(row, list | tuple) else 0 for row in rows] != [shape[1]] * shape[0]:
        raise InputError(f"next must be a {shape[0]}×{shape[1]} table, like payoffs")
    cells, targets = [], list[int]()
    for i, (payoffs, row) in enumerate(zip(table, rows, strict=True), 1):
        for j, (payoff, entry) in enumerate(zip(payoffs, row, strict=True), 1):
            with located(f"next, row {i}, column {j}"):
                chances = _read_next(entry, positions, floats)
            cells.append(Cell(payoff, tuple(chances.values())))
            targets += chances
    moves = (
        distinct_names(to_labels(node.get(f"{side}_labels"), size, side) or numbered(size))
        for side, size in zip(("row", "column"), shape, strict=True)
    )
    return Form(tuple(moves), tuple(cells)), targets


def _read_next(
    entry: Raw, positions: Mapping[Hashable, int], floats: bool | None
) -> dict[int, Rational]:
    if not isinstance(entry, Mapping):
        raise InputError(f"expected each next state with its chance, not {quote(entry)}")
    for key in entry:
        if key not in positions:
            raise InputError(f"there is no state {quote(key)}")
    given = list(entry.values())
    chances: Sequence[Rational] = [
        _chance(p) if isinstance(p, str) else to_rational(p) for p in given
    ]
    weights, scale = as_integers(chances or [0])
    if min(weights) < 0:
        raise InputError(f"the chance {brief(min(chances))} is negative")
    if sum(weights) != scale or scale > 10**SHORT_DIGITS:
        chances = _allowing_for_rounding(given, floats) if given else chances
    return {positions[key]: p for key, p in zip(entry, chances, strict=True) if p}


def _allowing_for_rounding(given: list[Raw], floats: bool | None) -> Chances:
    """What is left of 1 ends the game, so a sum that may just be rounded down is ambiguous."""
    chances, errors = face_values(given), rounding_errors(given)
    left = 1 - sum(chances)
    if left < 0 and -left > sum(errors):
        raise InputError(f"the chances sum to {with_decimal(1 - left)}, which is above 1")
    if left <= 0:
        return read_chances(given, floats)
    if floats is False or len(given) == 1 or left > sum(errors):
        return chances if floats is False else tuple(map(_meant, chances, given))
    if left < _FLOAT_NOISE or floats:
        return read_chances(given, floats)
    if left <= _SLIGHT or evident_fractions(chances, errors):
        raise InputError(
            f"the chances sum to {decimal_text(1 - left)}, which may be 1 once rounded, or leave a "
            "chance of ending; write them as fractions, such as 1/3 or 333/1000, "
            "or add --no-floats to keep the digits"
        )
    return chances


def _meant(chance: Fraction, given: Raw) -> Fraction:
    """A double that was printed in full is what it is in Python."""
    is_print = isinstance(given, str) and 0 < chance < 1 and repr(float(chance)) == given
    return Fraction(to_rational(float(chance))) if is_print else chance
