"""Correlated equilibria, commitment and dominance, against known answers and each other."""

import json
import random
from fractions import Fraction as F
from itertools import product

import numpy as np
import pytest
from click.testing import CliRunner

import exact
from exact.cli import main

CHICKEN = exact.BimatrixGame([[6, 2], [7, 0]], [[6, 7], [2, 0]], [*"CD"], [*"CD"])
SEXES = exact.BimatrixGame([[3, 0], [0, 2]], [[2, 0], [0, 3]])
LEAD = exact.BimatrixGame([[2, 4], [1, 3]], [[1, 0], [0, 1]], [*"UD"], [*"LR"])
MIXED = exact.BimatrixGame([[3, 0], [0, 3], [1, 1]], [[1, 0], [2, 1], [0, 5]], [*"TMB"], [*"LR"])


def random_game(seed, shape, most=4):
    tables = np.random.default_rng(seed).integers(-most, most + 1, (len(shape), *shape))
    tables = tables.astype(object) * F(1, 1 + seed % 3)
    return exact.BimatrixGame(*tables) if len(shape) == 2 else exact.StrategicGame(tables)


def flat(distribution, shape):
    return tuple(dict(distribution).get(cell, 0) for cell in product(*map(range, shape)))


def audit(game, concept, **claim):
    (found,) = exact.audit(game, concept=concept, **claim)
    return found


def audit_file(tmp_path, game, claim):
    exact.export(game, tmp_path / "game.nfg")
    path = tmp_path / "a.claims.toml"
    path.write_text(f'game = "game.nfg"\n[[claim]]\n{claim}\n')
    (found,) = exact.audit(path)
    return found


def test_chicken():
    best = exact.solve(CHICKEN, concept="correlated")
    assert flat(best.distribution, (2, 2)) == (F(1, 2), F(1, 4), F(1, 4), 0)
    assert best.payoffs == (F(21, 4), F(21, 4))
    assert {"".join(best.sample(seed=seed)) for seed in range(30)} == {"CC", "CD", "DC"}
    assert best.to_json()["distribution"][0] == {"profile": [0, 0], "probability": "1/2"}


def test_five_vertices():
    listed = exact.equilibria(SEXES, concept="correlated")
    assert len(listed) == 5
    assert {flat(vertex, (2, 2)) for vertex in listed.vertices} == {
        (1, 0, 0, 0),
        (0, 0, 0, 1),
        (F(6, 25), F(9, 25), F(4, 25), F(6, 25)),
        (F(3, 8), 0, F(1, 4), F(3, 8)),
        (F(2, 7), F(3, 7), 0, F(2, 7)),
    }


@pytest.mark.parametrize("shape", [(2, 3), (3, 3), (2, 2, 2), (1, 1), (3,), (2, 1, 2)])
def test_the_best_total_is_at_a_vertex(shape):
    for seed in range(3):
        game = random_game(seed, shape)
        vertices = exact.equilibria(game, concept="correlated").theorem.facts.vertices
        best = exact.solve(game, concept="correlated")
        assert sum(best.payoffs) == max(sum(vertex.payoffs) for vertex in vertices)


@pytest.mark.parametrize("concept", ["correlated", "commitment"])
def test_constant_sum_tables_pay_their_value(concept):
    table = [[F(1, 2), 3, -1], [2, 0, 4]]
    games = [exact.MatrixGame(table), exact.MatrixGame(table, payoffs_for="column")]
    games.append(exact.load([[(x, F(7, 3) - x) for x in row] for row in table]))
    for game in games:
        assert exact.solve(game, concept=concept).payoffs == exact.solve(game).payoffs


def test_a_symmetric_game_is_its_full_table():
    game = exact.load("lowest-bid:3")
    best = exact.solve(game, concept="correlated")
    assert sum(best.payoffs) == sum(exact.solve(game.in_full(), concept="correlated").payoffs) == 1


def test_commitment_is_no_worse_than_any_equilibrium():
    best = exact.solve(LEAD, concept="commitment")
    assert (best.row, best.column, best.payoffs[0]) == ((F(1, 2),) * 2, (0, 1), F(7, 2))
    for seed in range(12):
        game = random_game(seed, (3, 4))
        value = exact.solve(game, concept="commitment").payoffs[0]
        assert value >= max(each.payoffs[0] for each in exact.equilibria(game))


