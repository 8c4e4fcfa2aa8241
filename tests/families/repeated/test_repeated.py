from fractions import Fraction as F
from itertools import product
from random import Random

import pytest
import sympy

import exact
from exact import BimatrixGame, InputError, StochasticGame

d = sympy.Symbol("d")
PERFECT = "subgame-perfect"
MILD = BimatrixGame([[4, -2], [6, 0]], [[4, 6], [-2, 0]], ["C", "D"], ["C", "D"])
TWO_ROUNDS = {
    "start": "calm",
    "states": {
        "calm": {"play": "C", "next": {"C,C": "calm", "*": "first"}},
        "first": {"play": "D", "next": {"*": "second"}},
        "second": {"play": "D", "next": {"*": "calm"}},
    },
}


def claim(game, strategy, repeated="d", **keys):
    (found,) = exact.audit(game, row=strategy, column=strategy, repeated=repeated, **keys)
    return found


@pytest.mark.parametrize(
    ("game", "strategy", "concept", "when"),
    [
        ("prisoners-dilemma", "grim", PERFECT, "d ≥ 1/2"),
        ("prisoners-dilemma", "tit-for-tat", "nash", "d ≥ 2/3"),
        ("prisoners-dilemma", "tit-for-tat", PERFECT, "none of"),
        ("prisoners-dilemma", "win-stay-lose-shift", "nash", "none of"),
        ("prisoners-dilemma", "always:D", PERFECT, "all the numbers"),
        ("prisoners-dilemma", TWO_ROUNDS, PERFECT, "d ≥ (√5 - 1)/2"),
        (MILD, "grim", "nash", "d ≥ 1/3"),
        (MILD, "tit-for-tat", "nash", "d ≥ 1/3"),
        (MILD, "tit-for-tat", PERFECT, "d = 1/3"),
        (MILD, "win-stay-lose-shift", PERFECT, "d ≥ 1/2"),
    ],
)
def test_published_thresholds(game, strategy, concept, when):
    found = claim(game, strategy, concept=concept)
    assert when in found.explanation
    assert found.verdict == ("proved" if strategy == "always:D" else "refuted")
    assert exact.verify(found._proofs[0].certificate, game=game, repeated="d")


def test_the_general_dilemma():
    T, R, P, S = sympy.symbols("T R P S")
    game = BimatrixGame([[R, S], [T, P]], [[R, T], [S, P]], ["C", "D"], ["C", "D"])
    found = claim(game, "grim", assume="T > R > P > S", concept=PERFECT)
    assert "d ≥ (T - R)/(T - P)" in found.explanation
    patient = "T > R > P > S, d*(T - P) >= T - R"
    assert claim(game, "grim", assume=patient, value="R/(1 - d), R/(1 - d)").verdict == "proved"
    assert claim(game, "grim", assume=patient, value="R/(1 - d), R").verdict == "refuted"


def test_payoffs():
    assert exact.payoff("prisoners-dilemma", "grim", "always:D", repeated=0.5).payoffs == (1, 6)
    paid = exact.payoff("prisoners-dilemma", "grim", "grim", repeated=d).payoffs
    assert sympy.simplify(paid[0] - 3 / (1 - d)) == 0
    assert claim("prisoners-dilemma", "grim", "0.7", value="10,10").verdict == "proved"
    assert claim("prisoners-dilemma", "grim", "0.55", value="6.67,6.67").verdict == "rounded"
    assert claim("prisoners-dilemma", "grim", "0.55", value="6.67,6.7e1").verdict == "refuted"
    assert "r ≤ 1" in claim("prisoners-dilemma", "grim", "1/(1 + r)").explanation


def test_a_refutation_shows_the_history_and_the_deviation():
    found = claim("prisoners-dilemma", "tit-for-tat", "9/10", concept=PERFECT)
    assert found.reply == {"history": [["D", "D"]], "moves": ["C"], "cycle": []}
    assert "the row player gains 260/19" in found.explanation


