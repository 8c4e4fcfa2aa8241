"""Chance's moves keep their names, through the certificate too."""

import pytest
from sympy import Symbol

import exact
from exact import Chance, Decision, GameTree
from tests.support import DELETE, forged


def weather(rain="rain", paid=1):
    def umbrella(name, taken):
        return Decision(0, name, {"take": (taken, 0), "leave": (0, 2)})

    return GameTree(
        Chance({rain: ("1/3", umbrella("wet", paid)), "sun": ("2/3", umbrella("dry", -1))})
    )


CERTIFICATE = exact.solve(weather())._proved.certificate


def test_they_are_drawn_from_a_certificate(tmp_path):
    exact.export(CERTIFICATE, page := tmp_path / "report.html")
    assert "rain [1/3]" in page.read_text(encoding="utf-8")


def test_they_name_a_subgame():
    claim = exact.audit(
        weather(), strategies=[{"wet": "leave", "dry": "leave"}, {}], concept="subgame-perfect"
    )
    assert "subgame after 'rain'" in str(claim)


def test_they_bind_where_both_games_have_them():
    assert exact.verify(forged(CERTIFICATE, {"game.chance_names": DELETE}), game=weather())
    with pytest.raises(exact.Rejected, match="other names"):
        exact.verify(CERTIFICATE, game=weather("snow"))


def test_they_bind_under_assumptions():
    solved = exact.solve(weather(paid=Symbol("a")), assume="a > 0")._proved.certificate
    assert exact.verify(solved, game=weather(paid=Symbol("a")), assume="a > 0")
    with pytest.raises(exact.Rejected, match="other names"):
        exact.verify(solved, game=weather("snow", Symbol("a")), assume="a > 0")


def test_numbers_are_no_names():
    assert "chance_names" not in GameTree(Chance([("1/2", 0), ("1/2", 1)])).document()
