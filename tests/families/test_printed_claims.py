"""Claims as articles print them, in every family: no wrong verdict, and each has its proof."""

import json
import random
from fractions import Fraction
from math import floor, trunc

import pytest

import exact
from exact import check
from exact.auditing import Auditor
from exact.claims.document import WrittenClaim
from exact.families.conversions import as_polytope, as_tree
from tests.continuous_games import TWO_ATOMS
from tests.support import SHARED, needs_shared

AUDITOR = Auditor()
SMALL = [[3, -1], [-2, 1]]
CASES = SHARED / "cases/verdicts"


def judge(game, kind=None, **fields):
    return AUDITOR.audit(WrittenClaim("c", game, fields, kind))


def spell(thing, places, cut):
    """Every number in it rounded or truncated, or exact if there are no places."""
    if isinstance(thing, dict):
        return {k: v if k == "guesses" else spell(v, places, cut) for k, v in thing.items()}
    if isinstance(thing, list | tuple):
        return [spell(part, places, cut) for part in thing]
    if places is None:
        return str(thing)
    units = int(trunc(thing * 10**places) if cut else floor(thing * 10**places + Fraction(1, 2)))
    whole, part = divmod(abs(units), 10**places)
    return f"{'-' * (units < 0)}{whole}.{part:0{places}}"


def random_table(rng):
    return [[rng.randint(-9, 9) for _ in range(3)] for _ in range(rng.randint(2, 3))]


def zero_sum_claims(game, row, column, value):
    """Each true claim, with the key whose number makes it false when that is moved."""
    yield "value", {"value": value}, "value"
    yield "optimal", {"row": row, "column": column}, None
    yield "payoff", {"row": row, "column": column, "value": value}, "value"
    yield "guarantee", {"column": column, "value": value}, "value"
    yield "best-reply", {"row": row, "reply": column, "value": value}, "value"


def true_claims(family, rng):
    if family == "general-sum":
        game = exact.BimatrixGame(
            *([[rng.randint(-9, 9) for _ in "ab"] for _ in "abc"] for _ in "ab")
        )
        found = exact.solve(game)
        play = {"row": found.row, "column": found.column, "payoffs": found.payoffs}
        claims = [("equilibrium", play), ("payoff", play), ("value", {"payoffs": found.payoffs})]
        return game, [
            (kind, fields, "payoffs" if "row" in fields else None) for kind, fields in claims
        ]
    if family == "continuous":
        a = Fraction(rng.randint(1, 6), 7)
        game = exact.ContinuousGame(f"(y - {a})^2 - (x - {a / 3})^2 + 1/3")
        return game, zero_sum_claims(game, a / 3, a, Fraction(1, 3))
    table = exact.MatrixGame(random_table(rng))
    others = {"table": table, "tree": as_tree(table), "polytope": as_polytope(table)}
    game = others.get(family) or exact.load(family)
    found = exact.solve(game)
    row, column = found.row, found.column
    if family.startswith("search"):
        column = [tree._asdict() for tree in column]
    return game, zero_sum_claims(game, row, column, found.value)


@pytest.mark.parametrize(
    "family", ["table", "tree", "polytope", "search:5", "kuhn", "general-sum", "continuous"]
)
@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(k, marks=pytest.mark.slow) for k in range(1, 9))]
)
def test_true_claims_are_never_refuted_and_false_ones_never_proved(family, seed):
    rng = random.Random(f"{family} {seed}")
    game, claims = true_claims(family, rng)
    for kind, fields, key in claims:
        for places in (None, rng.randint(1, 3), rng.randint(4, 20)):
            printed = spell(fields, places, cut := rng.random() < 0.5)
            claim = judge(game, kind, **printed)
            allowed = {"proved", "rounded", "undecided"} if places else {"proved"}
            assert claim.verdict in allowed and "confirm" not in claim.explanation, (kind, printed)
            if key is None:
                continue
            error = rng.choice([Fraction(1, 10**3), 50])
            moved = [x + error for x in fields[key]] if key == "payoffs" else fields[key] + error
            claim = judge(game, kind, **printed | {key: spell(moved, None, cut)})
            assert "confirm" not in claim.explanation, (kind, printed)
            if places is None or error == 50:
                assert claim.verdict == "refuted", (kind, printed, claim.explanation)
                saved = json.dumps(claim._proofs[0].certificate).encode()
                assert check.verify(saved).facts.verdict == "refuted"


@needs_shared
@pytest.mark.parametrize(
    ("name", "verdicts"),
    [
        ("rounded-trees", "proved rounded rounded"),
        ("tree-guarantee", "rounded rounded"),
        ("sum-not-one", "refuted refuted refuted refuted refuted"),
        ("unique-and-poles", "proved refuted refuted refuted refuted"),
    ],
)
def test_reported_cases(name, verdicts):
    assert [c.verdict for c in exact.audit(CASES / f"{name}.claims.toml")] == verdicts.split()


