"""Forgeries of bounds on a value, of verdicts that rest on them, and of packed tables."""

import struct
from base64 import b64encode
from fractions import Fraction
from random import Random

import pytest

from exact.check import Rejected, Undecided, verify
from exact.check.certificate import read_game
from exact.check.games.normal_form import doubles
from exact.check.numbers.binary64 import shortest_decimal
from tests.support import DELETE, forged


def packed(rows):
    return [b64encode(struct.pack(f"<{len(row)}d", *row)).decode() for row in rows]


def certificate(game, **duals):
    claim = {"kind": "bounds", "low": "0", "high": "1/5"}
    proof = {"row": ["2/5", "3/5"], "column": ["3/10", "7/10"], **duals}
    return {"format": "exact/1", "game": game, "claim": claim, "proof": proof}


TABLE = certificate({"kind": "matrix", "payoffs_for": "row", "payoffs": [["3", "-1"], ["-2", "1"]]})
PACKED = certificate(
    {"kind": "matrix", "payoffs_for": "row", "doubles": packed([[3, -1], [-2, 1]])}
)
SIMPLEX = [[0, 0, "1"], [0, 1, "1"]]
POLYTOPE = certificate(
    {
        "kind": "polytope",
        "rows": 2,
        "columns": 2,
        "b": ["1"],
        "c": ["1"],
        "A": [[0, 0, "3"], [0, 1, "-1"], [1, 0, "-2"], [1, 1, "1"]],
        "B": SIMPLEX,
        "C": SIMPLEX,
    },
    row_dual=["0"],
    column_dual=["1/5"],
)
each_game = pytest.mark.parametrize("original", [TABLE, PACKED, POLYTOPE])


@each_game
def test_bounds_prove_no_value(original):
    assert "is between 0 and 1/5" in verify(original).statement
    with pytest.raises(Rejected, match="proves none"):
        verify(original, value="1/7")


@each_game
@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"claim.low": "1/1000"}, "proof.row secures only 0"),
        ({"claim.high": "199/1000"}, "proof.column concedes 1/5"),
        ({"claim.value": "1/7"}, "unknown key"),
        ({"proof.column": DELETE}, "lacks the key"),
        ({"proof.row.0": "1/2"}, "11/10"),
    ],
)
def test_forged_bounds(original, changes, reason):
    with pytest.raises(Rejected, match=reason):
        verify(forged(original, changes))


def test_a_dual_must_bound_every_reply():
    with pytest.raises(Rejected, match="does not bound"):
        verify(forged(POLYTOPE, {"proof.row_dual.0": "1/7", "claim.low": "1/7"}))


def test_the_maximiser_holds_the_lower_end():
    swapped = forged(TABLE, {"game.payoffs_for": "column", "claim.low": "1/10"})
    assert "column player can secure" in verify(swapped).statement
    with pytest.raises(Rejected, match=r"proof\.column secures only 1/10"):
        verify(forged(swapped, {"claim.low": "1/9"}))


def near(value, within):
    return {"kind": "near-optimal", "strategies": [None, None], "value": value, "within": within}


@pytest.mark.parametrize(
    ("printed", "verdict"),
    [
        ({"kind": "value", "value": "0.1"}, "rounded"),
        ({"kind": "value", "value": "0.16"}, "refuted"),
        ({"kind": "value", "value": "0.142"}, None),  # the value may or may not start so
        ({"kind": "value", "value": "0.14"}, None),  # it does, and may be 0.14 exactly
        ({"kind": "value", "value": "1/7"}, None),
        (near("0.14", "0.005"), "proved"),
        (near("0.14", "0.004"), None),
        (near("0.145", "0.005"), None),
        (near("0.15", "0.004"), "refuted"),
        (near("0.13", "0.004"), "refuted"),
    ],
)
def test_verdicts_from_bounds(printed, verdict):
    step = {
        "claim": {"kind": "bounds", "low": "139/1000", "high": "29/200"},
        "proof": {"row": ["3/7", "4/7"], "column": ["2/7", "5/7"]},
    }
    for claimed in ("proved", "rounded", "refuted"):
        claim = {"kind": "audit", "printed": printed, "verdict": claimed}
        audit = {**TABLE, "claim": claim, "proof": {"steps": [step]}}
        if claimed == verdict:
            assert verify(audit).statement.startswith(verdict)
        else:
            with pytest.raises(Rejected, match=f"the verdict is {verdict or 'undecided'}"):
                verify(audit)


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        (["not Base64!"], "Base64"),
        ([3], "must be a string"),
        ([], "same whole number"),
        ([""], "same whole number"),
        (["AAAA"], "same whole number"),
        (packed([[1, 2], [3]]), "same whole number"),
        *((packed([[1, x]]), "not finite") for x in (float("nan"), float("-inf"))),
    ],
)
def test_malformed_packing(rows, reason):
    with pytest.raises(Rejected, match=reason):
        verify(forged(PACKED, {"game.doubles": rows}))


