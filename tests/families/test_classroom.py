"""The classroom built-ins have the equilibria that textbooks give."""

import pytest

import exact


@pytest.mark.parametrize(
    ("name", "first_moves"),
    [
        ("prisoners-dilemma", {"0 0"}),
        ("chicken", {"1 0", "0 1", "9/10 9/10"}),
        ("stag-hunt", {"1 1", "0 0", "3/4 3/4"}),
        ("battle-of-the-sexes", {"1 1", "0 0", "2/3 1/3"}),
        ("matching-pennies", {"1/2 1/2"}),
    ],
)
def test_equilibria(name, first_moves):
    assert {f"{e.row[0]} {e.column[0]}" for e in exact.equilibria(name)} == first_moves


def test_nothing_expected_is_not_mentioned():
    assert "expected" not in str(exact.audit("chicken", row="swerve", column="swerve"))
