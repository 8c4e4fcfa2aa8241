"""The conditions under which strategies, given as formulas, are an equilibrium of each concept.

They are those of `tree/refinements.py`, listed instead of compared. An action's regret is what it
pays more than the stated mix at its set, with each node weighted by chance and the others.

Lemma. With perfect recall, what a pure deviation gains is the sum of the regrets of the actions
that it takes. Sets that follow no earlier move of the player add to that sum independently, and at
each the best deviation gains at least 0. So nobody gains exactly when no pure plan from any such
set has a positive sum. For subgame perfection this is asked of each piece between subgames.

Lemma. Add c·ε^k, with c > 0, to each probability that is the zero formula, and ε to any other.
Where the nodes of a set that have the lowest order have a positive total, beliefs tend to their
shares of it, even if some probability that is not the zero formula vanishes there.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ...core.facts import Facts
from ...core.game import Conclusion
from ...core.outcomes import Undecided
from ...core.shapes import Json, read_choice, read_integer, read_list, read_object
from ...lemmas.conditions import Condition
from ..tree.nodes import Place
from .game import Formulas, Symbolic, read_formulas
from .quotients import ONE, ZERO, Quotient, defined, distribution, dot, total, unsettled

Strategies = Sequence[Sequence[Formulas]]  # by player and information set
Beliefs = Mapping[Place, Formulas]  # at the sets of several nodes
Term = tuple[Quotient, int]  # c and k, of c·ε^k

MAX_PLANS = 2_000
CONCEPTS = {
    "nash": "Nash equilibrium",
    "pure": "pure equilibrium",
    "subgame-perfect": "subgame-perfect equilibrium",
    "sequential": "sequential equilibrium",
    "any": "profile of strategies",
}


@dataclass(frozen=True)
class Conditional(Facts):
    """Something holds wherever the game is defined and these conditions are met."""

    conditions: list[Condition]


@dataclass(frozen=True)
class ConditionalPlay(Conditional):
    """Strategies with their payoffs, and the conditions under which they meet a concept."""

    strategies: Strategies
    payoffs: Formulas
    beliefs: Beliefs
    requirements: list[Condition]  # the game's, to be defined


class Play:
    """One profile in one game."""

    def __init__(self, game: Symbolic, strategies: Strategies) -> None:
        self.game, self.nodes, self.strategies = game, game.nodes, strategies
        self.mixes = [[list(map(Quotient.of, mix)) for mix in own] for own in strategies]

    def mix(self, n: int) -> list[Quotient]:
        """The probability of each move at a node that is no end."""
        if n in self.nodes.chances:
            return self.game.quotients[n]
        return self.mixes[self.nodes.place[n][0]][self.nodes.place[n][1]]

    @cached_property
    def values(self) -> list[list[Quotient]]:
        """For each player, the expected payoff from each node on."""
        values = [[ZERO] * self.nodes.size for _ in self.strategies]
        for player, own in enumerate(values):
            for n in reversed(range(self.nodes.size)):
                if n in self.nodes.payoffs:
                    own[n] = self.game.quotients[n][player]
                else:
                    own[n] = dot(self.mix(n), (own[child] for child in self.nodes.children[n]))
        return values

    @property
    def payoffs(self) -> Formulas:
        """Each player's expected payoff from the root."""
        return tuple(own[0].ratio for own in self.values)

    def regrets(self, place: Place, weights: Sequence[Quotient]) -> list[Quotient]:
        """What each action of a set pays more than the mix played, with its nodes weighted."""
        values, members = self.values[place[0]], self.nodes.members[place]
        by_action = zip(*(self.nodes.children[n] for n in members), strict=True)
        played = dot(weights, (values[n] for n in members))
        return [dot(weights, (values[child] for child in to)) - played for to in by_action]

    def reach(self, tops: Sequence[int], without: Sequence[int]) -> list[Quotient]:
        """Each node's probability from the top of its piece, without these players' moves."""
        reach = [ONE] * self.nodes.size
        for n, (above, move) in enumerate(self.nodes.parent):
            if tops[n] != n:
                is_left_out = above in self.nodes.place and self.nodes.place[above][0] in without
                reach[n] = reach[above] if is_left_out else reach[above] * self.mix(above)[move]
        return reach

    def best_reply(self, player: int, tops: Sequence[int]) -> Iterator[Condition]:
        """That the player gains in no piece. `tops` has the top of each node's piece."""
        own, reach = self.nodes.game.players[player], self.reach(tops, [player])
        members = [self.nodes.members[player, k] for k in range(len(own.before))]
        piece = {
            a: tops[at[0]]
            for at, actions in zip(members, own.numbers, strict=True)
            for a in actions
        }
        later = defaultdict[int, list[Quotient]](lambda: [ZERO])  # the plans' gains after an action
        for k, at in reversed(list(enumerate(members))):
            regrets = zip(
                self.regrets((player, k), [reach[n] for n in at]), own.numbers[k], strict=True
            )
            gains = list(dict.fromkeys(regret + rest for regret, a in regrets for rest in later[a]))
            before = own.before[k]
            if piece.get(before) != tops[at[0]]:
                yield from (gain.compared("<=") for gain in gains)
            elif len(later[before]) * len(gains) > MAX_PLANS:
                raise Undecided(
                    f"a player has more than {MAX_PLANS:,} ways to deviate after a move"
                )
            else:
                later[before] = list(dict.fromkeys(a + b for a in later[before] for b in gains))

    def conditions(self, concept: str, replier: int | None = None) -> list[Condition]:
        """They are exact; but for "sequential" they are those of subgame perfection."""
        found = [each for own in self.strategies for mix in own for each in distribution(mix)]
        if concept == "pure":
            chances = (p for own in self.mixes for mix in own for p in mix)
            found += ((p * (ONE - p)).compared("=") for p in chances)
        tops = (
            self.nodes.top
            if concept in ("subgame-perfect", "sequential")
            else [0] * self.nodes.size
        )
        for player in range(len(self.strategies)):
            if concept != "any" or player == replier:
                found += self.best_reply(player, tops)
        return unsettled(found)

    def sequential(self, node: Json) -> tuple[list[Condition], Beliefs]:
        """What suffices beside subgame perfection, given trembles; and their beliefs."""
        found, weights = self._read_trembles(node)
        reach = [(ONE, 0)] * self.nodes.size
        for n, (above, move) in enumerate(self.nodes.parent):
            if self.nodes.top[n] != n:
                factor, order = weights[self.nodes.place.get(above, above)][move]
                reach[n] = reach[above][0] * factor, reach[above][1] + order
        beliefs = {}
        for place, members in self.nodes.members.items():
            terms = [reach[n] for n in members]
            lowest = min((order for factor, order in terms if factor), default=None)
            if lowest is None:  # chance rules the set out
                continue
            shares = [factor if order == lowest else ZERO for factor, order in terms]
            if len(members) == 1:
                shares = [ONE]
            else:
                beliefs[place] = tuple(share.ratio / total(shares).ratio for share in shares)
            found.append(total(shares).compared("!="))
            found += (regret.compared("<=") for regret in self.regrets(place, shares))
        return found, beliefs

    def _read_trembles(self, node: Json) -> tuple[list[Condition], dict[Place | int, list[Term]]]:
        """`weights` has c and k for each zero formula; `never` has chance's impossible moves."""
        read_object(node, "trembles", "weights never")
        unplayed = sum(not p for own in self.mixes for mix in own for p in mix)
        pairs, found = iter(read_list(node["weights"], "trembles.weights", unplayed)), []

        def tremble() -> Term:
            spelling, order = read_list(next(pairs), "each of trembles.weights", 2)
            (factor,) = read_formulas([spelling], "a tremble's coefficient", 1, None)
            found.extend([*defined([factor]), Quotient.of(factor).compared(">")])
            return Quotient.of(factor), read_integer(order, "a tremble's order", 1)

        weights: dict[Place | int, list[Term]] = {
            (player, k): [(p, 0) if p else tremble() for p in mix]
            for player, own in enumerate(self.mixes)
            for k, mix in enumerate(own)
        }
        listed = read_list(node["never"], "trembles.never")
        never = [read_list(pair, "each of trembles.never", 2) for pair in listed]
        for n in self.nodes.chances:
            moves = [(p, [n, move] in never) for move, p in enumerate(self.mix(n))]
            found += (p.compared("=") for p, is_out in moves if is_out)
            weights[n] = [(ZERO if is_out else p, 0) for p, is_out in moves]
        return found, weights


