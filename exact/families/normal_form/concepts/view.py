"""Correlated equilibria, commitments and eliminations, for any table."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, cast

from exact.base.detail import most
from exact.base.game import SIDES
from exact.base.rationals import brief, with_decimal
from exact.check import Theorem
from exact.check.core.game import Labels
from exact.check.games.normal_form.bimatrix import Bimatrix
from exact.check.games.normal_form.cells import Weights
from exact.check.games.normal_form.correlated import Commitment, Correlated
from exact.check.games.normal_form.correlated_vertices import Vertices
from exact.check.games.normal_form.dominance import Elimination
from exact.check.games.normal_form.matrix import Matrix
from exact.check.games.normal_form.strategic import Simultaneous
from exact.claims.fields import player_title
from exact.families.general_sum.view import payoffs_fact
from exact.families.normal_form.game_view import strategy_names
from exact.families.normal_form.matrix.view import strategy_listing
from exact.render.blocks import (
    MAX_LISTED,
    MAX_ROWS,
    Block,
    Fact,
    Listing,
    count,
    probability_listing,
    shortened,
    shortened_line,
)
from exact.render.views import Fields, View


class Draw(NamedTuple):
    """One cell of a correlated equilibrium, with its probability."""

    profile: tuple[int, ...]
    probability: Fraction


class Removed(NamedTuple):
    """A dominated strategy, when it went, and the mix that dominates it."""

    round: int
    player: int
    strategy: int
    by: tuple[tuple[int, Fraction], ...]  # positions, and their probabilities


class ConceptFields(Fields, total=False):
    """The further JSON keys of these concepts."""

    concept: str
    labels: Labels
    weak: bool


def _joined(parts: Sequence[str]) -> str:
    return shortened_line(parts[: most(MAX_ROWS)], len(parts))


class ShownTable:
    """The shape and names of any kind of table."""

    def __init__(self, theorem: Theorem) -> None:
        game = cast(Matrix | Bimatrix | Simultaneous, theorem.game)
        self.shape = game.table.shape if isinstance(game, Matrix) else game.shape
        self.labels = game.labels
        self.names = [strategy_names(game.labels, k, size) for k, size in enumerate(self.shape)]
        self.manner = "each player maximises"
        if isinstance(game, Matrix):
            self.manner = f"the table holds {game.title(game.maximiser)}'s payoffs"

    def facts(self, concept: str) -> list[Block]:
        """The lines that name the game and the concept."""
        shape = "×".join(map(str, self.shape))
        return [Fact("Game", f"{shape}; {self.manner}"), Fact("Concept", concept)]

    def draws(self, chances: Weights) -> tuple[Draw, ...]:
        """A distribution over cells, by profiles."""

        def profile(cell: int) -> tuple[int, ...]:
            moves = []
            for size in reversed(self.shape):
                cell, move = divmod(cell, size)
                moves.append(move)
            return tuple(reversed(moves))

        return tuple(Draw(profile(cell), chance) for cell, chance in sorted(chances.items()))

    def named(self, chances: Weights) -> list[tuple[str, Fraction]]:
        """A distribution over cells, by the strategies' names."""
        return [
            (f"({', '.join(self.names[k][move] for k, move in enumerate(profile))})", chance)
            for profile, chance in self.draws(chances)
        ]


def _correlated_fields(theorem: Theorem) -> ConceptFields:
    table, found = ShownTable(theorem), theorem.facts_as(Correlated)
    shown: ConceptFields = {"concept": "correlated", "distribution": table.draws(found.chances)}
    return shown | {"payoffs": found.payoffs, "labels": table.labels}


def _correlated_summary(theorem: Theorem) -> list[Block]:
    table, found = ShownTable(theorem), theorem.facts_as(Correlated)
    paid, best = (
        found.payoffs,
        (", with the greatest total payoff" if theorem.kind == "correlated" else ""),
    )
    shares = [f"{with_decimal(x)} to {player_title(k, len(paid))}" for k, x in enumerate(paid)]
    return [
        *table.facts(f"correlated equilibrium{best}"),
        Fact("Payoffs", ", ".join(shares)),
        Fact("Total", with_decimal(sum(paid, Fraction(0)))),
        probability_listing("Distribution", "profile", table.named(found.chances)),
    ]


