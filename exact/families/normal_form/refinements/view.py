"""Pure, perfect and stable equilibria of any table: one, all, or the proof that there is none."""

from collections.abc import Sequence
from typing import Any

from exact.base.detail import most
from exact.base.rationals import brief, with_decimal
from exact.check import Theorem
from exact.check.lemmas.lists import Equilibrium
from exact.check.lemmas.profiles import Gains
from exact.check.lemmas.refinements import NAMES, AllRefined
from exact.claims.fields import player_title
from exact.families.general_sum.view import MAY_BE_OTHERS, payoffs_fact
from exact.families.normal_form.bimatrix.list_view import convex_set_listing
from exact.families.normal_form.concepts.view import ConceptFields, ShownTable
from exact.families.normal_form.strategic import view as many
from exact.render.blocks import MAX_LISTED, Block, Fact, Listing, count, shortened
from exact.render.views import View


def _table_fields(theorem: Theorem, concept: str) -> ConceptFields:
    labels = ShownTable(theorem).labels
    if len(labels) != 2:
        return {"concept": concept, "labels": labels}
    return {"concept": concept, "row_labels": labels[0], "column_labels": labels[1]}


def _facts(table: ShownTable, concept: str, words: str) -> list[Block]:
    if concept == "ess":
        table.manner = "symmetric"
    return table.facts(words)


def _players(table: ShownTable, concept: str) -> list[str]:
    """Those whose strategies are shown."""
    size = len(table.shape)
    titles = [player_title(k, size).removeprefix("the ") for k in range(size)]
    return ["each player"] if concept == "ess" else titles


def _one_fields(theorem: Theorem) -> ConceptFields:
    found, shown = theorem.facts_as(Gains), _table_fields(theorem, theorem.kind)
    shown["payoffs"], shown["strategies"] = found.payoffs, found.strategies
    if len(found.strategies) == 2:
        shown["row"], shown["column"] = found.strategies
    return shown


def _one_summary(theorem: Theorem) -> list[Block]:
    table, found, concept = ShownTable(theorem), theorem.facts_as(Gains), theorem.kind
    blocks = [*_facts(table, concept, NAMES[concept][0]), payoffs_fact(found.payoffs)]
    if concept == "ess":
        blocks[-1] = Fact("Payoffs", f"{with_decimal(found.payoffs[0])} to each player")
    for who, names, mix in zip(
        _players(table, concept), table.names, found.strategies, strict=False
    ):
        if concept == "pure":
            blocks.append(Fact(who.capitalize(), many.mix_text(names, mix)))
        else:
            blocks.append(many.mix_listing(who.capitalize(), names, mix))
    return [*blocks, f"{MAY_BE_OTHERS}: --all lists them."]


def _entry(found: Any) -> object:
    if len(found.strategies) == 2:
        return Equilibrium(found.strategies[0], found.strategies[1], found.payoffs)
    return many.Equilibrium(found.strategies, found.payoffs)


def _all_fields(theorem: Theorem) -> ConceptFields:
    facts = theorem.facts_as(AllRefined)
    shown, total = _table_fields(theorem, facts.concept), len(facts.equilibria)
    shown["equilibria"], shown["count"] = tuple(map(_entry, facts.equilibria)), total
    shown["components"], shown["complete"] = facts.components, facts.region is None
    shown["unique"] = total == 1 and facts.region is None
    return shown


def _all_summary(theorem: Theorem) -> list[Block]:
    table, facts = ShownTable(theorem), theorem.facts_as(AllRefined)
    total, parts = len(facts.equilibria), len(facts.components)
    blocks = _facts(table, facts.concept, NAMES[facts.concept][0])
    if facts.region is not None:
        blocks.append(Fact("Equilibria", "only those within the stated ranges are covered"))
    elif total == parts:
        blocks.append(Fact("Equilibria", f"{total:,}; there are no others" if total else "none"))
    else:
        components = count(parts, "connected component")
        blocks.append(Fact("Extreme equilibria", f"{total:,}, in {components}"))
    players = _players(table, facts.concept)
    rows: list[Sequence[str]] = [
        (
            str(number),
            *map(many.mix_text, table.names[: len(players)], found.strategies),
            ", ".join(map(brief, found.payoffs[: len(players)])),
        )
        for number, found in enumerate(facts.equilibria[: most(MAX_LISTED)], 1)
    ]
    if rows:
        blocks += shortened(Listing("Equilibria", ("#", *players, "payoffs"), rows), total)
    return blocks + (convex_set_listing(facts.components) if total > parts else [])


ONE, ALL = View(_one_fields, _one_summary), View(_all_fields, _all_summary)
