"""Iterated elimination of dominated strategies, in cases.

The lemma and the conditions are those of `normal_form/dominance.py`, listed instead of compared:
each removed move loses to a mix, and each that remains is a best reply to some weighting.

Lemma. The only best reply to some belief is not weakly dominated: no mix of others pays as much.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from ...core.facts import Facts
from ...core.game import Conclusion
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_choice, read_integer, read_list, read_object
from ...core.work import spend_steps
from ...lemmas.conditions import Condition
from ...lemmas.regions import Region
from ...numbers.multivariate import Ratio
from .cases import check_each, in_cases
from .game import Symbolic, read_formulas
from .play import Conditional
from .quotients import ONE, Quotient, defined, distribution, dot, total, unsettled


class Removal(NamedTuple):
    """A strategy that goes, and the mix that dominates it."""

    round: int  # from 1
    player: int
    strategy: int
    by: dict[int, Ratio]


class Outcome(NamedTuple):
    """What iterated dominance removes, in order, and what it leaves."""

    removals: list[Removal]
    remaining: list[list[int]]


@dataclass(frozen=True)
class Eliminations(Facts):
    """An outcome for each case."""

    is_weak: bool
    cases: Sequence[tuple[Region, Outcome]]


def _lines(
    game: Symbolic, alive: Sequence[Sequence[int]], player: int
) -> dict[int, list[Quotient]]:
    """For each of the player's remaining moves, its payoffs against the others' remaining ones."""
    spend_steps(10 * len(game.cells))
    lines: dict[int, list[Quotient]] = {move: [] for move in alive[player]}
    for profile, cell in zip(product(*map(range, game.shape)), game.cells, strict=True):
        if all(move in own for move, own in zip(profile, alive, strict=True)):
            lines[profile[player]].append(Quotient.of(cell[player]))
    return lines


def _dominated(
    lines: dict[int, list[Quotient]], removal: Removal, is_weak: bool
) -> Iterator[Condition]:
    mix = list(map(Quotient.of, removal.by.values()))
    columns = zip(lines[removal.strategy], zip(*lines.values(), strict=True), strict=True)
    gaps = [dot(mix, column) - own for own, column in columns]
    yield from distribution(removal.by.values())
    yield from (gap.compared(">=" if is_weak else ">") for gap in gaps)
    if is_weak:
        yield total(gaps).compared(">")


def _eliminate(game: Symbolic, rounds: Json, is_weak: bool) -> tuple[Outcome, list[Condition]]:
    """A removal has a player, a strategy, and a mix of those that began the round."""
    if not game.shape:
        raise Rejected("dominance is about tables")
    alive, removals, conditions = [list(range(size)) for size in game.shape], [], list[Condition]()
    for number, entries in enumerate(read_list(rounds, "a case's rounds"), 1):
        lines = [_lines(game, alive, k) for k in range(len(alive))]
        for entry in read_list(entries, "each round"):
            k, move, mix = read_list(entry, "each removal", 3)
            read_integer(k, "a removal's player", 0, len(alive) - 1)
            if read_integer(move, "a removal's strategy", 0) not in alive[k]:
                raise Rejected("a removal is of a strategy that does not remain")
            chances = read_formulas(mix, "a removal's mix", len(lines[k]), game.symbols)
            removals.append(Removal(number, k, move, dict(zip(lines[k], chances, strict=True))))
            conditions += _dominated(lines[k], removals[-1], is_weak)
            alive[k].remove(move)
    return Outcome(removals, alive), conditions


def _undominated(
    game: Symbolic, alive: list[list[int]], node: Json, is_weak: bool
) -> Iterator[Condition]:
    for player, own in enumerate(read_list(node, "beliefs", len(alive))):
        lines = _lines(game, alive, player)
        for move, belief in zip(lines, read_list(own, "each of beliefs", len(lines)), strict=True):
            key = "added" if is_weak and type(belief) is dict and "added" in belief else "chances"
            listed = read_object(belief, "each belief", key)[key]
            given = read_formulas(listed, "each belief", len(lines[move]), game.symbols)
            weights = list(map(Quotient.of, given))
            if key == "added":  # to a weight of 1 on every remaining profile
                yield from [*defined(given), *(weight.compared(">=") for weight in weights)]
                weights = [weight + ONE for weight in weights]
            else:
                yield from distribution(given)
            paid, relation = dot(weights, lines[move]), ">" if is_weak and key != "added" else ">="
            rivals = (line for other, line in lines.items() if other != move)
            yield from ((paid - dot(weights, line)).compared(relation) for line in rivals)


def _is_weak(claim: Json) -> bool:
    return read_choice(claim["how"], "claim.how", "strictly", "weakly") == "weakly"


def check_conditions(game: Symbolic, claim: Json, proof: Json) -> Conclusion:
    """Works out the conditions of one case."""
    read_object(proof, "proof", "")
    is_weak = _is_weak(read_object(claim, "claim", "how rounds beliefs"))
    outcome, conditions = _eliminate(game, claim["rounds"], is_weak)
    conditions = unsettled(
        [*conditions, *_undominated(game, outcome.remaining, claim["beliefs"], is_weak)]
    )
    return (
        f"In {game.describe()}, the stated elimination is right and complete wherever it is "
        f"defined and {len(conditions)} conditions, as worked out, hold.",
        Conditional(conditions),
    )


def check_elimination(game: Symbolic, claim: Json, proof: Json) -> Conclusion:
    """In each case, each removal is dominated when it goes, and no survivor is."""
    is_weak = _is_weak(read_object(claim, "claim", "how cases"))

    def read(node: Json, own: Json) -> tuple[Outcome, Region]:
        read_object(node, "each of claim.cases", "when rounds")
        read_object(own, "each of proof.cases", "signs witnesses")
        outcome, conditions = _eliminate(game, node["rounds"], is_weak)
        return outcome, [
            unsettled([*conditions, *_undominated(game, outcome.remaining, beliefs, is_weak)])
            for beliefs in read_list(own["witnesses"], "a case's witnesses")
        ]

    cases, how = check_each(game, claim, proof, read), claim["how"]
    return (
        f"In {game.describe()}, the stated strategies are {how} dominated in the stated order, and "
        f"among the survivors no mix dominates any {how}, {in_cases(len(cases))}.",
        Eliminations(is_weak, cases),
    )
