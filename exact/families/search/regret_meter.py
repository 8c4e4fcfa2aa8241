"""Measuring strategies of the search game: a guesser gives trees, or only first guesses."""

from pathlib import Path
from typing import Any

from exact.base.errors import InputError
from exact.base.game import Raw
from exact.base.proving import Proved, Prover
from exact.claims.noise import Repaired, repair
from exact.families.search.model import SearchModel
from exact.families.search.reading import read_trees
from exact.families.zero_sum.model import Weights
from exact.families.zero_sum.moves import normalised
from exact.families.zero_sum.regret_meter import ZeroSumMeter


class SearchMeter(ZeroSumMeter):
    """Measures what printed strategies lose, for `--within`."""

    model: SearchModel

    def read(self, player: int, raw: Raw, folder: Path) -> Repaired:
        if player == 0 or (listed := read_trees(raw, self.model.n)) is None:
            return super().read(player, raw, folder)
        trees, entries = zip(*listed, strict=True)
        mix = repair([f"tree {k}" for k in range(1, len(trees) + 1)], entries)
        printed = [
            {"probability": chance, "guesses": [key + 1 for key in tree]}
            for chance, tree in zip(mix.printed, trees, strict=True)
        ]
        return mix._replace(printed=printed, trees=trees)

    def weights(self, player: int, strategy: Repaired) -> Weights:
        if player == 0:
            return super().weights(player, strategy)
        if not strategy.trees:
            raise InputError("gains need the guesser's trees, not only the first guesses")
        pairs = zip(strategy.trees, strategy.numbers, strict=True)
        return normalised(*({self.model.position(tuple(tree)): p} for tree, p in pairs if p))

    def secure(self, player: int, strategy: Repaired) -> tuple[Weights, list[Proved]]:
        if player == 0 or strategy.trees:
            return super().secure(player, strategy)
        notation = self.model.notation(player)
        safest = notation.prove_safest(strategy.numbers)
        return notation.strategy(strategy.numbers), [safest] if safest else []


def search_meter(prover: Prover[Any]) -> SearchMeter:
    """The meter of the prover's game."""
    return SearchMeter(SearchModel(prover))
