"""The view of each kind of theorem about a tree."""

from exact.check import Theorem
from exact.check.lemmas.profiles import Gains
from exact.families.general_sum.view import PLAY as GENERAL_PLAY
from exact.families.tree import view
from exact.families.tree.general_sum import irrational_view, list_view, ranges_view
from exact.families.tree.general_sum import view as rational_view
from exact.families.zero_sum.view import PLAY as ZERO_SUM_PLAY
from exact.render.views import View

_RATIONAL = View(rational_view.fields, rational_view.summary, drawing=view.drawing)
_IRRATIONAL = View(
    irrational_view.tree_fields, irrational_view.tree_summary, drawing=view.bare_drawing
)


def _equilibrium(theorem: Theorem) -> View:
    return _RATIONAL if isinstance(theorem.facts, Gains) else _IRRATIONAL


VALUE = View(view.fields, view.summary, view.sections, drawing=view.drawing)
EQUILIBRIUM = View(
    lambda theorem: _equilibrium(theorem).fields(theorem),
    lambda theorem: _equilibrium(theorem).summary(theorem),
    lambda theorem: rational_view.sections(theorem) if isinstance(theorem.facts, Gains) else [],
    drawing=lambda theorem: _equilibrium(theorem).drawing(theorem),
)
LIST = View(list_view.fields, list_view.summary, drawing=view.bare_drawing)
OPTIMA = View(list_view.optimal_fields, list_view.optimal_summary, drawing=view.bare_drawing)
RANGES = View(ranges_view.fields, ranges_view.summary, drawing=view.bare_drawing)
PROFILE = GENERAL_PLAY._replace(sections=view.sections, drawing=view.drawing)
PAYOFF = ZERO_SUM_PLAY._replace(sections=view.sections, drawing=view.drawing)
STRATEGIES = View(lambda _: {}, lambda _: [], view.sections, drawing=view.drawing)
