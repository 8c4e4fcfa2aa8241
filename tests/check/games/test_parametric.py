import random
from fractions import Fraction

import pytest
from flint import fmpz_poly

import exact
from exact import check
from exact.check.numbers.algebraic import read_real
from exact.check.numbers.signs import OpenInterval
from exact.families.parametric.roots import spell_point
from exact.numbers.algebraic import real_roots
from tests.support import forged, original_of


def solved(game, span):
    return exact.solve(game, parameter=f"t={span}")._proved.certificate


def formula(top, bottom=(1,)):
    return {"numerator": list(map(str, top)), "denominator": list(map(str, bottom))}


GAME = [["4*t - 2", "1"], ["3*t - 1", "2*t - 1"]]
ENDGAME = original_of("parametric", "ENDGAME")
HUMP = original_of("parametric", "HUMP")
DIAGONAL = original_of("parametric", "DIAGONAL")
RAY = original_of("parametric", "RAY")
KUHN = original_of("parametric", "KUHN")
REFUTED = original_of("parametric", "REFUTED")
CELL = "proof.pieces.0.cells.0"
# It dips below 0 only between 1/1000 and 1/999, and is positive at both ends and the middle.
DIP = formula([999000, -1999, 1])
DEAL = ["1/6"] * 4


def stretched(high):
    return {"game.range.1": high, "claim.pieces.0.range.1": high}


@pytest.mark.parametrize(
    ("original", "changes", "reason"),
    [
        (ENDGAME, {"claim.pieces.1.range.0": "4/5"}, "without a gap"),
        (ENDGAME, {"game.range.1": "2"}, "without a gap"),
        (RAY, {"claim.pieces.0.range.1": "9"}, "without a gap"),
        (RAY, {"proof.pieces.0.cuts": ["2", "1"]}, "must increase"),
        (ENDGAME, {"claim.pieces.0.range.1": "4/5", "claim.pieces.1.range.0": "4/5"}, "its sign"),
        (DIAGONAL, stretched("11/10"), "keep its sign"),
        (
            DIAGONAL,
            {"game.range": ["2", "3"], "claim.pieces.0.range": ["2", "3"]},
            "negative weight",
        ),
        (DIAGONAL, {f"{CELL}.row": [[], [], []]}, "or none"),
        (DIAGONAL, {f"{CELL}.row.0": ["2"]}, "do not share"),
        (DIAGONAL, {"claim.pieces.0.value": "1/4"}, "does not guarantee"),
        (DIAGONAL, {f"{CELL}.column": [["1"], ["1"], []]}, "column does not guarantee"),
        (RAY, {"game.payoffs.1.0": formula([1, 0, 0], [10**9])}, "best reply's advantage"),
        (RAY, {"game.payoffs.1.0": formula([-999000, 2000, -1])}, "best reply's advantage"),
        (RAY, {"claim.pieces.0.value": formula([1, -5, 0], [1, -5])}, "free of poles"),
        (RAY, {"claim.pieces.0.value": formula([1, 0, 0], [1, 0])}, "free of poles"),
        (RAY, {"game.payoffs.1.0": formula([-9], DIP["numerator"])}, "payoffs.1. is not shown"),
        (RAY, {"game.payoffs.1.0": formula([-9], [9, -6, 1])}, "payoffs.1. is not shown"),
        (RAY, {"game.payoffs.1.0": formula([1], [])}, "denominator is zero"),
        (RAY, {"game.payoffs": []}, "empty"),
        (RAY, {"game.symbol": "1 - t"}, "a name"),
        (RAY, {"claim.greatest": "99"}, "not the greatest"),
        (RAY, {"claim.least": "-inf"}, "not the least"),
        (HUMP, {"claim.greatest": "3/8"}, "not the greatest"),
        (HUMP, {"claim.greatest": "2/5"}, "not the greatest"),
        (
            HUMP,
            {"claim.greatest": {"polynomial": ["7", "0", "-1"], "interval": ["0", "1"]}},
            "greatest",
        ),
        (
            HUMP,
            {"claim.greatest": {"polynomial": ["6", "0", "-1"], "interval": ["0", "1"]}},
            "greatest",
        ),
        (HUMP, {"claim.greatest": "0", "proof.turns.0": []}, "slope"),
        (KUHN, {"game.nodes.0.1.0": "1/5"}, "does not sum to 1"),
        (KUHN, {"game.nodes.0.1": ["-1/6", "1/2", *DEAL]}, "probability is negative"),
        (REFUTED, {"claim.verdict": "proved"}, "the verdict is refuted"),
        (REFUTED, {"claim.printed.value": "1"}, "no step"),
        (REFUTED, {"proof.steps.0.proof.splits.0": []}, "difference from the value"),
    ],
)
def test_forgeries(original, changes, reason):
    with pytest.raises(check.Rejected, match=reason):
        check.verify(forged(original, changes))


def test_a_root_too_near_an_irrational_point_is_not_guessed():
    from exact.check.numbers.signs import sign_at

    # The point is √2, named by a reducible polynomial, so no division shows the zero.
    root = read_real({"polynomial": ["1", "0", "-1", "0", "-2"], "interval": ["1", "2"]}, "it")
    with pytest.raises(check.Undecided, match="too close to separate"):
        sign_at((-2, 0, 1), root)


@pytest.mark.parametrize("seed", range(7))
def test_a_sign_is_steady_exactly_between_neighbouring_roots(seed):
    r = random.Random(seed)
    factors = [
        fmpz_poly([r.randint(1, 9), r.randint(-20, 20), 0, -1][: r.randint(2, 4)]) for _ in "abc"
    ]
    p = factors[0] * factors[1] ** 2 * factors[2]
    ends = ["-inf", *(read_real(spell_point(x), "it") for x in sorted(real_roots(p))), "inf"]
    coefficients = tuple(map(int, p.coeffs()))
    for k in range(len(ends) - 1):
        cell = OpenInterval(ends[k], ends[k + 1], "ends")
        value = sum(c * Fraction(cell.inside) ** n for n, c in enumerate(coefficients))
        assert cell.sign(coefficients, "p") * value > 0
    k = r.randrange(len(ends) - 2)
    with pytest.raises(check.Rejected):
        OpenInterval(ends[k], ends[k + 2], "ends").sign(coefficients, "p")
