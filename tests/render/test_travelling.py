"""`export --to pyz`: a proof that runs with nothing installed."""

import json
import subprocess
import sys
import zipfile

import pytest

import exact
from exact.travelling import needed_files
from tests.support import ROOT, forged

RELEASED = ROOT / "tests/data/released"
OF_TABLES = [path for kind in ("matrix", "bimatrix") for path in sorted(RELEASED.glob(f"{kind}.*"))]
OF_MANY_PLAYERS = [*RELEASED.glob("strategic.*"), *RELEASED.glob("symmetric.*")]


def run(path):
    return subprocess.run([sys.executable, "-I", "-S", path], capture_output=True, text=True)


def lines(path):
    return sum(len(file.read_bytes().splitlines()) for file in needed_files(path.read_bytes()))


@pytest.mark.parametrize(
    "name", ["matrix.value", "bimatrix.audit-equilibrium", "redraw.equilibrium"]
)
def test_it_gives_the_theorem(name, cli):
    assert cli("export", path := RELEASED / f"{name}.cert.json", "-o", "proof.pyz").exit_code == 0
    result = run("proof.pyz")
    assert result.returncode == 0 and str(exact.verify(path)) in result.stdout


def test_a_forgery_is_rejected_inside_and_never_packed(tmp_path):
    exact.export(exact.solve("rps"), good := tmp_path / "good.pyz")
    with zipfile.ZipFile(good) as source, zipfile.ZipFile(bad := tmp_path / "bad.pyz", "w") as copy:
        for name in source.namelist():
            data = source.read(name)
            if name.endswith(".json"):
                data = json.dumps(wrong := forged(json.loads(data), {"claim.value": "1"}))
            copy.writestr(name, data)
    assert (run(good).returncode, run(bad).returncode) == (0, 1)
    with pytest.raises(exact.Rejected):
        exact.export(wrong, tmp_path / "never.pyz")


def test_a_table_needs_few_lines():
    assert lines(RELEASED / "matrix.value.cert.json") < 1000
    for path in OF_TABLES:
        assert lines(path) < (2600 if "audit" in path.name else 2150), path.name
    assert max(map(lines, OF_MANY_PLAYERS)) < 3000
