"""Two-player constant-sum game trees with chance and perfect recall.

Lemma. Suppose that all the nodes of an information set follow the same last action of their player.
By induction they follow the same whole sequence of that player's actions: this is perfect recall.
The player's own choices then scale all of the set's nodes alike, so a best reply can settle each
set by itself, later sets first, weighting each end below it by chance and the opponent alone.
By Kuhn's theorem no mixture of pure strategies does better.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from ..core.game import OTHER, SIDES, Check, Finding
from ..core.numerals import as_integers, brief
from ..core.outcomes import Rejected
from ..core.shapes import (
    read_distribution,
    read_integer,
    read_list,
    read_object,
    read_rationals,
    read_text,
)
from ..core.work import limit_work
from ..lemmas.strategies import (
    STRATEGY_CLAIMS,
    Box,
    best_within,
    has_room,
    read_box,
    read_side,
    valued,
)
from ..lemmas.zero_sum import ZeroSumGame, check_value, read_optimal_pair
from .polytope import Vector, fingerprint

Strategy = tuple[Vector, ...]  # a distribution for each information set


@dataclass
class Player:
    """Actions are numbered from 1 across all the player's sets; 0 stands for "no action yet"."""

    sets: dict[str, tuple[str, ...]] = field(default_factory=dict)  # the actions, by the set's name
    numbers: list[range] = field(default_factory=list)  # of each set's actions
    before: list[int] = field(default_factory=list)  # the player's last action before each set
    last: list[int] = field(default_factory=list)  # and before each end
    size: int = 1


def scaled(chance: Fraction, factor: Fraction, steps: int) -> Fraction:
    """One of `steps` products, which grow longer with the depth of the tree."""
    product = chance * factor
    limit_work(100 * steps, product.denominator, product.denominator)
    return product


@dataclass(frozen=True)
class Tree(ZeroSumGame):
    family = "tree"
    nodes: list[Any]
    players: dict[str, Player]
    names: dict[str, str]  # the players', if they have any
    stakes: list[int]  # at each end, the row player's payoff times chance's share in getting there
    denominator: int  # of the stakes
    constant_sum: Fraction
    name: str

    def describe(self) -> str:
        size = "1 node" if len(self.nodes) == 1 else f"{len(self.nodes):,} nodes"
        return f"the game tree of {size} with fingerprint {self.name}"

    def difference(self, expected: "Tree") -> str | None:
        for index, (node, wanted) in enumerate(zip(self.nodes, expected.nodes, strict=False)):
            if node != wanted:
                return f"game.nodes[{index}] is not that of {expected.describe()}"
        for side in SIDES:
            if list(self.players[side].sets.items()) != list(expected.players[side].sets.items()):
                return f"the {side} player's information sets have other names or actions"
        return None

    def read_strategy(self, side: str, node: Any, where: str) -> Strategy:
        sets = self.players[side].numbers
        return tuple(
            read_distribution(entry, f"{where}[{index}]", len(sets[index]))
            for index, entry in enumerate(read_list(node, where, len(sets)))
        )

    def plan(self, side: str, strategy: Strategy) -> tuple[list[int], int]:
        """For each action, the product of the player's own probabilities up to it."""
        player, plan = self.players[side], [Fraction(1)]
        for before, chances in zip(player.before, strategy, strict=True):
            plan += [scaled(plan[before], chance, player.size) for chance in chances]
        return as_integers(plan)

    def yields(self, side: str, strategy: Strategy) -> tuple[list[int], int]:
        """For each opposing action, the weighted payoff of the ends where it is the last one."""
        plan, scale = self.plan(side, strategy)
        limit_work(len(self.stakes), scale, max(map(abs, self.stakes)))
        own, other = self.players[side], self.players[OTHER[side]]
        totals = [0] * other.size
        for stake, action, opposing in zip(self.stakes, own.last, other.last, strict=True):
            totals[opposing] += stake * plan[action]
        return totals, scale * self.denominator

    def payoff(self, row: Strategy, column: Strategy) -> Fraction:
        (totals, denominator), (plan, scale) = self.yields("row", row), self.plan("column", column)
        limit_work(len(plan), scale, max(map(abs, totals)))
        return Fraction(sum(t * p for t, p in zip(totals, plan, strict=True)), denominator * scale)

    def best_reply(self, side: str, strategy: Strategy) -> tuple[Fraction, str]:
        totals, denominator = self.yields(side, strategy)
        other, best = self.players[OTHER[side]], min if side == "row" else max
        for before, actions in zip(other.before[::-1], other.numbers[::-1], strict=True):
            totals[before] += best(totals[action] for action in actions)
        return Fraction(totals[0], denominator), f"the {OTHER[side]} player's best reply"


def read_player(node: Any, where: str) -> Player:
    player = Player()
    for index, entry in enumerate(read_list(node, where)):
        place = f"{where}[{index}]"
        name = read_text(read_object(entry, place, "name actions")["name"], f"{place}.name")
        listed = read_list(entry["actions"], f"{place}.actions")
        actions = tuple(read_text(action, f"each of {place}.actions") for action in listed)
        if name in player.sets or not actions or len(set(actions)) < len(actions):
            raise Rejected(f"{place} needs a name of its own and one or more different actions")
        player.sets[name] = actions
        player.numbers.append(range(player.size, player.size + len(actions)))
        player.size += len(actions)
    return player


