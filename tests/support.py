"""Helpers that several test files share."""

import copy
import json
from functools import cache
from pathlib import Path

import pytest

from exact import load
from exact.families import family

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the shared folder is absent")

# Games on which other solvers were publicly reported to fail; "source" links to each report.
REPORTED = json.loads((ROOT / "tests/data/reported.json").read_text())

DELETE = object()


def certificate_of(game):
    game = load(game)
    return family(game.family).solve(game).certificate(game.document())


def forged(certificate, changes):
    """A copy in which each dotted path, such as "proof.row.0", has a new value or is deleted."""
    result = copy.deepcopy(certificate)
    for path, value in changes.items():
        *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
        node = result
        for key in parents:
            node = node[key]
        if value is DELETE:
            del node[last]
        else:
            node[last] = value
    return result


@cache
def _originals(topic):
    return json.loads((ROOT / f"tests/data/originals/{topic}.json").read_text())


def original_of(topic, name):
    """A stored certificate to forge, so that the checker's tests depend on no solver."""
    return _originals(topic)[name]
