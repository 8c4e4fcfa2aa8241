import json
import random
from fractions import Fraction

import pytest
import sympy
from sympy import sqrt

import exact
from exact import ContinuousGame, InputError, best_reply, payoff
from tests.continuous_games import DISTANCE, DUEL, GOLDEN

G, HALF = (sqrt(5) - 1) / 2, Fraction(1, 2)


def test_replies_in_the_redraw_game():
    reply = best_reply("redraw:2", column="1/2")
    assert (reply.reply, reply.value) == (Fraction(7, 12), Fraction(97, 192))
    assert best_reply("redraw:2", row=HALF).value == Fraction(95, 192)
    assert best_reply("redraw:2", column=G).reply == G
    assert best_reply("redraw:3", column=HALF).reply == (sqrt(33) + 6) / 18


def test_payoffs_of_irrational_strategies():
    assert payoff("redraw:2", GOLDEN, "1/2").value == (13 * sqrt(5) - 21) / 16
    assert payoff(DISTANCE, "√2/2", "√3/3").value == sympy.Rational(5, 6) - sqrt(6) / 3
    solution = exact.solve("redraw:3")
    assert payoff("redraw:3", solution.row, solution.column).value == Fraction(1, 3)


def test_every_best_reply_is_listed():
    result = best_reply(DISTANCE, column=HALF).to_json()
    assert [span["range"] for span in result["replies"]] == [["0", "0"], ["1", "1"]]
    window = best_reply(ContinuousGame([(1, "y < x < y + 1/4"), 0]), column=HALF)
    assert window.to_json()["replies"] == [{"range": ["1/2", "3/4"], "ends": "()"}]
    assert window.reply == Fraction(5, 8)


def test_no_reply_is_best_at_a_jump():
    reply = best_reply(DUEL, column="3/4")
    assert (reply.reply, reply.value) == (None, HALF)
    assert reply.to_json()["limits"] == [{"approach": "below", "at": "3/4"}]
    assert "none, though replies just below 3/4" in str(reply)


@pytest.mark.parametrize(("player", "name"), [(None, "a"), ("column", "b")])
def test_the_redraw_formula(player, name):
    s = sympy.Symbol(name)
    (low, _), (high, above) = best_reply("redraw:2", player=player).reply.args
    assert (low, high) == ((s**2 + s + 1) / (2 * s + 2), (s**2 - s + 1) / (2 * s))
    assert above.as_set() == sympy.Interval.Lopen(G, 1)


def test_a_formula_where_no_reply_is_best():
    pieces = best_reply(DUEL).to_json()["pieces"]
    assert [(piece["formula"], piece["approach"]) for piece in pieces] == [
        ("1", "at"),
        ("y", "below"),
    ]


@pytest.mark.parametrize("seed", range(6))
def test_formulas_agree_with_single_replies(seed):
    generator = random.Random(seed)
    terms = (f"{generator.randint(-3, 3)}*x^{i}*y^{j}" for i in range(3) for j in range(3))
    game = ContinuousGame(" + ".join([*terms, "-abs(x - y)"]), ("x", -1, 1))
    formula = best_reply(game).reply
    for y in (Fraction(n, 4) for n in range(5)):
        assert payoff(game, formula.subs("y", y), y).value == best_reply(game, column=y).value


def test_a_formula_with_roots_is_undecided():
    with pytest.raises(exact.Undecided, match="rational function of a"):
        best_reply("redraw:3")


def test_tables_and_search():
    reply = best_reply([[3, -1], [-2, 1]], row=[HALF, HALF])
    assert (reply.reply, reply.value) == ("2", 0)
    assert payoff("rps", "rock", "paper=1/4,scissors=3/4").value == HALF
    assert best_reply("search:3", row="uniform").reply == (2, 1, 3)
    assert best_reply("search:3", column=[2, 1, 3]).value == 2
    assert payoff("search:3", "1", "2 1 3=3/5,1 3 2=2/5").value == Fraction(8, 5)
    solution = exact.solve("search:5")
    assert payoff("search:5", solution.row, solution.column).value == Fraction(20, 9)


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("reply rps", 2, "give the row or the column strategy"),
        ("reply rps --row rock --column rock", 2, "not both"),
        ("reply rps --row rock --player row", 2, "replies to a column strategy"),
        ("reply rps --row 0.33,0.33,0.33", 2, "sum to exactly 1"),
        ("payoff search:3 --row 1 --column 2", 2, "needs the guesser's trees"),
        ("reply redraw:2 --row 2", 2, "row: 2 is outside the range 0 to 1"),
        ("reply redraw:2 --row 0,1", 2, "number=probability pairs"),
        ("reply redraw:2 --row 0=0.33,1=0.66", 2, "sum to exactly 1"),
        ("reply redraw:2 --row 0=2,1=-1", 2, "is negative"),
        ("reply redraw:2 --row sqrt(2", 2, "row: character 7"),
        ("reply redraw:3 --row 1/2", 2, "give that as the column"),
        ("payoff redraw:3 --row 0 --column 0=1/2,1=1/2", 2, "the one cutoff"),
        ("payoff kuhn --row 1 --column uniform", 2, "there is no strategy"),
    ],
)
def test_bad_requests(cli, arguments, code, message):
    result = cli(*arguments.split())
    assert result.exit_code == code and message in result.stderr


def test_a_missing_strategy():
    with pytest.raises(InputError, match="column player's strategy is missing"):
        payoff("rps", "rock", None)


def test_the_commands_save_certificates(cli):
    result = cli("reply", "redraw:2", "--column", "0", "--json", "-o", "reply.cert.json")
    assert json.loads(result.stdout)["reply"] == "1/2"
    assert (
        "Payoff: 5/8" in cli("payoff", "redraw:2", "--row", ".5", "--column", 0, "-o", "p").stdout
    )
    assert cli("verify", "reply.cert.json", "p", "--game", "redraw:2").exit_code == 0
