"""The pure equilibria of any tree, by best replies to the pure strategies of all but one player."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import islice, product
from math import prod

from exact.base.errors import Undecided
from exact.base.mixes import pure_mix
from exact.base.progress import report
from exact.base.proving import Proposal, Proved, Prover
from exact.check.core.numerals import as_integers
from exact.families.general_sum.printed import FITS
from exact.families.tree.game import GameTree
from exact.families.tree.general_sum.enumeration import MAX_EQUILIBRIA
from exact.families.tree.general_sum.induction import backward_induction
from exact.families.tree.general_sum.play import equilibrium_proposal, profile_document
from exact.families.tree.general_sum.printed import PrintedBySet
from exact.families.tree.general_sum.sequence_form import count_plans
from exact.families.tree.nodes import Move
from exact.families.tree.sequences import Sequences
from exact.families.tree.solve import Behaviour, is_perfect_information

MAX_STEPS = 10**8  # each is an end or an action, looked at for one profile

Used = tuple[int, ...]  # by player, a bit for each action in use


class Search:
    """`allowed` has a bit set of actions for each player."""

    def __init__(self, game: GameTree, allowed: Sequence[int] | None = None) -> None:
        self.game, self.players = game, range(game.player_count)
        self.allowed, self.steps = allowed or [-1] * game.player_count, 0
        self.ends = list(game.weighted_payoffs(0))
        self.weighted_payoffs = [
            as_integers(game.weighted_payoffs(k).values()) for k in self.players
        ]
        self.answer = cache(self._answer)

    def _count(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise Undecided(
                f"the search through pure strategies passed the limit of {MAX_STEPS:,} steps"
            )

    def _answer(self, player: int, profile: Used) -> tuple[int, Fraction]:
        """The player's best actions and payoff. The profile allows the player anything."""
        own, (weighted_payoffs, unit) = self.game.sequences[player], self.weighted_payoffs[player]
        self._count(len(self.ends) + 5 * own.size + 50)
        reached: list[tuple[Used, int]] = list(zip(self.ends, weighted_payoffs, strict=True))
        for k, used in enumerate(profile):
            reached = [end for end in reached if used >> end[0][k] & 1] if k != player else reached
        totals = [0] * own.size
        for last, payoff in reached:
            totals[last[player]] += payoff
        values = own.continuation_values(totals)
        return 1 + sum(1 << a for a in own.best_actions(values)), Fraction(values[0], unit)

    def _plans(self, own: Sequences, allowed: int) -> Iterator[int]:
        for actions, before in own.backwards():
            if not any(allowed >> action & 1 for action in actions):
                allowed &= ~(1 << before)
        pending = [(1, 0)] if allowed & 1 else []
        while pending:
            used, place = pending.pop()
            while place < len(own.before) and not used >> own.before[place] & 1:
                place += 1
            self._count(10)
            if place == len(own.before):
                yield used
            else:
                options = (a for a in reversed(own.actions[place]) if allowed >> a & 1)
                pending += [(used | 1 << action, place + 1) for action in options]

    def equilibria(self) -> Iterator[tuple[Used, list[Fraction]]]:
        """The actions in use, and the payoffs."""
        sets = list(zip(self.game.sequences, self.allowed, strict=True))
        counts = [count_plans(own, MAX_STEPS, allowed) for own, allowed in sets]
        last = counts.index(max(counts))
        if not all(counts):
            return
        if prod(counts) // counts[last] * len(self.ends) > MAX_STEPS:
            raise Undecided(
                "pure equilibria are sought where the ends, times the pure strategies of all the "
                f"players but the one with most, are at most {MAX_STEPS:,}"
            )
        report("going through pure strategies")
        for given in product(*([0] if k == last else self._plans(*sets[k]) for k in self.players)):
            best = self.answer(last, given)[0] & self.allowed[last]
            for reply in self._plans(sets[last][0], best):
                self._count(20 * len(given))
                profile, payoffs = (*given[:last], reply, *given[last + 1 :]), []
                for k in self.players:
                    best, payoff = self.answer(k, (*profile[:k], 0, *profile[k + 1 :]))
                    if profile[k] & ~best:
                        break
                    payoffs.append(payoff)
                else:
                    yield profile, payoffs

    def behaviours(self, profile: Used) -> list[Behaviour]:
        """Where a player's own moves never lead, the first allowed action."""
        return [
            [
                pure_mix(ranks.index(max(ranks)), len(ranks))
                for actions in own.actions
                if (ranks := [(used >> a & 1, allowed >> a & 1) for a in actions])
            ]
            for own, used, allowed in zip(self.game.sequences, profile, self.allowed, strict=True)
        ]


def solve(prover: Prover[GameTree], list_all: bool) -> Proved:
    """One pure equilibrium, or all of them. If there is none, the list is empty."""
    game, search = prover.game, Search(prover.game)
    if not list_all and is_perfect_information(game):
        return prover.prove(
            equilibrium_proposal(game, backward_induction(game), "pure"), kind="pure"
        )
    found = list(islice(search.equilibria(), MAX_EQUILIBRIA + 1 if list_all else 1))
    if len(found) > MAX_EQUILIBRIA:
        raise Undecided(f"there are more than {MAX_EQUILIBRIA:,} pure equilibria, the limit")
    profiles = sorted((search.behaviours(used) for used, _ in found), reverse=True)
    if profiles and not list_all:
        return prover.prove(equilibrium_proposal(game, profiles[0], "pure"), kind="pure")
    claim = {"kind": "pure-equilibria", "equilibria": list(map(profile_document, profiles))}
    return prover.prove(Proposal(claim, {}), kind="pure-equilibria")


def evidence(prover: Prover[GameTree], printed: PrintedBySet) -> Proved:
    """The pure equilibrium that fits the digits best, or the proof that none does."""
    game = prover.game
    for count in range(1, len(FITS) + 1):
        if allowed := _allowed(printed, FITS[:count]):
            search = Search(game, allowed)
            for used, payoffs in search.equilibria():
                pairs = zip(printed.payoffs, payoffs, strict=False)
                if all(digits.fit(payoff) in FITS[:count] for digits, payoff in pairs):
                    return prover.prove(equilibrium_proposal(game, search.behaviours(used), "pure"))
        if printed.claim.is_exact:
            break
    claim = {"kind": "no-pure-fits", **printed.claim.document}
    return prover.prove(Proposal(claim, {}), **claim)


def _allowed(printed: PrintedBySet, fits: Sequence[str]) -> list[int] | None:
    """The actions that fit so well if played for sure; None if some set has none."""
    allowed = [1] * printed.game.player_count
    for player, own in enumerate(printed.game.sequences):
        for place, actions in enumerate(own.actions):
            entries = list(zip(actions, printed.entries(Move(player, place)), strict=True))
            fitting = [
                action
                for action in actions
                if all(not x or x.fit(Fraction(a == action)) in fits for a, x in entries)
            ]
            if not fitting:
                return None
            allowed[player] += sum(1 << action for action in fitting)
    return allowed
