"""Assertions for tests of other programs. Each failure says exactly how wrong the answer is.

With `within`, digits count at face value, and a failure leads with the loss and where it arises.
"""

from typing import Any, Unpack

from exact.formats.options import Reading

__all__ = ["assert_equilibrium", "assert_optimal", "assert_value"]


def assert_value(
    game: Any, value: Any, *, rounded: bool = False, within: Any = None, **reading: Unpack[Reading]
) -> None:
    """Fail unless the game has this value; with `rounded`, unless it has these digits."""
    __tracebackhide__ = True
    _assert_claims(game, {"value": value}, rounded, within, reading)


def assert_optimal(
    game: Any,
    row: Any = None,
    column: Any = None,
    *,
    rounded: bool = False,
    within: Any = None,
    **reading: Unpack[Reading],
) -> None:
    """Fail unless the strategies are optimal; with `rounded`, unless optima have their digits."""
    __tracebackhide__ = True
    _assert_claims(game, {"row": row, "column": column}, rounded, within, reading)


def assert_equilibrium(
    game: Any, policy: Any, *, rounded: bool = False, within: Any = None, **reading: Unpack[Reading]
) -> None:
    """Fail unless a strategy for each player, or another library's policy, is an equilibrium."""
    __tracebackhide__ = True
    from exact.api import load
    from exact.claims.within import read_tolerance, require_whole
    from exact.libraries import policy_strategies
    from exact.measuring import measure

    game = load(game, **reading)
    require_whole(strategies := policy_strategies(game, policy), game.seats)
    # Nobody's loss exceeds NashConv, which is found without solving the game.
    if within is None or rounded or measure(game, strategies).value > read_tolerance(within).value:
        _assert_claims(game, {"strategies": strategies}, rounded, within, {})


def _assert_claims(
    game: Any, given: dict[str, Any], rounded: bool, within: Any, reading: Reading
) -> None:
    __tracebackhide__ = True
    from exact.api import audit, load
    from exact.base.errors import InputError

    if rounded and within is not None:
        raise InputError("give rounded=True or within, not both")
    accepted = ("proved", "rounded") if rounded else ("proved",)
    claims = audit(load(game, **reading), within=within, **given)
    failed = [claim for claim in claims if claim.verdict not in accepted]
    if within is not None and failed:
        failed.sort(key=lambda claim: -(claim.loss or 0))
        raise AssertionError("\n".join(claim.explanation for claim in failed))
    failures = [
        f"{claim.name} is {claim.verdict}: {claim.explanation}"
        + " Pass rounded=True to accept that." * (claim.verdict == "rounded")
        for claim in failed
    ]
    if failures:
        raise AssertionError("\n".join(failures))
