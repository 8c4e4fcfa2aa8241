"""The families that defeat floating point, against the exact peers."""

import exact
from tests import hard_games
from tests.benchmarks import peers
from tests.benchmarks.measure import Table, seconds, split_solve, verdict

SIZE = 100
PEER_LIMIT = 8
ALLOWANCE = 0.2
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
    cells, best = peers.race(payoffs, value, PEER_LIMIT)
    # A peer that was stopped would have taken longer, by nobody knows how much.
    is_open = best is None or best == PEER_LIMIT < solving + checking
    return [
        NAMES[family.__name__],
        f"{len(payoffs):,}×{len(payoffs[0]):,}",
        *map(seconds, (solving + checking, solving, checking)),
        *cells,
        "" if is_open else verdict(solving + checking <= best + ALLOWANCE),
    ]


def tables():
    exact.solve(hard_games.make(hard_games.dense, SIZE))  # the imports
    yield Table(
        "Hard families",
        ["Family", "Size", "Total", "Solve", "Check", *peers.PROGRAMS, "Target"],
        list(map(row, hard_games.FAMILIES)),
        f"The target is the faster peer's time plus {ALLOWANCE} s. Each value that a peer found "
        'equals ours; "no answer" means that it stopped without an optimum.' + peers.absent(),
    )
