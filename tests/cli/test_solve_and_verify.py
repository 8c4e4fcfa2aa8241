import json
import subprocess
import sys
from pathlib import Path

import pytest

import exact
from exact.families.normal_form.matrix import solve as matrix


def test_solve_then_verify(cli):
    solved = cli("solve", "search:100", "-o", "s.cert.json")
    assert solved.exit_code == 0 and "296/51 ≈ 5.803921569" in solved.stdout
    assert cli("verify", "s.cert.json", "--game", "search:100", "--value", "296/51").exit_code == 0
    assert cli("verify", "s.cert.json", "--game", "search:99").exit_code == 1
    assert cli("verify", "s.cert.json", "--value", "5.8039").exit_code == 1


def test_the_same_input_gives_the_same_bytes(tmp_path):
    command = [sys.executable, "-m", "exact", "solve", "search:30", "-o", tmp_path / "a"]
    subprocess.run(command, check=True, capture_output=True)
    exact.solve("search:30").save(tmp_path / "b")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_standard_input_and_the_column_player(cli):
    result = cli("solve", "-", "--json", "--payoffs-for", "column", stdin="0 1 -1\n-1 0 1\n")
    answer = json.loads(result.stdout)
    assert (answer["value"], answer["row"]) == ("1/3", ["1/3", "2/3"])


def test_long_fractions_are_abbreviated_except_in_json(cli):
    table = "1e5000,0\n0,1\n"
    assert "(5001 digits)" in cli("solve", "-", stdin=table).stdout
    assert len(json.loads(cli("solve", "-", "--json", stdin=table).stdout)["value"]) == 10_003


def test_labels_stay_text(cli):
    shown = cli("solve", "-", stdin=",[/bold],\x1b[2Jx\na,1,0\nb,0,1\n").stdout
    assert "[/bold]" in shown and "\\x1b[2Jx" in shown and "\x1b" not in shown


def test_a_warning_goes_to_standard_error(cli):
    result = cli("solve", "-", "--json", stdin="My game\n1,0\n0,1\n")
    assert json.loads(result.stdout)["value"] == "1/2"
    assert result.stderr == "warning: skipped as text: 'My game'\n"


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["solve", "absent.csv"], 2, "neither a file nor a built-in"),
        (["solve", "."], 2, "cannot read"),
        (["solve", "rps", "-o", "no/folder.json"], 2, "does not exist"),
        (["solve", "game.csv", "-o", "game.csv"], 2, "overwrite the input"),
        (["solve", "search:3", "--payoffs-for", "column"], 2, "rules settle that"),
        (["solve", "search:100000"], 3, "limited to"),
        (["verify", "absent.json"], 2, "cannot read"),
        (["verify", "game.csv", "absent.json"], 1, "rejected: not JSON"),
    ],
)
def test_failures(cli, arguments, code, message):
    Path("game.csv").write_text("1,0\n0,1\n")
    result = cli(*arguments)
    assert result.exit_code == code and message in result.output


def test_verify_reports_each_file(cli):
    cli("solve", "rps", "-o", "good.json")
    Path("bad.json").write_text("{}")
    result = cli("verify", "bad.json", "good.json", "--json")
    verdicts = [entry["verdict"] for entry in json.loads(result.stdout)["certificates"]]
    assert result.exit_code == 1 and verdicts == ["rejected", "proved"]


def test_interruption(cli, monkeypatch):
    def interrupt(game):
        raise KeyboardInterrupt

    monkeypatch.setattr(matrix, "solve", interrupt)
    result = cli("solve", "rps", "-o", "rps.json")
    assert (result.exit_code, result.stderr) == (130, "interrupted: no result\n")
    assert not list(Path().iterdir())


def test_games_lists_rules(cli):
    assert "blotto:A,B,FIELDS" in cli("games").stdout
