import subprocess
import sys
from fractions import Fraction as F

import pytest

import exact
from exact.testing import assert_optimal, assert_value


def test_assert_value():
    assert_value("search:3", "9/5")
    assert_value([[F(1, 3)]], "0.33", rounded=True)
    with pytest.raises(AssertionError, match="9/5 = 1.8, not 2; the difference is 1/5"):
        assert_value("search:3", 2)
    with pytest.raises(AssertionError, match="the difference is 1/300.*rounded=True"):
        assert_value([[F(1, 3)]], 0.33)


def test_assert_optimal():
    solution = exact.solve("search:6")
    assert_optimal("search:6", solution.row, solution.column)
    assert_optimal("rps", column=[0.333] * 3, rounded=True)
    with pytest.raises(AssertionError, match="against column 'paper'.*by 1/2"):
        assert_optimal("rps", row=[F(1, 2), F(1, 2), 0])
    with pytest.raises(exact.InputError):
        assert_optimal("rps")


def test_the_plugin_makes_a_test_of_each_claim_and_certificate(tmp_path):
    exact.solve("rps").save(tmp_path / "good.cert.json")
    (tmp_path / "bad.cert.json").write_text("{}")
    whole = (tmp_path / "good.cert.json").read_text()
    (tmp_path / "cut.cert.json").write_text(whole[:60])
    (tmp_path / "unmarked.cert.json").write_text(whole.replace("exact/1", ""))
    (tmp_path / "server.cert.json").write_text('{"subject": "CN=example", "proof": "MIIB"}')
    (tmp_path / "pem.cert.json").write_text("-----BEGIN CERTIFICATE-----\nMIIB\n")
    (tmp_path / "token.claims.toml").write_text('issuer = "example"\naudience = "all"\n')
    (tmp_path / "broken.claims.toml").write_text("game = ")
    (tmp_path / "paper.claims.toml").write_text(
        'game = "rps"\nclaim = [{name = "right", value = 0}, {name = "wrong", value = 1}, '
        '{name = "known", value = 1, expect = "refuted"}, {name = "typo", valeu = 0}]'
    )
    command = [sys.executable, "-m", "pytest", "-q", "--continue-on-collection-errors"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "5 failed, 3 passed, 1 error" in output
    assert "FAILED paper.claims.toml::wrong" in output and "Traceback" not in output


def test_the_plugin_imports_nothing_else_of_ours():
    script = "import exact.pytest_plugin, sys; print(*[m for m in sys.modules if 'exact' in m])"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert {name for name in loaded.split() if name.startswith("exact")} == {
        "exact",
        "exact.pytest_plugin",
    }
