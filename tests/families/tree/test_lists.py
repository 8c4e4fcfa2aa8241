"""Lists of a tree's Nash, pure and subgame-perfect equilibria, against brute force."""

from contextlib import suppress
from fractions import Fraction
from itertools import product
from random import Random

import pytest

import exact
from exact import Chance, Decision, GameTree
from exact.base.proving import Prover
from exact.check.games.tree.nodes import Nodes
from exact.engine import supports
from exact.engine.sparse.lp import Constraint, Infeasible, maximise
from exact.families import solve
from exact.families.tree.general_sum import enumeration, pure, subgames
from exact.families.tree.general_sum.optimal_ranges import optimal_ranges
from exact.families.tree.general_sum.play import equilibrium_proposal
from tests.general_trees import BEER_QUICHE, ENTRY, general_tree, signalling
from tests.random_trees import random_tree

HALF = Fraction(1, 2)


def staged_tree(random, players=2, depth=3, hides=True):
    """Single moves, chance and simultaneous moves, nested; the payoffs are full of ties."""
    names = iter(range(1000))

    def grow(depth):
        kind, mover, name = random.random(), random.randrange(players), str(next(names))
        if not depth or kind < 0.15:
            return tuple(random.randrange(3) for _ in range(players))
        if kind < 0.3:
            chance = random.choice([0, HALF, HALF, Fraction(1, 3)])
            return Chance([(chance, grow(depth - 1)), (1 - chance, grow(depth - 1))])
        if kind < 0.6 and hides and players > 1:
            other = (mover + random.randrange(1, players)) % players
            hidden = lambda: Decision(other, name, {b: grow(below()) for b in "lr"})  # noqa: E731
            below = lambda: (depth - 1) * (random.random() < 0.3)  # noqa: E731
            return Decision(mover, name, {a: hidden() for a in "LR"})
        return Decision(mover, name, {a: grow(depth - 1) for a in "ab"})

    return GameTree(Decision(0, "top", {a: grow(depth - 1) for a in "ab"}), players=range(players))


def small_tree(seed, sets, **shape):
    random = Random(seed)
    while not 2 <= sum(map(len, (game := staged_tree(random, **shape)).sets)) <= sets:
        pass
    return game


def profiles(game, chances):
    mixes = [(Fraction(p), 1 - Fraction(p)) for p in chances]
    return product(*(product(mixes, repeat=len(own)) for own in game.sets))


def holds(prover, profile, kind):
    with suppress(exact.Rejected):
        return prover.prove(equilibrium_proposal(prover.game, profile, kind)).theorem.facts
    return None


def plan_from(nodes, top, player, strategy):
    """For each node of a subgame, the product of the player's own probabilities on the way."""
    reach = {top: Fraction(1)}
    for n in range(top + 1, nodes.stop[top]):
        above, move = nodes.parent[n]
        mover, place = nodes.place.get(above, (None, None))
        reach[n] = reach[above] * (strategy[place][move] if mover == player else 1)
    return tuple(reach.values())


def is_mixture(point, vertices):
    rows = [
        Constraint(dict(enumerate(own)), x, x) for x, *own in zip(point, *vertices, strict=True)
    ]
    with suppress(Infeasible):
        return point in vertices or maximise({}, rows, [(0, None)] * len(vertices))
    return False


def is_spanned(theorem, profile, components):
    nodes, facts = Nodes(theorem.game), theorem.facts
    tops = {nodes.top[n] for n in nodes.place} | {0}
    return any(
        all(
            is_mixture(
                plan_from(nodes, top, k, own),
                [*{plan_from(nodes, top, k, facts.equilibria[i].strategies[k]) for i in members}],
            )
            for top, (k, own) in product(tops, enumerate(profile))
        )
        for part in components
        for members in part.convex_sets
    )


@pytest.mark.parametrize("seed", range(24))
def test_the_subgame_perfect_list_spans_just_what_the_definition_gives(seed):
    players = 1 if seed < 3 else 2
    prover = Prover(small_tree(seed, 5, players=players, depth=3 + seed % 2))
    theorem = subgames.list_all(prover).theorem
    for each in theorem.facts.equilibria:
        assert holds(prover, each.strategies, "subgame-perfect").payoffs == each.payoffs
    for profile in profiles(prover.game, (0, HALF, 1)):
        if holds(prover, profile, "subgame-perfect"):
            assert is_spanned(theorem, profile, theorem.facts.components)


