"""Symbols as people type them, and assumptions that are wrong."""

from fractions import Fraction as F

import pytest
import sympy

import exact
from exact import Chance, Decision, GameTree, InputError, StrategicGame, Undecided
from exact.formats.assumptions import read_assumptions
from exact.render.formulas import conditions_text, formula_text

a, b, p = sympy.symbols("a b p")
LATEX = r"""\begin{tabular}{l|cc} & \text{Hawk} & Dove \\ \hline
\textbf{Hawk} & $\left(\frac{\alpha-c_{1}}{2}, \dfrac{\alpha - c_1}{2}\right)$ & $\alpha, 0$ \\
Dove & $(0,\alpha)$ & $\frac12\alpha, \tfrac{\alpha}{2}$ \end{tabular}"""
FILES = [
    LATEX,
    ',Hawk,Dove\nHawk,"(α-c1)/2, (α-c1)/2","α, 0"\nDove,"0, α","α/2,α/2"\n',
    "| | Hawk | Dove |\n|-|-|-|\n| Hawk | ((α − c₁)/2, (α − c₁)/2) | (α, 0) |\n"
    "| Dove | (0, α) | (α/2, α/2) |\n",
    'NFG 1 R "" { "1" "2" } { 2 2 }\n(alpha-c_1)/2 (alpha-c_1)/2 0 alpha alpha 0 alpha/2 alpha/2\n',
]


def written(tmp_path, text):
    (path := tmp_path / "game.txt").write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize("text", FILES)
@pytest.mark.parametrize("assume", ["0 < alpha < c1", r"0 < \alpha < c_{1}", ["α > 0", "c₁ > α"]])
def test_one_game_in_many_spellings(tmp_path, text, assume):
    game = exact.load(written(tmp_path, text), assume=assume)
    at = dict(zip(game.assumptions.names, (F(1), F(5)), strict=True))
    assert [[x.at(at) for x in cell] for cell in game.entries] == [
        [-2, -2],
        [1, 0],
        [0, 1],
        [0.5, 0.5],
    ]


def test_numbers_for_greek_symbols(tmp_path):
    game = exact.load(written(tmp_path, LATEX), parameter="α=2,c₁=6")
    assert game.row_payoffs == ((-2, 2), (0, 1))


@pytest.mark.parametrize(
    ("text", "plain", "latex"),
    [
        (r"\frac{p(1-p)}{2\delta}", "p*(1 - p)/(2*δ)", r"\frac{p (1 - p)}{2 \delta }"),
        (r"2\frac{1}{2} p", "5*p/2", r"\frac{5 p}{2}"),
        (r"pV_{H}^{2}\cdot 3", "3*p*V_H^2", "3 p V_{H}^{2}"),
        ("[1 - p]E - 1e-1E", "E*(9 - 10*p)/10", r"\frac{E (9 - 10 p)}{10}"),
        ("2 - 2p", "2 - 2*p", "2 - 2 p"),
    ],
)
def test_formulas_in_and_out(text, plain, latex):
    assumed = read_assumptions(r"0 < p < 1, \delta > 0, V_H, E")
    shown = formula_text(assumed.symbols.read(text), assumed.names)
    assert (shown, shown.latex) == (plain, f"${latex}$")


def test_a_condition_is_solved_for_a_probability():
    assumed = read_assumptions("T > R > P, 0 < d < 1")
    wanted = read_assumptions("T, R, P, R >= (1 - d) T + d P").conditions
    assert conditions_text(wanted, assumed.names, assumed.conditions) == "d ≥ (T - R)/(T - P)"


def test_names_that_sympy_has_other_uses_for():
    result = exact.solve([["E", "S"], ["N", "C"]], symmetric=True, assume="N > E > C > S")
    assert result.payoffs == (sympy.Symbol("C"),) * 2