@pytest.mark.parametrize("seed", range(25))
def test_verdicts_agree_with_the_graph_of_the_two_automata(seed):
    random, moves = Random(seed), list(product("CD", repeat=2))
    paid = {pair: [random.choice([0, 0, 1, 3]) for _ in range(2)] for pair in moves}
    paid["D", "D"][0] += 1 - sum(paid["D", "D"]) % 2  # so that it is not zero-sum
    automata = [
        {
            k: {"play": random.choice("CD"), "next": {m: random.randrange(3) for m in moves}}
            for k in range(3)
        }
        for _ in range(2)
    ]

    def after(pair, a, b):
        return automata[0][pair[0]]["next"][a, b], automata[1][pair[1]]["next"][b, a]

    pairs = [(0, 0)]
    for pair in pairs:
        pairs += {after(pair, *m) for m in moves} - set(pairs)
    tables = [[[paid[a, b][k] for b in "CD"] for a in "CD"] for k in range(2)]
    states = {
        pair: {
            "payoffs": [[paid[a, b] for b in "CD"] for a in "CD"],
            "next": [[{after(pair, a, b): 1} for b in "CD"] for a in "CD"],
            "labels": [["C", "D"]] * 2,
        }
        for pair in pairs
    }
    stage, spelled = (
        BimatrixGame(*tables, ["C", "D"], ["C", "D"]),
        [{"start": 0, "states": a} for a in automata],
    )
    policies = [{pair: automata[k][pair[k]]["play"] for pair in pairs} for k in range(2)]
    for concept in ("nash", PERFECT):
        symbolic = exact.audit(stage, strategies=spelled, repeated="d", concept=concept)
        when = sympy.sympify(symbolic.to_json()["claims"][0]["when"])
        for rate in (F(1, 4), F(1, 2), F(9, 10)):
            graph = StochasticGame(states, discount=rate)
            holds = exact.audit(graph, strategies=policies, concept=concept).ok
            assert (
                exact.audit(stage, strategies=spelled, repeated=rate, concept=concept).ok == holds
            )
            assert bool(sympy.S(when).subs(d, sympy.Rational(rate))) == holds


@pytest.mark.parametrize(
    ("game", "strategy", "repeated", "words"),
    [
        ("prisoners-dilemma", "grim", 1, "below 1"),
        ("prisoners-dilemma", "grin", 0.5, "a strategy is grim"),
        ("prisoners-dilemma", "always:X", 0.5, "no strategy 'X'"),
        ("prisoners-dilemma", {"start": "a", "states": {"b": {"play": "C"}}}, 0.5, "the start"),
        (
            "prisoners-dilemma",
            {"start": 0, "states": {0: {"play": "C", "next": {"C": 0}}}},
            0.5,
            "a pattern",
        ),
        (
            "prisoners-dilemma",
            {"start": 0, "states": {0: {"play": "C", "next": {"*": 1}}}},
            0.5,
            "no state",
        ),
        ("kuhn", "grim", 0.5, "a table of two players"),
        ("kuhn", "grim", "d", "a table of two players"),
    ],
)
def test_bad_input(game, strategy, repeated, words):
    with pytest.raises(InputError, match=words):
        claim(game, strategy, repeated)


def test_a_proved_equilibrium_says_that_no_deviation_gains():
    def statement(discount):
        (claim,) = exact.audit("prisoners-dilemma", strategies=["grim"] * 2, repeated=discount)
        return claim._proofs[0].theorem.statement

    assert "no deviation gains" in statement("3/4")
    assert "no deviation gains" not in statement("1/4")


def test_a_claimed_formula_that_divides_by_zero_is_bad_input():
    with pytest.raises(InputError, match="divides by zero"):
        exact.audit("prisoners-dilemma", repeated="d", row="grim", column="grim", value="1/(d-d),1")
