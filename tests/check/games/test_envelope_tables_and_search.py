"""Each condition on the envelope, on matrices and on search has a forgery that only it catches."""

import json
import sys
from fractions import Fraction
from random import Random

import pytest

from exact import check
from exact.check import Rejected, Undecided
from exact.check.core import numerals
from exact.check.core import shapes as fields
from exact.check.core import work as limits
from exact.check.games.normal_form import matrix, table
from tests.support import DELETE, forged

MATRIX = {
    "format": "exact/1",
    "game": {
        "kind": "matrix",
        "payoffs_for": "row",
        "row_labels": ["up", "down"],
        "payoffs": [["3", "-1"], ["-2", "1"]],
    },
    "claim": {"value": "1/7"},
    "proof": {"row": ["3/7", "4/7"], "column": ["2/7", "5/7"]},
}
SEARCH = {
    "format": "exact/1",
    "game": {"kind": "search", "n": 3},
    "claim": {"value": "9/5"},
    "proof": {
        "row": ["2/5", "1/5", "2/5"],
        "column": [
            {"probability": "3/5", "guesses": [2, 1, 3]},
            {"probability": "1/5", "guesses": [1, 3, 2]},
            {"probability": "1/5", "guesses": [3, 1, 2]},
        ],
    },
}
BID_ONE = ["0", "1", *["0"] * 98]
NUMFIELD = {
    "format": "exact/1",
    "game": {"kind": "numfield", "k": 1},
    "claim": {"value": "0"},
    "proof": {"row": BID_ONE, "column": BID_ONE},
}


def test_the_originals_are_accepted():
    assert "[[3,-1],[-2,1]] (row player maximises) is 1/7" in str(check.verify(MATRIX))
    assert "search game on 1 to 3 is 9/5" in str(check.verify(SEARCH))
    assert "Numfield with K = 1" in str(check.verify(NUMFIELD))


