"""What any table has beside Nash equilibria: correlated equilibria, commitment and dominance."""

from typing_extensions import override

from exact.base.proving import G, Proved, Prover
from exact.families.protocol import Family

TABLES = ("matrix", "bimatrix", "strategic", "symmetric")


class TableFamily(Family[G]):
    @override
    def solve_as(self, prover: Prover[G], concept: str, list_all: bool) -> Proved:
        if concept == "correlated":
            from exact.families.concepts.correlated import prove_best, prove_vertices

            return prove_vertices(prover) if list_all else prove_best(prover)
        if concept == "commitment" and prover.game.seats == 2:
            from exact.families.concepts.commitment import solve

            return solve(prover, list_all)
        return super().solve_as(prover, concept, list_all)