def test_a_mix_dominates():
    result = exact.dominance(MIXED)
    assert result.remaining == ((0,), (0,))
    assert [each[:3] for each in result.removed] == [(1, 0, 2), (2, 1, 1), (3, 0, 1)]
    assert len(result.removed[0].by) == 2


def test_weak_dominance_by_a_mix_that_ties():
    game = exact.BimatrixGame([[2, 0, 1], [0, 2, 1], [1, 1, 0], [2, 0, 1]], [[0] * 3] * 4)
    assert exact.dominance(game).remaining[0] == (0, 1, 2, 3)
    assert exact.dominance(game, weak=True).remaining[0] == (0, 1, 3)  # copies both stay


@pytest.mark.parametrize("shape", [(6, 3), (5, 5), (4, 2, 2), (4,), (1, 3)])
def test_correlated_equilibria_survive_strict_elimination(shape):
    for seed in range(6):
        game = random_game(seed, shape, most=2 + seed)
        strict, weak = exact.dominance(game).remaining, exact.dominance(game, weak=True).remaining
        assert set(product(*weak)) <= set(product(*strict))
        assert set(dict(exact.solve(game, concept="correlated").distribution)) <= {
            *product(*strict)
        }


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ({"row": "1/2,1/4,1/4,0"}, "proved"),
        ({"row": "(C,C)=1/2, (C, D)=1/4, (D,C)=1/4", "value": "5.25,5.25"}, "proved"),
        ({"row": [["0.33", "0.33"], ["0.33", 0]]}, "rounded"),
        ({"row": "0.51,0.25,0.24,0"}, "refuted"),
        ({"row": "0.5,0.2,0.2,0"}, "rounded"),
        ({"row": "1/2,1/4,1/4,0", "value": "5,5"}, "refuted"),
        ({"row": "(C,C)=1/2", "partial": True}, "proved"),
        ({"row": "(C,C)=0.51", "partial": True}, "refuted"),
        ({"value": "21/4,21/4"}, "proved"),
        ({"value": "5.3,5.3"}, "rounded"),
        ({"value": "5.26,5.26"}, "refuted"),
        ({"value": "3.5,3.5"}, "refuted"),  # the least is 3.6, an end that 3.5 leaves out
    ],
)
def test_correlated_audits(claim, verdict):
    assert audit(CHICKEN, "correlated", **claim).verdict == verdict


def test_a_refutation_names_who_disobeys():
    found = exact.audit(CHICKEN, concept="correlated", row="1,0,0,0").to_json()["claims"][0]
    assert (found["verdict"], found["player"], found["gain"]) == ("refuted", "row", "1")


@pytest.mark.parametrize("shape", [(2, 3), (2, 2, 2)])
def test_rounded_truths_stand_and_every_claim_is_decided(shape):
    chance = random.Random(1)
    for seed in range(6):
        best = exact.solve(game := random_game(seed, shape), concept="correlated")
        digits = [f"{float(p):.1f}" for p in flat(best.distribution, shape)]
        paid = [f"{float(x):.1f}" for x in best.payoffs]
        assert audit(game, "correlated", strategies=[digits], value=paid).ok
        chance.shuffle(digits)
        assert audit(game, "correlated", strategies=[digits], value=paid).verdict != "undecided"


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ({"value": "7/2"}, "proved"),
        ({"value": "3"}, "refuted"),
        ({"value": "7/2,1"}, "refuted"),
        ({"row": "1/2,1/2", "column": "R", "value": "3.5,0.5"}, "proved"),
        ({"row": "1/2,1/2", "column": "L"}, "refuted"),
        ({"row": "0.4,0.6"}, "refuted"),
        ({"row": "0.5,0.4"}, "refuted"),
        ({"row": "U"}, "refuted"),
    ],
)
def test_commitment_audits(claim, verdict):
    assert audit(LEAD, "commitment", **claim).verdict == verdict


