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
