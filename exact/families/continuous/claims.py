"""The kinds of claim about a continuous game; here, those about its value and its optima."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from exact.base.errors import InputError, Undecided
from exact.base.game import OTHER, SIDES
from exact.check import Theorem
from exact.claims.context import Case, Kind, Ruling, combine
from exact.families.continuous.best_replies import Profile, payoff, payoff_certificate
from exact.families.continuous.formula_claims import rule_on_payoff_formula, rule_on_reply_formula
from exact.families.continuous.payoff_claims import (
    exploit,
    rule_on_best_reply,
    rule_on_guarantee,
    rule_on_payoff,
    solved,
)
from exact.families.continuous.printed import Atoms, figure, read_atoms
from exact.families.continuous.view import atoms, strategy_text
from exact.numbers.algebraic import Number
from exact.numbers.encoding import Strategy, to_number, to_real, to_strategy
from exact.render.algebraic import show, show_briefly


def _unsolved(case: Case) -> Undecided:
    return Undecided(str(case.shared["unsolved"]))


def rule_on_value(case: Case) -> Ruling:
    claimed, theorem = figure(case, "value"), solved(case)
    if theorem.kind != "bounds":
        return claimed.rule(theorem.value, "The value")
    lower, upper = theorem.facts["lower"], theorem.facts["upper"]
    if claimed.meets(Number.of(lower), Number.of(upper)):
        raise _unsolved(case)
    note = f"If the game has a value, it is between {show(lower)} and {show(upper)}."
    return Ruling("refuted", [note], printed=claimed.text)


def _if_optimal(case: Case, side: str, strategy: Strategy, value: Number) -> Any:
    """The strategy as the checker read it, if it is proved to hold the value; else None."""
    if Profile(case.game, side, strategy).best_reply().payoff != value:
        return None
    facts = exploit(case, side, strategy)[0].facts
    return facts["strategy"] if to_number(facts["guarantee"]) == value else None


def _accept(printed: Atoms, strategy: Any) -> Ruling:
    """The ruling when a checked optimum fits the digits."""
    fits, shown = printed.fits(to_strategy(strategy)), strategy_text(strategy)
    if set(fits) == {"exact"}:
        return Ruling("proved", ["It is optimal."], {"exact": atoms(strategy)}, str(printed), shown)
    how = "gives these digits only when truncated" if "truncated" in fits else "rounds to this"
    note = f"The optimal strategy {shown} {how}."
    return Ruling("rounded", [note], {"exact": atoms(strategy)}, str(printed), shown)


def _rule_on_strategy(case: Case, given: str) -> Ruling:
    printed, theorem = read_atoms(case, given), solved(case)
    # With more than two players, the claim is that all of them may use this cutoff.
    side = "column" if case.game.players > 2 else given
    if case.game.players > 2 and len(printed.pairs) > 1:
        raise InputError("with more than two players, give the one cutoff that all of them use")
    facts, literal = theorem.facts, printed.literal()
    if theorem.kind == "bounds":
        return _rule_on_bounds(case, printed, facts)
    value = to_number(theorem.value)
    found = to_strategy(facts[side])
    if set(printed.fits(found)) == {"exact"}:
        return _accept(printed, facts[side])
    for reading in [literal] * printed.is_legal + list(printed.readings()):
        if optimum := _if_optimal(case, side, reading, value):
            return _accept(printed, optimum)
    ruling = _accept(printed, facts[side]) if printed.fits(found) else None
    measured, data, words = exploit(case, side, literal)
    loss = ""
    with suppress(Undecided):
        shortfall = (value - to_number(measured.facts["guarantee"])) * (1 if side == "row" else -1)
        loss = f", which is {show(to_real(shortfall)).lstrip('≈ ')} worse than the value"
    notes = [f"As printed, it {words}{loss}."]
    if ruling:
        ruling.notes += notes
        ruling.data["guarantee"] = data["guarantee"]
        return ruling
    shown = strategy_text(facts[side])
    notes.append(f"An optimal strategy is {shown}.")
    data["nearest"] = atoms(facts[side])
    if printed.is_exact or theorem.kind == "equilibrium" or _is_excluded(case, printed, theorem):
        return Ruling("refuted", notes, data, str(printed), shown)
    notes.append("Another optimum may have these digits; write the numbers exactly.")
    return Ruling("undecided", notes, data, str(printed))


def _rule_on_bounds(case: Case, printed: Atoms, facts: Mapping[str, Any]) -> Ruling:
    measured, data, words = exploit(case, printed.side, printed.literal())
    bound = facts["lower" if printed.side == "row" else "upper"]
    gap = to_number(measured.facts["guarantee"]) - bound
    if printed.is_exact and gap.sign() == (-1 if printed.side == "row" else 1):
        note = f"It {words}, while another strategy holds {show(bound)}."
        return Ruling("refuted", [note], data, str(printed))
    return Ruling("undecided", [f"It {words}.", f"But {_unsolved(case)}."], data, str(printed))


def _is_excluded(case: Case, printed: Atoms, theorem: Theorem) -> bool:
    """Does no optimum fit? Each uses only best replies to the opponent's optimal strategy."""
    side = printed.side
    spans = [(to_number(a), to_number(b), ends) for a, b, ends in theorem.facts["replies"][side]]
    places = [[span for span in spans if at.meets(*span)] for at, _ in printed.pairs]
    chances = [chance for _, chance in printed.pairs]
    if any(not near and chance.value for near, chance in zip(places, chances, strict=True)):
        return True
    if any(len(near) != 1 or near[0][0] != near[0][1] for near in places):
        return False
    # The numbers are now known, so look for one reply that beats all probabilities that fit.
    points, sign = [near[0][0] for near in places], 1 if side == "row" else -1
    ranges = [(max(low, Number.of(0)), high) for low, high in (c.reach for c in chances)]
    shares = [chance.value for chance in chances]
    for _ in range(8):
        strategy = printed.strategy(list(zip(points, shares, strict=True)))
        near = Profile(case.game, side, strategy).best_reply().at.near()
        reply = _rational_reply(case, OTHER[side], near)
        pairs = [{side: [(point, Number.of(1))], OTHER[side]: reply} for point in points]
        gains = [(payoff(case.game, **pair) - to_number(theorem.value)) * sign for pair in pairs]
        shares = _most_gainful(gains, ranges)
        if sum((gain * share for gain, share in zip(gains, shares, strict=True)), Number.of(0)) < 0:
            checked = (case.prove(payoff_certificate(case.game, **pair)) for pair in pairs)
            excesses = (to_number(t.facts["payoff"]) - to_number(theorem.value) for t in checked)
            return [excess * sign for excess in excesses] == gains
    return False


