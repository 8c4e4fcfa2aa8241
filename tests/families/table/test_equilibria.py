import json
import shutil
from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest
from flint import fmpq_mat

import exact
from exact import check
from exact.check.lemmas import rays
from exact.engine import vertices
from exact.engine.dense import lemke_howson
from exact.families.normal_form.bimatrix import enumeration as equilibria
from exact.families.normal_form.bimatrix import solve as bimatrix
from tests.benchmarks.lrsnash import lrsnash
from tests.hard_games import table
from tests.support import REPORTED, SHARED, needs_shared


def random_game(random, rows, columns, largest):
    pair = (table(rows, columns, lambda i, j: random.randint(0, largest)) for _ in range(2))
    return exact.BimatrixGame(*pair)


def small_games(count, size):
    random = Random(size)
    for _ in range(count):
        shape = random.randint(1, size), random.randint(1, size)
        yield random_game(random, *shape, random.choice((1, 1, 2, 3, 9)))


def listed(game):
    found = [(entry.row, entry.column) for entry in exact.equilibria(game)]
    assert len(found) == len(set(found))
    return set(found)


def brute_vertices(replies):
    """Every mix that levels a square submatrix, with the best replies to it."""
    size, found = len(replies[0]), {}
    for k in range(1, min(size, len(replies)) + 1):
        for moves, tied in product(combinations(range(size), k), combinations(replies, k)):
            square = fmpq_mat([[line[i] + 1 for i in moves] for line in tied])
            if square.det() != 0:
                solved = square.solve(fmpq_mat(k, 1, [1] * k)).entries()
                weights = dict(zip(moves, map(Fraction, map(str, solved)), strict=True))
                earned = [sum((line[i] + 1) * w for i, w in weights.items()) for line in replies]
                if min(weights.values()) >= 0 and max(earned) == 1:
                    mix = tuple(weights.get(i, 0) / sum(weights.values()) for i in range(size))
                    found[mix] = {j for j, payoff in enumerate(earned) if payoff == 1}
    return found


def brute_equilibria(game):
    xs = brute_vertices(list(zip(*game.column_payoffs, strict=True)))
    ys = brute_vertices(game.row_payoffs)
    return {
        (x, y)
        for x, y in product(xs, ys)
        if all(i in ys[y] for i, p in enumerate(x) if p)
        and all(j in xs[x] for j, q in enumerate(y) if q)
    }


@pytest.mark.parametrize("case", REPORTED, ids=lambda case: case["source"].split("/", 3)[3])
def test_reported_games(case):
    game = exact.BimatrixGame(case["A"], case["B"]) if "B" in case else case["A"]
    expected = {
        (tuple(map(Fraction, entry["row"])), tuple(map(Fraction, entry["column"])))
        for entry in case["equilibria"]
    }
    assert listed(game) == expected
    solution = exact.solve(game)
    assert (solution.row, solution.column) in expected


@needs_shared
def test_gambit_counts():
    expected = json.loads((SHARED / "gambit/expected.json").read_text())
    counts = {
        name: e["extreme_equilibria"] for name, e in expected.items() if "extreme_equilibria" in e
    }
    assert counts["6x6_game_with_75_eq.nfg"] == 75
    assert {name: len(exact.equilibria(SHARED / "gambit" / name)) for name in counts} == counts


def test_degenerate_games_against_brute_force():
    for game in small_games(150, 5):
        assert listed(game) == brute_equilibria(game), game.document()


@pytest.mark.skipif(not shutil.which("lrsnash"), reason="lrsnash is not installed")
def test_degenerate_games_against_lrsnash():
    for game in small_games(80, 8):
        assert listed(game) == lrsnash(game).result, game.document()


def test_convex_sets_are_the_maximal_bicliques():
    for game in small_games(80, 4):
        result = exact.equilibria(game)
        pairs = [entry[:2] for entry in result]
        rows, columns = result.row_vertices, result.column_vertices
        cliques = set()
        for k in range(1, len(rows) + 1):
            for xs in combinations(rows, k):
                ys = [y for y in columns if all((x, y) in pairs for x in xs)]
                cliques.add(frozenset(map(pairs.index, product(xs, ys))))
        maximal = {clique for clique in cliques if not any(clique < other for other in cliques)}
        sets = [members for part in result.components for members in part.convex_sets]
        assert sorted(sets) == sorted(tuple(sorted(clique)) for clique in maximal)
        for part in result.components:
            reached = set(part.convex_sets[0])
            for _ in sets:
                reached.update(*(members for members in sets if reached.intersection(members)))
            assert reached == set(part.equilibria)


def test_a_cycle_of_segments_is_one_component():
    """Kohlberg and Mertens's example, in which the equilibria form a circle."""
    game = [[(1, 1), (0, -1), (-1, 1)], [(-1, 0), (0, 0), (-1, 0)], [(1, -1), (0, -1), (-2, -2)]]
    (component,) = exact.equilibria(game).components
    assert len(component.equilibria) == 6
    assert [len(members) for members in component.convex_sets] == [2] * 6


def test_coordination_has_an_equilibrium_for_each_support():
    identity = table(7, 7, lambda i, j: int(i == j))
    result = exact.equilibria((identity, identity))
    assert len(result) == len(result.components) == 2**7 - 1
    assert {entry.payoffs for entry in result} == {(Fraction(1, k),) * 2 for k in range(1, 8)}
    assert result.value is None and not result.unique


