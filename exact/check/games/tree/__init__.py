"""Game trees."""

from ...core.game import Rules
from ...lemmas import strategies
from ...lemmas.zero_sum import check_value
from . import general_sum
from .boxes import check_none_within
from .game import Tree, read_tree

RULES: Rules[Tree] = Rules(
    {"tree": read_tree},
    {
        "value": check_value,
        "payoff": strategies.check_payoff,
        "guarantee": strategies.check_guarantee,
        "optimal": strategies.check_optimal,
        "none-within": check_none_within,
        **general_sum.CLAIMS,
    },
    general_sum.AUDITS,
)
