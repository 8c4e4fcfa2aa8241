"""Verdicts on printed strategies of a zero-sum game, in any notation.

Lemma. A step about one strategy speaks for all that have the printed digits, up to its error bound.
If no payoff within the error bound fits, the claim is false. A best reply uses only moves without
regret.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, TypeVar

from ..core.facts import S
from ..core.game import SIDES
from ..core.outcomes import Rejected
from ..core.shapes import Json, read_object
from ..lemmas.guarantees import Guarantee, Payoff
from ..lemmas.strategies import NoneWithin, Unique, Unused, listed, read_moves
from ..lemmas.zero_sum import MoveGame, Optimum, ZeroSumGame
from ..numbers.digits import Digits, read_digits, worst
from ..numbers.words import with_size
from .notations import Notation
from .rulings import Rule, Ruling, Steps, every, printed_side, settle

Z = TypeVar("Z", bound=ZeroSumGame[Any])
Reader = Callable[[Z, int, Json, str], Notation[Any]]


def misses(
    digits: Digits, payoff: Fraction, error_bound: Fraction | None, what: str
) -> Iterator[str]:
    """A refutation, if nothing within the error of the payoff has the digits."""
    if error_bound is not None and not digits.meets(payoff - error_bound, payoff + error_bound):
        near = f"within {with_size(error_bound)} of " if error_bound else ""
        yield f"with those digits {what} is {near}{with_size(payoff)}"


def _outside(digits: Digits, ends: Iterable[Fraction]) -> Iterator[str]:
    ends = sorted(ends)
    if not digits.meets(*ends):
        yield f"with those digits it is from {with_size(ends[0])} to {with_size(ends[1])}"


def _shifts(game: Z, own: Notation[S], pair: Sequence[S]) -> list[Fraction]:
    """How the digits can shift the pair's payoff: in their owner's favour, and against. Or []."""
    added = own.regret_range(pair[own.player], pair[1 - own.player])
    return [-game.sign(own.player) * regret for regret in added or ()]


def _whole(notation: Notation[S]) -> Notation[S]:
    if not notation.is_whole:
        raise Rejected("this kind of claim needs whole strategies, not first guesses")
    return notation


def _sum(*error_bounds: Fraction | None) -> Fraction | None:
    return None if None in error_bounds else sum(filter(None, error_bounds), Fraction(0))


def audit_optimal(read: Reader[Z], game: Z, printed: Json, steps: Steps) -> Ruling:
    """Some optimal strategy has the printed digits."""
    player = printed_side(printed, "strategy")
    own = read(game, player, printed["strategy"], "claim.printed.strategy")
    optima = (facts.strategies[player] for facts in every(steps, Optimum))
    fitting = ((verdict, s) for s in optima if (verdict := own.verdict(s)) != "refuted")

    def refutations() -> Iterator[str]:
        yield from own.impossible()
        if any(f.player == player and own.is_excluded_by(f) for f in every(steps, NoneWithin)):
            yield "none has those digits"
        for value in {facts.value for facts in every(steps, Optimum)}:
            for strategy, payoff in own.guarantees(steps):
                error_bound = own.error_bound(strategy, steps)
                if error_bound is not None and abs(payoff - value) > error_bound:
                    least = with_size(abs(payoff - value) - error_bound)
                    least = f"at least {least}" if error_bound else least
                    yield f"with those digits it misses the value {with_size(value)} by {least}"

    return settle(
        f"an optimal strategy of {game.title(player)} is printed as {own}",
        ((verdict, f"{own.show(strategy)} is one") for verdict, strategy in fitting),
        refutations(),
    )


def audit_payoff(read: Reader[Z], game: Z, printed: Json, steps: Steps) -> Ruling:
    """Strategies with the printed digits pay the printed number."""
    read_object(printed, "claim.printed", "row column value")
    pair = [_whole(read(game, k, printed[s], f"claim.printed.{s}")) for k, s in enumerate(SIDES)]
    digits, plays = read_digits(printed["value"], "claim.printed.value"), every(steps, Payoff)

    def witness(play: Payoff[S]) -> Ruling:
        verdicts = (own.verdict(play.strategies[own.player]) for own in pair)
        shown = " against ".join(own.show(play.strategies[own.player]) for own in pair)
        verdict = worst([*verdicts, digits.verdict(play.payoff)])
        return verdict, f"{shown} yields {with_size(play.payoff)}"

    def refutations() -> Iterator[str]:
        yield from (reason for own in pair for reason in own.impossible())
        for play in plays:
            error_bounds = [own.error_bound(play.strategies[own.player], steps) for own in pair]
            yield from misses(digits, play.payoff, _sum(*error_bounds), "it")
            first, second = (_shifts(game, own, play.strategies) for own in pair)
            if first and second and error_bounds[0] is not None:
                both = (
                    2 * error_bounds[0] * pair[1].moved(pair[1].numbers(play.strategies[1]) or ())
                )
                shifts = min(first) + min(second) - both, max(first) + max(second) + both
                yield from _outside(digits, (play.payoff + shift for shift in shifts))

    claim = f"the payoff of {pair[0]} against {pair[1]} is printed as {digits}"
    return settle(claim, map(witness, plays), refutations())


def audit_guarantee(read: Reader[Z], game: Z, printed: Json, steps: Steps) -> Ruling:
    """A strategy with the printed digits guarantees the printed number."""
    player = printed_side(printed, "strategy value")
    own = read(game, player, printed["strategy"], "claim.printed.strategy")
    digits, found = read_digits(printed["value"], "claim.printed.value"), own.guarantees(steps)

    def refutations() -> Iterator[str]:
        yield from own.impossible()
        for strategy, payoff in found:
            yield from misses(digits, payoff, own.error_bound(strategy, steps), "it")
        # The same reply caps what the digits can gain, though another may punish them more.
        for play in (facts for facts in every(steps, Guarantee) if facts.player == player):
            error_bound = own.error_bound(play.strategies[player], steps)
            if error_bound and (shifts := _shifts(game, own, play.strategies)):
                worst_case = play.payoff - game.sign(player) * error_bound
                yield from _outside(digits, (worst_case, play.payoff + shifts[0]))

    witnesses = (
        (
            worst([own.verdict(s), digits.verdict(paid)]),
            f"that of {own.show(s)} is {with_size(paid)}",
        )
        for s, paid in found
    )
    claim = f"the guarantee of {game.title(player)}'s {own} is printed as {digits}"
    return settle(claim, witnesses, refutations())


def audit_best_reply(read: Reader[Z], game: Z, printed: Json, steps: Steps) -> Ruling:
    """The printed response is best against a strategy with the printed digits."""
    player = printed_side(printed, "strategy reply", "value")
    own = _whole(read(game, player, printed["strategy"], "claim.printed.strategy"))
    reply = read(game, 1 - player, printed["reply"], "claim.printed.reply")
    digits = read_digits(printed["value"], "claim.printed.value") if "value" in printed else None
    plays = [
        (strategy, best, play.strategies[1 - player], play.payoff)
        for strategy, best in own.guarantees(steps)
        for play in every(steps, Payoff)
        if play.strategies[player] == strategy
    ]

    def witnesses() -> Iterator[Ruling]:
        for strategy, best, answer, paid in plays:
            if paid == best:
                fits = [own.verdict(strategy), reply.verdict(answer)]
                shown = f"{reply.show(answer)} is one to {own.show(strategy)}"
                verdict = worst([*fits, digits.verdict(best)] if digits else fits)
                yield verdict, f"{shown}, and yields {with_size(best)}"

    def refutations() -> Iterator[str]:
        yield from (*own.impossible(), *reply.impossible())
        for strategy, best, answer, paid in plays:
            error_bound = own.error_bound(strategy, steps)
            if error_bound is None:
                continue
            yield from (
                misses(digits, best, error_bound, "the best reply's payoff") if digits else ()
            )
            margin = (
                _sum(2 * error_bound, reply.error_bound(answer, steps)) if reply.is_whole else None
            )
            is_short = margin is not None and abs(paid - best) > margin
            if is_short or reply.must_regret(strategy, 2 * error_bound):
                yield "with those digits, another reply does better"

    claim = f"a best reply to {game.title(player)}'s {own} is printed as {reply}"
    return settle(claim + (f", yielding {digits}" if digits else ""), witnesses(), refutations())


def audit_unique(
    identity: Callable[[S], Hashable], game: MoveGame[S], printed: Json, steps: Steps
) -> Ruling:
    """Two spellings of one strategy have the same `identity`."""
    player = printed_side(printed, "")
    only = (facts for facts in every(steps, Unique) if facts.player == player)
    optima = {identity(facts.strategies[player]) for facts in every(steps, Optimum)}
    return settle(
        f"{game.title(player)} is said to have one optimal strategy",
        (("proved", f"it is {game.strategy_words(player, f.strategies[player])}") for f in only),
        (["the proof gives two"] if len(optima) > 1 else []),
    )


def audit_unused(game: MoveGame[S], printed: Json, steps: Steps) -> Ruling:
    """No optimal strategy uses any of the listed moves."""
    player = printed_side(printed, "moves")
    optima = [game.openings(player, facts.strategies[player]) for facts in every(steps, Optimum)]
    size = len(optima[0]) if optima else 0
    moves = read_moves(printed["moves"], "claim.printed.moves", size)
    unused = (set(facts.moves) for facts in every(steps, Unused) if facts.player == player)
    used = (move for chances in optima for move in moves if chances[move])
    return settle(
        f"it is said that no optimal strategy uses {listed(game, player, moves)}",
        (("proved", "none does") for known in unused if known.issuperset(moves)),
        (f"one uses {game.move_name(player, move)}" for move in used),
    )


def rules(read: Reader[Z]) -> dict[str, Rule[Z]]:
    """For a family whose printed strategies `read` reads."""
    return {
        "optimal": partial(audit_optimal, read),
        "payoff": partial(audit_payoff, read),
        "guarantee": partial(audit_guarantee, read),
        "best-reply": partial(audit_best_reply, read),
    }
