"""The value and the strategies, piece by piece."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar, cast

from flint import fmpz_poly

from exact.base.detail import is_full, most
from exact.base.game import PLAYERS, SIDES
from exact.base.proving import Proved
from exact.base.tables import move_names
from exact.check import Theorem
from exact.check.games.parametric.game import OverRange, Parametric, Plan, Quotient, read_quotient
from exact.check.games.parametric.values import Extreme, ValueFormulas
from exact.check.numbers.multivariate import Poly, Ratio
from exact.check.numbers.signs import End, OpenInterval
from exact.families.protocol import named
from exact.render import formulas
from exact.render.algebraic import show, show_briefly
from exact.render.blocks import MAX_ROWS, Block, Fact, Grid, Listing, Math, count, shortened
from exact.render.views import Fields, View

T = TypeVar("T")

_LONGEST = 70  # characters of a formula
_CORNER = 8
_STRATEGIES_SHOWN = 6


def lowest_terms(top: Any, bottom: Any) -> Quotient:
    """With no common factor, and a denominator that leads with a plus."""
    top, bottom = fmpz_poly(list(top)), fmpz_poly(list(bottom))
    shared = top.gcd(bottom) * (1 if bottom.leading_coefficient() > 0 else -1)
    return Quotient(*(tuple(map(int, (p // shared).coeffs())) for p in (top, bottom)))


def _sum_text(coefficients: list[Any], symbol: str) -> str:
    terms = []
    for power, c in reversed(list(enumerate(coefficients))):
        factors = [str(abs(c))] if abs(c) != 1 or not power else []
        factors += [symbol + (f"**{power}" if power > 1 else "")] if power > 0 else []
        terms += [f"{'-' if c < 0 else '+'} {'*'.join(factors)}"] if c != 0 else []
    return re.sub("^- ", "-", " ".join(terms).removeprefix("+ "))


def formula_text(formula: Quotient, symbol: str) -> str:
    """Factorised, in SymPy's syntax."""
    if not formula.top:
        return "0"
    (above, tops), (below, bottoms) = (fmpz_poly(list(p)).factor() for p in lowest_terms(*formula))

    def factors(content: Any, parts: Any) -> list[str]:
        sums = sorted(
            ((_sum_text(p.coeffs(), symbol), k) for p, k in parts), key=lambda s: len(s[0])
        )
        powers = [(f"({s})" if " " in s else s) + (f"**{k}" if k > 1 else "") for s, k in sums]
        return ([str(abs(content))] if abs(content) != 1 else []) + powers

    top, bottom = "*".join(factors(above, tops)) or "1", factors(below, bottoms)
    if not bottom and abs(above) == 1 and [k for _, k in tops] == [1]:
        return _sum_text((tops[0][0] * above).coeffs(), symbol)
    divisor = f"/({'*'.join(bottom)})" if len(bottom) > 1 else "".join(f"/{b}" for b in bottom)
    return ("-" if above < 0 else "") + top + divisor


def show_formula(formula: Quotient, symbol: str) -> str:
    """For a reader, or only its degree if it is long."""
    spelling = formula_text(formula, symbol).replace("**", "^")
    if len(spelling) <= _LONGEST:
        power = Poly.symbol(symbol)
        top, bottom = (
            sum((power**k * c for k, c in enumerate(part)), Poly.of(0))
            for part in lowest_terms(*formula)
        )
        return Math(spelling, formulas.formula_text(Ratio(top, bottom)).latex)
    if is_full():  # as plain text, which LaTeX can break across lines
        return spelling
    return f"(degree {max(map(len, lowest_terms(*formula))) - 1}; see --full)"


def show_end(end: End) -> str:
    """A number or an infinite end, for a reader."""
    return end if isinstance(end, str) else show_briefly(end)


def chances(game: Parametric, player: int, plan: Plan) -> list[list[Quotient]]:
    """By information set. Where the player's own moves never lead, the first action is taken."""
    own = game.players[player]
    return [
        [
            lowest_terms(plan[a], plan[before])
            if plan[before]
            else Quotient((1,) if a == actions.start else (), (1,))
            for a in actions
        ]
        for before, actions in zip(own.before, own.numbers, strict=True)
    ]


def shaped(game: Parametric, player: int, mixes: list[list[T]]) -> object:
    """As a table's or a tree's strategy is in any other result."""
    if "nodes" not in game.node:
        return tuple(mixes[0])
    sets = zip(game.players[player].sets.items(), mixes, strict=True)
    return {name: dict(zip(actions, mix, strict=True)) for (name, actions), mix in sets}


def action_names(game: Parametric, player: int) -> list[str]:
    """A table's strategies; or a tree's actions, each after its information set."""
    own = game.players[player]
    if "nodes" not in game.node:
        return list(move_names(game.labels[player], own.size - 1))
    return [f"{name}:{action}" for name, actions in own.sets.items() for action in actions]


def cells(theorem: Theorem) -> Iterator[tuple[OpenInterval, list[Plan]]]:
    """Every cell from left to right, with its optimal plans."""
    return (cell for piece in theorem.facts_as(ValueFormulas).pieces for cell in piece.cells)


def piece_fields(theorem: Theorem, spell: Callable[[Quotient], object]) -> list[dict[str, object]]:
    """Each piece's range and value, by JSON key."""
    pieces = theorem.facts_as(ValueFormulas).pieces
    return [{"range": (p.span.low, p.span.high), "value": spell(p.value)} for p in pieces]


