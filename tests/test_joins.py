"""The same request works for every family, or is refused with what to do instead."""

import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

import exact
from exact.families import FAMILIES
from exact.pytest_plugin import CertificateFile, ClaimsFile, pytest_collect_file

ENTRY = """EFG 2 R "" { "A" "B" }
p "" 1 1 "entry" { "In" "Out" } 0
p "" 2 1 "reply" { "Fight" "Share" } 0
t "" 1 "" { -1, -1 }
t "" 2 "" { 1, 1 }
t "" 3 "" { 0, 2 }
"""
FILES = {
    "table.csv": "3,-1\n-2,1\n",
    "symbol.csv": "t,0\n0,1-t\n",
    "pairs.csv": "(2,1),(0,0)\n(0,0),(1,2)\n",
    "three.nfg": 'NFG 1 R "" { "A" "B" "C" } { 2 2 2 }\n' + "1 1 1 " + "0 0 0 " * 6 + "2 2 2\n",
    "entry.efg": ENTRY,
    "graph.json": '{"start": "a", "states": {"a": {"payoffs": [[["p", 0]], [[0, 0]]]}}}',
    "poker.toml": 'kind = "poker"\nbetting = "check, bet 2"\n',
    "bets.toml": 'kind = "poker"\nbetting = "check, bet B"\n',
    "polytope.json": '{"A": [[3, 0], [0, 1]], "B": [[1, 1]], "b": [2], "C": [[1, 1]], "c": [1]}',
}
# Each game, with a strategy for each player that together are an equilibrium, and what it is worth.
GAMES = {
    "table.csv": (["3/7,4/7", "2/7,5/7"], "1/7"),
    "pairs.csv": (["1,0", "1,0"], "2,1"),
    "three.nfg": (["1,0"] * 3, "1,1,1"),
    "lowest-bid:3": (["1", "2", "2"], None),
    "search:2": (["1/2,1/2", "1 2=1/2,2 1=1/2"], "3/2"),
    "kuhn": (["uniform"] * 2, "-1/18"),
    "entry.efg": (["entry:In", "reply:Share"], "1,1"),
    "polytope.json": (["1/2,3/2", "1/4,3/4"], "3/2"),
    "poker.toml": (['start.check = "1/9..7/9"', '"bet 2".call = "5/9..1"'], "1/9"),
    "redraw:2": (["(sqrt(5) - 1)/2"] * 2, "1/2"),
    "pig:2": (["roll"] * 2, "6/7"),
}
IN_SYMBOLS = [
    ("hawk-dove", {"assume": "V > C"}, ["Hawk"] * 2),
    ("first-price:2", {}, ["v/2"] * 2),
    ("prisoners-dilemma", {"repeated": "d", "assume": "d > 1/2"}, ["grim"] * 2),
    ("graph.json", {"assume": "p > 0"}, ["1,0", "1"]),
]
NOT_OPTIMAL = {"kuhn"}


def flags(strategies):
    return [part for strategy in strategies for part in ("--strategy", strategy)]


@pytest.fixture
def run(cli):
    for name, contents in FILES.items():
        Path(name).write_text(contents)

    def succeed(*arguments, codes=(0,)):
        result = cli(*arguments)
        assert result.exit_code in codes, result.output
        return result

    return succeed


def test_every_family_is_walked(run):
    symbolic = exact.load("symbol.csv", parameter="t=0..1")
    bets = exact.load(exact.PokerGame("check, bet B"), parameter="B=1..2")
    walked = {exact.load(game).family for game in (*GAMES, symbolic, bets)}
    for game, options, strategies in IN_SYMBOLS:
        assert exact.audit(game, strategies=strategies, **options).ok
        walked.add(exact.load(game, **options).family)
    assert walked == set(FAMILIES)


