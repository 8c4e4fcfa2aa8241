"""Poker over a range of one symbol: the ties that hold at a sample, solved for the symbol."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import pairwise
from math import lcm
from typing import TYPE_CHECKING, Any

from flint import fmpq_poly, fmpz_poly

from exact.base.errors import InputError, Undecided, located, quote
from exact.base.game import PLAYERS, Document, Game, Raw
from exact.base.proving import Proposal, Prover
from exact.base.rationals import brief
from exact.base.symbols import Unread
from exact.check.core.shapes import Json
from exact.engine.sparse.forms import combined
from exact.families.parametric.formulas import (
    SYMBOL,
    Poly,
    common_denominator,
    constant,
    json_form,
    rational,
)
from exact.families.parametric.plans import Plan, independent, solve_square
from exact.families.parametric.roots import Interval, between_roots, cover
from exact.families.parametric.solve import Piece, value_proposal
from exact.families.poker import hands
from exact.families.poker.game import WrittenPoker
from exact.families.poker.hands import Strategy
from exact.families.poker.programme import (
    Masses,
    Pattern,
    Terms,
    Unknowns,
    equilibrium_with,
    supports,
    value_of,
)
from exact.families.poker.solve import equilibrium
from exact.families.poker.thresholds import simplified
from exact.families.poker.tree import Tree, build
from exact.formats.notices import warn
from exact.numbers.algebraic import to_fmpq, to_fraction
from exact.numbers.rational_functions import Function

if TYPE_CHECKING:
    from exact.families.parametric.reading import Parameter

MAX_RANGED_MOVES = 40
_MAX_SAMPLES = 60


@dataclass(frozen=True, repr=False, eq=False)
class PokerRange(Game):
    """Poker whose amounts are formulas in one symbol, with that symbol's range."""

    family = "poker_range"
    betting: str
    tree: Tree
    name: str
    range: Interval
    meanings: Mapping[str, Function]

    def document(self) -> Document:
        head = {"kind": "parametric-poker", "symbol": self.name, "range": self.range.json_form()}
        return {**head, **self.tree.document(json_form)}

    def __repr__(self) -> str:
        low, high = self.range.json_form()
        return f"<poker {quote(self.betting)} in {self.name} from {low} to {high}>"


def at_point(point: Any, formula: Function) -> Fraction:
    """A formula's value at a rational point."""
    return to_fraction(formula.top(point) / formula.bottom(point))


def samples_of(formula: Function, span: Interval) -> Iterator[tuple[Fraction, Fraction]]:
    """A point, and the formula there, in each stretch where it keeps its sign."""
    for stretch in between_roots(formula.top * formula.bottom, span):
        point = stretch.sample()
        yield point, at_point(to_fmpq(point), formula)


def over_range(written: WrittenPoker, parameter: "Parameter") -> PokerRange:
    """The game over the range, in which no amount may be negative."""

    def amount(raw: Raw, place: str) -> Function:
        with located(place):
            formula = parameter.formula(Unread(((1, raw),)))
            for point, number in samples_of(formula, parameter.range):
                if number < 0:
                    raise InputError(
                        f"{quote(raw)} is below 0 at {parameter.name} = {brief(point)}"
                    )
        return formula

    antes = tuple(amount(ante, f"ante {k}") for k, ante in enumerate(written.antes, 1))
    advantages = (advantage for _, advantage in samples_of(antes[0] - antes[1], parameter.range))
    behind = {int(advantage > 0) for advantage in advantages if advantage}
    if len(behind) > 1:
        raise InputError("each ante is the greater somewhere in the range; solve the parts apart")
    tree = build(written.moves, antes, min(behind, default=None), lambda m: amount(m.size, m.place))
    if len(tree.preorder) - 1 > MAX_RANGED_MOVES:
        raise Undecided(f"over a range, the betting is limited to {MAX_RANGED_MOVES} moves")
    return PokerRange(written.betting, tree, parameter.name, parameter.range, parameter.meanings)


def held(tree: Tree, pair: Sequence[Strategy], at: Any) -> tuple[list[Function], list[Poly]]:
    """What each strategy holds by the trapezoid rule near a point, until a polynomial vanishes."""
    key, cuts = partial(at_point, at), [constant(0)]
    inner = (cut for strategy in pair for choice in strategy for cut in choice.cuts)
    for cut in sorted([*inner, constant(1)], key=key):
        if cut != cuts[-1]:
            cuts.append(cut)
    widths = [high - low for low, high in pairwise(cuts)]
    signs = [*widths, *cuts, *tree.sizes, *tree.antes, tree.antes[0] - tree.antes[1]]
    signs += (p for strategy in pair for choice in strategy for mix in choice.chances for p in mix)
    bounds = []
    for player in PLAYERS:
        masses = hands.cell_masses(tree.players[player], pair[player], cuts, key)
        replier, best = tree.players[1 - player], []
        for totals in hands.totals_at_cuts(tree, 1 - player, masses):
            values = replier.continuation_values(totals, partial(max, key=key))
            best.append(values[0])
            for actions in replier.actions:
                most = max(values[actions.start : actions.stop], key=key)
                signs += (most - values[action] for action in actions)
        areas = (width * (a + b) for width, (a, b) in zip(widths, pairwise(best), strict=True))
        bounds.append(sum(areas, constant(0)) / (2 if player else -2))
    return bounds, [part for formula in signs for part in (formula.top, formula.bottom)]


