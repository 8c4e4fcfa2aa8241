"""Each condition on games with a payoff for each player has a forgery that only it catches.

A forgery comes with a proof of every sign that is true, so just the false one can stop it.
"""

import ast
from fractions import Fraction
from math import exp, floor, log

import pytest

from exact import check
from exact.check import Rejected, Undecided
from exact.check.certificate import read_game
from exact.check.games.continuous.general import decimals, equilibria, mirrored, refutations
from exact.check.games.continuous.general.expressions import read_formula, words
from exact.check.games.continuous.general.functions import Call
from exact.check.games.continuous.general.game import as_general
from exact.check.games.continuous.general.regions import Ledger
from exact.check.numbers.multivariate import Ratio
from exact.numbers.conditions.proving import Counterexample, cover
from tests.support import forged

LISTS = {
    "nash": equilibria.list_equilibrium,
    "not-nash": refutations.list_refutation,
    "mirrored": mirrored.list_mirrored,
    "reading": decimals.list_reading,
}


def f(text):
    """A formula in Python's syntax, as a certificate spells it."""

    def tree(node):
        if isinstance(node, ast.Call):
            name, inner = node.func.id, tree(node.args[0])
            return ["root", inner, 2] if name == "sqrt" else [name, inner]
        if isinstance(node, ast.UnaryOp):
            return ["*", "-1", tree(node.operand)]
        if not isinstance(node, ast.BinOp):
            return ast.unparse(node)
        a, b = tree(node.left), tree(node.right)
        if isinstance(node.op, ast.Pow):
            return ["^", a, int(b)]
        forms = {ast.Add: ["+", a, b], ast.Sub: ["+", a, ["*", "-1", b]], ast.Mult: ["*", a, b]}
        return forms.get(type(node.op), ["*", a, ["^", b, -1]])

    return None if text is None else tree(ast.parse(str(text), mode="eval").body)


def when(*conditions):
    """Each is a formula and its relation to zero, as in `x - 1 <`."""
    return [[f(each.rpartition(" ")[0]), each.rpartition(" ")[2]] for each in conditions]


def pieces(*entries):
    """Pairs of a value and its condition, and then a value."""
    first = [{"when": when(condition), "value": f(value)} for value, condition in entries[:-1]]
    return [*first, {"when": [], "value": f(entries[-1])}]


def mix(atoms=(), on=(0, 1), **spread):
    spreads = [{kind: f(formula), "on": list(map(f, on))} for kind, formula in spread.items()]
    return {"atoms": [list(map(f, atom)) for atom in atoms], "spreads": spreads}


def game(row, column=(0,), ends=(0, 1), assume=(), cdf=None):
    """`cdf` is that of the row player's type s."""
    players = [
        {"variable": "x", "range": ["0", "1"], "payoff": pieces(*row)},
        {"variable": "y", "range": list(map(f, ends)), "payoff": pieces(*column)},
    ]
    if cdf:
        players[0]["type"] = {"variable": "s", "range": ["0", "1"], "cdf": f(cdf)}
    return {"kind": "intervals", "symbols": ["a"], "assume": when(*assume), "players": players}


def sure(piece=0):
    """A mean against a pure strategy."""
    return {"atoms": [[0, piece]], "spreads": []}


def integral(*parts, cuts=()):
    """Each part is the positions of its pieces, and an antiderivative."""
    parts = [{"pieces": positions, "primitive": f(primitive)} for positions, primitive in parts]
    return {"atoms": [], "spreads": [{"cuts": list(map(f, cuts)), "parts": parts}]}


def case(payoff, *conditions, mean=None):
    return {"when": when(*conditions), "means": [mean or sure()], "payoff": f(payoff)}


def best(played, *deviations, curves=()):
    return {"played": [played], "deviations": {"curves": list(curves), "cases": list(deviations)}}


INDIFFERENT = best([case(0)], case(0))


def certificate(rules, claim, proof):
    return {"format": "exact/1", "game": rules, "claim": claim, "proof": {**proof, "signs": []}}


