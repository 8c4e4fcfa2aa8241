"""Game trees with chance and perfect recall.

Lemma. Suppose that all the nodes of an information set follow the same last action of their player.
By induction they follow the same whole sequence of that player's actions: this is perfect recall.
The player's own choices then scale all of the set's nodes alike, so a best reply can settle each
set by itself, later sets first, weighting each end below it by chance and the opponent alone.
By Kuhn's theorem no mixture of pure strategies does better.

Large trees repeat themselves, so each spelling is read once and what it gives is shared.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from operator import mul
from typing import Any

from ...core.game import SIDES, fingerprint
from ...core.numerals import Vector, as_integers, brief
from ...core.outcomes import Rejected
from ...core.shapes import (
    Json,
    read_distribution,
    read_integer,
    read_list,
    read_object,
    read_rationals,
    read_text,
)
from ...core.work import limit_work
from ...lemmas.profiles import Gains, ProfileGame
from ...lemmas.zero_sum import ReplyGame

Behaviour = tuple[Vector, ...]  # a distribution for each information set
Scaled = tuple[list[int], int]  # numerators, and their common denominator


@dataclass
class Sequences:
    """Actions are numbered from 1 across all the player's sets; 0 stands for "no action yet"."""

    sets: dict[str, tuple[str, ...]] = field(default_factory=dict)  # the actions, by the set's name
    numbers: list[range] = field(default_factory=list)  # of each set's actions
    before: list[int] = field(default_factory=list)  # the player's last action before each set
    last: list[int] = field(default_factory=list)  # and before each end
    size: int = 1

    def continuation_values(
        self, totals: Iterable[Any], best: Callable[[list[Any]], Any] = max
    ) -> list[Any]:
        """Each action's total with the best play after it. Entry 0 is a best response's payoff."""
        values = list(totals)
        for before, actions in zip(self.before[::-1], self.numbers[::-1], strict=True):
            values[before] += best(values[actions.start : actions.stop])
        return values

    def best_actions(self, values: Sequence[int]) -> int:
        """As a bit set: action 0, and those with the greatest value at their information sets."""
        bits = 1
        for actions in self.numbers:
            most = max(values[actions.start : actions.stop])
            bits |= sum(1 << action for action in actions if values[action] == most)
        return bits


def scaled(chance: Fraction, factor: Fraction, steps: int) -> Fraction:
    """One of `steps` products, which grow longer with the depth of the tree."""
    product = chance * factor
    limit_work(100 * steps, product.denominator, product.denominator)
    return product


def shared_integers(numbers: Sequence[Fraction]) -> tuple[list[int], int]:
    """As `as_integers`, for a long list that holds the same few objects again and again."""
    distinct = dict(zip(map(id, numbers), numbers, strict=True))
    integers, denominator = as_integers(distinct.values())
    limit_work(1000 * len(numbers), denominator)
    found = dict(zip(distinct, integers, strict=True))
    return list(map(found.__getitem__, map(id, numbers))), denominator


