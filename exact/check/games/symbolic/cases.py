"""Strategies for all the numbers assumed, as formulas in cases.

Lemma. If each case's region implies the conditions of its strategies, and the regions cover the
assumptions, then at any numbers assumed some case applies, and is right. Cases may overlap.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from ...core.facts import Facts
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_list, read_object
from ...lemmas.conditions import require_covered
from ...lemmas.regions import Region, read_region, require_within
from .game import Formulas, Symbolic, read_formulas
from .play import Beliefs, Strategies, noun, read_concept, read_strategies, sufficient
from .quotients import defined, unsettled

T = TypeVar("T")


class Case(NamedTuple):
    """Formulas, and the conditions under which they hold."""

    when: Region
    strategies: Strategies
    payoffs: Formulas
    beliefs: Beliefs


@dataclass(frozen=True)
class Cases(Facts):
    """Cases that cover the assumptions."""

    concept: str
    replier: int | None
    cases: Sequence[Case]


def check_each(
    game: Symbolic,
    claim: Json,
    proof: Json,
    read: Callable[[Json, Json], tuple[T, Region]],
) -> list[tuple[Region, T]]:
    """`read` takes a case and its proof, and gives what it states and a region where that holds."""
    game.require_defined(read_object(proof, "proof", "defined cases cover"))
    nodes, found = read_list(claim["cases"], "claim.cases"), []
    for node, own in zip(nodes, read_list(proof["cases"], "proof.cases", len(nodes)), strict=True):
        stated, enough = read(node, own)
        when = read_region(node["when"], "a case's when", game.symbols)
        require_within(game.assume, when, enough, own["signs"], "a case's signs")
        found.append((when, stated))
    parts = [part for when, _ in found for part in when]
    require_covered(game.assume, parts, proof["cover"], "proof.cover")
    return found


def read_payoffs(game: Symbolic, node: Json, actual: Formulas) -> Formulas:
    """The stated payoffs, which must be these wherever both have a value."""
    payoffs = read_formulas(node, "each of the payoffs", len(actual), game.symbols)
    if not all(stated.same(paid) for stated, paid in zip(payoffs, actual, strict=True)):
        raise Rejected("the strategies do not pay the stated payoffs")
    return payoffs


def in_cases(count: int) -> str:
    """How many cases there are, for a theorem."""
    cases = "one case" if count == 1 else f"{count} cases"
    return f"in {cases} that cover{'s' if count == 1 else ''} all the numbers assumed"


def check_cases(game: Symbolic, claim: Json, proof: Json) -> tuple[str, Cases]:
    """Each case's formulas meet the concept under its conditions, and the cases cover all."""
    concept, replier = read_concept(game, read_object(claim, "claim", "concept cases", "replier"))

    def read(node: Json, own: Json) -> tuple[tuple[Strategies, Formulas, Beliefs], Region]:
        read_object(node, "each of claim.cases", "when strategies payoffs", "trembles")
        read_object(own, "each of proof.cases", "signs")
        strategies = read_strategies(game, node["strategies"], "a case's strategies", game.symbols)
        found = sufficient(game, concept, strategies, node.get("trembles"), replier)
        payoffs = read_payoffs(game, node["payoffs"], found.payoffs)
        conditions = unsettled([*found.conditions, *defined(payoffs)])
        return (strategies, payoffs, found.beliefs), [conditions]

    cases = [Case(when, *stated) for when, stated in check_each(game, claim, proof, read)]
    return (
        f"In {game.describe()}, the stated formulas give a {noun(game, concept, replier)}, with "
        f"its payoffs, {in_cases(len(cases))}.",
        Cases(concept, replier, cases),
    )


def check_value(game: Symbolic, claim: Json, proof: Json) -> tuple[str, Cases]:
    """With a constant sum, an equilibrium's strategies are optimal and its payoff is the value."""
    _, facts = check_cases(game, claim, proof)
    if not game.is_constant_sum or facts.concept != "nash":
        raise Rejected("a value needs a Nash equilibrium of two players with a constant sum")
    words = "the stated formulas give the value and optimal strategies"
    return f"In {game.describe()}, {words}, {in_cases(len(facts.cases))}.", facts
