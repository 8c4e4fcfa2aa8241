"""Every extreme ray of a cone {x ≥ 0 : c·x ≥ 0 for each constraint c}, by double description.

Lemma. The extreme rays of x ≥ 0 are the unit vectors. One more constraint keeps the rays that meet
it, and adds one where it crosses each edge; there are no others. Two rays span an edge exactly when
no third ray is tight on everything that both are tight on, and that takes at least d - 2 tight
inequalities in d dimensions.

Sets are integers, with a bit for each member. Inequality k is x[k] ≥ 0 for k < d, and after those
come the constraints.
"""

from collections.abc import Callable, Iterator, Sequence
from math import gcd
from operator import mul
from typing import NamedTuple

from ..core.outcomes import Undecided
from ..core.work import spend_steps

MAX_ENTRIES = 12_000_000  # in all the rays held at once


class Ray(NamedTuple):
    """A point of an extreme ray, and as a bit set the inequalities on which it is tight."""

    point: list[int]
    tight: int


def members(bits: int) -> Iterator[int]:
    """The members of a bit set, from the highest down."""
    while bits:
        highest = bits.bit_length() - 1
        yield highest
        bits ^= 1 << highest


class Incidence:
    """Which rays are tight on which inequalities."""

    def __init__(self, rays: Sequence[Ray], inequalities: int) -> None:
        spend_steps(len(rays) * inequalities)
        self.size = len(rays)
        digits = "".join(f"{ray.tight:0{inequalities}b}" for ray in rays)[::-1]
        self.on = [int(digits[k::inequalities], 2) for k in range(inequalities)]

    def tight_on(self, inequalities: int, misses: int = 0) -> int:
        """The rays that are tight on these inequalities, with at most so many exceptions."""
        spend_steps((1 + inequalities.bit_count()) * (1 + misses), self.size)
        within = [(1 << self.size) - 1] * (1 + misses)
        for k in members(inequalities):
            for missed in range(misses, 0, -1):
                within[missed] = within[missed] & self.on[k] | within[missed - 1]
            within[0] &= self.on[k]
        return within[misses]


def extreme_rays(
    d: int,
    constraints: Sequence[Sequence[int]],
    wanted: Callable[[int], bool] = lambda support: True,
    equations: int = 0,
) -> list[Ray]:
    """The extreme rays whose set of positive coordinates is `wanted`.

    The first constraints may be `equations`, which keep only the face where they are tight.

    Each subset of a wanted set must be wanted. The wanted points then form whole faces of the
    cone, to each of which the lemma applies, so other rays can be dropped at once.
    """
    axes = (1 << d) - 1
    starts = [k for k in range(d) if wanted(1 << k)]
    _limit_entries(len(starts) * d)
    rays = [Ray([int(j == k) for j in range(d)], axes ^ 1 << k) for k in starts]
    for k, constraint in enumerate(constraints, d):
        words = 1 + max(map(abs, constraint)).bit_length() // 64
        spend_steps(len(rays) * d * words)
        slacks = [sum(map(mul, constraint, ray.point)) for ray in rays]
        kept = [
            Ray(ray.point, ray.tight | (slack == 0) << k)
            for ray, slack in zip(rays, slacks, strict=True)
            if slack == 0 or (slack > 0 and k >= d + equations)
        ]
        for out, inside, shared in _crossed_edges(rays, slacks, d, k, wanted):
            a, b = slacks[inside], -slacks[out]
            spend_steps(d * (1 + (a + b).bit_length() // 256) ** 2)
            point = [
                a * p + b * q for p, q in zip(rays[out].point, rays[inside].point, strict=True)
            ]
            divisor = gcd(*point)
            kept.append(Ray([entry // divisor for entry in point], shared | 1 << k))
            _limit_entries(len(kept) * d)
        rays = kept
    return rays


def _crossed_edges(
    rays: list[Ray],
    slacks: list[int],
    d: int,
    k: int,
    wanted: Callable[[int], bool],
) -> Iterator[tuple[int, int, int]]:
    """Each edge from a ray with negative slack to one with positive, and where it is tight."""
    if all(slack >= 0 for slack in slacks):
        return
    incidence = Incidence(rays, k)
    positive = int("".join("01"[slack > 0] for slack in reversed(slacks)), 2)
    for out, ray in enumerate(rays):
        if slacks[out] < 0:
            near = incidence.tight_on(ray.tight, misses=ray.tight.bit_count() - (d - 2)) & positive
            spend_steps(near.bit_count(), len(rays))
            for inside in members(near):
                shared = ray.tight & rays[inside].tight
                ends = 1 << out | 1 << inside
                if wanted(~shared & (1 << d) - 1) and incidence.tight_on(shared) == ends:
                    yield out, inside, shared


def _limit_entries(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise Undecided(f"the vertices to check hold more than {MAX_ENTRIES:,} numbers")