def test_a_range_of_games(run):
    game = "symbol.csv", "--parameter", "t=0..1"
    run("solve", *game, "-o", "g.cert.json")
    run("verify", "g.cert.json", "--game", *game)
    run("audit", *game, "--value", "t - t^2", "--row", "1 - t,t")
    assert "t=0,1/2,1" in run("sweep", *game, "-o", "all", codes=(2,)).stderr
    run("sweep", "symbol.csv", "--parameter", "t=0,1/2,1", "-o", "all", "--jobs", 1)
    for ending in ("html", "tex"):
        run("export", "g.cert.json", "-o", f"g.{ending}")
    assert "Proved" in exact.solve("symbol.csv", parameter="t=0..1")._repr_html_()
    for request in ("reply --row 1,0", "payoff --row 1,0 --column 1,0", "solve --all", "dominance"):
        command, *more = request.split()
        assert "Proved" in run(command, *game, *more, "-o", "own.cert.json").stdout
        run("verify", "own.cert.json", "--game", *game)
        run("verify", "own.cert.json", "--game", "symbol.csv", "--parameter", "t=0..2", codes=(1,))
        run(command, "symbol.csv", "--parameter", "t=1/2", *more)


@pytest.mark.parametrize("game", GAMES)
def test_solve_verify_report_and_display(run, game):
    shown = json.loads(run("solve", game, "-o", "g.cert.json", "--json").stdout)
    assert shown["theorem"] in run("verify", "g.cert.json", "--game", game).stdout
    assert "another game" in run("verify", "g.cert.json", "--game", "rps", codes=(1,)).stdout
    run("export", "g.cert.json", "-o", "report.html")
    assert "Theorem" in Path("report.html").read_text(encoding="utf-8")
    assert "theorem" in run("export", "g.cert.json", "--to", "latex").stdout.lower()
    solution = exact.solve(game, full=True)
    exact.export(solution, "result.tex")  # its table if it has one, and else its theorem
    assert re.search("tabular|Theorem", Path("result.tex").read_text(encoding="utf-8"))
    assert "Proved" in solution._repr_html_() and "Proved" in str(solution)
    assert len(solution.sample(seed=1)) == len(solution.strategies) == solution.game.player_count


@pytest.mark.parametrize("game", GAMES)
def test_reply_payoff_and_audit(run, game):
    strategies, value = GAMES[game]
    assert "Payoff" in run("payoff", game, *flags(strategies)).stdout
    assert "reply" in json.loads(run("reply", game, *flags(strategies[:-1]), "--json").stdout)
    claimed = [*flags(strategies), *(["--value", value] if value else [])]
    run("audit", game, *claimed, "-o", "proofs", "--html", "a.html", codes=(game in NOT_OPTIMAL,))
    verdicts = json.loads(run("verify", *Path("proofs").iterdir(), "--game", game, "--json").stdout)
    assert all("audit" in entry for entry in verdicts["certificates"])


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "request_", ["--all", "--simplest", "--concept correlated", "--concept sequential"]
)
def test_other_requests_work_or_say_what_does(run, game, request_):
    result = run("solve", game, *request_.split(), codes=(0, 2, 3))
    advice = ("is for", "are listed only for", "is incomplete")
    assert "Proved" in result.stdout or any(words in result.stderr for words in advice)


def test_sweep(run):
    listed = json.loads(run("sweep", *GAMES, "-o", "all", "--jobs", 1, "--json").stdout)["games"]
    assert [entry["verdict"] for entry in listed] == ["proved"] * len(GAMES)
    assert f"{len(GAMES)} kept" in run("sweep", *GAMES, "-o", "all", "--jobs", 1).stdout


@pytest.mark.parametrize("game", GAMES)
def test_the_pytest_plugin(run, request, game):
    expect = "refuted" if game in NOT_OPTIMAL else "proved"
    keys = {"game": game, "strategies": GAMES[game][0], "expect": expect}
    lines = (f"{key} = {json.dumps(entry)}" for key, entry in keys.items())
    (claims := Path("g.claims.toml").resolve()).write_text("\n".join(["[[claim]]", *lines]))
    exact.solve(game).save(certificate := Path("g.cert.json").resolve())
    for path, kind in ((claims, ClaimsFile), (certificate, CertificateFile)):
        file = pytest_collect_file(path, request.session)
        assert isinstance(file, kind)
        (item,) = file.collect()
        item.runtest()


def test_row_and_column_are_for_two_players(run):
    with pytest.raises(AttributeError, match="use `strategies`"):
        _ = exact.solve("three.nfg").row
    with pytest.raises(AttributeError, match="two-player tables"):
        _ = exact.equilibria("three.nfg").row_vertices


