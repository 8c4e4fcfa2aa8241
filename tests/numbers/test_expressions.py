from fractions import Fraction

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import exact
from exact import ContinuousGame, InputError, Undecided
from exact.check.games.continuous.piecewise import read_piecewise
from exact.families.continuous.toml_file import from_toml
from exact.numbers.expressions import number_document
from tests.continuous_games import DUEL

x, y = sympy.symbols("x y")
HEAD = """kind = "continuous"
row = { variable = "x", range = ["0", "1"] }
column = { variable = "y", range = [0.0, 1] }
"""


@pytest.mark.parametrize(
    ("spelling", "meaning"),
    [
        ("2xy² − x", 2 * x * y**2 - x),
        ("-x^2 + -y**2", -(x**2) - y**2),
        ("2^3^2*x - 2^-1", 512 * x - sympy.S.Half),
        ("x/2*y - x/2/4", x * y / 2 - x / 8),
        ("0.1(x + 1)(y - 1e1)", (x + 1) * (y - 10) / 10),
        ("1 - x - y", 1 - x - y),
        ("x/10", 0.1 * x),
    ],
)
def test_spellings(spelling, meaning):
    assert ContinuousGame(spelling) == ContinuousGame(meaning)


def test_the_duel_three_ways():
    pieces = [(2 * x - 1, y > x), (1 - 2 * y**2, x > y), (x - y**2, True)]
    assert ContinuousGame(sympy.Piecewise(*pieces), (x, 0, 1), (y, 0, 1)) == DUEL
    text = '[[payoff]]\nwhen = "x < y"\nvalue = "2*x - 1"\n[[payoff]]\nwhen = "x > y"\n'
    assert from_toml(HEAD + text + 'value = "1 - 2*y^2"\n[[payoff]]\nvalue = "x - y^2"') == DUEL


def combined(templates, *parts):
    return st.builds(str.format, st.sampled_from(templates), *parts)


VALUES = st.recursive(
    st.sampled_from(["x", "y", "1", "2"]),
    lambda inner: combined(
        ["({} + {})", "({} - {})", "{} * {}", "abs({} - {})", "min({}, {})", "-max({}, {})"],
        inner,
        inner,
    ),
    max_leaves=3,
)
CONDITIONS = st.recursive(
    combined([f"{{}} {r} {{}}" for r in ("<", "<=", "==", "!=", ">=", ">")], VALUES, VALUES),
    lambda inner: combined(["({} and {})", "({} or {})", "(not ({} or {}))"], inner, inner),
    max_leaves=2,
)


@given(VALUES, CONDITIONS, VALUES)
def test_pieces_mean_what_python_means(first, condition, second):
    game = read_piecewise(ContinuousGame([(first, condition), second]).document())
    code = compile(f"{first} if {condition} else {second}", "", "eval")
    points = [Fraction(n, 2) for n in range(3)]
    for a, b in ((a, b) for a in points for b in points):
        assert game.payoff(a, b) == eval(code, {"x": a, "y": b})  # noqa: S307 (our own text)


def test_a_nested_piecewise():
    nested = 1 + sympy.Piecewise((x, (x < y) & (y < 1)), (sympy.Abs(y - 2), True))
    game = read_piecewise(ContinuousGame(nested).document())
    half = Fraction(1, 2)
    assert [game.payoff(*pair) for pair in ((0, half), (0, 1), (half, 0))] == [1, 2, 3]


