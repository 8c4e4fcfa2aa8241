"""Exactly where a printed strategy is stable; and every stable strategy, with where it is so.

Lemma. A strategy has one support, so it passes the test of that one or none. A stable strategy is
the equaliser of its support, so the supports' equalisers include them all.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ...core.facts import Facts
from ...core.game import Conclusion
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_list, read_object
from ...lemmas.conditions import require_covered
from ...lemmas.regions import Region, Where, is_in, read_point, read_region, require_within
from ..symbolic.cases import Case, Cases, in_cases
from ..symbolic.game import Symbolic, read_formulas
from ..symbolic.lists import Listed
from ..symbolic.quotients import Quotient, defined, distribution, dot, is_possible, total, unsettled
from .conditions import Test, equaliser, own_payoffs, stability_test, subsets


@dataclass(frozen=True)
class Tests(Facts):
    """What a proof must be about: for a printed strategy, or for each support's equaliser."""

    tests: Sequence[Test]


@dataclass(frozen=True)
class StableWhere(Facts):
    """Exactly where a printed strategy is evolutionarily stable."""

    printed: Json
    where: Where


def _printed_tests(game: Symbolic, printed: Json) -> list[Test]:
    """All the printed strategies are one, which is stable and earns all the printed payoffs."""
    table = own_payoffs(game)
    read_object(printed, "the printed claim", "strategies payoffs")
    nodes = read_list(printed["strategies"], "the printed strategies")
    strategies = [read_formulas(node, "each strategy", len(table), game.symbols) for node in nodes]
    if not strategies:
        raise Rejected("the printed claim has no strategy")
    payoffs = read_formulas(printed["payoffs"], "the printed payoffs", None, game.symbols)
    weights = list(map(Quotient.of, strategies[0]))
    paid = dot(weights, [dot(row, weights) for row in table])
    common = [*defined(payoffs), *((Quotient.of(x) - paid).compared("=") for x in payoffs)]
    for strategy in strategies:
        pairs = zip(strategy, weights, strict=True)
        common += [*distribution(strategy), *((Quotient.of(x) - w).compared("=") for x, w in pairs)]
    tests = []
    for support in subsets([move for move, weight in enumerate(weights) if weight]):
        needed, failures = stability_test(table, weights, support)
        tests.append(Test(unsettled([*common, *needed]), failures))
    return [test for test in tests if is_possible(test.needed)]


def check_tests(game: Symbolic, claim: Json, proof: Json) -> Conclusion:
    """List the signs that decide stability, without settling them."""
    read_object(proof, "proof", "")
    if "printed" in read_object(claim, "claim", "", "printed"):
        tests = _printed_tests(game, claim["printed"])
    else:
        table = own_payoffs(game)
        supports = subsets(range(len(table)))
        tests = [stability_test(table, equaliser(table, each), each) for each in supports]
    return f"In {game.describe()}, stability is decided by the signs of polynomials.", Tests(tests)


def _where_passed(game: Symbolic, tests: Sequence[Test], node: Json) -> Region:
    """The region `when`, proved to be just where one of these tests is passed."""
    read_object(node, "each region of the proof", "when if never only_if", "at")
    when, assume = read_region(node["when"], "when", game.symbols), game.assume
    require_within(assume, when, [test.needed for test in tests], node["if"], "if")
    never, only_if = (read_list(node[key], key, len(tests)) for key in ("never", "only_if"))
    for (needed, failures), safe, complete in zip(tests, never, only_if, strict=True):
        clashes = [[*part, *failure] for part in when for failure in failures]
        require_within([*assume, *needed], clashes, [], safe, "each of never")
        require_covered([*assume, *needed], [*when, *failures], complete, "each of only_if")
    return when


def check_where(game: Symbolic, claim: Json, proof: Json) -> Conclusion:
    """The printed strategy is evolutionarily stable exactly in the stated region."""
    printed = read_object(claim, "claim", "printed")["printed"]
    game.require_defined(read_object(proof, "proof", "defined where"))
    node = proof["where"]
    when = _where_passed(game, _printed_tests(game, printed), node)
    point = read_point(node["at"], "at", game.symbols, game.assume) if "at" in node else None
    if point is not None and is_in(when, point):
        raise Rejected("the claim does not fail at proof.where.at")
    where = Where(when, point)
    words = f"the claim that the stated strategy is evolutionarily stable holds {where}"
    return f"In {game.describe()}, {words}.", StableWhere(printed, where)


def _every_stable(game: Symbolic, claim: Json, proof: Json) -> list[Case]:
    read_object(claim, "claim", "")
    game.require_defined(proof)
    table, listed = own_payoffs(game), []
    supports = list(subsets(range(len(table))))
    nodes = read_list(proof["supports"], "proof.supports", len(supports))
    for support, node in zip(supports, nodes, strict=True):
        weights = equaliser(table, support)
        if when := _where_passed(game, [stability_test(table, weights, support)], node):
            whole, paid = total(weights).ratio, dot(table[support[0]], weights).ratio
            strategy = tuple(weight.ratio / whole for weight in weights)
            listed.append(Case(when, [[strategy]] * 2, (paid / whole,) * 2, {}))
    return listed


def check_all(game: Symbolic, claim: Json, proof: Json) -> Conclusion:
    """At any numbers, the stable strategies are those listed whose conditions hold."""
    listed = _every_stable(game, claim, read_object(proof, "proof", "defined supports"))
    words = "no strategy is evolutionarily stable, at any of the numbers assumed"
    if listed:
        words = (
            f"the evolutionarily stable strategies are exactly those of the {len(listed)} listed "
            "whose conditions hold"
        )
    return f"In {game.describe()}, {words}.", Listed("ess", listed)


def check_cases(game: Symbolic, claim: Json, proof: Json) -> Conclusion:
    """As `check_all`, and at any numbers some strategy is stable."""
    listed = _every_stable(game, claim, read_object(proof, "proof", "defined supports cover"))
    parts = [part for case in listed for part in case.when]
    require_covered(game.assume, parts, proof["cover"], "proof.cover")
    words = f"the formulas give an evolutionarily stable strategy, {in_cases(len(listed))}"
    return f"In {game.describe()}, {words}.", Cases("ess", None, listed)
