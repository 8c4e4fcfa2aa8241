"""One equilibrium of any tree, or a strategy for each player."""

from fractions import Fraction

from exact.base.detail import most
from exact.base.game import SIDES
from exact.base.rationals import brief, with_decimal
from exact.check import Theorem
from exact.check.games.tree.game import Tree
from exact.check.games.tree.nodes import Nodes
from exact.check.games.tree.profiles import BestReply, Nash
from exact.check.games.tree.refinements import Sequential, SubgamePerfect
from exact.check.lemmas.gains import Gains
from exact.families.tree import view
from exact.render.blocks import MAX_ROWS, Block, Fact, Listing, count, shortened
from exact.render.views import Fields, Section


class EquilibriumFields(Fields, total=False):
    concept: str
    beliefs: list[dict[str, tuple[Fraction, ...]]]  # by player


def concept_of(facts: Nash) -> str:
    if isinstance(facts, SubgamePerfect):
        return "sequential" if isinstance(facts, Sequential) else "subgame-perfect"
    return "nash"


def is_constant_sum(game: Tree) -> bool:
    return len(game.players) == 2 and len(set(map(sum, set(game.payoffs)))) == 1


def fields(theorem: Theorem) -> EquilibriumFields:
    game, facts = theorem.game_as(Tree), theorem.facts_as(Nash)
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
    players = count(len(game.players), "player")
    sums = ", constant-sum" if is_constant_sum(game) else ", general-sum" * (len(game.players) == 2)
    return Fact("Game", f"a tree of {count(len(game.nodes), 'node')}, {players}{sums}")


def payoffs_fact(theorem: Theorem) -> Fact:
    game, paid = theorem.game_as(Tree), enumerate(theorem.facts_as(Gains).payoffs)
    return Fact("Payoffs", ", ".join(f"{with_decimal(x)} to {game.title(k)}" for k, x in paid))


def summary(theorem: Theorem) -> list[Block]:
    game, facts = theorem.game_as(Tree), theorem.facts_as(Nash)
    blocks: list[Block] = [
        game_fact(game),
        Fact("Concept", f"{concept_of(facts).replace('nash', 'Nash')} equilibrium"),
        payoffs_fact(theorem),
        *(view.behaviour_listing(game, k, own) for k, own in enumerate(facts.strategies)),
        *_beliefs(theorem, MAX_ROWS),
    ]
    if len(game.players) > 1 and not is_constant_sum(game):
        listed = ": --all lists the Nash equilibria" * (len(game.players) == 2)
        blocks.append(f"This is one equilibrium. There may be others, with other payoffs{listed}.")
    return blocks


def sections(theorem: Theorem) -> list[Section]:
    tables = [b for b in _beliefs(theorem, 2000) if isinstance(b, Listing | str)]
    return [*view.sections(theorem), *[Section("Beliefs", tables)] * bool(tables)]


def _beliefs(theorem: Theorem, rows_shown: int) -> list[Block]:
    """At the sets of more than one node, each node that is believed possible."""
    if not isinstance(facts := theorem.facts, Sequential):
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


def play_fields(theorem: Theorem) -> Fields:
    if not isinstance(facts := theorem.facts_as(Gains), BestReply):
        return {"payoffs": facts.payoffs}
    player = SIDES[facts.replier] if len(facts.payoffs) == 2 else f"player {facts.replier + 1}"
    reply, _ = view.show_reply(theorem, facts.replier)
    return {"player": player, "reply": reply, "payoffs": facts.payoffs}


def play_summary(theorem: Theorem) -> list[Block]:
    if not isinstance(facts := theorem.facts, BestReply):
        return [payoffs_fact(theorem)]
    title = f"Best reply of {theorem.game_as(Tree).title(facts.replier)}"
    return [Fact(title, view.show_reply(theorem, facts.replier)[1]), payoffs_fact(theorem)]


def subgame_name(theorem: Theorem, n: int) -> str:
    return Nodes(theorem.game_as(Tree)).subgame_name(n)