@pytest.mark.parametrize("seed", range(12))
def test_backward_induction_lists_every_pure_one_of_three_players(seed):
    prover = Prover(small_tree(seed, 6, players=3, hides=False))
    try:
        facts = subgames.list_all(prover).theorem.facts
        assert not facts.ties and len({each.payoffs for each in facts.equilibria}) == 1
    except exact.Undecided as stop:
        assert (facts := stop.proved.theorem.facts).ties
    expected = {p for p in profiles(prover.game, (0, 1)) if holds(prover, p, "subgame-perfect")}
    assert {each.strategies for each in facts.equilibria} == expected


def ultimatum(pie):
    answer = lambda k: Decision(1, f"offered {k}", {"yes": (pie - k, k), "no": (0, 0)})  # noqa: E731
    return GameTree(Decision(0, "offer", {k: answer(k) for k in range(pie + 1)}))


def test_the_ultimatum_games_tie_is_named_and_may_be_broken_in_any_proportion():
    found = exact.equilibria(ultimatum(10), concept="subgame-perfect")
    seen = {(e.row["offer"]["0"], e.column["offered 0"]["yes"]) for e in found}
    assert seen == {(1, 1), (1, Fraction(9, 10)), (0, Fraction(9, 10)), (0, 0)}
    assert found.to_json()["ties"] == [["0"]] and len(found.components) == 1
    assert "changes another's payoff in the subgame after '0'" in str(found)


def test_a_tie_among_three_players_leaves_the_mixed_ones_open():
    last = Decision(2, "kingmaker", {"first": (2, 0, 0), "second": (0, 2, 0)})
    game = GameTree(Decision(0, "start", {"out": (1, 1, 1), "in": last}), players=range(3))
    with pytest.raises(
        exact.Incomplete, match="tie at the start of the subgame after 'in'"
    ) as stop:
        exact.equilibria(game, concept="subgame-perfect")
    shown = stop.value.partial.to_json()
    assert (shown["complete"], len(shown["found"])) == (False, 2) and "equilibria" not in shown


def test_a_subgame_perfect_list_is_no_evidence_on_the_number_of_nash_equilibria():
    prover = Prover(ENTRY)
    printed = {"kind": "count", "of": "equilibria", "count": 1}
    assert prover.verdict(printed, [subgames.list_all(prover)])[0] == "undecided"


@pytest.mark.parametrize("seed", range(18))
def test_pure_equilibria_and_claims_on_them(seed):
    prover = Prover(game := small_tree(seed, 6, players=1 + seed % 3))
    theorem, random = pure.solve(prover, True).theorem, Random(seed)
    plans = lambda profile: tuple(str(theorem.game.plan(*each)) for each in enumerate(profile))  # noqa: E731
    everything = list(profiles(game, (0, 1)))
    expected = {plans(p): facts.payoffs for p in everything if (facts := holds(prover, p, "pure"))}
    listed = [(plans(each.strategies), each.payoffs) for each in theorem.facts.equilibria]
    assert sorted(listed) == sorted(expected.items())
    assert pure.solve(prover, False).theorem.kind == ("pure" if expected else "pure-equilibria")
    for profile in random.sample(everything, 3):
        named = [
            {each.name: list(mix) for each, mix in zip(sets, own, strict=True)}
            for sets, own in zip(game.sets, profile, strict=True)
        ]
        verdict = next(iter(exact.audit(game, strategies=named, concept="pure"))).verdict
        assert verdict == ("proved" if plans(profile) in expected else "refuted")
    payoffs = [random.randrange(3) for _ in game.sets]
    verdict = next(iter(exact.audit(game, value=payoffs, concept="pure"))).verdict
    assert verdict == ("proved" if tuple(payoffs) in expected.values() else "refuted")


def test_kuhn_poker_has_no_pure_equilibrium_and_leduc_is_refused():
    found = exact.solve("kuhn", concept="pure").to_json()
    assert (found["equilibria"], found["count"], found["complete"]) == ([], 0, True)
    with pytest.raises(exact.Undecided, match="at most 100,000,000"):
        exact.solve("leduc", concept="pure")


def test_a_mixed_equilibrium_is_not_pure():
    claim = {"row": {"start": "Out"}, "column": {"entered": ["3/4", "1/4"]}}
    assert next(iter(exact.audit(ENTRY, **claim))).verdict == "proved"
    assert next(iter(exact.audit(ENTRY, **claim, concept="pure"))).verdict == "refuted"


