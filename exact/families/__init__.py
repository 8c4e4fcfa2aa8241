"""The registry of families. Each part is imported when a request first needs it."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from exact.base.proving import G, Proved, Prover
from exact.check import Theorem
from exact.claims.fields import CONCEPTS
from exact.families.protocol import Family, Lazy
from exact.render.views import View

_ZERO_SUM: Mapping[str, Any] = {
    "best_reply": Lazy("zero_sum.play:prove_best_reply"),
    "payoff": Lazy("zero_sum.play:prove_payoff"),
}
_ZERO_SUM_VIEWS = dict.fromkeys(["payoff", "guarantee"], "zero_sum.view:PLAY")
_TABLE_CONCEPTS = {
    "correlated": Lazy("normal_form.concepts.correlated:solve"),
    "commitment": Lazy("normal_form.concepts.commitment:solve"),
    "pure": Lazy("normal_form.refinements.pure:solve"),
    "perfect": Lazy("normal_form.refinements.perfect:solve"),
    "ess": Lazy("normal_form.refinements.ess:solve"),
}
_TABLE_VIEWS = {
    "correlated": "normal_form.concepts.view:CORRELATED",
    "correlated-equilibrium": "normal_form.concepts.view:CORRELATED",
    "correlated-vertices": "normal_form.concepts.view:VERTICES",
    "commitment": "normal_form.concepts.view:COMMITMENT",
    "elimination": "normal_form.concepts.view:ELIMINATION",
    **dict.fromkeys(["pure", "perfect", "ess"], "normal_form.refinements.view:ONE"),
    **dict.fromkeys(
        ["pure-equilibria", "perfect-equilibria", "ess-equilibria"],
        "normal_form.refinements.view:ALL",
    ),
}
_GENERAL_SUM_TABLE: Mapping[str, Any] = {
    "solution": lambda game: "equilibrium",
    "concepts": _TABLE_CONCEPTS,
    "best_reply": Lazy("general_sum.play:prove_best_reply"),
    "payoff": Lazy("general_sum.play:prove_payoff"),
    "regret_meter": Lazy("normal_form.form:TableMeter"),
    "claims": "normal_form.claims:GENERAL_SUM",
    "show_reply": Lazy("normal_form.game_view:show_move"),
}
_GENERAL_SUM_VIEWS = dict.fromkeys(["profile", "best-reply"], "normal_form.strategic.view:PROFILE")

# Refusals that say what to ask for instead.
_NEEDS_A_NUMBER = Lazy("parametric.game:needs_a_number")
_NEEDS_NUMBERS = Lazy("symbolic.requests:needs_numbers")
_AUDITS_ONLY = Lazy("repeated.requests:audits_only")
_ONLY_EQUILIBRIA = Lazy("continuous.general.requests:only_equilibria")

_MANY_PLAYERS = Family(
    **_GENERAL_SUM_TABLE,
    solve=Lazy("normal_form.strategic.solve:solve"),
    list_all=Lazy("normal_form.strategic.enumeration:list_all"),
    form=Lazy("normal_form.strategic.form:StrategicForm"),
    views={
        "equilibrium": "normal_form.strategic.view:EQUILIBRIUM",
        "equilibria": "normal_form.strategic.view:LIST",
        "some-equilibria": "normal_form.strategic.view:LIST",
        **_GENERAL_SUM_VIEWS,
        **_TABLE_VIEWS,
    },
    as_read=Lazy("normal_form.strategic.view:as_read"),
    draw=Lazy("normal_form.strategic.plots:draw"),
)

FAMILIES = {
    "matrix": Family(
        **_ZERO_SUM,
        solve=Lazy("normal_form.matrix.solve:solve"),
        concepts=_TABLE_CONCEPTS,
        simpler=Lazy("normal_form.matrix.simplest:simpler_optimum"),
        list_all=Lazy("normal_form.matrix.optimal_sets:list_all"),
        regret_meter=Lazy("zero_sum.regret_meter:zero_sum_meter"),
        bounds=Lazy("zero_sum.bounds:prove_bounds"),
        model=Lazy("normal_form.matrix.model:TableModel"),
        claims="normal_form.claims:ZERO_SUM",
        views={
            **dict.fromkeys(["value", "bounds"], "normal_form.matrix.view:VALUE"),
            "optimal-sets": "normal_form.matrix.optimal_sets_view:OPTIMA",
            **_ZERO_SUM_VIEWS,
            **_TABLE_VIEWS,
        },
        show_reply=Lazy("normal_form.matrix.view:show_reply"),
        as_read=Lazy("normal_form.game_view:as_read"),
        draw=Lazy("normal_form.refinements.plots:draw"),
        value_in_lean=Lazy("normal_form.matrix.lean:source"),
    ),
    "bimatrix": Family(
        **_GENERAL_SUM_TABLE,
        solve=Lazy("normal_form.bimatrix.solve:solve"),
        simpler=Lazy("normal_form.bimatrix.simplest:simpler_equilibria"),
        list_all=Lazy("normal_form.bimatrix.enumeration:list_all"),
        form=Lazy("normal_form.bimatrix.form:BimatrixForm"),
        views={
            "equilibrium": "normal_form.bimatrix.view:EQUILIBRIUM",
            "equilibria": "normal_form.bimatrix.list_view:ALL",
            "some-equilibria": "normal_form.bimatrix.list_view:SOME",
            **_GENERAL_SUM_VIEWS,
            **_TABLE_VIEWS,
        },
        as_read=Lazy("normal_form.game_view:as_read"),
        draw=Lazy("normal_form.refinements.plots:draw"),
    ),
    "strategic": _MANY_PLAYERS,
    "symmetric": _MANY_PLAYERS,
    "tree": Family(
        solve=Lazy("tree.general_sum.solve:solve"),
        solution=lambda game: "equilibrium" if game.constant_sum is None else "value",
        concepts={
            "subgame-perfect": Lazy("tree.requests:subgame_perfect"),
            "sequential": Lazy("tree.requests:sequential"),
            "pure": Lazy("tree.general_sum.pure:solve"),
        },
        simpler=Lazy("tree.requests:simpler"),
        list_all=Lazy("tree.general_sum.enumeration:list_all"),
        best_reply=Lazy("tree.requests:best_reply"),
        payoff=Lazy("tree.requests:payoff"),
        regret_meter=Lazy("tree.regret_meter:tree_meter"),
        bounds=Lazy("zero_sum.bounds:prove_bounds"),
        model=Lazy("tree.model:TreeModel"),
        form=Lazy("tree.general_sum.form:TreeForm"),
        claims="tree.general_sum.claims:KINDS",
        views={
            **dict.fromkeys(["value", "bounds"], "tree.views:VALUE"),
            **dict.fromkeys(
                ["equilibrium", "pure", "subgame-perfect", "sequential"], "tree.views:EQUILIBRIUM"
            ),
            **dict.fromkeys(["equilibria", "pure-equilibria"], "tree.views:LIST"),
            "subgame-perfect-equilibria": "tree.views:LIST",
            "pure-subgame-perfect-equilibria": "tree.views:LIST",
            "optimal-sets": "tree.views:OPTIMA",
            "optimal-ranges": "tree.views:RANGES",
            **dict.fromkeys(["profile", "best-reply"], "tree.views:PROFILE"),
            **dict.fromkeys(["payoff", "guarantee"], "tree.views:PAYOFF"),
            **dict.fromkeys(["optimal", "none-within"], "tree.views:STRATEGIES"),
        },
        show_reply=Lazy("tree.view:show_reply"),
    ),
    "stochastic": Family(
        solve=Lazy("stochastic.solve:solve"),
        solution=lambda game: "value" if game.is_zero_sum else "equilibrium",
        concepts={"subgame-perfect": Lazy("stochastic.solve:from_every_state")},
        bounds=Lazy("stochastic.solve:bounds"),
        best_reply=Lazy("stochastic.policies:prove_best_reply"),
        payoff=Lazy("stochastic.policies:prove_payoff"),
        claims="stochastic.claims:KINDS",
        views={
            **dict.fromkeys(["value", "guarantee", "payoff"], "stochastic.view:VALUE"),
            **dict.fromkeys(["equilibrium", "profile"], "stochastic.profile_view:PROFILE"),
        },
    ),
    "symbolic_graph": Family(
        solve=Lazy("symbolic_graph.requests:solve"),
        solution=lambda game: "equilibrium",
        concepts={"subgame-perfect": Lazy("symbolic_graph.requests:from_every_state")},
        best_reply=_NEEDS_NUMBERS,
        bounds=_NEEDS_NUMBERS,
        payoff=Lazy("symbolic_graph.requests:payoff"),
        regret_meter=_NEEDS_NUMBERS,
        sample=Lazy("sampling:needs_numbers"),
        claims="symbolic_graph.claims:KINDS",
        views={"equilibrium": "symbolic_graph.view:CASES", "profile": "symbolic_graph.view:PLAY"},
    ),
    "repeated": Family(
        solve=_AUDITS_ONLY,
        solution=lambda game: "equilibrium",
        concepts={"subgame-perfect": _AUDITS_ONLY},
        list_all=_AUDITS_ONLY,
        best_reply=_AUDITS_ONLY,
        payoff=Lazy("repeated.requests:payoff"),
        regret_meter=_AUDITS_ONLY,
        claims="repeated.claims:KINDS",
        views={"play": "repeated.view:PLAY"},
    ),
    "parametric": Family(
        solve=Lazy("parametric.solve:solve"),
        concepts={name: partial(Lazy("parametric.requests:solve_as"), name) for name in CONCEPTS},
        list_all=Lazy("parametric.requests:list_all"),
        eliminate=Lazy("parametric.requests:eliminate"),
        best_reply=Lazy("parametric.requests:best_reply"),
        payoff=Lazy("parametric.requests:payoff"),
        regret_meter=_NEEDS_A_NUMBER,
        sample=Lazy("sampling:needs_numbers"),
        claims="parametric.claims:KINDS",
        views={"value": "parametric.view:VALUE"},
        as_read=Lazy("parametric.view:as_read"),
        draw=Lazy("parametric.plots:pictures"),
    ),
    "symbolic": Family(
        solve=Lazy("symbolic.requests:solve"),
        solution=lambda game: "value" if game.is_constant_sum else "equilibrium",
        concepts={
            **{
                name: partial(Lazy("symbolic.requests:in_numbers_only"), name)
                for name in ("perfect", "correlated", "commitment")
            },
            "ess": Lazy("symbolic_ess.solve:solve"),
            "pure": Lazy("symbolic.requests:pure"),
            "subgame-perfect": Lazy("symbolic.requests:subgame_perfect"),
            "sequential": Lazy("symbolic.requests:sequential"),
        },
        list_all=Lazy("symbolic.lists:list_all"),
        eliminate=Lazy("symbolic.dominance:eliminate"),
        best_reply=Lazy("symbolic.requests:best_reply"),
        payoff=Lazy("symbolic.requests:payoff"),
        regret_meter=_NEEDS_NUMBERS,
        claims="symbolic.claims:KINDS",
        views={
            **dict.fromkeys(["value", "equilibrium", "ess"], "symbolic.view:SOLUTION"),
            "profile": "symbolic.view:PLAY",
            **dict.fromkeys(["equilibria", "ess-equilibria"], "symbolic.list_view:LIST"),
            "elimination": "symbolic.dominance_view:ELIMINATION",
        },
        as_read=Lazy("symbolic.game_view:as_read"),
        draw=Lazy("symbolic.plots:pictures"),
        sample=Lazy("sampling:needs_numbers"),
        reads_decimals=lambda printed: True,
    ),
    "poker": Family(
        **_ZERO_SUM,
        solve=Lazy("poker.solve:solve"),
        simpler=Lazy("poker.solve:simpler_optimum"),
        complexity=Lazy("poker.view:complexity"),
        bounds=Lazy("zero_sum.bounds:prove_bounds"),
        regret_meter=Lazy("poker.model:poker_meter"),
        model=Lazy("poker.model:PokerModel"),
        claims="poker.claims:KINDS",
        views={
            **dict.fromkeys(["value", "bounds"], "poker.view:VALUE"),
            **dict.fromkeys(["payoff", "guarantee"], "zero_sum.view:PLAY"),
        },
        show_reply=Lazy("poker.view:show_reply"),
        sample=Lazy("poker.view:drawn"),
        draw=Lazy("poker.plots:draw"),
    ),
    "poker_range": Family(
        solve=Lazy("poker.ranges:solve"),
        bounds=_NEEDS_A_NUMBER,
        best_reply=_NEEDS_A_NUMBER,
        payoff=_NEEDS_A_NUMBER,
        regret_meter=_NEEDS_A_NUMBER,
        claims="poker.range_claims:KINDS",
        views={"value": "poker.range_view:VALUE"},
        draw=Lazy("poker.plots:draw_range"),
        sample=Lazy("sampling:needs_numbers"),
    ),
    "search": Family(
        **_ZERO_SUM,
        solve=Lazy("search.solve:solve"),
        simpler=Lazy("search.simplest:simpler_optimum"),
        regret_meter=Lazy("search.regret_meter:search_meter"),
        model=Lazy("search.model:SearchModel"),
        claims="search.model:KINDS",
        views={"value": "search.view:VALUE", **_ZERO_SUM_VIEWS},
        show_reply=Lazy("search.view:show_reply"),
        draw=Lazy("search.plots:draw"),
        value_in_lean=Lazy("search.lean:source"),
    ),
    "polytope": Family(
        **_ZERO_SUM,
        solve=Lazy("polytope.solve:solve"),
        regret_meter=Lazy("polytope.regret_meter:polytope_meter"),
        bounds=Lazy("zero_sum.bounds:prove_bounds"),
        model=Lazy("polytope.model:PolytopeModel"),
        claims="polytope.model:KINDS",
        views={**dict.fromkeys(["value", "bounds"], "polytope.view:VALUE"), **_ZERO_SUM_VIEWS},
        show_reply=Lazy("polytope.view:show_reply"),
        has_pure_solutions=True,
        draw=Lazy("polytope.plots:draw"),
    ),
    "continuous": Family(
        solve=Lazy("continuous.solve:solve"),
        solution=lambda game: "value" if game.players == 2 else "equilibrium",
        best_reply=Lazy("continuous.play:best_reply"),
        payoff=Lazy("continuous.play:payoff"),
        claims="continuous.claims:KINDS",
        views={
            "value": "continuous.view:VALUE",
            "equilibrium": "continuous.view:VALUE",
            "payoff": "continuous.reply_view:PAYOFF",
            "guarantee": "continuous.reply_view:REPLY",
            "reply-formula": "continuous.reply_view:FORMULA",
            "nash": "continuous.general.view:EQUILIBRIUM",
        },
        draw=Lazy("continuous.plots:draw"),
        joins=Lazy("continuous.printed:claims_density"),
        reads_decimals=lambda printed: printed["kind"] == "nash",
    ),
    "intervals": Family(
        solve=Lazy("continuous.general.solve:solve"),
        solution=lambda game: "nash",
        list_all=_ONLY_EQUILIBRIA,
        best_reply=_ONLY_EQUILIBRIA,
        payoff=_ONLY_EQUILIBRIA,
        regret_meter=_ONLY_EQUILIBRIA,
        claims="continuous.general.claims:KINDS",
        views={"nash": "continuous.general.view:EQUILIBRIUM"},
        has_pure_solutions=True,
        draw=Lazy("continuous.general.plots:draw"),
        reads_decimals=lambda printed: True,
    ),
}


def family(name: str) -> Family:
    """The family that a game, or a theorem's game, names."""
    return FAMILIES[name]


def solve(prover: Prover[G]) -> Proved:
    """The checked solution of the prover's game."""
    own = family(prover.game.family)
    return prover.prove(own.solve(prover.game), **own.question(prover.game))


def view(theorem: Theorem) -> View:
    """How a theorem is shown."""
    return family(theorem.game.family).view(theorem)
