"""A result is about the game, and the question, that was asked: whatever a solver says."""

from fractions import Fraction
from importlib import import_module

import pytest

import exact
from exact.base import proving
from exact.base.proving import Proposal
from exact.families import family
from exact.families.normal_form.form import TableForm
from tests.support import forged

LINE = [[1, 1]], [1]
ZERO_SUM = [[3, -1], [-2, 1]]
GENERAL_SUM = exact.BimatrixGame([[3, 0], [5, 1]], [[3, 5], [0, 1]])


def tree(payoff):
    return exact.GameTree(exact.Decision("row", "a", {"x": payoff, "y": 0}))


# Each family's solver module, a game, another with an answer of the same shape, and a claim.
FAMILIES = {
    "normal_form.matrix": (ZERO_SUM, [[1, -1], [-1, 1]], 0),
    "normal_form.bimatrix": (
        GENERAL_SUM,
        exact.BimatrixGame([[2, 0], [0, 1]], [[2, 0], [0, 1]]),
        None,
    ),
    "search": ("search:3", "search:4", 2),
    "tree.general_sum": (tree(1), tree(2), 2),
    "polytope": (
        exact.PolytopeGame(ZERO_SUM, *LINE, *LINE),
        exact.PolytopeGame([[1, -1], [-1, 1]], *LINE, *LINE),
        0,
    ),
    "continuous": (exact.ContinuousGame("(x - y)^2"), exact.ContinuousGame("x - y"), 0),
    "normal_form.strategic": ("lowest-bid:2", "lowest-bid:3", None),
    "stochastic": ("pig:2", "pig:3", 0),
}


def lie(monkeypatch, module, name, proposal):
    monkeypatch.setattr(import_module(f"exact.families.{module}"), name, lambda *_: proposal)


def proposal_for(source):
    game = exact.load(source)
    return family(game.family).solve(game)


@pytest.mark.parametrize("name", FAMILIES)
def test_the_answer_to_another_game(monkeypatch, name):
    game, other, value = FAMILIES[name]
    lie(monkeypatch, f"{name}.solve", "solve", proposal_for(other))
    with pytest.raises(exact.Rejected):
        exact.solve(game)
    if value is not None:
        with pytest.raises(exact.Rejected):
            exact.audit(game, value=value)


@pytest.mark.parametrize("name", FAMILIES)
def test_a_true_claim_that_is_no_solution(monkeypatch, name):
    game = FAMILIES[name][0]
    solution = exact.solve(game)
    certificate = exact.payoff(game, solution.row, solution.column)._proved.certificate
    lie(monkeypatch, f"{name}.solve", "solve", Proposal(certificate["claim"], certificate["proof"]))
    with pytest.raises(exact.Rejected, match="another question"):
        exact.solve(game)


def test_the_formula_of_another_game(monkeypatch, tmp_path):
    def load(table):
        (tmp_path / "game.csv").write_text(table)
        return exact.load(tmp_path / "game.csv", parameter="t=0..1")

    lie(monkeypatch, "parametric.solve", "solve", proposal_for(load("t,0\n0,1\n")))
    with pytest.raises(exact.Rejected):
        exact.solve(load("t,0\n0,2\n"))


def test_a_wrong_value(monkeypatch):
    claim, proof = proposal_for("rps")
    lie(
        monkeypatch,
        "normal_form.matrix.solve",
        "solve",
        Proposal(forged(claim, {"value": "1"}), proof),
    )
    with pytest.raises(exact.Rejected):
        exact.solve("rps")


@pytest.mark.parametrize(
    ("game", "module", "name"),
    [
        (ZERO_SUM, "normal_form.matrix.optimal_sets", "solve"),
        (GENERAL_SUM, "normal_form.bimatrix.enumeration", "solve"),
    ],
)
def test_one_equilibrium_is_not_all(monkeypatch, game, module, name):
    lie(monkeypatch, module, name, proposal_for(game))
    with pytest.raises(exact.Rejected, match="another question"):
        exact.equilibria(game)


def test_the_reply_to_another_strategy(monkeypatch):
    certificate = exact.best_reply("redraw:2", column="1/3")._proved.certificate
    proposal = Proposal(certificate["claim"], certificate["proof"])
    lie(monkeypatch, "continuous.play", "guarantee_proposal", proposal)
    with pytest.raises(exact.Rejected, match="another question"):
        exact.best_reply("redraw:2", column="1/2")


def test_a_reply_that_is_not_best(monkeypatch):
    monkeypatch.setattr(TableForm, "best_reply", lambda *_: [Fraction(1), Fraction(0)])
    with pytest.raises(exact.Rejected, match="does not hold a best reply"):
        exact.best_reply(GENERAL_SUM, column="1,0")


def test_the_game_is_parsed_once_for_many_claims(monkeypatch):
    parsed, read_game = [], proving.read_game
    monkeypatch.setattr(proving, "read_game", lambda node: parsed.append(node) or read_game(node))
    audit = exact.audit(ZERO_SUM, row="0.43,0.57", column="0.5,0.5", value="1/7")
    assert [claim.verdict for claim in audit] == ["rounded", "refuted", "proved"]
    # The second is another game: the table read as symmetric, for the hint that names the flag.
    assert [node["kind"] for node in parsed] == ["matrix", "bimatrix"]