@pytest.mark.parametrize("seed", range(5))
def test_cases_give_the_list_that_the_vertices_give(seed, monkeypatch):
    random = Random(seed)
    game = [general_tree(random), signalling(3, random, 4), BEER_QUICHE][seed % 2 if seed else 2]
    expected = enumeration._equilibria(game).claim
    monkeypatch.setattr(supports, "_FEW_VERTICES", 10**9)
    monkeypatch.setattr(supports, "_RETRIES", ())
    assert Prover(game).prove(enumeration._equilibria(game)).certificate["claim"] == expected


def test_a_signalling_game_of_four_types_is_listed_by_cases():
    proved = enumeration.list_all(Prover(signalling(4, Random(0))))
    assert len(proved.theorem.facts.equilibria) == 40 and "cases" in proved.certificate["proof"]


@pytest.mark.parametrize("seed", range(12))
def test_three_players_get_a_sequential_equilibrium(seed):
    game = small_tree(seed, 7, players=3)
    assert exact.solve(game, concept="sequential").to_json()["concept"] == "sequential"


def test_seltens_horse():
    third = lambda left, right: Decision(2, "III", {"L": left, "R": right})  # noqa: E731
    second = Decision(1, "II", {"c": (1, 1, 1), "d": third((4, 4, 0), (0, 0, 1))})
    game = GameTree(
        Decision(0, "I", {"C": second, "D": third((3, 3, 2), (0, 0, 0))}), players=range(3)
    )
    assert exact.solve(game, concept="sequential").payoffs == (1, 1, 1)


@pytest.mark.parametrize("seed", range(8))
def test_optimal_ranges_are_those_of_the_vertices(seed):
    prover = Prover(exact.load("kuhn") if not seed else GameTree(random_tree(Random(seed), 4)))
    vertices = enumeration.list_all(prover).theorem.facts.vertices
    ranges = prover.prove(optimal_ranges(prover.game, solve(prover))).theorem.facts.ranges
    for own, found in zip(vertices, ranges, strict=True):
        assert [(min(x), max(x)) for x in zip(*own, strict=True)][1:] == list(found)


def test_too_many_optima_get_ranges_and_no_count():
    idle = [(Fraction(1, 20), Decision(1, f"idle {k}", {"a": 0, "b": 0})) for k in range(20)]
    game = GameTree(Decision(0, "start", {"Out": 1, "In": Chance(idle)}))
    with pytest.raises(exact.Incomplete, match="exact range") as stop:
        exact.equilibria(game)
    first, second = stop.value.partial.to_json()["ranges"]
    assert first == {"start": {"Out": ["1", "1"], "In": ["0", "0"]}}
    assert second["idle 7"]["a"] == ["0", "1"] and "differ at 20" in str(stop.value.partial)


def counted(folder, game, **claim):
    exact.export(game, folder / "game.efg")
    keys = "".join(f"{key} = {value!r}\n" for key, value in claim.items())
    (folder / "claims.toml").write_text(f'game = "game.efg"\n[[claim]]\nname = "It"\n{keys}')
    return next(iter(exact.audit(folder / "claims.toml"))).verdict


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ({"kind": "count", "extreme": 2, "components": 1, "equilibria": "infinite"}, "proved"),
        ({"kind": "count", "equilibria": 2}, "refuted"),
        ({"kind": "unique", "concept": "nash"}, "refuted"),
    ],
)
def test_a_constant_sum_tree_is_counted_from_its_optimal_sets(tmp_path, claim, verdict):
    assert counted(tmp_path, "kuhn", **claim) == verdict


def test_a_count_keeps_to_its_concept(tmp_path):
    assert counted(tmp_path, ENTRY, kind="count", concept="pure", equilibria=2) == "proved"
    assert counted(tmp_path, ENTRY, concept="pure", equilibria=1) == "refuted"
    assert counted(tmp_path, ENTRY, concept="subgame-perfect", equilibria=1) == "proved"
    assert counted(tmp_path, ENTRY, concept="sequential", equilibria=1) == "undecided"


@pytest.mark.parametrize("seed", range(24, 32))
def test_no_equilibrium_on_a_grid_lies_in_two_components(seed):
    prover = Prover(small_tree(seed, 4, depth=4))
    theorem = subgames.list_all(prover).theorem
    for profile in profiles(prover.game, (0, HALF, 1)):
        if holds(prover, profile, "subgame-perfect"):
            parts = theorem.facts.components
            assert sum(is_spanned(theorem, profile, [part]) for part in parts) == 1
