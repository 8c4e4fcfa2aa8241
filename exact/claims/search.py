"""The kinds of claim about the search game."""

from exact.claims.case import Kind
from exact.claims.matrix import MOVE_KINDS
from exact.claims.optimality import rule_on_optimal

KINDS = {**MOVE_KINDS, "first-guess": Kind(rule_on_optimal, "column")}
