"""Short inputs that stand for a great deal of work are refused before it starts."""

import json

import openpyxl
import pytest

import exact
from exact import InputError, Undecided


@pytest.mark.parametrize(
    "game", ["blotto:20000000,0,2", "blotto:0,4,100", "blotto:999999999999,1,99"]
)
def test_blotto(game):
    with pytest.raises(Undecided, match="limited to .* deployments"):
        exact.load(game)


@pytest.mark.parametrize(
    "contents",
    [
        ("1e99999," * 399 + "1e99999\n") * 400,
        json.dumps([[f"{k}E-099999" for k in range(2000)]]),
        'NFG 1 R "" { "A" "B" } { 40 40 } ' + "1e99999 " * 3200,
    ],
    ids=["csv", "json", "nfg"],
)
def test_exponents(read, contents):
    with pytest.raises(Undecided, match="digits in all, which is past the limit"):
        read(contents)


def test_cells_in_a_far_column(tmp_path, monkeypatch):
    monkeypatch.setattr("exact.formats.sheets.workbook._MAX_GAPS", 100_000)
    sheet = (book := openpyxl.Workbook()).active
    for row in range(1, 20):
        sheet[f"A{row}"] = sheet[f"XFD{row}"] = 1
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(Undecided, match="row 7 reaches column 16,384.* limit of .* empty cells"):
        exact.load(tmp_path / "far.xlsx")


def test_a_far_index(read):
    far = {"entries": [[0, 1999999, 1]]}
    game = {"A": {"entries": [[1999999, 1999999, 1]]}, "B": far, "b": [1], "C": far, "c": [1]}
    with pytest.raises(InputError, match=r"no equation of Bx = b involves x\[0\]"):
        exact.solve(read(json.dumps(game)))


def test_a_range_that_ends_past_the_limit(tmp_path):
    (path := tmp_path / "range.claims.toml").write_text(
        'game="search:N"\n[[claim]]\nkind="value-formula"\nvalue="N"\nrange=[1999,2001]\n'
    )
    (claim,) = exact.audit(path)
    assert claim.verdict == "undecided" and "limited to 2,000" in claim.explanation
