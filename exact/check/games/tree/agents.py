"""The equilibria of a tree within a region, by its agent normal form (Selten, 1975).

That table has a player, or agent, for each information set, who is paid as the set's owner is. Each
owner also has an idle agent, with one move, whose payoff is given the owner's range.

Lemma. In a Nash equilibrium nobody gains by changing the mix at one set alone, so the agents are in
equilibrium too, with the same payoffs.
"""

from dataclasses import replace
from fractions import Fraction
from itertools import chain, islice, product
from math import prod

from ...core.game import Conclusion
from ...core.numerals import as_integers
from ...core.outcomes import Undecided
from ...core.shapes import Json
from ...core.work import spend_steps
from ...lemmas.lists import Region
from ..normal_form.strategic import MAX_PLAYERS, Strategic
from ..normal_form.strategic_lists import conclude_within, listed_within, read_region
from .game import Tree

MAX_CELLS = 4096


def check_within(game: Tree, claim: Json, proof: Json) -> Conclusion:
    """No Nash equilibrium lies in the stated ranges, but perhaps those listed."""
    region, players = read_region(game, claim), len(game.players)
    ranges, sizes = chain(*region.boxes), list(chain(*game.choices))
    boxes = [list(islice(ranges, size)) for size in sizes] + [[(Fraction(1),) * 2]] * players
    of_agents = Region(boxes, [*[()] * len(sizes), *region.payoffs])
    listed = [
        replace(found, strategies=found.strategies[:-players], payoffs=found.payoffs[-players:])
        for found in listed_within(_agent_form(game), of_agents, claim, proof)
    ]
    return conclude_within(game, region, listed)


def _agent_form(game: Tree) -> Strategic:
    sets = [(k, actions) for k, own in enumerate(game.players) for actions in own.numbers]
    owners = [*(k for k, _ in sets), *range(len(game.players))]
    shape = (*(len(actions) for _, actions in sets), *[1] * len(game.players))
    if len(shape) > MAX_PLAYERS or prod(shape) > MAX_CELLS:
        raise Undecided(f"an agent form is limited to {MAX_PLAYERS} agents and {MAX_CELLS:,} cells")
    spend_steps(10 * prod(shape) * (len(game.payoffs) + len(shape)) * len(game.players))
    befores = [before for own in game.players for before in own.before]
    cells = []
    for choices in product(*(actions for _, actions in sets)):
        played = {(k, 0) for k in range(len(game.players))}
        for (k, _), before, action in zip(sets, befores, choices, strict=True):
            if (k, before) in played:
                played.add((k, action))
        lasts = zip(*(own.last for own in game.players), strict=True)
        ends = [end for end, last in enumerate(lasts) if played.issuperset(enumerate(last))]
        paid = ([game.chances[end] * x for x in game.payoffs[end]] for end in ends)
        cells.append(list(map(sum, zip(*paid, strict=True))))
    tables = [as_integers(table) for table in zip(*cells, strict=True)]
    return Strategic(shape, tuple(tables[k] for k in owners), (None,) * len(shape), (), "")