def _ties(unknowns: Unknowns, point: Sequence[Fraction], at: Any) -> list[Terms]:
    """Forms that vanish at the sample: between moves that are used, and then between others."""
    needed, others = list[Terms](), list[Terms]()
    for k, own in enumerate(unknowns.tree.players):
        for cut in range(len(unknowns.cuts)):
            forms = unknowns.totals(k, cut)
            values = [sum(c(at) * to_fmpq(point[j]) for j, c in form.items()) for form in forms]
            for actions, before in own.backwards():
                is_used = partial(unknowns.is_used_beside, k, cut)
                best = max(actions, key=lambda action: (values[action], is_used(action)))
                for action in actions:
                    if action != best and values[action] == values[best]:
                        tie = combined((1, forms[action]), (-1, forms[best]))
                        (needed if is_used(action) else others).append(tie)
                forms[before] = combined((1, forms[before]), (1, forms[best]))
                values[before] += values[best]
    return needed + others


def _in_polynomials(tree: Tree) -> Tree:
    """With all the payoffs times one factor, which changes no tie."""
    payoffs = [amount for end in tree.ends for amount in (end.wins, end.loses)]
    common = common_denominator(payoffs)
    scale = lcm(*(int((each.top * common // each.bottom).denom()) for each in payoffs))
    return tree.mapped(lambda each: (each.top * common * scale // each.bottom).numer())


def _extended(tree: Tree, masses: Masses, at: Any) -> list[Strategy]:
    """Formulas for an equilibrium at a sample. They hold about it, unless it is a special point."""
    tree = _in_polynomials(tree)
    unknowns = Unknowns(tree, supports(masses))
    point = unknowns.point_of(masses)
    fixed = [{j: number.denominator, -1: number.numerator} for j, number in enumerate(point)]
    forms = [{**unknowns.cuts[-1], -1: 1}, *unknowns.flows(), *_ties(unknowns, point, at), *fixed]
    equations = [{j: fmpz_poly(entry) for j, entry in form.items()} for form in forms]
    weights = solve_square(independent(equations, unknowns.size, at), unknowns.size)
    unit = fmpq_poly(value_of(unknowns.cuts[-1], weights))
    formulas = [
        [[Function(SYMBOL.strip, fmpq_poly(mass), unit) for mass in cell] for cell in own]
        for own in unknowns.masses(weights)
    ]
    return list(map(hands.from_masses, tree.players, formulas))


class _PokerPiece(Piece):
    def _spell(self, plan: Plan) -> Json:
        return hands.document(tuple(plan), json_form)


def find_pieces(game: PokerRange) -> list[Piece]:
    """The pieces from left to right. A pattern that fitted nearby is tried first."""
    patterns: list[Pattern] = []  # a pattern often holds again beyond a breakpoint

    def near(at: Any) -> tuple[tuple[Function, list[Any]], list[Poly]] | None:
        if len(patterns) >= _MAX_SAMPLES:
            raise Undecided(f"the range is not covered by the formulas of {_MAX_SAMPLES} samples")
        tree = game.tree.mapped(partial(at_point, at))
        known = (equilibrium_with(tree, pattern) for pattern in patterns[:-4:-1])
        masses = next(filter(None, known), None) or simplified(tree, equilibrium(tree))
        patterns.append(supports(masses))
        masses = equilibrium_with(tree, patterns[-1], is_corner=True) or masses
        pair = _extended(game.tree, masses, at)
        (floor, ceiling), signs = held(game.tree, pair, at)
        return ((floor, pair), signs) if floor == ceiling else None

    return _PokerPiece.joined(cover(game.range, near))


def solved_pieces(prover: Prover[PokerRange]) -> list[Piece]:
    """As `find_pieces`, in the form that `Prover.once` takes."""
    return find_pieces(prover.game)


def solve(game: PokerRange) -> Proposal:
    """The value in pieces, with its greatest and least."""
    if all(rational(amount) is not None for amount in (*game.tree.antes, *game.tree.sizes)):
        warn(f"no ante or size of this game depends on {game.name}")
    return value_proposal(find_pieces(game))
