"""Gambit's and lrsnash's files. Every sample here was written for these tests."""

import json
from fractions import Fraction

import pytest

import exact
from exact import BimatrixGame, InputError, InputWarning, MatrixGame, Undecided
from exact.formats.options import ReadOptions
from exact.reading import read_text
from exact.writing import write_game
from tests.support import SHARED, needs_shared

NFG = 'NFG 1 R "" { "A" "B" }'
EFG = 'EFG 2 R "" { "A" "B" }\n'
PAIR = BimatrixGame([[1, 2, 3], [4, 5, 6]], [[0, 0, 1], [7, 0, 0]])
INDEX = SHARED / "gambit/expected.json"
EXPECTED = json.loads(INDEX.read_text()) if INDEX.exists() else {}


def read(text, **options):
    return read_text(text, ReadOptions(**options))


@needs_shared
@pytest.mark.parametrize("name", EXPECTED)
def test_gambits_own_files(cli, name):
    path, expected = INDEX.with_name(name), EXPECTED[name]
    if "unsupported" in expected and expected["unsupported"] != "imperfect recall":
        pytest.skip("gambit-more/ has this game, with its answer")
    if "unsupported" in expected:
        result = cli("solve", path)
        assert result.exit_code == 3 and expected["unsupported"] in result.stderr
        return
    game = exact.load(path)
    assert read(write_game(game, path.suffix[1:])) == game
    if "value" in expected:
        assert exact.solve(game).value == Fraction(expected["value"])


@pytest.mark.parametrize(
    "text",
    [
        NFG + " { 2 3 } 1 0 4 7 2 0 5 0 3 1 6 0",
        'NFG 1 D "a \\"title\\" {"\n{"A""B"}{2 3}"two\nlines"\n1.0 0, 8/2 7 2e0 0 5 -0 3 1 .6E1 0',
        NFG + '{2 3} {{"" 1,0} {"" 4 7} {"" 2,0,} {"" 5,0} {"" 3,1} {"" 6,0}} 1 2 3 4 5 6',
        "# from OpenSpiel\n" + NFG + " { 2 3 } 1 0 4 7 # first column\n2 0 5 0 3 1 6 0",
        "2 3\n\n1 2 3\n4 5 6\n\n0 0 1\n7 0 0\n",
        "2 3\n1 2 3\n4 5 6\n0 0 1\n7 0 0",
        "# lrsnash\n 2\t3 \n1 2 3 4 5 6\n0 0 1 14/2 0 0.0",
    ],
)
def test_spellings_of_one_pair(text):
    assert read(text) == PAIR


def test_outcome_zero_and_repeated_labels():
    game = read(NFG + '{ {"x" "x"} {"" "a\\"b\\c"} } "" { {"win" 1/2, -0.5} } 1 0 0 1')
    assert game == MatrixGame([["1/2", 0], [0, "1/2"]], ["x", "x"], ["", 'a"b\\c'])


def test_inner_outcomes_add_and_descriptions_may_be_left_out():
    game = read(
        EFG + 'p "" 2 7 "" {"x" "x"} 1 "fee" {10 -9} p "" 1 7 "s" {"" "1"} 0 t "" 2 "" {1,-1} '
        't "" 0 p "" 1 7 0 t "" 0 t\n""\n2'
    )
    solution = exact.solve(game)
    assert solution.payoffs == (Fraction(21, 2), Fraction(-19, 2))
    half = Fraction(1, 2)
    assert solution.row == {"s": {"1'": half, "1": half}}
    assert solution.column == {"7": {"x (#1)": half, "x (#2)": half}}
    assert "Row player, A" in str(solution)


def test_chances_printed_from_floats_are_fractions(cli, tmp_path):
    deal = '"" {' + ' "" 0.3333333333333333' * 3 + "} 0\n"
    ends = 't "" 1 "" {9.0 -9.0}' + ' t "" 0' * 4
    (tmp_path / "g.efg").write_text(f'{EFG}c "" 1 {deal}c "" 2 {deal}{ends}')
    result = cli("solve", "g.efg", "--json")
    assert json.loads(result.stdout)["value"] == "1" and not result.stderr


