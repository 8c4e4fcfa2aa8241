"""Where each candidate is stable. The checker lists the conditions; their signs are found here."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import product

from exact.base.errors import InputError, Undecided
from exact.base.game import Document
from exact.base.progress import report
from exact.base.proving import Proposal, Proved, Prover
from exact.check.games.symbolic_ess.claims import Tests
from exact.check.games.symbolic_ess.conditions import Test
from exact.check.lemmas.conditions import Condition
from exact.claims.fields import wrong_concept
from exact.families.symbolic.asking import defined
from exact.families.symbolic.game import SymbolicGame
from exact.numbers.conditions.proving import cover
from exact.numbers.regions import (
    Conditions,
    Region,
    counterexample,
    is_covered,
    point_document,
    prove_within,
    region_document,
    simplest_region,
)

MAX_PARTS = 200


def require_symmetric(game: SymbolicGame) -> None:
    """Refuse a game in which one player's table is not the other's transpose."""
    if len(game.shape) != 2 or game.shape[0] != game.shape[1]:
        raise wrong_concept("ess")
    size = game.shape[0]
    for i, j in product(range(size), repeat=2):
        if not game.entries[i * size + j][0].same(game.entries[j * size + i][1]):
            raise InputError(
                f"the concept 'ess' needs a symmetric game, but the row player's payoff in row "
                f"{i + 1}, column {j + 1} is not the column player's in row {j + 1}, column {i + 1}"
            )


def _tests(prover: Prover[SymbolicGame], asked: Document) -> Sequence[Test]:
    require_symmetric(prover.game)
    proposal = Proposal({"kind": "ess-conditions", **asked}, {})
    return prover.prove(proposal).theorem.facts_as(Tests).tests


def _passing(given: Conditions, test: Test) -> list[list[Condition]]:
    """Where the test is passed. A part that a failure meets is split by the first to be false."""
    parts = [] if is_covered([*given, *test.needed], []) else [test.needed]
    for failure in test.failures:
        before, parts = parts, []
        for part in before:
            if is_covered([*given, *part, *failure], []):
                parts.append(part)
                continue
            pieces = ([*part, *failure[:k], each.negated()] for k, each in enumerate(failure))
            parts += [piece for piece in pieces if not is_covered([*given, *piece], [])]
        if len(parts) > MAX_PARTS:
            raise Undecided(f"the conditions of stability have more than {MAX_PARTS} cases")
    return parts


def _where(given: Conditions, tests: Sequence[Test]) -> tuple[Region, Document]:
    """Where one of the tests is passed, with the proof."""
    when = simplest_region(given, [part for test in tests for part in _passing(given, test)])
    never, only_if = [], []
    for needed, failures in tests:
        clashes = [[*part, *failure] for part, failure in product(when, failures)]
        never.append(prove_within([*given, *needed], clashes, []))
        only_if.append(cover([*given, *needed], [*when, *failures]))
    enough = prove_within(given, when, [test.needed for test in tests])
    return when, {"when": region_document(when), "if": enough, "never": never, "only_if": only_if}


def prove_where(prover: Prover[SymbolicGame], printed: Document) -> Proved:
    """Exactly where a printed strategy is stable, and a point at which it is not."""
    assumed = prover.game.assumptions
    when, node = _where(assumed.conditions, _tests(prover, {"printed": printed}))
    with suppress(Undecided):
        if (point := counterexample(assumed.conditions, when, assumed.names)) is not None:
            node["at"] = point_document(point, assumed.names)
    claim = {"kind": "ess-where", "printed": printed}
    return prover.prove(Proposal(claim, {"defined": prover.once(defined), "where": node}), **claim)


def solve(prover: Prover[SymbolicGame], list_all: bool = False) -> Proved:
    """Stable strategies that cover the assumptions; or, if asked or if none do, the whole list."""
    given, parts, nodes = prover.game.assumptions.conditions, list[Conditions](), []
    tests = _tests(prover, {})
    for number, test in enumerate(tests, 1):
        report(f"examining support {number} of {len(tests)}")
        when, node = _where(given, [test])
        parts += when
        nodes.append(node)
    proof = {"defined": prover.once(defined), "supports": nodes}
    kind = "ess-equilibria"
    if not list_all and is_covered(given, parts):
        kind, proof["cover"] = "ess", cover(given, parts)
    return prover.prove(Proposal({"kind": kind}, proof), kind=kind)