def test_sympy_symbols_may_be_named_for_latex_and_carry_their_signs():
    alpha, beta = sympy.Symbol(r"\alpha", positive=True), sympy.Symbol("beta_{1}", positive=True)
    value = exact.solve([[alpha, 0], [0, beta]], assume=[alpha > 0]).value
    assert value == alpha * beta / (alpha + beta)


def test_three_players_wait_for_numbers_too():
    game = StrategicGame.from_rule([[0, 1]] * 3, lambda *moves: [a * x for x in moves])
    assert exact.solve(game, parameter="a=2").payoffs == (2, 2, 2)
    assert exact.solve(game, parameter="a=1..2").payoffs == (a, a, a)


def test_the_column_player_may_maximise():
    assert exact.solve([[a, b]], assume="a > b", payoffs_for="column").value == a


def test_the_built_in_takes_numbers():
    assert len(exact.equilibria("hawk-dove", parameter="V=2,C=4")) == 3


def coin(heads, tails):
    guess = Decision("row", "guess", {"l": 1, "r": 0})
    return GameTree(Chance([(heads, guess), (tails, 0)]))


@pytest.mark.parametrize(
    ("game", "assume", "message"),
    [
        ([[a]], "a > b, p > 1, b > 0, a < 0", "'a > b', 'b > 0' and 'a < 0' contradict each other"),
        ([[a]], "a^2 < 0", "no numbers meet 'a.2 < 0'"),
        ([[a]], "a >> 1", "character 4 of 'a >> 1'"),
        ([[a]], "a > 1 or a < 0", "joined by commas"),
        ([[a]], "a + 1", "joined by commas"),
        ([[a]], "0 < a < inf", "leave out a bound"),
        ([[a]], "a > 0, b > 0, ab > 1", r"write a\*b"),
        ([[a]], "a > 1/0", "divides by zero"),
        ([[a]], 5, "must be text or a SymPy relation"),
        ([[1, a + b]], "a > 0", "row 1, column 2: in 'a . b', unknown name 'b'"),
        ([["a", "b"]], "a > 0", "row 1, column 2: unknown name 'b'"),
        ([["a", "2e-1"]], "a > e", "column 2: '2e-1' may hold an exponent or the symbol e"),
        ([["a", "__import__('os')"]], "a > 0", "unknown name '__import__'"),
        (
            [[0, 1 / (a - b)]],
            "a > 0, b > 0",
            "column 2: .* zero at a = 1, b = 1.*add --assume .a != b",
        ),
        ([["a/a"]], "a >= 0", "divides by zero at a = 0"),
        (coin(p, 1 - p), "p > 0", "root: the probability '1 - p' is negative at p = 2.*p <= 1"),
        (coin(p, a), "0 < p < 1, a > 0", "do not sum to 1 at"),
        ("hawk-dove", "C < 0", "contradict"),
    ],
)
def test_bad_input(game, assume, message):
    with pytest.raises(InputError, match=message):
        exact.solve(game, assume=assume)


def test_an_equation_may_make_chances_add_up():
    assert exact.solve(coin(p, a), assume="p > 0, a > 0, p + a = 1").value == p


def test_a_strategy_to_pay_must_be_legal_throughout():
    with pytest.raises(
        InputError, match="'Dove' is negative at V = 2, C = 1.*add --assume .C >= V"
    ):
        exact.payoff("hawk-dove", "V/C, 1 - V/C", "Hawk")


def test_formulas_without_assumptions_name_the_flag(tmp_path):
    with pytest.raises(InputError, match='--assume "c1 > 0, α > 0"'):
        exact.load(written(tmp_path, FILES[1]))


def test_limits():
    with pytest.raises(Undecided, match="20 symbols"):
        exact.solve([[a]], assume=", ".join(f"x{k}_ > 0" for k in range(10, 31)))
    with pytest.raises(Undecided, match="500 terms"):
        exact.solve([["(a + b + p + 1)^60"]], assume="a, b, p")
