"""One equilibrium of any tree, or a strategy for each player."""

from fractions import Fraction
from typing import Any

from exact.base.detail import most
from exact.base.rationals import brief
from exact.check import Theorem
from exact.check.games.tree.game import Tree
from exact.check.games.tree.nodes import Nodes
from exact.check.games.tree.refinements import Sequential
from exact.check.lemmas.profiles import Gains
from exact.families.general_sum.view import MAY_BE_OTHERS, payoffs_fact
from exact.families.tree import view
from exact.render.blocks import MAX_ROWS, Block, Fact, Listing, count, shortened
from exact.render.views import Fields, Section


class EquilibriumFields(Fields, total=False):
    """The further JSON keys of a tree's equilibrium."""

    concept: str
    beliefs: list[dict[str, tuple[Fraction, ...]]]  # by player


def concept_of(facts: Gains[Any]) -> str:
    """The strongest concept that was proved."""
    return ("nash", *facts.refinements)[-1]


def is_constant_sum(game: Tree) -> bool:
    """Are there two players whose payoffs have a constant sum?"""
    return len(game.players) == 2 and len(set(map(sum, set(game.payoffs)))) == 1


def fields(theorem: Theorem) -> EquilibriumFields:
    """The concept, payoffs, strategies and any beliefs, by JSON key."""
    game, facts = theorem.game_as(Tree), theorem.facts_as(Gains)
    named = tuple(view.by_name(game, k, own) for k, own in enumerate(facts.strategies))
    found: EquilibriumFields = {"concept": concept_of(facts), "payoffs": facts.payoffs}
    if len(named) == 1 or is_constant_sum(game):
        found["value"] = facts.payoffs[0]
    if len(named) == 2:
        found["row"], found["column"] = named
    found["strategies"] = named
    if isinstance(facts, Sequential):
        pairs = zip(game.players, facts.beliefs, strict=True)
        found["beliefs"] = [dict(zip(own.sets, held, strict=True)) for own, held in pairs]
    return found


def game_fact(game: Tree) -> Fact:
    """The line that names the game."""
    players = count(len(game.players), "player")
    sums = (
        ", constant-sum"
        if is_constant_sum(game)
        else (", general-sum" if len(game.players) == 2 else "")
    )
    return Fact("Game", f"a tree of {count(len(game.nodes), 'node')}, {players}{sums}")


def summary(theorem: Theorem) -> list[Block]:
    """The game, the payoffs, the strategies and any beliefs, for a reader."""
    game, facts = theorem.game_as(Tree), theorem.facts_as(Gains)
    blocks: list[Block] = [
        game_fact(game),
        Fact("Concept", f"{concept_of(facts).replace('nash', 'Nash')} equilibrium"),
        payoffs_fact(facts.payoffs),
        *(view.behaviour_listing(game, k, own) for k, own in enumerate(facts.strategies)),
        *_beliefs(theorem, MAX_ROWS),
    ]
    if len(game.players) > 1 and not is_constant_sum(game):
        listed = ": --all lists the Nash equilibria" if len(game.players) == 2 else ""
        blocks.append(f"{MAY_BE_OTHERS}{listed}.")
    return blocks


def sections(theorem: Theorem) -> list[Section]:
    """A report's tables: the strategies, and any beliefs."""
    tables = [b for b in _beliefs(theorem, 2000) if isinstance(b, Listing | str)]
    return [*view.sections(theorem), *([Section("Beliefs", tables)] if tables else [])]


def _beliefs(theorem: Theorem, rows_shown: int) -> list[Block]:
    """At the sets of more than one node, each node that is believed possible."""
    facts = theorem.facts
    if not isinstance(facts, Sequential):
        return []
    nodes = Nodes(theorem.game_as(Tree))
    held = [
        (player, k, n, chance)
        for (player, k), members in nodes.members.items()
        for n, chance in zip(members, facts.beliefs[player][k], strict=True)
        if chance and len(members) > 1
    ]
    rows = [
        (view.player_title(nodes.game, p), nodes.names[p][k][0], ", ".join(nodes.path(n)), brief(x))
        for p, k, n, x in held[: most(rows_shown)]
    ]
    listing = Listing("Beliefs", ("player", "information set", "history", "probability"), rows)
    return shortened(listing, len(held)) if held else []


def subgame_name(theorem: Theorem, n: int) -> str:
    """The subgame that starts at a node, by the moves that lead to it."""
    return Nodes(theorem.game_as(Tree)).subgame_name(n)
