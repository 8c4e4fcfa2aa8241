"""Zero-sum tables and trees whose entries are quotients of polynomials in one symbol.

A table counts as a tree in which each player has one information set. A plan gives a weight to
each action, and first one to "no action yet"; each set's actions share the weight of the action
before it. Over that first weight, they are the products of the player's own probabilities.

Lemma. No denominator vanishes in the closed range, so every entry is continuous there. Against a
plan, a best reply settles each set by itself, later sets first. The action that is best at one
point of a cell is best throughout, if its advantage over each other action keeps its sign.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cmp_to_key
from typing import NamedTuple

from ...core.game import Game, Labels, fingerprint, label_difference, read_labels, read_player
from ...core.numerals import as_integers, read_rational
from ...core.outcomes import Rejected, Undecided
from ...core.shapes import Json, read_list, read_object, read_text
from ...numbers.algebraic import words
from ...numbers.polynomials import (
    MAX_DEGREE,
    Polynomial,
    add,
    common_factor,
    divide,
    multiply,
    polynomial_text,
)
from ...numbers.quotients import Varying, read_formula
from ...numbers.signs import End, OpenInterval, Place, combine, read_range, sign_at
from ..tree.game import Sequences, read_tree

Plan = Sequence[Polynomial]
Terms = list[tuple[tuple[int, int], "Quotient"]]  # by the two players' last actions


class Quotient(NamedTuple):
    """A rational function of the symbol, as two integer polynomials."""

    top: Polynomial
    bottom: Polynomial

    def varying(self) -> Varying:
        """For its arithmetic only."""
        return Varying((0, 1), self.top, self.bottom)

    def words(self, symbol: str) -> str:
        """The formula for a reader, or only its degree if it is long."""
        top, bottom = (polynomial_text(p, symbol) for p in self)
        formula = top if bottom == "1" else f"{_enclosed(top, ' ')}/{_enclosed(bottom, ' *')}"
        return formula if len(formula) <= 200 else f"a formula of degree {max(map(len, self)) - 1}"


def _enclosed(formula: str, marks: str) -> str:
    return f"({formula})" if any(mark in formula for mark in marks) else formula


def end_words(end: End) -> str:
    """A number or an infinite end, for a reader."""
    return end if isinstance(end, str) else words(end)


def read_quotient(node: Json, where: str) -> Quotient:
    """With integer coefficients."""
    if type(node) is not dict:
        number = read_rational(node, where)
        return Quotient((number.numerator,) if number else (), (number.denominator,))
    top, bottom = read_formula(node, where)
    if not bottom:
        raise Rejected(f"{where}.denominator is zero")
    return Quotient(*whole([top, bottom]))


def whole(polynomials: Sequence[Polynomial]) -> list[Polynomial]:
    """All times one positive number, which makes their coefficients integers."""
    integers = iter(as_integers([c for p in polynomials for c in p] or [0])[0])
    return [tuple(next(integers) for _ in p) for p in polynomials]


def limit_degree(*polynomials: Polynomial) -> None:
    """Refuse polynomials of too high a degree."""
    if max(map(len, polynomials)) > MAX_DEGREE + 1:
        raise Undecided(f"a product of formulas has a degree above {MAX_DEGREE}")


def over_one_denominator(quotients: Sequence[Quotient | Varying]) -> list[Polynomial]:
    """The least common denominator, and then each numerator."""
    common: Polynomial = (1,)
    bottoms = {quotient.bottom for quotient in quotients}
    for bottom in bottoms:
        common = multiply(common, divide(bottom, common_factor(common, bottom))[0])
        limit_degree(common)
    factors = []
    for bottom in bottoms:
        scale = (1 / Fraction(bottom[-1]),)
        factors.append(multiply(divide(common, multiply(bottom, scale))[0], scale))
    common, *factors = whole([common, *factors])
    factor = dict(zip(bottoms, factors, strict=True))
    return whole([common, *(multiply(q.top, factor[q.bottom]) for q in quotients)])


@dataclass(frozen=True)
class OverRange(Game):
    """A zero-sum game for each number in a symbol's range."""

    node: Json
    symbol: str
    range: OpenInterval

    def span(self) -> str:
        """The symbol and its range, for a reader."""
        return f"{self.symbol} from {end_words(self.range.low)} to {end_words(self.range.high)}"


