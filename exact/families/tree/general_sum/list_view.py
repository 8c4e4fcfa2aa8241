"""All the equilibria of a tree: the optimal sets, or the extreme ones by component and outcome."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import product
from math import prod
from typing import NamedTuple

from exact.base.detail import most
from exact.base.game import PLAYERS
from exact.base.rationals import brief, with_decimal
from exact.check import Theorem
from exact.check.core.numerals import Vector
from exact.check.games.tree.game import Behaviour, Tree
from exact.check.games.tree.induction import AllSubgamePerfect
from exact.check.games.tree.listing import OptimalPlans
from exact.check.games.tree.nodes import Nodes
from exact.check.games.tree.pure import Listed
from exact.check.lemmas.lists import AllEquilibria, Component, Equilibrium
from exact.check.lemmas.refinements import AllRefined
from exact.families.tree import view
from exact.families.tree.general_sum.view import game_fact
from exact.render.blocks import MAX_LISTED, Block, Fact, Listing, count, shortened
from exact.render.views import Fields

Named = dict[str, dict[str, Fraction]]
_MAX_PAIRS = 10_000
_ENDS_SHOWN = 4
_ACTIONS_SHOWN = 40


class TreeEquilibrium(NamedTuple):
    """One entry of a list of two players, as results give it."""

    row: Named
    column: Named
    payoffs: Vector
    strategies: tuple[Named, ...]


class ManyPlayersEquilibrium(NamedTuple):
    """One entry of a list of any other number of players, as results give it."""

    strategies: tuple[Named, ...]
    payoffs: Vector


class Outcome(NamedTuple):
    """The extreme equilibria that lead to the same ends with the same probabilities."""

    equilibria: list[int]
    payoffs: Vector
    ends: list[tuple[list[str], Fraction]]  # the moves that lead to each, and its probability


class ListFields(Fields, total=False):
    """The further JSON keys of a tree's list."""

    outcomes: list[Outcome]
    payoff_ranges: list[tuple[Fraction, Fraction]]  # by player
    concept: str
    ties: list[list[str]]  # the moves that lead to each subgame where a tie changes payoffs
    found: object  # the equilibria of an incomplete list


class _List(NamedTuple):
    concept: str
    equilibria: Sequence[Listed]
    components: tuple[Component, ...]
    ties: tuple[int, ...]

    @property
    def is_complete(self) -> bool:
        return self.concept != "pure subgame-perfect"


def _list_of(theorem: Theorem) -> _List:
    game, facts = theorem.game_as(Tree), theorem.facts
    if isinstance(facts, AllRefined):
        ties = facts.ties if isinstance(facts, AllSubgamePerfect) else ()
        return _List(facts.concept, facts.equilibria, facts.components, ties)
    nash = theorem.facts_as(AllEquilibria)
    return _List("Nash", _from_plans(game, nash.equilibria), nash.components, ())


def _from_plans(game: Tree, listed: Sequence[Equilibrium]) -> list[Listed]:
    count, behaviour = len(game.players), cache(partial(_behaviour, game))
    return [
        Listed(tuple(map(behaviour, range(count), each.strategies)), each.payoffs[:count])
        for each in listed
    ]


def _behaviour(game: Tree, player: int, plan: Vector) -> Behaviour:
    """Where the plan never leads, any mix will do, and this is the even one."""
    own = game.players[player]
    return tuple(
        tuple(
            plan[a] / plan[before] if plan[before] else Fraction(1, len(actions)) for a in actions
        )
        for before, actions in zip(own.before, own.numbers, strict=True)
    )


def _line(game: Tree, player: int, strategy: Behaviour, is_whole: bool = False) -> str:
    """As `--row` takes it. Unless `is_whole`, it leaves out the sets that its own moves avoid."""
    sets = view.information_sets(game, player, strategy)
    used = [
        f"{name}:{action}={brief(chance)}"
        for name, mix, is_reached in sets
        for action, chance in mix.items()
        if chance and (is_reached or is_whole)
    ]
    rest = len(used) - most(_ACTIONS_SHOWN)
    more = f" and {rest:,} more (see --json)" if rest > 0 else ""
    return ", ".join(used[: most(_ACTIONS_SHOWN)]) + more or "no move"


