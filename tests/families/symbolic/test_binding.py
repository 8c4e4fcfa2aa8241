"""A certificate matches its game however the sides of an assumption are ordered."""

import pytest

import exact

PAIRS = [[("t", 1), (0, 0)], [(0, 0), (1, "t")]]


def test_swapped_sides_match_and_other_assumptions_do_not(tmp_path):
    exact.solve(PAIRS, assume="0 <= t <= 1").save(path := tmp_path / "g.cert.json")
    assert exact.verify(path, game=PAIRS, assume="1 >= t, t >= 0")
    assert exact.verify(path, game=PAIRS, parameter="t=0..1")
    for other in ("0 < t <= 1", "t <= 0, t <= 1", "0 <= t"):
        with pytest.raises(exact.Rejected, match="another game"):
            exact.verify(path, game=PAIRS, assume=other)
