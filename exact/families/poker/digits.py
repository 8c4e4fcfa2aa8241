"""Rounded thresholds: an optimum that has their digits, or a reply that shows that none has."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count, islice, pairwise, permutations

from exact.base.mixes import filled
from exact.base.proving import Proposal
from exact.base.rationals import simplest, text
from exact.engine.sparse.forms import combined
from exact.engine.sparse.lp import Bounds, Constraint, maximise
from exact.families.poker import hands
from exact.families.poker.hands import ONE, ZERO, Choice, Strategy
from exact.families.poker.model import PokerModel, at_face_value, json_form, legal
from exact.families.poker.printed import Figure
from exact.families.poker.programme import Programme, Terms, Unknowns, supports

Range = tuple[Fraction, Fraction]

_SLIVER = Fraction(1, 10**6)  # of a last digit, to stay clear of an open end
_PARTS = 4  # of the hands that a threshold leaves in doubt
_MAX_CELLS = 400
_MAX_ORDERS = 720


def _fitting(figure: Figure | None, truncated: bool) -> Range:
    if figure is None:
        return ZERO, ONE
    low, high = figure.given.ranges[truncated]
    return low, min(ONE, high - figure.unit * _SLIVER * truncated)


def readings(model: PokerModel, player: int, printed: Strategy) -> Iterator[Strategy]:
    """Strategies that may have these digits, the likeliest first."""
    yield at_face_value(printed)
    for truncated in (False, True):
        yield legal(hands.mapped(printed, lambda f: f and simplest(*_fitting(f, truncated))))  # noqa: B023
    every = hands.common_cuts(model.optimum)

    def snapped(figure: Figure, first: Sequence[Fraction]) -> Fraction:
        low, high = _fitting(figure, True)
        near = ([cut for cut in cuts if low <= cut <= high] for cuts in (first, every))
        return min(next(filter(None, near), [figure.value]), key=lambda x: abs(x - figure.value))

    choices = zip(printed, model.optimum[player], at_face_value(printed), strict=True)
    yield legal(
        tuple(
            Choice(tuple(snapped(cut, optimal.cuts) for cut in digits.cuts), literal.chances)
            for digits, optimal, literal in choices
        )
    )


def fitted_optima(model: PokerModel, player: int, printed: Strategy) -> Iterator[Strategy]:
    """Optimal strategies that are shaped as the printed one, and near its digits."""
    tried = list(dict.fromkeys(readings(model, player, printed)))
    yield from (reading for reading in tried if model.is_optimal(player, reading))
    for truncated in (False, True):
        for reading in tried:
            found = _moved(model, player, printed, reading, truncated)
            if found is not None and model.is_optimal(player, found):
                yield found


def _moved(
    model: PokerModel, player: int, printed: Strategy, reading: Strategy, truncated: bool
) -> Strategy | None:
    """An equilibrium whose thresholds lie among the opponent's as the reading's do."""
    pair, own = list(model.optimum), model.tree.players[player]
    pair[player] = reading
    cuts = hands.common_cuts(pair)
    if len(cuts) > _MAX_CELLS:
        return None
    masses = [hands.cell_masses(k, s, cuts) for k, s in zip(model.tree.players, pair, strict=True)]
    programme, rows = Programme(model.tree, supports(masses)), []
    places = [[0, *map(cuts.index, choice.cuts), len(cuts) - 1] for choice in reading]
    for digits, ends, actions, before in zip(printed, places, own.actions, own.before, strict=True):
        for figure, place in zip(digits.cuts, ends[1:-1], strict=True):
            rows.append(Constraint(programme.cuts[place], *_fitting(figure, truncated)))
        for mix, (start, stop) in zip(digits.chances, pairwise(ends), strict=True):
            for action, chance in zip(actions, mix, strict=True):
                for cell in range(start, stop) if chance and chance.value not in (0, 1) else ():
                    taken, reached = (programme.mass(player, cell, s) for s in (action, before))
                    low, high = _fitting(chance, truncated)
                    rows.append(Constraint(combined((1, taken), (-low, reached)), 0, None))
                    rows.append(Constraint(combined((1, taken), (-high, reached)), None, 0))
    if (point := programme.solve(rows)) is None:
        return None
    cells, choices = programme.masses(point)[player], []
    for old, ends, actions, before in zip(reading, places, own.actions, own.before, strict=True):
        mixes = []
        for mix, (start, stop) in zip(old.chances, pairwise(ends), strict=True):
            whole, *shares = (sum(c[s] for c in cells[start:stop]) for s in (before, *actions))
            mixes.append(tuple(Fraction(mass, whole) for mass in shares) if whole else mix)
        moved = (sum((cell[0] for cell in cells[:place]), ZERO) for place in ends[1:-1])
        choices.append(Choice(tuple(moved), tuple(mixes)))
    return tuple(choices)


def _doubt(figure: Figure | None) -> Range:
    """A closed range that holds every number with these digits."""
    if figure is None:
        return ZERO, ONE
    return max(ZERO, figure.given.reach[0]), min(ONE, figure.value + figure.unit)


def _corners(choice: Choice, hand: Fraction) -> set[tuple[Fraction, ...]]:
    """The extreme chances that the digits allow to a hand."""
    doubts = [(ZERO, ZERO), *map(_doubt, choice.cuts), (ONE, ONE)]
    ranges = zip(pairwise(doubts), choice.chances, strict=True)
    mixes = [mix for (start, stop), mix in ranges if start[0] < hand < stop[1]]
    ends = (list(map(_doubt, move)) for move in zip(*mixes, strict=True))
    box = [(min(low for low, _ in own), max(high for _, high in own)) for own in ends]
    free = [move for move, (low, high) in enumerate(box) if low < high]
    return {tuple(filled(box, order)) for order in islice(permutations(free), _MAX_ORDERS)}


def _grid(model: PokerModel, player: int, printed: Strategy) -> list[Fraction]:
    doubts = [_doubt(cut) for choice in printed for cut in choice.cuts]
    parts = (low + (high - low) * k / _PARTS for low, high in doubts for k in range(_PARTS + 1))
    reply = model.best_reply(player, at_face_value(printed)).strategy
    return hands.common_cuts([*model.optimum, reply], parts)


def none_fits(model: PokerModel, player: int, printed: Strategy) -> Proposal | None:
    """The reply on a grid that does best against the best play that the digits allow."""
    tree, cuts = model.tree, _grid(model, player, printed)
    if len(cuts) > _MAX_CELLS:
        return None
    everything = [frozenset(range(own.size)) for own in tree.players]
    unknowns, own = Unknowns(tree, [everything] * (len(cuts) - 1)), tree.players[player]
    rows = [
        Constraint(form, cut, cut) for form, cut in zip(unknowns.cuts[1:], cuts[1:], strict=True)
    ]
    rows += (Constraint(flow, 0, 0) for flow in unknowns.flows())
    totals = [unknowns.totals(player, cut) for cut in range(len(cuts))]
    numbers, areas = count(unknowns.size), list[tuple[Fraction, Terms]]()
    for cell, (low, high) in enumerate(pairwise(cuts)):
        rows += (
            Constraint(unknowns.mass(1 - player, cell, s), 0, None) for s in everything[1 - player]
        )
        corners = [_corners(choice, (low + high) / 2) for choice in printed]
        for values in map(list, totals[cell : cell + 2]):
            for actions, before, mixes in reversed(
                list(zip(own.actions, own.before, corners, strict=True))
            ):
                averages = [
                    combined(*zip(mix, values[actions.start : actions.stop], strict=True))
                    for mix in sorted(mixes)
                ]
                best = averages[0] if len(averages) == 1 else {next(numbers): 1}
                rows += (
                    Constraint(combined((1, best), (-1, each)), 0, None)
                    for each in averages
                    if each is not best
                )
                values[before] = combined((1, values[before]), (1, best))
            areas.append(((low - high) / 2, values[0]))
    free: list[Bounds] = [(None, None)] * next(numbers)
    least, point, _ = maximise(combined(*areas), rows, free, vertex=False)
    if -least >= model.sign(player) * model.value:
        return None
    reply = hands.from_masses(tree.players[1 - player], unknowns.masses(point)[1 - player])
    claim = model.about_optima("none-fits", player, strategy=json_form(printed))
    proof = {"reply": model.encode(1 - player, reply), "cuts": list(map(text, cuts))}
    return Proposal(claim, model.solution_proof | proof)
