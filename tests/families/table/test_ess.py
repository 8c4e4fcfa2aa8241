"""Evolutionarily stable strategies, against the definition."""

import random
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from flint import fmpq_mat

import exact

HAWK_DOVE = [[-25, 50], [0, 25]]
RPS = [[0, -1, 1], [1, 0, -1], [-1, 1, 0]]
CYCLIC = [[[0, 8, 13, 2, 2, 13, 8][j - i] for j in range(7)] for i in range(7)]


def stationary_points(matrix, levels, moves):
    """On each face, the point at which `matrix` y - `levels` is the same for all moves used."""
    for size in range(1, len(moves) + 1):
        for face in combinations(moves, size):
            rows = [[*(int(matrix[i][j]) for j in face), -1] for i in face] + [[1] * size + [0]]
            if fmpq_mat(rows).det():
                sides = fmpq_mat(size + 1, 1, [*(str(levels[i]) for i in face), 1])
                weights = [Fraction(str(x)) for x in fmpq_mat(rows).solve(sides).entries()][:size]
                if min(weights) > 0:
                    chances = dict(zip(face, weights, strict=True))
                    yield np.array([chances.get(k, Fraction(0)) for k in range(len(matrix))])


def stable_by_definition(table):
    a, moves, found = np.array(table, dtype=object), range(len(table)), set()
    for x in stationary_points(a, [0] * len(a), moves):
        if max(a @ x) == x @ a @ x:
            best = [i for i in moves if (a @ x)[i] == x @ a @ x]
            rivals = stationary_points(a + a.T, (a + a.T) @ x, best)
            if all(y @ a @ y < x @ a @ y for y in rivals if any(y != x)):
                found.add(tuple(x))
    return found


def tied_table(seed):
    rng = random.Random(seed)
    size, reach = rng.randint(1, 5), rng.choice([1, 2, 4])
    table = [[rng.randint(-reach, reach) for _ in range(size)] for _ in range(size)]
    for i in range(size):
        table[i][i] -= seed % 3
        if seed % 4 == 0:  # everything ties against the first strategy
            table[i][0] = 0
    return table


def stable(table):
    return {found.row for found in exact.equilibria(table, concept="ess")}


def judged(table, row, **more):
    (claim,) = exact.audit(table, row=row, concept="ess", **more)
    return claim


@pytest.mark.parametrize("block", range(4))
def test_lists_solutions_and_verdicts_match_the_definition(block):
    for table in map(tied_table, range(60 * block, 60 * block + 60)):
        wanted = stable_by_definition(table)
        assert stable(table) == wanted, table
        one = exact.solve(table, concept="ess")
        assert one.row in wanted if wanted else not one.exists
        for x in list(stationary_points(table, [0] * len(table), range(len(table))))[::4]:
            claim = judged(table, list(x))
            assert claim.verdict == ("proved" if tuple(x) in wanted else "refuted"), (table, x)
            assert (claim.reply is None) == (claim.verdict == "proved")


def test_the_cyclic_table_has_fourteen():
    found = stable(CYCLIC)
    assert len(found) == 14
    assert tuple(Fraction(k, 19) for k in (8, 3, 8, 0, 0, 0, 0)) in found


def test_a_definite_table_needs_no_visit_to_its_supports():
    table = [[-int(i == j) - 2 * (i >= 20) for j in range(30)] for i in range(30)]
    assert stable(table) == {(Fraction(1, 20),) * 20 + (0,) * 10}


def test_many_ties_are_settled():
    table = [[0 if j == 0 or i == 0 else -1 - (i != j) for j in range(30)] for i in range(30)]
    assert judged(table, "1=1").verdict == "proved"


def test_none_is_a_proved_answer(cli):
    result = exact.solve(RPS, concept="ess")
    assert result.to_json()["equilibria"] == []
    assert "there is no evolutionarily stable strategy" in result.theorem.statement
    with pytest.raises(AttributeError, match="no such equilibrium"):
        _ = result.row
    assert exact.equilibria(RPS, concept="ess").components == ()
    assert cli("solve", "rps", "--concept", "ess").exit_code == 0


@pytest.mark.parametrize(
    ("table", "row", "verdict", "words"),
    [
        (HAWK_DOVE, "1/2,1/2", "proved", "fits the claim exactly"),
        ([[-1, 2], [0, 0]], "0.67,0.33", "rounded", "1=2/3"),
        ([[-1, 2], [0, 0]], "0.68,0.32", "refuted", "(2=1) invades"),
        (HAWK_DOVE, "0,1", "refuted", "the mutant earns 50 and the resident 25"),
        ([[4, 0], [3, 3]], "3/4,1/4", "refuted", "they earn the same against the resident"),
        ([[101, 0], [0, 200]], "0.66,0.34", "refuted", "invades (1=200/301"),
        (RPS, "0.333,0.333,0.333", "refuted", "at best neutrally stable"),
        ([[-1, 1], [0, -1000]], "1.00,0.00", "rounded", "1=1001/1002"),
    ],
)
def test_a_verdict_says_why(table, row, verdict, words):
    claim = judged(table, row)
    assert claim.verdict == verdict and words in claim.explanation


def test_every_part_of_a_claim_counts():
    assert judged(HAWK_DOVE, "1/2,1/2", value="12.5").verdict == "proved"
    assert judged(HAWK_DOVE, "1/2,1/2", value=12).verdict == "refuted"
    assert judged(HAWK_DOVE, "1/2,1/2", column="1,0").verdict == "refuted"
    assert judged(HAWK_DOVE, None, value="25/2").verdict == "proved"
    assert judged(CYCLIC, "1=12/25", partial=True).verdict == "proved"
    assert judged(CYCLIC, "1=12/25,2=3/19", partial=True).verdict == "refuted"


@pytest.mark.parametrize(("count", "verdict"), [(14, "proved"), (13, "refuted")])
def test_a_claims_file_counts_them(tmp_path, count, verdict):
    (tmp_path / "t.csv").write_text("\n".join(",".join(map(str, row)) for row in CYCLIC))
    claims = f'game = "t.csv"\n[[claim]]\nname = "n"\nconcept = "ess"\nequilibria = {count}\n'
    (tmp_path / "t.claims.toml").write_text(claims)
    assert [claim.verdict for claim in exact.audit(tmp_path / "t.claims.toml")] == [verdict]