@pytest.mark.parametrize(
    ("original", "changes", "reason"),
    [
        (MATRIX, {"format": "exact/2"}, "format must be one of"),
        (MATRIX, {"note": "trust me"}, "unknown key 'note'"),
        (MATRIX, {"proof": DELETE}, "lacks the key 'proof'"),
        (MATRIX, {"proof": ["row", "column"]}, "proof must be an object"),
        (MATRIX, {"game": []}, "game must be an object"),
        (MATRIX, {"claim": [["value", "1/7"]]}, "claim must be an object"),
        (MATRIX, {"game.kind": "chess"}, "game.kind must be one of"),
        (MATRIX, {"claim.kind": "hunch"}, "claim.kind must be one of"),
        (MATRIX, {"game.note": ""}, "game has the unknown key"),
        (MATRIX, {"claim.note": ""}, "claim has the unknown key"),
        (MATRIX, {"proof.note": ""}, "proof has the unknown key"),
        (MATRIX, {"game.payoffs": []}, "is empty"),
        (MATRIX, {"game.payoffs": [[]]}, "is empty"),
        (MATRIX, {"game.payoffs.1": ["-2", "1", "9"]}, "3 entries and needs 2"),
        (MATRIX, {"game.payoffs.1": "21"}, "must be a list"),
        (MATRIX, {"game.payoffs.1.1": ["1"]}, r"payoffs\[1\]\[1\] must be a rational"),
        (MATRIX, {"game.payoffs_for": "both"}, "payoffs_for must be one of"),
        (MATRIX, {"game.row_labels": ["up"]}, "1 entries and needs 2"),
        (MATRIX, {"game.row_labels.0": 1}, "must be a string"),
        (MATRIX, {"claim.value": "2/7"}, "yields 1/7 against column 1, 1/7 below the claimed 2/7"),
        (
            MATRIX,
            {"claim.value": "0"},
            "1/7 against row 1 .labelled 'up'., 1/7 above the claimed 0",
        ),
        (MATRIX, {"proof.row": ["1", "0"]}, "yields -1 against column 2"),
        (MATRIX, {"proof.column": ["0", "1"]}, "yields 1 against row 2 .labelled 'down'."),
        (MATRIX, {"proof.row": ["6/7", "8/7"]}, "sums to 2, not 1"),
        (MATRIX, {"proof.column": ["0", "0"]}, "sums to 0, not 1"),
        (MATRIX, {"proof.row": ["2", "-1"]}, r"row\[1\] is negative"),
        (MATRIX, {"proof.row": ["3/7", "4/7", "0"]}, "3 entries and needs 2"),
        (MATRIX, {"claim.value": "2/14"}, "lowest terms"),
        (MATRIX, {"game.payoffs.0.0": "3/1"}, "lowest terms"),
        (MATRIX, {"game.payoffs.0.0": "3,4"}, "must be a rational"),
        (MATRIX, {"game.denominator": "2"}, "yields 1/14 against column 1"),
        (MATRIX, {"game.denominator": "0"}, "positive whole number"),
        (MATRIX, {"game.denominator": "-1", "claim.value": "-1/7"}, "positive whole number"),
        (MATRIX, {"game.denominator": "3/2", "claim.value": "1/21"}, "positive whole number"),
        (MATRIX, {"game.denominator": 1}, "must be a rational"),
        (NUMFIELD, {"game.k": 2}, "below the claimed 0"),
        (NUMFIELD, {"game.k": True}, "must be an integer"),
        (NUMFIELD, {"game.k": -1}, "must be an integer"),
        (SEARCH, {"game.n": 0}, "must be an integer"),
        (SEARCH, {"proof.row": ["1/3"] * 3}, "5/3 against opening with 2"),
        (SEARCH, {"proof.column.1.guesses": [1, 2, 3]}, "2 against hiding at 3, 1/5 above"),
        (
            SEARCH,
            {"proof.column.0.guesses": [2, 3, 1]},
            r"guesses\[1\] must be a guess from 1 to 1",
        ),
        (SEARCH, {"proof.column.0.guesses": [2, 1, 2]}, "must be a guess from 3 to 3"),
        (SEARCH, {"proof.column.0.guesses": [2, True, 3]}, "must be a guess"),
        (SEARCH, {"proof.column.0.guesses": [2, 1]}, "2 entries and needs 3"),
        (SEARCH, {"proof.column.0.depths": [1, 1, 1]}, "unknown key 'depths'"),
        (SEARCH, {"proof.column.0.probability": "1/5"}, "sums to 3/5"),
        (SEARCH, {"proof.column": []}, "sums to 0"),
        # The hider beats the one tree listed, but not every tree.
        (
            SEARCH,
            {
                "claim.value": "2",
                "proof.row": ["1", "0", "0"],
                "proof.column": [{"probability": "1", "guesses": [2, 1, 3]}],
            },
            "yields 1 against opening with 1",
        ),
    ],
)
def test_forgery(original, changes, reason):
    with pytest.raises(Rejected, match=reason):
        check.verify(forged(original, changes))


@pytest.mark.parametrize(
    "spelling",
    ["+3", "03", "3 ", "3\n", "3.0", "3e0", "1_0", "٣", "-0", "3/0", "3/-1", "", 3, None],
)
def test_only_canonical_numbers(spelling):
    with pytest.raises(Rejected, match="must be a rational"):
        check.verify(forged(MATRIX, {"game.payoffs.0.0": spelling}))


@pytest.mark.parametrize(
    ("new", "reason"),
    [
        (b'"n": 4, "n": 3', "appears twice"),
        (b'"n": 3.0', "JSON number 3.0"),
        (b'"n": NaN', "JSON number NaN"),
        (b'"n": ' + b"9" * 5000, "JSON number 999"),
        (b'"n": ' + b"[" * 200_000, "nested deeper"),
        (b'"n": ', "not JSON"),
        (b'"\xff": 3', "not JSON"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_malformed_json(new, reason):
    with pytest.raises(Rejected, match=reason):
        check.verify(json.dumps(SEARCH).encode().replace(b'"n": 3', new))


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"payoffs.1.0": "-5/2"}, "row 2, column 1 is -2 where -5/2 was expected"),
        ({"payoffs": [["3"], ["-2"]]}, "expected a 2x1 table"),
        ({"payoffs_for": "column"}, "column player was expected to maximise"),
        ({"constant_sum": "4"}, "expected to sum to 4"),
        ({"row_labels": ["down", "up"]}, "labelled 'up' where 'down' was expected"),
    ],
)
def test_binding_to_another_table(changes, reason):
    with pytest.raises(Rejected, match=reason):
        check.verify(MATRIX, game=forged(MATRIX["game"], changes))


