"""`--simplest`: an optimum with shorter fractions than the plain one, if a search finds it."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from math import lcm

from exact.base.errors import Rejected
from exact.base.proving import G, Proved, Prover
from exact.check import Theorem
from exact.check.core.facts import Play
from exact.families import family

_NO_METHOD = "--simplest has no method for this kind of game, so this is the plain answer."
_NO_GAIN = "--simplest found nothing shorter within its bound on work, so this is the plain answer."
_CEILING = 10**100  # longer denominators are all alike


def simplify(prover: Prover[G], plain: Proved) -> tuple[Proved, str]:
    """The best solution found, and what to tell the user if that is still the plain one."""
    own, best = family(prover.game.family), plain
    if (proposals := own.simpler(prover.game, plain.theorem)) is None:
        return plain, _NO_METHOD

    def length(proved: Proved) -> list[int]:
        return (own.complexity or _denominators)(proved.theorem)

    for proposal in proposals:
        with suppress(Rejected):  # a search in floats may be misled by its tolerances
            best = min(best, prover.prove(proposal, **own.question(prover.game)), key=length)
    return best, _NO_GAIN if best is plain else ""


def denominator(strategy: object) -> int:
    """The least common denominator of a strategy's probabilities."""
    common = 1
    for chance in _chances(strategy):
        if (common := lcm(common, chance.denominator)) > _CEILING:
            return _CEILING
    return common


def _denominators(theorem: Theorem) -> list[int]:
    return sorted(map(denominator, theorem.facts_as(Play).strategies), reverse=True)


def _chances(node: object) -> Iterator[Fraction]:
    if isinstance(node, list | tuple):
        for part in node:
            yield from _chances(part)
    elif isinstance(chance := getattr(node, "probability", node), Fraction):
        yield chance