def nash(rules, strategies, players, payoffs=(None, None), masses=(), conditions=()):
    claim = {"when": when(*conditions), "strategies": strategies, "payoffs": list(map(f, payoffs))}
    proof = {"masses": [[]] * (len(strategies) - 1) + [list(masses)], "players": players}
    return certificate(rules, {"kind": "nash", "cases": [claim]}, {"cases": [proof]})


def alone(payoff, x, proof, assume=(), **claimed):
    """The row player's problem, against a column player who plays 0 and does not care."""
    return nash(
        game(payoff, assume=assume), [pieces(x), pieces(0)], [proof, INDIFFERENT], **claimed
    )


def against(strategy, masses=(), mean=None, payoff=0, paid=0, column=0, ends=(0, 1)):
    """The row player plays 0 against a mix, and gets `paid` for any number."""
    mean = mean or {
        "atoms": [[0] for _ in strategy["atoms"]],
        "spreads": integral(([0], 0))["spreads"] * len(strategy["spreads"]),
    }
    atoms = [[case(column)] for _ in strategy["atoms"]]
    played = {"level": "0", "atoms": atoms, "spreads": [[case(column)]] * len(strategy["spreads"])}
    players = [
        best([case(paid, mean=mean)], case(paid, mean=mean)),
        {**best([], case(column)), "played": played},
    ]
    masses = [{key: f(formula) for key, formula in entry.items()} for entry in masses]
    return nash(game([payoff], [column], ends), [pieces(0), strategy], players, masses=masses)


def uniform(mean, payoff, paid):
    return against(mix(cdf="y"), [{"mass": 1}], mean, payoff, paid)


def tail(cdf, mass=1):
    return against(mix(cdf=cdf, on=(0, None)), [{"mass": mass}], ends=(0, None))


def typed(cdf, mean="s", paid="1/2", by_type="s", primitive="_u**2/2"):
    """The row player gets their type."""
    column = case(0, mean=integral(([0, 0], 0)))
    row = best([case("s")], case("s"))
    if mean:
        row["by_type"] = pieces(by_type)
        row["mean"] = [{**case(mean), "means": integral(([0], primitive))}]
    players = [row, best([column], column)]
    return nash(game(["s"], cdf=cdf), [pieces(0), pieces(0)], players, (mean and paid, None))


def traced(curve, on, *rest):
    """The row player gets -x, and plays 0."""
    along = {"curve": f(curve), "on": list(map(f, on)), "cases": [case("-x")]}
    return alone(["-x"], 0, best([case(0)], *rest, curves=[along]))


def second_price(bids, mean, price, paid):
    """That the first bidder of three gains by bidding 2, at the value 1."""
    claim = {"strategies": [pieces(0), *map(pieces, bids)], "player": 0, "at": {"v": "1"}}
    claim |= {"kind": "not-nash", "fault": "deviation", "reply": "2", "gain": f(paid)}
    count = len(set(bids))
    lost = {**case(0), "means": [integral(([0, 2], 0))] * count + [integral(([0, 1], 0))]}
    won = {**case(paid), "means": [mean] * count + [price]}
    rules = {"kind": "auction", "rule": "second-price", "bidders": 3}
    return certificate(rules, claim, {"played": {"index": 0, "cases": [lost]}, "reply": [won]})


def refutation(rules, strategies, fault, proof, player=0, **claim):
    claim = {"strategies": strategies, "player": player, "at": {"a": "1"}, "fault": fault, **claim}
    return certificate(rules, {"kind": "not-nash", **claim}, proof)


def deviation(x=0, reply="1", gain="1", assume=(), index=0, **claim):
    """The row player gets x."""
    proof = {"played": {"index": index, "cases": [case("x")]}, "reply": [case("x")]}
    own = x if isinstance(x, list) else pieces(x)
    rules = game(["x"], assume=assume)
    return refutation(rules, [own, pieces(0)], "deviation", proof, reply=reply, gain=gain, **claim)


def from_density(strategy, around):
    """The column player gets y, and gains by moving from under the density to 1."""
    proof = {"played": {"index": 0, "around": around, "cases": [case("y")]}, "reply": [case("y")]}
    rules = game([0], ["y"])
    return refutation(rules, [pieces(0), strategy], "deviation", proof, 1, reply="1", gain=None)


