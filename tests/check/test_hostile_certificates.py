"""Certificates that once misled, or cost far more than their length: one of each kind."""

import json
import tracemalloc

import pytest

from exact import check
from exact.check.core import work
from exact.exporting import _proof_text


def certificate(game, claim, proof):
    return {"format": "exact/1", "game": game, "claim": claim, "proof": proof}


def audit(printed, verdict, *steps):
    return {"kind": "audit", "printed": printed, "verdict": verdict}, {"steps": list(steps)}


def stochastic(cells, states):
    form = {"rows": ["r"] * cells, "columns": ["c"], "cells": [["0", []]] * cells}
    listed = [[str(k), 0, []] for k in range(states)]
    return {"kind": "stochastic", "discount": "1", "forms": [form], "states": listed}


def one_player(sizes, nodes):
    sets = [{"name": str(k), "actions": list("ab"[:size])} for k, size in enumerate(sizes)]
    return {"kind": "tree", "sets": [sets], "nodes": nodes}


SEVEN = {"kind": "matrix", "payoffs_for": "row", "payoffs": [["7"]]}
SOLVED = {"claim": {"value": "7"}, "proof": {"row": ["1"], "column": ["1"]}}
PRINTED = {"kind": "value", "value": "7"}


def table_step(*steps):
    claim, proof = audit(PRINTED, "proved", SOLVED, *steps)
    return {"claim": {"kind": "table", "payoffs": [["7"]], "claim": claim}, "proof": proof}


def test_an_audit_of_some_table_is_no_theorem_about_a_stochastic_game():
    game = stochastic(1, 1)
    with pytest.raises(check.Rejected, match="only as a step"):
        check.verify(certificate(game, **table_step()), game=game)


def test_audits_do_not_nest_through_tables():
    game, step = stochastic(1, 1), table_step()
    for _ in range(300):
        step = table_step({"game": game, **step})
    with pytest.raises(check.Rejected, match="unknown key 'game'"):
        check.verify(certificate(game, *audit(PRINTED, "proved", step)))


def test_only_a_formula_has_steps_about_other_games():
    assert check.verify(certificate(SEVEN, *audit(PRINTED, "proved", SOLVED))).value == 7
    other = {"game": SEVEN, **SOLVED}
    with pytest.raises(check.Rejected, match="about another game"):
        check.verify(certificate(SEVEN, *audit(PRINTED, "proved", SOLVED, other)))


def test_no_depth_of_nesting_gives_a_traceback():
    """Some depths are shallow enough to parse, and too deep to handle afterwards."""
    spelled = json.dumps(certificate(one_player([], [["end", "DEEP"]]), {}, {}))
    for depth in range(800, 1000, 4):
        with pytest.raises(check.Rejected):
            check.verify(spelled.replace('"DEEP"', "[" * depth + "]" * depth).encode())
    deep = []
    for _ in range(100_000):
        deep = [deep]
    with pytest.raises(check.Rejected, match="nested deeper"):
        check.verify(certificate(one_player([], [["end", deep]]), {}, {}))


# Stopping is best, so the second set is never reached and any mix there will do.
STOP = one_player([2, 2], [[0, 0], ["end", ["1"]], [0, 1], ["end", ["0"]], ["end", ["0"]]])


def test_a_count_in_a_tree_says_what_it_counts():
    step = {
        "claim": {"kind": "equilibria", "equilibria": [[["1", "1", "0", "0", "0"], ["1"]]]},
        "proof": {"replies": [[[]], [[["1", "0"], ["1", "0"]]]]},
    }
    printed = {"kind": "count", "of": "equilibria", "count": "infinite"}
    theorem = check.verify(certificate(STOP, *audit(printed, "refuted", step)))
    assert "counted by realisation plans, is printed as infinite and is 1" in str(theorem)


def test_a_rational_equilibrium_is_not_called_irrational():
    claim = {"kind": "equilibrium", "strategies": [["1", "0"]] * 2, "payoffs": ["1"]}
    free = {"strategies": [[None] * 4], "payoffs": ["1"], "beliefs": []}
    printed = {"kind": "profile", "concept": "nash", **free}
    stated = audit(printed, "proved", {"claim": claim, "proof": {}})
    assert "irrational" not in str(check.verify(certificate(STOP, *stated)))