def _rational_reply(case: Case, side: str, near: Any) -> Strategy:
    _, low, high = case.game.player(side)
    return [(Number.of(min(max(near.limit_denominator(10**9), low), high)), Number.of(1))]


def _most_gainful(gains: list[Number], ranges: list[tuple[Number, Number]]) -> list[Number]:
    """The probabilities within the ranges that gain most."""
    shares = [low for low, _ in ranges]
    spare = Number.of(1) - sum(shares, Number.of(0))
    for index in sorted(range(len(gains)), key=gains.__getitem__, reverse=True):
        extra = min(spare, ranges[index][1] - ranges[index][0])
        shares[index], spare = shares[index] + extra, spare - extra
    return shares


def rule_on_optimal(case: Case) -> Ruling:
    return combine({side: _rule_on_strategy(case, side) for side in case.sides()})


def _rivals(theorem: Theorem, side: str) -> Iterator[Strategy]:
    """Pure strategies that may be optimal too, besides the one found."""
    found = to_strategy(theorem.facts[side])
    for span in theorem.facts["replies"][side]:
        low, high = to_number(span.low), to_number(span.high)
        points = [low] if low == high else [low, high, low.middle(high)]
        if low != high and len(found) == 1:
            points += [found[0][0] + (end - found[0][0]) / 2**20 for end in (low, high)]
        yield from (rival for p in points if (rival := [(p, Number.of(1))]) != found)


def rule_on_unique(case: Case) -> Ruling:
    named = any(side in case.fields for side in SIDES)
    side = case.side() if named else case.fields.get("player")
    if side not in SIDES or (named and "player" in case.fields):
        raise InputError("give 'row' or 'column', or else player = \"row\" or \"column\"")
    ruling = _rule_on_strategy(case, side) if named else Ruling("proved", [])
    theorem = solved(case)
    if theorem.kind == "bounds":
        raise _unsolved(case)
    if ruling.verdict in ("refuted", "undecided"):
        return ruling
    if theorem.kind == "equilibrium":
        ruling.notes.append("No other common cutoff is an equilibrium.")
        return ruling
    first, *others = theorem.facts["replies"][side]
    if not others and first.low == first.high:
        ruling.notes.append(
            f"Against the opponent's optimal strategy every number but {show_briefly(first.low)} "
            "does strictly worse, so no other strategy is optimal."
        )
        return ruling
    for rival in _rivals(theorem, side):
        if optimum := _if_optimal(case, side, rival, to_number(theorem.value)):
            both = theorem.facts[side], optimum
            note = f"Both {' and '.join(map(strategy_text, both))} are optimal."
            return Ruling("refuted", [note], printed=ruling.printed)
    raise Undecided(
        "uniqueness is proved only where one number alone is a best reply to an optimum"
    )


KINDS = {
    "value": Kind(rule_on_value, "value"),
    "optimal": Kind(rule_on_optimal, "row column"),
    "unique": Kind(rule_on_unique, "player row column"),
    "payoff": Kind(rule_on_payoff, "row column value"),
    "guarantee": Kind(rule_on_guarantee, "row column value"),
    "best-reply": Kind(rule_on_best_reply, "row column reply value strictly"),
    "payoff-formula": Kind(rule_on_payoff_formula, "when value"),
    "reply-formula": Kind(rule_on_reply_formula, "player reply range ends"),
}
