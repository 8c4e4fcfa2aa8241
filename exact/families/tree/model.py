"""The kinds of claim about a game tree."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

from exact.base.errors import InputError, Rejected
from exact.base.game import OTHER, SIDES
from exact.base.rationals import text, with_decimal
from exact.check import Theorem
from exact.claims.context import Case, Kind, Ruling, combine, rule_on_number
from exact.engine.sparse.lp import Infeasible
from exact.families.tree.game import GameTree
from exact.families.tree.printed import PrintedBehaviour, read_behaviour, show_behaviour
from exact.families.tree.solve import (
    Behaviour,
    behaviour_document,
    best_reply,
    expected_payoff,
    realisation_plan,
    safest_within,
)
from exact.families.tree.view import by_name
from exact.families.zero_sum.claims import VALUE

# A truncated range is open above and an LP's is closed, so these parts of it are cut off.
_SHAVINGS = (Fraction(0), Fraction(1, 10**3), Fraction(1, 10**12))
_CHOICES_SHOWN = 6


def rule_on_optimal(case: Case) -> Ruling:
    return combine({side: _rule_on_strategy(case, side) for side in case.sides()})


def _rule_on_strategy(case: Case, side: str) -> Ruling:
    printed = read_behaviour(case, side)
    solution = case.prove(case.solution())
    data, words, reply = _exploit(case, side, printed.scaled())
    loss = data["loss"] = abs(solution.value - data["guarantee"])
    if printed.sums_to_one and loss == 0:
        data["exact"] = by_name(solution.game, side, printed.scaled())
        note = f"It guarantees the value, {with_decimal(solution.value)}; its exploitability is 0."
        return Ruling("proved", [note], data, str(printed))

    if all(part.is_exact for part in printed.given):
        ruling = Ruling("refuted", ["It is not optimal."])
    else:
        ruling = _rule_on_digits(case, solution, side, printed, reply)
    scaled = "" if printed.sums_to_one else " and scaled to sum to 1"
    ruling.notes.append(
        f"As printed{scaled}, it {words}. The value is {with_decimal(solution.value)}, "
        f"so its exploitability is {with_decimal(loss)}."
    )
    ruling.data.update(data)
    ruling.printed = str(printed)
    return ruling


def _rule_on_digits(
    case: Case, solution: Theorem, side: str, printed: PrintedBehaviour, reply: Behaviour
) -> Ruling:
    claim, proof = {"side": side, "value": text(solution.value)}, case.solution()["proof"]
    boxes = [[list(map(text, ends)) for ends in box] for box in printed.boxes()]
    for optimum, answer in _attempts(case.game, solution, side, printed, reply):
        if optimum is not None and printed.fits(optimum):
            fields: dict[str, Any] = {
                "kind": "optimal",
                **claim,
                "strategy": behaviour_document(optimum),
            }
            case.prove(case.game.certificate(fields, {"reply": proof[OTHER[side]]}))
            shown = show_behaviour(printed.sets, optimum)
            is_rounded = printed.fits(optimum, truncated=False)
            how = "rounds to these digits" if is_rounded else "fits if some digits are truncated"
            data = {"exact": by_name(solution.game, side, optimum)}
            return Ruling("rounded", [f"The optimum {shown} {how}."], data, exactly=shown)
        if answer is not None:
            with suppress(Rejected):
                fields = {"kind": "none-within", **claim, "boxes": boxes}
                witness = {**proof, "reply": behaviour_document(answer)}
                case.prove(case.game.certificate(fields, witness))
                return Ruling("refuted", ["No optimum fits these digits."])
    return Ruling("undecided", ["An optimum lies at the very edge of what these digits allow."])


def _attempts(
    game: GameTree, solution: Theorem, side: str, printed: PrintedBehaviour, reply: Behaviour
) -> Iterator[tuple[Behaviour | None, Behaviour | None]]:
    """Optima that may fit the digits, and replies that may show that none does; cheapest first."""
    yield None, reply
    for truncated in (False, True):
        if not all(part.has_room(truncated) for part in printed.given):
            continue
        for guess in (printed.simplest(truncated), list(map(list, solution.facts[side]))):
            if (
                printed.fits(guess, truncated)
                and best_reply(game, side, guess)[0] == solution.value
            ):
                yield guess, None
        for part in _SHAVINGS if truncated else _SHAVINGS[:1]:
            boxes = [
                [(low, high - part * (high - low)) for low, high in box]
                for box in printed.boxes(truncated)
            ]
            with suppress(Infeasible):
                guarantee, strategy, answer = safest_within(game, side, boxes)
                yield (strategy, None) if guarantee == solution.value else (None, answer)


def _exploit(case: Case, side: str, strategy: Behaviour) -> tuple[dict[str, Any], str, Behaviour]:
    """A strategy's checked guarantee, as data and in words, and the reply that enforces it."""
    game, other = case.game, OTHER[side]
    guarantee, reply = best_reply(game, side, strategy)
    claim = {
        "kind": "guarantee",
        "side": side,
        "strategy": behaviour_document(strategy),
        "guarantee": text(guarantee),
    }
    theorem = case.prove(game.certificate(claim, {"reply": behaviour_document(reply)}))
    plan = realisation_plan(game, other, reply)
    sets = zip(game.sets[other], theorem.facts[other], game.sequences[other].before, strict=True)
    choices = {s.name: s.actions[chances.index(1)] for s, chances, before in sets if plan[before]}
    shown = [f"{name}:{action}" for name, action in choices.items()][:_CHOICES_SHOWN]
    words = f"{'guarantees' if side == 'row' else 'concedes'} {with_decimal(guarantee)}"
    if choices:
        words += f" (against {', '.join(shown)}{', ...' * (len(choices) > len(shown))})"
    return {"guarantee": theorem.facts["guarantee"], "reply": choices}, words, reply


def _read_literally(case: Case, side: str) -> Behaviour:
    printed = read_behaviour(case, side)
    if not printed.sums_to_one:
        raise InputError(f"{side}: this kind of claim needs probabilities that sum to exactly 1")
    return printed.scaled()


def rule_on_guarantee(case: Case) -> Ruling:
    side, printed = case.side(), case.number("value")
    data, words, _ = _exploit(case, side, _read_literally(case, side))
    ruling = rule_on_number(printed, data["guarantee"], "The guarantee")
    ruling.data.update(data)
    ruling.notes.append(f"The strategy {words}.")
    return ruling


def rule_on_payoff(case: Case) -> Ruling:
    if len(case.sides()) < 2:
        raise InputError("a payoff needs both 'row' and 'column'")
    pair = {side: _read_literally(case, side) for side in SIDES}
    claim = {
        "kind": "payoff",
        **{side: behaviour_document(pair[side]) for side in SIDES},
        "payoff": text(expected_payoff(case.game, **pair)),
    }
    payoff = case.prove(case.game.certificate(claim, {})).facts["payoff"]
    return rule_on_number(case.number("value"), payoff, "The payoff")


KINDS = {
    "value": VALUE,
    "optimal": Kind(rule_on_optimal, "row column"),
    "payoff": Kind(rule_on_payoff, "row column value"),
    "guarantee": Kind(rule_on_guarantee, "row column value"),
}