@dataclass(frozen=True)
class Tree(ProfileGame[Behaviour], ReplyGame[Behaviour]):
    """A game in extensive form, with each player's sequences."""

    family = "tree"
    nodes: list[Json]
    players: list[Sequences]
    names: tuple[str, ...]  # the players', if they have any
    chances: list[Fraction]  # chance's share in reaching each end
    payoffs: list[Vector]  # at each end, by player
    name: str
    chance_names: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  # by node
    # By player: the payoffs weighted by chance, and the latest strategy with its plan.
    _weighted_payoffs: dict[int, Scaled] = field(default_factory=dict, compare=False)
    _plans: dict[int, tuple[Behaviour, Scaled]] = field(default_factory=dict, compare=False)

    def describe(self) -> str:
        size = "1 node" if len(self.nodes) == 1 else f"{len(self.nodes):,} nodes"
        return f"the game tree of {size} with fingerprint {self.name}"

    @property
    def choices(self) -> list[list[int]]:
        return [list(map(len, own.numbers)) for own in self.players]

    def node_count(self, player: int, choice: int) -> int:
        return self._node_counts[SIDES[player] if len(self.players) == 2 else player, choice]

    @cached_property
    def _node_counts(self) -> Counter[tuple[object, int]]:
        return Counter((mover, at) for mover, at in self.nodes if type(at) is int)

    def spread(self, player: int) -> Fraction:
        payoffs = {id(paid): paid[player] for paid in self.payoffs}.values()
        return max(payoffs) - min(payoffs)

    def read_profile(self, node: Json, where: str) -> Gains[Behaviour]:
        nodes = enumerate(read_list(node, where, len(self.players)))
        profile = {k: self.read_strategy(k, entry, f"{where}[{k}]") for k, entry in nodes}
        payoffs, gains = [], []
        for player, strategy in profile.items():
            others = {k: other for k, other in profile.items() if k != player}
            totals, denominator = self.action_payoffs(player, player, others)
            plan, scale = self.plan(player, strategy)
            limit_work(len(plan), scale, max(map(abs, totals)))
            payoffs.append(Fraction(sum(map(mul, totals, plan)), denominator * scale))
            gains.append(Fraction(self.most(player, totals), denominator) - payoffs[-1])
        return Gains(tuple(profile.values()), tuple(payoffs), tuple(gains))

    def difference(self, expected: "Tree") -> str | None:
        for index, (node, wanted) in enumerate(zip(self.nodes, expected.nodes, strict=False)):
            if node != wanted:
                return f"game.nodes[{index}] is not that of {expected.describe()}"
        for player, (own, other) in enumerate(zip(self.players, expected.players, strict=True)):
            if list(own.sets.items()) != list(other.sets.items()):
                return f"{self.title(player)}'s information sets have other names or actions"
        return self.chance_difference(expected)

    def chance_difference(self, expected: "Tree") -> str | None:
        """The names of chance's moves are compared where both games have them."""
        for n, names in self.chance_names.items():
            if expected.chance_names.get(n, names) != names:
                return f"chance's moves at game.nodes[{n}] have other names"
        return None

    def read_strategy(self, player: int, node: Json, where: str) -> Behaviour:
        if player >= len(self.players):
            raise Rejected(f"{where} is for a player that the game does not have")
        sets, strategy = self.players[player].numbers, []
        known: dict[tuple[str, int], Vector] = {}
        for index, entry in enumerate(read_list(node, where, len(sets))):
            key = (repr(entry), len(sets[index]))
            if key not in known:
                known[key] = read_distribution(entry, f"{where}[{index}]", len(sets[index]))
            strategy.append(known[key])
        return tuple(strategy)

    def plan(self, player: int, strategy: Behaviour) -> tuple[list[int], int]:
        """For each action, the product of the player's own probabilities up to it."""
        if player not in self._plans or self._plans[player][0] is not strategy:
            self._plans[player] = strategy, self._plan(player, strategy)
        return self._plans[player][1]

    def _plan(self, player: int, strategy: Behaviour) -> Scaled:
        own, plan = self.players[player], [Fraction(1)]
        for before, chances in zip(own.before, strategy, strict=True):
            if weight := plan[before]:
                plan += [scaled(weight, chance, own.size) for chance in chances]
            else:
                plan += [weight] * len(chances)
        return shared_integers(plan)

    def action_payoffs(
        self, mover: int, payee: int, others: Mapping[int, Behaviour]
    ) -> tuple[list[int], int]:
        """For each of the mover's actions, the payee's payoff at the ends where it is the last.

        Each end is weighted by chance and by all the other players.
        """
        if payee not in self._weighted_payoffs:
            shares, scale = shared_integers(self.chances)
            paid, unit = shared_integers([payoffs[payee] for payoffs in self.payoffs])
            limit_work(len(paid), scale, max(map(abs, paid)))
            self._weighted_payoffs[payee] = list(map(mul, shares, paid)), scale * unit
        weighted_payoffs, denominator = self._weighted_payoffs[payee]
        for player, strategy in others.items():
            plan, scale = self.plan(player, strategy)
            limit_work(len(weighted_payoffs), scale, max(map(abs, weighted_payoffs)))
            weighted_payoffs = list(
                map(mul, weighted_payoffs, map(plan.__getitem__, self.players[player].last))
            )
            denominator *= scale
        totals = [0] * self.players[mover].size
        for weighted_payoff, action in zip(weighted_payoffs, self.players[mover].last, strict=True):
            if weighted_payoff:
                totals[action] += weighted_payoff
        return totals, denominator

    def most(self, mover: int, totals: Sequence[int]) -> int:
        """The greatest sum of `totals` that a pure strategy of the mover collects."""
        return int(self.players[mover].continuation_values(totals)[0])

    @cached_property
    def constant_sum(self) -> Fraction:
        """Rejects any tree that the claims of a zero-sum game do not fit."""
        if len(self.players) != 2:
            raise Rejected("this kind of claim is about two players")
        sums = {first + second for first, second in {id(p): p for p in self.payoffs}.values()}
        if len(sums) > 1:
            raise Rejected(f"the payoffs sum to {brief(min(sums))} and also to {brief(max(sums))}")
        return sums.pop()

    def gains(self, mover: int, opposing: Behaviour) -> tuple[list[int], int]:
        """The first player's `action_payoffs` in a constant-sum game, signed as the mover wants
        them.
        """
        _ = self.constant_sum
        totals, denominator = self.action_payoffs(mover, 0, {1 - mover: opposing})
        return [self.sign(mover) * total for total in totals], denominator

    def payoff(self, row: Behaviour, column: Behaviour) -> Fraction:
        (totals, denominator), (plan, scale) = self.gains(0, column), self.plan(0, row)
        limit_work(len(plan), scale, max(map(abs, totals)))
        return Fraction(sum(map(mul, totals, plan)), denominator * scale)

    def best_reply(self, player: int, strategy: Behaviour) -> tuple[Fraction, str]:
        other = 1 - player
        totals, denominator = self.gains(other, strategy)
        best = Fraction(self.sign(other) * self.most(other, totals), denominator)
        return best, f"{self.title(other)}'s best reply"


