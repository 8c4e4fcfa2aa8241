"""The bound on a long-run average payoff.

Lemma. Fix strategies as for totals, and give each state a gain g and a bias h, both 0 once play has
ended. Let no option raise g on average; and where one keeps g level, let its payoff plus the next h
be at most g + h. Adding a large multiple of g to h makes the second hold for every option. Summing
it over T steps bounds the expected total by T times g, plus a constant.
"""

from collections.abc import Sequence
from fractions import Fraction

from ...core.outcomes import Rejected
from .game import Stochastic
from .strategies import Mix, Policy, chances


def require_average(
    game: Stochastic,
    gains: Sequence[Fraction],
    biases: Sequence[Fraction],
    side: int,
    profile: Sequence[Policy],
    free: int | None,
    fault: str,
) -> None:
    """The average is at most the gain if `side` is 1, and at least that if -1."""
    for state, (form, targets) in enumerate(zip(game.forms, game.targets, strict=True)):
        later_gains = form.table(0, [gains[target] for target in targets])
        later_biases = form.table(1, [biases[target] for target in targets])
        level = gains[state] * form.denominator, (gains[state] + biases[state]) * form.denominator
        for move in range(1 if free is None else len(form.moves[free])):
            mixes: list[Mix] = [move if k == free else own[state] for k, own in enumerate(profile)]
            row, column = map(chances, mixes, map(len, form.moves))
            weights = [p * q for p in row for q in column]
            excess = [
                side * (sum(p * x for p, x in zip(weights, table, strict=True) if p) - own)
                for table, own in zip((later_gains, later_biases), level, strict=True)
            ]
            if excess > [0, 0]:
                raise Rejected(f"{fault} in the state {game.names[state]!r}")
