"""Verdicts that a table's entries settle: on dominance, and on printed entries.

Lemma. An advantage over a fixed rival moves with the digits no further than a payoff does.
"""

from collections.abc import Iterator
from fractions import Fraction

from ..core.game import SIDES
from ..core.shapes import Json, read_choice, read_list
from ..games.normal_form.entries import Advantage
from ..games.normal_form.matrix import Matrix
from ..lemmas.strategies import listed, read_moves
from ..numbers.digits import read_digits, worst
from ..numbers.words import with_size
from .rulings import Ruling, Steps, every, printed_side, settle
from .table_strategies import read


def audit_dominance(game: Matrix, printed: Json, steps: Steps) -> Ruling:
    """Without `over`, the rivals are all the moves but the strategy itself."""
    player = printed_side(printed, "strategy how", "over")
    own, shape = read(game, player, printed["strategy"], "claim.printed.strategy"), game.table.shape
    how = read_choice(printed["how"], "claim.printed.how", "weakly", "strictly")
    over = "over" in printed and read_moves(printed["over"], "claim.printed.over", shape[player])
    found = [facts for facts in every(steps, Advantage) if facts.player == player]

    def rivals(facts: Advantage) -> set[int]:
        return set(over or (move for move, chance in enumerate(facts.strategy) if chance != 1))

    def is_enough(advantage: Fraction) -> bool:
        return advantage > 0 or (advantage == 0 and how == "weakly")

    def witnesses() -> Iterator[Ruling]:
        for facts in found:
            is_complete = (
                rivals(facts) <= {*facts.rivals} and len(facts.replies) == shape[1 - player]
            )
            if is_complete and is_enough(facts.advantage):
                shown = (
                    f"{own.show(facts.strategy)} is ahead by at least {with_size(facts.advantage)}"
                )
                yield own.verdict(facts.strategy), shown

    def refutations() -> Iterator[str]:
        yield from own.impossible()
        for facts in found:
            error_bound = own.moved(facts.strategy) * own.spread(steps)
            most = facts.advantage + error_bound
            # At a tie after drifting, the strategy might be the rival itself.
            if {*facts.rivals} <= rivals(facts) and (
                most < 0 if error_bound else not is_enough(most)
            ):
                yield (
                    f"against {listed(game, 1 - player, facts.replies)} its advantage over "
                    f"{listed(game, player, facts.rivals)} is at most {with_size(most)}"
                )

    others = listed(game, player, over) if over else "every other move"
    # A tie everywhere passes here, so this is less than what elimination calls weak dominance.
    relation = "better than" if how == "strictly" else "at least as good as"
    claim = f"against every reply, {game.title(player)}'s {own} is said to be {relation} {others}"
    return settle(claim, witnesses(), refutations())


def audit_table(game: Matrix, printed: Json, steps: Steps) -> Ruling:
    """Some rows and columns have the printed payoffs."""
    player = printed_side(printed, "rows columns payoffs")
    rows, columns = (
        read_moves(printed[f"{side}s"], f"claim.printed.{side}s", size)
        for side, size in zip(SIDES, game.table.shape, strict=True)
    )
    where, verdicts = "claim.printed.payoffs", set()
    reason = "each has the printed digits"
    for i, line in zip(rows, read_list(printed["payoffs"], where, len(rows)), strict=True):
        for j, cell in zip(columns, read_list(line, f"each of {where}", len(columns)), strict=True):
            digits, entry = read_digits(cell, f"each cell of {where}"), game.table.entry(i, j)
            entry = entry if game.sign(player) > 0 else game.constant_sum - entry
            verdict = digits.verdict(entry)
            if verdict == "refuted" and verdict not in verdicts:
                place = f"{game.move_name(0, i)}, {game.move_name(1, j)}"
                reason = f"{place} is printed as {digits} and is {with_size(entry)}"
            verdicts.add(verdict)
    claim = f"{len(rows)}x{len(columns)} payoffs of {game.title(player)} are printed"
    return worst(verdicts), f"{claim}; {reason}"


RULES = {"dominance": audit_dominance, "table": audit_table}
