"""The claims and audits that fit any tree, whatever its players and payoffs."""

from collections.abc import Callable

from ...audits.tables import audit_count
from ...audits.verdicts import Rule, Ruling, Steps
from ...core.game import Conclusion
from ...core.shapes import Json
from . import irrational, listing, printed, profiles, refinements, refutations
from .game import Tree

CLAIMS: dict[str, Callable[[Tree, Json, Json], Conclusion]] = {
    "profile": profiles.check_profile,
    "best-reply": profiles.check_best_reply,
    "equilibrium": irrational.check_equilibrium,
    "subgame-perfect": refinements.check_subgame_perfect,
    "sequential": refinements.check_sequential,
    "equilibria": listing.check_equilibria,
    "optimal-sets": listing.check_optimal_sets,
    "none-fits": refutations.check_none_fits,
}


def _audit_count(game: Tree, node: Json, steps: Steps) -> Ruling:
    verdict, reason = audit_count(game, node, steps)
    return verdict, f"{reason}, counted by realisation plans"


AUDITS: dict[str, Rule[Tree]] = {"profile": printed.audit_profile, "count": _audit_count}
