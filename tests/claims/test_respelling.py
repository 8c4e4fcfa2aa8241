"""However a claim is spelled, and in whichever family, it gets one verdict."""

from decimal import Decimal
from random import Random

import numpy as np
import pandas as pd
import pytest
import sympy

import exact
from exact import Decision, GameTree, MatrixGame, PolytopeGame, StochasticGame, StrategicGame

A, B = [[3, -1], [-2, 1]], [[0, 2], [1, 0]]
LABELS = ["a", "b"], ["c", "d"]


def tree(second):
    def reply(i):
        return Decision(1, "t", {m: (A[i][j], second(i, j)) for j, m in enumerate("cd")})

    return GameTree(Decision(0, "s", {"a": reply(0), "b": reply(1)}))


with_dummy = [[[[cell] for cell in row] for row in table] for table in (A, B, A)]
state = {"payoffs": A, "row_labels": LABELS[0], "column_labels": LABELS[1]}
# Each game, the row player's labels, and the chance of the first in equilibrium.
GAMES = {
    "table": (MatrixGame(A, *LABELS), "ab", "0.429", {}),
    "bimatrix": (exact.BimatrixGame(A, B, *LABELS), "ab", "0.333", {}),
    "players": (StrategicGame(with_dummy, [*LABELS, None]), "ab", "0.333", {}),
    "tree": (tree(lambda i, j: -A[i][j]), ["s:a", "s:b"], "0.429", {}),
    "general tree": (tree(lambda i, j: B[i][j]), ["s:a", "s:b"], "0.333", {}),
    "polytope": (PolytopeGame(A, [[1, 1]], [1], [[1, 1]], [1], *LABELS), "ab", "0.429", {}),
    "stochastic": (StochasticGame({"s": state}), "ab", "0.429", {}),
    "formulas": (MatrixGame(A, *LABELS), "ab", "0.429", {"parameter": "t=0..1"}),
    "commitment": (exact.BimatrixGame(A, B, *LABELS), "ab", "0.333", {"concept": "commitment"}),
}


def numbers(digits):
    percent, thousandths = f"{Decimal(digits) * 100:.1f}", int(digits[2:])
    yield from (digits, f" {digits} ", digits[1:], f"+{digits}", f"{digits}...", f"≈{digits}")
    yield from (f"{percent}{space}%" for space in ("", " ", "\xa0", "\u202f"))
    yield from (f"{thousandths}e-3", f"{thousandths / 100:.2f}E-01")
    yield from (float(digits), np.float32(digits), Decimal(digits), sympy.Float(digits))


def strategies(labels, pair, random):
    texts = [random.choice([n for n in numbers(d) if isinstance(n, str)]) for d in pair]
    anything = [random.choice(list(numbers(digits))) for digits in pair]
    by_label = list(zip(labels, texts, strict=True))[::-1]
    yield from (",".join(texts), f"({', '.join(texts)})", f"[{', '.join(texts)}]")
    yield ", ".join(f"{label}={text}" for label, text in by_label)
    yield from (anything, tuple(anything), dict(by_label), pd.Series(dict(by_label)))
    yield from (np.array(pair, dtype) for dtype in (np.float32, float))
    yield pd.Series(pair, list(labels), dtype=np.float32)[::-1]


@pytest.mark.parametrize("family", GAMES)
@pytest.mark.parametrize("slip", ["0", "0.012"])
def test_a_strategy(family, slip):
    game, labels, first, keys = GAMES[family]
    pair = [str(Decimal(first) + Decimal(slip)), str(1 - Decimal(first) - Decimal(slip))]
    verdicts = set()
    for raw in strategies(labels, pair, Random(family)):
        raw = {"s": raw} if family == "stochastic" else raw
        (claim,) = exact.audit(game, strategies=[raw], **keys)
        verdicts.add(claim.verdict)
    assert len(verdicts) == 1
    assert verdicts.isdisjoint({"proved", "rounded"} if slip != "0" else {"proved"})


@pytest.mark.parametrize("family", ["table", "tree", "polytope", "stochastic"])
@pytest.mark.parametrize(("digits", "verdict"), [("0.143", "rounded"), ("0.144", "refuted")])
def test_a_value(family, digits, verdict):
    claims = (exact.audit(GAMES[family][0], value=raw).claims[0] for raw in numbers(digits))
    assert {claim.verdict for claim in claims} == {verdict}


@pytest.mark.parametrize("family", ["table", "tree", "polytope", "stochastic"])
def test_radicals(family):
    for value, verdict in [
        ("sqrt(1/49)", "proved"),
        ("√2/10", "refuted"),
        ("1/7 ≈ 0.143", "proved"),
    ]:
        assert exact.audit(GAMES[family][0], value=value).claims[0].verdict == verdict


def test_what_is_printed_in_radicals_is_proved():
    random = Random(5)
    for _ in range(200):
        game = StrategicGame(np.reshape([random.randint(0, 9) for _ in range(24)], (3, 2, 2, 2)))
        found = exact.solve(game)
        if "sqrt" in str(found.strategies):
            break
    texts = [",".join(map(str, own)) for own in found.strategies]
    assert "sqrt" in texts[0]
    for given in (texts, found.strategies):
        assert (
            exact.audit(game, strategies=given, value=found.payoffs).claims[0].verdict == "proved"
        )
    assert exact.audit(game, strategies=texts[::-1]).claims[0].verdict == "refuted"


@pytest.mark.parametrize(
    ("index", "verdict"), [([0, 1, 2], "proved"), ([2, 1, 0], "refuted"), ([1, 2, 3], "proved")]
)
def test_a_series_without_labels(index, verdict):
    row = pd.Series(["3/7", "4/7", 0], index)
    assert exact.audit([*A, [-5, -5]], row=row).claims[0].verdict == verdict


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (pd.Series([0.5, 0.5], [1, 2]), "labels, or positions"),
        (pd.Series([0.5, 0.5], [1, 1]), "twice"),
        ([0.5, None, 0.5], "None"),
        ("1=1/2", "--partial"),
    ],
)
def test_unclear_strategies_stop(row, cause):
    with pytest.raises(exact.InputError, match=cause):
        exact.audit([*A, [-5, -5]], row=row)
