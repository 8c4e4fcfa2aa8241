"""Strict JSON, and readers that insist on each field's shape. `where` names the field in errors."""

import json
from fractions import Fraction
from typing import Any, NoReturn

from .numerals import Vector, as_integers, brief, read_rational
from .outcomes import Rejected, Undecided
from .work import MAX_BYTES

Json = Any  # raw and unchecked, until one of these readers has been through it


def parse_json(data: bytes) -> Json:
    """JSON with no repeated key, and no number but short integers."""
    if len(data) > MAX_BYTES:
        raise Undecided(f"the certificate is larger than {MAX_BYTES:,} bytes")
    try:
        return json.loads(
            data.decode("utf-8-sig"),
            object_pairs_hook=_without_duplicates,
            parse_int=_small_integer,
            parse_float=_refuse_number,
            parse_constant=_refuse_number,
        )
    except ValueError as error:
        raise Rejected(f"not JSON in UTF-8: {error}") from None
    except RecursionError:
        raise Rejected("the JSON is nested deeper than any certificate") from None


def _without_duplicates(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    node: dict[str, Json] = {}
    for key, value in pairs:
        if key in node:
            raise Rejected(f"the key {key[:40]!r} appears twice")
        node[key] = value
    return node


def _small_integer(digits: str) -> int:
    return int(digits) if len(digits) <= 18 else _refuse_number(digits)


def _refuse_number(spelling: str) -> NoReturn:
    raise Rejected(f"the JSON number {spelling[:40]} is not allowed: rationals are strings")


def read_object(node: Json, where: str, keys: str, optional: str = "") -> dict[str, Json]:
    """An object with all the space-separated `keys`, and no others but the `optional` ones."""
    if type(node) is not dict:
        raise Rejected(f"{where} must be an object")
    for key in keys.split():
        if key not in node:
            raise Rejected(f"{where} lacks the key {key!r}")
    for key in node:
        if key not in keys.split() + optional.split():
            raise Rejected(f"{where} has the unknown key {str(key)[:40]!r}")
    return node


def read_list(node: Json, where: str, length: int | None = None) -> list[Json]:
    """A list, of this length if one is given."""
    if type(node) is not list:
        raise Rejected(f"{where} must be a list")
    if length is not None and len(node) != length:
        raise Rejected(f"{where} has {len(node)} entries and needs {length}")
    return node


def read_integer(node: Json, where: str, lowest: int, highest: int = 10**18 - 1) -> int:
    """An integer within these bounds, both included."""
    if type(node) is not int or not lowest <= node <= highest:
        raise Rejected(f"{where} must be an integer from {lowest} to {highest}")
    return node


def read_text(node: Json, where: str) -> str:
    """A string."""
    if type(node) is not str:
        raise Rejected(f"{where} must be a string")
    return node


def read_choice(node: Json, where: str, *choices: str) -> str:
    """One of these strings."""
    if read_text(node, where) not in choices:
        raise Rejected(f"{where} must be one of: {', '.join(choices)}")
    return str(node)


def read_rationals(node: Json, where: str, length: int | None = None) -> Vector:
    """A list of rationals."""
    entries = read_list(node, where, length)
    return tuple(read_rational(entry, f"{where}[{index}]") for index, entry in enumerate(entries))


def read_distribution(node: Json, where: str, length: int | None = None) -> Vector:
    """Probabilities: none is negative, and they sum to 1."""
    probabilities = read_rationals(node, where, length)
    weights, total = as_integers(probabilities)
    for index, weight in enumerate(weights):
        if weight < 0:
            raise Rejected(f"{where}[{index}] is negative: {brief(probabilities[index])}")
    if sum(weights) != total:
        raise Rejected(f"{where} sums to {brief(Fraction(sum(weights), total))}, not 1")
    return probabilities


def require_equal(claimed: Fraction, actual: Fraction, what: str) -> None:
    """Reject a claimed number that is not the actual one."""
    if claimed != actual:
        raise Rejected(f"{what} is {brief(actual)}, not the claimed {brief(claimed)}")