def test_any_best_commitment_is_accepted():
    game = exact.BimatrixGame([[1, 0], [0, 1]], [[2, 0], [0, 3]])
    assert [audit(game, "commitment", row=r).verdict for r in ("1,0", "0,1", "1/2,1/2")] == [
        *("proved", "proved", "refuted")
    ]


THREE = exact.StrategicGame.from_rule(
    [["a", "b"]] * 3, lambda x, y, z: (0, (y == "a") * (x == z), 1)
)


@pytest.mark.parametrize(
    ("game", "claim", "verdict"),
    [
        (CHICKEN, 'concept = "correlated"\ntotal = "10.5"', "proved"),
        (CHICKEN, 'concept = "correlated"\ntotal = 10\npayoffs = [5, 5]', "refuted"),
        (CHICKEN, 'concept = "correlated"\ndistribution = [[0, 1], [0, 0]]', "proved"),
        (MIXED, 'kind = "dominance"\nrow = "T=1/2,M=1/2"\nover = "B"\nstrictly = true', "proved"),
        (MIXED, 'kind = "dominance"\nrow = "T=0.33,M=0.67"\nover = "B"', "rounded"),
        (MIXED, 'kind = "dominance"\ncolumn = "L"', "refuted"),
        (LEAD, 'kind = "dominance"\nrow = "U"\nstrictly = true', "proved"),
        (THREE, 'kind = "dominance"\nplayer = 2\nstrategy = "a"', "proved"),
        (THREE, 'kind = "dominance"\nplayer = 2\nstrategy = "a"\nstrictly = true', "refuted"),
    ],
)
def test_claims_files(tmp_path, game, claim, verdict):
    assert audit_file(tmp_path, game, claim).verdict == verdict


@pytest.mark.parametrize(
    ("work", "error", "words"),
    [
        (lambda: exact.dominance([[0] * 2001]), exact.Undecided, "2,000 strategies"),
        (lambda: exact.dominance("kuhn"), exact.InputError, "for payoff tables"),
        (lambda: exact.dominance("lowest-bid:7"), exact.Undecided, "250,000 cells"),
        (lambda: exact.solve(THREE, concept="commitment"), exact.InputError, "two-player"),
        (
            lambda: exact.solve(random_game(0, (60, 60)), concept="correlated"),
            exact.Undecided,
            "coefficients",
        ),
        (lambda: exact.equilibria("lowest-bid:4", concept="correlated"), exact.Undecided, "cells"),
        (lambda: exact.equilibria(LEAD, concept="commitment"), exact.InputError, "--all"),
        (lambda: audit(LEAD, "correlated", row="U", column="L"), exact.InputError, "each cell"),
        (lambda: audit(LEAD, "correlated", row="1/2,1/2"), exact.InputError, "2 probabilities"),
        (lambda: audit(LEAD, "correlated", value="3"), exact.InputError, "each of the 2"),
        (lambda: audit(LEAD, "commitment", column="1/2,1/2"), exact.InputError, "one column"),
        (lambda: audit(LEAD, "sequential", row="U"), exact.InputError, "game trees"),
    ],
)
def test_refusals(work, error, words):
    with pytest.raises(error, match=words):
        work()


def test_the_command_binds_its_certificate_to_the_game(tmp_path):
    game, certificate = str(tmp_path / "game.nfg"), str(tmp_path / "a.cert.json")
    exact.export(MIXED, game)
    result = CliRunner().invoke(main, ["dominance", game, "--json", "-o", certificate])
    assert json.loads(result.stdout)["remaining"] == [[0], [0]]
    assert exact.verify(certificate, game=MIXED).kind == "elimination"
    with pytest.raises(exact.Rejected, match="another game"):
        exact.verify(certificate, game=LEAD)


@pytest.mark.slow
def test_reports_keep_labels_as_text(tmp_path):
    game = exact.StrategicGame([[[1, 1], [0, 0]], [[1, 0], [0, 1]]], [["<b>", "x"], None])
    results = [exact.solve(game, concept=concept) for concept in ("correlated", "commitment")]
    for result in (*results, exact.dominance(game), exact.equilibria(game, concept="correlated")):
        exact.export(result, path := tmp_path / "report.html")
        assert "&lt;b&gt;" in path.read_text(encoding="utf-8")
