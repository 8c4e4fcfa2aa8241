"""Continuous games with a payoff for each player: verdicts, solutions, and numerical checks."""

import random
from fractions import Fraction
from itertools import islice, product

import numpy as np
import pytest
import sympy

import exact
from exact.check.games.continuous.general.equilibria import Equilibrium
from exact.check.games.continuous.general.game import as_general
from exact.check.games.continuous.general.integrals import Lottery
from exact.check.games.continuous.general.refutations import Deviation
from exact.families.continuous.general import floats
from exact.families.continuous.general.counterexamples import sample_points
from exact.families.continuous.general.proofs import assumed
from tests.support import ROOT

CLASSICS = ROOT / "certificates/auctions"
ANY = [0, "inf"]


def symmetric(payoff, ends=ANY, assume=None, cdf=None, types=(0, 1)):
    """`payoff` is that of x, who has the type s, against y."""
    players = []
    for letters in ("xyst", "yxts"):
        swap = {sympy.Symbol(a): b for a, b in zip("xyst", letters, strict=True)}

        def own(text, swap=swap):
            return sympy.sympify(text).xreplace({a: sympy.Symbol(b) for a, b in swap.items()})

        parts = [tuple(map(own, p)) if isinstance(p, tuple) else own(p) for p in payoff]
        players.append({"variable": letters[0], "range": ends, "payoff": parts})
        if cdf:
            players[-1]["type"] = {"variable": letters[2], "range": types, "cdf": own(cdf)}
    return exact.ContinuousGame(players=players, assume=assume)


def contest(power):
    return symmetric(
        [("v/2", "Eq(x + y, 0)"), f"v*x**({power})/(x**({power}) + y**({power})) - x"],
        assume="v > 0",
    )


def auction(win, lose="0", **keys):
    return symmetric([(win, "x > y"), (f"({win} + {lose})/2", "Eq(x, y)"), lose], **keys)


def confirm(theorem):
    """By numerical integration: nobody gains in an equilibrium, and a deviation gains as stated."""
    game, facts = as_general(theorem.game), theorem.facts
    if isinstance(facts, Deviation) and not facts.decimals:
        numbers = [facts.reply, floats.evaluate(facts.played, facts.at)]
        better, own = floats.expected(game, facts.strategies, facts.player, facts.at, numbers)
        assert better - own == pytest.approx(floats.evaluate(facts.gain, {}), abs=0.01)
    for when, profile, payoffs in facts.cases if isinstance(facts, Equilibrium) else ():
        points = islice(sample_points(assumed(game).where(when)), 2)
        for at, index in product(points, game.deviators(profile)):
            player, own, paid = game.players[index], profile[index], []
            numbers = np.linspace(*floats.window(game, profile, index, at), 41)
            shares = list(np.linspace(0.025, 0.975, 20))
            types = (
                floats.quantiles(Lottery((), (player.type.spread,)), at, shares)
                if player.type
                else [0]
            )
            for values in ({**at, **dict.fromkeys(player.private, t)} for t in types):
                is_mixed = isinstance(own, Lottery)
                played = (
                    floats.quantiles(own, at, shares)
                    if is_mixed
                    else [floats.piecewise(own, values)]
                )
                got = floats.expected(game, profile, index, values, [*played, *numbers])
                assert got.max() <= got[: len(played)].min() + 0.01
                if payoffs[index] is not None:
                    paid.append(got[0] - floats.evaluate(payoffs[index], values))
            assert np.mean(paid or [0]) == pytest.approx(0, abs=0.03)


def judged(game, *strategies, **keys):
    (claim,) = exact.audit(game, strategies=list(strategies), **keys)
    for theorem in claim.theorems:
        confirm(theorem)
    return claim


@pytest.mark.slow
def test_the_classics_agree_with_numerical_integration():
    audit = exact.audit(CLASSICS / "auctions.claims.toml")
    assert audit.ok
    for claim in audit:
        for theorem in claim.theorems:
            confirm(theorem)


def spread(kind, formula, *ends):
    return [{kind: formula.replace("X", name), "on": list(ends)} for name in "xy"]


ATTRITION, DUEL = CLASSICS / "attrition.toml", CLASSICS / "silent-duel.toml"
UNEVEN = auction("s - x", cdf="(s + s**2)/2")
COURNOT = symmetric(["x*(1 - x - y)"])


