"""Claims about strategies with finitely many atoms, in games on intervals.

Lemma. A mixed reply yields an average of what pure replies yield, so a bound that holds on every
cell holds against every reply, densities included. If both players hold the same bound, it is the
value. The replies that meet the bound exactly are the cells whose coefficients all equal it.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from ...core.game import OTHER, SIDES, Check, Finding
from ...core.outcomes import Rejected
from ...core.shapes import read_list, read_object
from ...lemmas.algebraic import Field, Real, named, words
from ...lemmas.polynomials import MAX_WORK, allowance, sign
from ...lemmas.strategies import read_side
from .piecewise import Cell, IntervalGame, Strategy, read_piecewise


class Span(NamedTuple):
    """An interval, whose `ends` are one of [] [) (] (). A single number is a closed one."""

    low: Real
    high: Real
    ends: str

    def words(self, spell: Callable[[Real], str] = words) -> str:
        if self.low == self.high:
            return spell(self.low)
        return f"{self.ends[0]}{spell(self.low)}, {spell(self.high)}{self.ends[1]}"


def metered(check: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(check)
    def run(*arguments: Any) -> Any:
        token = allowance.set(MAX_WORK)
        try:
            return check(*arguments)
        finally:
            allowance.reset(token)

    return run


def read_strategy(game: IntervalGame, side: str, node: Any, where: str, field: Field) -> Strategy:
    atoms = []
    for index, entry in enumerate(read_list(node, where)):
        place = f"{where}[{index}]"
        read_object(entry, place, "at probability")
        at, chance = (field.read(entry[key], f"{place}.{key}") for key in ("at", "probability"))
        game.require_inside(side, at, f"{place}.at")
        if sign(chance) <= 0:
            raise Rejected(f"{place}.probability is not positive")
        atoms.append((at, chance))
    if sign(sum(chance for _, chance in atoms) - 1):
        raise Rejected(f"the probabilities of {where} do not sum to 1")
    if game.players > 2 and side == "column" and len(atoms) > 1:
        raise Rejected(f"{where} must be one number, which all the other players use")
    return atoms


def read_breakpoints(node: Any, where: str, read: Callable[[Any, str], Any]) -> list[Any]:
    return [read(entry, f"{where}[{index}]") for index, entry in enumerate(read_list(node, where))]


def slack_signs(side: str, cell: Cell, bound: Any) -> list[int]:
    """For each coefficient: 1 if it is on the safe side of the bound, 0 if on it, else -1."""
    direction = 1 if side == "row" else -1
    return [direction * sign(coefficient - bound) for coefficient in cell.coefficients]


def best_replies(
    game: IntervalGame, side: str, strategy: Strategy, bound: Any, node: Any, field: Field
) -> tuple[tuple[Span, ...], tuple[tuple[str, Real], ...]]:
    """Check a bound. Return the replies that meet it or, if none does, the limits that do."""
    breakpoints = read_breakpoints(node, f"the breakpoints against the {side} player", field.read)
    spans: list[Span] = []
    limits = []
    joined = False
    for cell in game.profile(side, strategy, breakpoints):
        span = Span(named(cell.low), named(cell.high), "[]" if cell.low is cell.high else "()")
        signs = slack_signs(side, cell, bound)
        if -1 in signs:
            raise Rejected(
                f"the {side} player's strategy is not shown to hold {words(named(bound))} "
                f"against {game.variables[OTHER[side]]} at {span.words()}"
            )
        limits += [("above", span.low)] * (not signs[0]) + [("below", span.high)] * (not signs[-1])
        if not any(signs):
            first = spans.pop() if joined else span
            spans.append(Span(first.low, span.high, first.ends[0] + span.ends[1]))
        joined = not any(signs)
    return tuple(spans), () if spans else tuple(limits)


def spelled(strategy: Strategy) -> tuple[tuple[Real, Real], ...]:
    return tuple((named(at), named(chance)) for at, chance in strategy)


def strategy_words(strategy: Strategy) -> str:
    if len(strategy) == 1:
        return words(named(strategy[0][0]))
    atoms = (f"{words(at)} with probability {words(chance)}" for at, chance in spelled(strategy))
    return f"the mix ({', '.join(atoms)})"


def _check_both(game: IntervalGame, claim: Any, proof: Any, keys: list[str]) -> dict[str, Any]:
    """Each side's strategy holds the bound under its key of the claim."""
    read_object(claim, "claim", " ".join(keys))
    read_object(proof, "proof", "row column breakpoints", optional="field")
    breakpoints = read_object(proof["breakpoints"], "proof.breakpoints", "row column")
    field = Field(proof, "proof")
    facts: dict[str, Any] = {"replies": {}}
    for side, key in zip(SIDES, keys, strict=True):
        bound = field.read(claim[key], f"claim.{key}")
        strategy = read_strategy(game, side, proof[side], f"proof.{side}", field)
        spans, _ = best_replies(game, side, strategy, bound, breakpoints[side], field)
        facts |= {key: named(bound), side: spelled(strategy)}
        facts["replies"][OTHER[side]] = spans
    return facts


