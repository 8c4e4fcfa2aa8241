"""A printed value or strategy in the symbol. The checker finds where it holds."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial, reduce
from operator import mul
from typing import Any, NamedTuple

from flint import fmpq_poly

from exact.base.errors import InputError, Undecided, located, quote
from exact.base.game import SIDES, Document, Raw
from exact.base.proving import Proposal, Prover
from exact.base.rationals import brief, parse_rational
from exact.base.symbols import symbols_in
from exact.base.tables import move_names
from exact.check.core.shapes import Json
from exact.check.games.parametric.audits import Fault, Region, Stretch
from exact.check.games.parametric.game import Quotient
from exact.claims.context import ClaimKind, Context, Details, Finding, combine
from exact.claims.labels import find_moves, read_given, split_labels
from exact.families.parametric import formulas
from exact.families.parametric.formulas import SYMBOL, Pole, Poly, constant
from exact.families.parametric.game import ParametricGame
from exact.families.parametric.plans import guarantee
from exact.families.parametric.roots import cover
from exact.families.parametric.solve import Piece, find_pieces
from exact.families.parametric.view import show_end
from exact.families.table.game import MatrixGame
from exact.families.tree.reading import action_labels
from exact.numbers.algebraic import evaluate
from exact.numbers.encoding import encode_function
from exact.numbers.rational_functions import Function

Own = Context[ParametricGame]
# The formula that should be the value about a point, and the polynomials that decide so.
Near = Callable[[Any], tuple[Function, list[Poly]]]


class Written(NamedTuple):
    formula: Function
    poles: Poly  # vanishes where it divides by zero as written, though not in lowest terms
    has_decimals: bool = False

    def spelled(self) -> Json:
        if self.poles.degree() < 1:
            return formulas.spelled(self.formula)
        return encode_function(self.formula.top * self.poles, self.formula.bottom * self.poles)


def _read(game: ParametricGame, raw: Raw) -> Written:
    divisors: list[Poly] = []
    if isinstance(raw, str) and not symbols_in(raw) and "%" in raw:
        raw = parse_rational(raw)
    try:
        formula = formulas.read_formula(raw, game.meanings, divisors)
    except Pole as error:
        raise InputError(str(error)) from None
    poles = reduce(mul, divisors, fmpq_poly([1]))
    poles //= poles.gcd(poles.derivative())
    poles //= poles.gcd(formula.bottom)
    formulas.limit_degree(max(formula.top.degree(), formula.bottom.degree()) + poles.degree())
    return Written(formula, poles, bool(re.search(r"\.[0-9]", str(raw))))


def _given(raw: Raw, names: list[str]) -> dict[int, Raw]:
    """What is written for each move that has anything, in any of the spellings of a strategy."""
    if hasattr(raw, "tolist"):
        raw = list(raw) if hasattr(raw, "free_symbols") else raw.tolist()
    if isinstance(raw, str | int):
        items = [str(raw)] if str(raw) in names else split_labels(str(raw), names)
        if any("=" in item and item not in names for item in items):
            return _by_label([item.rpartition("=")[::2] for item in items], names)
        if len(items) == 1:  # one label, a ratio, or "uniform"
            return {k: entry.value for k, entry in enumerate(read_given(raw, names)) if entry}
        raw = items
    if isinstance(raw, Mapping):
        pairs = []
        for key, part in raw.items():
            if isinstance(part, str) and f"{key}:{part}" in names:
                part = {part: 1}
            own = part.items() if isinstance(part, Mapping) else ()
            pairs += [(f"{key}:{action}", chance) for action, chance in own] or [(str(key), part)]
        return _by_label(pairs, names)
    if not isinstance(raw, list | tuple):
        raise InputError(f"{quote(raw)} is not a strategy")
    flat = [p for part in raw for p in (part if isinstance(part, list | tuple) else [part])]
    if len(flat) != len(names):
        raise InputError(
            f"there are {len(flat)} probabilities for {len(names)} moves; "
            "give one for each, or label=probability pairs"
        )
    return dict(enumerate(flat))


def _by_label(pairs: list[tuple[str, Raw]], names: list[str]) -> dict[int, Raw]:
    given: dict[int, Raw] = {}
    for label, chance in pairs:
        if not label:
            raise InputError(f"{quote(chance)} needs a label, as in label=probability")
        for move in find_moves([label.strip()], names):
            if move in given:
                raise InputError(f"the strategy {quote(names[move])} is given twice")
            given[move] = chance
    return given


def _read_strategy(game: ParametricGame, player: int, raw: Raw) -> list[Written]:
    """What is left out is 0. A set that has no choice, or is never reached, may be left out."""
    frame, own = game.frame, game.sequences[player]
    if isinstance(frame, MatrixGame):
        names = list(move_names(frame.labels[player], frame.shape[player]))
    else:
        names = action_labels(frame.sets[player])
    if isinstance(raw, str) and raw == "uniform" and raw not in names:
        raw = [Fraction(1, len(actions)) for actions in own.actions for _ in actions]
    given, chances, is_reached = _given(raw, names), list[Written](), [True]
    for before, actions in zip(own.before, own.actions, strict=True):
        if not any(action - 1 in given for action in actions):
            if is_reached[before] and len(actions) > 1:
                example = quote(f"{names[actions.start - 1]}=1")
                raise InputError(f"an information set needs probabilities, as in {example}")
            given[actions.start - 1] = 1
        for action in actions:
            with located(f"the probability of {quote(names[action - 1])}"):
                chances.append(_read(game, given.get(action - 1, 0)))
            is_reached.append(is_reached[before] and bool(chances[-1].formula))
    return chances


def _strategy_near(game: ParametricGame, player: int, chances: list[Written]) -> Near:
    own, weights = game.sequences[player], [constant(1)]
    signs = [p for c in chances for p in (c.formula.top, c.formula.bottom, c.poles)]
    for before, actions in zip(own.before, own.actions, strict=True):
        mix = [chances[action - 1].formula for action in actions]
        signs.append(sum(mix, constant(-1)).top)
        weights += [weights[before] * chance for chance in mix]
    common = formulas.common_denominator(weights)
    plan = [weight.top * (common // weight.bottom) for weight in weights]

    def near(at: Any) -> tuple[Function, list[Poly]]:
        if not common(at):
            return SYMBOL, [common]
        earned, leads = guarantee(game, player, plan, at)
        return earned, signs + leads

    return near


def _pieces(prover: Prover[ParametricGame]) -> list[Piece]:
    return find_pieces(prover.game)


def _judge(context: Own, printed: Document, written: list[Written], near: Near) -> Finding:
    def deciding(value: Function, at: Any) -> tuple[bool, list[Poly]]:
        found, signs = near(at)
        return True, [*signs, (found - value).top]

    pieces = context.prover.once(_pieces)
    covers = (cover(piece.span, partial(deciding, piece.value)) for piece in pieces)
    splits = [[cell.spelled()[0] for cell, _ in cells[1:]] for cells in covers]
    claim = {"kind": "region", "printed": printed, "pieces": [piece.claim() for piece in pieces]}
    proof = {"pieces": [piece.proof() for piece in pieces], "splits": splits}
    region = context.prove(Proposal(claim, proof), kind="region", printed=printed).facts_as(Region)
    stated = {"kind": "formula", **printed}
    finding = _finding(context.game.name, region)
    finding.verdict, finding.stated = context.prover.verdict(stated, context.proofs)[0], stated
    if finding.verdict == "refuted" and any(each.has_decimals for each in written):
        finding.verdict = "undecided"
        finding.notes.append("Other numbers with these digits may fit; write them as fractions.")
    return finding


def _stretch_text(name: str, stretch: Stretch) -> str:
    low, high = show_end(stretch.low), show_end(stretch.high)
    first, last = ("≤" if end in "[]" else "<" for end in stretch.ends)
    return (
        f"{name} = {low}" if stretch.low is stretch.high else f"{low} {first} {name} {last} {high}"
    )


def _finding(name: str, region: Region) -> Finding:
    data: Details = {"holds": [{"range": each[:2], "ends": each.ends} for each in region.holds]}
    parts = [_stretch_text(name, stretch) for stretch in region.holds]
    subject, where = f"{region.subject[0].upper()}{region.subject[1:]}", " and for ".join(parts)
    if region.fault is None:
        return Finding("proved", [f"{subject} for the whole range, {where}."], data)
    data["at"] = region.fault.at
    cause = _cause(region.fault, "value" in region.printed)
    notes = [
        f"At {name} = {show_end(region.fault.at)} {cause}.",
        f"{subject} only for {where}." if parts else "It holds nowhere in the range.",
    ]
    return Finding("refuted", notes, data)


def _cause(fault: Fault, is_value: bool) -> str:
    if fault.found is None or not isinstance(at := fault.at, Fraction):
        return fault.cause

    def show(formula: Quotient) -> str:
        return brief(evaluate(formula.top, at) / evaluate(formula.bottom, at))

    what = "the formula gives" if is_value else "the strategy guarantees"
    return f"{what} {show(fault.found)}, and the value is {show(fault.value)}"


def _audit_value(context: Own) -> Finding:
    if "value" not in context.fields:
        raise InputError("this kind of claim needs 'value'")
    value = _read(context.game, context.fields["value"])
    signs = [value.formula.bottom, value.poles]
    return _judge(context, {"value": value.spelled()}, [value], lambda _: (value.formula, signs))


def _audit_optimal(context: Own) -> Finding:
    if context.flag("partial") or "concept" in context.fields:
        raise Undecided("over a range, a claim gives whole strategies, under Nash's concept")
    findings = {}
    for player in context.players():
        chances = _read_strategy(context.game, player, context.fields[SIDES[player]])
        printed = {"side": SIDES[player], "strategy": [chance.spelled() for chance in chances]}
        near = _strategy_near(context.game, player, chances)
        findings[SIDES[player]] = _judge(context, printed, chances, near)
    if "value" in context.fields:
        findings["value"] = _audit_value(context)
    return combine(findings)


KINDS = {
    "value": ClaimKind(_audit_value, "value"),
    "optimal": ClaimKind(_audit_optimal, "row column value partial concept"),
}