@pytest.mark.parametrize(
    ("game", "strategies", "verdict"),
    [
        (contest(2), ["v/2", "v/2"], "proved"),
        (contest(3), ["3*v/4", "3*v/4"], "refuted"),  # it meets the first-order condition
        (contest("1/2"), ["v/8", "v/8"], "proved"),
        (UNEVEN, ["s*(3 + 4*s)/(6*(1 + s))", "t*(3 + 4*t)/(6*(1 + t))"], "proved"),
        (UNEVEN, ["s/2", "t/2"], "refuted"),
        (auction("s - y", cdf="1 - exp(-s)", types=ANY), ["s", "t"], "proved"),
        (ATTRITION, spread("cdf", "1 - 1/exp(c*X/v)", 0, "inf"), "proved"),
        (ATTRITION, spread("cdf", "1 - exp(-2*c*X/v)", 0, "inf"), "refuted"),
        (auction("1 - sqrt(x)", "-sqrt(x)"), spread("density", "1/(2*sqrt(X))", 0, 1), "proved"),
        (
            auction("1 - x", "-x"),
            [{"cdf": ["x", "x"], "on": [[0, "1/3"], ["1/3", 1]]}, "{density = 1, on = [0, 1]}"],
            "proved",
        ),
        (
            auction("1 - x", "-x"),
            [{"cdf": ["x", 1], "on": [[0, 1], [1, "inf"]]}, {"cdf": "y", "on": [0, 1]}],
            "proved",
        ),
        (auction("1 - x", "-x"), ["0=1/2,1=1/2", "1/2"], "refuted"),
        (symmetric(["2*log(1 + x + y) - x"]), ["1/3", "2/3"], "proved"),
        (COURNOT, ["1/3", "1/3 + 1/10^9"], "refuted"),
        (COURNOT, ["0.333", 0.33], "rounded"),
        (COURNOT, ["0.25", "0.25"], "refuted"),
        ("first-price:3", ["0.667*v"] * 3, "rounded"),
        ("first-price:3", ["0.50*v"] * 3, "refuted"),
        ("first-price:3", ["667*v/1000"] * 3, "refuted"),
        ("first-price:3", [0, 0, 0], "refuted"),
        ("first-price:3", ["v/2", "v^2", "v/3"], "refuted"),
        ("first-price:2", ["b(v) = v/2", "min(v/2, 49/100)"], "refuted"),
        ("first-price:2", ["v - v^2/(2*v)", "v/2"], "undecided"),
        ("second-price:3", ["v", "v", "v/2"], "refuted"),
        ("all-pay:3", ["2*v^3/3"] * 3, "proved"),
    ],
)
def test_verdicts(game, strategies, verdict):
    assert judged(game, *strategies).verdict == verdict


@pytest.mark.parametrize(
    ("claim", "verdict", "words"),
    [
        (
            {"row": {"density": "1/(4*x^3)", "on": ["1/3", 1]}, "value": 0},
            "proved",
            "the value is 0",
        ),
        ({"column": {"density": "2/(3*y^2)", "on": ["2/5", 1]}}, "refuted", "log"),
        ({"row": {"density": "1/(5*x^3)", "on": ["1/3", 1]}}, "refuted", "add up to 4/5"),
        ({"row": {"density": "6*x - 2", "on": [0, 1]}}, "refuted", "negative"),
        ({"row": {"density": "1/x", "on": [0, 1]}}, "undecided", ""),
    ],
)
def test_a_density_in_a_zero_sum_game(claim, verdict, words):
    (found,) = exact.audit(DUEL, **claim)
    assert (found.verdict, words in found.explanation) == (verdict, True)


def test_a_density_is_judged_against_an_opponent_with_atoms():
    game = exact.ContinuousGame("abs(x - y)")
    assert exact.audit(game, column={"density": 1, "on": [0, 1]}, value="1/2").ok
    assert exact.audit(game, row={"density": 1, "on": [0, 1]}).claims[0].verdict == "refuted"