def check_value(game: IntervalGame, claim: Any, proof: Any) -> Finding:
    facts = _check_both(game, claim, proof, ["value", "value"])
    statement = (
        f"The value of {game.describe()} is {words(facts['value'])}: the row player can secure at "
        "least that against every reply, and the column player can concede at most that."
    )
    for side, (first, *others) in facts["replies"].items():
        if not others and first.low == first.high:
            statement += f" The {side} player's only optimal strategy is {first.words()}."
    return statement, facts


def check_bounds(game: IntervalGame, claim: Any, proof: Any) -> Finding:
    facts = _check_both(game, claim, proof, ["lower", "upper"])
    return (
        f"In {game.describe()}, the row player can secure at least {words(facts['lower'])}, and "
        f"the column player can concede at most {words(facts['upper'])}.",
        facts,
    )


def check_guarantee(game: IntervalGame, claim: Any, proof: Any) -> Finding:
    side = read_side(claim, "strategy guarantee")
    field = Field(read_object(proof, "proof", "breakpoints", optional="field"), "proof")
    strategy = read_strategy(game, side, claim["strategy"], "claim.strategy", field)
    bound = field.read(claim["guarantee"], "claim.guarantee")
    spans, limits = best_replies(game, side, strategy, bound, proof["breakpoints"], field)
    if spans:
        how = f"the set of best replies is {' and '.join(span.words() for span in spans)}"
    elif limits:
        how = f"no reply attains that, but those just {limits[0][0]} {words(limits[0][1])} near it"
    else:
        raise Rejected("no reply attains or approaches claim.guarantee")
    return (
        f"In {game.describe()}, the {side} player's strategy {strategy_words(strategy)} guarantees "
        f"a payoff of {'at least' if side == 'row' else 'at most'} {words(named(bound))}; {how}.",
        {"side": side, "strategy": spelled(strategy), "guarantee": named(bound)}
        | {"replies": spans, "limits": limits},
    )


def check_payoff(game: IntervalGame, claim: Any, proof: Any) -> Finding:
    read_object(claim, "claim", "row column payoff")
    field = Field(read_object(proof, "proof", "", optional="field"), "proof")
    row, column = (read_strategy(game, side, claim[side], f"claim.{side}", field) for side in SIDES)
    payoff = field.read(claim["payoff"], "claim.payoff")
    if sign(sum(p * q * game.payoff(x, y) for x, p in row for y, q in column) - payoff):
        raise Rejected("claim.payoff is not the payoff of these strategies")
    return (
        f"In {game.describe()}, the row player's {strategy_words(row)} against "
        f"{strategy_words(column)} pays {words(named(payoff))}.",
        {"row": spelled(row), "column": spelled(column), "payoff": named(payoff)},
    )


GAMES = {"continuous": read_piecewise}
CLAIMS: dict[tuple[str, str], Check] = {
    ("continuous", "value"): metered(check_value),
    ("continuous", "bounds"): metered(check_bounds),
    ("continuous", "guarantee"): metered(check_guarantee),
    ("continuous", "payoff"): metered(check_payoff),
}
