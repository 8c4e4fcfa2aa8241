"""OpenSpiel's games and policies, against its own measurements."""

from fractions import Fraction

import pytest

import exact
from exact.testing import assert_equilibrium, assert_optimal
from tests.support import ROOT

pyspiel = pytest.importorskip("pyspiel")
policies = pytest.importorskip("open_spiel.python.policy")
KUHN = pyspiel.load_game("kuhn_poker")


def trained(game, rounds):
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(rounds):
        solver.evaluate_and_update_policy()
    return solver.tabular_average_policy()


@pytest.mark.parametrize("name", ["leduc_poker", "kuhn_poker(players=3)"])
def test_nash_conv_agrees(name):
    policy = trained(game := pyspiel.load_game(name), 3)
    found = exact.exploitability(game, policy).value
    assert found == pytest.approx(pyspiel.nash_conv(game, policy), abs=1e-12)


@pytest.mark.parametrize(
    "name", ["goofspiel(num_cards=3,imp_info=True)", "matrix_pd", "matching_pennies_3p"]
)
def test_simultaneous_moves(name):
    game = pyspiel.load_game(name)
    in_turns = pyspiel.convert_to_turn_based(game)
    expected = pyspiel.nash_conv(in_turns, pyspiel.UniformRandomPolicy(in_turns))
    in_python = policies.TabularPolicy(game)
    for policy in (in_python, pyspiel.TabularPolicy(in_python.to_dict())):
        assert exact.exploitability(game, policy).value == pytest.approx(expected, abs=1e-12)


def test_names_and_chances_are_kept(cli, tmp_path):
    solution = exact.solve("openspiel:kuhn_poker")
    assert (solution.value, solution.column["2b"]) == (Fraction(-1, 18), {"Pass": 0, "Bet": 1})
    assert exact.solve("openspiel:matrix_rps").row == (Fraction(1, 3),) * 3
    (tmp_path / "in").mkdir()
    claims = 'game = "openspiel:kuhn_poker"\n[[claim]]\nvalue = "-1/18"\n'
    (tmp_path / "in/a.claims.toml").write_text(claims)
    assert cli("audit", "in/a.claims.toml").exit_code == 0


def test_every_spelling_of_a_policy():
    policy = trained(KUHN, 200)
    table = policy.policy_table()
    by_number = {name: dict(pairs) for name, pairs in table.items()}
    in_python = policies.pyspiel_policy_to_python_policy(KUHN, policy)
    spellings = [policy, table, by_number, in_python, in_python.to_dict(), [policy, in_python]]
    assert len({exact.exploitability(KUHN, each).value for each in spellings}) == 1
    assert_equilibrium(KUHN, policy, within=1e-3)
    assert_optimal(KUHN, row=table, within=1e-3)
    assert_optimal("openspiel:kuhn_poker", column=policy, within=1e-3)
    with pytest.raises(
        AssertionError, match=r"^The \w+ strategy loses 0.000\d+ .* information set"
    ):
        assert_equilibrium(KUHN, policy, within=1e-6)


@pytest.mark.parametrize(
    ("game", "policy", "message"),
    [
        ("kuhn", policies.TabularPolicy(KUHN), "needs OpenSpiel's own game"),
        ("openspiel:tiny_hanabi", policies.TabularPolicy(KUHN), "for another game"),
        ("openspiel:tiny_hanabi", trained(KUHN, 1), "for another game"),
        (KUHN, policies.UniformRandomPolicy(pyspiel.load_game("matching_pennies_3p")), "3 players"),
        (KUHN, pyspiel.CFRSolver(KUHN), "average_policy"),
        (KUHN, {"0": {5: 1.0}}, "action 5 is not legal"),
        ("openspiel:kuhn", None, "did you mean kuhn_poker"),
        ("openspiel:kuhn_poker(x=1)", None, "Unknown parameter"),
    ],
)
def test_bad_input(game, policy, message):
    with pytest.raises(exact.InputError, match=message):
        exact.exploitability(game, policy)


@pytest.mark.parametrize("name", ["chess", "mfg_crowd_modelling"])
def test_games_without_a_usable_tree(name):
    with pytest.raises(exact.Undecided, match=f"OpenSpiel's {name}"):
        exact.load(f"openspiel:{name}")


@pytest.mark.slow
def test_the_manuals_example():
    page, names = (ROOT / "docs/how-to/floats.md").read_text(encoding="utf-8"), {}
    exec(page.split('title="spiel/test_cfr.py"\n')[1].split("```")[0], names)  # noqa: S102
    names["test_cfr"]()


@pytest.mark.parametrize("name", ["goofspiel(num_cards=3)", "python_kuhn_poker", "tiny_hanabi"])
def test_games_by_name(name):
    game = exact.load(f"openspiel:{name}")
    original = pyspiel.load_game(name)
    policy = policies.UniformRandomPolicy(original)
    assert (
        exact.exploitability(game, policy).value
        == exact.exploitability(game, ["uniform"] * 2).value
    )


@pytest.mark.parametrize("name", ["pig(winscore=10)", "oshi_zumo(coins=4,size=1)"])
def test_huge_games_are_refused(name):
    with pytest.raises(exact.Undecided, match="nodes"):
        exact.load(f"openspiel:{name}")
