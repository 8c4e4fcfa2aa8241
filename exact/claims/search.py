"""The kinds of claim about the search game."""

from exact.claims.case import Kind
from exact.claims.matrix import MOVE_KINDS, rule_on_solution

KINDS = {**MOVE_KINDS, "first-guess": Kind(rule_on_solution, "column")}
