"""Typos at the joins between families fail mypy. `.ci/run` runs this once it has installed mypy."""

import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT

TYPOS = [
    ("families/__init__.py", "list_all=", "list_al="),
    (
        "families/normal_form/matrix/view.py",
        "shares(theorem, game.constant_sum)",
        "shares(theorem, game.constnt_sum)",
    ),
    ("families/polytope/view.py", '"row": optimum', '"rwo": optimum'),
    ("families/tree/view.py", "optimum.strategies[player]", "optimum.stratgies[player]"),
]


def test_planted_typos_fail(tmp_path):
    pytest.importorskip("mypy")
    shutil.copytree(ROOT / "exact", tmp_path / "exact")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    if (ROOT / ".mypy_cache").is_dir():
        shutil.copytree(ROOT / ".mypy_cache", tmp_path / ".mypy_cache")
    for name, right, wrong in TYPOS:
        source = (path := tmp_path / "exact" / name).read_text(encoding="utf-8")
        assert right in source
        path.write_text(source.replace(right, wrong), encoding="utf-8")
    command = [sys.executable, "-m", "mypy"]
    errors = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert all(f"exact/{name}:" in errors for name, _, _ in TYPOS), errors
