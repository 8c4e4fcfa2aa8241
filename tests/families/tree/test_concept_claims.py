"""Audits of trees under each concept. Every verdict's certificate is checked again."""

from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

import exact
from exact import Chance, Decision, GameTree, InputError
from exact.auditing import Auditor
from exact.base.proving import Prover
from exact.claims.context import Context
from exact.claims.document import WrittenClaim
from exact.families.general_sum.audit import read_profile
from exact.families.general_sum.play import form_of
from exact.families.tree.general_sum.printed import PrintedBySet
from exact.families.tree.general_sum.search import Search
from tests.general_trees import BEER_QUICHE, ENTRY, NO_SUBGAME, TWICE, general_tree, random_profile

CONCEPTS = ("nash", "subgame-perfect", "sequential")


def audited(game, kind=None, **fields):
    claim = Auditor().audit(WrittenClaim("claim", game, fields, kind))
    if claim.verdict != "undecided":
        (proved,) = claim._proofs
        assert exact.verify(proved.certificate).facts.verdict == claim.verdict
    return claim


def verdicts(game, **fields):
    return " ".join(audited(game, concept=concept, **fields).verdict for concept in CONCEPTS)


def test_an_empty_threat_names_the_subgame_and_the_gain():
    threat = {"row": "start:Out", "column": "entered:Fight"}
    assert verdicts(ENTRY, **threat) == "proved refuted refuted"
    assert "The Nash equilibrium" in audited(ENTRY, **threat).explanation
    claim = audited(ENTRY, concept="subgame-perfect", **threat)
    assert "subgame after 'In', the column player gains 2 at" in claim.explanation
    assert claim._to_json()["gain"] == "2" and claim.reply == {"entered": "Accommodate"}


@pytest.mark.parametrize(
    ("game", "fields", "expected"),
    [
        (ENTRY, {"row": "start:Out"}, "proved refuted refuted"),
        (ENTRY, {"row": "start:In", "column": "entered:Fight"}, "refuted refuted refuted"),
        (ENTRY, {"row": "start:Out=1/2,start:In=1/2"}, "refuted refuted refuted"),
        (ENTRY, {"column": "entered:Fight=2/3", "partial": True}, "proved refuted refuted"),
        (ENTRY, {"column": "entered:Fight=0.4", "partial": True}, "refuted refuted refuted"),
        (ENTRY, {"payoffs": "0,2"}, "proved refuted refuted"),
        (ENTRY, {"payoffs": "1,1"}, "proved proved proved"),
        (ENTRY, {"payoffs": "0.9,1"}, "refuted refuted refuted"),
        (ENTRY, {"row": "start:In", "payoffs": "0,2"}, "refuted refuted refuted"),
        (NO_SUBGAME, {"row": "start:Out", "column": "unsure:r"}, "proved proved refuted"),
        (BEER_QUICHE, {"row": "strong:quiche=1,weak:quiche=1"}, "proved proved proved"),
        (BEER_QUICHE, {"row": "strong:beer=1,weak:quiche=1"}, "refuted refuted refuted"),
        ("kuhn", {"row": "J:bet=1/2", "partial": True}, "refuted refuted refuted"),
        ("kuhn", {"column": "Q bet:call=0.33", "partial": True}, "rounded rounded rounded"),
    ],
)
def test_verdicts(game, fields, expected):
    assert verdicts(game, **fields) == expected


POOLING = {"row": "strong:quiche=1,weak:quiche=1", "column": "beer:duel=1,quiche:leave=1"}


@pytest.mark.parametrize(
    ("beliefs", "expected", "reason"),
    [
        ({"beer": ["1/4", "3/4"], "quiche": ["0.9", "0.1"]}, "proved", ""),
        ([{}, {"beer": [0, 1]}], "proved", ""),
        ({"beer": ["0.33", "0.66"]}, "rounded", ""),
        ({"beer": ["3/4", "1/4"]}, "refuted", "'leave' instead of 'duel'"),
        ({"quiche": [1, 0]}, "refuted", "not the limit of any trembles"),
        ({"quiche": ["0.95", "0.05"]}, "refuted", "not the limit of any trembles"),
    ],
)
def test_beliefs(beliefs, expected, reason):
    claim = audited(BEER_QUICHE, beliefs=beliefs, **POOLING)
    assert claim.verdict == expected and reason in claim.explanation


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [("2/3", "2/3", "proved"), ("2/3", "3/4", "refuted"), ("1", "3/4", "refuted")],
)
def test_beliefs_at_two_sets_come_from_the_same_trembles(first, second, expected):
    rest = {"2/3": "1/3", "3/4": "1/4", "1": "0"}
    beliefs = {"first": [first, rest[first]], "second": [second, rest[second]]}
    claim = audited(TWICE, row="start:Out", column="first:a=1,second:a=1", beliefs=beliefs)
    assert claim.verdict == expected


