import json
from pathlib import Path

import pytest

import exact


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["rps", "--row", "uniform", "--value", "0"], 0),
        (["rps", "--column", "0.33,0.33,0.33"], 0),
        (["rps", "--row", "rock"], 1),
        (["rps", "--value", "-1/3"], 1),
        (["rps"], 2),
        (["rps", "--row", "lizard=1"], 2),
        (["rps", "rps", "--value", "0"], 2),
        (["absent.claims.toml"], 2),
        (["search:9999", "--value", "1"], 3),
    ],
)
def test_exit_codes(cli, arguments, code):
    assert cli("audit", *arguments).exit_code == code


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ('value = 1\nexpect = "refuted"', 0),
        ('value = 0\nexpect = "refuted"', 1),
        ('game = "search:9999"\nvalue = 1', 3),
        ("value = ", 2),
    ],
)
def test_expectations(cli, keys, code):
    Path("a.claims.toml").write_text(f'game = "rps"\n[[claim]]\n{keys}')
    assert cli("audit", "a.claims.toml").exit_code == code


def test_claims_pasted_with_their_fence(cli):
    Path("a.claims.toml").write_text('```toml\ngame = "rps"\n[[claim]]\nvalue = 0\n```\n')
    result = cli("audit", "a.claims.toml")
    assert result.exit_code == 0 and "proved" in result.stdout


def test_certificates_stay_in_their_folder_and_verify(cli):
    Path("a.claims.toml").write_text(
        'game = "rps"\n'
        'claim = [{name = "../x", value = 0}, {name = "X", value = 1}, {row = "rock"}]'
    )
    result = cli("audit", "a.claims.toml", "-o", "out", "--json")
    verdicts = [claim["verdict"] for claim in json.loads(result.stdout)["claims"]]
    assert verdicts == ["proved", "refuted", "refuted"]
    saved = {path.name: exact.verify(path, game="rps") for path in Path("out").iterdir()}
    assert {"x.cert.json", "x-2.cert.json", "claim-3.cert.json"} <= saved.keys()


def test_saving_keeps_every_earlier_file(cli, tmp_path):
    cli("audit", "rps", "--row", "uniform", "--value", "0.9", "-o", ".")
    earlier = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for _ in range(2):
        cli("audit", "search:3", "--value", "9/5", "-o", ".")
    assert {path: path.read_bytes() for path in earlier} == earlier
    (new,) = set(tmp_path.iterdir()) - set(earlier)
    assert exact.verify(new, game="search:3", value="9/5")


def test_verify_shows_the_verdict(cli):
    cli("audit", "rps", "--value", "0.9", "-o", ".")
    shown = cli("verify", "value.cert.json", "--value", "0")
    assert shown.exit_code == 0
    assert shown.stdout.startswith("value.cert.json: refuted: the value is printed as 0.9 and is 0")
    (entry,) = json.loads(cli("verify", "value.cert.json", "--json").stdout)["certificates"]
    assert entry["audit"] == {"printed": {"kind": "value", "value": "0.9"}, "verdict": "refuted"}
