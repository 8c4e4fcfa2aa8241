"""The kinds of claim about the search game."""

from exact.claims.context import Kind
from exact.families.table.claims import MOVE_KINDS, rule_on_solution

KINDS = {**MOVE_KINDS, "first-guess": Kind(rule_on_solution, "column")}
