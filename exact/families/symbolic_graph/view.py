"""Payoffs and strategies as formulas, case by case."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, cast

from exact.base.detail import most
from exact.base.proving import Proved
from exact.check import Theorem
from exact.check.games.symbolic_graph.conditions import Profile
from exact.check.games.symbolic_graph.game import SymbolicGraph
from exact.check.games.symbolic_graph.theorems import Cases, Settled
from exact.claims.fields import player_title
from exact.render import formulas
from exact.render.blocks import MAX_ROWS, Block, Fact, Listing, Math, count, shortened
from exact.render.views import Fields, View


def _fields(theorem: Theorem, formula: Callable[..., Any], region: Callable[..., Any]) -> Any:
    graph = theorem.game_as(SymbolicGraph).graph

    def payoffs(profile: Profile) -> tuple[Any, ...]:
        return tuple(formula(own[0].ratio) for own in profile.values)

    def strategy(profile: Profile, player: int) -> dict[str, dict[str, Any]]:
        return {
            name: {
                move: formula(p.ratio)
                for move, p in zip(form.moves[player], mixes[player], strict=True)
            }
            for name, form, mixes in zip(graph.names, graph.forms, profile.mixes, strict=True)
        }

    if isinstance(theorem.facts, Settled):
        return {"payoffs": payoffs(theorem.facts.conditions.profile)}
    cases = [
        {
            "when": region([when]),
            "strategies": [strategy(profile, player) for player in range(graph.players)],
            "payoffs": payoffs(profile),
        }
        for when, profile in theorem.facts_as(Cases).cases
    ]
    return {"cases": cases}


def _json(theorem: Theorem) -> Fields:
    order = theorem.game_as(SymbolicGraph).symbols
    spellers = (partial(f, order=order) for f in (formulas.formula_json, formulas.region_json))
    return cast(Fields, _fields(theorem, *spellers))


def _python(proved: Proved) -> Mapping[str, object]:
    own = cast(Any, proved.game).assumptions.own
    makers = (partial(f, symbols=own) for f in (formulas.formula_sympy, formulas.region_sympy))
    return cast(Mapping[str, object], _fields(proved.theorem, *makers))


def _payoffs(game: SymbolicGraph, profile: Profile) -> Fact:
    paid = [formulas.formula_text(own[0].ratio, game.symbols) for own in profile.values]
    return Fact("Payoffs", Math.joined(paid, ", "))


def _moves(game: SymbolicGraph, profile: Profile) -> list[Block]:
    """Of a pure profile, in the states where someone has a choice."""
    graph = game.graph
    rows = [
        (
            name,
            *(
                ", ".join(move for move, p in zip(moves, mix, strict=True) if p and moves[1:])
                for moves, mix in zip(form.moves, mixes, strict=True)
            ),
        )
        for name, form, mixes in zip(graph.names, graph.forms, profile.mixes, strict=True)
        if form.cells[1:]
    ]
    headings = "state", *(player_title(k, graph.players) for k in range(graph.players))
    return shortened(Listing("Moves", headings, rows[: most(MAX_ROWS)]), len(rows)) if rows else []


def _summary(theorem: Theorem) -> list[Block]:
    game = theorem.game_as(SymbolicGraph)
    size = f"{count(len(game.graph.names), 'state')}; {count(game.graph.players, 'player')}"
    blocks: list[Block] = [
        Fact("Game", f"stochastic, {size}"),
        Fact("Assuming", formulas.conditions_text(game.assume, game.symbols)),
    ]
    if isinstance(theorem.facts, Settled):
        return [*blocks, _payoffs(game, theorem.facts.conditions.profile)]
    for number, (when, profile) in enumerate(theorem.facts_as(Cases).cases, 1):
        region = formulas.region_text([when], game.symbols, game.assume)
        blocks += [Fact(f"Case {number}", region), _payoffs(game, profile), *_moves(game, profile)]
    return [*blocks, "Each case has one equilibrium. There may be others, with other payoffs."]


CASES = PLAY = View(_json, _summary, python=_python)
