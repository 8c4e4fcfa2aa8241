"""Assertions for tests of other programs. Each failure says exactly how wrong the answer is.

With `within`, digits count at face value, and a failure leads with the loss and where it arises.
"""

from fractions import Fraction
from typing import TYPE_CHECKING, Unpack

from exact.base.game import Raw
from exact.formats.options import Reading

if TYPE_CHECKING:
    from exact.claims.report import Claim

__all__ = ["assert_equilibrium", "assert_optimal", "assert_value"]


def assert_value(
    game: Raw, value: Raw, *, rounded: bool = False, within: Raw = None, **reading: Unpack[Reading]
) -> None:
    """Fail unless the game has this value; with `rounded`, unless it has these digits."""
    __tracebackhide__ = True
    _assert_claims(game, {"value": value}, rounded, within, reading)


def assert_optimal(
    game: Raw,
    row: Raw = None,
    column: Raw = None,
    *,
    rounded: bool = False,
    within: Raw = None,
    **reading: Unpack[Reading],
) -> None:
    """Fail unless the strategies are optimal; with `rounded`, unless optima have their digits."""
    __tracebackhide__ = True
    _assert_claims(game, {"row": row, "column": column}, rounded, within, reading)


def assert_equilibrium(
    game: Raw, policy: Raw, *, rounded: bool = False, within: Raw = None, **reading: Unpack[Reading]
) -> None:
    """Fail unless a strategy for each player, or another library's policy, is an equilibrium."""
    __tracebackhide__ = True
    from exact.api import load
    from exact.claims.within import read_tolerance, require_whole
    from exact.libraries import policy_strategies
    from exact.measuring import measure

    game = load(game, **reading)
    strategies = policy_strategies(game, policy)
    require_whole(strategies, game.player_count)
    # Nobody's loss exceeds NashConv, which is found without solving the game.
    if within is None or rounded or measure(game, strategies).value > read_tolerance(within).value:
        _assert_claims(game, {"strategies": strategies}, rounded, within, {})


def _assert_claims(
    game: Raw, given: dict[str, Raw], rounded: bool, within: Raw, reading: Reading
) -> None:
    __tracebackhide__ = True
    from exact.api import audit, load
    from exact.base.errors import InputError

    if rounded and within is not None:
        raise InputError("give rounded=True or within, not both")
    accepted = ("proved", "rounded") if rounded else ("proved",)
    claims = audit(load(game, **reading), within=within, **given)
    failed = [claim for claim in claims if claim.verdict not in accepted]
    failed.sort(key=lambda claim: -_loss(claim))
    if failed:
        lines = map(_failure, failed) if within is None else (c.explanation for c in failed)
        raise AssertionError("\n".join(lines))


def _loss(claim: "Claim") -> Fraction:
    return claim.loss if isinstance(claim.loss, Fraction) else Fraction(0)


def _failure(claim: "Claim") -> str:
    from exact.claims.noise import short

    opening, advice = "", ""
    if loss := _loss(claim):
        opening, advice = f"The loss is {short(loss)}, and ", " Pass within= to allow a loss."
    if claim.verdict == "rounded":
        opening, advice = "", " Pass rounded=True to accept that."
    return f"{opening}{claim.name} is {claim.verdict}: {claim.explanation}{advice}"
