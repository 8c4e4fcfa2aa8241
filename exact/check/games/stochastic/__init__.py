"""Stochastic games."""

from ...core.game import Rules
from . import audits, game, values

RULES: Rules[game.Stochastic] = Rules(
    {"stochastic": game.read_stochastic},
    {
        "value": values.check_value,
        "guarantee": values.check_guarantee,
        "payoff": values.check_payoff,
        "table": audits.check_table,
    },
    {
        "value": audits.audit_value,
        "payoff": audits.audit_play,
        "policy": audits.audit_policy,
        "in-table": audits.audit_in_table,
        "optimal": audits.audit_mix,
    },
)
