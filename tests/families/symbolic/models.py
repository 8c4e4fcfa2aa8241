"""Textbook models with symbols, and the way to load one."""

import json
from pathlib import Path

import sympy

import exact

MODELS = {m["name"]: m for m in json.loads(Path(__file__).with_name("models.json").read_text())}
NAMES = {name: sympy.Symbol(name) for name in "CENS"}  # which SymPy has other uses for


def formula(text):
    return sympy.sympify(str(text).replace("^", "**"), locals=NAMES)


def _node(node):
    if node[0] == "end":
        return tuple(map(formula, node[1]))
    children = list(map(_node, node[2]))
    if node[0] == "chance":
        return exact.Chance(list(zip(map(formula, node[1]), children, strict=True)))
    return exact.Decision(node[0], node[1], {f"a{k}": child for k, child in enumerate(children)})


def _players(node):
    return len(node[1]) if node[0] == "end" else _players(node[2][0])


def source(model):
    if "table" in model:
        return [[tuple(map(formula, cell)) for cell in row] for row in model["table"]]
    return exact.GameTree(
        _node(model["tree"]), players=[f"P{k}" for k in range(_players(model["tree"]))]
    )


def load(name):
    return exact.load(source(MODELS[name]), assume=MODELS[name]["assume"])
