"""An equilibrium that is proved to lie in a small box.

Each inexact number is its centre plus the radius times an unknown from -1 to 1. The equations F say
that each move in use is level, and that each mix sums to 1.

Lemma. If, for a square matrix Y, the absolute coefficients of each polynomial of u - YF(u) sum to
less than 1, that map takes the box into itself and Y is not singular. By Brouwer's theorem F then
has a root in the box. There, the lemma on totals holds for each player if no unused move can yield
more than level and the level ones make progress. A mix of level moves is level too.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ...core.game import Conclusion
from ...core.numerals import read_rational
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_list, read_object, read_rationals
from ...numbers.algebraic import Field
from ...numbers.enclosures import Enclosure
from ...numbers.multivariate import Poly
from ...numbers.words import sized
from .game import Stochastic
from .lemma import Estimate, endless, options, stays
from .profiles import StatePayoffs, check_equilibrium, require_general_sum
from .strategies import Mix, Policy, read_mix, read_ranks


def _range(number: Any) -> Enclosure:
    """Of a polynomial, over the box."""
    terms = Poly.of(number).terms
    centre = Fraction(terms.get((), 0))
    spread = sum(abs(Fraction(c)) for monomial, c in terms.items() if monomial)
    return Enclosure(centre - spread, centre + spread)


class _Box:
    def __init__(self, radius: Fraction) -> None:
        self.radius, self.unknowns, self.sums = radius, list[Poly](), list[Poly]()

    def number(self, node: Json) -> Any:
        if type(node) is not dict:
            return read_rational(node, "each number of the proof")
        centre = read_rational(read_object(node, "an inexact number", "near")["near"], "near")
        self.unknowns.append(Poly.symbol(f"u{len(self.unknowns)}"))
        return self.unknowns[-1] * self.radius + centre

    def mix(self, node: Json, size: int) -> Mix:
        if type(node) is not list or dict not in map(type, node):
            return read_mix(node, "a mix in proof.strategies", size, Field({}, "proof"))
        mix = list(map(self.number, read_list(node, "a mix in proof.strategies", size)))
        if any(chance and _range(chance).low <= 0 for chance in mix):
            raise Rejected("a probability in the box is not surely positive")
        self.sums.append(sum(mix, Poly.of(-1)))
        return mix

    def require_root(self, equations: Sequence[Poly], node: Json) -> None:
        rows = read_list(node, "proof.inverse", len(self.unknowns))
        if len(equations) != len(self.unknowns):
            raise Rejected(f"there are {len(equations)} equations in {len(rows)} unknowns")
        for unknown, row in zip(self.unknowns, rows, strict=True):
            factors = zip(read_rationals(row, "proof.inverse", len(rows)), equations, strict=True)
            parts = [unknown, *(equation * -factor for factor, equation in factors if factor)]
            image = _range(Poly(term for part in parts for term in part.terms.items()))
            if image.low <= -1 or image.high >= 1:
                raise Rejected("proof.inverse does not show that the box holds a solution")


def _level_moves(
    game: Stochastic, w: Estimate, profile: Sequence[Policy], ranks: Sequence[int]
) -> tuple[list[Poly], list[tuple[int, int]]]:
    """One player's equations, by state and move; and the moves that are level at their root."""
    equations, level, unused = {}, [], []
    for option in options(game, w, profile, w.payee):
        for place, state in enumerate(option.states):
            mix, excess = profile[w.payee][state], Poly.of(option.excess[place])
            entry = state, option.move, option.used(place)
            if not (option.move == mix if isinstance(mix, int) else mix[option.move]):
                unused.append((entry, excess))
                continue
            level.append(entry)
            if excess:
                equations[state, option.move] = excess
    zeros = {Poly(), *equations.values()}
    for entry, excess in unused:
        if excess in zeros:
            level.append(entry)
        elif _range(excess).high >= 0:
            name = game.names[entry[0]]
            raise Rejected(f"player {w.payee + 1} may get more in the state {name!r}")
    for state, _, cells in level:
        if stays(game, state, cells, ranks) and w.numbers[state]:
            raise endless(game, state)
    return [equations[key] for key in sorted(equations)], [entry[:2] for entry in level]


def _enclosed(numbers: Any) -> Any:
    if isinstance(numbers, list):
        return list(map(_enclosed, numbers))
    return _range(numbers) if isinstance(numbers, Poly) else numbers


def check_box(game: Stochastic, claim: Json, proof: Json) -> Conclusion:
    """Some profile within the box is an equilibrium from every state."""
    require_general_sum(game)
    read_object(claim, "claim", "payoffs radius")
    read_object(proof, "proof", "strategies values inverse", "ranks")
    box, size = _Box(read_rational(claim["radius"], "claim.radius")), len(game.names)
    profile, values = [], []
    for k, own in enumerate(read_list(proof["strategies"], "proof.strategies", game.players)):
        mixes = zip(read_list(own, "proof.strategies", size), game.forms, strict=True)
        profile.append([box.mix(mix, len(form.moves[k])) for mix, form in mixes])
    for own in read_list(proof["values"], "proof.values", game.players):
        values.append(list(map(box.number, read_list(own, "proof.values", size))))
    if claim["payoffs"] != [own[0] for own in proof["values"]]:
        raise Rejected("the start's values are not as claimed")
    equations, best = list(box.sums), {}
    for k, ranks in enumerate(read_ranks(game, proof, game.players)):
        own, best[k] = _level_moves(game, Estimate(values[k], k), profile, ranks)
        equations += own
    box.require_root(equations, proof["inverse"])
    facts = StatePayoffs(tuple(_enclosed(profile)), _enclosed(values), best)
    return (
        f"In {game.describe()}, strategies within the stated box are an equilibrium from every "
        f"state, and pay {'; '.join(map(sized, facts.payoffs(0)))} from the start.",
        facts,
    )


def check_any_equilibrium(game: Stochastic, claim: Json, proof: Json) -> Conclusion:
    """In a box, or in rationals."""
    return (check_box if "radius" in claim else check_equilibrium)(game, claim, proof)
