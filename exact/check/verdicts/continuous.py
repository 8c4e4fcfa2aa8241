"""Verdicts on printed values and strategies of a continuous game.

Lemma. An optimal strategy guarantees as much as any other, uses only best replies to an optimal
opponent, and holds the value against each reply. With more than two players, "optimal" means the
one cutoff that is an equilibrium when all use it.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from ..core.game import SIDES
from ..core.shapes import Json, read_choice, read_object
from ..games.continuous.mixes import Atoms, Bounds, Guarantee, Optimum, Payoff, Span, Spans
from ..games.continuous.piecewise import IntervalGame
from ..lemmas.boxes import best_within, has_room
from ..lemmas.guarantees import in_order
from ..numbers.algebraic import Real, same
from ..numbers.digits import worst
from ..numbers.words import sized
from . import formulas
from .atoms import Figure, PrintedAtoms, enclose, error_bound, order, show
from .rulings import Ruling, Steps, every, printed_side, settle


def _misses(figure: Figure, payoff: Real, moves: Fraction | None, what: str) -> Iterator[str]:
    if moves == 0 and figure.verdict(payoff) == "refuted":
        yield f"with those digits {what} is {sized(payoff)}"
    low, high = enclose(payoff)
    if moves and not figure.meets(Span(low - moves, high + moves, "[]")):
        yield f"with those digits {what} is too near {sized(payoff)}"


def _is_below(low: Real, high: Real, margin: Fraction | None) -> bool:
    """By more than the margin, if there is one."""
    if not margin:
        return margin is not None and order(low, high) < 0
    return enclose(low)[1] + margin < enclose(high)[0]


def _guarantees(steps: Steps, player: int) -> list[Guarantee]:
    return [facts for facts in every(steps, Guarantee) if facts.player == player]


def _optima(steps: Steps, player: int) -> Iterator[Atoms]:
    for optimum in every(steps, Optimum):
        yield optimum.strategies[player]
        yield from (f.strategy for f in _guarantees(steps, player) if same(f.payoff, optimum.value))


def _is_point(spans: Sequence[Span]) -> bool:
    return len(spans) == 1 and spans[0].low == spans[0].high


def _strays(own: PrintedAtoms, spans: Spans) -> bool:
    """Is some probability sure to be outside the spans?"""
    ranges = zip(own.pairs, own.box(), strict=True)
    inside = [ends for (at, _), ends in ranges if any(map(at.meets, spans))]
    return not has_room(inside) or any(not any(map(at.meets, spans)) for at, _ in own.used)


def audit_value(game: IntervalGame, printed: Json, steps: Steps) -> Ruling:
    """The value has the printed digits."""
    figure = Figure(read_object(printed, "claim.printed", "value")["value"], "claim.printed.value")
    claim = f"the value is printed as {figure}"
    for facts in every(steps, Optimum):
        return figure.verdict(facts.value), f"{claim} and is {sized(facts.value)}"
    spans = (Span(facts.bounds[0], facts.bounds[1], "[]") for facts in every(steps, Bounds))
    reasons = (f"if there is one, it is in {s.words()}" for s in spans if not figure.meets(s))
    return settle(claim, [], reasons)


def _is_beaten(own: PrintedAtoms, player: int, optimum: Optimum, steps: Steps) -> bool:
    """Where the atoms are known, does one reply beat all the probabilities that fit?"""
    places = [list(filter(at.meets, optimum.replies[player])) for at, _ in own.pairs]
    if not all(map(_is_point, places)):
        return False
    paid = {facts.strategies: enclose(facts.payoff) for facts in every(steps, Payoff)}
    low, high = enclose(optimum.value)
    for reply in {pair[1 - player] for pair in paid}:
        pairs = [in_order(player, ((spans[0].low, Fraction(1)),), reply) for spans in places]
        if all(pair in paid for pair in pairs):
            gains = [high - paid[pair][0] if player else paid[pair][1] - low for pair in pairs]
            if best_within(gains, own.box())[0] < 0:
                return True
    return False


def audit_optimal(game: IntervalGame, printed: Json, steps: Steps) -> Ruling:
    """Some optimal strategy, or a symmetric equilibrium's cutoff, has the printed digits."""
    side = printed_side(printed, "strategy")
    player = side if game.players == 2 else 1
    own = PrintedAtoms(printed["strategy"], "claim.printed.strategy")

    def refutations() -> Iterator[str]:
        yield from own.impossible()
        held = [facts.bounds[player] for facts in every(steps, Bounds)]
        for optimum in every(steps, Optimum):
            held.append(optimum.value)
            spans = optimum.replies[player]  # none are given for a common cutoff
            if game.players > 2 and len(own.pairs) == 1:
                yield f"the only one is {show(optimum.strategies[player])}"
            elif spans and (_strays(own, spans) or _is_beaten(own, player, optimum, steps)):
                yield "none has those digits"
        for facts in _guarantees(steps, player):
            margin = error_bound(game, {player: own.leeway(facts.strategy)})
            for bound in held:
                if _is_below(*in_order(player, facts.payoff, bound), margin):
                    yield f"with those digits it does worse than one that holds {sized(bound)}"

    witnesses = ((own.verdict(found), f"{show(found)} is one") for found in _optima(steps, player))
    what = f"an optimal strategy of the {SIDES[side]} player"
    what = what if game.players == 2 else "a common cutoff in equilibrium"
    return settle(f"{what} is printed as {own}", witnesses, refutations())


