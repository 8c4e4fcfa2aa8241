"""The extreme equilibria that lrslib's lrsnash lists. It is reliable on small integers only."""

import tempfile
from fractions import Fraction
from pathlib import Path

from tests.benchmarks.measure import Timing, run


def lrsnash(game, limit=600.0):
    """The set of pairs of strategies, and the time taken; None past `limit` seconds."""
    lines = [game.shape, *game.row_payoffs, *game.column_payoffs]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "game").write_text("".join(" ".join(map(str, line)) + "\n" for line in lines))
        process = run(["lrsnash", "game"], limit, cwd=folder)
    if process is None:
        return None
    found, columns = set(), []
    # Each line is a player, a strategy and a payoff. Player 1's line follows its partners'.
    for words in map(str.split, process.output.splitlines()):
        if words[:1] == ["2"]:
            columns.append(tuple(map(Fraction, words[1:-1])))
        elif words[:1] == ["1"]:
            found |= {(tuple(map(Fraction, words[1:-1])), column) for column in columns}
            columns = []
    return Timing(found, process.seconds)