def _ranges(listed: Sequence[Listed]) -> list[tuple[Fraction, Fraction]]:
    return [(min(paid), max(paid)) for paid in zip(*(x.payoffs for x in listed), strict=True)]


def _outcomes(game: Tree, listed: Sequence[Listed]) -> list[Outcome]:
    nodes, found, plan = Nodes(game), dict[object, Outcome](), cache(game.plan)
    lasts = zip(*(own.last for own in game.players), strict=True)
    ends = list(zip(nodes.payoffs, game.chances, lasts, strict=True))
    for position, (strategies, payoffs) in enumerate(listed):
        plans, scales = zip(*(plan(*each) for each in enumerate(strategies)), strict=True)
        reached = tuple(
            (n, chance * weight / prod(scales))
            for n, chance, last in ends
            if (weight := prod(map(list.__getitem__, plans, last))) and chance
        )
        if reached not in found:
            found[reached] = Outcome([], payoffs, [(nodes.path(n), p) for n, p in reached])
        found[reached].equilibria.append(position)
    return list(found.values())


def _named(game: Tree, listed: Sequence[Listed]) -> tuple[object, ...]:
    by_name, entries = cache(partial(view.by_name, game)), list[object]()
    for strategies, payoffs in listed:
        named = tuple(by_name(*each) for each in enumerate(strategies))
        if len(named) > 2:
            entries.append(ManyPlayersEquilibrium(named, payoffs))
        else:
            entries.append(TreeEquilibrium(named[0], (*named, {})[1], payoffs, named))
    return tuple(entries)


def _vertex_fields(game: Tree, vertices: Sequence[Iterable[Behaviour]], total: int) -> ListFields:
    found: ListFields = {"complete": True, "unique": total == 1, "count": total}
    if len(game.players) <= 2:
        named = [
            [view.by_name(game, k, x) for x in dict.fromkeys(own)] for k, own in enumerate(vertices)
        ]
        found |= {"row_vertices": named[0], "column_vertices": named[1] if named[1:] else [{}]}
    return found


def fields(theorem: Theorem) -> ListFields:
    """The list with its outcomes, by JSON key."""
    game, facts = theorem.game_as(Tree), _list_of(theorem)
    listed, found = facts.equilibria, ListFields()
    if facts.concept != "Nash":
        found["concept"] = facts.concept
    if "subgame-perfect" in facts.concept:
        found["ties"] = list(map(Nodes(game).path, facts.ties))
    if not facts.is_complete:
        return found | {"complete": False, "found": _named(game, listed)}
    found |= {
        "equilibria": _named(game, listed),
        "components": facts.components,
        "outcomes": _outcomes(game, listed),
        "payoff_ranges": _ranges(listed),
    }
    by_player = [[each.strategies[k] for each in listed] for k in range(len(game.players))]
    return found | _vertex_fields(game, by_player, len(listed))


def summary(theorem: Theorem) -> list[Block]:
    """The count, the equilibria and any convex sets, for a reader."""
    game, facts = theorem.game_as(Tree), _list_of(theorem)
    listed, is_pure = facts.equilibria, "pure" in facts.concept
    title = f"{facts.concept.capitalize()} equilibria".replace("Nash", "Extreme Nash")
    if not listed:
        return [game_fact(game), Fact(title, "none")]
    outcomes = _outcomes(game, listed)
    plays = [
        (str(number), ", ".join(map(brief, each.payoffs)), _play(each))
        for number, each in enumerate(outcomes[: most(MAX_LISTED)], 1)
    ]
    ranges = (
        f"{brief(low)}{f' to {brief(high)}' if low < high else ''} for {game.title(player)}"
        for player, (low, high) in enumerate(_ranges(listed))
    )
    parts = "" if is_pure else f", in {count(len(facts.components), 'connected component')}"
    blocks: list[Block] = [
        game_fact(game),
        Fact(title, f"{len(listed):,}{parts}, with {count(len(outcomes), 'outcome')}"),
        Fact("Payoff ranges", ", ".join(ranges)),
        *_table(game, facts, outcomes),
        *shortened(Listing("Outcomes", ("outcome", "payoffs", "play"), plays), len(outcomes)),
    ]
    if facts.ties:
        names = list(map(Nodes(game).subgame_name, facts.ties[: most(_ENDS_SHOWN)]))
        rest = len(facts.ties) - len(names)
        names += [f"{rest:,} more (see --json)"] if rest else []
        blocks.append(f"A tie for one player changes another's payoff in {'; in '.join(names)}.")
    if not is_pure:
        how = "" if facts.concept == "Nash" else ", subgame by subgame,"
        blocks.append(
            f"The equilibria are exactly the mixtures of plans{how} within one convex set."
        )
    return blocks


