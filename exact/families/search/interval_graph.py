"""The search game as a polytope game, after "Solving Steve Ballmer's Interview Riddle with Game
Theory" (rahne.si). It has about n³/6 variables, so the search solver does not use it.
"""

from exact.base.errors import Undecided
from exact.families.polytope.game import PolytopeGame, Sparse

MAX_NUMBERS = 100


def interval_graph(n: int) -> PolytopeGame:
    """The guesser's variable `a..b:k` is the chance that the range a..b comes up and k is guessed.

    A range is guessed in as often as it comes up, and the hider earns 1 if hidden in it.
    """
    if n > MAX_NUMBERS:
        raise Undecided(f"the search game's interval graph is limited to {MAX_NUMBERS} numbers")
    ranges = [(low, high) for low in range(n) for high in range(n - 1, low - 1, -1)]
    equation = {ends: index for index, ends in enumerate(ranges)}
    guesses = [(low, high, k) for low, high in ranges for k in range(low, high + 1)]
    payoffs: Sparse = {}
    flow: Sparse = {}
    for j, (low, high, k) in enumerate(guesses):
        payoffs.update({(hidden, j): 1 for hidden in range(low, high + 1)})
        flow[equation[low, high], j] = 1
        for rest in ((low, k - 1), (k + 1, high)):
            if rest in equation:
                flow[equation[rest], j] = -1
    return PolytopeGame(
        payoffs,
        [[1] * n],
        [1],
        flow,
        [1] + [0] * (len(ranges) - 1),
        range(1, n + 1),
        [f"{low + 1}..{high + 1}:{k + 1}" for low, high, k in guesses],
    )
