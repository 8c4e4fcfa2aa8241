"""Claims about given strategies of a continuous game: payoffs, guarantees and best replies."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from exact.base.errors import InputError, Undecided
from exact.base.game import PLAYERS, SIDES, Document
from exact.base.proving import PartlyProved, Proposal, Proved, Prover
from exact.check.core.facts import Play
from exact.check.games.continuous import mixes as checked
from exact.check.lemmas.guarantees import in_order
from exact.check.numbers.algebraic import Real
from exact.claims.context import Context, Details, Finding, combine
from exact.claims.readings import judge_printed
from exact.families import solve
from exact.families.continuous.game import IntervalGame
from exact.families.continuous.play import prove_guarantee, prove_payoff, require_replier
from exact.families.continuous.printed import PrintedMix, figure, read_mix
from exact.families.continuous.reply_view import one_reply, replies_text
from exact.numbers.algebraic import Number
from exact.numbers.encoding import Mix, to_number, to_strategy
from exact.render.algebraic import show


def solved(prover: Prover[IntervalGame]) -> Proved:
    """The game's solution or, failing that, bounds on its value."""
    try:
        return prover.once(solve)
    except PartlyProved as stop:
        certificate = stop.proved.certificate  # a verdict's steps must come from its own prover
        return prover.prove(Proposal(certificate["claim"], certificate["proof"]), kind="bounds")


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
    """What two strategies pay, which this adds to the evidence."""
    pair = in_order(player, own, opposing)
    return context.keep(prove_payoff(context.prover, *pair)).facts_as(checked.Payoff).payoff


def _judge_digits(
    context: Context[IntervalGame],
    players: Sequence[int],
    judge: Callable[[Sequence[Mix]], Finding],
    stated: Document,
) -> Finding:
    def optimum(player: int) -> Iterator[Mix]:
        with suppress(Undecided):
            yield to_strategy(solved(context.prover).theorem.facts_as(Play).strategies[player])

    printed = [read_mix(context, player) for player in players]
    printed = [p if p.is_exact else replace(p, likely=partial(optimum, p.player)) for p in printed]
    return judge_printed(context, printed, judge, stated)


def audit_payoff(context: Context[IntervalGame]) -> Finding:
    """Strategies with the printed digits pay the printed number."""
    context.require_pair()

    def judge(pair: Sequence[Mix]) -> Finding:
        return figure(context, "value").rule(checked_payoff(context, 0, *pair), "The payoff")

    given = {side: read_mix(context, player).json_form for player, side in enumerate(SIDES)}
    stated = {"kind": "payoff", **given, "value": figure(context, "value").json_form}
    return _judge_digits(context, PLAYERS, judge, stated)


def audit_guarantee(context: Context[IntervalGame]) -> Finding:
    """A strategy with the printed digits guarantees the printed number."""
    player = context.player()

    def judge(strategies: Sequence[Mix]) -> Finding:
        facts, data, _ = exploit(context, player, strategies[0])
        finding = figure(context, "value").rule(facts.payoff, "The guarantee")
        finding.data.update(data)
        finding.notes.append(f"Best reply: {replies_text(facts)}.")
        return finding

    stated = read_mix(context, player).stated("guarantee", value=figure(context, "value").json_form)
    return _judge_digits(context, [player], judge, stated)


def audit_best_reply(context: Context[IntervalGame]) -> Finding:
    """The printed response is best, or a best one pays the printed number."""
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

    keys = {"value": figure(context, "value").json_form} if "value" in fields else {}
    if "reply" in fields:
        keys["reply"] = read_mix(context, 1 - player, "reply").json_form
        keys["how"] = "strictly" if context.flag("strictly") else "weakly"
    stated = read_mix(context, player).stated(
        "best-reply" if "reply" in keys else "guarantee", **keys
    )
    return _judge_digits(context, [player], judge, stated)


def _judge_reply(context: Context[IntervalGame], facts: checked.Guarantee) -> Finding:
    printed, shown = read_mix(context, 1 - facts.player, "reply"), replies_text(facts)
    spans = [(to_number(low), to_number(high), ends) for low, high, ends in facts.replies]
    is_only, opposing = len(spans) == 1 and spans[0][0] == spans[0][1], to_strategy(facts.strategy)
    reply = _best_that_fits(printed, spans)
    payoff = checked_payoff(context, facts.player, opposing, reply or printed.literal())
    if reply is None:
        note = f"It yields {show(payoff)}, short of {show(facts.payoff)}; best reply: {shown}."
        return Finding("refuted", [note], {}, str(printed), shown)
    notes = [f"The best reply is {shown}."]
    if context.flag("strictly") and not is_only:
        return Finding("refuted", notes, exactly=shown)
    if is_only and len(printed.pairs) == 1 and printed.total == 1:
        return printed.pairs[0][0].rule(facts.replies[0].low, "The only best reply")
    verdict = "proved" if set(printed.fits(reply)) == {"exact"} else "rounded"
    return Finding(verdict, notes, {"exact": one_reply(facts)}, str(printed), shown)


def _best_that_fits(printed: PrintedMix, spans: list[tuple[Number, Number, str]]) -> Mix | None:
    """A mix with these digits, of numbers in the spans."""
    mix = []
    for (at, _), chance in zip(printed.pairs, printed.chances(), strict=True):
        if chance:
            places = [place for span in spans if (place := at.within(*span)) is not None]
            if not places:
                return None
            mix.append((at.value if at.value in places else places[0], chance))
    return mix if printed.fits(mix) else None
