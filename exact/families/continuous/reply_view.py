"""Best replies and payoffs. Each view gives a theorem's fields, by JSON key, and its summary."""

from collections.abc import Mapping
from typing import Any

from exact.base.game import OTHER
from exact.base.rationals import text
from exact.check import Theorem
from exact.families.table.view import strategy_names
from exact.render.algebraic import show_briefly, show_fully, to_python
from exact.render.blocks import Block, Fact, Listing

Shown = tuple[dict[str, Any], list[Block]]


def payoff(theorem: Theorem) -> Shown:
    value = theorem.facts["payoff"]
    return {"value": to_python(value)}, [Fact("Payoff", show_fully(value))]


def guarantee(theorem: Theorem) -> Shown:
    facts, game = theorem.facts, theorem.game
    replier = OTHER[facts["side"]]
    if game.family == "continuous":
        fields, words = _numbers(facts)
    elif game.family == "search" and replier == "column":
        guesses = facts[replier][0].guesses
        fields, words = {"reply": guesses}, f"the tree {' '.join(map(str, guesses))}, in preorder"
    else:
        names = strategy_names(getattr(game, "labels", {}), replier, len(facts[replier]))
        words = names[facts[replier].index(1)]
        fields = {"reply": words}
    return {"player": replier, **fields, "value": to_python(facts["guarantee"])}, [
        Fact(f"Best reply of the {replier} player", words),
        Fact("Payoff", show_fully(facts["guarantee"])),
    ]


def replies_text(facts: Mapping[str, Any]) -> str:
    """All the best replies of a continuous game's guarantee."""
    if facts["replies"]:
        return " or ".join(
            ("" if span.low == span.high else "any number in ") + span.words(show_briefly)
            for span in facts["replies"]
        )
    limits = " or ".join(f"just {side} {show_briefly(at)}" for side, at in facts["limits"])
    return f"none, though replies {limits} come arbitrarily close"


def _numbers(facts: Mapping[str, Any]) -> tuple[dict[str, Any], str]:
    spans, words = facts["replies"], replies_text(facts)
    if len(spans) == 1 and spans[0].low == spans[0].high:
        words = show_fully(spans[0].low)
    return {
        "reply": one_reply(facts),
        "replies": tuple(map(_span, spans)),
        "limits": tuple({"approach": side, "at": to_python(at)} for side, at in facts["limits"]),
    }, words


def one_reply(facts: Mapping[str, Any]) -> Any:
    """A best reply from the lowest span of them, or None if no reply is best."""
    for low, high, ends in facts["replies"]:
        if ends == "()":
            return (to_python(low) + to_python(high)) / 2
        return to_python(low if ends[0] == "[" else high)
    return None


def _span(span: Any) -> dict[str, Any]:
    return {"range": (to_python(span.low), to_python(span.high)), "ends": span.ends}


def reply_formula(theorem: Theorem) -> Shown:
    from sympy import Interval, Piecewise, Poly, Symbol

    side, pieces = theorem.facts["side"], theorem.facts["pieces"]
    name = theorem.game.variables[side]
    variable = Symbol(name)
    entries, cases = [], []
    for span, *parts, approach in pieces:
        top, bottom = (Poly(part[::-1] or [0], variable).as_expr() for part in parts)
        entry = {**_span(span), "formula": top / bottom, "approach": approach}
        spelled = ([text(c) for c in reversed(part)] for part in parts)
        entries.append(entry | dict(zip(("numerator", "denominator"), spelled, strict=True)))
        if approach == "at":
            interval = Interval(*entry["range"], span.ends[0] == "(", span.ends[1] == ")")
            cases.append((entry["formula"], interval.as_relational(variable)))
    rows = [(piece.span.words(show_briefly), piece.words(name)) for piece in pieces]
    reply = Piecewise(*cases) if cases else None
    title = f"Best reply of the {OTHER[side]} player"
    return {"player": OTHER[side], "reply": reply, "pieces": tuple(entries)}, [
        Listing(title, (name, theorem.game.variables[OTHER[side]]), rows)
    ]
