import ast
import json
import re
import shutil
import subprocess
import sys

import pytest

from exact import check
from tests.support import ROOT, forged

SOURCES = sorted((ROOT / "exact/check").rglob("*.py"))
CERTIFICATES = sorted((ROOT / "tests/data/released").glob("*.cert.json"))
# Null stands for names that were not given, and for a number that a claim leaves free.
NULLABLE = re.compile(
    r"game\.(stage\.)?(players|labels(\.0)?)|game\.players\.0\.range\.0|proof\.bounds(\.0){3}"
    r"|(proof\.steps\.0\.)?claim\.(gain|(printed|strategies|payoffs|cases\.0\.payoffs)\b.*\.0)"
)
FREE_MIX = re.compile(r".*claim\.printed\.strategies\.0")  # in symbols: one choice, left free


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_standard_library_only_and_no_floats(path):
    depth = len(path.relative_to(ROOT / "exact/check").parts)  # any more dots leave the checker
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        assert not isinstance(node, ast.Assert)
        if isinstance(node, ast.Import):
            assert {alias.name.split(".")[0] for alias in node.names} <= sys.stdlib_module_names
        elif isinstance(node, ast.ImportFrom):
            assert 0 < node.level <= depth or node.module.split(".")[0] in sys.stdlib_module_names
        elif isinstance(node, ast.Name):
            assert node.id not in ("float", "eval", "exec")
        elif isinstance(node, ast.Constant):
            assert not isinstance(node.value, float)


def test_a_copy_runs_on_a_bare_python(tmp_path):
    shutil.copytree(ROOT / "exact/check", tmp_path / "check")

    def run(*paths):
        command = [sys.executable, "-S", "-O", "-E", "-m", "check", *paths]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    proved = run(*CERTIFICATES)
    claims = [json.loads(path.read_text())["claim"] for path in CERTIFICATES]
    assert proved.returncode == 0
    for path, claim in zip(CERTIFICATES, claims, strict=True):
        assert f"{path}: {claim.get('verdict', 'proved')}: " in proved.stdout
    original = json.loads((ROOT / "certificates/search/search-3.cert.json").read_text())
    for name, changes, code in (("wrong", {"claim.value": "2"}, 1), ("big", {"game.n": 10**6}, 3)):
        (tmp_path / name).write_text(json.dumps(forged(original, changes)))
        assert run(name).returncode == code
    assert run("absent").returncode == 2


def test_verify_loads_no_numeric_library():
    certificate = ROOT / "certificates/numfield/numfield-2.cert.json"
    command = ["-X", "importtime", "-m", "exact", "verify", certificate, "--game", "numfield:2"]
    result = subprocess.run([sys.executable, *command], capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"numpy", "flint", "cvxopt", "highspy", "sympy"}


def places(node, prefix=""):
    """Dotted paths to every field, and to the first entry of every list."""
    keys = node if isinstance(node, dict) else [0] if isinstance(node, list) and node else []
    for key in keys:
        yield f"{prefix}{key}"
        yield from places(node[key], f"{prefix}{key}.")


@pytest.mark.parametrize("path", CERTIFICATES, ids=lambda path: path.name)
def test_a_field_of_the_wrong_type_is_rejected_cleanly(path):
    original = json.loads(path.read_text())
    for place in places(original):
        for junk in (None, {"junk": 1}, [[None]], 0.5):
            if junk is None and NULLABLE.fullmatch(place):
                continue
            if junk == [[None]] and path.name.startswith("symbolic.") and FREE_MIX.fullmatch(place):
                continue
            with pytest.raises(check.Rejected):
                check.verify(forged(original, {place: junk}))
