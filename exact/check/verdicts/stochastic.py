"""Verdicts on printed claims about a stochastic game.

Lemma. If play must end, a strategy is optimal from every state exactly when, in each state, it is
optimal in the table of the payoffs plus the values of what follows. So a claim about one state's
strategy is a claim about that table. Where the values are only bounded, a mix that some reply holds
below `low`, even with `high` for what follows, is not optimal; and a move that beats the others
likewise is. Where play need not end, a mix must still be optimal in its table, but that is not
enough; and for an average payoff the table says nothing.

Lemma. Let the opponent play optimally until a state is first reached, punish a mix that is not
optimal there, and play on optimally. The strategy then falls short of the start's value by that
loss times the chance of reaching the state.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress, product

from ..certificate import check_claim, read_game
from ..core.facts import Facts
from ..core.game import SIDES, Conclusion, read_player
from ..core.numerals import Vector
from ..core.outcomes import Rejected
from ..core.shapes import Json, read_list, read_object, read_rationals
from ..core.work import spend
from ..games.stochastic.game import Stochastic
from ..games.stochastic.strategies import known_chances
from ..games.stochastic.values import StateValues, bounds_words
from ..lemmas.boxes import best_within, has_room
from ..lemmas.guarantees import in_order
from ..numbers.algebraic import Real, Root, same
from ..numbers.digits import Digits, Figures, compare, read_digits, read_figures, worst
from ..numbers.enclosures import Enclosure
from ..numbers.scalars import Symbolic, rational
from ..numbers.words import sized
from .rulings import Audited, Ruling, Steps, every, is_same_json, printed_side, settle
from .state_profiles import read_policy_digits


@dataclass(frozen=True)
class TableAudit(Facts):
    """A verdict on a claim about this table, whose row player maximises."""

    table: list[Fraction]  # row by row
    width: int
    audited: Audited


def check_table(game: Stochastic, claim: Json, proof: Json) -> Conclusion:
    """An audit of a stated table. It says nothing of the game until a rule matches it."""
    rows = read_list(read_object(claim, "claim", "payoffs claim")["payoffs"], "claim.payoffs")
    table = read_game({"kind": "matrix", "payoffs_for": "row", "payoffs": rows})
    for step in read_list(read_object(proof, "proof", "steps")["steps"], "proof.steps"):
        read_object(step, "each step about a table", "claim proof")  # so audits nest no further
    theorem = check_claim(table, claim["claim"], proof)
    spend(theorem.work)
    entries = [entry for row in rows for entry in read_rationals(row, "claim.payoffs")]
    return theorem.statement, TableAudit(entries, len(rows[0]), theorem.facts_as(Audited))


def _read_state(game: Stochastic, node: Json) -> int:
    return game.state(node, "claim.printed.state")


def _judge_value(what: str, digits: Digits, state: int, found: Sequence[StateValues]) -> Ruling:
    rulings = []
    for low, high in (solved.bounds(state) for solved in found):
        if isinstance(low, Root) or isinstance(high, Root) or low == high:
            rulings.append((digits.verdict(low), f"it is {sized(low)}"))
        else:
            bounds = Enclosure(low, high)
            rulings.append((digits.verdict(bounds), f"it is {bounds}"))
    refutations = (reason for verdict, reason in rulings if verdict == "refuted")
    return settle(f"{what} is printed as {digits}", rulings, refutations)


def _solutions(steps: Steps) -> list[StateValues]:
    return [solved for solved in every(steps, StateValues) if not solved.fixed]


def audit_value(game: Stochastic, printed: Json, steps: Steps) -> Ruling:
    """A state's value has the printed digits."""
    state = _read_state(game, read_object(printed, "claim.printed", "state value")["state"])
    digits = read_digits(printed["value"], "claim.printed.value")
    return _judge_value(f"the value of {game.names[state]!r}", digits, state, _solutions(steps))


