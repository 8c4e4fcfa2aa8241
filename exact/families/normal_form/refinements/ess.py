"""Evolutionarily stable strategies. Only supports on which the form is definite are visited."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np
from flint import fmpz_mat

from exact.base.errors import Undecided
from exact.base.game import Document
from exact.base.mixes import pure_mix, spread
from exact.base.progress import report
from exact.base.proving import G, Proposal, Proved, Prover
from exact.base.rationals import as_fraction, text
from exact.check.core.numerals import as_integers
from exact.check.lemmas.lists import Region
from exact.claims.strategies import Numbers
from exact.engine.dense.basis import Integers
from exact.families.normal_form.concepts.cells import cells_of
from exact.families.normal_form.refinements.invasion import Directions, is_stable
from exact.families.normal_form.refinements.scope import moves_in, scope_document
from exact.families.normal_form.symmetric import symmetric_pair

MAX_STEPS = 500_000
_STALLS = 50


def own_payoffs(prover: Prover[G]) -> Integers:
    """The row player's, as integers."""
    pair = symmetric_pair(prover.game, "the concept 'ess'")
    payoffs: Integers = cells_of(pair, "evolutionary stability").payoffs[0]
    return payoffs


def equaliser(table: Integers, moves: Sequence[int]) -> Numbers:
    """The weights on these moves that sum to 1 and pay them all alike.

    Raises ZeroDivisionError unless they are unique, as they are where the form is definite.
    """
    block = table[np.ix_(moves, moves)]
    system = fmpz_mat([[1] * len(moves), *(block[1:] - block[0]).tolist()])
    solved = system.solve(fmpz_mat(len(moves), 1, [1] + [0] * (len(moves) - 1)))
    return [as_fraction(weight) for weight in solved.entries()]


def _candidate(table: Integers, used: list[int], others: list[int]) -> Numbers:
    """The one equilibrium of these moves, if the used ones may be negative.

    Block pivots are quick, and single ones cannot cycle (Júdice and Pires, 1994).
    """
    chosen, fewest, stalls = set(others), len(others) + 1, 0
    while True:
        moves = used + sorted(chosen)
        weights = equaliser(table, moves)
        point = spread(weights, moves, len(table))
        if not others:
            return point
        scaled = np.array(as_integers(weights)[0], dtype=object)
        level, *payoffs = table[np.ix_([used[0], *others], moves)] @ scaled
        wrong = [m for m, paid in zip(others, payoffs, strict=True) if point[m] < 0 or paid > level]
        if not wrong:
            return point
        fewest, stalls = (len(wrong), 0) if len(wrong) < fewest else (fewest, stalls + 1)
        chosen ^= set(wrong if stalls < _STALLS else wrong[:1])


class Search:
    """Yields the stable strategies, and notes the steps that show that it missed none."""

    def __init__(self, table: Integers) -> None:
        self.table = table
        self.steps: list[Document] = []
        self.seen: set[tuple[Fraction, ...]] = set()

    def within(self, used: list[int], allowed: list[int]) -> Iterator[Numbers]:
        """The stable strategies that use all of `used`, and nothing but the `allowed`."""
        if not used:
            for k, move in enumerate(allowed):
                self.steps.append({"split": move})
                yield from self.within([move], allowed[k:])
        elif set(used) <= set(allowed):
            others = [move for move in allowed if move not in used]
            directions = Directions.away_from(self.table, used[0], used[1:] + others, traced=False)
            for _ in used[1:]:
                if directions.products[0, 0] <= 0:
                    self.steps.append({"drop": used[:1]})
                    return
                directions = directions.orthogonal()
            yield from self._extending(used, directions)

    def _extending(self, used: list[int], directions: Directions) -> Iterator[Numbers]:
        pending = [(used, directions)]
        while pending:
            used, rest = pending.pop()
            if len(self.steps) > MAX_STEPS:
                raise Undecided(
                    f"the search for stable strategies is limited to {MAX_STEPS:,} steps"
                )
            report(f"looking for stable strategies, step {len(self.steps) + 1:,}")
            losing = rest.losing()
            if len(losing) < len(rest.moves):
                before, rest = rest.moves, rest.only(losing)
                self.steps.append({"drop": sorted(set(before) - set(rest.moves))})
            if rest.is_definite():
                point = _candidate(self.table, used, rest.moves)
                self.steps.append({"point": [text(point[m]) for m in sorted(used + rest.moves)]})
                if min(point[m] for m in used) >= 0 and self._is_new(point):
                    yield point
                continue
            first = _most_at_odds(rest)
            rest = rest.only([first, *(k for k in range(len(rest.moves)) if k != first)])
            self.steps.append({"split": rest.moves[0]})
            pending += [(used, rest.after(1)), ([*used, rest.moves[0]], rest.orthogonal())]

    def _is_new(self, point: Numbers) -> bool:
        """Is it stable? A point that leaves a used move out belongs to another case as well."""
        key = tuple(point)
        if key in self.seen or not is_stable(self.table, point):
            return False
        self.seen.add(key)
        return True


def _most_at_odds(directions: Directions) -> int:
    """The move whose use would rule out the most others."""
    losses = directions.products.diagonal()
    return int((directions.products**2 >= np.outer(losses, losses)).sum(axis=1).argmax())


def _prove_list(
    prover: Prover[G], found: list[Numbers], search: Search, region: Region | None
) -> Proved:
    ordered = sorted(found, key=lambda x: (-sum(map(bool, x)), x), reverse=True)
    asked = {"kind": "ess-equilibria", **scope_document(region)}
    claim = {**asked, "equilibria": [list(map(text, strategy)) for strategy in ordered]}
    return prover.prove(Proposal(claim, {"cases": search.steps}), **{"within": None, **asked})


def prove_one(prover: Prover[G], profile: Sequence[Sequence[Fraction]]) -> Proved:
    """The row player's strategy is evolutionarily stable, checked."""
    claim = {"kind": "ess", "equilibrium": list(map(text, profile[0]))}
    return prover.prove(Proposal(claim, {}), kind="ess")


def prove_all(prover: Prover[G], region: Region | None = None) -> Proved:
    """Every stable strategy; or those with a support that the region allows."""
    table = prover.once(own_payoffs)
    search = Search(table)
    row, column = (moves_in(region, player, len(table)) for player in (0, 1))
    used, allowed = sorted({*row[0], *column[0]}), sorted({*row[1]} & {*column[1]})
    return _prove_list(prover, list(search.within(used, allowed)), search, region)


def solve(prover: Prover[G], list_all: bool = False) -> Proved:
    """One stable strategy, or all. Where there is none, the empty list."""
    if list_all:
        return prove_all(prover)
    table = prover.once(own_payoffs)
    search = Search(table)
    moves = list(range(len(table)))
    # A strict equilibrium is stable, and the search would come to it late.
    strict = np.flatnonzero((table >= table.diagonal()).sum(axis=0) == 1)
    pure = (pure_mix(best, len(moves)) for best in strict.tolist())
    if found := next(pure, None) or next(search.within([], moves), None):
        return prove_one(prover, [found])
    return _prove_list(prover, [], search, None)