def _table(game: Tree, facts: _List, outcomes: list[Outcome]) -> list[Block]:
    """A line for each equilibrium. Pure ones have no components or convex sets to show."""
    listed, parts, players = facts.equilibria, facts.components, range(len(game.players))
    component = {k: number for number, part in enumerate(parts, 1) for k in part.equilibria}
    outcome = {k: number for number, each in enumerate(outcomes, 1) for k in each.equilibria}
    convex: list[list[str]] = [[] for _ in listed]
    for number, members in enumerate((x for part in parts for x in part.convex_sets), 1):
        for k in members:
            convex[k].append(str(number))
    is_whole = "subgame-perfect" in facts.concept
    rows = [
        (
            *(f"{k + 1}", f"{component[k]}", f"{outcome[k]}", ", ".join(convex[k])),
            *(_line(game, p, listed[k].strategies[p], is_whole) for p in players),
        )
        for k in sorted(component, key=lambda k: (component[k], outcome[k], k))[: most(MAX_LISTED)]
    ]
    headings = (
        *("#", "component", "outcome", "convex sets"),
        *(game.title(p).removeprefix("the ") for p in players),
    )
    if "pure" in facts.concept:
        headings, *rows = ((line[0], line[2], *line[4:]) for line in (headings, *rows))
    return shortened(Listing("Equilibria", headings, rows), len(listed))


def _play(outcome: Outcome) -> str:
    ends = [
        (", ".join(moves) or "no move") + (f" ({brief(chance)})" if chance < 1 else "")
        for moves, chance in outcome.ends[: most(_ENDS_SHOWN)]
    ]
    rest = len(outcome.ends) - most(_ENDS_SHOWN)
    return "; ".join(ends) + (f"; and {rest:,} more (see --json)" if rest > 0 else "")


def optimal_fields(theorem: Theorem) -> ListFields:
    """The vertices of both optimal sets, by JSON key."""
    game, facts = theorem.game_as(Tree), theorem.facts_as(OptimalPlans)
    payoffs = facts.value, game.constant_sum - facts.value
    total = len(facts.vertices[0]) * len(facts.vertices[1])
    pairs = (Equilibrium(x, y, payoffs) for x, y in product(*facts.vertices))
    found: ListFields = {
        "value": facts.value,
        "payoffs": payoffs,
        "equilibria": _named(game, _from_plans(game, list(pairs))) if total <= _MAX_PAIRS else None,
        "components": None,
        "payoff_ranges": [(payoff, payoff) for payoff in payoffs],
    }
    vertices = [[_behaviour(game, k, x) for x in facts.vertices[k]] for k in PLAYERS]
    return found | _vertex_fields(game, vertices, total)


def optimal_summary(theorem: Theorem) -> list[Block]:
    """The value and each optimal set, for a reader."""
    game, facts = theorem.game_as(Tree), theorem.facts_as(OptimalPlans)
    blocks: list[Block] = [game_fact(game), Fact("Value", with_decimal(facts.value))]
    for player, plans in enumerate(facts.vertices):
        size = f"the mixtures of {len(plans):,} vertices" if plans[1:] else "one optimal strategy"
        rows = [
            (str(k), _line(game, player, _behaviour(game, player, x)))
            for k, x in enumerate(plans[: most(MAX_LISTED)], 1)
        ]
        listing = Listing(f"{view.player_title(game, player)}: {size}", ("#", "strategy"), rows)
        blocks += shortened(listing, len(plans))
    return blocks
