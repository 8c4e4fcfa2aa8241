"""The registries name their parts in text, which mypy cannot follow."""

from dataclasses import fields

import pytest

from exact.check import certificate, kinds
from exact.families import FAMILIES
from exact.families.protocol import Lazy, named
from exact.render.views import View


@pytest.mark.parametrize("name", FAMILIES)
def test_every_part_of_a_family_exists(name):
    family = FAMILIES[name]
    parts = [getattr(family, field.name) for field in fields(family)]
    lazy = [part for part in (*parts, *family.concepts.values()) if isinstance(part, Lazy)]
    assert all(callable(named(part.path)) for part in lazy) and family.claim_kinds()
    assert all(isinstance(named(path), View) for path in family.views.values())
    assert family.views.keys() <= certificate.named(f"kinds.{name}:CLAIMS").keys()


@pytest.mark.parametrize("name", FAMILIES)
def test_every_check_and_rule_exists(name):
    paths = [*kinds.GAMES.values(), *certificate.named(f"kinds.{name}:CLAIMS").values()]
    assert all(callable(certificate.named(path)) for path in paths)
    for kind, module in certificate.named(f"kinds.{name}:VERDICTS").items():
        assert callable(certificate.named(f"{module}:RULES")[kind])
