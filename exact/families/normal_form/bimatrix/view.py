"""One equilibrium of a general-sum game."""

from exact.base.game import PLAYERS
from exact.check import Theorem
from exact.check.games.normal_form.bimatrix import Bimatrix
from exact.check.lemmas.profiles import Gains
from exact.families.general_sum.view import MAY_BE_OTHERS, payoffs_fact
from exact.families.normal_form.matrix.view import label_facts, strategy_listing
from exact.render.blocks import Block, Fact
from exact.render.views import Fields, View


def fields(theorem: Theorem) -> Fields:
    """The payoffs, strategies and labels, by JSON key."""
    found = theorem.facts_as(Gains)
    pair: Fields = {
        "payoffs": found.payoffs,
        "row": found.strategies[0],
        "column": found.strategies[1],
    }
    pair["strategies"] = found.strategies
    return pair | label_fields(theorem)


def label_fields(theorem: Theorem) -> Fields:
    """The labels, by JSON key."""
    rows, columns = theorem.game_as(Bimatrix).labels
    return {"row_labels": rows, "column_labels": columns}


def summary(theorem: Theorem) -> list[Block]:
    """The game, the payoffs and the strategies, for a reader."""
    labels, found = theorem.game_as(Bimatrix).labels, theorem.facts_as(Gains)
    return [
        *game_facts(theorem),
        payoffs_fact(found.payoffs),
        *(strategy_listing(labels, player, found.strategies[player]) for player in PLAYERS),
        f"{MAY_BE_OTHERS}: --all lists them.",
    ]


def game_facts(theorem: Theorem) -> list[Block]:
    """The game's size and labels, and whether it is symmetric."""
    game = theorem.game_as(Bimatrix)
    shape = "{}×{}".format(*game.shape)
    first, second = game.tables
    is_symmetric = (first.rows, first.denominator) == (second.lines(1), second.denominator)
    words = f"{shape}, general-sum; both players maximise" + ("; symmetric" if is_symmetric else "")
    return [Fact("Game", words), *label_facts(game.labels)]


EQUILIBRIUM = View(fields, summary)
