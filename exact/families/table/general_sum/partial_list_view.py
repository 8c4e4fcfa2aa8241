"""The equilibria that were found before a limit stopped the search for all."""

from typing import Any

from exact.check import Theorem
from exact.families.table.general_sum.list_view import equilibrium_listing
from exact.families.table.general_sum.view import game_facts
from exact.families.table.view import label_fields
from exact.render.blocks import Block


def fields(theorem: Theorem) -> dict[str, Any]:
    # Not under "equilibria", so that a script cannot take this list for the whole.
    found = theorem.facts["equilibria"]
    return {"complete": False, "found": found, **label_fields(theorem.game.labels)}


def summary(theorem: Theorem) -> list[Block]:
    title = "An incomplete list: there may be other equilibria"
    return [*game_facts(theorem.game), *equilibrium_listing(title, theorem)]
