"""Verdicts on a printed strategy for each player of a stochastic game.

Lemma. Changing the strategies changes a player's total by the expected sum, over the steps of the
new play, of what one changed step gains with the old totals to follow.
One step gains at most the probability moved, times the spread of what the state's cells yield. So
a deviation that gains more than two such sums refutes every profile that has the digits.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain, product

from ..core.outcomes import Rejected
from ..core.shapes import Json, read_choice, read_list, read_object
from ..core.work import spend_steps
from ..games.stochastic.game import Stochastic
from ..games.stochastic.profiles import Reached, StatePayoffs, require_general_sum
from ..games.stochastic.strategies import known_chances
from ..lemmas.boxes import movable
from ..lemmas.printed import CONCEPTS
from ..numbers.digits import Figures, read_digits, read_figures, worst
from ..numbers.enclosures import Enclosure
from ..numbers.words import numbers_words, sized
from .rulings import Ruling, Steps, every, is_same_json, settle

_LONGEST = 200  # steps that are looked ahead, for a chance of ending


def read_policy_digits(game: Stochastic, player: int, node: Json, where: str) -> list[Figures]:
    """A player's printed probabilities, state by state."""
    pairs = zip(read_list(node, where, len(game.names)), game.forms, strict=True)
    return [read_figures(mix, f"each of {where}", len(form.moves[player])) for mix, form in pairs]


@dataclass
class _Claim:
    game: Stochastic
    concept: str
    strategies: Sequence[Sequence[Figures]]  # by player and state; none if they are left free
    payoffs: Figures
    found: Sequence[StatePayoffs]

    @property
    def states(self) -> range:
        """Those from which nobody may gain."""
        return range({"any": 0, "nash": 1}.get(self.concept, len(self.game.names)))

    def replies(self, played: StatePayoffs, player: int) -> Iterator[StatePayoffs]:
        """The steps that give the player's best reply to the others' strategies."""
        others = [k for k in range(self.game.players) if k != player]
        for step in self.found:
            is_same = all(step.strategies[k] == played.strategies[k] for k in others)
            if player in step.best and is_same and _is_exact(step):
                yield step

    def witnesses(self) -> Iterator[Ruling]:
        for played in self.found:
            if all(self._is_best(played, player) for player in range(self.game.players)):
                verdicts = [
                    figures.verdict(known_chances(self.game, played.strategies[k], k, state))
                    for k, own in enumerate(self.strategies)
                    for state, figures in enumerate(own)
                ]
                verdict = worst([*verdicts, self.payoffs.verdict(played.payoffs(0))])
                yield verdict, f"one such pays {numbers_words(played.payoffs(0))}"

    def _is_best(self, played: StatePayoffs, player: int) -> bool:
        if player in played.best or not self.states:
            return True
        return any(
            all(reply.values[player][s] == played.values[player][s] for s in self.states)
            for reply in self.replies(played, player)
        )

    def refutations(self) -> Iterator[str]:
        everyone = range(self.game.players if self.strategies else 0)
        for played, player in product(filter(_is_exact, self.found), everyone):
            error = self._error(played, player, everyone)
            if error is None:
                continue
            paid, digits = played.values[player][0], self.payoffs.entries[player]
            if digits and digits.verdict(Enclosure(paid - error, paid + error)) == "refuted":
                yield f"player {player + 1} gets {sized(paid)}{_give_or_take(error)}"
            for reply, state in product(self.replies(played, player), self.states):
                gain = reply.values[player][state] - played.values[player][state]
                others = [k for k in everyone if k != player]
                more = self._error(reply, player, others) if gain > error else None
                if more is not None and gain > error + more:
                    yield (
                        f"from the state {self.game.names[state]!r}, player {player + 1} gains "
                        f"{sized(gain)}{_give_or_take(error + more)} by deviating"
                    )

    def _error(self, step: StatePayoffs, payee: int, changed: Sequence[int]) -> Fraction | None:
        """How far the payee's totals can move, if these players' strategies take the digits."""
        game, greatest = self.game, Fraction(0)
        for state, (form, targets) in enumerate(zip(game.forms, game.targets, strict=True)):
            spend_steps(20 * (len(form.cells) + len(targets)))
            mixes = {k: known_chances(game, step.strategies[k], k, state) for k in changed}
            if moved := sum(
                movable(mix, self.strategies[k][state].box) for k, mix in mixes.items()
            ):
                table = form.table(1, [step.values[payee][target] for target in targets], payee)
                if self.duration is None:
                    return None
                greatest = max(greatest, moved * (max(table) - min(table)) / form.denominator)
        return greatest and greatest * (self.duration or 0)

    @cached_property
    def duration(self) -> Fraction | None:
        """A bound on the expected steps: k over the least chance of ending within k steps."""
        game, scale = self.game, 2**64
        lasting, bounds = [scale] * len(game.names), []  # the chances of going on, rounded up
        for steps in range(1, _LONGEST + 1):
            spend_steps(10 * sum(map(len, game.targets)))
            lasting = [
                -(-max(form.table(0, [lasting[t] for t in targets])) // form.denominator)
                for form, targets in zip(game.forms, game.targets, strict=True)
            ]
            if max(lasting) < scale:
                bounds.append(Fraction(steps * scale, scale - max(lasting)))
            if bounds and min(bounds) <= steps:
                break
        return min(bounds, default=None)


def _is_exact(step: StatePayoffs) -> bool:
    mixes = (mix for policy in step.strategies for mix in policy if isinstance(mix, list))
    return Enclosure not in map(type, chain(*step.values, *mixes))


def _give_or_take(error: Fraction) -> str:
    return f", give or take {Enclosure(error, error).decimal(6) or 'a millionth'}," if error else ""


def audit_equilibrium(game: Stochastic, printed: Json, steps: Steps) -> Ruling:
    """Stationary strategies of the printed concept have the printed digits."""
    read_object(printed, "claim.printed", "concept payoffs", "strategies")
    require_general_sum(game)
    concept = read_choice(printed["concept"], "the concept", "any", "nash", "subgame-perfect")
    where, strategies = "claim.printed.strategies", []
    if "strategies" in printed:
        listed = enumerate(read_list(printed["strategies"], where, game.players))
        strategies = [read_policy_digits(game, k, own, where) for k, own in listed]
    payoffs = read_figures(printed["payoffs"], "claim.printed.payoffs", game.players)
    claim = _Claim(game, concept, strategies, payoffs, every(steps, StatePayoffs))
    parts = ["the stated strategies"] if strategies else []
    parts += [f"the payoffs {payoffs}"] if any(payoffs.entries) else []
    what = f"a {CONCEPTS[concept]} is printed with {' and '.join(parts) or 'no numbers'}"
    return settle(what, claim.witnesses(), claim.refutations())


def audit_reach(game: Stochastic, printed: Json, steps: Steps) -> Ruling:
    """The chance that play reaches a state has the printed digits."""
    read_object(printed, "claim.printed", "strategies state value")
    state = game.state(printed["state"], "claim.printed.state")
    digits = read_digits(printed["value"], "claim.printed.value")
    for step in every(steps, Reached):
        if step.state == state and is_same_json(step.strategies, printed["strategies"]):
            what = f"the chance that the stated strategies reach {game.names[state]!r}"
            reason = f"{what} is printed as {digits} and is {sized(step.chance)}"
            return digits.verdict(step.chance), reason
    raise Rejected("no step of the proof gives that chance")


RULES = {"equilibrium": audit_equilibrium, "reach": audit_reach}