@needs_shared
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("swapped-labels", "row 2 (labelled '1')"),
        ("one-tree-named-by-opening", "2 1 3 4 5"),
        ("half-open-box", "[0, 1) x [0, 1)"),
        ("variable-name", 'x - "x²"'),
        ("reducible", "is 1/2: "),
    ],
)
def test_reported_sentences(name, words):
    assert words in str(exact.verify(CASES / f"{name}.cert.json"))


def test_a_reply_near_a_jump():
    game = exact.ContinuousGame([("1 - y", "x = 1/3"), ("0.1234", "x = 1"), "0"])
    assert judge(game, "best-reply", column="0=0.123,1=0.877", reply="0.333").verdict != "refuted"
    assert judge(game, "best-reply", column="1", reply="0=0.0,1=0.9").verdict == "refuted"
    with pytest.raises(exact.InputError, match="cannot sum to 1"):
        judge(game, "best-reply", column="1", reply="1=0.9")


@pytest.mark.parametrize(("paid", "verdict"), [("-7/100", "rounded"), ("-1/10", "refuted")])
@pytest.mark.parametrize("zero", ["0.0", "-0.0"])
def test_zero_is_truncated_from_below(paid, verdict, zero):
    assert judge([[paid]], value=zero).verdict == verdict
    pair = exact.BimatrixGame([[paid, paid]], [[1, 0]])
    assert judge(pair, row="1", payoffs=[zero, 1]).verdict == verdict


@pytest.mark.parametrize(
    ("game", "fields", "verdict"),
    [
        ("rps", {"row": "rock=1/3"}, "proved"),
        ("rps", {"row": "rock=0.33"}, "rounded"),
        ("rps", {"row": "rock=0"}, "refuted"),
        (as_polytope(exact.load("rps")), {"row": "#1=0.33"}, "rounded"),
        (as_polytope(exact.load("rps")), {"row": "#1=0.35"}, "refuted"),
        ("search:3", {"column": "2=3/5"}, "proved"),
        ("kuhn", {"row": "J:bet=0.25"}, "proved"),
        ("kuhn", {"row": "J:bet=0.25,K:bet=0.5"}, "refuted"),
        ("kuhn", {"column": "Q bet:call=0.333"}, "rounded"),
        (
            exact.BimatrixGame([[2, 0, 0], [0, 1, 0]], [[1, 0, 0], [0, 2, -1]]),
            {"column": "1=1/3"},
            "proved",
        ),
        (
            exact.BimatrixGame([[2, 0, 0], [0, 1, 0]], [[1, 0, 0], [0, 2, -1]]),
            {"column": "3=0.2"},
            "refuted",
        ),
    ],
)
def test_partial_strategies(game, fields, verdict):
    assert judge(game, partial=True, **fields).verdict == verdict


@needs_shared
def test_le_her():
    game = SHARED / "cases/games/leher.efg"
    assert (
        exact.audit(game, row="7:hold=5/8,7:swap=3/8", partial=True).claims[0].verdict == "proved"
    )


def test_ratios_and_labels_with_commas():
    assert judge(SMALL, row="3:4", column="2 : 5").verdict == "proved"
    with pytest.raises(exact.InputError, match="whole numbers"):
        judge(SMALL, row="1:1.33")
    game = exact.MatrixGame(SMALL, ["(3,5,5)", "(4, 4, 5)"], ["1,0", "0,1"])
    assert (
        judge(game, row="(3, 5, 5)=3/7,(4,4,5)=4/7", column="1,0=2/7,0,1=5/7").verdict == "proved"
    )
    assert judge(game, "unused", row="(3,5,5),(4,4,5)").verdict == "refuted"
    assert exact.payoff(game, "(4,4,5)", "0,1").value == 1
    with pytest.raises(exact.InputError, match=r"no strategy '\(3,5,6\)'"):
        judge(game, row="(3,5,6)=1")


def test_a_reply_reads_a_first_guess_as_an_audit_does():
    assert exact.best_reply("search:7", column="3").value == judge("search:7", column="3").guarantee


def test_probabilities_of_known_atoms_are_refuted_by_one_reply():
    assert judge(TWO_ATOMS, column="1=0.76,-1=0.24").verdict == "refuted"


@pytest.mark.parametrize(
    ("game", "payoffs"),
    [
        (exact.MatrixGame(SMALL, payoffs_for="column"), "-1/7,1/7"),
        (exact.load([[(3, 1), (0, 4)], [(1, 3), (2, 2)]]), "3/2,5/2"),
    ],
)
def test_both_payoffs_of_a_constant_sum_game(game, payoffs):
    assert judge(game, payoffs=payoffs).verdict == "proved"
    assert judge(as_tree(game), payoffs=payoffs).verdict == "proved"


def test_a_pure_strategy_of_a_tree_is_read_as_a_reply_prints_it():
    row = "J:bet, Q:bet, K:bet"
    assert exact.best_reply("kuhn", row=row).value == Fraction(-1, 3)
