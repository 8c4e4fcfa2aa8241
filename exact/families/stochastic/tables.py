"""States given by their tables, as in the JSON format."""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from itertools import product

from exact.base.errors import InputError, located, quote
from exact.base.floats import SHORT_DIGITS
from exact.base.game import Raw
from exact.base.rationals import Rational, brief, decimal_text, to_rational, with_decimal
from exact.base.tables import to_labels, to_rows, to_table
from exact.check.core.numerals import as_integers
from exact.families.stochastic.forms import (
    Cell,
    Form,
    Formula,
    Graph,
    numbered,
    require_players,
    require_states,
)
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


def read_states(
    states: Raw, start: Raw, floats: bool | None = None, formula: Formula | None = None
) -> tuple[Graph, list[Hashable]]:
    """The graph, with the start first; and each state's key."""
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
            form, targets = _read_state(states[key], positions, floats, formula)
            if graph.forms and _depth(states[key]["payoffs"]) != _depth(states[start]["payoffs"]):
                raise InputError(
                    "its payoffs nest otherwise than the start's; each state needs one level for "
                    "each player, and a player who does not move has one move"
                )
        graph.forms.append(form)
        graph.add(len(graph.forms) - 1, targets)
    return graph, keys


def _is_list(node: Raw) -> bool:
    return isinstance(node, list | tuple) or (type(node).__name__ == "ndarray" and node.ndim > 0)


def _depth(payoffs: Raw) -> int:
    """2 for a table of the row player's payoffs; else one more than there are players."""
    depth = 0
    while _is_list(payoffs) and len(payoffs):
        payoffs, depth = payoffs[0], depth + 1
    return max(depth, 2)


def _flattened(nest: Raw, shape: Sequence[int], fault: str) -> list[Raw]:
    entries = [nest]
    for size in shape:
        if not all(_is_list(entry) and len(entry) == size for entry in entries):
            raise InputError(fault)
        entries = [inner for entry in entries for inner in entry]
    return entries


def _read_payoffs(
    nest: Raw, formula: Formula | None
) -> tuple[list[int], Sequence[tuple[Rational, ...]]]:
    """Each player's number of moves, and the cells."""

    def read(rows: Raw) -> Sequence[tuple[Rational, ...]]:
        return [tuple(map(formula, row)) for row in to_rows(rows)] if formula else to_table(rows)

    if (players := _depth(nest) - 1) == 1:
        table = read(nest)
        return [len(table), len(table[0])], [(paid, -paid) for row in table for paid in row]
    require_players(players)
    shape, node = [], nest
    for _ in range(players):
        shape.append(len(node))
        node = node[0]
    fault = (
        f"it nests {players} levels deep, so it must be a {_size(shape)} table whose every cell "
        f"lists {players} payoffs"
    )
    numbers = _flattened(nest, [*shape, players], fault)
    with located("with a row for each cell and a column for each player", InputError):
        return shape, read([numbers[k : k + players] for k in range(0, len(numbers), players)])


def _size(shape: Sequence[int]) -> str:
    return "×".join(map(str, shape))


def _read_moves(node: Raw, shape: Sequence[int]) -> tuple[tuple[str, ...], ...]:
    given = [node.get("row_labels"), node.get("column_labels")]
    titles = ["row", "column"] if len(shape) == 2 else ["move"] * len(shape)
    if "labels" in node or len(shape) > 2:
        if given != [None, None]:
            raise InputError("give 'labels', a list for each player; or for two, row_labels")
        fault = f"labels must have a list, or null, for each of the {len(shape)} players"
        given = _flattened(node.get("labels", [None] * len(shape)), [len(shape)], fault)
    return tuple(
        distinct_names(to_labels(own, size, title) or numbered(size))
        for own, size, title in zip(given, shape, titles, strict=True)
    )


def _read_state(
    node: Raw, positions: Mapping[Hashable, int], floats: bool | None, formula: Formula | None
) -> tuple[Form, list[int]]:
    require_keys(node, "it", ["payoffs"], ["next", "labels", "row_labels", "column_labels"])
    with located("payoffs"):
        shape, payoffs = _read_payoffs(node["payoffs"], formula)
    following: list[Raw] = [{}] * len(payoffs)
    if "next" in node:
        fault = f"next must be a {_size(shape)} table, like payoffs"
        following = _flattened(node["next"], shape, fault)
    cells, targets = [], list[int]()
    for moves, paid, entry in zip(product(*map(numbered, shape)), payoffs, following, strict=True):
        place = "row {}, column {}".format(*moves) if len(shape) == 2 else ", ".join(moves)
        with located(f"next, {place}"):
            chances = _read_next(entry, positions, floats, formula)
        cells.append(Cell(paid, tuple(chances.values())))
        targets += chances
    return Form(_read_moves(node, shape), tuple(cells)), targets


def _read_next(
    entry: Raw, positions: Mapping[Hashable, int], floats: bool | None, formula: Formula | None
) -> dict[int, Rational]:
    if not isinstance(entry, Mapping):
        raise InputError(f"expected each next state with its chance, not {quote(entry)}")
    for key in entry:
        if key not in positions:
            raise InputError(f"there is no state {quote(key)}")
    if formula:
        return {positions[key]: p for key, raw in entry.items() if (p := formula(raw))}
    given = list(entry.values())
    chances: Sequence[Rational] = list(map(to_rational, given))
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
