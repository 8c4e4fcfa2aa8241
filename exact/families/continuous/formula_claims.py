"""Claims that a formula gives a continuous game's payoff, or a best reply, over a range."""

from contextlib import suppress
from dataclasses import replace

from exact.base.errors import InputError, Undecided, located
from exact.base.game import PLAYERS, SIDES, Raw
from exact.check.games.continuous import mixes as checked
from exact.check.games.continuous.formulas import ReplyFormulas
from exact.claims.context import Context, Details, Finding
from exact.families.continuous import formulas
from exact.families.continuous.best_replies import fix
from exact.families.continuous.formulas import Counterexample, Formula, Interval, Mismatch
from exact.families.continuous.game import IntervalGame
from exact.families.continuous.payoff_claims import exploit
from exact.families.continuous.pieces import Expander, Piece, Region, Terms
from exact.families.continuous.play import prove_best_replies, prove_payoff, require_replier
from exact.families.continuous.printed import Figure, read_figure
from exact.families.continuous.reply_view import replies_text
from exact.numbers.algebraic import Number, evaluate
from exact.numbers.encoding import to_number, to_real
from exact.numbers.expressions import formula_document
from exact.numbers.syntax import parse
from exact.render.algebraic import show, show_briefly


def _formula(context: Context[IntervalGame], key: str) -> Raw:
    if type(context.fields.get(key)) not in (str, int):
        raise InputError(f"this kind of claim needs {key!r}, a formula in a string")
    return context.fields[key]


def audit_payoff_formula(context: Context[IntervalGame]) -> Finding:
    """A formula is the payoff, wherever a condition holds."""
    game, expander = context.game, Expander(context.game.variables)
    regions: list[Region] = [()]
    if "when" in context.fields:
        with located("when"):
            regions = expander.regions(parse(_formula(context, "when"), game.variables))
    with located("value"):
        pieces = expander.within(regions, parse(_formula(context, "value"), game.variables))
    if not pieces:
        raise InputError("the condition never holds")
    stated = {"kind": "payoff-formula", "pieces": [piece.document() for piece in pieces]}
    for piece in pieces:
        try:
            proposal = formulas.payoff_formula_proposal(game, piece)
            context.prove(proposal, kind="payoff-formula", **piece.document())
        except Mismatch as mismatch:
            return replace(_refute_payoff(context, piece, mismatch.numbers), stated=stated)
    where = "wherever the condition holds" if "when" in context.fields else "everywhere"
    return Finding("proved", [f"The formula equals the payoff {where}."], stated=stated)


def _refute_payoff(
    context: Context[IntervalGame], piece: Piece, numbers: dict[int, Number]
) -> Finding:
    pair = [[(numbers[player], Number.of(1))] for player in PLAYERS]
    facts = context.keep(prove_payoff(context.prover, *pair)).facts_as(checked.Payoff)
    x, y = (strategy[0][0] for strategy in facts.strategies)

    def at_point(terms: Terms) -> Number:
        return Number.of(evaluate(fix(terms, 0, to_number(x)), to_number(y)))

    applies = all(at_point(p).sign() in signs for p, signs in piece.when)
    if not applies or at_point(piece.value) == to_number(facts.payoff):
        raise Undecided("the formula was neither proved nor refuted")
    row, column = context.game.variables
    note = (
        f"At {row} = {show_briefly(x)}, {column} = {show_briefly(y)} the payoff is "
        f"{show(facts.payoff)}, and the formula gives {show(to_real(at_point(piece.value)))}."
    )
    data: Details = {"row": x, "column": y, "exact": facts.payoff}
    return Finding("refuted", [note], data)


def _read_interval(context: Context[IntervalGame], player: int) -> Interval:
    low, high, _ = whole = formulas.whole_range(context.game, player)
    ends = context.fields.get("ends", "[]")
    if ends not in ("[]", "[)", "(]", "()"):
        raise InputError("'ends' must be one of [] [) (] ()")
    if "range" in context.fields:
        given = context.fields["range"]
        if not isinstance(given, list) or len(given) != 2:
            raise InputError("'range' must be two numbers")
        with located("range"):
            low, high = (read_figure(end).value for end in given)
    if not whole.low <= low < high <= whole.high:
        raise InputError(f"'range' must increase, within the {SIDES[player]} player's range")
    return Interval(low, high, ends)


def audit_reply_formula(context: Context[IntervalGame]) -> Finding:
    """A formula is a best response to each of the opponent's numbers in a range."""
    game, replier = context.game, context.fields.get("player", "row")
    if replier not in SIDES:
        raise InputError('\'player\', who replies, must be "row" or "column"')
    player = 1 - SIDES.index(replier)
    require_replier(game, 1 - player)
    name, interval = game.axis(player).variable, _read_interval(context, player)
    with located("reply"):
        formula = Formula.from_document(formula_document(_formula(context, "reply"), name))
    asked = [formulas.reply_document(interval, formula)]
    stated = {"kind": "reply-formula", "side": SIDES[player]}
    stated |= {key: asked[0][key] for key in ("range", "ends", "reply")}
    try:
        proposal = formulas.reply_proposal(game, player, [(interval, formula)])
        theorem = context.prove(proposal, kind="reply-formula", side=SIDES[player], pieces=asked)
    except Counterexample as failure:
        # An end of the range makes the plainest counterexample.
        ends = [end for end, mark in zip(interval[:2], interval.ends, strict=True) if mark in "[]"]
        for at in (*ends, failure.at):
            if finding := _refute_reply(context, player, formula, at):
                return replace(finding, stated=stated)
        raise
    span = theorem.facts_as(ReplyFormulas).pieces[0].span.words(show_briefly)
    return Finding("proved", [f"It is a best reply to every {name} in {span}."], stated=stated)


def _refute_reply(
    context: Context[IntervalGame], player: int, formula: Formula, at: Number
) -> Finding | None:
    kept = len(context.proofs)
    facts, data, _ = exploit(context, player, [(at, Number.of(1))])
    point = facts.strategy[0][0]
    claimed = formula.at(to_number(point))
    for low, high, ends in facts.replies:
        if claimed is not None and Figure("", claimed).meets(to_number(low), to_number(high), ends):
            del context.proofs[kept:]
            return None
    name = context.game.axis(player).variable
    gives = "divides by zero" if claimed is None else f"gives {show_briefly(to_real(claimed))}"
    best = replies_text(facts)
    notes = [f"At {name} = {show_briefly(point)} the formula {gives}; the best reply is {best}."]
    with suppress(Undecided):
        found = context.keep(prove_best_replies(context.prover, player))
        pieces = found.facts_as(ReplyFormulas).pieces
        parts = (f"{p.words(name)} for {name} in {p.span.words(show_briefly)}" for p in pieces)
        notes.append(f"A correct formula is {', and '.join(parts)}.")
    return Finding("refuted", notes, {**data, "at": point})