def test_a_copy_of_a_row_is_not_said_to_dominate_it():
    about = {"side": "row", "strategy": ["1", "0"]}
    claim = {"kind": "advantage", **about, "rivals": [2], "replies": [1], "advantage": "0"}
    printed = {"kind": "dominance", **about, "how": "weakly"}
    stated = audit(printed, "proved", {"claim": claim, "proof": {}})
    theorem = check.verify(certificate(SEVEN | {"payoffs": [["7"], ["7"]]}, *stated))
    assert "at least as good as every other move" in str(theorem)


def test_a_point_off_its_constraints_has_one_verdict():
    """Numbers that miss the constraints have many points near them."""
    sums = {"B": [[0, 0, "1"], [0, 1, "1"]], "b": ["1"], "C": [[0, 0, "1"]], "c": ["1"]}
    game = {"kind": "polytope", "rows": 2, "columns": 1, "A": [[0, 0, "1"]], **sums}
    pair = {"row": ["1", "0"], "column": ["1"], "row_dual": ["1"], "column_dual": ["1"]}

    def verify(first, verdict, point):
        printed = {"kind": "near-optimal", "within": "1e-9", "strategies": [first, None]}
        claim = {"kind": "guarantee", "side": "row", "strategy": point, "guarantee": point[0]}
        held = {"claim": claim, "proof": {"reply": ["1"], "dual": point[:1]}}
        stated = audit(printed, verdict, {"claim": {"value": "1"}, "proof": pair}, held)
        return str(check.verify(certificate(game, *stated)))

    assert "the proof's strategies" in verify(["0.9999999", "0"], "proved", ["1", "0"])
    with pytest.raises(check.Rejected, match="undecided, not refuted"):
        verify(["0.9999999", "0"], "refuted", ["9999999/10000000", "1/10000000"])
    assert verify(["0.9", "0.1000001"], "refuted", ["9/10", "1/10"]).startswith("refuted")
    with pytest.raises(check.Rejected, match="no step"):  # further than the miss explains
        verify(["0.9999999", "0.00000010000001"], "proved", ["1", "0"])


def test_the_work_limit_covers_a_whole_audit(monkeypatch):
    from exact.check.core import work

    game = {"kind": "matrix", "payoffs_for": "row", "payoffs": [["1", "0"], ["0", "1"]]}
    step = {"claim": {"value": "1/2"}, "proof": dict.fromkeys(("row", "column"), ["1/2"] * 2)}
    printed = {"kind": "value", "value": "1/2"}
    monkeypatch.setattr(work, "MAX_WORK", 100)
    check.verify(certificate(game, *audit(printed, "proved", step)))
    with pytest.raises(check.Undecided, match="word operations"):
        check.verify(certificate(game, *audit(printed, "proved", *[step] * 100)))


def test_a_weight_is_rejected_before_a_list_of_all_the_variables_is_made():
    empty = {key: [] for key in "ABbCc"}
    game = {"kind": "polytope", "rows": 25_000_000, "columns": 1, **empty}
    with pytest.raises(check.Rejected, match="does not bound every variable"):
        check.verify(
            certificate(game, {"kind": "weight", "side": "row", "bound": "0"}, {"dual": []})
        )


def _many_cells_in_many_states(n=32_000):
    proof = {"ranks": [0] * n, "row": [0] * n, "column": [0] * n, "values": ["0"] * n}
    return certificate(stochastic(n, n), {"value": "0"}, proof)


def _one_long_path(n=12_000):
    game = one_player([1] * n, [*([0, k] for k in range(n)), ["end", ["0"]]])
    claim = {"kind": "equilibrium", "strategies": [["1"]] * n, "payoffs": ["0"]}
    return certificate(game, claim, {})


def _many_players_and_actions(n=12_000):
    first = [{"name": "", "actions": list(map(str, range(n)))}]
    return certificate({"kind": "tree", "sets": [first, *[[]] * n], "nodes": [[0, 0]]}, {}, {})


def _huge_exponents():
    printed = {"kind": "near-optimal", "within": "1e999999", "strategies": [None, None]}
    parts = [printed | {"value": "1e999999"}] * 10_000
    return certificate(SEVEN, *audit({"kind": "all", "parts": parts}, "proved", SOLVED))


def _parametric(high, entry):
    table = {"payoffs_for": "row", "payoffs": [[entry]]}
    game = {"kind": "parametric-matrix", "symbol": "p", "range": ["0", high], **table}
    return certificate(game, {}, {})


def _a_very_narrow_range():
    return _parametric("1/1" + "0" * 60_000, "0")


