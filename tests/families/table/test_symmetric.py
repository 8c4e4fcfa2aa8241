"""One square table as a symmetric game, and the pictures of small tables."""

from fractions import Fraction

import pytest

import exact
from exact.families.normal_form.refinements import plots

HAWK_DOVE = [[-25, 50], [0, 25]]
HALVES = (Fraction(1, 2), Fraction(1, 2))


def test_one_table_gives_both_and_reading_twice_changes_nothing():
    game = exact.load(HAWK_DOVE, symmetric=True)
    assert game == exact.BimatrixGame(HAWK_DOVE, [[-25, 0], [50, 25]])
    assert exact.load(game, symmetric=True) == game
    constant = exact.load([[1, 0], [2, 1]], symmetric=True)
    assert exact.solve(constant, symmetric=True).payoffs == (1, 1)


def test_a_symmetric_pair_is_recognised():
    assert "symmetric" in str(exact.solve("stag-hunt"))
    assert "symmetric" not in str(exact.solve("battle-of-the-sexes"))
    assert len(exact.equilibria("stag-hunt", concept="ess")) == 2


def test_a_certificate_is_bound_to_the_symmetric_reading(tmp_path):
    exact.solve(HAWK_DOVE, concept="ess").save(path := tmp_path / "ess.cert.json")
    exact.verify(path, game=HAWK_DOVE, symmetric=True)
    with pytest.raises(exact.Rejected):
        exact.verify(path, game=HAWK_DOVE)


@pytest.mark.parametrize(
    ("game", "options", "words"),
    [
        ([[1, 2, 3], [4, 5, 6]], {}, "square table, and this one is 2×3"),
        ("battle-of-the-sexes", {}, "gets 2 in row 1, column 1, and the column player gets 1"),
        ("matching-pennies", {}, "needs a symmetric game"),
        (
            exact.MatrixGame(HAWK_DOVE, ["H", "D"], ["D", "H"]),
            {},
            "row 1 is 'H' and column 1 is 'D'",
        ),
        (HAWK_DOVE, {"payoffs_for": "column"}, "the row player's payoffs"),
        (HAWK_DOVE, {"symmetric": False}, "needs a symmetric game"),
        ("search:3", {}, "tables of two players"),
        ("lowest-bid:3", {}, "two-player tables"),
    ],
)
def test_what_is_not_symmetric_is_refused(game, options, words):
    with pytest.raises(exact.InputError, match=words):
        exact.solve(game, concept="ess", **options)


@pytest.mark.parametrize(
    ("claimed", "is_named"),
    [
        ({"row": "1/2,1/2"}, True),
        ({"column": "0.5,0.5"}, True),
        ({"value": "12.5"}, True),
        ({"row": "1/3,2/3"}, False),
        ({"value": 7}, False),
    ],
)
def test_a_refutation_names_the_flag_if_it_would_help(claimed, is_named):
    audit = exact.audit(HAWK_DOVE, **claimed)
    (claim,) = audit
    assert claim.verdict == "refuted" and "read as zero-sum" in str(audit)
    assert ("--symmetric" in claim.explanation) == is_named
    assert exact.audit(HAWK_DOVE, symmetric=True, **claimed).ok == is_named


def first_axes(table, **options):
    _, figure = next(plots.draw(exact.solve(table, **options).theorem))
    return figure.axes[0]


def test_best_reply_lines_meet_at_the_equilibria():
    axes = first_axes("battle-of-the-sexes")
    row, column = (line.get_xydata().tolist() for line in axes.lines)
    assert row == [[0, 0], [0, 1 / 3], [1, 1 / 3], [1, 1]]
    assert column == [[0, 0], [2 / 3, 0], [2 / 3, 1], [1, 1]]
    assert sorted(axes.collections[0].get_offsets().tolist()) == [[0, 0], [2 / 3, 1 / 3], [1, 1]]


def test_the_simplex_marks_the_stable_points():
    axes = first_axes([[1, 0, 0], [0, 1, 0], [0, 0, -1]], symmetric=True)
    spots = {each.get_label(): each.get_offsets().tolist() for each in axes.collections}
    assert spots["evolutionarily stable"] == [[0, 0], [1, 0]]


@pytest.mark.parametrize("size", [2, 3])
def test_a_table_of_zeros_is_drawn(size):
    assert first_axes([[0] * size] * size).has_data()
