"""The solution of a game tree."""

import re
from fractions import Fraction

from exact.base.detail import most
from exact.base.game import PLAYERS
from exact.base.rationals import brief, decimal_text
from exact.check import Theorem
from exact.check.core.facts import Play
from exact.check.games.tree.game import Behaviour, Tree
from exact.families.tree.game_view import tree_drawing
from exact.families.zero_sum.view import shares, solved, value_facts
from exact.render.blocks import MAX_ROWS, Block, Drawing, Fact, Listing, count, more
from exact.render.chances import chance_texts, is_readable, with_chance
from exact.render.views import Fields, Section

_MAX_SETS = 2000  # in a report


def fields(theorem: Theorem) -> Fields:
    """The value, payoffs and strategies, by JSON key."""
    game, optimum = theorem.game_as(Tree), solved(theorem)
    row, column = (by_name(game, player, optimum.strategies[player]) for player in PLAYERS)
    payoffs = shares(theorem, game.constant_sum)
    return {
        "value": optimum.value,
        "row": row,
        "column": column,
        "strategies": (row, column),
        "payoffs": payoffs,
    }


def by_name(game: Tree, player: int, strategy: Behaviour) -> dict[str, dict[str, Fraction]]:
    """Each action's probability, by information set."""
    sets = zip(game.players[player].sets.items(), strategy, strict=True)
    return {name: dict(zip(actions, chances, strict=True)) for (name, actions), chances in sets}


def player_title(game: Tree, player: int) -> str:
    """The player, with any name, as a heading."""
    name = game.names[player] if game.names else ""
    title = game.title(player).removeprefix("the ").capitalize()
    return title if name.capitalize() in ("", title) else f"{title}, {name}"


def information_sets(
    game: Tree, player: int, strategy: Behaviour, limit: int | None = None
) -> list[tuple[str, dict[str, Fraction], bool]]:
    """Each set's name, its probabilities, and whether own moves lead there; in natural order.

    Of more than `limit` sets, those that own moves rule out are the first to go.
    """
    own, (plan, _) = game.players[player], game.plan(player, strategy)
    sets = list(zip(own.sets, strategy, (bool(plan[k]) for k in own.before), strict=True))
    if limit is not None and len(sets) > limit:
        reached = sum(is_reached for *_, is_reached in sets)
        sets = sorted(sets, key=lambda entry: not entry[2])[: max(reached, limit)]
    shown = sorted(sets, key=lambda entry: natural_order(entry[0]))[:limit]
    return [(name, dict(zip(own.sets[name], mix, strict=True)), ok) for name, mix, ok in shown]


def natural_order(name: str) -> list[tuple[int, str]]:
    """A key by which "2" comes before "10", and a name before its continuations."""
    parts = re.split(r"0*([0-9]+)", name)
    return [(len(part) if k % 2 else 0, part.casefold()) for k, part in enumerate(parts)]


def summary(theorem: Theorem) -> list[Block]:
    """The game, its value and the strategies, for a reader."""
    game, optimum = theorem.game_as(Tree), solved(theorem)
    total = game.constant_sum
    sums = f"constant-sum (the payoffs add up to {brief(total)})" if total else "zero-sum"
    shape = f"a tree of {count(len(game.nodes), 'node')}"
    return [
        Fact("Game", f"{shape}, {sums}; the value is the row (first) player's"),
        *value_facts(theorem),
        *(behaviour_listing(game, k, strategy) for k, strategy in enumerate(optimum.strategies)),
    ]


def drawing(theorem: Theorem) -> Drawing | None:
    """A small tree's picture, with the probabilities of the theorem's strategies."""
    return tree_drawing(theorem.game_as(Tree), theorem.facts_as(Play).strategies)


def bare_drawing(theorem: Theorem) -> Drawing | None:
    """A small tree's picture, for a theorem that has no one profile of fractions."""
    return tree_drawing(theorem.game_as(Tree), None)


def sections(theorem: Theorem) -> list[Section]:
    """A small table for each information set."""
    game, strategies = theorem.game_as(Tree), theorem.facts_as(Play).strategies
    found = []
    for player, strategy in enumerate(strategies):
        tables: list[Block] = [
            _set_listing(name + ("" if is_reached else " (ruled out by an earlier move)"), chances)
            for name, chances, is_reached in information_sets(game, player, strategy, _MAX_SETS)
        ]
        if len(strategy) > _MAX_SETS:
            tables.append(f"{len(strategy) - _MAX_SETS:,} more sets are not shown.")
        if tables:
            found.append(Section(player_title(game, player), tables))
    return found


def _set_listing(title: str, chances: dict[str, Fraction]) -> Listing:
    """Decimals stand beside fractions, but not beside other decimals."""
    mix = list(chances.values())
    columns = {"action": list(chances), "probability": chance_texts(mix)}
    if all(map(is_readable, mix)):
        columns["decimal"] = [decimal_text(chance, 4) for chance in mix]
    return Listing(title, list(columns), list(zip(*columns.values(), strict=True)))


def show_reply(theorem: Theorem, replier: int) -> tuple[object, str]:
    """A pure best response: its action at each set that it can reach."""
    reply = theorem.facts_as(Play).strategies[replier]
    sets = information_sets(theorem.game_as(Tree), replier, reply)
    choices = {name: max(mix, key=mix.__getitem__) for name, mix, is_reached in sets if is_reached}
    return choices, choices_text(choices, MAX_ROWS) or "no move"


def choices_text(choices: dict[str, str], limit: int) -> str:
    """The first few, as `set:action`."""
    shown = [f"{name}:{action}" for name, action in choices.items()][: most(limit)]
    return ", ".join(shown) + (", ..." if len(choices) > len(shown) else "")


def behaviour_listing(game: Tree, player: int, strategy: Behaviour) -> Block:
    """A line for each of the player's first information sets."""
    title = player_title(game, player)
    if not strategy:
        return Fact(title, "never moves")
    shown = information_sets(game, player, strategy, most(MAX_ROWS))
    rows = [
        (name, _mix(chances), "" if is_reached else "ruled out by an earlier move")
        for name, chances, is_reached in shown
    ]
    if len(strategy) > len(shown):
        rows.append((more(len(strategy) - len(shown)), "", ""))
    title += f" ({count(len(strategy), 'information set')})"
    is_exact = all(is_readable(p) for _, chances, _ in shown for p in chances.values())
    return Listing(title, ("information set", "actions", ""), rows, not is_exact, player)


def _mix(chances: dict[str, Fraction]) -> str:
    used = {action: chance for action, chance in chances.items() if chance}
    if len(used) == 1:
        return next(iter(used))
    return ", ".join(map(with_chance, used, chance_texts(list(used.values()))))