def test_bare_tables_of_three_players_point_to_their_class():
    with pytest.raises(exact.InputError, match="StrategicGame"):
        exact.solve([[[[1]]]] * 3)


def test_a_function_is_not_taken_for_a_symbol(run):
    assert "it is 6/7" in run("audit", "pig:2", "--value", "4 - 2*sqrt(2)", codes=(1,)).stdout
    refusal = run("audit", "pig:2", "--value", "4 - 2*log(2)", codes=(2,)).stderr
    assert "is not a number" in refusal and "--parameter" not in refusal


def test_advice_names_the_games_own_symbol(run):
    Path("p.csv").write_text("p,0\n0,1-p\n")
    assert "p=1/2" in run("dominance", "p.csv", codes=(2,)).stderr


@pytest.mark.parametrize("game", ["poker.toml", "pig:2", "polytope.json", "search:2"])
@pytest.mark.parametrize("setting", [("--assume", "t > 0"), ("--parameter", "t=0..1")])
def test_assumptions_about_a_game_with_no_symbol(run, game, setting):
    assert "holds no symbol" in run("solve", game, *setting, codes=(2,)).stderr


def test_a_parameter_that_names_no_symbol_is_noted():
    firms = [{"variable": own, "range": [0, 1], "payoff": f"{own}*(1 - x - y - c)"} for own in "xy"]
    game = exact.ContinuousGame(players=firms, assume="0 < c < 1")
    with pytest.warns(exact.InputWarning, match="--parameter k changes nothing"):
        assert exact.solve(game, parameter="c=1/4,k=1").payoffs == (Fraction(1, 16),) * 2


WITH_SYMBOLS = [
    ("symbol.csv", "--parameter", "t=2..3"),
    ("hawk-dove", "--assume", "V > 2*C"),
    ("graph.json", "--assume", "p > 1"),
    ("bets.toml", "--parameter", "B=3..4"),
]


@pytest.mark.parametrize("game", [*WITH_SYMBOLS, ("first-price:2",)])
def test_refusals_use_no_internal_name(run, game):
    for command, *more in (["export", "--to", "mps"], ["dominance"]):
        refusal = run(command, *game, *more, codes=(0, 2, 3)).stderr
        assert not re.search("symbolic|parametric|intervals|_range", refusal)


@pytest.mark.parametrize("game", WITH_SYMBOLS)
def test_the_numbers_that_are_advised_are_allowed(run, game):
    claim = "--value", "0", "--within", "1000"
    advice = run("audit", *game, *claim, codes=(3,)).stdout
    setting = re.search(r"--parameter ([\w=/,-]+)", advice)[1]
    if game[1] == "--assume":
        run("solve", *game, "--parameter", setting)
    else:
        low, high = game[2][2:].split("..")
        assert int(low) < Fraction(setting[2:]) < int(high)
        run("audit", game[0], "--parameter", setting, *claim)


def test_numbers_are_not_advised_where_they_would_not_help(run):
    Path("k.efg").write_text(ENTRY.replace("{ 1, 1 }", "{ k, 1 }"))
    for request in (["solve"], ["audit", "--row", "entry:In"]):
        refusal = run(*request, "k.efg", "--assume", "k > 0", "--concept", "perfect", codes=(2,))
        assert "is for two-player tables" in refusal.stderr
    refusal = run("solve", *WITH_SYMBOLS[-1], "--all", codes=(3,)).stderr
    assert "leave out --all" in refusal


def test_a_file_with_symbols_is_written_as_latex_in_numbers(run, cli):
    refusal = run("export", *WITH_SYMBOLS[0], "--to", "latex", codes=(3,)).stderr
    assert "--parameter" in refusal
    flags = "--parameter", "t=1/4", "--to", "latex"
    table = run("export", "symbol.csv", *flags).stdout
    assert r"\frac{3}{4}" in table
    assert cli("export", "-", *flags, stdin=FILES["symbol.csv"]).stdout == table