@pytest.mark.parametrize(
    ("payoffs", "verdict"),
    [
        ("1/6, v^2/2", "proved"),
        ("0.17, 1/6", "rounded"),
        ("0.2, 0.15", "refuted"),
        ("v/2, 1/6", "refuted"),
    ],
)
def test_payoffs_are_means_or_by_type(payoffs, verdict):
    assert judged("first-price:2", "v/2", "v/2", value=payoffs).verdict == verdict


@pytest.mark.parametrize("seed", range(8))
def test_linear_games_against_their_ends(seed):
    """A payoff that is linear on both sides of a tie is greatest at an end, or beside the tie."""
    chooser, tiny = random.Random(seed), Fraction(1, 10**6)
    lines = [[chooser.choice([-1, 0, 0, 1]) for _ in range(3)] for _ in range(3)]
    texts = [f"{a} + {b}*x + {c}*y" for a, b, c in lines]
    game = symmetric([(texts[0], "x < y"), (texts[1], "x > y"), texts[2]], [0, 1])

    def payoff(x, y):
        a, b, c = lines[0 if x < y else 1 if x > y else 2]
        return a + b * x + c * y

    def is_best(x, y):
        return all(
            payoff(z, y) <= payoff(x, y) for z in (0, y - tiny, y, y + tiny, 1) if 0 <= z <= 1
        )

    for x, y in chooser.sample(list(product([0, Fraction(1, 2), 1], repeat=2)), 4):
        expected = "proved" if is_best(x, y) and is_best(y, x) else "refuted"
        assert exact.audit(game, row=x, column=y).claims[0].verdict == expected


@pytest.mark.parametrize(
    ("game", "first"),
    [
        (CLASSICS / "cournot.toml", "(a - c)/(3*b)"),
        (CLASSICS / "bertrand.toml", "c"),
        (CLASSICS / "tullock.toml", "v1**2*v2/(v1 + v2)**2"),
        (symmetric(["(x - c)*(a - x + d*y)"], assume="a > c > 0, 0 < d < 1"), "(a + c)/(2 - d)"),
        (symmetric(["x*(4 - x - y - s)"], cdf="s"), "17/12 - s/2"),
        (symmetric(["-(x - y/2 - 1)**2"], ["-inf", "inf"]), "2"),
        (symmetric(["x*(a - (x + y)**2)"], assume="a > 0"), "sqrt(2*a)/4"),
        ("first-price:5", "4*v/5"),
        ("second-price:3", "v"),
        ("all-pay:4", "3*v**4/4"),
    ],
)
def test_solutions(game, first):
    solution = exact.solve(game)
    assert sympy.cancel(solution.strategies[0] - sympy.sympify(first)) == 0
    confirm(solution.theorem)


def test_cases_cover_the_assumptions(tmp_path):
    game = CLASSICS / "cournot-costs.toml"
    solution = exact.solve(game)
    assert [case["when"] for case in solution.to_json()["cases"]] == [
        "a + c1 >= 2*c2",
        "a + c1 <= 2*c2",
    ]
    confirm(solution.theorem)
    solution.save(tmp_path / "proof.json")
    assert exact.verify(tmp_path / "proof.json", game=game)
    with pytest.raises(exact.Rejected, match="another game"):
        exact.verify(tmp_path / "proof.json", game=game, assume="a > 5")
    assert len(exact.solve(exact.load(game), assume="a > 2*c2").cases) == 1
    assert exact.solve(game, parameter="a=4,c1=1,c2=3").strategies == (Fraction(3, 2), 0)


def test_the_dearest_of_many_firms_stay_out():
    total = " + ".join(f"q{k}" for k in range(12))
    firms = [
        {"variable": f"q{k}", "range": ANY, "payoff": f"q{k}*(20 - {k} - ({total}))"}
        for k in range(12)
    ]
    assert exact.solve(exact.ContinuousGame(players=firms)).strategies == (5, 4, 3, 2, 1, *[0] * 7)


def test_many_players_in_the_users_own_symbols():
    a, quantities = sympy.Symbol("a", positive=True), sympy.symbols("q:4")
    players = [
        {"variable": q, "range": [0, sympy.oo], "payoff": q * (a - sum(quantities))}
        for q in quantities
    ]
    solution = exact.solve(exact.ContinuousGame(players=players))
    assert (solution.strategies, solution.payoffs) == ((a / 5,) * 4, (a**2 / 25,) * 4)
    assert exact.audit(solution.game, strategies=solution.strategies).ok


