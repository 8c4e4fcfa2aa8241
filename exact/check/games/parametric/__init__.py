"""Zero-sum games with one symbol."""

from ...core.game import Rules
from . import audits, game, values

RULES: Rules[game.Parametric] = Rules(
    {"parametric-matrix": game.read_matrix, "parametric-tree": game.read_game_tree},
    {"value": values.check_value, "region": audits.check_region},
    {"formula": audits.audit_formula},
)