def _one_long_denominator_for_many_cells(n=30_000):
    tables = {
        "row_payoffs": [["1"] * n],
        "column_payoffs": [["1/1" + "0" * 40_000, *["0"] * (n - 1)]],
    }
    return certificate({"kind": "bimatrix", **tables}, {"kind": "correlated-equilibrium"}, {})


@pytest.mark.parametrize(
    "short",
    [
        _many_cells_in_many_states,
        _one_long_path,
        _many_players_and_actions,
        _huge_exponents,
        _a_very_narrow_range,
        _one_long_denominator_for_many_cells,
    ],
)
def test_work_that_dwarfs_the_certificate_is_undecided(short):
    with pytest.raises(check.Undecided, match="word operations"):
        check.verify(short())


def test_reading_a_game_is_metered(monkeypatch):
    monkeypatch.setattr(work, "MAX_WORK", 1000)
    with pytest.raises(check.Undecided, match="word operations"):
        check.verify(_parametric("1", {"numerator": ["1"], "denominator": ["1", "0", "1"]}))


def test_an_export_shows_no_solution_of_another_game():
    eight = {
        "game": SEVEN | {"payoffs": [["8"]]},
        "claim": {"value": "8"},
        "proof": SOLVED["proof"],
    }
    formula = {"numerator": ["-1", "8"], "denominator": ["1"]}
    printed = {"kind": "value-formula", "series": "listed", "range": [0, 1], "value": formula}
    theorem = check.verify(certificate(SEVEN, *audit(printed, "proved", eight, SOLVED)))
    assert _proof_text(theorem, "lean") == _proof_text(
        check.verify(certificate(SEVEN, **SOLVED)), "lean"
    )


def test_a_cover_of_many_strategies_needs_its_cases(n=12_000):
    game = {"kind": "strategic", "shape": [n], "payoffs": [["0"] * n]}
    proof = {"equilibria": [], "neighbourhoods": [], "cases": []}
    with pytest.raises(check.Rejected, match="leaves a case open"):
        check.verify(certificate(game, {"kind": "equilibria", "equilibria": []}, proof))


def test_no_step_starts_once_earlier_ones_have_used_up_the_limit():
    with pytest.raises(check.Undecided, match="word operations"), work.metered(work.MAX_WORK + 1):
        pass


def test_a_short_list_is_rejected_before_many_tied_moves_are_spelled_out(monkeypatch, n=300):
    monkeypatch.setattr(work, "MAX_WORK", 10**8)
    sets = [{"name": "", "actions": list(map(str, range(n)))}]
    game = {"kind": "tree", "sets": [sets], "nodes": [[0, 0], *[["end", ["0"]]] * n]}
    claim = {"kind": "pure-subgame-perfect-equilibria", "equilibria": [[[["1", *"0" * (n - 1)]]]]}
    with pytest.raises(check.Rejected, match="incomplete"):
        check.verify(certificate(game, claim, {}))


def test_a_name_that_many_chance_nodes_share_is_not_copied_for_each(n=1000):
    name, nodes = "x" * 50_000, [*[["chance", ["0", "1"]]] * n, [0, 0]]
    nodes += [["end", [payoff]] for payoff in "01" + "0" * n]
    game = one_player([2], nodes) | {"chance_names": [[[name, "y"], list(range(n))]]}
    claim = {"kind": "subgame-perfect", "payoffs": ["0"]}
    tracemalloc.start()
    try:
        with pytest.raises(check.Rejected, match="not subgame-perfect: in the subgame after"):
            check.verify(certificate(game, claim, {"profile": [[["1", "0"]]]}))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < n * len(name) // 4


def test_the_common_denominator_of_a_polynomial_is_metered(monkeypatch):
    monkeypatch.setattr(work, "MAX_WORK", 10**8)
    players = {side: {"variable": side, "range": ["0", "1"]} for side in ("row", "column")}
    terms = [[f"1/{10**300 + power}", 0, power] for power in range(32, -1, -1)]
    game = {"kind": "continuous", **players, "payoff": [{"when": [], "value": terms}]}
    claim = {"kind": "guarantee", "side": "row", "guarantee": f"1/{10**300}"}
    claim["strategy"] = [{"at": "0", "probability": "1"}]
    with pytest.raises(check.Undecided, match="word operations"):
        check.verify(certificate(game, claim, {"breakpoints": []}))
