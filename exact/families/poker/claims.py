"""Claims about poker. Optima are not unique, so a printed strategy is judged by itself."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial

from exact.base.errors import InputError, located
from exact.base.game import PLAYERS, SIDES, Document
from exact.base.rationals import brief, with_decimal
from exact.check.lemmas.guarantees import Payoff, in_order
from exact.claims.context import Context, Finding, audit_number
from exact.claims.noise import slight_notes
from exact.families.poker import hands
from exact.families.poker.digits import fitted_optima, none_fits, readings
from exact.families.poker.game import PokerGame
from exact.families.poker.hands import Strategy
from exact.families.poker.model import PokerModel, at_face_value, json_form
from exact.families.zero_sum.claims import audit_solution, audit_value_claim, on_model
from exact.families.zero_sum.play import exploit

Own = Context[PokerGame]

_OPEN = "Other numbers with these digits may fit; write them as fractions, or with more digits."


def _read(context: Own, model: PokerModel, player: int, key: str = "") -> Strategy:
    with located(key := key or SIDES[player], InputError):
        return model.read_printed(player, context.fields[key], context.folder)


def _stated(kind: str, player: int, printed: Strategy, **keys: object) -> Document:
    return {"kind": kind, "side": SIDES[player], "strategy": json_form(printed), **keys}


def _is_exact(printed: Strategy) -> bool:
    parts = (part for cuts, chances in printed for part in (cuts, *chances))
    return not any(figure.unit for part in parts for figure in part if figure)


def _ranges(ranges: Sequence[Sequence[Fraction]]) -> str:
    return ", ".join(f"{brief(low)}..{brief(high)}" for low, high in ranges)


def loss_notes(model: PokerModel, player: int, strategy: Strategy) -> list[str]:
    """A loss is what an optimal opponent gains at once, and what that one gains by adapting."""
    pair, notes = in_order(player, strategy, model.optimum[1 - player]), []
    if gaining := hands.gaining_hands(model.tree, 1 - player, pair):
        notes.append(f"The {SIDES[1 - player]} player gains with the hands {_ranges(gaining)}.")
    if losing := hands.gaining_hands(model.tree, player, pair):
        notes.append(
            f"An optimal {SIDES[1 - player]} player already gains against the "
            f"{SIDES[player]} player's hands {_ranges(losing)}."
        )
    return notes


def _audit_strategy(context: Own, model: PokerModel, player: int) -> Finding:
    printed = _read(context, model, player)
    literal, stated = at_face_value(printed), _stated("optimal", player, printed)
    context.keep(model.solution)
    guarantee, data, words = exploit(context, model, player, literal)
    loss = data["loss"] = abs(guarantee - model.value)
    finding = Finding("undecided", [], data, stated=stated)
    if _is_exact(printed):
        optima: Iterable[Strategy] = [] if loss else [literal]
    else:
        optima = (
            () if context.verdict(stated) == "refuted" else fitted_optima(model, player, printed)
        )
        finding.printed = "its thresholds as rounded"
    for optimum in optima:
        context.keep(model.prove_optimal(player, optimum))
        if (verdict := context.verdict(stated)) in ("proved", "rounded"):
            finding.verdict = verdict
            data["exact"], finding.exactly = model.show_reply(player, optimum)
            break
    else:
        if context.verdict(stated) != "refuted" and (found := none_fits(model, player, printed)):
            context.prove(found)
        finding.verdict = context.verdict(stated)
        finding.exactly = model.show_reply(player, model.optimum[player])[1]
    value = with_decimal(model.value)
    if finding.verdict == "proved":
        finding.notes = [
            f"The {SIDES[player]} strategy holds the value {value} against every reply."
        ]
    elif finding.verdict == "rounded":
        finding.notes = [f"An optimum has these digits: {finding.exactly}."]
        finding.notes.append(f"As printed, it misses the value {value} by {with_decimal(loss)}.")
    else:
        opening = "It is not optimal." if _is_exact(printed) else "No optimum fits these digits."
        finding.notes = [*slight_notes(loss), opening] if finding.verdict == "refuted" else [_OPEN]
        finding.notes += [
            f"As printed, it {words}, which misses the value {value} by {with_decimal(loss)}.",
            *loss_notes(model, player, literal),
            f"An optimum is: {finding.exactly}.",
        ]
    return finding


def _judge(
    context: Own,
    model: PokerModel,
    given: dict[int, Strategy],
    stated: Document,
    measure: Callable[[dict[int, Strategy]], Finding],
) -> Finding:
    """Measure one reading of the digits after another, until the checker has a verdict."""
    first = None
    for reading in zip(*(readings(model, k, printed) for k, printed in given.items()), strict=True):
        finding = measure(dict(zip(given, reading, strict=True)))
        first = first or finding
        if (verdict := context.verdict(stated)) != "undecided":
            break
    else:
        finding = Finding(verdict, [*(first.notes if first else ()), _OPEN])
    finding.verdict, finding.stated = verdict, stated
    return finding


def _paid(context: Own, model: PokerModel, pair: dict[int, Strategy]) -> Fraction:
    return context.keep(model.prove_payoff(pair[0], pair[1])).facts_as(Payoff).payoff


def audit_payoff(context: Own, model: PokerModel) -> Finding:
    """Strategies with the printed digits pay the printed number."""
    context.require_pair()
    given, value = {k: _read(context, model, k) for k in PLAYERS}, context.number("value")
    pair = {SIDES[k]: json_form(given[k]) for k in PLAYERS}

    def measure(reading: dict[int, Strategy]) -> Finding:
        return audit_number(value, _paid(context, model, reading), "The payoff")

    return _judge(
        context, model, given, {"kind": "payoff", **pair, "value": value.json_form}, measure
    )


def audit_reply(context: Own, model: PokerModel) -> Finding:
    """What a strategy guarantees, a best reply to it, or both."""
    player = context.player()
    given = {player: _read(context, model, player)}
    has_reply = "reply" in context.fields
    value = context.number("value") if "value" in context.fields or not has_reply else None
    keys = {"value": value.json_form} if value else {}
    if has_reply:
        given[1 - player] = _read(context, model, 1 - player, "reply")
        keys["reply"] = json_form(given[1 - player])

    def measure(reading: dict[int, Strategy]) -> Finding:
        guarantee, data, words = exploit(context, model, player, reading[player])
        finding = audit_number(value, guarantee, "The guarantee") if value else Finding("", [])
        finding.data.update(data)
        finding.notes.insert(0, f"The strategy {words}.")
        if has_reply:
            finding.notes.append(
                f"The reply yields {with_decimal(_paid(context, model, reading))}."
            )
        return finding

    stated = _stated("best-reply" if has_reply else "guarantee", player, given[player], **keys)
    return _judge(context, model, given, stated, measure)


_OPTIMAL = on_model(
    PokerModel, partial(audit_solution, judge=_audit_strategy), "row column value payoffs"
)
KINDS = {
    "value": on_model(PokerModel, audit_value_claim, "value numerator payoffs"),
    "optimal": _OPTIMAL,
    "equilibrium": _OPTIMAL,
    "payoff": on_model(PokerModel, audit_payoff, "row column value"),
    "guarantee": on_model(PokerModel, audit_reply, "row column value"),
    "best-reply": on_model(PokerModel, audit_reply, "row column reply value"),
}