def test_an_action_that_only_a_mix_beats():
    def guess(a, b):
        return Decision(1, "unsure", {"a": (0, a), "b": (0, b), "c": (0, 1)})

    game = GameTree(Decision(0, "start", {"Out": (1, 0), "L": guess(3, 0), "R": guess(0, 3)}))
    assert verdicts(game, row="start:Out", column="unsure:c") == "proved proved refuted"


def test_a_deviation_of_two_steps_and_three_players():
    later = Decision(0, "again", {"bad": (0, 0, 0), "good": (2, 0, 0)})
    root = Decision(0, "start", {"stop": (1, 0, 0), "on": Chance([(1, later)])})
    game = GameTree(root, players=["A", "B", "C"])
    claim = audited(game, strategies=["start:stop=1,again:bad=1"])
    assert claim.verdict == "refuted" and claim._to_json()["loss"] == "1"
    assert (
        audited(game, strategies=["start:on=1,again:good=1"], payoffs="2,0,0").verdict == "proved"
    )


@pytest.mark.parametrize(
    ("payoffs", "expected"), [("0,1", "proved"), ("0.0,1.01", "refuted"), ("1,1", "refuted")]
)
def test_payoff_claims(payoffs, expected):
    claim = audited(ENTRY, "payoff", row="uniform", column="uniform", payoffs=payoffs)
    assert claim.verdict == expected


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"value": "1"}, "a payoff for each of the 2 players"),
        ({"row": "uniform", "concept": "correlated"}, "is for tables"),
        ({"row": "uniform", "concept": "proper"}, "the concept is one of"),
        ({"beliefs": {"beer": [0, 1]}, "concept": "subgame-perfect"}, "beliefs belong to"),
        ({"beliefs": {"wine": [0, 1]}}, "no information set 'wine'"),
        ({"beliefs": {"beer": [1]}}, "has 2 nodes"),
        ({"beliefs": {"beer": [1, 1]}}, "sum to 2"),
        ({"beliefs": "beer"}, "a table for each player"),
    ],
)
def test_bad_claims(fields, reason):
    with pytest.raises(InputError, match=reason):
        audited(BEER_QUICHE, **fields)


def test_counts():
    assert audited(ENTRY, "count", extreme=3, components=2).verdict == "proved"
    assert audited(ENTRY, "count", equilibria=2).verdict == "refuted"


def test_an_irrational_equilibrium_of_three_players():
    def play(bids):
        if len(bids) < 3:
            return Decision(len(bids), "bid", {k: play((*bids, k)) for k in (0, 1)})
        a, b, c = bids  # each is indifferent at the root of p² + 3p - 2
        return a * (2 - 3 * b - b * c), b * (2 - 3 * c - c * a), c * (2 - 3 * a - a * b)

    game = GameTree(play(()), players=["A", "B", "C"])
    assert audited(game, strategies=["0.4384,0.5616"] * 3).verdict == "rounded"
    assert audited(game, strategies=["0.4284,0.5716"] * 3).verdict == "refuted"


@pytest.mark.parametrize("seed", range(10))
def test_random_claims(seed):
    random = Random(seed)
    game = general_tree(random, 3, 9)
    true = exact.solve(game).strategies
    rounded = [
        {name: {a: f"{float(p):.2f}" for a, p in mix.items()} for name, mix in own.items()}
        for own in true
    ]
    assert set(verdicts(game, strategies=rounded).split()) <= {"proved", "rounded"}
    ranked = verdicts(game, strategies=random_profile(game, random)).split()
    assert ranked == sorted(ranked) and "undecided" not in ranked  # a refinement is no weaker


@pytest.mark.parametrize("seed", range(6))
def test_no_true_claim_can_be_refuted(seed):
    """The auditor stops at a witness, so here the refutations are tried by themselves."""
    random = Random(seed)
    game = general_tree(random, 4, random.choice([2, 9]))
    true = exact.solve(game, concept="sequential").to_json()

    def shown(number):
        return random.choice([number, f"{float(Fraction(number)):.{random.randint(1, 2)}f}"])

    def some(table):
        return [(name, part) for name, part in table.items() if random.random() < 0.6]

    fields = {
        "strategies": [
            {name: {a: shown(p) for a, p in mix.items()} for name, mix in some(own)}
            for own in true["strategies"]
        ],
        "beliefs": [{name: [*map(shown, x)] for name, x in some(own)} for own in true["beliefs"]],
        "payoffs": list(map(shown, true["payoffs"])),
        "partial": True,
    }
    context = Context(Prover(game), fields, Path())
    read = read_profile(context, form := form_of(context.prover), "sequential")
    search = Search(context.prover, printed := PrintedBySet(form.layout, read))
    assert not search.narrowing.refutes()
    assert not any(map(search._refute, [{}, *search._on_beliefs(printed.readings()[0])]))
    search.run()
    assert search.witness
