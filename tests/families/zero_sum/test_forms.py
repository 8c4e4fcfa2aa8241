"""One game gets the same answers as a table, a tree and a polytope; and the search game too."""

import random
from fractions import Fraction

import pytest

import exact
from exact.auditing import Auditor
from exact.claims.document import WrittenClaim
from exact.families.conversions import as_polytope, as_table, as_tree
from exact.testing import assert_optimal, assert_value


def forms(table):
    game = exact.MatrixGame(table)
    return game, as_tree(game), as_polytope(game)


def printed(number, places):
    return str(number) if places is None else f"{float(number):.{places}f}"


def random_mix(rng, size):
    weights = [rng.randint(0, 4) for _ in range(size - 1)] + [rng.randint(1, 4)]
    return [Fraction(weight, sum(weights)) for weight in weights]


def flat(strategy):
    return tuple(strategy["1"].values()) if isinstance(strategy, dict) else strategy


def random_claims(rng, table):
    solution = exact.solve(table)
    for places in (None, 1, 2, 4):
        sizes = len(table), len(table[0])
        for pair in (solution.strategies, [random_mix(rng, size) for size in sizes]):
            row, column = ([printed(p, places) for p in mix] for mix in pair)
            paid, held = (
                exact.payoff(table, *pair).value,
                exact.best_reply(table, row=pair[0]).value,
            )
            yield "optimal", {"row": row}
            yield "optimal", {"column": column}
            yield "best-reply", {"row": row, "reply": column}
            yield "best-reply", {"column": column, "reply": row}
            for error in (0, Fraction(1, 30), 3):
                yield "value", {"value": printed(solution.value + error, places)}
                yield "guarantee", {"row": row, "value": printed(held + error, places)}
                yield (
                    "payoff",
                    {"row": row, "column": column, "value": printed(paid + error, places)},
                )


@pytest.mark.parametrize("seed", range(8))
def test_the_same_verdicts_in_each_form(seed):
    rng = random.Random(seed)
    width = rng.randint(2, 3)
    table = [[rng.randint(-3, 3) for _ in range(width)] for _ in range(rng.randint(2, 3))]
    games, auditor, seen = forms(table), Auditor(), set()
    for kind, fields in random_claims(rng, table):
        claims = [auditor.audit(WrittenClaim("c", game, dict(fields), kind)) for game in games]
        assert len({claim.verdict for claim in claims}) == 1, (table, kind, fields, claims)
        seen.add(claims[0].verdict)
        if kind == "optimal":
            assert len({claim.guarantee for claim in claims}) == 1
    assert {"proved", "refuted"} <= seen


@pytest.mark.parametrize("game", forms([[3, -1], [-2, 1]]), ids=lambda game: game.family)
def test_replies_payoffs_and_nearest(game):
    assert exact.payoff(game, "1/2,1/2", "1/4,3/4").value == Fraction(1, 8)
    assert exact.best_reply(game, row="1/2,1/2").value == 0
    assert exact.best_reply(game, column="1/2,1/2").value == 1
    (claim,) = exact.audit(game, row="0.9,0.1").to_json()["claims"]
    assert flat(claim["nearest"]) in (("3/7", "4/7"), ["3/7", "4/7"]) and claim["loss"] == "33/35"
    with pytest.raises(exact.InputError, match="exactly 1"):
        exact.payoff(game, "0.33,0.66", "1,0")


@pytest.mark.parametrize("game", forms([[1, -1], [-1, 1]]), ids=lambda game: game.family)
def test_an_optimum_on_the_open_end_does_not_fit(game):
    assert exact.audit(game, row="0.4,0.5").claims[0].verdict == "refuted"
    assert exact.audit(game, row="0.50000000001,0.50000000001").claims[0].verdict == "refuted"


@pytest.mark.parametrize("row", ["2/5,1/5,2/5", "0.33,0.33,0.33", "0.4,0.2,0.39", "1,0,0"])
def test_the_search_game_in_each_form(row):
    game, auditor = exact.load("search:3"), Auditor()
    for kind, more in (("optimal", {}), ("guarantee", {"value": "1.67"})):
        games = game, as_table(game), as_tree(game), as_polytope(game)
        claims = [auditor.audit(WrittenClaim("c", g, {"row": row, **more}, kind)) for g in games]
        assert len({claim.verdict for claim in claims}) == 1, claims


def test_general_sum_replies_and_payoffs():
    game = exact.BimatrixGame([[3, 0], [5, 1]], [[3, 5], [0, 1]], ["c", "d"], ["c", "d"])
    assert exact.payoff(game, "c", "1/2,1/2").payoffs == (Fraction(3, 2), 4)
    reply = exact.best_reply(game, row="c")
    assert (reply.reply, reply.payoffs, reply.value) == ("d", (0, 5), None)


def test_every_function_takes_the_reading_options(tmp_path):
    path, out = tmp_path / "g.csv", tmp_path / "out.csv"
    path.write_text("1,2\n3,-1\n-2,1\n")
    read = {"header": True}
    exact.solve(path, **read).save(certificate := tmp_path / "g.cert.json")
    assert exact.verify(certificate, game=path, **read).value == Fraction(1, 7)
    assert exact.equilibria(path, **read).value == Fraction(1, 7)
    assert exact.payoff(path, "1,0", "1,0", **read).value == 3
    assert exact.best_reply(path, row="1,0", **read).value == -1
    assert exact.audit(path, value="1/7", **read)
    exact.export(path, out, **read)
    assert_value(out, "1/7")
    assert_value(path, "1/7", **read)
    assert_optimal(path, row="3/7,4/7", **read)