def no_strategy(x):
    proof = {"masses": [], "demand": 1, "number": "0"}
    return refutation(game([0]), [pieces(x), pieces(0)], "strategy", proof)


def other_payoff(x, wrong, true=1):
    """The row player gets x."""
    players = [best([case("x")], case("x")), INDIFFERENT]
    proof = {"payoffs": [f(true), None], "equilibrium": {"masses": [[], []], "players": players}}
    return refutation(game(["x"]), [pieces(x), pieces(0)], "payoff", proof, payoff=f(wrong))


def zero_sum(*terms):
    sides = {
        side: {"variable": x, "range": ["0", "1"]} for side, x in (("row", "x"), ("column", "y"))
    }
    return {"kind": "continuous", **sides, "payoff": [{"when": [], "value": list(terms)}]}


def reading(value, low, high, name="_d1"):
    numbers = {name: {"value": f(value), "range": [low, high]}}
    return certificate(game([0]), {"kind": "reading", "numbers": numbers}, {})


def signed(unsigned):
    """With a proof of each true sign; and the purposes of the false ones."""
    claim, ledger = dict(unsigned["claim"]), Ledger()
    LISTS[claim.pop("kind")](
        as_general(read_game(unsigned["game"])), claim, unsigned["proof"], ledger
    )
    signs, false = [], []
    for obligation, purpose in ledger.obligations.items():
        try:
            signs.append(cover(*obligation))
        except Counterexample:
            false.append(purpose)
    return forged(unsigned, {"proof.signs": signs}), false


