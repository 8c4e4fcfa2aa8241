"""Claims about given strategies of a continuous game: payoffs, guarantees and best replies."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import product

from exact.base.errors import InputError, Undecided
from exact.base.game import PLAYERS
from exact.base.proving import PartlyProved, Proved, Prover
from exact.check.core.facts import Play
from exact.check.games.continuous import mixes as checked
from exact.check.lemmas.algebraic import Real
from exact.claims.context import Context, Details, Finding, combine
from exact.claims.readings import judge_as_read
from exact.families import solve
from exact.families.continuous.best_replies import fix
from exact.families.continuous.game import ContinuousGame, IntervalGame
from exact.families.continuous.pieces import Terms
from exact.families.continuous.play import prove_guarantee, prove_payoff, require_replier
from exact.families.continuous.printed import Figure, PrintedMix, figure, least_gap, read_mix
from exact.families.continuous.reply_view import one_reply, replies_text
from exact.numbers.algebraic import evaluate
from exact.numbers.encoding import Mix, to_number, to_strategy
from exact.render.algebraic import show


def solved(prover: Prover[IntervalGame]) -> Proved:
    """The game's solution or, failing that, bounds on its value."""
    try:
        return prover.once(solve)
    except PartlyProved as stop:
        return stop.proved


def exploit(
    context: Context[IntervalGame], player: int, strategy: Mix
) -> tuple[checked.Guarantee, Details, str]:
    """The checked guarantee of a strategy: as facts, as data and in words."""
    require_replier(context.game, 1 - player)
    theorem = context.keep(prove_guarantee(context.prover, player, strategy))
    facts, verb = theorem.facts_as(checked.Guarantee), "concedes" if player else "guarantees"
    words = f"{verb} {show(facts.payoff)} (best reply: {replies_text(facts)})"
    return facts, {"guarantee": facts.payoff, "reply": one_reply(facts)}, words


def checked_payoff(context: Context[IntervalGame], player: int, own: Mix, opposing: Mix) -> Real:
    pair = (opposing, own) if player else (own, opposing)
    return context.keep(prove_payoff(context.prover, *pair)).facts_as(checked.Payoff).payoff


def _judge_digits(
    context: Context[IntervalGame],
    players: Sequence[int],
    judge: Callable[[Sequence[Mix]], Finding],
) -> Finding:
    def optimum(player: int) -> Iterator[Mix]:
        with suppress(Undecided):
            yield to_strategy(solved(context.prover).theorem.facts_as(Play).strategies[player])

    printed = [read_mix(context, player) for player in players]
    printed = [p if p.is_exact else replace(p, likely=partial(optimum, p.player)) for p in printed]

    def drift() -> Fraction | None:
        return None if _may_jump(context.game, printed) else _drift(context.game, printed)

    return judge_as_read(context, printed, judge, drift)


def _bound(game: IntervalGame, terms: Terms, player: int | None = None) -> Fraction:
    """A bound on the polynomial's size on the rectangle, or on its slope in a player's number."""
    x, y = (max(-axis.low, axis.high) for axis in (game.row, game.column))
    total = Fraction(0)
    for c, i, j in terms:
        total += abs(c) * x**i * y**j * (i / x if player == 0 else j / y if player == 1 else 1)
    return total


def _drift(game: IntervalGame, printed: Sequence[PrintedMix]) -> Fraction:
    """How far a payoff without jumps can move while the strategies keep their digits."""
    drift = Fraction(0)
    for atoms in printed:
        slope, size = (
            max(_bound(game, p.value, s) for p in game.pieces) for s in (atoms.player, None)
        )
        drift += slope * max(at.unit for at, _ in atoms.pairs)
        drift += 2 * size * sum(chance.unit for _, chance in atoms.pairs)
    return drift


def _may_jump(game: IntervalGame, printed: Sequence[PrintedMix]) -> bool:
    """Could the digits straddle a border between pieces? The redraw game's payoff has no jump."""
    borders = [p for piece in game.pieces for p, _ in piece.when]
    if not isinstance(game, ContinuousGame) or not borders:
        return False
    if len(printed) == 1:
        return any(at.unit for at, _ in printed[0].pairs)
    for p, (x, _), (y, _) in product(borders, printed[0].pairs, printed[1].pairs):
        reach = _bound(game, p, 0) * x.unit + _bound(game, p, 1) * y.unit
        if reach and -reach <= evaluate(fix(p, 0, x.value), y.value) <= reach:
            return True
    return False


def audit_payoff(context: Context[IntervalGame]) -> Finding:
    if len(context.players()) < 2:
        raise InputError("a payoff needs both 'row' and 'column'")

    def judge(pair: Sequence[Mix]) -> Finding:
        return figure(context, "value").rule(checked_payoff(context, 0, *pair), "The payoff")

    return _judge_digits(context, PLAYERS, judge)


def audit_guarantee(context: Context[IntervalGame]) -> Finding:
    player = context.player()

    def judge(strategies: Sequence[Mix]) -> Finding:
        facts, data, _ = exploit(context, player, strategies[0])
        finding = figure(context, "value").rule(facts.payoff, "The guarantee")
        finding.data.update(data)
        finding.notes.append(f"Best reply: {replies_text(facts)}.")
        return finding

    return _judge_digits(context, [player], judge)


def audit_best_reply(context: Context[IntervalGame]) -> Finding:
    player, fields = context.player(), context.fields
    if "reply" not in fields and ("value" not in fields or "strictly" in fields):
        raise InputError("a best reply needs 'reply', 'value' or both; 'strictly' needs 'reply'")

    def judge(strategies: Sequence[Mix]) -> Finding:
        (facts, data, _), parts = exploit(context, player, strategies[0]), {}
        if "reply" in fields:
            parts["reply"] = _judge_reply(context, facts)
        if "value" in fields:
            parts["value"] = figure(context, "value").rule(facts.payoff, "The best reply's payoff")
        finding = combine(parts)
        finding.data.update(data)
        return finding

    return _judge_digits(context, [player], judge)


def _judge_reply(context: Context[IntervalGame], facts: checked.Guarantee) -> Finding:
    printed, shown = read_mix(context, 1 - facts.player, "reply"), replies_text(facts)
    claimed = [at for at, chance in printed.pairs if chance.value]
    spans = [(to_number(low), to_number(high), ends) for low, high, ends in facts.replies]
    is_only = len(spans) == 1 and spans[0][0] == spans[0][1]
    if all(any(at.meets(*span) for span in spans) for at in claimed):
        notes = [f"The best reply is {shown}."]
        if context.flag("strictly") and not is_only:
            return Finding("refuted", notes, exactly=shown)
        if is_only and len(claimed) == 1:
            return claimed[0].rule(facts.replies[0].low, "The only best reply")
        exact = all(any(Figure("", at.value).meets(*s) for s in spans) for at in claimed)
        verdict = "proved" if exact and printed.total == 1 else "rounded"
        return Finding(verdict, notes, {"exact": one_reply(facts)}, str(printed), shown)
    payoff = checked_payoff(context, facts.player, to_strategy(facts.strategy), printed.literal())
    note = f"It yields {show(payoff)}, short of {show(facts.payoff)}; best reply: {shown}."
    # Both payoffs move with the strategy replied to, so half the difference may be enough.
    best = to_number(facts.payoff)
    gap = least_gap(to_number(payoff), best, best) / 2 - _drift(context.game, [printed])
    return Finding("refuted", [note], {}, str(printed), shown, gap=gap)
