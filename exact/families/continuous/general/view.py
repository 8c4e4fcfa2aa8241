"""Equilibria of games on intervals, and counterexamples, for a reader."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, cast

import sympy

from exact.base.game import SIDES
from exact.base.proving import Proved
from exact.base.rationals import brief
from exact.check import Theorem
from exact.check.games.continuous.general.equilibria import Case, Equilibrium
from exact.check.games.continuous.general.expressions import Comparison, Formula, substituted
from exact.check.games.continuous.general.game import (
    GeneralGame,
    Player,
    Strategy,
    ZeroSum,
    as_general,
)
from exact.check.games.continuous.general.integrals import DRAWN, Lottery
from exact.check.games.continuous.general.refutations import Deviation, OtherPayoff, Refutation
from exact.claims.fields import player_key, player_title
from exact.families.continuous.general.counterexamples import sample_points
from exact.families.continuous.general.proofs import Point, assumed
from exact.families.continuous.general.symbolic import CALLS, Expr, plain, shown, to_expr
from exact.numbers.conditions.algebra import from_sympy
from exact.render import formulas
from exact.render.blocks import Block, Fact, Listing, Math
from exact.render.views import Fields, View


def formula_text(formula: Formula | None, at: Point | None = None) -> str:
    """`at` is a point of the assumptions, at which the factors should be positive."""
    if formula is None:
        return ""
    expr = to_expr(formula)
    words = str(shown(formula)).replace("**", "^")
    if at is None or expr.has(*CALLS):
        return words
    names = sorted(map(str, expr.free_symbols))
    factored = formulas.formula_text(
        from_sympy(expr), names, dict.fromkeys(names, Fraction(1)) | dict(at)
    )
    return factored if at else Math(words, factored.latex)


def _sides(formula: Formula) -> tuple[Expr, Expr]:
    """With each term on the side where it is positive."""
    terms = sympy.Add.make_args(plain(to_expr(formula)))
    left = sympy.Add(*(term for term in terms if not term.could_extract_minus_sign()))
    return left, left - sympy.Add(*terms)


def _condition(when: Sequence[Comparison]) -> Expr:
    return sympy.And(*(sympy.Rel(*_sides(f), "==" if r == "=" else r) for f, r in when))


def conditions_text(when: Sequence[Comparison]) -> str:
    """Comparisons, with each term on the side where it is positive."""
    return " and ".join(f" {r} ".join(map(str, _sides(f))) for f, r in when).replace("**", "^")


def strategy_text(player: Player, strategy: Strategy, at: Point | None = None) -> str:
    """A strategy, perhaps with numbers for the symbols."""
    if not isinstance(strategy, Lottery):
        pieces = [
            f"{formula_text(value, at)} if {conditions_text(when)}"
            if when
            else formula_text(value, at)
            for when, value in strategy
        ]
        # A lone formula keeps its spelling in LaTeX.
        return ", else ".join(pieces) if pieces[1:] else pieces[0]
    parts = [f"{formula_text(x)} with probability {formula_text(p)}" for x, p in strategy.atoms]
    for kind, formula, low, high in strategy.spreads:
        ends = f"{formula_text(low) or '-inf'} to {formula_text(high) or 'inf'}"
        parts.append(
            f"{kind} {formula_text(substituted(formula, {DRAWN: player.variable}))} from {ends}"
        )
    return " and ".join(parts)


def claim_text(game: GeneralGame, strategies: Sequence[Strategy | None]) -> str:
    """The printed strategies. One that all play is given once."""
    pairs = zip(game.players, strategies, strict=True)
    texts = [f"{p.variable}: {strategy_text(p, own)}" for p, own in pairs if own is not None]
    return f"{texts[0]}, for all" if texts[1:] and len(set(texts)) == 1 else "; ".join(texts)


def equilibrium_text(game: GeneralGame, case: Case, is_rounded: bool) -> str:
    """The sentence that explains a proved or rounded equilibrium."""
    who = "No type of any player" if any(player.type for player in game.players) else "Nobody"
    sentence = f"{who} gains by any deviation"
    if is_rounded:
        sentence += f" from {claim_text(game, case.strategies)}"
    if isinstance(game, ZeroSum) and case.payoffs[0] is not None:
        return f"{sentence}, and the value is {formula_text(case.payoffs[0])}."
    if None not in case.payoffs:
        sentence += f", and the payoffs are {', '.join(map(formula_text, case.payoffs))}"
    return f"{sentence}."


def refutation_text(game: GeneralGame, fault: Refutation) -> str:
    """The sentence that explains a refutation."""
    who, name = player_title(fault.player, len(game.players)), game.players[fault.player].variable
    if isinstance(fault, Deviation):
        gain = None if fault.gain is None else shown(fault.gain)
        size = f" ≈ {sympy.N(gain, 6)}" if isinstance(gain, sympy.Expr) else ""
        what = f"{who} gains {formula_text(fault.gain)}{size} by {name} = {brief(fault.reply)}"
        what += f" in place of {name} = {formula_text(fault.played)}"
    elif isinstance(fault, OtherPayoff):
        what = f"{who}'s payoff is {formula_text(fault.true)}, not {formula_text(fault.payoff)}"
    else:
        what = f"what is given for {who} is no strategy: {fault.reason}"
    if point := ", ".join(f"{x} = {brief(number)}" for x, number in fault.at.items()):
        return f"At {point}, {what}."
    return f"{what[0].upper()}{what[1:]}."


def _strategy_field(player: Player, strategy: Strategy) -> object:
    """In the form that a claim gives it."""
    if not isinstance(strategy, Lottery):
        pieces = [(shown(value), _condition(when)) for when, value in strategy]
        return sympy.Piecewise(*pieces) if pieces[1:] else pieces[0][0]
    table: dict[str, Any] = {"atoms": [tuple(map(shown, atom)) for atom in strategy.atoms]}
    for kind, formula, low, high in strategy.spreads:
        table.setdefault(kind, []).append(shown(substituted(formula, {DRAWN: player.variable})))
        ends = ("-inf" if low is None else shown(low), "inf" if high is None else shown(high))
        table.setdefault("on", []).append(ends)
    return table


def case_fields(game: GeneralGame, case: Case) -> dict[str, Any]:
    """One case's strategies and payoffs, in SymPy."""
    return {
        "strategies": tuple(map(_strategy_field, game.players, case.strategies)),
        "payoffs": tuple(None if paid is None else shown(paid) for paid in case.payoffs),
    }