@pytest.mark.parametrize("game", [CLASSICS / "all-pay.toml", contest(3)])
def test_no_pure_equilibrium_is_invented(game):
    with pytest.raises(exact.Undecided, match=r"first-order conditions.*exact audit"):
        exact.solve(game)


@pytest.mark.parametrize(
    ("game", "strategy", "cause"),
    [
        (COURNOT, "y/2", "has the name 'y'"),
        (COURNOT, "__import__('os')", "__import__"),
        (COURNOT, {"density": 1}, "'on'"),
        (COURNOT, {"density": 1, "cdf": "x", "on": [0, 1]}, "'cdf'"),
        (COURNOT, {"density": 1, "on": [1, 0]}, "must increase"),
        (COURNOT, {"atoms": {0: "1/3"}, "cdf": "(1 + x)/2", "on": [0, 1]}, "jumps"),
        (COURNOT, None, "needs a strategy"),
        (auction("s - x", cdf="s/2"), 0, "no distribution"),
    ],
)
def test_bad_claims_are_named(game, strategy, cause):
    with pytest.raises(exact.InputError, match=cause):
        exact.audit(game, row=strategy, column=0)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"variable": "y"}, "names two things"),
        ({"payoff": "x*k"}, "player 1: payoff: .* the name 'k'"),
        ({"payoff": "2^x"}, "exponent"),
        ({"range": [0, "y"]}, "player 1: range"),
        ({"range": ["inf", 0]}, "player 1: range"),
        ({"type": {"variable": "s", "range": ANY}}, "give a cdf"),
        ({"type": 3}, "type"),
        ({"prize": 1}, "prize"),
    ],
)
def test_bad_games_are_named(changes, cause):
    row, column = ({"variable": name, "range": ANY, "payoff": "x"} for name in "xy")
    with pytest.raises(exact.InputError, match=cause):
        exact.ContinuousGame(players=[row | changes, column])


@pytest.mark.slow
def test_reports_have_both_pictures(tmp_path):
    exact.export(exact.solve("first-price:2"), tmp_path / "solved.html")
    (path,) = exact.audit(DUEL, row={"density": 1, "on": [0, 1]}).save(tmp_path)
    exact.export(path, tmp_path / "refuted.html")
    assert [page.read_text().count("<img") for page in tmp_path.glob("*.html")] == [2, 2]


@pytest.mark.parametrize(("claimed", "words"), [("1/5", "the mean payoff"), ("v/2", "the payoff")])
def test_a_wrong_payoff_is_named_for_what_was_claimed(claimed, words):
    (claim,) = exact.audit("first-price:2", strategies=["v/2"] * 2, value=[claimed] * 2)
    assert claim.verdict == "refuted" and words in claim._proofs[0].theorem.statement


def test_a_theorem_takes_the_sign_out_of_a_product():
    firms = [{"variable": x, "range": [0, 1], "payoff": f"{x}*(-c)"} for x in "xy"]
    statement = exact.solve(
        exact.ContinuousGame(players=firms, assume="0 < c < 1")
    ).theorem.statement
    assert "gets -x*c" in statement and "(-" not in statement


def test_a_zero_sum_file_says_how_to_take_a_symbol(tmp_path):
    axes = 'row = {variable="x", range=[0, 1]}\ncolumn = {variable="y", range=[0, 1]}'
    (path := tmp_path / "game.toml").write_text(f'kind = "continuous"\n{axes}\npayoff = "a*x*y"')
    with pytest.raises(exact.InputError, match=r"unknown name 'a'.*needs a \[\[player"):
        exact.solve(path, parameter="a=2")


@pytest.mark.parametrize("name", ["junk", "y", "1"])
def test_a_strategy_is_a_function_only_of_what_the_player_knows(name):
    assert judged(COURNOT, "x = 1/3", "y = 1/3").verdict == "proved"
    with pytest.raises(exact.InputError, match=name):
        judged(COURNOT, f"x({name}) = 1/3", "1/3")


def test_an_unknown_key_is_told_each_known_key_once():
    with pytest.raises(exact.InputError, match=r"the keys are atoms$"):
        judged(COURNOT, {"atoms": "1/3=1", "weight": 1}, "1/3")
