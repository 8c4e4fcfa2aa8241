"""The families that defeat floating point, against the exact peers."""

import exact
from tests import hard_games
from tests.benchmarks import peers
from tests.benchmarks.measure import Table, seconds, split_solve

SIZE = 100
PEER_LIMIT = 8
NAMES = {
    "zero_one": "Entries 0 and 1",
    "duplicated": "Duplicated rows and columns",
    "rank_three": "Rank 3",
    "blotto": "Blotto",
    "tournament": "Tournament",
    "all_equal": "All entries equal",
    "alternating_hilbert": "Hilbert, alternating signs",
    "scaled_rows": "Rows scaled up to 10^30",
    "huge_range": "Entries from 1 to 10^400",
    "tiny_probability": "A probability of 10^-20",
    "near_ties": "Ties broken at 10^-30",
    "wide": "Wide",
}


def row(family):
    payoffs = hard_games.make(family, SIZE)
    value, solving, checking = split_solve(payoffs)
    cells, _ = peers.race(payoffs, value, PEER_LIMIT)
    return [
        NAMES[family.__name__],
        f"{len(payoffs):,}×{len(payoffs[0]):,}",
        *map(seconds, (solving + checking, solving, checking)),
        *cells,
    ]


def tables():
    exact.solve(hard_games.make(hard_games.dense, SIZE))  # the imports
    yield Table(
        "Hard families",
        ["Family", "Size", "Total", "Solve", "Check", *peers.PROGRAMS],
        list(map(row, hard_games.FAMILIES)),
        '"No answer" means that the peer stopped without an optimum.' + peers.absent(),
    )
