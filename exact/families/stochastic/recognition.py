"""Algebraic values of small games in which simultaneous moves recur."""

from contextlib import suppress
from fractions import Fraction
from operator import truediv
from typing import TYPE_CHECKING

from flint import arb, ctx

from exact.base.errors import Undecided
from exact.base.progress import report
from exact.base.proving import Proposal
from exact.check.core.shapes import Json
from exact.engine.dense.small import solve_small
from exact.numbers.algebraic import SPARE_BITS, Number
from exact.numbers.encoding import Encoder
from exact.numbers.recognition import in_one_field

if TYPE_CHECKING:
    from exact.families.stochastic.solve import Search

MAX_STATES = 40
MAX_CELLS = 400
# The bits to try, each with the most states of recurring simultaneous moves that it is worth.
_ATTEMPTS = ((192, 12), (640, 6), (2048, 4))


def recognise(search: "Search", mixing: int) -> Proposal | None:
    if len(search.stages) > MAX_STATES or sum(len(s.cells) for s in search.stages) > MAX_CELLS:
        return None
    for bits in (bits for bits, most in _ATTEMPTS if mixing <= most):
        report(f"recognising algebraic numbers from {bits:,} bits")
        precision = bits + 3 * SPARE_BITS + 64
        with suppress(Undecided):
            low, _, _ = search.bounds(2**precision)
            with ctx.workprec(bits + 2 * SPARE_BITS):
                values = in_one_field([(arb(entry) / 2**precision).mid() for entry in low], bits)
            if values and (proposal := _with_strategies(search, values)):
                return proposal
    return None


def _with_strategies(search: "Search", values: list[Number]) -> Proposal | None:
    encoder, pair = Encoder(), list[list[Json]]([[], []])
    for stage, targets, value in zip(search.stages, search.graph.targets, values, strict=True):
        table = [
            sum((values[k] * w for k, w in zip(targets[at], weights, strict=True)), Number.of(paid))
            for paid, weights, at in stage.cells
        ]
        rows = [table[i : i + stage.width] for i in range(0, len(table), stage.width)]
        found, *mixes, total = solve_small(rows, truediv)
        if found != value * total * Fraction(stage.denominator):
            return None
        for policy, mix in zip(pair, mixes, strict=True):
            policy.append(encoder.numbers([weight / total for weight in mix]))
    listed = encoder.numbers(values)
    proof = {"values": listed, "row": pair[0], "column": pair[1]}
    return Proposal({"value": listed[0]}, encoder.with_field(proof))
