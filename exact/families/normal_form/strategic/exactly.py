"""From an equilibrium in floats to one that can be proved: rational, algebraic, or in a box."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from itertools import chain, product
from math import inf
from operator import sub
from typing import NamedTuple, TypeVar

import numpy as np
from flint import arb, ctx

from exact.base.errors import Undecided
from exact.base.game import Document
from exact.base.proving import Proposal
from exact.base.rationals import simplest, text
from exact.check.core.numerals import as_integers
from exact.engine.dense.basis import Floats
from exact.families.normal_form.strategic.choices import Block, Choices, Mask, Objects
from exact.families.normal_form.strategic.logit import settle
from exact.numbers.algebraic import SPARE_BITS, Number, to_fmpq
from exact.numbers.encoding import Encoder
from exact.numbers.recognition import in_one_field

SURE_DEGREE = 6  # up to this bound on the degree, long algebraic numbers are looked for
MAX_DEGREE = 9
_LUCKY_DEGREE = 30  # and up to this one, short ones
_PRECISIONS = (128, 512, 1536, 4096)
_NEGLIGIBLE = 1e-10
_BOX_BITS = 100
_GUARD_BITS = 64

N = TypeVar("N", Fraction, Number)
Pins = dict[int, Fraction]


class Found(NamedTuple):
    """An equilibrium's proposal, a rational point at or near it, and its best actions."""

    proposal: Proposal  # its claim has no "kind"
    point: Sequence[Fraction]  # the equilibrium, or very nearly
    best: frozenset[int]  # the actions that the checker will find to be best replies


def pin_down(
    game: Choices, point: Floats, pins: Pins | None = None, reach: Fraction = Fraction(1)
) -> Found | None:
    """`point` has the `pins` already. Along a continuum it may move by about `reach`."""
    if found := rounded(game, point, 1e-11):
        return found
    point, pins = _isolated(game, point, pins or {}, reach)
    used = point > _NEGLIGIBLE
    for _ in range(3):
        try:
            system = _Square(game, point, used, pins)
            centre = system.refined(system.box_bits + 80, system.start)
        except np.linalg.LinAlgError:
            break
        if found := system.exact(centre) or system.box(centre):
            return found
        # A probability may be too small for floats to notice.
        gains = system.gains(centre)
        if not (
            wanted := [a for a in np.flatnonzero(~used).tolist() if gains[a] > system.noise(a)]
        ):
            break
        used[wanted] = True
    return rounded(game, point, 1e-5)  # at a multiple root, Newton's method gives few digits


def rounded(game: Choices, point: Floats, error: float) -> Found | None:
    """The equilibrium of short fractions that is so near to the point, if there is one."""
    chances = []
    for chance in point.tolist():
        near = Fraction(chance).limit_denominator(int(0.1 / error**0.5))
        chances.append(near)
        if abs(near - chance) > error:
            return None
    return rational(game, chances)


def rational(game: Choices, point: Sequence[Fraction]) -> Found | None:
    """The proposal that this point is an equilibrium, if it is one."""
    if any(sum(own) != 1 for own in game.split(point)):
        return None
    used, scaled = np.array(point, bool), as_integers(point)
    action_values = [block.among(used).action_values(*scaled) for block in game.blocks]
    if (best := _best_replies(game, point, action_values)) is None:
        return None
    claim = _claim(game, list(map(text, point)), [text(max(action_values[k])) for k in game.payees])
    return Found(Proposal(claim, {}), point, best)


def _best_replies(
    game: Choices, point: Sequence[N], action_values: Sequence[Sequence[N]]
) -> frozenset[int] | None:
    """None unless the point is an equilibrium."""
    tops = list(map(max, action_values))
    pairs = zip(game.owner, chain(*action_values), strict=False)
    best = frozenset(action for action, (k, payoff) in enumerate(pairs) if payoff == tops[k])
    holds = all(not chance or (chance > 0 and a in best) for a, chance in enumerate(point))
    return best if holds else None