def _vertices_fields(theorem: Theorem) -> ConceptFields:
    table, listed = ShownTable(theorem), theorem.facts_as(Vertices).vertices
    return {
        "concept": "correlated",
        "vertices": tuple(table.draws(vertex.chances) for vertex in listed),
        "count": len(listed),
        "complete": True,
        "labels": table.labels,
    }


def _vertices_summary(theorem: Theorem) -> list[Block]:
    table, listed = ShownTable(theorem), theorem.facts_as(Vertices).vertices
    rows = [
        (
            str(number),
            _joined([f"{name}={brief(chance)}" for name, chance in table.named(vertex.chances)]),
            ", ".join(map(brief, vertex.payoffs)),
        )
        for number, vertex in enumerate(listed[: most(MAX_LISTED)], 1)
    ]
    title = count(len(listed), "vertex", "vertices")
    return [
        *table.facts("correlated equilibria"),
        *shortened(Listing(title, ("vertex", "distribution", "payoffs"), rows), len(listed)),
        "The correlated equilibria are exactly the mixtures of these.",
    ]


def _commitment_fields(theorem: Theorem) -> ConceptFields:
    table, best = ShownTable(theorem), theorem.facts_as(Commitment)
    column = tuple(Fraction(j == best.reply) for j in range(table.shape[1]))
    return {
        "concept": "commitment",
        "payoffs": best.payoffs,
        "row": best.strategy,
        "column": column,
        "strategies": (best.strategy, column),
        "row_labels": table.labels[0],
        "column_labels": table.labels[1],
    }


def _commitment_summary(theorem: Theorem) -> list[Block]:
    table, best = ShownTable(theorem), theorem.facts_as(Commitment)
    return [
        *table.facts("commitment; the row player leads, and ties favour the leader"),
        payoffs_fact(best.payoffs),
        Fact("Reply of the column player", table.names[1][best.reply]),
        strategy_listing(table.labels, 0, best.strategy),
    ]


def _elimination_fields(theorem: Theorem) -> ConceptFields:
    facts = theorem.facts_as(Elimination)
    return {
        "remaining": tuple(map(tuple, facts.remaining)),
        "removed": tuple(Removed(*r[:3], tuple(sorted(r.by.items()))) for r in facts.removals),
        "weak": facts.is_weak,
        "labels": ShownTable(theorem).labels,
    }


def _elimination_summary(theorem: Theorem) -> list[Block]:
    table, facts = ShownTable(theorem), theorem.facts_as(Elimination)
    names, player_count, rows = table.names, len(table.shape), []
    blocks = table.facts(f"iterated {'weak' if facts.is_weak else 'strict'} dominance")
    for k, own in enumerate(facts.remaining):
        left = _joined([names[k][move] for move in own])
        blocks.append(Fact(f"Remaining for {player_title(k, player_count)}", left))
    for number, k, move, by in facts.removals[: most(MAX_LISTED)]:
        mix = [names[k][m] + (f"={brief(p)}" if p != 1 else "") for m, p in sorted(by.items())]
        who = SIDES[k] if player_count == 2 else str(k + 1)
        rows.append((str(number), who, names[k][move], _joined(mix)))
    if not rows:
        return [*blocks, "No strategy is dominated."]
    listing = Listing("Removed", ("round", "player", "strategy", "dominated by"), rows)
    blocks += shortened(listing, len(facts.removals))
    return blocks + (
        ["Another order of removal may leave other strategies."] if facts.is_weak else []
    )


CORRELATED = View(_correlated_fields, _correlated_summary)
VERTICES = View(_vertices_fields, _vertices_summary)
COMMITMENT = View(_commitment_fields, _commitment_summary)
ELIMINATION = View(_elimination_fields, _elimination_summary)
