"""A printed value or strategy in the symbol. The checker finds where it holds."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial, reduce
from operator import mul
from pathlib import Path
from typing import Any, NamedTuple

from flint import fmpq_poly

from exact.base.errors import InputError, located, quote
from exact.base.game import SIDES, Document, Raw
from exact.base.proving import Proposal, Prover
from exact.base.rationals import with_size
from exact.base.symbols import require_one_reading, symbols_in
from exact.base.tables import move_names
from exact.check.core.shapes import Json
from exact.check.games.parametric.game import Quotient
from exact.check.games.parametric.regions import Fault, Region, Stretch
from exact.claims.context import ClaimKind, Context, Details, Finding, combine
from exact.claims.labels import by_name, read_chance
from exact.claims.printed import has_rounded_formula, read_printed
from exact.claims.strategies import left_out, to_distribution
from exact.families import family
from exact.families.normal_form.matrix.game import MatrixGame
from exact.families.parametric import formulas
from exact.families.parametric.formulas import SYMBOL, Poly, constant
from exact.families.parametric.game import ParametricGame
from exact.families.parametric.plans import guarantee
from exact.families.parametric.requests import assumed
from exact.families.parametric.roots import cover, cuts_document
from exact.families.parametric.solve import Piece, find_pieces
from exact.families.parametric.view import show_end
from exact.families.tree.reading import by_set, needs_probabilities
from exact.numbers.algebraic import evaluate
from exact.numbers.encoding import encode_function
from exact.numbers.formulas import poles_as_bad_input
from exact.numbers.rational_functions import Function

Own = Context[ParametricGame]
# The formula that should be the value about a point, and the polynomials that decide so.
Near = Callable[[Any], tuple[Function, list[Poly]]]
Solved = Callable[[Prover[Any]], list[Piece]]


class Written(NamedTuple):
    """A printed formula, with the divisors that were cancelled from it."""

    formula: Function
    poles: Poly  # vanishes where it divides by zero as written, though not in lowest terms
    has_decimals: bool = False

    def json_form(self) -> Json:
        """As a certificate spells it, with its poles put back."""
        if self.poles.degree() < 1:
            return formulas.json_form(self.formula)
        return encode_function(self.formula.top * self.poles, self.formula.bottom * self.poles)


def read_written(meanings: Mapping[str, Function], raw: Raw) -> Written:
    """A number, or a formula in the symbol."""
    divisors: list[Poly] = []
    if isinstance(raw, str):
        require_one_reading(raw, meanings)
    with suppress(InputError):
        printed = read_printed(raw)
        if not printed.is_irrational:
            return Written(constant(printed.value), fmpq_poly([1]), bool(printed.unit))
    with poles_as_bad_input():
        formula = formulas.read_formula(raw, meanings, divisors)
    poles = reduce(mul, divisors, fmpq_poly([1]))
    poles //= poles.gcd(poles.derivative())
    poles //= poles.gcd(formula.bottom)
    formulas.limit_degree(max(formula.top.degree(), formula.bottom.degree()) + poles.degree())
    return Written(formula, poles, has_rounded_formula(raw, with_symbols=True))


def _read_strategy(game: ParametricGame, player: int, raw: Raw, folder: Path) -> list[Written]:
    """What is left out is 0. A set that has no choice, or is never reached, may be left out."""
    frame = game.frame
    if isinstance(frame, MatrixGame):
        names = move_names(frame.labels[player], frame.shape[player])
        return _read_mix(game, names, by_name(raw, names))
    sets, chances, is_reached = frame.sets[player], list[Written](), [True]
    parts = by_set(raw, sets, player, folder)
    for each, part, before in zip(sets, parts, game.sequences[player].before, strict=True):
        if all(entry is None for entry in part) or (not is_reached[before] and not any(part)):
            if is_reached[before] and len(part) > 1:
                raise needs_probabilities(each)
            part = [1, *[None] * len(part[1:])]
        with located(f"the information set {quote(each.name)}", InputError):
            chances += (mix := _read_mix(game, each.actions, part))
        is_reached += [is_reached[before] and bool(chance.formula) for chance in mix]
    return chances


def _read_mix(game: ParametricGame, names: Sequence[str], given: list[Raw]) -> list[Written]:
    mix = []
    for name, entry in zip(names, given, strict=True):
        with located(f"the probability of {quote(name)}"):
            mix.append(read_written(game.meanings, 0 if entry is None else entry))
    if not any(entry is not None and symbols_in(entry) for entry in given):
        to_distribution([None if e is None else read_chance(e) for e in given], names, False)
    elif any(entry is None for entry in given) and sum((m.formula for m in mix), constant(-1)):
        raise left_out(f"the probabilities do not sum to 1 for every {game.name}")
    return mix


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
        payoffs, advantages = guarantee(game, player, plan, at)
        return payoffs, signs + advantages

    return near


def _pieces(prover: Prover[ParametricGame]) -> list[Piece]:
    return find_pieces(prover.game)


def _judge(
    context: Context[Any], printed: Document, written: list[Written], near: Near, solved: Solved
) -> Finding:
    def deciding(value: Function, at: Any) -> tuple[bool, list[Poly]]:
        found, signs = near(at)
        return True, [*signs, (found - value).top]

    pieces = context.prover.once(solved)
    covers = (cover(piece.span, partial(deciding, piece.value)) for piece in pieces)
    splits = list(map(cuts_document, covers))
    claim = {"kind": "region", "printed": printed, "pieces": [piece.claim() for piece in pieces]}
    proof = {"pieces": [piece.proof() for piece in pieces], "splits": splits}
    region = context.prove(Proposal(claim, proof), kind="region", printed=printed).facts_as(Region)
    stated = {"kind": "formula", **printed}
    finding = _finding(context.game.name, region)
    finding.verdict, finding.stated = context.verdict(stated), stated
    if finding.verdict == "refuted" and any(each.has_decimals for each in written):
        finding.doubt_digits()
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
        return with_size(evaluate(formula.top, at) / evaluate(formula.bottom, at))

    what = "the formula gives" if is_value else "the strategy guarantees"
    return f"{what} {show(fault.found)}, and the value is {show(fault.value)}"


def audit_value(context: Context[Any], solved: Solved = _pieces) -> Finding:
    """For any game that has its symbol's `name`, and `meanings`."""
    value = read_written(context.game.meanings, context.required("value"))
    signs = [value.formula.bottom, value.poles]
    return _judge(
        context, {"value": value.json_form()}, [value], lambda _: (value.formula, signs), solved
    )


