"""Iterated elimination, in cases."""

from collections.abc import Callable, Mapping
from typing import Any, cast

from exact.base.proving import Proved
from exact.check import Theorem
from exact.check.games.symbolic.dominance import Eliminations, Outcome
from exact.check.numbers.multivariate import Point, Ratio
from exact.families.normal_form.concepts.view import Removed
from exact.families.symbolic.game_view import Shown, Spelling
from exact.families.symbolic.view import own_symbols
from exact.render.algebraic import ByName
from exact.render.blocks import Block, Fact, Listing, Math
from exact.render.views import Fields, View

_OUTCOME = ("remaining", "removed")


def _fields(theorem: Theorem, own: Mapping[str, Any] | None = None) -> dict[str, Any]:
    shown, facts, cases = Shown(theorem), theorem.facts_as(Eliminations), []
    spelling = Spelling(shown, own)
    for when, (removals, remaining) in facts.cases:
        at = shown.inside(when)
        removed = tuple(
            Removed(*each[:3], tuple((k, spelling.formula(p, at)) for k, p in each.by.items() if p))
            for each in removals
        )
        left = tuple(map(tuple, remaining))
        cases.append({"when": spelling.region(when), "remaining": left, "removed": removed})
    alike = {key: cases[0][key] for key in _OUTCOME if len({case[key] for case in cases}) == 1}
    labels = [own[0][1] for own in shown.sets]
    return {**shown.fields(), "weak": facts.is_weak, "labels": labels, **alike, "cases": cases}


def _python(proved: Proved) -> Mapping[str, object]:
    found = _fields(proved.theorem, own_symbols(proved))
    keys = list(dict.fromkeys([*found, *_OUTCOME]))

    def entry(k: int) -> object:
        if keys[k] not in found:
            raise AttributeError(f"what is {keys[k]} depends on the symbols; see `cases`")
        return found[keys[k]]

    return ByName(keys, entry)


def _remaining(shown: Shown, outcome: Outcome) -> list[str]:
    pairs = zip(shown.sets, outcome.remaining, strict=True)
    return [", ".join(sets[0][1][move] for move in own) for sets, own in pairs]


def _removed(shown: Shown, outcome: Outcome, at: Point | None, title: str) -> list[Block]:
    rows = []
    for number, k, move, by in outcome.removals:
        names = shown.sets[k][0][1]
        mix = shown.strategy_text(k, [[by.get(j, Ratio.of(0)) for j in range(len(names))]], at)
        rows.append((str(number), shown.player(k), names[move], mix))
    return [Listing(title, ("round", "player", "strategy", "dominated by"), rows)] if rows else []


def _summary(theorem: Theorem) -> list[Block]:
    shown, facts = Shown(theorem), theorem.facts_as(Eliminations)
    concept = Fact("Concept", f"iterated {'weak' if facts.is_weak else 'strict'} dominance")
    blocks, players = [*shown.facts(), concept], list(map(shown.player, shown.players))
    if len(facts.cases) == 1:
        ((when, outcome),) = facts.cases
        left = zip(players, _remaining(shown, outcome), strict=True)
        blocks += (Fact(f"Remaining for {player}", moves) for player, moves in left)
        removed = _removed(shown, outcome, shown.inside(when), "Removed")
        return blocks + (removed or ["No strategy is dominated."])
    cases = list(enumerate(facts.cases, 1))
    rows = [(str(k), shown.region(when), *_remaining(shown, left)) for k, (when, left) in cases]
    blocks.append(Listing("Remaining", ("case", "when", *players), rows))
    for number, (when, outcome) in cases:
        title = Math.joined([f"Removed in case {number}, when ", shown.region(when)])
        blocks += _removed(shown, outcome, shown.inside(when), title)
    return blocks


ELIMINATION = View(cast(Callable[[Theorem], Fields], _fields), _summary, python=_python)
