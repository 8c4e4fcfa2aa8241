import json
import multiprocessing
import signal
import subprocess
from fractions import Fraction
from pathlib import Path

import pytest

import exact
from exact.formats.options import ReadOptions
from exact.sweep import local
from exact.sweep.plan import plan
from tests.sweep.support import certificates, read_table, shipped_rows, started, wait_until


def test_a_family(cli):
    result = cli("sweep", "search:1..3", "-o", "new/out")
    assert result.exit_code == 0
    assert "Proved 3 of 3 games: 3 solved, 0 kept" in result.stdout
    table = "parameter,value,decimal\n1,1,1\n2,3/2,1.5\n3,9/5,1.8\n"
    assert Path("new/out/values.csv").read_text() == table
    exact.solve("search:3").save("alone.json")
    assert Path("new/out/search-3.cert.json").read_bytes() == Path("alone.json").read_bytes()


def test_only_certificates_that_prove_their_game_are_kept(cli):
    cli("sweep", "search:1..5", "-o", ".", "--jobs", 1)
    paths = certificates(".")
    good = [path.read_text() for path in paths]
    paths[0].write_text(good[0][:-20])
    paths[1].write_text(good[3])
    paths[2].write_text(good[2].replace("9/5", "8/5"))
    paths[3].write_text(reformatted := json.dumps(json.loads(good[3])))
    paths[4].unlink()
    result = cli("sweep", "search:1..5", "-o", ".", "--jobs", 1)
    assert "4 solved, 1 kept" in result.stdout
    assert result.stderr.count("is not kept") == 2
    texts = [path.read_text() for path in paths]
    assert texts == [good[0], good[3], good[2], reformatted, good[4]]
    assert [path.read_text() for path in Path().glob("search-2.*.cert.json")] == [good[1]]
    assert "5 kept" in cli("sweep", "search:1..5", "-o", ".", "--jobs", 1).stdout
    assert read_table("values.csv") == shipped_rows(1, 5)


def test_a_certificate_of_another_claim_is_not_a_solution(cli):
    exact.equilibria("rps").save("rps.cert.json")
    assert "not a solution" in cli("sweep", "rps", "-o", ".").stderr
    assert exact.verify("rps.cert.json").kind == "optimal-sets"


def test_files_and_failures(cli):
    Path("=a.csv").write_text("3,-1\n-2,1\n")
    Path("bad.csv").write_text("1,2\n3,x\n")
    games = ["=a.csv", "bad.csv", "missing.csv", "search:9999", "kuhn"]
    result = cli("sweep", *games, "-o", "out", "--json", "--jobs", 1)
    assert result.exit_code == 2
    entries = json.loads(result.stdout)["games"]
    assert [entry["game"] for entry in entries] == games
    assert [e["verdict"] for e in entries] == ["proved", "error", "error", "undecided", "proved"]
    assert exact.verify(entries[0]["file"]).value == Fraction(entries[0]["value"])
    assert "error: bad.csv" in result.stderr
    assert read_table("out/values.csv") == [
        ["./=a.csv", "1/7", "0.142857142857143"],
        ["kuhn", "-1/18", "-0.0555555555555556"],
    ]

    # The certificate that is there is now about another game.
    table = Path("out/values.csv").read_text()
    result = cli("sweep", "=a.csv", "-o", "out", "--payoffs-for", "column", "--json")
    (entry,) = json.loads(result.stdout)["games"]
    assert exact.verify(entry["file"], game=exact.load("=a.csv", payoffs_for="column"))
    assert exact.verify("out/=a.cert.json", game="=a.csv")
    assert [path.read_text() for path in Path("out").glob("values.*.csv")] == [table]

    before = Path("out/values.csv").read_text()
    assert cli("sweep", "search:9999", "-o", "out").exit_code == 3
    assert Path("out/values.csv").read_text() == before


def test_awkward_files_and_values(cli):
    Path("loop").symlink_to("loop")
    Path(long := "é" * 125 + ".csv").write_text("5\n")
    Path("pair.nfg").write_text('NFG 1 R "" { "a" "b" } { 2 2 } 2 1 0 0 0 0 1 2')
    Path("root.toml").write_text(
        'kind = "continuous"\nrow = { variable = "x", range = ["0", "1"] }\n'
        'column = { variable = "y", range = ["0", "1"] }\n[[payoff]]\nvalue = "x - x^3"\n'
    )
    assert cli("sweep", "loop", long, "pair.nfg", "root.toml", "-o", "out").exit_code == 2
    assert read_table("out/values.csv") == [
        [long, "5", "5"],
        ["pair.nfg", "", ""],
        ["root.toml", "2*sqrt(3)/9", "0.384900179459751"],
    ]


@pytest.mark.parametrize(
    ("game", "words"), [("values.csv", "overwrite its input"), ("rps", "not a sweep's table")]
)
def test_a_users_file_is_not_overwritten(cli, game, words):
    Path("values.csv").write_text("1,2\n3,4\n")
    result = cli("sweep", game, "-o", ".")
    assert result.exit_code == 2
    assert words in result.stderr
    assert Path("values.csv").read_text() == "1,2\n3,4\n"


def test_a_dead_process_costs_one_game(tmp_path):
    arriving = local.outcomes(plan(["search:1..4"], tmp_path), ReadOptions(), 1)
    outcomes = [next(arriving)]
    (worker,) = multiprocessing.active_children()
    worker.kill()
    worker.join()
    outcomes += arriving
    assert [outcome.value for outcome in outcomes] == [1, None, Fraction(9, 5), 2]
    assert "its process died" in str(outcomes[1].failure)
    assert not multiprocessing.active_children()


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_resuming_after_a_kill(cli, stop, code):
    with started("exact", "sweep", "search:1..999", "-o", ".", stderr=subprocess.PIPE) as process:
        wait_until(Path("search-3.cert.json").exists)
        process.send_signal(stop)
        # The workers share the pipe, so it closes only when they have all gone.
        assert "Traceback" not in process.communicate(timeout=60)[1]
        assert process.returncode == code
    written = Path("search-3.cert.json").stat().st_mtime_ns
    assert cli("sweep", "search:1..20", "-o", ".").exit_code == 0
    assert Path("search-3.cert.json").stat().st_mtime_ns == written
    assert read_table("values.csv") == shipped_rows(1, 20)