BONUS = [(1, "x - 1 ="), "-x"]  # only the end of the range beats 0
SKEW = zero_sum(["1", 1, 0], ["-1", 0, 1])
WON = integral(([0, 0], "_u"))
TRUE = {
    "a maximum": alone(
        ["x*(1 - x)"], "1/2", best([case("1/4")], case("x*(1 - x)")), payoffs=("1/4", 0)
    ),
    "a tangent": alone(["log(1 + x) - x"], 0, best([case(0)], case("log(1 + x) - x"))),
    "an integral": uniform(integral(([0], "_u**2/2")), "y", "1/2"),
    "a tail": tail("1 - exp(-y)"),
    "a type": typed("s", "1/2"),
    "a curve": traced("_z**3", (0, 1)),
    "a price": second_price(["(1 + v)/2"] * 2, WON, integral(([0, 0], "_u**2/2 + _u**3/3")), "1/6"),
    "a deviation": deviation(),
    "a deviation from a density": from_density(mix(cdf="y"), ["1/4", "1/2", "3/4"]),
    "no strategy": no_strategy(2),
    "another payoff": other_payoff(1, 2),
    "mirrored": certificate(SKEW, {"kind": "mirrored"}, {}),
    "a reading": reading("exp(1)", "27/10", "14/5"),
}
FALSE = [
    ("no other x pays more", alone(["x**2"], 0, best([case(0)], case("x**2")))),
    (
        "leave nothing out",
        alone(BONUS, 0, best([case(0, mean=sure(1))], case("-x", "x - 1 <", mean=sure(1)))),
    ),
    ("one piece", alone(BONUS, 0, best([case(0, mean=sure(1))], case("-x", mean=sure(1))))),
    ("one piece", alone([("-x", "x - 1 <"), 1], 0, best([case(0)], case("-x")))),
    ("is as stated", alone(["x"], 0, best([case(0)], case(0)))),
    ("is defined", alone(["x/x"], 1, best([case(1)], case(1)))),
    ("is defined", alone(["0*log(x)"], 1, best([case(0)], case(0)))),
    ("is defined", alone(["0*sqrt(x - 1)"], 1, best([case(0)], case(0)))),
    ("stays in its range", alone(["x"], 2, best([case(2)], case("x")))),
    ("the payoff is as claimed", alone([0], 0, INDIFFERENT, payoffs=(1, None))),
    ("cover the assumptions", alone([0], 0, INDIFFERENT, conditions=["a >"])),
    ("right derivative", uniform(integral(([0], "_u")), "y", 1)),
    ("is defined", uniform(integral(([0], "-1/(2*_u - 1)")), "2/(2*y - 1)**2", -2)),
    ("is defined", uniform(integral(([0], "_u + sqrt((2*_u - 1)**2)/(2*_u - 1)")), 1, 3)),
    ("in order", uniform(integral(([0], "_u"), ([0], 0), cuts=[2]), 1, 2)),
    ("is played pays the same", against(mix(cdf="y"), [{"mass": 1}], column="-y")),
    ("is played pays the same", against(mix([(1, 1)]), column="-y")),
    ("no probability is negative", against(mix([(0, 2), (1, -1)]))),
    ("no density is negative", against(mix(cdf="3*y**2 - 2*y"), [{"mass": 1}])),
    ("add up to 1", against(mix(density=2), [{"mass": 2, "primitive": "2*_u"}])),
    ("the stated mass", against(mix(density=2), [{"mass": 1, "primitive": "2*_u"}])),
    ("stays in its range", against(mix(cdf="y/2", on=(0, 2)), [{"mass": 1}])),
    ("stays in its range", against(mix([(2, 1)]))),
    ("a limit at infinity", tail("2*y/(1 + y) + exp(y)")),
    ("a limit at infinity", tail("y/(1 + y) + a**2*y/(1 + a**2*y) - a**2*y/(1 + a**2*y)")),
    ("rises from 0 to 1", typed("(1 + s)/2", None)),
    ("rises from 0 to 1", typed("s/2", None)),
    ("rises from 0 to 1", typed("3*s**2 - 2*s", None)),
    ("the mean payoff is as claimed", typed("s", "1/2", paid=1)),
    ("the payoff is as claimed", typed("s", 1, paid=1, by_type=1, primitive="_u")),
    ("leave nothing out", traced("_z**3/2", (0, 1))),
    ("a curve's ends are in order", traced("_z", (1, 0))),
    ("is defined", traced("1/(2*_z - 1)", (0, 1))),
    (
        "one increasing function",
        second_price(["1 - v/2"] * 2, WON, integral(([0, 0], "_u**2 - _u**3/3")), "1/3"),
    ),
    (
        "one increasing function",
        second_price(["(1 + v)/2", "(2 + v)/3"], WON, integral(([0, 0], "_u/2 + _u**2/4")), "1/4"),
    ),
    ("the gain is positive", deviation(x=1, gain="0")),
    ("the gain is positive", deviation(x="_d1", gain=None, decimals={"_d1": ["1/2", "1"]})),
    ("rises from 0 to 1", forged(deviation(), {"game": game(["x"], cdf="s/2"), "claim.at.s": "0"})),
    ("the gain is as claimed", deviation(gain="2")),
    ("the reply is in its range", deviation(x=1, reply="2")),
    ("meets the assumptions", deviation(assume=["a <"])),
    ("is played", deviation(x=pieces((0, "a <"), 1))),
    ("is played", from_density(mix(cdf="y", on=("3/4", 1)), ["1/4", "1/2", "3/4"])),
    ("is played", from_density(mix(density=0), ["1/4", "1/2", "3/4"])),
    ("is played", from_density(mix(cdf="y"), ["1/4", "1/8", "3/4"])),
    ("fails at this point", no_strategy(1)),
    ("the two payoffs differ", other_payoff(1, "a")),
    ("no other x pays more", other_payoff(0, 1, true=0)),
    ("negates the payoff", certificate(zero_sum(["1", 1, 0]), {"kind": "mirrored"}, {})),
    ("a number is in its range", reading("log(2)", "7/10", "1")),
]


@pytest.mark.parametrize("name", TRUE)
def test_a_true_claim_is_accepted(name):
    proof, false = signed(TRUE[name])
    assert not false
    assert check.verify(proof).kind == proof["claim"]["kind"]
    with pytest.raises(Rejected, match=r"proof\.signs has"):
        check.verify(forged(proof, {"proof.signs": [*proof["proof"]["signs"], {}]}))


@pytest.mark.parametrize(("purpose", "forgery"), FALSE, ids=[purpose for purpose, _ in FALSE])
def test_a_false_sign_is_caught(purpose, forgery):
    proof, false = signed(forgery)
    assert false
    assert all(purpose in each for each in false), false
    with pytest.raises(Rejected, match=purpose):
        check.verify(proof)