def enter_set(player: Player, node: Any, where: str, last: int) -> range:
    """The actions at a player's node. Sets are listed in the order in which they first appear."""
    index = read_integer(node, where, 0, min(len(player.before), len(player.sets) - 1))
    if index == len(player.before):
        player.before.append(last)
    if player.before[index] != last:
        raise Rejected(f"{where}: the player does not have perfect recall in this information set")
    return player.numbers[index]


def read_tree(game: Any) -> Tree:
    read_object(game, "game", "kind row_sets column_sets nodes", optional="players")
    players = {side: read_player(game[f"{side}_sets"], f"game.{side}_sets") for side in SIDES}
    names = {}
    if "players" in game:
        for side, name in zip(SIDES, read_list(game["players"], "game.players", 2), strict=True):
            names[side] = read_text(name, "each of game.players")
    nodes = read_list(game["nodes"], "game.nodes")
    stakes, sums = [], set()
    pending = [(Fraction(1), dict.fromkeys(SIDES, 0))]  # chance's share, and the last actions
    for index, node in enumerate(nodes):
        where = f"game.nodes[{index}]"
        if not pending:
            raise Rejected(f"{where} comes after the end of the tree")
        reach, last = pending.pop()
        kind, content = read_list(node, where, 2)
        if kind == "end":
            payoff, opposing = read_rationals(content, f"{where}[1]", 2)
            stakes.append(reach * payoff)
            sums.add(payoff + opposing)
            for side in SIDES:
                players[side].last.append(last[side])
        elif kind == "chance":
            chances = read_distribution(content, f"{where}[1]")
            pending += [(scaled(reach, chance, len(nodes)), last) for chance in chances[::-1]]
        elif kind in SIDES:
            actions = enter_set(players[kind], content, f"{where}[1]", last[kind])
            pending += [(reach, {**last, kind: action}) for action in actions[::-1]]
        else:
            raise Rejected(f"{where}[0] must be one of: row, column, chance, end")
        if len(pending) >= len(nodes) - index:
            break  # too few nodes are left, and `pending` must not outgrow the file
    if pending:
        raise Rejected("game.nodes stops before the tree is complete")
    if any(len(player.before) < len(player.sets) for player in players.values()):
        raise Rejected("an information set has no node")
    if len(sums) > 1:
        raise Rejected(f"the payoffs sum to {brief(min(sums))} and also to {brief(max(sums))}")
    shape = [[len(actions) for actions in players[side].numbers] for side in SIDES]
    return Tree(
        nodes, players, names, *as_integers(stakes), sums.pop(), fingerprint([*shape, nodes])
    )


def best_in_set(gains: Sequence[Fraction], reached: Sequence[bool], box: Box) -> tuple[Any, bool]:
    """As `best_within`, where some gains are only approached: the bound needs them unused."""
    best, _ = best_within(gains, box)
    if any(low > 0 and not is_reached for (low, _), is_reached in zip(box, reached, strict=True)):
        return best, False
    usable = [ends if ok else (Fraction(0),) * 2 for ends, ok in zip(box, reached, strict=True)]
    return best, sum(high for _, high in usable) >= 1 and best_within(gains, usable) == (best, True)


def check_none_within(game: Tree, claim: Any, proof: Any) -> Finding:
    """A best reply among the strategies in the boxes, set by set, falls short of the value."""
    side = read_side(claim, "value boxes")
    facts = read_optimal_pair(game, claim, read_object(proof, "proof", "row column reply"))
    reply = game.read_strategy(OTHER[side], proof["reply"], "proof.reply")
    player, sign = game.players[side], 1 if side == "row" else -1
    boxes = read_list(claim["boxes"], "claim.boxes", len(player.sets))
    totals, denominator = game.yields(OTHER[side], reply)
    gains, reached = [Fraction(sign * total) for total in totals], [True] * player.size
    all_have_room = True
    for index in reversed(range(len(boxes))):
        actions, before = player.numbers[index], player.before[index]
        box = read_box(boxes[index], f"claim.boxes[{index}]", len(actions))
        all_have_room = all_have_room and has_room(box)
        best, ok = best_in_set([gains[a] for a in actions], [reached[a] for a in actions], box)
        gains[before], reached[before] = gains[before] + best, reached[before] and ok
        limit_work(100 * player.size, gains[before].numerator, gains[before].denominator)
    surplus = gains[0] / denominator - sign * facts["value"]
    if all_have_room and (surplus > 0 or (surplus == 0 and reached[0])):
        raise Rejected("proof.reply does not hold every strategy in the boxes short of the value")
    words = f"no optimal strategy of {game.player(side)} lies in the stated boxes"
    return f"{valued(game, facts)} {words}.", {**facts, "side": side, "reply": reply}


GAMES = {"tree": read_tree}
CLAIMS: dict[tuple[str, str], Check] = {
    ("tree", "value"): check_value,
    ("tree", "none-within"): check_none_within,
    **{("tree", kind): check for kind, check in STRATEGY_CLAIMS.items()},
}
