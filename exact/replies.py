"""Best replies and payoffs, each with a checked certificate."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from exact.api import load
from exact.base.errors import InputError, Undecided, quote
from exact.base.game import OTHER, SIDES
from exact.check import Theorem
from exact.claims.context import Case
from exact.claims.strategies import split_list
from exact.families.continuous import best_replies as responses
from exact.families.continuous import formulas
from exact.families.continuous import reply_view as views
from exact.families.continuous.game import IntervalGame
from exact.families.continuous.payoff_claims import require_replier
from exact.families.continuous.printed import read_atoms
from exact.families.zero_sum import model as arenas
from exact.families.zero_sum.player import Player
from exact.render.blocks import Block, Fact
from exact.results import Result

_VIEWS: dict[str, Callable[[Theorem], views.Shown]] = {
    "payoff": views.payoff,
    "guarantee": views.guarantee,
    "reply-formula": views.reply_formula,
}


class Payoff(Result):
    """A checked payoff."""

    @property
    def value(self) -> Any:
        """The maximiser's payoff."""
        return self._fields.get("value")

    def _fresh_fields(self) -> dict[str, Any]:
        return _VIEWS[self.theorem.kind](self.theorem)[0]

    def _blocks(self) -> list[Block]:
        return [*_VIEWS[self.theorem.kind](self.theorem)[1], Fact("Proved", str(self.theorem))]


class BestReply(Payoff):
    """A checked best reply. A formula has no `value`."""

    @property
    def reply(self) -> Any:
        """A label, a search tree, a number or a SymPy formula; None if no reply is best."""
        return self._fields["reply"]


def payoff(game: Any, row: Any, column: Any) -> Payoff:
    """The exact expected payoff of two strategies."""
    case = _case(game, row=row, column=column)
    strategies = [_strategy(case, side) for side in SIDES]
    if isinstance(case.game, IntervalGame):
        return Payoff(case.game, responses.payoff_certificate(case.game, *strategies))
    arena = arenas.arena_of(case.game)
    return Payoff(case.game, arenas.payoff_certificate(case.game, arena, *strategies))


def best_reply(
    game: Any, *, row: Any = None, column: Any = None, player: str | None = None
) -> BestReply:
    """The opponent's best reply to the `row` or the `column` strategy.

    With neither, in a continuous game: the best reply of `player`, by default the row player, as a
    formula in the opponent's number.
    """
    case = _case(game, row=row, column=column)
    game = case.game
    if len(case.fields) > 1:
        raise InputError("give the row or the column strategy to reply to, not both")
    if player not in (None, *SIDES):
        raise InputError(f"the player is 'row' or 'column', not {quote(player)}")
    if player in case.fields:
        raise InputError(f"the {player} player replies to a {OTHER[str(player)]} strategy")
    side = next(iter(case.fields), OTHER[player or "row"])
    if not isinstance(game, IntervalGame):
        if not case.fields:
            raise InputError("give the row or the column strategy to reply to")
        arena, mix = arenas.arena_of(game), _strategy(case, side)
        return BestReply(game, arenas.guarantee_certificate(game, arena, side, mix))
    require_replier(game, OTHER[side])
    if case.fields:
        return BestReply(game, responses.guarantee_certificate(game, side, _strategy(case, side)))
    return BestReply(
        game, formulas.reply_certificate(game, side, formulas.find_replies(game, side))
    )


def _case(source: Any, **given: Any) -> Case:
    game = load(source)
    if game.family not in ("matrix", "search", "continuous"):
        raise Undecided(
            "best replies and payoffs are for zero-sum tables, search and continuous games"
        )
    return Case(game, {side: raw for side, raw in given.items() if raw is not None}, Path(), {})


def _strategy(case: Case, side: str) -> Any:
    """Decimals are taken exactly as written."""
    if side not in case.fields:
        raise InputError(f"the {side} strategy is missing")
    if isinstance(case.game, IntervalGame):
        atoms = read_atoms(case, side)
        if not atoms.is_legal:
            raise InputError(
                f"{side}: the numbers must be in the player's range, and the probabilities must "
                "sum to exactly 1; write them as fractions"
            )
        return atoms.literal()
    player = Player(case, side)
    if player.is_guesser:
        return _trees(player)
    printed = player.read(side)
    if printed.total != 1:
        raise InputError(
            f"{side}: the probabilities must sum to exactly 1; write them as fractions"
        )
    return arenas.mix_of(printed.scaled())


def _trees(player: Player) -> Any:
    """The guesser's strategy; as text, trees in preorder such as `2 1 3=3/5,1 3 2=2/5`."""
    fields = player.case.fields
    if isinstance(raw := fields["column"], str):
        entries = (item.partition("=") for item in split_list(raw))
        fields["column"] = [
            {
                "guesses": [int(g) if g.isdecimal() and len(g) < 9 else g for g in tree.split()],
                "probability": chance or 1,
            }
            for tree, _, chance in entries
        ]
    elif isinstance(raw, list | tuple) and all(type(guess) is int for guess in raw):
        fields["column"] = [{"guesses": raw}]
    if (mix := player.read_trees("column")) is None:
        raise InputError("column: give search trees in preorder, such as '2 1 3=3/5,1 3 2=2/5'")
    return mix