ROW = "proof.cases.0.players.0"
THREE = [*game([0])["players"], {"variable": "z", "range": ["0", "1"], "payoff": pieces(0)}]


@pytest.mark.parametrize(
    ("name", "changes", "reason"),
    [
        ("a maximum", {"claim.cases.0.strategies.0": pieces("y")}, "may not depend on y"),
        ("a maximum", {"claim.cases.0.payoffs.0": "x"}, "may not depend on x"),
        ("a maximum", {"claim.cases.0.payoffs.0": ["+"]}, "an operator and its operands"),
        ("a maximum", {"game.players.0.payoff.0.when": when("x >")}, "no condition"),
        ("a maximum", {"game.players.1.variable": "a"}, "different names"),
        ("a maximum", {"game.symbols": ["_u"]}, "different names"),
        ("a maximum", {"game.players": THREE[:1]}, "from 2 to"),
        ("a maximum", {"claim.cases.0.strategies.0": mix()}, "needs an atom or a spread"),
        ("a maximum", {"proof.signs": None}, "must be a list"),
        (
            "an integral",
            {f"{ROW}.played.0.0.means.0.spreads.0.cuts": ["_u"]},
            "may not depend on _u",
        ),
        ("an integral", {"proof.cases.0.players.1.played.level": "y"}, "may not depend on y"),
        ("a type", {"claim.cases.0.strategies.1": pieces("s")}, "may not depend on s"),
        ("a type", {"claim.cases.0.strategies.0": mix([(0, 1)])}, "may be mixed only"),
        (
            "a type",
            {"game.players": [typed("s")["game"]["players"][0], *THREE[1:]]},
            "2 if there are types",
        ),
        ("a deviation", {"claim.decimals": {"_d1": ["1", "0"]}}, "must increase"),
        ("a deviation", {"claim.decimals": {"x": ["0", "1"]}}, "_d1, _d2"),
        ("mirrored", {"game.column.range": ["0", "2"]}, "equal ranges"),
        ("mirrored", {"game": {"kind": "redraw", "players": 2}}, "spelled out"),
    ],
)
def test_a_malformed_claim_is_caught(name, changes, reason):
    with pytest.raises(Rejected, match=reason):
        check.verify(forged(signed(TRUE[name])[0], changes))


def test_a_payoff_must_be_given_to_differ():
    with pytest.raises(Rejected, match="this player's payoff"):
        signed(other_payoff(1, 2, true=None))


def test_ties_are_broken_by_a_polynomial():
    mean = integral(([0, 0], "_u*(1 + _w**2)/(1 + _w**2)"))
    with pytest.raises(Rejected, match="breaks ties"):
        signed(second_price(["(1 + v)/2"] * 2, mean, WON, 0))


@pytest.mark.parametrize("cdf", ["y", "log(1 + y)", "sqrt(y)", "exp(-1/(1 + y))"])
def test_other_limits_at_infinity_are_undecided(cdf):
    with pytest.raises(Undecided, match="infinity"):
        signed(tail(cdf))


def audit(verdict, strategies, *steps, payoffs=(None, None), **digits):
    steps = [signed(step)[0] for step in steps]
    printed = {
        "kind": "nash",
        "strategies": strategies,
        "payoffs": list(payoffs),
        "decimals": digits,
    }
    claim = {"kind": "audit", "printed": printed, "verdict": verdict}
    proof = {"steps": [{key: step[key] for key in ("claim", "proof")} for step in steps]}
    return {"format": "exact/1", "game": steps[0]["game"], "claim": claim, "proof": proof}


def in_zero_sum(row, column):
    """With the payoff x - y, the row player gains by moving to 1."""
    mean = {"atoms": [[0]], "spreads": []}
    paid = [case(f"x - {column}", mean=mean)]
    claim = {"reply": "1", "gain": None, "at": {}}
    profile, proof = (
        [mix([(row, 1)]), mix([(column, 1)])],
        {"played": {"index": 0, "cases": paid}, "reply": paid},
    )
    return refutation(SKEW, profile, "deviation", proof, **claim)