def _claim(game: Choices, chances: Sequence[object], payoffs: Sequence[object]) -> Document:
    return {"strategies": game.split(chances), "payoffs": list(payoffs)}


def _isolated(game: Choices, point: Floats, pins: Pins, reach: Fraction) -> tuple[Floats, Pins]:
    """In a continuum of equilibria, pin probabilities at simple fractions until none is free."""
    for _ in range(game.size):
        action_values, slopes = game.at(point)
        is_tied, is_free = game.shortfalls(action_values) < _NEGLIGIBLE, point > _NEGLIGIBLE
        is_free[list(pins)] = False
        leaders = [choice[point[choice].argmax()] for choice in game.ranges]
        ties = (slopes - slopes[leaders][game.owner])[is_tied]
        _, sizes, axes = np.linalg.svd(np.vstack([ties, game.members])[:, is_free])
        freedom = (axes[(sizes > 1e-7).sum() :] ** 2).sum(axis=0)
        if not freedom.any():
            break
        action = int(np.flatnonzero(is_free)[np.flatnonzero(freedom > freedom.max() / 4)[-1]])
        for chance in _simple_chances(point[action], reach):
            tried = {**pins, action: chance}
            moved = settle(game, point, {a: float(p) for a, p in tried.items()})
            if moved is not None:
                point, pins = moved, tried
                break
        else:
            break
    return point, pins


def _simple_chances(near: float, reach: Fraction) -> Iterator[Fraction]:
    middle, reaches = Fraction(near), (reach / 4**power for power in (0, 1, 2, 3, 5, 8, 12))
    return iter(dict.fromkeys(simplest(max(middle - r, Fraction(0)), middle + r) for r in reaches))


