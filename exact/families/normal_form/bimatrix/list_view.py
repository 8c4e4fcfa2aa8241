"""Lists of extreme equilibria of a general-sum game: complete, or cut short by a limit."""

from collections.abc import Sequence

from exact.base.detail import most
from exact.base.rationals import brief
from exact.check import Theorem
from exact.check.games.normal_form.bimatrix import Bimatrix
from exact.check.lemmas.lists import AllEquilibria, Component, Equilibrium, SomeEquilibria
from exact.families.normal_form.bimatrix.view import game_facts, label_fields
from exact.families.normal_form.matrix.view import mix_text
from exact.render.blocks import MAX_LISTED, Block, Fact, Listing, count, shortened
from exact.render.views import Fields, View


class PartialFields(Fields):
    """The further JSON key of an incomplete list."""

    found: tuple[Equilibrium, ...]  # not "equilibria", so that no script takes it for the whole


def fields(theorem: Theorem) -> Fields:
    """A complete list, by JSON key."""
    facts = theorem.facts_as(AllEquilibria)
    listed: Fields = {
        "equilibria": facts.equilibria,
        "components": facts.components,
        "complete": True,
        "unique": len(facts.equilibria) == 1,
        "count": len(facts.equilibria),
    }
    return listed | label_fields(theorem)


def partial_fields(theorem: Theorem) -> PartialFields:
    """An incomplete list, by JSON key."""
    found = theorem.facts_as(SomeEquilibria).equilibria
    return {"complete": False, "found": found, **label_fields(theorem)}


def partial_summary(theorem: Theorem) -> list[Block]:
    """An incomplete list, for a reader."""
    title = "An incomplete list: there may be other equilibria"
    return [*game_facts(theorem), *equilibrium_listing(title, theorem)]


def summary(theorem: Theorem) -> list[Block]:
    """The count, the extreme equilibria and any convex sets, for a reader."""
    facts = theorem.facts_as(AllEquilibria)
    total, components = len(facts.equilibria), facts.components
    if total == 1:
        words = "1; the equilibrium is unique"
    elif total == len(components):
        words = f"{total:,}, each isolated; there are no other equilibria"
    else:
        words = f"{total:,}, in {count(len(components), 'connected component')}"
    return [
        *game_facts(theorem),
        Fact("Extreme equilibria", words),
        *equilibrium_listing("Equilibria", theorem),
        *(convex_set_listing(components) if total > len(components) else ()),
    ]


def equilibrium_listing(title: str, theorem: Theorem) -> list[Block]:
    """A numbered line for each equilibrium, shortened if there are many."""
    labels, found = theorem.game_as(Bimatrix).labels, theorem.facts_as(SomeEquilibria).equilibria
    rows = [
        (
            str(number),
            mix_text(labels, 0, row),
            mix_text(labels, 1, column),
            ", ".join(map(brief, payoffs)),
        )
        for number, (row, column, payoffs) in enumerate(found[: most(MAX_LISTED)], 1)
    ]
    headings = "#", "row player", "column player", "payoffs"
    return shortened(Listing(title, headings, rows), len(found))


def convex_set_listing(components: Sequence[Component]) -> list[Block]:
    """A line for each maximal convex set, shortened if there are many."""
    sets = [(k, members) for k, part in enumerate(components, 1) for members in part.convex_sets]
    rows = [
        (
            str(k),
            ", ".join(str(position + 1) for position in members[: most(MAX_LISTED)])
            + (", ..." if len(members) > most(MAX_LISTED) else ""),
        )
        for k, members in sets[: most(MAX_LISTED)]
    ]
    title = "Maximal convex sets: the equilibria are exactly the mixtures within one line"
    return shortened(Listing(title, ("component", "extreme equilibria"), rows), len(sets))


ALL, SOME = View(fields, summary), View(partial_fields, partial_summary)
