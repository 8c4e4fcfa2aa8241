"""The solution of a zero-sum table, and the pieces that all tables' views share."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from exact.base.detail import most
from exact.base.game import PLAYERS, SIDES
from exact.base.rationals import with_decimal
from exact.check import Theorem
from exact.check.core.facts import Play
from exact.check.core.game import Labels
from exact.check.games.normal_form.matrix import Matrix
from exact.families.general_sum.view import payoffs_fact
from exact.families.normal_form.game_view import strategy_names
from exact.families.zero_sum.view import shares, solved, value_facts
from exact.render.blocks import MAX_ROWS, Block, Fact, Listing, probability_listing, shortened_line
from exact.render.chances import chance_texts
from exact.render.views import Fields, View

_LABELS_SHOWN = 8


class TableFields(Fields, total=False):
    """The further JSON key of a zero-sum table."""

    payoffs_for: str


def fields(theorem: Theorem) -> TableFields:
    """The value, strategies and labels, by JSON key."""
    game, optimum = theorem.game_as(Matrix), solved(theorem)
    row, column = optimum.strategies
    return {
        "value": optimum.value,
        "row": row,
        "column": column,
        "strategies": (row, column),
        "payoffs": payoffs(theorem),
        "payoffs_for": SIDES[game.maximiser],
        "row_labels": game.labels[0],
        "column_labels": game.labels[1],
    }


def payoffs(theorem: Theorem) -> tuple[Any, ...]:
    """The row player's payoff, then the column player's; or bounds on them."""
    game = theorem.game_as(Matrix)
    pair = shares(theorem, game.constant_sum)
    return pair[::-1] if game.maximiser else pair


def summary(theorem: Theorem) -> list[Block]:
    """The game, its value and the strategies, for a reader."""
    labels, pair = theorem.game_as(Matrix).labels, solved(theorem).strategies
    return [*solved_facts(theorem), *(strategy_listing(labels, k, pair[k]) for k in PLAYERS)]


def show_reply(theorem: Theorem, replier: int) -> tuple[str, str]:
    """A pure best response, by its name."""
    reply = theorem.facts_as(Play).strategies[replier]
    name = strategy_names(theorem.game_as(Matrix).labels, replier, len(reply))[reply.index(1)]
    return name, name


def solved_facts(theorem: Theorem) -> list[Block]:
    """The value, after the shape, the labels and who maximises: enough to notice a misread file."""
    game = theorem.game_as(Matrix)
    name = "" if game.numfield is None else f"Numfield with K = {game.numfield}, "
    shape = "{}×{}".format(*game.table.shape)
    total = f"constant sum {with_decimal(game.constant_sum)}" if game.constant_sum else "zero-sum"
    return [
        Fact("Game", f"{name}{shape}, {total}; {game.title(game.maximiser)} maximises"),
        *label_facts(game.labels),
        *value_facts(theorem),
        *([payoffs_fact(payoffs(theorem))] if game.constant_sum else []),
    ]


def label_facts(labels: Labels) -> list[Block]:
    """The labels as they were read, shortened if there are many."""
    facts: list[Block] = []
    for side, names in zip(SIDES, labels, strict=True):
        if names:
            shown = names if len(names) <= most(_LABELS_SHOWN) else (*names[:3], "...", names[-1])
            facts.append(Fact(f"{side.title()} labels", ", ".join(shown)))
    return facts or [Fact("Labels", "none; strategies are numbered from 1")]


def strategy_listing(labels: Labels, player: int, strategy: Sequence[Fraction]) -> Listing:
    """The strategies in use, with their probabilities."""
    size, used = len(strategy), sum(map(bool, strategy))
    title = f"{SIDES[player].title()} player ({used:,} of {size:,} strategies used)"
    entries = zip(strategy_names(labels, player, size), strategy, strict=True)
    return probability_listing(title, "strategy", entries)


def mix_text(labels: Labels, player: int, strategy: Sequence[Fraction]) -> str:
    """A strategy on one line, as `exact audit --row` takes it."""
    names = strategy_names(labels, player, len(strategy))
    used = [k for k, chance in enumerate(strategy) if chance]
    shown = used[: most(MAX_ROWS)]
    texts = chance_texts([strategy[k] for k in shown])
    parts = [
        f"{names[k]}{'' if p[0] == '≈' else '='}{p}" for k, p in zip(shown, texts, strict=True)
    ]
    return shortened_line(parts, len(used))


VALUE = View(fields, summary)
