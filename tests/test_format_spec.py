"""The specification's index has just the checker's kinds, and leads to pages that name them."""

import re
from importlib import import_module
from pkgutil import iter_modules

import pytest

from exact.check import kinds
from tests.support import ROOT

FORMAT = ROOT / "docs/reference/format"
INTRODUCTION, INDEX = (FORMAT / "README.md").read_text(encoding="utf-8").split("\n## Index\n")
ROWS = [line.split(" | ") for line in INDEX.splitlines() if line.startswith("| ")][2:]
(ANY_TABLE,) = [row for row in ROWS if row[0] == "| Any table"]
# normal_form only holds what the families of tables share.
FAMILIES = [module.name for module in iter_modules(kinds.__path__) if module.name != "normal_form"]


def names(text):
    return set(re.findall(r"`([a-z-]+)`", text))


def test_the_index_has_every_kind_of_game():
    assert names(" ".join(row[0] for row in ROWS)) == set(kinds.GAMES)


@pytest.mark.parametrize("family", FAMILIES)
def test_a_row_of_the_index_has_the_familys_claims_and_printed_claims(family):
    module = import_module(f"{kinds.__name__}.{family}")
    tables = ROWS[: ROWS.index(ANY_TABLE)]
    rows = [
        [names(row[k] + (ANY_TABLE[k] if row in tables else "")) for k in (1, 2)] for row in ROWS
    ]
    assert [set(module.CLAIMS), set(module.VERDICTS)] in rows


def test_each_link_of_the_index_leads_to_a_page_that_names_its_kinds():
    for text, page in re.findall(r"\[([^]]+)\]\(([^)#]*)", INDEX):
        prose = (FORMAT / page).read_text(encoding="utf-8") if page else INTRODUCTION
        named = set(re.findall(r'[`"]([a-z-]+)(?=[`"])', prose))
        assert names(text) <= named, page
