"""What two automata are paid, the automata themselves, and the words of a verdict."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, cast

from exact.base.game import PLAYERS, SIDES
from exact.base.proving import Proved
from exact.check import Theorem
from exact.check.games.repeated.game import Automaton, Repeated
from exact.check.games.repeated.theorems import Played, deviation_words
from exact.check.lemmas.printed import CONCEPTS
from exact.check.lemmas.regions import Where
from exact.claims.context import Finding
from exact.families.general_sum.view import payoffs_fact
from exact.families.repeated.threshold_view import solved_region
from exact.render import formulas
from exact.render.algebraic import show
from exact.render.blocks import Block, Fact, Listing, Math
from exact.render.views import Fields, View


def _rules(game: Repeated, player: int, automaton: Automaton, place: int) -> dict[str, str]:
    """A state's `next`, in few patterns."""
    table, pairs = automaton[place].next, defaultdict(list)
    for own, row in enumerate(table):
        for other, later in enumerate(row):
            pairs[later].append((own, other))
    usual = max(pairs, key=lambda later: (len(pairs[later]), later == place))
    rules = {}
    for later in sorted(pairs.keys() - {usual}):
        for own, other in pairs[later]:
            first = "*" if all(row[other] == later for row in table) else game.label(player, own)
            is_whole = first != "*" and set(table[own]) == {later}
            second = "*" if is_whole else game.label(1 - player, other)
            rules[f"{first},{second}"] = automaton[later].name
    return rules if usual == place else rules | {"*": automaton[usual].name}


def automaton_fields(theorem: Theorem, player: int) -> dict[str, Any]:
    """A player's automaton, as a claims file gives it."""
    game, automaton = theorem.game_as(Repeated), theorem.facts_as(Played).strategies[player]
    states = {
        name: {"play": game.label(player, play), "next": _rules(game, player, automaton, place)}
        for place, (name, play, _) in enumerate(automaton)
    }
    return {"start": automaton[0].name, "states": states}


def _next_words(state: Mapping[str, Any]) -> str:
    rules = (
        f"{'otherwise' if pattern == '*' else f'after {pattern}'} → {later}"
        for pattern, later in state["next"].items()
    )
    return ", ".join(rules).removeprefix("otherwise") or "stays"


def _payoffs(theorem: Theorem) -> tuple[Any, ...]:
    symbols, paid = theorem.game_as(Repeated).stage.symbols, theorem.facts_as(Played).payoffs
    return tuple(formulas.formula_json(x, symbols) if symbols else x.at({}) for x in paid)


def _fields(theorem: Theorem) -> Fields:
    return {
        "payoffs": _payoffs(theorem),
        "row": automaton_fields(theorem, 0),
        "column": automaton_fields(theorem, 1),
    }


def _python(proved: Proved) -> Mapping[str, object]:
    assumptions = cast(Any, proved.game).stage.assumptions
    if not assumptions.names:
        return _fields(proved.theorem)
    paid = proved.theorem.facts_as(Played).payoffs
    return {"payoffs": tuple(formulas.formula_sympy(x, assumptions.own) for x in paid)}


def _summary(theorem: Theorem) -> list[Block]:
    game, paid = theorem.game_as(Repeated), theorem.facts_as(Played).payoffs
    symbols, size = game.stage.symbols, "×".join(map(str, game.stage.shape))
    rate = formulas.formula_text(game.discount, symbols)
    blocks: list[Block] = [Fact("Game", f"a {size} table, repeated with the discount {rate}")]
    if symbols:
        shown = [formulas.formula_text(x, symbols) for x in paid]
        blocks.append(Fact("Payoffs", Math.joined(shown, ", ")))
    else:
        blocks.append(payoffs_fact(_payoffs(theorem)))
    for player, side in enumerate(SIDES):
        states = automaton_fields(theorem, player)["states"].items()
        rows = [(name, state["play"], _next_words(state).strip()) for name, state in states]
        headings = "state", "plays", "next, by own move and the other's"
        blocks.append(Listing(f"The {side} player's automaton", headings, rows))
    return blocks


def _automata_notes(theorem: Theorem) -> list[str]:
    words = [
        "; ".join(
            f"{name} plays {state['play']} ({_next_words(state).strip()})"
            for name, state in automaton_fields(theorem, player)["states"].items()
        )
        for player in PLAYERS
    ]
    whose = ["Each player's"] if words[0] == words[1] else [f"The {x} player's" for x in SIDES]
    return [
        f"{who} automaton, with own move first: {own}."
        for who, own in zip(whose, words, strict=False)
    ]


def _outcome(game: Repeated, where: Where, what: str) -> str:
    if not game.stage.symbols:
        return f"These strategies are {'' if where.is_always else 'not '}{what}."
    if where.is_always or not where.when:
        which = "all" if where.when else "none of"
        return f"These strategies are {what} for {which} the numbers assumed."
    region = solved_region(where.when, game.stage.symbols, game.stage.assume)
    return f"These strategies are {what} exactly when {region}."


def described(theorem: Theorem, verdict: str, concept: str) -> Finding:
    """What a reader is told of a claim that the checker has judged."""
    game, played = theorem.game_as(Repeated), theorem.facts_as(Played)
    symbols, where = game.stage.symbols, cast(Where, played.where)
    finding = Finding(verdict, [], {"exact": _payoffs(theorem)})
    finding.data |= {"row": automaton_fields(theorem, 0), "column": automaton_fields(theorem, 1)}
    paid = (
        formulas.formula_text(x, symbols) if symbols else show(x.at({})) for x in played.payoffs
    )
    finding.exactly = f"the payoffs are {' and '.join(paid)}"
    if concept != "any" or symbols:
        stated = " with the stated payoffs" if "formulas" in played.claim else ""
        finding.notes.append(_outcome(game, where, f"a {CONCEPTS[concept]}{stated}"))
    if symbols:
        finding.data["when"] = formulas.region_json(where.when, symbols)
        if where.at is not None:
            finding.data["at"] = dict(where.at)
    if where.at is not None and (deviation := played.gaining(where.at)):
        place = f"At {formulas.point_text(where.at, symbols)}, " if symbols else ""
        sentence = f"{place}{deviation_words(game, deviation, where.at)}."
        finding.notes.append(sentence[0].upper() + sentence[1:])
        player, history, moves, cycle, gain = deviation
        finding.data |= {"player": SIDES[player], "gain": gain.ratio.at(where.at)}
        finding.data["reply"] = {
            "history": [[game.label(k, pair[k]) for k in PLAYERS] for pair in history],
            "moves": [game.label(player, move) for move in moves],
            "cycle": [game.label(player, move) for move in cycle],
        }
    else:
        finding.notes.append(f"The discounted {finding.exactly.removeprefix('the ')}.")
    finding.notes += _automata_notes(theorem)
    return finding


PLAY = View(_fields, _summary, python=_python)
