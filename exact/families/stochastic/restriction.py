"""The game that is left when some players' strategies are fixed."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from exact.base.rationals import text
from exact.check.core.shapes import Json
from exact.families.stochastic.forms import Cell, Form, Graph, by_cell


class Policy(NamedTuple):
    """A stationary strategy: a mix for each state."""

    mixes: Sequence[tuple[Fraction, ...]]  # by state, a probability for each move
    has_decimals: bool = False

    def document(self) -> list[Json]:
        """As a certificate spells it. A pure move is just its position."""
        return [mix.index(1) if 1 in mix else list(map(text, mix)) for mix in self.mixes]


def keeping_to(graph: Graph, policies: Mapping[int, Policy]) -> Graph:
    """The graph in which these players have one move in each state: their mix."""
    kept, known = Graph(depths=graph.depths), dict[object, tuple[int, list[int]]]()
    for state, (index, targets) in enumerate(zip(graph.states, graph.targets, strict=True)):
        mixes = {player: policy.mixes[state] for player, policy in policies.items()}
        if (key := (index, *mixes.values())) not in known:
            form, picks = _mixed(graph.forms[index], mixes, len(targets))
            known[key] = len(kept.forms), picks
            kept.forms.append(form)
        kept.add(known[key][0], [targets[pick] for pick in known[key][1]])
    return kept


def _mixed(
    form: Form, mixes: Mapping[int, Sequence[Fraction]], size: int
) -> tuple[Form, list[int]]:
    """The smaller form, and which of the state's targets it keeps."""
    places, shape = by_cell(form, range(size)), list(map(len, form.moves))
    options = []  # for each player and remaining move: the steps to its cells, with their chances
    for k, count in enumerate(shape):
        step = prod(shape[k + 1 :])
        if k in mixes:
            options.append([[(move * step, p) for move, p in enumerate(mixes[k]) if p]])
        else:
            options.append([[(move * step, Fraction(1))] for move in range(count)])
    cells, picks = [], list[int]()
    for option in product(*options):
        parts = [(sum(k for k, _ in own), prod(p for _, p in own)) for own in product(*option)]
        paid = [[share * x for x in form.cells[k].payoffs] for k, share in parts]
        chances = tuple(share * p for k, share in parts for p in form.cells[k].chances)
        cells.append(Cell(tuple(map(sum, zip(*paid, strict=True))), chances))
        picks += (place for k, _ in parts for place in places[k])
    moves = tuple(("",) if k in mixes else own for k, own in enumerate(form.moves))
    return Form(moves, tuple(cells)), picks
