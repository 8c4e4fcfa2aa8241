"""Every extreme equilibrium of a two-player table, or every pure one of any game; and when.

Lemma. An extreme equilibrium pairs two vertices of the best-response polyhedra, of which each uses
only best replies to the other. A vertex with support S is the one solution of a square system: its
probabilities add up to 1, and |S| best replies T pay alike. By Cramer's rule it is w/D, where w has
the signed minors of the payoffs' differences and D is their sum, which is not 0.

Of the sets T that serve for one vertex, take the first, in an order that starts within the other's
support. Then each earlier set of known best replies has D = 0. So a tie seldom lists it twice.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from math import comb, prod
from typing import NamedTuple

from ...core.facts import Facts
from ...core.game import PLAYERS, Conclusion
from ...core.outcomes import Rejected, Undecided
from ...core.shapes import Json, read_choice, read_integer, read_list, read_object
from ...lemmas.conditions import Condition
from ...lemmas.regions import check_where, require_within
from ...numbers.multivariate import Ratio
from .cases import Case, read_payoffs
from .game import Formulas, Symbolic
from .play import Play, Strategies, read_strategies
from .quotients import ONE, ZERO, Quotient, defined, dot, is_possible, total, unsettled

MAX_CANDIDATES = 5_000
Moves = tuple[int, ...]
_NOUNS = {"nash": "extreme equilibria", "pure": "pure equilibria"}


class Candidate(NamedTuple):
    """Formulas, and the conditions under which they are an equilibrium of the list."""

    strategies: Strategies
    conditions: list[Condition]


@dataclass(frozen=True)
class Candidates(Facts):
    """Wherever the game is defined, the equilibria are those whose conditions hold."""

    candidates: Sequence[Candidate]


@dataclass(frozen=True)
class Listed(Facts):
    """At any numbers assumed, the equilibria are those whose `when` holds."""

    concept: str
    equilibria: Sequence[Case]


class _Vertex(NamedTuple):
    chances: Formulas
    determinant: Quotient
    conditions: list[Condition]
    slacks: list[Quotient]  # D times what each reply pays less than the best


def _signed_minors(rows: Sequence[Sequence[Quotient]]) -> list[Quotient]:
    """Of a matrix with one column more than it has rows."""
    minors = []
    for k in range(len(rows) + 1):
        rest = [[*row[:k], *row[k + 1 :]] for row in rows]
        minor = dot(rest[0], _signed_minors(rest[1:])) if rest else ONE
        minors.append(ZERO - minor if k % 2 else minor)
    return minors


def _vertex(lines: Sequence[Sequence[Quotient]], support: Moves, replies: Moves) -> _Vertex:
    """`lines` has, for each reply, what it pays against each of the player's moves."""
    gaps = [[lines[replies[0]][move] - line[move] for move in support] for line in lines]
    weights = _signed_minors([gaps[reply] for reply in replies[1:]])
    determinant, slacks = total(weights), [dot(weights, gap) for gap in gaps]
    conditions = [(weight * determinant).compared(">") for weight in weights]
    conditions += ((slack * determinant).compared(">=") for slack in slacks)
    by_move = dict(zip(support, weights, strict=True))
    chances = (by_move.get(move, ZERO).ratio / determinant.ratio for move in range(len(lines[0])))
    return _Vertex(tuple(chances), determinant, conditions, slacks)


def _subsets(size: int, most: int) -> list[Moves]:
    return [each for count in range(1, most + 1) for each in combinations(range(size), count)]


def _answering(
    vertices: dict[Moves, _Vertex], used: Moves
) -> Iterator[tuple[Formulas, list[Condition]]]:
    """The vertices of one support, with the conditions that the `used` moves are best replies."""
    order = sorted(vertices, key=lambda replies: len(set(replies) - set(used)))
    for k, replies in enumerate(order):
        vertex, known = vertices[replies], {*used, *replies}
        zeros = [vertex.slacks[move] for move in used]
        zeros += (vertices[earlier].determinant for earlier in order[:k] if known >= set(earlier))
        conditions = unsettled([*(zero.compared("=") for zero in zeros), *vertex.conditions])
        if is_possible(conditions):
            yield vertex.chances, conditions


