"""Measuring a pair of strategies in a general-sum table."""

from functools import partial

from exact.base.proving import Prover
from exact.base.tables import move_names
from exact.claims.within import TableGauge
from exact.families.table.general_sum.game import BimatrixGame
from exact.families.table.general_sum.play import prove_profile
from exact.families.table.general_sum.solve import move_payoffs


def bimatrix_gauge(prover: Prover[BimatrixGame]) -> TableGauge:
    names = list(map(move_names, prover.game.labels, prover.game.shape))
    return TableGauge(names, partial(prove_profile, prover), partial(move_payoffs, prover.game))
