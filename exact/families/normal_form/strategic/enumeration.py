"""Every equilibrium of a table of any number of players."""

from math import prod

from exact.base.errors import Undecided
from exact.base.proving import PartlyProved, Proposal, Proved, Prover
from exact.engine.threads import one_blas_thread
from exact.families.normal_form.strategic.cases import Search
from exact.families.normal_form.strategic.choices import table_choices
from exact.families.normal_form.strategic.game import Simultaneous, StrategicGame
from exact.families.normal_form.strategic.solve import first_equilibrium

MAX_CELLS = 4096


def list_all(prover: Prover[Simultaneous]) -> Proved:
    """All the equilibria, checked. Past a limit, those found are proved as a partial list."""
    game = prover.game if isinstance(prover.game, StrategicGame) else prover.game.in_full()
    if prod(game.shape) > MAX_CELLS:
        raise Undecided(
            f"all equilibria of three or more players are listed for up to {MAX_CELLS:,} cells, "
            f"and this game has {prod(game.shape):,}"
        )
    search = Search(table_choices(game))
    with one_blas_thread():
        list(search.explore(search.everywhere()))
    found = [each.found for each in search.listed] or [first_equilibrium(search.game)]
    order = sorted(
        range(len(found)),
        key=lambda i: (sum(map(bool, found[i].point)), [-p for p in found[i].point]),
    )
    claims, proofs = map(list, zip(*(found[i].proposal for i in order), strict=True))
    if search.failure:
        some = Proposal({"kind": "some-equilibria", "equilibria": claims}, {"equilibria": proofs})
        raise PartlyProved(
            f"the list of equilibria is incomplete: {search.failure}", prover.prove(some)
        )
    near = [
        each | {"equilibrium": order.index(each["equilibrium"])} for each in search.neighbourhoods
    ]
    proof = {"equilibria": proofs, "neighbourhoods": near, "cases": search.steps}
    return prover.prove(Proposal({"kind": "equilibria", "equilibria": claims}, proof))