def test_a_solved_tree_of_three_players_is_written_as_its_theorem(run):
    last = exact.Decision(2, "last", {"a": (1, 2, 3), "b": (0, 0, 0)})
    root = exact.Decision(0, "first", {"in": last, "out": (0, 1, 1)})
    exact.export(exact.solve(exact.GameTree(root, players=("A", "B", "C"))), "three.tex")
    assert "Theorem" in Path("three.tex").read_text(encoding="utf-8")


def test_a_trees_table_is_advised_for_dominance(run):
    assert "--to csv" in run("dominance", "entry.efg", codes=(2,)).stderr
    run("export", "entry.efg", "--to", "csv", "-o", "entry.csv")
    run("dominance", "entry.csv")


def test_an_exported_programme_is_not_taken_for_a_table(run):
    run("export", "table.csv", "-o", "table.mps")
    assert "linear programme" in run("solve", "table.mps", codes=(2,)).stderr


def test_a_repeated_game_can_be_expected(run):
    game = "prisoners-dilemma", "--repeated", "9/10"
    run("payoff", *game, *flags(["grim"] * 2), "-o", "g.cert.json")
    run("verify", "g.cert.json", "--game", *game)
    run("verify", "g.cert.json", "--game", *game[:2], "1/2", codes=(1,))


def test_verify_says_when_one_table_was_read_as_symmetric(run):
    run("solve", "table.csv", "--concept", "ess", "-o", "g.cert.json")
    verify = "verify", "g.cert.json", "--game"
    assert "add --symmetric" in run(*verify, "table.csv", codes=(1,)).stdout
    run(*verify, "table.csv", "--symmetric")
    assert "--symmetric" not in run(*verify, "rps", codes=(1,)).stdout


@pytest.mark.parametrize(
    ("request_", "is_advised"),
    [
        ("audit rps --row rock=1/3", True),
        ("audit kuhn --row J:bet=1/4", True),
        ("audit symbol.csv --parameter t=0..1 --row 1=1-t", True),
        ("audit pig:3 --row roll=1/2", False),
        ("reply rps --row rock=1/3", False),
        ("payoff hawk-dove --row Hawk=1/2 --column Hawk", False),
    ],
)
def test_partial_is_advised_only_where_it_is_taken(run, request_, is_advised):
    refusal = run(*request_.split(), codes=(2,)).stderr
    assert "left out counts as 0" in refusal and ("--partial" in refusal) == is_advised
    if is_advised:
        run(*request_.split(), "--partial")


@pytest.mark.parametrize("game", ["table.csv", "kuhn", "search:2", "pig:2", "poker.toml"])
def test_a_flag_that_a_claim_does_not_take_is_called_a_flag(run, game):
    refusal = run("audit", game, "--value", "1", "--partial", codes=(2,)).stderr
    assert "takes no --partial" in refusal
    if game not in ("table.csv", "kuhn"):
        refusal = run("audit", game, "--value", "1", "--concept", "pure", codes=(2,)).stderr
        assert "takes no --concept" in refusal


def test_a_graph_in_symbols_points_to_its_cases(run):
    solution = exact.solve("graph.json", assume="p > 0")
    for name in ("strategies", "row"):
        with pytest.raises(AttributeError, match="`cases`"):
            getattr(solution, name)
    with pytest.raises(exact.InputError, match="solve at one value"):
        solution.sample()


def test_a_player_who_does_not_exist_is_not_miscounted(run):
    refusal = run("reply", "rps", "--row", "rock", "--player", "3", codes=(2,)).stderr
    assert "no other" in refusal and "2" not in refusal


def test_a_tolerance_is_advised_only_under_nashs_concept(run):
    near = "--row", "6666666666/10000000000,3333333334/10000000000", "--column", "1/3,2/3"
    assert "--within 1e-9" in run("audit", "pairs.csv", *near, codes=(1,)).stdout
    run("audit", "pairs.csv", *near, "--within", "1e-9")
    refuted = run("audit", "pairs.csv", *near, "--concept", "pure", codes=(1,))
    assert "--within" not in refuted.stdout


def test_pure_equilibria_that_come_and_go_point_to_their_list(run):
    solution = exact.solve("symbol.csv", parameter="t=0..1", concept="pure")
    with pytest.raises(AttributeError, match=r"exact\.equilibria"):
        _ = solution.strategies
