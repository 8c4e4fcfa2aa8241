"""An equilibrium of a tree that is not rational."""

from exact.base.detail import most
from exact.check import Theorem
from exact.check.games.tree.game import Tree
from exact.check.lemmas.profiles import Nash
from exact.check.numbers.words import Known
from exact.families.general_sum.view import MAY_BE_OTHERS, payoffs_fact
from exact.families.normal_form.strategic.view import mix_text, precision
from exact.families.tree.view import player_title
from exact.render.blocks import (
    MAX_ROWS,
    Block,
    Fact,
    Listing,
    count,
    shortened,
)
from exact.render.views import Fields


def _behaviours(theorem: Theorem) -> list[dict[str, dict[str, Known]]]:
    mixes = iter(theorem.facts_as(Nash).strategies)
    return [
        {name: dict(zip(actions, next(mixes), strict=True)) for name, actions in own.sets.items()}
        for own in theorem.game_as(Tree).players
    ]


def tree_fields(theorem: Theorem) -> Fields:
    """Of an equilibrium that is not rational."""
    return {"payoffs": theorem.facts_as(Nash).payoffs, "strategies": tuple(_behaviours(theorem))}


def tree_summary(theorem: Theorem) -> list[Block]:
    """The game, the payoffs and the strategies, for a reader."""
    game, found = theorem.game_as(Tree), theorem.facts_as(Nash)
    shape = f"a tree of {count(len(game.nodes), 'node')}, {count(len(game.players), 'player')}"
    blocks: list[Block] = [Fact("Game", shape), payoffs_fact(found.payoffs)]
    for k, sets in enumerate(_behaviours(theorem)):
        rows = [(name, mix_text(mix, list(mix.values()))) for name, mix in sets.items()]
        listing = Listing(
            player_title(game, k), ("information set", "actions"), rows[: most(MAX_ROWS)], player=k
        )
        blocks += shortened(listing, len(rows))
    return [*blocks, *precision([found]), f"{MAY_BE_OTHERS}."]
