"""The kinds of claim about a continuous game; here, those about its value and its optima."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from exact.base.errors import InputError, Undecided
from exact.base.game import SIDES
from exact.base.proving import PartlyProved
from exact.check.games.continuous import mixes as checked
from exact.check.lemmas.guarantees import in_order
from exact.claims.context import ClaimKind, Context, Finding, all_of, combine
from exact.families import solve
from exact.families.continuous.best_replies import PayoffCurve, payoff
from exact.families.continuous.formula_claims import audit_payoff_formula, audit_reply_formula
from exact.families.continuous.game import IntervalGame
from exact.families.continuous.payoff_claims import (
    audit_best_reply,
    audit_guarantee,
    audit_payoff,
    checked_payoff,
    exploit,
    solved,
)
from exact.families.continuous.printed import PrintedMix, claims_density, figure, read_mix
from exact.families.continuous.view import atoms, strategy_text
from exact.numbers.algebraic import Number
from exact.numbers.encoding import Mix, to_number, to_real, to_strategy
from exact.render.algebraic import show, show_briefly


def _optimum(context: Context[IntervalGame]) -> checked.Optimum:
    return context.keep(context.prover.once(solve)).facts_as(checked.Optimum)


def audit_value(context: Context[IntervalGame]) -> Finding:
    """The value has the printed digits."""
    claimed, facts = figure(context, "value"), context.keep(solved(context.prover)).facts
    if isinstance(facts, checked.Bounds) and not claimed.meets(
        to_number(facts.bounds[0]), to_number(facts.bounds[1])
    ):
        lower, upper = map(show, facts.bounds)
        note = f"If the game has a value, it is between {lower} and {upper}."
        finding = Finding("refuted", [note], printed=claimed.text)
    else:
        finding = claimed.rule(_optimum(context).value, "The value")
    finding.stated = {"kind": "value", "value": claimed.json_form}
    return finding


def _if_optimal(
    context: Context[IntervalGame], player: int, strategy: Mix, value: Number
) -> checked.Atoms | None:
    """The strategy as the checker read it, if it is proved to hold the value."""
    if PayoffCurve(context.game, player, strategy).best_reply().payoff != value:
        return None
    facts, _, _ = exploit(context, player, strategy)
    return facts.strategy if to_number(facts.payoff) == value else None


def _accept(printed: PrintedMix, strategy: checked.Atoms) -> Finding:
    """The finding when a checked optimum fits the digits."""
    fits, shown = printed.fits(to_strategy(strategy)), strategy_text(strategy)
    if set(fits) == {"exact"}:
        return Finding(
            "proved", ["It is optimal."], {"exact": atoms(strategy)}, str(printed), shown
        )
    how = "gives these digits only when truncated" if "truncated" in fits else "rounds to this"
    note = f"The optimal strategy {shown} {how}."
    return Finding("rounded", [note], {"exact": atoms(strategy)}, str(printed), shown)


def _audit_strategy(context: Context[IntervalGame], player: int) -> Finding:
    printed = read_mix(context, player)
    finding = _judge_strategy(context, printed)
    finding.stated = printed.stated("optimal")
    return finding


def _judge_strategy(context: Context[IntervalGame], printed: PrintedMix) -> Finding:
    is_symmetric, stated = context.game.players > 2, printed.stated("optimal")
    # With more than two players, the claim is that all of them may use this cutoff.
    player = 1 if is_symmetric else printed.player
    if is_symmetric and len(printed.pairs) > 1:
        raise InputError("with more than two players, give the one cutoff that all of them use")
    try:
        facts, literal = _optimum(context), printed.literal()
    except PartlyProved as stop:
        return _audit_bounds(context, printed, str(stop))
    value = to_number(facts.value)
    found = to_strategy(facts.strategies[player])
    if set(printed.fits(found)) == {"exact"}:
        return _accept(printed, facts.strategies[player])
    for reading in ([literal] if printed.is_legal else []) + list(printed.readings()):
        if optimum := _if_optimal(context, player, reading, value):
            return _accept(printed, optimum)
    finding = _accept(printed, facts.strategies[player]) if printed.fits(found) else None
    measured, data, words = exploit(context, player, literal)
    loss = ""
    with suppress(Undecided):
        shortfall = (value - to_number(measured.payoff)) * (1 if player == 0 else -1)
        loss = f", which is {show(to_real(shortfall)).lstrip('≈ ')} worse than the value"
    notes = [f"As printed, it {words}{loss}."]
    if finding:
        finding.notes += notes
        finding.data["guarantee"] = data["guarantee"]
        return finding
    shown = strategy_text(facts.strategies[player])
    notes.append(f"An optimal strategy is {shown}.")
    data["nearest"] = atoms(facts.strategies[player])
    if not context.confirms(stated, "refuted"):
        _seek_one_reply(context, printed, facts)
    if context.confirms(stated, "refuted"):
        return Finding("refuted", notes, data, str(printed), shown)
    notes.append("Another optimum may have these digits; write the numbers exactly.")
    return Finding("undecided", notes, data, str(printed))


def _audit_bounds(context: Context[IntervalGame], printed: PrintedMix, stop: str) -> Finding:
    bound = context.keep(solved(context.prover)).facts_as(checked.Bounds).bounds[printed.player]
    _, data, words = exploit(context, printed.player, printed.literal())
    if context.confirms(printed.stated("optimal"), "refuted"):
        note = f"It {words}, while another strategy holds {show(bound)}."
        return Finding("refuted", [note], data, str(printed))
    return Finding("undecided", [f"It {words}.", f"But {stop}."], data, str(printed))


def _seek_one_reply(
    context: Context[IntervalGame], printed: PrintedMix, facts: checked.Optimum
) -> None:
    """Where only the probabilities are in doubt, prove what a reply that beats them all pays."""
    player = printed.player
    spans = [(to_number(a), to_number(b), ends) for a, b, ends in facts.replies[player]]
    places = [[span for span in spans if at.meets(*span)] for at, _ in printed.pairs]
    chances = [chance for _, chance in printed.pairs]
    if any(len(near) != 1 or near[0][0] != near[0][1] for near in places):
        return
    points, sign = [near[0][0] for near in places], 1 if player == 0 else -1
    ranges = [(max(low, Number.of(0)), high) for low, high in (c.reach for c in chances)]
    shares = [chance.value for chance in chances]
    for _ in range(8):
        strategy = printed.strategy(list(zip(points, shares, strict=True)))
        near = PayoffCurve(context.game, player, strategy).best_reply().at.near()
        reply = _rational_reply(context, 1 - player, near)
        pure = [[(point, Number.of(1))] for point in points]
        paid = (payoff(context.game, *in_order(player, own, reply)) for own in pure)
        gains = [(each - to_number(facts.value)) * sign for each in paid]
        shares = _most_gainful(gains, ranges)
        if sum((gain * share for gain, share in zip(gains, shares, strict=True)), Number.of(0)) < 0:
            for own in pure:
                checked_payoff(context, player, own, reply)
            return


def _rational_reply(context: Context[IntervalGame], player: int, near: Fraction) -> Mix:
    _, low, high = context.game.axis(player)
    return [(Number.of(min(max(near.limit_denominator(10**9), low), high)), Number.of(1))]


def _most_gainful(gains: list[Number], ranges: list[tuple[Number, Number]]) -> list[Number]:
    """The probabilities within the ranges that gain most."""
    shares = [low for low, _ in ranges]
    spare = Number.of(1) - sum(shares, Number.of(0))
    for index in sorted(range(len(gains)), key=gains.__getitem__, reverse=True):
        extra = min(spare, ranges[index][1] - ranges[index][0])
        shares[index], spare = shares[index] + extra, spare - extra
    return shares


def audit_optimal(context: Context[IntervalGame]) -> Finding:
    """Optimal strategies have the printed digits, or the printed densities."""
    if claims_density(context.fields):
        from exact.families.continuous.general.zero_sum import audit_density

        return audit_density(context)
    findings = {SIDES[k]: _audit_strategy(context, k) for k in context.players()}
    return combine(
        findings | ({"value": audit_value(context)} if "value" in context.fields else {})
    )


def _rivals(facts: checked.Optimum, player: int) -> Iterator[Mix]:
    """Pure strategies that may be optimal too, besides the one found."""
    found = to_strategy(facts.strategies[player])
    for span in facts.replies[player]:
        low, high = to_number(span.low), to_number(span.high)
        points = [low] if low == high else [low, high, low.middle(high)]
        if low != high and len(found) == 1:
            points += [found[0][0] + (end - found[0][0]) / 2**20 for end in (low, high)]
        yield from (rival for p in points if (rival := [(p, Number.of(1))]) != found)


def audit_unique(context: Context[IntervalGame]) -> Finding:
    """The player has just one optimal strategy."""
    named, side = context.players(required=False), context.fields.get("player")
    if ("player" in context.fields) if named else side not in SIDES:
        raise InputError("give 'row' or 'column', or else player = \"row\" or \"column\"")
    player = context.player() if named else SIDES.index(side)
    finding = _audit_strategy(context, player) if named else Finding("proved", [])
    only = {"kind": "unique", "side": SIDES[player]}
    finding.stated = all_of(only, finding.stated) if named else only
    facts = _optimum(context)
    if finding.verdict in ("refuted", "undecided"):
        return finding
    if context.game.players > 2:
        finding.notes.append("No other common cutoff is an equilibrium.")
        return finding
    first, *others = facts.replies[player]
    if not others and first.low == first.high:
        finding.notes.append(
            f"Against the opponent's optimal strategy every number but {show_briefly(first.low)} "
            "does strictly worse, so no other strategy is optimal."
        )
        return finding
    for rival in _rivals(facts, player):
        if optimum := _if_optimal(context, player, rival, to_number(facts.value)):
            both = facts.strategies[player], optimum
            note = f"Both {' and '.join(map(strategy_text, both))} are optimal."
            return Finding("refuted", [note], printed=finding.printed, stated=finding.stated)
    raise Undecided(
        "uniqueness is proved only where one number alone is a best reply to an optimum"
    )


KINDS: dict[str, ClaimKind[IntervalGame]] = {
    "value": ClaimKind(audit_value, "value"),
    **dict.fromkeys(("optimal", "equilibrium"), ClaimKind(audit_optimal, "row column value")),
    "unique": ClaimKind(audit_unique, "player row column"),
    "payoff": ClaimKind(audit_payoff, "row column value"),
    "guarantee": ClaimKind(audit_guarantee, "row column value"),
    "best-reply": ClaimKind(audit_best_reply, "row column reply value strictly"),
    "payoff-formula": ClaimKind(audit_payoff_formula, "when value"),
    "reply-formula": ClaimKind(audit_reply_formula, "player reply range ends"),
}