def test_dominance_and_narrow_shapes_make_large_games_easy():
    profit = table(120, 120, lambda i, j: i * (120 - i - j))
    cournot = exact.equilibria((profit, list(zip(*profit, strict=True))))
    pure = {(e.row.index(1), e.column.index(1)) for e in cournot if 1 in e.row and 1 in e.column}
    assert pure == {(39, 41), (40, 40), (41, 39)}
    wide = random_game(Random(0), 3, 400, 1000)
    tall = exact.BimatrixGame(
        *(zip(*t, strict=True) for t in (wide.column_payoffs, wide.row_payoffs))
    )
    assert listed(wide) == {(x, y) for y, x in listed(tall)}


def test_payoffs_of_any_size():
    for game in small_games(10, 4):
        first = [[entry * 10**400 - 10**500 for entry in row] for row in game.row_payoffs]
        second = [[Fraction(entry, 3**90) for entry in row] for row in game.column_payoffs]
        scaled = exact.BimatrixGame(first, second)
        solution = exact.solve(scaled)
        assert (solution.row, solution.column) in listed(scaled) == listed(game)


def without_pure_equilibria(random, n, largest):
    game = random_game(random, n, n, largest)
    first, second = bimatrix.integer_payoffs(game)
    second[first == first.max(axis=0)] = -1
    return exact.BimatrixGame(first, second)


@pytest.mark.parametrize(("n", "largest"), [(100, 1000), (100, 10**30), (30, 2), (30, 5)])
def test_one_mixed_equilibrium_of_a_large_game(n, largest):
    for seed in range(2):
        solution = exact.solve(without_pure_equilibria(Random(seed), n, largest))
        assert (solution.row + solution.column).count(1) < 2 and solution.value is None


@pytest.mark.parametrize("floats_work", [True, False])
def test_every_path_ends_at_an_extreme_equilibrium(floats_work, monkeypatch):
    if not floats_work:

        def get_lost(*_):
            raise lemke_howson._Lost

        monkeypatch.setattr(lemke_howson._FloatPolytope, "leaving_row", get_lost)
    for game in small_games(60, 6):
        ends = list(lemke_howson.path_ends(*bimatrix.integer_payoffs(game)))
        assert len(ends) == sum(game.shape)
        assert {(tuple(x), tuple(y)) for x, y in ends} <= listed(game)


def test_ties_that_floats_cannot_see():
    for seed in range(10):
        random = Random(seed)
        coarse = without_pure_equilibria(random, 7, 2)
        tables = (
            [[entry * 10**40 + random.randint(0, 9) for entry in row] for row in payoffs]
            for payoffs in (coarse.row_payoffs, coarse.column_payoffs)
        )
        game = exact.BimatrixGame(*tables)
        solution = exact.solve(game)
        assert (solution.row, solution.column) in listed(game)


def test_the_limit_on_pivots(monkeypatch):
    monkeypatch.setattr(bimatrix, "MAX_WORK", 1)
    with pytest.raises(exact.Undecided, match="limit on pivots"):
        exact.solve([[(2, 0), (0, 1)], [(0, 1), (1, 0)]])


@pytest.mark.parametrize(
    ("module", "limit"),
    [
        (vertices, "MAX_VERTICES"),
        (vertices, "MAX_ENTRIES"),
        (vertices, "MAX_STEPS"),
        (equilibria, "MAX_EQUILIBRIA"),
        (rays, "MAX_ENTRIES"),
        (check.core.work, "MAX_WORK"),
    ],
)
def test_past_a_limit_the_list_is_called_incomplete(module, limit, monkeypatch, cli, tmp_path):
    monkeypatch.setattr(module, limit, 1000 if limit == "MAX_WORK" else 2)
    battle = "(2,1),(0,0)\n(0,0),(1,2)\n"
    result = cli("solve", "-", "--all", "-o", "all.cert.json", stdin=battle)
    assert result.exit_code == 3 and "incomplete" in result.stderr
    assert "An incomplete list" in result.stdout and "Extreme equilibria" not in result.stdout
    assert not (tmp_path / "all.cert.json").exists()
    partial = json.loads(cli("solve", "-", "--all", "--json", stdin=battle).stdout)
    assert partial["complete"] is False and "equilibria" not in partial
    assert len(partial["found"]) == 2


def test_an_interruption_says_that_the_list_is_incomplete(monkeypatch, cli):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(equilibria, "solve", interrupt)
    result = cli("solve", "-", "--all", stdin="(2,1),(0,0)\n(0,0),(1,2)\n")
    assert (result.exit_code, result.stdout) == (130, "") and "incomplete" in result.stderr


def test_other_kinds_of_game_are_undecided(cli):
    result = cli("solve", "search:3", "--all")
    assert result.exit_code == 3 and "only for payoff tables" in result.stderr


def test_certificates_are_bound_to_their_game(cli, tmp_path):
    (tmp_path / "game.csv").write_text("(2,1),(0,0)\n(0,0),(1,2)\n")
    (tmp_path / "other.csv").write_text("(2,1),(0,0)\n(0,0),(1,3)\n")
    for flags in ([], ["--all"]):
        assert cli("solve", "game.csv", *flags, "-o", "c.cert.json").exit_code == 0
        assert cli("verify", "c.cert.json", "--game", "game.csv").exit_code == 0
        other = cli("verify", "c.cert.json", "--game", "other.csv")
        assert other.exit_code == 1 and "column player's payoffs, row 2, column 2" in other.output
