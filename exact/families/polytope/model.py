"""The kinds of claim about a polytope game."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from exact.base.errors import InputError, Rejected, located, quote
from exact.base.rationals import simplest, text, with_decimal
from exact.claims.context import Case, Kind, Ruling, combine
from exact.claims.strategies import Distribution, read_entries, show_distribution
from exact.engine.sparse.lp import Constraint, Infeasible
from exact.families.polytope.solve import best_reply, equations, saddle
from exact.families.polytope.view import variable_names
from exact.families.zero_sum.claims import VALUE

Point = Sequence[Fraction]


def rule_on_optimal(case: Case) -> Ruling:
    return combine({side: _rule_on_point(case, side) for side in case.sides()})


def _rule_on_point(case: Case, side: str) -> Ruling:
    solution = case.prove(case.solution())
    printed = _read_point(case, side, variable_names(solution.game, side))
    point = [entry.value for entry in printed.entries]
    if fault := _broken_equation(case, side, point):
        if printed.is_exact:
            raise InputError(f"{side}: this is not a strategy: {fault}")
        ruling = _rule_on_digits(case, side, printed)
        ruling.notes.append(f"As printed, it is not a strategy: {fault}.")
    else:
        data = _exploit(case, side, point)
        loss = data["loss"] = abs(solution.value - data["guarantee"])
        if loss == 0:
            note = f"It guarantees the value, {with_decimal(solution.value)}."
            return Ruling("proved", [note], {**data, "exact": tuple(point)}, str(printed))
        ruling = Ruling("refuted", ["It is not optimal."])
        if not printed.is_exact:
            ruling = _rule_on_digits(case, side, printed)
        ruling.data.update(data)
        ruling.notes.append(
            f"As printed, it {'guarantees' if side == 'row' else 'concedes'} "
            f"{with_decimal(data['guarantee'])}, which misses the value "
            f"{with_decimal(solution.value)} by {with_decimal(loss)}."
        )
    ruling.printed = str(printed)
    return ruling


def _read_point(case: Case, side: str, names: Sequence[str]) -> Distribution:
    """A point is printed like a distribution, but need not sum to 1."""
    with located(side, InputError):
        entries = read_entries(case.fields[side], names)
    for name, entry in zip(names, entries, strict=True):
        if entry.value < 0:
            raise InputError(f"{side}: {quote(name)} is negative: {entry}")
    return Distribution(names, entries)


def _broken_equation(case: Case, side: str, point: Point) -> str:
    for index, (terms, total, _) in enumerate(equations(case.game, side)):
        if (actual := sum(entry * point[j] for j, entry in terms.items())) != total:
            sides = f"{with_decimal(actual)}, not {with_decimal(total or 0)}"
            return f"equation {index}, counting from 0, gives {sides}"
    return ""


def _exploit(case: Case, side: str, point: Point) -> dict[str, Any]:
    guarantee, reply, dual = best_reply(case.game, side, point)
    claim = {
        "kind": "guarantee",
        "side": side,
        "strategy": _document(point),
        "guarantee": text(guarantee),
    }
    proof = {"reply": _document(reply), "dual": _document(dual)}
    facts = case.prove(case.game.certificate(claim, proof)).facts
    return {"guarantee": facts["guarantee"], "reply": tuple(reply)}


def _rule_on_digits(case: Case, side: str, printed: Distribution) -> Ruling:
    """Look for an optimum that rounds to the digits, and then for one that they truncate."""
    game, value, found = case.game, case.prove(case.solution()).value, None
    for truncated in (False, True):
        box = printed.box(truncated)
        try:
            found = saddle(game, side, [Constraint({j: 1}, *ends) for j, ends in enumerate(box)])
        except Infeasible:
            continue
        if found.value != value:
            continue
        for point in ([simplest(*ends) for ends in printed.box(False)], found.strategy):
            is_strategy = printed.fits(point) and not _broken_equation(case, side, point)
            if is_strategy and best_reply(game, side, point).value == value:
                _exploit(case, side, point)
                shown = show_distribution(printed.names, point)
                how = "fits if some digits are truncated" if truncated else "rounds to these digits"
                note = f"The optimum {shown} {how}."
                return Ruling("rounded", [note], {"exact": tuple(point)}, exactly=shown)
    if found is None:
        raise InputError(f"{side}: no point with these digits meets the player's equations")
    claim = {"kind": "none-within", "side": side, "value": text(value)}
    proof = {"reply": _document(found.reply), "dual": _document(found.reply_dual)}
    proof["solution"] = case.solution()["proof"]
    with suppress(Rejected):
        case.prove(game.certificate({**claim, "box": printed.box_document()}, proof))
        return Ruling("refuted", ["No optimum fits these digits."])
    return Ruling("undecided", ["An optimum lies at the very edge of what these digits allow."])


def _document(point: Point) -> list[str]:
    return list(map(text, point))


KINDS = {"value": VALUE, "optimal": Kind(rule_on_optimal, "row column")}
