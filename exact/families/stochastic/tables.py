"""States given by their tables, as in the JSON format."""

from collections.abc import Hashable, Mapping
from fractions import Fraction
from functools import lru_cache

from exact.base.errors import InputError, located, quote
from exact.base.game import Raw
from exact.base.rationals import Rational, brief, to_rational, with_decimal
from exact.base.tables import to_labels, to_table
from exact.check.core.numerals import as_integers
from exact.families.stochastic.forms import Cell, Form, Graph, numbered, require_states
from exact.families.tree.chance import read_chances, warn_of_rounding
from exact.families.tree.nodes import distinct_names
from exact.formats.json_text import require_keys

_FLOAT_NOISE = 10**9  # a sum this close to 1 is meant as 1, and not as a chance of ending
_chance = lru_cache(maxsize=1024)(to_rational)  # files repeat a few spellings


def read_states(states: Raw, start: Raw) -> tuple[Graph, list[Hashable]]:
    if not isinstance(states, Mapping) or not states:
        raise InputError("states must map one or more names to their payoffs and next states")
    require_states(len(states))
    start = next(iter(states)) if start is None else start
    if isinstance(start, int) and start not in states:
        start = str(start)  # JSON's keys are text
    if not isinstance(start, Hashable) or start not in states:
        raise InputError(f"the start, {quote(start)}, is not among the states")
    keys = [start, *(key for key in states if key != start)]
    positions, graph, roundings = {key: k for k, key in enumerate(keys)}, Graph(), list[str]()
    for key in keys:
        with located(f"the state {quote(key)}"):
            form, targets = _read_state(states[key], positions, roundings)
        graph.forms.append(form)
        graph.add(len(graph.forms) - 1, targets)
    warn_of_rounding(roundings)
    return graph, keys


def _read_state(
    node: Raw, positions: Mapping[Hashable, int], roundings: list[str]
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
                chances = _read_next(entry, positions, roundings)
            cells.append(Cell(payoff, tuple(chances.values())))
            targets += chances
    moves = (
        distinct_names(to_labels(node.get(f"{side}_labels"), size, side) or numbered(size))
        for side, size in zip(("row", "column"), shape, strict=True)
    )
    return Form(tuple(moves), tuple(cells)), targets


def _read_next(
    entry: Raw, positions: Mapping[Hashable, int], roundings: list[str]
) -> dict[int, Rational]:
    if not isinstance(entry, Mapping):
        raise InputError(f"expected each next state with its chance, not {quote(entry)}")
    for key in entry:
        if key not in positions:
            raise InputError(f"there is no state {quote(key)}")
    chances = [_chance(p) if isinstance(p, str) else to_rational(p) for p in entry.values()]
    weights, scale = as_integers(chances or [0])
    if min(weights, default=0) < 0:
        raise InputError(f"the chance {brief(min(chances))} is negative")
    total, is_decimal = Fraction(sum(weights), scale), any("." in str(p) for p in entry.values())
    if total != 1 and is_decimal and len(chances) > 1 and -1 < (total - 1) * _FLOAT_NOISE < 1:
        fitted, note = read_chances(list(entry.values()))
        chances[:] = fitted
        roundings.append(note)
    elif total > 1:
        raise InputError(f"the chances sum to {with_decimal(total)}, which is above 1")
    return {positions[key]: p for key, p in zip(entry, chances, strict=True) if p}
