"""Claims about given strategies: their payoff, their guarantee, and the best reply to them."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from exact.base.errors import InputError
from exact.base.game import PLAYERS, Document
from exact.base.proving import G
from exact.base.rationals import with_decimal
from exact.check.lemmas.guarantees import Payoff, in_order
from exact.claims.context import Context, Finding, audit_number, combine
from exact.claims.readings import judge_printed
from exact.claims.strategies import Numbers
from exact.families.zero_sum.model import Digits, Model, Weights
from exact.families.zero_sum.play import exploit, measure, read_digits
from exact.families.zero_sum.steering import guaranteeing, paying


def judge_digits(
    context: Context[G],
    given: Sequence[Digits],
    judge: Callable[[Sequence[Numbers]], Finding],
    stated: Document,
    further: Iterable[Sequence[Numbers]] = (),
) -> Finding:
    """Judge a claim on readings of the strategies, once their errors are bounded."""
    for digits in given:
        _bound_errors(context, digits)
    return judge_printed(context, [digits.printed for digits in given], judge, stated, further)


def _bound_errors(context: Context[G], digits: Digits) -> None:
    notation, printed = digits
    if not printed.is_exact and (step := notation.model.prove_spread(notation.player)):
        context.keep(step)


def audit_payoff(context: Context[G], model: Model) -> Finding:
    """Strategies with the printed digits pay the printed number."""
    context.require_pair()
    given = [read_digits(context, model, player) for player in PLAYERS]
    given[1].notation.require_whole("a payoff")

    def judge(numbers: Sequence[Numbers]) -> Finding:
        pair = (given[k].notation.strategy(numbers[k]) for k in PLAYERS)
        payoff = context.keep(model.prove_payoff(*pair)).facts_as(Payoff).payoff
        return audit_number(context.number("value"), payoff, "The payoff")

    pair = {"row": given[0].json_form, "column": given[1].json_form}
    stated = {"kind": "payoff", **pair, "value": context.number("value").json_form}
    return judge_digits(context, given, judge, stated, paying(given, context.number("value")))


def audit_guarantee(context: Context[G], model: Model) -> Finding:
    """A strategy with the printed digits guarantees the printed number."""
    digits = read_digits(context, model, context.player())

    def judge(numbers: Sequence[Numbers]) -> Finding:
        guarantee, data, words = measure(context, digits.notation, numbers[0])
        finding = audit_number(context.number("value"), guarantee, "The guarantee")
        finding.data.update(data)
        others = [] if finding.verdict == "proved" else finding.notes
        finding.notes = [f"The strategy {words}.", *others]
        return finding

    stated = digits.stated("guarantee", value=context.number("value").json_form)
    further = guaranteeing(digits, context.number("value"))
    return judge_digits(context, [digits], judge, stated, further)


def audit_best_reply(context: Context[G], model: Model) -> Finding:
    """The printed response is best, or a best one pays the printed number."""
    player = context.player()
    if "reply" not in context.fields and "value" not in context.fields:
        raise InputError("a best reply needs 'reply', 'value' or both")
    digits = read_digits(context, model, player)
    digits.notation.require_whole("a best reply")
    keys = {"value": context.number("value").json_form} if "value" in context.fields else {}
    reply, stated = None, digits.stated("guarantee", **keys)
    if "reply" in context.fields:
        reply = read_digits(context, model, 1 - player, "reply")
        _bound_errors(context, reply)
        stated = digits.stated("best-reply", reply=reply.json_form, **keys)

    def judge(numbers: Sequence[Numbers]) -> Finding:
        strategy, parts = digits.notation.strategy(numbers[0]), {}
        best, data, _ = exploit(context, model, player, strategy)
        if reply:
            parts["reply"] = _judge_reply(context, reply, strategy, best)
        if "value" in context.fields:
            parts["value"] = audit_number(context.number("value"), best, "The best reply's payoff")
        finding = combine(parts)
        finding.data.update(data)
        return finding

    further = guaranteeing(digits, context.number("value")) if keys else ()
    return judge_digits(context, [digits], judge, stated, further)


def _judge_reply(context: Context[G], digits: Digits, opposing: Weights, best: Fraction) -> Finding:
    notation, printed = digits
    model, player = notation.model, notation.player
    if not printed.has_room():
        return Finding("refuted", ["No strategy has the reply's digits."])
    numbers = printed.favouring([not regret for regret in notation.regrets(opposing)])
    pair = in_order(player, notation.strategy_against(numbers, opposing), opposing)
    payoff = context.keep(model.prove_payoff(*pair)).facts_as(Payoff).payoff
    if payoff == best:
        note = f"It yields {with_decimal(best)}; no reply does better."
        return Finding("proved" if printed.is_legal else "rounded", [note])
    _, words = model.show_reply(player, model.best_reply(1 - player, opposing).strategy)
    note = f"It yields {with_decimal(payoff)}, while {words} yields {with_decimal(best)}."
    return Finding("refuted", [note], exactly=words)