PEAK, ZERO, DECIMAL = TRUE["a maximum"], pieces(0), [pieces("_d1"), pieces(0)]
HALF = forged(reading("1/2", "1/2", "1/2"), {"game": PEAK["game"]})
NEAR_HALF = deviation(x="_d1", gain=None, decimals={"_d1": ["9/20", "3/5"]})


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        (audit("proved", [pieces("1/2"), ZERO], PEAK), {"strategies.0": pieces(1)}),
        (audit("proved", [pieces("1/2"), ZERO], PEAK), {"strategies.1": None}),
        (
            audit("proved", [pieces("1/2"), ZERO], PEAK, payoffs=[f("1/4"), None]),
            {"payoffs.0": "1"},
        ),
        (audit("proved", DECIMAL, PEAK, HALF, _d1="0.5"), {"decimals._d1": "0.7"}),
        (audit("proved", DECIMAL, PEAK, HALF, _d1="0.5"), {"decimals._d2": "0.7"}),
        (audit("refuted", [ZERO, ZERO], deviation()), {"strategies.1": pieces(1)}),
        (audit("refuted", DECIMAL, NEAR_HALF, _d1="0.5"), {"decimals._d1": "0.6"}),
        (audit("refuted", DECIMAL, NEAR_HALF, _d1="0.5"), {"decimals._d1": "0.4"}),
        (audit("refuted", [pieces(2), pieces(1)], no_strategy(2)), {"strategies.0": ZERO}),
        (
            audit("refuted", [pieces(1), ZERO], other_payoff(1, 2), payoffs=["2", None]),
            {"payoffs.0": "1"},
        ),
        (
            audit("refuted", [pieces(1), ZERO], other_payoff(1, 2), payoffs=["2", None]),
            {"strategies.0": ZERO},
        ),
    ],
)
def test_a_verdict_is_about_what_was_printed(good, bad):
    assert check.verify(good).facts.verdict == good["claim"]["verdict"]
    with pytest.raises(Rejected, match=r"the verdict is|lacks a strategy"):
        check.verify(forged(good, {f"claim.printed.{path}": value for path, value in bad.items()}))


def test_a_strategy_alone_is_refuted_only_against_an_optimal_one():
    printed = [mix([(0, 1)]), None]
    assert check.verify(audit("refuted", printed, in_zero_sum(0, 0), TRUE["mirrored"]))
    for steps in ([in_zero_sum(0, 0)], [in_zero_sum(0, "1/2"), TRUE["mirrored"]]):
        with pytest.raises(Rejected, match="the verdict is undecided"):
            check.verify(audit("refuted", printed, *steps))


def test_an_equilibrium_in_one_case_does_not_prove_a_claim():
    halves = [
        alone([0], x, INDIFFERENT, conditions=[sign]) for x, sign in ((0, "a >"), (1, "a <="))
    ]
    both = {
        f"{part}.cases": [half[part]["cases"][0] for half in halves] for part in ("claim", "proof")
    }
    with pytest.raises(Rejected, match="the verdict is undecided"):
        check.verify(audit("proved", [ZERO, ZERO], forged(halves[0], both)))


@pytest.mark.parametrize("at", [Fraction(1, 1000), Fraction(2, 5), Fraction(7, 3), Fraction(9)])
def test_functions_are_placed_where_floats_put_them(at):
    for function, number, value in [
        ("exp", at, exp(at)),
        ("exp", -at, exp(-at)),
        ("log", at, log(at)),
        (3, at, at ** (1 / 3)),
    ]:
        assert Call(function, Ratio.of(number)).floor(number) == floor(value * 2**32)


@pytest.mark.parametrize(
    "text", ["a - (b - 2*a)", "-(a + b)*a/(a*b)", "(-a)**2/b/a", "1/(1/a)**3 - -b", "a/(2/b)"]
)
def test_a_formula_is_shown_as_it_is_meant(text):
    def value(tree):
        return equilibria.Region(values={"a": Ratio.of(3), "b": Ratio.of(7)}).value(tree).at({})

    tree = read_formula(f(text), "", "ab")
    assert value(read_formula(f(words(tree).replace("^", "**")), "", "ab")) == value(tree)
