import runpy

import pytest

import exact
from tests.support import ROOT

FOLDER = ROOT / "certificates"


@pytest.mark.parametrize(
    ("name", "game", "value"),
    [
        ("search/search-3", "search:3", "9/5"),
        ("search/search-100", "search:100", "296/51"),
        ("numfield/numfield-1", "numfield:1", 0),
        ("numfield/numfield-2", "numfield:2", 0),
        ("numfield/numfield-3", "numfield:3", 0),
        ("numfield/rps", "rps", 0),
        (
            "numfield/rps-without-scissors",
            exact.MatrixGame([[0, 1, -1], [-1, 0, 1]], payoffs_for="column"),
            "1/3",
        ),
    ],
)
def test_shipped_certificates(name, game, value):
    theorem = exact.verify(FOLDER / f"{name}.cert.json", game=game)
    assert str(theorem.value) == str(value)


def test_regeneration_makes_the_same_files(tmp_path):
    def names(folder):
        return {path.relative_to(folder) for path in folder.rglob("*.cert.json")}

    runpy.run_path(FOLDER / "regenerate.py")["regenerate"](tmp_path)
    assert names(tmp_path) == names(FOLDER)
