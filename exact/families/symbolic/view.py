"""An equilibrium, a best reply or a payoff, in cases."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, cast

from exact.base.detail import most
from exact.base.game import SIDES
from exact.base.proving import Proved
from exact.check import Theorem
from exact.check.games.symbolic.cases import Case, Cases
from exact.check.games.symbolic.play import CONCEPTS
from exact.check.numbers.multivariate import Point
from exact.claims.fields import player_key, player_title
from exact.families.general_sum.view import MAY_BE_OTHERS
from exact.families.symbolic.game import SymbolicGame
from exact.families.symbolic.game_view import Shown, Spelling
from exact.render.blocks import Block, Fact, Listing, Math, more
from exact.render.views import Fields, View

_CASES_SHOWN = 12
_NAMES = {**CONCEPTS, "ess": "evolutionarily stable strategy"}


def own_symbols(proved: Proved) -> Mapping[str, Any]:
    """The user's SymPy symbols, by name."""
    return cast(SymbolicGame, proved.game).assumptions.own


def case_fields(spelling: Spelling, case: Case) -> dict[str, Any]:
    """One case, or one listed equilibrium, by JSON key."""
    shown, at = spelling.shown, spelling.shown.inside(case.when)

    def spell(formula: Any) -> Any:
        return spelling.formula(formula, at)

    strategies = tuple(shown.shaped(k, own, spell) for k, own in enumerate(case.strategies))
    found = {"when": spelling.region(case.when), "strategies": strategies}
    found["payoffs"] = tuple(map(spell, case.payoffs))
    if shown.game.is_constant_sum:
        found["value"] = found["payoffs"][shown.game.maximiser]
    if case.beliefs:
        found["beliefs"] = [
            {
                shown.sets[k][j][0]: tuple(map(spell, held))
                for (k, j), held in case.beliefs.items()
                if k == player
            }
            for player in shown.players
        ]
    return found


def _reply(shown: Shown, player: int, case: Case) -> object:
    pairs = zip(shown.sets[player], case.strategies[player], strict=True)
    chosen = {name: actions[list(map(bool, mix)).index(True)] for (name, actions), mix in pairs}
    return chosen[""] if shown.game.shape else chosen


def _fields(theorem: Theorem, own: Mapping[str, Any] | None = None) -> dict[str, Any]:
    shown, facts = Shown(theorem), theorem.facts_as(Cases)
    cases = [case_fields(Spelling(shown, own), case) for case in facts.cases]
    found = {**shown.fields(), "cases": tuple(cases)}
    if facts.concept != "any":
        return {"concept": facts.concept, **found}
    if facts.replier is not None:
        found["player"] = player_key(facts.replier, len(shown.players))
        for fields, case in zip(cases, facts.cases, strict=True):
            fields["reply"] = _reply(shown, facts.replier, case)
    if len(cases) == 1:
        found |= {key: cases[0][key] for key in ("reply", "payoffs", "value") if key in cases[0]}
    return found


def _piecewise(whens: Sequence[Any], parts: Sequence[Any]) -> Any:
    """Parts of one shape, a part for each case, as one with a `Piecewise` wherever they differ."""
    import sympy

    first = parts[0]
    if isinstance(first, dict):
        return {key: _piecewise(whens, [part[key] for part in parts]) for key in first}
    if isinstance(first, tuple):
        return tuple(_piecewise(whens, each) for each in zip(*parts, strict=True))
    if len(set(parts)) == 1:
        return first
    return sympy.Piecewise(*zip(parts[:-1], whens, strict=False), (parts[-1], True), evaluate=False)


def _python(proved: Proved) -> Mapping[str, object]:
    """Where cases overlap, each `Piecewise` takes the first, so that all agree."""
    found = _fields(proved.theorem, own_symbols(proved))
    cases, whens = found["cases"], [case["when"] for case in found["cases"]]
    for key in ("strategies", "payoffs", "value") if cases else ():
        if key in cases[0]:
            found[key] = _piecewise(whens, [case[key] for case in cases])
    if len(found.get("strategies", ())) == 2:
        found |= dict(zip(SIDES, found["strategies"], strict=True))
    return {"reply": None, **found}


def _payoffs_text(shown: Shown, case: Case, at: Point | None) -> Math:
    if shown.game.is_constant_sum:
        return shown.text(case.payoffs[shown.game.maximiser], at)
    return Math.joined((shown.text(paid, at) for paid in case.payoffs), ", ")


def _case_listing(shown: Shown, case: Case, title: str) -> Listing:
    at, rows = shown.inside(case.when), list[list[str]]()
    for player, own in enumerate(case.strategies):
        for (name, actions), mix in zip(shown.sets[player], own, strict=True):
            used = ((action, p) for action, p in zip(actions, mix, strict=True) if p)
            rows += ([shown.player(player), name, x, shown.text(p, at)] for x, p in used)
    for (player, k), held in case.beliefs.items():
        for n, share in zip(shown.game.nodes.members[player, k], held, strict=True):
            history = f"belief in {', '.join(shown.game.nodes.path(n))}"
            if share:
                rows.append(
                    [shown.player(player), shown.sets[player][k][0], history, shown.text(share, at)]
                )
    if shown.game.shape:
        return Listing(title, ("player", "move", "probability"), [[x[0], *x[2:]] for x in rows])
    return Listing(title, ("player", "information set", "action", "probability"), rows)


def _overview(shown: Shown, facts: Cases) -> list[Block]:
    """The payoffs, and a best reply, on a line or in a table of the cases."""
    paid = "value" if shown.game.is_constant_sum and facts.concept != "any" else "payoffs"
    paid = "payoff" if shown.game.is_constant_sum and facts.concept == "any" else paid
    headings, rows = ["case", "when", paid], []
    for number, case in enumerate(facts.cases, 1):
        at = shown.inside(case.when)
        rows.append([str(number), shown.region(case.when), _payoffs_text(shown, case, at)])
        if (k := facts.replier) is not None:
            rows[-1].insert(2, shown.strategy_text(k, case.strategies[k], at))
    if facts.replier is not None:
        headings.insert(2, f"best reply of {player_title(facts.replier, len(shown.players))}")
    if len(rows) == 1:
        return [
            Fact(name.capitalize(), x) for name, x in zip(headings[2:], rows[0][2:], strict=True)
        ]
    return [Listing("Cases", headings, rows)]


def _play(theorem: Theorem) -> list[Block]:
    shown = Shown(theorem)
    return [*shown.facts(), *_overview(shown, theorem.facts_as(Cases))]


def _solution(theorem: Theorem) -> list[Block]:
    shown, facts = Shown(theorem), theorem.facts_as(Cases)
    concept = [] if theorem.kind == "value" else [Fact("Concept", _NAMES[facts.concept])]
    blocks = [*shown.facts(), *concept, *_overview(shown, facts)]
    for number, case in enumerate(facts.cases[: most(_CASES_SHOWN)], 1):
        title = Math.joined([f"Case {number}, when ", shown.region(case.when)])
        blocks.append(_case_listing(shown, case, title if facts.cases[1:] else "Strategies"))
    if len(facts.cases) > most(_CASES_SHOWN):
        blocks.append(f"Cases: {more(len(facts.cases) - _CASES_SHOWN)}.")
    if not shown.game.is_constant_sum and len(shown.players) > 1:
        blocks.append(
            MAY_BE_OTHERS + (": --all lists them." if len(shown.game.shape) == 2 else ".")
        )
    return blocks


_JSON = cast(Callable[[Theorem], Fields], _fields)
SOLUTION = View(_JSON, _solution, python=_python)
PLAY = View(_JSON, _play, python=_python)
