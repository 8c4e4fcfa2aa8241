"""Where a printed claim about symbols holds.

Lemma. A witness gives a whole profile, and a number for each decimal, as formulas. The claim holds
wherever the witness is of the claim's concept and has what was printed. It fails wherever the
conditions that follow from it (see necessary.py) cannot be met.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ...core.facts import Facts
from ...core.game import Conclusion
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_list, read_object
from ...lemmas.conditions import Condition
from ...lemmas.regions import Where, check_where, point_words, read_point, require_within
from ...numbers.multivariate import Poly, Ratio
from .cases import check_value
from .game import Symbolic, read_formulas
from .necessary import Entries, Part, Printed, equal, has_digits, necessary, read_printed
from .play import Conditional, noun, read_strategies, sufficient
from .quotients import defined, unsettled


@dataclass(frozen=True)
class Necessary(Facts):
    """Conditions that follow from a printed claim."""

    parts: Sequence[Part]


@dataclass(frozen=True)
class Judged(Facts):
    """The verdict on a printed claim, and exactly where it holds if that is known."""

    printed: Json
    verdict: str
    reason: str
    where: Where | None  # None if only one point was examined


def _witnessed(game: Symbolic, printed: Printed, node: Json) -> tuple[list[Condition], bool]:
    """Where this witness serves; and whether it takes each decimal as it is written."""
    read_object(node, "a witness", "strategies decimals", "trembles")
    strategies = read_strategies(game, node["strategies"], "a witness's strategies", game.symbols)
    numbers = read_formulas(node["decimals"], "its decimals", len(printed.decimals), game.symbols)
    values = dict(zip(sorted(printed.decimals), numbers, strict=True))
    play = sufficient(game, printed.concept, strategies, node.get("trembles"), printed.replier)
    pairs: list[tuple[Entries, Sequence[Ratio]]] = [(printed.payoffs, play.payoffs)]
    for own, actual in zip(printed.strategies, strategies, strict=True):
        pairs += zip(own, actual, strict=True)
    if printed.beliefs.keys() - play.beliefs.keys():
        raise Rejected("chance rules out a set whose beliefs are printed")
    pairs += ((held, play.beliefs[place]) for place, held in printed.beliefs.items())
    found = [*play.conditions, *defined(numbers)]
    for entries, formulas in pairs:
        found += equal([None if x is None else x.substitute(values) for x in entries], formulas)
    for name, digits in printed.decimals.items():
        found += has_digits(values[name], digits)
    is_literal = all(values[name].same(digits.value) for name, digits in printed.decimals.items())
    return unsettled(found), is_literal


def _necessary(game: Symbolic, printed: Printed, proof: Json) -> list[Part]:
    if "solution" not in proof:
        return necessary(game, printed, None)
    node = read_object(proof["solution"], "proof.solution", "claim proof")
    return necessary(game, printed, check_value(game, node["claim"], node["proof"])[1].cases)


def check_conditions(game: Symbolic, claim: Json, proof: Json) -> Conclusion:
    """Works out the conditions of a witness; or without one, those that follow from the claim."""
    printed = read_printed(game, read_object(claim, "claim", "printed")["printed"])
    start = f"In {game.describe()}, wherever it is defined, the printed claim"
    if "witness" in read_object(proof, "proof", "", "witness solution"):
        conditions, _ = _witnessed(game, printed, proof["witness"])
        return f"{start} holds under conditions that were worked out.", Conditional(conditions)
    parts = _necessary(game, printed, proof)
    return f"{start} needs conditions that were worked out.", Necessary(parts)


def _subject(game: Symbolic, printed: Printed) -> str:
    def in_words(entries: Entries) -> str:
        return f"({', '.join('free' if x is None else str(x) for x in entries)})"

    mixes = [mix for own in printed.strategies for mix in own]
    parts = []
    if any(x is not None for mix in mixes for x in mix):
        parts.append(f"the strategies {' '.join(map(in_words, mixes))}")
    if any(x is not None for x in printed.payoffs):
        parts.append(f"the payoffs {in_words(printed.payoffs)}")
    parts += (f"the beliefs {in_words(held)}" for held in printed.beliefs.values())
    words = " and ".join(parts)
    digits = ", ".join(f"{name} has the digits {each}" for name, each in printed.decimals.items())
    words += f" (where {digits})" if digits else ""
    stated = words if 0 < len(words) <= 300 else "what is printed"
    return f"some {noun(game, printed.concept, printed.replier)} has {stated}"


def _conclusion(game: Symbolic, facts: Judged) -> Conclusion:
    return f"In {game.describe()}, {facts.reason}.", facts


def check_holds(game: Symbolic, claim: Json, proof: Json) -> Conclusion:
    """The printed claim holds exactly in the stated region."""
    printed = read_printed(game, read_object(claim, "claim", "printed")["printed"])
    game.require_defined(read_object(proof, "proof", "defined witnesses where", "solution"))
    found = [_witnessed(game, printed, x) for x in read_list(proof["witnesses"], "proof.witnesses")]
    outer = [part.conditions for part in _necessary(game, printed, proof)]
    inner = [conditions for conditions, _ in found]
    where = check_where(game.symbols, game.assume, inner, proof["where"], "proof.where", outer)
    is_rounded = where.verdict == "proved" and not all(is_literal for _, is_literal in found)
    reason = f"{_subject(game, printed)} {where}"
    verdict = "rounded" if is_rounded else where.verdict
    return _conclusion(game, Judged(claim["printed"], verdict, reason, where))


def check_fails(game: Symbolic, claim: Json, proof: Json) -> Conclusion:
    """At the stated numbers, nothing that has the printed digits meets the concept."""
    printed = read_printed(game, read_object(claim, "claim", "printed at")["printed"])
    game.require_defined(read_object(proof, "proof", "defined impossible", "solution"))
    point = read_point(claim["at"], "claim.at", game.symbols, game.assume)
    given = [Condition(Poly.symbol(name) - number, "=") for name, number in point.items()]
    outer = [part.conditions for part in _necessary(game, printed, proof)]
    require_within(given, outer, [], proof["impossible"], "proof.impossible")
    reason = f"at {point_words(point)} it is false that {_subject(game, printed)}"
    return _conclusion(game, Judged(claim["printed"], "refuted", reason, None))
