"""Claims about given strategies: their payoff, their guarantee, and the best reply to them."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from exact.base.errors import InputError
from exact.base.game import PLAYERS
from exact.base.proving import G
from exact.base.rationals import with_decimal
from exact.check.lemmas.strategies import Payoff
from exact.claims.context import Context, Finding, audit_number, combine
from exact.claims.readings import judge_as_read
from exact.claims.strategies import Numbers
from exact.families.zero_sum.model import Digits, Model, Weights
from exact.families.zero_sum.play import exploit, measure, read_digits, require_whole


def judge_digits(
    context: Context[G], given: Sequence[Digits], judge: Callable[[Sequence[Numbers]], Finding]
) -> Finding:
    def drift() -> Fraction:
        return sum((digits.drift() for digits in given), Fraction(0))

    return judge_as_read(context, [digits.printed for digits in given], judge, drift)


def audit_payoff(context: Context[G], model: Model) -> Finding:
    if len(context.players()) < 2:
        raise InputError("a payoff needs both 'row' and 'column'")
    given = [read_digits(context, model, player) for player in PLAYERS]
    require_whole(given[1].notation, "a payoff")

    def judge(numbers: Sequence[Numbers]) -> Finding:
        pair = (given[k].notation.strategy(numbers[k]) for k in PLAYERS)
        payoff = context.keep(model.prove_payoff(*pair)).facts_as(Payoff).payoff
        return audit_number(context.number("value"), payoff, "The payoff")

    return judge_digits(context, given, judge)


def audit_guarantee(context: Context[G], model: Model) -> Finding:
    digits = read_digits(context, model, context.player())

    def judge(numbers: Sequence[Numbers]) -> Finding:
        guarantee, data, words = measure(context, digits.notation, numbers[0])
        finding = audit_number(context.number("value"), guarantee, "The guarantee")
        finding.data.update(data)
        finding.notes = [f"The strategy {words}.", *finding.notes * (finding.verdict != "proved")]
        return finding

    return judge_digits(context, [digits], judge)


def audit_best_reply(context: Context[G], model: Model) -> Finding:
    player = context.player()
    if "reply" not in context.fields and "value" not in context.fields:
        raise InputError("a best reply needs 'reply', 'value' or both")
    digits = read_digits(context, model, player)
    require_whole(digits.notation, "a best reply")

    def judge(numbers: Sequence[Numbers]) -> Finding:
        strategy, parts = digits.notation.strategy(numbers[0]), {}
        best, data, _ = exploit(context, model, player, strategy)
        if "reply" in context.fields:
            parts["reply"] = _judge_reply(context, model, player, strategy, best)
        if "value" in context.fields:
            parts["value"] = audit_number(context.number("value"), best, "The best reply's payoff")
        finding = combine(parts)
        finding.data.update(data)
        return finding

    return judge_digits(context, [digits], judge)


def _judge_reply(
    context: Context[G], model: Model, player: int, strategy: Weights, best: Fraction
) -> Finding:
    notation, printed = read_digits(context, model, 1 - player, "reply")
    regrets = notation.regrets(strategy)
    reply = notation.strategy_against(printed.favouring([not r for r in regrets]), strategy)
    pair = (reply, strategy) if player else (strategy, reply)
    payoff = context.keep(model.prove_payoff(*pair)).facts_as(Payoff).payoff
    if payoff == best:
        note = f"It yields {with_decimal(best)}; no reply does better."
        return Finding("proved" if printed.is_legal else "rounded", [note])
    _, words = model.show_reply(1 - player, model.best_reply(player, strategy).strategy)
    notes = [f"It yields {with_decimal(payoff)}, while {words} yields {with_decimal(best)}."]
    regret = notation.least_regret(printed, regrets)
    # Within one distribution, `favouring` finds a best reply whenever the digits hold one.
    if not regret and not printed.is_exact and len(printed.groups) != 1:
        return Finding("undecided", [*notes, "Another reply with these digits may be best."])
    # Both payoffs move with the strategy replied to, so half the difference may be enough.
    return Finding("refuted", notes, exactly=words, gap=regret / 2)
