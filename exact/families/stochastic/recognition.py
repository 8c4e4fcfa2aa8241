"""Algebraic values of small games in which simultaneous moves recur."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from operator import truediv

from flint import arb, ctx

from exact.base.errors import Undecided
from exact.base.progress import report
from exact.base.proving import Proposal
from exact.check.core.shapes import Json
from exact.engine.dense.small import solve_small
from exact.families.stochastic.graph import ranking
from exact.families.stochastic.search import Search
from exact.families.stochastic.stages import Stage
from exact.numbers.algebraic import SPARE_BITS, Number
from exact.numbers.encoding import Encoder
from exact.numbers.recognition import in_one_field

MAX_STATES = 40
MAX_CELLS = 400
# The bits to try, each with the most states of recurring simultaneous moves that it is worth.
_ATTEMPTS = ((192, 12), (640, 6), (2048, 4))


def recognise(
    search: Search, approximate: Callable[[int], list[int]], attempts: int = len(_ATTEMPTS)
) -> Proposal | None:
    """`approximate(bits)` gives the values in fixed point."""
    if len(search.stages) > MAX_STATES or sum(len(s.cells) for s in search.stages) > MAX_CELLS:
        return None
    for bits in (bits for bits, most in _ATTEMPTS[:attempts] if search.mixing <= most):
        report(f"recognising algebraic numbers from {bits:,} bits")
        precision = bits + 3 * SPARE_BITS + 64
        with suppress(Undecided):
            low = approximate(precision)
            with ctx.workprec(bits + 2 * SPARE_BITS):
                values = in_one_field([(arb(entry) / 2**precision).mid() for entry in low], bits)
            if values and (proposal := _with_strategies(search, values)):
                return proposal
    return None


def _with_strategies(search: Search, values: list[Number]) -> Proposal | None:
    encoder, pair = Encoder(), list[list[Json]]([[], []])
    level: list[list[list[list[int]]]] = [[], []]  # for each strategy and state: replies' targets
    for stage, targets, value in zip(search.stages, search.graph.targets, values, strict=True):
        table = [
            sum(
                (values[k] * w for k, w in zip(targets[at], weights, strict=True)),
                Number.of(paid[0]),
            )
            for paid, weights, at in stage.cells
        ]
        rows = [table[i : i + stage.width] for i in range(0, len(table), stage.width)]
        found, *mixes, total = solve_small(rows, truediv)
        if found != value * total * Fraction(stage.denominator):
            return None
        for player, mix in enumerate(mixes):
            pair[player].append(encoder.numbers([weight / total for weight in mix]))
            level[player].append(_level_replies(stage, targets, table, player, mix, found))
    rankings = list(map(ranking, level))
    if any(values[s] > 0 for s in rankings[0].traps) or any(
        values[s] < 0 for s in rankings[1].traps
    ):
        return None  # a reply keeps play going for ever, and so escapes the value
    listed = encoder.numbers(values)
    proof = {"values": listed, "row": pair[0], "column": pair[1]}
    proof["ranks"] = [own.ranks for own in rankings]
    return Proposal({"value": listed[0]}, encoder.with_field(proof))


def _level_replies(
    stage: Stage,
    targets: Sequence[int],
    table: Sequence[Number],
    player: int,
    mix: list[Number],
    level: Number,
) -> list[list[int]]:
    """Where each reply leads that holds the mix to the level and cannot end the game."""
    return [
        [target for cell, _ in played for target in targets[stage.cells[cell][2]]]
        for played in stage.options([0, mix] if player else [mix, 0], 1 - player)
        if not any(stage.may_end[cell] for cell, _ in played)
        and sum((table[cell] * weight for cell, weight in played), Number.of(0)) == level
    ]
