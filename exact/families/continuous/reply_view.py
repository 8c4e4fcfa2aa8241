"""Best replies and payoffs in a continuous game."""

from exact.base.game import SIDES
from exact.base.rationals import text
from exact.check import Theorem
from exact.check.games.continuous.formulas import ReplyFormulas
from exact.check.games.continuous.mixes import Guarantee, Payoff, Span
from exact.check.games.continuous.piecewise import IntervalGame
from exact.check.numbers.algebraic import Real
from exact.render.algebraic import show_briefly, show_fully, to_python
from exact.render.blocks import Block, Fact, Listing
from exact.render.views import Fields, View


class ReplyFields(Fields, total=False):
    """The further JSON keys of a best response."""

    replies: tuple[dict[str, object], ...]
    limits: tuple[dict[str, object], ...]
    pieces: tuple[dict[str, object], ...]


def payoff_fields(theorem: Theorem) -> Fields:
    """A payoff, by JSON key."""
    return {"value": theorem.facts_as(Payoff).payoff}


def payoff_summary(theorem: Theorem) -> list[Block]:
    """A payoff, for a reader."""
    return [Fact("Payoff", show_fully(theorem.facts_as(Payoff).payoff))]


def reply_fields(theorem: Theorem) -> ReplyFields:
    """The best responses and their limits, by JSON key."""
    facts = theorem.facts_as(Guarantee)
    return {
        "player": SIDES[1 - facts.player],
        "reply": one_reply(facts),
        "replies": tuple(map(_span, facts.replies)),
        "limits": tuple({"approach": approach, "at": at} for approach, at in facts.limits),
        "value": facts.payoff,
    }


def reply_summary(theorem: Theorem) -> list[Block]:
    """The best responses and their payoff, for a reader."""
    facts = theorem.facts_as(Guarantee)
    spans, words = facts.replies, replies_text(facts)
    if len(spans) == 1 and spans[0].low == spans[0].high:
        words = show_fully(spans[0].low)
    return [
        Fact(f"Best reply of the {SIDES[1 - facts.player]} player", words),
        Fact("Payoff", show_fully(facts.payoff)),
    ]


def replies_text(facts: Guarantee) -> str:
    """All the best responses, or the limits if none is best."""
    if facts.replies:
        return " or ".join(
            ("" if span.low == span.high else "any number in ") + span.words(show_briefly)
            for span in facts.replies
        )
    limits = " or ".join(f"just {approach} {show_briefly(at)}" for approach, at in facts.limits)
    return f"none, though replies {limits} come arbitrarily close"


def one_reply(facts: Guarantee) -> Real | None:
    """A best reply from the lowest span of them, or None if no reply is best."""
    for low, high, ends in facts.replies:
        if ends != "()":
            return low if ends[0] == "[" else high
        from exact.numbers.encoding import to_number, to_real

        return to_real((to_number(low) + to_number(high)) / 2)
    return None


def _span(span: Span) -> dict[str, object]:
    return {"range": (span.low, span.high), "ends": span.ends}


def formula_fields(theorem: Theorem) -> ReplyFields:
    """A best response as a piecewise formula, by JSON key."""
    from sympy import Interval, Piecewise, Poly, Symbol

    facts = theorem.facts_as(ReplyFormulas)
    variable = Symbol(theorem.game_as(IntervalGame).variables[facts.player])
    entries, cases = [], []
    for span, *parts, approach in facts.pieces:
        top, bottom = (Poly(part[::-1] or [0], variable).as_expr() for part in parts)
        formula = top / bottom
        entry = {**_span(span), "formula": formula, "approach": approach}
        spelling = ([text(c) for c in reversed(part)] for part in parts)
        entries.append(entry | dict(zip(("numerator", "denominator"), spelling, strict=True)))
        if approach == "at":
            ends = to_python((span.low, span.high))
            interval = Interval(*ends, span.ends[0] == "(", span.ends[1] == ")")
            cases.append((formula, interval.as_relational(variable)))
    reply = Piecewise(*cases) if cases else None
    return {"player": SIDES[1 - facts.player], "reply": reply, "pieces": tuple(entries)}


def formula_summary(theorem: Theorem) -> list[Block]:
    """A best response as a table of ranges and formulas."""
    facts, names = theorem.facts_as(ReplyFormulas), theorem.game_as(IntervalGame).variables
    given, replier = names[facts.player], 1 - facts.player
    rows = [(piece.span.words(show_briefly), piece.words(given)) for piece in facts.pieces]
    return [Listing(f"Best reply of the {SIDES[replier]} player", (given, names[replier]), rows)]


PAYOFF = View(payoff_fields, payoff_summary)


REPLY = View(reply_fields, reply_summary)


FORMULA = View(formula_fields, formula_summary)