def test_a_deep_file():
    turns = (
        f'p "" {1 + k % 2} {k} "" {{"stop" "on"}} 0 t "" {1 + k % 2}\n' for k in range(2, 5000)
    )
    start = 'p "" 1 0 "" {"a" "b" "c"} 0 t "" 1 "" {0 0} t "" 2 "" {1 -1}\n'
    game = read(EFG + start + "".join(turns) + 't "" 1')
    assert exact.solve(game).value == 1 and read(write_game(game, "efg")) == game


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('NFG 2 R "" {}', "line 1, column 5: expected the version number 1"),
        ('NFG 1 X "" {}', "line 1, column 7: expected R or D"),
        ('NFG 1 R "open', "line 1, column 9: this quotation mark is never closed"),
        (NFG + "{ 0 1 }", "column 25: expected a positive number"),
        (NFG + "{ {} 1 }", "at least one strategy"),
        (NFG + "{ 1 1 1 }", "expected } after the two players' strategies"),
        (NFG + "{ 1 2 }\n1 2 3\n", "line 2, column 6: expected payoff 4 of 4, and found the end"),
        (NFG + "{ 1 1 }\n1 2 3", "line 2, column 5: expected the end of the file"),
        (NFG + "{ 1 1 }\n1 1/0", "line 2, column 3: '1/0' divides by zero"),
        (NFG + '{ 1 1 }\n{ { "" 1 2 } } 2', "line 2, column 16: expected an outcome from 0 to 1"),
        (NFG + '{ 1 1 }\n{ { "" 1 2 } } 1 1', "expected the end of the file"),
        (NFG + '{ 1 1 }\n{ { "" 1 } } 1', "column 10: expected player 2's payoff"),
        (EFG + 'x "" 0', "line 2, column 1: expected a node"),
        (EFG + 'p "" 3 1', "line 2, column 6: expected the player's number"),
        (EFG + 'p "" 1 1 0', "the name of player 1's information set 1, which is new"),
        (EFG + 'p "" 1 1 "" {} 0', "line 2, column 13: .* at least one action"),
        (EFG + 'p "" 1 1 "" {"a"} 0', "expected a node.* the end of the file"),
        (EFG + 't "" 0\nt "" 0', "line 3, column 1: expected the end of the file"),
        (EFG + 't "" 0 "" {1 -1}', "outcome 0 stands for no outcome"),
        (EFG + 't "" 1 "" {1 -1 0}', "expected } after the 2 players' payoffs"),
        (EFG + 'c "" 1 "" {"" 0.5 "" 0.4} 0', "line 2, column 11: the probabilities sum to 9/10"),
        (EFG + 'c "" 1 "" {"a" "b"} 0', "column 16: expected the action's probability"),
        (
            EFG + 'p "" 1 1 "" {"a"} 1 "" {1 1}\nt "" 1 "" {2 2}',
            "line 3, column 8: outcome 1 differs from its description at line 2, column 21",
        ),
        (EFG + 'p "" 1 1 "" {"a"} 0 p "" 1 1 "" {"a" "b"} 0', "information set 1 differs"),
        ("2 3\n1 2 3\n4 5 6\n0 0 1", "line 4, column 6: expected payoff 10 of 12.*--format table"),
        ("2 2\n\n1 2\n4 5\n\n0 0", "expected payoff 7 of 8"),
        ("2 2\n\n1 2,5\n4 5\n\n0 0\n7 0", "expected the end of the file after payoff 8"),
        ("2 2\n1 2\n4 5\n0 0\n7 0", "add --format table or --format lrsnash"),
    ],
)
def test_faults_are_placed(text, reason):
    with pytest.raises(InputError, match=reason):
        read(text)


@pytest.mark.parametrize("text", [NFG + "{ 99999 99999 }", NFG + "{1 1} 1e999999 0"])
def test_limits(text):
    with pytest.raises(Undecided):
        exact.solve(read(text))


def test_two_columns_are_lrsnash_only_on_evidence(cli):
    pair, text = BimatrixGame([[1, "5/2"], [4, 5]], [[0, 0], [7, 0]]), "2 2\n1 2.5\n4 5\n0 0\n7 0"
    assert read(text, format="lrsnash") == read(text.replace("4 5", "4 5\n")) == pair
    assert read(text, format="table").shape == (5, 2)
    assert cli("solve", "-", "--format", "lrsnash", stdin=text).exit_code == 0
    assert read("1 1\n3 4").shape == (2, 2) and read("2 2\n3 4\n5 6").shape == (3, 2)
    for start in ("1 2", "2 1"):
        assert read(f"{start}\n3 4\n0 6").shape == (3, 2)
    for cut in ("2 2\n3 0\n5 1\n3 5", "2 2\n\n3 0"):
        with pytest.raises(InputError, match="cut short; add --format table or --format lrsnash"):
            read(cut)
    with pytest.warns(InputWarning, match="text outside the two tables was skipped"):
        assert read("2 2\n\n1 2.5\n4 5\n\n0 0\n7 0\n\nfrom page 3, table 2") == pair


@pytest.mark.parametrize("title", ["game", "* my game\n"])
def test_a_title_does_not_make_lrsnash_input_a_table(title):
    with pytest.warns(InputWarning, match="text outside the two tables was skipped"):
        game = read(f"{title}\n2 2\n\n1 2\n4 5\n\n0 0\n7 0\n")
    assert game == BimatrixGame([[1, 2], [4, 5]], [[0, 0], [7, 0]])


def test_truncated_lrsnash_input_is_not_a_table():
    with pytest.raises(InputError, match="expected payoff 11 of 12"):
        read("3 2\n1 2\n3 4\n5 6\n\n1 2\n3 4\n")