def _audit_optimal(context: Own) -> Finding:
    findings = {}
    for player in context.players():
        chances = _read_strategy(
            context.game, player, context.fields[SIDES[player]], context.folder
        )
        printed = {"side": SIDES[player], "strategy": [chance.json_form() for chance in chances]}
        near = _strategy_near(context.game, player, chances)
        findings[SIDES[player]] = _judge(context, printed, chances, near, _pieces)
    if "value" in context.fields:
        findings["value"] = audit_value(context)
    return combine(findings)


def _under_assumptions(kind: str, context: Context[Any]) -> Finding:
    context.prover = context.prover.once(assumed)
    context.proofs.clear()
    return family("symbolic").claim_kinds()[kind].audit(context)


def _whole(kind: str, audit: Callable[[Own], Finding], context: Own) -> Finding:
    """A claim that leaves a number open, if only within its digits, needs further symbols."""
    is_open = context.flag("partial") or context.fields.keys() & {"concept", "beliefs", "payoffs"}
    if is_open or (finding := audit(context)).verdict == "undecided":
        return _under_assumptions(kind, context)
    return finding


_PLAY = "row column value payoffs"
_KEYS = f"{_PLAY} partial concept beliefs"
KINDS: dict[str, ClaimKind[Any]] = {
    "value": ClaimKind(partial(_whole, "value", audit_value), "value payoffs partial concept"),
    "optimal": ClaimKind(partial(_whole, "optimal", _audit_optimal), _KEYS),
    "equilibrium": ClaimKind(partial(_under_assumptions, "equilibrium"), _KEYS),
    "payoff": ClaimKind(partial(_under_assumptions, "payoff"), _PLAY),
}
