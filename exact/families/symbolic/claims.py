"""Strategies and payoffs that are printed as formulas: proved, or refuted with where they hold."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from exact.base.errors import InputError, quote
from exact.base.game import SIDES
from exact.base.rationals import brief, to_rational
from exact.check.games.symbolic.play import CONCEPTS
from exact.check.games.symbolic.printed import Judged
from exact.check.numbers.multivariate import Point, Ratio
from exact.claims.context import ClaimKind, Context, Finding
from exact.claims.fields import given_concept, player_title, wrong_concept
from exact.families.protocol import Lazy
from exact.families.symbolic.equilibria import best_payoff, with_reply
from exact.families.symbolic.game import SymbolicGame
from exact.families.symbolic.printed import Claimed
from exact.families.symbolic.requests import needs_numbers
from exact.families.symbolic.witnesses import Search
from exact.families.tree.general_sum.play import payoffs_of
from exact.families.tree.general_sum.solve import quasi_perfect
from exact.render.formulas import point_text, region_sympy, region_text

Own = Context[SymbolicGame]

# Concepts whose claims have an audit of their own.
BY_CONCEPT: dict[str, Callable[[Own], Finding]] = {"ess": Lazy("symbolic_ess.claims:audit")}


def audit_equilibrium(context: Own) -> Finding:
    """Has some equilibrium of the concept these strategies, payoffs and beliefs?"""
    game, concept = context.game, given_concept(context.fields)
    if concept in BY_CONCEPT:
        return BY_CONCEPT[concept](context)
    if concept not in CONCEPTS:
        needs_numbers(context.prover)
    if game.shape and concept in ("subgame-perfect", "sequential"):
        raise wrong_concept(concept)
    claimed = Claimed(game, context.fields, context.folder, concept, context.flag("partial"))
    if not (claimed.players or claimed.has_payoffs or "beliefs" in claimed.document):
        raise InputError("this kind of claim needs strategies, 'payoffs' or 'value'")
    return _judge(context, claimed)


def audit_payoff(context: Own) -> Finding:
    """What do these strategies pay, whether or not they are an equilibrium?"""
    claimed = Claimed(context.game, context.fields, context.folder, "any", False)
    if len(claimed.players) < context.game.player_count or not claimed.has_payoffs:
        raise InputError("a payoff claim needs a strategy for each player, and 'payoffs'")
    return _judge(context, claimed)


def _judge(context: Own, claimed: Claimed) -> Finding:
    game, proposal = context.game, Search(context.prover, claimed).proposal()
    judged = context.prove(proposal, printed=claimed.document).facts_as(Judged)
    finding = Finding(judged.verdict, [], stated={"kind": "formulas", **claimed.document})
    names, subject = game.assumptions.names, _subject(game, claimed)
    if judged.verdict in ("proved", "rounded"):
        digits = ", to the printed digits," if judged.verdict == "rounded" else ""
        finding.notes.append(f"{subject}{digits} for all the numbers assumed.")
        return finding
    if judged.where is None:
        point = {name: Fraction(to_rational(x)) for name, x in proposal.claim["at"].items()}
        finding.notes.append("Exactly where it holds was not found.")
    else:
        point, when = dict(judged.where.at or {}), judged.where.when
        words = region_text(when, names, game.assumptions.conditions)
        holds = f"only when {words}" if when else "for none of the numbers assumed"
        finding.notes.append(f"{subject} {holds}.")
        finding.exactly = f"holds {holds}"
        finding.data["when"] = region_sympy(when, game.assumptions.own, names)
    if point:
        finding.data["at"] = point
        cause = next(_causes(game, claimed, point), "it fails")
        finding.notes.append(f"At {point_text(point, names)}, {cause}.")
    return finding


def _subject(game: SymbolicGame, claimed: Claimed) -> str:
    """The start of a sentence that goes on with where."""
    noun = CONCEPTS[claimed.concept].replace("Nash equilibrium", "equilibrium")
    noun = f"{'an' if noun[0] == 'e' else 'a'} {noun}"
    if claimed.concept == "any":
        return "The strategies pay this"
    if game.is_constant_sum and claimed.concept == "nash":
        if not claimed.players:
            return "This is the value"
        if len(claimed.players) == 1 and not claimed.has_payoffs:
            is_part = any(None in mix for mix in claimed.strategies[claimed.players[0]])
            fits = "agrees with an optimal one" if is_part else "is optimal"
            return f"The {SIDES[claimed.players[0]]} player's strategy {fits}"
    if not claimed.players and claimed.has_payoffs:
        return f"These are the payoffs of {noun}"
    paying = " with these payoffs" if claimed.has_payoffs else ""
    return f"This is {noun if claimed.is_whole else f'part of {noun}'}{paying}"


def _causes(game: SymbolicGame, claimed: Claimed, point: Point) -> Iterator[str]:
    """What the numeric methods find wrong at the point, with the decimals as they are written."""
    at, tree = {**point, **claimed.literal}, game.at(point)
    mixes = [
        (x, mix)
        for own, sets in zip(claimed.strategies, tree.sets, strict=True)
        for x, mix in zip(sets, own, strict=True)
    ]
    formulas = [
        x for mix in (claimed.payoffs, *(mix for _, mix in mixes)) for x in mix if x is not None
    ]
    if not all(formula.bottom.at(at) for formula in formulas):
        yield "a formula divides by zero"
    for each, mix in mixes:
        chances = {
            name: p.at(at) for name, p in zip(each.actions, mix, strict=True) if p is not None
        }
        for action, chance in chances.items():
            if chance < 0:
                yield f"the probability of {quote(action)} is {brief(chance)}"
        if len(chances) == len(mix) and not claimed.literal and sum(chances.values()) != 1:
            yield f"the probabilities sum to {brief(sum(chances.values()))}"
    if len(claimed.players) == game.player_count and claimed.is_whole:
        profile = [
            [[Ratio.of(p or 0).at(at) for p in mix] for mix in own] for own in claimed.strategies
        ]
        paid = payoffs_of(tree, profile)
        for k in range(game.player_count if claimed.concept != "any" else 0):
            if (gain := best_payoff(tree, k, profile) - paid[k]) > 0:
                move = with_reply(tree, k, profile)[k][0].index(Fraction(1))
                how = (
                    f"playing {quote(tree.sets[k][0].actions[move])}" if game.shape else "deviating"
                )
                yield f"{player_title(k, game.player_count)} gains {brief(gain)} by {how}"
    elif game.is_constant_sum and claimed.concept != "any":
        paid = payoffs_of(tree, quasi_perfect(tree).profile)
    else:
        return
    for k, formula in enumerate(claimed.payoffs):
        if formula is not None and formula.at(at) != paid[k]:
            whose = "the value" if not claimed.players else f"{player_title(k, len(paid))}'s payoff"
            yield f"{whose} is {brief(paid[k])}, and the formula gives {brief(formula.at(at))}"


_PLAY = "row column strategies payoffs value"
_EQUILIBRIUM = ClaimKind(audit_equilibrium, f"{_PLAY} partial concept beliefs")
KINDS = {
    **dict.fromkeys(["equilibrium", "optimal", "value"], _EQUILIBRIUM),
    "payoff": ClaimKind(audit_payoff, _PLAY),
}
