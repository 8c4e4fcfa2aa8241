"""`help` and editors show what a game's constructor takes."""

from inspect import signature

import pytest

import exact


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("MatrixGame", "payoffs"),
        ("BimatrixGame", "row_payoffs"),
        ("StrategicGame", "payoffs"),
        ("GameTree", "root"),
        ("PokerGame", "betting"),
        ("StochasticGame", "states"),
    ],
)
def test_a_constructor_shows_its_arguments(name, first):
    assert next(iter(signature(getattr(exact, name)).parameters)) == first
