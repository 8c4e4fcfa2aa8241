"""The kinds of claim about a matrix game."""

from fractions import Fraction
from typing import Any

from exact import check
from exact.base.errors import InputError
from exact.base.game import SIDES
from exact.base.rationals import brief, text
from exact.claims.context import Case, Kind, Ruling, combine, rule_on_number
from exact.claims.printed import read_printed
from exact.claims.strategies import find_moves, split_list
from exact.families.table.count import COUNT
from exact.families.table.printed_table import rule_on_table
from exact.families.table.view import payoffs
from exact.families.zero_sum.claims import VALUE, rule_on_value
from exact.families.zero_sum.model import Mix, payoff_certificate
from exact.families.zero_sum.optimal_claims import rule_on_strategy
from exact.families.zero_sum.payoff_claims import (
    Judgement,
    judge_as_read,
    rule_on_best_reply,
    rule_on_guarantee,
    rule_on_payoff,
)
from exact.families.zero_sum.player import Player
from exact.families.zero_sum.uniqueness_claims import rule_on_unique, rule_on_unused

_WORTH = ("value", "payoffs", "numerator")


def rule_on_worth(case: Case) -> Ruling:
    """The value; or, for a game given by both players' payoffs, the two of them."""
    if len(given := [key for key in _WORTH if key in case.fields]) > 1:
        raise InputError(f"give {given[0]!r} or {given[1]!r}, not both")
    pair = case.fields.get("payoffs", case.fields.get("value"))
    if isinstance(pair, str) and ("payoffs" in case.fields or hasattr(case.game, "constant_sum")):
        pair = split_list(pair.strip("() ")) if "," in pair else pair
    if "payoffs" not in case.fields and not isinstance(pair, list | tuple):
        return rule_on_value(case)
    if not isinstance(pair, list | tuple) or len(pair) != 2 or case.game.family != "matrix":
        raise InputError("give one value, or the two players' payoffs in a table")
    printed = list(map(read_printed, pair))
    paid = zip(SIDES, printed, payoffs(case.prove(case.solution())), strict=True)
    return combine({s: rule_on_number(p, x, f"The {s} player's payoff") for s, p, x in paid})


def rule_on_solution(case: Case) -> Ruling:
    """Optimal strategies, with or without what they are worth."""
    has_worth = "value" in case.fields or "payoffs" in case.fields
    sides = [side for side in SIDES if side in case.fields] if has_worth else case.sides()
    parts = {side: rule_on_strategy(Player(case, side)) for side in sides}
    return combine({**parts, "value": rule_on_worth(case)} if has_worth else parts)


def rule_on_dominance(case: Case) -> Ruling:
    player, strictly = Player(case, case.side()), case.flag("strictly")
    arena, other = player.arena, player.opponent
    sign = arena.sign(player.side)

    def judge(mixes: list[Mix]) -> Judgement:
        mix = mixes[0]
        if "over" in case.fields:
            rivals = sorted(set(find_moves(case.fields["over"], player.names)))
        else:
            rivals = [move for move in range(len(player.names)) if mix.get(move) != 1]
        if not rivals:
            raise InputError("there is no other strategy to compare with")
        gains = [sign * payoff for payoff in arena.replies(other.side, mix)[0]]
        # For each reply, the strategy's advantage over its strongest rival.
        margins = [
            min((gain - arena.gain(player.side, rival, reply), rival) for rival in rivals)
            for reply, gain in enumerate(gains)
        ]
        failing = [r for r, (gap, _) in enumerate(margins) if gap < 0 or (strictly and gap == 0)]
        replies = failing[:1] or list(range(len(gains)))
        least, rival = min(margins[reply] for reply in replies)
        claim: dict[str, Any] = {
            "kind": "advantage",
            "side": player.side,
            "strategy": arena.document(player.side, mix),
            "rivals": [move + 1 for move in ([rival] if failing else rivals)],
            "replies": [reply + 1 for reply in replies],
            "advantage": text(least),
        }
        least = case.prove(case.game.certificate(claim, {})).facts["advantage"]
        if not failing:
            note = f"Against every reply it does better than each rival by at least {brief(least)}."
            return Ruling("proved", [note]), Fraction(0)
        pair = {player.side: mix, other.side: {failing[0]: Fraction(1)}}
        gain = sign * check.verify(payoff_certificate(case.game, arena, **pair)).facts["payoff"]
        reply, words = other.show_pure(failing[0])
        note = (
            f"Against {words}, {player.show_pure(rival)[1]} gains {brief(gain - least)} "
            f"and the claimed strategy gains {brief(gain)}."
        )
        data = {"reply": reply, "rival": player.names[rival]}
        return Ruling("refuted", [note], data), -min(margins)[0]

    return judge_as_read([player], judge)


# These serve the search game too.
MOVE_KINDS = {
    "value": VALUE,
    "optimal": Kind(rule_on_solution, "row column value"),
    "payoff": Kind(rule_on_payoff, "row column value"),
    "guarantee": Kind(rule_on_guarantee, "row column value"),
    "best-reply": Kind(rule_on_best_reply, "row column reply value"),
    "unique": Kind(rule_on_unique, "player row column"),
    "unused": Kind(rule_on_unused, "row column"),
}
KINDS = {
    **MOVE_KINDS,
    # A constant-sum pair takes the claims that were written for a general-sum game.
    "value": Kind(rule_on_worth, "value numerator payoffs"),
    **dict.fromkeys(("optimal", "equilibrium"), Kind(rule_on_solution, "row column value payoffs")),
    "count": COUNT,
    "table": Kind(rule_on_table, "table table_for"),
    "dominance": Kind(rule_on_dominance, "row column over strictly"),
}
