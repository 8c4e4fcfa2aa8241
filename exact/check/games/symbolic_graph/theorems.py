"""Exactly where a claim about strategies holds; and an equilibrium for all the numbers assumed.

The lemmas are in conditions.py and lemmas/regions.py.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...core.facts import Facts
from ...core.game import Conclusion
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_choice, read_list, read_object
from ...lemmas.conditions import Condition, require_covered
from ...lemmas.printed import CONCEPTS
from ...lemmas.regions import Where, check_where, is_in, point_words, read_point, read_region
from ...numbers.multivariate import Point
from ..symbolic.game import read_formulas
from ..symbolic.quotients import Quotient, defined, unsettled
from .conditions import Profile
from .game import SymbolicGraph


@dataclass(frozen=True)
class Conditions(Facts):
    """In a game, where legal strategies meet the profile's needs, the claim lies between these."""

    claim: Json
    words: str
    profile: Profile
    requirements: Sequence[Condition]
    sufficient: Sequence[Condition]
    necessary: Sequence[Condition]


@dataclass(frozen=True)
class Settled(Facts):
    """Exactly where a claim holds, or one point at which it fails."""

    conditions: Conditions
    where: Where | None
    at: Point | None  # the claim fails there


class Case(NamedTuple):
    """Stationary strategies, and the conditions under which they are an equilibrium."""

    when: Sequence[Condition]
    profile: Profile


@dataclass(frozen=True)
class Cases(Facts):
    """Cases that cover the assumptions."""

    cases: Sequence[Case]


def _conditions(game: SymbolicGraph, claim: Json, proof: Json) -> Conditions:
    read_object(claim, "claim", "concept strategies", "formulas reach")
    concept = read_choice(claim["concept"], "claim.concept", "any", "nash", "subgame-perfect")
    words = f"are a {CONCEPTS[concept]}"
    if "reach" in claim:
        goal = game.graph.state(claim["reach"], "claim.reach")
        if concept != "any" or "formulas" not in claim:
            raise Rejected("the chance of reaching a state is claimed of any profile, as a formula")
        game, words = game.reaching(goal), f"reach the state {game.graph.names[goal]!r}"
    profile = Profile(game, claim["strategies"], proof)
    goals = list(profile.legal)
    if "formulas" in claim:
        formulas = read_formulas(claim["formulas"], "claim.formulas", None, game.symbols)
        if not 0 < len(formulas) <= game.graph.players:
            raise Rejected("claim.formulas must give the payoffs of the first one or more players")
        pairs = zip(profile.values, map(Quotient.of, formulas), strict=False)
        goals += [*defined(formulas), *((own[0] - paid).compared("=") for own, paid in pairs)]
        words += " with the chance " if "reach" in claim else " that pays "
        words += ", ".join(map(str, formulas))
    everywhere = profile.best_in(() if concept == "any" else profile.states)
    on_path = profile.best_in(profile.reached) if concept == "nash" else everywhere
    ends = (unsettled(goals + best) for best in (everywhere, on_path))
    return Conditions(claim, words, profile, game.requirements, *ends)


def check_conditions(game: SymbolicGraph, claim: Json, proof: Json) -> Conclusion:
    """List the conditions that a claim needs, without settling them."""
    facts = _conditions(game, claim, proof)
    count = len({*facts.requirements, *facts.profile.needs, *facts.sufficient})
    return (
        f"In {game.describe()}, the stated strategies {facts.words} wherever {count} conditions "
        "that follow from the proof hold.",
        facts,
    )


def check_profile(game: SymbolicGraph, claim: Json, proof: Json) -> Conclusion:
    """A claim about strategies holds exactly in the stated region, or fails at a point."""
    read_object(proof, "proof", "profile defined needs", "where at")
    found = _conditions(game, claim, proof["profile"])
    require_covered(game.assume, [game.requirements], proof["defined"], "proof.defined")
    legal = [*game.assume, *found.profile.legal]
    require_covered(legal, [found.profile.needs], proof["needs"], "proof.needs")
    opening = f"In {game.describe()}, the claim that the stated strategies {found.words}"
    if "where" in proof:
        where = check_where(
            game.symbols,
            game.assume,
            [found.sufficient],
            proof["where"],
            "proof.where",
            [found.necessary],
        )
        return f"{opening} holds {where}.", Settled(found, where, where.at)
    point = read_point(proof.get("at"), "proof.at", game.symbols, game.assume)
    if is_in([found.necessary], point):
        raise Rejected("the claim is not shown to fail at proof.at")
    return f"{opening} fails at {point_words(point)}.", Settled(found, None, point)


def check_equilibrium(game: SymbolicGraph, claim: Json, proof: Json) -> Conclusion:
    """In each case the strategies are a Markov perfect equilibrium, and the cases cover all."""
    listed = read_list(read_object(claim, "claim", "cases")["cases"], "claim.cases")
    read_object(proof, "proof", "defined cover cases")
    require_covered(game.assume, [game.requirements], proof["defined"], "proof.defined")
    cases = []
    for case, own in zip(
        listed, read_list(proof["cases"], "proof.cases", len(listed)), strict=True
    ):
        read_object(case, "each of claim.cases", "when strategies")
        read_object(own, "each of proof.cases", "profile holds")
        (when,) = read_region([case["when"]], "a case's when", game.symbols)
        profile = Profile(game, case["strategies"], own["profile"])
        goals = [*profile.legal, *profile.needs, *profile.best_in(profile.states)]
        require_covered([*game.assume, *when], [goals], own["holds"], "a case's proof")
        cases.append(Case(when, profile))
    require_covered(game.assume, [case.when for case in cases], proof["cover"], "proof.cover")
    return (
        f"In {game.describe()}, the stated cases cover all the numbers assumed, and in each the "
        "stated strategies are an equilibrium from every state.",
        Cases(cases),
    )