@dataclass(frozen=True)
class Parametric(OverRange):
    """A zero-sum game in sequence form, with polynomials for its payoffs."""

    family = "parametric"
    players: list[Sequences]
    labels: Labels
    maximiser: int
    chances: set[Quotient]  # each distribution sums to 1; a proof shows that none is negative
    weighted_payoffs: list[
        tuple[tuple[int, int], Polynomial]
    ]  # the maximiser's payoffs, weighted by chance
    denominator: Polynomial  # of all the weighted payoffs
    name: str

    def describe(self) -> str:
        sizes = "x".join(str(player.size - 1) for player in self.players)
        shape = "game tree" if "nodes" in self.node else f"{sizes} matrix game"
        return f"the {shape} in {self.symbol} with fingerprint {self.name}"

    def difference(self, expected: "Parametric") -> str | None:
        if self.node["range"] != expected.node["range"]:
            return f"expected {expected.span()}"
        if (self.name, self.symbol) != (expected.name, expected.symbol):
            return f"expected {expected.describe()}"
        return label_difference(self.labels, expected.labels)

    def guarantee(self, player: int, plan: Plan, place: Place) -> Quotient:
        """The payoff of a plan whose first weight is positive, against the best reply."""
        replier = self.players[1 - player]
        terms: list[list[tuple[Polynomial, Polynomial]]] = [[] for _ in range(replier.size)]
        for actions, weighted_payoff in self.weighted_payoffs:
            terms[actions[1 - player]].append((weighted_payoff, plan[actions[player]]))
        values = list(map(combine, terms))
        wish = sign_at(self.denominator, self.range.inside) * (1, -1)[player == self.maximiser]

        def advantage(a: int, b: int) -> Polynomial:
            return add(values[a], tuple(-c for c in values[b]))

        def order(a: int, b: int) -> int:
            return wish * sign_at(advantage(a, b), place.inside)

        for before, own in zip(replier.before[::-1], replier.numbers[::-1], strict=True):
            best = max(own, key=cmp_to_key(order))
            for action in own:
                place.sign(advantage(best, action), "a best reply's advantage")
            values[before] = add(values[before], values[best])
        return Quotient(values[0], combine([(plan[0], self.denominator)]))


class Entries:
    """Reads a game's symbol and range, and then formulas that have no pole there."""

    def __init__(self, game: Json) -> None:
        self.game, self.symbol = game, read_text(game["symbol"], "game.symbol")
        if not self.symbol.isidentifier() or self.symbol == "inf":
            raise Rejected("game.symbol must be a name")
        self.range = read_range(game["range"], "game.range")
        self.chances: set[Quotient] = set()

    def read(self, node: Json, where: str, length: int | None) -> list[Quotient]:
        """Formulas that have no pole in the range."""
        entries = [read_quotient(e, f"each of {where}") for e in read_list(node, where, length)]
        if not all(self.range.is_nonzero(bottom) for bottom in {e.bottom for e in entries}):
            raise Rejected(f"{where} is not shown to be free of poles in the range")
        return entries

    def game_of(
        self, players: list[Sequences], labels: Labels, maximiser: int, terms: Terms
    ) -> Parametric:
        """The game with these weighted payoffs, put over one denominator."""
        denominator, *tops = over_one_denominator([term for _, term in terms])
        weighted_payoffs = [(key, top) for (key, _), top in zip(terms, tops, strict=True) if top]
        keys = ("payoffs_for", "payoffs", "row_sets", "column_sets", "nodes")
        name = fingerprint([self.game.get(key) for key in keys])
        known = self.game, self.symbol, self.range, players, labels, maximiser, self.chances
        return Parametric(*known, weighted_payoffs, denominator, name)


def read_matrix(game: Json) -> Parametric:
    """A zero-sum table of formulas."""
    read_object(game, "game", "kind symbol range payoffs_for payoffs", "row_labels column_labels")
    entries, rows = Entries(game), read_list(game["payoffs"], "game.payoffs")
    if not rows or not read_list(rows[0], "game.payoffs[0]"):
        raise Rejected("game.payoffs is empty")
    terms: Terms = [
        ((i + 1, j + 1), entry)
        for i, row in enumerate(rows)
        for j, entry in enumerate(entries.read(row, f"game.payoffs[{i}]", len(rows[0])))
    ]
    shape = len(rows), len(rows[0])
    players = [Sequences({}, [range(1, size + 1)], [0], [], size + 1) for size in shape]
    maximiser = read_player(game["payoffs_for"], "game.payoffs_for")
    return entries.game_of(players, read_labels(game, shape), maximiser, terms)


def _without_formulas(node: Json) -> Json:
    kind, content = read_list(node, "each of game.nodes", 2)
    if kind == "chance":
        return [kind, ["1", *["0"] * (len(read_list(content, "a chance node")) - 1)]]
    return [kind, ["0", "0"]] if kind == "end" else node


def read_game_tree(game: Json) -> Parametric:
    """An end holds only the first player's payoff."""
    read_object(game, "game", "kind symbol range row_sets column_sets nodes", "players")
    entries, nodes = Entries(game), read_list(game["nodes"], "game.nodes")
    frame = {key: game[key] for key in game.keys() - {"symbol", "range"}}
    players = read_tree({**frame, "nodes": list(map(_without_formulas, nodes))}).players
    lasts, terms = zip(players[0].last, players[1].last, strict=True), Terms()
    reaches = [Quotient((1,), (1,)).varying()]
    for index, (kind, content) in enumerate(nodes):
        reach, where = reaches.pop(), f"game.nodes[{index}][1]"
        limit_degree(reach.top, reach.bottom)
        if kind == "end":
            weighted_payoff = reach * entries.read(content, where, 1)[0].varying()
            terms.append((next(lasts), Quotient(weighted_payoff.top, weighted_payoff.bottom)))
        elif kind == "chance":
            shares = entries.read(content, where, None)
            if sum((share.varying() for share in shares), -1):
                raise Rejected(f"{where} does not sum to 1")
            entries.chances.update(shares)
            reaches += [reach * share.varying() for share in reversed(shares)]
        else:
            reaches += [reach] * len(players[kind == "column"].numbers[content])
    return entries.game_of(players, (None, None), 0, terms)