def read_sets(node: Json, where: str) -> Sequences:
    """One player's information sets, each with its name and actions."""
    player = Sequences()
    known: dict[str, tuple[str, ...]] = {}
    for index, entry in enumerate(read_list(node, where)):
        place = f"{where}[{index}]"
        name = read_text(read_object(entry, place, "name actions")["name"], f"{place}.name")
        spelling = repr(entry["actions"])
        if spelling not in known:
            listed = read_list(entry["actions"], f"{place}.actions")
            known[spelling] = tuple(read_text(each, f"each of {place}.actions") for each in listed)
        actions = known[spelling]
        if name in player.sets or not actions or len(set(actions)) < len(actions):
            raise Rejected(f"{place} needs a name of its own and one or more different actions")
        player.sets[name] = actions
        player.numbers.append(range(player.size, player.size + len(actions)))
        player.size += len(actions)
    return player


def enter_set(player: Sequences, node: Json, last: int) -> range:
    """The actions at a player's node. Sets are listed in the order in which they first appear."""
    seen = len(player.before)
    if type(node) is int and 0 <= node < seen and player.before[node] == last:
        return player.numbers[node]
    index = read_integer(node, "[1]", 0, seen if seen < len(player.sets) else seen - 1)
    if index < seen:
        raise Rejected("[1]: the player does not have perfect recall in this information set")
    player.before.append(last)
    return player.numbers[index]


