"""The manual's one table of kinds of claim, against the families."""

import re

import pytest

import exact
from exact.families import FAMILIES
from tests.support import ROOT


def test_the_manual_lists_every_kind_and_key():
    page = (ROOT / "docs/reference/claims.md").read_text(encoding="utf-8")
    rows = [line.split("|") for line in page.splitlines() if line.startswith("| ")][2:]
    listed = {name for row in rows for name in re.findall("`(.+?)`", row[1])}
    kinds = [pair for own in FAMILIES.values() for pair in own.claim_kinds().items()]
    assert listed == {name for name, _ in kinds} | {"value-formula"}
    assert {
        key for _, kind in kinds for key in kind.keys.split() if f"`{key}`" not in page
    } == set()


@pytest.mark.parametrize(
    ("game", "claim", "verdict"),
    [
        ('"first-price:2"', 'strategies = ["v/2", "v/2"]', "proved"),
        ('"redraw:2"', "row = 0.618", "rounded"),
        ('"poker.toml"\nparameter = "B=1..2"', 'row = { start = "check" }', "refuted"),
    ],
)
def test_equilibrium_is_another_name_for_optimal(tmp_path, game, claim, verdict):
    (tmp_path / "poker.toml").write_text('kind = "poker"\nbetting = "check, bet B"\n')
    path = tmp_path / "own.claims.toml"
    path.write_text(f'game = {game}\n[[claim]]\nkind = "equilibrium"\n{claim}\n')
    assert [each.verdict for each in exact.audit(path)] == [verdict]