def read_strategies(
    game: Symbolic, node: Json, where: str, names: Sequence[str] | None
) -> Strategies:
    """A mix of formulas for each information set of each player."""
    by_player = zip(read_list(node, where, len(game.choices)), game.choices, strict=True)
    return [
        [
            read_formulas(mix, f"each mix of {where}", size, names)
            for mix, size in zip(read_list(own, f"each of {where}", len(sizes)), sizes, strict=True)
        ]
        for own, sizes in by_player
    ]


def sufficient(
    game: Symbolic, concept: str, strategies: Strategies, trembles: Json, replier: int | None = None
) -> ConditionalPlay:
    """Conditions under which the strategies are of this concept, with their payoffs."""
    play = Play(game, strategies)
    further, beliefs = play.sequential(trembles) if concept == "sequential" else ([], {})
    conditions = unsettled([*play.conditions(concept, replier), *further])
    return ConditionalPlay(conditions, strategies, play.payoffs, beliefs, game.requirements)


def read_concept(game: Symbolic, claim: Json) -> tuple[str, int | None]:
    """The claim's concept; and for "any", the player who replies best, if it names one."""
    concept = read_choice(claim["concept"], "claim.concept", *CONCEPTS)
    if concept != "any" or "replier" not in claim:
        return concept, None
    return concept, read_integer(claim["replier"], "claim.replier", 0, len(game.choices) - 1)


def noun(game: Symbolic, concept: str, replier: int | None) -> str:
    """What the formulas are claimed to be, for a theorem."""
    reply = (
        "" if replier is None else f" in which {game.nodes.game.title(replier)}'s is a best reply"
    )
    return CONCEPTS[concept] + reply


def check_conditions(game: Symbolic, claim: Json, proof: Json) -> Conclusion:
    """Works the conditions out, for strategies that may hold further symbols."""
    read_object(claim, "claim", "concept strategies", "replier trembles")
    read_object(proof, "proof", "")
    concept, replier = read_concept(game, claim)
    strategies = read_strategies(game, claim["strategies"], "claim.strategies", None)
    found = sufficient(game, concept, strategies, claim.get("trembles"), replier)
    return (
        f"In {game.describe()}, the stated strategies are a {noun(game, concept, replier)} "
        f"wherever it is defined and {len(found.conditions)} conditions, as worked out, hold.",
        found,
    )
