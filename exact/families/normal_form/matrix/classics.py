"""Matrix games computed from their rules."""

from collections.abc import Iterator
from itertools import combinations, pairwise
from math import comb

from exact.base.errors import InputError, Undecided
from exact.base.game import Document
from exact.base.tables import require_size
from exact.families.normal_form.matrix.game import MatrixGame

MAX_BLOTTO_FIELDS = 100
MAX_DEPLOYMENTS = 1_000_000
MAX_DEPLOYED_FIELDS = 20_000_000  # over all of a player's deployments, each of which is a label


def rock_paper_scissors() -> MatrixGame:
    """A win pays 1, and a loss -1."""
    beats = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
    return MatrixGame.from_rule(beats, beats, lambda a, b: (beats[a] == b) - (beats[b] == a))


class Numfield(MatrixGame):
    """Certificates name only K, because the checker knows the rules."""

    k: int

    def __init__(self, k: int) -> None:
        table = [[_numfield_payoff(k, bid, other) for other in range(100)] for bid in range(100)]
        labels = ["pass", *range(1, 100)]
        super().__init__(table, labels, labels)
        self._set(k=k)

    def document(self) -> Document:
        return {"kind": "numfield", "k": self.k}


def _numfield_payoff(k: int, bid: int, other: int) -> int:
    if bid == other:
        return 0
    if bid < other:
        return -_numfield_payoff(k, other, bid)
    if other == 0:
        return k
    pot = bid + other + k
    return (2 * pot // 3 - bid) - (pot // 3 - other)


def blotto(row_troops: int, column_troops: int, fields: int) -> MatrixGame:
    """Each player divides troops among the fields. The payoff is fields won less fields lost."""
    if fields < 1:
        raise InputError("Blotto needs at least one field")
    if fields > MAX_BLOTTO_FIELDS:
        raise Undecided(f"Blotto is limited to {MAX_BLOTTO_FIELDS} fields")
    armies = row_troops, column_troops
    sizes = [comb(troops + fields - 1, fields - 1) for troops in armies]
    if max(sizes) > (limit := min(MAX_DEPLOYMENTS, MAX_DEPLOYED_FIELDS // fields)):
        raise Undecided(f"Blotto on {fields} fields is limited to {limit:,} deployments a player")
    require_size(*sizes)
    rows, columns = (list(_deployments(troops, fields)) for troops in armies)
    table = [
        [
            sum(map(int.__gt__, row, column)) - sum(map(int.__lt__, row, column))
            for column in columns
        ]
        for row in rows
    ]
    return MatrixGame(table, *(["-".join(map(str, d)) for d in side] for side in (rows, columns)))


def _deployments(troops: int, fields: int) -> Iterator[tuple[int, ...]]:
    if fields == 1:
        yield (troops,)
        return
    places = troops + fields - 1
    for dividers in combinations(range(places), fields - 1):
        yield tuple(right - left - 1 for left, right in pairwise((-1, *dividers, places)))
