from pathlib import Path

import pytest

from exact.base.errors import InputError, Undecided
from exact.sweep.plan import plan


def planned(*specs):
    return [(task.source, task.parameter, task.certificate.name) for task in plan(specs, Path())]


def test_overlapping_ranges_give_each_game_once():
    assert planned("search:2..3", "Search: 3 .. 04") == [
        (f"search:{n}", str(n), f"search-{n}.cert.json") for n in (2, 3, 4)
    ]


@pytest.mark.parametrize(
    ("specs", "parameters"),
    [
        (["blotto:4..5,4,3"], ["4", "5"]),
        (["blotto:4..5,4,2..3"], ["4,2", "4,3", "5,2", "5,3"]),
        (["blotto:4..5,4,3", "blotto:4..5,2,3"], [f"blotto:{a},{b},3" for b in "42" for a in "45"]),
        (["search:1..2", "numfield:3"], ["search:1", "search:2", "numfield:3"]),
        (["rps", "../a..b.csv"], ["rps", "../a..b.csv"]),
    ],
)
def test_the_parameter_tells_the_games_apart(specs, parameters):
    assert [parameter for _, parameter, _ in planned(*specs)] == parameters


def test_files_with_one_stem_get_separate_certificates():
    names = [name for _, _, name in planned("a/game.csv", "b/GAME.nfg", "game-2.csv")]
    assert names == ["game.cert.json", "GAME-2.cert.json", "game-2-2.cert.json"]


@pytest.mark.parametrize(
    ("spec", "error", "words"),
    [
        ("search:5..1", InputError, "empty range"),
        ("search:1..", InputError, "should be written search:N"),
        ("search:1-5", InputError, "ranges such as 1..50"),
        ("search", InputError, "should be written search:N"),
        ("blotto:1..3,2", InputError, "blotto:A,B,FIELDS"),
        ("serch:1..3", InputError, "names no family"),
        ("-", InputError, "standard input"),
        ("numfield:1..999999999999999", Undecided, "limited to 100,000 games"),
    ],
)
def test_bad_specs(spec, error, words):
    with pytest.raises(error, match=words):
        planned(spec)