def audit_play(game: Stochastic, printed: Json, steps: Steps) -> Ruling:
    """The payoff of one whole strategy against a best reply, or of two; they are given exactly."""
    read_object(printed, "claim.printed", "value", "row column")
    given = {k: printed[side] for k, side in enumerate(SIDES) if side in printed}
    found = [solved for solved in every(steps, StateValues) if is_same_json(solved.fixed, given)]
    whose = " and the ".join(SIDES[k] for k in given)
    if not given:
        raise Rejected("claim.printed needs a strategy")
    what = f"the payoff of the stated {whose} strategy" + (
        " against a best reply" if len(given) == 1 else ""
    )
    return _judge_value(what, read_digits(printed["value"], "claim.printed.value"), 0, found)


def audit_policy(game: Stochastic, printed: Json, steps: Steps) -> Ruling:
    """A whole strategy, given exactly, guarantees the value of the start."""
    _require_value(game)
    player = printed_side(printed, "strategy")
    held = (
        w.bounds(0)
        for w in every(steps, StateValues)
        if is_same_json(w.fixed, {player: printed["strategy"]})
    )
    proofs, refutations = [], []
    for (low, high), (least, most) in product(held, (w.bounds(0) for w in _solutions(steps))):
        reason = (
            f"it guarantees {bounds_words(low, high)}, and the value is {bounds_words(least, most)}"
        )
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


def _require_value(game: Stochastic) -> None:
    if not game.is_zero_sum:
        raise Rejected("only a zero-sum game has optimal strategies")


def audit_policy_digits(game: Stochastic, printed: Json, steps: Steps) -> Ruling:
    """A whole strategy with these digits, state by state, guarantees the value of the start."""
    _require_value(game)
    player = printed_side(printed, "strategy")
    nodes = printed["strategy"]
    figures = read_policy_digits(game, player, nodes, "claim.printed.strategy")
    solutions, witnesses = [w for w in _solutions(steps) if w.low is w.high], []
    for held, solution in product(every(steps, StateValues), solutions):
        is_guarantee = held.low is held.high and held.fixed.keys() <= {player}
        if is_guarantee and same(held.bounds(0)[0], solution.bounds(0)[0]):
            mixes = (_mix(game, held, player, state) for state in range(len(figures)))
            verdict = worst(map(Figures.verdict, figures, mixes))
            witnesses.append((verdict, "one with those digits guarantees the value"))
    reached = {0}.union(*(_surely_reached(game, w, player, figures) for w in solutions))
    refutations = (
        f"play reaches the state {game.names[state]!r}, where no optimum has those digits"
        for state in sorted(reached)
        if _fails_in_state(game, steps, state, player, nodes[state], figures[state])
    )
    start = f"from the start, {game.names[0]!r}"
    claim = f"a {SIDES[player]} strategy that is optimal {start}, is printed in the stated digits"
    return settle(claim, witnesses, refutations)


def _mix(game: Stochastic, solved: StateValues, player: int, state: int) -> list[Real]:
    return known_chances(game, solved.strategies[player], player, state)


def _surely_reached(
    game: Stochastic, solution: StateValues, player: int, figures: Sequence[Figures]
) -> set[int]:
    """The states that any strategy with these digits may reach, against the solution's."""
    reached, pending = {0}, [0]
    while pending:
        state = pending.pop()
        form, targets = game.forms[state], game.targets[state]
        own = [move for move, (low, _) in enumerate(figures[state].box) if low]
        mix = _mix(game, solution, 1 - player, state)
        other = [move for move, chance in enumerate(mix) if not same(chance, Fraction(0))]
        for row, column in product(*in_order(player, own, other)):
            _, chances, at = form.cells[row * len(form.moves[1]) + column]
            new = set(compress(targets[at], chances)) - reached
            reached |= new
            pending += new
    return reached


def _fails_in_state(
    game: Stochastic, steps: Steps, state: int, player: int, node: Json, figures: Figures
) -> bool:
    claim = {"kind": "optimal", "side": SIDES[player], "strategy": node}
    if any(audited.verdict == "refuted" for audited in _table_audits(game, steps, state, claim)):
        return True
    bounds = (solved for solved in _solutions(steps) if _is_rational(solved))
    return any(_is_excluded(game, solved, state, player, figures) for solved in bounds)


