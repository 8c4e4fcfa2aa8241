"""Claims that a formula gives a continuous game's payoff, or a best reply, over a range."""

from contextlib import suppress
from typing import Any

from exact.base.errors import InputError, Undecided, located
from exact.base.game import OTHER, SIDES
from exact.claims.context import Case, Ruling
from exact.families.continuous import formulas
from exact.families.continuous.best_replies import fix, payoff_certificate
from exact.families.continuous.formulas import Counterexample, Formula, Interval, Mismatch
from exact.families.continuous.payoff_claims import exploit, require_replier
from exact.families.continuous.pieces import Expander, Piece
from exact.families.continuous.printed import Figure, read_figure
from exact.families.continuous.reply_view import replies_text
from exact.numbers.algebraic import Number, evaluate
from exact.numbers.encoding import to_number, to_real
from exact.numbers.expressions import formula_document
from exact.numbers.syntax import parse
from exact.render.algebraic import show, show_briefly, to_python


def _formula(case: Case, key: str) -> Any:
    if type(case.fields.get(key)) not in (str, int):
        raise InputError(f"this kind of claim needs {key!r}, a formula in a string")
    return case.fields[key]


def rule_on_payoff_formula(case: Case) -> Ruling:
    game, expander = case.game, Expander(case.game.variables)
    regions: list[Any] = [()]
    if "when" in case.fields:
        with located("when"):
            regions = expander.regions(parse(_formula(case, "when"), game.variables))
    with located("value"):
        pieces = expander.within(regions, parse(_formula(case, "value"), game.variables))
    if not pieces:
        raise InputError("the condition never holds")
    for piece in pieces:
        try:
            case.prove(formulas.payoff_formula_certificate(game, piece))
        except Mismatch as mismatch:
            return _refute_payoff(case, piece, mismatch.numbers)
    where = "wherever the condition holds" if "when" in case.fields else "everywhere"
    return Ruling("proved", [f"The formula equals the payoff {where}."])


def _refute_payoff(case: Case, piece: Piece, numbers: dict[str, Number]) -> Ruling:
    pair = {side: [(at, Number.of(1))] for side, at in numbers.items()}
    facts = case.prove(payoff_certificate(case.game, **pair)).facts
    x, y = (facts[side][0][0] for side in SIDES)

    def at_point(terms: Any) -> Any:
        return evaluate(fix(terms, "row", to_number(x)), to_number(y))

    applies = all(at_point(p).sign() in signs for p, signs in piece.when)
    if not applies or at_point(piece.value) == to_number(facts["payoff"]):
        raise Undecided("the formula was neither proved nor refuted")
    row, column = case.game.variables
    note = (
        f"At {row} = {show_briefly(x)}, {column} = {show_briefly(y)} the payoff is "
        f"{show(facts['payoff'])}, and the formula gives {show(to_real(at_point(piece.value)))}."
    )
    data = {"row": to_python(x), "column": to_python(y), "exact": to_python(facts["payoff"])}
    return Ruling("refuted", [note], data)


def _read_interval(case: Case, side: str) -> Interval:
    low, high, _ = whole = formulas.whole_range(case.game, side)
    ends = case.fields.get("ends", "[]")
    if ends not in ("[]", "[)", "(]", "()"):
        raise InputError("'ends' must be one of [] [) (] ()")
    if "range" in case.fields:
        if not isinstance(given := case.fields["range"], list) or len(given) != 2:
            raise InputError("'range' must be two numbers")
        with located("range"):
            low, high = (read_figure(end).value for end in given)
    if not whole.low <= low < high <= whole.high:
        raise InputError(f"'range' must increase, within the {side} player's range")
    return Interval(low, high, ends)


def rule_on_reply_formula(case: Case) -> Ruling:
    game, replier = case.game, case.fields.get("player", "row")
    if replier not in SIDES:
        raise InputError('\'player\', who replies, must be "row" or "column"')
    require_replier(game, replier)
    side = OTHER[replier]
    name, interval = game.player(side).variable, _read_interval(case, side)
    with located("reply"):
        formula = Formula.from_document(formula_document(_formula(case, "reply"), name))
    try:
        theorem = case.prove(formulas.reply_certificate(game, side, [(interval, formula)]))
    except Counterexample as failure:
        # An end of the range makes the plainest counterexample.
        ends = [end for end, mark in zip(interval[:2], interval.ends, strict=True) if mark in "[]"]
        for at in (*ends, failure.at):
            if ruling := _refute_reply(case, side, formula, at):
                return ruling
        raise
    span = theorem.facts["pieces"][0].span.words(show_briefly)
    return Ruling("proved", [f"It is a best reply to every {name} in {span}."])


def _refute_reply(case: Case, side: str, formula: Formula, at: Number) -> Ruling | None:
    theorem, data, _ = exploit(case, side, [(at, Number.of(1))])
    point = theorem.facts["strategy"][0][0]
    claimed = formula.at(to_number(point))
    for low, high, ends in theorem.facts["replies"]:
        if claimed is not None and Figure("", claimed).meets(to_number(low), to_number(high), ends):
            case.proofs.pop()
            return None
    name = case.game.player(side).variable
    gives = "divides by zero" if claimed is None else f"gives {show_briefly(to_real(claimed))}"
    best = replies_text(theorem.facts)
    notes = [f"At {name} = {show_briefly(point)} the formula {gives}; the best reply is {best}."]
    with suppress(Undecided):
        found = formulas.reply_certificate(case.game, side, formulas.find_replies(case.game, side))
        pieces = case.prove(found).facts["pieces"]
        parts = (f"{p.words(name)} for {name} in {p.span.words(show_briefly)}" for p in pieces)
        notes.append(f"A correct formula is {', and '.join(parts)}.")
    return Ruling("refuted", notes, {**data, "at": to_python(point)})