class _Square:
    """As many equations as unknowns: the `tied` actions gain 0, by moving the `moving` ones."""

    def __init__(self, game: Choices, point: Floats, used: Mask, pins: Pins) -> None:
        self.game, self.used = game, used
        self.blocks = [block.among(used) for block in game.blocks]
        self.units = [game.differences[k][1] for k in game.owner]
        free = [[a for a in choice if used[a] and a not in pins] for choice in game.ranges]
        self.moving = [action for own in free for action in own[1:]]
        # The checker takes a choice's first used action that does not move as its base. Where
        # that one is pinned, only an exact answer can be proved.
        firsts = [min(a for a in choice if used[a]) for choice in game.ranges]
        self.bases = np.array([own[0] if own else a for own, a in zip(free, firsts, strict=True)])
        self.can_box = self.bases.tolist() == firsts
        self.bases = self.bases[game.owner]
        self.start = [
            pins.get(a, Fraction(p) * bool(used[a])) for a, p in enumerate(point.tolist())
        ]

        action_values, slopes = game.at(point)
        slopes = slopes - slopes[self.bases]
        slopes = slopes[:, self.moving] - slopes[:, self.bases[self.moving]]
        spare = np.flatnonzero(~used & (game.shortfalls(action_values) < _NEGLIGIBLE))
        self.tied = _independent(slopes, [*np.flatnonzero(used).tolist(), *spare.tolist()])
        self.inverse = np.linalg.inv(slopes[self.tied])
        sizes = (
            _size(b) / unit for b, (_, unit) in zip(self.blocks, game.differences, strict=False)
        )
        lost = int(max(sizes)).bit_length()  # to coefficients far larger than the gains
        self.box_bits, self.guard_bits = _BOX_BITS + lost, _GUARD_BITS + lost

    def noise(self, action: int) -> Fraction:
        return self.units[action] / (1 << self.box_bits + 40)

    def _fixed(self, point: Sequence[Fraction], bits: int) -> Objects:
        return np.array(
            [*((p.numerator << bits) // p.denominator for p in point), 1 << bits], object
        )

    def _gains(self, factors: Objects, bits: int, actions: Sequence[int]) -> list[int]:
        """In fixed point, and in each choice's unit."""
        owners = self.game.owner[actions].tolist()
        totals = {k: self.blocks[k].nearly(factors, bits) for k in set(owners)}
        gains = []
        for action, k in zip(actions, owners, strict=True):
            start, unit = self.game.ranges[k].start, self.units[action]
            gain = totals[k][action - start] - totals[k][self.bases[action] - start]
            gains.append(gain * unit.denominator // (unit.numerator * self.blocks[k].denominator))
        return gains

    def gains(self, point: Sequence[Fraction]) -> list[Fraction]:
        """To well below the box's size."""
        bits = self.box_bits + self.guard_bits + 40
        gains = self._gains(self._fixed(point, bits), bits, list(range(self.game.size)))
        return [
            unit * Fraction(gain, 1 << bits) for unit, gain in zip(self.units, gains, strict=True)
        ]

    def _with(self, moved: Sequence[N], of: Callable[[Fraction], N]) -> list[N]:
        """The point with these probabilities for the moving actions; each base takes the rest."""
        point = list(map(of, self.start))
        for action, chance in zip(self.moving, moved, strict=True):
            point[action] = chance
        for own, base in zip(self.game.split(point), self.bases[self.game.starts], strict=True):
            point[base] = reduce(sub, own, point[base] + 1)
        return point

    def _cut(self, point: Sequence[Fraction], bits: int) -> list[Fraction]:
        moved = [Fraction(round(point[action] * 2**bits), 2**bits) for action in self.moving]
        return self._with(moved, Fraction)

    def refined(self, bits: int, start: Sequence[Fraction]) -> list[Fraction]:
        """Newton's method with long gains and the floats' slopes: each step adds about 45 bits."""
        if not self.moving:
            return self._cut(start, bits)
        working = bits + self.guard_bits
        factors = self._fixed(self._cut(start, bits), working)
        for _ in range(bits // 12):
            gains = self._gains(factors, working, self.tied)
            if (length := max(map(int.bit_length, gains))) > working:
                break
            changes = self.inverse @ [gain / (1 << length) for gain in gains]
            steps = [round(change * 2.0**60) << length >> 60 for change in changes.tolist()]
            for action, step in zip(self.moving, steps, strict=True):
                factors[action] -= step
                factors[self.bases[action]] += step
            if max(map(int.bit_length, steps)) < self.guard_bits + 10:
                return self._cut([Fraction(weight, 1 << working) for weight in factors], bits)
        raise np.linalg.LinAlgError("Newton's method does not converge")

    def _degree_bound(self) -> float:
        """Bézout's, for unknowns in groups: share the equations out among the choices."""
        owner = np.append(self.game.owner, -1)
        room = Counter(owner[self.moving].tolist())
        ways = Counter({tuple(room.values()): 1})
        for factors in (self.blocks[owner[action]].factors for action in self.tied):
            degrees = [int((owner[factors] == k).sum(axis=1).max()) for k in room]
            before, ways = ways, Counter()
            for (left, count), (j, degree) in product(before.items(), enumerate(degrees)):
                if left[j] and degree:
                    ways[*left[:j], left[j] - 1, *left[j + 1 :]] += count * degree
            if len(ways) > 30:
                return inf
        return ways.total()

    def exact(self, point: Sequence[Fraction]) -> Found | None:
        """A high degree may drop by luck, but then the numbers are usually short."""
        bound = self._degree_bound()
        effort = 4 if bound <= SURE_DEGREE else 2 if bound <= _LUCKY_DEGREE else 1
        for bits in _PRECISIONS[:effort]:
            try:
                point = self.refined(bits + SPARE_BITS, point)
            except np.linalg.LinAlgError:
                return None
            if found := self._in_fractions(point, bits):
                return found
            with ctx.workprec(bits + 2 * SPARE_BITS), suppress(Undecided):
                values = [arb(to_fmpq(point[action])) for action in self.moving]
                if bound > 1 and (
                    numbers := in_one_field(values, bits, int(min(bound, MAX_DEGREE)))
                ):
                    return self._in_field(self._with(numbers, Number.of), point)
        return None

    def _in_fractions(self, point: Sequence[Fraction], bits: int) -> Found | None:
        chances = []
        for chance in point:
            near = chance.limit_denominator(2 ** (bits // 2 + 30))
            chances.append(near)
            if abs(near - chance) * 2 ** (bits + 100) > 1:
                return None
        return rational(self.game, chances)

    def _in_field(self, numbers: list[Number], point: Sequence[Fraction]) -> Found | None:
        factors = np.array([*numbers, Number.of(1)], object)
        action_values = [b.totals(factors) * Fraction(1, b.denominator) for b in self.blocks]
        if (best := _best_replies(self.game, numbers, action_values)) is None:
            return None
        encoder = Encoder()
        payoffs = encoder.numbers([max(action_values[k]) for k in self.game.payees])
        claim = _claim(self.game, encoder.numbers(numbers), payoffs)
        return Found(Proposal(claim, encoder.with_field({})), point, best)

    def box(self, point: Sequence[Fraction]) -> Found | None:
        game, radius = self.game, Fraction(1, 2**self.box_bits)
        centre, shift = self._cut(point, self.box_bits + 20), len(self.moving) * radius
        shifted = {*self.moving, *self.bases[self.moving].tolist()}
        if not self.can_box or not shifted or any(centre[a] <= shift for a in shifted):
            return None
        error_bounds = [_size(block) * block.factors.shape[1] * shift for block in self.blocks]
        rows = [row for block in self.blocks for row in block.rows]
        best = {*self.tied, *self.bases.tolist()}
        for action, gain in enumerate(self.gains(centre)):
            k = game.owner[action]
            rivals = [rows[a] for a in game.ranges[k] if a in best]
            if any((rows[action] == row).all() for row in rivals):
                best.add(action)
            elif self.used[action] or (
                gain + 3 * error_bounds[k] >= 0
                and not any((rows[action] <= row).all() for row in rivals)
            ):
                return None
        tops = {
            k: max(self.blocks[k].action_values(*as_integers(centre))) for k in set(game.payees)
        }
        chances = [_interval(p, shift) if a in shifted else text(p) for a, p in enumerate(centre)]
        claim = _claim(game, chances, [_interval(tops[k], error_bounds[k]) for k in game.payees])
        proof = {
            "centre": game.split(list(map(text, centre))),
            "radius": text(radius),
            "moving": self.moving,
            "tied": self.tied,
            "inverse": inverse_document(self.inverse, [self.units[a] for a in self.tied]),
        }
        return Found(Proposal(claim, proof), centre, frozenset(best))


def inverse_document(inverse: Floats, units: Sequence[Fraction]) -> list[list[str]]:
    """For equations in the game's own payoffs, from one for equations in these units."""
    pairs = (zip(row, units, strict=True) for row in inverse.tolist())
    return [[text(Fraction(entry) / unit) for entry, unit in row] for row in pairs]


def _size(block: Block) -> Fraction:
    return Fraction(np.abs(block.rows).sum(axis=1).max(), block.denominator)


def _independent(rows: Floats, candidates: list[int]) -> list[int]:
    """Those of the candidates whose rows do not depend on earlier ones."""
    chosen, rest = [], rows[candidates]
    for index, candidate in enumerate(candidates):
        if (length := np.linalg.norm(rest[index])) > 1e-8:
            chosen.append(candidate)
            rest = rest - np.outer(rest @ rest[index], rest[index]) / length**2
    return chosen


def _interval(middle: Fraction, reach: Fraction) -> object:
    """Widened to short decimal ends."""
    if not reach:
        return text(middle)
    unit = Fraction(10) ** (
        (reach.numerator.bit_length() - reach.denominator.bit_length()) * 3 // 10
    )
    ends = (middle - reach) // unit, -((-middle - reach) // unit)
    return {"interval": [text(end * unit) for end in ends]}