@pytest.mark.parametrize(
    ("payoff", "message"),
    [
        ("x + * y", "character 5 of 'x \\+ \\* y': expected a number"),
        ("x + z", "character 5 .* unknown name 'z'; the variables are x and y"),
        ("__import__('os')", "character 1 .* unknown name '__import__'"),
        ("x.real", "character 2 .* expected an operator"),
        ("(x + y", "character 7 .* expected '\\)', and found the end"),
        ("", "character 1 .* found the end"),
        ("0,5*x", "character 2 .* expected an operator"),
        ("1/2x", "character 4 .* ambiguous"),
        ("1/x", "character 2 .* divided only by a number"),
        ("x/(1 - 1)", "character 2 .* division by zero"),
        ("x^y", "character 2 .* whole number"),
        ("x^0.5", "whole number"),
        ("sqrt(x)", "without roots"),
        ("x < y", "expected a formula"),
        ([("x", "y"), "y"], "payoff 1, when: .* expected a condition"),
        ([("x", "x < y")], "must have no condition"),
        (["x", "y"], "never apply"),
        ([], "no pieces"),
        (sympy.sin(x), "neither algebraic nor a piecewise polynomial"),
        (x + sympy.Piecewise((x, x < y)), "neither algebraic|last piece"),
    ],
)
def test_bad_formulas(payoff, message):
    with pytest.raises(InputError, match=message):
        ContinuousGame(payoff)


@pytest.mark.parametrize(
    "payoff",
    [
        "x^13",
        "9^9^9^9",
        "(x*y)^7*x^6",
        "10^100*x",
        "(" * 500 + "x" + ")" * 500,
        "-" * 5000 + "x",
        "x+" * 20_000 + "x",
        "+".join(f"abs(x - {n}*y)" for n in range(9)),
        "+".join(["(x + y + 1)^12"] * 1000),
    ],
    ids=lambda payoff: payoff[:12],
)
def test_limits(payoff):
    with pytest.raises(Undecided):
        ContinuousGame(payoff)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD, "lacks the key 'payoff'"),
        (HEAD + "payoff = ", "not valid TOML"),
        (HEAD + 'payoff =\u00a0"x"', "U+00A0 NO-BREAK SPACE"),
        (HEAD + "payoff = \u201cx\u201d", "U+201C LEFT DOUBLE QUOTATION MARK"),
        (HEAD + "payoff = true", "must be a string or a number"),
        (HEAD + '[[payoff]]\nif = "x < y"\nvalue = "x"', "payoff 1 has the unknown key 'if'"),
        (HEAD.replace('"y"', '"x"') + 'payoff = "x"', "both players' variables"),
        (HEAD.replace('"y"', '"max"') + 'payoff = "x"', "column: 'max' cannot be the name"),
        (HEAD.replace("0.0", "2") + 'payoff = "x"', "column: the range must increase"),
        (HEAD.replace("0.0", "-inf") + 'payoff = "x"', "column: '-inf' is not a number"),
        (HEAD.replace("0.0, ", "") + 'payoff = "x"', "column.range must be two numbers"),
        (HEAD.replace("continuous", "matrix"), "not 'matrix'"),
    ],
)
def test_bad_files(cli, text, message):
    result = cli("solve", "-", stdin=text)
    assert result.exit_code == 2 and message in result.stderr


def test_the_number_of_players():
    with pytest.raises(InputError, match="at least two"):
        exact.load("redraw:1")
    with pytest.raises(Undecided, match="20 players"):
        exact.load("redraw:21")


@pytest.mark.parametrize(
    ("number", "polynomial", "low"),
    [
        ("(√5 - 1)/2", "1 1 -1", "1/2"),
        ("4^(-1/3)", "4 0 0 -1", "1/2"),
        ("-3∛2/8", "256 0 0 27", "-1/2"),
        ("cbrt(-2)", "1 0 0 2", "-3/2"),
        (sympy.CRootOf(x**5 - x - 1, 0), "1 0 0 0 -1 -1", "1"),
    ],
)
def test_algebraic_numbers(number, polynomial, low):
    interval = [low, str(Fraction(low) + Fraction(1, 4))]
    assert number_document(number) == {"polynomial": polynomial.split(), "interval": interval}


def test_numbers_that_are_rational_or_bad():
    assert number_document("sqrt(3 + 2√2) - √2") == "1" and number_document("40%") == "2/5"
    for bad in ("sqrt(-2)", "1/(sqrt(3 + 2√2) - √2 - 1)", "pi", "2^√2", sympy.pi, "1 < 2"):
        with pytest.raises(InputError):
            number_document(bad)
    for large in ("9^9^9^9", "2^(1/1000)", "√2 + √3 + √5 + √7 + √11"):
        with pytest.raises(Undecided):
            number_document(large)