def walk(
    nodes: list[Json], players: list[Sequences], movers: Sequence[object]
) -> tuple[list[Fraction], list[Vector]]:
    """Chance's share and the payoffs at each end. Fills in the players' last actions."""
    limit_work(10_000 * len(players) * max(len(nodes), *(player.size for player in players)))
    chances, payoffs, lasts = [], [], list[int]()
    ends: dict[str, Vector] = {}
    draws: dict[tuple[int, str], list[Fraction]] = {}  # by the share above and the spelling
    certain = Fraction(1)  # every share lives as long as `draws`, so no two have one id
    pending = [(certain, [0] * len(players))]  # chance's share, and the last actions
    try:
        for index, node in enumerate(nodes):
            if not pending:
                raise Rejected(" comes after the end of the tree")
            reach, last = pending.pop()
            kind, content = read_list(node, "", 2)
            if kind == "end":
                spelling = repr(content)
                if spelling not in ends:
                    ends[spelling] = read_rationals(content, "[1]", len(players))
                chances.append(reach)
                payoffs.append(ends[spelling])
                lasts += last
                continue
            if kind == "chance":
                key = (id(reach), repr(content))
                if key not in draws:
                    shares = read_distribution(content, "[1]")
                    draws[key] = [scaled(reach, share, len(nodes)) for share in shares[::-1]]
                pending += [(later, last) for later in draws[key]]
            elif type(kind) in (str, int) and kind in movers:
                k = movers.index(kind)
                for action in reversed(enter_set(players[k], content, last[k])):
                    last = last.copy()
                    last[k] = action
                    pending.append((reach, last))
            else:
                raise Rejected(f"[0] must be one of: {', '.join(map(str, movers))}, chance, end")
            if len(pending) >= len(nodes) - index:
                break  # too few nodes are left, and `pending` must not outgrow the file
    except Rejected as fault:  # naming every node in advance would take as long as reading it
        raise Rejected(f"game.nodes[{index}]{fault}") from None
    if pending:
        raise Rejected("game.nodes stops before the tree is complete")
    for k, player in enumerate(players):
        player.last = lasts[k :: len(players)]
    return chances, payoffs


def _read_chance_names(node: Json, nodes: list[Json]) -> dict[int, tuple[str, ...]]:
    """Pairs of some names, and the positions of the chance nodes whose moves have them."""
    where, named = "game.chance_names", {}
    for pair in read_list(node, where):
        listed, positions = read_list(pair, f"each of {where}", 2)
        names = tuple(read_text(name, f"a name in {where}") for name in read_list(listed, where))
        for position in read_list(positions, where):
            kind, content = nodes[read_integer(position, f"a node in {where}", 0, len(nodes) - 1)]
            if kind != "chance" or position in named or len(content) != len(names):
                raise Rejected(f"{where} must name each move of a chance node, and only once")
            named[position] = names
    return named


def read_tree(game: Json) -> Tree:
    """Two players are "row" and "column". Any other number of them are positions."""
    movers: Sequence[object] = SIDES
    if "sets" in game:
        read_object(game, "game", "kind sets nodes", "players chance_names")
        movers = range(len(read_list(game["sets"], "game.sets")))
        if len(movers) in (0, 2):
            raise Rejected("game.sets is for one player, or for three or more")
        players = [read_sets(sets, f"game.sets[{k}]") for k, sets in enumerate(game["sets"])]
    else:
        read_object(game, "game", "kind row_sets column_sets nodes", "players chance_names")
        players = [read_sets(game[f"{side}_sets"], f"game.{side}_sets") for side in SIDES]
    listed = read_list(game["players"], "game.players", len(players)) if "players" in game else ()
    names = tuple(read_text(name, "each of game.players") for name in listed)
    nodes = read_list(game["nodes"], "game.nodes")
    chances, payoffs = walk(nodes, players, movers)
    if any(len(player.before) < len(player.sets) for player in players):
        raise Rejected("an information set has no node")
    shape = [[len(actions) for actions in player.numbers] for player in players]
    named = _read_chance_names(game.get("chance_names", []), nodes)
    return Tree(nodes, players, names, chances, payoffs, fingerprint([*shape, nodes]), named)
