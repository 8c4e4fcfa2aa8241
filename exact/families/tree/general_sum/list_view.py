"""All the equilibria of a tree: the optimal sets, or the extreme ones by component and outcome."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from exact.base.detail import most
from exact.base.game import PLAYERS
from exact.base.rationals import brief, with_decimal
from exact.check import Theorem
from exact.check.core.numerals import Vector
from exact.check.games.tree.game import Behaviour, Tree
from exact.check.games.tree.listing import OptimalPlans
from exact.check.games.tree.nodes import Nodes
from exact.check.lemmas.lists import AllEquilibria, Equilibrium
from exact.families.tree import view
from exact.families.tree.general_sum.view import game_fact
from exact.render.blocks import MAX_LISTED, Block, Fact, Listing, count, shortened
from exact.render.views import Fields

Named = dict[str, dict[str, Fraction]]
_MAX_PAIRS = 10_000
_ENDS_SHOWN = 4
_ACTIONS_SHOWN = 40


class TreeEquilibrium(NamedTuple):
    row: Named
    column: Named
    payoffs: Vector
    strategies: tuple[Named, ...]


class Outcome(NamedTuple):
    """The extreme equilibria that lead to the same ends with the same probabilities."""

    equilibria: list[int]
    payoffs: Vector
    ends: list[tuple[list[str], Fraction]]  # the moves that lead to each, and its probability


class ListFields(Fields, total=False):
    outcomes: list[Outcome]
    payoff_ranges: list[tuple[Fraction, Fraction]]  # by player


def _behaviour(game: Tree, player: int, plan: Vector) -> Behaviour:
    """Where the plan never leads, any mix will do, and this is the even one."""
    own = game.players[player]
    return tuple(
        tuple(
            plan[a] / plan[before] if plan[before] else Fraction(1, len(actions)) for a in actions
        )
        for before, actions in zip(own.before, own.numbers, strict=True)
    )


def _named(game: Tree, player: int, plan: Vector) -> Named:
    is_there = player < len(game.players)
    return view.by_name(game, player, _behaviour(game, player, plan)) if is_there else {}


def _line(game: Tree, player: int, plan: Vector) -> str:
    """As `--row` takes it."""
    sets = view.information_sets(game, player, _behaviour(game, player, plan))
    used = [
        f"{name}:{action}={brief(chance)}"
        for name, mix, is_reached in sets
        for action, chance in mix.items()
        if chance and is_reached
    ]
    rest = len(used) - most(_ACTIONS_SHOWN)
    more = (f" and {rest:,} more (see --json)") if (rest > 0) else ""
    return ", ".join(used[: most(_ACTIONS_SHOWN)]) + more or "no move"


def _ranges(game: Tree, listed: Sequence[Equilibrium]) -> list[tuple[Fraction, Fraction]]:
    by_player = list(zip(*(each.payoffs for each in listed), strict=True))
    return [(min(paid), max(paid)) for paid in by_player[: len(game.players)]]


def _outcomes(game: Tree, listed: Sequence[Equilibrium]) -> list[Outcome]:
    nodes, found = Nodes(game), dict[object, Outcome]()
    lasts = zip(*(own.last for own in game.players), strict=True)
    ends = list(zip(nodes.payoffs, game.chances, lasts, strict=True))
    for position, (x, y, payoffs) in enumerate(listed):
        reached = tuple(
            (n, chance * x[last[0]] * y[(*last, 0)[1]])
            for n, chance, last in ends
            if chance and x[last[0]] and y[(*last, 0)[1]]
        )
        if reached not in found:
            paths = [(nodes.path(n), chance) for n, chance in reached]
            found[reached] = Outcome([], payoffs[: len(game.players)], paths)
        found[reached].equilibria.append(position)
    return list(found.values())


def _listed(game: Tree, listed: Sequence[Equilibrium]) -> tuple[TreeEquilibrium, ...]:
    named = [{x: _named(game, k, x) for x in {each[k] for each in listed}} for k in PLAYERS]
    pairs = (((named[0][x], named[1][y]), paid) for x, y, paid in listed)
    player_count = len(game.players)
    return tuple(
        TreeEquilibrium(*pair, paid[:player_count], pair[:player_count]) for pair, paid in pairs
    )


def _vertex_fields(game: Tree, vertices: Sequence[Sequence[Vector]], total: int) -> ListFields:
    rows, columns = ([_named(game, k, x) for x in dict.fromkeys(vertices[k])] for k in PLAYERS)
    return {
        "row_vertices": rows,
        "column_vertices": columns,
        "complete": True,
        "unique": total == 1,
        "count": total,
    }


def fields(theorem: Theorem) -> ListFields:
    game, facts = theorem.game_as(Tree), theorem.facts_as(AllEquilibria)
    listed = facts.equilibria
    found: ListFields = {
        "equilibria": _listed(game, listed),
        "components": facts.components,
        "outcomes": _outcomes(game, listed),
        "payoff_ranges": _ranges(game, listed),
    }
    return found | _vertex_fields(
        game, [[e.row for e in listed], [e.column for e in listed]], len(listed)
    )


def summary(theorem: Theorem) -> list[Block]:
    game, facts = theorem.game_as(Tree), theorem.facts_as(AllEquilibria)
    listed, parts, player_count = facts.equilibria, facts.components, range(len(game.players))
    outcomes = _outcomes(game, listed)
    component = {k: number for number, part in enumerate(parts, 1) for k in part.equilibria}
    outcome = {k: number for number, each in enumerate(outcomes, 1) for k in each.equilibria}
    convex: list[list[str]] = [[] for _ in listed]
    for number, members in enumerate((x for part in parts for x in part.convex_sets), 1):
        for k in members:
            convex[k].append(str(number))
    rows = [
        (
            f"{k + 1}",
            f"{component[k]}",
            f"{outcome[k]}",
            ", ".join(convex[k]),
            *(_line(game, p, listed[k][p]) for p in player_count),
        )
        for k in sorted(component, key=lambda k: (component[k], outcome[k], k))[: most(MAX_LISTED)]
    ]
    plays = [
        (str(number), ", ".join(map(brief, each.payoffs)), _play(each))
        for number, each in enumerate(outcomes[: most(MAX_LISTED)], 1)
    ]
    ranges = (
        f"{brief(low)}{f' to {brief(high)}' if low < high else ''} for {game.title(player)}"
        for player, (low, high) in enumerate(_ranges(game, listed))
    )
    total = f"{len(listed):,}, in {count(len(parts), 'connected component')}"
    headings = (
        "#",
        "component",
        "outcome",
        "convex sets",
        *(game.title(p).removeprefix("the ") for p in player_count),
    )
    return [
        game_fact(game),
        Fact("Extreme Nash equilibria", f"{total}, with {count(len(outcomes), 'outcome')}"),
        Fact("Payoff ranges", ", ".join(ranges)),
        *shortened(Listing("Equilibria", headings, rows), len(listed)),
        *shortened(Listing("Outcomes", ("outcome", "payoffs", "play"), plays), len(outcomes)),
        "The equilibria are exactly the mixtures of plans within one convex set.",
    ]


def _play(outcome: Outcome) -> str:
    ends = [
        (", ".join(moves) or "no move") + ((f" ({brief(chance)})") if (chance < 1) else "")
        for moves, chance in outcome.ends[: most(_ENDS_SHOWN)]
    ]
    rest = len(outcome.ends) - most(_ENDS_SHOWN)
    return "; ".join(ends) + ((f"; and {rest:,} more (see --json)") if (rest > 0) else "")


def optimal_fields(theorem: Theorem) -> ListFields:
    game, facts = theorem.game_as(Tree), theorem.facts_as(OptimalPlans)
    payoffs = facts.value, game.constant_sum - facts.value
    total = len(facts.vertices[0]) * len(facts.vertices[1])
    pairs = (Equilibrium(x, y, payoffs) for x, y in product(*facts.vertices))
    found: ListFields = {
        "value": facts.value,
        "payoffs": payoffs,
        "equilibria": _listed(game, list(pairs)) if total <= _MAX_PAIRS else None,
        "components": None,
        "payoff_ranges": [(payoff, payoff) for payoff in payoffs],
    }
    return found | _vertex_fields(game, facts.vertices, total)


def optimal_summary(theorem: Theorem) -> list[Block]:
    game, facts = theorem.game_as(Tree), theorem.facts_as(OptimalPlans)
    blocks: list[Block] = [game_fact(game), Fact("Value", with_decimal(facts.value))]
    for player, plans in enumerate(facts.vertices):
        size = f"the mixtures of {len(plans):,} vertices" if plans[1:] else "one optimal strategy"
        rows = [
            (str(k), _line(game, player, x)) for k, x in enumerate(plans[: most(MAX_LISTED)], 1)
        ]
        listing = Listing(f"{view.player_title(game, player)}: {size}", ("#", "strategy"), rows)
        blocks += shortened(listing, len(plans))
    return blocks
