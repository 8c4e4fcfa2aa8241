"""Printed decimals. Each is a name `_d1`, `_d2`, ..., since it stands for many numbers.

That a reading lies in its range is proved as regions.py says.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from ....core.facts import Facts
from ....core.game import Conclusion, Game
from ....core.numerals import text
from ....core.outcomes import Rejected
from ....core.shapes import Json, read_object, read_rationals
from .expressions import Comparison, Formula, Piece, between, read_formula, substituted, words
from .game import GeneralGame, Strategy
from .integrals import Lottery, Spread
from .regions import Ledger, Region

Ranges = dict[str, tuple[Fraction, ...]]  # the least and the greatest number for each name


def read_decimals(node: Json, where: str) -> dict[str, Json]:
    """The entries of an object whose keys are names of decimals."""
    if type(node) is not dict or not all(re.fullmatch("_d[0-9]{1,6}", name) for name in node):
        raise Rejected(f"{where} must be an object whose keys are _d1, _d2 and so on")
    return node


def with_decimals(game: GeneralGame, decimals: Mapping[str, object]) -> GeneralGame:
    """For reading formulas that have these names in them."""
    return replace(game, symbols=(*game.symbols, *decimals))


def as_read(strategy: Strategy, values: Mapping[str, Formula]) -> Strategy:
    """With a number for each decimal."""

    def put(formula: Formula) -> Formula:
        return substituted(formula, values)

    if not isinstance(strategy, Lottery):
        return tuple(
            Piece(
                tuple(Comparison(put(formula), relation) for formula, relation in when), put(value)
            )
            for when, value in strategy
        )
    spreads = []
    for spread in strategy.spreads:
        low, high = (None if end is None else put(end) for end in spread.ends)
        spreads.append(Spread(spread.kind, put(spread.formula), low, high))
    return Lottery(tuple((put(at), put(chance)) for at, chance in strategy.atoms), tuple(spreads))


@dataclass(frozen=True)
class Reading(Facts):
    """A number for each decimal, and a range that it lies in."""

    values: dict[str, Formula]
    ranges: Ranges


def list_reading(game: Game, claim: Json, proof: Json, ledger: Ledger) -> Reading:
    """The facts, given the ledger's obligations."""
    read_object(proof, "proof", "signs")
    region, facts = Region(ledger), Reading({}, {})
    for name, node in read_decimals(
        read_object(claim, "claim", "numbers")["numbers"], "claim.numbers"
    ).items():
        read_object(node, "each of claim.numbers", "value range")
        facts.values[name] = read_formula(node["value"], "a number", ())
        low, high = facts.ranges[name] = read_rationals(node["range"], "a number's range", 2)
        region.require_all(between(facts.values[name], low, high, ">="), "a number is in its range")
    return facts


def ranges_words(ranges: Ranges) -> str:
    """Where each decimal lies, for a reader."""
    return ", ".join(f"{x} is in [{text(low)}, {text(high)}]" for x, (low, high) in ranges.items())


def check_reading(game: Game, claim: Json, proof: Json) -> Conclusion:
    """Each formula that stands for a decimal lies within its stated range."""
    ledger = Ledger.of(proof)
    facts = list_reading(game, claim, proof, ledger)
    ledger.require_all_used()
    values = ", ".join(f"{name} = {words(value)}" for name, value in facts.values.items())
    return f"With {values}, {ranges_words(facts.ranges)}.", facts
