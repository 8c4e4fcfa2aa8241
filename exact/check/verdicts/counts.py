"""The verdict on a printed number of equilibria.

Lemma. The equilibria of a zero-sum game are the pairs of optimal strategies: one convex set.
Equilibria are finitely many exactly when each extreme one is a component by itself.
"""

from ..core.game import Game
from ..core.shapes import Json, read_choice, read_integer, read_object
from ..lemmas.lists import AllEquilibria, SomeEquilibria
from ..lemmas.refinements import NAMES, AllRefined
from ..lemmas.zero_sum import OptimalSets
from .rulings import Ruling, Steps, every, settle

COUNTED = {"equilibria": "equilibria", "extreme": "extreme equilibria", "components": "components"}


def audit_count(game: Game, printed: Json, steps: Steps) -> Ruling:
    """There are so many equilibria, extreme equilibria or components."""
    read_object(printed, "claim.printed", "of count", "concept")
    what, count = read_choice(printed["of"], "claim.printed.of", *COUNTED), printed["count"]
    if count != "infinite":
        read_integer(count, "claim.printed.count", 0)
    scope = " in each subgame" if printed.get("concept") == "subgame-perfect" else ""
    how = f", counted by realisation plans{scope}," if game.family == "tree" else ""
    claim = f"the number of {COUNTED[what]}{how} is printed as {count}"
    sizes = [(len(f.equilibria), len(f.components)) for f in every(steps, AllEquilibria)]
    sizes += [(len(f.vertices[0]) * len(f.vertices[1]), 1) for f in every(steps, OptimalSets)]
    least = max((len(facts.equilibria) for facts in every(steps, SomeEquilibria)), default=0)
    if "concept" in printed:
        concept = read_choice(printed["concept"], "claim.printed.concept", *NAMES)
        claim, least = f"among {NAMES[concept][1]}, {claim}", 0
        lists = [f for f in every(steps, AllRefined) if f.concept == concept and not f.region]
        if (what, concept) == ("extreme", "subgame-perfect"):
            lists = []  # such a list spans them all, but may hold some that are not extreme
        sizes = [(len(f.equilibria), len(f.components)) for f in lists]
    for extreme, components in sizes:
        total = extreme if extreme == components else "infinite"
        true = {"equilibria": total, "extreme": extreme, "components": components}[what]
        return "proved" if true == count else "refuted", f"{claim} and is {true}"
    is_more = what == "equilibria" and count != "infinite" and least > count
    return settle(claim, [], [f"it is at least {least}"] if is_more else [])


RULES = {"count": audit_count}
