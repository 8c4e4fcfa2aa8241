"""Measuring a strategy for each player of a table."""

from functools import partial

from exact.base.proving import Prover
from exact.base.tables import move_names
from exact.claims.within import TableGauge
from exact.families.strategic.game import Simultaneous
from exact.families.strategic.play import earnings, prove_profile


def strategic_gauge(prover: Prover[Simultaneous]) -> TableGauge:
    names = list(map(move_names, prover.game.labels, prover.game.shape))
    return TableGauge(names, partial(prove_profile, prover), partial(earnings, prover.game))