def fields(theorem: Theorem) -> Fields:
    """The equilibrium, or its cases, by JSON key."""
    game, cases = as_general(theorem.game), theorem.facts_as(Equilibrium).cases
    found: dict[str, Any] = {}
    if len(cases) == 1:
        found = case_fields(game, cases[0])
        found |= (
            dict(zip(SIDES, found["strategies"], strict=True)) if len(game.players) == 2 else {}
        )
    if game.symbols:
        found["cases"] = [
            {"when": _condition(case.when), **case_fields(game, case)} for case in cases
        ]
    return cast(Fields, found)


def _in_own_symbols(value: Any, own: Mapping[Expr, Expr]) -> Any:
    if isinstance(value, dict):
        return {key: _in_own_symbols(entry, own) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(_in_own_symbols(entry, own) for entry in value)
    return value.xreplace(own) if hasattr(value, "xreplace") else value


def python(proved: Proved) -> Mapping[str, object]:
    """The fields, in the user's own SymPy symbols."""
    own = {sympy.Symbol(x): symbol for x, symbol in getattr(proved.game, "own_symbols", {}).items()}
    return cast(Mapping[str, object], _in_own_symbols(fields(proved.theorem), own))


def summary(theorem: Theorem) -> list[Block]:
    """The game, its assumptions, and a table for each case."""
    game, cases = as_general(theorem.game), theorem.facts_as(Equilibrium).cases
    count, rule = len(game.players), getattr(game, "rule", None)
    kind = (
        f"{rule} auction, {count} bidders; each has a value v and bids b"
        if rule
        else f"continuous, {count} players"
    )
    blocks: list[Block] = [Fact("Game", kind)]
    if game.assume:
        blocks.append(Fact("Assuming", conditions_text(game.assume)))
    for when, strategies, payoffs in cases:
        at = next(sample_points(assumed(game).where(when)), None)
        rows = [
            (
                player_key(k, count),
                player.variable,
                strategy_text(player, strategies[k], at),
                formula_text(payoffs[k], at),
            )
            for k, player in enumerate(game.players)
        ]
        if len({row[1:] for row in rows}) == 1:
            rows = [("each", *rows[0][1:])]
        title = f"If {conditions_text(when)}" if when else "Equilibrium"
        blocks.append(Listing(title, ("player", "picks", "strategy", "expected payoff"), rows))
    return blocks


EQUILIBRIUM = View(fields, summary, python=python)
