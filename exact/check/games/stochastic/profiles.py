"""What a strategy for each player pays from each state, and whether it is a best reply there.

Lemma. With every strategy fixed, numbers that bound a total from both sides are that total.
If they still bound it from above once that player is free, no other strategy earns more from any
state, even one with memory. Where that holds for all, the profile is a subgame-perfect equilibrium.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from ...core.facts import Facts, Play
from ...core.game import Conclusion
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_integer, read_list, read_object, read_rationals
from ...numbers.algebraic import Field
from ...numbers.enclosures import Enclosure
from ...numbers.words import sized
from .game import Form, Stochastic, read_stochastic
from .lemma import Estimate, require_bound
from .strategies import Policy, read_numbers, read_policy, read_ranks


@dataclass(frozen=True)
class StatePayoffs(Play[Policy]):
    """Each player's payoff from each state, under stationary strategies."""

    values: Sequence[Sequence[Any]]  # by player, then by state
    # For each player who is proved to reply best: the pairs of a state and a best move.
    best: dict[int, list[tuple[int, int]]]

    def payoffs(self, state: int) -> tuple[Fraction | Enclosure, ...]:
        numbers = (own[state] for own in self.values)
        return tuple(x if isinstance(x, Enclosure) else Fraction(x) for x in numbers)


@dataclass(frozen=True)
class Reached(Facts):
    """The probability that play reaches a state."""

    strategies: Json  # as the claim spells them
    state: int
    chance: Fraction | Enclosure


def _read_profile(game: Stochastic, node: Json, field: Field) -> tuple[Policy, ...]:
    listed = enumerate(read_list(node, "the strategies", game.players))
    return tuple(read_policy(game, k, own, f"strategies[{k}]", field) for k, own in listed)


def _require_payoffs(
    game: Stochastic, strategies: Json, payoffs: Json, proof: Json, repliers: Collection[int]
) -> StatePayoffs:
    field, payees = Field({}, "proof"), len(game.forms[0].cells[0][0])
    profile, ranks = _read_profile(game, strategies, field), read_ranks(game, proof, 2 * payees)
    listed = read_list(proof["values"], "proof.values", payees)
    values, best = [read_numbers(game, own, "proof.values", field) for own in listed], {}
    for k, own in enumerate(values):
        w, free = Estimate(own, k), k if k in repliers else None
        require_bound(game, w, -1, profile, None, ranks[2 * k], f"player {k + 1} gets less")
        more = f"player {k + 1} can get more"
        level = require_bound(game, w, 1, profile, free, ranks[2 * k + 1], more)
        if k in repliers:
            best[k] = level
    facts = StatePayoffs(profile, values, best)
    if facts.payoffs(0) != read_rationals(payoffs, "claim.payoffs", payees):
        raise Rejected(f"the start pays {_listed(facts)}, not as claimed")
    return facts


def _listed(facts: StatePayoffs) -> str:
    return f"({', '.join(map(sized, facts.payoffs(0)))})"


def require_general_sum(game: Stochastic) -> None:
    """Reject a game that has only one payoff in each cell."""
    if game.is_zero_sum:
        raise Rejected("this kind of claim is about games with a payoff for each player")


def check_equilibrium(game: Stochastic, claim: Json, proof: Json) -> Conclusion:
    """The strategies are a Markov perfect equilibrium with the claimed payoffs."""
    require_general_sum(game)
    read_object(claim, "claim", "payoffs")
    read_object(proof, "proof", "strategies values", "ranks")
    everyone = range(game.players)
    facts = _require_payoffs(game, proof["strategies"], claim["payoffs"], proof, everyone)
    return (
        f"In {game.describe()}, the stated strategies are an equilibrium from every state, and pay "
        f"{_listed(facts)} from the start.",
        facts,
    )


def check_profile(game: Stochastic, claim: Json, proof: Json) -> Conclusion:
    """With a `replier`, that player's strategy is a best reply."""
    require_general_sum(game)
    read_object(claim, "claim", "strategies payoffs", "replier")
    read_object(proof, "proof", "values", "ranks")
    repliers, reply = [], ""
    if "replier" in claim:
        repliers = [read_integer(claim["replier"], "claim.replier", 0, game.players - 1)]
        reply = f", and that of player {repliers[0] + 1} is a best reply from every state"
    facts = _require_payoffs(game, claim["strategies"], claim["payoffs"], proof, repliers)
    return f"In {game.describe()}, the stated strategies pay {_listed(facts)}{reply}.", facts


def check_reach(game: Stochastic, claim: Json, proof: Json) -> Conclusion:
    """The chance of reaching a state is the total of a game that pays 1 there, and then ends."""
    read_object(claim, "claim", "strategies state chance")
    read_object(proof, "proof", "values", "ranks")
    goal, plain = game.state(claim["state"], "claim.state"), {**game.node, "discount": "1"}
    forms = list(read_stochastic(plain).forms)
    unpaid = {
        form: replace(form, cells=[([0], chances, at) for _, chances, at in form.cells])
        for form in set(forms)
    }
    forms = [unpaid[form] for form in forms]
    forms[goal] = Form(forms[goal].moves, [([1], [], slice(0, 0))] * len(forms[goal].cells), 1)
    counting = replace(game, forms=forms)
    facts = _require_payoffs(counting, claim["strategies"], [claim["chance"]], proof, ())
    (chance,) = facts.payoffs(0)
    return (
        f"In {game.describe()}, the stated strategies reach the state {game.names[goal]!r} with "
        f"the chance {sized(chance)}.",
        Reached(claim["strategies"], goal, chance),
    )
