"""A constant-sum tree in the zero-sum model. The weights are actions' probabilities."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TypeVar

from exact.base.game import PLAYERS, Raw
from exact.base.proving import Proposal, Prover
from exact.check.core.numerals import read_rational
from exact.check.core.shapes import Json
from exact.claims.context import ClaimKind
from exact.claims.strategies import PrintedStrategy
from exact.engine.sparse.lp import Infeasible
from exact.families.polytope.model import Points
from exact.families.polytope.solve import ROUGH_ERROR, rough_saddle
from exact.families.tree import solve
from exact.families.tree.game import GameTree
from exact.families.tree.nodes import End
from exact.families.tree.reading import action_groups, action_labels, read_behaviour
from exact.families.tree.restriction import from_small_parts, is_large
from exact.families.tree.sequences import Sequences
from exact.families.tree.solve import Behaviour, behaviour_document, realisation_plan
from exact.families.tree.view import choices_text
from exact.families.zero_sum.claims import zero_sum_kinds
from exact.families.zero_sum.model import (
    Digits,
    Estimate,
    Model,
    Notation,
    Reply,
    Weights,
    dense,
    largest_size,
    weights_of,
    whole_mix,
)

T = TypeVar("T")

# A truncated range is open above and an LP's is closed, so these parts of it are cut off.
_SHAVINGS = (Fraction(0), Fraction(1, 10**3), Fraction(1, 10**12))
_UNIT = 10**13  # the denominator of a probability from floats
_LONGEST_TARGET = 10**9  # a denominator; plans multiply their probabilities' digits


def _flat(strategy: Behaviour) -> Weights:
    return weights_of(list(chain.from_iterable(strategy)))


class TreeModel(Model):
    """Payoffs and best responses in a tree, by its sequence form."""

    def __init__(self, prover: Prover[GameTree]) -> None:
        super().__init__(prover)
        self.game = prover.game
        self.constant_sum = self.game.require_constant_sum()
        self.has_pairs = self.constant_sum != 0

    @cached_property
    def _actions(self) -> list["Actions"]:
        return [Actions(self, k, action_labels(self.game.sets[k])) for k in PLAYERS]

    def notation(self, player: int) -> "Actions":
        return self._actions[player]

    def behaviour(self, player: int, strategy: Weights) -> Behaviour:
        """The strategy, set by set."""
        return self.notation(player).by_set(dense(strategy, self.game.sequences[player].size))

    def plan(self, player: int, strategy: Weights) -> list[Fraction]:
        """The strategy's realisation plan."""
        return realisation_plan(self.game, player, self.behaviour(player, strategy))

    def read_printed(self, player: int, raw: Raw, folder: Path, partial: bool = False) -> Digits:
        return Digits(
            self.notation(player), read_behaviour(self.game, player, raw, folder, partial)
        )

    def encode(self, player: int, strategy: Weights) -> Json:
        return behaviour_document(self.behaviour(player, strategy))

    def decode(self, player: int, node: Json) -> Weights:
        return _flat([[read_rational(entry, "a probability") for entry in part] for part in node])

    def best_reply(self, player: int, strategy: Weights) -> Reply:
        payoff, reply = solve.reply_to_plan(self.game, player, self.plan(player, strategy))
        return Reply(payoff, _flat(reply), {})

    def payoff(self, row: Weights, column: Weights) -> Fraction:
        first, second = self.plan(0, row), self.plan(1, column)
        ends = self.game.weighted_payoffs(0).items()
        return sum((first[i] * paid * second[j] for (i, j), paid in ends), Fraction(0))

    def show_reply(self, player: int, reply: Weights) -> tuple[object, str]:
        plan, before = self.plan(player, reply), self.game.sequences[player].before
        sets = zip(self.game.sets[player], self.behaviour(player, reply), before, strict=True)
        choices = {s.name: s.actions[mix.index(Fraction(1))] for s, mix, b in sets if plan[b]}
        return choices, choices_text(choices, 6)

    @property
    def is_slow(self) -> bool:
        return is_large(self.game) and not solve.is_perfect_information(self.game)

    @cached_property
    def largest_payoff(self) -> Fraction:
        ends = (node for node in self.game.layout.kinds if isinstance(node, End))
        return largest_size(end.payoffs[0] for end in ends)

    def estimates(self, width: Fraction) -> Iterator[Estimate]:
        """Where small parts of the tree suffice, the exact answer is the quickest."""
        game = self.game
        if not self.is_slow or width < ROUGH_ERROR * self.largest_payoff:
            return
        if found := from_small_parts(game):
            value, plans = found
            yield Estimate(value, value, solve.pair_document(solve.behaviours(game, plans)))
        elif points := rough_saddle(game.sequence_form()):
            pair = [_rounded(game.sequences[k], points[k]) for k in PLAYERS]
            low, high = (
                solve.reply_to_plan(game, k, realisation_plan(game, k, pair[k]))[0] for k in PLAYERS
            )
            yield Estimate(low, high, solve.pair_document(pair))


