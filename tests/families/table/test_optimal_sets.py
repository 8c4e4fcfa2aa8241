import json
from fractions import Fraction
from operator import mul
from random import Random

import pytest

import exact
from exact.engine import vertices
from exact.families.normal_form.bimatrix import enumeration as equilibria
from exact.families.normal_form.matrix import optimal_sets
from tests.hard_games import FAMILIES, make, table


def used(strategy):
    return {index: str(chance) for index, chance in enumerate(strategy) if chance}


def degenerate_games(count):
    random = Random(4)
    for _ in range(count):
        largest = random.choice((1, 1, 2, 4))
        shape = random.randint(1, 7), random.randint(1, 7)
        payoffs = table(*shape, lambda i, j, top=largest: random.randint(0, top))
        yield exact.MatrixGame(payoffs, payoffs_for=random.choice(("row", "column")))


def test_numfield():
    sets = {k: exact.equilibria(f"numfield:{k}") for k in range(1, 9)}
    assert list(map(used, sets[1].row_vertices)) == [{1: "1"}, {1: "2/3", 3: "1/3"}]
    assert list(map(used, sets[2].row_vertices)) == [
        {1: "1/3", 2: "1/6", 3: "1/3", 5: "1/6"},
        {1: "1/7", 2: "17/42", 3: "1/7", 4: "2/21", 5: "5/42", 6: "2/21"},
    ]
    assert sets[3].unique and not sets[2].unique and "the optimum is unique" in str(sets[3])
    assert all(s.value == 0 and s.row_vertices == s.column_vertices for s in sets.values())


def test_three_finger_morra():
    moves = [(shown, guess) for shown in (1, 2, 3) for guess in (1, 2, 3)]

    def payoff(ours, theirs):
        return (ours[0] + theirs[0]) * ((ours[1] == theirs[0]) - (theirs[1] == ours[0]))

    result = exact.equilibria(exact.MatrixGame.from_rule(moves, moves, payoff))
    ratios = [(5, 4, 3), (16, 12, 9), (20, 15, 12), (25, 20, 16)]
    assert {vertex[2:7:2] for vertex in result.row_vertices} == {
        tuple(Fraction(part, sum(ratio)) for part in ratio) for ratio in ratios
    }
    assert (result.value, len(result), len(result.components)) == (0, 16, 1)


def test_the_general_sum_method_agrees():
    for game in degenerate_games(150):
        tables = game.payoffs, [[-entry for entry in row] for row in game.payoffs]
        pair = exact.BimatrixGame(*(tables if game.payoffs_for == "row" else tables[::-1]))
        general = exact.verify(equilibria.solve(pair).certificate(pair.document())).facts.equilibria
        assert set(exact.equilibria(game)) == set(general), game.document()


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.__name__)
def test_hard_games(family):
    game = make(family, 10)
    solution, result = exact.solve(game), exact.equilibria(game)
    assert solution.row in result.row_vertices and solution.column in result.column_vertices


def test_each_strategy_is_used_or_strictly_worse():
    for game in degenerate_games(150):
        (value, row, column), _ = optimal_sets.strictly_complementary(game)
        assert value == exact.solve(game).value
        sign = 1 if game.payoffs_for == "row" else -1
        sides = (
            (game.payoffs, row, column, sign),
            (zip(*game.payoffs, strict=True), column, row, -sign),
        )
        for lines, own, other, direction in sides:
            losses = [direction * (value - sum(map(mul, line, other))) for line in lines]
            assert min(losses) == 0 and sum(own) == 1
            assert [loss == 0 for loss in losses] == [chance > 0 for chance in own]


def test_payoffs_that_vanish_modulo_the_first_prime():
    assert exact.equilibria([[10_007, -10_007], [-10_007, 10_007]]).unique


def test_a_constant_sum_pair_gives_both_payoffs(cli):
    pair = "(3,1),(3,1)\n(1,3),(4,0)\n"
    result = json.loads(cli("solve", "-", "--all", "--json", stdin=pair).stdout)
    assert (result["value"], result["payoffs"], result["count"]) == ("3", ["3", "1"], 2)
    assert result["column_vertices"] == [["1", "0"], ["1/3", "2/3"]]
    assert result["equilibria"][0] == {
        "row": ["1", "0"],
        "column": ["1", "0"],
        "payoffs": ["3", "1"],
    }
    assert json.loads(cli("solve", "-", "--json", stdin=pair).stdout)["payoffs"] == ["3", "1"]


def test_many_pairs_are_counted_and_not_spelled_out():
    result = exact.equilibria([[0] * 250] * 5)
    assert len(result) == sum(1 for _ in result) == len(result.components[0].equilibria) == 1250
    assert result.to_json()["equilibria"] is None and "50 more are not shown" in str(result)


@pytest.mark.parametrize("module", [vertices, optimal_sets])
def test_past_a_limit_no_list_is_shown(module, monkeypatch, cli):
    monkeypatch.setattr(module, "MAX_ENTRIES", 3)
    result = cli("solve", "numfield:2", "--all")
    assert (result.exit_code, result.stdout) == (3, "") and "incomplete" in result.stderr
