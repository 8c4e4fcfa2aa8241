"""All equilibria, each with the condition under which it is one."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, cast

from exact.base.detail import is_full, most
from exact.base.proving import Proved
from exact.check import Theorem
from exact.check.games.symbolic.cases import Case
from exact.check.games.symbolic.lists import Listed
from exact.families.symbolic.game_view import Shown, Spelling
from exact.families.symbolic.view import case_fields, own_symbols
from exact.numbers.regions import is_covered, strictly
from exact.render.algebraic import ByName
from exact.render.blocks import MAX_LISTED, Block, Fact, Listing, Math, count, shortened
from exact.render.views import Fields, View

_NOUNS = {"pure": "Pure equilibria", "ess": "Evolutionarily stable strategies"}


class Conditional(NamedTuple):
    """An equilibrium of formulas, which is one exactly `when` a condition holds."""

    when: Any
    strategies: tuple[Any, ...]
    payoffs: tuple[Any, ...]

    @property
    def row(self) -> Any:
        """The first player's strategy."""
        return self.strategies[0]

    @property
    def column(self) -> Any:
        """The second player's strategy."""
        return self.strategies[1]


def is_tie(shown: Shown, case: Case) -> bool:
    """Is it proved to need an equation that is not assumed?"""
    given = strictly(shown.game.assume)
    given = shown.game.assume if is_covered(given, []) else given
    return all(
        any(relation == "=" for _, relation in part) or is_covered([*given, *strictly(part)], [])
        for part in case.when
    )


def _fields(theorem: Theorem, own: Mapping[str, Any] | None = None) -> dict[str, Any]:
    shown, facts = Shown(theorem), theorem.facts_as(Listed)
    listed = [
        {**case_fields(Spelling(shown, own), case), "on_ties": is_tie(shown, case)}
        for case in facts.equilibria
    ]
    found = {"concept": facts.concept, **shown.fields(), "equilibria": listed}
    return {**found, "complete": True, "count": len(listed)}


def _python(proved: Proved) -> Mapping[str, object]:
    found = _fields(proved.theorem, own_symbols(proved))
    found["equilibria"] = tuple(
        Conditional(*(each[key] for key in Conditional._fields)) for each in found["equilibria"]
    )
    keys = [*found, "components", "row_vertices", "column_vertices"]

    def entry(k: int) -> object:
        if keys[k] not in found:
            raise AttributeError(f"the {keys[k]} depend on the symbols; give each a number")
        return found[keys[k]]

    return ByName(keys, entry)


def on_screen(theorem: Theorem) -> list[Case]:
    """Those that are not folded away, in the order in which they are numbered."""
    shown, listed = Shown(theorem), theorem.facts_as(Listed).equilibria
    usual = [case for case in listed if not is_tie(shown, case)]
    return usual + [case for case in listed if case not in usual] if is_full() else usual


def _summary(theorem: Theorem) -> list[Block]:
    shown, facts, listed = Shown(theorem), theorem.facts_as(Listed), on_screen(theorem)
    noun = _NOUNS.get(facts.concept, "Extreme equilibria")
    if not facts.equilibria:
        return [*shown.facts(), Fact(noun, "none, at any numbers assumed")]
    rows = []
    for number, case in enumerate(listed[: most(MAX_LISTED)], 1):
        at = shown.inside(case.when)
        played = (shown.mix_text(k, own, at) for k, own in enumerate(case.strategies))
        paid = Math.joined((shown.text(payoff, at) for payoff in case.payoffs), ", ")
        rows.append([str(number), shown.region(case.when), *played, paid])
    headings = ["", "when", *map(shown.player, shown.players), "payoffs"]
    total = f"{len(facts.equilibria):,}, each exactly when its condition holds; there are no others"
    blocks = [*shown.facts(), Fact(noun, total)]
    blocks += shortened(Listing(noun, headings, rows), len(listed)) if rows else []
    if folded := len(facts.equilibria) - len(listed):
        hidden = count(folded, "more needs", "more need")
        blocks.append(f"{hidden} a tie among the symbols (see --full).")
    return blocks


LIST = View(cast(Callable[[Theorem], Fields], _fields), _summary, python=_python)
