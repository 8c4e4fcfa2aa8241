"""Assertions for tests of other programs. Each failure says exactly how wrong the answer is."""

from typing import Any, Unpack

from exact.formats.options import Reading

__all__ = ["assert_optimal", "assert_value"]


def assert_value(
    game: Any, value: Any, *, rounded: bool = False, **reading: Unpack[Reading]
) -> None:
    """Fail unless the game has this value; with `rounded`, unless it has these digits."""
    __tracebackhide__ = True
    _assert_claims(game, {"value": value}, rounded, reading)


def assert_optimal(
    game: Any,
    row: Any = None,
    column: Any = None,
    *,
    rounded: bool = False,
    **reading: Unpack[Reading],
) -> None:
    """Fail unless the strategies are optimal; with `rounded`, unless optima have their digits."""
    __tracebackhide__ = True
    _assert_claims(game, {"row": row, "column": column}, rounded, reading)


def _assert_claims(game: Any, given: dict[str, Any], rounded: bool, reading: Reading) -> None:
    __tracebackhide__ = True
    from exact.api import audit, load

    accepted = ("proved", "rounded") if rounded else ("proved",)
    failures = [
        f"{claim.name} is {claim.verdict}: {claim.explanation}"
        + " Pass rounded=True to accept that." * (claim.verdict == "rounded")
        for claim in audit(load(game, **reading), **given)
        if claim.verdict not in accepted
    ]
    if failures:
        raise AssertionError("\n".join(failures))