def extreme_fields(extreme: Extreme) -> dict[str, object]:
    """The greatest or least value and where it is, by JSON key."""
    return {"value": extreme.value, "at": extreme.places}


def value_fields(theorem: Theorem) -> dict[str, object]:
    """The symbol, the pieces and the extremes, by JSON key."""
    symbol, facts = theorem.game_as(OverRange).symbol, theorem.facts_as(ValueFormulas)
    return {
        "symbol": symbol,
        "pieces": piece_fields(theorem, lambda value: formula_text(value, symbol)),
        **{key: extreme_fields(extreme) for key, extreme in facts.extremes.items()},
    }


def fields(theorem: Theorem) -> Fields:
    """The value, and the strategies of each cell, by JSON key."""
    game = theorem.game_as(Parametric)

    def strategy(player: int, plan: Plan) -> object:
        mixes = chances(game, player, plan)
        return shaped(game, player, [[formula_text(p, game.symbol) for p in m] for m in mixes])

    strategies = [
        {"range": (cell.low, cell.high), **{SIDES[k]: strategy(k, plans[k]) for k in PLAYERS}}
        for cell, plans in cells(theorem)
    ]
    shown = {
        **value_fields(theorem),
        "strategies": strategies,
        **{f"{side}_labels": labels for side, labels in zip(SIDES, game.labels, strict=True)},
    }
    return cast(Fields, shown)


def _extreme_text(extreme: Extreme, symbol: str) -> str:
    def place(low: End, high: End) -> str:
        if low is not high:
            return f"for {symbol} from {show_end(low)} to {show_end(high)}"
        if isinstance(low, str):
            return f"approached as {symbol} tends to {low}"
        return f"at {symbol} {'' if show_end(low).startswith('≈') else '= '}{show_end(low)}"

    value = "unbounded" if isinstance(extreme.value, str) else show(extreme.value)
    return f"{value}, {' and '.join(place(*ends) for ends in extreme.places)}"


def value_blocks(theorem: Theorem) -> list[Block]:
    """The value's pieces and extremes, in any game over a range."""
    facts = theorem.facts_as(ValueFormulas)
    symbol, pieces = theorem.game_as(OverRange).symbol, facts.pieces
    value = count(len(pieces), "piece") if pieces[1:] else show_formula(pieces[0].value, symbol)
    blocks: list[Block] = [
        Fact("Value", value),
        *(Fact(key.title(), _extreme_text(e, symbol)) for key, e in facts.extremes.items()),
    ]
    if len(facts.extremes) < 2:
        blocks.append(Fact("Extremes", "undecided; they have too high a degree"))
    if pieces[1:]:
        rows = [
            (show_end(p.span.low), show_end(p.span.high), show_formula(p.value, symbol))
            for p in pieces[: most(MAX_ROWS)]
        ]
        blocks += shortened(Listing("Value", (f"{symbol} from", "to", "value"), rows), len(pieces))
    return blocks


def summary(theorem: Theorem) -> list[Block]:
    """The value in pieces and the first few cells' strategies, for a reader."""
    game = theorem.game_as(Parametric)
    sizes = "×".join(str(own.size - 1) for own in game.players)
    shape = f"tree of {count(len(game.node['nodes']), 'node')}" if "nodes" in game.node else sizes
    about = Fact("Game", f"{shape}, {game.span()}; the {SIDES[game.maximiser]} player maximises")
    blocks = [about, *value_blocks(theorem)]
    every = list(cells(theorem))
    for cell, plans in every[: most(_STRATEGIES_SHOWN)]:
        blocks += _strategies(game, cell, plans)
    if left := len(every[most(_STRATEGIES_SHOWN) :]):
        blocks.append(f"--full prints the strategies of {count(left, 'more piece')}.")
    return blocks


def _strategies(game: Parametric, cell: OpenInterval, plans: list[Plan]) -> list[Block]:
    rows = []
    for player, plan in enumerate(plans):
        flat = (chance for mix in chances(game, player, plan) for chance in mix)
        for name, chance, weight in zip(action_names(game, player), flat, plan[1:], strict=True):
            rows += [(SIDES[player], name, show_formula(chance, game.symbol))] if weight else []
    title = f"Strategies for {game.symbol} from {show_end(cell.low)} to {show_end(cell.high)}"
    listing = Listing(title, ("player", "move", "probability"), rows[: most(MAX_ROWS)])
    return shortened(listing, len(rows))


def as_read(theorem: Theorem) -> list[Block]:
    """A table's formulas, or its top left corner."""
    game = theorem.game_as(Parametric)
    if "nodes" in game.node:
        return []
    size, table = most(_CORNER), game.node["payoffs"]
    rows, columns = (action_names(game, player) for player in PLAYERS)
    body = [
        (name, *(read_quotient(cell, "a cell").words(game.symbol) for cell in row[:size]))
        for name, row in zip(rows[:size], table, strict=False)
    ]
    is_cut = len(body) < len(rows) or len(columns[:size]) < len(columns)
    title = "Payoffs as read" + (" (the top left corner)" if is_cut else "")
    return [Grid(title, ("", *columns[:size]), body, is_cut=is_cut)]


def _python_fields(proved: Proved) -> Mapping[str, object]:
    symbol = getattr(proved.game, "symbol", None)
    python: Mapping[str, object] = named("parametric.sympy_view:python_fields")(
        proved.theorem, symbol
    )
    return python


VALUE = View(fields, summary, python=_python_fields)
