"""The fast readers of decimals give what the plain one gives, and large tables stay exact."""

import json
from decimal import Decimal
from fractions import Fraction as F
from random import Random

import numpy as np
import pandas as pd
import pytest

import exact
from exact.base.rationals import to_rational
from exact.base.scaled import from_decimals

NORMAL = np.random.default_rng(0).normal(size=(104, 100))


def assert_read_as_cells(source, cells):
    expected = [list(map(to_rational, row)) for row in cells]
    game = exact.load(source)
    assert list(map(list, game.payoffs)) == expected
    assert list(map(type, game.payoffs[0])) == list(map(type, expected[0]))
    assert game == exact.MatrixGame([list(map(F, row)) for row in expected])


def decimal(random):
    digits = "".join(random.choices("0059", k=random.choice([1, 3, 14, 15, 16, 70])))
    exponent = random.choice(["", "", f"e{random.randint(-25, 25)}", "E+02"])
    return f"{random.choice(['', '-', ' +'])}{random.randint(0, 11)}.{digits}{exponent}"


def test_doubles_mean_their_shortest_decimals():
    random = Random(0)
    edges = [[5e-324, 1.0], [1.7e308, 0.5], [-0.0, 0.0], [1e15 - 0.125, 1.0], [0.1 + 0.2, 0.3]]
    for row in edges + [[float(decimal(random)) for _ in "ab"] for _ in range(300)]:
        assert_read_as_cells(np.array([row]), [row])


def test_any_mix_of_decimals():
    random, kinds = Random(0), [str, Decimal, float, lambda cell: int(float(cell))]
    for _ in range(200):
        rows = [[random.choice(kinds)(decimal(random)) for _ in "ab"] for _ in "ab"]
        assert_read_as_cells(rows, rows)


@pytest.mark.parametrize("cell", ["1,5", "1_0", "٣", "1.2.3", "", "nan", "1e", "1e999", True])
def test_other_spellings_are_left_to_the_plain_reader(cell):
    assert from_decimals([["0.5", cell]]) is None


@pytest.mark.parametrize("table", [NORMAL[:32, :32], NORMAL[:32, :32].round(6)])
def test_lists_frames_and_short_floats(table):
    assert_read_as_cells(table.tolist(), table)
    assert_read_as_cells(pd.DataFrame(table), table)
    assert_read_as_cells(pd.DataFrame(short := table.astype(np.float32)), short)


@pytest.mark.parametrize("odd", [" -7", "1e-99", "1e20", "0.1000000000000000055", "1/3"])
def test_long_rows_of_text_are_not_rounded_to_doubles(odd):
    rows = [["0.1"] * 1000 + [odd]]
    assert_read_as_cells(rows, rows)


@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_a_missing_value_is_placed(bad):
    with pytest.raises(exact.InputError, match="row 2, column 1"):
        exact.load(np.array([[0.5, 1], [bad, 2]]))


@pytest.mark.parametrize("text", ["0.5, -1e-3\n2,+7.250\n", "0,5;-1e-3\n2;+7,250\n"])
def test_decimals_in_a_file(tmp_path, text):
    (path := tmp_path / "game.csv").write_text(text)
    assert exact.load(path).payoffs == ((F(1, 2), F(-1, 1000)), (2, F(29, 4)))


@pytest.mark.parametrize("table", [NORMAL.round(6), NORMAL])
def test_a_large_table_is_certified_over_one_denominator(tmp_path, table):
    solution = exact.solve(table)
    solution.save(path := tmp_path / "game.cert.json")
    assert int(json.loads(path.read_text())["game"]["denominator"]) >= 10**6
    assert exact.verify(path, game=table).value == solution.value
    used = next(i for i, chance in enumerate(solution.row) if chance)
    earned = sum(F(str(a)) * p for a, p in zip(table[used], solution.column, strict=True))
    assert earned == solution.value


def test_a_small_table_spells_out_its_fractions():
    game = exact.load(np.full((100, 100), 0.25)).document()
    assert game == {"kind": "matrix", "payoffs_for": "row", "payoffs": [["1/4"] * 100] * 100}
