"""Every optimal strategy of a zero-sum table."""

from fractions import Fraction
from itertools import count

import numpy as np
from flint import fmpz, fmpz_mat, nmod_mat

from exact.base.errors import Undecided
from exact.base.game import SIDES, Document
from exact.base.mixes import spread
from exact.base.progress import report
from exact.base.proving import Proposal, Proved, Prover
from exact.base.rationals import Rational, text
from exact.check.core.numerals import as_integers
from exact.engine.dense.basis import Integers, Optimum
from exact.engine.dense.minimax import minimax
from exact.engine.vertices import MAX_ENTRIES, extreme_rays
from exact.families.normal_form.matrix.game import MatrixGame
from exact.families.normal_form.matrix.solve import profile_document, row_payoffs

Mix = list[Fraction]
Terms = dict[int, Rational]


def prove_all(prover: Prover[MatrixGame]) -> Proved:
    """The vertices of both optimal sets, checked."""
    return prover.prove(solve(prover.game), kind="optimal-sets")


def solve(game: MatrixGame) -> Proposal:
    """A strictly complementary pair gives each optimal set's face, whose vertices are listed."""
    (value, *pair), margins = strictly_complementary(game)
    claim: Document = {"kind": "optimal-sets", "value": text(value)}
    proof = profile_document(pair)
    for player, side in enumerate(SIDES):
        own, other = (np.flatnonzero(np.array(pair[k])) for k in (player, 1 - player))
        vertices, proof[f"{side}_span"] = _optimal_set(margins[player], own, other)
        claim[f"{side}_vertices"] = [list(map(text, vertex)) for vertex in vertices]
    return Proposal(claim, proof)


def strictly_complementary(game: MatrixGame) -> tuple[Optimum, list[Integers]]:
    """An optimum in which each strategy is used, or is strictly worse against the other's mix.

    Also each player's margins: a strategy x is optimal when x · margins ≥ 0.
    """
    matrix, unit = row_payoffs(game)
    value, row, column = minimax(matrix)
    excess = matrix.astype(object) * value.denominator - value.numerator
    margins = [excess, -excess.T]
    row = _widen(margins[0], row, column)
    column = _widen(margins[1], column, row)
    return Optimum(value * unit, row, column), margins


def _ties(margins: Integers, strategy: Mix) -> list[int]:
    """The replies that hold an optimal strategy to the value."""
    used = [i for i, chance in enumerate(strategy) if chance]
    weights = np.array(as_integers([strategy[i] for i in used])[0], dtype=object)
    return np.flatnonzero(weights @ margins[used] == 0).tolist()


def _widen(margins: Integers, own: Mix, other: Mix) -> Mix:
    """An optimal strategy that uses all the moves, and beats all the replies, that any can."""
    moves = _ties(margins.T, other)
    unused = [k for k, i in enumerate(moves) if not own[i]]
    unbeaten = {j for j in _ties(margins, own) if not other[j]}
    if not unused and not unbeaten:
        return own

    from exact.engine.sparse.lp import Bounds, Constraint, maximise

    # Optimal strategies, of any total weight, form a cone. So whatever can be positive can be at
    # least 1, all at once: each such quantity gets a reward of up to 1, which it must cover.
    report("finding every strategy that an optimum uses")
    bounds: list[Bounds] = [(0, None)] * len(moves)
    constraints = []

    def reward() -> Terms:
        bounds.append((0, 1))
        return {len(bounds) - 1: -1}

    for k in unused:
        constraints.append(Constraint({k: 1, **reward()}, 0, None))
    for j, line in enumerate(margins[moves].T.tolist()):
        scale = max(map(abs, line)) or 1
        terms: Terms = {k: Fraction(entry, scale) for k, entry in enumerate(line) if entry}
        terms |= reward() if j in unbeaten else {}
        constraints.append(Constraint(terms, 0, 0 if other[j] else None))
    rewards: Terms = dict.fromkeys(range(len(moves), len(bounds)), 1)
    weights = maximise(rewards, constraints, bounds).primal[: len(moves)]
    weights = [weight + own[i] for weight, i in zip(weights, moves, strict=True)]
    total = sum(weights)
    return spread([weight / total for weight in weights], moves, len(own))


def _optimal_set(
    margins: Integers, moves: Integers, replies: Integers
) -> tuple[list[Mix], Document]:
    """The vertices and the proof's span, given all the moves and replies that optima use."""
    report("solving the equations of an optimal set")
    equations = margins[np.ix_(moves, replies)].T
    reduced, scale, rank = fmpz_mat(equations.tolist()).rref()
    lines = np.array([list(map(int, line)) for line in reduced.tolist()[:rank]], dtype=object)
    bound = [int(np.flatnonzero(line)[0]) for line in lines]
    free = sorted(set(range(len(moves))) - set(bound))
    directions = np.zeros((len(free), len(moves)), dtype=object)
    directions[range(len(free)), free] = abs(int(scale))
    if bound:
        directions[:, bound] = lines[:, free].T * (-1 if scale > 0 else 1)
    directions //= np.gcd.reduce(directions, axis=1)[:, None]

    others = np.delete(margins[moves], replies, axis=1)
    constraints = np.concatenate([directions[:, bound], _product(directions, others)], axis=1).T
    rays = extreme_rays(constraints[(constraints < 0).any(axis=1)]).points
    if len(rays) * len(margins) > MAX_ENTRIES:
        raise Undecided(
            f"an optimal set has {len(rays):,} vertices, "
            f"which is past the limit of {MAX_ENTRIES:,} probabilities"
        )
    vertices = []
    for weights in _product(rays, directions).tolist():
        total = sum(weights)
        vertices.append(spread([Fraction(w, total) for w in weights], list(moves), len(margins)))
    span = {
        "free": moves[free].tolist(),
        "directions": [
            [text(Fraction(direction[i], direction[k])) for i in bound]
            for k, direction in zip(free, directions, strict=True)
        ],
        "modulus": _prime_of_full_rank(equations[:, bound]),
    }
    return sorted(vertices, reverse=True), span


def _product(left: Integers, right: Integers) -> Integers:
    first, second = (fmpz_mat(*matrix.shape, matrix.ravel().tolist()) for matrix in (left, right))
    entries = list(map(int, (first * second).entries()))
    return np.array(entries, dtype=object).reshape(len(left), right.shape[1])


def _prime_of_full_rank(matrix: Integers) -> int:
    """A prime modulo which the columns stay independent. A small one makes the check faster."""
    integers = fmpz_mat(matrix.tolist())
    primes = (number for number in count(10_007) if fmpz(number).is_prime())
    return next(p for p in primes if nmod_mat(integers, p).rank() == matrix.shape[1])


def list_all(prover: Prover[MatrixGame]) -> Proved:
    """The vertices of both players' optimal sets."""
    try:
        return prove_all(prover)
    except Undecided as error:
        raise Undecided(f"the list of optima is incomplete, so none is shown: {error}") from None