def _vertex_pairs(game: Symbolic) -> Iterator[Candidate]:
    if len(game.shape) != 2:
        raise Rejected("all equilibria are listed only for a table of two players")
    height, width = game.shape
    _limit((comb(height + width, width) - 1) ** 2)
    cells = [list(map(Quotient.of, cell)) for cell in game.cells]
    lines = (
        [[cell[1] for cell in cells[j::width]] for j in range(width)],
        [[cell[0] for cell in cells[i * width : (i + 1) * width]] for i in range(height)],
    )
    vertices = [
        {
            support: {
                replies: _vertex(lines[k], support, replies)
                for replies in combinations(range(game.shape[1 - k]), len(support))
            }
            for support in _subsets(game.shape[k], min(game.shape))
        }
        for k in PLAYERS
    ]
    for supports in product(*vertices):
        sides = (_answering(vertices[k][supports[k]], supports[1 - k]) for k in PLAYERS)
        for (row, first), (column, second) in product(*sides):
            yield Candidate([[row], [column]], unsettled(first + second))


def _pure_profiles(game: Symbolic) -> Iterator[Candidate]:
    _limit(prod(map(prod, game.choices)) * game.nodes.size // 20)

    def pure(size: int) -> list[Formulas]:
        return [tuple(Ratio.of(int(k == move)) for k in range(size)) for move in range(size)]

    for strategies in product(*(product(*map(pure, own)) for own in game.choices)):
        conditions = Play(game, strategies).conditions("nash")
        if is_possible(conditions):
            yield Candidate(strategies, conditions)


def _limit(count: int) -> None:
    if count > MAX_CANDIDATES:
        raise Undecided("the game is past the limit for listing equilibria in symbols")


def _candidates(game: Symbolic, claim: Json) -> list[Candidate]:
    is_pure = read_choice(claim["concept"], "claim.concept", *_NOUNS) == "pure"
    return list(_pure_profiles(game) if is_pure else _vertex_pairs(game))


def check_candidates(game: Symbolic, claim: Json, proof: Json) -> Conclusion:
    """Works the list out, with nothing simplified or left out."""
    read_object(proof, "proof", "")
    found = _candidates(game, read_object(claim, "claim", "concept"))
    return (
        f"In {game.describe()}, wherever it is defined, the {_NOUNS[claim['concept']]} are those "
        f"of {len(found):,} candidates whose conditions, as worked out, hold.",
        Candidates(found),
    )


def _flat(strategies: Strategies) -> list[Ratio]:
    return [chance for own in strategies for mix in own for chance in mix]


def check_equilibria(game: Symbolic, claim: Json, proof: Json) -> Conclusion:
    """Each listed one stands for some candidates. The other candidates are impossible."""
    candidates = _candidates(game, read_object(claim, "claim", "concept equilibria"))
    game.require_defined(read_object(proof, "proof", "defined equilibria impossible"))
    nodes = read_list(claim["equilibria"], "claim.equilibria")
    left, listed = dict(enumerate(candidates)), []
    for node, own in zip(
        nodes, read_list(proof["equilibria"], "proof.equilibria", len(nodes)), strict=True
    ):
        read_object(node, "each of claim.equilibria", "when strategies payoffs")
        read_object(own, "each of proof.equilibria", "candidates if only_if")
        strategies = read_strategies(game, node["strategies"], "its strategies", game.symbols)
        payoffs = read_payoffs(game, node["payoffs"], Play(game, strategies).payoffs)
        exact = []
        for index in read_list(own["candidates"], "an equilibrium's candidates"):
            candidate = candidates[read_integer(index, "a candidate", 0, len(candidates) - 1)]
            if not all(map(Ratio.same, _flat(strategies), _flat(candidate.strategies))):
                raise Rejected("a listed equilibrium has other strategies than its candidate")
            exact.append(candidate.conditions)
            left.pop(index, None)
        with_values = [
            unsettled([*part, *defined([*_flat(strategies), *payoffs])]) for part in exact
        ]
        region = {"when": node["when"], "if": own["if"], "only_if": own["only_if"]}
        where = check_where(game.symbols, game.assume, with_values, region, "an equilibrium", exact)
        listed.append(Case(where.when, strategies, payoffs, {}))
    others = [candidate.conditions for candidate in left.values()]
    require_within(game.assume, others, [], proof["impossible"], "proof.impossible")
    noun = _NOUNS[claim["concept"]]
    words = f"the {noun} are exactly those of the {len(listed):,} listed whose conditions hold"
    words = words if listed else f"there are no {noun}"
    facts = Listed(claim["concept"], listed)
    return f"In {game.describe()}, at any numbers assumed {words}.", facts
