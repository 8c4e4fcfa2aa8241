"""A payoff or a guarantee that was computed exactly, beside strategies that were then rounded."""

import json
from fractions import Fraction as F
from random import Random

import pytest

import exact

TABLE = "3,-1,4,0\n-2,1,7,5\n6,-4,-3,2\n"
PENNIES = "1,-1\n-1,1\n"
GAMES = {  # with the sizes of each player's choices
    "kuhn": ({"game": "kuhn"}, [2] * 6, [2] * 6),
    "table": ({"game": "table.csv"}, [3], [4]),
    "column maximises": ({"game": "table.csv", "payoffs_for": "column"}, [3], [4]),
    "search": ({"game": "search:3"}, [3], None),
}


@pytest.fixture
def audit(tmp_path):
    (tmp_path / "table.csv").write_text(TABLE)
    (tmp_path / "pennies.csv").write_text(PENNIES)

    def run(**keys):
        lines = (f"{key} = {json.dumps(entry)}" for key, entry in keys.items())
        (tmp_path / "one.claims.toml").write_text("\n".join(["[[claim]]", *lines]))
        return exact.audit(tmp_path / "one.claims.toml")

    return run


def strategy(random, sizes):
    weights = [[random.randint(1, 60) for _ in range(size)] for size in sizes]
    return [F(weight, sum(part)) for part in weights for weight in part]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("sides", ["row", "column", "row column"])
def test_true_claims_hold_and_far_ones_do_not(audit, name, sides):
    keys, *sizes = GAMES[name]
    sizes = {side: own for side, own in zip(["row", "column"], sizes, strict=True) if own}
    sides = sides.split() if "column" in sizes else ["row"]
    keys, random = {**keys, "kind": "payoff" if len(sides) == 2 else "guarantee"}, Random(name)
    for case in range(6):
        given = {side: strategy(random, sizes[side]) for side in sides}
        spelled = {side: list(map(str, numbers)) for side, numbers in given.items()}
        value = audit(**keys, **spelled, value=1000).claims[0].exact
        cut = int if case % 2 else round
        digits = {s: [f"0.{cut(p * 1000):03}" for p in numbers] for s, numbers in given.items()}
        (true,) = audit(**keys, **digits, value=f"{float(value):.9f}").claims
        assert true.verdict in ("proved", "rounded")
        far = f"{float(value) + random.choice([-1, 1]) / 5:.9f}"
        assert audit(**keys, **digits, value=far).claims[0].verdict == "refuted"


@pytest.mark.parametrize(
    ("kind", "row", "column", "value", "verdict"),
    [
        # Neither strategy alone can move this payoff: it is (2p - 1)(2q - 1).
        ("payoff", "0.5,0.5", "0.5,0.5", "4/625", "rounded"),
        ("payoff", "0.5,0.5", "0.5,0.5", "-0.0099", "rounded"),
        ("payoff", "0.5,0.5", "0.5,0.5", "0.05", "refuted"),
        ("payoff", "0.70,0.30", "0.55,0.45", "0.0450", "rounded"),
        ("payoff", "0.70,0.30", "0.55,0.45", "0.0460", "refuted"),
        ("guarantee", "0.70,0.30", None, "-0.3901", "rounded"),
        ("guarantee", "0.70,0.30", None, "-0.4099", "rounded"),
        ("guarantee", "0.70,0.30", None, "-0.3898", "refuted"),
        ("guarantee", None, "0.70,0.30", "0.3901", "rounded"),
        ("guarantee", None, "0.70,0.30", "0.3898", "refuted"),
    ],
)
def test_the_edges_of_the_digits(audit, kind, row, column, value, verdict):
    given = {side: mix for side, mix in {"row": row, "column": column}.items() if mix}
    assert audit(game="pennies.csv", kind=kind, value=value, **given).claims[0].verdict == verdict


@pytest.mark.parametrize("kind", ["payoff", "guarantee"])
def test_a_close_refutation_does_not_carry_over_to_a_value_that_fits(audit, tmp_path, kind):
    mix = ["0.31", "0.69"] * 6
    keys = {
        "game": "kuhn",
        "kind": kind,
        "row": mix,
        **({"column": mix} if kind == "payoff" else {}),
    }
    value = float(audit(**keys, value=1000).claims[0].exact)
    (path,) = audit(**keys, value=f"{value + 0.04:.4f}").save(tmp_path / "saved")
    assert "with those digits it is from" in exact.verify(path).statement
    forged = json.loads(path.read_text())
    forged["claim"]["printed"]["value"] = f"{value + 0.002:.4f}"
    assert audit(**keys, value=forged["claim"]["printed"]["value"]).claims[0].verdict == "rounded"
    with pytest.raises(exact.Rejected, match="undecided, not refuted"):
        exact.verify(forged)


def test_a_rounded_optimum_guarantees_the_value(audit):
    solution = exact.solve("leduc:3")
    digits = [f"{float(p):.4f}" for mix in solution.row.values() for p in mix.values()]
    value = f"{float(solution.value):.7f}"
    found = audit(game="leduc:3", kind="guarantee", row=digits, value=value)
    assert found.claims[0].verdict == "rounded"
