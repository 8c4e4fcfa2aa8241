"""No output replaces an input, and exports are UTF-8."""

import os
import subprocess
import sys

import pytest

import exact

TABLE = ",α,b\nx,3,-1\ny,-2,1\n"
CLAIMS = 'game = "g.csv"\n[[claim]]\nkind = "table"\ntable = "printed.csv"\n'


@pytest.mark.parametrize("output", ["g.csv", "printed.csv", "p.claims.toml", "link", "./twin"])
def test_a_report_replaces_nothing_that_the_claims_name(cli, tmp_path, output):
    files = {"g.csv": TABLE, "printed.csv": TABLE, "p.claims.toml": CLAIMS}
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    os.symlink("g.csv", "link")
    os.link("g.csv", "twin")
    result = cli("audit", "p.claims.toml", "--html", output, "-o", "out")
    assert result.exit_code == 2 and "would overwrite the input" in result.stderr
    assert {name: (tmp_path / name).read_text(encoding="utf-8") for name in files} == files
    assert not os.listdir("out")


def test_a_certificate_does_not_replace_the_game(cli, tmp_path):
    (game := tmp_path / "v.cert.json").write_text("[[1]]")
    (tmp_path / "p.claims.toml").write_text('game = "v.cert.json"\nclaim = [{name="v", value=1}]')
    assert cli("audit", "p.claims.toml", "-o", ".").exit_code == 0 and game.read_text() == "[[1]]"


@pytest.mark.parametrize(
    "write",
    [
        lambda: exact.solve("g.csv").save("g.csv"),
        lambda: exact.equilibria(exact.load("g.csv")).save("link"),
        lambda: exact.exploitability("g.csv", ["x", "b"]).save("g.csv"),
        lambda: exact.audit("g.csv", value=1).save_html("g.csv"),
        lambda: exact.audit("p.claims.toml").save_html("printed.csv"),
        lambda: exact.audit("p.claims.toml").save_html("p.claims.toml"),
        lambda: exact.export(exact.load("g.csv"), "g.csv"),
        lambda: exact.export(exact.solve("g.csv"), "g.csv", to="html"),
    ],
)
def test_python_replaces_no_input(cli, tmp_path, write):
    files = {"g.csv": TABLE, "printed.csv": TABLE, "p.claims.toml": CLAIMS}
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    os.symlink("g.csv", "link")
    with pytest.raises(exact.InputError, match="would overwrite the input"):
        write()
    assert {name: (tmp_path / name).read_text(encoding="utf-8") for name in files} == files


@pytest.mark.parametrize("fault", [ZeroDivisionError, exact.Rejected])
def test_a_fault_of_our_own_is_no_verdict(cli, monkeypatch, fault):
    def fail(game):
        raise fault("planted")

    monkeypatch.setattr("exact.families.normal_form.matrix.solve.solve", fail)
    for request in (["solve", "rps"], ["audit", "rps", "--value", "0"]):
        result = cli(*request)
        assert result.exit_code == 70 and "fault in exact itself" in result.stderr


def run(*arguments, **options):
    command = [sys.executable, "-m", "exact", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, **options)


@pytest.mark.slow
def test_redirected_input_is_an_input(tmp_path):
    (path := tmp_path / "g.csv").write_text(TABLE, encoding="utf-8")
    with path.open() as file:
        assert run("export", "-", "--to", "nfg", "-o", path, stdin=file).returncode == 2
    assert path.read_text(encoding="utf-8") == TABLE


def test_an_export_is_utf8_whatever_the_locale():
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    result = run("export", "-", "--to", "csv", input=TABLE.encode(), env=environment)
    assert result.stdout == TABLE.encode()
