"""The sequence form of a one- or two-player tree, with each player's weighted payoffs."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from exact.base.rationals import Rational
from exact.families.tree.game import GameTree, WeightedPayoffs
from exact.families.tree.general_sum.layout import Layout
from exact.families.tree.nodes import Draw, End, Move
from exact.families.tree.sequences import Sequences

NOBODY = Sequences([], [])  # the opponent in a game of one


@dataclass(frozen=True)
class Form:
    """Each player's sequences, and weighted payoffs by pair of last actions."""

    sequences: list[Sequences]  # of two players
    weighted_payoffs: list[
        WeightedPayoffs
    ]  # by player: the payoff, weighted by chance, for each pair of last actions

    @cached_property
    def depths(self) -> list[list[int]]:
        """For each action, how many choices its player has made once it is played."""
        found = [[0], [0]]
        for depths, sequences in zip(found, self.sequences, strict=True):
            for actions, before in zip(*sequences, strict=True):
                depths += [depths[before] + (len(actions) > 1)] * len(actions)
        return found

    @property
    def actions(self) -> int:
        """How many there are, of both players."""
        return sum(own.size - 1 for own in self.sequences)

    @cached_property
    def scaled(self) -> list[list[dict[int, Fraction]]]:
        """Each player's `against`, with the largest stake brought to 1."""
        found = []
        for player, weighted_payoffs in enumerate(self.weighted_payoffs):
            unit = max(
                (abs(Fraction(x)) for x in weighted_payoffs.values() if x), default=Fraction(1)
            )
            found.append([{j: x / unit for j, x in own.items()} for own in self.against(player)])
        return found

    def against(self, player: int) -> list[dict[int, Rational]]:
        """For each of the player's actions, its weighted payoffs by the opponent's action."""
        lines: list[dict[int, Rational]] = [{} for _ in range(self.sequences[player].size)]
        for last, weighted_payoff in self.weighted_payoffs[player].items():
            if weighted_payoff:
                lines[last[player]][last[1 - player]] = weighted_payoff
        return lines


def count_plans(sequences: Sequences, most: int, usable: int = -1) -> int:
    """The reduced pure strategies that keep to a bit set of actions; past `most`, one more."""
    counts = [usable >> action & 1 for action in range(sequences.size)]
    for actions, before in sequences.backwards():
        counts[before] = min(counts[before] * sum(counts[a] for a in actions), most + 1)
    return counts[0]


def regret_rows(form: Form, player: int) -> list[dict[int, Rational]]:
    """For each opposing action, its value less its set's: at most 0, and 0 if the action is best.

    The variables are the player's plan, the opponent's payoff, and the value of each opposing set.
    """
    rows, size = form.against(1 - player), form.sequences[player].size
    rows[0][size] = -1
    for action, set_value, sign in form.sequences[1 - player].value_terms(size + 1):
        rows[action][set_value] = sign
    return rows


def plain_form(game: GameTree) -> Form:
    """The whole tree. A lone player gets an opponent who never moves."""
    if game.player_count == 2:
        return Form(list(game.sequences), [game.weighted_payoffs(0), game.weighted_payoffs(1)])
    weighted_payoffs: WeightedPayoffs = {
        (*last, 0): weighted_payoff for last, weighted_payoff in game.weighted_payoffs(0).items()
    }
    return Form([game.sequences[0], NOBODY], [weighted_payoffs, {}])


def playable_form(game: GameTree) -> Form:
    """A subgame that chance rules out must be played well too, so it becomes a game on the side."""
    if all(all(node.chances) for node in set(game.nodes) if isinstance(node, Draw)):
        return plain_form(game)
    layout, sets = Layout(game), [*game.sequences, NOBODY][:2]
    form = Form([Sequences(own.actions, list(own.before)) for own in sets], [{}, {}])
    pending = [(Fraction(1), (0, 0))]
    for node, is_subgame in zip(layout.nodes, layout.starts_subgame, strict=True):
        reach, last = pending.pop()
        if is_subgame and not reach and not isinstance(node, End):
            reach, last = Fraction(1), (0, 0)
        if isinstance(node, Move):
            form.sequences[node.player].before[node.place] = last[node.player]
            actions = sets[node.player].actions[node.place][::-1]
            pending += [(reach, (last[0], a) if node.player else (a, last[1])) for a in actions]
        elif isinstance(node, Draw):
            pending += [(reach * chance, last) for chance in node.chances[::-1]]
        else:
            for weighted_payoffs, payoff in zip(form.weighted_payoffs, node.payoffs, strict=False):
                weighted_payoffs[last] = weighted_payoffs.get(last, 0) + reach * payoff
    return form