def audit_unique(game: IntervalGame, printed: Json, steps: Steps) -> Ruling:
    """The player has just one optimal strategy."""
    player = printed_side(printed, "")
    only = (f for f in every(steps, Optimum) if game.players > 2 or _is_point(f.replies[player]))
    optima = list(_optima(steps, player))
    others = (
        f"{show(optima[0])} and {show(rival)} are two"
        for rival in optima
        if any(
            not any(same(at, x) for x, _ in a) for a, b in _both(optima[0], rival) for at, _ in b
        )
    )
    what = f"the {SIDES[player]} player is said to have one optimal strategy"
    what = what if game.players == 2 else "one common cutoff is said to be an equilibrium"
    return settle(what, (("proved", f"it is {show(f.strategies[player])}") for f in only), others)


def _both(first: Atoms, second: Atoms) -> list[tuple[Atoms, Atoms]]:
    return [(first, second), (second, first)]


def audit_payoff(game: IntervalGame, printed: Json, steps: Steps) -> Ruling:
    """Strategies with the printed digits pay the printed number."""
    read_object(printed, "claim.printed", "row column value")
    pair = [PrintedAtoms(printed[side], f"claim.printed.{side}") for side in SIDES]
    figure, plays = Figure(printed["value"], "claim.printed.value"), every(steps, Payoff)

    def witness(play: Payoff) -> Ruling:
        verdicts = [*map(PrintedAtoms.verdict, pair, play.strategies), figure.verdict(play.payoff)]
        shown = " against ".join(map(show, play.strategies))
        return worst(verdicts), f"{shown} pays {sized(play.payoff)}"

    def refutations() -> Iterator[str]:
        yield from (reason for own in pair for reason in own.impossible())
        for play in plays:
            moves = error_bound(
                game, dict(enumerate(map(PrintedAtoms.leeway, pair, play.strategies)))
            )
            yield from _misses(figure, play.payoff, moves, "it")

    claim = f"the payoff of {pair[0]} against {pair[1]} is printed as {figure}"
    return settle(claim, map(witness, plays), refutations())


def audit_guarantee(game: IntervalGame, printed: Json, steps: Steps) -> Ruling:
    """A strategy with the printed digits guarantees the printed number."""
    player = printed_side(printed, "strategy value")
    own = PrintedAtoms(printed["strategy"], "claim.printed.strategy")
    figure, found = Figure(printed["value"], "claim.printed.value"), _guarantees(steps, player)

    def witness(facts: Guarantee) -> Ruling:
        verdict = worst([own.verdict(facts.strategy), figure.verdict(facts.payoff)])
        return verdict, f"that of {show(facts.strategy)} is {sized(facts.payoff)}"

    def refutations() -> Iterator[str]:
        yield from own.impossible()
        for facts in found:
            moves = error_bound(game, {player: own.leeway(facts.strategy)})
            yield from _misses(figure, facts.payoff, moves, "it")

    claim = f"the guarantee of the {SIDES[player]} player's {own} is printed as {figure}"
    return settle(claim, map(witness, found), refutations())


def audit_best_reply(game: IntervalGame, printed: Json, steps: Steps) -> Ruling:
    """The printed response is best against a strategy with the printed digits."""
    player = printed_side(printed, "strategy reply how", "value")
    own, reply = (PrintedAtoms(printed[k], f"claim.printed.{k}") for k in ("strategy", "reply"))
    strictly = read_choice(printed["how"], "claim.printed.how", "weakly", "strictly") == "strictly"
    figure = Figure(printed["value"], "claim.printed.value") if "value" in printed else None

    def answers(facts: Guarantee) -> Iterator[tuple[Atoms, Real]]:
        plays = (play for play in every(steps, Payoff) if play.strategies[player] == facts.strategy)
        return ((play.strategies[1 - player], play.payoff) for play in plays)

    def witnesses() -> Iterator[Ruling]:
        for facts in _guarantees(steps, player):
            fits = [
                own.verdict(facts.strategy),
                figure.verdict(facts.payoff) if figure else "proved",
            ]
            for answer, paid in answers(facts):
                if same(paid, facts.payoff) and (not strictly or _is_point(facts.replies)):
                    shown = f"{show(answer)} is one to {show(facts.strategy)}"
                    yield worst([*fits, reply.verdict(answer)]), f"{shown}, and pays {sized(paid)}"

    def refutations() -> Iterator[str]:
        yield from (*own.impossible(), *reply.impossible())
        for facts in _guarantees(steps, player):
            leeway = own.leeway(facts.strategy)
            if leeway is None or (moves := error_bound(game, {player: leeway})) is None:
                continue
            if figure:
                yield from _misses(figure, facts.payoff, moves, "the best reply's payoff")
            if not moves and strictly and not _is_point(facts.replies):
                yield "there is no only best reply"
            if not moves and _strays(reply, facts.replies):
                yield "with those digits, another reply does better"
            for answer, paid in answers(facts):
                both = error_bound(game, {player: leeway, 1 - player: reply.leeway(answer)})
                margin = None if both is None else moves + both
                if _is_below(*in_order(player, facts.payoff, paid), margin):
                    yield "with those digits, another reply does better"

    claim = f"{'the only' if strictly else 'a'} best reply to the {SIDES[player]} player's {own}"
    claim += f" is printed as {reply}" + (f", paying {figure}" if figure else "")
    return settle(claim, witnesses(), refutations())


RULES = {
    "value": audit_value,
    "optimal": audit_optimal,
    "unique": audit_unique,
    "payoff": audit_payoff,
    "guarantee": audit_guarantee,
    "best-reply": audit_best_reply,
    "payoff-formula": formulas.audit_payoff_formula,
    "reply-formula": formulas.audit_reply_formula,
}
