import json
from fractions import Fraction
from random import Random

import pytest

import exact
from exact import GameTree, InputError, PolytopeGame
from tests.random_trees import play, pure_strategies, random_tree

# The row player's optima in Kuhn poker: bluff with a, bet the king with 3a, call with a + 1/3.
KUHN_ROW = (
    "J:check={},J:bet={},J check bet:fold=1,Q:check=1,Q check bet:fold={},Q check bet:call={},"
    "K:check={},K:bet={},K check bet:call=1"
)
POLYTOPE = PolytopeGame([[3, -1], [-2, 1]], [[1, 1]], [2], [[1, 1]], [1], ["up", "down"])


def claim(game, **given):
    (only,) = exact.audit(game, **given)
    return only


@pytest.mark.parametrize(
    ("digits", "verdict"),
    [
        ("2/3 1/3 1/3 2/3 0 1", "proved"),
        ("0.9 0.1 17/30 13/30 0.7 0.3", "proved"),
        ("0.667 0.333 0.333 0.667 0 1", "rounded"),
        ("0.666 0.333 0.333 0.666 0 1", "rounded"),
        ("0.877 0.123 0.543 0.457 0.630 0.370", "rounded"),
        ("0.876543211 0.123456789 0.543209878 0.456790122 0.629629633 0.370370367", "rounded"),
        ("0.876543211 0.123456789 0.543209878 0.456790122 0.629629627 0.370370373", "refuted"),
        ("0.877 0.123 0.540 0.460 0.630 0.370", "refuted"),
        ("1/2 1/2 1/3 2/3 0 1", "refuted"),
        ("0.6666666666666666 0.33333333333333337 1/3 2/3 0 1", "refuted"),
        ("0.8 1/5 7/15 8/15 0.4 0.6", "proved"),
        ("4/5 1/5 7/15 8/15 0.3 0.7", "refuted"),
    ],
)
def test_kuhn_strategies(digits, verdict):
    assert claim("kuhn", row=KUHN_ROW.format(*digits.split())).verdict == verdict


def test_an_optimum_at_the_open_end_of_the_digits_does_not_count():
    def game(size):
        rows = {
            i: exact.Decision("column", "x", {j: int(i == j) for j in range(size)})
            for i in range(size)
        }
        return GameTree(exact.Decision("row", "x", rows))

    assert claim(game(4), row="0.24,0.25,0.25,0.25").verdict == "refuted"
    assert claim(game(3), column="0.33,0.33,0.33").exact == {
        "x": dict.fromkeys("012", Fraction(1, 3))
    }


def test_exploitability_of_uniform_play(cli):
    result = cli(
        "audit", "kuhn", "--row", "uniform", "--column", "uniform", "--value=-0.056", "--json"
    )
    row, column, value = json.loads(result.stdout)["claims"]
    assert result.exit_code == 1 and (value["verdict"], value["exact"]) == ("rounded", "-1/18")
    assert (row["guarantee"], row["loss"], row["reply"]["J bet"]) == ("-5/12", "13/36", "fold")
    assert (column["guarantee"], column["loss"]) == ("1/2", "5/9")


def test_random_trees():
    """Printed optima are never refuted, and guarantees agree with trying every reply."""
    random, verdicts = Random(7), set()
    for _ in range(60):
        game = GameTree(root := random_tree(random))
        if not all(0 < len(sets) < 7 for sets in game.sets):
            continue
        for side, other, worst in (("row", "column", min), ("column", "row", max)):
            optimum = getattr(exact.solve(game), side)
            digits = {n: {a: f"{float(p):.1f}" for a, p in m.items()} for n, m in optimum.items()}
            verdicts.add(claim(game, **{side: digits}).verdict)
            even = {name: dict.fromkeys(m, Fraction(1, len(m))) for name, m in optimum.items()}
            replies = pure_strategies(game.sets[other == "column"])
            expected = worst(play(root, {side: even, other: reply}) for reply in replies)
            assert claim(game, **{side: "uniform"}).guarantee == expected
    assert verdicts == {"proved", "rounded"}


def test_a_claims_file(cli, tmp_path):
    (tmp_path / "solved.json").write_text(cli("solve", "kuhn", "--json").stdout)
    (tmp_path / "k.claims.toml").write_text(
        'game = "kuhn"\n'
        '[[claim]]\nrow = "solved.json"\ncolumn = "solved.json"\nexpect = "proved"\n'
        '[[claim]]\nkind = "payoff"\nrow = "uniform"\ncolumn = "uniform"\nvalue = "1/8"\n'
        '[[claim]]\nkind = "guarantee"\nvalue = "-1/3"\nrow = {J = "bet", Q = "bet", K = "bet"}\n'
    )
    assert cli("audit", "k.claims.toml", "-o", "proofs").exit_code == 0
    assert cli("verify", *(tmp_path / "proofs").iterdir(), "--game", "kuhn").exit_code == 0


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("J:bet=1,Q:bet=1", "'K' needs probabilities, as in 'K:check=1'"),
        ("J:bet=1,Q:bet=1,K:check=1", "'K check bet' needs probabilities"),
        ("J:bet=1/2,Q:bet=1,K:bet=1", "information set 'J': the probabilities sum to 1/2"),
        ("J:bot=1", "did you mean 'J:bet'"),
        ({"A": "bet"}, "no information set 'A'"),
        ([[1, 0]], "1 lists for 6 information sets"),
        ("1,0", "2 probabilities for 12"),
        ("absent.json", "cannot read"),
    ],
)
def test_faulty_behaviour(row, reason):
    with pytest.raises(InputError, match=reason):
        exact.audit("kuhn", row=row)


@pytest.mark.parametrize(
    ("given", "verdict"),
    [
        ({"value": "2/7"}, "proved"),
        ({"row": "6/7,8/7"}, "proved"),
        ({"row": "down=1.143,up=0.857"}, "rounded"),
        ({"column": "0.285,0.714"}, "rounded"),
        ({"row": "0.86,1.140"}, "refuted"),
        ({"column": "0.30,0.70"}, "refuted"),
        ({"column": "y[0]=1"}, "refuted"),
    ],
)
def test_polytope_verdicts(given, verdict):
    assert claim(POLYTOPE, **given).verdict == verdict


def test_polytope_details():
    refuted = claim(POLYTOPE, row="1,1")
    assert (refuted.guarantee, refuted.reply) == (0, (0, 1))
    assert claim(POLYTOPE, row="0.86,1.14").exact == (Fraction(6, 7), Fraction(8, 7))
    for row, reason in (("1,0", "gives 1, not 2"), ("0.5,0.5", "no point"), ("3,-1", "negative")):
        with pytest.raises(InputError, match=reason):
            exact.audit(POLYTOPE, row=row)
