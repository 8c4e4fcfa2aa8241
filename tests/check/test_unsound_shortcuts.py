"""Small forgeries that lean on an empty case, a missing part or a repeated entry."""

import pytest

from exact import check
from tests.support import ROOT

STOP = {"moves": [["stop"]], "cells": [[["0"], []]]}
ALONE = {"kind": "stochastic", "discount": "1", "players": 1, "forms": [STOP]}
GRAPH = {**ALONE, "kind": "symbolic-graph", "symbols": ["p"], "assume": []}
GRAPH["states"] = [["a", 0, []], ["b", 0, []]]
PLAY = {"concept": "any", "strategies": [[["1"], ["1"]]]}
VALUES = {"values": [["0", "0"]], "ranks": [0, 0], "deviations": None, "reached": []}
POLICY = {"kind": "policy-digits", "side": "column", "strategy": [["1"]]}
MIX = {"kind": "optimal", "state": "a", "side": "column", "strategy": ["1"]}


@pytest.mark.parametrize(
    ("game", "claim", "proof", "reason"),
    [
        (GRAPH, {"kind": "conditions", **PLAY, "reach": "b"}, VALUES, "as a formula"),
        (GRAPH, {"kind": "conditions", **PLAY}, {**VALUES, "reached": [1, 1]}, "listed twice"),
        ({**GRAPH, "assume": [[[["1", {}]], "<"]]}, {}, {}, "false condition"),
        *(
            (
                {**ALONE, "states": [["a", 0, []]]},
                {"kind": "audit", "printed": printed, "verdict": "proved"},
                {"steps": []},
                "only a zero-sum game",
            )
            for printed in (POLICY, {**POLICY, "kind": "policy"}, MIX)
        ),
    ],
)
def test_rejected(game, claim, proof, reason):
    with pytest.raises(check.Rejected, match=reason):
        check.verify({"format": "exact/1", "game": game, "claim": claim, "proof": proof})


def test_an_undefined_logarithm_stands_for_no_other():
    with pytest.raises(check.Rejected):
        check.verify(ROOT / "tests/data/originals/undefined-logarithm.json")
