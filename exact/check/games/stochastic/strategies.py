"""Stationary strategies, and a number for each state, as certificates spell them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, cast

from ...core.numerals import are_short_integers, as_integers
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_integer, read_list
from ...numbers.algebraic import Field, Real, named
from ...numbers.enclosures import Enclosure
from ...numbers.scalars import Scalar, sign
from .game import Stochastic

# One move's position, or a weight for each. Weights that are not all integers sum to 1.
Mix = int | list[Any]
Policy = list[Mix]  # by state


def read_policy(game: Stochastic, player: int, node: Json, where: str, field: Field) -> Policy:
    """A stationary strategy: a move or a mix for each state."""
    policy: Policy = []
    for form, entry in zip(game.forms, read_list(node, where, len(game.forms)), strict=True):
        size = len(form.moves[player])
        if type(entry) is int and 0 <= entry < size:
            policy.append(entry)
        else:
            policy.append(read_mix(entry, f"{where}[{len(policy)}]", size, field))
    return policy


def read_mix(node: Json, where: str, size: int, field: Field) -> Mix:
    """One move, whole weights, or probabilities."""
    if type(node) is not list:
        return read_integer(node, f"the move {where}", 0, size - 1)
    if set(map(type, read_list(node, where, size))) == {int}:
        if min(node) < 0 or not any(node):
            raise Rejected(f"the weights {where} must be at least 0, and not all 0")
        return node
    mix = [field.read(chance, where) for chance in node]
    if any(sign(chance) < 0 for chance in mix) or sign(sum(mix) - 1):
        raise Rejected(f"{where} is not a distribution")
    if set(map(type, mix)) == {Fraction}:
        return as_integers(cast(list[Fraction], mix))[0]
    return [chance if sign(chance) else 0 for chance in mix]


def chances(mix: Mix, size: int) -> list[Any]:
    """Each move's probability."""
    if isinstance(mix, int):
        return [Fraction(move == mix) for move in range(size)]
    if set(map(type, mix)) == {int}:
        return [Fraction(weight, sum(mix)) for weight in mix]
    return mix


def known(number: Any) -> Real | Enclosure:
    """A number of a proof, as it may be shown."""
    return number if isinstance(number, Enclosure) else named(number)


def known_chances(game: Stochastic, policy: Policy, player: int, state: int) -> list[Any]:
    """Each move's probability in one state, as it may be shown."""
    return list(map(known, chances(policy[state], len(game.forms[state].moves[player]))))


def read_numbers(game: Stochastic, node: Json, where: str, field: Field) -> Sequence[Scalar]:
    """One for each state."""
    if are_short_integers(read_list(node, where, len(game.names))):
        return list(map(int, node))
    return [field.read(entry, f"each of {where}") for entry in node]


def read_ranks(game: Stochastic, proof: Json, uses: int) -> list[Sequence[int]]:
    """A list for each use of the lemma. One list may serve them all, and none means zeros."""
    if "ranks" not in proof:
        return [[0] * len(game.names)] * uses
    listed = read_list(proof["ranks"], "proof.ranks")
    is_shared = not listed or type(listed[0]) is not list
    lists = [listed] if is_shared else read_list(listed, "proof.ranks", uses)
    for ranks in lists:
        if set(map(type, read_list(ranks, "proof.ranks", len(game.names)))) != {int}:
            raise Rejected("each rank must be an integer")
    return lists * uses if is_shared else lists
