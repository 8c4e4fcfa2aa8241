"""One equilibrium of a general-sum game, or one pair of strategies."""

from exact.base.game import PLAYERS, SIDES
from exact.check import Theorem
from exact.check.games.table.bimatrix import Bimatrix, Profile
from exact.check.games.table.profiles import BestReply
from exact.families.table.view import label_facts, payoffs_fact, strategy_listing, strategy_names
from exact.render.blocks import Block, Fact
from exact.render.views import Fields


def fields(theorem: Theorem) -> Fields:
    found = theorem.facts_as(Profile).as_pair()
    pair: Fields = {"payoffs": found.payoffs, "row": found.row, "column": found.column}
    pair["strategies"] = found[:2]
    return pair | label_fields(theorem)


def label_fields(theorem: Theorem) -> Fields:
    rows, columns = theorem.game_as(Bimatrix).labels
    return {"row_labels": rows, "column_labels": columns}


def summary(theorem: Theorem) -> list[Block]:
    labels, found = theorem.game_as(Bimatrix).labels, theorem.facts_as(Profile)
    return [
        *game_facts(theorem),
        payoffs_fact(found.payoffs),
        *(strategy_listing(labels, player, found.strategies[player]) for player in PLAYERS),
        "This is one equilibrium. There may be others, with other payoffs: --all lists them.",
    ]


def game_facts(theorem: Theorem) -> list[Block]:
    game = theorem.game_as(Bimatrix)
    shape = "{}×{}".format(*game.shape)
    return [Fact("Game", f"{shape}, general-sum; both players maximise"), *label_facts(game.labels)]


def play_fields(theorem: Theorem) -> Fields:
    if not isinstance(facts := theorem.facts_as(Profile), BestReply):
        return {"payoffs": facts.payoffs}
    game, k = theorem.game_as(Bimatrix), facts.replier
    reply = strategy_names(game.labels, k, game.shape[k])[facts.deviations[k]]
    return {"player": SIDES[k], "reply": reply, "payoffs": facts.payoffs}


def play_summary(theorem: Theorem) -> list[Block]:
    shown = play_fields(theorem)
    blocks: list[Block] = [payoffs_fact(theorem.facts_as(Profile).payoffs)]
    if "reply" in shown:
        blocks.insert(0, Fact(f"Best reply of the {shown['player']} player", str(shown["reply"])))
    return blocks
