"""Actions that no equilibrium with the printed digits uses, found from the ends upwards."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from math import prod
from operator import mul
from typing import NamedTuple

from exact.base.game import Document
from exact.base.mixes import filled, pure_mix
from exact.base.rationals import text
from exact.claims.strategies import Box
from exact.families.tree.general_sum.layout import Action
from exact.families.tree.general_sum.play import trembling_reply
from exact.families.tree.general_sum.printed import PrintedBySet
from exact.families.tree.nodes import Draw, End, Move
from exact.families.tree.solve import Behaviour

_SWEEPS = 20
_ZERO = Fraction(0)

Group = list[tuple[int, Fraction, Fraction]]  # nodes, with their least and greatest weights


class Exclusion(NamedTuple):
    """An action that is unused, with the deviation that gains if it were."""

    action: Action
    subgame: int
    deviation: dict[int, list[Fraction]]  # by the player's set
    gain: Fraction  # at least

    def document(self) -> Document:
        """As a certificate spells it."""
        (player, place), action = self.action
        mixes = [[k, list(map(text, mix))] for k, mix in self.deviation.items()]
        step = {"player": player, "set": place, "action": action}
        return {**step, "subgame": self.subgame, "deviation": mixes}


def _least(values: list[Fraction], box: Box) -> Fraction:
    mix = filled(box, sorted(range(len(box)), key=values.__getitem__))
    return sum(map(mul, values, mix), _ZERO)


class Narrowing:
    """`steps` are the exclusions so far, and `boxes` the ranges that they leave."""

    def __init__(self, printed: PrintedBySet) -> None:
        self.printed, self.layout, self.boxes = printed, printed.layout, printed.boxes()
        self.steps: list[Exclusion] = []

    def refutes(self) -> bool:
        """Exclude all that can be. Is the last step an action that the claim needs?"""
        for _ in range(_SWEEPS):
            known = len(self.steps)
            for step in self._sweep():
                self.steps.append(step)
                box = self.boxes[step.action[0]]
                (low, _), box[step.action[1]] = box[step.action[1]], (_ZERO, _ZERO)
                least, most = map(sum, zip(*box, strict=True))
                if low or (most <= 1 and least < 1):
                    return True
            if len(self.steps) == known:
                break
        return False

    def _sweep(self) -> Iterator[Exclusion]:
        """For each player and node: the least payoff, the least if the player replies, the most."""
        game, nodes = self.layout.game, self.layout.nodes
        literal = self.printed.readings()[0]
        replies = [trembling_reply(game, player, literal) for player in range(game.player_count)]
        bounds = [[[_ZERO] * len(nodes) for _ in range(3)] for _ in replies]
        for n, node in reversed(list(enumerate(nodes))):
            if isinstance(node, Move) and self.layout.members[node][0] == n:
                yield from self._at_set(node, replies[node.player], *bounds[node.player])
            below = self.layout.children[n]
            for player, (low, replying, high) in enumerate(bounds):
                if isinstance(node, End):
                    low[n] = replying[n] = high[n] = Fraction(node.payoffs[player])
                    continue
                box = [(p, p) for p in node.chances] if isinstance(node, Draw) else self.boxes[node]
                low[n] = _least([low[c] for c in below], box)
                high[n] = -_least([-high[c] for c in below], box)
                if isinstance(node, Move) and node.player == player:
                    box = [(p, p) for p in replies[player][node.place]]
                replying[n] = _least([replying[c] for c in below], box)

    def _span(self, action: Action) -> tuple[Fraction, Fraction]:
        others = [ends for k, ends in enumerate(self.boxes[action[0]]) if k != action[1]]
        low, high = self.boxes[action[0]][action[1]]
        least, most = (sum((ends[k] for ends in others), _ZERO) for k in (0, 1))
        return max(low, 1 - most), min(high, 1 - least)

    def _groups(self, move: Move) -> tuple[int, dict[frozenset[Action], Group]]:
        """The subgame, and the nodes that may be believed in, by the doubtful moves above them."""
        groups: dict[frozenset[Action], Group] = {}
        for n in self.layout.members[move]:
            top, share, actions = self.layout.history(n, whole=self.printed.concept == "nash")
            spans = {action: self._span(action) for action in actions}
            sure = [span for span in spans.values() if span[0]]
            if share:
                weights = share * prod(a for a, _ in sure), share * prod(b for _, b in sure)
                doubtful = frozenset(action for action in actions if not spans[action][0])
                groups.setdefault(doubtful, []).append((n, *weights))
        return top, {
            needs: group
            for needs, group in groups.items()
            if all(self._span(a)[1] for fewer in groups if fewer < needs for a in needs - fewer)
        }

    def _at_set(
        self,
        move: Move,
        reply: Behaviour,
        low: list[Fraction],
        replying: list[Fraction],
        high: list[Fraction],
    ) -> Iterator[Exclusion]:
        below, grouped = self.layout.children, cache(self._groups)
        for action, (_, most) in enumerate(self.boxes[move]):
            for after in (low, replying) if most else ():
                margins = {
                    n: [after[child] - high[below[n][action]] for child in below[n]]
                    for n in self.layout.members[move]
                }
                if max(map(max, margins.values())) <= 0:
                    continue
                top, groups = grouped(move)
                is_rational = frozenset() in groups or self.printed.concept == "sequential"
                if not groups or not is_rational:
                    return
                gain, mix = self._best_mix(move, groups, margins)
                if gain > 0:
                    later = self._later_sets(move) if after is replying else []
                    deviation = {move.place: mix} | {place: reply[place] for place in later}
                    yield Exclusion((move, action), top, deviation, gain)
                    break

    def _best_mix(
        self, move: Move, groups: dict[frozenset[Action], Group], margins: dict[int, list[Fraction]]
    ) -> tuple[Fraction, list[Fraction]]:
        """`margins` has, for each node, the least that each action gains."""
        size = len(self.boxes[move])

        def judged(mix: list[Fraction]) -> tuple[Fraction, list[Fraction]]:
            gains = {n: sum(map(mul, mix, margins[n]), _ZERO) for n in margins}
            return self._gain(move, groups, gains), mix

        best = max(judged(pure_mix(action, size)) for action in range(size))
        if best[0] > 0 or size < 3 or len(groups) < 2:
            return best
        rows = [
            [sum((w * margins[n][k] for n, w, _ in g), _ZERO) for k in range(size)]
            for g in groups.values()
        ]
        return judged(_safest_mix(rows)) if all(max(row) > 0 for row in rows) else best

    def _gain(
        self, move: Move, groups: dict[frozenset[Action], Group], gains: dict[int, Fraction]
    ) -> Fraction:
        sums = {
            k: sum((min(a * gains[n], b * gains[n]) for n, a, b in g), _ZERO)
            for k, g in groups.items()
        }
        weights = {needs: sum((b for _, _, b in group), _ZERO) for needs, group in groups.items()}
        if frozenset() in sums and min(sums.values()) >= 0:
            gain = sums[frozenset()] / sum(weights.values(), _ZERO)
        else:
            gain = min(sums[needs] / weights[needs] for needs in groups)
        held = self.printed.beliefs.get(move)
        return max(gain, _least(list(gains.values()), held.box())) if held else gain

    def _later_sets(self, move: Move) -> list[int]:
        layout = self.layout
        below = (
            node for n in layout.members[move] for node in layout.nodes[n + 1 : layout.stop[n]]
        )
        return sorted({x.place for x in below if isinstance(x, Move) and x.player == move.player})


def _safest_mix(rows: list[list[Fraction]]) -> list[Fraction]:
    """The mix of columns whose least row is greatest."""
    from exact.engine.sparse.lp import Constraint, maximise

    size = len(rows[0])
    constraints = [Constraint({**dict(enumerate(row)), size: -1}, 0, None) for row in rows]
    constraints.append(Constraint(dict.fromkeys(range(size), 1), 1, 1))
    return maximise({size: 1}, constraints, [*[(0, None)] * size, (None, None)]).primal[:size]
