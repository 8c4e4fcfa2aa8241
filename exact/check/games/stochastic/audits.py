"""Verdicts on printed claims about a stochastic game.

Lemma. As play ends, a strategy is optimal from every state exactly when, in each state, it is
optimal in the table of the payoffs plus the values of what follows. So a claim about one state's
strategy is a claim about that table. Where the values are only bounded, a mix that some reply holds
below `low`, even with `high` for what follows, is not optimal; and a move that beats the others
likewise is.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from ...audits.verdicts import Audited, Ruling, Steps, every, settle
from ...audits.zero_sum import printed_side
from ...core.facts import Facts
from ...core.game import SIDES, Conclusion, read_player
from ...core.numerals import Vector
from ...core.outcomes import Rejected
from ...core.shapes import Json, is_same_json, read_list, read_object, read_rationals, read_text
from ...core.work import spend
from ...lemmas.algebraic import Root, compare, named, same, sized
from ...lemmas.boxes import best_within, has_room
from ...lemmas.digits import Digits, Figures, read_digits, read_figures
from ...lemmas.enclosures import Enclosure
from ...lemmas.polynomials import Symbolic, rational
from .game import Stochastic
from .values import Worth, spelled


@dataclass(frozen=True)
class TableAudit(Facts):
    """A verdict on a claim about this table, whose row player maximises."""

    table: list[Fraction]  # row by row
    width: int
    audited: Audited
    reason: str


def check_table(game: Stochastic, claim: Json, proof: Json) -> Conclusion:
    from ...certificate import check_claim, read_game  # which imports this module

    rows = read_list(read_object(claim, "claim", "payoffs claim")["payoffs"], "claim.payoffs")
    table = read_game({"kind": "matrix", "payoffs_for": "row", "payoffs": rows})
    for step in read_list(read_object(proof, "proof", "steps")["steps"], "proof.steps"):
        read_object(step, "each step about a table", "claim proof")  # so audits nest no further
    theorem = check_claim(table, claim["claim"], proof)
    spend(theorem.work)
    entries = [entry for row in rows for entry in read_rationals(row, "claim.payoffs")]
    reason = theorem.statement.partition(": ")[2].rstrip(".")
    return theorem.statement, TableAudit(entries, len(rows[0]), theorem.facts_as(Audited), reason)


def _read_state(game: Stochastic, node: Json) -> int:
    if (name := read_text(node, "claim.printed.state")) not in game.names:
        raise Rejected(f"the game has no state {name!r}")
    return game.names.index(name)


def _judge_worth(what: str, digits: Digits, state: int, found: Sequence[Worth]) -> Ruling:
    rulings = []
    for low, high in (worth.bounds(state) for worth in found):
        if isinstance(low, Root) or isinstance(high, Root) or low == high:
            rulings.append((digits.verdict(low), f"it is {sized(low)}"))
        else:
            rulings.append(((bounds := Enclosure(low, high)).verdict(digits), f"it is {bounds}"))
    refutations = (reason for verdict, reason in rulings if verdict == "refuted")
    return settle(f"{what} is printed as {digits}", rulings, refutations)


def _solutions(steps: Steps) -> list[Worth]:
    return [worth for worth in every(steps, Worth) if not worth.fixed]


def audit_value(game: Stochastic, printed: Json, steps: Steps) -> Ruling:
    state = _read_state(game, read_object(printed, "claim.printed", "state value")["state"])
    digits = read_digits(printed["value"], "claim.printed.value")
    return _judge_worth(f"the value of {game.names[state]!r}", digits, state, _solutions(steps))


def audit_play(game: Stochastic, printed: Json, steps: Steps) -> Ruling:
    """The payoff of one whole strategy against a best reply, or of two; they are given exactly."""
    read_object(printed, "claim.printed", "value", "row column")
    given = {k: printed[side] for k, side in enumerate(SIDES) if side in printed}
    found = [worth for worth in every(steps, Worth) if is_same_json(worth.fixed, given)]
    whose = " and the ".join(SIDES[k] for k in given)
    if not given:
        raise Rejected("claim.printed needs a strategy")
    what = f"the payoff of the stated {whose} strategy" + " against a best reply" * (
        len(given) == 1
    )
    return _judge_worth(what, read_digits(printed["value"], "claim.printed.value"), 0, found)


def audit_policy(game: Stochastic, printed: Json, steps: Steps) -> Ruling:
    """A whole strategy, given exactly, guarantees the value of the start."""
    player = printed_side(printed, "strategy")
    held = (
        w.bounds(0)
        for w in every(steps, Worth)
        if is_same_json(w.fixed, {player: printed["strategy"]})
    )
    proofs, refutations = [], []
    for (low, high), (least, most) in product(held, (w.bounds(0) for w in _solutions(steps))):
        reason = f"it guarantees {spelled(low, high)}, and the value is {spelled(least, most)}"
        own, value = (low, most) if player else (high, least)  # as near as they may be
        if low == high and least == most:
            proofs.append(("proved" if same(own, value) else "refuted", reason))
            refutations.append(reason)
        elif isinstance(value, Fraction) and compare(own, value) == (1 if player else -1):
            refutations.append(reason)
    return settle(
        f"the stated {SIDES[player]} strategy is said to be optimal from the start, "
        f"{game.names[0]!r}",
        proofs,
        refutations,
    )


def _table(game: Stochastic, worth: Worth, state: int, high: bool) -> list[Fraction]:
    form, bound = game.forms[state], worth.high if high else worth.low
    entries = form.table(worth.scale, [bound[target] for target in game.targets[state]])
    return [Fraction(rational(entry), worth.scale * form.denominator) for entry in entries]


def audit_in_table(game: Stochastic, printed: Json, steps: Steps) -> Ruling:
    state = _read_state(game, read_object(printed, "claim.printed", "state printed")["state"])
    exact = (w for w in _solutions(steps) if w.low is w.high and _is_rational(w))
    tables = [(_table(game, w, state, False), len(game.forms[state].moves[1])) for w in exact]
    for step in every(steps, TableAudit):
        if (step.table, step.width) in tables and is_same_json(
            step.audited.printed, printed["printed"]
        ):
            return step.audited.verdict, f"in the state {game.names[state]!r}, {step.reason}"
    raise Rejected("no step of the proof audits that claim in the state's table")


def _is_rational(worth: Worth) -> bool:
    return not any(isinstance(entry, Symbolic) for entry in worth.low)


def audit_mix(game: Stochastic, printed: Json, steps: Steps) -> Ruling:
    """One state's strategy, where its table is not known in rationals."""
    state = _read_state(game, read_object(printed, "claim.printed", "state side strategy")["state"])
    player = read_player(printed["side"], "claim.printed.side")
    size = len(game.forms[state].moves[player])
    figures = read_figures(printed["strategy"], "claim.printed.strategy", size)
    optima, refutations = [], []
    for worth in _solutions(steps):
        mix = worth.strategies[player][state]
        own = [Fraction(k == mix) for k in range(size)] if isinstance(mix, int) else mix
        if worth.low is worth.high:
            optima.append(list(map(named, own)))
        elif _is_excluded(game, worth, state, player, figures):
            refutations.append("one reply holds every mix with those digits short of the value")
        elif isinstance(mix, int) and _is_dominant(game, worth, state, player, mix):
            optima.append(list(map(named, own)))
    fits = ((figures.verdict(o), f"({', '.join(map(sized, o))}) is optimal") for o in optima)
    what = f"an optimal {SIDES[player]} strategy in {game.names[state]!r} is printed as {figures}"
    return settle(what, fits, refutations)


def _gains(game: Stochastic, worth: Worth, state: int, player: int, best: bool) -> list[Vector]:
    """For each reply, what each of the player's moves gains, at best or at worst."""
    table, width = _table(game, worth, state, best != bool(player)), len(game.forms[state].moves[1])
    if player:
        return [tuple(-x for x in table[i : i + width]) for i in range(0, len(table), width)]
    return [tuple(table[j::width]) for j in range(width)]


def _is_excluded(game: Stochastic, worth: Worth, state: int, player: int, figures: Figures) -> bool:
    secure = -rational(worth.high[state]) if player else rational(worth.low[state])
    lines = _gains(game, worth, state, player, True)
    return not has_room(figures.box) or any(
        best_within(line, figures.box)[0] * worth.scale < secure for line in lines
    )


def _is_dominant(game: Stochastic, worth: Worth, state: int, player: int, move: int) -> bool:
    """At its worst, the move does as well as any other at its best."""
    least = min(line[move] for line in _gains(game, worth, state, player, False))
    lines = _gains(game, worth, state, player, True)
    return all(least >= gain for line in lines for k, gain in enumerate(line) if k != move)