@pytest.mark.parametrize("key", ["payoffs", "denominator"])
def test_a_packed_table_has_no_second_spelling(key):
    with pytest.raises(Rejected, match="unknown key"):
        verify(forged(PACKED, {f"game.{key}": "2"}))


@pytest.mark.parametrize("limit", ["MAX_CELLS", "MAX_SCALED_BITS"])
def test_limits_of_a_packed_table(monkeypatch, limit):
    monkeypatch.setattr(doubles, limit, 3)
    with pytest.raises(Undecided):
        verify(PACKED)


def test_a_packed_table_is_bound_by_its_entries():
    verify(PACKED, game=TABLE["game"])
    verify(TABLE, game=PACKED["game"])
    verify(PACKED, game=PACKED["game"])
    for rows in ([[3, -1], [-2, 1.0000000000000002]], [[3, -1, -2, 1]]):
        for original in (PACKED, TABLE):
            with pytest.raises(Rejected, match="another game"):
                verify(original, game={**PACKED["game"], "doubles": packed(rows)})


@pytest.mark.parametrize("size", [1, 3e-5, 1e25, 1e280, 1e-300, 5e-324])
def test_screening_keeps_every_best_reply(size):
    """Entries tie, or differ in the last bit, and doubles order sums otherwise than decimals do."""
    random = Random(size)
    pool = [size * x for x in (0, 0.1, 0.2, 0.3, 0.1 + 0.2, -0.1, 1, 1 - 2**-53, 1 + 1e-9, -2)]
    for _ in range(150):
        rows = [random.choices(pool, k=4) for _ in range(4)]
        game = read_game({**PACKED["game"], "doubles": packed(rows)})
        player, weights = random.randrange(2), [1, *random.choices([0, 1, 2, 10**9], k=3)]
        mix = [Fraction(weight, sum(weights)) for weight in weights]
        lines = rows if player else zip(*rows, strict=True)
        paid = [sum(p * Fraction(repr(x)) for p, x in zip(mix, e, strict=True)) for e in lines]
        for sign, best in ((1, min(paid)), (-1, max(paid))):
            assert game.table.worst(player, mix, sign) == (best, paid.index(best))
            assert not game.table.surely_holds(player, mix, sign, best + Fraction(sign, 10**400))
            slack = max(Fraction(size) / 10**14, Fraction(1, 10**300))
            assert game.table.surely_holds(player, mix, sign, best - sign * slack)


def test_shortest_decimals_are_pythons():
    random = Random(0)
    powers = [(exponent << 52) + step for exponent in range(1, 2047) for step in (-1, 0, 1)]
    short = [random.randint(-999, 999) * 10.0 ** random.randint(-25, 25) for _ in range(2000)]
    ties = [2 ** random.randint(44, 52) + random.randrange(64) / 32 for _ in range(2000)]
    others = struct.unpack("4003Q", struct.pack("4003d", *short, *ties, -0.0, 1e23, 9e15))
    for bits in (*range(50), *powers, *others, *(random.getrandbits(62) for _ in range(5000))):
        digits, power = shortest_decimal(bits)
        (double,) = struct.unpack("d", struct.pack("Q", bits))
        assert digits * Fraction(10) ** power == Fraction(repr(double))