def test_a_denominator_divides_every_payoff_and_is_part_of_the_name():
    halved = forged(MATRIX, {"game.denominator": "2", "claim.value": "1/14"})
    assert "[[3,-1],[-2,1]]/2 (row player maximises) is 1/14" in str(check.verify(halved))
    same = {**halved["game"], "denominator": "8", "payoffs": [["12", "-4"], ["-8", "4"]]}
    assert check.verify(halved, same).value == check.verify(halved).value
    with pytest.raises(Rejected, match="column 1 is 3/2 where 3 was expected"):
        check.verify(halved, MATRIX["game"])
    wide = [["1"] * 100]
    assert matrix.read_table(wide, "", 2).name != matrix.read_table(wide, "", 3).name


@pytest.mark.parametrize("player", [0, 1])
@pytest.mark.parametrize("sign", [1, -1])
def test_short_weights_never_hide_the_best_reply(player, sign):
    random = Random(0)
    for _ in range(100):
        table = matrix.read_table(
            [[str(random.randint(-2, 2)) for _ in "abcd"] for _ in "abcd"], ""
        )
        # Nearly equal weights, so that the dropped bits decide.
        weights = [2**60 + random.randint(-(2**33), 2**33) for _ in "abcd"]
        strategy = [Fraction(weight, sum(weights)) for weight in weights]
        payoffs, denominator = table.against(player, strategy)
        worst = sign * min(sign * payoff for payoff in payoffs)
        expected = Fraction(worst, denominator), payoffs.index(worst)
        assert table.worst(player, strategy, sign) == expected


def test_binding():
    unlabelled = forged(MATRIX["game"], {"row_labels": DELETE})
    assert check.verify(MATRIX, game=unlabelled, value="1/7").value * 7 == 1
    for other in (MATRIX["game"], {"kind": "search", "n": 4}):
        with pytest.raises(Rejected, match="about another game"):
            check.verify(SEARCH, game=other)
    with pytest.raises(Rejected, match="not the expected 2: they differ by 1/5"):
        check.verify(SEARCH, value="2")


@pytest.mark.parametrize(
    ("module", "cap", "certificate"),
    [
        (fields, "MAX_BYTES", MATRIX),
        (numerals, "MAX_DIGITS", MATRIX),
        (numerals, "MAX_BITS", MATRIX),
        (numerals, "MAX_SCALED_BITS", MATRIX),
        (table, "MAX_CELLS", MATRIX),
        (limits, "MAX_WORK", MATRIX),
        (limits, "MAX_WORK", SEARCH),
    ],
)
def test_a_cap_is_undecided(monkeypatch, module, cap, certificate):
    monkeypatch.setattr(module, cap, 2)
    with pytest.raises(Undecided):
        check.verify(json.dumps(certificate).encode())


@pytest.mark.parametrize("side", [0, 1])
def test_each_side_of_a_search_counts_its_work(monkeypatch, side):
    theorem = check.verify(SEARCH)
    monkeypatch.setattr(limits, "MAX_WORK", 2)
    with pytest.raises(Undecided):
        theorem.game.best_reply(side, theorem.facts.strategies[side])


def test_a_huge_search_game_is_undecided():
    with pytest.raises(Undecided):
        check.verify(forged(SEARCH, {"game.n": 10**9}))


def test_only_the_checker_makes_a_theorem():
    with pytest.raises(TypeError):
        check.Theorem("1 = 2", None, "value", None, {}, object())


def test_long_numbers_leave_the_conversion_limit_alone():
    before = sys.get_int_max_str_digits()
    spelling = "-1" + "0" * 9000 + "7/3"
    assert numerals.text(numerals.read_rational(spelling, "")) == spelling
    assert sys.get_int_max_str_digits() == before
