"""Games on intervals."""

from ...core.game import Rules
from . import formulas, mixes, piecewise, redraw

RULES: Rules[piecewise.IntervalGame] = Rules(
    {"continuous": piecewise.read_piecewise, "redraw": redraw.read_redraw},
    {
        "value": mixes.check_value,
        "bounds": mixes.check_bounds,
        "guarantee": mixes.check_guarantee,
        "payoff": mixes.check_payoff,
        "equilibrium": redraw.check_equilibrium,
        "reply-formula": formulas.check_reply_formula,
        "payoff-formula": formulas.check_payoff_formula,
    },
)
