"""Strategies and payoffs that are printed as formulas: proved, or refuted with where they hold."""

from collections.abc import Callable
from fractions import Fraction

from exact.base.errors import InputError
from exact.base.game import SIDES
from exact.base.rationals import to_rational
from exact.check.games.symbolic.play import CONCEPTS
from exact.check.games.symbolic.printed import Judged
from exact.claims.context import ClaimKind, Context, Finding
from exact.claims.fields import given_concept, wrong_concept
from exact.families.protocol import Lazy
from exact.families.symbolic.causes import causes
from exact.families.symbolic.game import SymbolicGame
from exact.families.symbolic.printed import Claimed
from exact.families.symbolic.requests import in_numbers_only
from exact.families.symbolic.witnesses import Search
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
        in_numbers_only(concept, context.prover)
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
        point = {name: Fraction(x) for name, x in (judged.where.at or {}).items()}
        when = judged.where.when
        words = region_text(when, names, game.assumptions.conditions)
        holds = f"only when {words}" if when else "for none of the numbers assumed"
        finding.notes.append(f"{subject} {holds}.")
        finding.exactly = f"holds {holds}"
        finding.data["when"] = region_sympy(when, game.assumptions.own, names)
    if not point:
        finding.notes.append("No rational numbers were found at which it fails.")
    else:
        finding.data["at"] = point
        cause, place = next(causes(game, claimed, point), None), point_text(point, names)
        finding.notes.append(f"At {place}, {cause}." if cause else f"It fails at {place}.")
    return finding


def _subject(game: SymbolicGame, claimed: Claimed) -> str:
    """The start of a sentence that goes on with where."""
    noun = CONCEPTS[claimed.concept].replace("Nash equilibrium", "equilibrium")
    noun = f"{'an' if noun[0] == 'e' else 'a'} {noun}"
    if claimed.concept == "any":
        return "The strategies pay this"
    if game.is_constant_sum and claimed.concept == "nash":
        if not claimed.players:
            return "The formula is the value"
        if len(claimed.players) == 1 and not claimed.has_payoffs:
            fits = "agrees with an optimal one" if claimed.is_partial else "is optimal"
            return f"The {SIDES[claimed.players[0]]} player's strategy {fits}"
    if not claimed.players and claimed.has_payoffs:
        return f"These are the payoffs of {noun}"
    paying = " with these payoffs" if claimed.has_payoffs else ""
    is_whole = len(claimed.players) == game.player_count and not claimed.is_partial
    return f"This is {noun if is_whole else f'part of {noun}'}{paying}"


_PLAY = "row column strategies payoffs value"
_EQUILIBRIUM = ClaimKind(audit_equilibrium, f"{_PLAY} partial concept beliefs")
KINDS = {
    **dict.fromkeys(["equilibrium", "optimal", "value"], _EQUILIBRIUM),
    "payoff": ClaimKind(audit_payoff, _PLAY),
}
