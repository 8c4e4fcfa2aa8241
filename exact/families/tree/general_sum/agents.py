"""A small tree as a table with a player for each information set: its agent form (Selten, 1975).

Every equilibrium of the tree is one of that table, so the search for tables serves trees too.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import chain, islice, product
from math import prod

import numpy as np

from exact.base.errors import Rejected, Undecided
from exact.base.proving import Proposal, Prover
from exact.check.lemmas.lists import Region
from exact.families.general_sum.form import Evidence
from exact.families.normal_form.strategic import region
from exact.families.normal_form.strategic.choices import table_choices
from exact.families.normal_form.strategic.game import StrategicGame, flat_game
from exact.families.tree.game import GameTree
from exact.families.tree.general_sum.many_players import profile_of, tree_choices
from exact.families.tree.general_sum.search import Search

MAX_AGENTS = 30  # NumPy iterates over 32 axes
_MAX_WORK = 2_000_000  # cells times nodes


def agent_form(prover: Prover[GameTree]) -> StrategicGame:
    """After the sets' agents comes an idle one for each player, to carry that player's payoff."""
    game = prover.game
    sets = [(k, *each) for k, own in enumerate(game.sequences) for each in zip(*own, strict=True)]
    weighted_payoffs, cells = list(map(game.weighted_payoffs, range(game.player_count))), []
    for choices in product(*(actions for _, actions, _ in sets)):
        played = {(k, 0) for k in range(game.player_count)}
        for (k, _, before), action in zip(sets, choices, strict=True):
            if (k, before) in played:
                played.add((k, action))
        cells.append(
            [
                sum(x for last, x in own.items() if played.issuperset(enumerate(last)))
                for own in weighted_payoffs
            ]
        )
    tables = list(zip(*cells, strict=True))
    owners = [*(k for k, _, _ in sets), *range(game.player_count)]
    shape = [len(actions) for _, actions, _ in sets] + [1] * game.player_count
    return flat_game(shape, [tables[k] for k in owners])


def among_agents(prover: Prover[GameTree], search: Search, fit: str) -> Iterator[Evidence]:
    """The agents' equilibria that fit so well; and then the proof that there are no others."""
    game, claim = prover.game, search.printed.claim
    sizes = [len(actions) for own in game.sequences for actions in own.actions]
    is_small = prod(sizes) <= min(region.MAX_CELLS, _MAX_WORK // len(game.nodes))
    if not is_small or len(sizes) + game.player_count > MAX_AGENTS:
        return
    is_legal = all(own.is_legal for own in claim.strategies)
    if fit == "exact" and (claim.is_whole or claim.is_exact or not is_legal):
        return
    own = claim.region(fit)
    box = list(chain(*own.boxes))
    ranges, idle = iter(box), [(Fraction(1), Fraction(1))]
    boxes = [list(islice(ranges, size)) for size in sizes] + [
        list(map(tuple, idle))
    ] * game.player_count
    choices = table_choices(prover.once(agent_form))
    agents = region.RegionSearch(choices, Region(boxes, [*[()] * len(sizes), *own.payoffs]))
    for found in agents.candidates():
        with suppress(Rejected, Undecided):
            if not found.proposal.proof:  # it is rational
                yield Evidence(search.prove(profile_of(game, choices.split(found.point))))
            elif near := region.nearby(
                tree_choices(game), np.array(found.point[: len(box)], float), box
            ):
                stated = {"kind": "equilibrium", **near.proposal.claim}
                yield Evidence(prover.prove(Proposal(stated, near.proposal.proof)))
    if fit == "truncated" and not agents.failure:
        yield Evidence(prover.prove(agents.completeness(own)))
