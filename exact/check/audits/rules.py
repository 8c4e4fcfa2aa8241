"""The rules for the kinds of claim that articles print, by family of games."""

from collections.abc import Mapping
from typing import Any

from . import bimatrix, continuous, polytopes, search, tables, trees
from .verdicts import Rule

AUDITS: dict[str, Mapping[str, Rule[Any]]] = {
    "matrix": tables.RULES,
    "bimatrix": bimatrix.RULES,
    "search": search.RULES,
    "polytope": polytopes.RULES,
    "tree": trees.RULES,
    "continuous": continuous.RULES,
}