def _table_audits(game: Stochastic, steps: Steps, state: int, printed: Json) -> list[Audited]:
    """The verdicts on this claim about the state's table."""
    if game.is_average:
        return []
    exact = (w for w in _solutions(steps) if w.low is w.high and _is_rational(w))
    tables = [(_table(game, w, state, False), len(game.forms[state].moves[1])) for w in exact]
    return [
        step.audited
        for step in every(steps, TableAudit)
        if (step.table, step.width) in tables and is_same_json(step.audited.printed, printed)
    ]


def _table(game: Stochastic, solved: StateValues, state: int, high: bool) -> list[Fraction]:
    form, bound = game.forms[state], solved.high if high else solved.low
    entries = form.table(solved.scale, [bound[target] for target in game.targets[state]])
    return [Fraction(rational(entry), solved.scale * form.denominator) for entry in entries]


def audit_in_table(game: Stochastic, printed: Json, steps: Steps) -> Ruling:
    """A claim about one state's table, in which later states count at their values."""
    state = _read_state(game, read_object(printed, "claim.printed", "state printed")["state"])
    for audited in _table_audits(game, steps, state, printed["printed"]):
        if audited.verdict != "refuted" and not game.must_end:
            return "undecided", "play need not end, so doing well in a state's table is not enough"
        return audited.verdict, f"in the state {game.names[state]!r}, {audited.reason}"
    raise Rejected("no step of the proof audits that claim in the state's table")


def _is_rational(solved: StateValues) -> bool:
    return not any(isinstance(entry, Symbolic) for entry in solved.low)


def audit_mix(game: Stochastic, printed: Json, steps: Steps) -> Ruling:
    """One state's strategy, where its table is not known in rationals."""
    _require_value(game)
    state = _read_state(game, read_object(printed, "claim.printed", "state side strategy")["state"])
    player = read_player(printed["side"], "claim.printed.side")
    size = len(game.forms[state].moves[player])
    figures = read_figures(printed["strategy"], "claim.printed.strategy", size)
    optima, refutations = [], []
    for solved in _solutions(steps):
        mix, own = solved.strategies[player][state], _mix(game, solved, player, state)
        if solved.low is solved.high:
            optima.append(own)
        elif _is_excluded(game, solved, state, player, figures):
            refutations.append("one reply holds every mix with those digits short of the value")
        elif isinstance(mix, int) and _is_dominant(game, solved, state, player, mix):
            optima.append(own)
    fits = ((figures.verdict(o), f"({', '.join(map(sized, o))}) is optimal") for o in optima)
    what = f"an optimal {SIDES[player]} strategy in {game.names[state]!r} is printed as {figures}"
    return settle(what, fits, refutations)


def _gains(
    game: Stochastic, solved: StateValues, state: int, player: int, best: bool
) -> list[Vector]:
    """For each reply, what each of the player's moves gains, at best or at worst."""
    table, width = (
        _table(game, solved, state, best != bool(player)),
        len(game.forms[state].moves[1]),
    )
    if player:
        return [tuple(-x for x in table[i : i + width]) for i in range(0, len(table), width)]
    return [tuple(table[j::width]) for j in range(width)]


def _is_excluded(
    game: Stochastic, solved: StateValues, state: int, player: int, figures: Figures
) -> bool:
    if game.is_average:
        return False
    secure = -rational(solved.high[state]) if player else rational(solved.low[state])
    lines = _gains(game, solved, state, player, True)
    return not has_room(figures.box) or any(
        best_within(line, figures.box)[0] * solved.scale < secure for line in lines
    )


def _is_dominant(game: Stochastic, solved: StateValues, state: int, player: int, move: int) -> bool:
    """At its worst, the move does as well as any other at its best."""
    if game.is_average or not game.must_end:
        return False
    least = min(line[move] for line in _gains(game, solved, state, player, False))
    lines = _gains(game, solved, state, player, True)
    return all(least >= gain for line in lines for k, gain in enumerate(line) if k != move)


RULES = {
    "value": audit_value,
    "payoff": audit_play,
    "policy": audit_policy,
    "policy-digits": audit_policy_digits,
    "in-table": audit_in_table,
    "optimal": audit_mix,
}