def _rounded(sequences: Sequences, plan: Sequence[float]) -> Behaviour:
    """A strategy in short decimals, with nearly this realisation plan."""
    strategy = []
    for actions in sequences.actions:
        weights = [max(0.0, weight) for weight in plan[actions.start : actions.stop]]
        total = sum(weights) or 1
        shares = (round(weight / total * _UNIT) for weight in weights)
        strategy.append(dense(whole_mix(dict(enumerate(shares)), _UNIT), len(actions)))
    return strategy


class Actions(Notation):
    """A probability for each action at each information set."""

    model: TreeModel

    @cached_property
    def _groups(self) -> list[range]:
        return action_groups(self.model.game, self.player)

    def by_set(self, items: Sequence[T]) -> list[list[T]]:
        """A list with an item for each action, set by set."""
        return [list(items[group.start : group.stop]) for group in self._groups]

    def exactly(self, strategy: Weights) -> object:
        game, mixes = self.model.game, self.model.behaviour(self.player, strategy)
        sets = zip(game.sets[self.player], mixes, strict=True)
        return {each.name: dict(zip(each.actions, mix, strict=True)) for each, mix in sets}

    def leads_to(self) -> dict[int, int]:
        pairs = zip(self._groups, self.model.game.sequences[self.player].before, strict=True)
        return {group.start: before - 1 for group, before in pairs if before}

    def regrets(self, opposing: Weights) -> list[Fraction]:
        plan, sign = self.model.plan(1 - self.player, opposing), self.model.sign(self.player)
        values, _ = solve.values_against(self.model.game, self.player, plan)
        gains = self.by_set([sign * entry for entry in values[1:]])
        return [max(part) - gain for part in gains for gain in part]

    def optima_within(
        self, printed: PrintedStrategy, truncated: bool
    ) -> Iterator[Weights | Proposal]:
        """The cheapest attempts come first."""
        model, player = self.model, self.player
        reply = model.best_reply(player, weights_of(printed.literal())).strategy
        yield self._exclusion(printed, reply)
        yield model.optimum[player]
        if not printed.has_room(truncated):
            return
        for part in _SHAVINGS if truncated else _SHAVINGS[:1]:
            box = [(low, high - part * (high - low)) for low, high in printed.box(truncated)]
            with suppress(Infeasible):
                guarantee, own, answer = solve.safest_within(model.game, player, self.by_set(box))
                is_found = guarantee == model.value
                yield _flat(own) if is_found else self._exclusion(printed, _flat(answer))

    def _exclusion(self, printed: PrintedStrategy, reply: Weights) -> Proposal:
        boxes, model = self.by_set(printed.box_document()), self.model
        proof = {**model.solution_proof, "reply": model.encode(1 - self.player, reply)}
        return Proposal(model.about_optima("none-within", self.player, boxes=boxes), proof)

    def nearest(self, target: Sequence[Fraction]) -> Weights | None:
        """Weight is that of the realisation plan, so rarely reached sets count for little."""
        game, mixes = self.model.game, self.by_set(target)
        plan = realisation_plan(game, self.player, mixes)
        plans = Points(self.model, self.player, ["", *self.names], game.sequence_form())
        found = plans.nearest([weight.limit_denominator(_LONGEST_TARGET) for weight in plan])
        return found and _flat(solve.behaviour(game, self.player, plans.numbers(found), mixes))


KINDS: dict[str, ClaimKind[GameTree]] = zero_sum_kinds(TreeModel)
